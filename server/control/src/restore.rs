//! Starts the channels from what was stored and what the configuration file says.
//!
//! The store remembers the file as it was at the last start. Whatever has been changed in the file since then wins;
//! for all else the store does, since it has what operators did.

pub(crate) mod schedule;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering;
use std::thread;

use lamina_edits::Condition;
use lamina_model::Error;
use lamina_model::settings::{Batch, ChannelDocument, Clock, Invalid};
use lamina_outputs::give_new_name;
use lamina_store::{Kind, Record, Stored, StoredBatch, StoredChannel};
use serde_json::json;

use crate::station::Station;

/// What has come from the file at this start: a channel's name, and a part of it like `layers.10`, or "" for its settings.
type Fresh = BTreeSet<(String, String)>;

/// Returns what the store must be told besides.
fn merge_file(stored: &mut Stored, file: &[(String, ChannelDocument)], fresh: &mut Fresh) -> Vec<Record> {
    let mut records = Vec::new();
    for (name, document) in file {
        let before = stored.configured.remove(name);
        if before.as_ref() == Some(document) {
            if !stored.channels.contains_key(name) {
                tracing::warn!(
                    "channel `{name}` stays deleted; change it in the configuration file to have it back"
                );
            }
            continue;
        }
        let before = before.filter(|_| stored.channels.contains_key(name));
        let parts = merge_channel(stored.channels.entry(name.clone()).or_default(), before, document.clone());
        fresh.extend(parts.into_iter().map(|part| (name.clone(), part)));
        records.push(Record::of("", Kind::Configured, name, Some(document.clone())));
    }
    for name in std::mem::take(&mut stored.configured).into_keys() {
        tracing::info!("channel `{name}` has gone from the configuration file, and is removed");
        stored.channels.remove(&name);
        records.extend([Record::of("", Kind::Configured, &name, None::<()>), Record::Forget(name)]);
    }
    records
}

/// Makes the change from `before` to `after`, and returns the parts that it has set.
pub(crate) fn merge_channel(
    stored: &mut StoredChannel,
    before: Option<ChannelDocument>,
    after: ChannelDocument,
) -> Vec<String> {
    let (mut settings, old) = (json!(stored.settings), before.as_ref().map(|before| json!(before.settings)));
    let mut parts = Vec::new();
    for (field, value) in json!(after.settings).as_object().into_iter().flatten() {
        let is_kept = value.is_null() && matches!(&**field, "epoch" | "device");
        if old.as_ref().is_none_or(|old| old[field] != *value) && !is_kept {
            settings[field] = value.clone();
            parts.push(String::new());
        }
    }
    stored.settings = serde_json::from_value(settings).expect("each field came from a channel");
    let before = before.unwrap_or_default();
    let sources: BTreeMap<_, _> =
        stored.layers.iter().map(|(&number, layer)| (number, layer.source.clone())).collect();
    parts.extend(
        merge_members(&mut stored.layers, before.layers, after.layers)
            .map(|number| format!("layers.{number}")),
    );
    // A source that is the same plays on from where it would be.
    stored
        .marks
        .retain(|number, _| stored.layers.get(number).map(|layer| &layer.source) == sources.get(number));
    parts.extend(
        merge_members(&mut stored.outputs, before.outputs, after.outputs)
            .map(|name| format!("outputs.{name}")),
    );
    merge_members(&mut stored.gallery.scenes, before.gallery.scenes, after.gallery.scenes).count();
    merge_members(&mut stored.gallery.macros, before.gallery.macros, after.gallery.macros).count();
    merge_members(&mut stored.gallery.highlights, before.gallery.highlights, after.gallery.highlights)
        .count();
    if before.schedule != after.schedule {
        let own = stored.schedule.take();
        stored.schedule = match (&own, after.schedule) {
            (Some(own), Some(after)) => Some(schedule::merged(own, before.schedule.as_ref(), &after)),
            (_, after) => after,
        };
        stored.marked_schedule = own;
        parts.push("schedule".into());
    }
    parts
}

