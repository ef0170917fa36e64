//! EBU R 128. It is fed by the delivery thread and read by requests, so a channel's own thread never pays for it.

use ebur128::{EbuR128, Mode};
use lamina_engine::{is_blank, loudness_meter};
use lamina_model::sound::{BusSound, SoundFormat};
use lamina_model::status::{Loudness, meter_reading};
use lamina_model::time::SAMPLE_RATE;
use parking_lot::Mutex;

/// After this much, the longest window holds only silence, and more changes no reading.
const SETTLED_SAMPLES: usize = 4 * SAMPLE_RATE as usize;

/// With its format, and the samples of silence since the last sound. Empty until there is any.
#[derive(Default)]
pub(crate) struct LoudnessMeter(Mutex<Option<(EbuR128, SoundFormat, usize)>>);

impl LoudnessMeter {
    pub fn add(&self, BusSound { format, samples: sound }: &BusSound) {
        let is_silent = is_blank(sound);
        let mut state = self.0.lock();
        state.take_if(|(_, own, _)| own != format);
        if state.is_none() && !is_silent {
            // A histogram keeps months of gating in fixed memory.
            let mode = Mode::M | Mode::S | Mode::I | Mode::TRUE_PEAK | Mode::HISTOGRAM;
            *state = Some((loudness_meter(*format, mode), *format, 0));
        }
        let Some((meter, _, silence)) = &mut *state else { return };
        *silence = if is_silent { *silence + sound.len() / format.channels } else { 0 };
        if *silence < SETTLED_SAMPLES {
            meter.add_frames_f32(sound).expect("whole frames of its own channels");
        }
    }

    pub fn reset(&self) {
        *self.0.lock() = None;
    }

    pub fn read(&self) -> Loudness {
        let state = self.0.lock();
        let read = |db: fn(&EbuR128) -> Option<f64>| {
            meter_reading(state.as_ref().and_then(|(meter, ..)| db(meter)).unwrap_or(f64::NEG_INFINITY))
        };
        Loudness {
            momentary_lufs: read(|meter| meter.loudness_momentary().ok()),
            short_term_lufs: read(|meter| meter.loudness_shortterm().ok()),
            integrated_lufs: read(|meter| meter.loudness_global().ok()),
            true_peak_db: read(|meter| {
                let peaks = (0..meter.channels()).filter_map(|channel| meter.true_peak(channel).ok());
                peaks.reduce(f64::max).map(|peak| 20.0 * peak.log10())
            }),
        }
    }
}
