//! Reading and writing media with FFmpeg's libraries. The only crate that calls them.
//!
//! Everything here blocks, and belongs on a worker's thread.

#![allow(unsafe_code)]

mod background;
mod counted;
mod crashes;
mod error;
mod hosts;
mod log;
mod memory;
mod network;
mod read;
mod threads;
mod write;

pub use background::{foreground_cpu_time, work_in_background};
pub use crashes::{Blame, Suspect, note_crashes_in};
pub use error::Error;
pub use hosts::{allow_hosts, allow_own_hosts, check_allowed_host, check_feed_url, check_url};
pub use memory::{release_memory, tune_allocator};
pub use network::tls::{Authorities, trust};
pub use read::{
    Arrival, Connection, Extent, FeedCue, FeedDecoder, Kind, VideoPacket, extent, limit_picture_side, probe,
    thumbnail,
};
pub use read::{
    Buffer, Buffers, CudaStream, Decoding, Hardware, OtherTracks, Priorities, Priority,
    cores_have_lacked_room, cores_have_room, note_core_load, restore_priorities_if_room,
};
pub use read::{
    Cut, DecodedFrame, DecodedPicture, Demuxed, Download, Ending, Growth, MediaFile, Piece, Planes, Segment,
    Stored,
};
pub use read::{KeptCodec, KeptDecoder};
pub use read::{SUBTITLE_EXTENSIONS, SubtitleQueue, read_subtitles};
pub use write::{
    Encoder, ImageFormat, Input, Link, Muxer, Packet, Streams, SubtitlePage, Timing, encode_image,
    encode_jpeg, may_go_first, take_header, timescale_of,
};

/// Call once, before anything else.
pub fn init() -> Result<(), Error> {
    use error::Doing;
    log::install();
    network::tls::check_linking()?;
    network::srt::init();
    network::rist::init();
    ffmpeg_next::format::network::init();
    ffmpeg_next::init().doing("starting FFmpeg")
}

/// Ends the process without running libraries' destructors. libsrt's tear down what a feed's thread may still
/// be using, and crash.
pub fn exit(code: i32) -> ! {
    // SAFETY: always allowed.
    unsafe { libc::_exit(code) }
}
