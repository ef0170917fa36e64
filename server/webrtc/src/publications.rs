//! Who publishes under each name, and which feeds take it. Either may come first, and go while the other stays.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_model::Error;
use lamina_model::packets::{FeedPacket, PacketSource};
use parking_lot::Mutex;

/// Over ten seconds.
const QUEUE: usize = 1024;
/// Longer than a feed rests between two tries.
const WANTED_FOR: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Name {
    is_published: bool,
    feeds: Vec<flume::Sender<FeedPacket>>,
    last_wanted: Option<Instant>,
    wants_key_frame: bool,
}

impl Name {
    fn is_wanted(&self) -> bool {
        self.feeds.iter().any(|feed| !feed.is_disconnected())
            || self.last_wanted.is_some_and(|at| at.elapsed() < WANTED_FOR)
    }
}

static NAMES: Mutex<BTreeMap<String, Name>> = Mutex::new(BTreeMap::new());

fn with_name<T>(name: &str, look: impl FnOnce(&mut Name) -> T) -> T {
    let mut names = NAMES.lock();
    if !names.contains_key(name) {
        names.retain(|_, other| other.is_published || other.is_wanted());
    }
    look(names.entry(name.into()).or_default())
}

/// Whether a feed waits for it.
pub fn is_wanted(name: &str) -> bool {
    with_name(name, |name| name.is_wanted())
}

pub fn is_published(name: &str) -> bool {
    with_name(name, |name| name.is_published)
}

/// The publisher's end.
pub(crate) struct Publication(String);

impl Publication {
    pub fn claim(name: &str) -> Result<Self, Error> {
        match with_name(name, |name| std::mem::replace(&mut name.is_published, true)) {
            true => Err(Error::conflict(format!(
                "somebody is already publishing as `{name}`; try again once they have left"
            ))),
            false => Ok(Self(name.into())),
        }
    }

    /// A feed that has fallen behind is cut off, and starts again.
    pub fn send(&self, packet: impl Fn() -> FeedPacket) {
        with_name(&self.0, |name| name.feeds.retain(|feed| feed.try_send(packet()).is_ok()));
    }

    /// Whether a feed has asked for a key frame.
    pub fn take_wish(&self) -> bool {
        with_name(&self.0, |name| std::mem::take(&mut name.wants_key_frame))
    }
}

impl Drop for Publication {
    fn drop(&mut self) {
        with_name(&self.0, |name| {
            let last_wanted = name.is_wanted().then(Instant::now);
            *name = Name { last_wanted, ..Name::default() };
        });
    }
}

/// A feed's end. It lasts until the next publisher leaves.
pub struct Subscription(String, flume::Receiver<FeedPacket>);

impl Subscription {
    pub fn new(name: &str) -> Self {
        let (feed, packets) = flume::bounded(QUEUE);
        with_name(name, |name| {
            name.feeds.retain(|feed| !feed.is_disconnected());
            name.feeds.push(feed);
            name.wants_key_frame = name.is_published;
        });
        Self(name.into(), packets)
    }
}

impl PacketSource for Subscription {
    fn next(&mut self, within: Duration) -> Result<Option<FeedPacket>, String> {
        match self.1.recv_timeout(within) {
            Err(RecvTimeoutError::Disconnected) => Err("the publisher has left".into()),
            received => Ok(received.ok()),
        }
    }

    fn ask_for_key_frame(&mut self) {
        with_name(&self.0, |name| name.wants_key_frame = true);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        with_name(&self.0, |name| name.last_wanted = Some(Instant::now()));
    }
}
