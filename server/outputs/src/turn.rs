//! A stream that only the active server of a pair sends. On standby it is encoded all the same, and thrown away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_media::Packet;
use lamina_model::encoding::KeyFrames;
use lamina_model::settings::Channel;
use lamina_model::status::OutputState;
use lamina_model::time::Span;

use crate::health::Health;
use crate::permit::{SendPermit, handover_frame};
use crate::sink::Item;

const LOOK_EVERY: Duration = Duration::from_millis(5);
/// Sound comes out of its encoder later than the picture, though not this much.
const SOUND_LAG: Span = Span::millis(100);

/// One stretch of sending.
#[derive(Clone)]
pub(crate) struct SendingTurn {
    permit: Arc<SendPermit>,
    channel: Arc<Channel>,
    key_frames: KeyFrames,
    turn: Option<u64>,
    /// How long its first picture has waited for the other server to finish.
    pub held_for: Span,
}

pub(crate) enum Verdict {
    Send,
    /// It is the next sender's.
    Leave,
    /// And nothing more will come for this one.
    End,
}

impl SendingTurn {
    /// One that is over, for [`Self::await_next`].
    pub fn new(permit: Arc<SendPermit>, channel: Channel, key_frames: KeyFrames) -> Self {
        Self { permit, channel: channel.into(), key_frames, turn: None, held_for: Span::ZERO }
    }

    pub fn is_on(&self) -> bool {
        self.turn.is_some() && self.permit.turn() == self.turn
    }

    /// For a wait that may be long, as a listener's is. The flag is set once the turn or the output is over.
    pub fn while_on<T>(&self, health: &Health, wait: impl FnOnce(&Arc<AtomicBool>) -> T) -> T {
        let (stop, (waiting, done)) = (Arc::<AtomicBool>::default(), flume::bounded::<()>(0));
        thread::scope(|scope| {
            scope.spawn(|| {
                while done.recv_timeout(10 * LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    stop.store(!self.is_on() || health.is_stopped(), Ordering::Relaxed);
                }
            });
            let _waiting = waiting;
            wait(&stop)
        })
    }

    /// Held while it sends.
    pub fn ticket(&self) -> Arc<()> {
        self.permit.senders.clone()
    }

    /// Begins another, unless the output ends first. After a handover, it gives the key frame to start with, and
    /// all that follows that is still queued.
    pub fn await_next(&mut self, items: &flume::Receiver<Item>, health: &Health) -> Option<Option<Item>> {
        let (mut first, mut has_waited) = (None::<(Item, Instant)>, false);
        loop {
            // In this order, since a plan is dropped only once its turn has been granted.
            let handover = handover_frame(&self.permit, &self.channel);
            if let turn @ Some(_) = self.permit.turn().filter(|&turn| Some(turn) != self.turn) {
                self.turn = turn;
                if has_waited {
                    health.set(OutputState::Connecting, None);
                }
                self.held_for = first
                    .as_ref()
                    .map_or(Span::ZERO, |(_, since)| Span::from_seconds(since.elapsed().as_secs_f64()));
                return Some(first.map(|(item, _)| item));
            } else if health.is_stopped() {
                return None;
            } else if !std::mem::replace(&mut has_waited, true) {
                health.set(OutputState::Standby, None);
                // The other server may need that connection's place.
                drop(health.replacing.taken_over());
            }
            let from = handover.filter(|_| self.permit.turn().is_none());
            first = first.filter(|_| from.is_some());
            if first.is_some() {
                thread::sleep(LOOK_EVERY);
                continue;
            }
            match items.recv_timeout(LOOK_EVERY) {
                Ok(Item::Packet(packet))
                    if packet.is_key_frame() && from.is_some_and(|from| packet.frame() >= from) =>
                {
                    first = Some((Item::Packet(packet), Instant::now()))
                }
                Err(RecvTimeoutError::Disconnected) => return None,
                _ => {}
            }
        }
    }

    /// `began` is when its first picture is shown.
    pub fn judge(&self, packet: &Packet, began: Span) -> Verdict {
        let end = handover_frame(&self.permit, &self.channel)
            .map(|frame| self.channel.raster().rate.span(self.key_frames.next_possible(frame) as i64));
        match end.filter(|&end| end > began) {
            Some(end) if packet.is_video() && packet.time() >= end + SOUND_LAG => Verdict::End,
            Some(end) if packet.time() >= end => Verdict::Leave,
            // The one before has sent it.
            _ if packet.time() < began => Verdict::Leave,
            _ => Verdict::Send,
        }
    }
}
