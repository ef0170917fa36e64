//! When each event is expected to air, going by what its files say of their lengths. It finds the place at which to
//! join a schedule, and makes the guide and the check before air.

use lamina_model::marks::{EventMark, ScheduleMark};
use lamina_model::time::{Rate, Span, WallTime};

use super::length::{Length, Lengths, length_of, sooner};
use super::preroll::LoadRequest;
use super::progress::Progress;
use super::timetable::{Part, Timetable};

/// Instants are rounded to this.
pub(super) const SAME_INSTANT: Span = Span::micros(1);

/// When a channel's frames are, by the system's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Of frame 0.
    pub origin: WallTime,
    pub rate: Rate,
}

impl Grid {
    pub fn time_of(&self, frame: u64) -> WallTime {
        self.origin + self.rate.span(frame as i64)
    }

    /// The nearest.
    pub(super) fn frame_at(&self, time: WallTime) -> u64 {
        ((time - self.origin).seconds() * self.rate.per_second()).round() as u64
    }

    /// The time of the first frame at or after `time`, which may be before frame 0.
    fn snap(&self, time: WallTime) -> WallTime {
        let frames = (time - self.origin - SAME_INSTANT).seconds() * self.rate.per_second();
        self.origin + self.rate.span(frames.ceil() as i64)
    }
}

/// A part and when it began or, if its whole event `is_over`, when that ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub part: Part,
    pub time: WallTime,
    pub is_over: bool,
}

/// An event's turn, with its breaks.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub event: usize,
    pub block: WallTime,
    pub start: WallTime,
    /// If nothing cut it. `None` if it has no end.
    pub own_end: Option<WallTime>,
    /// The next hard start, with its event.
    pub cut: Option<(WallTime, usize)>,
    pub has_follow_on: bool,
}

impl Slot {
    pub fn end(&self) -> Option<WallTime> {
        sooner(self.own_end, self.cut.map(|(time, _)| time))
    }
}

/// Where a schedule is at some time.
pub(super) struct Found {
    pub cursor: Cursor,
    /// When it will move on, but for a hard start.
    pub until: Option<WallTime>,
    /// How long its program is, without breaks.
    pub whole: Option<Span>,
    /// When the events on the way there were due, in the order of the list.
    pub starts: Vec<(usize, WallTime)>,
}

pub(super) struct Projection<'a> {
    pub timetable: &'a Timetable,
    pub progress: Progress,
    pub lengths: &'a dyn Lengths,
    pub grid: Grid,
}

impl Timetable {
    pub(super) fn mark(&self, Cursor { part, time, is_over }: Cursor) -> EventMark {
        let (id, block) = (self.event(part).id.clone(), part.block.into());
        EventMark { id, block, part: part.number, time: time.into(), is_over, ..EventMark::default() }
    }

    pub(super) fn cursor(&self, mark: &EventMark) -> Option<Cursor> {
        let part = Part { event: self.index_of(&mark.id)?, number: mark.part, block: mark.block.into() };
        let is_there = mark.is_over || part.number <= 2 * self.event(part).breaks.len();
        is_there.then_some(Cursor { part, time: mark.time.into(), is_over: mark.is_over })
    }

    /// By the plan, from the last hard start before `now`. With a mark they are as things stand, from its event unless
    /// a hard start has come since.
    pub fn slots<'a>(
        &'a self,
        mark: Option<&ScheduleMark>,
        now: WallTime,
        lengths: &'a dyn Lengths,
        grid: Grid,
    ) -> impl Iterator<Item = Slot> + use<'a> {
        let from = mark.and_then(|mark| self.cursor(mark.event.as_ref()?));
        let progress = mark.map(|mark| Progress::of(mark, now)).unwrap_or_default();
        Projection { timetable: self, progress, lengths, grid }.slots(from, now)
    }
}

impl<'a> Projection<'a> {
    /// Of the source, or else of the whole program.
    fn length(&self, part: Part) -> (LoadRequest, Length) {
        let request = self.timetable.request(part);
        let source = request.source.as_ref().filter(|_| request.bounds.duration.is_none());
        let length = source.map_or(Length::Endless, |source| length_of(source, self.lengths, self.grid.rate));
        (request, length)
    }

    fn part_length(&self, part: Part) -> Option<Span> {
        let (request, length) = self.length(part);
        request.bounds.span(length)
    }

    /// When what follows it starts.
    fn part_end(&self, Cursor { part, time, .. }: Cursor) -> Option<WallTime> {
        let lead = self.progress.lead_after(self.timetable, part, self.grid.rate);
        Some(time + (self.part_length(part)? - lead).max(Span::ZERO))
    }

