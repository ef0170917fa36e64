//! How an output is doing. Any thread can ask, whatever has become of its channel's.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lamina_common::Timings;
use lamina_model::settings::Output;
use lamina_model::status::{OutputReport, OutputState, OutputStatus};

use crate::encoder::EncoderState;
use crate::health::Health;
use crate::hls::run::Run;
use crate::push::Push;

/// Of all its renditions together.
pub struct OutputMetrics {
    pub encoding: Timings,
    pub queues: [(&'static str, usize); 2],
}

pub struct OutputMonitor {
    pub settings: Output,
    pub hls: Option<Arc<Run>>,
    pub(crate) applied_frame: AtomicU64,
    pub(crate) renditions: Vec<(Arc<EncoderState>, Arc<Health>)>,
    /// Of one that has no encoder.
    pub(crate) health: Option<Arc<Health>>,
    pub(crate) push: Option<Arc<Push>>,
    /// Why it has no renditions, though it is enabled.
    pub(crate) failure: Option<String>,
}

impl OutputMonitor {
    /// Its encoder has failed, its writer has crashed, or it could not be opened.
    pub fn needs_restart(&self) -> bool {
        let has_stopped = |(encoder, health): &(Arc<EncoderState>, Arc<Health>)| {
            encoder.has_failed.load(Ordering::Relaxed) || health.has_crashed.load(Ordering::Relaxed)
        };
        self.failure.is_some() || self.renditions.iter().any(has_stopped)
    }

    /// For a channel that has stopped. A stream lets go of its port, and a file is written until its encoder ends.
    pub fn cut_off(&self) {
        let is_stream = !matches!(self.settings, Output::File(_));
        self.renditions.iter().for_each(|(_, health)| health.stop.store(is_stream, Ordering::Relaxed));
        self.health.iter().for_each(|health| health.stop.store(true, Ordering::Relaxed));
        self.push.iter().for_each(|push| push.end());
    }

    pub fn metrics(&self) -> OutputMetrics {
        let each = || self.renditions.iter();
        OutputMetrics {
            encoding: each().fold(Default::default(), |sum, (encoder, _)| encoder.times.add_to(sum)),
            queues: [
                ("pictures", each().map(|(encoder, _)| encoder.queued.load(Ordering::Relaxed)).sum()),
                ("packets", each().map(|(_, health)| health.queued.load(Ordering::Relaxed)).sum()),
            ],
        }
    }

    /// Of a ladder, the sums, and the state of the rendition that is worst off.
    pub(crate) fn status(&self) -> OutputStatus {
        let each = self.renditions.iter().map(|(encoder, health)| OutputStatus {
            dropped_frames: encoder.dropped_frames.load(Ordering::Relaxed),
            ..health.status()
        });
        let sum =
            each.chain(self.health.iter().map(|health| health.status())).reduce(|sum, next| OutputStatus {
                bytes_sent: sum.bytes_sent + next.bytes_sent,
                bitrate: sum.bitrate + next.bitrate,
                dropped_frames: sum.dropped_frames + next.dropped_frames,
                dropped_packets: sum.dropped_packets + next.dropped_packets,
                ..if sum.state == OutputState::Running { next } else { sum }
            });
        let (error, last_error) = (self.failure.clone(), self.failure.clone());
        let state = if error.is_some() { OutputState::Failed } else { OutputState::Disabled };
        let mut status = sum.unwrap_or(OutputStatus { state, error, last_error, ..OutputStatus::default() });
        self.push.iter().for_each(|push| push.progress.add_to(&mut status));
        status
    }

    pub fn report(&self, name: &str) -> OutputReport {
        let encoders = self.renditions.iter().map(|(encoder, _)| encoder.status.clone()).collect();
        let status = OutputStatus {
            applied_frame: self.applied_frame.load(Ordering::Relaxed),
            encoders,
            ..self.status()
        };
        OutputReport { name: name.into(), settings: self.settings.clone(), status }
    }
}
