//! A picture encoder and a sound encoder, whose timestamps derive from the channel's frame number.

use ffmpeg_next::Rational;
use ffmpeg_next::codec::Parameters;
use lamina_model::format::Raster;
use lamina_model::settings::{Audio, Container, Video};

use super::audio::AudioEncoder;
use super::drain;
use super::video::VideoEncoder;
use crate::Error;
use crate::error::Doing;

/// All that decides an encoder's output. Streams with equal encodings can share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding {
    pub raster: Raster,
    /// Of the sound that is given.
    pub audio_channels: usize,
    pub video: Video,
    pub audio: Audio,
    /// A file's container. A file starts at time zero; a stream is made for low delay, on channel time.
    pub file: Option<Container>,
    /// Fits what players accept: an even size, and stereo unless the channel is 5.1.
    pub for_viewers: bool,
}

impl Encoding {
    /// Transport streams repeat the codec's headers; other containers keep them once.
    pub(super) fn has_global_header(&self) -> bool {
        self.file.is_some_and(|container| container != Container::Ts)
    }
}

#[derive(Clone)]
pub struct Packet {
    pub(super) inner: ffmpeg_next::Packet,
}

impl Packet {
    /// Whether a decoder can start here.
    pub fn is_key_frame(&self) -> bool {
        self.inner.stream() == VIDEO && self.inner.is_key()
    }
}

pub(super) const VIDEO: usize = 0;
const AUDIO: usize = 1;

/// What a muxer must know of an encoder: each stream's parameters and time base.
#[derive(Clone)]
pub struct Streams(pub(super) [(Parameters, Rational); 2]);

pub struct Encoder {
    encoding: Encoding,
    video: VideoEncoder,
    audio: AudioEncoder,
    /// The frame at time zero.
    zero: Option<u64>,
}

impl Encoder {
    pub fn new(encoding: Encoding) -> Result<Self, Error> {
        let (video, audio) = (VideoEncoder::new(&encoding)?, AudioEncoder::new(&encoding)?);
        Ok(Self { encoding, video, audio, zero: encoding.file.is_none().then_some(0) })
    }

    pub fn streams(&self) -> Streams {
        let (video, audio) = (&self.video.encoder, &self.audio.encoder);
        Streams([(video.into(), video.time_base()), (audio.into(), audio.time_base())])
    }

    /// `picture` is laid out as [`Raster::packed`] says. Without one, only the sound goes on.
    pub fn encode(
        &mut self,
        frame: u64,
        picture: Option<impl AsRef<[u8]> + Send + 'static>,
        sound: &[f32],
    ) -> Result<Vec<Packet>, Error> {
        let (zero, rate) = (*self.zero.get_or_insert(frame), self.encoding.raster.rate);
        let video = picture.map_or(Ok(Vec::new()), |picture| self.video.encode(frame - zero, picture));
        let audio = self.audio.encode((rate.samples_before(frame) - rate.samples_before(zero)) as i64, sound);
        Ok(label(video.doing("encoding the picture")?, audio.doing("encoding the sound")?))
    }

    pub fn finish(mut self) -> Result<Vec<Packet>, Error> {
        let video = self.video.encoder.send_eof().and_then(|()| drain(&mut self.video.encoder));
        Ok(label(video.doing("encoding the picture")?, self.audio.finish().doing("encoding the sound")?))
    }
}

fn label(video: Vec<ffmpeg_next::Packet>, audio: Vec<ffmpeg_next::Packet>) -> Vec<Packet> {
    let video = video.into_iter().map(|packet| (VIDEO, packet));
    let both = video.chain(audio.into_iter().map(|packet| (AUDIO, packet)));
    both.map(|(stream, mut inner)| {
        inner.set_stream(stream);
        if stream == VIDEO {
            inner.set_duration(1);
        }
        Packet { inner }
    })
    .collect()
}
