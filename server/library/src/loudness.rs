//! A whole file's integrated loudness, as a channel would play it: mono on both sides, and surround mixed down to fit.

use std::path::Path;
use std::sync::Arc;

use ebur128::{EbuR128, Mode};
use lamina_engine::mixed_down;
use lamina_media::{Cut, Segment};
use lamina_model::settings::FileSource;
use lamina_model::time::{SAMPLE_RATE, SourceTime};

use crate::opening::{blame_file, open_file};

/// As on a channel's own meter, it is that of the 5.1 or the stereo that comes first.
pub fn loudness_layout(channels: usize) -> usize {
    if channels >= 6 { 6 } else { 2 }
}

pub fn measure_loudness(
    real: &Path,
    source: &FileSource,
    channels: usize,
) -> Result<Option<f64>, Box<dyn std::error::Error>> {
    let _blame = blame_file(real)?;
    let mut file = open_file(real, Arc::default())?;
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
