//! Holds a source's sound back by its layer's `delay_ms`.

use std::collections::VecDeque;
use std::sync::Arc;

use lamina_model::settings::MAX_DELAY_MS;

use crate::mix::{RAMP_SAMPLES, SharedSound, is_blank, samples_in};

#[derive(Default)]
pub(crate) struct SoundDelay {
    /// The latest frames. They are kept even with no delay, so that adding one leaves no gap.
    history: VecDeque<SharedSound>,
    /// The one that it dropped last.
    spare: Option<SharedSound>,
    /// Of the whole history. This and the next two count every audio channel's samples.
    length: usize,
    /// Since the last frame that had any sound.
    silence: usize,
    /// At the end of the last frame.
    delay: Option<usize>,
}

impl SoundDelay {
    /// Whether some of what it was given has yet to come out.
    pub fn has_tail(&self) -> bool {
        self.delay.is_some_and(|delay| delay > self.silence && !is_blank(&self.read(delay, delay)))
    }

    /// For the next frame to be written over. Memory that has lain for seconds is slow to reach, so it is kept to this use.
    pub fn silence(&mut self, length: usize) -> Vec<f32> {
        let Some(mut spare) =
            self.spare.take().and_then(Arc::into_inner).filter(|it| it.capacity() >= length)
        else {
            return vec![0.0; length];
        };
        spare.clear();
        spare.resize(length, 0.0);
        spare
    }

    /// Silence gives `None`. A change of the delay is cross-faded.
    pub fn play(&mut self, sound: SharedSound, channels: usize, delay_ms: f64) -> Option<SharedSound> {
        let [to, most] = [delay_ms, MAX_DELAY_MS].map(|ms| samples_in(ms).round() as usize * channels);
        let (from, length) = (self.delay.replace(to).unwrap_or(to), sound.len());
        self.silence = if is_blank(&sound) { self.silence.saturating_add(length) } else { 0 };
        if self.silence > 0 && (self.history.is_empty() || self.silence >= most + length) {
            (self.history, self.length) = Default::default();
            return None;
        }
        self.history.push_back(sound.clone());
        self.length += length;
        while let Some(oldest) =
            self.history.pop_front_if(|oldest| self.length - oldest.len() >= most + length)
        {
            self.length -= oldest.len();
            self.spare = Some(oldest);
        }
        if (from, to) == (0, 0) {
            return (self.silence == 0).then_some(sound);
        }
        let mut delayed = self.read(length + to, length);
        if from != to {
            let ramp = RAMP_SAMPLES.min(length / channels);
            for (index, (new, old)) in
                delayed.iter_mut().zip(self.read(length + from, ramp * channels)).enumerate()
            {
                *new += (old - *new) * (1.0 - (index / channels) as f32 / ramp as f32);
            }
        }
        (!is_blank(&delayed)).then(|| delayed.into())
    }

    /// So many samples, from this far before the end of its history. Before its start there is silence.
    fn read(&self, back: usize, length: usize) -> Vec<f32> {
        let (mut out, mut end) = (vec![0.0; length], back);
        for frame in self.history.iter().rev() {
            let start = end.saturating_sub(frame.len());
            if let Some(place) = out.get_mut(start..end.min(length)) {
                place.copy_from_slice(&frame[frame.len() - (end - start)..][..place.len()]);
            }
            if start == 0 {
                break;
            }
            end = start;
        }
        out
    }
}
