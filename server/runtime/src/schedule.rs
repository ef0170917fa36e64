//! What is worked out about a schedule away from its channel's thread.

pub(crate) mod catch_up;
pub(crate) mod check;
pub(crate) mod guide;

use std::sync::Weak;

use jiff::Timestamp;
use lamina_engine::{Grid, Timetable};
use lamina_library::Measures;
use lamina_model::Error;
use lamina_model::settings::{Channel, Fields, Invalid, Schedule, ScheduleEvent, Secondary, Source};
use lamina_model::time::Span;

use crate::edit::parse::parse_request;
use crate::edit::sketch::Sketch;
use crate::edit::{Edit, LayerEdit, OutputEdit, Request};

const SURVEY_AHEAD: Span = Span::millis(48 * 3_600_000);

/// A stretch of a schedule. Each use has its own defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Period {
    pub from: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

pub(crate) fn secondary_requests(secondary: &Secondary, channel: &str) -> Result<Vec<Request>, Error> {
    let requests = secondary.requests.iter().enumerate().map(|(index, request)| {
        let parsed =
            parse_request(&request.method, &request.path, Fields(request.body.clone()), Some(channel));
        let (_, edit) = parsed.map_err(|invalid| Error::from(invalid).in_request(index))?;
        Ok(Request::from(edit).unattended())
    });
    requests.collect()
}

/// Whether it would take off what is not there, which need not fail the rest of its secondary event.
pub(crate) fn finds_nothing_to_remove(edit: &Edit, channel: &Sketch) -> bool {
    match edit {
        Edit::Layer(number, LayerEdit::Delete(_)) => !channel.layers.contains_key(number),
        Edit::Layer(number, LayerEdit::Uncue) => {
            channel.layers.get(number).is_none_or(|layer| layer.cue.is_none())
        }
        Edit::Output(name, OutputEdit::Delete) => !channel.outputs.contains_key(name),
        _ => false,
    }
}

/// Its files need not be there yet, but their paths must stay in their folders.
fn check_paths(source: &Source, measures: &Measures) -> Result<(), Invalid> {
    if let Some(folder) =
        source.playlist().and_then(|playlist| playlist.watch.as_deref()).filter(|&folder| folder != ".")
    {
        measures
            .folder(Default::default())
            .join(folder)
            .map_err(|invalid| Invalid::new("watch", invalid.reason))?;
    }
    for (parent, file) in source.files() {
        for (field, path) in file.paths() {
            measures
                .folder(file.folder)
                .join(path)
                .map_err(|invalid| Invalid::new(field, invalid.reason).under(&parent))?;
        }
    }
    Ok(())
}

pub(crate) fn check_event(event: &ScheduleEvent, channel: &str, measures: &Measures) -> Result<(), Invalid> {
    let paths =
        event.sources().filter_map(|(field, source)| Some(check_paths(source, measures).err()?.under(field)));
    let secondary = event.secondary.iter().enumerate().filter_map(|(index, secondary)| {
        let Err(Error::Invalid(invalid)) = secondary_requests(secondary, channel) else { return None };
        Some(invalid.under(format!("secondary[{index}]")))
    });
    Invalid::all(paths.chain(secondary).collect())
}

/// What the settings cannot tell by themselves.
pub(crate) fn check_events(schedule: &Schedule, channel: &str, measures: &Measures) -> Result<(), Invalid> {
    let filler = schedule
        .filler
        .iter()
        .filter_map(|filler| Some(check_paths(filler, measures).err()?.under("filler")));
    let events = schedule.events.iter().enumerate();
    let events = events.filter_map(|(row, event)| {
        Some(check_event(event, channel, measures).err()?.under(format!("events[{row}]")))
    });
    Invalid::all(filler.chain(events).collect())
}

/// Refuses repeats that start at one time on some day.
pub fn check_repeats(schedule: &Schedule) -> Result<(), Invalid> {
    check_new_repeats(&Timetable::new(schedule.clone()), None)
}

/// The same, but for the pairs that `before` had too.
pub(crate) fn check_new_repeats(timetable: &Timetable, before: Option<&Timetable>) -> Result<(), Invalid> {
    let events = &timetable.schedule.events;
    let was_there = |event: &ScheduleEvent| {
        before
            .and_then(|it| Some(&it.schedule.events[it.index_of(&event.id)?]))
            .is_some_and(|old| old.repeat == event.repeat)
    };
    let new = timetable
        .clashing_repeats()
        .into_iter()
        .filter(|&(one, other)| !was_there(&events[one]) || !was_there(&events[other]));
    let refuse = |(one, other): (usize, usize)| {
        let reason = format!(
            "starts at the same time as events[{one}] ({:?}) on some days; change its time, days, from or until",
            events[one].title()
        );
        Invalid::new(&format!("events[{other}].repeat"), reason)
    };
    Invalid::all(new.map(refuse).collect())
}

pub fn parse_schedule(fields: Fields, channel: &str, measures: &Measures) -> Result<Schedule, Invalid> {
    Schedule::parse(fields.0, |event| check_event(event, channel, measures))
}

/// Measures the files that are coming, in the order that they air, so that none has to wait for that. It ends early
/// once its schedule has been replaced.
pub(crate) fn survey(
    measures: &Measures,
    timetable: &Weak<Timetable>,
    channel: &Channel,
    grid: Grid,
    frame: u64,
) {
    let _ = rustix::process::nice(19);
    let (Some(own), lengths, now) = (timetable.upgrade(), measures.cached(), grid.time_of(frame)) else {
        return;
    };
    let coming = own
        .slots(None, now, &lengths, grid)
        .take_while(|slot| slot.start < now + SURVEY_AHEAD && timetable.strong_count() > 1);
    let events = coming
        .filter(|slot| slot.end().is_none_or(|end| end > now))
        .map(|slot| &own.schedule.events[slot.event]);
    let mut seen = std::collections::HashSet::new();
    for source in
        own.schedule.filler.iter().chain(events.flat_map(|event| event.sources().map(|(_, source)| source)))
    {
        for (_, file) in source
            .files()
            .into_iter()
            .filter(|(_, file)| channel.loudness_lufs.is_some() && seen.insert(&file.path))
        {
            measures.loudness(file, channel.audio_channels);
        }
    }
}
