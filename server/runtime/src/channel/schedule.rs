//! A channel's schedule, as requests see it.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_engine::{Control, Grid, Scheduler, Tap, Timetable};
use lamina_gpu::Picture;
use lamina_library::{LastMeasured, Measures};
use lamina_model::marks::{EventMark, ScheduleMark};
use lamina_model::playout::{AsRun, Finding, NowAndNext, Program, ScheduleReport, ScheduleStatus};
use lamina_model::settings::{self, Clock, Fields, Override, Schedule};
use lamina_model::time::{Span, WallTime};
use lamina_model::{Error, Put};
use lamina_sources::{Opener, check_listed};
use lamina_store::AsRunRange;

use super::Channel;
use super::driver::Driver;
use crate::condition::Condition;
use crate::edit::step::Step;
use crate::edit::{Edit, Request};
use crate::schedule::check::{Surroundings, check_schedule};
use crate::schedule::guide::programs;
use crate::schedule::{Period, check_event, check_events, check_new_repeats, parse_schedule};

/// How long a reply waits for a change to be seen, in real time.
const SETTLE_WITHIN: Duration = Duration::from_secs(5);

/// An event that is to start now starts this much later, so that it is open by then.
pub(super) fn time_to_open(channel: &settings::Channel) -> Span {
    if channel.clock == Clock::Realtime { Span::millis(500) } else { Span::ZERO }
}

/// What an operator can do to a running schedule.
pub enum ScheduleControl {
    Hold,
    Take,
    Skip { next: bool },
    Override(Box<Override>),
    Rejoin,
}

/// A channel's place in time.
#[derive(Clone)]
pub(super) struct Moment {
    pub settings: settings::Channel,
    pub timetable: Option<Arc<Timetable>>,
    /// The event that runs, or that ran last.
    pub event: Option<EventMark>,
    grid: Grid,
    pub now: WallTime,
}

impl Driver {
    /// The look-up needs files' lengths, so it is for another thread.
    pub(super) fn now_and_next(&self) -> Option<impl FnOnce(&Measures) -> NowAndNext + Send + use<>> {
        let (Moment { grid, now, .. }, scheduler) = (self.moment(), self.engine.scheduler()?);
        let (timetable, mark, to_take, status) =
            (scheduler.timetable().clone(), scheduler.mark(), scheduler.next_to_take(), scheduler.status());
        Some(move |measures: &Measures| {
            crate::schedule::guide::now_and_next(&timetable, (&mark, to_take), status, measures, (grid, now))
        })
    }

    pub(super) fn moment(&self) -> Moment {
        let (grid, timetable) =
            (self.grid(), self.engine.scheduler().map(|scheduler| scheduler.timetable().clone()));
        let event = self.engine.scheduler().and_then(|scheduler| scheduler.mark().event);
        Moment {
            settings: self.settings().clone(),
            timetable,
            event,
            grid,
            now: grid.time_of(self.next_frame()),
        }
    }
}

impl Moment {
    /// If it is the schedule that is running, this gives the very same timetable.
    pub fn prepare(
        &self,
        channel: &str,
        measures: &Measures,
        schedule: Schedule,
    ) -> Result<Arc<Timetable>, Error> {
        let timetable = self.prepare_stored(channel, measures, schedule)?;
        check_new_repeats(&timetable, self.timetable.as_deref())?;
        Ok(timetable)
    }

    /// The same for one that was accepted once, and so may have two repeats at one time.
    pub fn prepare_stored(
        &self,
        channel: &str,
        measures: &Measures,
        mut schedule: Schedule,
    ) -> Result<Arc<Timetable>, Error> {
        let before = self.timetable.as_ref().map(|timetable| &*timetable.schedule);
        before.into_iter().for_each(|before| schedule.keep_ids_of(before));
        schedule.unmask(before)?;
        check_events(&schedule, channel, measures)?;
        let lead = time_to_open(&self.settings);
        let is_first = |mark: &&EventMark| {
            !mark.is_over && schedule.events.first().is_some_and(|first| first.id == mark.id)
        };
        // One that is on air keeps its block's time, and so plays on.
        let start = self.event.as_ref().filter(is_first).map_or((self.now + lead).into(), |mark| mark.block);
        if schedule.start_first(before, start) {
            schedule.settle()?;
        }
        Ok(match &self.timetable {
            Some(old) if *old.schedule == schedule => old.clone(),
            Some(old) => Arc::new(Timetable::new(schedule).in_place_of(
                old,
                (self.now, self.event.as_ref()),
                &LastMeasured(measures),
                self.grid,
            )),
            None => Arc::new(Timetable::new(schedule)),
        })
    }
}

fn no_schedule(channel: &str) -> Error {
    Error::NotFound(format!("channel `{channel}` has no schedule; give it one with PUT …/schedule"))
}

