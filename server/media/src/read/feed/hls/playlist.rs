//! A media playlist, in which each segment has all that the tags before it say.

use std::ops::Range;
use std::time::Duration;

use lamina_model::time::Span;
use m3u8_rs::{ByteRange, KeyMethod};
use url::Url;

use crate::Error;
use crate::read::feed::web::{Client, Resource};

/// From the end, as RFC 8216 asks of a player.
const LIVE_START: usize = 3;

#[derive(Clone)]
pub(super) struct Segment {
    pub number: u64,
    pub resource: Resource,
    pub length: Span,
    pub is_discontinuous: bool,
    /// Its discontinuity sequence number, which is the same in every rendition.
    pub discontinuity: u64,
    /// Its init segment.
    pub map: Option<Resource>,
    /// Where its key is, and its IV.
    pub key: Option<(Url, u128)>,
    /// That key is for its samples, and not for the whole of it.
    pub has_sample_aes: bool,
}

pub(super) struct Playlist {
    pub url: Url,
    pub segments: Vec<Segment>,
    /// The numbers of its segments.
    pub numbers: Range<u64>,
    pub target: Duration,
    pub has_ended: bool,
}

/// Without a byte order mark, or space before the first line.
pub(super) fn trimmed(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start()
}

pub(super) fn unreadable() -> Error {
    Error::new("its playlist cannot be read")
}

pub(super) fn join(base: &Url, uri: &str) -> Result<Url, Error> {
    base.join(uri.trim()).map_err(|_| Error::new("its playlist has an entry that is not a URL"))
}

fn byte_range(range: &ByteRange, after: u64) -> Range<u64> {
    let start = range.offset.unwrap_or(after);
    start..start.saturating_add(range.length)
}

/// A segment may have a key for each DRM system beside its plain one, and the parser keeps only the last.
fn with_plain_keys_last(text: &[u8]) -> Vec<u8> {
    let is_plain = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line);
        !line.contains("KEYFORMAT=") || line.contains("KEYFORMAT=\"identity\"")
    };
    let mut lines = Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n'));
    let are_keys =
        |one: &&[u8], next: &&[u8]| [one, next].iter().all(|line| line.starts_with(b"#EXT-X-KEY:"));
    lines.chunk_by_mut(are_keys).for_each(|keys| keys.sort_by_key(is_plain));
    lines.concat()
}

impl Playlist {
    /// It is loaded again from `url`, even if that redirects.
    pub fn load(client: &mut Client, url: Url) -> Result<Self, Error> {
        let (text, location) = client.get(&url.clone().into(), None)?;
        Ok(Self { url, ..Self::parse(&text, location)? })
    }

    pub fn parse(text: &[u8], url: Url) -> Result<Self, Error> {
        let text = with_plain_keys_last(&[trimmed(text), b"\n"].concat());
        let parsed = m3u8_rs::parse_media_playlist_res(&text).map_err(|_| unreadable())?;
        let first = parsed.media_sequence.min(u64::MAX / 2);
        let (mut segments, mut map, mut key) = (Vec::<Segment>::new(), None, None);
        let mut is_discontinuous = false;
        for entry in &parsed.segments {
            if let Some(its) = &entry.map {
                map = Some(Resource {
                    url: join(&url, &its.uri)?,
                    range: its.byte_range.as_ref().map(|it| byte_range(it, 0)),
                });
            }
            // The parser takes a key of the method NONE for a tag that it does not know.
            key =
                entry.key.as_ref().or(key.filter(|_| entry.unknown_tags.iter().all(|it| it.tag != "X-KEY")));
            if key.and_then(|key| key.keyformat.as_ref()).is_some_and(|format| format != "identity") {
                return Err(Error::new("it is protected by DRM, so it cannot be played"));
            }
            is_discontinuous |= entry.discontinuity;
            // And it takes the rest of a line that it has not read to its end for a segment.
            if entry.duration <= 0.0 {
                continue;
            }
            let number = first + segments.len() as u64;
            let iv = key.and_then(|key| u128::from_str_radix(key.iv.as_ref()?.get(2..)?, 16).ok());
            let key_uri = key.filter(|key| key.method != KeyMethod::None).and_then(|key| key.uri.as_ref());
            let after =
                segments.last().and_then(|last| last.resource.range.as_ref()).map_or(0, |range| range.end);
            let before = segments.last().map_or(parsed.discontinuity_sequence, |last| last.discontinuity);
            segments.push(Segment {
                number,
                discontinuity: before.saturating_add(is_discontinuous.into()),
                resource: Resource {
                    url: join(&url, &entry.uri)?,
                    range: entry.byte_range.as_ref().map(|it| byte_range(it, after)),
                },
                length: Span::from_seconds(f64::from(entry.duration).min(86_400.0)),
                is_discontinuous: std::mem::take(&mut is_discontinuous),
                map: map.clone(),
                has_sample_aes: key.is_some_and(|key| key.method != KeyMethod::AES128),
                key: key_uri
                    .map(|uri| join(&url, uri))
                    .transpose()?
                    .map(|url| (url, iv.unwrap_or(number.into()))),
            });
        }
        let (numbers, target) =
            (first..first + segments.len() as u64, Duration::from_secs(parsed.target_duration.clamp(1, 10)));
        Ok(Self { url, segments, numbers, target, has_ended: parsed.end_list })
    }

