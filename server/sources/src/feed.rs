//! A live feed's workers: a thread for each URL connects and reads, and one decodes each connection's pictures. Layers that ask
//! for the same feed on the same device share them.
//!
//! A sender that pushes is never kept waiting: when no player takes pictures or sound, the oldest
//! go. A server that is pulled from (HTTP) is read only as far ahead as the buffers hold.

pub(crate) mod buffer;
pub(crate) mod decode;
pub(crate) mod inspect;
pub(crate) mod named;
pub(crate) mod progress;
pub(crate) mod receive;
pub(crate) mod replay;
pub(crate) mod returning;
pub(crate) mod state;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use lamina_common::{about, spawn};
use lamina_device::OpenDevice;
use lamina_engine::{FeedSupply, Reception, Tap};
use lamina_gpu::Picture;
use lamina_media::{FeedCue, OtherTracks, Priority, SubtitleQueue};
use lamina_model::Error;
use lamina_model::settings::{Clock, Invalid, Protocol, StreamSource, Tally};
use lamina_model::sound::Sound;
use lamina_model::status::{DecodePath, FeedStatus};
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use self::buffer::Reader;
use self::state::FeedState;

/// Keeps a feed's workers going.
struct Tuner {
    source: StreamSource,
    device: Arc<OpenDevice>,
    /// A channel on the manual clock keeps its own time, so it shares with no other.
    only_for: Option<String>,
    state: Arc<Mutex<FeedState>>,
    stop: Arc<AtomicBool>,
}

impl Tuner {
    /// With its last user it stops. The workers notice, and close the socket on their own thread.
    fn remove_users(&self, is_it: impl Fn(&Arc<(String, Tap, Instant)>) -> bool) {
        let mut state = self.state.lock();
        state.users.retain(|user| !is_it(user));
        state.choose_latency();
        self.stop.fetch_or(state.users.is_empty(), Ordering::Relaxed);
    }
}

/// The feeds that are being received.
#[derive(Default)]
pub struct Feeds(Mutex<Vec<Weak<Tuner>>>);

impl Feeds {
    pub(crate) fn release(&self, channel: &str, before: Instant) {
        let is_it = |user: &Arc<(String, Tap, Instant)>| user.0 == channel && user.2 < before;
        self.0.lock().iter().filter_map(Weak::upgrade).for_each(|tuner| tuner.remove_users(is_it));
    }

    /// For a layer or a cue of a channel. A finite feed is played from `start`.
    pub fn tune(
        &self,
        (source, start): (&StreamSource, Span),
        device: &Arc<OpenDevice>,
        clock: Clock,
        (channel, into): (&str, Tap),
        (other_tracks, priority): (OtherTracks, Priority),
    ) -> Result<Box<dyn FeedSupply<Picture>>, Error> {
        let _blame = suspect_of_feed(source)
            .blame()
            .map_err(|reason| Invalid::new("url", format!("{reason}; PUT it on a layer to try it again")))?;
        let (user, only_for) = (
            (channel.to_owned(), into, Instant::now()),
            (clock == Clock::Manual).then(|| channel.to_owned()),
        );
        let mut all = self.0.lock();
        all.retain(|tuner| tuner.upgrade().is_some_and(|tuner| !tuner.stop.load(Ordering::Relaxed)));
        let is_it = |tuner: &Arc<Tuner>| {
            let state = tuner.state.lock();
            // A port has room for one connection, and a change to a layer's latency should not cost it its own.
            let is_own = state.users.iter().all(|user| user.0 == channel && user.1.layer() == into.layer());
            let may_change_latency =
                source.url.receives_on_a_port() || (is_own && source.url.protocol() != Protocol::Http);
            Arc::ptr_eq(&tuner.device, device)
                && tuner.only_for == only_for
                && tuner.source.is_received_like(source)
                && (state.latency() == source.latency() || may_change_latency)
                && state.began_finite != Some(true)
        };
        let joined = all
            .iter()
            .filter_map(Weak::upgrade)
            .find(is_it)
            .map(|tuner| Supply::new(tuner, user.clone(), &other_tracks));
        // Its last user may have left just before.
        let joined = joined.filter(|supply| !supply.tuner.stop.load(Ordering::Relaxed));
        let may_be_finite = |supply: &Supply| {
            source.urls().any(|url| url.protocol() == Protocol::Http)
                && supply.tuner.state.lock().began_finite != Some(false)
        };
        let joined = match joined {
            Some(supply) if !may_be_finite(&supply) => return Ok(Box::new(supply)),
            joined => joined,
        };
        let (state, stop) = (Arc::new(FeedState::new(source).into()), Arc::default());
        let tuner = Arc::new(Tuner { source: source.clone(), device: device.clone(), only_for, state, stop });
        let receiver = receive::Receiver::new(
            (source, start),
            (device.clone(), priority),
            tuner.state.clone(),
            tuner.stop.clone(),
        );
        all.push(Arc::downgrade(&tuner));
        let (own, _about) = (Supply::new(tuner, user, &other_tracks), about::layer(channel, into.layer()));
        let shared = joined.as_ref().map(|joined| joined.tuner.state.clone());
        spawn("receive", move || receiver.run_unless_shared(shared))?;
        Ok(Box::new(match joined {
            Some(mut joined) => {
                joined.if_finite = Some(own.into());
                joined
            }
            None => own,
        }))
    }
}

