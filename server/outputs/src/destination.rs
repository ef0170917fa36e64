//! A destination's thread, which muxes packets and writes them.
//!
//! A stream that falls [`STREAM_QUEUE`] behind loses packets up to the next key frame, which are counted. A file
//! loses none: it holds up its own encoder, which then sheds pictures.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_common::{contain, injected_fault, spawn};
use lamina_model::Error;
use lamina_model::settings::Clock;
use lamina_model::status::OutputState;

use crate::health::Health;
use crate::outlet::Outlet;
use crate::sink::{Item, Sink};
use crate::turn::{SendingTurn, Verdict};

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

/// It says when the encoder waits for one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DestinationKind {
    /// Always.
    File,
    /// On the manual clock, while it is reachable.
    Stream,
    /// Never.
    Viewer,
}

/// A destination's thread.
#[derive(Clone)]
pub(crate) struct Writer {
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
pub(crate) struct Destination {
    writer: Writer,
    kind: DestinationKind,
    /// Until it is attached.
    outlet: Option<Outlet>,
    /// Until a stream begins.
    begins: Option<flume::Sender<Option<Writer>>>,
}

/// Makes one connection.
pub(crate) trait Connect:
    Fn(&Arc<Health>, Option<&SendingTurn>) -> Result<Box<dyn Sink>, String> + Send + 'static
{
}

impl<F: Fn(&Arc<Health>, Option<&SendingTurn>) -> Result<Box<dyn Sink>, String> + Send + 'static> Connect
    for F
{
}

impl Destination {
    /// Connects on its own thread, and again whenever that or writing fails. If it `is_awaited`, the manual clock
    /// waits for the first try, so that it misses no frame.
    pub fn start(is_awaited: bool, connect: impl Connect) -> Result<Self, Error> {
        Self::spawn(DestinationKind::Stream, Health::new(is_awaited), move |items, health| {
            keep_sending(items, health, Opening::default(), STALE_AFTER, &connect)
        })
    }

    /// The same, once it is told to [`Self::begin`], so that a change which is refused calls nobody. With a `turn`, it
    /// sends only when it is this server's turn. If its receiver `buffers`, a slow first connection loses no frame.
    pub fn start_stream(
        clock: Clock,
        (is_awaited, buffers): (bool, bool),
        mut turn: Option<SendingTurn>,
        connect: impl Connect,
    ) -> Result<Self, Error> {
        let (begins, told) = flume::bounded::<Option<Writer>>(1);
        let mut stream =
            Self::spawn(DestinationKind::Stream, Health::new(is_awaited), move |items, health| {
                let Ok(before) = told.recv() else { return };
                if let Some(before) = before {
                    let since = Instant::now();
                    let _ = before.running.recv();
                    health.replacing.take_over(&before.health.replacing, since);
                }
                let mut stale_after = if buffers { LINGER } else { STALE_AFTER };
                let opening = || Opening { is_on_manual_clock: clock == Clock::Manual, ..Opening::default() };
                match &mut turn {
                    None => keep_sending(items, health, opening(), stale_after, &connect),
                    Some(turn) => {
                        while let Some(first) = turn.await_next(items, health) {
                            let opening = Opening { turn: Some(turn), first, ..opening() };
                            keep_sending(items, health, opening, stale_after, &connect);
                            stale_after = STALE_AFTER;
                        }
                    }
                }
                // Here, since closing it may wait.
                drop(health.replacing.taken_over());
            })?;
        stream.begins = Some(begins);
        Ok(stream)
    }

    /// For a stream, on the channel's thread. At `frame` it goes on from the one that it `replaces`, which is about to be
    /// dropped.
    pub fn begin(&mut self, frame: u64, replaces: Option<&Self>) {
        if let Some(old) = replaces {
            old.writer.health.replacing.note_replaced();
            self.writer.health.replacing.note_waiting();
            self.outlet.iter_mut().for_each(|outlet| outlet.first_frame = frame);
        }
        let _ = self.begins.take().map(|begins| begins.try_send(replaces.map(Self::writer)));
    }

    pub fn ask_for_key_frame(&self) {
        self.writer.health.wants_key_frame.store(true, Ordering::Relaxed);
    }

    /// Opens on the caller's thread, and fails for good if writing does.
    pub fn start_once(
        kind: DestinationKind,
        open: impl FnOnce(&Arc<Health>) -> Result<Box<dyn Sink>, Error>,
    ) -> Result<Self, Error> {
        let health = Arc::<Health>::default();
        let sink = open(&health)?;
        health.set(OutputState::Running, None);
        Self::spawn(kind, health, move |items, health| {
            match write(
                sink,
                items,
                health,
                Opening { is_file: kind == DestinationKind::File, ..Opening::default() },
            ) {
                // A viewer who leaves is no fault.
                Err(error) if kind != DestinationKind::Viewer => health.set(OutputState::Failed, Some(error)),
                _ => {}
            }
        })
    }

