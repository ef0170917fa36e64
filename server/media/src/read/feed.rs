//! One connection to a feed. Sound is decoded as it arrives, which is cheap. Pictures are handed on
//! as packets, so that the socket is read whatever their decoder is doing. Tracks may appear, go and change at any time.

mod decoder;
mod flv;
mod hls;
mod network;
mod other_sounds;
mod packets;
mod publisher;
mod rtmp;
mod rtp;
#[cfg(test)]
mod tests;
mod web;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use lamina_model::packets::PacketSource;
use lamina_model::scte35::Section;
use lamina_model::settings::{StreamSource, StreamUrl};
use lamina_model::sound::Sound;
use lamina_model::status::AudioFacts;
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use self::decoder::Progress;
pub use self::decoder::{FeedDecoder, VideoPacket};
use self::network::Opener;
use self::other_sounds::OtherSounds;
use super::audio::AudioDecoder;
use super::demux::Demuxer;
use super::tracks::{Coded, Track};
use super::truncation::ended_early;
use super::{Decoding, OtherTracks, SubtitleQueue};
use crate::Error;
use crate::network::{Watchdog, causes};

const SILENCE: Duration = Duration::from_secs(3);
/// HLS is silent between segments, which last up to 10 s.
const HLS_SILENCE: Duration = Duration::from_secs(20);
/// For the first packet, which an RTMP server may keep back until it has a key frame.
const FIRST_SILENCE: Duration = Duration::from_secs(12);
/// A track that gives nothing for this long, while the other does, has stopped.
const STOPPED_AFTER: Span = Span::millis(2000);
/// Codecs fill up their last frame, so sound that overhangs by less than this is padding.
const PADDING: Span = Span::millis(100);
const LONGEST_GOP: Span = Span::millis(10_000);

/// An SCTE-35 cue, with its time unless it means now.
pub type FeedCue = (Option<SourceTime>, Section);

/// A feed's packets, on a timeline without wraps or jumps.
trait Tracks: Send {
    /// `None` at the end.
    fn read(&mut self) -> Result<Option<Coded>, Error>;
    /// As far as it says now.
    fn has_track(&self, is_video: bool) -> bool;
    fn last_sound_jump(&self) -> Option<SourceTime>;
    fn take_cues(&mut self) -> Vec<FeedCue> {
        Vec::new()
    }
    fn sender(&mut self) -> Option<&mut dyn PacketSource> {
        None
    }

    /// Whether it has tracks that it can only play if it is opened again.
    fn has_new_tracks(&self) -> bool {
        false
    }
}

type Opened = (Box<dyn Tracks>, Kind);

impl Tracks for Demuxer {
    fn read(&mut self) -> Result<Option<Coded>, Error> {
        Demuxer::read(self)
    }

    fn has_track(&self, is_video: bool) -> bool {
        Demuxer::has_track(self, is_video)
    }

    fn last_sound_jump(&self) -> Option<SourceTime> {
        Demuxer::last_sound_jump(self)
    }

    fn take_cues(&mut self) -> Vec<FeedCue> {
        std::mem::take(&mut self.cues)
    }

    fn has_new_tracks(&self) -> bool {
        Demuxer::has_new_tracks(self)
    }
}

#[derive(Clone, Copy)]
pub struct Kind {
    /// The sender waits for the reader.
    pub is_pulled: bool,
    /// It comes a segment at a time, and starts some way back.
    pub is_segmented: bool,
    /// It is a file, or a playlist with an end.
    pub is_finite: bool,
    /// Otherwise a change of codec needs a new connection.
    follows_changes: bool,
    /// Of a file, where that can be relied on.
    claimed_length: Option<Span>,
}

pub struct Connection {
    pub kind: Kind,
    /// It fills as packets are read.
    pub subtitles: SubtitleQueue,
    tracks: Box<dyn Tracks>,
    watchdog: Watchdog,
    audio: Vec<AudioDecoder>,
    /// How far the main sound has been decoded.
    sound_to: Option<SourceTime>,
    other_sounds: OtherSounds,
    decoder: Arc<Mutex<Progress>>,
    /// The picture's track, once that has had a key frame.
    keyed: Option<Arc<Track>>,
    /// Of the latest packet.
    now: Option<SourceTime>,
    /// When a packet of the picture last came, when one could last be used, and when there last was sound. Each begins at
    /// the time that its track appears.
    picture_at: Option<SourceTime>,
    keyed_at: Option<SourceTime>,
    sound_at: Option<SourceTime>,
    sound_fault: Option<Error>,
    /// Of the picture, and of the sound.
    ends: [Option<SourceTime>; 2],
}

