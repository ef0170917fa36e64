//! A destination's thread, which muxes packets and writes them.
//!
//! A stream that falls [`STREAM_QUEUE`] behind loses packets up to the next key frame, which are counted. A file
//! loses none: it holds up its own encoder, which then sheds pictures.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_model::status::{OutputState, OutputStatus};

use super::encoder::EncoderLease;
use super::health::Health;
use super::item::{Item, Sink};
use super::shift::{Shift, Verdict};
use crate::fault::{contain, may_panic};
use crate::{Error, spawn};

/// About 5 s.
const STREAM_QUEUE: usize = 768;
/// A file's packets can be megabytes each.
const FILE_QUEUE: usize = 128;
/// From the start of one try to the next. It doubles with each failure.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// What has waited longer than this for a connection is not live any more.
const STALE_AFTER: Duration = Duration::from_millis(500);
/// A deleted stream waits this long for its last frames.
const LINGER: Duration = Duration::from_secs(2);

/// When the encoder waits for a destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    /// Always.
    File,
    /// On the manual clock, while it is reachable.
    Stream,
    /// Never.
    Viewer,
}

/// The encoder's end.
pub(super) struct Outlet {
    items: flume::Sender<Item>,
    patience: Patience,
    health: Arc<Health>,
    /// Packets were lost, and it waits for a key frame.
    has_gap: bool,
}

impl Outlet {
    pub fn offer(&mut self, item: &Item, manual_clock: bool) {
        self.health.queued.store(self.items.len(), Ordering::Relaxed);
        let is_reachable =
            self.patience == Patience::Stream && self.health.is_reachable.load(Ordering::Relaxed);
        let waits = self.patience == Patience::File || (is_reachable && manual_clock);
        let send = || {
            if waits {
                self.items.send(item.clone()).is_ok()
            } else {
                self.items.try_send(item.clone()).is_ok()
            }
        };
        match item {
            Item::Packet(packet) => {
                self.has_gap = (self.has_gap && !packet.is_key_frame()) || !send();
                if self.has_gap {
                    self.health.count_drop();
                }
            }
            Item::Done(_) if !waits => {}
            _ => drop(send()),
        }
    }

    pub fn wants(&self, frame: u64) -> bool {
        let is_over = self.health.is_stopped() && frame >= self.health.ends_before.load(Ordering::Relaxed);
        !self.items.is_disconnected() && !is_over
    }

    pub fn asks_for_key_frame(&self) -> bool {
        self.health.wants_key_frame.swap(false, Ordering::Relaxed)
    }

    pub fn fail(&self, error: impl Display) {
        self.health.set(OutputState::Failed, Some(error.to_string()));
    }
}

/// A destination's thread.
#[derive(Clone)]
pub(super) struct Writer {
    health: Arc<Health>,
    /// Disconnects when the thread ends.
    running: flume::Receiver<()>,
}

impl Writer {
    pub fn is_running(&self) -> bool {
        !self.running.is_disconnected()
    }

    pub fn has_failed(&self) -> bool {
        self.health.status().error.is_some()
    }

    /// Waits for it to write all there is.
    pub fn wait(&self, deadline: Instant) -> Result<(), String> {
        match self.running.recv_deadline(deadline) {
            Err(RecvTimeoutError::Timeout) => Err("its encoder or the disk did not finish in time".into()),
            _ => self.health.status().error.map_or(Ok(()), Err),
        }
    }
}

/// Dropping it cuts a stream off. A file is written until its encoder ends.
pub(super) struct Destination {
    writer: Writer,
    patience: Patience,
    /// Until it is attached.
    outlet: Option<Outlet>,
}

impl Destination {
    /// Connects on its own thread, and again whenever that or writing fails. If it `is_awaited`, the manual clock
    /// waits for the first try, so that it misses no frame. With a `shift`, it sends only when it is this server's turn.
    pub fn start(
        is_awaited: bool,
        mut shift: Option<Shift>,
        connect: impl Fn(&Arc<Health>, Option<&Shift>) -> Result<Box<dyn Sink>, String> + Send + 'static,
    ) -> Result<Self, Error> {
        let health = Arc::<Health>::default();
        health.is_reachable.store(is_awaited, Ordering::Relaxed);
        Self::spawn(Patience::Stream, health, move |items, health| {
            let Some(shift) = &mut shift else { return keep_sending(items, health, None, None, &connect) };
            while let Some(first) = shift.await_next(items, health) {
                keep_sending(items, health, Some(shift), first, &connect);
            }
        })
    }

    /// Opens on the caller's thread, and fails for good if writing does.
    pub fn start_once(
        patience: Patience,
        open: impl FnOnce(&Arc<Health>) -> Result<Box<dyn Sink>, Error>,
    ) -> Result<Self, Error> {
        let health = Arc::<Health>::default();
        let sink = open(&health)?;
        health.set(OutputState::Running, None);
        Self::spawn(patience, health, move |items, health| {
            match write(
                sink,
                items,
                health,
                Opening { is_file: patience == Patience::File, ..Opening::default() },
            ) {
                // A viewer who leaves is no fault.
                Err(error) if patience != Patience::Viewer => health.set(OutputState::Failed, Some(error)),
                _ => {}
            }
        })
    }

