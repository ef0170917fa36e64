//! What operators set, spelled once for REST and for the configuration file.

mod channel;
mod layer;
mod output;
pub(crate) mod parse;
mod source;

pub use channel::*;
pub use layer::*;
pub use output::*;
pub use parse::{Check, Invalid, check_name, parse, patched, within};
pub use source::*;
