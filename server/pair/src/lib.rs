//! A main server and its backup: which of them is active, the heartbeats and the Lease that decide it, handovers, and the
//! standby's following of the active server's channels and tokens.
//!
//! It may use `control`, `store`, `cluster`, `common` and `model`. It calls the other server's API, but has no routes of its
//! own, and all its calls block.

mod confirmations;
mod election;
mod following;
mod handover;
mod pair;
mod threads;
mod tokens;

pub use election::{Heartbeat, Promise};
pub use pair::{Pair, Settings};
pub use tokens::SharedTokens;