pub fn suspect_of_feed(source: &StreamSource) -> lamina_media::Suspect {
    lamina_media::Suspect::feed(source.url.address().as_str())
}

pub fn check_hosts(source: &StreamSource) -> Result<(), Invalid> {
    let mut urls =
        [if source.url.is_named() { "address" } else { "url" }, "backup_url"].into_iter().zip(source.urls());
    urls.try_for_each(|(field, url)| {
        lamina_media::check_feed_url(url).map_err(|reason| Invalid::new(field, reason))
    })
}

struct Readers {
    connection: u64,
    pictures: Reader<(SourceTime, Picture)>,
    sounds: Reader<Sound>,
    captions: Reader<(SourceTime, Vec<u8>)>,
    cues: Reader<FeedCue>,
    subtitles: SubtitleQueue,
}

struct Supply {
    tuner: Arc<Tuner>,
    readers: Option<Readers>,
    /// What it has posted on the state.
    tally: Option<Tally>,
    user: Arc<(String, Tap, Instant)>,
    /// Its channel's. Once any user wants them, the feed brings them for as long as it runs.
    other_tracks: OtherTracks,
    /// It has joined a feed that may yet turn out to be finite, and then needs this one of its own.
    if_finite: Option<Box<Supply>>,
}

impl Supply {
    fn new(tuner: Arc<Tuner>, user: (String, Tap, Instant), other_tracks: &OtherTracks) -> Self {
        let user = Arc::new(user);
        let mut state = tuner.state.lock();
        state.users.push(user.clone());
        state.add_wish(other_tracks);
        drop(state);
        Self { tuner, readers: None, tally: None, user, other_tracks: other_tracks.clone(), if_finite: None }
    }

    fn post_tally(&mut self, tally: Option<Tally>) {
        if tally != self.tally {
            let tallies = &mut self.tuner.state.lock().tallies;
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
        self.tuner.remove_users(|user| Arc::ptr_eq(user, &self.user));
    }
}

impl FeedSupply<Picture> for Supply {
    fn reception(&mut self) -> Reception {
        let state = self.tuner.state.lock();
        if let Some(is_finite) = state.began_finite
            && let Some(own) = self.if_finite.take().filter(|_| is_finite)
        {
            drop(state);
            *self = *own;
            return self.reception();
        }
        state.add_wish(&self.other_tracks);
        let connection = state.reception.connection;
        let is_new = self.readers.as_ref().is_none_or(|readers| readers.connection != connection);
        if let Some(buffers) = state.buffers.as_ref().filter(|_| is_new) {
            self.readers = Some(Readers {
                connection,
                pictures: buffers.pictures.reader(true),
                sounds: buffers.sounds.reader(true),
                captions: buffers.captions.reader(false),
                cues: buffers.cues.reader(false),
                subtitles: buffers.subtitles.clone(),
            });
        }
        state.reception
    }

    fn set_latency(&mut self, latency: Span) {
        self.tuner.state.lock().ask_for_latency((&self.user.0, self.user.1.layer()), latency);
    }

    fn note_tally(&mut self, tally: Tally) {
        self.post_tally(Some(tally));
    }

    fn tally(&self) -> Tally {
        self.tuner.state.lock().tally()
    }

    fn note_playhead(&mut self, playhead: SourceTime) {
        let mut state = self.tuner.state.lock();
        if self.readers.as_ref().is_some_and(|readers| readers.connection == state.reception.connection) {
            state.playhead = Some((playhead, Instant::now()));
        }
    }

    fn last_playhead(&self) -> Option<(SourceTime, Span)> {
        self.tuner.state.lock().playhead.map(|(playhead, when)| (playhead, when.elapsed().into()))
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

    fn subtitles_at(&mut self, time: SourceTime) -> Vec<ShownSubtitles> {
        // Other players may be a little behind.
        const KEPT: Span = Span::millis(2000);
        let Some(Readers { subtitles, .. }) = &self.readers else { return Vec::new() };
        subtitles.forget_before(time - KEPT);
        subtitles.shown_at(time)
    }

    fn next_cue(&mut self) -> Option<FeedCue> {
        self.readers.as_mut()?.cues.read()
    }

    fn report(&self) -> FeedStatus {
        let state = self.tuner.state.lock();
        FeedStatus { layers: state.users.len(), ..state.status.clone() }
    }

    fn decoding(&self) -> Option<DecodePath> {
        self.tuner.state.lock().decoding
    }
}
