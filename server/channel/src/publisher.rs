//! Makes a channel's changes known: to the store, to readers and to clients, in that order.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_model::events::{Change, ChannelEvent};
use parking_lot::Mutex;

use crate::batches::Batches;
use crate::events::Events;
use crate::listeners::Listeners;
use crate::mixer::Mixer;
use crate::pacer::Pacer;
use crate::revisions::Revisions;
use crate::saver::{Parts, Saver};
use crate::snapshot::{Counters, LastFrame, Snapshot};
use crate::splices::Splices;
use crate::stage::{Changed, Stage};
use crate::watchdog::Watchdog;

/// What a channel's thread shows to all others.
pub(crate) struct Published {
    /// `None` once the channel has been removed.
    pub snapshot: Mutex<Option<Arc<Snapshot>>>,
    pub last_frame: Mutex<Option<Arc<LastFrame>>>,
    pub listeners: Listeners,
}

/// How much of it is made known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    /// Nobody knows of the channel yet, so its changes are kept until they do.
    Hidden,
    /// It has been made empty for a change that may yet be refused, so it is not stored until a document lands.
    Provisional,
    Stored,
    /// The server is stopping, and what happens to the channel now is not to come back.
    Closing,
}

pub(crate) struct Publisher {
    pub published: Arc<Published>,
    pub counters: Arc<Counters>,
    pub visibility: Visibility,
    last: Arc<Snapshot>,
    last_at: Instant,
    saver: Saver,
    /// Parts that have changed, and are not stored yet.
    unsaved: BTreeSet<Changed>,
    /// Dropped once the next frame has been made, which wakes those who wait for it.
    unshown: Option<(flume::Sender<()>, flume::Receiver<()>)>,
    watchdog: Arc<Watchdog>,
    events: Arc<Events>,
    revisions: Arc<Revisions>,
}

impl Publisher {
    pub fn new(
        parts: Parts,
        counters: Counters,
        watchdog: Arc<Watchdog>,
        events: Arc<Events>,
        revisions: Arc<Revisions>,
    ) -> Self {
        let (saver, counters) = (Saver::new(counters.store.clone(), &parts.stage.name), Arc::new(counters));
        let last = Arc::new(Snapshot::of(parts, [0; 2], &counters, None));
        let published = Published {
            snapshot: Some(last.clone()).into(),
            last_frame: Mutex::default(),
            listeners: Listeners::new(),
        };
        Self {
            published: published.into(),
            counters,
            visibility: Visibility::Hidden,
            last,
            last_at: Instant::now(),
            saver,
            unsaved: [Changed::Settings].into(),
            unshown: None,
            watchdog,
            events,
            revisions,
        }
    }

    pub fn age(&self) -> Duration {
        self.last_at.elapsed()
    }

    /// From now on, a snapshot says when its changes are on air.
    pub fn await_frame(&mut self) {
        self.unshown.get_or_insert_with(|| flume::bounded(0));
    }

    /// As a frame is made. Those who wait for it wake as the result is dropped.
    pub fn take_waiting(&mut self) -> Option<impl Sized + use<>> {
        self.unshown.take()
    }

    /// `None` if the channel has been given up, and then nothing is made known.
    pub fn publish(
        &mut self,
        stage: &mut Stage,
        (batches, splices): (&Batches, &Splices),
        pacer: &Pacer,
        mixer: &Mixer,
    ) -> Option<Arc<Snapshot>> {
        self.unsaved.append(&mut stage.changed);
        // The mark says where the log ends.
        self.unsaved.extend((!stage.log.is_empty()).then_some(Changed::ScheduleMark));
        self.saver.add_log(&stage.name, stage.log.drain(..));
        let mut events = std::mem::take(&mut stage.events);
        let has_new_settings = std::mem::take(&mut stage.has_new_settings);
        let (parts, is_stored) = (Parts { stage, batches, splices }, self.visibility == Visibility::Stored);
        let changed = if is_stored { std::mem::take(&mut self.unsaved) } else { BTreeSet::new() };
        let records = is_stored.then(|| self.saver.take(parts, &changed, pacer.is_at_rest(stage))).flatten();

        let mut snapshot = Snapshot::of(parts, pacer.late_frames, &self.counters, Some(&self.last));
        (snapshot.on_air, snapshot.unshown) =
            (self.saver.on_air(stage), self.unshown.as_ref().map(|(_, shown)| shown.clone()));
        snapshot.is_stored = is_stored;
        if self.visibility == Visibility::Hidden {
            events.clear();
        } else if has_new_settings {
            let change = Change::ChannelChanged { resource: snapshot.report() };
            events.push(ChannelEvent { change, channel: stage.name.clone(), frame: stage.frame });
        }
        let first_event = self.events.reserve(events.len());
        snapshot.next_event = first_event + events.len() as u64;
        let mut last_frame = Some(Arc::new(LastFrame::of(stage, mixer.last_device.clone())));

        let before = self.last.clone();
        let Self { last, published, counters, revisions, .. } = self;
        let show = |revision: Option<u64>| {
            snapshot.revision = revision.unwrap_or(snapshot.revision);
            if changed.contains(&Changed::Schedule) {
                snapshot.schedule_revision = snapshot.revision;
            }
            *last = Arc::new(snapshot);
            *published.snapshot.lock() = Some(last.clone());
        };
        let is_running = self.watchdog.unless_failed(|| {
            std::mem::swap(&mut *published.last_frame.lock(), &mut last_frame);
            match records {
                Some((records, is_durable)) => {
                    counters.store.save(records, is_durable);
                    revisions.next_with(|revision| show(Some(revision)));
                }
                None => show(None),
            }
            (first_event..).zip(events).for_each(|(serial, event)| self.events.send(serial, event));
        });
        // A long schedule or playlist takes milliseconds to free.
        if !changed.is_empty() {
            stage.workers.discard(before);
        }
        self.last_at = Instant::now();
        is_running.then(|| self.last.clone())
    }
}
