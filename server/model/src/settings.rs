//! What operators set, spelled once for REST and for the configuration file.

mod batch;
mod blend;
mod channel;
mod cue;
mod easing;
mod feed_url;
mod geometry;
mod grade;
mod key;
mod layer;
mod output;
pub(crate) mod parse;
mod source;
mod stream;
mod transition;
mod tween;

pub use batch::*;
pub use blend::*;
pub use channel::*;
pub use cue::*;
pub use easing::*;
pub use feed_url::*;
pub use geometry::*;
pub use grade::*;
pub use key::*;
pub use layer::*;
pub use output::*;
pub use parse::{Check, Invalid, check_name, parse, patched, take_field, within};
pub use source::*;
pub use stream::*;
pub use transition::*;
pub use tween::*;
