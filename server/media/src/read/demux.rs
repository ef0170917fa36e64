//! Hands out the chosen tracks' packets, on a timeline without wraps or jumps.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, ptr};

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Packet, Rational, ffi, packet};
use lamina_model::scte35::Section;
use lamina_model::settings::AudioTrack;
use lamina_model::stitch::{Clock, Stamped, Stamps, Stitcher};
use lamina_model::time::{Rate, SourceTime, Span};

use super::tags::Declared;
use super::tracks::{self, Track};
use super::{MediaFile, span};
use crate::Error;
use crate::error::{Doing, checked};
use crate::network::causes;

/// Sound that starts no earlier than this before the picture is codec priming, not content.
const PRIMING: Span = Span::millis(100);
/// A demuxer that fails this often in a row will not recover.
const MOST_ERRORS: u32 = 1000;

pub(super) struct Demuxer {
    input: Input,
    pub tracks: Vec<Track>,
    /// The timestamp of the source's time zero.
    pub origin: Span,
    /// What the container claims.
    pub duration: Option<Span>,
    stitcher: Option<Stitcher<Packet>>,
    ready: VecDeque<Stamped<Packet>>,
    /// The pictures of a sequence, and which is next.
    sequence: Option<(Arc<[PathBuf]>, usize)>,
    pub damaged: bool,
    is_live: bool,
    /// The streams that carry SCTE-35, and the cues that have come on them.
    cue_streams: Vec<usize>,
    pub cues: Vec<(Option<SourceTime>, Section)>,
}

impl Demuxer {
    pub fn from_file(file: &MediaFile, audio_track: Option<&AudioTrack>) -> Result<Self, Error> {
        let mut input = file.input()?;
        let declared = find_streams(&mut input)?;
        let others = input.streams().filter(|stream| !tracks::is_video(stream)).map(|stream| stream.index());
        let among = file.is_sound_only.then(|| others.collect::<Vec<_>>());
        let tracks = tracks::choose(&input, &declared, among.as_deref(), audio_track)?;
        let mut demuxer = Self::new(input, tracks, false);
        if let Some((rate, pictures)) = &file.sequence {
            demuxer.play_sequence(*rate, pictures)?;
        }
        Ok(demuxer)
    }

    pub fn new(mut input: Input, tracks: Vec<Track>, is_live: bool) -> Self {
        let first_start =
            |video: bool| tracks.iter().filter(|t| t.is_video == video).filter_map(|t| t.start).min();
        let origin = match (first_start(true), first_start(false)) {
            (Some(video), Some(sound)) if video - sound > PRIMING => sound,
            (video, sound) => video.or(sound).unwrap_or_default(),
        };
        // SAFETY: reads fields of an open input, and sets one that the caller is meant to set.
        let (may_jump, guessed, wrap_bits) = unsafe {
            let context = &*input.as_mut_ptr();
            let streams = std::slice::from_raw_parts(context.streams, context.nb_streams as usize);
            for (index, &stream) in streams.iter().enumerate() {
                if !tracks.iter().any(|track| track.index == index) {
                    (*stream).discard = ffi::AVDiscard::AVDISCARD_ALL;
                }
            }
            (
                (*context.iformat).flags & ffi::AVFMT_TS_DISCONT != 0,
                context.duration_estimation_method
                    == ffi::AVDurationEstimationMethod::AVFMT_DURATION_FROM_BITRATE,
                tracks.iter().map(|track| (*streams[track.index]).pts_wrap_bits).collect::<Vec<_>>(),
            )
        };
        let clock = |(track, bits): (&Track, i32)| Clock::new(track.time_base.into(), bits, origin.seconds());
        let stitcher =
            (may_jump || is_live).then(|| Stitcher::new(tracks.iter().zip(wrap_bits).map(clock).collect()));
        let of_tracks =
            tracks.iter().filter_map(|t| Some(t.start.unwrap_or(origin) + t.duration? - origin)).max();
        let of_file =
            (input.duration() > 0).then(|| Span::ticks(input.duration(), 1, ffi::AV_TIME_BASE.into()));
        // A guess from the bit rate is fair for sound alone, whose rate is mostly constant.
        let duration = of_tracks.or(of_file).filter(|_| !(guessed && tracks[0].is_video));
        Self {
            input,
            tracks,
            origin,
            duration,
            stitcher,
            ready: VecDeque::new(),
            sequence: None,
            damaged: false,
            is_live,
            cue_streams: Vec::new(),
            cues: Vec::new(),
        }
    }

    /// Among the streams of this program, or of all.
    pub fn listen_for_cues(&mut self, program: Option<&[usize]>) {
        for mut stream in self.input.streams_mut() {
            let index = stream.index();
            if stream.parameters().id() == Id::SCTE_35
                && program.is_none_or(|streams| streams.contains(&index))
            {
                // SAFETY: sets a field of a live stream that the caller is meant to set.
                unsafe { (*stream.as_mut_ptr()).discard = ffi::AVDiscard::AVDISCARD_DEFAULT };
                self.cue_streams.push(index);
            }
        }
    }

    fn play_sequence(&mut self, rate: Rate, pictures: &Arc<[PathBuf]>) -> Result<(), Error> {
        if !self.is_image() {
            return Err(Error::new(
                "a sequence must start with a picture, such as a PNG, TGA, TIFF or JPEG file",
            ));
        }
        let track = &mut self.tracks[0];
        (track.time_base, track.rate) = (Rational(rate.den() as i32, rate.num() as i32), Some(rate));
        (self.origin, self.duration) = (Span::ZERO, Some(rate.span(pictures.len() as i64)));
        (self.sequence, self.stitcher) = (Some((pictures.clone(), 0)), None);
        Ok(())
    }

