//! The channel's own thread. The clock drives it, never the data: it polls and offers, and does not open,
//! close, compile, log or wait for a peer.
//!
//! After an overrun it stays on the grid. The frames that it missed are made at once, with their sound but
//! with the picture before, and are counted as late.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lamina_common::{Histogram, injected_fault};
use lamina_device::OpenDevice;
use lamina_engine::{Engine, Motion, RouteFrame, Tap};
use lamina_gpu::{Analyzer, Compositor, Picture, Product};
use lamina_model::Error;
use lamina_model::encoding::Packing;
use lamina_model::events::Change;
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::settings::{Channel, Clock};
use lamina_model::status::{
    Alarm, ChannelReport, ChannelStatus, LayerReport, LayerState, Loudness, OutputReport,
};
use lamina_model::time::Span;
use lamina_outputs::{Done, Encoders, LiveOutput, MixedFrame, Recording, SideData, handover_frame};
use parking_lot::Mutex;

use super::Job;
use super::delivery::{Delivery, DeviceReport, Parcel, shows_mix};
use super::landing::Part;
use super::listeners::Listeners;
use super::loudness::LoudnessMeter;
use super::playout::Playout;
use super::pulse::{Pulse, Witness};
use super::saving::{Changed, Saving};
use super::splices::Splices;
use super::titles::TitleWork;
use super::trail::Trail;
use crate::edit::sketch::signal;
use crate::runtime::Shared;
use crate::vitals::Vitals;

/// How often to look again while waiting for a file or the device.
const POLL: Duration = Duration::from_micros(500);
/// At slow rates, files are drained between ticks this often, so that their queues need not hold a whole frame's worth.
const GATHER_EVERY: Duration = Duration::from_millis(20);
/// After a longer stall, such as a suspended machine, frames are skipped and not made up.
const MOST_CATCH_UP: Duration = Duration::from_secs(10);

/// Long enough for a feed to connect and reach a key frame.
const MOST_HELD: Duration = Duration::from_secs(3);

pub(crate) struct Driver {
    pub(super) name: String,
    pub(super) shared: Arc<Shared>,
    pub(super) device: Arc<OpenDevice>,
    /// That of the last frame made, which after a move is not yet `device`.
    pub(super) last_device: Arc<Mutex<Arc<OpenDevice>>>,
    /// From a move until the next frame.
    new_surveyor: Option<Analyzer>,
    /// Its settings are filled in, so they have an epoch.
    pub(super) engine: Engine<Picture>,
    pub(super) outputs: BTreeMap<String, LiveOutput>,
    pub(super) encoders: Encoders,
    /// In the order that they land.
    pub(super) pending: Vec<Part>,
    /// The last frame sent to each kind of route.
    pub(super) tapped: BTreeMap<Tap, RouteFrame<Picture>>,
    pub(super) is_announced: bool,
    pub(super) splices: Splices,
    pub(super) playout: Playout,
    pub(super) saving: Saving,
    pub(super) trail: Trail,
    pub(super) titles: TitleWork,
    /// Each viewer holds a clone.
    pub(super) viewers: Arc<()>,
    pub(super) listeners: Listeners,
    compositor: Compositor,
    delivery: Delivery,
    /// The next to make.
    frame: u64,
    late_frames: u64,
    /// Those of them for which the device was still busy.
    late_for_device: u64,
    /// How long the engine takes, and the enqueuing of a mix.
    times: [Histogram; 2],
    pub(super) pulse: Arc<Pulse>,
    /// As clients were last told.
    pub(super) told_alarms: Vec<Alarm>,
    /// An unchanged frame is not mixed again.
    last_rendered: (Vec<Scene<Picture>>, Vec<Packing>),
    /// Frames still to make for each step, whom to tell, and whether they still want to know.
    steps: VecDeque<(u64, flume::Sender<()>, Weak<()>)>,
    /// Dropped after the next frame, which wakes those who wait for it.
    until_next_frame: Vec<flume::Sender<()>>,
    /// The frame up to which the last picture may be held.
    held_until: Option<u64>,
    is_stopped: bool,
}

impl Driver {
    pub fn new(name: &str, settings: Channel, shared: Arc<Shared>) -> Result<Self, Error> {
        let (device, pulse) = (shared.devices.of(&settings)?, Arc::<Pulse>::default());
        let mut driver = Self {
            name: name.into(),
            engine: Engine::new(settings),
            pending: Vec::new(),
            tapped: BTreeMap::new(),
            is_announced: false,
            splices: Splices::default(),
            playout: Playout::default(),
            saving: Saving::default(),
            trail: Trail::default(),
            titles: TitleWork::default(),
            viewers: Arc::default(),
            listeners: Listeners::default(),
            outputs: BTreeMap::new(),
            encoders: Encoders::default(),
            compositor: Compositor::new(&device.device)?,
            delivery: Delivery::start(name, &device.device, pulse.clone())?,
            last_device: Arc::new(device.clone().into()),
            new_surveyor: None,
            device,
            pulse,
            late_for_device: 0,
            times: Default::default(),
            told_alarms: Vec::new(),
            shared,
            frame: 0,
            late_frames: 0,
            last_rendered: Default::default(),
            steps: VecDeque::new(),
            until_next_frame: Vec::new(),
            held_until: None,
            is_stopped: false,
        };
        driver.join_grid();
        Ok(driver)
    }

