//! Captions and subtitles, and which layer's go out.

use std::sync::atomic::{AtomicU64, Ordering};

use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::Rate;

/// What goes with a frame for those who cannot hear it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimedText {
    /// CEA-608 and 708 triplets, at their source's rate.
    pub captions: Vec<u8>,
    /// The same for as long as one source plays on without a jump, and 0 while none does. A receiver keeps a caption up
    /// until it is told otherwise, so an encoder erases it when this changes.
    pub origin: u64,
    /// One for each language that the source has, the preferred first.
    pub subtitles: Vec<ShownSubtitles>,
}

/// It is unlike any other channel's too, since a route passes it on.
pub(crate) fn new_origin() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The lowest layer that has any. At another rate not every frame has captions, so it keeps its turn for a second.
#[derive(Default)]
pub(crate) struct CaptionedLayer {
    number: Option<u32>,
    quiet_frames: u32,
}

impl CaptionedLayer {
    /// Once a frame, with the layers that are not muted, from the lowest up.
    pub fn choose<'a>(
        &mut self,
        mut layers: impl Iterator<Item = (u32, &'a TimedText)>,
        rate: Rate,
    ) -> Option<u32> {
        let lowest = layers
            .find(|(_, timed_text)| !timed_text.captions.is_empty() || !timed_text.subtitles.is_empty());
        let is_free = f64::from(self.quiet_frames) >= rate.per_second();
        match lowest.filter(|&(lowest, _)| is_free || self.number.is_none_or(|known| lowest <= known)) {
            Some((lowest, _)) => *self = Self { number: Some(lowest), quiet_frames: 0 },
            None => self.quiet_frames = self.quiet_frames.saturating_add(1),
        }
        self.number
    }
}
