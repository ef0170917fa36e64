//! The words that every other crate speaks: time, formats, color, settings, status and the scene.
//! Plain values and maths, with no I/O.

pub mod captions;
pub mod color;
pub mod cue_layout;
pub mod encoding;
mod error;
pub mod events;
pub mod format;
pub mod hosts;
pub mod language;
pub mod light;
pub mod lut;
pub mod marks;
pub mod outline;
pub mod packets;
pub mod pair;
pub mod picture;
pub mod playout;
pub mod scene;
pub mod scte35;
pub mod settings;
pub mod sound;
pub mod status;
pub mod stitch;
pub mod subtitles;
pub mod templates;
pub mod text;
pub mod time;
pub mod timecode;

pub use error::{Error, Put};
