//! One connection to a live feed. Sound is decoded as it arrives, which is cheap. Pictures are handed on
//! as packets, so that the socket is read whatever their decoder is doing.

mod network;
mod rtmp;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ffmpeg_next::format::context::Input;
use ffmpeg_next::media::Type;
use ffmpeg_next::{Packet, Stream};
use lamina_model::scte35::Section;
use lamina_model::settings::{Protocol, StreamSource, StreamUrl};
use lamina_model::sound::Sound;
use lamina_model::status::{AudioFacts, VideoFacts};
use lamina_model::time::{SourceTime, Span};

use super::audio::AudioDecoder;
use super::codec::Lookahead;
use super::demux::{Demuxer, find_streams};
use super::video::VideoDecoder;
use super::{DecodedPicture, Decoding, tracks};
use crate::Error;
use crate::network::{Watchdog, causes};

/// Short enough that a sender that restarts with other settings is probed afresh.
const SILENCE: Duration = Duration::from_secs(3);
/// HLS is silent between segments, which last up to 10 s.
const HLS_SILENCE: Duration = Duration::from_secs(20);
/// Time enough for a long GOP.
const PROBE_WITHIN: Duration = Duration::from_secs(12);
/// If this many packets after a key frame make no picture, the sender has changed its codec.
const MOST_BARREN_PACKETS: u32 = 100;

pub struct Connection {
    demuxer: Demuxer,
    watchdog: Watchdog,
    silence: Duration,
    audio: Vec<AudioDecoder>,
    /// See [`VideoDecoder::delay`].
    video_delay: Span,
    has_key_frame: bool,
    /// Since when sound has come that cannot be decoded.
    bad_sound_since: Option<Instant>,
    /// How many streams there were when the tracks were chosen.
    streams: u32,
}

pub struct VideoPacket(Packet);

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
    /// SCTE-35 cues that came just before it, each with its time unless it means now.
    pub cues: Vec<(Option<SourceTime>, Section)>,
}

impl Connection {
    /// Gives up if nothing comes in time, or at once when `stop` is set.
    pub fn open(
        url: &StreamUrl,
        source: &StreamSource,
        decoding: &Decoding,
        stop: &Arc<AtomicBool>,
    ) -> Result<(Self, Option<FeedDecoder>), Error> {
        crate::check_feed_url(url).map_err(Error::new)?;
        let watchdog = Watchdog::new(url, stop.clone());
        let mut input = if url.protocol() == Protocol::Rtmp && url.listens() {
            rtmp::accept(url, &watchdog)
        } else {
            network::open(url, &watchdog)
        }?;
        watchdog.allow(PROBE_WITHIN);
        let declared = find_streams(&mut input)?;
        let program = program(&input, source.program)?;
        let tracks = tracks::choose(&input, &declared, program.as_deref(), source.audio_track.as_ref())?;
        let silence = if input.format().name() == "hls" { HLS_SILENCE } else { SILENCE };
        let mut demuxer = Demuxer::new(input, tracks, true);
        demuxer.listen_for_cues(program.as_deref());
        let Demuxer { tracks, origin, .. } = &demuxer;
        let video = tracks
            .iter()
            .find(|track| track.is_video)
            .map(|track| VideoDecoder::new(track, *origin, &source.reading(), (decoding, Lookahead::Least)))
            .transpose()?;
        let audio = AudioDecoder::for_tracks(tracks, *origin)
            .or_else(|error| video.as_ref().map(|_| Vec::new()).ok_or(error))?;
        let video_delay = video.as_ref().map(VideoDecoder::delay).unwrap_or_default();
        let streams = demuxer.input().nb_streams();
        let connection = Self {
            streams,
            demuxer,
            watchdog,
            silence,
            audio,
            video_delay,
            has_key_frame: false,
            bad_sound_since: None,
        };
        Ok((connection, video.map(|video| FeedDecoder { video, barren_packets: 0 })))
    }

    /// Whether it is HLS, which comes a segment at a time, and starts some way back.
    pub fn is_segmented(&self) -> bool {
        self.silence == HLS_SILENCE
    }

    /// For a decoder that is to start now.
    pub fn skip_to_key_frame(&mut self) {
        self.has_key_frame = false;
    }

    pub fn audio_facts(&self) -> Option<AudioFacts> {
        let track = self.demuxer.tracks.iter().find(|track| !track.is_video)?;
        let facts = tracks::audio_facts(&self.demuxer.input().stream(track.index)?)?;
        Some(AudioFacts { channels: facts.channels * self.audio.len() as u32, ..facts })
    }

    pub fn last_sound_jump(&self) -> Option<SourceTime> {
        self.demuxer.last_jump(self.demuxer.tracks.iter().position(|track| !track.is_video)?)
    }

    /// Whether a sender has restarted with more tracks, too quickly for a time-out.
    fn has_changed(&self) -> bool {
        let input = self.demuxer.input();
        let is_media = |stream: Stream| matches!(stream.parameters().medium(), Type::Video | Type::Audio);
        input.format().name() == "mpegts" && input.streams().skip(self.streams as usize).any(is_media)
    }

