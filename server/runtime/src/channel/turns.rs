use std::collections::BTreeSet;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// A lock for each key, so that a slow change to one layer delays no other.
pub(crate) struct Turns<K> {
    taken: Mutex<BTreeSet<K>>,
    freed: Condvar,
}

impl<K> Default for Turns<K> {
    fn default() -> Self {
        Self { taken: Mutex::new(BTreeSet::new()), freed: Condvar::new() }
    }
}

pub(crate) struct Turn<'a, K: Ord>(&'a Turns<K>, K);

impl<K: Ord + Clone> Turns<K> {
    pub fn wait_for(&self, key: K) -> Turn<'_, K> {
        self.freed.wait_while(&mut self.taken.lock(), |taken| !taken.insert(key.clone()));
        Turn(self, key)
    }

    pub fn wait_within(&self, key: K, within: Duration) -> Option<Turn<'_, K>> {
        let mut taken = self.taken.lock();
        self.freed.wait_while_for(&mut taken, |taken| taken.contains(&key), within);
        taken.insert(key.clone()).then(|| Turn(self, key))
    }
}

impl<K: Ord> Drop for Turn<'_, K> {
    fn drop(&mut self) {
        self.0.taken.lock().remove(&self.1);
        self.0.freed.notify_all();
    }
}
