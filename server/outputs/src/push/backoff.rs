//! The pauses between tries that fail.

use std::time::{Duration, Instant};

const FIRST: Duration = Duration::from_millis(250);

pub(super) struct Backoff {
    longest: Duration,
    /// In a row.
    pub failures: u32,
    until: Instant,
}

impl Backoff {
    pub fn up_to(longest: Duration) -> Self {
        Self { longest, failures: 0, until: Instant::now() }
    }

    pub fn fail(&mut self) {
        self.until = Instant::now() + self.longest.min(FIRST * (1 << self.failures.min(16)));
        self.failures = self.failures.saturating_add(1);
    }

    pub fn reset(&mut self) {
        *self = Self::up_to(self.longest);
    }

    pub fn is_over(&self) -> bool {
        Instant::now() >= self.until
    }
}
