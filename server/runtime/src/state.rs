//! The whole state as one document, for backup and for version control. It has settings and no positions, so it changes
//! only when somebody changes something.

use std::collections::BTreeMap;

use lamina_model::settings::{
    self, BatchDocument, ChannelDocument, ChannelState, Invalid, Source, StateDocument, parse,
};
use serde_json::json;

use crate::batch::parse_batch;
use crate::channel::Prepared;
use crate::restore::keep_or_rename;
use crate::{Channel, Condition, Error, Runtime, Stored};

impl Stored {
    pub fn into_document(self) -> StateDocument {
        let mut batches = BTreeMap::new();
        let channels = self.channels.into_iter().map(|(name, channel)| {
            batches.extend(
                channel
                    .batches
                    .iter()
                    .map(|part| (part.id, BatchDocument::of(&part.batch, &part.first_channel))),
            );
            let (layers, outputs) = (Some(channel.layers), Some(channel.outputs));
            let document =
                ChannelDocument { settings: channel.settings, layers, outputs, schedule: channel.schedule };
            (name, ChannelState { document, cues: channel.cues })
        });
        StateDocument::new(channels.collect(), batches.into_values().collect())
    }
}

impl Runtime {
    pub fn export(&self) -> StateDocument {
        let channels = self
            .channels()
            .into_iter()
            .filter_map(|channel| Some((channel.name().into(), channel.state().ok()?)));
        StateDocument::new(
            channels.collect(),
            self.timed_batches().into_iter().map(|(_, batch)| batch).collect(),
        )
    }

    /// Makes the server as the document says, and touches only what differs. All is prepared before any of it lands.
    pub fn import(&self, state: StateDocument) -> Result<(), Error> {
        let _one_at_a_time = self.configured.lock();
        for (index, batch) in state.batches.iter().enumerate() {
            self.check_batch(batch).map_err(|error| error.under(format!("batches[{index}]")))?;
        }
        let names: Vec<_> = state.channels.keys().cloned().collect();
        let wanted =
            state.channels.into_iter().map(|(name, state)| (name, state.document.settings.clone(), state));
        let leaving =
            self.channels().iter().filter(|channel| !names.iter().any(|name| name == channel.name())).count();
        self.change_channels(wanted.collect(), leaving, |channel, ChannelState { mut document, cues }| {
            channel.prepare_change(&Condition::default(), None, Some(cues), |old| {
                document.layers.get_or_insert_default();
                for (name, output) in document.outputs.get_or_insert_default() {
                    keep_or_rename(
                        output,
                        old.outputs.as_ref().and_then(|outputs| outputs.get(name)),
                        &self.shared.recordings,
                    );
                }
                Ok((document, true))
            })
        })
        .map_err(|error| error.under("channels"))?;
        for channel in
            self.channels().iter().filter(|channel| !names.iter().any(|name| name == channel.name()))
        {
            self.delete_channel(channel.name(), &Condition::default())?;
        }
        let mut pending = self.timed_batches();
        let mut lacking = state.batches;
        lacking.retain(|batch| {
            pending
                .iter()
                .position(|(_, known)| json!(known) == json!(batch))
                .map(|index| pending.remove(index))
                .is_none()
        });
        pending.into_iter().for_each(|(id, _)| drop(self.cancel_batch(None, id)));
        // One whose time has passed belongs to the past.
        let is_past = |error: &Error| matches!(error, Error::Conflict(invalid) if matches!(&*invalid.field, "at" | "at_frame"));
        let faults = lacking.iter().filter_map(|batch| self.add_batch(batch.to_batch(), None).err());
        let faults: Vec<_> = faults
            .filter(|error| !is_past(error))
            .map(|error| {
                Invalid::new("batches", format!("all else has been imported, but one was refused: {error}"))
            })
            .collect();
        self.shared.store.flush().and(Invalid::all(faults).map_err(Error::Conflict))
    }

    /// As far as that can be done before its channels are there.
    fn check_batch(&self, batch: &BatchDocument) -> Result<(), Error> {
        parse_batch(&batch.to_batch(), None)?;
        let sources = batch
            .requests
            .iter()
            .filter_map(|request| parse::<Source>(request.body.get("source")?.clone()).ok());
        for source in sources {
            source
                .files()
                .iter()
                .try_for_each(|(_, file)| self.shared.folder(file.folder).find(&file.path).map(drop))?;
        }
        Ok(())
    }

    /// All are prepared before any lands. Those that are not there are first made empty, with their settings, so that a route may
    /// name one that comes later. A fault's field starts with its channel's name.
    pub(crate) fn change_channels<T>(
        &self,
        wanted: Vec<(String, settings::Channel, T)>,
        leaving: usize,
        prepare: impl Fn(&Channel, T) -> Result<Prepared, Error>,
    ) -> Result<(), Error> {
        let mut made = Vec::new();
        let change = || {
            let mut channels = Vec::new();
            for (name, settings, _) in &wanted {
                if self.channel(name).is_err() {
                    let bare = ChannelDocument { settings: settings.clone(), ..ChannelDocument::default() };
                    self.put_channel_beside(leaving, name, bare, &Condition::default())
                        .map_err(|error| error.under(name))?;
                    made.push(name.clone());
                }
                channels.push(self.channel(name)?);
            }
            let prepared = channels.iter().zip(wanted).map(|(channel, (name, _, change))| {
                prepare(channel, change).map_err(|error| error.under(name))
            });
            prepared
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .try_for_each(|change| change.commit().map(drop))
        };
        change().inspect_err(|_| {
            made.iter().for_each(|name| drop(self.delete_channel(name, &Condition::default())))
        })
    }
}
