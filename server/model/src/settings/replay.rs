//! Replay: the output that keeps a camera's last hour, the source that plays from it, and marks in it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::parse::yes;
use super::{
    Audio, AudioCodec, AudioTrackOut, Check, EncoderChoice, Invalid, OnEnd, Preset, Retime, Source,
    SpeedAudio, Video, VideoCodec, check_name, within,
};
use crate::time::Span;

pub(super) const REPLAY_SPEEDS: (f64, f64) = (-4.0, 4.0);
const MOST_KEPT_S: u32 = 86_400;

/// Keeps the channel's latest picture and sound on the disk, for replays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayOutput {
    /// How far back it reaches.
    #[serde(default = "an_hour")]
    #[schema(minimum = 1, maximum = 86_400, default = 3600)]
    pub keep_s: u32,
    /// With false it records nothing, and what it holds can still be played.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// The picture's, in bit/s. By default it is 28 Mbit/s at 1080p25 and 45 at 1080p50.
    #[schema(minimum = 100_000, maximum = 500_000_000)]
    pub bitrate: Option<u32>,
    /// Which H.264 encoder to use, as for any output.
    #[serde(default)]
    pub encoder: EncoderChoice,
    /// The bus whose sound it keeps. By default it is `main`.
    pub bus: Option<String>,
}

fn an_hour() -> u32 {
    3600
}

impl ReplayOutput {
    /// Any frame is a few cheap ones from a key frame, so that a replay starts at once and can run backwards.
    pub(super) fn codecs(&self) -> (Video, Audio) {
        let video = Video {
            codec: Some(VideoCodec::H264),
            bitrate: self.bitrate,
            encoder: self.encoder,
            preset: Preset::Ultrafast,
            key_interval_s: Some(0.201),
            b_frames: Some(0),
            buffer_ms: Some(1000),
            captions: Some(false),
            ..Video::default()
        };
        let track = AudioTrackOut { bus: self.bus.clone(), ..AudioTrackOut::default() };
        (video, Audio { codec: Some(AudioCodec::Pcm), bitrate: None, tracks: Some(vec![track]) })
    }
}

impl Check for ReplayOutput {
    fn check(&self) -> Result<(), Invalid> {
        within("bitrate", self.bitrate.unwrap_or(100_000), 100_000..=500_000_000)?;
        within("keep_s", self.keep_s, 1..=MOST_KEPT_S)
    }
}

/// Plays from a channel's `replay` output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplaySource {
    /// The camera's channel. A `PATCH` of it changes the angle, at the same instant.
    pub channel: String,
    /// That channel's `replay` output. It may be left out where there is only one.
    pub output: Option<String>,
    /// Starts this long before the end of what is kept.
    #[schema(minimum = 0, maximum = 86_400)]
    pub back_s: Option<f64>,
    /// In place of `back_s`, the instant to start at.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub from: Option<Timestamp>,
    /// The instant to end at. Without one, it plays on behind the live picture.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub until: Option<Timestamp>,
    /// 1 is real time, 0 stands still, and below 0 it runs backwards, in silence. It can be tweened.
    #[serde(default = "super::file_source::normal_speed")]
    #[schema(minimum = -4, maximum = 4, default = 1)]
    pub speed: f64,
    /// What becomes of its sound at another speed than 1.
    #[serde(default)]
    pub speed_audio: SpeedAudio,
    #[serde(default)]
    pub retime: Retime,
    /// What it shows once it has reached `until`.
    #[serde(default)]
    pub on_end: OnEnd,
}

impl ReplaySource {
    /// Whether it starts at the same place, on whichever camera.
    pub fn starts_like(&self, other: &Self) -> bool {
        (self.back_s, self.from) == (other.back_s, other.from)
    }

    pub fn has_camera_of(&self, other: &Self) -> bool {
        (&self.channel, &self.output) == (&other.channel, &other.output)
    }

    /// In channel time, if it has both marks and runs forwards.
    pub fn length(&self) -> Option<Span> {
        let kept_s = self.until?.duration_since(self.from?).as_secs_f64();
        (self.speed > 0.0).then(|| Span::from_seconds(kept_s / self.speed))
    }
}

