//! A live feed's workers: a thread for each URL connects and reads, and one decodes each connection's pictures. Layers that ask
//! for the same feed on the same device share them.
//!
//! A sender that pushes is never kept waiting: when no player takes pictures or sound, the oldest
//! go. A server that is pulled from (HTTP) is read only as far ahead as the tapes hold.

mod decode;
mod receive;
mod replay;
mod returning;
mod tape;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use lamina_engine::{Feed, FeedSupply, Player, Reception, Tap};
use lamina_gpu::Picture;
use lamina_model::scte35::Section;
use lamina_model::settings::{Clock, Invalid, StreamSource, Tally};
use lamina_model::sound::Sound;
use lamina_model::status::{DecodePath, FeedStatus};
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use self::tape::{Bounds, Reader, Tape};
use super::Opener;
use crate::{Error, about, spawn};

const PICTURES: Bounds = Bounds { ahead: 8, behind: [2, 16] };
/// About 40 s of AAC ahead, which is more than an HLS playlist starts with. Players take sound half a second early.
const SOUNDS: Bounds = Bounds { ahead: 2048, behind: [256, 256] };
/// For captions and cues.
const DATA: Bounds = Bounds { ahead: 64, behind: [0, 64] };

type Cue = (Option<SourceTime>, Section);

/// What one connection brings.
#[derive(Clone)]
struct Tapes {
    pictures: Arc<Tape<(SourceTime, Picture)>>,
    sounds: Arc<Tape<Sound>>,
    captions: Arc<Tape<(SourceTime, Vec<u8>)>>,
    cues: Arc<Tape<Cue>>,
}

impl Tapes {
    fn new() -> Self {
        Self {
            pictures: Tape::new(PICTURES),
            sounds: Tape::new(SOUNDS),
            captions: Tape::new(DATA),
            cues: Tape::new(DATA),
        }
    }
}

/// What the workers post for the players. Nobody holds its lock for longer than a copy takes.
#[derive(Default)]
struct Board {
    reception: Reception,
    /// Of the newest connection.
    tapes: Option<Tapes>,
    /// It is from `backup_url`, and has not ended.
    backup_is_on: bool,
    /// Where a player last was on it, and when.
    playhead: Option<(SourceTime, Instant)>,
    status: FeedStatus,
    decoding: Option<DecodePath>,
    /// One for each player that has played.
    tallies: Vec<Tally>,
    /// The channel and the layer of each player, for the log.
    users: Vec<Arc<(String, Tap)>>,
}

/// Keeps a feed's workers going.
struct Tuner {
    source: StreamSource,
    device: String,
    /// A channel on the manual clock keeps its own time, so it shares with no other.
    only_for: Option<String>,
    board: Arc<Mutex<Board>>,
    stop: Arc<AtomicBool>,
}

