//! The end of a recording. A file is written on after its output has gone, until its queues are empty, and
//! the server must not exit before that.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::destination::Writer;
use crate::Error;

/// Longer than any queue takes to drain, unless the disk has hung.
const FINISH_WITHIN: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(crate) struct Recording {
    path: String,
    writer: Writer,
    /// From then on, its encoder gives up on the pictures that are still queued.
    shed_from: Arc<OnceLock<Instant>>,
}

impl Recording {
    /// Returns once all are complete. Their outputs must have been closed.
    pub fn finish(recordings: impl IntoIterator<Item = Self>) -> Result<(), Error> {
        Self::finish_by(recordings, Instant::now() + FINISH_WITHIN)
    }

    fn finish_by(recordings: impl IntoIterator<Item = Self>, deadline: Instant) -> Result<(), Error> {
        let finish = |Self { path, writer, .. }| {
            let incomplete = |reason| {
                Error::Internal(format!("the recording `{path}` has stopped, but is not complete: {reason}"))
            };
            writer.wait(deadline).map_err(incomplete)
        };
        recordings.into_iter().map(finish).fold(Ok(()), Result::and)
    }
}

/// Every recording that may still be being written.
#[derive(Default)]
pub(crate) struct Recordings(Mutex<Vec<Recording>>);

impl Recordings {
    pub(super) fn add(&self, path: &str, writer: Writer, shed_from: Arc<OnceLock<Instant>>) -> Recording {
        let recording = Recording { path: path.into(), writer, shed_from };
        let mut all = self.0.lock();
        all.retain(|recording| recording.writer.is_running());
        all.push(recording.clone());
        recording
    }

    /// After a quarter of the time, the rest is spent on closing the files.
    pub fn finish_within(&self, time: Duration) -> Result<(), Error> {
        let (now, all) = (Instant::now(), self.0.lock().clone());
        for recording in &all {
            recording.shed_from.get_or_init(|| now + time / 4);
        }
        Recording::finish_by(all, now + time)
    }
}