    pub(super) fn run(mut self, mailbox: &flume::Receiver<Job>) {
        // With the right to do so, the tick goes before decoders and encoders.
        let _ = rustix::process::nice(-10);
        let (pulse, mut waiting_since) = (self.pulse.clone(), None);
        let _witness = Witness(&pulse);
        while !self.is_stopped {
            pulse.beat();
            let wait = match self.settings().clock {
                Clock::Realtime => self.run_real_time(&mut waiting_since),
                Clock::Manual => self.run_manual(&mut waiting_since),
            };
            self.note_own_moves();
            self.save();
            match mailbox.recv_timeout(wait) {
                Ok(job) => job(&mut self),
                Err(flume::RecvTimeoutError::Timeout) => {}
                Err(flume::RecvTimeoutError::Disconnected) => return,
            }
            self.encoders.prune();
            self.tell_output_states();
            self.tell_alarms(self.with_store_alarm(self.delivery.alarms()));
        }
    }

    /// Makes the next frame if it is due. Returns how long there is for other work.
    fn run_real_time(&mut self, waiting_since: &mut Option<Instant>) -> Duration {
        let rate = self.engine.raster().rate;
        let elapsed = self.elapsed();
        if elapsed > rate.due_after(self.frame + 1) + MOST_CATCH_UP {
            self.late_frames += rate.frame_at(elapsed) - self.frame;
            self.frame = rate.frame_at(elapsed);
        }
        if elapsed >= rate.due_after(self.frame) {
            let is_overdue = rate.frame_at(elapsed) > self.frame;
            // Catching up outruns the decoders. Half a frame's grace keeps the sound whole, and still gains.
            if is_overdue
                && waiting_since.get_or_insert_with(Instant::now).elapsed() < rate.due_after(1) / 2
                && !self.gather(Engine::gather)
            {
                return POLL;
            }
            *waiting_since = None;
            self.make_frame(is_overdue, None);
        }
        self.gather(Engine::gather);
        rate.due_after(self.frame).saturating_sub(self.elapsed()).min(GATHER_EVERY)
    }

    fn run_manual(&mut self, waiting_since: &mut Option<Instant>) -> Duration {
        self.until_next_frame.clear();
        self.steps.retain(|(.., wanted)| wanted.strong_count() > 0);
        if self.steps.is_empty() {
            self.land_due();
            *waiting_since = None;
            return Duration::from_secs(1);
        }
        if self.awaits_batch() || !(self.gather(Engine::is_ready) && self.delivery.is_keeping_up()) {
            // Where frames take long, looking often would only take the cores from the decoders.
            return (waiting_since.get_or_insert_with(Instant::now).elapsed() / 2).clamp(POLL, 16 * POLL);
        }
        *waiting_since = None;
        self.steps[0].0 -= 1;
        let done = self.steps.pop_front_if(|(frames, ..)| *frames == 0).map(|(_, done, _)| done);
        self.make_frame(false, done);
        Duration::ZERO
    }

    /// Brings on the batches and follow-ons that are due on the next frame, and what its sources have for it.
    fn gather(&mut self, gather: fn(&mut Engine<Picture>, u64) -> bool) -> bool {
        self.land_due();
        self.keep_schedule_on_time();
        let has_all = gather(&mut self.engine, self.frame);
        let (has_landed, is_preparing) = self.run_secondaries();
        let has_all = has_all & (!has_landed || gather(&mut self.engine, self.frame));
        if self.tell_happenings() {
            self.review();
        }
        // A text needs a further look at titles that have only just come.
        let has_titles = self.refresh_titles()
            && (self.shared.sources.titles.if_wanted(&self.name).is_none()
                || gather(&mut self.engine, self.frame));
        has_all && !is_preparing && has_titles
    }

