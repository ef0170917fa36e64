//! Judges a client's change beside all channels as they are: for addresses that are taken, and buses that are missing.
//! What is stored is not judged, so it always comes back.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use lamina_channel::ChannelThread;
use lamina_edits::{
    Draft, Schedules, Step, check_routed_buses, check_schedule_buses, check_sound_links, has_sound_links,
};
use lamina_model::Error;
use lamina_model::settings::{Invalid, Schedule, Source};
use parking_lot::{Mutex, MutexGuard};

use crate::addresses::{check_addresses, uses_addresses};

/// A channel that is stuck must not hold up the others' requests for longer.
const WAIT_FOR_OTHER_REQUEST: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct AllChannels {
    channels: Mutex<BTreeMap<String, Weak<ChannelThread>>>,
    landing: Mutex<()>,
}

/// Held from a check until the change has landed, so that two requests cannot both be given one address.
pub(crate) type Checked<'a> = Option<MutexGuard<'a, ()>>;

/// By channel, those that a change replaces or takes away.
pub(crate) type NewSchedules = BTreeMap<String, Option<Arc<Schedule>>>;

impl AllChannels {
    /// In place of any that had its name. It counts until it stops.
    pub fn add_channel(&self, name: &str, thread: &Arc<ChannelThread>) {
        let mut all = self.channels.lock();
        all.retain(|_, thread| thread.strong_count() > 0);
        all.insert(name.into(), Arc::downgrade(thread));
    }

    /// As they are now, or as their pending batches will leave them.
    fn drafts(&self, after_batches: bool) -> BTreeMap<String, Draft> {
        let threads = Vec::from_iter(self.channels.lock().values().filter_map(Weak::upgrade));
        let draft = |thread: &Arc<ChannelThread>| {
            let snapshot = thread.snapshot().ok()?;
            let mut draft = snapshot.draft();
            snapshot
                .batches
                .iter()
                .filter(|_| after_batches)
                .for_each(|(_, plans)| draft.apply_all_or_none(plans));
            Some((draft.name.clone(), draft))
        };
        threads.iter().filter_map(draft).collect()
    }

    /// Of the channels `before` and `after` a change.
    fn check_schedules(
        &self,
        [before, after]: [&BTreeMap<String, Draft>; 2],
        changed: &NewSchedules,
    ) -> Result<(), Invalid> {
        let threads = Vec::from_iter(self.channels.lock().values().filter_map(Weak::upgrade));
        let old = Schedules::from_iter(threads.iter().filter_map(|thread| {
            let snapshot = thread.snapshot().ok()?;
            Some((snapshot.name.clone(), snapshot.schedule.as_ref()?.timetable.schedule.clone()))
        }));
        let schedule = |name: &String| {
            Some((name.clone(), changed.get(name).map_or(old.get(name), Option::as_ref)?.clone()))
        };
        check_schedule_buses((before, &old), (after, &after.keys().filter_map(schedule).collect()))
    }

    /// For a channel's new schedule.
    pub fn check_schedule(&self, channel: &str, schedule: &Arc<Schedule>) -> Result<(), Error> {
        Ok(self
            .check_schedules([&self.drafts(true); 2], &[(channel.into(), Some(schedule.clone()))].into())?)
    }

    /// For a source that takes the place of a schedule's.
    pub fn check_source(&self, source: &Source) -> Result<(), Invalid> {
        check_routed_buses(source, || self.drafts(false))
    }

    /// For steps that land together, each with its channel's name.
    pub fn check_steps<'a>(
        &self,
        steps: impl Iterator<Item = (&'a str, &'a Step)> + Clone,
        is_for_later: bool,
    ) -> Result<Checked<'_>, Error> {
        if !steps.clone().any(|(_, step)| step.may_clash() && !step.plan.request.is_unattended) {
            return Ok(None);
        }
        self.check_change(is_for_later, &NewSchedules::new(), |after, _| {
            for (name, step) in steps.clone() {
                // One that cannot be applied is refused as it lands.
                let _ = after.get_mut(name).map(|draft| draft.apply(&step.plan));
            }
        })
    }

    /// For a channel as its new document would leave it.
    pub fn check_channel(&self, new: Draft, schedules: &NewSchedules) -> Result<Checked<'_>, Error> {
        let old = self
            .channels
            .lock()
            .get(&new.name)
            .and_then(Weak::upgrade)
            .and_then(|thread| thread.snapshot().ok());
        let loses_bus = old
            .as_ref()
            .is_some_and(|old| old.settings.bus_names().any(|bus| new.settings.version_of(bus).is_none()));
        if !uses_addresses(&new) && !has_sound_links(&new) && !loses_bus && schedules.is_empty() {
            return Ok(None);
        }
        self.check_change(false, schedules, |after, after_batches| {
            let (mut new, batches) = (new.clone(), old.iter().flat_map(|old| old.batches.iter()));
            batches.filter(|_| after_batches).for_each(|(_, plans)| new.apply_all_or_none(plans));
            after.insert(new.name.clone(), new);
        })
    }

    /// For channels as a reload or an import would leave them. Those that are not among them go, unless `others_stay`.
    pub fn check_sound_of(
        &self,
        changed: &BTreeMap<String, Draft>,
        schedules: &NewSchedules,
        others_stay: bool,
    ) -> Result<(), Error> {
        let before = self.drafts(false);
        let mut after = if others_stay { before.clone() } else { BTreeMap::new() };
        after.extend(changed.clone());
        check_sound_links(&before, &after)?;
        Ok(self.check_schedules([&before, &after], schedules)?)
    }

    /// `change` is told whether the pending batches have landed.
    fn check_change(
        &self,
        is_for_later: bool,
        schedules: &NewSchedules,
        change: impl Fn(&mut BTreeMap<String, Draft>, bool),
    ) -> Result<Checked<'_>, Error> {
        let checked = self.landing.try_lock_for(WAIT_FOR_OTHER_REQUEST);
        for after_batches in [false, true].into_iter().filter(|&after_batches| after_batches || !is_for_later)
        {
            let before = self.drafts(after_batches);
            let mut after = before.clone();
            change(&mut after, after_batches);
            check_addresses(&before, &after)?;
            check_sound_links(&before, &after)?;
            self.check_schedules([&before, &after], schedules)?;
        }
        Ok(checked)
    }
}