    /// When its event's follow-on starts.
    pub fn event_end(&self, cursor: Cursor) -> Option<WallTime> {
        let Cursor { part, time, .. } = cursor;
        (part.number..=2 * self.timetable.event(part).breaks.len()).try_fold(time, |time, number| {
            self.part_end(Cursor { part: Part { number, ..part }, time, ..cursor })
        })
    }

    /// What follows on from an event that is over, or else the cursor itself.
    fn resumed(&self, cursor: Cursor) -> Cursor {
        match cursor {
            Cursor { part, time, is_over: true } => self.progress.after_event(self.timetable, part, time),
            _ => cursor,
        }
    }

    /// What is on from a fixed start, whose event may have been dropped since.
    fn at_fixed(&self, start: Cursor) -> Cursor {
        start
            .coming()
            .map_or_else(|| self.resumed(start), |part| self.progress.enter(self.timetable, part, start.time))
    }

    /// The hard start to set out from, unless that is `from`.
    fn latest_start(&self, from: Option<Cursor>, now: WallTime) -> Option<Part> {
        match from {
            Some(_) => self.progress.overdue(self.timetable, now),
            None => self.progress.starts_until(self.timetable, now).next(),
        }
    }

    /// What is on at `now`, or has last ended. `None` before the first start. In a hold it stays in the event `from`.
    pub fn locate(&self, from: Option<Cursor>, now: WallTime, is_held: bool) -> Option<Found> {
        let (timetable, mut starts) = (self.timetable, Vec::new());
        let is_held = is_held && from.is_some();
        let mut cursor = match self.latest_start(from, now) {
            _ if is_held => from?,
            Some(head) => {
                match timetable.fixed_starts_in(head.block).iter().rfind(|it| it.time <= now + SAME_INSTANT) {
                    Some(&fixed) => self.at_fixed(fixed),
                    None => self.progress.enter(timetable, head, self.grid.snap(head.block)),
                }
            }
            None => self.resumed(from?),
        };
        while !cursor.is_over {
            starts.extend((cursor.part.number == 0).then_some((cursor.part.event, cursor.time)));
            match self.part_end(cursor).filter(|_| !(is_held && timetable.is_last(cursor.part))) {
                Some(end) if end <= now + SAME_INSTANT => {
                    cursor = self.progress.after(timetable, cursor.part, end)
                }
                until => {
                    let (request, length) = self.length(Part { number: 0, ..cursor.part });
                    return Some(Found { cursor, until, whole: request.bounds.whole(length), starts });
                }
            }
        }
        Some(Found { cursor, until: None, whole: None, starts })
    }

    pub fn slots(self, from: Option<Cursor>, now: WallTime) -> impl Iterator<Item = Slot> + use<'a> {
        let (timetable, head) = (self.timetable, self.latest_start(from, now));
        let passed = head.map(|head| head.block).or(from.map(|_| self.progress.reached));
        let mut next_start = self.progress.start_after(timetable, passed.unwrap_or(now));
        let mut fixed = head.map_or(&[][..], |head| timetable.fixed_starts_in(head.block));
        let mut coming = match head {
            Some(head) => Some(self.progress.enter(timetable, head, self.grid.snap(head.block))),
            None => from.map(|from| self.resumed(from)),
        };
        std::iter::from_fn(move || {
            let cursor = loop {
                let is_cut =
                    |cursor: &Cursor, time: WallTime| cursor.is_over || time <= cursor.time + SAME_INSTANT;
                match (coming, fixed) {
                    (Some(cursor), [start, rest @ ..])
                        if is_cut(&cursor, start.time)
                            || (cursor.part.event == start.part.event && !start.is_over) =>
                    {
                        (coming, fixed) = (Some(self.at_fixed(*start)), rest)
                    }
                    (Some(cursor), _)
                        if !cursor.is_over && !next_start.is_some_and(|next| is_cut(&cursor, next.block)) =>
                    {
                        break cursor;
                    }
                    _ => {
                        let head = next_start?;
                        next_start = self.progress.start_after(timetable, head.block);
                        fixed = timetable.fixed_starts_in(head.block);
                        coming = Some(self.progress.enter(timetable, head, head.block));
                    }
                }
            };
            let Cursor { part, time, .. } = cursor;
            let earlier = (0..part.number).filter_map(|number| self.part_length(Part { number, ..part }));
            let own_end = sooner(self.event_end(cursor), fixed.first().map(|start| start.time));
            coming = own_end.map(|time| self.progress.after_event(timetable, part, time));
            Some(Slot {
                event: part.event,
                block: part.block,
                start: earlier.fold(time, |start, length| start - length),
                own_end,
                cut: next_start.map(|next| (next.block, next.event)),
                has_follow_on: timetable.after_event(part).is_some(),
            })
        })
    }
}
