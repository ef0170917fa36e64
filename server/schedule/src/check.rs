//! The check before air. Wherever it can, it asks the code that would refuse a thing at air time.

mod arrivals;
pub(crate) mod auto_cues;
pub(crate) mod secondary;
pub(crate) mod sources;
pub(crate) mod surroundings;

use std::collections::HashSet;

use lamina_edits::{Draft, GalleryDraft, LayerDraft, Limits};
use lamina_engine::{Grid, Length, Planner, Slot, Tap, Timetable, length_of};
use lamina_graphics::{Browser, BrowserSettings};
use lamina_library::Measures;
use lamina_model::playout::{Finding, FindingKind, Period};
use lamina_model::settings::{
    Break, ChannelDocument, Gallery, Invalid, PlaylistSource, RouteSource, ScheduleEvent, Source,
};
use lamina_model::time::{Rate, Span, WallTime};
use lamina_sources::{Router, no_channel};

use self::arrivals::late_files;
use self::secondary::Rehearsal;
use self::sources::Checker;
use self::surroundings::{Fault, ROUNDING_S, Surroundings};
use crate::guide::{MOST_SLOTS, end_of};
use crate::validate::check_events;

/// Beyond this, the present speed of transfers says nothing.
const ARRIVALS_AHEAD: Span = Span::millis(48 * 3_600_000);

/// A server that is not running.
pub struct ServerAtRest<'a> {
    /// Their names. With none, nothing is known of them.
    pub channels: &'a [String],
    pub measures: &'a Measures,
    pub limits: Limits,
    pub browser: BrowserSettings,
}

/// Of a channel's document.
pub fn check_before_air(
    name: &str,
    document: ChannelDocument,
    server: ServerAtRest,
) -> Result<Vec<Finding>, Invalid> {
    let ChannelDocument { settings, layers, outputs, schedule: Some(mut schedule), gallery } = document
    else {
        return Ok(Vec::new());
    };
    let ServerAtRest { channels, measures, limits, .. } = server;
    lamina_media::init().map_err(|error| Invalid::new("", error))?;
    check_events(&schedule, name, measures)?;
    let now = jiff::Timestamp::now();
    schedule.start_first(None, now);
    let grid = Grid { origin: WallTime::ZERO, rate: settings.raster().rate };
    let layer = |(number, settings)| (number, LayerDraft { settings, ..LayerDraft::default() });
    let (layers, outputs) = (layers.into_iter().flatten().map(layer).collect(), outputs.unwrap_or_default());
    let channel = Draft {
        name: name.into(),
        settings,
        layers,
        outputs,
        schedule_layer: None,
        gallery: GalleryDraft {
            saved: Gallery::default().replaced_by(gallery)?.into(),
            ..GalleryDraft::default()
        },
        frame: 0,
        device: String::new(),
        encoders: Default::default(),
    };
    let (browser, is_known) = (Browser::default(), !channels.is_empty());
    browser.set(server.browser);
    let open_route = |route: &RouteSource, into| match is_known && !channels.contains(&route.channel) {
        true => Err(no_channel(route).into()),
        false => Router::default().open_or_await(route, (name, into), "").map(drop),
    };
    let surroundings =
        Surroundings { channel, is_known, measures, limits, browser: &browser, open_route: &open_route };
    let timetable = Timetable::new(schedule).with_facts(measures);
    Ok(check_schedule(&timetable, Period::default(), &surroundings, (grid, now.into())))
}

