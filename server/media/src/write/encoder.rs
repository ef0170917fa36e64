//! A picture encoder with those for its sound and subtitles. Timestamps are channel time, from the frame's number.

use std::collections::VecDeque;

use ffmpeg_next::Rational;
use ffmpeg_next::codec::Parameters;
use lamina_model::encoding::{Encoding, GpuAddress, Track};
use lamina_model::language::Language;
use lamina_model::sound::ChannelSound;
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{Rate, Span};

use super::audio::AudioEncoder;
use super::dvb_subtitles::{DvbEncoder, SubtitlePage};
use super::video::VideoEncoder;
use crate::error::Doing;
use crate::{Error, KeptCodec};

pub(super) const VIDEO: usize = 0;

#[derive(Clone)]
pub struct Packet {
    pub(super) inner: ffmpeg_next::Packet,
    time_base: Rational,
    is_subtitle: bool,
}

impl Packet {
    /// A picture that has been kept: its frame's number, its bytes, and whether it is a key frame.
    pub fn kept(frame: (u64, &[u8], bool), rate: Rate) -> Self {
        let time_base = Rational(rate.den() as i32, rate.num() as i32);
        Self { inner: crate::read::kept_packet(frame), time_base, is_subtitle: false }
    }

    pub fn bytes(&self) -> &[u8] {
        self.inner.data().unwrap_or_default()
    }

    /// 0 is the picture, and the sound tracks follow, and then the subtitles.
    pub fn track(&self) -> usize {
        self.inner.stream()
    }

    pub fn is_video(&self) -> bool {
        self.track() == VIDEO
    }

    /// It comes just after the first picture that is shown no sooner.
    pub fn is_subtitle(&self) -> bool {
        self.is_subtitle
    }

    /// Whether a decoder can start here.
    pub fn is_key_frame(&self) -> bool {
        self.is_video() && self.inner.is_key()
    }

    /// Of a picture, its number.
    pub fn frame(&self) -> u64 {
        self.inner.pts().unwrap_or_default() as u64
    }

    /// When it is shown or heard.
    pub fn time(&self) -> Span {
        self.span(self.inner.pts())
    }

    pub fn decode_time(&self) -> Span {
        self.span(self.inner.dts().or(self.inner.pts()))
    }

    fn end(&self) -> Span {
        self.time() + self.span(Some(self.inner.duration()))
    }

    fn span(&self, ticks: Option<i64>) -> Span {
        Span::ticks(ticks.unwrap_or_default(), self.time_base.0.into(), self.time_base.1.into())
    }
}

/// What a muxer must know of an encoder.
#[derive(Clone)]
pub struct Streams {
    /// Each one's parameters and time base, and what a sound track is.
    pub(super) all: Vec<(Parameters, Rational, Option<Track>)>,
    /// Those of the last of them.
    pub(super) subtitles: Vec<Language>,
    /// The channel's, whose frames the timestamps of pictures and subtitles count.
    pub(super) rate: Rate,
    pub(super) picture_rate: Rate,
    /// The picture's.
    pub(super) bitrate: u32,
}

impl Streams {
    /// Of its picture.
    pub fn kept_codec(&self) -> KeptCodec {
        KeptCodec::of(&self.all[VIDEO].0)
    }

    /// What its picture's decoder needs before a key frame, with start codes.
    pub fn parameter_sets(&self) -> Vec<u8> {
        self.kept_codec().parameter_sets
    }

    /// With kept pictures in place of its own.
    pub fn with_kept(mut self, codec: &KeptCodec) -> Self {
        self.all[VIDEO].0 = codec.parameters(self.rate);
        self
    }
}

