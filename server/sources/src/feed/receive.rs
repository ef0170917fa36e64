//! Connects, reads, and connects again, for as long as the feed is wanted. `url` is always tried. `backup_url` has a
//! thread of its own from when `url` fails until it is back on air.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lamina_common::{about, contain, injected_fault, spawn};
use lamina_device::{Intake, OpenDevice};
use lamina_engine::{Received, Reception};
use lamina_media::{Arrival, Connection, Decoding, FeedDecoder};
use lamina_model::settings::{Protocol, StreamSource, StreamUrl};
use lamina_model::time::{SourceTime, Span};
use parking_lot::{FairMutex, Mutex};

use super::decode::{Decoder, POLL};
use super::replay::{ReplayCheck, ReplayGuard};
use super::returning::{Trial, next_wait};
use super::state::{Buffers, FeedState};

/// From the start of one try to the next. It doubles with each failure.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// A track this far behind the other has stopped, and is not waited for.
const MOST_SKEW: Span = Span::millis(1000);
/// What a decoder holds back, and gives up once the feed has ended.
const LAST_PICTURES: Span = Span::millis(400);
const BITRATE_OVER: Span = Span::millis(2000);

/// What the receivers of both URLs share.
struct Feed {
    source: StreamSource,
    device: Arc<OpenDevice>,
    state: Arc<Mutex<FeedState>>,
    replay: Mutex<ReplayGuard>,
    /// For two that listen on one port, which take turns.
    port: Option<FairMutex<()>>,
}

/// Of one URL.
pub(super) struct Receiver {
    feed: Arc<Feed>,
    url: StreamUrl,
    is_backup: bool,
    stop: Arc<AtomicBool>,
    /// While `url` is down.
    backup: Option<Backup>,
    return_after: Span,
    /// Of the connection, and whether it replaced the backup.
    on_air_since: Option<(Instant, bool)>,
    /// The cause of this outage that was logged last.
    logged: Option<String>,
}

/// Dropping it stops the backup's receiver.
struct Backup(Arc<AtomicBool>);

impl Drop for Backup {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Receiver {
    pub fn new(
        source: &StreamSource,
        device: Arc<OpenDevice>,
        state: Arc<Mutex<FeedState>>,
        stop: Arc<AtomicBool>,
    ) -> Self {
        let port_of = |url: &StreamUrl| url.listens().then(|| url.address().port());
        let shares_port = source
            .backup_url
            .as_ref()
            .and_then(port_of)
            .is_some_and(|port| Some(port) == port_of(&source.url));
        let feed = Feed {
            source: source.clone(),
            device,
            state,
            replay: Mutex::default(),
            port: shares_port.then(FairMutex::default),
        };
        Self::of(Arc::new(feed), &source.url, false, stop)
    }

    fn of(feed: Arc<Feed>, url: &StreamUrl, is_backup: bool, stop: Arc<AtomicBool>) -> Self {
        let (url, return_after) = (url.clone(), Span::from_seconds(feed.source.return_after_s));
        Self { feed, url, is_backup, stop, backup: None, return_after, on_air_since: None, logged: None }
    }

    pub fn run(mut self) {
        let mut retry = FIRST_RETRY;
        while !self.is_stopped() {
            let began = Instant::now();
            let Err(error) = contain("receiver", || self.receive()).flatten();
            if self.is_stopped() {
                return;
            }
            self.note_error(&error);
            if let Some((since, has_returned)) = self.on_air_since.take() {
                retry = FIRST_RETRY;
                self.feed.state.lock().backup_is_on = false;
                if has_returned {
                    let usual = Span::from_seconds(self.feed.source.return_after_s);
                    self.return_after = next_wait(usual, self.return_after, since.elapsed().into());
                }
            }
            self.start_backup();
            while began.elapsed() < retry && !self.is_stopped() {
                thread::sleep(POLL);
            }
            retry = (retry * 2).min(LONGEST_RETRY);
        }
    }

