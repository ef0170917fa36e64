//! WebVTT renditions. Each is fetched on a thread of its own, which nothing waits for, and placed by the picture's clock.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use lamina_model::language::Language;
use lamina_model::subtitles::Subtitle;
use lamina_model::time::{SourceTime, Span};
use m3u8_rs::{AlternativeMedia, AlternativeMediaType, MasterPlaylist, VariantStream};
use parking_lot::Mutex;
use regex::Regex;
use url::Url;

use super::playlist::{self, Playlist, Segment};
use super::segments::Segments;
use crate::read::demux::Demuxer;
use crate::read::feed::HLS_SILENCE;
use crate::read::feed::web::Client;
use crate::read::languages::subtitle_language_of;
use crate::read::subtitles::{Content, SubtitleQueue, webvtt};
use crate::read::tracks::Coded;

/// More are not fetched.
const MOST_RENDITIONS: usize = 16;
/// Of the picture, as far as that has been read.
const AHEAD: Span = Span::millis(30_000);
/// A segment whose part of the picture has not come by then belongs to none.
const GIVE_UP_AFTER: Span = Span::millis(60_000);
const KEPT_PARTS: usize = 16;
const POLL: Duration = Duration::from_millis(50);
const RETRY_AFTER: Duration = Duration::from_secs(10);
const MPEG_WRAP: i64 = 1 << 33;

static MPEGTS: LazyLock<Regex> = LazyLock::new(|| Regex::new("MPEGTS:([0-9]+)").expect("a pattern"));
static LOCAL: LazyLock<Regex> = LazyLock::new(|| Regex::new("LOCAL:([0-9:.]+)").expect("a pattern"));

/// The best of each language, the preferred first.
pub(super) fn choose(
    master: &MasterPlaylist,
    variant: &VariantStream,
    base: &Url,
) -> Vec<(Option<Language>, Url)> {
    let is_in_group = |it: &&AlternativeMedia| {
        it.media_type == AlternativeMediaType::Subtitles && variant.subtitles.as_ref() == Some(&it.group_id)
    };
    let language = |it: &AlternativeMedia| it.language.as_deref().and_then(subtitle_language_of);
    let is_hard_of_hearing =
        |it: &AlternativeMedia| it.characteristics.as_ref().is_some_and(|it| it.contains("describes-music"));
    let mut group = Vec::from_iter(master.alternatives.iter().filter(is_in_group));
    group.sort_by_key(|it| (language(it).is_none(), it.forced, is_hard_of_hearing(it), !it.default));
    let mut chosen = Vec::<(Option<Language>, Url)>::new();
    for rendition in group {
        let url = rendition.uri.as_ref().and_then(|uri| playlist::join(base, uri).ok());
        // A region of its own does not make such a rendition as good as a full one.
        let is_lesser = rendition.forced || is_hard_of_hearing(rendition);
        let label = |it: Option<Language>| if is_lesser { it.map(Language::plain) } else { it };
        let is_new = chosen.iter().all(|(known, _)| label(*known) != label(language(rendition)));
        chosen.extend(url.filter(|_| is_new).map(|url| (language(rendition), url)));
    }
    chosen.truncate(MOST_RENDITIONS);
    chosen
}

/// A packet of the picture, by the sender's clock and on the feed's timeline.
#[derive(Clone, Copy)]
struct Anchor {
    discontinuity: u64,
    stamped: Span,
    time: SourceTime,
}

impl Anchor {
    fn locate(self, stamped: Span) -> SourceTime {
        let ticks = (stamped - self.stamped).to_mpeg_ticks();
        self.time + Span::ticks((ticks + MPEG_WRAP / 2).rem_euclid(MPEG_WRAP) - MPEG_WRAP / 2, 1, 90_000)
    }
}

#[derive(Default)]
struct PictureClock {
    /// The latest of each recent part.
    anchors: VecDeque<Anchor>,
    has_stopped: bool,
}

impl PictureClock {
    fn read_to(&self) -> SourceTime {
        self.anchors.back().map_or(SourceTime::ZERO, |latest| latest.time)
    }

    fn anchor(&self, segment: &Segment) -> Option<Anchor> {
        self.anchors.iter().rfind(|anchor| anchor.discontinuity == segment.discontinuity).copied()
    }
}

pub(super) struct SubtitleRenditions {
    clock: Arc<Mutex<PictureClock>>,
    /// Until the picture's first packet.
    unstarted: Vec<Fetcher>,
    /// `None` for a playlist with an end, whose subtitles are still needed once its picture has all been read.
    stop: Option<Arc<AtomicBool>>,
}

impl SubtitleRenditions {
    pub fn new(
        client: &Client,
        chosen: Vec<(Option<Language>, Url)>,
        queue: SubtitleQueue,
        is_finite: bool,
    ) -> Self {
        queue.set_tracks(SourceTime::ZERO, chosen.iter().map(|(language, _)| *language).collect());
        let (clock, stop) = (Arc::<Mutex<PictureClock>>::default(), Arc::<AtomicBool>::default());
        let fetcher = |(language, url)| {
            let mut client = client.clone();
            client.watchdog = client.watchdog.for_other_thread(stop.clone());
            Fetcher { client, language, url, clock: clock.clone(), queue: queue.clone() }
        };
        Self {
            unstarted: chosen.into_iter().map(fetcher).collect(),
            clock,
            stop: (!is_finite).then_some(stop),
        }
    }