/// One frame, as an encoder takes it.
pub struct Input<'a, B> {
    pub frame: u64,
    /// Laid out as the encoding's packing says. Without one, only the sound goes on.
    pub picture: Option<B>,
    /// Where it is in CUDA's memory, after [`Encoder::take_from_cuda`]. Its bytes are then not asked for.
    pub cuda_address: Option<u64>,
    pub sound: &'a ChannelSound,
    /// As triplets, at whatever rate their source had.
    pub captions: &'a [u8],
    /// The source's track for the encoding's `caption_subtitles`, while it has one.
    pub caption_cues: Option<&'a ShownSubtitles>,
    /// One for each of the encoding's `subtitles`.
    pub subtitle_pages: &'a [SubtitlePage],
    /// When it changes, the captions that are up are erased.
    pub caption_origin: u64,
    /// Besides those that are due.
    pub is_key_frame: bool,
}

pub struct Encoder {
    encoding: Encoding,
    video: VideoEncoder,
    audio: Vec<AudioEncoder>,
    subtitles: Vec<DvbEncoder>,
    /// Subtitles whose pictures are still in their encoder.
    waiting: VecDeque<Packet>,
    last_frame: Option<u64>,
    /// Until there is a picture to make it of.
    owes_key_frame: bool,
    /// The same for one that is not just due, such as a splice's or a new file's.
    owes_cut: bool,
}

impl Encoder {
    /// An error names the setting at fault.
    pub fn new(encoding: &Encoding) -> Result<Self, (&'static str, Error)> {
        Self::on(None, encoding)
    }

    /// The same, but this GPU's encoders come before any other's.
    pub fn on(gpu: Option<&GpuAddress>, encoding: &Encoding) -> Result<Self, (&'static str, Error)> {
        let audio = encoding.tracks.iter().map(|track| AudioEncoder::new(encoding, track));
        let audio = audio.collect::<Result<_, _>>().map_err(|error| ("audio", error))?;
        let subtitles =
            encoding.subtitles.iter().map(|_| DvbEncoder::new(encoding, frame_time_base(encoding)));
        let subtitles = subtitles.collect::<Result<_, _>>().map_err(|error| ("subtitles", error))?;
        Ok(Self {
            encoding: encoding.clone(),
            video: VideoEncoder::new(encoding, gpu)?,
            audio,
            subtitles,
            waiting: VecDeque::new(),
            last_frame: None,
            owes_key_frame: true,
            owes_cut: true,
        })
    }

    /// FFmpeg's name for the picture's encoder, and why it is that one.
    pub fn choice(&self) -> (&str, &str) {
        (&self.video.name, &self.video.reason)
    }

    pub fn is_hardware(&self) -> bool {
        self.video.is_hardware()
    }

    pub fn is_nvenc(&self) -> bool {
        self.video.name.ends_with("nvenc")
    }