impl Channel {
    fn with_scheduler<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Scheduler<Picture>) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let job = |driver: &mut Driver| {
            driver.keep_schedule_on_time();
            let outcome = driver.engine.scheduler_mut().map(job);
            driver.tell_schedule_news();
            outcome
        };
        self.call(job)?.ok_or_else(|| no_schedule(&self.name))
    }

    pub fn schedule(&self) -> Result<ScheduleReport, Error> {
        self.with_scheduler(|scheduler| ScheduleReport {
            settings: scheduler.timetable().schedule.clone(),
            status: scheduler.status(),
        })
    }

    /// If the event at `row` follows one that is over, nothing would start it, so it is given the present time.
    pub fn start_if_stranded(&self, schedule: &mut Schedule, row: usize) -> Result<(), Error> {
        let Moment { event, now, settings, .. } = self.call(|driver| driver.moment())?;
        let (earlier, rest) = schedule.events.split_at_mut(row);
        let follows_it = event
            .is_some_and(|mark| mark.is_over && earlier.last().is_some_and(|before| before.id == mark.id));
        let is_one_off =
            earlier.iter().rfind(|event| event.is_hard_start()).is_some_and(|head| head.repeat.is_none());
        if let Some(added) =
            rest.first_mut().filter(|added| follows_it && is_one_off && !added.is_hard_start())
        {
            added.start = Some((now + time_to_open(&settings)).into());
        }
        Ok(())
    }

    /// With every fault listed.
    pub fn parse_schedule(&self, fields: Fields) -> Result<Schedule, Error> {
        Ok(parse_schedule(fields, &self.name, &self.shared.measures)?)
    }

    /// The same from JSON text, as [`Schedule::read`] does it.
    pub fn read_schedule(&self, json: &[u8]) -> Option<Result<Schedule, Error>> {
        Some(
            Schedule::read(json, |event| check_event(event, &self.name, &self.shared.measures))?
                .map_err(Error::from),
        )
    }

    /// Gives it the schedule that `change` makes of its present one and the time, or takes it away.
    pub fn change_schedule(
        &self,
        condition: &Condition,
        change: impl FnOnce(Option<&Schedule>, Timestamp) -> Result<Option<Schedule>, Error>,
    ) -> Result<Put<Option<ScheduleReport>>, Error> {
        let turn = self.encoder_turn.lock();
        let moment = self.call(|driver| driver.moment())?;
        let before = moment.timetable.as_ref().map(|timetable| &*timetable.schedule);
        condition.check(before)?;
        let after = change(before, moment.now.into())?;
        let after =
            after.map(|schedule| moment.prepare(&self.name, &self.shared.measures, schedule)).transpose()?;
        match (&moment.timetable, &after) {
            (None, None) => return Err(no_schedule(&self.name)),
            (Some(before), Some(after)) if Arc::ptr_eq(before, after) => {}
            _ => self.land_schedule(after, None)?,
        }
        let changed = self.schedule().ok();
        drop(turn);
        self.shared.store.flush();
        let status = self.await_schedule(SETTLE_WITHIN).ok();
        let report =
            changed.map(|changed| ScheduleReport { status: status.unwrap_or(changed.status), ..changed });
        Ok(Put { created: before.is_none(), report })
    }

    /// The schedule that [`Self::change_schedule`] would give it. Nothing changes.
    pub fn try_schedule(
        &self,
        condition: &Condition,
        change: impl FnOnce(Option<&Schedule>) -> Result<Schedule, Error>,
    ) -> Result<Arc<Schedule>, Error> {
        let moment = self.call(|driver| driver.moment())?;
        let before = moment.timetable.as_ref().map(|timetable| &*timetable.schedule);
        condition.check(before)?;
        Ok(moment.prepare(&self.name, &self.shared.measures, change(before)?)?.schedule.clone())
    }

    /// With a mark, it goes on from where it was before a restart, in the timetable that it had then.
    pub(super) fn land_schedule(
        &self,
        timetable: Option<Arc<Timetable>>,
        mark: Option<(ScheduleMark, Arc<Timetable>)>,
    ) -> Result<(), Error> {
        let (request, sketch) =
            (Request::from(Edit::Schedule(timetable)), (&mut self.report()?.into(), &mut Default::default()));
        let mut steps = [Step::prepare(&self.shared, sketch, request.into(), 0.0)?];
        self.call(move |driver| {
            driver.land_now(&mut steps)?;
            driver
                .engine
                .scheduler_mut()
                .zip(mark)
                .into_iter()
                .for_each(|(scheduler, (mark, before))| scheduler.resume(mark, before));
            Ok(())
        })?
    }

    /// For changes to a schedule that must be there.
    pub fn edit_schedule(
        &self,
        condition: &Condition,
        edit: impl FnOnce(&mut Schedule) -> Result<(), Error>,
    ) -> Result<ScheduleReport, Error> {
        let changed = self.change_schedule(condition, |before, _| {
            let mut schedule = before.ok_or_else(|| no_schedule(&self.name))?.clone();
            edit(&mut schedule)?;
            Ok(schedule.settle().map(|()| Some(schedule))?)
        });
        changed?.report.ok_or_else(|| no_schedule(&self.name))
    }

    /// Until what has been asked of it is on air. On the manual clock that is with the next frame made.
    pub(super) fn await_schedule(&self, within: Duration) -> Result<ScheduleStatus, Error> {
        let began = Instant::now();
        if self.call(|driver| driver.settings().clock)? == Clock::Realtime {
            while !self.with_scheduler(|scheduler| scheduler.is_settled())? && began.elapsed() < within {
                thread::sleep(Duration::from_millis(2));
            }
            let _ = self.call(Driver::on_air)?.recv();
        }
        self.with_scheduler(|scheduler| scheduler.status())
    }

    pub fn control_schedule(&self, control: ScheduleControl) -> Result<ScheduleStatus, Error> {
        let control = match control {
            ScheduleControl::Hold => Control::Hold,
            ScheduleControl::Take => Control::Take,
            ScheduleControl::Skip { next: false } => Control::Skip,
            ScheduleControl::Skip { next: true } => Control::SkipNext,
            ScheduleControl::Rejoin => Control::Rejoin,
            ScheduleControl::Override(settings) => self.open_override(settings)?,
        };
        self.with_scheduler(|scheduler| scheduler.control(control))?.map_err(Error::conflict)?;
        let status = self.await_schedule(SETTLE_WITHIN)?;
        self.shared.store.flush();
        Ok(status)
    }

    fn open_override(&self, mut settings: Box<Override>) -> Result<Control<Picture>, Error> {
        let (layer, moment) = (self.schedule()?.settings.layer, self.call(|driver| driver.moment())?);
        let opener = Opener::new(&self.shared.sources, (&self.name, &moment.settings), Tap::Layer(layer))?;
        settings.source.unmask([])?;
        check_listed(&self.shared.measures, &settings.source, None)
            .map_err(|invalid| invalid.under("source"))?;
        opener.transition(&settings.transition).map_err(|error| error.under("transition"))?;
        let (_, opened) = opener.item(&settings.source, &settings.transition, Span::ZERO);
        Ok(Control::Override(settings, Box::new(opened.map_err(|error| error.under("source"))?)))
    }

    /// As things really stand, after any takes and skips.
    pub fn now_and_next(&self) -> Result<NowAndNext, Error> {
        let look_up = self.call(|driver| driver.now_and_next())?;
        Ok(look_up.ok_or_else(|| no_schedule(&self.name))?(&self.shared.measures))
    }

    /// By the plan, with the schedule that it is of.
    pub fn guide(&self, period: Period) -> Result<(Arc<Schedule>, Vec<Program>), Error> {
        let Moment { timetable, grid, now, .. } = self.call(|driver| driver.moment())?;
        let timetable = timetable.ok_or_else(|| no_schedule(&self.name))?;
        Ok((timetable.schedule.clone(), programs(&timetable, period, &self.shared.measures, (grid, now))))
    }

    /// Of `candidate`, as if it were put now, or else of the channel's own.
    pub fn check_schedule(&self, candidate: Option<Schedule>, period: Period) -> Result<Vec<Finding>, Error> {
        let moment = self.call(|driver| driver.moment())?;
        let candidate = candidate
            .map(|schedule| moment.prepare(&self.name, &self.shared.measures, schedule))
            .transpose()?;
        let timetable = candidate.or(moment.timetable).ok_or_else(|| no_schedule(&self.name))?;
        let (shared, device) = (&self.shared, self.shared.devices.of(&moment.settings)?);
        let surroundings = Surroundings {
            channel: self.report()?.into(),
            is_known: true,
            measures: &shared.measures,
            limits: shared.limits(),
            browser: &shared.sources.browser,
            open_route: &|route, into| {
                shared.sources.router.open(route, (&self.name, into), device.id()).map(drop)
            },
        };
        Ok(check_schedule(&timetable, period, &surroundings, (moment.grid, moment.now)))
    }

    /// Oldest first, each with the number to go on `after`.
    pub fn as_run(&self, range: AsRunRange, after: i64, limit: u32) -> Result<Vec<(i64, AsRun)>, Error> {
        self.call(Driver::checkpoint)?;
        self.shared.store.flush();
        self.shared.store.as_run(&self.name, range, after, limit)
    }

    pub fn prune_as_run(&self, until: Timestamp) -> Result<(), Error> {
        self.shared.store.flush();
        self.shared.store.prune_as_run(&self.name, until)
    }
}
