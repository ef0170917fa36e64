//! The check before air.

use std::collections::{HashMap, HashSet};

use lamina_engine::{Grid, Length, Lengths, Slot, Timetable, length_of};
use lamina_model::playout::{Finding, FindingKind};
use lamina_model::settings::{
    Break, FileSource, Invalid, PlaylistSource, Schedule, ScheduleEvent, Source, Transition,
};
use lamina_model::time::{Rate, Span, WallTime};

use super::guide::MOST_SLOTS;
use super::{Period, check_events};
use crate::Measures;
use crate::measures::Unmeasured;
use crate::source::{template, typesetter};

/// Lengths are written down rounded, and a file's sound may be a little longer than its picture.
const ROUNDING_S: f64 = 0.1;

type Fault = (FindingKind, String);

/// For a schedule that no channel runs.
pub fn check_before_air(
    mut schedule: Schedule,
    channel: &str,
    rate: Rate,
    measures: &Measures,
) -> Result<Vec<Finding>, Invalid> {
    lamina_media::init().map_err(|error| Invalid::new("", error))?;
    check_events(&schedule, channel, measures)?;
    let now = jiff::Timestamp::now();
    schedule.start_first(None, now);
    let grid = Grid { origin: WallTime::ZERO, rate };
    Ok(check_schedule(&Timetable::new(schedule), Period::default(), measures, (grid, now.into())))
}

/// In order of time. By default it covers all that does not repeat, and repeats from now on.
pub(crate) fn check_schedule(
    timetable: &Timetable,
    period: Period,
    measures: &Measures,
    (grid, now): (Grid, WallTime),
) -> Vec<Finding> {
    let (schedule, lengths, rate) = (&timetable.schedule, measures.glance(), grid.rate);
    let first =
        timetable.first_and_last_start().filter(|_| !timetable.repeats()).map_or(now, |(first, _)| first);
    let from = period.from.map_or(first, Into::into);
    let until = period.end(timetable, from);
    let slots = timetable
        .slots(None, from, &lengths, grid)
        .take_while(|slot| until.is_none_or(|until| slot.start < until));

    let mut checker =
        Checker { measures, lengths: &lengths, rate, files: HashMap::new(), graphics: HashMap::new() };
    let filler = schedule.filler.iter().flat_map(|filler| checker.source(filler)).collect::<Vec<_>>();
    let of_filler = |(kind, detail)| Finding { kind, at: None, row: None, id: "filler".into(), detail };
    let mut findings: Vec<_> = filler.into_iter().map(of_filler).collect();
    let finding = |event: usize, at: Option<WallTime>, (kind, detail): Fault| Finding {
        kind,
        at: at.map(Into::into),
        row: Some(event + 1),
        id: schedule.events[event].id.clone(),
        detail,
    };
    findings.extend(timetable.clashing_repeats().into_iter().map(|(lost, other)| {
        let detail =
            format!("{:?} repeats at the same time, and airs in its place", schedule.events[other].title());
        finding(lost, None, (FindingKind::Overlap, detail))
    }));
    // What repeats would say the same every day.
    let (mut aired, mut told) = (vec![false; schedule.events.len()], HashSet::new());
    for slot in slots.take(MOST_SLOTS).filter(|slot| slot.end().is_none_or(|end| end >= from)) {
        if !std::mem::replace(&mut aired[slot.event], true) {
            let faults = checker.event(&schedule.events[slot.event]);
            findings.extend(faults.into_iter().map(|fault| finding(slot.event, Some(slot.start), fault)));
        }
        let timing =
            timing(&slot, schedule, rate).filter(|(_, detail)| told.insert((slot.event, detail.clone())));
        findings.extend(timing.map(|fault| finding(slot.event, slot.end().or(Some(slot.start)), fault)));
    }
    // They may air after all, if what comes before them is shorter than it says.
    for event in (0..aired.len()).filter(|&event| !aired[event] && period.from.or(period.until).is_none()) {
        findings.extend(
            checker.event(&schedule.events[event]).into_iter().map(|fault| finding(event, None, fault)),
        );
    }
    findings
}

/// Between the end of an event and what comes after it.
fn timing(slot: &Slot, schedule: &Schedule, rate: Rate) -> Option<Fault> {
    let cover =
        if schedule.filler.is_some() { "filler plays" } else { "nothing plays, since there is no filler," };
    let name = |event: usize| format!("{:?}", schedule.events[event].title());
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

struct Checker<'a> {
    measures: &'a Measures,
    lengths: &'a dyn Lengths,
    rate: Rate,
    /// So that a broken file is opened only once.
    files: HashMap<(bool, String), Option<Fault>>,
    graphics: HashMap<String, Option<Fault>>,
}