    fn make_frame(&mut self, is_overdue: bool, done: Option<flume::Sender<()>>) {
        let _ = injected_fault("channel");
        let began = Instant::now();
        self.land_or_miss();
        self.send_break_splices();
        self.leave_trail();
        let made = self.engine.tick(self.frame);
        self.feed_routes();
        self.listeners.send(&made.sound, self.engine.settings().audio_channels);
        if self.tell_happenings() {
            self.review();
        }
        made.cues.into_iter().for_each(|(layer, cue)| self.receive_cue(layer, cue));
        let is_handover = handover_frame(&self.shared.outputs.permit, self.settings()) == Some(self.frame);
        let mut notes =
            SideData { frame: self.frame, is_handover, words: made.timed_text, ..SideData::default() };
        self.note_splices(&mut notes);
        self.times[0].add(began.elapsed());

        let mut wanted = (made.scenes, self.encoders.packings());
        // Even with no encoder it is mixed, for the alarms, and so that its status shows what that costs.
        wanted.1.extend((!wanted.1.iter().any(shows_mix)).then(|| Packing::plain(self.engine.raster())));
        let is_new = (wanted != self.last_rendered || self.delivery.has_failed()) && !self.holds_picture();
        let is_late = is_overdue || (is_new && !self.delivery.has_room());
        let rendering = (is_new && !is_late).then(|| {
            self.last_rendered = wanted;
            let (scenes, packings) = &self.last_rendered;
            let began = Instant::now();
            let rendering = self.compositor.render(scenes, self.engine.raster(), Product::Packed(packings));
            self.times[1].add(began.elapsed());
            (rendering, packings.clone())
        });
        let (waits, done) = (self.settings().clock == Clock::Manual, done.map(|done| Arc::new(Done(done))));
        let frame = MixedFrame { side_data: Arc::new(notes), picture: None, sound: made.sound, waits, done };
        let (audio_channels, encoders) = (self.settings().audio_channels, self.encoders.clone());
        let (length, alarm_after) =
            (self.engine.raster().rate.span(1), Span::from_seconds(self.settings().alarm_after_s));
        let surveyor = self.new_surveyor.take().inspect(|_| *self.last_device.lock() = self.device.clone());
        self.delivery.send(Parcel {
            rendering,
            frame,
            audio_channels,
            encoders,
            length,
            alarm_after,
            surveyor,
        });
        self.late_for_device += u64::from(is_late && !is_overdue);
        self.late_frames += u64::from(is_late);
        self.frame += 1;
        self.until_next_frame.clear();
    }

    fn elapsed(&self) -> Duration {
        self.settings().epoch.map(|epoch| self.shared.clock.since(epoch)).unwrap_or_default()
    }

    /// In real time, the frame number follows from the epoch.
    pub(super) fn join_grid(&mut self) {
        if self.settings().clock == Clock::Realtime {
            self.frame = self.engine.raster().rate.frame_at(self.elapsed()) + 1;
        }
    }

    /// After a restart, a manual channel counts on from where it was.
    pub(super) fn resume_count(&mut self, frame: u64) {
        if self.settings().clock == Clock::Manual {
            self.frame = frame;
        }
    }

    /// Whether no frame is coming until somebody asks for one.
    pub(super) fn is_at_rest(&self) -> bool {
        self.settings().clock == Clock::Manual && self.steps.is_empty()
    }

    pub fn settings(&self) -> &Channel {
        self.engine.settings()
    }

    /// If encoders depend on the change, they are let go, and the caller must replace the outputs.
    pub(super) fn set_settings(&mut self, settings: Channel, motion: &Motion) {
        let old = self.settings().clone();
        if signal(&old) != signal(&settings) {
            self.fail_batches("has changed its format, clock or epoch");
            (self.encoders, self.held_until) = (Encoders::default(), None);
        }
        if old.raster() != settings.raster() || signal(&old) != signal(&settings) {
            self.last_rendered = Default::default();
        }
        let grid = |channel: &Channel| (channel.clock, channel.epoch, channel.raster().rate);
        if (old.loudness_lufs, old.audio_channels) != (settings.loudness_lufs, settings.audio_channels) {
            self.playout.survey = None;
        }
        self.engine.set_settings(settings, motion);
        self.saving.note(Changed::Settings);
        if grid(&old) != grid(self.settings()) {
            self.titles.stale_from = 0;
            self.steps.clear();
            self.join_grid();
            self.drop_splices();
        }
    }

    /// The caller must replace all that has pictures.
    pub(super) fn set_device(
        &mut self,
        device: Arc<OpenDevice>,
        (compositor, surveyor): (Compositor, Analyzer),
    ) {
        self.shared.discard(std::mem::replace(&mut self.compositor, compositor));
        (self.device, self.new_surveyor, self.last_rendered) = (device, Some(surveyor), Default::default());
        self.tapped.clear();
        let frames = MOST_HELD.as_secs_f64() * self.engine.raster().rate.per_second();
        self.held_until = (self.settings().clock == Clock::Realtime).then_some(self.frame + frames as u64);
    }

