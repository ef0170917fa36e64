//! A layer's input gain, high-pass filter, gate, equalizer and compressor, in that order.

use std::sync::Arc;

use biquad::{Biquad, Coefficients, DirectForm1, Q_BUTTERWORTH_F64, Type};
use lamina_model::settings::{self, Equalizer, Gate, Layer, gain_of};
use lamina_model::time::SAMPLE_RATE;

use crate::dynamics::{Compressor, Envelope, Timing};
use crate::mix::{Ramp, SharedSound, peak};

/// A filter that has rung down to this is put to rest, since arithmetic on the very smallest numbers is slow.
const AT_REST: f64 = 1e-12;
const NAMES: [&str; 5] = ["gain_db", "high_pass_hz", "gate.", "equalizer.", "compressor."];

#[derive(Clone, Copy, Default, PartialEq)]
struct Settings {
    gain_db: f64,
    high_pass_hz: Option<f64>,
    gate: Option<Gate>,
    equalizer: Option<Equalizer>,
    compressor: Option<settings::Compressor>,
}

#[derive(Clone, Default)]
pub(crate) struct Filters {
    /// Those of the last frame.
    settings: Option<Settings>,
    high_pass: Section,
    gate: Envelope,
    bands: [Section; 4],
    compressor: Compressor,
}

impl Filters {
    /// A change cross-fades from what the old settings would have made, so no switch or sweep clicks.
    pub fn play(&mut self, sound: &mut SharedSound, channels: usize, layer: &Layer, moving: &[&str]) {
        let Layer { gain_db, high_pass_hz, gate, equalizer, compressor, .. } = *layer;
        let settings = Settings { gain_db, high_pass_hz, gate, equalizer, compressor };
        let Some(old) = self.settings.replace(settings).filter(|old| *old != settings) else {
            if settings != Settings::default() {
                self.run(Arc::make_mut(sound).as_mut_slice(), channels, settings);
            }
            return;
        };
        let (mut as_before, sound) = (sound.to_vec(), Arc::make_mut(sound));
        self.clone().run(&mut as_before, channels, old);
        self.run(sound, channels, settings);
        let is_tweening = moving.iter().any(|name| NAMES.iter().any(|own| name.starts_with(own)));
        let share = Ramp::new([1.0, 0.0], sound.len() / channels, is_tweening);
        for (index, (new, old)) in sound.iter_mut().zip(as_before).enumerate() {
            *new += (old - *new) * share.at(index / channels);
        }
    }

    fn run(&mut self, sound: &mut [f32], channels: usize, settings: Settings) {
        let gain = gain_of(settings.gain_db) as f32;
        sound.iter_mut().for_each(|sample| *sample *= gain);
        self.high_pass.run(
            sound,
            channels,
            settings.high_pass_hz.map(|hz| (Type::HighPass, hz, Q_BUTTERWORTH_F64)),
        );
        match settings.gate.as_ref().map(Timing::of_gate) {
            Some(timing) => turn_down(sound, channels, |peak| self.gate.next(peak, &timing)),
            None => self.gate = Envelope::default(),
        }
        let shapes = [Type::LowShelf, Type::PeakingEQ, Type::PeakingEQ, Type::HighShelf];
        let bands = settings.equalizer.unwrap_or_default().bands();
        for ((section, shape), (hz, band)) in self.bands.iter_mut().zip(shapes).zip(bands) {
            section.run(sound, channels, (band.gain_db != 0.0).then(|| (shape(band.gain_db), hz, band.q)));
        }
        match settings.compressor {
            Some(settings) => turn_down(sound, channels, self.compressor.gains(settings)),
            None => self.compressor = Compressor::default(),
        }
    }
}

/// All channels get the gain for the highest of them, so that the image stays put.
fn turn_down(sound: &mut [f32], channels: usize, mut gain_for: impl FnMut(f32) -> f32) {
    for samples in sound.chunks_exact_mut(channels) {
        let gain = gain_for(peak(samples));
        samples.iter_mut().for_each(|sample| *sample *= gain);
    }
}

/// One second-order filter for each audio channel. In this form its state holds through a change of shape.
#[derive(Clone, Default)]
struct Section(Vec<DirectForm1<f64>>);

impl Section {
    /// Given its shape, frequency and Q.
    fn run(&mut self, sound: &mut [f32], channels: usize, settings: Option<(Type<f64>, f64, f64)>) {
        let Some((shape, hz, q)) = settings else { return self.0.clear() };
        let coefficients = Coefficients::from_normalized_params(shape, 2.0 * hz / f64::from(SAMPLE_RATE), q)
            .expect("the settings' ranges are within the library's");
        self.0.resize(channels, DirectForm1::new(coefficients));
        for (channel, filter) in self.0.iter_mut().enumerate() {
            filter.update_coefficients(coefficients);
            let mut is_at_rest = true;
            for sample in sound[channel..].iter_mut().step_by(channels) {
                let out = filter.run((*sample).into());
                is_at_rest &= out.abs() < AT_REST && *sample == 0.0;
                *sample = if out.abs() < AT_REST { 0.0 } else { out as f32 };
            }
            if is_at_rest {
                filter.reset_state();
            }
        }
    }
}
