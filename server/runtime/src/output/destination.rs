//! A destination's thread, which muxes packets and writes them.
//!
//! Its queue holds [`QUEUE`] packets. A stream that falls further behind loses packets up to the next key
//! frame, which are counted. A file loses none: it holds up its own encoder, which then sheds pictures.

use std::fmt::Display;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use lamina_media::{Muxer, Packet};
use lamina_model::status::{OutputState, OutputStatus};
use parking_lot::Mutex;

use super::encoder::EncoderLease;
use crate::{Error, spawn};

/// About 5 s.
const QUEUE: usize = 512;
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// When the encoder waits for a destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    /// Always.
    File,
    /// On the manual clock.
    Stream,
    /// Never.
    Viewer,
}

#[derive(Default)]
struct Health {
    state: Mutex<(OutputState, Option<String>)>,
    bytes_sent: AtomicU64,
    dropped_packets: AtomicU64,
    is_closed: AtomicBool,
}

impl Health {
    fn set(&self, state: OutputState, error: Option<String>) {
        let before = std::mem::replace(&mut *self.state.lock(), (state, error.clone()));
        if error.is_some() && error != before.1 && !self.is_closed.load(Ordering::Relaxed) {
            tracing::warn!(error, "an output failed");
        }
    }
}

/// The encoder's end.
pub(super) struct Outlet {
    packets: flume::Sender<Packet>,
    patience: Patience,
    health: Arc<Health>,
    /// `Some` while waiting for a key frame, with whether that is because packets were lost.
    gap: Option<bool>,
}

impl Outlet {
    /// Says whether the destination is still there.
    pub fn offer(&mut self, packet: &Packet, manual_clock: bool) -> bool {
        self.gap.take_if(|_| packet.is_key_frame());
        if self.gap.is_none() {
            let waits =
                self.patience == Patience::File || (self.patience == Patience::Stream && manual_clock);
            let sent = if waits {
                self.packets.send(packet.clone()).is_ok()
            } else {
                self.packets.try_send(packet.clone()).is_ok()
            };
            self.gap = (!sent).then_some(true);
        }
        self.health.dropped_packets.fetch_add((self.gap == Some(true)).into(), Ordering::Relaxed);
        !self.packets.is_disconnected() && !self.health.is_closed.load(Ordering::Relaxed)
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

    /// Waits for it to write all there is. A failure that the status showed before is not news.
    pub fn wait(&self, deadline: Instant) -> Result<(), String> {
        let was_running = self.is_running();
        match self.running.recv_deadline(deadline) {
            Err(flume::RecvTimeoutError::Timeout) => {
                Err("its encoder or the disk did not finish in time".into())
            }
            _ => self.health.state.lock().1.clone().filter(|_| was_running).map_or(Ok(()), Err),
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
    /// Connects on its own thread, and again whenever writing fails.
    pub fn start(
        patience: Patience,
        connect: impl Fn(Counted) -> Result<Muxer, String> + Send + 'static,
    ) -> Result<Self, Error> {
        Self::spawn(patience, Arc::default(), move |packets, health| {
            while let Err(error) =
                connect(Counted(health.clone())).and_then(|muxer| write(muxer, packets, health, false))
            {
                health.set(OutputState::Connecting, Some(error));
                let retry_at = Instant::now() + RETRY_AFTER;
                while Instant::now() < retry_at && packets.recv_deadline(retry_at).is_ok() {
                    health.dropped_packets.fetch_add(1, Ordering::Relaxed);
                }
                if packets.is_disconnected() || health.is_closed.load(Ordering::Relaxed) {
                    return;
                }
            }
        })
    }

    /// Opens on the caller's thread, and fails for good if writing does.
    pub fn start_once(
        patience: Patience,
        open: impl FnOnce(Counted) -> Result<Muxer, Error>,
    ) -> Result<Self, Error> {
        let health = Arc::<Health>::default();
        let muxer = open(Counted(health.clone()))?;
        health.set(OutputState::Running, None);
        Self::spawn(patience, health, move |packets, health| {
            match write(muxer, packets, health, true) {
                // A viewer who leaves is no fault.
                Err(error) if patience != Patience::Viewer => health.set(OutputState::Failed, Some(error)),
                _ => {}
            }
        })
    }

    fn spawn(
        patience: Patience,
        health: Arc<Health>,
        work: impl FnOnce(&flume::Receiver<Packet>, &Arc<Health>) + Send + 'static,
    ) -> Result<Self, Error> {
        let ((packets, queue), (alive, running)) = (flume::bounded(QUEUE), flume::bounded(0));
        let its_health = health.clone();
        spawn("write", move || {
            work(&queue, &its_health);
            drop(alive);
        })?;
        // A file's encoder starts with it, and its first sound comes out before its first picture.
        let gap = (patience != Patience::File).then_some(false);
        let outlet = Some(Outlet { packets, patience, health: health.clone(), gap });
        Ok(Self { writer: Writer { health, running }, patience, outlet })
    }

    /// From now on it gets packets.
    pub fn attach(&mut self, encoder: &EncoderLease) {
        self.outlet.take().into_iter().for_each(|outlet| encoder.add(outlet));
    }

    pub fn status(&self) -> OutputStatus {
        let health = &self.writer.health;
        let (state, error) = health.state.lock().clone();
        let [bytes_sent, dropped_packets] =
            [&health.bytes_sent, &health.dropped_packets].map(|count| count.load(Ordering::Relaxed));
        OutputStatus { state, error, bytes_sent, dropped_packets, ..OutputStatus::default() }
    }

    pub fn writer(&self) -> Writer {
        self.writer.clone()
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        self.writer.health.is_closed.store(self.patience != Patience::File, Ordering::Relaxed);
    }
}

/// Writes until the encoder ends. After a reconnection, that begins with the next key frame.
fn write(
    mut muxer: Muxer,
    packets: &flume::Receiver<Packet>,
    health: &Health,
    from_start: bool,
) -> Result<(), String> {
    let written =
        packets.iter().skip_while(|packet| !from_start && !packet.is_key_frame()).try_for_each(|packet| {
            muxer.write(packet)?;
            let mut state = health.state.lock();
            if state.0 == OutputState::Connecting && health.bytes_sent.load(Ordering::Relaxed) > 0 {
                *state = (OutputState::Running, None);
            }
            Ok(())
        });
    // Even after an error, since the index makes what was written playable.
    let finished = muxer.finish();
    written.and(finished).map_err(|error| error.to_string())
}

/// Adds what a writer writes to its destination's `bytes_sent`.
pub(super) struct Counted(Arc<Health>);

pub(super) struct CountedWriter<W>(W, Arc<Health>);

impl Counted {
    pub fn wrap<W>(self, writer: W) -> CountedWriter<W> {
        CountedWriter(writer, self.0)
    }
}

impl<W: Write> Write for CountedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.0.write(bytes)?;
        self.1.bytes_sent.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<W: Seek> Seek for CountedWriter<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