    pub fn get(&self, number: u64) -> Option<&Segment> {
        self.segments.get(usize::try_from(number.checked_sub(self.numbers.start)?).ok()?)
    }

    pub fn live_start(&self) -> u64 {
        self.numbers.start + self.segments.len().saturating_sub(LIVE_START) as u64
    }

    /// The segment that holds this time, or the last, and where that begins.
    pub fn find(&self, time: Span) -> (u64, Span) {
        let starts = self
            .segments
            .iter()
            .scan(Span::ZERO, |at, it| Some((it.number, std::mem::replace(at, *at + it.length))));
        starts.take_while(|&(_, start)| start <= time).last().unwrap_or((self.numbers.start, Span::ZERO))
    }

    /// Where to start, for one that joins others which have been read to this time. Early is harmless.
    pub fn to_join(&self, time: Span) -> u64 {
        if self.has_ended {
            self.find(time).0
        } else {
            self.live_start().saturating_sub(1).max(self.numbers.start)
        }
    }

    /// Where to start, for another rendition that starts with the segment `first`, `at` this time.
    pub fn beside(&self, other: &Self, first: u64, at: Span) -> u64 {
        match self.has_ended {
            true => self.find(at).0,
            // Each may have been loaded just before or after it grew.
            false if self.numbers.end.abs_diff(other.numbers.end) <= 1 && self.numbers.contains(&first) => {
                first
            }
            false => self.live_start(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_key_is_used_wherever_it_stands_among_those_for_drm() {
        let plain = "#EXT-X-KEY:METHOD=SAMPLE-AES,URI=\"/k\"\n";
        let drm =
            "#EXT-X-KEY:METHOD=SAMPLE-AES,URI=\"skd://k\",KEYFORMAT=\"com.apple.streamingkeydelivery\"\n";
        let key = |keys: &[&str]| {
            let text = format!("#EXTM3U\n#EXT-X-TARGETDURATION:2\n{}#EXTINF:2,\na", keys.concat());
            let playlist = Playlist::parse(text.as_bytes(), "http://a.example/x.m3u8".parse().unwrap());
            playlist
                .map(|it| it.segments[0].key.clone().unwrap().0.path().to_owned())
                .map_err(|it| it.to_string())
        };
        assert_eq!([key(&[plain, drm]), key(&[drm, plain])], [Ok("/k".into()), Ok("/k".into())]);
        assert!(key(&[drm]).unwrap_err().contains("DRM"));
    }

    #[test]
    fn tags_hold_until_they_are_replaced() {
        let text = "\u{feff}#EXTM3U\r\n#EXT-X-TARGETDURATION:2.0\r\n#EXT-X-MEDIA-SEQUENCE:7\r\n#EXT-X-MAP:URI=\"i.mp4\"\r\n\
                    #EXT-X-KEY:METHOD=AES-128,URI=\"/k\"\r\n#EXTINF:2,\r\n#EXT-X-BYTERANGE:10@5\r\na\r\n\r\n\
                    #EXTINF:2,\r\n#EXT-X-BYTERANGE:10\r\na\r\n#EXT-X-DISCONTINUITY\r\n#EXT-X-KEY:METHOD=NONE\r\n#EXTINF:1.5\r\nb";
        let playlist =
            Playlist::parse(text.as_bytes(), "http://a.example/live/x.m3u8".parse().unwrap()).unwrap();
        let facts = playlist.segments.iter().map(|it| {
            let (key, map) =
                (it.key.as_ref().map(|(url, iv)| (url.path(), *iv)), it.map.as_ref().unwrap().url.path());
            (it.resource.url.path(), it.resource.range.clone(), key, map, it.is_discontinuous)
        });
        assert_eq!(
            Vec::from_iter(facts),
            [
                ("/live/a", Some(5..15), Some(("/k", 7)), "/live/i.mp4", false),
                ("/live/a", Some(15..25), Some(("/k", 8)), "/live/i.mp4", false),
                ("/live/b", None, None, "/live/i.mp4", true),
            ]
        );
        assert_eq!(playlist.find(Span::millis(3999)), (8, Span::millis(2000)));
    }
}
