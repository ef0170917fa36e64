//! The end of a recording. A file is written on after its output has gone, until its queues are empty, and
//! the server must not exit before that.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use lamina_model::Error;
use parking_lot::Mutex;

use crate::destination::Writer;

/// Longer than any queue takes to drain, unless the disk has hung.
const FINISH_WITHIN: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Recording {
    path: String,
    writer: Writer,
    /// From then on, its encoder gives up on the pictures that are still queued.
    shed_from: Arc<OnceLock<Instant>>,
    /// Names its output in the log.
    about: tracing::Span,
}

impl Recording {
    fn incomplete(&self, reason: &str) -> Error {
        Error::Internal(format!("the recording `{}` has stopped, but is not complete: {reason}", self.path))
    }
}

/// Every recording that may still be being written.
#[derive(Default)]
pub struct Recordings {
    all: Mutex<Vec<Recording>>,
    /// When one last ended that was not complete, and why it was not.
    incomplete: Mutex<Option<(Instant, String)>>,
}

impl Recordings {
    pub(crate) fn add(&self, path: &str, writer: Writer, shed_from: Arc<OnceLock<Instant>>) -> Recording {
        let recording = Recording { path: path.into(), writer, shed_from, about: tracing::Span::current() };
        let mut all = self.all.lock();
        all.retain(|recording| recording.writer.is_running());
        all.push(recording.clone());
        recording
    }

    /// Returns once they are written. Their outputs have been closed, so a fault refuses nothing, and is only noted.
    pub fn finish(&self, recordings: impl IntoIterator<Item = Recording>) {
        let deadline = Instant::now() + FINISH_WITHIN;
        for recording in recordings {
            if let Err(reason) = recording.writer.wait(deadline) {
                tracing::error!(parent: &recording.about, "{}", recording.incomplete(&reason));
                *self.incomplete.lock() = Some((Instant::now(), reason));
            }
        }
    }

    /// It names no file, since that may be another channel's.
    pub fn incomplete_since(&self, then: Instant) -> Option<String> {
        let (_, reason) = self.incomplete.lock().clone().filter(|(ended, _)| *ended >= then)?;
        Some(format!("a recording is not complete: {reason}"))
    }

    /// After a quarter of the time, the rest is spent on closing the files. A failure that a status showed is not news.
    pub fn finish_within(&self, time: Duration) -> Result<(), Error> {
        let (now, mut all) = (Instant::now(), self.all.lock().clone());
        all.retain(|recording| recording.writer.is_running() && !recording.writer.has_failed());
        for recording in &all {
            recording.shed_from.get_or_init(|| now + time / 4);
        }
        let finish = |recording: Recording| {
            recording.writer.wait(now + time).map_err(|reason| recording.incomplete(&reason))
        };
        all.into_iter().map(finish).fold(Ok(()), Result::and)
    }
}
