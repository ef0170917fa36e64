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

pub(super) struct FeedBuffer<T> {
    bounds: Bounds,
    kept: Mutex<Kept<T>>,
    has_room: Condvar,
    readers: AtomicUsize,
}

struct Kept<T> {
    items: VecDeque<T>,
    /// The number of the oldest item, and of the first that nobody has read.
    first: usize,
    unread: usize,
}

impl<T> Kept<T> {
    fn waiting(&self) -> usize {
        self.first + self.items.len() - self.unread
    }
}

impl<T: Clone> FeedBuffer<T> {
    pub fn new(bounds: Bounds) -> Arc<Self> {
        let kept = Mutex::new(Kept { items: VecDeque::new(), first: 0, unread: 0 });
        Arc::new(Self { bounds, kept, has_room: Condvar::new(), readers: AtomicUsize::new(0) })
    }

    /// How many nobody has read.
    pub fn waiting(&self) -> usize {
        self.kept.lock().waiting()
    }

    pub fn oldest(&self) -> Option<T> {
        self.kept.lock().items.front().cloned()
    }

    /// Says whether there is room by now.
    pub fn wait_for_room(&self, within: Duration) -> bool {
        let is_full = |kept: &mut Kept<T>| kept.waiting() >= self.bounds.ahead;
        !self.has_room.wait_while_for(&mut self.kept.lock(), is_full, within).timed_out()
    }

    /// If it is full, the oldest counts as read.
    pub fn push(&self, item: T) {
        let mut kept = self.kept.lock();
        kept.items.push_back(item);
        let excess = kept.waiting().saturating_sub(self.bounds.ahead);
        self.pass(&mut kept, excess);
    }

    /// Counts all as read.
    pub fn skip(&self) {
        let mut kept = self.kept.lock();
        let all = kept.waiting();
        self.pass(&mut kept, all);
    }

    fn pass(&self, kept: &mut Kept<T>, count: usize) {
        kept.unread += count;
        let most = self.bounds.behind[usize::from(self.readers.load(Ordering::Relaxed) > 1)];
        let stale = (kept.unread - kept.first).saturating_sub(most);
        kept.items.drain(..stale);
        kept.first += stale;
    }

    /// From the oldest that is kept, if it `looks_back`.
    pub fn reader(self: &Arc<Self>, looks_back: bool) -> Reader<T> {
        self.readers.fetch_add(1, Ordering::Relaxed);
        Reader { buffer: self.clone(), next: if looks_back { 0 } else { self.kept.lock().unread } }
    }
}

pub(super) struct Reader<T> {
    buffer: Arc<FeedBuffer<T>>,
    next: usize,
}

impl<T: Clone> Reader<T> {
    pub fn read(&mut self) -> Option<T> {
        let mut kept = self.buffer.kept.lock();
        self.next = self.next.max(kept.first);
        let item = kept.items.get(self.next - kept.first)?.clone();
        self.next += 1;
        if self.next > kept.unread {
            self.buffer.pass(&mut kept, 1);
            self.buffer.has_room.notify_one();
        }
        Some(item)
    }
}

impl<T> Drop for Reader<T> {
    fn drop(&mut self) {
        self.buffer.readers.fetch_sub(1, Ordering::Relaxed);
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
        let buffer = FeedBuffer::new(Bounds { ahead: 4, behind: [1, 3] });
        let (mut quick, mut slow) = (buffer.reader(true), buffer.reader(true));
        (0..3).for_each(|item| buffer.push(item));
        assert_eq!((all(&mut quick), all(&mut slow)), (vec![0, 1, 2], vec![0, 1, 2]));

        (3..7).for_each(|item| buffer.push(item));
        assert!(!buffer.wait_for_room(Duration::ZERO));
        assert_eq!(all(&mut quick), [3, 4, 5, 6]);
        assert!(buffer.wait_for_room(Duration::ZERO));
        assert_eq!(all(&mut slow), [4, 5, 6]);
        assert_eq!((all(&mut buffer.reader(true)), all(&mut buffer.reader(false))), (vec![4, 5, 6], vec![]));
    }

    #[test]
    fn unread_items_stay_within_the_bounds() {
        let buffer = FeedBuffer::new(Bounds { ahead: 4, behind: [1, 3] });
        (0..100).for_each(|item| buffer.push(item));
        assert_eq!(all(&mut buffer.reader(true)), [95, 96, 97, 98, 99]);
    }
}
