//! Real time. Ticks follow the monotonic clock, through one mapping to wall time that all channels share,
//! so channels of one rate tick together, and a step of the system clock disturbs none.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_model::time::Rate;

#[derive(Clone, Copy)]
pub(crate) struct WallClock {
    instant: Instant,
    wall: Timestamp,
}

impl WallClock {
    pub fn start() -> Self {
        Self { instant: Instant::now(), wall: Timestamp::now() }
    }

    pub fn now(&self) -> Timestamp {
        self.wall + self.instant.elapsed()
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
