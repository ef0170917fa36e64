//! From a file to pictures and sound: `file` opens, `demux` hands out packets on one unbroken timeline,
//! `video` and `audio` decode, and `segment` cuts the result to the frame.

mod audio;
mod buffers;
mod codec;
mod decoders;
mod decoding;
mod demux;
mod exr;
mod feed;
mod file;
mod filter;
mod hardware;
mod open;
mod packets;
mod planes;
mod probe;
mod segment;
mod subtitles;
mod tags;
mod timer;
mod tracks;
mod video;

pub use buffers::{Buffer, Buffers};
pub use decoding::{Decoding, Hardware};
pub use feed::{Arrival, Connection, FeedDecoder, VideoPacket};
pub use file::{Growth, MediaFile};
pub use planes::{DecodedPicture, PictureLocation};
pub use probe::{Extent, extent, probe, thumbnail};
pub use segment::{Cut, Ending, Piece, Segment};
pub use subtitles::read_subtitles;
pub use tracks::limit_picture_side;

use ffmpeg_next::Rational;
use lamina_model::time::Span;

fn span(ticks: i64, time_base: Rational) -> Span {
    Span::ticks(ticks, time_base.numerator().into(), time_base.denominator().into())
}

fn is_set(timestamp: &i64) -> bool {
    *timestamp != ffmpeg_next::ffi::AV_NOPTS_VALUE
}
