//! The channel's own thread. The clock drives it, never the data: it polls and offers, and does not open,
//! close, compile, log or wait for a peer.
//!
//! After an overrun it stays on the grid. The frames that it missed are made at once, with their sound but
//! with the picture before, and are counted as late.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lamina_engine::Engine;
use lamina_gpu::{Compositor, Picture, Product};
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::settings::{Channel, Clock};
use lamina_model::status::{ChannelReport, ChannelStatus, OutputReport};

use super::delivery::{Delivery, DeviceReport, Parcel};
use crate::Error;
use crate::clock::WallClock;
use crate::output::{Encoders, LiveOutput, MixedFrame, Recording};
use crate::runtime::Shared;

/// How often to look again while waiting for a file or the device.
const POLL: Duration = Duration::from_micros(500);
/// At slow rates, files are drained between ticks this often, so that their queues need not hold a whole frame's worth.
const GATHER_EVERY: Duration = Duration::from_millis(20);
/// After a longer stall, such as a suspended machine, frames are skipped and not made up.
const MOST_CATCH_UP: Duration = Duration::from_secs(10);

pub(super) type Job = Box<dyn FnOnce(&mut Driver) + Send>;

pub(super) struct Driver {
    /// Filled in, so it has an epoch.
    settings: Channel,
    raster: Raster,
    pub engine: Engine<Picture>,
    pub outputs: BTreeMap<String, LiveOutput>,
    pub encoders: Encoders,
    compositor: Compositor,
    delivery: Delivery,
    clock: WallClock,
    /// The next to make.
    frame: u64,
    late_frames: u64,
    last_made: Vec<Scene<Picture>>,
    /// An unchanged frame is not mixed again.
    last_rendered: Vec<Scene<Picture>>,
    /// Frames still to make for each step, whom to tell, and whether they still want to know.
    steps: VecDeque<(u64, flume::Sender<()>, Weak<()>)>,
    /// Dropped after the next frame, which wakes those who wait for it.
    until_next_frame: Vec<flume::Sender<()>>,
    is_stopped: bool,
}

impl Driver {
    pub fn new(name: &str, settings: Channel, shared: &Shared) -> Result<Self, Error> {
        let raster = settings.raster();
        let mut driver = Self {
            engine: Engine::new(raster, settings.audio_channels),
            settings,
            raster,
            outputs: BTreeMap::new(),
            encoders: Encoders::default(),
            compositor: Compositor::new(&shared.device)?,
            delivery: Delivery::start(name)?,
            clock: shared.clock,
            frame: 0,
            late_frames: 0,
            last_made: Vec::new(),
            last_rendered: Vec::new(),
            steps: VecDeque::new(),
            until_next_frame: Vec::new(),
            is_stopped: false,
        };
        driver.join_grid();
        Ok(driver)
    }

    pub fn run(mut self, mailbox: &flume::Receiver<Job>) {
        // With the right to do so, the tick goes before decoders and encoders.
        let _ = rustix::process::nice(-10);
        let mut waiting_since = None;
        while !self.is_stopped {
            let wait = match self.settings.clock {
                Clock::Realtime => self.run_real_time(&mut waiting_since),
                Clock::Manual => self.run_manual(),
            };
            match mailbox.recv_timeout(wait) {
                Ok(job) => job(&mut self),
                Err(flume::RecvTimeoutError::Timeout) => {}
                Err(flume::RecvTimeoutError::Disconnected) => return,
            }
            self.encoders.prune();
        }
        // Tells the callers that are still queued.
        mailbox.drain();
    }

