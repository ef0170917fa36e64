//! Peak and RMS over the last few frames.

use std::collections::VecDeque;

use lamina_model::sound::MAX_CHANNELS;
use lamina_model::status::{SoundLevels, meter_reading};
use lamina_model::time::SAMPLE_RATE;
use multiversion::multiversion;

use crate::mix::is_blank;

/// 300 ms, as on a VU meter.
const WINDOW: usize = SAMPLE_RATE as usize * 3 / 10;
/// −60 dBFS.
const SILENT_BELOW: f32 = 0.001;

pub fn is_silent(sound: &[f32]) -> bool {
    // With no early way out of a part, so that it vectorizes.
    sound.chunks(256).all(|part| part.iter().fold(true, |all, sample| all & (sample.abs() < SILENT_BELOW)))
}

/// Each audio channel's peak and sum of squares.
pub(crate) type Sums = [(f32, f32); MAX_CHANNELS];

pub(crate) const SILENCE: Sums = [(0.0, 0.0); MAX_CHANNELS];

pub(crate) fn sums_of(sound: &[f32], channels: usize) -> Sums {
    match channels {
        _ if is_blank(sound) => SILENCE,
        1 | 2 | 4 | 8 | 16 => sum_in_lanes::<16>(sound, channels),
        3 | 6 | 12 => sum_in_lanes::<12>(sound, channels),
        _ => fold(sound.iter().map(|sample| (sample.abs(), sample * sample)), channels),
    }
}

#[derive(Default)]
pub(crate) struct Meter {
    /// Of each frame, in samples.
    lengths: VecDeque<usize>,
    /// Of all those together.
    samples: usize,
    channels: usize,
    /// Each frame's peak and sum of squares, for each of `channels`.
    sums: Vec<(f32, f32)>,
}

impl Meter {
    pub fn add(&mut self, sound: &[f32], channels: usize) {
        self.push(sound.len() / channels, &sums_of(sound, channels)[..channels]);
    }

    /// With one of `sums` for each audio channel.
    pub fn push(&mut self, samples: usize, sums: &[(f32, f32)]) {
        if sums.len() != self.channels {
            *self = Self { channels: sums.len(), ..Self::default() };
        }
        self.samples += samples;
        while let Some(oldest) = self.lengths.pop_front_if(|oldest| self.samples - *oldest >= WINDOW) {
            self.samples -= oldest;
            self.sums.drain(..self.channels);
        }
        self.lengths.push_back(samples);
        self.sums.extend_from_slice(sums);
    }

    /// For each of so many audio channels.
    pub fn readings(&self, channels: usize) -> impl Iterator<Item = Reading> {
        (0..channels).map(|channel| {
            let (mut peak, mut squares) = (0.0, 0.0);
            for &(its_peak, its_squares) in
                self.sums.chunks_exact(self.channels.max(1)).filter_map(|frame| frame.get(channel))
            {
                peak = if its_peak > peak { its_peak } else { peak };
                squares += f64::from(its_squares);
            }
            Reading { peak, mean_square: squares / self.samples.max(1) as f64 }
        })
    }

    pub fn levels(&self, channels: usize) -> SoundLevels {
        levels_of(self.readings(channels))
    }
}

/// Of one audio channel.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    peak: f32,
    mean_square: f64,
}

pub(crate) fn levels_of(readings: impl Iterator<Item = Reading>) -> SoundLevels {
    let in_db = |Reading { peak, mean_square }| {
        (meter_reading(20.0 * f64::from(peak).log10()), meter_reading(10.0 * mean_square.log10()))
    };
    let (peak_db, rms_db) = readings.map(in_db).unzip();
    SoundLevels { peak_db, rms_db }
}

/// In a running figure for each of `LANES` samples, so that it vectorizes. That is a multiple of `channels`.
#[multiversion(targets("x86_64+avx2"))]
fn sum_in_lanes<const LANES: usize>(sound: &[f32], channels: usize) -> Sums {
    let ((whole, rest), mut peaks, mut squares) = (sound.as_chunks::<LANES>(), [0.0; LANES], [0.0; LANES]);
    for samples in whole {
        for lane in 0..LANES {
            peaks[lane] = if samples[lane].abs() > peaks[lane] { samples[lane].abs() } else { peaks[lane] };
            squares[lane] += samples[lane] * samples[lane];
        }
    }
    fold(
        peaks.into_iter().zip(squares).chain(rest.iter().map(|sample| (sample.abs(), sample * sample))),
        channels,
    )
}

/// From interleaved peaks and sums of squares to each channel's.
fn fold(parts: impl Iterator<Item = (f32, f32)>, channels: usize) -> Sums {
    let mut sums = SILENCE;
    for ((peak, squares), channel) in parts.zip((0..channels).cycle()) {
        sums[channel] = (peak.max(sums[channel].0), sums[channel].1 + squares);
    }
    sums
}
