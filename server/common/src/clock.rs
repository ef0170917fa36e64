//! Real time. Ticks follow the monotonic clock, through one mapping to wall time that all channels share,
//! so channels of one rate tick together, and a step of the system clock disturbs none.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use lamina_model::time::Rate;

/// Less than this is the jitter of reading two clocks.
const LEAST_STEP: Duration = Duration::from_millis(2);

pub struct WallClock {
    instant: Instant,
    wall: Timestamp,
    step_us: AtomicI64,
}

impl WallClock {
    pub fn start() -> Self {
        Self { instant: Instant::now(), wall: Timestamp::now(), step_us: 0.into() }
    }

    pub fn now(&self) -> Timestamp {
        self.wall + self.instant.elapsed()
    }

    /// How far the system's clock has been stepped since the start. When it is only slewed, the monotonic one is too.
    pub fn step(&self) -> SignedDuration {
        let (before, system, after) = (self.now(), Timestamp::now(), self.now());
        let (known, found) = (
            SignedDuration::from_micros(self.step_us.load(Ordering::Relaxed)),
            system.duration_since(before),
        );
        // A thread that was held up between the readings has learned nothing.
        if after.duration_since(before).unsigned_abs() > LEAST_STEP / 4
            || (found - known).unsigned_abs() < LEAST_STEP
        {
            return known;
        }
        self.step_us.store(found.as_micros() as i64, Ordering::Relaxed);
        SignedDuration::from_micros(found.as_micros() as i64)
    }

    /// The latest frame boundary of a grid that began in 1970.
    pub fn snapped_now(&self, rate: Rate) -> Timestamp {
        Timestamp::UNIX_EPOCH + rate.due_after(rate.frame_at(self.since(Timestamp::UNIX_EPOCH)))
    }

    /// Zero if `epoch` is still to come.
    pub fn since(&self, epoch: Timestamp) -> Duration {
        Duration::try_from(self.now().duration_since(epoch)).unwrap_or_default()
    }
}
