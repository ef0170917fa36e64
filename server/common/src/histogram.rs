//! Counts how long things take, without a lock.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// With the lengths of a frame at 50 and at 25 a second.
pub const BUCKETS_S: [f64; 8] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1, 0.5];

#[derive(Default)]
pub struct Histogram {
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