    /// The next packet. The end of a feed is an error like any other.
    pub fn read(&mut self) -> Result<Arrival, Error> {
        self.watchdog.allow(self.silence);
        let (track, packet) = match self.demuxer.read() {
            _ if self.watchdog.has_expired() => {
                return Err(causes::noted_or(format!("no data for {:?}", self.silence)));
            }
            _ if self.has_changed() => return Err(Error::new("its streams have changed")),
            Ok(Some(read)) => read,
            ended => {
                return Err(ended.err().unwrap_or_else(|| causes::noted_or("the sender ended the stream")));
            }
        };
        let (is_video, data) = (self.demuxer.tracks[track].is_video, packet.data().unwrap_or_default());
        let fingerprint = BuildHasherDefault::<DefaultHasher>::new().hash_one((packet.dts(), data));
        let mut arrival = Arrival {
            bytes: data.len(),
            fingerprint,
            is_video,
            playable_to: None,
            video: None,
            sounds: Vec::new(),
            cues: std::mem::take(&mut self.demuxer.cues),
        };
        if is_video {
            self.has_key_frame |= packet.is_key();
            let time = packet.dts().or(packet.pts()).filter(|_| self.has_key_frame);
            arrival.playable_to = time.map(|time| self.demuxer.time(track, time) - self.video_delay);
            arrival.video = self.has_key_frame.then_some(VideoPacket(packet));
        } else if let Some(decoder) = self.audio.get_mut(track - usize::from(self.demuxer.tracks[0].is_video))
        {
            arrival.sounds = decoder.decode(Some(&packet));
            let fault = decoder.fault.take().filter(|_| arrival.sounds.is_empty());
            self.bad_sound_since = fault.as_ref().map(|_| self.bad_sound_since.unwrap_or_else(Instant::now));
            // FFmpeg keeps a PID's first codec, even when a restarted sender announces another.
            if let Some(fault) =
                fault.filter(|_| self.bad_sound_since.is_some_and(|since| since.elapsed() > SILENCE))
            {
                return Err(fault);
            }
            arrival.playable_to = decoder.end.map(|end| SourceTime::at(Span::samples(end)));
        }
        Ok(arrival)
    }
}

/// The streams of the wanted program, or of the first with a picture. `None` if there are no programs.
fn program(input: &Input, wanted: Option<u16>) -> Result<Option<Vec<usize>>, Error> {
    // SAFETY: reads the arrays of an open input, within their counts.
    let programs: Vec<(i32, Vec<usize>)> = unsafe {
        let context = &*input.as_ptr();
        let programs = (0..context.nb_programs as usize).map(|index| &**context.programs.add(index));
        programs
            .map(|p| {
                (p.id, (0..p.nb_stream_indexes as usize).map(|n| *p.stream_index.add(n) as usize).collect())
            })
            .collect()
    };
    let Some(wanted) = wanted else {
        // HLS lists its renditions as programs; the best of them all is wanted.
        let has_video = |index: &usize| input.stream(*index).is_some_and(|stream| tracks::is_video(&stream));
        let best = tracks::choose(input, &[], None, None)?[0].index;
        let is_it = |streams: &Vec<usize>| {
            if input.format().name() == "hls" {
                streams.contains(&best)
            } else {
                streams.iter().any(has_video)
            }
        };
        return Ok(programs.into_iter().map(|(_, streams)| streams).find(is_it));
    };
    let numbers: Vec<_> = programs.iter().map(|(number, _)| *number).collect();
    let found = programs.into_iter().find(|(number, _)| *number == i32::from(wanted));
    found
        .map(|(_, streams)| Some(streams))
        .ok_or_else(|| Error::new(format!("it has no program {wanted}; it has {numbers:?}")))
}

pub struct FeedDecoder {
    video: VideoDecoder,
    barren_packets: u32,
}

impl VideoPacket {
    pub fn is_key_frame(&self) -> bool {
        self.0.is_key()
    }
}

impl FeedDecoder {
    /// `None` ends the stream, and gives the pictures that are held back.
    pub fn decode(
        &mut self,
        packet: Option<&VideoPacket>,
    ) -> Result<Vec<(SourceTime, DecodedPicture)>, Error> {
        self.video.send(packet.map(|packet| &packet.0))?;
        let pictures: Vec<_> =
            std::iter::from_fn(|| self.video.receive()).map(|timed| (timed.time, timed.picture)).collect();
        self.barren_packets = if pictures.is_empty() { self.barren_packets + 1 } else { 0 };
        if self.barren_packets > MOST_BARREN_PACKETS {
            return Err(self.video.fault.take().unwrap_or(Error::new("its picture cannot be decoded")));
        }
        Ok(pictures)
    }

    pub fn facts(&self, picture: &DecodedPicture) -> VideoFacts {
        self.video.track().video_facts(&picture.format())
    }
}