/// In order of time. By default it covers all that does not repeat, and repeats from now on.
pub fn check_schedule(
    timetable: &Timetable,
    period: Period,
    surroundings: &Surroundings,
    (grid, now): (Grid, WallTime),
) -> Vec<Finding> {
    let (schedule, lengths, rate) = (&timetable.schedule, surroundings.measures.cached(), grid.rate);
    let first =
        timetable.first_and_last_start().filter(|_| !timetable.repeats()).map_or(now, |(first, _)| first);
    let from = period.from.map_or(first, Into::into);
    let until = end_of(period, timetable, from);
    let slots = timetable
        .slots(None, from, &lengths, grid)
        .take_while(|slot| until.is_none_or(|until| slot.start < until));

    let (mut checker, layer) = (Checker::new(surroundings, &lengths), Tap::Layer(schedule.layer));
    let mut rehearsal = Rehearsal::new(surroundings, schedule.layer, now);
    // What airs before then may make any layer.
    rehearsal.is_known &= period.from.is_none() || from <= now;
    let mut findings = Vec::new();
    for (field, source) in schedule.shared_sources() {
        let finding = |(kind, detail)| Finding { kind, at: None, row: None, id: field.into(), detail };
        findings.extend(checker.source(source, layer).into_iter().map(finding));
    }
    let finding = |event: usize, at: Option<WallTime>, (kind, detail): Fault| Finding {
        kind,
        at: at.map(Into::into),
        row: Some(event + 1),
        id: schedule.events[event].id.clone(),
        detail,
    };
    findings.extend(timetable.clashing_repeats().into_iter().map(|(lost, other)| {
        let detail = format!(
            "{:?} repeats at the same time, and airs in its place",
            timetable.event_at(other).title()
        );
        finding(lost, None, (FindingKind::Overlap, detail))
    }));
    let mut planner = Planner::new(timetable, None, &lengths, (rate, from));
    // What repeats would say the same every day.
    let (mut aired, mut told) = (vec![false; schedule.events.len()], HashSet::new());
    for slot in slots.take(MOST_SLOTS).filter(|slot| slot.end().is_none_or(|end| end >= from)) {
        if !std::mem::replace(&mut aired[slot.event], true) {
            let faults = checker.event(timetable.event_at(slot.event), layer);
            findings.extend(faults.into_iter().map(|fault| finding(slot.event, Some(slot.start), fault)));
        }
        let event = timetable.event_at(slot.event);
        let takes_whole_items = event.source.playlist().is_some_and(|playlist| playlist.whole_items);
        let none_fits = takes_whole_items
            && planner
                .items(&slot, [slot.start, slot.end().unwrap_or(slot.start)])
                .is_some_and(|items| items.is_empty());
        let unfit =
            "its next item does not fit in its time, so with whole_items nothing plays; give it more time";
        if none_fits && told.insert((slot.event, unfit.into())) {
            findings.push(finding(slot.event, Some(slot.start), (FindingKind::Gap, unfit.into())));
        }
        let mut refused = rehearsal.play(&schedule.events[slot.event], Some(&slot), &mut checker);
        refused.retain(|(_, detail)| told.insert((slot.event, detail.clone())));
        findings.extend(refused.into_iter().map(|fault| finding(slot.event, Some(slot.start), fault)));
        let timing =
            timing(&slot, timetable, rate).filter(|(_, detail)| told.insert((slot.event, detail.clone())));
        findings.extend(timing.map(|fault| finding(slot.event, slot.end().or(Some(slot.start)), fault)));
    }
    let last = until.map_or(now + ARRIVALS_AHEAD, |until| until.min(now + ARRIVALS_AHEAD));
    let first = period.from.map_or(WallTime::ZERO, Into::into);
    for late in late_files(timetable, (surroundings.measures, &lengths), (grid, now), [first, last]) {
        findings.insert(findings.iter().position(|other| other.at > late.at).unwrap_or(findings.len()), late);
    }
    // They may air after all, if what comes before them is shorter than it says.
    for event in (0..aired.len()).filter(|&event| !aired[event] && period.from.or(period.until).is_none()) {
        let mut faults = checker.event(timetable.event_at(event), layer);
        faults.extend(rehearsal.play(&schedule.events[event], None, &mut checker));
        findings.extend(faults.into_iter().map(|fault| finding(event, None, fault)));
    }
    findings
}

