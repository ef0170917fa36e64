//! What a browser is sent over WebRTC.

use super::Encoding;
use crate::settings::{
    Audio, AudioCodec, AudioTrackOut, Channel, HlsOutput, Invalid, Output, Preset, SegmentType, Video,
};
use crate::sound::{MAIN_BUS, SoundLayout};

impl Encoding {
    /// H.264 in the baseline profile, where it is made in software, and Opus in stereo or mono.
    pub fn for_webrtc(channel: &Channel, bus: Option<&str>, most_height: u32) -> Result<Self, Invalid> {
        let bus = bus.unwrap_or(MAIN_BUS);
        let format = channel.version_of(bus).ok_or_else(|| Invalid::new("bus", channel.no_bus(bus)))?.format;
        let video = Video {
            height: Some((channel.raster().height.min(most_height) & !1).max(2)),
            preset: Preset::Ultrafast,
            // It bounds the burst of a key frame, which a router would otherwise drop part of.
            buffer_ms: Some(200),
            captions: Some(false),
            ..Video::default()
        };
        let track = AudioTrackOut {
            bus: Some(bus.into()),
            channels: Some((0..format.channels.min(2)).collect()),
            language: None,
        };
        let audio = Audio { codec: Some(AudioCodec::Opus), bitrate: None, tracks: Some(vec![track]) };
        let output = HlsOutput { video, audio, segments: Some(SegmentType::Fmp4), ..HlsOutput::default() };
        let mut encoding = Output::Hls(output).encodings(channel)?.remove(0);
        if format.layout == SoundLayout::Surround {
            (encoding.tracks[0].channels, encoding.tracks[0].is_mixed_down) = ((0..6).collect(), true);
        }
        Ok(encoding)
    }
}