    fn start_backup(&mut self) {
        if let (Some(url), false, None) = (&self.feed.source.backup_url, self.is_backup, &self.backup) {
            let receiver = Self::of(self.feed.clone(), url, true, Arc::default());
            let backup = Backup(receiver.stop.clone());
            // With no thread to be had, it is tried again after the next failure.
            self.backup = spawn("receive", move || receiver.run()).ok().map(|_| backup);
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether it would replace the backup.
    fn is_returning(&self) -> bool {
        !self.is_backup && self.feed.state.lock().backup_is_on
    }

    /// Once for each layer that shows the feed.
    fn log(&self, line: impl Fn()) {
        let mut users = self.feed.state.lock().users.clone();
        users.sort();
        users.dedup_by(|one, other| (&one.0, one.1) == (&other.0, other.1));
        for user in users {
            let _about = about::layer(&user.0, user.1.layer());
            line();
        }
    }

    fn note_error(&mut self, error: &str) {
        let (error, mut state) = (self.url.scrub(error), self.feed.state.lock());
        state.status.last_error =
            Some(if self.is_backup { format!("backup_url: {error}") } else { error.clone() });
        if self.on_air_since.is_some() {
            state.status.bitrate = 0;
        }
        drop(state);
        // Once for each cause, not for each try.
        if self.logged.replace(error.clone()).as_ref() != Some(&error) {
            self.log(|| tracing::warn!(url = %self.url, error, "a feed is down"));
        }
    }

    fn open(&self, decoding: &Decoding) -> Result<(Connection, Option<FeedDecoder>), String> {
        let _turn = self.feed.port.as_ref().map(FairMutex::lock);
        Connection::open(&self.url, &self.feed.source, decoding, &self.stop)
            .map_err(|error| error.to_string())
    }

    /// Opens a connection that may go on air. While the backup plays, it must pass its trial first.
    fn open_steady(
        &self,
        decoding: &Decoding,
        (trial, began): (&mut Option<Trial>, &mut Instant),
    ) -> Result<(Connection, Option<FeedDecoder>), String> {
        let (mut connection, decoder) = self.open(decoding)?;
        if !self.is_returning() {
            return Ok((connection, decoder));
        }
        *began = Instant::now();
        let trial = trial.insert(Trial::new(
            self.return_after,
            self.feed.source.latency(),
            connection.is_segmented(),
        ));
        let mut progress = TrackProgress { has_video: decoder.is_some(), ..TrackProgress::default() };
        while self.is_returning() {
            let received = progress.add(&connection.read().map_err(|error| error.to_string())?, false);
            if received.is_some_and(|received| trial.has_passed(received.to, began.elapsed().into())) {
                break;
            }
        }
        if connection.is_segmented() {
            // It has been read up to its newest segment, which would leave nothing in hand.
            drop((connection, decoder));
            return self.open(decoding);
        }
        connection.skip_to_key_frame();
        Ok((connection, decoder))
    }

    /// One connection, from first to last. Fails with why it ended.
    fn receive(&mut self) -> Result<Infallible, String> {
        let (feed, is_pulled) = (self.feed.clone(), self.url.protocol() == Protocol::Http);
        let (intake, decoding) = Intake::open(&feed.device, false).map_err(|error| error.to_string())?;
        let (mut trial, mut began) = (None, Instant::now());
        let (mut connection, decoder) = self.open_steady(&decoding, (&mut trial, &mut began))?;
        let trial = trial.unwrap_or(Trial::new(Span::ZERO, feed.source.latency(), false));
        // One that returns is live, even if it brings what the backup has brought too.
        let mut check = (!self.is_returning()).then(ReplayCheck::new);
        let mut progress = TrackProgress { has_video: decoder.is_some(), ..TrackProgress::default() };
        let (most_behind, buffers) = ((!is_pulled).then(|| feed.source.latency()), Buffers::new());
        let mut decoder =
            Decoder::start(decoder, (intake, buffers.clone()), &feed.state, &self.stop, most_behind)
                .map_err(|error| error.to_string())?;
        let error = loop {
            injected_fault("receiver")?;
            let mut arrival = match connection.read() {
                Ok(arrival) if is_pulled && feed.replay.lock().is_replay(&arrival, &mut check) => {
                    continue;
                }
                Ok(arrival) => arrival,
                Err(error) => break error.to_string(),
            };
            for sound in arrival.sounds.drain(..) {
                while is_pulled && !buffers.sounds.wait_for_room(POLL) && !self.is_stopped() {}
                buffers.sounds.push(sound);
            }
            if let Err(error) =
                arrival.video.take().map_or(Ok(()), |packet| decoder.push(packet, arrival.playable_to))
            {
                break error;
            }
            arrival.cues.drain(..).for_each(|cue| buffers.cues.push(cue));
            let Some(received) = progress.add(&arrival, is_pulled) else { continue };
            let (is_new, mut start) = (self.on_air_since.is_none(), None);
            if is_new && self.is_returning() {
                let first = if progress.has_video {
                    buffers.pictures.oldest().map(|(time, _)| time)
                } else {
                    progress.from
                };
                start = first.filter(|&first| trial.is_due(first, received.to, began.elapsed().into()));
                if start.is_none() {
                    continue;
                }
            }
            let mut state = feed.state.lock();
            // Under the lock, so that a backup which has been replaced posts no more.
            if self.is_stopped() {
                return Err("it is no longer wanted".into());
            }
            if is_new {
                (state.buffers, state.playhead) =
                    (Some(buffers.clone()), start.map(|start| (start, Instant::now())));
                state.status.connections += 1;
                (state.status.using_backup, state.status.audio) = (self.is_backup, connection.audio_facts());
                (state.backup_is_on, self.backup, self.logged) = (self.is_backup, None, None);
                self.on_air_since = Some((Instant::now(), start.is_some()));
            }
            state.status.bitrate = progress.bitrate;
            state.reception = Reception {
                connection: state.status.connections,
                received: Some(received),
                jump: connection.last_sound_jump(),
            };
            drop(state);
            if is_new {
                self.log(
                    || tracing::info!(url = %self.url, is_backup = self.is_backup, "a feed has connected"),
                );
            }
        };
        // Frees the port, and lets the sender know, while what has arrived plays out.
        drop(connection);
        if self.on_air_since.is_some() && !self.is_stopped() {
            self.note_error(&error);
            if let Some(received) = &mut feed.state.lock().reception.received {
                received.to += LAST_PICTURES;
            }
            decoder.play_out(feed.source.latency());
        }
        Err(error)
    }
}

/// How far each track of a connection has come.
#[derive(Default)]
struct TrackProgress {
    has_video: bool,
    from: Option<SourceTime>,
    video_to: Option<SourceTime>,
    sound_to: Option<SourceTime>,
    /// Bytes since a point in the feed's own time, which bursts do not distort.
    counted: Option<(SourceTime, usize)>,
    bitrate: u64,
}

impl TrackProgress {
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
