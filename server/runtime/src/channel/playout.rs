//! The channel thread's part in running a schedule: it keeps the scheduler on the system's clock, and carries out what
//! that decides.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_engine::{Command, Grid, Loader, Player, ScheduleUpdate, Scheduler, Timetable};
use lamina_gpu::Picture;
use lamina_model::events::Change;
use lamina_model::playout::{AsRun, Departure};
use lamina_model::settings::{Clock, Layer};
use lamina_store::Record;

use super::break_splices::BreakSplices;
use super::driver::Driver;
use super::saving::Changed;
use super::secondary::Secondaries;
use crate::schedule::survey;

/// Files may arrive after the schedule that names them.
const SURVEY_EVERY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Playout {
    pub secondaries: Secondaries,
    pub breaks: BreakSplices,
    /// The row of the as-run entry on air.
    on_air_row: i64,
    /// When the last began, and what disconnects once it is over.
    pub survey: Option<(Instant, flume::Receiver<()>)>,
    logged_error: Option<String>,
}

impl Driver {
    /// A step of the system's clock moves it, while the frames keep their pace.
    pub(super) fn grid(&self) -> Grid {
        let settings = self.settings();
        let step =
            if settings.clock == Clock::Realtime { self.shared.clock.step() } else { Default::default() };
        Grid { origin: (settings.epoch.unwrap_or_default() + step).into(), rate: self.engine.raster().rate }
    }

    pub(super) fn set_schedule(&mut self, new: Option<(Arc<Timetable>, Arc<dyn Loader<Picture>>)>) {
        let (grid, frame) = (self.grid(), self.next_frame());
        self.saving.note(Changed::Schedule);
        self.saving.note(Changed::ScheduleMark);
        let Some((timetable, loader)) = new else { return self.remove_schedule() };
        let number = timetable.schedule.layer;
        let old_layer = self.engine.scheduler_mut().map(|scheduler| {
            scheduler.set_loader(loader.clone());
            let old = scheduler.replace(timetable.clone());
            let old_layer = old.schedule.layer;
            self.shared.discard(old);
            old_layer
        });
        if old_layer != Some(number) {
            let scheduler = self.engine.take_scheduler();
            let scheduler =
                scheduler.unwrap_or_else(|| Box::new(Scheduler::new(timetable, loader, grid, frame)));
            let settings = Layer {
                source: None,
                ..self.engine.layer(number).map(|layer| layer.settings).unwrap_or_default()
            };
            for command in [Command::Put(settings, Player::Schedule(scheduler).into()), Command::Uncue] {
                // It may have no cue.
                let _ = self.engine.apply(number, command, frame);
            }
        }
        self.playout.survey = None;
        self.tell_happenings();
        self.tell_schedule();
    }

    fn remove_schedule(&mut self) {
        self.engine
            .scheduler_mut()
            .into_iter()
            .for_each(|scheduler| scheduler.stop(Departure::ScheduleChanged));
        self.tell_schedule_news();
        self.run_secondaries();
        self.titles.stale_from = 0;
        if let Some(scheduler) = self.engine.take_scheduler() {
            self.shared.discard(scheduler);
            self.tell(|| Some(Change::ScheduleRemoved));
        }
    }

    /// Before the engine gathers.
    pub(super) fn keep_schedule_on_time(&mut self) {
        let Some(scheduler) = self.engine.scheduler() else { return };
        let (grid, frame) = (self.grid(), self.next_frame());
        let is_due = |(began, over): &(Instant, flume::Receiver<()>)| {
            began.elapsed() >= SURVEY_EVERY && over.is_disconnected()
        };
        if self.playout.survey.as_ref().is_none_or(is_due) {
            let (timetable, settings) = (Arc::downgrade(scheduler.timetable()), self.settings().clone());
            let over = self
                .shared
                .errand(move |shared| survey(&shared.measures, &timetable, &settings, grid, frame));
            self.playout.survey = Some((Instant::now(), over));
        }
        if let Some(scheduler) = self.engine.scheduler_mut().filter(|scheduler| scheduler.grid() != grid) {
            scheduler.set_grid(grid, frame);
        }
    }

    pub(super) fn tell_schedule_news(&mut self) {
        for news in self.engine.scheduler_mut().map(Scheduler::take_updates).unwrap_or_default() {
            let (row, entry) = match news {
                ScheduleUpdate::Begun(entry) => {
                    self.playout.on_air_row = self.shared.store.next_as_run_id();
                    (self.playout.on_air_row, entry)
                }
                ScheduleUpdate::Ended(entry) => (self.playout.on_air_row, entry),
                ScheduleUpdate::Missed(entry) => (self.shared.store.next_as_run_id(), entry),
                ScheduleUpdate::Changed => {
                    self.saving.note(Changed::ScheduleMark);
                    self.tell_schedule();
                    continue;
                }
            };
            self.tell(|| Some(Change::AsRun { resource: entry.clone() }));
            self.saving.records.push(Record::AsRun(row, self.name.clone(), entry));
        }
    }

    fn tell_schedule(&mut self) {
        self.titles.stale_from = 0;
        let Some(status) = self.engine.scheduler().map(Scheduler::status) else { return };
        if let Some(error) =
            status.last_error.clone().filter(|_| status.last_error != self.playout.logged_error)
        {
            let channel = self.name.clone();
            self.playout.logged_error = Some(error.clone());
            self.shared.errand(move |_| tracing::warn!(channel, "in the schedule: {error}"));
        }
        self.tell(|| Some(Change::ScheduleChanged { resource: status }));
    }

    pub(super) fn on_air_record(&self) -> Option<Record> {
        let entry: &AsRun = self.engine.scheduler()?.on_air()?;
        Some(Record::AsRun(self.playout.on_air_row, self.name.clone(), entry.clone()))
    }
}
