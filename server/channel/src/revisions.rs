//! Numbers the server's changes, so that a standby can ask for what is new.

use std::time::Duration;

use jiff::Timestamp;
use parking_lot::{Condvar, Mutex};

pub struct Revisions {
    /// Another start's numbers mean nothing.
    pub start: i128,
    last: Mutex<u64>,
    changed: Condvar,
}

impl Default for Revisions {
    fn default() -> Self {
        Self { start: Timestamp::now().as_nanosecond(), last: Mutex::default(), changed: Condvar::new() }
    }
}

impl Revisions {
    pub fn next(&self) -> u64 {
        self.next_with(|revision| revision)
    }

    /// Nobody learns of the number before `publish` has made its change readable.
    pub fn next_with<T>(&self, publish: impl FnOnce(u64) -> T) -> T {
        let mut last = self.last.lock();
        *last += 1;
        self.changed.notify_all();
        publish(*last)
    }

    /// The latest, once that is not the `known` one or the time is up.
    pub fn after(&self, known: Option<u64>, within: Duration) -> u64 {
        let mut last = self.last.lock();
        self.changed.wait_while_for(&mut last, |last| known == Some(*last), within);
        *last
    }
}
