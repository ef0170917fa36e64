//! What a destination's thread, its encoder and the status share.

use std::collections::VecDeque;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use lamina_model::status::{Kept, OutputState, OutputStatus, Receivers};
use parking_lot::Mutex;

use crate::replacing::Replacing;

const SAMPLE_EVERY: Duration = Duration::from_millis(500);
const SAMPLES: usize = 9;

#[derive(Default)]
pub(crate) struct Health {
    /// With bytes sent at recent instants. Nobody holds it for longer than a copy takes.
    status: Mutex<(OutputStatus, VecDeque<(Instant, u64)>)>,
    /// Whether the manual clock waits for it.
    pub is_reachable: AtomicBool,
    /// Its output is gone.
    pub stop: Arc<AtomicBool>,
    /// If so, the first frame that it does not carry.
    pub ends_before: AtomicU64,
    /// It has just taken over from another server or stream, and must not wait for the next.
    pub wants_key_frame: AtomicBool,
    pub has_crashed: AtomicBool,
    /// Items that wait for it.
    pub queued: AtomicUsize,
    pub replacing: Replacing,
    about: About,
}

/// Its output, as named where it was made. An encoder's thread may log for it too.
struct About(tracing::Span);

impl Default for About {
    fn default() -> Self {
        Self(tracing::Span::current())
    }
}

impl Health {
    pub fn new(is_reachable: bool) -> Arc<Self> {
        Arc::new(Self { is_reachable: is_reachable.into(), ..Self::default() })
    }

    pub fn status(&self) -> OutputStatus {
        self.status.lock().0.clone()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn set(&self, state: OutputState, error: Option<String>) {
        let mut guard = self.status.lock();
        let (status, samples) = &mut *guard;
        let is_news = std::mem::replace(&mut status.error, error.clone()) != error;
        (status.state, status.bitrate, status.last_error) =
            (state, 0, error.clone().or(status.last_error.take()));
        status.waiting_for_caller = false;
        samples.clear();
        drop(guard);
        // Once for each cause, not for each try.
        if error.is_some() && is_news && !self.is_stopped() {
            tracing::warn!(parent: &self.about.0, error, "an output is down");
        }
    }

    /// That the last caller has left is no fault.
    pub fn set_waiting_for_caller(&self, is_waiting: bool) {
        let status = &mut self.status.lock().0;
        status.waiting_for_caller = is_waiting;
        status.error.take_if(|_| is_waiting);
    }

    pub fn set_file(&self, path: String) {
        self.status.lock().0.file = Some(path);
    }

    pub fn set_kept(&self, kept: Kept) {
        self.status.lock().0.kept = Some(kept);
    }

    pub fn set_receivers(&self, receivers: Receivers) {
        self.status.lock().0.receivers = Some(receivers);
    }

    /// For one that has no encoder to count them.
    pub fn count_shed_picture(&self) {
        self.status.lock().0.dropped_frames += 1;
    }

    pub fn count_drop(&self) {
        self.status.lock().0.dropped_packets += 1;
    }

    /// A stream is running once something has gone out.
    pub fn count_bytes(&self, bytes: usize) {
        let (now, mut guard, mut is_back) = (Instant::now(), self.status.lock(), false);
        let (status, samples) = &mut *guard;
        status.bytes_sent += bytes as u64;
        if status.state == OutputState::Connecting {
            is_back = status.error.is_some();
            (status.state, status.error, status.connections) =
                (OutputState::Running, None, status.connections + 1);
        }
        if samples.back().is_none_or(|(last, _)| now - *last >= SAMPLE_EVERY) {
            if let Some((since, before)) = samples.front() {
                status.bitrate =
                    ((status.bytes_sent - before) as f64 * 8.0 / (now - *since).as_secs_f64()) as u64;
            }
            samples.push_back((now, status.bytes_sent));
            samples.drain(..samples.len().saturating_sub(SAMPLES));
        }
        drop(guard);
        if is_back {
            tracing::info!(parent: &self.about.0, "an output is running again");
        }
    }
}

/// Adds what is written to a destination's `bytes_sent`.
pub(crate) struct Counted<W>(pub W, pub Arc<Health>);

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.count_bytes(count))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<W: Seek> Seek for Counted<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
