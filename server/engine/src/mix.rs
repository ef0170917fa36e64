//! From a source's audio channels to the channel's, and from layers to their sum.

use std::collections::VecDeque;
use std::f32::consts::FRAC_1_SQRT_2;

use lamina_model::sound::{Sound, Speaker};

/// 5 ms: too short to hear as a fade, and long enough not to click.
pub(crate) const RAMP_SAMPLES: usize = 240;

#[derive(Clone, Copy)]
pub(crate) struct Routing<'a> {
    pub channels: usize,
    /// The layer's `audio_map`.
    pub map: Option<&'a [Option<usize>]>,
}

impl Routing<'_> {
    /// Calls `route` with the channel and gain of each place that the sound's `index`-th channel goes to.
    fn each(&self, sound: &Sound, index: usize, mut route: impl FnMut(usize, f32)) {
        const DOWN: f32 = FRAC_1_SQRT_2;
        let (number, count) = (sound.first_channel + index, sound.speakers.len());
        if let Some(map) = self.map {
            let wanted = (0..self.channels).zip(map).filter(|(_, from)| **from == Some(number));
            return wanted.for_each(|(to, _)| route(to, 1.0));
        }
        // Six or more channels start with 5.1: L, R, C, LFE, Ls, Rs. Fewer are mixed down to by ITU-R BS.775.
        let surround = self.channels >= 6;
        let in_order = count <= self.channels && (count > 6 || !surround);
        let routes: &[(usize, f32)] = match sound.speakers[index] {
            Speaker::Mono => &[(0, 1.0), (1, 1.0)],
            Speaker::Discrete => &[(number, 1.0)],
            _ if in_order => &[(number, 1.0)],
            Speaker::Left => &[(0, 1.0)],
            Speaker::Right => &[(1, 1.0)],
            Speaker::Center if surround => &[(2, 1.0)],
            Speaker::Lfe if surround => &[(3, 1.0)],
            Speaker::LeftSurround if surround => &[(4, 1.0)],
            Speaker::RightSurround if surround => &[(5, 1.0)],
            Speaker::CenterSurround if surround => &[(4, DOWN), (5, DOWN)],
            Speaker::Center => &[(0, DOWN), (1, DOWN)],
            Speaker::Lfe => &[],
            Speaker::LeftSurround => &[(0, DOWN)],
            Speaker::RightSurround => &[(1, DOWN)],
            Speaker::CenterSurround => &[(0, 0.5), (1, 0.5)],
        };
        routes.iter().filter(|(to, _)| *to < self.channels).for_each(|&(to, gain)| route(to, gain));
    }
}

/// A source's sound by sample index, apart from its pictures. Where there is none, it reads as silence.
#[derive(Default)]
pub(crate) struct SoundQueue(VecDeque<Sound>);

impl SoundQueue {
    pub fn push(&mut self, sound: Sound) {
        self.0.push_back(sound);
    }

    /// Where the oldest sound starts.
    pub fn start(&self) -> Option<i64> {
        self.0.front().map(|sound| sound.start)
    }

    /// Where the newest sound ends.
    pub fn end(&self) -> Option<i64> {
        self.0.back().map(Sound::end)
    }

    pub fn has_any(&self, start: i64, samples: usize) -> bool {
        self.0.iter().any(|sound| sound.start < start + samples as i64 && sound.end() > start)
    }

    pub fn forget_before(&mut self, sample: i64) {
        self.0.retain(|sound| sound.end() > sample);
    }

    /// Repeats the last sample of what reaches to `end`, or nearly.
    pub fn hold_over(&mut self, end: i64, samples: usize) {
        for sound in self.0.iter_mut().filter(|sound| (sound.end() - end).abs() <= 1) {
            let last = sound.samples.len().saturating_sub(sound.speakers.len());
            sound.samples.extend(sound.samples[last..].repeat(samples));
        }
    }

    /// `samples` samples from `start` on, interleaved in the channel's layout.
    pub fn read(&self, start: i64, samples: usize, routing: Routing) -> Vec<f32> {
        let mut out = vec![0.0; samples * routing.channels];
        for sound in &self.0 {
            let (from, to) = (sound.start.max(start), sound.end().min(start + samples as i64));
            if from >= to {
                continue;
            }
            let count = sound.speakers.len();
            let source = &sound.samples[(from - sound.start) as usize * count..];
            let target = &mut out[(from - start) as usize * routing.channels..];
            for index in 0..count {
                routing.each(sound, index, |channel, gain| {
                    for (target, source) in
                        target.chunks_exact_mut(routing.channels).zip(source.chunks_exact(count))
                    {
                        target[channel] += gain * source[index];
                    }
                });
            }
        }
        out
    }
}

/// Samples `start..end` as a channel would play them, interleaved.
pub fn mixed_down(sounds: Vec<Sound>, [start, end]: [i64; 2], channels: usize) -> Vec<f32> {
    SoundQueue(sounds.into()).read(start, (end - start).max(0) as usize, Routing { channels, map: None })
}

pub(crate) fn add(sum: &mut [f32], sound: &[f32], gain: f32) {
    sum.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += gain * sample);
}

/// The gain moves evenly between the two that are given.
pub(crate) fn fade(sound: &mut [f32], channels: usize, [from, to]: [f32; 2]) {
    let step = (to - from) / (sound.len() / channels) as f32;
    sound
        .iter_mut()
        .enumerate()
        .for_each(|(index, sample)| *sample *= from + step * (index / channels) as f32);
}

/// The gain at the end of the last frame, from which a change is ramped.
#[derive(Clone, Default)]
pub(crate) struct Fader(Option<f32>);

impl Fader {
    /// If it `is_tweening`, the ramp takes all the samples.
    pub fn apply<'a>(
        &mut self,
        samples: impl ExactSizeIterator<Item = &'a mut f32>,
        to: f32,
        is_tweening: bool,
    ) {
        let from = self.0.replace(to).unwrap_or(to);
        if (from, to) == (1.0, 1.0) {
            return;
        }
        let ramp = if is_tweening { samples.len() } else { samples.len().min(RAMP_SAMPLES) } as f32;
        for (index, sample) in samples.enumerate() {
            *sample *= to + (from - to) * (1.0 - index as f32 / ramp).max(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use Speaker::*;

    use super::*;

    fn route(
        speakers: &[Speaker],
        samples: &[f32],
        channels: usize,
        map: Option<&[Option<usize>]>,
    ) -> Vec<f32> {
        let mut queue = SoundQueue::default();
        queue.push(Sound { start: 7, first_channel: 0, speakers: speakers.into(), samples: samples.into() });
        queue.read(7, 1, Routing { channels, map })
    }

    #[test]
    fn sound_finds_its_speakers() {
        let five_one = [Left, Right, Center, Lfe, LeftSurround, RightSurround];
        let levels = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
        let down = route(&five_one, &levels, 2, None);
        assert!(
            (down[0] - (1.0 + 0.5f32.sqrt() * 20.0)).abs() < 1e-3
                && (down[1] - (2.0 + 0.5f32.sqrt() * 36.0)).abs() < 1e-3
        );
        assert_eq!(route(&five_one, &levels, 8, None), [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 0.0, 0.0]);
        assert_eq!(route(&[Mono], &[1.0], 4, None), [1.0, 1.0, 0.0, 0.0]);
        assert_eq!(route(&[Discrete; 6], &levels, 2, None), [1.0, 2.0]);
        assert_eq!(route(&five_one, &levels, 4, Some(&[Some(5), None, Some(5)])), [32.0, 0.0, 32.0, 0.0]);
    }
}
