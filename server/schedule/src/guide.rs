//! What viewers are told: now and next, and the guide.

use lamina_engine::{Grid, Planner, Slot, Timetable};
use lamina_library::Measures;
use lamina_model::marks::{EventMark, ScheduleMark};
use lamina_model::playout::{Departure, Mode, NowAndNext, Period, Program, ScheduleStatus};
use lamina_model::settings::{MOST_EVENTS, ScheduleEvent};
use lamina_model::time::{Span, WallTime};

use crate::due::LayerPlace;
use crate::programs::{Listing, program};

const DAY: Span = Span::millis(86_400_000);
/// How far repeats are followed, unless a period says otherwise.
const REPEATS_AHEAD: Span = Span::millis(8 * 86_400_000);
/// Items are followed this far past a period, to find where its last program ends.
const LONGEST_EPISODE: Span = Span::millis(6 * 3_600_000);
/// Repeats can make any number.
pub(crate) const MOST_SLOTS: usize = 2 * MOST_EVENTS;

/// By default: all that does not repeat, and a good week of what does.
pub(crate) fn end_of(period: Period, timetable: &Timetable, from: WallTime) -> Option<WallTime> {
    let last = timetable.first_and_last_start().map_or(from, |(_, last)| last + DAY);
    period.until.map(Into::into).or(timetable.repeats().then(|| last.max(from + REPEATS_AHEAD)))
}

/// By default from a day ago. The mark says how far each playlist with `resume` has got.
pub fn programs(
    timetable: &Timetable,
    mark: Option<&ScheduleMark>,
    period: Period,
    lists_adverts: bool,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> Vec<Program> {
    let (from, lengths) = (period.from.map_or(now - DAY, Into::into), measures.cached());
    let until = end_of(period, timetable, from.max(now));
    let mut planner = Planner::new(timetable, mark, &lengths, (grid.rate, now));
    let resumes = |event: &ScheduleEvent| event.source.playlist().is_some_and(|playlist| playlist.resume);
    if from > now && timetable.schedule.events.iter().any(resumes) {
        // Each airing until then moves its series on.
        let before = timetable.slots(None, now, &lengths, grid).take(MOST_SLOTS);
        for slot in before.take_while(|slot| slot.end().is_some_and(|end| end <= from)) {
            planner.items(&slot, [now, from]);
        }
    }
    let slots = timetable
        .slots(None, from, &lengths, grid)
        .take_while(|slot| until.is_none_or(|until| slot.start < until));
    let mut listing = Listing { programs: Vec::new(), lengths: &lengths, lists_adverts };
    for slot in slots.take(MOST_SLOTS).filter(|slot| slot.end().is_none_or(|end| end > from.max(slot.start)))
    {
        let last = until.or(slot.end()).unwrap_or(slot.start.max(from).max(now) + REPEATS_AHEAD);
        let (items, event) =
            (planner.items(&slot, [from, last + LONGEST_EPISODE]), &timetable.schedule.events[slot.event]);
        // Nothing is known of an airing that has been forgotten.
        if items.is_some() || !resumes(event) || event.title.is_some() {
            listing.add_event(timetable, &slot, items);
        }
        if listing.programs.len() >= MOST_SLOTS {
            break;
        }
    }
    listing.between(from, until)
}

/// Of a channel without a schedule, from the item that is on air. `None` if the layer has no playlist.
pub fn playlist_programs(
    layer: &LayerPlace,
    period: Period,
    lists_adverts: bool,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> Option<Vec<Program>> {
    let (from, lengths) = (period.from.map_or(now, WallTime::from).max(now), measures.cached());
    let until = period.until.map_or(from + REPEATS_AHEAD, Into::into);
    let mut listing = Listing { programs: Vec::new(), lengths: &lengths, lists_adverts };
    let planned = layer.planned([now, from], &lengths, grid.rate)?;
    planned.take_while(|it| it.start < until + LONGEST_EPISODE).for_each(|it| listing.add_item(None, &it));
    Some(listing.between(from, Some(until)))
}

/// `to_take` is the scheduler's word on what is next, unless it is still finding its place.
pub fn now_and_next(
    timetable: &Timetable,
    (mark, to_take): (&ScheduleMark, Option<Option<(usize, WallTime)>>),
    status: ScheduleStatus,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> NowAndNext {
    let lengths = measures.cached();
    let slots = |mark: &ScheduleMark, since| {
        timetable.slots(Some(mark), since, &lengths, grid).take(MOST_SLOTS).peekable()
    };
    // No hard start has its turn before the scheduler gives it one.
    let from = |event: Option<EventMark>| {
        slots(&ScheduleMark { event, ..mark.clone() }, mark.reached.map_or(now, Into::into))
    };
    let (current, mut coming) = match to_take {
        Some(next) => {
            let event = mark.event.clone().filter(|event| !event.is_over);
            let current = event.and_then(|event| from(Some(event)).next());
            let coming = next.map(|(event, block)| {
                let mut planned = from(mark.event.clone());
                let is_before = |slot: &Slot| {
                    (slot.event, slot.block) != (event, block)
                        && (slot.block <= block || current.is_some_and(|current| current.block == slot.block))
                };
                while planned.next_if(is_before).is_some() {}
                let is_ahead = |slot: &Slot| mark.mode != Mode::Hold || slot.start >= now;
                if planned
                    .peek()
                    .is_some_and(|slot| (slot.event, slot.block) == (event, block) && is_ahead(slot))
                {
                    return planned;
                }
                // Only a take would start it, and that could be now.
                let id = timetable.schedule.events[event].id.clone();
                from(Some(EventMark { id, block: block.into(), time: now.into(), ..EventMark::default() }))
            });
            (current, coming)
        }
        None => {
            let event = mark.event.clone().filter(|_| !mark.rejoins);
            let (mut coming, soon) =
                (slots(&ScheduleMark { event, ..mark.clone() }, now), now + Span::millis(1));
            while coming.next_if(|slot| slot.end().is_some_and(|end| end <= soon)).is_some() {}
            (coming.next_if(|slot| slot.start <= soon), Some(coming))
        }
    };
    let mut current = current.map(|slot| program(timetable, &slot, &lengths));
    if mark.mode == Mode::Hold {
        current.take_if(|_| status.on_air.as_ref().is_none_or(|entry| entry.reason == Some(Departure::Held)));
        current.iter_mut().for_each(|current| current.end = None);
    }
    if let Some((settings, start)) = &mark.overridden_by {
        let title = settings.title.clone().unwrap_or_else(|| settings.source.title());
        let end = status.remaining_s.map(|left_s| (now + Span::from_seconds(left_s)).into());
        current = Some(Program { id: "override".into(), title, start: *start, end, ..Program::default() });
    }
    let [next, after_next] = [(); 2].map(|()| Some(program(timetable, &coming.as_mut()?.next()?, &lengths)));
    NowAndNext { now: current, next, after_next, status }
}
