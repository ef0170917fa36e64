//! One source's delay, pan and volume. Every change is ramped.

use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;

use lamina_model::settings::{Layer, MAX_DELAY_MS, gain_of};
use lamina_model::time::SAMPLE_RATE;

use crate::mix::{Fader, RAMP_SAMPLES};

fn samples(ms: f64) -> usize {
    (ms * f64::from(SAMPLE_RATE) / 1e3).round() as usize
}

#[derive(Default)]
pub(crate) struct ChannelStrip {
    /// Interleaved. Kept even with no delay, so that adding one leaves no gap.
    history: VecDeque<f32>,
    /// At the end of the last frame.
    delay: Option<usize>,
    /// One for each audio channel.
    faders: Vec<Fader>,
}

impl ChannelStrip {
    /// Whether some of what it was given has yet to come out.
    pub fn has_tail(&self) -> bool {
        let waiting = self.delay.unwrap_or(0) * self.faders.len();
        self.history.iter().rev().take(waiting).any(|&sample| sample != 0.0)
    }

    /// If it `is_tweening`, the volume takes the whole frame to get there.
    pub fn play(&mut self, sound: &mut [f32], channels: usize, settings: &Layer, is_tweening: bool) {
        if self.faders.len() != channels {
            *self = Self { faders: vec![Fader::default(); channels], ..Self::default() };
        }
        self.delay(sound, channels, samples(settings.delay_ms));
        let gain = if settings.mute { 0.0 } else { gain_of(settings.volume_db) };
        for (channel, fader) in self.faders.iter_mut().enumerate() {
            // A balance: the far side falls away, and the near one stays as it is.
            let away = [settings.pan, -settings.pan].get(channel).map_or(0.0, |pan| pan.max(0.0));
            let gain = gain * ((1.0 - away) * FRAC_PI_2).sin();
            fader.apply(sound[channel..].iter_mut().step_by(channels), gain as f32, is_tweening);
        }
    }

    fn delay(&mut self, sound: &mut [f32], channels: usize, to: usize) {
        let from = self.delay.replace(to).unwrap_or(to);
        if self.history.is_empty() && sound.iter().all(|&sample| sample == 0.0) {
            return;
        }
        self.history.drain(..self.history.len().saturating_sub(samples(MAX_DELAY_MS) * channels));
        let now = self.history.len();
        self.history.extend(sound.iter());
        if (from, to) == (0, 0) {
            return;
        }
        let ramp = RAMP_SAMPLES.min(sound.len() / channels) as f32;
        for (index, sample) in sound.iter_mut().enumerate() {
            let [old, new] = [from, to]
                .map(|delay| (now + index).checked_sub(delay * channels).map_or(0.0, |at| self.history[at]));
            *sample = new + (old - new) * (1.0 - (index / channels) as f32 / ramp).max(0.0);
        }
    }
}