    /// After a move, the last picture stays up while the schedule and the feeds come back, rather than black.
    fn holds_picture(&mut self) -> bool {
        let is_waiting = |until: &u64| {
            let is_connecting = |layer: &LayerReport| layer.status.source.state == LayerState::Connecting;
            self.frame < *until
                && (self.engine.scheduler().is_some_and(|scheduler| scheduler.is_joining())
                    || self.engine.layers().values().any(is_connecting))
        };
        self.held_until = self.held_until.filter(is_waiting);
        self.held_until.is_some()
    }

    pub(super) fn loudness(&self) -> Arc<LoudnessMeter> {
        self.delivery.loudness.clone()
    }

    pub fn next_frame(&self) -> u64 {
        self.frame
    }

    /// Disconnects once the changes made so far are on air, which on the manual clock is at once.
    pub fn on_air(&mut self) -> flume::Receiver<()> {
        let (sender, receiver) = flume::bounded(0);
        self.until_next_frame.push(sender);
        receiver
    }

    /// The same, if there are any.
    pub(super) fn unshown_changes(&mut self) -> Option<flume::Receiver<()>> {
        (!self.until_next_frame.is_empty()).then(|| self.on_air())
    }

    pub fn step(&mut self, frames: u64, wanted: Weak<()>) -> Result<flume::Receiver<()>, Error> {
        if self.settings().clock != Clock::Manual {
            return Err(Error::conflict("the channel runs in real time; set its clock to manual to step it"));
        }
        let (done, receiver) = flume::bounded(1);
        if frames == 0 {
            done.send(()).expect("there is room");
        } else {
            self.steps.push_back((frames, done, wanted));
        }
        Ok(receiver)
    }

    pub fn last_frame(&self) -> (Vec<Scene<Picture>>, Raster) {
        // Before the first frame, and just after a change of scan, there are too few.
        let made = self.engine.last_scenes();
        let scene = |field| made.get(field).or(made.first()).cloned().unwrap_or_default();
        ((0..self.engine.raster().fields().len()).map(scene).collect(), *self.engine.raster())
    }

    pub fn status(&self) -> ChannelStatus {
        let DeviceReport { kernel_ms, error, alarms } = self.delivery.report();
        let kernel_ms = kernel_ms.into_iter().map(|(name, ms)| (name, (ms * 1e4).round() / 1e4)).collect();
        ChannelStatus {
            frame: self.frame,
            late_frames: self.late_frames,
            alarms: self.with_store_alarm(alarms),
            device: self.device.id().into(),
            viewers: Arc::strong_count(&self.viewers) - 1,
            kernel_ms,
            schedule: self.engine.scheduler().map(|scheduler| scheduler.status()),
            error,
        }
    }

    pub(super) fn vitals(&self, loudness: Loudness) -> Vitals {
        Vitals {
            report: self.report(),
            loudness,
            late_by_cause: [
                ("overrun", self.late_frames - self.late_for_device),
                ("device", self.late_for_device),
            ],
            stages: [
                ("engine", self.times[0].read()),
                ("submit", self.times[1].read()),
                ("device", self.delivery.device_times()),
            ],
            queues: self.delivery.queues(),
            outputs: self.outputs.values().map(|output| output.monitor.metrics()).collect(),
        }
    }

    pub fn output(&self, name: &str) -> Option<OutputReport> {
        Some(self.outputs.get(name)?.monitor.report(name))
    }

    pub fn report(&self) -> ChannelReport {
        ChannelReport {
            name: self.name.clone(),
            settings: self.settings().clone(),
            layers: self.engine.layers(),
            outputs: self
                .outputs
                .iter()
                .map(|(name, output)| (name.clone(), output.monitor.report(name)))
                .collect(),
            status: self.status(),
        }
    }

    /// Adds, replaces or removes an output from the next frame on. Returns the recording that this ends.
    pub(super) fn set_output(&mut self, name: String, output: Option<LiveOutput>) -> Option<Recording> {
        let hls_goes_on = output.as_ref().is_some_and(|new| new.monitor.hls.is_some());
        let closing = self.outputs.remove(&name).and_then(|old| old.close(self.frame, hls_goes_on));
        if let Some(mut output) = output {
            output.start(self.frame, &mut self.encoders);
            self.outputs.insert(name.clone(), output);
        }
        self.encoders.prune();
        self.tell_output(&name);
        self.saving.note(Changed::Output(name));
        closing
    }

    pub(super) fn stop(&mut self, may_return: bool) -> Vec<Recording> {
        if !may_return {
            self.forget();
        }
        self.fail_batches("has been removed");
        self.tell(|| Some(Change::ChannelRemoved));
        self.is_stopped = true;
        std::mem::take(&mut self.outputs)
            .into_values()
            .filter_map(|output| output.close(self.frame, may_return))
            .collect()
    }
}
