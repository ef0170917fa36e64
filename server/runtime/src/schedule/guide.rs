//! What viewers are told: now and next, and the guide.

use lamina_engine::{Grid, Slot, Timetable};
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::{AsRunKind, Mode, NowAndNext, Program, ScheduleStatus};
use lamina_model::settings::MOST_EVENTS;
use lamina_model::time::{Span, WallTime};

use super::Period;
use crate::Measures;

const DAY: Span = Span::millis(86_400_000);
/// How far repeats are followed, unless a period says otherwise.
const REPEATS_AHEAD: Span = Span::millis(8 * 86_400_000);
/// Repeats can make any number.
pub(super) const MOST_SLOTS: usize = 2 * MOST_EVENTS;

impl Period {
    /// By default: all that does not repeat, and a good week of what does.
    pub(super) fn end(&self, timetable: &Timetable, from: WallTime) -> Option<WallTime> {
        let last = timetable.first_and_last_start().map_or(from, |(_, last)| last + DAY);
        self.until.map(Into::into).or(timetable.repeats().then(|| last.max(from + REPEATS_AHEAD)))
    }
}

fn program(timetable: &Timetable, slot: &Slot) -> Program {
    let event = &timetable.schedule.events[slot.event];
    Program {
        id: event.id.clone(),
        title: event.title(),
        description: event.description.clone(),
        category: event.category.clone(),
        start: slot.start.into(),
        end: slot.end().map(Into::into),
    }
}

/// By default from a day ago.
pub(crate) fn programs(
    timetable: &Timetable,
    period: Period,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> Vec<Program> {
    let (from, lengths) = (period.from.map_or(now - DAY, Into::into), measures.glance());
    let until = period.end(timetable, from.max(now));
    let slots = timetable
        .slots(None, from, &lengths, grid)
        .take_while(|slot| until.is_none_or(|until| slot.start < until));
    let shown = slots.take(MOST_SLOTS).filter(|slot| slot.end().is_none_or(|end| end > from.max(slot.start)));
    shown.map(|slot| program(timetable, &slot)).collect()
}

pub(crate) fn now_and_next(
    timetable: &Timetable,
    (mark, to_take): (&ScheduleMark, Option<(usize, WallTime)>),
    status: ScheduleStatus,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> NowAndNext {
    let lengths = measures.glance();
    let is_skipped = |slot: &Slot| {
        mark.skipped
            .iter()
            .any(|(id, block)| *id == timetable.schedule.events[slot.event].id && *block == slot.block.into())
    };
    // In a hold, time stands still for what is to come.
    let held = mark.event.as_ref().filter(|_| mark.mode == Mode::Hold);
    let (since, soon) = (held.map_or(now, |held| held.block.into()), now + Span::millis(1));
    let mut slots = timetable
        .slots(mark.event.as_ref(), since, &lengths, grid)
        .take(MOST_SLOTS)
        .filter(|slot| !is_skipped(slot))
        .peekable();
    while slots.next_if(|slot| held.is_none() && slot.end().is_some_and(|end| end <= soon)).is_some() {}
    let planned = slots.next_if(|slot| held.map_or(slot.start <= soon, |held| !held.is_over));
    let mut current = planned.map(|slot| program(timetable, &slot));
    current.take_if(|_| {
        held.is_some() && status.on_air.as_ref().is_none_or(|entry| entry.kind == AsRunKind::Filler)
    });
    current.iter_mut().filter(|_| held.is_some()).for_each(|current| current.end = None);
    if let Some((settings, start)) = &mark.overridden_by {
        let title = settings.title.clone().unwrap_or_else(|| settings.source.title());
        let end = status.remaining_s.map(|left_s| (now + Span::from_seconds(left_s)).into());
        current = Some(Program {
            id: "override".into(),
            title,
            description: None,
            category: None,
            start: *start,
            end,
        });
    }
    let next = slots.find(|slot| held.is_none() || Some((slot.event, slot.block)) == to_take);
    let [next, after_next] =
        [next, slots.next().filter(|_| held.is_none())].map(|slot| Some(program(timetable, &slot?)));
    NowAndNext { now: current, next, after_next, status }
}
