//! Gets one file's loudness for a channel's thread, which must not wait for it.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use lamina_common::Workers;
use lamina_library::Measures;
use lamina_model::settings::FileSource;
use lamina_model::sound::SoundVersion;

pub struct LoudnessRequest {
    measures: Arc<Measures>,
    workers: Workers,
    file: FileSource,
    asked: Vec<Asked>,
}

struct Asked {
    version: SoundVersion,
    answer: flume::Receiver<Option<f64>>,
    reading: Poll<Option<f64>>,
}

impl Asked {
    fn read_by(&mut self, deadline: Instant) -> Poll<Option<f64>> {
        if self.reading.is_pending() {
            self.reading = match self.answer.recv_deadline(deadline) {
                Err(flume::RecvTimeoutError::Timeout) => Poll::Pending,
                answer => Poll::Ready(answer.ok().flatten()),
            };
        }
        self.reading
    }
}

impl LoudnessRequest {
    pub fn new(measures: Arc<Measures>, workers: Workers, file: &FileSource) -> Self {
        Self { measures, workers, file: file.clone(), asked: Vec::new() }
    }

    pub fn wait_for(&mut self, versions: &[SoundVersion], patience: Duration) {
        let deadline = Instant::now() + patience;
        for &version in versions {
            let _ = self.ask(version).read_by(deadline);
        }
    }

    pub fn read(&mut self, version: SoundVersion) -> Poll<Option<f64>> {
        self.ask(version).read_by(Instant::now())
    }

    fn ask(&mut self, version: SoundVersion) -> &mut Asked {
        let version = version.measured();
        if let Some(index) = self.asked.iter().position(|asked| asked.version == version) {
            return &mut self.asked[index];
        }
        let (measures, file) = (self.measures.clone(), self.file.clone());
        let answer = self.workers.run(move || {
            // It takes all of a core for as long as it lasts.
            lamina_media::work_in_background(10);
            measures.loudness(&file, version)
        });
        self.asked.push(Asked { version, answer, reading: Poll::Pending });
        self.asked.last_mut().expect("just added")
    }
}
