//! Which segments a presentation has, and how they are numbered and named. Clones are cheap.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Track};
use super::piece::{Chunk, Piece};
use super::ranges::{Closings, still_open};

/// In target durations. A part is listed for three, and must be there for three more.
const PARTS_KEPT_FOR: f64 = 6.0;
/// In target durations, whatever the window (RFC 8216, 6.2.2).
const LEAST_LISTED: f64 = 3.0;
/// For sums of durations.
const ROUNDING_S: f64 = 1e-6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Listing {
    /// These two outlast the segments.
    pub next_sequence: u64,
    pub discontinuities: u64,
    /// The oldest first. The last outlasts its segments.
    pub periods: Vec<Arc<Period>>,
    /// The oldest first. Those that have left the playlist stay as long again, for players that have just read it.
    pub segments: Vec<Arc<Segment>>,
    /// The one after them, of which some parts are there.
    #[serde(skip)]
    pub open: Option<Segment>,
    /// The tags of date ranges that were still open when their own segments went.
    pub ranges: Vec<String>,
}

/// Segments that have the same tracks, and whose time runs forward.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Period {
    pub id: u64,
    /// Of the run that began it.
    pub listed_run: u64,
    pub alias: Option<u64>,
    /// Where it starts in DASH. One that follows on from no other starts at 0.
    pub frame: u64,
    pub layout: Layout,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Segment {
    pub run: u64,
    /// Its run's, in a pair.
    pub alias: Option<u64>,
    pub period: u64,
    pub frame: u64,
    pub frames: u64,
    pub start: Timestamp,
    pub duration_s: f64,
    /// For each track of its period, as in its chunks.
    pub spans: Vec<Range<u64>>,
    /// For splices.
    pub tags: Vec<String>,
    pub sequence: u64,
    /// How many there were before it, and whether it follows one.
    pub discontinuities: u64,
    pub is_discontinuous: bool,
    /// Once it has left the playlist: it goes when this much has followed it.
    pub kept_for_s: Option<f64>,
    /// While it is recent.
    #[serde(skip)]
    pub parts: Vec<Arc<Part>>,
}

pub(super) struct Part {
    pub frame: u64,
    pub duration_s: f64,
    /// For each track of its period.
    pub chunks: Vec<Chunk>,
}

/// The numbers of the segment that starts on a frame.
#[derive(Serialize, Deserialize)]
pub struct Numbering {
    frame: u64,
    sequence: u64,
    /// With its own, if it follows one.
    discontinuities: u64,
    /// Its period's alias and first frame. Null from a release that does not tell.
    period: Option<(u64, u64)>,
}

impl Segment {
    pub fn listed_run(&self) -> u64 {
        self.alias.unwrap_or(self.run)
    }

    pub fn end(&self) -> u64 {
        self.frame + self.frames
    }
}

impl Period {
    /// Of a track's segment that starts at `time`, which may be DASH's placeholder. DASH has one template for a whole
    /// period, so in MP4 a later run keeps the names of the first.
    pub fn file_name(&self, segment: &Segment, track: &Track, time: impl std::fmt::Display) -> String {
        let run = if self.layout.is_mp4 { self.listed_run } else { segment.listed_run() };
        format!("{run:x}-{time}-{}.{}", track.id, self.layout.extension(track))
    }

    pub fn part_name(&self, segment: &Segment, track: &Track, frame: u64) -> String {
        format!("{:x}-{frame}-part-{}.{}", segment.listed_run(), track.id, self.layout.extension(track))
    }

    /// One for each track.
    pub fn files<'a>(&'a self, segment: &'a Segment) -> impl Iterator<Item = (&'a Track, String)> {
        let tracks = self.layout.tracks.iter().zip(&segment.spans);
        tracks.map(|(track, span)| (track, self.file_name(segment, track, span.start)))
    }
}

impl Listing {
    /// `None` while there is no segment.
    pub fn layout(&self) -> Option<&Layout> {
        self.periods.last().filter(|_| !self.segments.is_empty()).map(|period| &period.layout)
    }

    pub fn period(&self, segment: &Segment) -> Option<&Period> {
        self.periods.iter().rfind(|period| period.id == segment.period).map(Arc::as_ref)
    }

