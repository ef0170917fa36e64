use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::parse::{Variant, by_type, parse};
use super::*;
use super::{ReplayOutput, StudioOutput, TslOutput};

/// Where a channel is sent.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Output {
    Stream(StreamOutput),
    File(FileOutput),
    Hls(HlsOutput),
    Replay(ReplayOutput),
    Tsl(TslOutput),
    Omt(StudioOutput),
    Ndi(StudioOutput),
}

impl<'de> Deserialize<'de> for Output {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let variants: [Variant<Self>; _] = [
            ("stream", |fields| parse(fields).map(Self::Stream)),
            ("file", |fields| parse(fields).map(Self::File)),
            ("hls", |fields| parse(fields).map(Self::Hls)),
            ("replay", |fields| parse(fields).map(Self::Replay)),
            ("tsl", |fields| parse(fields).map(Self::Tsl)),
            ("omt", |fields| parse(fields).map(Self::Omt)),
            ("ndi", |fields| match parse(fields)? {
                StudioOutput { listen: Some(_), .. } => {
                    Err(Invalid::new("listen", "is for OMT, since NDI chooses its own ports; leave it out"))
                }
                output => Ok(Self::Ndi(output)),
            }),
        ];
        let mut output = by_type(deserializer, &variants)?;
        let is_mxf = output.container() == Container::Mxf;
        let (Self::Stream(StreamOutput { video, audio, .. })
        | Self::File(FileOutput { video, audio, .. })
        | Self::Hls(HlsOutput { video, audio, .. })) = &mut output
        else {
            return Ok(output);
        };
        video.codec.get_or_insert(if is_mxf { VideoCodec::Mpeg2 } else { VideoCodec::H264 });
        audio.codec.get_or_insert(if is_mxf { AudioCodec::Pcm } else { AudioCodec::Aac });
        if let Self::Hls(hls) = &mut output {
            hls.segments = Some(hls.segment_type());
        }
        Ok(output)
    }
}

/// Each type's fields are checked as they are read. How they suit a channel is for [`Output::encodings`].
impl Check for Output {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Ts,
    Flv,
    Mp4,
    Mov,
    Matroska,
    Mxf,
    HlsTs,
    HlsMp4,
}

impl Output {
    pub fn container(&self) -> Container {
        match self {
            Self::Stream(stream) if stream.url.protocol() == Protocol::Rtmp => Container::Flv,
            Self::Stream(_) => Container::Ts,
            Self::Replay(_) | Self::Tsl(_) | Self::Omt(_) | Self::Ndi(_) => Container::Mov,
            Self::File(file) => file.container().unwrap_or(Container::Matroska),
            Self::Hls(hls) if hls.segment_type() == SegmentType::Ts => Container::HlsTs,
            Self::Hls(_) => Container::HlsMp4,
        }
    }

    /// `None` for one that has no encoder.
    pub fn codecs(&self) -> Option<(Video, Audio)> {
        match self {
            Self::Stream(StreamOutput { video, audio, .. })
            | Self::File(FileOutput { video, audio, .. })
            | Self::Hls(HlsOutput { video, audio, .. }) => Some((*video, audio.clone())),
            Self::Replay(replay) => Some(replay.codecs()),
            Self::Tsl(_) | Self::Omt(_) | Self::Ndi(_) => None,
        }
    }

    pub fn studio(&self) -> Option<&StudioOutput> {
        match self {
            Self::Omt(output) | Self::Ndi(output) => Some(output),
            _ => None,
        }
    }

    /// Whether it takes the channel to viewers or to other equipment.
    pub fn sends_picture(&self) -> bool {
        self.is_enabled() && !matches!(self, Self::File(_) | Self::Replay(_) | Self::Tsl(_))
    }

    pub fn is_enabled(&self) -> bool {
        let (Self::Stream(StreamOutput { enabled, .. })
        | Self::File(FileOutput { enabled, .. })
        | Self::Hls(HlsOutput { enabled, .. })
        | Self::Replay(ReplayOutput { enabled, .. })
        | Self::Tsl(TslOutput { enabled, .. })
        | Self::Omt(StudioOutput { enabled, .. })
        | Self::Ndi(StudioOutput { enabled, .. })) = self;
        *enabled
    }

    /// The same in all else.
    pub fn disabled(mut self) -> Self {
        let (Self::Stream(StreamOutput { enabled, .. })
        | Self::File(FileOutput { enabled, .. })
        | Self::Hls(HlsOutput { enabled, .. })
        | Self::Replay(ReplayOutput { enabled, .. })
        | Self::Tsl(TslOutput { enabled, .. })
        | Self::Omt(StudioOutput { enabled, .. })
        | Self::Ndi(StudioOutput { enabled, .. })) = &mut self;
        *enabled = false;
        self
    }

    /// Where its files are pushed to, with the name of that field.
    pub fn folder_url(&self) -> Option<(&'static str, &FolderUrl)> {
        match self {
            Self::File(file) => Some(("upload_url", file.upload_url.as_ref()?)),
            Self::Hls(hls) => Some(("url", hls.url.as_ref()?)),
            _ => None,
        }
    }

    pub fn subtitles(&self) -> &[SubtitleTrackOut] {
        let (Self::Stream(StreamOutput { subtitles, .. })
        | Self::File(FileOutput { subtitles, .. })
        | Self::Hls(HlsOutput { subtitles, .. })) = self
        else {
            return &[];
        };
        subtitles
    }

    /// How its transport stream is made, if it has one.
    pub fn transport(&self) -> Transport {
        match self {
            Self::Stream(StreamOutput { mux_rate, scte35, ts, .. })
            | Self::File(FileOutput { mux_rate, scte35, ts, .. }) => {
                Transport { mux_rate: *mux_rate, scte35: *scte35, names: ts.clone() }
            }
            _ => Transport::default(),
        }
    }

    /// Where a URL came back masked, as replies show it, restores it from the output that it was read from.
    pub fn unmask(&mut self, before: Option<&Self>) -> Result<(), Invalid> {
        let unmask_folder = |field, url: &mut Option<FolderUrl>| {
            let known = before.and_then(Self::folder_url).map(|(_, url)| url);
            url.iter_mut().try_for_each(|url| url.unmask(known)).map_err(|reason| Invalid::new(field, reason))
        };
        let stream = match self {
            Self::Stream(stream) => stream,
            Self::File(file) => return unmask_folder("upload_url", &mut file.upload_url),
            Self::Hls(hls) => return unmask_folder("url", &mut hls.url),
            _ => return Ok(()),
        };
        let mut known = match before {
            Some(Self::Stream(before)) => {
                Vec::from_iter([&before.url].into_iter().chain(&before.backup_server_url))
            }
            _ => Vec::new(),
        };
        stream.url.unmask(&known).map_err(|reason| Invalid::new("url", reason))?;
        // The two may differ in their secrets alone, so each looks at its own first.
        known.reverse();
        let second = stream.backup_server_url.as_mut().map_or(Ok(()), |url| url.unmask(&known));
        second.map_err(|reason| Invalid::new("backup_server_url", reason))
    }
}

pub(super) fn check_codecs(video: &Video, audio: &Audio) -> Result<(), Invalid> {
    video.check().map_err(|invalid| invalid.under("video"))?;
    audio.check().map_err(|invalid| invalid.under("audio"))
}

pub(super) fn yes() -> bool {
    true
}
