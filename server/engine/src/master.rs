//! What the sum of the layers' sound goes through.

use lamina_model::settings::{Channel, gain_of};
use lamina_model::status::SoundLevels;

use crate::limiter::TruePeakLimiter;
use crate::meter::Meter;
use crate::mix::Fader;

#[derive(Default)]
pub(crate) struct Master {
    faders: Vec<Fader>,
    limiter: TruePeakLimiter,
    meter: Meter,
    /// Of 1 over the limiter's gain.
    limiting: Meter,
}

impl Master {
    pub fn play(&mut self, sound: &mut [f32], settings: &Channel, is_tweening: bool) {
        let channels = settings.audio_channels;
        self.faders.resize(channels, Fader::default());
        for (channel, fader) in self.faders.iter_mut().enumerate() {
            fader.apply(
                sound[channel..].iter_mut().step_by(channels),
                gain_of(settings.volume_db) as f32,
                is_tweening,
            );
        }
        let least_gain = self.limiter.limit(sound, channels, settings.limiter);
        self.limiting.add_peak(sound.len() / channels, least_gain.recip());
        self.meter.add(sound, channels);
    }

    pub fn levels(&self, channels: usize) -> SoundLevels {
        self.meter.levels(channels)
    }

    pub fn limiting_db(&self) -> f64 {
        self.limiting.levels(1).peak_db[0].max(0.0)
    }
}
