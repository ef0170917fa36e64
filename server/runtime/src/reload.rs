//! Takes on what has changed in the configuration file while the server runs, by the same rules as a start.

use lamina_model::settings::ChannelDocument;

use crate::restore::keep_or_rename;
use crate::store::{Kind, Record, StoredChannel};
use crate::{Condition, Error, Runtime};

impl Runtime {
    /// Whether the file had the channel just so when it was last read.
    pub fn knows(&self, name: &str, document: &ChannelDocument) -> bool {
        self.configured.lock().get(name) == Some(document)
    }

    /// A fault changes nothing. Its field starts with its channel's name.
    pub fn reload(&self, file: &[(String, ChannelDocument)]) -> Result<(), Error> {
        let mut configured = self.configured.lock();
        let changed: Vec<_> =
            file.iter().filter(|(name, document)| configured.get(name) != Some(document)).collect();
        let wanted = changed.iter().map(|(name, after)| {
            let before = configured.get(name).filter(|_| self.channel(name).is_ok());
            (name.clone(), after.settings.clone(), (before.cloned(), after.clone()))
        });
        let is_leaving =
            |name: &&String| file.iter().all(|(kept, _)| kept != *name) && self.channel(name).is_ok();
        self.change_channels(
            wanted.collect(),
            configured.keys().filter(is_leaving).count(),
            |channel, (before, after)| {
                channel.prepare_change(&Condition::default(), None, None, |old| {
                    let (layers, running) = (old.layers.unwrap_or_default(), old.outputs.unwrap_or_default());
                    let mut merged = StoredChannel {
                        settings: old.settings,
                        layers,
                        outputs: running.clone(),
                        ..StoredChannel::default()
                    };
                    let has_new_schedule = merged.merge(before, after).contains(&"schedule".into());
                    for (name, output) in &mut merged.outputs {
                        keep_or_rename(output, running.get(name), &self.shared.recordings);
                    }
                    let StoredChannel { settings, layers, outputs, schedule, .. } = merged;
                    Ok((
                        ChannelDocument { settings, layers: Some(layers), outputs: Some(outputs), schedule },
                        has_new_schedule,
                    ))
                })
            },
        )?;
        let before = std::mem::replace(&mut *configured, file.iter().cloned().collect());
        let gone: Vec<_> = before.keys().filter(|&name| !configured.contains_key(name)).collect();
        // It may have been deleted already.
        gone.iter().for_each(|name| drop(self.delete_channel(name, &Condition::default())));
        let names = changed.iter().map(|(name, _)| name).chain(gone);
        self.shared.store.save(
            names.map(|name| Record::of("", Kind::Configured, name, configured.get(name).cloned())).collect(),
            true,
        );
        self.shared.store.flush()
    }
}
