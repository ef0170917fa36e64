//! Connects, reads, and connects again, for as long as the feed is wanted. `url` is always tried. `backup_url` has a
//! thread of its own from when `url` fails until it is back on air.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lamina_common::{about, contain, injected_fault, spawn};
use lamina_device::{Intake, OpenDevice};
use lamina_engine::{Received, Reception};
use lamina_media::{Connection, Decoding, FeedDecoder, Kind, Priority};
use lamina_model::settings::{StreamSource, StreamUrl};
use lamina_model::time::{SourceTime, Span};
use parking_lot::{FairMutex, Mutex};

use super::decode::{Decoder, POLL};
use super::progress::TrackProgress;
use super::replay::{ReplayCheck, ReplayGuard};
use super::returning::{Trial, next_wait};
use super::state::{Buffers, FeedState};

/// From the start of one try to the next. It doubles with each failure.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// What a decoder holds back, and gives up once the feed has ended.
const LAST_PICTURES: Span = Span::millis(400);
/// The feed that it replaces holds the port until the change has landed. That is no fault.
const PORT_FREED_WITHIN: Duration = Duration::from_secs(1);
const ENDED: &str = "the sender ended the stream";

/// What the receivers of both URLs share.
struct Feed {
    source: StreamSource,
    device: Arc<OpenDevice>,
    /// Of the layer that asked for it first. Connecting again does not make it a newcomer.
    priority: Priority,
    state: Arc<Mutex<FeedState>>,
    began: Instant,
    replay: Mutex<ReplayGuard>,
    /// For two that listen on one port and cannot be told apart there, which take turns.
    port: Option<FairMutex<()>>,
}

