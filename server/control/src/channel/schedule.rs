//! A channel's schedule, as requests see it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_channel::{Changes, ChannelTime, Command, ScheduleSnapshot};
use lamina_edits::{Condition, Edit, open_in_time};
use lamina_engine::{Control, Tap, Timetable};
use lamina_gpu::Picture;
use lamina_library::LastMeasured;
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::{AsRun, Finding, NowAndNext, Period, Program, ScheduleReport, ScheduleStatus};
use lamina_model::settings::{Airing, BreakNow, Clock, Fields, Override, PlaylistSource, Schedule, Source};
use lamina_model::time::Span;
use lamina_model::{Error, Put};
use lamina_schedule::{
    Coming, Playhead, Surroundings, check_event, check_schedule, parse_schedule, still_to_air, time_to_open,
};
use lamina_sources::{Opener, check_listed};

use super::Channel;

/// How long a reply waits for a change to be seen, in real time.
const SETTLE_WITHIN: Duration = Duration::from_secs(5);

/// What an operator can do to a running schedule.
pub enum ScheduleControl {
    Hold,
    Take,
    Skip { next: bool },
    Override(Box<Override>),
    Break(Box<BreakNow>),
    Return,
    Rejoin,
}

fn no_schedule(channel: &str) -> Error {
    Error::NotFound(format!("channel `{channel}` has no schedule; give it one with PUT …/schedule"))
}

impl Channel {
    fn with_schedule<T>(&self, read: impl FnOnce(&ScheduleSnapshot, ChannelTime) -> T) -> Result<T, Error> {
        let snapshot = self.snapshot()?;
        Ok(read(snapshot.schedule.as_ref().ok_or_else(|| no_schedule(&self.name))?, snapshot.time))
    }

    pub fn schedule(&self) -> Result<ScheduleReport, Error> {
        self.with_schedule(|schedule, _| ScheduleReport {
            settings: schedule.timetable.schedule.clone(),
            status: schedule.status.clone(),
        })
    }

    /// For a merge into its schedule, if it has one.
    pub fn airing(&self) -> Result<Option<Airing>, Error> {
        let Playhead { now, settings, .. } = self.snapshot()?.playhead();
        Ok(self
            .still_to_air()
            .map(|coming| Airing { now: (now + time_to_open(&settings)).into(), rows: coming.rows }))
    }

    /// `None` if it has no schedule.
    pub(crate) fn still_to_air(&self) -> Option<Coming> {
        self.with_schedule(|it, time| {
            still_to_air(&it.timetable, &it.mark, self.measures(), (time.grid(), time.now()))
        })
        .ok()
    }

    /// If the event at `row` follows one that is over, nothing would start it, so it is given the present time.
    pub fn start_if_stranded(&self, schedule: &mut Schedule, row: usize) -> Result<(), Error> {
        let Playhead { event, now, settings, .. } = self.snapshot()?.playhead();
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
        Ok(parse_schedule(fields, &self.name, self.measures())?)
    }

    /// The same from JSON text, as [`Schedule::read`] does it.
    pub fn read_schedule(&self, json: &[u8]) -> Option<Result<Schedule, Error>> {
        Some(
            Schedule::read(json, |event| check_event(event, &self.name, self.measures()))?
                .map_err(Error::from),
        )
    }

    /// Gives it the schedule that `change` makes of its present one and the time, or takes it away.
    pub fn change_schedule(
        &self,
        condition: &Condition,
        change: impl FnOnce(Option<&Schedule>, Timestamp) -> Result<Option<Schedule>, Error>,
    ) -> Result<Put<Option<ScheduleReport>>, Error> {
        let turn = self.settings_lock.lock();
        let playhead = self.snapshot()?.playhead();
        let before = playhead.timetable.as_ref().map(|timetable| &*timetable.schedule);
        condition.check(before)?;
        let after = change(before, playhead.now.into())?;
        let after =
            after.map(|schedule| playhead.prepare(&self.name, self.measures(), schedule)).transpose()?;
        after.iter().try_for_each(|after| self.all_channels.check_schedule(&self.name, &after.schedule))?;
        match (&playhead.timetable, &after) {
            (None, None) => return Err(no_schedule(&self.name)),
            (Some(before), Some(after)) if Arc::ptr_eq(before, after) => {}
            _ => self.land_schedule(after, None)?,
        }
        let changed = self.schedule().ok();
        drop(turn);
        self.store.flush();
        let status = self.await_schedule(SETTLE_WITHIN).ok();
        let report =
            changed.map(|changed| ScheduleReport { status: status.unwrap_or(changed.status), ..changed });
        Ok(Put { created: before.is_none(), report })
    }

