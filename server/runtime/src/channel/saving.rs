//! Posts a channel's changes to the store. All that one job or one frame has changed goes in one commit.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use lamina_model::marks::LayerMark;
use lamina_model::playout::Departure;
use lamina_model::settings::Clock;
use lamina_model::status::Alarm;
use lamina_store::{Kind, Record, StoredBatch};

use super::driver::Driver;

/// How often positions and the running as-run entry are noted. It bounds what a crash leaves out of the log, and keeps
/// a loop's place exact after months.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Changed {
    Settings,
    Layer(u32),
    Output(String),
    Schedule,
    ScheduleMark,
    Batches,
    Splices,
}

#[derive(Default)]
pub(super) struct Saving {
    /// From when the channel is announced until it stops.
    is_on: bool,
    /// It has been made empty, for a change that may yet be refused.
    pub is_deferred: bool,
    /// The latest that it shared with other channels.
    pub failed_batches: VecDeque<StoredBatch>,
    changed: BTreeSet<Changed>,
    /// Those that do not come of `changed`.
    pub records: Vec<Record>,
    /// When, and before which frame.
    checkpoint: Option<(Instant, u64)>,
}

impl Saving {
    pub fn note(&mut self, changed: Changed) {
        self.changed.insert(changed);
    }

    pub fn changed(&self) -> impl Iterator<Item = &Changed> {
        self.changed.iter()
    }
}

impl Driver {
    pub(super) fn begin_saving(&mut self) {
        self.saving.is_on = true;
        self.saving.records.insert(0, Record::Forget(self.name.clone()));
        self.saving.note(Changed::Settings);
    }

    /// As the server stops. What happens to the channel after this is not to come back.
    pub(super) fn end_saving(&mut self) {
        self.engine.scheduler_mut().into_iter().for_each(|scheduler| scheduler.stop(Departure::Interrupted));
        self.tell_schedule_news();
        self.checkpoint();
        self.saving.is_on = false;
    }

    /// Its as-run log is completed, and stays.
    pub(super) fn forget(&mut self) {
        self.end_saving();
        self.shared.revisions.next();
        self.shared.store.save(vec![Record::Forget(self.name.clone())], true);
    }

    pub(super) fn with_store_alarm(&self, mut alarms: Vec<Alarm>) -> Vec<Alarm> {
        alarms.extend(self.shared.store.fault().map(|_| Alarm::NotStored));
        alarms
    }

    pub(super) fn save(&mut self) {
        if !self.saving.is_on || self.saving.is_deferred {
            return;
        }
        let changed = std::mem::take(&mut self.saving.changed);
        if !changed.is_empty() || !self.saving.records.is_empty() {
            self.trail.revision = self.shared.revisions.next();
            if changed.contains(&Changed::Schedule) {
                self.trail.schedule_revision = self.trail.revision;
            }
            let mut records = std::mem::take(&mut self.saving.records);
            changed.iter().for_each(|changed| self.record(changed, &mut records));
            // A position means something only with the frame that it was at.
            records.extend(self.frame_record());
            self.shared.store.save(records, true);
        }
        let is_due = |&(then, frame): &(Instant, u64)| {
            frame != self.next_frame() && (then.elapsed() >= CHECKPOINT_EVERY || self.is_at_rest())
        };
        if self.saving.checkpoint.as_ref().is_none_or(is_due) {
            self.checkpoint();
        }
    }

    pub(super) fn checkpoint(&mut self) {
        self.saving.checkpoint = Some((Instant::now(), self.next_frame()));
        self.save();
        self.trail.revision = self.shared.revisions.next();
        let moving = self
            .engine
            .layer_numbers()
            .filter(|&number| matches!(self.engine.place(number), Some((Some(_), _))));
        let mut records: Vec<_> = moving.map(|number| self.mark_record(number)).collect();
        if self.engine.scheduler().is_some() {
            self.record(&Changed::ScheduleMark, &mut records);
        }
        records.extend(self.frame_record());
        if self.saving.is_on && !self.saving.is_deferred && !records.is_empty() {
            self.shared.store.save(records, false);
        }
    }

    fn frame_record(&self) -> Option<Record> {
        (self.settings().clock == Clock::Manual)
            .then(|| Record::of(&self.name, Kind::Frame, "", Some(self.next_frame())))
    }

    fn mark_record(&self, number: u32) -> Record {
        let (at, found) = (self.grid().time_of(self.next_frame()).into(), self.engine.place(number));
        Record::of(
            &self.name,
            Kind::LayerMark,
            number,
            found.map(|(place, paused)| LayerMark { at, paused, place }),
        )
    }

    fn record(&self, changed: &Changed, records: &mut Vec<Record>) {
        let (channel, scheduler) = (&*self.name, self.engine.scheduler());
        match changed {
            Changed::Settings => {
                records.push(Record::of(channel, Kind::Channel, "", Some(self.settings().clone())))
            }
            &Changed::Layer(number) => {
                let (settings, cue) =
                    self.engine.layer(number).map(|layer| (layer.settings, layer.next)).unzip();
                records.push(Record::of(channel, Kind::Layer, number, settings));
                records.push(Record::of(channel, Kind::Cue, number, cue.flatten().map(|cue| cue.settings)));
                records.push(self.mark_record(number));
            }
            Changed::Output(name) => {
                let settings = self.outputs.get(name).map(|output| output.monitor.settings.clone());
                records.push(Record::of(channel, Kind::Output, name, settings));
            }
            Changed::Schedule => {
                let schedule = scheduler.map(|scheduler| scheduler.timetable().schedule.clone());
                records.push(Record::of(channel, Kind::Schedule, "", schedule));
            }
            // The mark says where the log ends, so the two are stored together.
            Changed::ScheduleMark => {
                records.push(Record::of(
                    channel,
                    Kind::ScheduleMark,
                    "",
                    scheduler.map(|scheduler| scheduler.mark()),
                ));
                records.extend(self.on_air_record());
            }
            Changed::Batches => {
                records.push(Record::of(channel, Kind::Batches, "", Some(self.stored_batches())))
            }
            Changed::Splices => {
                let breaks = Some(self.splices.marks()).filter(|marks| !marks.is_empty());
                records.push(Record::of(channel, Kind::Splices, "", Some(self.splices.asked_for())));
                records.push(Record::of(channel, Kind::Breaks, "", breaks));
            }
        }
    }
}
