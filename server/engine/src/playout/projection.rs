//! When each event is expected to air, going by what its files say of their lengths. It finds the place at which to
//! join a schedule, and makes the guide and the check before air.

use lamina_model::marks::EventMark;
use lamina_model::time::{Rate, Span, WallTime};

use super::length::{Lengths, length_of, overlap, sooner};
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

impl Timetable {
    pub(super) fn cursor(&self, mark: &EventMark) -> Option<Cursor> {
        let part = Part { event: self.index_of(&mark.id)?, number: mark.part, block: mark.block.into() };
        let is_there = mark.is_over || part.number <= 2 * self.event(part).breaks.len();
        is_there.then_some(Cursor { part, time: mark.time.into(), is_over: mark.is_over })
    }

    fn part_length(&self, part: Part, lengths: &dyn Lengths, rate: Rate) -> Option<Span> {
        let order = self.order(part);
        match (order.bounds.duration, &order.source) {
            (None, Some(source)) => order.bounds.span(length_of(source, lengths, rate)),
            _ => order.bounds.span(super::Length::Endless),
        }
    }

    /// When what follows it starts.
    fn part_end(&self, cursor: Cursor, lengths: &dyn Lengths, rate: Rate) -> Option<WallTime> {
        let next = self.after(cursor.part).filter(|next| next.number == 0);
        let lead = next
            .and_then(|next| self.event(next).transition.as_ref())
            .map(|transition| overlap(transition, rate));
        Some(
            cursor.time
                + (self.part_length(cursor.part, lengths, rate)? - lead.unwrap_or_default()).max(Span::ZERO),
        )
    }

    /// What follows on from an event that is over, or else the cursor itself.
    fn resumed(&self, cursor: Cursor) -> Option<Cursor> {
        let part = if cursor.is_over { self.after_event(cursor.part)? } else { cursor.part };
        Some(Cursor { part, is_over: false, ..cursor })
    }

    /// `from`, unless a hard start has come since.
    fn set_out(&self, from: Option<Cursor>, now: WallTime, grid: Grid) -> Option<Cursor> {
        let latest = self.start_until(now + SAME_INSTANT);
        let from = from.filter(|from| latest.is_none_or(|latest| latest.block <= from.part.block));
        from.or(latest.map(|part| Cursor { part, time: grid.snap(part.block), is_over: false }))
    }

    /// What is on at `now`, or has last ended. `None` before the first start.
    pub(super) fn locate(
        &self,
        from: Option<Cursor>,
        now: WallTime,
        lengths: &dyn Lengths,
        grid: Grid,
    ) -> Option<Cursor> {
        let first = self.set_out(from, now, grid)?;
        let Some(mut cursor) = self.resumed(first) else { return Some(first) };
        while let Some(end) =
            self.part_end(cursor, lengths, grid.rate).filter(|&end| end <= now + SAME_INSTANT)
        {
            match self.after(cursor.part) {
                Some(part) => cursor = Cursor { part, time: end, is_over: false },
                None => return Some(Cursor { time: end, is_over: true, ..cursor }),
            }
        }
        Some(cursor)
    }

    /// From the last hard start before `now`, or from `mark` if the schedule has got to there since.
    pub fn slots<'a>(
        &'a self,
        mark: Option<&EventMark>,
        now: WallTime,
        lengths: &'a dyn Lengths,
        grid: Grid,
    ) -> impl Iterator<Item = Slot> + use<'a> {
        let first = self.set_out(mark.and_then(|mark| self.cursor(mark)), now, grid);
        let mut next_start = self.start_after(first.map_or(now, |first| first.part.block));
        let mut coming = first.and_then(|first| self.resumed(first));
        std::iter::from_fn(move || {
            let is_cut =
                |cursor: &Cursor| next_start.is_some_and(|next| next.block <= cursor.time + SAME_INSTANT);
            let cursor = match coming.filter(|cursor| !is_cut(cursor)) {
                Some(cursor) => cursor,
                None => {
                    let part = next_start?;
                    next_start = self.start_after(part.block);
                    Cursor { part, time: part.block, is_over: false }
                }
            };
            let Cursor { part, time, .. } = cursor;
            let earlier = (0..part.number)
                .filter_map(|number| self.part_length(Part { number, ..part }, lengths, grid.rate));
            let own_end = (part.number..=2 * self.event(part).breaks.len()).try_fold(time, |time, number| {
                self.part_end(Cursor { part: Part { number, ..part }, time, ..cursor }, lengths, grid.rate)
            });
            coming = own_end.and_then(|time| self.resumed(Cursor { part, time, is_over: true }));
            Some(Slot {
                event: part.event,
                block: part.block,
                start: earlier.fold(time, |start, length| start - length),
                own_end,
                cut: next_start.map(|next| (next.block, next.event)),
                has_follow_on: self.after_event(part).is_some(),
            })
        })
    }
}