    /// After the facts about a file have changed. It is an edit like any other.
    pub(crate) fn take_on_facts(&self) -> Result<(), Error> {
        let _turn = self.settings_lock.lock();
        let (playhead, lengths) = (self.snapshot()?.playhead(), LastMeasured(self.measures()));
        let Some(old) = playhead.timetable.as_ref().filter(|it| !it.has_facts(&lengths)) else {
            return Ok(());
        };
        let new = playhead.prepare_stored(&self.name, self.measures(), (*old.schedule).clone())?;
        self.land_schedule(Some(new), None)
    }

    /// The schedule that [`Self::change_schedule`] would give it. Nothing changes.
    pub fn try_schedule(
        &self,
        condition: &Condition,
        change: impl FnOnce(Option<&Schedule>) -> Result<Schedule, Error>,
    ) -> Result<Arc<Schedule>, Error> {
        let playhead = self.snapshot()?.playhead();
        let before = playhead.timetable.as_ref().map(|timetable| &*timetable.schedule);
        condition.check(before)?;
        let schedule = playhead.prepare(&self.name, self.measures(), change(before)?)?.schedule.clone();
        self.all_channels.check_schedule(&self.name, &schedule).map(|()| schedule)
    }

    /// With a place, it goes on from where it was before a restart, in the timetable that it had then.
    pub(super) fn land_schedule(
        &self,
        timetable: Option<Arc<Timetable>>,
        schedule_place: Option<(ScheduleMark, Arc<Timetable>)>,
    ) -> Result<(), Error> {
        let steps = vec![self.preparer.prepare(&mut self.snapshot()?.draft(), Edit::Schedule(timetable))?];
        self.apply(Changes { steps, schedule_place, ..Changes::default() })?.0.outcome.map(drop)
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
        if self.snapshot()?.time.clock == Clock::Realtime {
            while !self.with_schedule(|schedule, _| schedule.is_settled)? && began.elapsed() < within {
                thread::sleep(Duration::from_millis(2));
            }
            self.await_frame()?;
        }
        Ok(self.schedule()?.status)
    }

    pub fn control_schedule(&self, control: ScheduleControl) -> Result<ScheduleStatus, Error> {
        let number = self.schedule_controls[0].fetch_add(1, Ordering::Relaxed) + 1;
        let control = match control {
            ScheduleControl::Hold => Control::Hold,
            ScheduleControl::Take => Control::Take,
            ScheduleControl::Skip { next: false } => Control::Skip,
            ScheduleControl::Skip { next: true } => Control::SkipNext,
            ScheduleControl::Rejoin => Control::Rejoin,
            ScheduleControl::Override(settings) => self.open_override(settings, number)?,
            ScheduleControl::Break(settings) => self.open_break(settings, number)?,
            ScheduleControl::Return => Control::Return,
        };
        let outcome = self.thread.ask(|reply| Command::ControlSchedule(control.into(), reply))?;
        outcome.ok_or_else(|| no_schedule(&self.name))?.map_err(Error::conflict)?;
        self.schedule_controls[1].fetch_max(number, Ordering::Relaxed);
        let status = self.await_schedule(SETTLE_WITHIN)?;
        self.store.flush();
        Ok(status)
    }

    fn open_override(&self, mut settings: Box<Override>, number: u64) -> Result<Control<Picture>, Error> {
        self.all_channels.check_source(&settings.source).map_err(|invalid| invalid.under("source"))?;
        let (layer, channel, sources) =
            (self.schedule()?.settings.layer, self.snapshot()?, self.preparer.sources.clone());
        let open = move || {
            let opener = Opener::new(&sources, (&channel.name, &channel.settings), Tap::Layer(layer))?;
            settings.source.unmask([])?;
            check_listed(&sources.measures, &settings.source, None)
                .map_err(|invalid| invalid.under("source"))?;
            opener.transition(&settings.transition).map_err(|error| error.under("transition"))?;
            let (_, opened) = opener.item(&settings.source, &settings.transition, Span::ZERO);
            Ok(Control::Override(settings, Box::new(opened.map_err(|error| error.under("source"))?)))
        };
        self.open_control(open, number)
    }

