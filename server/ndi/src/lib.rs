//! NDI, through the runtime that the user has installed. Lamina has no part of it, and loads it only once it is asked for.

#![allow(unsafe_code)]

mod receiver;
mod runtime;
mod sender;

pub use receiver::{Receiver, discovered};
pub use sender::Sender;
