//! Reads a playlist strictly, by RFC 8216bis.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::Faults;

/// Any other attribute has no quotes.
const QUOTED: &str = "URI CODECS AUDIO SUBTITLES GROUP-ID NAME LANGUAGE INSTREAM-ID CHARACTERISTICS CHANNELS ID CLASS \
                      START-DATE END-DATE CLOSED-CAPTIONS";
const WITH_ATTRIBUTES: &str =
    "MEDIA STREAM-INF MAP DATERANGE PART PART-INF SERVER-CONTROL PRELOAD-HINT RENDITION-REPORT";

#[derive(Clone, Default, PartialEq)]
pub struct Tag {
    pub name: String,
    pub value: String,
    /// Without their quotes.
    pub attributes: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Segment {
    /// Since the URI before.
    pub tags: Vec<Tag>,
    pub uri: String,
    pub duration_s: f64,
    pub sequence: u64,
    pub discontinuity: u64,
    pub map: Option<String>,
}

#[derive(Default)]
pub struct Playlist {
    pub tags: Vec<Tag>,
    /// Or the variants.
    pub segments: Vec<Segment>,
    /// What follows the last URI.
    pub open: Segment,
}

impl Tag {
    fn parse(line: &str, faults: &mut Faults) -> Self {
        let (name, value) = line.split_once(':').unwrap_or((line, ""));
        let mut tag = Self { name: name.into(), value: value.into(), attributes: BTreeMap::new() };
        if !WITH_ATTRIBUTES.split(' ').any(|known| name.strip_prefix("EXT-X-") == Some(known)) {
            return tag;
        }
        let mut is_in_quotes = false;
        for pair in value.split(|letter| {
            is_in_quotes ^= letter == '"';
            letter == ',' && !is_in_quotes
        }) {
            let (name, value) = pair.split_once('=').unwrap_or_default();
            let is_name = name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '-');
            let is_value = match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(text) => !text.is_empty() && !text.contains('"'),
                None => !value.is_empty() && !value.contains(['"', ' ']),
            };
            faults.require("4.2: the syntax of attributes", is_name && is_value);
            let needs_quotes = QUOTED.split(' ').any(|it| it == name) && pair != "CLOSED-CAPTIONS=NONE";
            faults.require("4.2: only strings have quotes", value.starts_with('"') == needs_quotes);
            let is_new = tag.attributes.insert(name.into(), value.trim_matches('"').into()).is_none();
            faults.require("4.2: no attribute twice", is_new);
        }
        tag
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// Given between spaces.
    pub fn has_all(&self, names: &str) -> bool {
        names.split(' ').all(|name| self.get(name).is_some())
    }

    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some("YES")
    }

    /// One that is missing fails every comparison.
    pub fn number(&self, name: &str) -> f64 {
        self.get(name).and_then(|text| text.parse().ok()).unwrap_or(f64::NAN)
    }
}

impl Segment {
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Tag> {
        self.tags.iter().filter(move |tag| tag.name == name)
    }

    pub fn is_discontinuous(&self) -> bool {
        self.all("EXT-X-DISCONTINUITY").next().is_some()
    }

    /// In seconds since 1970.
    pub fn start(&self) -> Option<f64> {
        seconds(&self.all("EXT-X-PROGRAM-DATE-TIME").next()?.value)
    }
}

pub fn seconds(date: &str) -> Option<f64> {
    Some(date.parse::<Timestamp>().ok()?.as_duration().as_secs_f64())
}

impl Playlist {
    pub fn parse(text: &str, faults: &mut Faults) -> Self {
        faults.require("4.4.1.1: EXTM3U comes first", text.starts_with("#EXTM3U\n"));
        let is_clean = text.lines().all(|line| line == line.trim() && !line.contains(char::is_control));
        faults.require("4.1: no control characters or stray space", is_clean);
        let mut playlist = Self::default();
        for line in text.lines().filter(|line| !line.is_empty()) {
            let open = &mut playlist.open;
            let Some(tag) = line.strip_prefix('#').map(|line| Tag::parse(line, faults)) else {
                let Segment { sequence, discontinuity, .. } = *open;
                let next = Segment {
                    sequence: sequence + 1,
                    discontinuity,
                    map: open.map.clone(),
                    ..Segment::default()
                };
                playlist.segments.push(Segment { uri: line.into(), ..std::mem::replace(open, next) });
                continue;
            };
            match &*tag.name {
                "EXT-X-MEDIA-SEQUENCE" => open.sequence = tag.value.parse().expect("a number"),
                "EXT-X-DISCONTINUITY-SEQUENCE" => open.discontinuity = tag.value.parse().expect("a number"),
                "EXT-X-DISCONTINUITY" => open.discontinuity += 1,
                "EXT-X-MAP" => open.map = tag.get("URI").map(Into::into),
                "EXTINF" => {
                    open.duration_s = tag.value.split_once(',').expect("a comma").0.parse().expect("a number")
                }
                _ => {}
            }
            open.tags.push(tag.clone());
            playlist.tags.push(tag);
        }
        playlist
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Tag> {
        self.tags.iter().filter(move |tag| tag.name == name)
    }

    pub fn one(&self, name: &'static str) -> Option<&Tag> {
        self.all(name).next()
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.one(name).is_some()
    }

    /// As for an attribute's.
    pub fn number(&self, name: &'static str) -> f64 {
        self.one(name).and_then(|tag| tag.value.parse::<u64>().ok()).map_or(f64::NAN, |number| number as f64)
    }

    pub fn target_s(&self) -> f64 {
        self.number("EXT-X-TARGETDURATION")
    }

    pub fn duration_s(&self) -> f64 {
        self.segments.iter().map(|segment| segment.duration_s).sum()
    }

    pub fn next_sequence(&self) -> u64 {
        self.open.sequence
    }

    pub fn with_open(&self) -> impl DoubleEndedIterator<Item = &Segment> {
        self.segments.iter().chain([&self.open])
    }

    pub fn media_playlists(&self) -> impl Iterator<Item = &str> {
        self.segments
            .iter()
            .map(|it| &*it.uri)
            .chain(self.all("EXT-X-MEDIA").filter_map(|tag| tag.get("URI")))
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        let named = self.all("EXT-X-MAP").chain(self.all("EXT-X-PART")).filter_map(|tag| tag.get("URI"));
        self.segments.iter().map(|it| &*it.uri).chain(named)
    }
}