    fn open_break(&self, mut settings: Box<BreakNow>, number: u64) -> Result<Control<Picture>, Error> {
        for (index, item) in settings.items.iter().enumerate() {
            self.all_channels
                .check_source(&item.source)
                .map_err(|invalid| invalid.under(format!("items[{index}]")))?;
        }
        let (timetable, channel, sources) = (
            self.with_schedule(|it, _| it.timetable.clone())?,
            self.snapshot()?,
            self.preparer.sources.clone(),
        );
        let open = move || {
            let into = Tap::Layer(timetable.schedule.layer);
            let opener = Opener::new(&sources, (&channel.name, &channel.settings), into)?;
            settings.items.unmask(&[])?;
            let listed = PlaylistSource { items: settings.items.clone(), ..PlaylistSource::default() };
            check_listed(&sources.measures, &Source::Playlist(listed.into()), None)?;
            // So that one break does not have the spots of the last.
            let seed = channel.time.frame as u32;
            let request = timetable.request_for_break(
                &settings.items,
                settings.duration_s.map(Span::from_seconds),
                seed,
            );
            let source =
                request.source.ok_or_else(|| Error::conflict("it has nothing to play; give it items"))?;
            let (_, opened) = opener.item(&source, &request.transition, Span::ZERO);
            Ok(Control::Break(settings, seed, Box::new(opened?)))
        };
        self.open_control(open, number)
    }

    /// It never airs if a control that came after it has been carried out meanwhile.
    fn open_control(
        &self,
        open: impl FnOnce() -> Result<Control<Picture>, Error> + Send + 'static,
        number: u64,
    ) -> Result<Control<Picture>, Error> {
        open_in_time(open, || match self.schedule_controls[1].load(Ordering::Relaxed) > number {
            true => Err(Error::conflict(
                "a later control of the schedule has overtaken it while it was being opened",
            )),
            false => Ok(()),
        })
    }

    /// As things really stand, after any takes and skips.
    pub fn now_and_next(&self) -> Result<NowAndNext, Error> {
        self.with_schedule(|schedule, time| schedule.now_and_next(self.measures(), time))
    }

    /// By the plan, with the schedule that it is of.
    pub fn guide(&self, period: Period, lists_adverts: bool) -> Result<(Arc<Schedule>, Vec<Program>), Error> {
        self.snapshot()?.guide(period, lists_adverts, self.measures()).ok_or_else(|| no_schedule(&self.name))
    }

    /// Of `candidate`, as if it were put now, or else of the channel's own.
    pub fn check_schedule(&self, candidate: Option<Schedule>, period: Period) -> Result<Vec<Finding>, Error> {
        let playhead = self.snapshot()?.playhead();
        let candidate =
            candidate.map(|schedule| playhead.prepare(&self.name, self.measures(), schedule)).transpose()?;
        let timetable = candidate.or(playhead.timetable).ok_or_else(|| no_schedule(&self.name))?;
        let (sources, device) = (&self.preparer.sources, self.snapshot()?.device.clone());
        let surroundings = Surroundings {
            channel: self.snapshot()?.draft(),
            is_known: true,
            measures: self.measures(),
            limits: self.preparer.limits(),
            browser: &sources.browser,
            open_route: &|route, into| sources.router.check(route, (&self.name, into), device.id()),
        };
        Ok(check_schedule(&timetable, period, &surroundings, (playhead.grid, playhead.now)))
    }

    /// Oldest first, each with the number to go on `after`.
    pub fn as_run(&self, range: Period, after: i64, limit: u32) -> Result<Vec<(i64, AsRun)>, Error> {
        let snapshot = self.snapshot()?;
        self.store.as_run(&self.name, range, (after, limit), snapshot.on_air.as_ref())
    }
}
