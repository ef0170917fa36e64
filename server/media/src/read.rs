//! From a file to pictures and sound: `file` opens, `demux` hands out packets on one unbroken timeline,
//! `video` and `audio` decode, and `segment` cuts the result to the frame.

mod audio;
mod buffers;
mod choice;
mod codec;
mod convert;
mod decoders;
mod decoding;
mod demux;
mod exr;
mod feed;
mod fields;
mod file;
mod framing;
mod hardware;
mod kept;
mod languages;
mod load;
mod open;
mod packets;
mod parts;
mod picture;
mod pictures;
mod places;
mod planes;
mod pooled;
mod priority;
mod probe;
mod reuse;
mod segment;
mod spares;
mod subtitles;
mod tables;
mod tags;
mod timer;
mod tracks;
mod truncation;
mod turns;
mod video;

pub use buffers::{Buffer, Buffers, CudaStream};
pub use decoding::Decoding;
pub use feed::{Arrival, Connection, FeedCue, FeedDecoder, Kind, VideoPacket};
pub use file::{Download, Growth, MediaFile};
pub use hardware::Hardware;
pub(crate) use kept::kept_packet;
pub use kept::{KeptCodec, KeptDecoder};
pub use languages::OtherTracks;
pub use load::{cores_have_lacked_room, cores_have_room, note_core_load};
pub use picture::{DecodedFrame, DecodedPicture, Stored};
pub use places::restore_priorities_if_room;
pub use planes::Planes;
pub use priority::{Priorities, Priority};
pub use probe::{Extent, extent, probe, thumbnail};
pub use segment::{Cut, Demuxed, Ending, Piece, Segment};
pub use subtitles::{SUBTITLE_EXTENSIONS, SubtitleQueue, read_subtitles};
pub use tracks::limit_picture_side;

use ffmpeg_next::Rational;
use lamina_model::time::Span;

fn span(ticks: i64, time_base: Rational) -> Span {
    Span::ticks(ticks, time_base.numerator().into(), time_base.denominator().into())
}

fn is_set(timestamp: &i64) -> bool {
    *timestamp != ffmpeg_next::ffi::AV_NOPTS_VALUE
}