    /// Makes the next frame if it is due. Returns how long there is for other work.
    fn run_real_time(&mut self, waiting_since: &mut Option<Instant>) -> Duration {
        let rate = self.raster.rate;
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
                && !self.engine.gather(self.frame)
            {
                return POLL;
            }
            *waiting_since = None;
            self.make_frame(is_overdue, None);
        }
        self.engine.gather(self.frame);
        rate.due_after(self.frame).saturating_sub(self.elapsed()).min(GATHER_EVERY)
    }

    fn run_manual(&mut self) -> Duration {
        self.until_next_frame.clear();
        self.steps.retain(|(.., wanted)| wanted.strong_count() > 0);
        let Some((frames, ..)) = self.steps.front_mut() else { return Duration::from_secs(1) };
        if !(self.engine.is_ready(self.frame) && self.delivery.is_keeping_up()) {
            return POLL;
        }
        *frames -= 1;
        let done = self.steps.pop_front_if(|(frames, ..)| *frames == 0).map(|(_, done, _)| done);
        self.make_frame(false, done);
        Duration::ZERO
    }

    fn make_frame(&mut self, is_overdue: bool, done: Option<flume::Sender<()>>) {
        let made = self.engine.tick(self.frame);
        let is_new = made.scenes != self.last_rendered || self.delivery.has_failed();
        let is_late = is_overdue || (is_new && !self.delivery.has_room());
        let rendering = (is_new && !is_late).then(|| {
            self.last_rendered.clone_from(&made.scenes);
            self.compositor.render(&made.scenes, &self.raster, Product::Packed)
        });
        let waits = self.settings.clock == Clock::Manual;
        let frame = MixedFrame { number: self.frame, picture: None, sound: Arc::from(made.sound), waits };
        self.delivery.send(Parcel { rendering, frame, encoders: self.encoders.clone(), done });
        self.last_made = made.scenes;
        self.late_frames += u64::from(is_late);
        self.frame += 1;
        self.until_next_frame.clear();
    }

    fn elapsed(&self) -> Duration {
        self.settings.epoch.map(|epoch| self.clock.since(epoch)).unwrap_or_default()
    }

    /// In real time, the frame number follows from the epoch.
    fn join_grid(&mut self) {
        if self.settings.clock == Clock::Realtime {
            self.frame = self.raster.rate.frame_at(self.elapsed()) + 1;
        }
    }

    pub fn settings(&self) -> &Channel {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Channel) {
        let old = std::mem::replace(&mut self.settings, settings);
        self.raster = self.settings.raster();
        self.engine.set_format(self.raster, self.settings.audio_channels);
        self.last_rendered.clear();
        if (old.clock, old.epoch, old.raster().rate)
            != (self.settings.clock, self.settings.epoch, self.raster.rate)
        {
            self.steps.clear();
            self.join_grid();
        }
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

    pub fn step(&mut self, frames: u64, wanted: Weak<()>) -> Result<flume::Receiver<()>, Error> {
        if self.settings.clock != Clock::Manual {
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
        let scene = |field| self.last_made.get(field).or(self.last_made.first()).cloned().unwrap_or_default();
        ((0..self.raster.fields().len()).map(scene).collect(), self.raster)
    }

    pub fn status(&self) -> ChannelStatus {
        let DeviceReport { kernel_ms, error } = self.delivery.report();
        let kernel_ms = kernel_ms.into_iter().map(|(name, ms)| (name, (ms * 1e4).round() / 1e4)).collect();
        ChannelStatus {
            frame: self.frame,
            late_frames: self.late_frames,
            viewers: self.encoders.viewers(),
            kernel_ms,
            error,
        }
    }

    pub fn output_reports(&self) -> BTreeMap<String, OutputReport> {
        self.outputs.iter().map(|(name, output)| (name.clone(), output.report(name))).collect()
    }

    pub fn report(&mut self, name: String) -> ChannelReport {
        let (layers, outputs) = (self.engine.layers(), self.output_reports());
        ChannelReport { name, settings: self.settings.clone(), layers, outputs, status: self.status() }
    }

    /// Adds, replaces or removes an output from the next frame on. Returns the recording that this ends.
    pub fn set_output(&mut self, name: String, output: Option<LiveOutput>) -> Option<Recording> {
        let old = self.outputs.remove(&name);
        if let Some(mut output) = output {
            output.applied_frame = self.frame;
            self.outputs.insert(name, output);
        }
        old.and_then(LiveOutput::close)
    }

    pub fn stop(&mut self) -> Vec<Recording> {
        self.is_stopped = true;
        std::mem::take(&mut self.outputs).into_values().filter_map(LiveOutput::close).collect()
    }
}
