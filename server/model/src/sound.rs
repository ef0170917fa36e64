//! Sound as sources supply it: float samples at 48 kHz, in the source's own channels.

use std::sync::Arc;

pub const MAX_CHANNELS: usize = 16;

/// What one channel of a source is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Mono,
    Left,
    Right,
    Center,
    Lfe,
    LeftSurround,
    RightSurround,
    CenterSurround,
    /// Known only by its place in the order.
    Discrete,
}

/// A run of samples from one track.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// The index of the first sample on the timeline that it travels with.
    pub start: i64,
    /// The number, among all the source's channels, of this track's first.
    pub first_channel: usize,
    /// Never empty.
    pub speakers: Arc<[Speaker]>,
    /// Interleaved.
    pub samples: Vec<f32>,
}

impl Sound {
    /// A channel's own, whose speakers follow from how many audio channels it has.
    pub fn of_channel(start: i64, audio_channels: usize, samples: Vec<f32>) -> Self {
        use Speaker::*;
        let named: &[Speaker] = &[Left, Right, Center, Lfe, LeftSurround, RightSurround];
        let named = &named[..if audio_channels >= 6 { 6 } else { 2 }];
        let speakers = (0..audio_channels).map(|n| named.get(n).copied().unwrap_or(Discrete)).collect();
        Self { start, first_channel: 0, speakers, samples }
    }

    pub fn end(&self) -> i64 {
        self.start + (self.samples.len() / self.speakers.len()) as i64
    }

    /// Removes and returns what lies before sample `at`.
    pub fn take_before(&mut self, at: i64) -> Self {
        let at = at.clamp(self.start, self.end());
        let rest = self.samples.split_off((at - self.start) as usize * self.speakers.len());
        Self {
            start: std::mem::replace(&mut self.start, at),
            first_channel: self.first_channel,
            speakers: self.speakers.clone(),
            samples: std::mem::replace(&mut self.samples, rest),
        }
    }
}
