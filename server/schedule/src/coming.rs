//! Which of a schedule's events are not over yet.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::Timestamp;
use lamina_engine::{Grid, Timetable};
use lamina_library::Measures;
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::Mode;
use lamina_model::settings::{Items, Override, Schedule, ScheduleEvent, Secondary};
use lamina_model::time::WallTime;

pub struct Coming {
    pub schedule: Arc<Schedule>,
    /// Of the events that are on air or may yet be.
    pub rows: BTreeSet<usize>,
    pub overridden_by: Option<Override>,
    /// Of a break that an operator has asked for.
    pub break_items: Items,
    /// The secondary events that wait for the override to end.
    pub owed: Vec<Arc<Secondary>>,
}

pub fn still_to_air(
    timetable: &Timetable,
    mark: &ScheduleMark,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> Coming {
    let (events, lengths) = (&timetable.schedule.events, measures.cached());
    // A take may yet bring a hard start that has passed meanwhile.
    let waiting = mark.event.as_ref().filter(|_| mark.mode != Mode::Auto);
    let since = waiting.map_or(Timestamp::MAX, |event| event.block).min(now.into());
    let is_ahead = |event: &ScheduleEvent| match (event.start, &event.repeat) {
        (Some(start), _) => start > since,
        (None, Some(repeat)) => repeat.until.is_none_or(|day| {
            let time = repeat.times().next_back().unwrap_or(repeat.time);
            timetable.zone.to_timestamp(day.to_datetime(time)).is_ok_and(|last| last > since)
        }),
        (None, None) => false,
    };
    let ahead = (0..events.len()).filter(|&row| is_ahead(&events[row]));
    // A rejoin goes back to the plan.
    let planned = [Some(mark), None].into_iter().filter_map(|mark| {
        let mut slots = timetable.slots(mark, now, &lengths, grid);
        Some(slots.find(|slot| slot.end().is_none_or(|end| end > now))?.event)
    });
    let running = mark.event.as_ref().and_then(|event| {
        let row = timetable.index_of(&event.id)? + usize::from(event.is_over);
        (!event.is_over || (waiting.is_some() && !events.get(row)?.is_hard_start())).then_some(row)
    });
    let with_follow_ons = |first: usize| {
        first..=first + events[first + 1..].iter().take_while(|event| !event.is_hard_start()).count()
    };
    Coming {
        schedule: timetable.schedule.clone(),
        rows: ahead.chain(planned).chain(running).flat_map(with_follow_ons).collect(),
        overridden_by: mark.overridden_by.clone().map(|(settings, _)| settings),
        break_items: mark.live_break.as_ref().map(|live| live.items.clone()).unwrap_or_default(),
        owed: mark.owed.clone(),
    }
}
