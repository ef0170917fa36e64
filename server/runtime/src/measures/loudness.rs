//! A whole file's integrated loudness, as a channel would play it: mono on both sides, and surround mixed down to fit.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::task::Poll;
use std::time::Duration;

use ebur128::{EbuR128, Mode};
use lamina_engine::mixed_down;
use lamina_media::{Cut, MediaFile, Segment};
use lamina_model::settings::FileSource;
use lamina_model::time::{SAMPLE_RATE, SourceTime};
use serde_json::json;

use super::Measures;
use crate::runtime::Shared;

/// As on a channel's own meter, it is that of the 5.1 or the stereo that comes first.
fn layout(channels: usize) -> usize {
    if channels >= 6 { 6 } else { 2 }
}

fn listen(
    real: &Path,
    source: &FileSource,
    channels: usize,
) -> Result<Option<f64>, Box<dyn std::error::Error>> {
    let mut file = MediaFile::open(real, Arc::default())?;
    file.leave_out_pictures();
    let whole = Cut { start: SourceTime::ZERO, end: None, picture_rules: false };
    let mut segment = Segment::open(&file, &source.reading(), whole)?;
    let mut meter = EbuR128::new(channels as u32, SAMPLE_RATE, Mode::I | Mode::HISTOGRAM)?;
    while let Some(piece) = segment.next_piece()? {
        meter.add_frames_f32(&mixed_down(
            piece.sounds,
            [piece.start.sample(), piece.end.sample()],
            channels,
        ))?;
    }
    // One that is shorter than a gating block has no integrated loudness.
    Ok(Some(meter.loudness_global()?).filter(|lufs| lufs.is_finite()))
}

impl Measures {
    /// `None` for silence, and for a file that has no sound or is still being written.
    pub(crate) fn loudness(&self, file: &FileSource, channels: usize) -> Option<f64> {
        if file.growing {
            return None;
        }
        let _turn = self.listening.wait_for(super::key(file));
        let (real, mut measure) =
            self.find(file).ok().filter(|(_, measure)| measure.error.is_none() && !measure.is_still)?;
        let name = format!("{} {}", json!(file.audio_track), layout(channels));
        if !measure.loudness_lufs.contains_key(&name) {
            measure.loudness_lufs.insert(name.clone(), listen(&real, file, layout(channels)).ok().flatten());
            self.keep(file, measure.clone());
        }
        measure.loudness_lufs[&name]
    }
}

/// Gets one file's loudness for a channel's thread, which must not wait for it.
pub(crate) struct Gauge {
    shared: Weak<Shared>,
    file: FileSource,
    /// The layout that it was last asked for, and the answer.
    asked: Option<(usize, flume::Receiver<Option<f64>>)>,
    reading: Poll<Option<f64>>,
}

impl Gauge {
    pub fn new(shared: &Arc<Shared>, file: &FileSource) -> Self {
        Self { shared: Arc::downgrade(shared), file: file.clone(), asked: None, reading: Poll::Pending }
    }

    pub fn read(&mut self, channels: usize, patience: Duration) -> Poll<Option<f64>> {
        if self.asked.as_ref().is_none_or(|(asked, _)| *asked != layout(channels)) {
            let (Some(shared), file) = (self.shared.upgrade(), self.file.clone()) else {
                return Poll::Ready(None);
            };
            let answer = shared.errand(move |shared| {
                // It takes all of a core for as long as it lasts.
                let _ = rustix::process::nice(10);
                shared.measures.loudness(&file, channels)
            });
            (self.asked, self.reading) = (Some((layout(channels), answer)), Poll::Pending);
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