    /// Before the first frame, has NVENC take pictures in this CUDA context. `share` makes one of these bytes, for a
    /// trial. After an error the encoder is as it was.
    pub fn take_from_cuda<B: AsRef<[u8]> + Send + 'static>(
        &mut self,
        context: usize,
        share: impl Fn(&[u8]) -> Result<(B, Option<u64>), String>,
    ) -> Result<(), Error> {
        self.video = self.video.for_cuda(context, share)?;
        Ok(())
    }

    pub fn streams(&self) -> Streams {
        let video = &self.video.encoder;
        let audio = self.audio.iter().zip(&self.encoding.tracks);
        let audio = audio
            .map(|(audio, track)| ((&audio.encoder).into(), audio.encoder.time_base(), Some(track.clone())));
        let frames = frame_time_base(&self.encoding);
        let subtitles = self.subtitles.iter().map(|track| ((&track.encoder).into(), frames, None));
        Streams {
            all: [(video.into(), frames, None)].into_iter().chain(audio).chain(subtitles).collect(),
            subtitles: self.encoding.subtitles.clone(),
            rate: self.encoding.packing.raster.rate,
            picture_rate: self.encoding.picture_rate(),
            bitrate: self.encoding.bitrate,
        }
    }

    /// It is given every frame of the channel's, and begins with the first that can be a key frame.
    pub fn encode<B: AsRef<[u8]> + Send + 'static>(&mut self, input: Input<B>) -> Result<Vec<Packet>, Error> {
        let (frame, key_frames) = (input.frame, self.encoding.key_frames);
        let may_be_key = key_frames.next_possible(frame) == frame;
        if self.last_frame.is_none() && !may_be_key {
            return Ok(Vec::new());
        }
        let before = self.last_frame.replace(frame).unwrap_or(frame);
        self.owes_cut |= input.is_key_frame || key_frames.period(before) != key_frames.period(frame);
        self.owes_key_frame |= self.owes_cut || key_frames.is_due(before, frame);
        let picture = input.picture.filter(|_| self.encoding.takes(frame));
        let is_key_frame = picture.is_some() && may_be_key && std::mem::take(&mut self.owes_key_frame);
        let is_cut = is_key_frame && std::mem::take(&mut self.owes_cut);
        if picture.is_some() {
            self.encode_subtitles(input.subtitle_pages, frame, (is_key_frame, is_cut))?;
        }
        let first_sample = self.encoding.packing.raster.rate.samples_before(frame) as i64;
        let audio = self.audio.iter_mut().map(|audio| audio.encode(first_sample, input.sound)).collect();
        let video = self.video.encode(Input { picture, is_key_frame, ..input });
        self.label(video, audio)
    }

    fn encode_subtitles(
        &mut self,
        pages: &[SubtitlePage],
        frame: u64,
        key: (bool, bool),
    ) -> Result<(), Error> {
        let time_base = frame_time_base(&self.encoding);
        for ((encoder, page), track) in self.subtitles.iter_mut().zip(pages).zip(1 + self.audio.len()..) {
            if let Some(mut inner) = encoder.encode(page, frame, key).doing("encoding subtitles")? {
                inner.set_stream(track);
                self.waiting.push_back(Packet { inner, time_base, is_subtitle: true });
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Packet>, Error> {
        let (video, audio) = (self.video.finish(), self.audio.iter_mut().map(AudioEncoder::finish).collect());
        self.label(video, audio)
    }

    fn label(
        &mut self,
        video: Result<Vec<ffmpeg_next::Packet>, ffmpeg_next::Error>,
        audio: Result<Vec<Vec<ffmpeg_next::Packet>>, ffmpeg_next::Error>,
    ) -> Result<Vec<Packet>, Error> {
        let tracks =
            [video.doing("encoding the picture")?].into_iter().chain(audio.doing("encoding the sound")?);
        let time_bases = [frame_time_base(&self.encoding)]
            .into_iter()
            .chain(self.audio.iter().map(|audio| audio.encoder.time_base()));
        let mut all = Vec::new();
        for (track, (packets, time_base)) in tracks.zip(time_bases).enumerate() {
            for mut inner in packets {
                inner.set_stream(track);
                if track == VIDEO {
                    let step = self.encoding.frame_step as i64;
                    inner.set_pts(inner.pts().map(|pts| pts * step));
                    inner.set_dts(inner.dts().map(|dts| dts * step));
                    inner.set_duration(step);
                }
                all.push(Packet { inner, time_base, is_subtitle: false });
            }
        }
        // Sound that ends before the picture begins is late already, by its codec's delay, so it does not wait behind it.
        let picture = all.first().filter(|first| first.is_video()).map(Packet::decode_time);
        all.sort_by_key(|packet| packet.is_video() || picture.is_none_or(|picture| packet.end() > picture));
        let with_subtitles = |packet: Packet| {
            let is_due = |subtitle: &Packet| packet.is_video() && subtitle.frame() <= packet.frame();
            let due = Vec::from_iter(self.waiting.drain(..self.waiting.partition_point(is_due)));
            [packet].into_iter().chain(due)
        };
        Ok(all.into_iter().flat_map(with_subtitles).collect())
    }
}

/// One frame of the channel's.
fn frame_time_base(encoding: &Encoding) -> Rational {
    let rate = encoding.packing.raster.rate;
    Rational(rate.den() as i32, rate.num() as i32)
}
