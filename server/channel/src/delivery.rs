//! Two threads that make the driver's calls, so that the channel's thread does not. One starts each frame's mix. The other
//! waits for it, and offers the frame to the encoders.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use lamina_common::{Histogram, about, is_injected, spawn};
use lamina_engine::is_silent;
use lamina_gpu::{Analyzer, Compositor, Device, Picture, Product, Rendering};
use lamina_model::Error;
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::status::Alarm;
use lamina_model::time::{Rate, Span};
use lamina_outputs::{Encoders, MixedFrame};
use parking_lot::Mutex;

use crate::alarms::{Alarms, FrameFacts};
use crate::loudness::LoudnessMeter;
use crate::watchdog::{DeviceCall, PanicGuard, Watchdog};

/// Frames that the device may be working on.
const MOST_ON_DEVICE: usize = 3;
/// Frames may wait this long for a driver that is held up, as while it makes a decoder. After that, a picture is repeated.
const MOST_WAIT: Span = Span::millis(160);
/// Frames of sound that can wait behind a slow one: about 20 s.
const QUEUE: usize = 1024;
const MOST_AHEAD: usize = 16;
/// The weight of the latest frame in the kernels' mean times.
const SMOOTHING: f64 = 0.05;

pub(crate) struct Mix {
    pub scenes: Vec<Scene<Picture>>,
    pub raster: Raster,
    pub packings: Vec<Packing>,
    /// Also those that this frame does not need, whose last pictures are kept. The alarms judge the first.
    pub in_use: Vec<Packing>,
}

/// With the mix's `packings` and `in_use`.
type Started = (Result<Rendering, lamina_gpu::Error>, Vec<Packing>, Vec<Packing>);

pub(crate) struct MadeFrame {
    pub frame: MixedFrame,
    pub encoders: Encoders,
    pub length: Span,
    pub alarm_after: Span,
    /// With the first frame on another device.
    pub analyzer: Option<Analyzer>,
}

#[derive(Clone, Default)]
pub(crate) struct DeviceReport {
    pub kernel_ms: BTreeMap<String, f64>,
    pub error: Option<String>,
    pub alarms: Vec<Alarm>,
}

/// Any thread may read it.
#[derive(Default)]
pub(crate) struct DeliveryState {
    pub in_flight: AtomicUsize,
    /// Frames that wait behind a slow one.
    pub queued: AtomicUsize,
    /// How long a mix takes to start, and then to finish.
    pub submits: Histogram,
    pub waits: Histogram,
    pub report: Mutex<DeviceReport>,
    pub loudness: LoudnessMeter,
}

pub(crate) struct Delivery {
    frames: flume::Sender<(Option<Compositor>, Option<Mix>, MadeFrame)>,
    pub state: Arc<DeliveryState>,
}

impl Delivery {
    pub fn start(channel: &str, device: &Device, watchdog: Arc<Watchdog>) -> Result<Self, Error> {
        let (frames, queue) = flume::bounded(QUEUE);
        let (state, _about) = (Arc::<DeliveryState>::default(), about::channel(channel));
        let mut worker = Worker {
            state: state.clone(),
            last_pictures: Vec::new(),
            alarms: Alarms::new(Analyzer::new(device)?),
        };
        // One more is being started, and one waited for.
        let (started, to_deliver) = flume::bounded(MOST_ON_DEVICE - 2);
        let (mut compositor, shared, guarded) = (Compositor::new(device)?, state.clone(), watchdog.clone());
        spawn("mix", move || {
            let _guard = PanicGuard(&guarded);

            go_before_codecs();
            for (new_compositor, mix, made) in &queue {
                shared.queued.store(queue.len(), Ordering::Relaxed);
                compositor = Option::unwrap_or(new_compositor, compositor);
                let rendering = Option::map(mix, |Mix { scenes, raster, packings, in_use }| {
                    let began = Instant::now();
                    let render = || compositor.render(&scenes, &raster, Product::Packed(&packings));
                    let rendering = guarded.time_device(DeviceCall::Start, render);
                    shared.submits.add(began.elapsed());
                    (rendering, packings, in_use)
                });
                if started.send((rendering, made)).is_err() {
                    return;
                }
            }
        })?;
        spawn("deliver", move || {
            let _guard = PanicGuard(&watchdog);
            go_before_codecs();
            to_deliver.iter().for_each(|(rendering, made)| worker.deliver(rendering, made, &watchdog));
        })?;
        Ok(Self { frames, state })
    }

