//! The thread's loop: it makes a frame when one is due, carries out commands in between, and publishes after each.

use std::sync::Arc;
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_common::injected_fault;
use lamina_edits::{Draft, signal};
use lamina_engine::{Engine, Motion, Scheduler};
use lamina_gpu::Picture;
use lamina_library::Reservation;
use lamina_model::Error;
use lamina_model::events::Change;
use lamina_model::playout::Departure;
use lamina_model::settings::{Channel, Clock};
use lamina_model::status::Alarm;
use lamina_outputs::{MixedFrame, Recording, SendPermit, SideData, handover_frame};
use lamina_sources::OtherTracks;

use crate::batches::Batches;
use crate::command::{Applied, Changes, Command, Envelope};
use crate::follow::Follow;
use crate::history::History;
use crate::measure_ahead::MeasureAhead;
use crate::mixer::Mixer;
use crate::off_air::OffAirWork;
use crate::outlook::OutlookWork;
use crate::pacer::Pacer;
use crate::publisher::{Publisher, Visibility};
use crate::rebuild::Rebuild;
use crate::routes::Routes;
use crate::saver::Parts;
use crate::schedule_breaks::ScheduleBreaks;
use crate::secondary::Secondaries;
use crate::services::Services;
use crate::snapshot::{Counters, Snapshot};
use crate::splices::Splices;
use crate::stage::{Changed, Stage};
use crate::titles::TitleWork;
use crate::watchdog::{PanicGuard, Watchdog};

/// A frame that is no further behind is still mixed, since every output allows for as much. Otherwise the last is repeated.
const MOST_OVERDUE: Duration = Duration::from_millis(80);
/// How often to look again while waiting for a file or the device.
const POLL: Duration = Duration::from_micros(500);
/// At slow rates, files are drained between ticks this often, so that their queues need not hold a whole frame's worth.
const GATHER_EVERY: Duration = Duration::from_millis(20);
/// A feed's status changes even while no frame is made.
const PUBLISH_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Driver {
    stage: Stage,
    pacer: Pacer,
    mixer: Mixer,
    batches: Batches,
    secondaries: Secondaries,
    splices: Splices,
    breaks: ScheduleBreaks,
    measure_ahead: MeasureAhead,
    outlook: OutlookWork,
    titles: TitleWork,
    off_air: OffAirWork,
    routes: Routes,
    other_tracks: OtherTracks,
    history: History,
    pub publisher: Publisher,
    pub watchdog: Arc<Watchdog>,
    permit: Arc<SendPermit>,
    /// As clients were last told.
    alarms: Vec<Alarm>,
    /// Until it has its first document. Opening that takes time, which is not the channel's to make up.
    is_waiting: bool,
    is_stopped: bool,
}

impl Driver {
    pub fn new(name: &str, settings: Channel, services: &Services) -> Result<Self, Error> {
        let Services { preparer, store, clock, events, revisions, workers, .. } = services.clone();
        let (sources, watchdog) = (&preparer.sources, Arc::<Watchdog>::default());
        let device = sources.devices.of(&settings)?;
        let mixer = Mixer::new(name, device.clone(), watchdog.clone())?;
        let (mut stage, mut pacer) = (Stage::new(name, settings, device, clock, workers), Pacer::default());
        pacer.join_grid(&mut stage);
        let (batches, splices) = Default::default();
        let counters = Counters {
            delivery: mixer.delivery.state.clone(),
            engine_times: Default::default(),
            viewers: Arc::default(),
            store,
        };
        let parts = Parts { stage: &stage, batches: &batches, splices: &splices };
        Ok(Self {
            publisher: Publisher::new(parts, counters, watchdog.clone(), events, revisions),
            stage,
            pacer,
            mixer,
            batches,
            splices,
            breaks: ScheduleBreaks::default(),
            measure_ahead: MeasureAhead::new(sources.measures.clone()),
            outlook: OutlookWork::new(sources.measures.clone()),
            titles: TitleWork::new(sources.clone()),
            off_air: OffAirWork::new(sources.clone()),
            other_tracks: sources.other_tracks(name),
            routes: Routes::new(sources.clone()),
            history: History::default(),
            watchdog,
            permit: preparer.outputs.permit.clone(),
            secondaries: Secondaries::new(preparer),
            alarms: Vec::new(),
            is_waiting: true,
            is_stopped: false,
        })
    }