/// Between the end of an event and what comes after it.
fn timing(slot: &Slot, timetable: &Timetable, rate: Rate) -> Option<Fault> {
    let schedule = &timetable.schedule;
    let cover =
        if schedule.filler.is_some() { "filler plays" } else { "nothing plays, since there is no filler," };
    let name = |event: usize| format!("{:?}", timetable.event_at(event).title());
    let unaired =
        || schedule.events[slot.event + 1..].iter().take_while(|event| !event.is_hard_start()).count();
    let lost = || {
        if slot.has_follow_on {
            format!(", and the {} follow-on(s) after it never air", unaired())
        } else {
            String::new()
        }
    };
    Some(match (slot.own_end, slot.cut) {
        (None, _) if slot.has_follow_on => {
            (FindingKind::Overlap, format!("it has no end{}; give it a duration_s", lost()))
        }
        (None, _) => return None,
        (Some(end), Some((cut, by))) if end - cut >= rate.span(1) => (
            FindingKind::Overlap,
            format!("{} cuts off its last {:.2} s{}", name(by), (end - cut).seconds(), lost()),
        ),
        (Some(end), Some((cut, by))) if slot.has_follow_on && end >= cut - Span::micros(1) => {
            (FindingKind::Overlap, format!("{} starts as it ends{}", name(by), lost()))
        }
        _ if slot.has_follow_on => return None,
        (Some(end), Some((cut, by))) if cut - end >= rate.span(1) - Span::micros(1) => (
            FindingKind::Gap,
            format!("{cover} for {:.2} s after it, until {}", (cut - end).seconds(), name(by)),
        ),
        (Some(_), Some(_)) => return None,
        (Some(_), None) => (FindingKind::Gap, format!("it is the last event, and {cover} from then on")),
    })
}

fn spots(stop: &Break) -> Source {
    Source::Playlist(Box::new(PlaylistSource { items: stop.items.clone(), ..Default::default() }))
}

impl Checker<'_> {
    fn event(&mut self, event: &ScheduleEvent, layer: Tap) -> Vec<Fault> {
        let mut faults = self.source(&event.source, layer);
        let is_sound = faults.is_empty();
        for stop in &event.breaks {
            faults.extend(self.source(&spots(stop), layer).into_iter().chain(self.overfull(stop)));
        }
        faults.extend(event.transition.iter().flat_map(|transition| self.transition(transition)));
        let offsets = event.secondary.iter().map(|secondary| secondary.offset_s);
        if let Some((offset_s, duration_s)) =
            offsets.reduce(f64::max).zip(event.duration_s).filter(|(at, end)| at > end)
        {
            let detail =
                format!("a secondary event's offset_s is {offset_s}, but duration_s is {duration_s}");
            faults.push((FindingKind::Trim, detail));
        }
        if let Length::Known(length) = length_of(&event.source, self.lengths, self.rate)
            && is_sound
        {
            let beyond = |seconds: &f64| *seconds > length.seconds() + ROUNDING_S;
            let lasts = format!("its source lasts {:.2} s", length.seconds());
            let is_rest_meant = event.source.playlist().is_some_and(|list| list.whole_items);
            let duration = event
                .duration_s
                .filter(|seconds| beyond(seconds) && !is_rest_meant)
                .map(|duration_s| format!("duration_s is {duration_s}, but {lasts}"));
            let stop = event
                .breaks
                .iter()
                .map(|stop| stop.at_s)
                .find(beyond)
                .map(|at_s| format!("a break is at {at_s} s, but {lasts}"));
            let offset = event.secondary.iter().map(|secondary| secondary.offset_s).find(beyond);
            let offset =
                offset.map(|offset_s| format!("a secondary event's offset_s is {offset_s}, but {lasts}"));
            faults.extend(
                [duration, stop, offset].into_iter().flatten().map(|detail| (FindingKind::Trim, detail)),
            );
        }
        faults
    }

    fn overfull(&self, stop: &Break) -> Option<Fault> {
        let length = length_of(&spots(stop), self.lengths, self.rate).known()?;
        let duration_s = stop.duration_s?;
        let detail = format!(
            "the break at {} s lasts {duration_s} s, but its items last {:.2} s",
            stop.at_s,
            length.seconds()
        );
        (length.seconds() > duration_s + ROUNDING_S).then_some((FindingKind::Overlap, detail))
    }
}
