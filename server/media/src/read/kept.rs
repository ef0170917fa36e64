//! Coded pictures that are kept outside any container, as a replay buffer keeps them.

use std::sync::Arc;

use ffmpeg_next::Rational;
use ffmpeg_next::codec::{Id, Parameters};
use lamina_model::settings::Reading;
use lamina_model::time::{Rate, SourceTime};
use serde::{Deserialize, Serialize};

use super::tracks::Track;
use crate::{DecodedPicture, Decoding, Error, FeedDecoder, VideoPacket};

/// What a decoder or a muxer must be told of H.264. All else is in its parameter sets.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptCodec {
    pub(crate) parameter_sets: Vec<u8>,
    size: [i32; 2],
    pixel_aspect: [i32; 2],
}

impl KeptCodec {
    pub(crate) fn of(parameters: &Parameters) -> Self {
        // SAFETY: reads live parameters, whose extradata is as long as they say.
        let (raw, parameter_sets) = unsafe {
            let raw = &*parameters.as_ptr();
            let bytes = raw
                .extradata
                .as_ref()
                .map(|first| std::slice::from_raw_parts(first, raw.extradata_size as usize));
            (raw, bytes.unwrap_or_default().to_vec())
        };
        let pixel_aspect = [raw.sample_aspect_ratio.num, raw.sample_aspect_ratio.den];
        Self { parameter_sets, size: [raw.width, raw.height], pixel_aspect }
    }

    pub(crate) fn parameters(&self, rate: Rate) -> Parameters {
        self.track(rate).parameters
    }

    /// Its timestamps count frames.
    fn track(&self, rate: Rate) -> Track {
        let track = Track::bare(Id::H264, &self.parameter_sets, |raw| {
            [raw.width, raw.height] = self.size;
            [raw.sample_aspect_ratio.num, raw.sample_aspect_ratio.den] = self.pixel_aspect;
        });
        Track { time_base: Rational(rate.den() as i32, rate.num() as i32), rate: Some(rate), ..track }
    }
}

/// It starts at a key frame.
pub struct KeptDecoder(Arc<Track>, FeedDecoder);

impl KeptDecoder {
    pub fn new(codec: &KeptCodec, rate: Rate, decoding: Decoding) -> Self {
        Self(codec.track(rate).into(), FeedDecoder::new(Reading::default(), decoding))
    }

    /// Takes a frame's number, its bytes, and whether it is a key frame. `None` gives the pictures that are held back.
    pub fn decode(
        &mut self,
        frame: Option<(u64, &[u8], bool)>,
    ) -> Result<Vec<(SourceTime, DecodedPicture)>, Error> {
        self.1.decode(frame.map(|frame| VideoPacket::new(&self.0, kept_packet(frame))).as_ref())
    }
}

pub(crate) fn kept_packet((frame, bytes, is_key): (u64, &[u8], bool)) -> ffmpeg_next::Packet {
    let mut packet = ffmpeg_next::Packet::copy(bytes);
    packet.set_pts(Some(frame as i64));
    packet.set_dts(Some(frame as i64));
    packet.set_duration(1);
    if is_key {
        packet.set_flags(ffmpeg_next::packet::Flags::KEY);
    }
    packet
}
