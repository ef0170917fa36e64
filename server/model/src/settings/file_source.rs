use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, FileUrl, Invalid, StreamUrl, within};
use crate::color::ColorTags;
use crate::time::Rate;

/// A year.
pub const MAX_POSITION_S: f64 = 31_536_000.0;
pub(super) const SPEEDS: (f64, f64) = (0.05, 8.0);

pub fn is_svg(path: &str) -> bool {
    std::path::Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

/// A clip, a still picture, an SVG or a sound file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FileSource {
    /// The file, below `folder`.
    #[serde(
        default,
        deserialize_with = "super::masking::path_or_empty",
        skip_serializing_if = "String::is_empty"
    )]
    pub path: String,
    /// In place of `path`, a remote file: `https://…`, `http://…` or `s3://bucket/key`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub url: Option<FileUrl>,
    /// Which of the server's folders it is in.
    #[serde(default)]
    pub folder: SourceFolder,
    /// A SubRip, WebVTT, EBU STL, TTML, SCC or ASS file. By default those beside the clip with its name, like
    /// `clip.en.srt` and `clip.fra.stl`.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub subtitles_path: Option<String>,
    /// A separate key file, whose luma is its alpha. Give it the same length, or use a still. For a shaped fill, set
    /// `alpha` too.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub key_path: Option<String>,
    /// Plays it again and again, with no frame or sample lost. A pass must last at least 15 ms.
    #[serde(default, rename = "loop")]
    pub looped: bool,
    /// Where it starts, to the nearest frame.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub in_s: f64,
    /// Where it ends. The frame at this time is not played.
    pub out_s: Option<f64>,
    /// 1 is its own speed.
    #[serde(default = "normal_speed")]
    #[schema(minimum = 0.05, maximum = 8, default = 1)]
    pub speed: f64,
    #[serde(default)]
    pub speed_audio: SpeedAudio,
    #[serde(default)]
    pub retime: Retime,
    #[serde(default)]
    pub on_end: OnEnd,
    /// Says that the file is still being written, so Lamina waits at its end. It must be a format that is read in
    /// order, such as a transport stream or Matroska.
    #[serde(default)]
    pub growing: bool,
    /// Like `{"rate": "25"}`: plays numbered pictures from `path`, such as `intro/0001.png`, until a number is missing.
    pub sequence: Option<Sequence>,
    #[serde(default)]
    pub alpha: AlphaForm,
    /// Overrides any of the file's tags: `matrix`, `range`, `transfer` and `primaries`.
    #[serde(default)]
    pub colorimetry: ColorTags,
    #[serde(default)]
    pub scan: Scan,
    /// A sound track's number from 0, or its language, like `fra`. Audio description and commentary play only if they
    /// are chosen by number, or if nothing else suits.
    pub audio_track: Option<AudioTrack>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SourceFolder {
    #[default]
    Media,
    Recordings,
}

pub(super) fn normal_speed() -> f64 {
    1.0
}

impl FileSource {
    /// Played once, from its start.
    pub fn at(path: &str) -> Self {
        serde_json::from_value(serde_json::json!({"path": path})).expect("the rest has defaults")
    }

    /// For a field such as `key_path`, which has a path or a URL. A secret in it has been masked, so such a URL is of no use.
    pub fn named(text: &str) -> Self {
        match FileUrl::try_from(text.to_owned()).ok().filter(|_| !text.contains("***")) {
            Some(url) => Self { url: Some(url), ..Self::at("") },
            None => Self::at(text),
        }
    }

    /// Its key or its subtitles.
    pub fn companion(&self, text: &str) -> Self {
        Self { folder: self.folder, ..Self::named(text) }
    }

    pub fn companions(&self) -> impl Iterator<Item = Self> {
        [&self.key_path, &self.subtitles_path].into_iter().flatten().map(|text| self.companion(text))
    }

    /// Its path, or its URL with the secrets masked.
    pub fn name(&self) -> String {
        self.url.as_ref().map_or_else(|| self.path.clone(), FileUrl::to_string)
    }

    /// A path or a URL that ends in its name and extension.
    pub fn file_name(&self) -> String {
        match &self.url {
            Some(url @ FileUrl::Web(_)) => {
                percent_encoding::percent_decode_str(&url.plain()).decode_utf8_lossy().into()
            }
            _ => self.name(),
        }
    }

