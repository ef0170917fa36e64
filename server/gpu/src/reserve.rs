//! GPU memory set aside for frames that find the pool empty. Allocating can wait a long time for the driver, as while
//! it makes a decoder, and no frame may wait for that.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::memory::Memory;

pub(crate) struct Reserve {
    whole: Memory,
    bytes: usize,
    /// The ends of the parts on loan, by their starts.
    lent: Mutex<BTreeMap<usize, usize>>,
}

/// Frees its part when dropped.
pub(crate) struct Lease {
    reserve: Arc<Reserve>,
    start: usize,
}

impl Reserve {
    pub fn new(whole: Memory, bytes: usize) -> Arc<Self> {
        Arc::new(Self { whole, bytes, lent: Mutex::default() })
    }

    /// `bytes` is a multiple of the page. The memory must be dropped before its lease.
    pub fn lend(self: &Arc<Self>, bytes: usize) -> Option<(Memory, Lease)> {
        let start = claim(&mut self.lent.lock(), self.bytes, bytes)?;
        let lease = Lease { reserve: self.clone(), start };
        // SAFETY: the range was free, and the lease keeps both it and the whole.
        Some((unsafe { self.whole.part(start..start + bytes) }.ok()?, lease))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.reserve.lent.lock().remove(&self.start);
    }
}

/// The first gap that is large enough.
fn claim(lent: &mut BTreeMap<usize, usize>, total: usize, bytes: usize) -> Option<usize> {
    let starts = [0].into_iter().chain(lent.values().copied());
    let (start, _) =
        starts.zip(lent.keys().copied().chain([total])).find(|(start, end)| end - start >= bytes)?;
    lent.insert(start, start + bytes);
    Some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_never_overlap_and_gaps_are_used_again() {
        let mut lent = BTreeMap::new();
        assert_eq!([3, 4, 2, 2].map(|bytes| claim(&mut lent, 10, bytes)), [Some(0), Some(3), Some(7), None]);
        lent.remove(&3);
        assert_eq!(
            [5, 3, 1, 1, 1].map(|bytes| claim(&mut lent, 10, bytes)),
            [None, Some(3), Some(6), Some(9), None]
        );
    }
}
