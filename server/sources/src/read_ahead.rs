//! How many slices a file's worker keeps ready: a few, or about a second's worth where it shares busy decoders or cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) const QUEUE: usize = 12;
pub(crate) const CROWDED_QUEUE: usize = 56;
/// Very large pictures get a shorter queue.
const MOST_QUEUED_BYTES: usize = 512 << 20;
/// A player takes up to this many before it starts.
const TAKEN_AT_REST: usize = 6;
/// On air on busy cores, a queue grows by one slice in this many. A wall that filled its queues at once there would starve
/// its last layers.
const GROW_EVERY: usize = 8;

/// What a file shares with so many others that it can fall behind in a busy moment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Crowded {
    Nothing,
    Hardware,
    Cores,
}

pub(crate) struct ReadAhead {
    pub is_item: bool,
    /// A list has several items open, so each gets the longer queue only once its player has set this, or has begun.
    is_soon: Arc<AtomicBool>,
    sent: usize,
    /// Since they became so, and while they had room to spare.
    sent_on_busy_cores: usize,
    /// Of the latest.
    pub picture_bytes: usize,
}

impl ReadAhead {
    pub fn new(is_item: bool, is_soon: Arc<AtomicBool>) -> Self {
        Self { is_item, is_soon, sent: 0, sent_on_busy_cores: 0, picture_bytes: 1 }
    }

    pub fn count_sent(&mut self, queued: usize, crowded: Crowded, has_room: bool) {
        self.sent_on_busy_cores = match crowded {
            // It keeps what it has gained before going on air.
            Crowded::Cores if !self.has_begun(queued) => (queued + 1).saturating_sub(QUEUE) * GROW_EVERY,
            Crowded::Cores => self.sent_on_busy_cores + usize::from(has_room),
            Crowded::Nothing | Crowded::Hardware => 0,
        };
        self.sent += 1;
    }

    pub fn has_begun(&self, queued: usize) -> bool {
        self.sent - queued > TAKEN_AT_REST
    }

    /// Whether it is a layer's own file that is gaining its longer queue on busy cores, and has yet to play.
    pub fn is_filling_off_air(&self, queued: usize) -> bool {
        !self.is_item && self.sent_on_busy_cores > 0 && !self.has_begun(queued)
    }

    pub fn most_queued(&self, queued: usize, crowded: Crowded) -> usize {
        let is_near = || self.is_soon.load(Ordering::Relaxed) || self.has_begun(queued);
        let wanted = match crowded {
            Crowded::Nothing => QUEUE,
            _ if self.is_item && !is_near() => QUEUE,
            Crowded::Cores if !self.is_item && self.has_begun(queued) => {
                (QUEUE + self.sent_on_busy_cores / GROW_EVERY).min(CROWDED_QUEUE)
            }
            Crowded::Cores | Crowded::Hardware => CROWDED_QUEUE,
        };
        (MOST_QUEUED_BYTES / self.picture_bytes).clamp(3, wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_busy_machine_an_item_gets_the_longer_queue_near_its_turn_or_on_air() {
        let item = |is_soon: bool, taken| ReadAhead {
            sent: QUEUE + taken,
            ..ReadAhead::new(true, Arc::new(is_soon.into()))
        };
        let [waiting, soon, taken_early] = [item(false, 1), item(true, 1), item(false, 25)];
        assert_eq!(soon.most_queued(QUEUE, Crowded::Nothing), QUEUE);
        for crowded in [Crowded::Cores, Crowded::Hardware] {
            assert_eq!(
                [&waiting, &soon, &taken_early].map(|item| item.most_queued(QUEUE, crowded)),
                [QUEUE, CROWDED_QUEUE, CROWDED_QUEUE]
            );
        }
    }

    #[test]
    fn a_file_on_air_on_busy_cores_gains_its_longer_queue_slowly_and_only_while_they_have_room() {
        let mut file = ReadAhead { sent: 25, ..ReadAhead::new(false, Arc::default()) };
        let mut queue_after = |slices, crowded, has_room| {
            (0..slices).for_each(|_| file.count_sent(0, crowded, has_room));
            file.most_queued(0, crowded)
        };
        assert_eq!(queue_after(80, Crowded::Cores, true), QUEUE + 10);
        assert_eq!(queue_after(80, Crowded::Cores, false), QUEUE + 10);
        assert_eq!(queue_after(1000, Crowded::Cores, true), CROWDED_QUEUE);
        assert_eq!(queue_after(1, Crowded::Nothing, true), QUEUE);
        assert_eq!(queue_after(8, Crowded::Cores, true), QUEUE + 1);
    }

    #[test]
    fn a_file_that_waits_on_busy_cores_fills_its_whole_longer_queue_and_keeps_it_on_air() {
        let (mut file, mut queued) = (ReadAhead::new(false, Arc::default()), 0);
        let mut fill_after_taking = |taken, crowded| {
            queued -= taken;
            while queued < file.most_queued(queued, crowded) {
                file.count_sent(queued, crowded, false);
                queued += 1;
            }
            queued
        };
        assert_eq!(fill_after_taking(0, Crowded::Nothing), QUEUE);
        assert_eq!(
            [0, 2, 2, 2, 2, 25].map(|taken| fill_after_taking(taken, Crowded::Cores)),
            [CROWDED_QUEUE; 6]
        );
    }

    #[test]
    fn only_a_layers_file_on_busy_cores_fills_off_air_and_only_beyond_the_usual_queue() {
        let fills = |is_item, crowded, sent, taken| {
            let mut file = ReadAhead::new(is_item, Arc::default());
            (0..sent).for_each(|queued| file.count_sent(queued, crowded, true));
            file.is_filling_off_air(sent - taken)
        };
        assert!(fills(false, Crowded::Cores, QUEUE + 1, 0));
        assert!(!fills(false, Crowded::Cores, QUEUE, 0));
        assert!(!fills(false, Crowded::Cores, QUEUE + 1, TAKEN_AT_REST + 1));
        assert!(!fills(false, Crowded::Hardware, QUEUE + 1, 0));
        assert!(!fills(true, Crowded::Cores, QUEUE + 1, 0));
    }

    #[test]
    fn large_pictures_get_a_shorter_queue() {
        let most = |picture_bytes| {
            ReadAhead { picture_bytes, ..ReadAhead::new(false, Arc::default()) }
                .most_queued(0, Crowded::Hardware)
        };
        assert_eq!([3 << 20, 32 << 20, 1 << 30].map(most), [CROWDED_QUEUE, 16, 3]);
    }
}
