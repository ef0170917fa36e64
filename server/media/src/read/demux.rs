//! Hands out the chosen tracks' packets, on a timeline without wraps or jumps, through all of a stream's parts.

mod joining;
mod probing;
mod subtitles;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::media::Type;
use ffmpeg_next::{Packet, Rational, ffi};
use lamina_model::scte35::Section;
use lamina_model::settings::AudioTrack;
use lamina_model::stitch::{Clock, Stamped, Stamps, Stitcher};
use lamina_model::time::{SourceTime, Span};

use self::probing::{find_streams, is_for_pictures, looking_about};
use super::choice::{Choice, programs};
use super::parts::Parts;
use super::pictures::Pictures;
use super::subtitles::{Embedded, SubtitleQueue};
use super::tracks::{Coded, Track};
use super::{MediaFile, span};
use crate::Error;
use crate::error::Doing;
use crate::network::causes;

/// Sound that starts no earlier than this before the picture is codec priming, not content.
const PRIMING: Span = Span::millis(100);
/// A demuxer that fails this often in a row will not recover.
const MOST_ERRORS: u32 = 1000;
/// Formats of cameras that send pictures without times.
const UNTIMED: [&str; 3] = ["mpjpeg", "mjpeg", "jpeg_pipe"];

pub(super) struct Demuxer {
    input: Input,
    parts: Option<Parts>,
    choice: Choice,
    /// It stays so, since a track that stopped would be searched for.
    gives_other_tracks: bool,
    /// The picture and the main sound of the first part.
    pub tracks: Vec<Arc<Track>>,
    /// Those of this part, each with its stream's index.
    playing: Vec<(usize, Arc<Track>)>,
    program: Option<u16>,
    /// How many this part had when its tracks were chosen.
    streams: usize,
    /// What the container claims.
    pub duration: Option<Span>,
    stitcher: Option<Stitcher<Coded>>,
    ready: VecDeque<Stamped<Coded>>,
    /// Where this part's picture and its sound end so far.
    ends: [Option<SourceTime>; 2],
    /// Where this part begins, if it does not follow on.
    joined_at: Option<SourceTime>,
    /// They take the place of the input's packets.
    pictures: Option<Pictures>,
    /// If they are wanted.
    subtitles: Option<Embedded>,
    /// If packets are timed by their arrival, since when.
    pub timed_since: Option<Instant>,
    pub damaged: bool,
    pub is_truncated: bool,
    /// The SCTE-35 cues that have come.
    pub cues: Vec<(Option<SourceTime>, Section)>,
}

impl Demuxer {
    pub fn from_file(file: &MediaFile, audio_track: Option<&AudioTrack>) -> Result<Self, Error> {
        let (mut input, parts) = file.input()?;
        let leaves_out = file.is_sound_only.then_some(Type::Video);
        let mut choice = Choice {
            audio_track: audio_track.cloned(),
            leaves_out,
            other_tracks: file.other_tracks.clone(),
            subtitles: file.gives_subtitles.then(SubtitleQueue::default),
            ..Choice::default()
        };
        let declared = looking_about(&mut input, parts.as_ref(), find_streams)?;
        let mut tracks = choice.tracks(&input, &declared)?;
        choice.leaves_out = (!tracks[0].is_video).then_some(Type::Video);
        let pictures = match &file.sequence {
            None => Pictures::animated_webp(file, &mut tracks[0])?,
            Some((rate, paths)) if tracks[0].is_video && is_for_pictures(&input) => {
                Some(Pictures::numbered(*rate, paths, &mut tracks[0]))
            }
            Some(_) => {
                return Err(Error::new(
                    "a sequence must start with a picture, such as a PNG, TGA, TIFF or JPEG file",
                ));
            }
        };
        let is_truncated = file.is_truncated(input.format().name());
        Ok(Self { pictures, is_truncated, ..Self::new(input, parts, choice, tracks) })
    }