fn check_camera(channel: &str, output: Option<&str>) -> Result<(), Invalid> {
    check_name("channel", channel).and(output.map_or(Ok(()), |output| check_name("output", output)))
}

fn check_back(back_s: f64) -> Result<(), Invalid> {
    within("back_s", back_s, 0.0..=MOST_KEPT_S.into())
}

fn check_order(from: Timestamp, until: Timestamp) -> Result<(), Invalid> {
    if until > from { Ok(()) } else { Err(Invalid::new("until", format!("must be later than from, {from}"))) }
}

impl Check for ReplaySource {
    fn check(&self) -> Result<(), Invalid> {
        check_camera(&self.channel, self.output.as_deref())?;
        within("speed", self.speed, REPLAY_SPEEDS.0..=REPLAY_SPEEDS.1)?;
        match (self.back_s, self.from) {
            (Some(back_s), None) => check_back(back_s),
            (None, Some(from)) => self.until.map_or(Ok(()), |until| check_order(from, until)),
            (None, None) => Err(Invalid::new("back_s", "missing; say how far back to start, or give from")),
            _ => Err(Invalid::new(
                "from",
                "cannot go with back_s; give one of them, and in a PATCH set the other to null",
            )),
        }
    }
}

/// A marked stretch of a replay buffer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Highlight {
    /// Up to 200 characters.
    #[serde(default)]
    #[schema(max_length = 200)]
    pub title: String,
    /// A `replay` with `from`, ready to be put on a layer or in a playlist.
    pub source: Source,
}

impl Check for Highlight {
    fn check(&self) -> Result<(), Invalid> {
        if self.title.chars().count() > 200 {
            return Err(Invalid::new("title", "is too long; use at most 200 characters"));
        }
        match &self.source {
            Source::Replay(ReplaySource { from: Some(_), .. }) => Ok(()),
            _ => Err(Invalid::new("source", "must be a replay that has from")),
        }
    }
}

/// Where a new highlight begins.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkIn {
    /// The camera's channel.
    pub channel: String,
    /// That channel's `replay` output. It may be left out where there is only one.
    pub output: Option<String>,
    /// How long before the end of what is kept. By default the mark is now.
    #[serde(default)]
    #[schema(minimum = 0, maximum = 86_400)]
    pub back_s: f64,
    /// Also marks its end, now.
    #[serde(default)]
    pub out: bool,
    #[serde(default)]
    pub title: String,
}

impl Check for MarkIn {
    fn check(&self) -> Result<(), Invalid> {
        if self.out && self.back_s == 0.0 {
            return Err(Invalid::new("back_s", "missing; with out, say how many seconds to keep"));
        }
        check_camera(&self.channel, self.output.as_deref()).and(check_back(self.back_s))
    }
}

/// Where a highlight ends.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkOut {
    /// How long before the end of what is kept. By default the mark is now.
    #[serde(default)]
    #[schema(minimum = 0, maximum = 86_400)]
    pub back_s: f64,
}

impl Check for MarkOut {
    fn check(&self) -> Result<(), Invalid> {
        check_back(self.back_s)
    }
}

/// How far to step a replay.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Jog {
    /// Pictures of the camera, which at an interlaced format are fields. Below 0 it goes back.
    #[schema(minimum = -100_000, maximum = 100_000)]
    pub frames: i32,
}

impl Check for Jog {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, -100_000..=100_000)
    }
}

/// A stretch of a replay buffer to save as a recording.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayExport {
    /// The new file, below the recordings folder. It ends in `.mp4`, `.mov` or `.mkv`.
    #[serde(deserialize_with = "super::masking::path")]
    pub path: String,
    /// The file begins at the key frame before this, which is at most 0.2 s earlier.
    #[schema(value_type = String, format = DateTime)]
    pub from: Timestamp,
    /// The instant to end at.
    #[schema(value_type = String, format = DateTime)]
    pub until: Timestamp,
}

impl Check for ReplayExport {
    fn check(&self) -> Result<(), Invalid> {
        if ![".mp4", ".mov", ".mkv"].iter().any(|ending| self.path.to_lowercase().ends_with(ending)) {
            return Err(Invalid::new("path", format!("{:?} must end in .mp4, .mov or .mkv", self.path)));
        }
        check_order(self.from, self.until)
    }
}
