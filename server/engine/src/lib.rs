//! Playout logic as a function: given the frame number, commands and what each source has ready, it
//! returns what to draw and what to hear. It has no I/O, threads or clock, so the real-time and the manual
//! clock drive the same code, and tests run days of channel time in seconds.
//!
//! `P` is a handle to a picture, which the engine passes on and never looks into.

mod clip;
mod engine;
mod feed;
mod layer;
mod mix;
mod player;
mod resample;
mod stretch;
mod sync;

pub use clip::{Clip, Slice, Supplied, Supply};
pub use engine::{Command, Engine, Frame, Refusal};
pub use feed::{Feed, FeedSupply, Reception};
pub use player::Player;
pub use sync::Received;

use lamina_model::time::Span;

/// One frame of channel time.
#[derive(Clone, Copy, Debug)]
struct Tick {
    length: Span,
    /// 2 on an interlaced channel, where each field shows its own instant.
    fields: usize,
    first_sample: u64,
    samples: usize,
    audio_channels: usize,
}

impl Tick {
    /// How long after the frame's start each field is.
    fn field_offsets(&self) -> impl Iterator<Item = Span> + use<> {
        let field = self.length / self.fields as i64;
        [Span::ZERO, field].into_iter().take(self.fields)
    }
}
