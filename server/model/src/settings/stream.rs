use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    AlphaForm, AudioTrack, Check, FileSource, FileUrl, Invalid, Protocol, Reading, Scan, Source, StreamUrl,
    within,
};
use crate::color::ColorTags;
use crate::time::Span;

/// A live feed. It is accepted at once, and reconnects for ever.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StreamSource {
    /// Where it comes from: SRT, UDP, RTP, RIST, RTMP, RTSP, HLS or plain HTTP.
    pub url: StreamUrl,
    /// Plays while `url` is down.
    pub backup_url: Option<StreamUrl>,
    /// How long `url` must be back without a break before it replaces `backup_url`.
    #[serde(default = "usual_return_s")]
    #[schema(minimum = 1, maximum = 86_400, default = 10)]
    pub return_after_s: f64,
    /// How much is buffered against jitter. By default it is 200, or 1000 over HTTP.
    #[schema(minimum = 0, maximum = 10_000)]
    pub latency_ms: Option<u32>,
    /// The program's number, in a transport stream of several. By default it is the first with a picture.
    pub program: Option<u16>,
    /// A source to show while the feed is lost. It cannot be a feed.
    #[schema(no_recursion)]
    pub fallback: Option<Box<Source>>,
    /// How long the last picture is held before that.
    #[serde(default = "usual_hold_s")]
    #[schema(minimum = 0, maximum = 86_400, default = 5)]
    pub fallback_after_s: f64,
    /// What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallback_on: Vec<FeedFault>,
    /// Overrides any of the feed's tags, as for a file.
    #[serde(default)]
    pub colorimetry: ColorTags,
    #[serde(default)]
    pub scan: Scan,
    pub audio_track: Option<AudioTrack>,
    /// Sends its SCTE-35 cues on with this channel's outputs.
    #[serde(default)]
    pub pass_scte35: bool,
    /// In a schedule: each break that its cues announce becomes a break of this channel, with its own spots.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub break_on_cues: bool,
    /// Over HTTP, the `User-Agent` header, for a server that wants a certain one.
    pub user_agent: Option<String>,
    /// Over HTTP, the `Referer` header.
    pub referer: Option<String>,
}

/// What can be wrong with a feed that keeps coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FeedFault {
    Black,
    Freeze,
    Silence,
}

pub(super) fn usual_hold_s() -> f64 {
    5.0
}

fn usual_return_s() -> f64 {
    10.0
}

impl StreamSource {
    /// With every default.
    pub(super) fn of(url: StreamUrl) -> Self {
        Self {
            url,
            backup_url: None,
            return_after_s: usual_return_s(),
            latency_ms: None,
            program: None,
            fallback: None,
            fallback_after_s: usual_hold_s(),
            fallback_on: Vec::new(),
            colorimetry: ColorTags::default(),
            scan: Scan::default(),
            audio_track: None,
            pass_scte35: false,
            break_on_cues: false,
            user_agent: None,
            referer: None,
        }
    }

    pub fn urls(&self) -> impl Iterator<Item = &StreamUrl> + Clone {
        [&self.url].into_iter().chain(&self.backup_url)
    }

    pub fn latency(&self) -> Span {
        let usual = match self.url.protocol() {
            Protocol::Http => 1000,
            Protocol::Whip => 60,
            Protocol::Omt | Protocol::Ndi => 5,
            _ => 200,
        };
        Span::millis(self.latency_ms.unwrap_or(usual).into())
    }

    /// Whether one connection and one decoder can serve both, given the same latency.
    pub fn is_received_like(&self, other: &Self) -> bool {
        self.urls().eq(other.urls())
            && (self.return_after_s, self.program, self.reading())
                == (other.return_after_s, other.program, other.reading())
            && (&self.user_agent, &self.referer) == (&other.user_agent, &other.referer)
    }

    pub fn reading(&self) -> Reading {
        let audio_track = self.audio_track.clone();
        Reading { alpha: AlphaForm::Straight, colorimetry: self.colorimetry, scan: self.scan, audio_track }
    }
}