    fn spawn(
        patience: Patience,
        health: Arc<Health>,
        work: impl FnOnce(&flume::Receiver<Item>, &Arc<Health>) + Send + 'static,
    ) -> Result<Self, Error> {
        let (items, queue) =
            flume::bounded(if patience == Patience::File { FILE_QUEUE } else { STREAM_QUEUE });
        let ((alive, running), its_health) = (flume::bounded(0), health.clone());
        spawn("write", move || {
            if let Err(error) = contain("writer", || work(&queue, &its_health)) {
                its_health.set(OutputState::Failed, Some(error));
                its_health.has_crashed.store(true, Ordering::Relaxed);
            }
            // A step may be waiting for one of these.
            drop((queue.drain(), alive));
        })?;
        let outlet = Some(Outlet { items, patience, health: health.clone(), has_gap: false });
        Ok(Self { writer: Writer { health, running }, patience, outlet })
    }

    /// From now on it gets packets.
    pub fn attach(&mut self, encoder: &EncoderLease) {
        self.outlet.take().into_iter().for_each(|outlet| encoder.add(outlet));
    }

    /// Once it is dropped, it still gets the frames before this one.
    pub fn end_before(&self, frame: u64) {
        self.writer.health.ends_before.store(frame, Ordering::Relaxed);
    }

    pub fn status(&self) -> OutputStatus {
        self.writer.health.status()
    }

    pub fn has_crashed(&self) -> bool {
        self.writer.health.has_crashed.load(Ordering::Relaxed)
    }

    pub fn queued(&self) -> usize {
        self.writer.health.queued.load(Ordering::Relaxed)
    }

    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        self.writer.health.stop.store(self.patience != Patience::File, Ordering::Relaxed);
    }
}

/// Connects again and again, until the output or the shift is over.
fn keep_sending(
    items: &flume::Receiver<Item>,
    health: &Arc<Health>,
    shift: Option<&Shift>,
    mut first: Option<Item>,
    connect: &impl Fn(&Arc<Health>, Option<&Shift>) -> Result<Box<dyn Sink>, String>,
) {
    let discard = |item: Item| matches!(item, Item::Packet(_)).then(|| health.count_drop());
    let (mut retry, is_off) = (FIRST_RETRY, || shift.is_some_and(|shift| !shift.is_on()));
    while !is_off() {
        let (began, first) = (Instant::now(), first.take());
        let written = connect(health, shift).and_then(|sink| {
            let was_reachable = health.is_reachable.swap(true, Ordering::Relaxed);
            let first = first.filter(|_| began.elapsed() < LINGER);
            if first.is_none() && !was_reachable && began.elapsed() > STALE_AFTER {
                items.drain().filter_map(discard).count();
            }
            health.wants_key_frame.store(shift.is_some() && first.is_none(), Ordering::Relaxed);
            write(sink, items, health, Opening { is_file: false, shift, first })
        });
        health.is_reachable.store(false, Ordering::Relaxed);
        let Some(error) = written.err().filter(|_| !is_off()) else { break };
        if health.status().state == OutputState::Running {
            retry = FIRST_RETRY;
        }
        health.set(OutputState::Connecting, Some(error));
        // Even after a long try, a peer that drops every caller at once must not be hammered.
        let retry_at = (began + retry).max(Instant::now() + FIRST_RETRY / 2);
        while Instant::now() < retry_at && items.recv_deadline(retry_at).map(discard).is_ok() {}
        if items.is_disconnected() || health.is_stopped() {
            break;
        }
        retry = (retry * 2).min(LONGEST_RETRY);
    }
    if shift.is_some() {
        // It was made for a turn that is over, so it must not go out in the next.
        items.drain();
    }
}

#[derive(Default)]
struct Opening<'a> {
    /// Its encoder starts with it, and its first sound comes out before its first picture. Any other begins at a key frame.
    is_file: bool,
    shift: Option<&'a Shift>,
    /// It has been taken from the queue already.
    first: Option<Item>,
}

/// Writes until the encoder ends, or up to a handover.
fn write(
    mut sink: Box<dyn Sink>,
    items: &flume::Receiver<Item>,
    health: &Health,
    opening: Opening,
) -> Result<(), String> {
    let Opening { is_file, shift, mut first } = opening;
    let (ticket, mut began, mut is_handed_over) = (shift.map(Shift::ticket), None, false);
    let mut pump = || loop {
        may_panic("writer");
        let pause = sink.pace()?;
        // One that runs behind by design would overlap the output that replaces it.
        if pause.is_some() && health.is_stopped() {
            return Ok(false);
        } else if is_handed_over && !sink.has_queued() {
            return Ok(true);
        }
        match first.take().map_or_else(|| items.recv_timeout(pause.unwrap_or(LINGER)), Ok) {
            Ok(Item::Packet(packet)) if is_file || began.is_some() || packet.is_key_frame() => {
                let began = *began.get_or_insert(packet.time());
                match shift.map_or(Verdict::Send, |shift| shift.judge(&packet, began)) {
                    Verdict::Send => sink.packet(packet)?,
                    Verdict::Leave => {}
                    Verdict::End => is_handed_over = true,
                }
            }
            Ok(Item::Notes(notes)) => sink.notes(&notes),
            Err(RecvTimeoutError::Timeout) if health.is_stopped() => return Ok(pause.is_none()),
            Err(RecvTimeoutError::Disconnected) => return Ok(pause.is_none()),
            _ => {}
        }
    };
    let written = match pump() {
        Ok(false) => Ok(()),
        // Even after an error, since the index completes what was written.
        pumped => pumped.map(drop).and(sink.finish()),
    };
    // In this order, since a receiver may take only one sender at a time.
    drop((sink, ticket));
    written
}
