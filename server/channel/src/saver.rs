//! Says what the store must be told. All that one command or one frame has changed goes in one commit.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_engine::ScheduleUpdate;
use lamina_model::marks::LayerMark;
use lamina_model::playout::AsRun;
use lamina_model::settings::Clock;
use lamina_store::{Kind, Record, Store};

use crate::batches::Batches;
use crate::splices::Splices;
use crate::stage::{Changed, Stage};

/// How often positions and the running as-run entry are noted. It bounds what a crash leaves out of the log, and keeps
/// a loop's place exact after months.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

/// All of a channel that is stored.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub stage: &'a Stage,
    pub batches: &'a Batches,
    pub splices: &'a Splices,
}

pub(crate) struct Saver {
    store: Arc<Store>,
    /// Those that do not come of a changed part.
    records: Vec<Record>,
    /// The row of the as-run entry on air.
    on_air_row: i64,
    /// When, and before which frame.
    checkpoint: Option<(Instant, u64)>,
}

impl Saver {
    /// Its first commit takes the place of all that is stored under that name.
    pub fn new(store: Arc<Store>, channel: &str) -> Self {
        Self { store, records: vec![Record::Forget(channel.into())], on_air_row: 0, checkpoint: None }
    }

    pub fn add_log(&mut self, channel: &str, lines: impl Iterator<Item = ScheduleUpdate>) {
        for line in lines {
            let (row, entry) = match line {
                ScheduleUpdate::Begun(entry) => {
                    self.on_air_row = self.store.next_as_run_id();
                    (self.on_air_row, entry)
                }
                ScheduleUpdate::Ended(entry) => (self.on_air_row, entry),
                ScheduleUpdate::Missed(entry) => (self.store.next_as_run_id(), entry),
                ScheduleUpdate::Changed => continue,
            };
            self.records.push(Record::AsRun(row, channel.into(), entry));
        }
    }

    /// With its row.
    pub fn on_air(&self, stage: &Stage) -> Option<(i64, AsRun)> {
        Some((self.on_air_row, stage.engine.on_air()?.clone()))
    }

    /// `None` if nothing has changed, and no checkpoint is due. Otherwise with whether a power cut must not lose them.
    /// If it `stands_still`, no frame is coming, so its place is noted at once.
    pub fn take(
        &mut self,
        parts: Parts,
        changed: &BTreeSet<Changed>,
        stands_still: bool,
    ) -> Option<(Vec<Record>, bool)> {
        let (stage, mut records) = (parts.stage, std::mem::take(&mut self.records));
        changed.iter().for_each(|changed| self.add(parts, changed, &mut records));
        let is_durable = !records.is_empty();
        let is_due = |&(then, frame): &(Instant, u64)| {
            frame != stage.frame && (then.elapsed() >= CHECKPOINT_EVERY || stands_still)
        };
        if self.checkpoint.as_ref().is_none_or(is_due) {
            self.checkpoint = Some((Instant::now(), stage.frame));
            let moving = stage
                .engine
                .layer_numbers()
                .filter(|&number| matches!(stage.engine.place(number), Some((Some(_), _))));
            records.extend(moving.map(|number| mark_record(stage, number)));
            if stage.engine.scheduler().is_some() || stage.engine.on_air().is_some() {
                self.add(parts, &Changed::ScheduleMark, &mut records);
            }
        } else if !is_durable {
            return None;
        }
        // A position means something only with the frame that it was at.
        let is_manual = stage.settings().clock == Clock::Manual;
        records.extend(is_manual.then(|| Record::of(&stage.name, Kind::Frame, "", Some(stage.frame))));
        Some((records, is_durable))
    }

    fn add(&self, Parts { stage, batches, splices }: Parts, changed: &Changed, records: &mut Vec<Record>) {
        let (channel, scheduler) = (&*stage.name, stage.engine.scheduler());
        match changed {
            Changed::Settings => {
                records.push(Record::of(channel, Kind::Channel, "", Some(stage.settings().clone())))
            }
            &Changed::Layer(number) => {
                let (settings, cue) =
                    stage.engine.layer(number).map(|layer| (layer.settings, layer.next)).unzip();
                records.push(Record::of(channel, Kind::Layer, number, settings));
                records.push(Record::of(channel, Kind::Cue, number, cue.flatten().map(|cue| cue.settings)));
                records.push(mark_record(stage, number));
            }
            Changed::Output(name) => {
                let settings = stage.outputs.get(name).map(|output| output.monitor.settings.clone());
                records.push(Record::of(channel, Kind::Output, name, settings));
            }
            Changed::Schedule => {
                let schedule = scheduler.map(|scheduler| scheduler.timetable().schedule.clone());
                records.push(Record::of(channel, Kind::Schedule, "", schedule));
            }
            // The mark says where the log ends, so the two are stored together.
            Changed::ScheduleMark => {
                records.push(Record::of(channel, Kind::ScheduleMark, "", stage.schedule_mark()));
                records
                    .extend(self.on_air(stage).map(|(row, entry)| Record::AsRun(row, channel.into(), entry)));
            }
            Changed::Gallery => {
                records.push(Record::of(channel, Kind::Gallery, "", Some(stage.gallery.saved.clone())))
            }
            Changed::Switcher => {
                records.push(Record::of(channel, Kind::Switcher, "", Some(stage.gallery.switcher.clone())))
            }
            Changed::Batches => records.push(Record::of(channel, Kind::Batches, "", Some(batches.stored()))),
            Changed::Splices => {
                let breaks = Some(splices.marks()).filter(|marks| !marks.is_empty());
                records.push(Record::of(channel, Kind::Splices, "", Some(splices.asked_for())));
                records.push(Record::of(channel, Kind::Breaks, "", breaks));
            }
        }
    }
}

fn mark_record(stage: &Stage, number: u32) -> Record {
    let mark = stage.engine.place(number).map(|(place, paused)| LayerMark {
        at: stage.time().now().into(),
        paused,
        place,
    });
    Record::of(&stage.name, Kind::LayerMark, number, mark)
}