pub struct Arrival {
    pub bytes: usize,
    /// Tells this packet from others, to notice a server that sends the same again.
    pub fingerprint: u64,
    pub is_video: bool,
    /// Its track can now be played up to here.
    pub playable_to: Option<SourceTime>,
    /// `None` before the first key frame.
    pub video: Option<VideoPacket>,
    pub sounds: Vec<Sound>,
    /// Those that came just before it.
    pub cues: Vec<FeedCue>,
}

impl Connection {
    /// Gives up if nothing comes in time, or at once when `stop` is set. One that is finite is read from a little before
    /// `start`, and is refused if there is none.
    pub fn open(
        (url, source): (&StreamUrl, &StreamSource),
        start: Option<Span>,
        (decoding, other_tracks): (&Decoding, &OtherTracks),
        stop: &Arc<AtomicBool>,
    ) -> Result<(Self, FeedDecoder), Error> {
        crate::check_feed_url(url).map_err(Error::new)?;
        let watchdog = Watchdog::new(url, stop.clone());
        let subtitles = SubtitleQueue::default();
        let (tracks, kind) =
            Opener { url, source, watchdog: &watchdog, start, other_tracks, subtitles: &subtitles }.open()?;
        Ok(Self::of(
            (tracks, kind),
            subtitles,
            watchdog,
            FeedDecoder::new(source.reading(), decoding.clone()),
        ))
    }

    /// For a protocol that FFmpeg does not speak. It waits a while for the first packet.
    pub fn over(
        sender: Box<dyn PacketSource>,
        source: &StreamSource,
        decoding: &Decoding,
        stop: &Arc<AtomicBool>,
    ) -> Result<(Self, FeedDecoder), Error> {
        let watchdog = Watchdog::new(&source.url, stop.clone());
        let tracks = Box::new(packets::Packets::new(sender, source, watchdog.clone())?);
        Ok(Self::of(
            (tracks, network::PUSHED),
            SubtitleQueue::default(),
            watchdog,
            FeedDecoder::new(source.reading(), decoding.clone()),
        ))
    }

    fn of(
        (tracks, kind): Opened,
        subtitles: SubtitleQueue,
        watchdog: Watchdog,
        decoder: FeedDecoder,
    ) -> (Self, FeedDecoder) {
        let connection = Self {
            kind,
            subtitles,
            tracks,
            watchdog,
            audio: Vec::new(),
            sound_to: None,
            other_sounds: OtherSounds::default(),
            decoder: decoder.progress.clone(),
            keyed: None,
            now: None,
            picture_at: None,
            keyed_at: None,
            sound_at: None,
            sound_fault: None,
            ends: [None; 2],
        };
        (connection, decoder)
    }

    /// If it is one that can be told things.
    pub fn sender(&mut self) -> Option<&mut dyn PacketSource> {
        self.tracks.sender()
    }

    /// For a decoder that is to start now.
    pub fn skip_to_key_frame(&mut self) {
        self.keyed = None;
    }

    pub fn audio_facts(&self) -> Option<AudioFacts> {
        let facts = self.audio.first()?.facts().filter(|_| self.tracks.has_track(false))?;
        Some(AudioFacts { channels: facts.channels * self.audio.len() as u32, ..facts })
    }

    pub fn last_sound_jump(&self) -> Option<SourceTime> {
        self.tracks.last_sound_jump()
    }

    /// Whether it has one, or has had.
    pub fn has_picture(&self) -> bool {
        self.picture_at.is_some()
    }

    /// Of its longer track so far.
    pub fn end(&self) -> Option<SourceTime> {
        let [picture, sound] = self.ends;
        sound.filter(|&sound| picture.is_none_or(|picture| sound - picture > PADDING)).or(picture)
    }

    /// Once it has been read to its end.
    pub fn truncation(&self) -> Option<String> {
        ended_early(self.end()?.since_zero(), self.kind.claimed_length?)
    }

    fn is_older(&self, time: Option<SourceTime>, than: Span) -> bool {
        self.now.zip(time).is_some_and(|(now, time)| now - time > than)
    }

    /// Whether one is expected, and has not been given up.
    pub fn awaits_picture(&self) -> bool {
        self.has_picture()
            && !self.is_older(self.picture_at, STOPPED_AFTER)
            && !self.is_older(self.keyed_at, LONGEST_GOP)
    }