    /// Until it is stopped or given up, or nobody can send it commands any more.
    pub fn run(mut self, commands: &flume::Receiver<Envelope>) {
        // With the right to do so, the tick goes before decoders and encoders.
        let _ = rustix::process::nice(-10);
        let watchdog = self.watchdog.clone();
        let _guard = PanicGuard(&watchdog);
        while !self.is_stopped && watchdog.fault().is_none() {
            watchdog.beat();
            let wait = match self.stage.settings().clock {
                _ if self.is_waiting => PUBLISH_EVERY,
                Clock::Realtime => self.run_real_time(),
                Clock::Manual => self.run_manual(),
            };
            self.note_states();
            if !(self.stage.events.is_empty() && self.stage.changed.is_empty())
                || self.publisher.age() >= PUBLISH_EVERY
            {
                self.publish_own_moves();
            }
            match commands.recv_timeout(wait) {
                Ok((command, shown)) if watchdog.fault().is_none() => {
                    self.carry_out(command);
                    self.note_states();
                    self.publish().map(|snapshot| shown.send(snapshot));
                }
                Err(RecvTimeoutError::Timeout) => {}
                _ => return,
            }
        }
    }

    fn publish(&mut self) -> Option<Arc<Snapshot>> {
        self.publisher.publish(&mut self.stage, (&self.batches, &self.splices), &self.pacer, &self.mixer)
    }

    fn publish_own_moves(&mut self) {
        self.history.note_own_moves(&self.stage);
        self.publish();
    }

    /// Of what other threads do for the channel.
    fn note_states(&mut self) {
        self.stage.note_output_states();
        self.outlook.refresh(&mut self.stage);
        self.off_air.refresh(&mut self.stage);
        self.stage.note_tally(self.routes.router());
        let mut alarms = self.publisher.counters.alarms(&self.stage.device, self.stage.settings().clock);
        alarms.extend(self.stage.engine.scheduler().into_iter().flat_map(Scheduler::alarms));
        if alarms != self.alarms {
            self.stage.tell(Change::AlarmsChanged { resource: alarms.clone() });
            self.alarms = alarms;
        }
    }

    /// Makes the next frame if it is due. Returns how long there is for other work.
    fn run_real_time(&mut self) -> Duration {
        if let Some(overdue) = self.pacer.due(&mut self.stage) {
            // Catching up outruns the decoders. Half a frame's grace keeps the sound whole, and still gains.
            let grace = self.stage.engine.raster().rate.due_after(1) / 2;
            if !overdue.is_zero() && self.pacer.has_waited() < grace && !self.gather(Engine::gather) {
                return POLL;
            }
            self.make_frame(overdue > MOST_OVERDUE);
        }
        self.gather(Engine::gather);
        self.pacer.until_due(&self.stage).min(GATHER_EVERY)
    }

    fn run_manual(&mut self) -> Duration {
        // Its changes show in whichever frame comes next, so nobody waits for one.
        self.publisher.take_waiting();
        self.pacer.drop_unwanted_steps();
        if self.pacer.is_at_rest(&self.stage) {
            self.batches.land_due(&mut self.stage);
            return PUBLISH_EVERY;
        }
        if self.batches.is_gathering(self.stage.frame)
            || !(self.gather(Engine::is_ready) && self.mixer.delivery.is_keeping_up())
        {
            // Where frames take long, looking often would only take the cores from the decoders.
            return (self.pacer.has_waited() / 2).clamp(POLL, 16 * POLL);
        }
        self.make_frame(false);
        Duration::ZERO
    }

    /// Brings on the batches and follow-ons that are due on the next frame, and what its sources have for it.
    fn gather(&mut self, gather: fn(&mut Engine<Picture>, u64) -> bool) -> bool {
        let (frame, stage) = (self.stage.frame, &mut self.stage);
        self.batches.land_due(stage);
        self.measure_ahead.start_if_due(stage);
        stage.keep_schedule_on_time();
        let has_all = gather(&mut stage.engine, frame);
        let (has_landed, is_preparing) = self.secondaries.run(stage, &self.batches);
        let has_all = has_all & (!has_landed || gather(&mut stage.engine, frame));
        if stage.note_layer_events() {
            self.batches.review(stage);
        }
        // A text needs a further look at titles that have only just come.
        let has_titles =
            self.titles.refresh(stage).is_none_or(|is_fresh| is_fresh && gather(&mut stage.engine, frame));
        has_all && !is_preparing && has_titles
    }

