//! From packed frames and sound to streams, files and images.

mod audio;
mod captions;
mod codec_names;
mod dvb_subtitles;
mod encoder;
mod filler;
mod fragments;
mod frames;
mod hardware;
mod image;
mod mux;
mod network;
mod parameter_sets;
mod trial;
mod tuning;
mod video;

pub use dvb_subtitles::SubtitlePage;
pub use encoder::{Encoder, Input, Packet, Streams};
pub use fragments::{take_header, timescale_of};
pub use image::{ImageFormat, encode_image, encode_jpeg};
pub use mux::{Muxer, Timing};
pub use network::Link;
pub use tuning::may_go_first;

use ffmpeg_next::{Codec, codec};

use lamina_model::encoding::Encoding;
use lamina_model::settings::Container;

use crate::Error;

/// Whether the codecs' headers are kept apart from the packets. A network encoder's are, since RTMP and MP4 may
/// share it; the transport stream's muxer puts them back before each key frame.
fn has_global_header(encoding: &Encoding) -> bool {
    !matches!(encoding.file, Some(Container::Ts | Container::Mxf))
}

fn find_encoder(name: &str) -> Result<(Codec, codec::encoder::Encoder), Error> {
    let codec = codec::encoder::find_by_name(name)
        .ok_or_else(|| Error::new(format!("this FFmpeg has no {name} encoder")))?;
    Ok((codec, codec::Context::new_with_codec(codec).encoder()))
}

/// All that an encoder has ready.
fn drain(encoder: &mut codec::encoder::Encoder) -> Result<Vec<ffmpeg_next::Packet>, ffmpeg_next::Error> {
    let mut packets = Vec::new();
    loop {
        let mut packet = ffmpeg_next::Packet::empty();
        match encoder.receive_packet(&mut packet) {
            Ok(()) => packets.push(packet),
            Err(
                ffmpeg_next::Error::Eof | ffmpeg_next::Error::Other { errno: ffmpeg_next::error::EAGAIN },
            ) => return Ok(packets),
            Err(error) => return Err(error),
        }
    }
}