fn merge_members<K: Ord + Clone, T: PartialEq>(
    members: &mut BTreeMap<K, T>,
    before: Option<BTreeMap<K, T>>,
    after: Option<BTreeMap<K, T>>,
) -> impl Iterator<Item = K> + use<K, T> {
    let (before, mut after) = (before.unwrap_or_default(), after.unwrap_or_default());
    members.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    after.retain(|key, member| before.get(key) != Some(member));
    let set: Vec<_> = after.keys().cloned().collect();
    members.extend(after);
    set.into_iter()
}

impl Station {
    /// `file` is the configuration file's channels, if there is one. A fault in what has changed there stops the
    /// start, with nothing stored; its field is below `channels`. Any other is logged, and shows in a status.
    pub fn restore(
        &self,
        mut stored: Stored,
        file: Option<&[(String, ChannelDocument)]>,
    ) -> Result<(), Error> {
        let mut fresh = Fresh::new();
        self.has_file.store(file.is_some(), Ordering::Relaxed);
        self.measures().remember(std::mem::take(&mut stored.measures));
        self.replace_facts(std::mem::take(&mut stored.media));
        self.adopt_webhooks(std::mem::take(&mut stored.webhooks));
        self.services
            .store
            .save(file.map(|file| merge_file(&mut stored, file, &mut fresh)).unwrap_or_default(), true);
        *self.configured.lock() =
            file.map_or(std::mem::take(&mut stored.configured), |file| file.iter().cloned().collect());
        let judge = |name: &str, part: String, error: Error| {
            let error = error.under(&part).under(name);
            if fresh.contains(&(name.into(), part)) {
                return Err(error);
            }
            tracing::error!(channel = name, "not restored: {error}");
            Ok(())
        };
        // All are made empty first, so that a route may name one that comes later.
        let (mut started, mut batches) = (Vec::new(), Vec::new());
        for (name, mut channel) in stored.channels {
            for (output, settings) in &mut channel.outputs {
                give_new_name(
                    settings,
                    &self.recordings().folder,
                    fresh.contains(&(name.clone(), format!("outputs.{output}"))),
                );
            }
            // As on a machine that has lost its clock.
            let is_ahead = channel.settings.clock == Clock::Realtime
                && channel.settings.epoch > Some(self.services.clock.now());
            channel.settings.epoch.take_if(|_| is_ahead && !fresh.contains(&(name.clone(), String::new())));
            let bare = channel.settings.clone().into();
            match self.put_channel(&name, bare, &Condition::default()).and_then(|_| self.channel(&name)) {
                Ok(running) => {
                    running.resume_count(channel.frame)?;
                    batches.extend(channel.batches.drain(..).map(|batch| (name.clone(), batch)));
                    started.push((running, channel));
                }
                Err(error) => judge(&name, String::new(), error)?,
            }
        }
        thread::scope(|scope| {
            let restoring = started.into_iter().map(|(running, channel)| {
                (running.clone(), scope.spawn(move || running.restore(channel, false)))
            });
            for (running, thread) in Vec::from_iter(restoring) {
                let faults =
                    thread.join().map_err(|_| Invalid::new(running.name(), "it could not be started"))??;
                faults.into_iter().try_for_each(|(part, error)| judge(running.name(), part, error))?;
            }
            Ok::<_, Error>(())
        })?;
        self.restore_batches(batches);
        // Parts may have failed only because of that, and must not be stored as gone.
        if self.is_stopping.load(Ordering::SeqCst) {
            return Ok(());
        }
        // Not awaited: until it commits the store is as it was found, and a slow disk must not delay the start.
        self.services.store.begin_writing();
        Ok(())
    }

    /// Each goes to those of its channels where it had not yet landed. One whose time has passed lands at once.
    fn restore_batches(&self, mut parts: Vec<(String, StoredBatch)>) {
        let failed =
            BTreeSet::from_iter(parts.iter().filter(|(_, part)| part.has_failed).map(|(_, part)| part.id));
        parts.retain(|(_, part)| !failed.contains(&part.id));
        parts.sort_by_key(|(_, part)| (part.frame, part.id));
        while let Some((_, StoredBatch { id, first_channel, batch, .. })) = parts.first().cloned() {
            let channels: Vec<_> =
                parts.extract_if(.., |(_, part)| part.id == id).map(|(channel, _)| channel).collect();
            self.resume_batch(id, Batch { apply_late: true, ..batch }, first_channel, channels);
        }
    }
}