impl Check for StreamSource {
    fn check(&self) -> Result<(), Invalid> {
        within("latency_ms", self.latency_ms.unwrap_or(0), 0..=10_000)?;
        within("return_after_s", self.return_after_s, 1.0..=86_400.0)?;
        within("fallback_after_s", self.fallback_after_s, 0.0..=86_400.0)?;
        for (field, header) in [("user_agent", &self.user_agent), ("referer", &self.referer)] {
            if header.as_ref().is_some_and(|text| text.len() > 512 || text.contains(char::is_control)) {
                return Err(Invalid::new(field, "must be one line of at most 512 bytes"));
            }
        }
        super::route_source::check_use_of_cues(self.pass_scte35, self.break_on_cues)?;
        match self.fallback.as_deref() {
            None if !self.fallback_on.is_empty() => {
                Err(Invalid::new("fallback_on", "needs a fallback to show; give one"))
            }
            Some(Source::Stream(other)) if self.url.is_named() || other.url.is_named() => Err(Invalid::new(
                "fallback",
                "cannot be a feed; put that on a channel, and fall back on a route",
            )),
            Some(Source::Stream(_)) => Err(Invalid::new("fallback", "cannot be a stream; use backup_url")),
            _ => Ok(()),
        }
    }
}

impl Source {
    /// Where a URL came back masked, as replies show it, restores it from the source that it was read from.
    pub fn unmask<'a>(&mut self, before: impl IntoIterator<Item = &'a Source>) -> Result<(), Invalid> {
        self.unmask_fields(&Vec::from_iter(before)).map_err(|invalid| invalid.under("source"))
    }

    pub(super) fn unmask_fields(&mut self, before: &[&Source]) -> Result<(), Invalid> {
        let stream = match self {
            Self::Stream(stream) => stream,
            Self::Playlist(playlist) => {
                let lists = before.iter().filter_map(|source| Some(&source.playlist()?.items));
                return playlist.items.unmask(&lists.collect::<Vec<_>>());
            }
            Self::Multiviewer(multiviewer) => return multiviewer.unmask(before),
            Self::Html(page) => {
                let known = Vec::from_iter(before.iter().filter_map(|source| source.page()?.url.as_ref()));
                return page
                    .url
                    .iter_mut()
                    .try_for_each(|url| url.unmask(&known))
                    .map_err(|reason| Invalid::new("url", reason));
            }
            Self::File(FileSource { url: Some(FileUrl::Web(url)), .. }) => {
                let known = Vec::from_iter(before.iter().filter_map(|source| source.file()?.web_url()));
                return url.unmask(&known).map_err(|reason| Invalid::new("url", reason));
            }
            _ => return Ok(()),
        };
        let streams = before.iter().filter_map(|source| match source {
            Self::Stream(stream) => Some(stream),
            _ => None,
        });
        if let Some(fallback) = &mut stream.fallback {
            let known: Vec<_> = streams.clone().filter_map(|stream| stream.fallback.as_deref()).collect();
            fallback.unmask_fields(&known).map_err(|invalid| invalid.under("fallback"))?;
        }
        let mut known: Vec<&StreamUrl> = streams.flat_map(StreamSource::urls).collect();
        stream.url.unmask(&known).map_err(|reason| Invalid::new("url", reason))?;
        // Main and backup may differ in their secrets alone, so each looks at its own first.
        known.reverse();
        let backup = stream.backup_url.as_mut().map_or(Ok(()), |url| url.unmask(&known));
        backup.map_err(|reason| Invalid::new("backup_url", reason))
    }

    pub fn playlist(&self) -> Option<&super::PlaylistSource> {
        if let Self::Playlist(playlist) = self { Some(playlist) } else { None }
    }

    /// The file that it plays, or may fall back on.
    pub fn file(&self) -> Option<&FileSource> {
        match self {
            Self::File(file) => Some(file),
            Self::Stream(stream) => stream.fallback.as_ref()?.file(),
            _ => None,
        }
    }
}