    /// With each packet of the picture's rendition.
    pub fn follow(&mut self, demuxer: &Demuxer, coded: &Coded) {
        let Some((stamped, time)) = demuxer.timestamp_of(coded).zip(coded.decode_time()) else { return };
        let (discontinuity, mut clock) = (demuxer.discontinuity(), self.clock.lock());
        let anchors = &mut clock.anchors;
        if anchors.back().is_some_and(|latest| latest.discontinuity == discontinuity) {
            anchors.pop_back();
        }
        anchors.drain(..anchors.len().saturating_sub(KEPT_PARTS));
        anchors.push_back(Anchor { discontinuity, stamped, time });
        drop(clock);
        for fetcher in self.unstarted.drain(..) {
            // Without a thread, the feed plays without that language.
            let _ = thread::Builder::new().name("hls subtitles".into()).spawn(move || fetcher.run(time));
        }
    }
}

impl Drop for SubtitleRenditions {
    fn drop(&mut self) {
        self.clock.lock().has_stopped = true;
        self.stop.iter().for_each(|stop| stop.store(true, Ordering::Relaxed));
    }
}

struct Fetcher {
    client: Client,
    language: Option<Language>,
    url: Url,
    clock: Arc<Mutex<PictureClock>>,
    queue: SubtitleQueue,
}

impl Fetcher {
    fn run(mut self, mut from: SourceTime) {
        while self.fetch(from).is_none() {
            let again = Instant::now() + RETRY_AFTER;
            if self.wait_until(|_| Instant::now() >= again).is_none() {
                return;
            }
            from = self.clock.lock().read_to();
        }
    }

    /// `None` if the picture has stopped short of that.
    fn wait_until(&self, holds: impl Fn(&PictureClock) -> bool) -> Option<()> {
        loop {
            match &*self.clock.lock() {
                clock if holds(clock) => return Some(()),
                clock if clock.has_stopped => return None,
                _ => {}
            }
            thread::sleep(POLL);
        }
    }

    /// `None` if it fails, or is no longer needed.
    fn fetch(&mut self, from: SourceTime) -> Option<()> {
        self.client.watchdog.allow(HLS_SILENCE);
        let playlist = Playlist::load(&mut self.client, self.url.clone()).ok()?;
        let first = playlist.to_join(from.since_zero());
        // Where the next segment begins. A live playlist needs no holding back.
        let mut due = playlist.has_ended.then(|| SourceTime::at(playlist.find(from.since_zero()).1));
        let mut segments = Segments::new(self.client.clone(), playlist, first, true);
        loop {
            self.wait_until(|clock| due.is_none_or(|due| due <= clock.read_to() + AHEAD))?;
            self.client.watchdog.allow(HLS_SILENCE);
            let Some((segment, bytes)) = segments.next_alone().ok()? else { return Some(()) };
            let text = String::from_utf8_lossy(playlist::trimmed(&bytes));
            // Subtitles in MP4 are not read.
            if segment.map.is_some() && !text.starts_with("WEBVTT") {
                return Some(());
            }
            due = due.map(|due| due + segment.length);
            self.place(&segment, webvtt(&text).unwrap_or_default(), timestamp_offset(&text))?;
        }
    }

    fn place(&self, segment: &Segment, subtitles: Vec<Subtitle>, offset: Span) -> Option<()> {
        let give_up_at = self.clock.lock().read_to() + GIVE_UP_AFTER;
        for Subtitle { start, end, cue } in subtitles {
            self.wait_until(|clock| {
                let has_passed =
                    clock.anchors.back().is_some_and(|it| it.discontinuity >= segment.discontinuity);
                has_passed || clock.read_to() > give_up_at
            })?;
            let Some(anchor) = self.clock.lock().anchor(segment) else { break };
            let time = anchor.locate(start.since_zero() + offset);
            // One segment may hold a whole film's. A cue that is further off than that has a wrong time.
            if time < anchor.time + segment.length + GIVE_UP_AFTER {
                self.wait_until(|clock| time <= clock.read_to() + AHEAD)?;
                self.queue.add(self.language, time..time + (end - start), Content::Text(cue));
            }
        }
        Some(())
    }
}

/// From a segment's own times to the picture's timestamps, by its `X-TIMESTAMP-MAP`.
fn timestamp_offset(text: &str) -> Span {
    let map = text.lines().find(|line| line.starts_with("X-TIMESTAMP-MAP")).unwrap_or_default();
    let ticks = MPEGTS.captures(map).and_then(|found| found[1].parse().ok()).unwrap_or(0);
    let seconds =
        |clock: &str| clock.split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse().unwrap_or(0.0));
    let local = LOCAL.captures(map).map_or(0.0, |found| seconds(&found[1]));
    Span::ticks(ticks, 1, 90_000) - Span::from_seconds(local)
}
