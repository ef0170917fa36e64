//! What a push's threads and the status share.

use std::time::Duration;

use jiff::Timestamp;
use lamina_model::status::{OutputState, OutputStatus, PushStatus};
use parking_lot::Mutex;

/// Nobody holds its lock for longer than a copy takes.
#[derive(Default)]
pub(crate) struct Progress {
    state: Mutex<State>,
    /// For HLS: the playlist's length. With more lag than this, players stall.
    window: Option<Duration>,
}

#[derive(Clone, Default)]
struct State {
    state: OutputState,
    waiting_since: Option<Timestamp>,
    counts: PushStatus,
    /// This does not keep the origin from getting new files.
    delete_error: Option<String>,
    last_error: Option<String>,
}

impl Progress {
    pub(super) fn of_segments(window: Duration) -> Self {
        Self { window: Some(window), ..Self::default() }
    }

    /// `since` is when the oldest of them was ready.
    pub(super) fn set_waiting(&self, files: usize, since: Option<Timestamp>) {
        let mut state = self.state.lock();
        (state.counts.waiting_files, state.waiting_since) = (files, since);
    }

    pub(super) fn count_file(&self, bytes: u64) {
        let counts = &mut self.state.lock().counts;
        counts.bytes_sent += bytes;
        counts.waiting_files = counts.waiting_files.saturating_sub(1);
    }

    pub(super) fn count_failure(&self, error: &str) {
        let mut state = self.state.lock();
        (state.counts.failures, state.last_error) = (state.counts.failures + 1, Some(error.into()));
    }

    pub(super) fn set(&self, new: OutputState, error: Option<String>) {
        let mut state = self.state.lock();
        state.state = new;
        let before = std::mem::replace(&mut state.counts.error, error.clone());
        drop(state);
        // Once for each outage, since an origin's words may differ at each try.
        match (before, error) {
            (None, Some(error)) => tracing::warn!(error, "files cannot be pushed"),
            (Some(_), None) if new == OutputState::Running => tracing::info!("files are pushed again"),
            _ => {}
        }
    }

    pub(super) fn set_delete_error(&self, error: Option<String>) {
        error.iter().for_each(|error| self.count_failure(error));
        let before = std::mem::replace(&mut self.state.lock().delete_error, error.clone());
        if before.is_none() && error.is_some() {
            tracing::warn!(error, "expired files cannot be deleted from the origin");
        }
    }

    /// HLS runs only if its origin gets it. A recording runs whatever becomes of its uploads.
    pub fn add_to(&self, status: &mut OutputStatus) {
        let State { mut state, waiting_since, counts, delete_error, last_error } = self.state.lock().clone();
        let lag_ms =
            waiting_since.map_or(0, |since| Timestamp::now().duration_since(since).as_millis().max(0));
        let (lag_s, mut error) = (lag_ms as f64 / 1e3, counts.error);
        if let Some(window) = self.window {
            if error.is_none() && lag_s > window.as_secs_f64() {
                state = OutputState::Connecting;
                error = Some(
                    "the origin is more than a playlist behind; lower the bit rate, or raise window".into(),
                );
            }
            if status.state == OutputState::Running {
                (status.state, status.error) = (state, error.clone());
            }
        }
        status.last_error = status.error.clone().or(last_error).or(status.last_error.take());
        status.push = Some(PushStatus { lag_s, error: error.or(delete_error), ..counts });
    }
}
