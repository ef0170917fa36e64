//! Deletes a file of the media or recordings folder, unless it is still to air.

pub(crate) mod search;

use std::fs;
use std::path::Path;

use lamina_library::refuse;
use lamina_model::Error;
use lamina_model::settings::{Layer, ScheduleEvent, Source};
use lamina_model::status::{LayerReport, LayerState};
use serde_json::json;

use self::search::FileSearch;
use crate::channel::Channel;
use crate::station::Station;

const MOST_NAMED: usize = 5;

impl Station {
    /// With `force`, whatever uses it.
    pub fn delete_media(&self, path: &str, force: bool) -> Result<(), Error> {
        let (real, named) = (self.library().find(path)?, self.measures().media().join(path)?);
        if force {
            fs::remove_file(named).map_err(|error| refuse(path, format!("cannot be deleted: {error}")))?;
        } else {
            self.check_unused(path, &real)?;
            self.recordings().claims.unless_in_use(path, &real, || fs::remove_file(named))?;
        }
        self.forget_facts(path);
        Ok(())
    }

    /// With `force`, even if it is still to air, but never while it is open.
    pub fn delete_recording(&self, path: &str, force: bool) -> Result<(), Error> {
        let (real, named) = (self.recordings().find(path)?, self.recordings().folder.join(path)?);
        self.recordings().claims.unless_in_use(path, &real, || Ok(()))?;
        let uploads = &self.services.preparer.outputs.uploads;
        if !force {
            self.check_unused(path, &real)?;
            if uploads.is_waiting(path) {
                let reason = "is still to be uploaded; wait for that, or give it up with ?force=true";
                return Err(Error::Conflict(refuse(path, reason)));
            }
        }
        self.recordings().claims.unless_in_use(path, &real, || fs::remove_file(named))?;
        uploads.forget(path);
        Ok(())
    }

    fn check_unused(&self, path: &str, real: &Path) -> Result<(), Error> {
        let (mut search, mut uses) = (FileSearch::new(self.measures(), real), Vec::new());
        let mut note = |channel: &str, place| uses.push(format!("channel `{channel}` needs it for {place}"));
        for channel in self.channels() {
            match places_in(&channel, &mut search) {
                // It has just been removed.
                Err(Error::NotFound(_)) => {}
                places => places?.into_iter().for_each(|place| note(channel.name(), place)),
            }
        }
        for (id, batch) in self.batches.timed() {
            for request in &batch.requests {
                if let Some(field) = search.field_in(&json!(request)) {
                    let channel = request.path.split('/').filter(|part| !part.is_empty()).nth(2);
                    note(channel.unwrap_or_default(), at(format!("the pending batch {id}"), field));
                }
            }
        }
        for (name, facts) in self.measures().all_facts() {
            let field = search.field_in(&json!({"breaks": facts.breaks}));
            uses.extend(field.map(|field| at(format!("the facts of `{name}` name it"), field)));
        }
        if uses.is_empty() {
            return Ok(());
        }
        if uses.len() > MOST_NAMED {
            let more = uses.drain(MOST_NAMED..).len();
            uses.push(format!("and there are {more} more"));
        }
        let remedy = "Take it out there first, or delete it anyway with ?force=true";
        Err(Error::Conflict(refuse(path, format!("is in use: {}. {remedy}", uses.join("; ")))))
    }
}

/// A place, with the field there that names the file unless that is the obvious one.
fn at(place: String, field: String) -> String {
    match field.strip_suffix(".path").unwrap_or(&field) {
        "path" | "source" | "body.source" => place,
        field => format!("{place} ({field})"),
    }
}

fn places_in(channel: &Channel, search: &mut FileSearch) -> Result<Vec<String>, Error> {
    let mut places = Vec::new();
    for (&number, layer) in &channel.report()?.layers {
        places.extend(place_on_layer(channel, layer, search));
        let cued = layer.next.as_ref().and_then(|cue| search.field_in(&json!(cue.settings)));
        places.extend(cued.map(|field| at(format!("the cue of layer {number}"), field)));
    }
    let gallery = channel.snapshot()?.gallery.saved.clone();
    let scenes = gallery.scenes.iter().map(|(name, scene)| (format!("the scene `{name}`"), json!(scene)));
    let macros = gallery.macros.iter().map(|(name, steps)| (format!("the macro `{name}`"), json!(steps)));
    places.extend(
        scenes.chain(macros).filter_map(|(what, settings)| Some(at(what, search.field_in(&settings)?))),
    );
    let Some(coming) = channel.still_to_air() else { return Ok(places) };
    let passing = [
        ("override", json!(coming.overridden_by)),
        ("break", json!({"items": coming.break_items})),
        ("secondary events", json!(coming.owed)),
    ];
    let shared = coming.schedule.shared_sources().map(|(field, source)| (field, json!(source)));
    for (what, settings) in passing.into_iter().chain(shared) {
        places.extend(search.field_in(&settings).map(|field| at(format!("the schedule's {what}"), field)));
    }
    for event in coming.rows.iter().map(|&row| &coming.schedule.events[row]) {
        places.extend(search.field_in(&json!(event)).map(|field| at(in_words(event), field)));
    }
    Ok(places)
}

fn in_words(event: &ScheduleEvent) -> String {
    let time = event.start.map(|start| format!(" at {start}"));
    let time = time.or(event.repeat.as_ref().map(|repeat| format!(", repeated at {}", repeat.time)));
    format!("the scheduled event {:?}{}", event.title(), time.unwrap_or_default())
}

fn place_on_layer(channel: &Channel, layer: &LayerReport, search: &mut FileSearch) -> Option<String> {
    let (number, status, mut settings) = (layer.number, &layer.status.source, layer.settings.clone());
    if let Some(Source::Playlist(playlist)) = &mut settings.source {
        let items = channel.items(number).unwrap_or_default();
        let place = status.item.iter().chain(&status.next_item).find_map(|id| items.position(id));
        let first = match status.state {
            _ if playlist.looped => 0,
            LayerState::Ended if place.is_none() || playlist.shuffle => items.len(),
            _ if playlist.shuffle => 0,
            _ => place.unwrap_or(0),
        };
        for (index, item) in items.iter().enumerate().skip(first) {
            if let Some(field) = search.field_in(&json!(item)) {
                return Some(at(format!("item {} of the playlist on layer {number}", index + 1), field));
            }
        }
        (playlist.items, playlist.watch) = Default::default();
    }
    let is_template = |layer: &Layer| layer.source.as_ref().and_then(Source::page).is_some();
    let field = search.field_in(&json!(settings))?;
    let what =
        if is_template(&settings) && field.starts_with("source") { "the template on layer" } else { "layer" };
    Some(at(format!("{what} {number}"), field))
}
