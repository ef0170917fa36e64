//! Gives one playlist's segments as a stream of bytes, which breaks at each discontinuity, and at each new init segment
//! or key of fMP4.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::thread;
use std::time::{Duration, Instant};

use ffmpeg_next::Rational;
use lamina_model::time::Span;
use url::Url;

use super::playlist::{Playlist, Segment};
use super::sample_aes;
use crate::Error;
use crate::read::feed::web::{Cipher, Client, Resource};
use crate::read::parts::ByteSource;
use crate::read::span;

const POLL: Duration = Duration::from_millis(20);
const RETRY_AFTER: Duration = Duration::from_millis(250);
/// Of a playlist, or of segments in a row.
const MOST_FAILURES: u32 = 3;
/// A cache may serve a playlist that is older than the last by this many segments.
const MOST_STALE: u64 = 3;
/// In the ID3 tag at the start of each segment of sound that has no container.
const TIMESTAMP_OWNER: &[u8] = b"com.apple.streaming.transportStreamTimestamp\0";

pub(super) struct Segments {
    client: Client,
    playlist: Playlist,
    reload_at: Instant,
    next: u64,
    /// Whether one that cannot be had is passed over, and how many in a row have been.
    may_skip: bool,
    skipped: u32,
    /// The latest is last.
    recent: VecDeque<Segment>,
    key: Option<(Url, u128)>,
    /// Of fMP4 under SAMPLE-AES, which FFmpeg undoes.
    sample_key: Option<u128>,
    /// Since the last break.
    has_begun: bool,
    is_at_break: bool,
    time_zero: Span,
    discontinuity: u64,
    bytes: VecDeque<u8>,
}

/// A URL's query often has a token, which changes.
fn is_same(a: &Resource, b: &Resource) -> bool {
    a.url.path() == b.url.path() && a.range == b.range
}

impl Segments {
    pub fn new(client: Client, playlist: Playlist, first: u64, may_skip: bool) -> Self {
        Self {
            client,
            reload_at: Instant::now() + playlist.target / 2,
            playlist,
            next: first,
            may_skip,
            skipped: 0,
            recent: VecDeque::new(),
            key: None,
            sample_key: None,
            has_begun: false,
            is_at_break: false,
            time_zero: Span::ZERO,
            discontinuity: 0,
            bytes: VecDeque::new(),
        }
    }

    fn wait_until(&self, time: Instant) -> Result<(), Error> {
        while !self.client.watchdog.has_expired() {
            if Instant::now() >= time {
                return Ok(());
            }
            thread::sleep(POLL);
        }
        Err(Error::new("its playlist has brought nothing new that can be played"))
    }

