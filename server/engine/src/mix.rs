//! Sums and gains. Every change of a gain is ramped.

use std::ops::Range;
use std::sync::Arc;

use lamina_model::time::SAMPLE_RATE;
use multiversion::multiversion;

/// 5 ms: too short to hear as a fade, and long enough not to click.
pub(crate) const RAMP_SAMPLES: usize = 240;

/// One frame, interleaved. A route, the delay and the buses all read the one copy.
pub(crate) type SharedSound = Arc<Vec<f32>>;

pub(crate) fn samples_in(ms: f64) -> f64 {
    ms * f64::from(SAMPLE_RATE) / 1e3
}

/// Most layers have no sound, and this costs far less than anything done with it.
pub fn is_blank(sound: &[f32]) -> bool {
    sound.chunks(256).all(|part| part.iter().fold(0, |bits, sample| bits | sample.abs().to_bits()) == 0)
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub(crate) fn add(sum: &mut [f32], sound: &[f32], gain: f32) {
    sum.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += gain * sample);
}

/// Adds `sound` to the end of `kept`, and leaves only the last `most` there.
pub(crate) fn keep_last(kept: &mut Vec<f32>, sound: &[f32], most: usize) {
    let new = &sound[sound.len().saturating_sub(most)..];
    kept.drain(..kept.len().saturating_sub(most - new.len()));
    kept.extend_from_slice(new);
}

/// The gain moves evenly between the two that are given.
pub(crate) fn fade(sound: &mut [f32], channels: usize, [from, to]: [f32; 2]) {
    let step = (to - from) / (sound.len() / channels) as f32;
    sound
        .iter_mut()
        .enumerate()
        .for_each(|(index, sample)| *sample *= from + step * (index / channels) as f32);
}

/// A gain over one frame.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    from: f32,
    to: f32,
    samples: usize,
}

impl Ramp {
    /// If it `is_tweening`, it takes all the frame's `samples`.
    pub fn new([from, to]: [f32; 2], samples: usize, is_tweening: bool) -> Self {
        let samples = if is_tweening { samples } else { samples.min(RAMP_SAMPLES) };
        Self { from, to, samples: if from == to { 0 } else { samples } }
    }

    pub fn is_steady(&self) -> bool {
        self.samples == 0
    }

    pub fn at(&self, index: usize) -> f32 {
        if index >= self.samples {
            self.to
        } else {
            self.to + (self.from - self.to) * (1.0 - index as f32 / self.samples as f32)
        }
    }

    pub fn times(self, gain: f32) -> Self {
        Self { from: self.from * gain, to: self.to * gain, ..self }
    }
}

/// If all of these are that one gain throughout.
pub(crate) fn steady_gain(ramps: &[Ramp]) -> Option<f32> {
    ramps.iter().all(|ramp| ramp.is_steady() && ramp.to == ramps[0].to).then_some(ramps[0].to)
}

/// What one pass adds to a sum.
pub(crate) enum Term<'a> {
    /// Reading and writing the sum costs more than the arithmetic.
    Four([(&'a [f32], f32); 4]),
    One(&'a [f32], f32),
    Ramped(&'a [f32], Ramp),
}

/// Adds to `terms` those for these sounds, each with its gain.
pub(crate) fn plan_sum<'a>(terms: &mut Vec<Term<'a>>, sounds: impl Iterator<Item = (&'a [f32], Ramp)>) {
    let (mut steady, mut count) = ([(&[][..], 0.0); 4], 0);
    sounds.for_each(|(sound, ramp)| match steady_gain(&[ramp]) {
        Some(0.0) => {}
        Some(gain) => {
            (steady[count], count) = ((sound, gain), (count + 1) % 4);
            if count == 0 {
                terms.push(Term::Four(steady));
            }
        }
        None => terms.push(Term::Ramped(sound, ramp)),
    });
    terms.extend(steady[..count].iter().map(|&(sound, gain)| Term::One(sound, gain)));
}

/// To these samples of the frame. Wider vectors make the same sums, to the bit.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn add_terms(sum: &mut [f32], channels: usize, samples: Range<usize>, terms: &[Term]) {
    let first = samples.start * channels;
    let sum = &mut sum[first..samples.end * channels];
    for term in terms {
        match *term {
            Term::Four(sounds) => add_four(sum, sounds.map(|(sound, gain)| (&sound[first..], gain))),
            Term::One(sound, gain) => add(sum, &sound[first..], gain),
            Term::Ramped(sound, ramp) => {
                let pairs = sum.chunks_exact_mut(channels).zip(sound[first..].chunks_exact(channels));
                pairs.zip(samples.clone()).for_each(|((sum, sound), index)| add(sum, sound, ramp.at(index)));
            }
        }
    }
}

#[inline(always)]
fn add_four(sum: &mut [f32], sounds: [(&[f32], f32); 4]) {
    let [(a, by_a), (b, by_b), (c, by_c), (d, by_d)] = sounds;
    let (a, b, c, d) = (&a[..sum.len()], &b[..sum.len()], &c[..sum.len()], &d[..sum.len()]);
    for n in 0..sum.len() {
        sum[n] += (a[n] * by_a + b[n] * by_b) + (c[n] * by_c + d[n] * by_d);
    }
}

/// The gain at the end of the last frame, from which a change is ramped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fader(Option<f32>);

impl Fader {
    /// For the next frame.
    pub fn move_to(&mut self, to: f32, samples: usize, is_tweening: bool) -> Ramp {
        Ramp::new([self.0.replace(to).unwrap_or(to), to], samples, is_tweening)
    }
}

/// With one ramp for each audio channel.
pub(crate) fn apply(sound: &mut [f32], ramps: &[Ramp]) {
    match steady_gain(ramps) {
        Some(1.0) => {}
        Some(gain) => sound.iter_mut().for_each(|sample| *sample *= gain),
        None => {
            for (index, samples) in sound.chunks_exact_mut(ramps.len()).enumerate() {
                samples.iter_mut().zip(ramps).for_each(|(sample, ramp)| *sample *= ramp.at(index));
            }
        }
    }
}
