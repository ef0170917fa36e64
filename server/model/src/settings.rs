//! What operators set, spelled once for REST and for the configuration file.

mod channel;
mod feed_url;
mod layer;
mod output;
pub(crate) mod parse;
mod source;
mod stream;

pub use channel::*;
pub use feed_url::*;
pub use layer::*;
pub use output::*;
pub use parse::{Check, Invalid, check_name, parse, patched, within};
pub use source::*;
pub use stream::*;