    /// One that fails is tried again at once, as an encoder or a cache may be replacing it.
    fn retrying<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let mut outcome = attempt(self);
        for _ in 1..MOST_FAILURES {
            if outcome.is_ok() || self.wait_until(Instant::now() + RETRY_AFTER).is_err() {
                break;
            }
            outcome = attempt(self);
        }
        outcome
    }

    fn reload(&mut self) -> Result<(), Error> {
        self.wait_until(self.reload_at)?;
        let began = Instant::now();
        let new = self.retrying(|own| Playlist::load(&mut own.client, own.playlist.url.clone()))?;
        self.reload_at = began + new.target / 2;
        let is_recent = |last: &Segment| {
            self.recent.iter().any(|it| it.number == last.number && is_same(&it.resource, &last.resource))
        };
        if (new.numbers.start..=new.numbers.end).contains(&self.next) {
            self.playlist = new;
        } else if !new.segments.last().is_none_or(is_recent) {
            // The numbers have started again or leapt, or this has fallen behind.
            let last = self
                .recent
                .back()
                .and_then(|last| new.segments.iter().rfind(|it| is_same(&it.resource, &last.resource)));
            self.is_at_break |= last.is_none();
            self.next = last.map_or(new.live_start(), |last| last.number + 1);
            self.playlist = new;
        }
        Ok(())
    }

    /// Does not count it as taken. `None` at a break, and at the end.
    fn next_segment(&mut self) -> Result<Option<Segment>, Error> {
        while self.playlist.get(self.next).is_none() && !self.playlist.has_ended {
            self.reload()?;
        }
        let Some(next) = self.playlist.get(self.next) else { return Ok(None) };
        let has_same_map = |last: &Segment| match (&last.map, &next.map) {
            (Some(before), Some(now)) => is_same(before, now),
            (before, now) => before == now,
        };
        let key_of = |it: &Segment| {
            it.key.clone().filter(|_| it.has_sample_aes && it.map.is_some()).map(|(url, _)| url)
        };
        let goes_on = |last: &Segment| has_same_map(last) && key_of(last) == key_of(next);
        self.is_at_break = self.has_begun
            && (self.is_at_break || next.is_discontinuous || !self.recent.back().is_none_or(goes_on));
        Ok((!self.is_at_break).then(|| next.clone()))
    }

    fn cipher(&mut self, segment: &Segment) -> Result<Option<Cipher>, Error> {
        let Some((url, iv)) = &segment.key else { return Ok(None) };
        if self.key.as_ref().is_none_or(|(known, _)| known != url) {
            let key = self.client.get(&url.clone().into(), None)?.0.try_into();
            self.key = Some((
                url.clone(),
                u128::from_be_bytes(key.map_err(|_| Error::new("its key is not 16 bytes long"))?),
            ));
        }
        Ok(self.key.as_ref().map(|&(_, key)| Cipher { key, iv: *iv }))
    }

    /// With its init segment, if it is the first since a break.
    fn fetch(&mut self, segment: &Segment) -> Result<Vec<u8>, Error> {
        let (mut cipher, mut bytes) = (self.cipher(segment)?, Vec::new());
        let of_samples = cipher.take_if(|_| segment.has_sample_aes);
        if let Some(map) = segment.map.as_ref().filter(|_| !self.has_begun) {
            bytes = self.client.get(map, None)?.0;
            // It is encrypted only if the key came before it in the playlist, which the parser does not tell.
            if cipher.is_some() && bytes.get(4..8) != Some(b"ftyp") {
                bytes = self.client.get(map, cipher)?.0;
            }
        }
        let mut media = self.client.get(&segment.resource, cipher)?.0;
        if media.trim_ascii_start().first().is_some_and(|first| b"<{".contains(first)) {
            return Err(Error::new("the server sends text in place of a segment"));
        }
        let tags_length = id3_length(&media);
        let (tags, media) = media.split_at_mut(tags_length);
        self.sample_key = of_samples.filter(|_| segment.map.is_some()).map(|cipher| cipher.key);
        of_samples
            .into_iter()
            .filter(|_| segment.map.is_none())
            .for_each(|cipher| sample_aes::decrypt(media, cipher));
        if !self.has_begun {
            self.time_zero = timestamp_in(tags).unwrap_or_default();
            self.discontinuity = segment.discontinuity;
        }
        bytes.extend(&*media);
        Ok(bytes)
    }

    /// For segments that each stand alone, in place of reading them as a stream. `None` at the end.
    pub fn next_alone(&mut self) -> Result<Option<(Segment, Vec<u8>)>, Error> {
        self.go_on();
        self.fill()?;
        while self.bytes.is_empty() && self.go_on() {
            self.fill()?;
        }
        let bytes = Vec::from(std::mem::take(&mut self.bytes));
        Ok(self.recent.back().filter(|_| !bytes.is_empty()).map(|segment| (segment.clone(), bytes)))
    }

    fn fill(&mut self) -> Result<(), Error> {
        while self.bytes.is_empty() {
            self.wait_until(Instant::now())?;
            let Some(segment) = self.next_segment()? else { break };
            let is_last = self.playlist.has_ended && self.next + 1 == self.playlist.numbers.end;
            let is_all_there_is = is_last && self.recent.len() == self.skipped as usize;
            match self.retrying(|own| own.fetch(&segment)) {
                Ok(bytes) => (self.bytes, self.has_begun, self.skipped) = (bytes.into(), true, 0),
                Err(_) if self.may_skip && self.skipped + 1 < MOST_FAILURES && !is_all_there_is => {
                    (self.is_at_break, self.skipped) = (true, self.skipped + 1)
                }
                Err(error) => return Err(error),
            }
            self.next += 1;
            self.recent.drain(..self.recent.len().saturating_sub(MOST_STALE as usize));
            self.recent.push_back(segment);
        }
        Ok(())
    }
}

/// Of the tags that it begins with.
fn id3_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, _, a, b, c, d, ..]) = bytes.get(length..) {
        length += 10 + [a, b, c, d].iter().fold(0, |size, &&byte| size << 7 | usize::from(byte & 127));
    }
    length.min(bytes.len())
}

fn timestamp_in(tags: &[u8]) -> Option<Span> {
    let at = tags.windows(TIMESTAMP_OWNER.len()).position(|name| name == TIMESTAMP_OWNER)?;
    let ticks = i64::from_be_bytes(*tags[at + TIMESTAMP_OWNER.len()..].first_chunk()?);
    Some(span(ticks & ((1 << 33) - 1), Rational(1, 90_000)))
}

impl Read for Segments {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill().map_err(io::Error::other)?;
        self.bytes.read(buffer)
    }
}

impl ByteSource for Segments {
    fn go_on(&mut self) -> bool {
        self.has_begun = false;
        std::mem::take(&mut self.is_at_break)
    }

    fn sample_key(&mut self) -> io::Result<Option<u128>> {
        self.fill().map_err(io::Error::other).map(|()| self.sample_key)
    }

    fn time_zero(&self) -> Span {
        self.time_zero
    }

    fn discontinuity(&self) -> u64 {
        self.discontinuity
    }
}
