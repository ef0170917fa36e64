//! The settings of an output that is cut into segments, for HLS and DASH.

use educe::Educe;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::output::check_codecs;
use super::*;
use crate::time::Rate;

/// The parts of the last six are kept in memory.
const LONGEST_LOW_LATENCY_SEGMENT_S: f64 = 6.0;

/// Served at `…/outputs/{output}/index.m3u8`, and with `fmp4` segments as DASH at `index.mpd` too.
#[derive(Clone, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct HlsOutput {
    /// With false it makes nothing, and keeps its settings.
    #[educe(Default = true)]
    pub enabled: bool,
    /// Like `https://origin.example/live/` or `s3://bucket/live/`: everything is also pushed there.
    #[schema(value_type = Option<String>)]
    pub url: Option<FolderUrl>,
    /// How the picture is encoded, in all renditions.
    pub video: Video,
    /// How the sound is encoded.
    pub audio: Audio,
    /// Like `[{"language": "eng"}, {"language": "fra"}]`: a WebVTT rendition for each language.
    pub subtitles: Vec<SubtitleTrackOut>,
    /// Up to 8, each with any of `width`, `height`, `rate` and `bitrate`. Their key frames and segments line up. If it is
    /// empty, there is one, as `video` says.
    #[schema(max_items = 8)]
    pub renditions: Vec<Rendition>,
    /// By default it is `ts`, or `fmp4` for HEVC, AV1, Opus and `low_latency`. DASH needs `fmp4`, and so does HEVC on Apple's
    /// players.
    pub segments: Option<SegmentType>,
    /// A segment's length. The first, and those beside a splice, are shorter.
    #[schema(minimum = 0.5, maximum = 30)]
    #[educe(Default = 2.0)]
    pub segment_s: f64,
    /// Makes it Low-Latency HLS, whose segments are offered in parts while they are made.
    pub low_latency: bool,
    /// How many segments a playlist lists.
    #[schema(minimum = 3, maximum = 3600)]
    #[educe(Default = 6)]
    pub window: usize,
    /// Marks the channel's splices in the playlists and the MPD.
    #[educe(Default = true)]
    pub scte35: bool,
    /// Like `en` or `pt-BR`: labels the captions on CC1. If `subtitles` is empty, it also offers one rendition of
    /// subtitles from the start. With null, that is offered once a source with some has played.
    pub subtitle_language: Option<String>,
}

impl HlsOutput {
    /// Apple's players take HEVC only in fMP4, and nothing else holds AV1 or Opus.
    pub fn segment_type(&self) -> SegmentType {
        let needs_mp4 = matches!(self.video.codec, Some(VideoCodec::Hevc | VideoCodec::Av1))
            || self.audio.codec == Some(AudioCodec::Opus)
            || self.low_latency;
        self.segments.unwrap_or(if needs_mp4 { SegmentType::Fmp4 } else { SegmentType::Ts })
    }

    /// Whether each sound track has segments of its own, which all renditions share.
    pub fn has_sound_apart(&self) -> bool {
        self.segment_type() == SegmentType::Fmp4
            || self.audio.tracks.as_ref().is_some_and(|all| all.len() > 1)
    }

    fn check_low_latency(&self) -> Result<(), Invalid> {
        let (field, reason) = if self.segment_type() == SegmentType::Ts {
            ("segments", "must be fmp4 with low_latency; set that, or leave it out")
        } else if self.segment_s > LONGEST_LOW_LATENCY_SEGMENT_S {
            ("segment_s", "is too long for low_latency; use at most 6")
        } else if self.video.b_frames.is_some_and(|count| count > 0) {
            ("video.b_frames", "would hold back the parts of low_latency; leave it out")
        } else {
            return Ok(());
        };
        Err(Invalid::new(field, reason))
    }

    /// One for each rendition.
    pub fn videos(&self) -> Vec<Video> {
        let video = |&Rendition { width, height, rate, bitrate }| Video {
            width,
            height,
            rate: rate.or(self.video.rate),
            bitrate,
            ..self.video
        };
        if self.renditions.is_empty() {
            vec![self.video]
        } else {
            self.renditions.iter().map(video).collect()
        }
    }
}

impl Check for HlsOutput {
    fn check(&self) -> Result<(), Invalid> {
        within("segment_s", self.segment_s, 0.5..=30.0)?;
        within("window", self.window, 3..=3600)?;
        check_codecs(&self.video, &self.audio)?;
        let Video { width, height, bitrate, .. } = self.video;
        let is_tag = |tag: &String| {
            (2..=35).contains(&tag.len()) && tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        if self.renditions.len() > 8 {
            return Err(Invalid::new("renditions", "is too long; list at most 8"));
        } else if !self.renditions.is_empty() && width.or(height).or(bitrate).is_some() {
            return Err(Invalid::new(
                "video",
                "cannot have a size or a bitrate beside renditions; give each its own",
            ));
        } else if !self.subtitle_language.as_ref().is_none_or(is_tag) {
            return Err(Invalid::new(
                "subtitle_language",
                "is not a language tag; use one like \"en\" or \"pt-BR\"",
            ));
        }
        if self.low_latency {
            self.check_low_latency()?;
        }
        let check = |(index, video): (usize, &Video)| {
            video.check().map_err(|invalid| invalid.under(format!("renditions[{index}]")))
        };
        self.videos().iter().enumerate().try_for_each(check)
    }
}

/// As in `video`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rendition {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub rate: Option<Rate>,
    pub bitrate: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SegmentType {
    Ts,
    Fmp4,
}
