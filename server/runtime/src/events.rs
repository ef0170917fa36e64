//! Tells clients what happens. A channel never waits for one: each has a queue of [`QUEUE`] events, and one that
//! lets it fill up is given the whole state again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use lamina_model::events::ChannelEvent;
use parking_lot::Mutex;

const QUEUE: usize = 2048;

/// With its serial number.
type Numbered = Arc<(u64, ChannelEvent)>;

#[derive(Default)]
pub(crate) struct Events {
    serial: AtomicU64,
    /// Each with whether it has missed one.
    listeners: Mutex<Vec<(flume::Sender<Numbered>, Arc<AtomicBool>)>>,
}

impl Events {
    /// `event` is made only if somebody listens.
    pub fn send(&self, event: impl FnOnce() -> Option<ChannelEvent>) {
        let is_heard = !self.listeners.lock().is_empty();
        let Some(event) = is_heard.then(event).flatten() else { return };
        let event = Arc::new((self.serial.fetch_add(1, Ordering::Relaxed), event));
        self.listeners.lock().retain(|(sender, is_behind)| {
            is_behind.fetch_or(sender.try_send(event.clone()).is_err(), Ordering::Relaxed);
            !sender.is_disconnected()
        });
    }

    /// Every event from now on has at least this number.
    pub fn serial(&self) -> u64 {
        self.serial.load(Ordering::Relaxed)
    }

    pub fn listen(&self) -> Listener {
        let ((sender, events), is_behind) = (flume::bounded(QUEUE), Arc::new(AtomicBool::new(true)));
        self.listeners.lock().push((sender, is_behind.clone()));
        Listener { events, is_behind, known_to: BTreeMap::new() }
    }
}

pub struct Listener {
    events: flume::Receiver<Numbered>,
    is_behind: Arc<AtomicBool>,
    /// For each channel, the first event that the state did not include.
    pub(crate) known_to: BTreeMap<String, u64>,
}

impl Listener {
    /// `None` means that it needs [the whole state](crate::Runtime::state) first.
    pub async fn next(&self) -> Option<ChannelEvent> {
        while !self.is_behind.load(Ordering::Relaxed) {
            let numbered = self.events.recv_async().await.ok()?;
            let (serial, event) = &*numbered;
            let is_news = self.known_to.get(&event.channel).is_none_or(|known_to| serial >= known_to);
            if is_news && !self.is_behind.load(Ordering::Relaxed) {
                return Some(event.clone());
            }
        }
        None
    }

    /// Just before the state is read.
    pub(crate) fn start_afresh(&mut self) {
        self.events.drain();
        self.is_behind.store(false, Ordering::Relaxed);
        self.known_to.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use lamina_model::events::Change;

    use super::*;

    #[test]
    fn a_listener_gets_every_event_or_is_told_to_start_afresh() {
        let events = Events::default();
        let send = |frame| {
            events.send(|| Some(ChannelEvent { change: Change::ChannelRemoved, channel: "a".into(), frame }))
        };
        let next = |listener: &Listener| {
            pin!(listener.next())
                .poll(&mut Context::from_waker(Waker::noop()))
                .map(|event| event.map(|event| event.frame))
        };
        let mut listener = events.listen();
        assert_eq!(next(&listener), Poll::Ready(None));
        listener.start_afresh();
        send(0);
        listener.known_to.insert("a".into(), events.serial());
        (1..QUEUE as u64).for_each(send);
        assert!((1..QUEUE as u64).all(|frame| next(&listener) == Poll::Ready(Some(frame))));
        assert_eq!(next(&listener), Poll::Pending);
        (0..=QUEUE as u64).for_each(send);
        assert_eq!(next(&listener), Poll::Ready(None));
    }
}
