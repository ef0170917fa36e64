//! The encoder's end of a destination's queue, which picks the packets that are that destination's.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_model::status::OutputState;

use crate::destination::DestinationKind;
use crate::health::Health;
use crate::sink::Item;

pub(crate) struct Outlet {
    items: flume::Sender<Item>,
    kind: DestinationKind,
    health: Arc<Health>,
    /// Until it has had a picture, where it takes over from another stream. Their encoder may still be at earlier frames.
    pub first_frame: u64,
    /// Packets were lost, and it waits for a key frame.
    has_gap: bool,
}

impl Outlet {
    pub fn new(items: flume::Sender<Item>, kind: DestinationKind, health: Arc<Health>) -> Self {
        Self { items, kind, health, first_frame: 0, has_gap: false }
    }

    pub fn offer(&mut self, item: &Item, manual_clock: bool) {
        self.health.queued.store(self.items.len(), Ordering::Relaxed);
        let is_reachable =
            self.kind == DestinationKind::Stream && self.health.is_reachable.load(Ordering::Relaxed);
        let waits = self.kind == DestinationKind::File || (is_reachable && manual_clock);
        let send = || {
            if waits {
                self.items.send(item.clone()).is_ok()
            } else {
                self.items.try_send(item.clone()).is_ok()
            }
        };
        match item {
            Item::Packet(packet) if packet.is_video() && packet.frame() < self.first_frame => {}
            Item::Packet(packet) => {
                if packet.is_video() {
                    self.first_frame = 0;
                }
                self.has_gap = (self.has_gap && !packet.is_key_frame()) || !send();
                if self.has_gap {
                    self.health.count_drop();
                }
            }
            // The stream before it may need further steps to end.
            Item::Done(_) if !waits || self.health.replacing.is_waiting() => {}
            _ => drop(send()),
        }
    }

    /// Asked as `frame` goes into the encoder. A stream that is replaced stays for the pictures that are still in there.
    pub fn stays_for(&self, frame: u64) -> bool {
        !self.items.is_disconnected() && (self.is_replaced() || !self.is_over_at(frame))
    }

    /// Whether it is replaced, and `item` is the first picture that it does not carry.
    pub fn ends_at(&self, item: &Item) -> bool {
        self.is_replaced()
            && matches!(item, Item::Packet(packet) if packet.is_video() && self.is_over_at(packet.frame()))
    }

    /// One that is replaced asks too, so that none of its pictures refers to a later one.
    pub fn asks_for_key_frame(&self, frame: u64) -> bool {
        (self.is_replaced() && frame == self.health.ends_before.load(Ordering::Relaxed))
            || (frame >= self.first_frame && self.health.wants_key_frame.swap(false, Ordering::Relaxed))
    }

    pub fn fail(&self, error: impl Display) {
        self.health.set(OutputState::Failed, Some(error.to_string()));
    }

    fn is_replaced(&self) -> bool {
        self.health.replacing.is_replaced()
    }

    fn is_over_at(&self, frame: u64) -> bool {
        self.health.is_stopped() && frame >= self.health.ends_before.load(Ordering::Relaxed)
    }
}