    fn make_frame(&mut self, is_overdue: bool) {
        let _ = injected_fault("channel");
        if self.watchdog.fault().is_some() {
            return;
        }
        let (began, stage, counters) = (Instant::now(), &mut self.stage, &self.publisher.counters);
        self.batches.land_or_miss(stage);
        self.other_tracks.set_wanted(stage.settings().needs_other_tracks());
        self.breaks.send_due(stage, &mut self.splices, &self.permit);
        self.history.note_places(stage);
        stage.engine.is_spliced_out = self.splices.is_out_on(stage.frame);
        let made = stage.engine.tick(stage.frame);
        if stage.note_layer_events() {
            self.batches.review(stage);
        }
        made.cues.into_iter().for_each(|(layer, cue)| self.splices.receive(stage, layer, cue));
        let is_handover = handover_frame(&self.permit, stage.settings()) == Some(stage.frame);
        let time_zone = stage.engine.scheduler().map(|scheduler| scheduler.timetable().zone.clone());
        let mut side_data = SideData {
            frame: stage.frame,
            is_handover,
            time_zone,
            words: made.timed_text,
            ..SideData::default()
        };
        let sent = self.splices.add_to_frame(stage, &mut side_data);
        self.routes.feed_all(stage, &self.alarms, &sent);
        counters.engine_times.add(began.elapsed());

        // A step is answered as the last copy of this goes, and this one stays until the frame has been published.
        let (done, waits) = (self.pacer.count_frame().map(Arc::new), stage.settings().clock == Clock::Manual);
        let frame = MixedFrame {
            side_data: side_data.into(),
            picture: None,
            sound: made.sound,
            waits,
            done: done.clone(),
        };
        let was_busy = self.mixer.mix(stage, made.scenes, frame, is_overdue);
        self.pacer.late_frames[0] += u64::from(is_overdue);
        self.pacer.late_frames[1] += u64::from(was_busy);
        stage.frame += 1;
        let waiting = self.publisher.take_waiting();
        self.publish_own_moves();
        self.publisher.published.listeners.send(|tap| self.stage.engine.sound(tap));
        drop((waiting, done));
    }

    fn carry_out(&mut self, command: Command) {
        let Self { stage, pacer, batches, splices, breaks, history, publisher, .. } = self;
        match command {
            Command::Apply(changes, reply) => reply.send(self.apply(*changes)),
            Command::Rebuild(mut rebuild, reply) => reply.send((self.rebuild(&mut rebuild), rebuild)),
            Command::TryRebuild(rebuild, reply) => {
                let check = |(_, after): (_, Draft)| {
                    batches.check_shared(stage, None, Some(after.clone())).map(|_| after)
                };
                reply.send((rebuild.try_on(stage).and_then(check), rebuild));
            }
            Command::ReplaceOutput(name, old, new) => {
                match stage.outputs.get(&name).map(|own| Arc::as_ptr(&own.monitor))
                    == old.as_ref().map(Arc::as_ptr)
                {
                    true => drop(stage.set_output(name, Some(*new))),
                    false => stage.workers.discard(new),
                }
            }
            Command::AddEncoder(input) => stage.encoders.adopt(input),
            Command::ControlSchedule(control, reply) => {
                stage.keep_schedule_on_time();
                reply.send(stage.engine.scheduler_mut().map(|scheduler| scheduler.control(*control)));
                stage.note_schedule_log();
            }
            Command::Step(frames, wanted, reply) => reply.send(pacer.step(stage, frames, wanted)),
            Command::Publish => {}
            Command::AwaitFrame => publisher.await_frame(),
            Command::Preroll(link) => self.routes.feed(&[link], stage, &self.alarms, &[]),

            Command::ComposeScene(scene, opened, reply) => {
                reply.send((stage.engine.compose_off_air(&scene, &opened), *stage.engine.raster()));
                stage.workers.discard(opened);
            }
            Command::OfferBatch(part, when, reply) => reply.send(batches.offer(stage, part, when)),
            Command::LandDueBatches => batches.land_due(stage),
            Command::TryWithoutBatch(id, reply) => reply.send(batches.check_without(stage, id)),
            Command::WithdrawBatch(gate, reply) => reply.send(batches.withdraw(stage, &gate)),

            Command::AddSplice(splice, reply) => reply.send(splices.ask(stage, *splice)),
            Command::DeleteSplice(id, reply) => reply.send(splices.delete(stage, id)),

            Command::ResumeCount(frame) => {
                if stage.settings().clock == Clock::Manual {
                    stage.frame = frame;
                }
            }
            Command::RestoreSplices(marks, asked, reply) => {
                reply.send(splices.restore(stage, breaks, &marks, asked))
            }
            Command::EndMissedBreaks(missed) => splices.end_missed(stage, breaks, missed),
            Command::RestoreLayer(opened, reply) => reply.send(opened.put(stage)),
            Command::RestoreCue(stored, ready) => stored.put_cue(stage, *ready),
            Command::RestoreUnopened(stored, reason) => stored.put_unopened(stage, reason),

            Command::PlacesAt(frame, reply) => {
                reply.send(history.places_at(stage, frame, pacer.is_at_rest(stage)))
            }
            Command::Follow(frame, follow, reply) => {
                if matches!(follow, Follow::Breaks(_)) {
                    breaks.note_followed();
                }
                if !pacer.is_at_rest(stage) && history.has_moved_since(frame, &follow.part()) {
                    stage.workers.discard(follow);
                    return reply.send(Ok(false));
                }
                reply.send(follow.apply(frame, stage, history, batches, (splices, breaks)));
            }
            Command::ForgetSchedulePlace => history.note_move(stage, Changed::ScheduleMark),

            Command::Announce { is_stored } => {
                publisher.visibility = if is_stored { Visibility::Stored } else { Visibility::Provisional };
                stage.has_new_settings = true;
            }
            Command::EndSaving => self.end_saving(),
            Command::Stop { may_return, reply } => reply.send(self.stop(may_return)),
        }
    }