    /// Whether the format is one for pictures, in which a single frame is a still.
    pub fn is_image(&self) -> bool {
        let is_avif = tracks::tag(&self.input.metadata(), c"major_brand").as_deref() == Some("avif");
        let for_pictures = holds_single_pictures(&self.input)
            || is_avif
            || ["gif", "apng", "ico"].contains(&self.input.format().name());
        self.sequence.is_none() && self.tracks[0].is_video && for_pictures
    }

    /// Whether timestamps may jump, which makes both seeking by them and the claimed duration unreliable.
    pub fn may_jump(&self) -> bool {
        self.stitcher.is_some()
    }

    pub fn time(&self, track: usize, timestamp: i64) -> SourceTime {
        SourceTime::at(span(timestamp, self.tracks[track].time_base) - self.origin)
    }

    pub fn last_jump(&self, track: usize) -> Option<SourceTime> {
        Some(self.time(track, self.stitcher.as_ref()?.last_jump(track)?))
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Goes to a key frame at or before `time`, as far as the format can tell. Only before the first read.
    pub fn seek(&mut self, time: SourceTime) -> bool {
        let track = &self.tracks[0];
        let timestamp = ((time.since_zero() + self.origin).seconds() / f64::from(track.time_base)) as i64;
        if let Some((pictures, next)) = &mut self.sequence {
            *next = (timestamp as usize).min(pictures.len() - 1);
            return true;
        }
        // SAFETY: the input is open, and the index is one of its streams.
        unsafe {
            ffi::av_seek_frame(
                self.input.as_mut_ptr(),
                track.index as i32,
                timestamp,
                ffi::AVSEEK_FLAG_BACKWARD,
            ) >= 0
        }
    }

    /// The next packet, with its place in `tracks`. `None` at the end, which damage may bring early.
    pub fn read(&mut self) -> Result<Option<(usize, Packet)>, Error> {
        if let Some((pictures, next)) = &mut self.sequence {
            let Some(path) = pictures.get(*next) else { return Ok(None) };
            let name = path.file_name().unwrap_or_default().display();
            let mut packet =
                Packet::copy(&fs::read(path).map_err(|error| Error::new(format!("{name}: {error}")))?);
            packet.set_pts(Some(*next as i64));
            packet.set_duration(1);
            packet.set_flags(packet::Flags::KEY);
            *next += 1;
            return Ok(Some((0, packet)));
        }
        let mut errors = 0;
        while self.ready.is_empty() && errors < MOST_ERRORS {
            let mut packet = Packet::empty();
            match packet.read(&mut self.input) {
                Ok(()) => self.accept(packet),
                Err(ffmpeg_next::Error::Eof) => errors = MOST_ERRORS,
                Err(error) if self.has_io_failed() || error == ffmpeg_next::Error::Exit => {
                    return if self.is_live {
                        Err(causes::of_code(error))
                    } else {
                        Err(error).doing("reading it")
                    };
                }
                Err(_) => (errors, self.damaged) = (errors + 1, true),
            }
        }
        if let Some(stitcher) = self.stitcher.as_mut().filter(|_| self.ready.is_empty()) {
            stitcher.flush(&mut self.ready);
        }
        Ok(self.ready.pop_front().map(|(track, stamps, mut packet)| {
            packet.set_pts(stamps.pts);
            packet.set_dts(stamps.dts);
            (track, packet)
        }))
    }

    fn accept(&mut self, packet: Packet) {
        if let Some(stitcher) = self.stitcher.as_ref().filter(|_| self.cue_streams.contains(&packet.stream()))
        {
            let timed =
                |cue: Section| (cue.time().map(|ticks| self.time(0, stitcher.locate(ticks as i64))), cue);
            let cue = packet.data().and_then(Section::read).map(timed);
            return self.cues.extend(cue);
        }
        let Some(track) = self.tracks.iter().position(|track| track.index == packet.stream()) else { return };
        self.damaged |= packet.is_corrupt();
        let stamps = Stamps { pts: packet.pts(), dts: packet.dts(), duration: packet.duration() };
        match &mut self.stitcher {
            Some(stitcher) => stitcher.push((track, stamps, packet), &mut self.ready),
            None => self.ready.push_back((track, stamps, packet)),
        }
    }

    fn has_io_failed(&self) -> bool {
        // SAFETY: reads fields of an open input. A format that does its own I/O has no `pb`.
        unsafe { (*self.input.as_ptr()).pb.as_ref().is_none_or(|io| io.error < 0) }
    }
}

fn holds_single_pictures(input: &Input) -> bool {
    input.format().name().ends_with("_pipe") || input.format().name() == "image2"
}

/// Reads on until every stream is known, and returns what the container said of each. An oversized picture
/// is refused before it is decoded.
pub(super) fn find_streams(input: &mut Input) -> Result<Vec<Declared>, Error> {
    tracks::check_sizes(input)?;
    let declared = input.streams().map(|stream| Declared::new(tracks::raw(&stream))).collect();
    // Probing an image would decode it, whatever its size, and tell nothing that its decoder will not.
    if !holds_single_pictures(input) {
        // SAFETY: the input is open.
        checked(unsafe { ffi::avformat_find_stream_info(input.as_mut_ptr(), ptr::null_mut()) })
            .doing("finding its streams")?;
    }
    tracks::check_sizes(input).map(|()| declared)
}