    pub fn from_feed(
        mut input: Input,
        parts: Option<Parts>,
        choice: Choice,
        is_live: bool,
    ) -> Result<Self, Error> {
        if is_live && UNTIMED.contains(&input.format().name()) {
            let tracks = choice.tracks(&input, &[])?.into_iter();
            let tracks = tracks.map(|track| Track { time_base: Rational(1, 90_000), rate: None, ..track });
            let demuxer = Self::new(input, parts, choice, tracks.collect());
            return Ok(Self { stitcher: None, timed_since: Some(Instant::now()), ..demuxer });
        }
        let tracks =
            looking_about(&mut input, parts.as_ref(), find_streams).and_then(|it| choice.tracks(&input, &it));
        let tracks = parts.as_ref().and_then(Parts::failure).map_or(tracks, Err)?;
        Ok(Self::new(input, parts, choice, tracks))
    }

    fn new(input: Input, parts: Option<Parts>, choice: Choice, mut tracks: Vec<Track>) -> Self {
        let origin = match (start_of(&tracks, true), start_of(&tracks, false)) {
            (Some(video), Some(sound)) if video - sound > PRIMING => sound,
            (video, sound) => video.or(sound).unwrap_or_default(),
        };
        tracks.iter_mut().for_each(|track| track.origin = origin);
        // SAFETY: reads fields of an open input.
        let (may_jump, guessed) = unsafe {
            let context = &*input.as_ptr();
            (
                (*context.iformat).flags & ffi::AVFMT_TS_DISCONT != 0,
                context.duration_estimation_method
                    == ffi::AVDurationEstimationMethod::AVFMT_DURATION_FROM_BITRATE,
            )
        };
        let of_tracks = tracks
            .iter()
            .filter(|track| track.other.is_none())
            .filter_map(|t| Some(t.start.unwrap_or(origin) + t.duration? - origin))
            .max();
        let of_file =
            (input.duration() > 0).then(|| Span::ticks(input.duration(), 1, ffi::AV_TIME_BASE.into()));
        // A guess from the bit rate is fair for sound alone, whose rate is mostly constant.
        let duration = of_tracks.or(of_file).filter(|_| !(guessed && tracks[0].is_video));
        let tracks = Vec::from_iter(tracks.into_iter().map(Arc::new));
        let mut demuxer = Self {
            input,
            parts,
            playing: tracks.iter().map(|track| (track.index, track.clone())).collect(),
            tracks: tracks.into_iter().filter(|track| track.other.is_none()).collect(),
            gives_other_tracks: choice.other_tracks.are_wanted(),
            program: None,
            streams: 0,
            duration,
            stitcher: None,
            ready: VecDeque::new(),
            ends: [None; 2],
            joined_at: None,
            pictures: None,
            subtitles: choice.subtitles.clone().map(Embedded::new),
            timed_since: None,
            damaged: false,
            is_truncated: false,
            cues: Vec::new(),
            choice,
        };
        demuxer.keep_to_tracks();
        demuxer.choose_subtitles(SourceTime::ZERO);
        if may_jump || demuxer.choice.is_feed {
            demuxer.place(origin, SourceTime::ZERO);
        }
        demuxer
    }

    fn keep_to_tracks(&mut self) {
        let program =
            programs(&self.input).into_iter().find(|(_, streams)| streams.contains(&self.playing[0].0));
        self.program = program.map(|(number, _)| number);
        self.parts.iter().for_each(|parts| parts.watch(self.program));
        self.streams = self.input.nb_streams() as usize;
        for index in 0..self.streams {
            if self.playing.iter().all(|(its, _)| *its != index) && !self.carries_cues(index) {
                let mut stream = self.input.stream_mut(index).expect("within the count");
                // SAFETY: sets a field of a live stream that the caller is meant to set.
                unsafe { (*stream.as_mut_ptr()).discard = ffi::AVDiscard::AVDISCARD_ALL };
            }
        }
    }