    pub fn is_svg(&self) -> bool {
        if self.url.is_some() { is_svg(&self.file_name()) } else { is_svg(&self.path) }
    }

    pub(super) fn web_url(&self) -> Option<&StreamUrl> {
        self.url.as_ref()?.web()
    }

    /// A fault that begins with its name.
    pub fn refuse(&self, reason: impl std::fmt::Display) -> Invalid {
        Invalid::new(if self.url.is_some() { "url" } else { "path" }, format!("`{}` {reason}", self.name()))
    }

    pub fn reading(&self) -> Reading {
        Reading {
            alpha: self.alpha,
            colorimetry: self.colorimetry,
            scan: self.scan,
            audio_track: self.audio_track.clone(),
        }
    }

    /// Its own and those that play along with it, unless they are remote, each with its field.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let others = [("key_path", &self.key_path), ("subtitles_path", &self.subtitles_path)];
        self.url.is_none().then_some(("path", &*self.path)).into_iter().chain(
            others
                .into_iter()
                .filter_map(|(field, path)| Some((field, path.as_deref()?)))
                .filter(|(_, path)| !path.contains("://") || Self::named(path).url.is_none()),
        )
    }

    pub fn includes(&self, position_s: f64) -> bool {
        position_s >= self.in_s && self.out_s.is_none_or(|out_s| position_s < out_s)
    }

    /// Whether `other` needs the same frames decoded, and differs only in how they are played.
    pub fn decodes_like(&self, other: &Self) -> bool {
        let Self { speed, speed_audio, retime, on_end, .. } = *self;
        *self == Self { speed, speed_audio, retime, on_end, ..other.clone() }
    }
}

impl Check for FileSource {
    fn check(&self) -> Result<(), Invalid> {
        match self.url {
            None if self.path.is_empty() => {
                Err(Invalid::new("path", "missing; name a file, or give its url"))
            }
            Some(_) if !self.path.is_empty() => Err(Invalid::new(
                "url",
                "cannot go with path; give one of them, and in a PATCH set the other to null",
            )),
            Some(_) if self.growing || self.sequence.is_some() => {
                Err(Invalid::new("url", "is for one whole file, so it cannot go with growing or sequence"))
            }
            _ => within("speed", self.speed, SPEEDS.0..=SPEEDS.1).and(check_trims(self.in_s, self.out_s)),
        }
    }
}

pub(super) fn check_trims(in_s: f64, out_s: Option<f64>) -> Result<(), Invalid> {
    within("in_s", in_s, 0.0..=MAX_POSITION_S)?;
    match out_s {
        Some(out_s) if out_s <= in_s => {
            Err(Invalid::new("out_s", format!("{out_s} must be later than in_s, {in_s}")))
        }
        Some(out_s) => within("out_s", out_s, 0.0..=MAX_POSITION_S),
        None => Ok(()),
    }
}

/// What the server decodes with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecodeWith {
    /// Hardware where it can, and software for the rest.
    #[default]
    Auto,
    /// The same, but NVDEC's pictures go through host memory.
    ViaHost,
    Software,
}

impl std::str::FromStr for DecodeWith {
    type Err = serde_json::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into())
    }
}

/// How to read a source where its own tags are missing or wrong.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub alpha: AlphaForm,
    pub colorimetry: ColorTags,
    pub scan: Scan,
    pub audio_track: Option<AudioTrack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    pub rate: Rate,
}

/// What becomes of the sound when `speed` is not 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpeedAudio {
    #[default]
    KeepPitch,
    Mute,
}

/// `repeat` shows the latest frame due; `blend` mixes the two neighbors; `motion` moves them along their motion first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Retime {
    #[default]
    Repeat,
    Blend,
    Motion,
}

/// `hold` keeps the last picture, in silence; `clear` shows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnEnd {
    #[default]
    Hold,
    Clear,
}

/// Whether the file's color is already multiplied by its alpha, which files cannot say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlphaForm {
    #[default]
    Straight,
    Premultiplied,
}

/// `auto` deinterlaces by each frame's flags; the others override them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scan {
    #[default]
    Auto,
    Progressive,
    TopFirst,
    BottomFirst,
}

/// A sound track, by its number among the sound tracks (from 0) or by its language tag, like `fra`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected a track number from 0 up, or a language like \"eng\"")]
pub enum AudioTrack {
    Index(usize),
    Language(String),
}
