//! A queue that every layer showing a feed reads at its own pace. The reader that is furthest on sets the pace, and
//! one that falls too far behind it loses the oldest, so readers must keep in step.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// In items.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// That nobody has read.
    pub ahead: usize,
    /// That are kept once read: while there is one reader, for another that may join, and while there are several.
    pub behind: [usize; 2],
}

pub(super) struct Tape<T> {
    bounds: Bounds,
    reel: Mutex<Reel<T>>,
    has_room: Condvar,
    readers: AtomicUsize,
}

struct Reel<T> {
    items: VecDeque<T>,
    /// The number of the oldest item, and of the first that nobody has read.
    first: usize,
    unread: usize,
}

impl<T> Reel<T> {
    fn waiting(&self) -> usize {
        self.first + self.items.len() - self.unread
    }
}

impl<T: Clone> Tape<T> {
    pub fn new(bounds: Bounds) -> Arc<Self> {
        let reel = Mutex::new(Reel { items: VecDeque::new(), first: 0, unread: 0 });
        Arc::new(Self { bounds, reel, has_room: Condvar::new(), readers: AtomicUsize::new(0) })
    }

    /// How many nobody has read.
    pub fn waiting(&self) -> usize {
        self.reel.lock().waiting()
    }

    pub fn oldest(&self) -> Option<T> {
        self.reel.lock().items.front().cloned()
    }

    /// Says whether there is room by now.
    pub fn wait_for_room(&self, within: Duration) -> bool {
        let is_full = |reel: &mut Reel<T>| reel.waiting() >= self.bounds.ahead;
        !self.has_room.wait_while_for(&mut self.reel.lock(), is_full, within).timed_out()
    }

    /// If it is full, the oldest counts as read.
    pub fn push(&self, item: T) {
        let mut reel = self.reel.lock();
        reel.items.push_back(item);
        let excess = reel.waiting().saturating_sub(self.bounds.ahead);
        self.pass(&mut reel, excess);
    }

    /// Counts all as read.
    pub fn skip(&self) {
        let mut reel = self.reel.lock();
        let all = reel.waiting();
        self.pass(&mut reel, all);
    }

    fn pass(&self, reel: &mut Reel<T>, count: usize) {
        reel.unread += count;
        let kept = self.bounds.behind[usize::from(self.readers.load(Ordering::Relaxed) > 1)];
        let stale = (reel.unread - reel.first).saturating_sub(kept);
        reel.items.drain(..stale);
        reel.first += stale;
    }

    /// From the oldest that is kept, if it `looks_back`.
    pub fn reader(self: &Arc<Self>, looks_back: bool) -> Reader<T> {
        self.readers.fetch_add(1, Ordering::Relaxed);
        Reader { tape: self.clone(), next: if looks_back { 0 } else { self.reel.lock().unread } }
    }
}

pub(super) struct Reader<T> {
    tape: Arc<Tape<T>>,
    next: usize,
}

impl<T: Clone> Reader<T> {
    pub fn read(&mut self) -> Option<T> {
        let mut reel = self.tape.reel.lock();
        self.next = self.next.max(reel.first);
        let item = reel.items.get(self.next - reel.first)?.clone();
        self.next += 1;
        if self.next > reel.unread {
            self.tape.pass(&mut reel, 1);
            self.tape.has_room.notify_one();
        }
        Some(item)
    }
}

impl<T> Drop for Reader<T> {
    fn drop(&mut self) {
        self.tape.readers.fetch_sub(1, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(reader: &mut Reader<u32>) -> Vec<u32> {
        std::iter::from_fn(|| reader.read()).collect()
    }

    #[test]
    fn every_reader_gets_every_item_unless_it_falls_behind() {
        let tape = Tape::new(Bounds { ahead: 4, behind: [1, 3] });
        let (mut quick, mut slow) = (tape.reader(true), tape.reader(true));
        (0..3).for_each(|item| tape.push(item));
        assert_eq!((all(&mut quick), all(&mut slow)), (vec![0, 1, 2], vec![0, 1, 2]));

        (3..7).for_each(|item| tape.push(item));
        assert!(!tape.wait_for_room(Duration::ZERO));
        assert_eq!(all(&mut quick), [3, 4, 5, 6]);
        assert!(tape.wait_for_room(Duration::ZERO));
        assert_eq!(all(&mut slow), [4, 5, 6]);
        assert_eq!((all(&mut tape.reader(true)), all(&mut tape.reader(false))), (vec![4, 5, 6], vec![]));
    }

    #[test]
    fn unread_items_stay_within_the_bounds() {
        let tape = Tape::new(Bounds { ahead: 4, behind: [1, 3] });
        (0..100).for_each(|item| tape.push(item));
        assert_eq!(all(&mut tape.reader(true)), [95, 96, 97, 98, 99]);
    }
}
