//! A true-peak limiter. It finds the peaks between samples by interpolation, and hears them early enough to
//! ease the gain down before they come. All channels get one gain, so that the image stays put.

use std::array;
use std::collections::VecDeque;
use std::f32::consts::PI;
use std::sync::LazyLock;

use lamina_model::settings::{Limiter, gain_of};
use lamina_model::time::SAMPLE_RATE;

use crate::mix::{self, RAMP_SAMPLES};

/// Twice as many points between samples as ITU-R BS.1770 asks of a meter.
const PHASES: usize = 8;
const REACH: usize = 16;
const ATTACK: usize = 80;
/// 2 ms.
pub(crate) const LATENCY: usize = REACH + ATTACK;
/// The gain stays down for all the samples that make up a peak.
const HOLD: usize = ATTACK + REACH;
/// For what a changing gain adds to a peak, and for meters' own ripple.
const MARGIN_DB: f64 = 0.2;

/// The most that a point between samples can exceed them by: the sum of the weights' sizes.
static MOST_OVERSHOOT: LazyLock<f32> = LazyLock::new(|| {
    (0..PHASES).map(|phase| TAPS.iter().map(|taps| taps[phase].abs()).sum()).fold(1.0, f32::max)
});

/// A Hann-windowed sinc: for each of the samples around a gap, its weight at each phase across it.
static TAPS: LazyLock<[[f32; PHASES]; 2 * REACH]> = LazyLock::new(|| {
    array::from_fn(|tap| {
        array::from_fn(|phase| match (tap as f32 - (REACH - 1) as f32 - phase as f32 / PHASES as f32) * PI {
            0.0 => 1.0,
            angle => angle.sin() / angle * (0.5 + 0.5 * (angle / REACH as f32).cos()),
        })
    })
});

#[derive(Default)]
pub(crate) struct TruePeakLimiter {
    /// The last [`LATENCY`] samples, interleaved. Kept while it is off, so that it can fade in.
    recent: Vec<f32>,
    /// The gain that each of the latest samples needs, and the gain after hold and release.
    needed: VecDeque<f32>,
    held: VecDeque<f32>,
    /// `None` before the first frame; then the settings of the last.
    last: Option<Option<Limiter>>,
}

impl TruePeakLimiter {
    /// Returns the least gain that it used.
    pub fn limit(&mut self, sound: &mut [f32], channels: usize, settings: Option<Limiter>) -> f32 {
        if self.recent.len() != LATENCY * channels {
            *self = Self { recent: vec![0.0; LATENCY * channels], ..Self::default() };
        }
        let before = self.last.replace(settings).unwrap_or(settings);
        let Some(Limiter { ceiling_db, release_ms }) = settings.or(before) else {
            self.held.clear();
            mix::keep_last(&mut self.recent, sound, LATENCY * channels);
            return 1.0;
        };
        let input = [&self.recent, &*sound].concat();
        self.recent.copy_from_slice(&input[sound.len()..]);
        if self.held.is_empty() {
            (self.needed, self.held) = (vec![1.0; HOLD].into(), vec![1.0; ATTACK].into());
        }
        let ceiling = gain_of(ceiling_db - MARGIN_DB) as f32;
        let is_at_rest = before.is_some()
            && settings.is_some()
            && self.needed.iter().chain(&self.held).all(|&gain| gain == 1.0);
        let safe = ceiling / *MOST_OVERSHOOT;
        if is_at_rest && input.iter().fold(true, |all, sample| all & (sample.abs() < safe)) {
            sound.copy_from_slice(&input[..sound.len()]);
            return 1.0;
        }
        let lingering = (-1e3 / (release_ms * f64::from(SAMPLE_RATE))).exp() as f32;
        let ramp = RAMP_SAMPLES.min(sound.len() / channels) as f32;
        let mut least = 1.0f32;
        for (index, out) in sound.chunks_exact_mut(channels).enumerate() {
            let around = &input[(index + LATENCY + 1 - 2 * REACH) * channels..][..2 * REACH * channels];
            let gain = self.next_gain((ceiling / true_peak(around, channels)).min(1.0), lingering);
            least = least.min(gain);
            // Switching changes the delay, so it cross-fades.
            let [was, is] = [before, settings].map(|on| f32::from(on.is_some()));
            let limited = was + (is - was) * (index as f32 / ramp).min(1.0);
            for (out, delayed) in out.iter_mut().zip(&input[index * channels..]) {
                *out = (1.0 - limited) * *out + limited * gain * delayed;
            }
        }
        least
    }

    /// The mean of gains that were each low enough for the peak is low enough too, and has no steps.
    fn next_gain(&mut self, needed: f32, lingering: f32) -> f32 {
        self.needed.pop_front();
        self.needed.push_back(needed);
        // Rounding alone would keep it just short of 1 for ever.
        let released = (1.0 - (1.0 - self.held[ATTACK - 1]) * lingering + f32::EPSILON).min(1.0);
        self.held.pop_front();
        self.held.push_back(self.needed.iter().copied().fold(released, f32::min));
        self.held.iter().sum::<f32>() / ATTACK as f32
    }
}

/// In the gap at the middle of these samples.
fn true_peak(around: &[f32], channels: usize) -> f32 {
    let between = |channel: usize| {
        let weighted = around[channel..].iter().step_by(channels).zip(&*TAPS);
        weighted.fold([0.0f32; PHASES], |sums, (sample, taps)| array::from_fn(|n| sums[n] + sample * taps[n]))
    };
    (0..channels).flat_map(between).fold(0.0, |peak, value| peak.max(value.abs()))
}
