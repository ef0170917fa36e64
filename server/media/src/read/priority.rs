//! Which layers and encoders get only the time on the cores that the others leave.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use procfs::process::Process;

use super::load::CORE_LOAD;

/// The scheduler then gives it a tenth of what it gives another thread. With none, it could not finish a recording.
const SURPLUS_ENCODER_NICE: i32 = 10;
pub(super) const THIS_THREAD: libc::pid_t = 0;

/// The priorities that have made a thread idle.
static LOW_SOURCES: Mutex<Vec<Weak<AtomicBool>>> = Mutex::new(Vec::new());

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

    /// To the calling thread, for good. The threads that it starts follow suit.
    pub fn apply_to_encoder(&self) {
        // SAFETY: it only reads the calling thread's value.
        if self.is_low() && unsafe { libc::getpriority(libc::PRIO_PROCESS, 0) } < SURPLUS_ENCODER_NICE {
            tracing::info!("the cores have no room for this encoder, so it has a low priority");
            // SAFETY: on Linux this affects the calling thread alone.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, SURPLUS_ENCODER_NICE) };
        }
    }

    /// To the calling thread, and to those that it starts. A nice value would not do: the shares of many sources add up, and
    /// a thread that wakes may have to wait for one of them.
    pub(super) fn apply_to_source(&self) {
        if self.is_low() && !is_idle(THIS_THREAD) {
            tracing::info!("the cores have no room for this source, so it has a low priority");
            set_policy(THIS_THREAD, libc::SCHED_IDLE);
            let (mut all, own) = (LOW_SOURCES.lock(), Arc::downgrade(&self.has_had_room));
            all.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&own));
            all.push(own);
        }
    }
}

pub(super) fn is_any_source_low() -> bool {
    !LOW_SOURCES.lock().is_empty()
}

/// All at once, since FFmpeg does not say which threads are whose. A thread needs the right to raise its priority.
pub(super) fn restore_sources() {
    let all = std::mem::take(&mut *LOW_SOURCES.lock());
    all.iter().filter_map(Weak::upgrade).for_each(|has_had_room| Priority { has_had_room }.note_room());
    let threads = Process::myself().and_then(|server| server.tasks()).into_iter().flatten().flatten();
    let restored = threads.filter(|thread| is_idle(thread.tid) && set_policy(thread.tid, libc::SCHED_OTHER));
    if restored.count() > 0 {
        tracing::info!("the cores have room for all sources, so none has a low priority now");
    }
}

pub(super) fn is_idle(thread: libc::pid_t) -> bool {
    // SAFETY: it only reads the thread's value.
    unsafe { libc::sched_getscheduler(thread) == libc::SCHED_IDLE }
}

/// Says whether that was allowed.
pub(super) fn set_policy(thread: libc::pid_t, policy: i32) -> bool {
    // SAFETY: on Linux this affects that thread alone, and it only reads the parameter.
    unsafe { libc::sched_setscheduler(thread, policy, &libc::sched_param { sched_priority: 0 }) == 0 }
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
