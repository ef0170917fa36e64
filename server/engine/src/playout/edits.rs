//! What becomes of a place in a schedule when that is edited. An edit of what has had its time moves nothing after it.

use std::iter::successors;

use lamina_model::marks::{EventMark, FixedStart};
use lamina_model::settings::ScheduleEvent;
use lamina_model::time::{Span, WallTime};

use super::length::Lengths;
use super::progress::Progress;
use super::projection::{Cursor, Grid, Projection, SAME_INSTANT};
use super::timetable::{Part, Timetable};

/// How far a channel's thread looks for the neighbors of an event that has been removed.
const MOST_REMOVED: usize = 1000;
/// The guide goes back a day.
const FIXED_FOR: Span = Span::millis(86_400_000);

impl Timetable {
    /// The event of the same id, at its start.
    fn same_event(&self, old: &Self, part: Part) -> Option<Part> {
        Some(Part { event: self.index_of(&old.event(part).id)?, number: 0, ..part })
    }

    /// The same, unless its start has been changed.
    fn unmoved_event(&self, old: &Self, part: Part) -> Option<Part> {
        self.same_event(old, part).filter(|&new| {
            let (before, after) = (old.event(part), self.event(new));
            // A follow-on takes over its block's time when the events before it are removed.
            let heads_block = !before.is_hard_start() && self.start_until(part.block) == Some(new);
            heads_block || (before.start, &before.repeat) == (after.start, &after.repeat)
        })
    }

    /// A place in `old`, if its event is still here with the same start.
    pub(super) fn carry_over(&self, old: &Self, cursor: Cursor, now: WallTime) -> Option<Cursor> {
        Some(self.place_in(self.unmoved_event(old, cursor.part)?, old, cursor, now))
    }

    /// The same for an event whose start has been moved, if it is still the latest to have come.
    pub(super) fn carry_moved(&self, old: &Self, cursor: Cursor, now: WallTime) -> Option<Cursor> {
        let is_same = |head: &Part| self.event(*head).id == old.event(cursor.part).id && !cursor.is_over;
        Some(self.place_in(self.start_until(now + SAME_INSTANT).filter(is_same)?, old, cursor, now))
    }

    /// As far into `event` as `cursor` is into its own, whose breaks may differ.
    fn place_in(&self, event: Part, old: &Self, cursor: Cursor, now: WallTime) -> Cursor {
        let (breaks, from) = (&self.event(event).breaks, old.position(cursor.part));
        let same_break = breaks.iter().position(|stop| Span::from_seconds(stop.at_s) == from);
        let (number, played) = match same_break {
            _ if cursor.is_over => return Cursor { part: event, ..cursor },
            _ if *breaks == old.event(cursor.part).breaks => (Some(cursor.part.number), None),
            Some(index) if cursor.part.is_break() => (Some(2 * index + 1), None),
            _ if cursor.part.is_break() => (None, Some(from)),
            _ => (None, Some(from + (now - cursor.time))),
        };
        let passed = || breaks.partition_point(|stop| Some(Span::from_seconds(stop.at_s)) <= played);
        let part = Part { number: number.unwrap_or_else(|| 2 * passed()), ..event };
        let time = played.map_or(cursor.time, |played| now - (played - self.position(part)));
        Cursor { part, time, is_over: false }
    }

    /// For a place whose event has been removed: the end of the event before it, or else the start of the one that now
    /// heads its block. `None` if a new event has taken its place, or nothing of its block is left.
    pub(super) fn carry_removed(&self, old: &Self, cursor: Cursor, now: WallTime) -> Option<Cursor> {
        let (Cursor { part, is_over, .. }, mut earlier) = (
            cursor,
            successors(old.before_event(cursor.part), |&part| old.before_event(part)).take(MOST_REMOVED),
        );
        let before = earlier.find_map(|part| self.unmoved_event(old, part));
        let next = match before {
            Some(before) => self.after_event(before),
            None => self.start_until(part.block).filter(|head| head.block == part.block),
        };
        let came_later = |next: Part| old.same_event(self, next).is_some_and(|next| next.event > part.event);
        let time = if is_over { cursor.time } else { now };
        let place = Cursor { part: before.or(next)?, time, is_over: before.is_some() };
        (self.same_event(old, part).is_none() && next.is_none_or(came_later)).then_some(place)
    }