    /// The open one too.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Segment> {
        self.segments.iter().map(Arc::as_ref).chain(&self.open)
    }

    pub fn listed(&self) -> &[Arc<Segment>] {
        &self.segments[self.segments.partition_point(|segment| segment.kept_for_s.is_some())..]
    }

    /// How many of the whole segments end less than so many seconds before the last part does.
    pub fn count_within(&self, seconds: f64) -> usize {
        let mut later_s = self.open.as_ref().map_or(0.0, |open| open.duration_s);
        let is_within = |segment: &&Arc<Segment>| {
            later_s += segment.duration_s;
            later_s - segment.duration_s < seconds
        };
        self.segments.iter().rev().take_while(is_within).count()
    }

    /// The tags that opened the date ranges which were open before the last `count` whole segments.
    pub fn open_ranges(&self, count: usize) -> Vec<String> {
        let earlier = &self.segments[..self.segments.len() - count];
        still_open(self.ranges.iter().chain(earlier.iter().flat_map(|segment| &segment.tags)))
    }

    /// Of the last few.
    pub fn numbering(&self) -> Vec<Numbering> {
        let numbering = |segment: &Segment| Numbering {
            frame: segment.frame,
            sequence: segment.sequence,
            discontinuities: segment.discontinuities + u64::from(segment.is_discontinuous),
            period: self.period(segment).and_then(|period| Some((period.alias?, period.frame))),
        };
        self.all().rev().take(3).map(numbering).collect()
    }

    /// Splices add segments, and changes add discontinuities and periods, which a standby may not have been there for.
    /// Returns whether that made a difference.
    pub fn adopt(&mut self, theirs: &[Numbering]) -> bool {
        let own = self.numbering();
        let both =
            own.iter().find_map(|own| Some((own, theirs.iter().find(|theirs| theirs.frame == own.frame)?)));
        let Some((own, theirs)) = both else { return false };
        let moved = self.periods.last_mut().zip(theirs.period).filter(|(period, (alias, frame))| {
            own.period == Some((*alias, period.frame))
                && period.alias == Some(*alias)
                && period.frame != *frame
        });
        let has_moved = moved.map(|(period, (_, frame))| Arc::make_mut(period).frame = frame).is_some();
        if (own.sequence, own.discontinuities) == (theirs.sequence, theirs.discontinuities) {
            return has_moved;
        }
        let segments = self.segments.iter_mut().map(Arc::make_mut).chain(&mut self.open);
        let numbers = segments.map(|segment| (&mut segment.sequence, &mut segment.discontinuities));
        for (sequence, discontinuities) in
            numbers.chain([(&mut self.next_sequence, &mut self.discontinuities)])
        {
            *sequence = (*sequence + theirs.sequence).saturating_sub(own.sequence);
            *discontinuities =
                (*discontinuities + theirs.discontinuities).saturating_sub(own.discontinuities);
        }
        true
    }

    /// Returns whether that made a difference.
    pub fn correct(&mut self, closings: &Closings) -> bool {
        let mut has_changed = self.open.as_mut().is_some_and(|open| closings.correct(&mut open.tags));
        for segment in &mut self.segments {
            let mut tags = segment.tags.clone();
            if closings.correct(&mut tags) {
                (Arc::make_mut(segment).tags, has_changed) = (tags, true);
            }
        }
        has_changed
    }

    /// Whether the same run made the segment just before it.
    pub fn leads_to(&self, segment: &Segment) -> bool {
        let last = self.segments.last();
        last.is_some_and(|last| last.listed_run() == segment.listed_run() && last.end() == segment.frame)
    }

    /// Opens a segment. Numbers start from the channel's count, in segments of `length` frames. In a pair they keep to
    /// it after a gap too.
    pub fn begin(&mut self, segment: Segment, layout: Layout, length: u64) {
        let last = self.segments.last().cloned();
        let paired = last.as_ref().filter(|last| last.alias.and(segment.alias).is_some());
        let gap_from = paired.map(|last| last.end()).filter(|&end| end < segment.frame);
        // What is no longer listed needs no mark, unless the stream itself has changed.
        let is_unlisted = gap_from.is_some() && paired.is_some_and(|last| last.alias == segment.alias);
        let is_discontinuous = self.next_sequence > 0 && !self.leads_to(&segment) && !is_unlisted;
        if let Some(from) = gap_from.or((self.next_sequence == 0).then_some(0)) {
            self.next_sequence += segment.frame / length - from / length;
        }
        // A player that joins now must not start with what aired long ago.
        let is_stale = last.as_ref().is_some_and(|last| {
            segment.start.duration_since(last.start).as_secs() > 60 + 2 * layout.target_s as i64
        });
        let has_same_shape = self.periods.last().is_some_and(|period| period.layout.has_shape_of(&layout));
        let period = self.enter_period(&segment, layout, last.is_none_or(|last| last.end() <= segment.frame));
        let (sequence, discontinuities) = (self.next_sequence, self.discontinuities);
        self.open = Some(Segment { period, sequence, discontinuities, is_discontinuous, ..segment });
        if !has_same_shape || is_stale || gap_from.is_some() {
            self.drop_first(self.segments.len());
        }
    }

    /// The last goes on if it can, after a restart too. Returns its id.
    fn enter_period(&mut self, segment: &Segment, layout: Layout, is_later: bool) -> u64 {
        let count = |layout: &Layout| layout.timeline.map(|timeline| (timeline.epoch, timeline.rate));
        let id = self.periods.last().map_or(0, |last| last.id + 1);
        let mut frame = 0;
        if let Some(last) = self.periods.last_mut()
            && is_later
            && count(&last.layout) == count(&layout)
        {
            if last.alias == segment.alias && last.layout.tracks == layout.tracks {
                Arc::make_mut(last).layout = layout;
                return last.id;
            }
            frame = segment.frame;
        }
        let (listed_run, alias) = (segment.listed_run(), segment.alias);
        self.periods.push(Period { id, listed_run, alias, frame, layout }.into());
        id
    }

    /// Adds to the open segment.
    pub fn extend(&mut self, piece: &Piece, seconds: impl Fn(u64) -> f64) {
        let Some(open) = &mut self.open else { return };
        open.frames = piece.frames.end - open.frame;
        open.duration_s = seconds(open.frames);
        open.spans.iter_mut().zip(&piece.chunks).for_each(|(span, chunk)| span.end = chunk.span.end);
        if self.periods.last().is_some_and(|period| period.layout.part_s.is_some()) {
            let (frame, chunks) = (piece.frames.start, piece.chunks.clone());
            open.parts.push(Part { frame, duration_s: seconds(piece.frames.end - frame), chunks }.into());
        }
    }

    /// Makes the open segment whole.
    pub fn close(&mut self) {
        let Some(segment) = self.open.take() else { return };
        self.next_sequence += 1;
        self.discontinuities += u64::from(segment.is_discontinuous);
        self.segments.push(segment.into());
        self.slide();
        let target_s = self.layout().map_or(0, |layout| layout.target_s);
        let old = self.segments.len() - self.count_within(PARTS_KEPT_FOR * target_s as f64);
        for segment in self.segments[..old].iter_mut().filter(|segment| !segment.parts.is_empty()) {
            Arc::make_mut(segment).parts.clear();
        }
    }

    /// Takes segments off the playlist for good, and drops those that no player can still ask for. It goes by durations
    /// too, since splices make segments short.
    pub fn slide(&mut self) {
        let Some((&Layout { window, target_s, .. }, newest)) = self.layout().zip(self.segments.last()) else {
            return;
        };
        let longest_s = self.listed().iter().map(|segment| segment.duration_s).fold(0.0, f64::max);
        let (newest_s, mut later_s, mut needed) = (newest.duration_s, 0.0, 0);
        for (later, segment) in self.segments.iter_mut().rev().enumerate() {
            let is_out = later >= window && later_s + ROUNDING_S >= LEAST_LISTED * target_s as f64;
            if is_out && segment.kept_for_s.is_none() {
                let playlist_s = later_s + (segment.duration_s - newest_s).max(0.0);
                let kept_for_s = 2.0 * playlist_s.max(window as f64 * longest_s) + segment.duration_s;
                Arc::make_mut(segment).kept_for_s = Some(kept_for_s);
            }
            if segment.kept_for_s.is_none_or(|kept_for_s| later_s + ROUNDING_S < kept_for_s) {
                needed = later + 1;
            }
            later_s += segment.duration_s;
        }
        self.drop_first(self.segments.len() - needed);
    }

    fn drop_first(&mut self, count: usize) {
        self.ranges = self.open_ranges(self.segments.len() - count);
        self.segments.drain(..count);
        let first = self.all().next().map_or(0, |segment| segment.period);
        self.periods.retain(|period| period.id >= first);
    }
}