    fn carries_cues(&self, index: usize) -> bool {
        let is_ours =
            |(number, streams): &(u16, Vec<usize>)| Some(*number) == self.program && streams.contains(&index);
        self.choice.is_feed
            && self.input.stream(index).is_some_and(|stream| stream.parameters().id() == Id::SCTE_35)
            && (self.program.is_none() || programs(&self.input).iter().any(is_ours))
    }

    /// Before a part's first packet, has its timestamp `stamped` fall `at` this time.
    fn place(&mut self, stamped: Span, at: SourceTime) {
        let clock = |(_, track): &(usize, Arc<Track>)| {
            let start = at.since_zero() + track.origin;
            Clock::new(track.time_base.into(), track.wrap_bits, start.seconds())
                .shifted((start - stamped).seconds())
        };
        self.stitcher = Some(Stitcher::new(self.playing.iter().map(clock).collect()));
    }

    /// Of this part, by the sender's clock.
    pub fn first_timestamp(&self) -> Span {
        self.start() + self.parts.as_ref().map_or(Span::ZERO, Parts::time_zero)
    }

    /// Of this part, in an HLS playlist's count of them.
    pub fn discontinuity(&self) -> u64 {
        self.parts.as_ref().map_or(0, Parts::discontinuity)
    }

    /// A packet's decoding time by the sender's clock.
    pub fn timestamp_of(&self, coded: &Coded) -> Option<Span> {
        Some(
            span(coded.stamped?, coded.track.time_base)
                + self.parts.as_ref().map_or(Span::ZERO, Parts::time_zero),
        )
    }

    fn start(&self) -> Span {
        self.playing.iter().find_map(|(_, track)| track.start).unwrap_or_default()
    }

    /// Before a part's first packet.
    pub fn start_at(&mut self, time: SourceTime) {
        self.place(self.start(), time);
    }

    /// Where a timestamp that is near the latest falls.
    pub fn locate(&self, stamped: Span) -> SourceTime {
        let track = &self.playing[0].1;
        let ticks = (stamped.seconds() / f64::from(track.time_base)).round() as i64;
        track.time(self.stitcher.as_ref().map_or(ticks, |stitcher| stitcher.locate(ticks)))
    }

    /// Where this part's picture ends so far, or else its sound.
    fn read_to(&self) -> Option<SourceTime> {
        self.ends[0].or(self.ends[1])
    }

    /// In this part.
    pub fn has_track(&self, is_video: bool) -> bool {
        self.playing.iter().any(|(_, track)| track.is_video == is_video)
    }

    /// How many decoders this part needs, the picture's always counted.
    pub fn slots(&self) -> usize {
        let given = self.playing.iter().filter(|(_, track)| track.other.is_none() || self.gives_other_tracks);
        1 + given.map(|(_, track)| track.slot).max().unwrap_or(0)
    }

    pub fn has_new_tracks(&self) -> bool {
        let mut new = self.input.streams().skip(self.streams);
        new.any(|stream| matches!(stream.parameters().medium(), Type::Video | Type::Audio))
    }

    /// Whether the format is one for pictures, in which a single frame is a still.
    pub fn is_image(&self) -> bool {
        !matches!(self.pictures, Some(Pictures::Numbered { .. }))
            && self.tracks[0].is_video
            && is_for_pictures(&self.input)
    }

    /// Whether timestamps may jump, which makes both seeking by them and the claimed duration unreliable.
    pub fn may_jump(&self) -> bool {
        self.stitcher.is_some()
    }

