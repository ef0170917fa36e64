//! WebRTC peers on one UDP port, for WHIP and WHEP. `str0m` speaks the protocols, as an ICE-lite agent.
//!
//! Each peer has a thread of its own, so that whatever one sends or fails to take harms no other.

mod peer;
mod port;
mod publications;
mod publisher;

pub use peer::{Program, ProgramSink, Session};
pub use port::Port;
pub use publications::{Subscription, is_published, is_wanted};
