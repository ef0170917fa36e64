//! What is measured for the metrics, beyond a channel's status.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use lamina_model::status::{ChannelReport, Loudness};

/// With the lengths of a frame at 50 and at 25 a second.
pub const BUCKETS_S: [f64; 8] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1, 0.5];

#[derive(Default)]
pub(crate) struct Histogram {
    counts: [AtomicU64; BUCKETS_S.len() + 1],
    nanos: AtomicU64,
}

#[derive(Clone, Copy, Default)]
pub struct Timings {
    /// For each bucket, and then for all that took longer.
    pub counts: [u64; BUCKETS_S.len() + 1],
    pub total_s: f64,
}

impl Histogram {
    pub fn add(&self, time: Duration) {
        self.counts[BUCKETS_S.partition_point(|&most_s| most_s < time.as_secs_f64())]
            .fetch_add(1, Ordering::Relaxed);
        self.nanos.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    pub fn add_to(&self, mut sum: Timings) -> Timings {
        sum.counts
            .iter_mut()
            .zip(&self.counts)
            .for_each(|(sum, count)| *sum += count.load(Ordering::Relaxed));
        sum.total_s += self.nanos.load(Ordering::Relaxed) as f64 / 1e9;
        sum
    }

    pub fn read(&self) -> Timings {
        self.add_to(Timings::default())
    }
}

pub struct Vitals {
    pub report: ChannelReport,
    pub loudness: Loudness,
    pub late_by_cause: [(&'static str, u64); 2],
    pub stages: [(&'static str, Timings); 3],
    pub queues: [(&'static str, usize); 2],
    /// In the order of the report's.
    pub outputs: Vec<OutputVitals>,
}

/// Of all its renditions together.
pub struct OutputVitals {
    pub encoding: Timings,
    pub queues: [(&'static str, usize); 2],
}
