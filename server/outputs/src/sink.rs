//! What travels from an encoder to a destination, and what a destination does with it.

use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use lamina_engine::TimedText;
use lamina_media::Packet;

use crate::breaks::{Breaks, TimedSplice};

#[derive(Clone)]
pub(crate) enum Item {
    Packet(Packet),
    /// They come before their frame's packets.
    SideData(Arc<SideData>),
    Done(#[expect(dead_code, reason = "it does its work by being dropped")] Arc<Done>),
}

/// What goes with a frame besides picture and sound.
#[derive(Default)]
pub struct SideData {
    pub frame: u64,
    /// Those within their preroll. They come with every frame, for a stream that has only just begun.
    pub announced: Vec<Arc<TimedSplice>>,
    /// Those whose frame this is.
    pub splices: Vec<Arc<TimedSplice>>,
    /// Just before this frame.
    pub breaks: Breaks,
    pub words: TimedText,
    /// The schedule's, for a recording's timecode.
    pub time_zone: Option<TimeZone>,
    /// Streams pass to the other server of a pair with this frame.
    pub is_handover: bool,
}

impl SideData {
    pub fn needs_key_frame(&self) -> bool {
        self.is_handover || !self.splices.is_empty()
    }
}

/// Answers a step once its last frame has been through every encoder and destination that it waits for.
pub struct Done(pub flume::Sender<()>);

impl Drop for Done {
    fn drop(&mut self) {
        // The client may have gone.
        let _ = self.0.try_send(());
    }
}

/// One connection, or one recording. Errors are in words for an operator.
pub(crate) trait Sink: Send {
    /// The first picture is a key frame.
    fn packet(&mut self, packet: Packet) -> Result<(), String>;

    fn side_data(&mut self, _: &SideData) {}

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

pub(crate) fn error_text(error: impl ToString) -> String {
    error.to_string()
}