    pub(super) fn fixed_starts_in(&self, block: WallTime) -> &[Cursor] {
        let first = self.fixed_starts.partition_point(|start| start.part.block < block);
        let rest = &self.fixed_starts[first..];
        &rest[..rest.partition_point(|start| start.part.block == block)]
    }

    pub(super) fn stored_starts(&self) -> Vec<FixedStart> {
        self.fixed_starts.iter().map(|&start| self.stored(start)).collect()
    }

    fn stored(&self, Cursor { part, time, is_over }: Cursor) -> FixedStart {
        FixedStart { id: self.event(part).id.clone(), block: part.block.into(), time: time.into(), is_over }
    }

    /// Those whose events are no longer in their blocks are left out.
    pub fn with_fixed_starts(mut self, stored: &[FixedStart]) -> Self {
        let read = |FixedStart { id, block, time, is_over }: &FixedStart| {
            let part = Part { event: self.index_of(id)?, number: 0, block: (*block).into() };
            self.is_in_its_block(part).then_some(Cursor { part, time: (*time).into(), is_over: *is_over })
        };
        let mut starts: Vec<_> = stored.iter().filter_map(read).collect();
        starts.sort_by_key(|start| (start.part.block, start.part.event, start.is_over));
        // Events may have changed places.
        starts.dedup_by(|later, earlier| {
            later.part.block == earlier.part.block && (later.time <= earlier.time || earlier.is_over)
        });
        self.fixed_starts = starts;
        self
    }

    fn is_in_its_block(&self, part: Part) -> bool {
        let head = successors(Some(part), |&part| self.before_event(part)).last();
        head == self.start_until(part.block)
    }

    /// It is to take the place of `old`. Where its own lengths would move what has had its time by `now`, and with that
    /// all that follows on, the times stay as `old` had them. `on_air` is where the schedule really is.
    pub fn in_place_of(
        self,
        old: &Self,
        (now, on_air): (WallTime, Option<&EventMark>),
        lengths: &dyn Lengths,
        grid: Grid,
    ) -> Self {
        let (mut starts, mut until) = (Vec::new(), now);
        for head in Progress::default().starts_until(old, now) {
            let (ahead, changed_at) =
                (on_air.and_then(|mark| old.cursor(mark)), self.first_change(old, head));
            let fixed = match changed_at {
                None => {
                    old.fixed_starts_in(head.block).iter().map(|&start| old.stored(start)).collect::<Vec<_>>()
                }
                Some(row) => {
                    let ahead = ahead.filter(|ahead| {
                        ahead.part.block == head.block && row < ahead.part.event && until == now
                    });
                    let taken =
                        ahead.and_then(|ahead| self.start_after_takes(old, ahead, now, lengths, grid));
                    let fixed = taken.map_or_else(
                        || self.starts_to_fix(old, head, until, lengths, grid),
                        |start| vec![start],
                    );
                    fixed.into_iter().map(|start| self.stored(start)).collect()
                }
            };
            starts.extend(fixed);
            until = head.block - SAME_INSTANT * 2.0;
            if now - until > FIXED_FOR {
                break;
            }
        }
        self.with_fixed_starts(&starts)
    }

    /// The first row in `old` from which the block of `head` is timed otherwise here.
    fn first_change(&self, old: &Self, head: Part) -> Option<usize> {
        let new_head = self.start_until(head.block).filter(|new| new.block == head.block);
        let before = old.events_from(head).map(|part| Some(old.event(part))).chain([None]);
        let after =
            new_head.into_iter().flat_map(|new| self.events_from(new)).map(|part| Some(self.event(part)));
        Some(
            head.event
                + before
                    .zip(after.chain([None]))
                    .position(|(before, after)| !is_timed_alike(before, after))?,
        )
    }