impl Checker<'_> {
    fn event(&mut self, event: &ScheduleEvent) -> Vec<Fault> {
        let mut faults = self.source(&event.source);
        let is_sound = faults.is_empty();
        faults.extend(event.sources().skip(1).flat_map(|(_, source)| self.source(source)));
        faults.extend(event.breaks.iter().filter_map(|stop| self.overfull(stop)));
        faults.extend(event.transition.iter().flat_map(|transition| self.transition(transition)));
        for request in event.secondary.iter().flat_map(|secondary| &secondary.requests) {
            let source =
                request.body.get("source").and_then(|source| serde_json::from_value(source.clone()).ok());
            faults.extend(source.iter().flat_map(|source| self.source(source)));
        }
        if let Length::Known(length) = length_of(&event.source, self.lengths, self.rate)
            && is_sound
        {
            let beyond = |seconds: &f64| *seconds > length.seconds() + ROUNDING_S;
            let lasts = format!("its source lasts {:.2} s", length.seconds());
            let duration = event
                .duration_s
                .filter(beyond)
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
        let spots =
            Source::Playlist(Box::new(PlaylistSource { items: stop.items.clone(), ..Default::default() }));
        let (Length::Known(length), duration_s) =
            (length_of(&spots, self.lengths, self.rate), stop.duration_s?)
        else {
            return None;
        };
        let detail = format!(
            "the break at {} s lasts {duration_s} s, but its items last {:.2} s",
            stop.at_s,
            length.seconds()
        );
        (length.seconds() > duration_s + ROUNDING_S).then_some((FindingKind::Overlap, detail))
    }

    fn transition(&mut self, transition: &Transition) -> Vec<Fault> {
        let paths = match transition {
            Transition::Wipe(wipe) => [wipe.mask_path.as_ref(), None],
            Transition::Stinger(stinger) => [stinger.path.as_ref(), stinger.matte_path.as_ref()],
            _ => [None, None],
        };
        paths.into_iter().flatten().filter_map(|path| self.file(&FileSource::at(path))).collect()
    }

    fn source(&mut self, source: &Source) -> Vec<Fault> {
        let folder = source.playlist().and_then(|playlist| playlist.watch.as_deref());
        let watched = folder.and_then(|folder| match self.measures.list(folder) {
            Err(invalid) => Some(invalid.reason),
            Ok(items) => items.is_empty().then(|| format!("`{folder}` has no files")),
        });
        let items =
            source.playlist().into_iter().flat_map(|playlist| playlist.items.iter()).map(|item| &item.source);
        let graphics = Vec::from_iter(items.chain([source]).filter_map(|source| self.graphic(source)));
        let files =
            source.files().into_iter().filter_map(|(_, file)| self.file(file).or_else(|| self.trim(file)));
        files.chain(graphics).chain(watched.map(|detail| (FindingKind::Missing, detail))).collect()
    }

    /// A page is not run.
    fn graphic(&mut self, source: &Source) -> Option<Fault> {
        let media = self.measures.folder(Default::default());
        let unplayable = |invalid: Invalid| (FindingKind::Unplayable, invalid.to_string());
        match source {
            Source::Text(text) => {
                let known = self.graphics.entry(format!("font {}", text.font.as_ref()?));
                known.or_insert_with(|| typesetter(media, text, 1080).err().map(unplayable)).clone()
            }
            Source::Html(page) => {
                let path = page.path.as_ref()?;
                let known = self.graphics.entry(format!("page {path:?} {}", page.data));
                let check = || match media.find(path) {
                    Err(invalid) => Some((FindingKind::Missing, invalid.reason)),
                    Ok(_) => {
                        template(media, page).and_then(|it| it.check_data(&page.data)).err().map(unplayable)
                    }
                };
                known.or_insert_with(check).clone()
            }
            _ => None,
        }
    }

    fn file(&mut self, file: &FileSource) -> Option<Fault> {
        let folder = self.measures.folder(file.folder);
        let beside = file.paths().skip(1).find_map(|(_, path)| folder.find(path).err());
        let key = (file.folder == Default::default(), file.path.clone());
        let own = self.files.entry(key).or_insert_with(|| match self.measures.of(file).err()? {
            Unmeasured::Missing(invalid) => Some((FindingKind::Missing, invalid.reason)),
            Unmeasured::Unplayable(invalid) => Some((FindingKind::Unplayable, invalid.reason)),
        });
        own.clone().or(beside.map(|invalid| (FindingKind::Missing, invalid.reason)))
    }

    fn trim(&self, file: &FileSource) -> Option<Fault> {
        let (Length::Known(length), false) = (self.lengths.of_file(file), file.growing) else { return None };
        let (field, seconds) = match file.out_s {
            _ if file.in_s >= length.seconds() => ("in_s", file.in_s),
            out_s => ("out_s", out_s.filter(|&out_s| out_s > length.seconds() + ROUNDING_S)?),
        };
        Some((
            FindingKind::Trim,
            format!("{field} is {seconds}, but `{}` lasts {:.2} s", file.path, length.seconds()),
        ))
    }
}