    /// Why it gives no picture or no sound, although data comes. In a file, either may end before the other.
    pub fn fault(&self) -> Option<String> {
        let [has_no_picture, has_no_sound] =
            [self.picture_at, self.sound_at].map(|at| self.is_older(at, STOPPED_AFTER));
        let is_live = !self.kind.is_finite;
        let undecodable =
            self.decoder.lock().fault.clone().or(self.sound_fault.clone().filter(|_| has_no_sound));
        Some(match undecodable {
            Some(fault) => fault.to_string(),
            None if has_no_picture && is_live => "sound comes, but no picture".into(),
            None if !has_no_picture && self.is_older(self.keyed_at, LONGEST_GOP) => {
                "its picture has no key frame to start from".into()
            }
            None if has_no_sound && is_live => "it has a sound track, but no sound comes".into(),
            None => return None,
        })
    }

    /// The next packet. `None` once the sender has ended the stream.
    pub fn read(&mut self) -> Result<Option<Arrival>, Error> {
        let usual = if self.now.is_some() { SILENCE } else { FIRST_SILENCE };
        self.watchdog.allow(if self.kind.is_segmented { HLS_SILENCE } else { usual });
        let coded = match self.tracks.read() {
            _ if !self.kind.follows_changes && self.watchdog.has_expired() => {
                return Err(causes::noted_or(self.watchdog.timed_out()));
            }
            Ok(Some(coded)) => coded,
            ended => return ended.map(|_| None),
        };
        let data = coded.packet.data().unwrap_or_default();
        // Only a server can send the same again, and a studio's pictures are large.
        let hashed = if self.kind.is_pulled { data } else { &[] };
        let mut arrival = Arrival {
            bytes: data.len(),
            fingerprint: BuildHasherDefault::<DefaultHasher>::new().hash_one((coded.stamped, hashed)),
            is_video: coded.track.is_video,
            playable_to: None,
            video: None,
            sounds: Vec::new(),
            cues: self.tracks.take_cues(),
        };
        if coded.track.other.is_some() {
            arrival.sounds = self.other_sounds.decode(&coded);
            arrival.playable_to = self.sound_to.map(|main| self.other_sounds.playable_to(main));
            return Ok(Some(arrival));
        }
        self.now = coded.decode_time().or(self.now);
        self.picture_at = self.picture_at.or(self.now.filter(|_| self.tracks.has_track(true)));
        self.sound_at = self.sound_at.or(self.now).filter(|_| self.tracks.has_track(false));
        let end = &mut self.ends[usize::from(!arrival.is_video)];
        *end = coded.end().max(*end);
        if arrival.is_video {
            self.take_picture(coded, &mut arrival)
        } else {
            self.take_sound(&coded, &mut arrival)
        }
        let has_bad_sound = self.sound_fault.is_some() && self.is_older(self.sound_at, STOPPED_AFTER);
        if !self.kind.follows_changes
            && (has_bad_sound || self.decoder.lock().fault.is_some() || self.tracks.has_new_tracks())
        {
            return Err(Error::new(self.fault().unwrap_or("its streams have changed".into())));
        }
        Ok(Some(arrival))
    }

    fn take_picture(&mut self, coded: Coded, arrival: &mut Arrival) {
        let is_keyed =
            coded.packet.is_key() || self.keyed.as_ref().is_some_and(|it| Arc::ptr_eq(it, &coded.track));
        if is_keyed || self.keyed_at.is_none() || self.is_older(self.picture_at, STOPPED_AFTER) {
            self.keyed_at = self.now;
        }
        self.picture_at = self.now;
        if is_keyed {
            self.keyed = Some(coded.track.clone());
            arrival.playable_to = coded.decode_time().map(|time| time - self.decoder.lock().delay);
            arrival.video = Some(VideoPacket(coded));
        }
    }

    fn take_sound(&mut self, coded: &Coded, arrival: &mut Arrival) {
        let slot = coded.track.slot;
        let count = if coded.track.among_mono.is_some() { self.audio.len().max(slot) } else { 1 };
        self.audio.resize_with(count, AudioDecoder::default);
        let decoder = &mut self.audio[slot - 1];
        arrival.sounds = decoder.decode(Some(coded));
        self.sound_to = decoder.end.map(|end| SourceTime::at(Span::samples(end)));
        arrival.playable_to = self.sound_to.map(|main| self.other_sounds.playable_to(main));
        self.sound_fault = decoder.fault.take().filter(|_| arrival.sounds.is_empty());
        if !arrival.sounds.is_empty() {
            self.sound_at = self.now;
        }
    }
}
