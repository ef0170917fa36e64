//! Waits for the device, so that the channel's thread does not, and offers each frame to the encoders.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use lamina_gpu::{Picture, Rendering};
use lamina_model::encoding::Packing;
use parking_lot::Mutex;

use super::loudness::LoudnessMeter;
use crate::output::{Encoders, MixedFrame};
use crate::{Error, spawn};

/// Frames that the device may be working on. With more, a picture is repeated instead.
const MOST_IN_FLIGHT: usize = 3;
/// Frames of sound that can wait behind a slow one: about 20 s.
const QUEUE: usize = 1024;
const MOST_AHEAD: usize = 16;
/// The weight of the latest frame in the kernels' mean times.
const SMOOTHING: f64 = 0.05;

pub(super) struct Parcel {
    /// With what it makes. Without one, the pictures before are repeated.
    pub rendering: Option<(Result<Rendering, lamina_gpu::Error>, Vec<Packing>)>,
    pub frame: MixedFrame,
    pub audio_channels: usize,
    pub encoders: Encoders,
}

#[derive(Clone, Default)]
pub(super) struct DeviceReport {
    pub kernel_ms: BTreeMap<String, f64>,
    pub error: Option<String>,
}

#[derive(Default)]
struct Progress {
    in_flight: AtomicUsize,
    report: Mutex<DeviceReport>,
}

pub(super) struct Delivery {
    parcels: flume::Sender<Parcel>,
    progress: Arc<Progress>,
    pub loudness: Arc<LoudnessMeter>,
}

impl Delivery {
    pub fn start(channel: &str) -> Result<Self, Error> {
        let (parcels, queue) = flume::bounded(QUEUE);
        let (progress, loudness) = (Arc::<Progress>::default(), Arc::<LoudnessMeter>::default());
        let mut worker = Worker {
            channel: channel.into(),
            progress: progress.clone(),
            loudness: loudness.clone(),
            last_pictures: Vec::new(),
        };
        spawn("deliver", move || queue.iter().for_each(|parcel| worker.deliver(parcel)))?;
        Ok(Self { parcels, progress, loudness })
    }

    /// Whether another frame may be rendered.
    pub fn has_room(&self) -> bool {
        self.progress.in_flight.load(Ordering::Relaxed) < MOST_IN_FLIGHT && !self.parcels.is_full()
    }

    /// For the manual clock, which must not run far ahead of the encoders even if nothing needs rendering.
    pub fn is_keeping_up(&self) -> bool {
        self.has_room() && self.parcels.len() < MOST_AHEAD
    }

    /// Never waits. The queue is full only if the device has hung, and then the frame has been counted late.
    pub fn send(&self, parcel: Parcel) {
        self.progress.in_flight.fetch_add(parcel.rendering.is_some().into(), Ordering::Relaxed);
        let _ = self.parcels.try_send(parcel);
    }

    pub fn report(&self) -> DeviceReport {
        self.progress.report.lock().clone()
    }

    pub fn has_failed(&self) -> bool {
        self.progress.report.lock().error.is_some()
    }
}

struct Worker {
    channel: String,
    progress: Arc<Progress>,
    loudness: Arc<LoudnessMeter>,
    last_pictures: Vec<(Packing, Picture)>,
}

impl Worker {
    fn deliver(&mut self, Parcel { rendering, frame, audio_channels, encoders }: Parcel) {
        // First, while the device is still at work.
        self.loudness.add(&frame.sound, audio_channels);
        if let Some((rendering, packings)) = rendering {
            let (times, error) = match rendering.and_then(Rendering::finish) {
                Ok(rendered) => {
                    self.last_pictures = packings.into_iter().zip(rendered.pictures).collect();
                    (rendered.times, rendered.layer_error)
                }
                Err(error) => (BTreeMap::new(), Some(error)),
            };
            self.progress.in_flight.fetch_sub(1, Ordering::Relaxed);
            self.note(&times, error.map(|error| error.to_string()));
        }
        encoders.iter().for_each(|encoder| encoder.offer(frame.clone(), &self.last_pictures));
    }

    fn note(&self, times: &BTreeMap<String, Duration>, error: Option<String>) {
        let mut report = self.progress.report.lock();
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
            tracing::error!(channel = self.channel, error, "the device could not mix a frame");
        }
    }
}
