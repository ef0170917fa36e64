//! Keeps a cut in the middle of a sound from clicking. Players say where their sound is cut, and a layer cross-fades there.
//!
//! The side that leaves may have no more to give, as when a decoder falls behind or a route ends. So its last 5 ms are
//! predicted from what it has played, which also means that no cut has to be known ahead, and no sound is delayed.

use std::collections::VecDeque;
use std::ops::Range;

use crate::mix::{RAMP_SAMPLES, keep_last};

/// 10 ms, a whole period of 100 Hz.
const PAST_SAMPLES: usize = 480;
const ORDER: usize = 16;
/// Sound that has been under −80 dBFS for 1 ms counts as silence.
const QUIET: f32 = 1e-4;
const QUIET_SAMPLES: usize = 48;

/// Where in a source its sound starts or stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Silence,
    /// The file's own start or end.
    Own,
    /// An in or out point.
    Trim,
    Middle,
}

/// A sample that does not follow from the one before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CutPoint {
    /// In its frame.
    pub at: usize,
    pub from: Edge,
    pub to: Edge,
}

impl CutPoint {
    /// At the start of a frame.
    pub fn new(from: Edge, to: Edge) -> Self {
        Self { at: 0, from, to }
    }
}

/// Finds where one source's sound stops and comes back.
#[derive(Default)]
pub(crate) struct Gaps {
    /// Whether the last frame had sound at its end. `None` before the first, whose start is for whoever put it on air.
    was_heard: Option<bool>,
}

impl Gaps {
    /// For a frame of `samples`, of which those in `heard` have sound.
    pub fn note(&mut self, heard: Range<usize>, samples: usize, [start, end]: [Edge; 2]) -> Vec<CutPoint> {
        let was_heard = self.was_heard.replace(!heard.is_empty() && heard.end >= samples);
        let stopped = was_heard == Some(true) && (heard.is_empty() || heard.start > 0);
        let starts = !heard.is_empty() && (was_heard == Some(false) || heard.start > 0);
        let stops = !heard.is_empty() && heard.end < samples;
        let cut_points = [
            stopped.then_some(CutPoint::new(end, Edge::Silence)),
            starts.then_some(CutPoint { at: heard.start, from: Edge::Silence, to: start }),
            stops.then_some(CutPoint { at: heard.end, from: end, to: Edge::Silence }),
        ];
        cut_points.into_iter().flatten().collect()
    }
}

#[derive(Default)]
pub(crate) struct Declicker {
    channels: usize,
    /// Interleaved, as is the next.
    past: Vec<f32>,
    /// What is still to be faded out.
    predicted: VecDeque<f32>,
    /// The next frame starts with a ramp.
    is_due: bool,
}

impl Declicker {
    fn is_quiet(&self) -> bool {
        self.past.iter().rev().take(QUIET_SAMPLES * self.channels).all(|sample| sample.abs() < QUIET)
    }

    /// Whether a cut point after what it has played needs a ramp. One clip's end and another's start do not.
    pub fn would_click(&self, CutPoint { from, to, .. }: CutPoint) -> bool {
        use Edge::*;
        let from = if from == Middle && self.is_quiet() { Silence } else { from };
        self.is_due || matches!((from, to), (Middle, _) | (_, Middle) | (Silence, Trim) | (Trim, Silence))
    }

    /// At the start of the next frame.
    pub fn ramp(&mut self) {
        self.is_due = true;
    }

    /// Whether it would add anything to silence.
    pub fn has_tail(&self) -> bool {
        (self.is_due && !self.is_quiet()) || !self.predicted.is_empty()
    }

    pub fn play(&mut self, sound: &mut [f32], channels: usize, mut cut_points: Vec<CutPoint>) {
        if channels != self.channels {
            *self = Self { channels, is_due: self.is_due, ..Self::default() };
        }
        if std::mem::take(&mut self.is_due) {
            self.begin();
        }
        cut_points.sort_by_key(|cut_point| cut_point.at);
        let mut done = 0;
        for cut_point in cut_points {
            let at = (cut_point.at * channels).min(sound.len());
            self.pass(&mut sound[std::mem::replace(&mut done, at)..at]);
            if self.would_click(cut_point) {
                self.begin();
            }
        }
        self.pass(&mut sound[done..]);
    }

    fn begin(&mut self) {
        self.predicted = vec![0.0; RAMP_SAMPLES * self.channels].into();
        for channel in 0..self.channels {
            let past = self.past.iter().skip(channel).step_by(self.channels).map(|&sample| f64::from(sample));
            let slots = self.predicted.iter_mut().skip(channel).step_by(self.channels);
            slots.zip(predict(past.collect())).for_each(|(slot, sample)| *slot = sample as f32);
        }
    }

    fn pass(&mut self, sound: &mut [f32]) {
        for sample in sound.iter_mut() {
            let Some(old) = self.predicted.pop_front() else { break };
            let share = (self.predicted.len() / self.channels + 1) as f32 / (RAMP_SAMPLES + 1) as f32;
            *sample += (old - *sample) * share;
        }
        keep_last(&mut self.past, sound, PAST_SAMPLES * self.channels);
    }
}

/// The samples that would follow, by linear prediction. Burg's method gives a filter that cannot grow without bound.
fn predict(mut samples: Vec<f64>) -> Vec<f64> {
    let (known, peak) = (samples.len(), samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)));
    let (mut forward, mut backward, mut filter) = (samples.clone(), samples.clone(), vec![1.0]);
    for order in 1..=ORDER.min(known / 2) {
        let errors = || forward[order..].iter().zip(&backward);
        let energy: f64 = errors().map(|(ahead, behind)| ahead * ahead + behind * behind).sum();
        // What is left is rounding.
        if !energy.is_normal() || energy < 1e-12 * peak * peak {
            break;
        }
        let reflection = -2.0 * errors().map(|(ahead, behind)| ahead * behind).sum::<f64>() / energy;
        filter.push(0.0);
        filter = filter
            .iter()
            .zip(filter.iter().rev())
            .map(|(own, mirrored)| own + reflection * mirrored)
            .collect();
        for (ahead, behind) in forward[order..].iter_mut().zip(&mut backward) {
            (*ahead, *behind) = (*ahead + reflection * *behind, *behind + reflection * *ahead);
        }
    }
    for _ in 0..RAMP_SAMPLES {
        let next: f64 =
            filter[1..].iter().zip(samples.iter().rev()).map(|(weight, past)| -weight * past).sum();
        samples.push(next);
    }
    samples[known..].iter().map(|sample| sample.max(-2.0 * peak).min(2.0 * peak)).collect()
}
