//! A schedule, indexed so that a channel's thread can find its way in 100,000 events between two frames.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lamina_model::playout::{AsRun, AsRunKind};
use lamina_model::settings::{PlaylistSource, Schedule, ScheduleEvent, Source, Transition, time_zone};
use lamina_model::time::{Span, WallTime};

use super::length::Bounds;
use super::repeats::Repeats;
use super::standby::Order;

/// A stretch of an event between its breaks, or a break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub event: usize,
    /// The odd ones are breaks.
    pub number: usize,
    /// The hard start that it belongs to.
    pub block: WallTime,
}

impl Part {
    pub fn is_break(&self) -> bool {
        self.number % 2 == 1
    }

    pub fn is_of_same_airing(&self, other: &Self) -> bool {
        (self.event, self.block) == (other.event, other.block)
    }
}

pub struct Timetable {
    pub schedule: Arc<Schedule>,
    pub zone: TimeZone,
    /// By time, each with its event.
    once: Vec<(WallTime, usize)>,
    repeats: Repeats,
    by_id: HashMap<String, usize>,
    /// Whether any event has breaks or secondary events.
    pub(super) has_extras: bool,
}

/// Instants are stored to the microsecond, so no two starts may be nearer than that.
fn wall(instant: Timestamp) -> WallTime {
    Timestamp::from(WallTime::from(instant)).into()
}

impl Timetable {
    pub fn new(schedule: Schedule) -> Self {
        let zone = time_zone(&schedule.time_zone).unwrap_or(TimeZone::UTC);
        let events = || schedule.events.iter().enumerate();
        let mut once: Vec<_> =
            events().filter_map(|(index, event)| Some((wall(event.start?), index))).collect();
        once.sort_unstable();
        let repeats = events().filter_map(|(index, event)| Some((index, event.repeat.as_ref()?)));
        Self {
            once,
            repeats: Repeats::new(zone.clone(), repeats),
            by_id: events().map(|(index, event)| (event.id.clone(), index)).collect(),
            has_extras: events().any(|(_, event)| !event.breaks.is_empty() || !event.secondary.is_empty()),
            schedule: Arc::new(schedule),
            zone,
        }
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn repeats(&self) -> bool {
        !self.repeats.is_empty()
    }

    /// Of the events that do not repeat.
    pub fn first_and_last_start(&self) -> Option<(WallTime, WallTime)> {
        Some((self.once.first()?.0, self.once.last()?.0))
    }

    pub(super) fn event(&self, part: Part) -> &ScheduleEvent {
        &self.schedule.events[part.event]
    }

    /// The latest hard start no later than `time`. A one-off takes the place of a repeat at the same time.
    pub(super) fn start_until(&self, time: WallTime) -> Option<Part> {
        let once = self.once[..self.once.partition_point(|&(start, _)| start <= time)].last().copied();
        let repeat = self.repeats.until(just_after(time)).map(|(start, event)| (wall(start), event));
        let (block, event) = repeat.into_iter().chain(once).max_by_key(|&(start, _)| start)?;
        Some(Part { event, number: 0, block })
    }

    pub(super) fn start_after(&self, time: WallTime) -> Option<Part> {
        let once =
            self.once.get(self.once.partition_point(|&(start, _)| start <= time)).map(|&(start, _)| start);
        self.start_until(self.repeats.after(just_after(time)).map(wall).into_iter().chain(once).min()?)
    }

    pub(super) fn after(&self, part: Part) -> Option<Part> {
        if self.is_last(part) {
            self.after_event(part)
        } else {
            Some(Part { number: part.number + 1, ..part })
        }
    }

    /// Of its event.
    pub(super) fn is_last(&self, part: Part) -> bool {
        part.number == 2 * self.event(part).breaks.len()
    }

    /// Its follow-on.
    pub(super) fn after_event(&self, part: Part) -> Option<Part> {
        let next = self.schedule.events.get(part.event + 1).filter(|next| !next.is_hard_start());
        next.map(|_| Part { event: part.event + 1, number: 0, ..part })
    }

    pub(super) fn order(&self, part: Part) -> Order {
        let (event, seconds) = (self.event(part), Span::from_seconds);
        if part.is_break() {
            let stop = &event.breaks[part.number / 2];
            let spots = PlaylistSource { items: stop.items.clone(), ..PlaylistSource::default() };
            let source = (!stop.items.is_empty()).then(|| Source::Playlist(Box::new(spots)));
            let bounds = Bounds { duration: stop.duration_s.map(seconds), ..Bounds::default() };
            return Order { source, transition: Transition::default(), bounds };
        }
        let break_at = |index: usize| event.breaks.get(index).map(|stop| seconds(stop.at_s));
        let from = (part.number / 2).checked_sub(1).and_then(break_at).unwrap_or_default();
        let bounds = Bounds {
            from,
            to: break_at(part.number / 2),
            duration: event.duration_s.map(seconds),
            still: None,
        };
        let transition = event.transition.clone().filter(|_| part.number == 0).unwrap_or_default();
        Order { source: Some(event.source.clone()), transition, bounds }
    }

    pub(super) fn label(&self, part: Part) -> AsRun {
        let event = self.event(part);
        AsRun {
            id: event.id.clone(),
            title: event.title(),
            kind: if part.is_break() { AsRunKind::Break } else { AsRunKind::Event },
            source: event.source.name(),
            scheduled_start: (event.is_hard_start() && part.number == 0).then(|| part.block.into()),
            ..AsRun::default()
        }
    }

    /// What a part of `old` has become here, if its event has the same id, source and time. It has `played` so far.
    pub(super) fn carry_over(&self, old: &Self, part: Part, played: Span) -> Option<Part> {
        let (before, event) = (old.event(part), self.index_of(&old.event(part).id)?);
        let after = &self.schedule.events[event];
        // A follow-on takes over its block's time when the events before it are removed.
        let heads_block = !before.is_hard_start()
            && self.start_until(part.block) == Some(Part { event, number: 0, ..part });
        let has_same_time = heads_block || (before.start, &before.repeat) == (after.start, &after.repeat);
        if before.source != after.source || !has_same_time {
            return None;
        }
        let number = match part.is_break() {
            _ if before.breaks == after.breaks => part.number,
            true => 2 * after.breaks.iter().position(|stop| *stop == before.breaks[part.number / 2])? + 1,
            false => 2 * after.breaks.partition_point(|stop| Span::from_seconds(stop.at_s) <= played),
        };
        Some(Part { event, number, ..part })
    }
}

/// The last instant that rounds to this microsecond.
fn just_after(time: WallTime) -> Timestamp {
    Timestamp::from(time) + jiff::SignedDuration::from_nanos(499)
}