    /// Whether another frame may be mixed in real time.
    pub fn has_room(&self, rate: Rate) -> bool {
        let in_flight = self.state.in_flight.load(Ordering::Relaxed);
        (in_flight < MOST_ON_DEVICE || rate.span(in_flight as i64) < MOST_WAIT) && !self.frames.is_full()
    }

    /// For the manual clock, which must not run far ahead of the encoders even if nothing needs rendering.
    pub fn is_keeping_up(&self) -> bool {
        self.state.in_flight.load(Ordering::Relaxed) < MOST_ON_DEVICE && self.frames.len() < MOST_AHEAD
    }

    /// Never waits. The queue is full only if the device has hung, and then the frame has been counted late.
    /// Without a mix, the pictures before are repeated. A compositor is for another device, from this frame on.
    pub fn send(&self, compositor: Option<Compositor>, mix: Option<Mix>, made: MadeFrame) {
        self.state.in_flight.fetch_add(mix.is_some().into(), Ordering::Relaxed);
        let _ = self.frames.try_send((compositor, mix, made));
        self.state.queued.store(self.frames.len(), Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.state.report.lock().error.is_some()
    }
}

/// As the tick does, with the right to do so.
fn go_before_codecs() {
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), -10);
}

struct Worker {
    state: Arc<DeliveryState>,
    last_pictures: Vec<(Packing, Picture)>,
    alarms: Alarms,
}

impl Worker {
    fn deliver(
        &mut self,
        rendering: Option<Started>,
        MadeFrame { frame, encoders, length, alarm_after, analyzer }: MadeFrame,
        watchdog: &Watchdog,
    ) {
        if let Some(analyzer) = analyzer {
            self.alarms = Alarms::new(analyzer);
        }
        // First, while the device is still at work.
        self.state.loudness.add(&frame.sound.main);
        let mut judged = None;
        if let Some((rendering, packings, in_use)) = rendering {
            let (began, lost) =
                (Instant::now(), lamina_gpu::Error::Call { call: "an injected fault", code: -5 });
            let rendering = if is_injected("device") { Err(lost) } else { rendering };
            let (times, error) = match watchdog.await_device(|| rendering?.finish()) {
                Ok(rendered) => {
                    self.last_pictures.retain(|(old, _)| in_use.contains(old) && !packings.contains(old));
                    judged = in_use.first().copied().filter(|first| packings.contains(first));
                    self.last_pictures.extend(packings.into_iter().zip(rendered.pictures));
                    (rendered.times, rendered.layer_error)
                }
                Err(error) => (BTreeMap::new(), Some(error)),
            };
            self.state.waits.add(began.elapsed());
            self.state.in_flight.fetch_sub(1, Ordering::Relaxed);
            self.note(&times, error.map(|error| error.to_string()));
        }
        encoders.offer(&frame, &self.last_pictures);

        let picture = self.last_pictures.iter().find(|(packing, _)| Some(*packing) == judged);
        self.alarms.add(
            FrameFacts { is_silent: is_silent(&frame.sound.main.samples), length, alarm_after },
            picture.map(|(_, picture)| picture),
        );
        // A step answers once this frame is dropped.
        if frame.done.is_some() {
            self.alarms.read();
        }
        let before = std::mem::replace(&mut self.state.report.lock().alarms, self.alarms.raised.clone());
        for alarm in Alarm::OF_THE_MIX
            .into_iter()
            .filter(|alarm| before.contains(alarm) != self.alarms.raised.contains(alarm))
        {
            let name = format!("{alarm:?}").to_lowercase();
            if before.contains(&alarm) {
                tracing::info!("the {name} alarm has cleared")
            } else {
                tracing::warn!("{name} alarm")
            }
        }
    }

    fn note(&self, times: &BTreeMap<String, Duration>, error: Option<String>) {
        let mut report = self.state.report.lock();
        for (name, time) in times {
            report.kernel_ms.entry(name.clone()).or_insert(time.as_secs_f64() * 1e3);
        }
        report.kernel_ms.retain(|name, mean| {
            let latest = times.get(name).map(|time| time.as_secs_f64() * 1e3);
            *mean += (latest.unwrap_or(0.0) - *mean) * SMOOTHING;
            latest.is_some() || *mean > 1e-4
        });
        let before = std::mem::replace(&mut report.error, error.clone());
        drop(report);
        if error.is_some() && error != before {
            tracing::error!(error, "the device could not mix a frame");
        }
    }
}
