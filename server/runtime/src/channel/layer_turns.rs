//! Changes to one layer take turns. A removal does not wait behind one that hangs: it goes first, and those that were
//! under way never land.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lamina_common::{KeyGuard, KeyedLock};
use parking_lot::Mutex;

#[derive(Default)]
struct Queue {
    /// Changes when it is superseded, so that later requests do not wait for those in it.
    number: u64,
    /// For each request that has the turn or waits for it.
    superseded: Vec<Arc<AtomicBool>>,
}

#[derive(Default)]
pub(crate) struct LayerTurns {
    turns: KeyedLock<(u32, u64)>,
    queues: Mutex<BTreeMap<u32, Queue>>,
}

pub(crate) struct LayerTurn<'a> {
    all: &'a LayerTurns,
    layer: u32,
    pub is_superseded: Arc<AtomicBool>,
    _turn: KeyGuard<'a, (u32, u64)>,
}

impl LayerTurns {
    pub fn wait_for(&self, layer: u32) -> LayerTurn<'_> {
        let (is_superseded, mut queues) = (Arc::<AtomicBool>::default(), self.queues.lock());
        let queue = queues.entry(layer).or_default();
        queue.superseded.push(is_superseded.clone());
        let key = (layer, queue.number);
        drop(queues);
        LayerTurn { all: self, layer, is_superseded, _turn: self.turns.wait_for(key) }
    }

    /// `None` if another request still has it after that long.
    pub fn wait_within(&self, layer: u32, within: Duration) -> Option<KeyGuard<'_, (u32, u64)>> {
        let number = self.queues.lock().get(&layer).map_or(0, |queue| queue.number);
        self.turns.wait_within((layer, number), within)
    }

    pub fn supersede(&self, layer: u32) {
        if let Some(queue) = self.queues.lock().get_mut(&layer) {
            queue.number += 1;
            queue.superseded.drain(..).for_each(|flag| flag.store(true, Ordering::Relaxed));
        }
    }
}

impl Drop for LayerTurn<'_> {
    fn drop(&mut self) {
        let mut queues = self.all.queues.lock();
        let Some(queue) = queues.get_mut(&self.layer) else { return };
        queue.superseded.retain(|flag| !Arc::ptr_eq(flag, &self.is_superseded));
        if queue.superseded.is_empty() && queue.number == 0 {
            queues.remove(&self.layer);
        }
    }
}
