//! What travels from an encoder to a destination, and what a destination does with it.

use std::sync::Arc;
use std::time::Duration;

use lamina_engine::Words;
use lamina_media::Packet;
use lamina_model::marks::SplicedBy;
use lamina_model::scte35::Section;

use super::Breaks;

#[derive(Clone)]
pub(super) enum Item {
    Packet(Packet),
    /// They come before their frame's packets.
    Notes(Arc<Notes>),
    Done(#[expect(dead_code, reason = "it does its work by being dropped")] Arc<Done>),
}

/// What goes with a frame besides picture and sound.
#[derive(Default)]
pub(crate) struct Notes {
    pub frame: u64,
    /// Those within their preroll. They come with every frame, for a stream that has only just begun.
    pub announced: Vec<Arc<TimedSplice>>,
    /// Those whose frame this is.
    pub landing: Vec<Arc<TimedSplice>>,
    /// Just before this frame.
    pub breaks: Breaks,
    pub words: Words,
    /// Streams pass to the other server of a pair with this frame.
    pub is_handover: bool,
}

impl Notes {
    pub fn needs_key_frame(&self) -> bool {
        self.is_handover || !self.landing.is_empty()
    }
}

pub(crate) struct TimedSplice {
    pub id: u64,
    pub frame: u64,
    pub section: Section,
    pub by: SplicedBy,
    /// The end of a break that returns by itself. No stream carries it.
    pub is_implied: bool,
}

/// Answers a step once its last frame has been through every encoder and destination that it waits for.
pub(crate) struct Done(pub flume::Sender<()>);

impl Drop for Done {
    fn drop(&mut self) {
        // The client may have gone.
        let _ = self.0.try_send(());
    }
}

/// One connection, or one recording. Errors are in words for an operator.
pub(super) trait Sink: Send {
    /// The first picture is a key frame.
    fn packet(&mut self, packet: Packet) -> Result<(), String>;

    fn notes(&mut self, _: &Notes) {}

    /// One that sends by the clock does so here, and says how soon to call again.
    fn pace(&mut self) -> Result<Option<Duration>, String> {
        Ok(None)
    }

    /// Whether `pace` has more of its packets to send.
    fn has_queued(&self) -> bool {
        false
    }

    fn finish(&mut self) -> Result<(), String>;
}

pub(super) fn text(error: impl ToString) -> String {
    error.to_string()
}
