//! An edited stream goes on where the one before it ends. It waits until that has sent its last frame, since a receiver
//! takes one sender at a time, and keeps its SRT or RIST connection, its clock and its counters.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lamina_media::Link;
use lamina_model::settings::StreamUrl;
use lamina_model::time::Span;
use parking_lot::Mutex;

use crate::ts::constant::ConstantRate;
use crate::ts::continuity::Continuity;
use crate::ts::packets::Sections;

/// Where a transport stream has got to.
pub(crate) struct Unfinished {
    pub left_at: Instant,
    pub continuity: Continuity,
    pub tables: Sections,
    /// Of its last packet of sound.
    pub sound_time: Option<Span>,
    /// Less than a datagram.
    pub partial: Vec<u8>,
    /// With all that it has not sent, and the time at which its next packet is due.
    pub constant: Option<(ConstantRate, Instant)>,
}

#[derive(Default)]
pub(crate) struct Replacing {
    is_replaced: AtomicBool,
    /// For the one that it replaces to end.
    is_waiting: AtomicBool,
    /// For the next.
    left: Mutex<Option<(StreamUrl, Link)>>,
    unfinished: Mutex<Option<Unfinished>>,
    taken: Mutex<Option<TakenOver>>,
}

#[derive(Default)]
pub(crate) struct TakenOver {
    pub connection: Option<(StreamUrl, Link)>,
    pub unfinished: Option<Unfinished>,
    /// How long its first frame has waited.
    pub waited: Duration,
}

impl Replacing {
    pub fn note_replaced(&self) {
        self.is_replaced.store(true, Ordering::Relaxed);
    }

    pub fn is_replaced(&self) -> bool {
        self.is_replaced.load(Ordering::Relaxed)
    }

    pub fn note_waiting(&self) {
        self.is_waiting.store(true, Ordering::Relaxed);
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting.load(Ordering::Relaxed)
    }

    /// It is closed if no stream is waiting for it.
    pub fn leave(&self, connection: (StreamUrl, Link)) {
        *self.left.lock() = self.is_replaced().then_some(connection);
    }

    pub fn leave_unfinished(&self, stream: Unfinished) {
        *self.unfinished.lock() = self.is_replaced().then_some(stream);
    }

    /// Once `before` has ended.
    pub fn take_over(&self, before: &Self, since: Instant) {
        *self.taken.lock() = Some(TakenOver {
            connection: before.left.lock().take(),
            unfinished: before.unfinished.lock().take(),
            waited: since.elapsed(),
        });
        self.is_waiting.store(false, Ordering::Relaxed);
    }

    /// There is something only the first time.
    pub fn taken_over(&self) -> TakenOver {
        self.taken.lock().take().unwrap_or_default()
    }
}
