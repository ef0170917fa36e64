//! Gets one file's loudness for a channel's thread, which must not wait for it.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use lamina_common::Workers;
use lamina_library::{Measures, loudness_layout};
use lamina_model::settings::FileSource;

pub struct LoudnessRequest {
    measures: Arc<Measures>,
    workers: Workers,
    file: FileSource,
    /// The layout that it was last asked for, and the answer.
    asked: Option<(usize, flume::Receiver<Option<f64>>)>,
    reading: Poll<Option<f64>>,
}

impl LoudnessRequest {
    pub fn new(measures: Arc<Measures>, workers: Workers, file: &FileSource) -> Self {
        Self { measures, workers, file: file.clone(), asked: None, reading: Poll::Pending }
    }

    pub fn read(&mut self, channels: usize, patience: Duration) -> Poll<Option<f64>> {
        if self.asked.as_ref().is_none_or(|(asked, _)| *asked != loudness_layout(channels)) {
            let (measures, file) = (self.measures.clone(), self.file.clone());
            let answer = self.workers.run(move || {
                // It takes all of a core for as long as it lasts.
                let _ = rustix::process::nice(10);
                measures.loudness(&file, channels)
            });
            (self.asked, self.reading) = (Some((loudness_layout(channels), answer)), Poll::Pending);
        }
        if let Some((_, answer)) = self.asked.as_ref().filter(|_| self.reading.is_pending()) {
            self.reading = match answer.recv_timeout(patience) {
                Err(flume::RecvTimeoutError::Timeout) => Poll::Pending,
                answer => Poll::Ready(answer.ok().flatten()),
            };
        }
        self.reading
    }
}