impl Drop for Tuner {
    /// The workers notice, and close the socket on their own thread.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// The feeds that are being received.
#[derive(Default)]
pub(crate) struct Feeds(Mutex<Vec<Weak<Tuner>>>);

impl Feeds {
    fn tune(&self, opener: &Opener, source: &StreamSource) -> Result<Supply, Error> {
        let user = (opener.channel.to_owned(), opener.into);
        let only_for = (opener.clock == Clock::Manual).then(|| opener.channel.to_owned());
        let mut all = self.0.lock();
        all.retain(|tuner| tuner.strong_count() > 0);
        let is_it = |tuner: &Arc<Tuner>| {
            tuner.device == opener.device.id()
                && tuner.only_for == only_for
                && tuner.source.is_received_like(source)
        };
        if let Some(tuner) = all.iter().filter_map(Weak::upgrade).find(is_it) {
            return Ok(Supply::new(tuner, user));
        }
        let (board, stop) = Default::default();
        let tuner = Arc::new(Tuner {
            source: source.clone(),
            device: opener.device.id().into(),
            only_for,
            board,
            stop,
        });
        let receiver = receive::Receiver::new(&tuner, opener.device.clone());
        all.push(Arc::downgrade(&tuner));
        let (supply, _about) = (Supply::new(tuner, user), about::layer(opener.channel, opener.into));
        spawn("receive", move || receiver.run())?;
        Ok(supply)
    }
}

pub(crate) fn check_hosts(source: &StreamSource) -> Result<(), Invalid> {
    let mut urls = ["url", "backup_url"].into_iter().zip(source.urls());
    urls.try_for_each(|(field, url)| {
        lamina_media::check_feed_url(url).map_err(|reason| Invalid::new(field, reason))
    })
}

pub(super) fn open(opener: &Opener, source: &StreamSource) -> Result<Player<Picture>, Error> {
    check_hosts(source)?;
    let open_fallback = |fallback| opener.source(fallback).map_err(|error| error.under("fallback"));
    let fallback = source.fallback.as_deref().map(open_fallback).transpose()?;
    let supply = opener.shared.feeds.tune(opener, source)?;
    Ok(Player::Feed(Box::new(Feed::new(Box::new(supply), source.clone(), fallback))))
}

struct Readers {
    connection: u64,
    pictures: Reader<(SourceTime, Picture)>,
    sounds: Reader<Sound>,
    captions: Reader<(SourceTime, Vec<u8>)>,
    cues: Reader<Cue>,
}

struct Supply {
    tuner: Arc<Tuner>,
    readers: Option<Readers>,
    /// What it has posted on the board.
    tally: Option<Tally>,
    user: Arc<(String, Tap)>,
}

impl Supply {
    fn new(tuner: Arc<Tuner>, user: (String, Tap)) -> Self {
        let user = Arc::new(user);
        tuner.board.lock().users.push(user.clone());
        Self { tuner, readers: None, tally: None, user }
    }

    fn post_tally(&mut self, tally: Option<Tally>) {
        if tally != self.tally {
            let tallies = &mut self.tuner.board.lock().tallies;
            if let Some(old) = tallies.iter().position(|&posted| Some(posted) == self.tally) {
                tallies.swap_remove(old);
            }
            tallies.extend(tally);
            self.tally = tally;
        }
    }
}

impl Drop for Supply {
    fn drop(&mut self) {
        self.post_tally(None);
        self.tuner.board.lock().users.retain(|user| !Arc::ptr_eq(user, &self.user));
    }
}

impl FeedSupply<Picture> for Supply {
    fn reception(&mut self) -> Reception {
        let board = self.tuner.board.lock();
        let connection = board.reception.connection;
        let is_new = self.readers.as_ref().is_none_or(|readers| readers.connection != connection);
        if let Some(tapes) = board.tapes.as_ref().filter(|_| is_new) {
            self.readers = Some(Readers {
                connection,
                pictures: tapes.pictures.reader(true),
                sounds: tapes.sounds.reader(true),
                captions: tapes.captions.reader(false),
                cues: tapes.cues.reader(false),
            });
        }
        board.reception
    }

    fn note_tally(&mut self, tally: Tally) {
        self.post_tally(Some(tally));
    }

    fn tally(&self) -> Tally {
        self.tuner.board.lock().tallies.iter().copied().max().unwrap_or_default()
    }

    fn note_playhead(&mut self, playhead: SourceTime) {
        let mut board = self.tuner.board.lock();
        if self.readers.as_ref().is_some_and(|readers| readers.connection == board.reception.connection) {
            board.playhead = Some((playhead, Instant::now()));
        }
    }

    fn last_playhead(&self) -> Option<(SourceTime, Span)> {
        self.tuner.board.lock().playhead.map(|(playhead, when)| (playhead, when.elapsed().into()))
    }

    fn next_picture(&mut self) -> Option<(SourceTime, Picture)> {
        self.readers.as_mut()?.pictures.read()
    }

    fn next_sound(&mut self) -> Option<Sound> {
        self.readers.as_mut()?.sounds.read()
    }

    fn next_captions(&mut self) -> Option<(SourceTime, Vec<u8>)> {
        self.readers.as_mut()?.captions.read()
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.readers.as_mut()?.cues.read()
    }

    fn report(&self) -> FeedStatus {
        FeedStatus { layers: Arc::strong_count(&self.tuner), ..self.tuner.board.lock().status.clone() }
    }

    fn decoding(&self) -> Option<DecodePath> {
        self.tuner.board.lock().decoding
    }
}
