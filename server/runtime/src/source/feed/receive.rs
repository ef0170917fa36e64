//! Connects, reads, and connects again, for as long as the feed is wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lamina_engine::{Received, Reception};
use lamina_media::{Arrival, Connection};
use lamina_model::settings::{Protocol, StreamSource, StreamUrl};
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use super::decode::{Decoder, POLL};
use super::replay::ReplayGuard;
use super::{Board, Tapes, Tuner};
use crate::OpenDevice;
use crate::fault::{contain, may_panic};
use crate::source::intake::Intake;

/// From the start of one try to the next. It doubles with each failure.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// A track this far behind the other has stopped, and is not waited for.
const MOST_SKEW: Span = Span::millis(1000);
/// What a decoder holds back, and gives up once the feed has ended.
const LAST_PICTURES: Span = Span::millis(400);
const BITRATE_OVER: Span = Span::millis(2000);

pub(super) struct Receiver {
    source: StreamSource,
    device: Arc<OpenDevice>,
    board: Arc<Mutex<Board>>,
    stop: Arc<AtomicBool>,
    replay: ReplayGuard,
}

impl Receiver {
    pub fn new(tuner: &Tuner, device: Arc<OpenDevice>) -> Self {
        let (source, board, stop) = (tuner.source.clone(), tuner.board.clone(), tuner.stop.clone());
        Self { source, device, board, stop, replay: ReplayGuard::default() }
    }

    pub fn run(mut self) {
        let urls: Vec<StreamUrl> = self.source.urls().cloned().collect();
        let (mut retry, mut is_down) = (FIRST_RETRY, false);
        for (index, url) in urls.iter().enumerate().cycle() {
            let (began, connections) = (Instant::now(), self.board.lock().status.connections);
            let (Ok(error) | Err(error)) = contain("receiver", || self.receive(url, index > 0));
            let error = url.scrub(&error);
            if self.is_stopped() {
                return;
            }
            if self.board.lock().status.connections > connections {
                (retry, is_down) = (FIRST_RETRY, false);
            }
            // Once for each outage, not for each try.
            if !std::mem::replace(&mut is_down, true) {
                tracing::warn!(%url, error, "a feed is down");
            }
            self.note_error(index > 0, &error);
            while began.elapsed() < retry && !self.is_stopped() {
                thread::sleep(POLL);
            }
            retry = (retry * 2).min(LONGEST_RETRY);
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn note_error(&self, is_backup: bool, error: &str) {
        let mut board = self.board.lock();
        board.status.last_error = Some(if is_backup { format!("backup_url: {error}") } else { error.into() });
        board.status.bitrate = 0;
    }

    /// One connection, from first to last. Returns why it ended.
    fn receive(&mut self, url: &StreamUrl, is_backup: bool) -> String {
        let is_pulled = url.protocol() == Protocol::Http;
        self.replay.connect();
        let (intake, decoding) = match Intake::open(&self.device, false) {
            Ok(opened) => opened,
            Err(error) => return error.to_string(),
        };
        let (mut connection, decoder) = match Connection::open(url, &self.source, &decoding, &self.stop) {
            Ok(opened) => opened,
            Err(error) => return error.to_string(),
        };
        let mut progress = Progress { has_video: decoder.is_some(), ..Progress::default() };
        let most_behind = (!is_pulled).then(|| self.source.latency());
        let tapes = Tapes::new();
        let mut decoder =
            match Decoder::start(decoder, (intake, tapes.clone()), &self.board, &self.stop, most_behind) {
                Ok(started) => started,
                Err(error) => return error.to_string(),
            };
        let mut unposted = Some(tapes.clone());
        let error = loop {
            may_panic("receiver");
            let mut arrival = match connection.read() {
                Ok(arrival) if is_pulled && self.replay.is_replay(&arrival) => continue,
                Ok(arrival) => arrival,
                Err(error) => break error.to_string(),
            };
            for sound in arrival.sounds.drain(..) {
                while is_pulled && !tapes.sounds.wait_for_room(POLL) && !self.is_stopped() {}
                tapes.sounds.push(sound);
            }
            if let Err(error) =
                arrival.video.take().map_or(Ok(()), |packet| decoder.push(packet, arrival.playable_to))
            {
                break error;
            }
            arrival.cues.drain(..).for_each(|cue| tapes.cues.push(cue));
            let Some(received) = progress.add(&arrival, is_pulled) else { continue };
            let new = unposted.take().inspect(|_| tracing::info!(%url, "a feed has connected"));
            let mut board = self.board.lock();
            if new.is_some() {
                (board.tapes, board.playhead) = (new, None);
                board.status.connections += 1;
                (board.status.using_backup, board.status.audio) = (is_backup, connection.audio_facts());
            }
            board.status.bitrate = progress.bitrate;
            board.reception = Reception {
                connection: board.status.connections,
                received: Some(received),
                jump: connection.last_sound_jump(),
            };
        };
        // Frees the port, and lets the sender know, while what has arrived plays out.
        drop(connection);
        if unposted.is_none() {
            self.note_error(is_backup, &url.scrub(&error));
            if let Some(received) = &mut self.board.lock().reception.received {
                received.to += LAST_PICTURES;
            }
            decoder.play_out(self.source.latency());
        }
        error
    }
}

/// How far each track of a connection has come.
#[derive(Default)]
struct Progress {
    has_video: bool,
    from: Option<SourceTime>,
    video_to: Option<SourceTime>,
    sound_to: Option<SourceTime>,
    /// Bytes since a point in the feed's own time, which bursts do not distort.
    counted: Option<(SourceTime, usize)>,
    bitrate: u64,
}

impl Progress {
    /// `None` until there is something to play.
    fn add(&mut self, arrival: &Arrival, is_pulled: bool) -> Option<Received> {
        let track = if arrival.is_video { &mut self.video_to } else { &mut self.sound_to };
        *track = arrival.playable_to.max(*track);
        let to = match (self.video_to, self.sound_to) {
            (Some(video), Some(sound)) if (video - sound).abs() > MOST_SKEW => video.max(sound),
            (Some(video), sound) => sound.map_or(video, |sound| sound.min(video)),
            (None, sound) => sound.filter(|_| !self.has_video)?,
        };
        let (since, bytes) = self.counted.get_or_insert((to, 0));
        *bytes += arrival.bytes;
        if to - *since >= BITRATE_OVER {
            self.bitrate = (*bytes as f64 * 8.0 / (to - *since).seconds()) as u64;
            self.counted = Some((to, 0));
        }
        Some(Received { from: *self.from.get_or_insert(to), to, is_pulled })
    }
}
