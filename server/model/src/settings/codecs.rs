//! How an output's picture and sound are encoded.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bus::check_language;
use super::{Check, Invalid, within};
use crate::color::Transfer;
use crate::language::Language;
use crate::sound::MAX_CHANNELS;
use crate::time::Rate;

pub const MAX_TRACKS: usize = 16;

/// A field that is null is chosen to suit the channel, the codec and the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Video {
    /// By default `h264`, or `mpeg2` in MXF.
    pub codec: Option<VideoCodec>,
    /// In bit/s. By default it is about 7 Mbit/s for H.264 at 1080p25, or what `mux_rate` has room for.
    #[schema(minimum = 10_000, maximum = 1_000_000_000)]
    pub bitrate: Option<u32>,
    pub preset: Preset,
    /// ProRes has `proxy`, `lt`, `standard`, `hq` and `4444`, and DNxHR has `lb`, `sq`, `hq` and `hqx`. Both default to
    /// `hq`.
    pub profile: Option<Profile>,
    /// `auto` takes the first of `nvenc`, `qsv`, `vaapi` and `software` that works. If you name one that does not work,
    /// the output is refused.
    pub encoder: EncoderChoice,
    /// Scales the picture. With only one of `width` and `height`, the other follows. With both, the pixel aspect does.
    #[schema(minimum = 2, maximum = 8192)]
    pub width: Option<u32>,
    /// As for `width`.
    #[schema(minimum = 2, maximum = 8192)]
    pub height: Option<u32>,
    /// Frames a second: the channel's, which is the default, or a whole fraction of it, like 25 for 50.
    pub rate: Option<Rate>,
    /// 8 or 10 bits. By default it is 8, 10 for HDR, or the codec's own.
    pub depth: Option<u32>,
    /// By default it is `4:2:0`, or the codec's own.
    pub chroma: Option<Chroma>,
    pub picture: Picture,
    /// Makes whole frames of an interlaced channel's first fields. That is the default for RTMP and HLS, and HEVC, AV1
    /// and DNxHR need it.
    pub progressive: Option<bool>,
    /// By default the channel's, but `sdr` for H.264 over RTMP and HLS. HDR is tone-mapped to it.
    pub transfer: Option<Transfer>,
    /// The longest time between key frames. By default it is 2 for RTMP, HLS and recordings, and 1 for other streams.
    /// Key frames line up across outputs.
    #[schema(minimum = 0, maximum = 60)]
    pub key_interval_s: Option<f64>,
    /// Each saves bits, and adds a frame of delay. By default a stream has none.
    #[schema(maximum = 4)]
    pub b_frames: Option<u32>,
    /// A stream's decoder buffer, 500 by default. Less gives a lower delay and poorer key frames.
    #[schema(minimum = 20, maximum = 1000)]
    pub buffer_ms: Option<u32>,
    /// Carries CEA-608 and 708 in H.264, HEVC and MPEG-2, unless this is false.
    pub captions: Option<bool>,
    /// A language, like `eng`, whose subtitles go out as CEA-608 captions on CC1.
    pub caption_subtitles: Option<Language>,
    /// A language, like `eng`, whose subtitles are drawn into this picture.
    pub burn_subtitles: Option<Language>,
}