    fn spawn(
        kind: DestinationKind,
        health: Arc<Health>,
        work: impl FnOnce(&flume::Receiver<Item>, &Arc<Health>) + Send + 'static,
    ) -> Result<Self, Error> {
        let (items, queue) =
            flume::bounded(if kind == DestinationKind::File { FILE_QUEUE } else { STREAM_QUEUE });
        let ((alive, running), its_health) = (flume::bounded(0), health.clone());
        spawn("write", move || {
            if let Err(error) = contain("writer", || work(&queue, &its_health)) {
                its_health.set(OutputState::Failed, Some(error));
                its_health.has_crashed.store(true, Ordering::Relaxed);
            }
            // A step may be waiting for one of these.
            drop((queue.drain(), alive));
        })?;
        let outlet = Some(Outlet::new(items, kind, health.clone()));
        Ok(Self { writer: Writer { health, running }, kind, outlet, begins: None })
    }

    /// For its encoder. There is one.
    pub fn take_outlet(&mut self) -> Option<Outlet> {
        self.outlet.take()
    }

    /// Once it is dropped, it still gets the frames before this one.
    pub fn end_before(&self, frame: u64) {
        self.writer.health.ends_before.store(frame, Ordering::Relaxed);
    }

    pub fn health(&self) -> Arc<Health> {
        self.writer.health.clone()
    }

    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        self.writer.health.stop.store(self.kind != DestinationKind::File, Ordering::Relaxed);
    }
}

/// Connects again and again, until the output or the turn is over.
fn keep_sending(
    items: &flume::Receiver<Item>,
    health: &Arc<Health>,
    Opening { turn, mut first, is_file, is_on_manual_clock }: Opening,
    mut stale_after: Duration,
    connect: &impl Connect,
) {
    let discard = |item: Item| matches!(item, Item::Packet(_)).then(|| health.count_drop());
    let (mut retry, is_off) = (FIRST_RETRY, || turn.is_some_and(|turn| !turn.is_on()));
    while !is_off() {
        let (began, first, stale_after) =
            (Instant::now(), first.take(), std::mem::replace(&mut stale_after, STALE_AFTER));
        let written = connect(health, turn).and_then(|sink| {
            let was_reachable = health.is_reachable.swap(true, Ordering::Relaxed);
            let first = first.filter(|_| began.elapsed() < LINGER);
            if first.is_none() && !was_reachable && began.elapsed() > stale_after {
                items.drain().filter_map(discard).count();
            }
            health.wants_key_frame.fetch_or(turn.is_some() && first.is_none(), Ordering::Relaxed);
            write(sink, items, health, Opening { is_file, is_on_manual_clock, turn, first })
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
    if turn.is_some() {
        // It was made for a turn that is over, so it must not go out in the next.
        items.drain();
    }
}

#[derive(Default)]
struct Opening<'a> {
    /// Its encoder starts with it, and its first sound comes out before its first picture. Any other begins at a key frame.
    is_file: bool,
    is_on_manual_clock: bool,
    turn: Option<&'a SendingTurn>,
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
    let Opening { is_file, is_on_manual_clock, turn, mut first } = opening;
    let (ticket, mut began, mut is_handed_over) = (turn.map(SendingTurn::ticket), None, false);
    let mut pump = || loop {
        injected_fault("writer")?;
        let pause = sink.pace()?;
        // One that runs behind by design would overlap a new output, unless that is waiting to go on from it.
        if pause.is_some() && health.is_stopped() && !health.replacing.is_replaced() {
            return Ok(false);
        } else if is_handed_over && !sink.has_queued() {
            return Ok(true);
        }
        match first.take().map_or_else(|| items.recv_timeout(pause.unwrap_or(LINGER)), Ok) {
            Ok(Item::Packet(packet)) if is_file || began.is_some() || packet.is_key_frame() => {
                let began = *began.get_or_insert(packet.time());
                match turn.map_or(Verdict::Send, |turn| turn.judge(&packet, began)) {
                    Verdict::Send => sink.packet(packet)?,
                    Verdict::Leave => {}
                    Verdict::End => is_handed_over = true,
                }
            }
            Ok(Item::SideData(side_data)) => sink.side_data(&side_data),
            // Its last pictures come with the next step, however late that is.
            Err(RecvTimeoutError::Timeout) if health.replacing.is_replaced() && is_on_manual_clock => {}
            Err(RecvTimeoutError::Timeout) if pause.is_none() && health.is_stopped() => return Ok(true),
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