    /// When takes or skips have brought the schedule ahead of its plan, the plan has no time for what has aired. So it
    /// takes on the real start of the event on air.
    fn start_after_takes(
        &self,
        old: &Self,
        on_air: Cursor,
        now: WallTime,
        lengths: &dyn Lengths,
        grid: Grid,
    ) -> Option<Cursor> {
        let plan = |progress| Projection { timetable: old, progress, lengths, grid };
        plan(Progress::default())
            .locate(None, now, false)
            .filter(|planned| planned.cursor.part.event < on_air.part.event)?;
        let part = self.unmoved_event(old, on_air.part)?;
        let progress = Progress { reached: now, ..Progress::default() };
        let time =
            if on_air.is_over { on_air.time } else { plan(progress).slots(Some(on_air), now).next()?.start };
        Some(Cursor { part, time, ..on_air })
    }

    /// In the block that `head` has begun in `old`.
    fn starts_to_fix(
        &self,
        old: &Self,
        head: Part,
        now: WallTime,
        lengths: &dyn Lengths,
        grid: Grid,
    ) -> Vec<Cursor> {
        let plan = |timetable| Projection { timetable, progress: Progress::default(), lengths, grid };
        let Some(here) = plan(old).locate(None, now, false).map(|found| found.cursor) else {
            return Vec::new();
        };
        let place = self.carry_over(old, here, now).or_else(|| self.carry_removed(old, here, now));
        let was_fixed = |event: usize, is_over: bool| {
            old.fixed_starts_in(head.block)
                .iter()
                .any(|start| (start.part.event, start.is_over) == (event, is_over))
        };
        let begun = plan(old).slots(None, head.block - SAME_INSTANT * 2.0);
        let begun = begun.skip_while(|slot| slot.block < head.block);
        let begun = begun.take_while(|slot| slot.block == head.block && slot.event <= here.part.event);
        let mut starts = Vec::from_iter(begun.filter_map(|slot| {
            let before = Part { event: slot.event, ..head };
            let part = self
                .unmoved_event(old, before)
                .filter(|new| place.is_none_or(|place| new.event <= place.part.event))?;
            let follows_alike = is_timed_alike(
                old.before_event(before).map(|part| old.event(part)),
                self.before_event(part).map(|part| self.event(part)),
            );
            let is_alike = follows_alike && old.event(before).transition == self.event(part).transition;
            (!is_alike || was_fixed(slot.event, false)).then_some(Cursor {
                part,
                time: slot.start,
                is_over: false,
            })
        }));
        let is_alike =
            |place: Cursor| is_timed_alike(Some(old.event(here.part)), Some(self.event(place.part)));
        let ended = match place {
            Some(place) if is_alike(place) => {
                Some(place).filter(|_| here.is_over && was_fixed(here.part.event, true))
            }
            Some(place) if self.event(place.part).id != old.event(here.part).id || place.is_over => {
                Some(place)
            }
            // It has been made shorter than it has already been on air.
            Some(place) if self.event(place.part).source == old.event(here.part).source => plan(self)
                .event_end(place)
                .filter(|&end| end < now)
                .map(|_| Cursor { time: now, is_over: true, ..place }),
            Some(_) => None,
            // Its whole block has gone, and what that had cut must not come back.
            None => self
                .start_until(now + SAME_INSTANT)
                .filter(|earlier| here.is_over && earlier.block < head.block)
                .and_then(|earlier| {
                    old.unmoved_event(self, earlier)?;
                    Some(Cursor { part: self.events_from(earlier).last()?, time: head.block, is_over: true })
                }),
        };
        starts.extend(ended.map(|ended| match ended.is_over {
            true => Progress::default().after_event(self, ended.part, ended.time),
            false => ended,
        }));
        starts
    }
}

/// Whether they are the same event, or both none, and take as long.
fn is_timed_alike(one: Option<&ScheduleEvent>, other: Option<&ScheduleEvent>) -> bool {
    let [one, other] = [one, other]
        .map(|event| event.map(|it| (&it.id, &it.source, it.duration_s, &it.breaks, &it.transition)));
    one == other
}