impl Check for Video {
    fn check(&self) -> Result<(), Invalid> {
        let whole = [
            ("bitrate", self.bitrate, 10_000..=1_000_000_000),
            ("width", self.width, 2..=8192),
            ("height", self.height, 2..=8192),
            ("b_frames", self.b_frames, 0..=4),
            ("buffer_ms", self.buffer_ms, 20..=1000),
        ];
        whole
            .into_iter()
            .try_for_each(|(field, value, range)| value.map_or(Ok(()), |v| within(field, v, range)))?;
        within("key_interval_s", self.key_interval_s.unwrap_or(1.0), 0.0..=60.0)?;
        match self.depth {
            None | Some(8 | 10) => Ok(()),
            Some(depth) => Err(Invalid::new("depth", format!("{depth} is not supported; use 8 or 10"))),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum VideoCodec {
    #[default]
    H264,
    #[serde(alias = "h265")]
    Hevc,
    #[serde(alias = "mpeg2video")]
    Mpeg2,
    Av1,
    Prores,
    Dnxhr,
    Ffv1,
}

impl VideoCodec {
    /// Whether every frame stands alone, at a bit rate of the codec's own choosing.
    pub fn is_intra(self) -> bool {
        matches!(self, Self::Prores | Self::Dnxhr | Self::Ffv1)
    }
}

/// The trade of speed against quality, in x264's words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Ultrafast,
    Superfast,
    #[default]
    Veryfast,
    Faster,
    Fast,
    Medium,
    Slow,
    Slower,
    Veryslow,
}

/// ProRes has `proxy`, `lt`, `standard`, `hq` and `4444`; DNxHR has `lb`, `sq`, `hq` and `hqx`. Both default to `hq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    Proxy,
    Lt,
    Standard,
    Hq,
    #[serde(rename = "4444")]
    Full,
    Lb,
    Sq,
    Hqx,
}

/// `auto` takes the first of `nvenc`, `qsv`, `vaapi` and `software` that passes a trial, on the channel's own GPU
/// if it can. Any other must pass, or the output is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EncoderChoice {
    #[default]
    Auto,
    Nvenc,
    Qsv,
    Vaapi,
    Software,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum Chroma {
    #[serde(rename = "4:2:0", alias = "420")]
    Quarter,
    #[serde(rename = "4:2:2", alias = "422")]
    Half,
    #[serde(rename = "4:4:4", alias = "444")]
    Full,
}

/// `over_black` is the channel as a viewer sees it. `fill` (shaped) and `key` are its two halves, for a keyer
/// downstream. `with_alpha` holds both, with straight alpha, in ProRes 4444 or FFV1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Picture {
    #[default]
    OverBlack,
    Fill,
    Key,
    WithAlpha,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Audio {
    /// By default it is `aac`, or `pcm` in MXF.
    pub codec: Option<AudioCodec>,
    /// In bit/s, for each track. By default it is 96 kbit/s a channel, or 64 for RTMP.
    #[schema(minimum = 16_000, maximum = 2_000_000)]
    pub bitrate: Option<u32>,
    /// Like `[{"bus": "main", "language": "eng"}, {"bus": "french"}]`, or `[]` for no sound. By default one track has
    /// all of `main`. RTMP and HLS hold one track.
    pub tracks: Option<Vec<AudioTrackOut>>,
}

/// One sound track of an output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AudioTrackOut {
    /// By default it is `main`.
    pub bus: Option<String>,
    /// Of that bus's audio channels, from 0. By default it has them all, but for RTMP and HLS only the 5.1 or the first pair.
    pub channels: Option<Vec<usize>>,
    /// Three letters, from ISO 639-2. By default it is the bus's.
    pub language: Option<String>,
}

/// One subtitle track of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SubtitleTrackOut {
    /// From ISO 639, like `eng` or `en`, or with a region or a script, like `pt-BR` or `zh-Hant`.
    pub language: Language,
}

impl Check for Audio {
    fn check(&self) -> Result<(), Invalid> {
        self.bitrate.map_or(Ok(()), |rate| within("bitrate", rate, 16_000..=2_000_000))?;
        let tracks = self.tracks.as_deref().unwrap_or_default();
        if tracks.len() > MAX_TRACKS {
            return Err(Invalid::new("tracks", format!("is too long; list at most {MAX_TRACKS}")));
        }
        tracks.iter().enumerate().try_for_each(|(index, track)| {
            let checked = match &track.channels {
                Some(channels) if !(1..=MAX_CHANNELS).contains(&channels.len()) => {
                    Err(Invalid::new("channels", "list 1 to 16"))
                }
                _ => check_language(track.language.as_deref()),
            };
            checked.map_err(|invalid| invalid.under(format!("tracks[{index}]")))
        })
    }
}

/// `pcm` has 24 bits; in a transport stream it is SMPTE 302M.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AudioCodec {
    #[default]
    Aac,
    Mp2,
    Ac3,
    Opus,
    Pcm,
}

macro_rules! shown_as_spelled {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

shown_as_spelled!(VideoCodec, AudioCodec, Preset, Profile, EncoderChoice, Chroma);
