//! Waits for the device, so that the channel's thread does not, and offers each frame to the encoders.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use lamina_common::{Histogram, about, is_injected, spawn};
use lamina_engine::is_silent;
use lamina_gpu::{Analyzer, Device, Picture, Rendering};
use lamina_model::encoding::Packing;
use lamina_model::status::Alarm;
use lamina_model::time::Span;
use lamina_model::{Error, settings};
use lamina_outputs::{Encoders, MixedFrame};
use parking_lot::Mutex;

use crate::alarms::{Alarms, FrameFacts};
use crate::loudness::LoudnessMeter;
use crate::watchdog::{PanicGuard, Watchdog};

/// Frames that the device may be working on. With more, a picture is repeated instead.
const MOST_IN_FLIGHT: usize = 3;
/// Frames of sound that can wait behind a slow one: about 20 s.
const QUEUE: usize = 1024;
const MOST_AHEAD: usize = 16;
/// The weight of the latest frame in the kernels' mean times.
const SMOOTHING: f64 = 0.05;

pub(crate) struct MadeFrame {
    /// With what it makes. Without one, the pictures before are repeated.
    pub rendering: Option<(Result<Rendering, lamina_gpu::Error>, Vec<Packing>)>,
    pub frame: MixedFrame,
    pub audio_channels: usize,
    pub encoders: Encoders,
    pub length: Span,
    pub alarm_after: Span,
    /// With the first frame on another device.
    pub analyzer: Option<Analyzer>,
}

/// Whether it is what the alarms judge.
pub(crate) fn shows_mix(packing: &Packing) -> bool {
    packing.picture == settings::Picture::OverBlack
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
    pub waits: Histogram,
    pub report: Mutex<DeviceReport>,
    pub loudness: LoudnessMeter,
}

pub(crate) struct Delivery {
    frames: flume::Sender<MadeFrame>,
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
        spawn("deliver", move || {
            let _guard = PanicGuard(&watchdog);
            for made in &queue {
                worker.state.queued.store(queue.len(), Ordering::Relaxed);
                worker.deliver(made, &watchdog);
            }
        })?;
        Ok(Self { frames, state })
    }

    /// Whether another frame may be rendered.
    pub fn has_room(&self) -> bool {
        self.state.in_flight.load(Ordering::Relaxed) < MOST_IN_FLIGHT && !self.frames.is_full()
    }

    /// For the manual clock, which must not run far ahead of the encoders even if nothing needs rendering.
    pub fn is_keeping_up(&self) -> bool {
        self.has_room() && self.frames.len() < MOST_AHEAD
    }

    /// Never waits. The queue is full only if the device has hung, and then the frame has been counted late.
    pub fn send(&self, made: MadeFrame) {
        self.state.in_flight.fetch_add(made.rendering.is_some().into(), Ordering::Relaxed);
        let _ = self.frames.try_send(made);
        self.state.queued.store(self.frames.len(), Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.state.report.lock().error.is_some()
    }
}

struct Worker {
    state: Arc<DeliveryState>,

    last_pictures: Vec<(Packing, Picture)>,
    alarms: Alarms,
}

impl Worker {
    fn deliver(
        &mut self,
        MadeFrame { rendering, frame, audio_channels, encoders, length, alarm_after, analyzer }: MadeFrame,
        watchdog: &Watchdog,
    ) {
        if let Some(analyzer) = analyzer {
            self.alarms = Alarms::new(analyzer);
        }
        // First, while the device is still at work.
        self.state.loudness.add(&frame.sound, audio_channels);
        let is_new = rendering.is_some();
        if let Some((rendering, packings)) = rendering {
            let (began, lost) =
                (Instant::now(), lamina_gpu::Error::Call { call: "an injected fault", code: -5 });
            let rendering = if is_injected("device") { Err(lost) } else { rendering };
            let (times, error) = match watchdog.await_device(|| rendering?.finish()) {
                Ok(rendered) => {
                    self.last_pictures = packings.into_iter().zip(rendered.pictures).collect();
                    (rendered.times, rendered.layer_error)
                }
                Err(error) => (BTreeMap::new(), Some(error)),
            };
            self.state.waits.add(began.elapsed());
            self.state.in_flight.fetch_sub(1, Ordering::Relaxed);
            self.note(&times, error.map(|error| error.to_string()));
        }
        encoders.offer(&frame, &self.last_pictures);

        let picture = self.last_pictures.iter().find(|(packing, _)| is_new && shows_mix(packing));
        self.alarms.add(
            FrameFacts { is_silent: is_silent(&frame.sound), length, alarm_after },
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
