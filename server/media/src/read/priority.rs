//! Which layers and encoders get only the time on the cores that the others leave.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::load::CORE_LOAD;

/// It is low until the cores have had room for one of the sources or encoders that share it.
#[derive(Clone, Default)]
pub struct Priority {
    has_had_room: Arc<AtomicBool>,
}

impl Priority {
    pub(super) fn note_room(&self) {
        self.has_had_room.store(true, Ordering::Relaxed);
    }

    /// Whether an encoder that starts now must give way. Its load is not known beforehand, and opening its channel's
    /// sources fills the cores for a moment, so they must have been full for a while.
    pub fn is_low_for_encoder(&self) -> bool {
        if !CORE_LOAD.lock().is_full() {
            self.note_room();
        }
        self.is_low()
    }

    pub fn is_low(&self) -> bool {
        !self.has_had_room.load(Ordering::Relaxed)
    }

    /// To the calling thread, for good. The threads that it starts follow suit. A nice value would not do: many threads'
    /// shares add up, and a thread that wakes may have to wait for one of them.
    pub fn apply(&self, what: &str) {
        if self.is_low() && !gives_way() {
            tracing::info!("the cores have no room for this {what}, so it has a low priority");
            // SAFETY: on Linux this affects the calling thread alone, and it only reads the parameter.
            unsafe {
                libc::sched_setscheduler(0, libc::SCHED_IDLE, &libc::sched_param { sched_priority: 0 })
            };
        }
    }
}

/// Whether the calling thread does.
pub(super) fn gives_way() -> bool {
    // SAFETY: it only reads the calling thread's value.
    unsafe { libc::sched_getscheduler(0) == libc::SCHED_IDLE }
}

/// A layer's sources share one for as long as any has it, so that a layer which is on air is not taken for a newcomer at each
/// item, take or edit.
#[derive(Default)]
pub struct Priorities(Mutex<HashMap<(String, Option<u32>), Priority>>);

impl Priorities {
    pub fn of(&self, channel: &str, layer: Option<u32>) -> Priority {
        let mut all = self.0.lock();
        all.retain(|_, priority| Arc::strong_count(&priority.has_had_room) > 1);
        all.entry((channel.into(), layer)).or_default().clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_keeps_its_priority_until_its_last_source_has_gone() {
        let all = Priorities::default();
        let has_had_room =
            |(channel, layer)| all.of(channel, Some(layer)).has_had_room.load(Ordering::Relaxed);
        let on_air = all.of("one", Some(10));
        on_air.note_room();
        assert_eq!([("one", 10), ("one", 20), ("two", 10)].map(has_had_room), [true, false, false]);
        drop(on_air);
        assert!(!has_had_room(("one", 10)));
    }
}
