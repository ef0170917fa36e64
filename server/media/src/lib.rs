//! Reading and writing media with FFmpeg's libraries. The only crate that calls them.
//!
//! Everything here blocks, and belongs on a worker's thread.

#![allow(unsafe_code)]

mod error;
mod log;
mod read;
mod write;

pub use error::Error;
pub use read::{Cut, DecodedPicture, Ending, Growth, MediaFile, Piece, Segment};
pub use write::{Encoder, Encoding, ImageFormat, Muxer, Packet, Streams, encode_image};

/// Call once, before anything else.
pub fn init() -> Result<(), Error> {
    use error::Doing;
    log::install();
    ffmpeg_next::init().doing("starting FFmpeg")
}
