//! The whole state as one document, for backup and for version control. It has settings and no positions, so it changes
//! only when somebody changes something.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_channel::MOST_PENDING_STEPS;
use lamina_edits::{Condition, Draft, Plan, check_sound_links};
use lamina_model::Error;
use lamina_model::settings::{BatchDocument, ChannelState, Clock, Invalid, StateDocument};
use lamina_outputs::keep_or_rename;
use serde_json::json;

use crate::batch::{by_channel, parse_unattended};
use crate::station::Station;

impl Station {
    pub fn export(&self) -> StateDocument {
        let channels = self
            .channels()
            .into_iter()
            .filter_map(|channel| Some((channel.name().into(), channel.state().ok()?)));
        StateDocument::new(
            channels.collect(),
            self.batches.timed().into_iter().map(|(_, batch)| batch).collect(),
            (self.measures().all_facts(), self.webhooks.settings()),
        )
    }

    /// Makes the server as the document says, and touches only what differs. All is prepared before any of it lands.
    pub fn import(&self, document: StateDocument) -> Result<(), Error> {
        let StateDocument { channels, batches, media, webhooks, .. } = document;
        let _one_at_a_time = (self.configured.lock(), self.facts_lock.lock());
        let webhooks = webhooks.map(|all| self.webhooks.prepare_all(all)).transpose();
        let webhooks = webhooks.map_err(|error| error.under("webhooks"))?;
        let media =
            media.map(|all| self.settle_facts(all)).transpose().map_err(|error| error.under("media"))?;
        // The facts go first, since they decide where a new schedule is joined.
        let before = self.measures().all_facts();
        let changed = media.map(|all| self.replace_facts(all)).unwrap_or_default();
        self.import_channels(channels, &batches).inspect_err(|_| drop(self.replace_facts(before)))?;
        self.publish_facts(&changed);
        webhooks.into_iter().for_each(|all| self.replace_webhooks(all));
        Ok(())
    }

    fn import_channels(
        &self,
        channels: BTreeMap<String, ChannelState>,
        batches: &[BatchDocument],
    ) -> Result<(), Error> {
        let mut leaving = self.channels();
        leaving.retain(|channel| !channels.contains_key(channel.name()));
        let wanted = channels.into_iter().map(|(name, state)| (name, state.document.settings.clone(), state));
        let approve = |drafts, schedules| {
            self.all_channels.check_sound_of(&drafts, &schedules, false)?;
            self.try_batches(batches, &drafts)
        };
        let changing = self.change_channels(
            wanted.collect(),
            leaving.len(),
            |channel, ChannelState { mut document, cues }| {
                channel.prepare_change(&Condition::default(), None, Some(cues), |old| {
                    document.layers.get_or_insert_default();
                    document.gallery = document.gallery.whole();
                    for (name, output) in document.outputs.get_or_insert_default() {
                        keep_or_rename(
                            output,
                            old.outputs.as_ref().and_then(|outputs| outputs.get(name)),
                            &self.recordings().folder,
                        );
                    }
                    Ok((document, true))
                })
            },
            (|name| format!("channels.{name}"), approve),
        )?;
        // It may have been deleted already.
        leaving.iter().for_each(|channel| drop(self.delete_channel(channel.name(), &Condition::default())));
        let mut pending = self.batches.timed();
        let lacking = Vec::from_iter(batches.iter().filter(|batch| !take_out(&mut pending, batch)));
        pending.into_iter().for_each(|(id, _)| drop(self.cancel_batch(None, id)));
        lacking.into_iter().for_each(|batch| self.add_imported_batch(batch.to_batch()));
        changing.finish();
        Ok(())
    }

    /// Prepares each that is new for the channels as they will be, and drops it again.
    fn try_batches(
        &self,
        batches: &[BatchDocument],
        channels: &BTreeMap<String, Draft>,
    ) -> Result<(), Error> {
        let (mut pending, mut accepted) = (self.batches.timed(), Vec::new());
        let try_one = |(index, batch): (usize, &BatchDocument)| {
            let (is_pending, field) = (take_out(&mut pending, batch), format!("batches[{index}]"));
            self.try_batch(batch, is_pending, channels, &mut accepted).map_err(|error| match error {
                Error::NotFound(reason) => Error::Conflict(Invalid::new(&field, reason)),
                other => other.under(field),
            })
        };
        batches.iter().enumerate().try_for_each(try_one)?;
        let mut after = channels.clone();
        for Accepted { channel, plans, .. } in accepted {
            after.entry(channel).and_modify(|draft| draft.apply_all_or_none(&plans));
        }
        Ok(check_sound_links(channels, &after).map_err(|invalid| invalid.under("batches"))?)
    }

    fn try_batch(
        &self,
        batch: &BatchDocument,
        is_pending: bool,
        channels: &BTreeMap<String, Draft>,
        accepted: &mut Vec<Accepted>,
    ) -> Result<(), Error> {
        let mut parts = Vec::new();
        for (name, requests) in by_channel(parse_unattended(&batch.to_batch())?) {
            let missing =
                || Error::NotFound(format!("the document has no channel `{name}`")).in_request(requests[0].0);
            let draft = channels.get(&name).ok_or_else(missing)?.clone();
            // One whose time has passed belongs to the past.
            let Some(frame) = self.frame_of(batch, &draft) else { return Ok(()) };
            parts.push((draft, frame, requests));
        }
        for (mut draft, frame, requests) in parts {
            let own = Vec::from_iter(accepted.iter().filter(|part| part.channel == draft.name));
            if own.iter().map(|part| part.plans.len()).sum::<usize>() + requests.len() > MOST_PENDING_STEPS {
                let reason =
                    format!("channel `{}` would have over {MOST_PENDING_STEPS} requests pending", draft.name);
                return Err(Error::conflict(reason));
            }
            own.iter()
                .filter(|part| part.frame <= frame)
                .for_each(|part| draft.apply_all_or_none(&part.plans));
            let mut plans = Vec::new();
            for (index, request) in requests {
                let plan = Plan::from(request);
                plans.push(if is_pending {
                    Arc::new(plan)
                } else {
                    let step = self.services.preparer.prepare_plan(&mut draft, plan.into(), 0.0);
                    step.map_err(|error| error.in_request(index))?.plan
                });
            }
            let place = accepted.partition_point(|part| part.frame <= frame);
            accepted.insert(place, Accepted { channel: draft.name, frame, plans });
        }
        Ok(())
    }

    /// `None` if it has passed.
    fn frame_of(&self, batch: &BatchDocument, channel: &Draft) -> Option<u64> {
        let (rate, epoch) = (channel.settings.raster().rate, channel.settings.epoch.unwrap_or_default());
        let next = match channel.settings.clock {
            Clock::Realtime => rate.first_frame_from(self.services.clock.since(epoch)),
            Clock::Manual => channel.frame,
        };
        let by_time =
            batch.at.map(|at| rate.first_frame_from(at.duration_since(epoch).try_into().unwrap_or_default()));
        Some(batch.at_frame.or(by_time).unwrap_or(next)).filter(|&frame| frame >= next)
    }
}

/// One channel's share of a batch that has been tried.
struct Accepted {
    channel: String,
    frame: u64,
    plans: Vec<Arc<Plan>>,
}

/// Says whether it was there.
fn take_out(pending: &mut Vec<(u64, BatchDocument)>, batch: &BatchDocument) -> bool {
    pending
        .iter()
        .position(|(_, known)| json!(known) == json!(batch))
        .map(|index| pending.remove(index))
        .is_some()
}