    fn apply(&mut self, Changes { mut steps, unchanged, schedule_place }: Changes) -> Applied {
        let stage = &mut self.stage;
        let created = steps.first().is_some_and(|step| stage.lacks_target(&step.plan.request.edit));
        let now = |number| {
            stage.engine.layer(number).map(|layer| (layer.settings, layer.next.map(|cue| cue.settings)))
        };
        let outcome = match unchanged.into_iter().find(|(number, before)| now(*number) != *before) {
            Some((number, _)) => Err(Error::Changed(format!("layer {number} has just been changed"))),
            None => self.batches.land_now(stage, &mut steps),
        };
        if let Some((scheduler, (mark, before))) =
            stage.engine.scheduler_mut().zip(schedule_place).filter(|_| outcome.is_ok())
        {
            scheduler.resume(mark, before);
            stage.note_schedule_log();
        }
        self.publisher.await_frame();
        Applied { outcome, created, steps }
    }

    fn rebuild(&mut self, rebuild: &mut Rebuild) -> Result<Vec<Recording>, Error> {
        let (effects, after) = rebuild.try_on(&self.stage)?;
        self.batches.make_way(&self.stage, after)?;
        if std::mem::take(&mut self.is_waiting) {
            self.pacer.join_grid(&mut self.stage);
        } else if self.publisher.visibility == Visibility::Provisional {
            self.publisher.visibility = Visibility::Stored;
        }
        let mut place = rebuild.begin_move(&mut self.stage, &mut self.batches, &mut self.mixer);
        if rebuild.moving.is_some() {
            self.routes.forget_frames();
        }
        self.set_settings(rebuild.settings.clone(), &rebuild.motion);
        let stage = &mut self.stage;
        for (step, effect) in rebuild.steps.iter_mut().zip(effects) {
            stage.land(step, effect);
            // As soon as the schedule is back.
            if let Some(scheduler) = stage.engine.scheduler_mut()
                && let Some((mark, before)) = place.take()
            {
                scheduler.resume(mark, before);
                self.breaks.resume(stage, &mut self.splices, false);
            }
        }
        rebuild.reservations.drain(..).for_each(Reservation::keep);
        let closing =
            rebuild.outputs.drain(..).filter_map(|(name, output)| stage.set_output(name, output)).collect();
        self.batches.review(stage);
        self.publisher.await_frame();
        Ok(closing)
    }

    /// If encoders depend on the change, they are let go, and the caller must replace the outputs.
    fn set_settings(&mut self, settings: Channel, motion: &Motion) {
        let (stage, grid) =
            (&mut self.stage, |channel: &Channel| (channel.clock, channel.epoch, channel.raster().rate));
        let old = stage.settings().clone();
        if signal(&old) != signal(&settings) {
            self.batches.fail_all(stage, "has changed its format, clock or epoch");
            stage.encoders = stage.encoders.afresh();
            self.mixer.start_afresh();
        }
        stage.set_settings(settings, motion);
        self.other_tracks.set_wanted(stage.settings().needs_other_tracks());
        stage.has_new_settings = old != *stage.settings();
        if grid(&old) != grid(stage.settings()) {
            self.titles.invalidate();
            self.pacer.join_grid(stage);
            self.splices.drop_all(stage);
            self.breaks = ScheduleBreaks::default();
        }
    }

    /// Its as-run log is completed, and every place is noted.
    fn end_saving(&mut self) {
        let stage = &mut self.stage;
        stage.stop_log(Departure::Interrupted);
        stage.changed.extend(stage.engine.layer_numbers().map(Changed::Layer).chain([Changed::ScheduleMark]));
        self.publish();
        self.publisher.visibility = Visibility::Closing;
    }

    fn stop(&mut self, may_return: bool) -> Vec<Recording> {
        self.end_saving();
        self.batches.fail_all(&mut self.stage, "has been removed");
        self.is_stopped = true;
        let outputs = std::mem::take(&mut self.stage.outputs).into_values();
        outputs.filter_map(|output| output.close(self.stage.frame, may_return)).collect()
    }
}
