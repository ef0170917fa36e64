//! Takes on what has changed in the configuration file while the server runs, by the same rules as a start. A server with
//! no file can have channels declared to it in the same way.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use lamina_edits::Condition;
use lamina_model::Error;
use lamina_model::settings::{ChannelDocument, Gallery};
use lamina_outputs::keep_or_rename;
use lamina_store::{Kind, Record, StoredChannel};
use parking_lot::MutexGuard;

use crate::restore::merge_channel;
use crate::station::Station;

impl Station {
    /// Whether the file had the channel just so when it was last read.
    pub fn knows(&self, name: &str, document: &ChannelDocument) -> bool {
        self.configured.lock().get(name) == Some(document)
    }

    /// A fault changes nothing. Its field starts with its channel's name.
    pub fn reload(&self, file: &[(String, ChannelDocument)]) -> Result<(), Error> {
        self.take_on(&mut self.lock_declared(), file)
    }

    pub(crate) fn has_file(&self) -> bool {
        self.has_file.load(Ordering::Relaxed)
    }

    /// Those that are there.
    pub fn declared(&self) -> Vec<String> {
        self.configured.lock().keys().filter(|name| self.channel(name).is_ok()).cloned().collect()
    }

    /// As if the file had it so, or no longer had it. One that has been deleted comes back.
    pub fn declare(&self, name: &str, document: Option<ChannelDocument>) -> Result<(), Error> {
        if self.has_file() {
            return Err(Error::conflict(
                "this server's channels are declared by its configuration file; change that, or use /v1/channels",
            ));
        }
        let mut configured = self.lock_declared();
        if document.is_none() && !configured.contains_key(name) {
            return Err(Error::NotFound(format!("no channel `{name}` has been declared")));
        } else if document.is_some() && self.channel(name).is_err() {
            configured.remove(name);
        }
        let others = configured
            .iter()
            .filter(|(other, _)| *other != name)
            .map(|(name, document)| (name.clone(), document.clone()));
        let file = Vec::from_iter(others.chain(document.map(|document| (name.into(), document))));
        self.take_on(&mut configured, &file)
    }

    /// On a standby, so that it knows what has changed in the next declaration or reload. It changes no channel.
    pub fn set_declared(&self, theirs: BTreeMap<String, ChannelDocument>) {
        let mut configured = self.lock_declared();
        let names =
            configured.keys().chain(theirs.keys()).filter(|name| configured.get(*name) != theirs.get(*name));
        self.store_declared(names, &theirs);
        *configured = theirs;
    }

    fn store_declared<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
        all: &BTreeMap<String, ChannelDocument>,
    ) {
        let records = names.map(|name| Record::of("", Kind::Configured, name, all.get(name).cloned()));
        self.services.store.save(records.collect(), true);
    }

    fn lock_declared(&self) -> MutexGuard<'_, BTreeMap<String, ChannelDocument>> {
        let configured = self.configured.lock();
        let mut revision = self.declared_revision.lock();
        *revision = self.services.revisions.next();
        configured
    }

    fn take_on(
        &self,
        configured: &mut BTreeMap<String, ChannelDocument>,
        file: &[(String, ChannelDocument)],
    ) -> Result<(), Error> {
        let changed: Vec<_> =
            file.iter().filter(|(name, document)| configured.get(name) != Some(document)).collect();
        let wanted = changed.iter().map(|(name, after)| {
            let before = configured.get(name).filter(|_| self.channel(name).is_ok());
            (name.clone(), after.settings.clone(), (before.cloned(), after.clone()))
        });
        let is_leaving =
            |name: &&String| file.iter().all(|(kept, _)| kept != *name) && self.channel(name).is_ok();
        let changing = self.change_channels(
            wanted.collect(),
            configured.keys().filter(is_leaving).count(),
            |channel, (before, after)| {
                channel.prepare_change(&Condition::default(), None, None, |old| {
                    let (layers, running) = (old.layers.unwrap_or_default(), old.outputs.unwrap_or_default());
                    let mut merged = StoredChannel {
                        settings: old.settings,
                        layers,
                        outputs: running.clone(),
                        gallery: Gallery::default().replaced_by(old.gallery)?,
                        schedule: channel.schedule().ok().map(|own| (*own.settings).clone()),
                        ..StoredChannel::default()
                    };
                    let has_new_schedule =
                        merge_channel(&mut merged, before, after).contains(&"schedule".into());
                    for (name, output) in &mut merged.outputs {
                        keep_or_rename(output, running.get(name), &self.recordings().folder);
                    }
                    let StoredChannel { settings, layers, outputs, schedule, gallery, .. } = merged;
                    let gallery = gallery.document().whole();
                    let schedule = schedule.filter(|_| has_new_schedule);
                    Ok((
                        ChannelDocument {
                            settings,
                            layers: Some(layers),
                            outputs: Some(outputs),
                            schedule,
                            gallery,
                        },
                        has_new_schedule,
                    ))
                })
            },
            (str::to_owned, |drafts, schedules| self.all_channels.check_sound_of(&drafts, &schedules, true)),
        )?;
        let before = std::mem::replace(configured, file.iter().cloned().collect());
        let gone: Vec<_> = before.keys().filter(|&name| !configured.contains_key(name)).collect();
        // It may have been deleted already.
        gone.iter().for_each(|name| drop(self.delete_channel(name, &Condition::default())));
        self.store_declared(changed.iter().map(|(name, _)| name).chain(gone), configured);
        changing.finish();
        Ok(())
    }
}
