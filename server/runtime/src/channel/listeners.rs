//! Those who listen to a channel's sound as it is made.

use std::sync::Arc;

use lamina_engine::mixed_down;
use lamina_model::sound::Sound;

/// Frames. One who falls further behind misses some.
const QUEUE: usize = 64;

/// One frame's sound.
pub struct Heard {
    samples: Arc<[f32]>,
    audio_channels: usize,
}

impl Heard {
    /// Of each audio channel.
    pub fn peaks(&self) -> Vec<f32> {
        let samples = |channel| self.samples.iter().skip(channel).step_by(self.audio_channels);
        (0..self.audio_channels)
            .map(|channel| samples(channel).fold(0.0, |peak, sample| sample.abs().max(peak)))
            .collect()
    }

    /// Interleaved.
    pub fn stereo(&self) -> Vec<f32> {
        let sound = Sound::of_channel(0, self.audio_channels, self.samples.to_vec());
        let end = sound.end();
        mixed_down(vec![sound], [0, end], 2)
    }
}

#[derive(Default)]
pub(super) struct Listeners(Vec<flume::Sender<Heard>>);

impl Listeners {
    pub fn add(&mut self) -> flume::Receiver<Heard> {
        let (sender, receiver) = flume::bounded(QUEUE);
        self.0.retain(|sender| !sender.is_disconnected());
        self.0.push(sender);
        receiver
    }

    pub fn send(&mut self, samples: &Arc<[f32]>, audio_channels: usize) {
        self.0.retain(|sender| {
            let _ = sender.try_send(Heard { samples: samples.clone(), audio_channels });
            !sender.is_disconnected()
        });
    }
}
