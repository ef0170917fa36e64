//! Open Media Transport: its protocol, its VMX codec and its discovery.

mod discovery;
mod receiver;
mod sender;
mod vmx;
mod wire;

pub use discovery::discovered;
pub use receiver::Receiver;
pub use sender::Sender;
pub use vmx::decode;
pub use wire::{Frame, FrameReader};
