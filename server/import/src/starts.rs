//! From dates and times as written to instants, which takes the rows around each one.

use jiff::civil::{Date, Time};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use crate::event::Event;
use crate::when::{Clock, Day};
use crate::{DateOrder, Faults, Options};

/// A shorter step back is more likely a slip, or a missing PM, than the next day.
const LEAST_ROLLOVER: SignedDuration = SignedDuration::from_hours(12);

/// The two instants differ while a time that the clocks repeat is unsettled.
#[derive(Clone, Copy)]
struct Start {
    earliest: Timestamp,
    latest: Timestamp,
    change: AmbiguousOffset,
}

/// One for each event, which is `None` if it follows the one before.
pub fn settle(events: &[Event], options: &Options, faults: &mut Faults) -> Vec<Option<Timestamp>> {
    let mut starts = place_all(events, options, faults);
    let mut next = Timestamp::MAX;
    for (event, start) in events.iter().zip(&mut starts).rev() {
        let (Some(start), Some(clock)) = (start, &event.when.time) else { continue };
        if start.earliest <= next && next <= start.latest {
            start.latest = start.earliest;
        }
        next = start.latest;
        let (what, before, after) = match start.change {
            AmbiguousOffset::Gap { before, after } => ("is skipped", before, after),
            AmbiguousOffset::Fold { before, after } if start.earliest < start.latest => {
                ("comes twice", before, after)
            }
            _ => continue,
        };
        let (cited, before, after) = (&clock.cited, spell(before), spell(after));
        faults.add(
            event.row,
            format!("{cited} {what} as the clocks change; write it with an offset, {before} or {after}"),
        );
    }
    starts.into_iter().map(|start| Some(start?.earliest)).collect()
}

fn place_all(events: &[Event], options: &Options, faults: &mut Faults) -> Vec<Option<Start>> {
    let order = options.date_order.or_else(|| evident_order(events));
    // `day` is the date last written, plus the midnights since.
    let (mut written, mut day, mut previous) = (None, options.date, None);
    // A missing option is told once, or it would bury the other faults.
    let (mut told_date, mut told_zone) = (false, false);
    let mut next = |event: &Event| {
        let mut is_new_date = false;
        if let Some(date) = &event.when.date {
            let date = faults.keep(event.row, choose(date, order));
            is_new_date = date != written;
            if is_new_date || date.is_none() || event.when.time.as_ref().is_some_and(|clock| clock.is_dated) {
                (written, day, told_date) = (date, date, true);
            }
        }
        let Some(clock) = &event.when.time else {
            previous = previous.filter(|_| !is_new_date);
            return None;
        };
        let zone = clock.offset.map(TimeZone::fixed).or_else(|| options.time_zone.clone());
        if zone.is_none() && !std::mem::replace(&mut told_zone, true) {
            faults.add(
                event.row,
                format!("{} has no offset; give `time_zone`, such as Europe/Berlin", clock.cited),
            );
        }
        if day.is_none() && !std::mem::replace(&mut told_date, true) {
            faults.add(event.row, format!("{} has no date; give `date`, such as 2027-03-04", clock.cited));
        }
        let is_fixed = is_new_date || clock.is_dated;
        let start = faults.keep(event.row, place(clock, day.as_mut()?, &zone?, previous, is_fixed))?;
        previous = Some(start.earliest);
        Some(start)
    };
    events.iter().map(&mut next).collect()
}

/// Moves `day` on if midnight has passed since `previous`, unless the row's date `is_fixed`.
fn place(
    clock: &Clock,
    day: &mut Date,
    zone: &TimeZone,
    previous: Option<Timestamp>,
    is_fixed: bool,
) -> Result<Start, String> {
    let out_of_range = |_| format!("{} is out of range; correct its date", clock.cited);
    let on = |day: Date| {
        let time =
            zone.to_ambiguous_timestamp(day.to_datetime(Time::midnight()).checked_add(clock.since_midnight)?);
        Ok::<_, jiff::Error>(Start {
            earliest: time.earlier()?,
            latest: time.later()?,
            change: time.offset(),
        })
    };
    let mut start = on(*day).map_err(out_of_range)?;
    let Some(previous) = previous else { return Ok(start) };
    if !is_fixed && previous.duration_since(start.latest) >= LEAST_ROLLOVER {
        *day = day.tomorrow().map_err(out_of_range)?;
        start = on(*day).map_err(out_of_range)?;
    }
    if !is_fixed && start.latest < previous {
        return Err(format!(
            "{} is earlier than the start above it; correct it, or give its date if it is on the next day",
            clock.cited
        ));
    }
    if start.earliest <= previous && previous <= start.latest {
        start.earliest = start.latest;
    }
    Ok(start)
}

/// What the dates that can be read only one way show, if they agree.
fn evident_order(events: &[Event]) -> Option<DateOrder> {
    let days = || events.iter().filter_map(|event| event.when.date.as_ref());
    match (days().any(|day| day.month_first.is_none()), days().any(|day| day.day_first.is_none())) {
        (true, false) => Some(DateOrder::DayFirst),
        (false, true) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

fn choose(day: &Day, order: Option<DateOrder>) -> Result<Date, String> {
    let cited = &day.cited;
    let date = match (order, day.day_first, day.month_first) {
        (Some(DateOrder::DayFirst), date, _) | (Some(DateOrder::MonthFirst), _, date) => date,
        (None, Some(one), Some(other)) if one != other => {
            let [one, other] = [one, other].map(|date| date.strftime("%-d %B %Y"));
            return Err(format!(
                "{cited} can be {one} or {other}; give `date_order` as day_first or month_first"
            ));
        }
        (None, one, other) => one.or(other),
    };
    date.ok_or_else(|| {
        format!("{cited} is not a date in the order that `date_order` gives; correct one of them")
    })
}

fn spell(offset: Offset) -> String {
    let minutes = offset.seconds().abs() / 60;
    format!("{}{:02}:{:02}", if offset.is_negative() { '-' } else { '+' }, minutes / 60, minutes % 60)
}
