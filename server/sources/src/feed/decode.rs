//! Decodes one connection's pictures, just ahead of the playhead. They wait as packets, which are small.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lamina_common::spawn_codec;
use lamina_device::Intake;
use lamina_media::{FeedDecoder, VideoPacket};
use lamina_model::Error;
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use super::state::{Buffers, FeedState};

pub(super) const POLL: Duration = Duration::from_millis(10);
/// About 30 s: more than the longest latency, or what an HLS playlist starts with.
const PACKET_QUEUE: usize = 1536;
/// Beyond the latency by this much, a pushed feed's pictures are not being taken, and the oldest go.
const UNWATCHED: Span = Span::millis(1500);
/// Beyond it by this much, the decoder is too slow, and skips to a key frame.
const TOO_SLOW: Span = Span::millis(3000);
/// Beyond it by this much, an ended feed's remains are not going to be played.
const STALLED_AFTER: Span = Span::millis(2000);

type Timed<T> = (SourceTime, T);

/// Dropping it ends the decoder.
pub(super) struct Decoder {
    packets: Option<flume::Sender<Timed<VideoPacket>>>,
    worker: Option<JoinHandle<Result<(), String>>>,
    progress: Arc<Progress>,
    /// After a packet was lost, until the next key frame.
    is_skipping: bool,
}

struct Progress {
    state: Arc<Mutex<FeedState>>,
    stop: Arc<AtomicBool>,
    is_over: AtomicBool,
    /// The worker is passing over packets until a key frame.
    is_skipping: AtomicBool,
    /// Its sender waits, so it is never behind.
    is_pulled: bool,
    newest: Mutex<SourceTime>,
    pictures_sent: AtomicU64,
    buffers: Buffers,
}

impl Progress {
    fn is_wanted(&self) -> bool {
        !self.stop.load(Ordering::Relaxed) && !self.is_over.load(Ordering::Relaxed)
    }

    fn is_behind(&self, time: SourceTime, by: Span) -> bool {
        let latency = self.state.lock().latency();
        !self.is_pulled && *self.newest.lock() - time > latency + by
    }
}

impl Decoder {
    pub fn start(
        decoder: FeedDecoder,
        (intake, buffers): (Arc<Intake>, Buffers),
        state: &Arc<Mutex<FeedState>>,
        stop: &Arc<AtomicBool>,
        is_pulled: bool,
    ) -> Result<Self, Error> {
        let (packets, queue) = flume::bounded(PACKET_QUEUE);
        let (state, stop, (is_over, is_skipping, newest, pictures_sent)) =
            (state.clone(), stop.clone(), Default::default());
        let progress = Arc::new(Progress {
            state,
            stop,
            is_over,
            is_skipping,
            is_pulled,
            newest,
            pictures_sent,
            buffers,
        });
        let worker = Worker { intake, progress: progress.clone() };
        let worker = Some(spawn_codec("decode", move || worker.run(decoder, &queue))?);
        Ok(Self { packets: Some(packets), worker, progress, is_skipping: false })
    }

    /// A browser sends one only when it is asked.
    pub fn needs_key_frame(&self) -> bool {
        self.is_skipping || self.progress.is_skipping.load(Ordering::Relaxed)
    }

    /// Fails if the decoder has.
    pub fn push(&mut self, packet: VideoPacket, time: Option<SourceTime>) -> Result<(), String> {
        let Some(packets) = &self.packets else { return Ok(()) };
        let time = time.unwrap_or(*self.progress.newest.lock());
        *self.progress.newest.lock() = time;
        let is_pushed = !self.progress.is_pulled;
        self.is_skipping = is_pushed && (packets.is_full() || (self.is_skipping && !packet.is_key_frame()));
        if self.is_skipping || packets.send((time, packet)).is_ok() {
            return Ok(());
        }
        let outcome = self.worker.take().and_then(|worker| worker.join().ok());
        Err(outcome.and_then(Result::err).unwrap_or("its decoder stopped".into()))
    }

    /// Waits while what has arrived is taken: for a pushed feed, no longer than its `latency`. A remnant that
    /// is too short to start on is never taken, so for a pulled feed the wait ends once nothing moves. Without a `latency`,
    /// it waits for all.
    pub fn play_out(mut self, latency: Option<Span>) {
        let sounds = &self.progress.buffers.sounds;
        self.packets = None;
        let is_pulled = self.progress.is_pulled;
        let patience =
            latency.map_or(Span::millis(i64::MAX), |it| if is_pulled { it + STALLED_AFTER } else { it });
        let is_busy = || match self.progress.pictures_sent.load(Ordering::Relaxed) {
            _ if self.worker.as_ref().is_some_and(|worker| !worker.is_finished()) => true,
            pictures => pictures == 0 && sounds.waiting() > 0,
        };
        let moved = || (self.progress.pictures_sent.load(Ordering::Relaxed), sounds.waiting());
        let (mut since, mut seen) = (Instant::now(), moved());
        while is_busy() && self.progress.is_wanted() && Span::from(since.elapsed()) < patience {
            thread::sleep(POLL);
            if is_pulled && moved() != seen {
                (since, seen) = (Instant::now(), moved());
            }
        }
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        self.progress.is_over.store(true, Ordering::Relaxed);
    }
}

struct Worker {
    intake: Arc<Intake>,
    progress: Arc<Progress>,
}

impl Worker {
    fn run(
        self,
        mut decoder: FeedDecoder,
        packets: &flume::Receiver<Timed<VideoPacket>>,
    ) -> Result<(), String> {
        let mut is_skipping = false;
        for (time, packet) in packets.iter().take_while(|_| self.progress.is_wanted()) {
            is_skipping = self.progress.is_behind(time, TOO_SLOW) || (is_skipping && !packet.is_key_frame());
            self.progress.is_skipping.store(is_skipping, Ordering::Relaxed);
            if !is_skipping {
                self.decode(&mut decoder, Some(&packet))?;
            }
        }
        self.decode(&mut decoder, None)?;
        let mut state = self.progress.state.lock();
        let is_on_air = state
            .buffers
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.pictures, &self.progress.buffers.pictures));
        state.reception.has_all_pictures |= is_on_air;
        Ok(())
    }

    fn decode(&self, decoder: &mut FeedDecoder, packet: Option<&VideoPacket>) -> Result<(), String> {
        for (time, decoded) in decoder.decode(packet).map_err(|error| error.to_string())? {
            self.progress.pictures_sent.fetch_add(1, Ordering::Relaxed);
            let facts = decoder.facts(&decoded);
            let mut state = self.progress.state.lock();
            (state.status.video, state.decoding) = (facts, Some(decoded.path));
            drop(state);
            let Buffers { pictures, captions, .. } = &self.progress.buffers;
            if !decoded.captions.is_empty() {
                captions.push((time, decoded.captions.clone()));
            }
            let picture = self.intake.picture(&decoded).map_err(|error| error.to_string())?;
            while !pictures.wait_for_room(POLL * 5) {
                if !self.progress.is_wanted() {
                    return Ok(());
                }
                // All at once, so that the wait above is paid once for several pictures.
                if self.progress.is_behind(time, UNWATCHED) {
                    pictures.skip();
                }
            }
            pictures.push((time, picture));
        }
        Ok(())
    }
}
