use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};
use url::Url;
use utoipa::ToSchema;

use super::parse::{nested, split_type};
use super::{Check, Invalid, within};
use crate::format::Raster;

/// Where a channel is sent.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Output {
    Stream(StreamOutput),
    File(FileOutput),
}

impl<'de> Deserialize<'de> for Output {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (kind, fields) = split_type(deserializer, &["stream", "file"])?;
        match kind.as_str() {
            "stream" => nested(fields).map(Self::Stream),
            _ => nested(fields).map(Self::File),
        }
    }
}

impl Check for Output {
    fn check(&self) -> Result<(), Invalid> {
        match self {
            Self::Stream(stream) => stream.check(),
            Self::File(file) => file.check(),
        }
    }
}

/// MPEG-TS over UDP.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StreamOutput {
    /// `udp://HOST:PORT`, unicast or multicast, optionally with `?ttl=N`.
    pub url: String,
    #[serde(default)]
    pub video: Video,
    #[serde(default)]
    pub audio: Audio,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UdpAddress {
    pub host_and_port: String,
    pub ttl: Option<u8>,
}

impl StreamOutput {
    pub fn address(&self) -> Result<UdpAddress, Invalid> {
        let refuse = |reason: &str| Invalid::new("url", format!("{reason}; use udp://HOST:PORT"));
        let url = Url::parse(&self.url).map_err(|error| refuse(&error.to_string()))?;
        if url.scheme() != "udp" {
            return Err(refuse(&format!("cannot send to a {:?} URL", url.scheme())));
        }
        let (Some(host), Some(port @ 1..)) = (url.host_str(), url.port()) else {
            return Err(refuse("needs a host and a port"));
        };
        if !matches!(url.path(), "" | "/") || !url.username().is_empty() {
            return Err(refuse("has more than a host and a port"));
        }
        let mut ttl = None;
        for (key, value) in url.query_pairs() {
            match (&*key, value.parse::<u8>()) {
                ("ttl", Ok(hops @ 1..)) => ttl = Some(hops),
                // Common in URLs written for FFmpeg, and what is sent anyway.
                ("pkt_size", _) if value == "1316" => {}
                _ => {
                    let reason = format!("cannot use {key}={value}; the one option is ttl, 1 to 255");
                    return Err(Invalid::new("url", reason));
                }
            }
        }
        Ok(UdpAddress { host_and_port: format!("{host}:{port}"), ttl })
    }
}

impl Check for StreamOutput {
    fn check(&self) -> Result<(), Invalid> {
        self.address()?;
        Container::Ts.check_codecs(&self.video, &self.audio)
    }
}

/// A recording. It is complete once the output is deleted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FileOutput {
    /// Below the recordings folder, ending in `.mp4`, `.ts` or `.mkv`. It must not exist yet.
    pub path: String,
    #[serde(default)]
    pub video: Video,
    #[serde(default)]
    pub audio: Audio,
}

impl FileOutput {
    pub fn container(&self) -> Result<Container, Invalid> {
        let extension = Path::new(&self.path).extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("mp4") => Ok(Container::Mp4),
            Some("ts") => Ok(Container::Ts),
            Some("mkv") => Ok(Container::Matroska),
            _ => Err(Invalid::new("path", format!("{:?} must end in .mp4, .ts or .mkv", self.path))),
        }
    }
}

impl Check for FileOutput {
    fn check(&self) -> Result<(), Invalid> {
        self.container()?.check_codecs(&self.video, &self.audio)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Ts,
    Mp4,
    Matroska,
}

impl Container {
    fn check_codecs(self, video: &Video, audio: &Audio) -> Result<(), Invalid> {
        if self != Self::Matroska && video.codec == VideoCodec::Ffv1 {
            return Err(Invalid::new("video.codec", "ffv1 needs a .mkv file; otherwise use h264"));
        }
        if self != Self::Matroska && audio.codec == AudioCodec::Pcm {
            return Err(Invalid::new("audio.codec", "pcm needs a .mkv file; otherwise use aac"));
        }
        video.bitrate.map_or(Ok(()), |rate| within("video.bitrate", rate, 10_000..=1_000_000_000))?;
        audio.bitrate.map_or(Ok(()), |rate| within("audio.bitrate", rate, 16_000..=2_000_000))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Video {
    pub codec: VideoCodec,
    /// In bit/s, for H.264. Null chooses by the channel's format: about 7 Mbit/s for 1080p25.
    #[schema(minimum = 10_000, maximum = 1_000_000_000)]
    pub bitrate: Option<u32>,
    pub preset: Preset,
}

impl Video {
    pub fn bitrate_for(&self, raster: &Raster) -> u32 {
        // More pixels and frames need fewer bits each, hence the power.
        let pixels_per_second = f64::from(raster.width * raster.height) * raster.rate.per_second();
        let usual = 7e6 * (pixels_per_second / (1920.0 * 1080.0 * 25.0)).powf(0.7);
        self.bitrate.unwrap_or(usual.clamp(1e5, 2e8) as u32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum VideoCodec {
    #[default]
    H264,
    Ffv1,
}

/// x264's trade of speed against quality.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Audio {
    pub codec: AudioCodec,
    /// In bit/s, for AAC. Null gives 96 kbit/s for each audio channel.
    #[schema(minimum = 16_000, maximum = 2_000_000)]
    pub bitrate: Option<u32>,
}

/// `pcm` has 24 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AudioCodec {
    #[default]
    Aac,
    Pcm,
}
