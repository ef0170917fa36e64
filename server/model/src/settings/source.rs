use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::file_source::SPEEDS;
use super::named_feed::NamedFeed;
use super::parse::{Variant, by_type, parse};
use super::replay::REPLAY_SPEEDS;
use super::stream_url::Protocol;
use super::{
    Check, FileSource, GradientSource, HtmlSource, MultiviewerSource, Parameter, PlaylistSource,
    ReplaySource, Rgba, RouteSource, StreamSource, TextSource,
};

/// What a layer shows.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(remote = "Self", tag = "type", rename_all = "snake_case")]
pub enum Source {
    Color(ColorSource),
    Bars(BarsSource),
    File(FileSource),
    Stream(StreamSource),
    Route(RouteSource),
    Playlist(Box<PlaylistSource>),
    Text(Box<TextSource>),
    Gradient(GradientSource),
    Html(Box<HtmlSource>),
    Multiviewer(MultiviewerSource),
    Replay(ReplaySource),
}

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match if let Self::Stream(feed) = self { NamedFeed::of(feed) } else { None } {
            Some(named) => named.serialize(serializer),
            // The derived function, which `remote` keeps out of this trait.
            None => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let variants: [Variant<Self>; _] = [
            ("color", |fields| parse(fields).map(Self::Color)),
            ("bars", |fields| parse(fields).map(Self::Bars)),
            ("file", |fields| parse(fields).map(Self::File)),
            ("stream", |fields| parse(fields).map(Self::Stream)),
            ("whip", |fields| NamedFeed::read(Protocol::Whip, fields)),
            ("omt", |fields| NamedFeed::read(Protocol::Omt, fields)),
            ("ndi", |fields| NamedFeed::read(Protocol::Ndi, fields)),
            ("route", |fields| parse(fields).map(Self::Route)),
            ("playlist", |fields| parse(fields).map(Box::new).map(Self::Playlist)),
            ("text", |fields| parse(fields).map(Box::new).map(Self::Text)),
            ("gradient", |fields| parse(fields).map(Self::Gradient)),
            ("html", |fields| parse(fields).map(Box::new).map(Self::Html)),
            ("multiviewer", |fields| parse(fields).map(Self::Multiviewer)),
            ("replay", |fields| parse(fields).map(Self::Replay)),
        ];
        by_type(deserializer, &variants)
    }
}

/// Each type's fields are checked as they are read.
impl Check for Source {}

impl Source {
    /// For logs.
    pub fn name(&self) -> String {
        match self {
            Self::Color(_) => "color".into(),
            Self::Bars(_) => "bars".into(),
            Self::File(file) => file.name(),
            Self::Stream(stream) => stream.url.to_string(),
            Self::Route(route) => format!("route from {}", route.channel),
            Self::Playlist(_) => "playlist".into(),
            Self::Text(_) => "text".into(),
            Self::Gradient(_) => "gradient".into(),
            Self::Html(page) => page.name(),
            Self::Multiviewer(_) => "multiviewer".into(),
            Self::Replay(_) => "replay".into(),
        }
    }

    /// For viewers, who should not be shown paths and addresses.
    pub fn title(&self) -> String {
        match self {
            Self::File(file) => {
                std::path::Path::new(&file.file_name()).file_stem().unwrap_or_default().display().to_string()
            }
            Self::Stream(_) | Self::Route(_) => "Live".into(),
            Self::Html(_) => "Graphic".into(),
            Self::Replay(_) => "Replay".into(),
            other => other.name(),
        }
    }

    /// Every file that it may play, each with its field. A watched folder's are not known here.
    pub fn files(&self) -> Vec<(String, &FileSource)> {
        let inner: Vec<(String, &Self)> = match self {
            Self::File(file) => return vec![(String::new(), file)],
            Self::Stream(stream) => {
                Vec::from_iter(stream.fallback.as_deref().map(|source| ("fallback".into(), source)))
            }
            Self::Playlist(playlist) => playlist
                .items
                .iter()
                .enumerate()
                .map(|(index, item)| (format!("items[{index}]"), &item.source))
                .collect(),
            _ => Vec::new(),
        };
        let files = inner.into_iter().flat_map(|(parent, source)| {
            source
                .files()
                .into_iter()
                .map(move |(field, file)| (format!("{parent}.{field}").trim_matches('.').into(), file))
        });
        files.collect()
    }

    pub fn page(&self) -> Option<&HtmlSource> {
        if let Self::Html(page) = self { Some(page) } else { None }
    }

    /// Whether it is made for one channel's format and clock.
    pub fn is_drawn(&self) -> bool {
        match self {
            Self::Bars(_) | Self::Text(_) | Self::Gradient(_) | Self::Html(_) | Self::Multiviewer(_) => true,
            Self::File(file) => file.is_svg(),
            _ => false,
        }
    }

    pub(super) fn parameters(&mut self) -> Option<Parameter<'_>> {
        match self {
            Self::Color(source) => Some(Parameter::color("source.color", &mut source.color)),
            Self::File(file) => Some(Parameter::number("source.speed", &mut file.speed, SPEEDS)),
            Self::Replay(replay) => Some(Parameter::number("source.speed", &mut replay.speed, REPLAY_SPEEDS)),
            _ => None,
        }
    }
}

/// A flat color that fills the layer's `rect`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ColorSource {
    pub color: Rgba,
}

impl Check for ColorSource {}

/// 75 % color bars, with a 1 kHz tone at −20 dBFS.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BarsSource {}

impl Check for BarsSource {}

impl Source {
    /// How its own pictures are fitted to the channel's frames.
    pub fn retime(&self) -> super::Retime {
        match self {
            Self::Replay(replay) => replay.retime,
            other => other.file().map(|file| file.retime).unwrap_or_default(),
        }
    }
}
