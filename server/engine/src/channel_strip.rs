//! What one version of a source's sound goes through: filters, delay, pan and volume.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use lamina_model::settings::{Layer, SILENT_DB, gain_of};

use crate::filters::Filters;
use crate::mix::{self, Fader, SharedSound};
use crate::sound_delay::SoundDelay;

/// One frame, interleaved.
pub(crate) struct StripSound {
    pub pre_fader: SharedSound,
    /// Where the fader is more than one steady gain.
    faded: Option<Vec<f32>>,
    gain: f32,
}

impl StripSound {
    /// These samples, times this gain. A fader at rest thus costs no pass over the sound.
    pub fn post_fader(&self) -> (&[f32], f32) {
        (self.faded.as_ref().unwrap_or(&self.pre_fader), self.gain)
    }

    pub fn is_only_scaled(&self) -> bool {
        self.faded.is_none()
    }

    /// Before that gain.
    pub fn post_fader_mut(&mut self) -> &mut [f32] {
        self.faded.get_or_insert_with(|| self.pre_fader.to_vec())
    }

    pub fn add(&mut self, other: &Self) {
        let (own_gain, (samples, gain)) = (std::mem::replace(&mut self.gain, 1.0), other.post_fader());
        self.post_fader_mut()
            .iter_mut()
            .zip(samples)
            .for_each(|(own, other)| *own = *own * own_gain + other * gain);
        mix::add(Arc::make_mut(&mut self.pre_fader).as_mut_slice(), &other.pre_fader, 1.0);
    }
}

#[derive(Default)]
pub(crate) struct ChannelStrip {
    filters: Filters,
    pub delay: SoundDelay,
    /// The last volume and pan, and their gains for the left, the right, and any other audio channel.
    known: Option<([f64; 2], [f32; 3])>,
    /// One for each audio channel.
    faders: Vec<Fader>,
}

impl ChannelStrip {
    /// Silence gives `None`. A setting that is `moving` takes the whole frame to get there.
    pub fn play(
        &mut self,
        mut sound: SharedSound,
        channels: usize,
        settings: &Layer,
        moving: &[&str],
    ) -> Option<StripSound> {
        self.filters.play(&mut sound, channels, settings, moving);
        let is_tweening = moving.iter().any(|name| matches!(*name, "volume_db" | "pan"));
        let (gains, samples) = (self.gains(settings, channels), sound.len() / channels);
        self.faders.resize(channels, Fader::default());
        let faders = self.faders.iter_mut().enumerate();
        let ramps = Vec::from_iter(
            faders.map(|(channel, fader)| fader.move_to(gains[channel.min(2)], samples, is_tweening)),
        );
        self.delay.play(sound, channels, settings.delay_ms).map(|sound| {
            let gain = mix::steady_gain(&ramps);
            let mut played = StripSound { pre_fader: sound, faded: None, gain: gain.unwrap_or(1.0) };
            if gain.is_none() {
                mix::apply(played.post_fader_mut(), &ramps);
            }
            played
        })
    }

    fn gains(&mut self, settings: &Layer, channels: usize) -> [f32; 3] {
        let volume_db = if settings.mute { SILENT_DB } else { settings.volume_db };
        let pan = if channels > 1 { settings.pan } else { 0.0 };
        self.known.take_if(|(known, _)| *known != [volume_db, pan]);
        // A balance: the far side falls away, and the near one stays as it is.
        let gain = |away: f64| (gain_of(volume_db) * ((1.0 - away.max(0.0)) * FRAC_PI_2).sin()) as f32;
        self.known.get_or_insert_with(|| ([volume_db, pan], [pan, -pan, 0.0].map(gain))).1
    }
}
