//! Those who listen to a channel's sound as it is made.

use std::sync::Arc;

use lamina_engine::mixed_down;
use lamina_model::sound::Sound;
use parking_lot::Mutex;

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

/// `None` once the channel has stopped.
pub(crate) struct Listeners(Mutex<Option<Vec<flume::Sender<Heard>>>>);

impl Listeners {
    pub fn new() -> Self {
        Self(Mutex::new(Some(Vec::new())))
    }

    pub fn add(&self) -> flume::Receiver<Heard> {
        let (sender, receiver) = flume::bounded(QUEUE);
        if let Some(all) = &mut *self.0.lock() {
            all.retain(|sender| !sender.is_disconnected());
            all.push(sender);
        }
        receiver
    }

    pub fn send(&self, samples: &Arc<[f32]>, audio_channels: usize) {
        for sender in self.0.lock().iter().flatten() {
            let _ = sender.try_send(Heard { samples: samples.clone(), audio_channels });
        }
    }

    pub fn close(&self) {
        *self.0.lock() = None;
    }
}