/// Of one URL.
pub(super) struct Receiver {
    feed: Arc<Feed>,
    url: StreamUrl,
    is_backup: bool,
    stop: Arc<AtomicBool>,
    /// Where it is played from if it is finite. `None` once it has been played to its end, or has proved to be live.
    start: Option<Span>,
    has_ended: bool,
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
        (source, start): (&StreamSource, Span),
        (device, priority): (Arc<OpenDevice>, Priority),
        state: Arc<Mutex<FeedState>>,
        stop: Arc<AtomicBool>,
    ) -> Self {
        let entrance = |url: &StreamUrl| {
            let name = url.option("streamid").map_or(url.address().path().into(), String::from);
            url.listens().then(|| (url.protocol(), url.address().port(), name))
        };
        let shares_port = entrance(&source.url)
            .is_some_and(|own| source.backup_url.as_ref().and_then(entrance) == Some(own));
        let feed = Feed {
            source: source.clone(),
            device,
            priority,
            state,
            began: Instant::now(),
            replay: Mutex::default(),
            port: shares_port.then(FairMutex::default),
        };
        Self { start: Some(start), ..Self::of(Arc::new(feed), &source.url, false, stop) }
    }

    fn of(feed: Arc<Feed>, url: &StreamUrl, is_backup: bool, stop: Arc<AtomicBool>) -> Self {
        let (url, return_after) = (url.clone(), Span::from_seconds(feed.source.return_after_s));
        Self {
            feed,
            url,
            is_backup,
            stop,
            start: Some(Span::ZERO),
            has_ended: false,
            backup: None,
            return_after,
            on_air_since: None,
            logged: None,
        }
    }

    /// If its user has joined a `shared` feed, it is needed only should that turn out to be finite.
    pub fn run_unless_shared(self, shared: Option<Arc<Mutex<FeedState>>>) {
        while !self.is_stopped() {
            match shared.as_ref().map_or(Some(true), |shared| shared.lock().began_finite) {
                Some(true) => return self.run(),
                Some(false) => return,
                None => thread::sleep(POLL),
            }
        }
    }

    fn run(mut self) {
        let mut retry = FIRST_RETRY;
        while !self.is_stopped() {
            let began = Instant::now();
            let outcome = contain("receiver", || self.receive()).flatten();
            if self.is_stopped() {
                return;
            }
            outcome.as_ref().err().filter(|_| !self.has_ended).inspect(|error| self.note_error(error));
            if let Some((since, has_returned)) = self.on_air_since.take() {
                retry = FIRST_RETRY;
                let mut state = self.feed.state.lock();
                state.backup_is_on = false;
                state.status.waiting_for_caller |= self.url.listens() && !self.is_backup;
                drop(state);
                if has_returned {
                    let usual = Span::from_seconds(self.feed.source.return_after_s);
                    self.return_after = next_wait(usual, self.return_after, since.elapsed().into());
                }
            }
            // A playlist that has ended may yet go live again, but a file will not.
            if outcome.is_ok_and(|kind| !kind.is_segmented) {
                return;
            } else if !self.has_ended {
                self.start_backup();
            }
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
            (state.status.bitrate, state.status.fault) = (0, None);
        } else if !state.backup_is_on {
            state.status.fault = None;
        }
        drop(state);
        // Once for each cause, not for each try.
        if self.logged.replace(error.clone()).as_ref() != Some(&error) {
            self.log(|| tracing::warn!(url = %self.url, error, "a feed is down"));
        }
    }

    fn open(&self, decoding: &Decoding) -> Result<(Connection, FeedDecoder), String> {
        let other_tracks = self.feed.state.lock().other_tracks.clone();
        let _turn = self.feed.port.as_ref().map(FairMutex::lock);
        loop {
            let opened = match self.url.is_named() {
                true => Connection::over(
                    super::named::connect(&self.url)?,
                    &self.feed.source,
                    decoding,
                    &self.stop,
                ),
                false => Connection::open(
                    (&self.url, &self.feed.source),
                    self.start,
                    (decoding, &other_tracks),
                    &self.stop,
                ),
            };
            if opened.is_err()
                && self.url.receives_on_a_port()
                && self.feed.began.elapsed() < PORT_FREED_WITHIN
                && !self.is_stopped()
            {
                thread::sleep(POLL);
                continue;
            }
            if !self.is_backup {
                let lacks_a_caller = opened.as_ref().is_err_and(|error| error.is_lack_of_a_caller());
                self.feed.state.lock().status.waiting_for_caller = lacks_a_caller;
            }
            return opened.map_err(|error| error.to_string());
        }
    }

    /// Opens a connection that may go on air. While the backup plays, it must pass its trial first.
    fn open_steady(
        &self,
        decoding: &Decoding,
        (trial, began): (&mut Option<Trial>, &mut Instant),
    ) -> Result<(Connection, FeedDecoder), String> {
        let (mut connection, decoder) = self.open(decoding)?;
        // A file has no steadiness to prove, and a trial would use it up.
        if !self.is_returning() || connection.kind.is_finite {
            return Ok((connection, decoder));
        }
        *began = Instant::now();
        let trial = trial.insert(Trial::new(
            self.return_after,
            self.feed.state.lock().latency(),
            connection.kind.is_segmented,
        ));
        let mut progress = TrackProgress::default();
        while self.is_returning() {
            let arrival = connection.read().map_err(|error| error.to_string())?.ok_or(ENDED)?;
            let received = progress.add(&arrival, &connection);
            if received.is_some_and(|received| trial.has_passed(received.to, began.elapsed().into())) {
                break;
            }
        }
        if connection.kind.is_segmented {
            // It has been read up to its newest segment, which would leave nothing in hand.
            drop((connection, decoder));
            return self.open(decoding);
        }
        connection.skip_to_key_frame();
        Ok((connection, decoder))
    }

    /// One connection, from first to last. Fails with why it ended, unless it was finite and has been played to its end.
    fn receive(&mut self) -> Result<Kind, String> {
        let feed = self.feed.clone();
        let (intake, decoding) = Intake::open(&feed.device, false);
        let decoding = decoding.sharing(feed.priority.clone());
        let (mut trial, mut began) = (None, Instant::now());
        let (mut connection, decoder) = self.open_steady(&decoding, (&mut trial, &mut began))?;
        let trial = trial.unwrap_or(Trial::new(Span::ZERO, feed.state.lock().latency(), false));
        // One that returns is live, even if it brings what the backup has brought too.
        let mut check = (!self.is_returning()).then(ReplayCheck::new);
        let kind @ Kind { is_pulled, is_finite, .. } = connection.kind;
        let mut progress = TrackProgress::default();
        progress.from = self.start.filter(|_| is_finite).map(SourceTime::at);
        let buffers = Buffers::new(connection.subtitles.clone());
        let mut decoder =
            Decoder::start(decoder, (intake, buffers.clone()), &feed.state, &self.stop, is_pulled)
                .map_err(|error| error.to_string())?;
        let mut tally_shown = None;
        let outcome = loop {
            injected_fault("receiver")?;
            if let Some(sender) = connection.sender() {
                let tally = feed.state.lock().tally();
                if tally_shown.replace(tally) != Some(tally) {
                    sender.show_tally(tally);
                }
                if decoder.needs_key_frame() {
                    sender.ask_for_key_frame();
                }
            }
            let mut arrival = match connection.read() {
                Ok(Some(arrival))
                    if is_pulled && !is_finite && feed.replay.lock().is_replay(&arrival, &mut check) =>
                {
                    continue;
                }
                Ok(Some(arrival)) => arrival,
                Ok(None) => break connection.end().filter(|_| is_finite).ok_or(ENDED.into()),
                Err(error) => break Err(error.to_string()),
            };
            for sound in arrival.sounds.drain(..) {
                while is_pulled && !buffers.sounds.wait_for_room(POLL) && !self.is_stopped() {}
                buffers.sounds.push(sound);
            }
            if let Err(error) =
                arrival.video.take().map_or(Ok(()), |packet| decoder.push(packet, arrival.playable_to))
            {
                break Err(error);
            }
            arrival.cues.drain(..).for_each(|cue| buffers.cues.push(cue));
            let fault = connection.fault();
            self.note_fault(fault);
            let Some(received) = progress.add(&arrival, &connection) else { continue };
            let (is_new, mut start) = (self.on_air_since.is_none(), None);
            if is_new && self.is_returning() {
                let first = if connection.has_picture() {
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
                state.status.using_backup = self.is_backup;
                state.began_finite.get_or_insert(is_finite);
                // What a live sender leaves behind when it stops is not played again.
                (self.start, self.has_ended) = (self.start.filter(|_| is_finite), false);
                (state.backup_is_on, self.backup, self.logged) = (self.is_backup, None, None);
                self.on_air_since = Some((Instant::now(), start.is_some()));
            }
            (state.status.bitrate, state.status.audio) = (progress.bitrate, connection.audio_facts());
            state.reception = Reception {
                connection: state.status.connections,
                received: Some(received),
                jump: connection.last_sound_jump(),
                has_picture: connection.has_picture(),
                is_finite,
                has_all_pictures: false,
                end: None,
                ..state.reception
            };
            drop(state);
            if is_new {
                self.log(
                    || tracing::info!(url = %self.url, is_backup = self.is_backup, "a feed has connected"),
                );
            }
        };
        if outcome.is_ok() {
            self.note_fault(connection.truncation());
        }
        // Frees the port, and lets the sender know, while what has arrived plays out.
        drop(connection);
        if self.on_air_since.is_none() || self.is_stopped() {
            return Err(outcome.err().unwrap_or(ENDED.into()));
        }
        outcome.as_ref().err().inspect(|error| self.note_error(error));
        self.has_ended = outcome.is_ok();
        if let Reception { received: Some(Received { to, .. }), end, .. } = &mut feed.state.lock().reception {
            // The end of a backup is not that of the feed.
            *end = outcome.as_ref().ok().copied().filter(|_| !self.is_backup);
            *to = outcome.as_ref().map_or(if is_finite { *to } else { *to + LAST_PICTURES }, |end| *end);
        }
        let latency = feed.state.lock().latency();
        decoder.play_out((!self.has_ended).then_some(latency));
        // One that has broken off goes on from where it was.
        let playhead = feed.state.lock().playhead.map(|(playhead, _)| playhead.since_zero());
        self.start = self.start.filter(|_| !self.has_ended).map(|start| playhead.unwrap_or(start));
        outcome.map(|_| kind)
    }

    /// Only of the connection that is on air, or would be.
    fn note_fault(&self, fault: Option<String>) {
        let mut state = self.feed.state.lock();
        if state.status.fault != fault && (self.on_air_since.is_some() || !state.backup_is_on) {
            state.status.fault = fault.clone();
            drop(state);
            fault.inspect(|fault| {
                self.log(|| tracing::warn!(url = %self.url, fault, "a feed lacks its picture or its sound"))
            });
        }
    }
}