    pub fn last_sound_jump(&self) -> Option<SourceTime> {
        let place = self.playing.iter().position(|(_, track)| !track.is_video)?;
        let within_part =
            self.stitcher.as_ref()?.last_jump(place).map(|ticks| self.playing[place].1.time(ticks));
        within_part.or(self.joined_at)
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Goes to a key frame at or before `time`, as far as the format can tell. Only before the first read.
    pub fn seek(&mut self, time: SourceTime) -> bool {
        let track = &self.tracks[0];
        let timestamp = ((time.since_zero() + track.origin).seconds() / f64::from(track.time_base)) as i64;
        if let Some(pictures) = &mut self.pictures {
            return pictures.seek(timestamp);
        }
        // SAFETY: the input is open, and the index is one of its streams.
        looking_about(&mut self.input, self.parts.as_ref(), |input| unsafe {
            ffi::av_seek_frame(input.as_mut_ptr(), track.index as i32, timestamp, ffi::AVSEEK_FLAG_BACKWARD)
                >= 0
        })
    }

    /// `None` at the end, which damage may bring early.
    pub fn read(&mut self) -> Result<Option<Coded>, Error> {
        loop {
            let coded = self.read_in_part()?;
            if coded.is_some() || !self.next_part()? {
                return Ok(coded);
            }
        }
    }

    pub fn read_in_part(&mut self) -> Result<Option<Coded>, Error> {
        if let Some(pictures) = &mut self.pictures {
            return Ok(pictures.read()?.map(|packet| Coded::new(&self.tracks[0], packet)));
        }
        let mut errors = 0;
        while self.ready.is_empty() && errors < MOST_ERRORS {
            let mut packet = Packet::empty();
            match packet.read(&mut self.input) {
                Ok(()) => self.accept(packet),
                Err(ffmpeg_next::Error::Eof) => errors = MOST_ERRORS,
                Err(error) if self.has_io_failed() || error == ffmpeg_next::Error::Exit => {
                    return match self.parts.as_ref().and_then(Parts::failure) {
                        Some(failure) => Err(failure),
                        None if self.choice.is_feed => Err(causes::of_code(error)),
                        None => Err(error).doing("reading it"),
                    };
                }
                Err(_) => (errors, self.damaged) = (errors + 1, true),
            }
        }
        if let Some(stitcher) = self.stitcher.as_mut().filter(|_| self.ready.is_empty()) {
            stitcher.flush(&mut self.ready);
        }
        let coded = self.ready.pop_front().map(Coded::restamped);
        if let Some(coded) = coded.as_ref().filter(|coded| coded.track.other.is_none()) {
            let end = &mut self.ends[usize::from(!coded.track.is_video)];
            *end = coded.end().max(*end);
        }
        Ok(coded)
    }

    fn accept(&mut self, mut packet: Packet) {
        self.read_subtitles(&packet);
        let Some(place) = self.playing.iter().position(|(index, _)| *index == packet.stream()) else {
            let timed = |cue: Section| {
                (cue.time().map(|ticks| self.locate(span(ticks as i64, Rational(1, 90_000)))), cue)
            };
            let cue = packet
                .data()
                .filter(|_| self.carries_cues(packet.stream()))
                .and_then(Section::read)
                .map(timed);
            return self.cues.extend(cue);
        };
        self.gives_other_tracks |= self.choice.other_tracks.are_wanted();
        if self.playing[place].1.other.is_some() && !self.gives_other_tracks {
            return;
        }
        if let Some(since) = self.timed_since {
            let now = Some(Span::from(since.elapsed()).to_mpeg_ticks());
            packet.set_pts(now);
            packet.set_dts(now);
            packet.set_duration(0);
        }
        self.damaged |= packet.is_corrupt();
        let stamps = Stamps { pts: packet.pts(), dts: packet.dts(), duration: packet.duration() };
        let stamped = (place, stamps, Coded::new(&self.playing[place].1, packet));
        match &mut self.stitcher {
            Some(stitcher) => stitcher.push(stamped, &mut self.ready),
            None => self.ready.push_back(stamped),
        }
    }

    fn has_io_failed(&self) -> bool {
        // SAFETY: reads fields of an open input. A format that does its own I/O has no `pb`.
        unsafe { (*self.input.as_ptr()).pb.as_ref().is_none_or(|io| io.error < 0) }
    }
}

fn start_of(tracks: &[Track], is_video: bool) -> Option<Span> {
    tracks
        .iter()
        .filter(|track| track.is_video == is_video && track.other.is_none())
        .filter_map(|track| track.start)
        .min()
}
