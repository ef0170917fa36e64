//! What a decoder needs to know of a track.

use std::ffi::CStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use ffmpeg_next::codec::packet::side_data;
use ffmpeg_next::codec::{Id, Parameters};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::format::stream::{Disposition, Stream};
use ffmpeg_next::media::Type;
use ffmpeg_next::{DictionaryRef, Packet, Rational, ffi};
use lamina_model::packets::{Decode, StudioFormat};
use lamina_model::picture::{Alpha, MAX_SIDE, Orientation, PictureFormat};
use lamina_model::sound::OtherTrack;
use lamina_model::status::{AudioFacts, VideoFacts};
use lamina_model::stitch::Stamped;
use lamina_model::time::{Rate, SourceTime, Span};

use super::load::Demand;
use super::tags::{self, Declared};
use super::{is_set, span};
use crate::Error;

/// A packet. Where its track is not that of the packet before, it needs a new decoder.
#[derive(Clone)]
pub(super) struct Coded {
    pub track: Arc<Track>,
    pub packet: Packet,
    /// Its decoding time as the sender stamped it.
    pub stamped: Option<i64>,
}

impl Coded {
    pub fn new(track: &Arc<Track>, packet: Packet) -> Self {
        Self { track: track.clone(), stamped: packet.dts(), packet }
    }

    pub fn restamped((_, stamps, mut coded): Stamped<Self>) -> Self {
        coded.packet.set_pts(stamps.pts);
        coded.packet.set_dts(stamps.dts);
        coded
    }

    pub fn decode_time(&self) -> Option<SourceTime> {
        self.packet.dts().or(self.packet.pts()).map(|timestamp| self.track.time(timestamp))
    }

    pub fn time(&self) -> Option<SourceTime> {
        self.packet.pts().or(self.packet.dts()).map(|timestamp| self.track.time(timestamp))
    }

    pub fn end(&self) -> Option<SourceTime> {
        let claimed =
            (self.packet.duration() > 0).then(|| span(self.packet.duration(), self.track.time_base));
        Some(self.time()? + claimed.or(self.track.rate.map(|rate| rate.span(1))).unwrap_or_default())
    }
}

#[derive(Clone)]
pub(super) struct Track {
    pub index: usize,
    /// In a transport stream, its PID.
    pub id: i32,
    pub codec_name: &'static str,
    pub parameters: Parameters,
    pub language: Option<String>,
    /// If this is one of several mono tracks, its place among them.
    pub among_mono: Option<usize>,
    /// Which decoder it is for: 0 is the picture's, those of the main sound follow, and then the others.
    pub slot: usize,
    /// Of sound that is not the main sound.
    pub other: Option<OtherTrack>,
    pub time_base: Rational,
    pub wrap_bits: i32,
    /// The timestamp of the source's time zero.
    pub origin: Span,
    pub start: Option<Span>,
    /// What the container claims.
    pub duration: Option<Span>,
    pub is_video: bool,
    pub rate: Option<Rate>,
    /// The container's, which overrules the codec's.
    pub pixel_aspect: Option<f64>,
    pub orientation: Orientation,
    /// WebM keeps alpha beside the picture.
    pub has_side_alpha: bool,
    /// AVI stamps a frame with when it is decoded, which with B-frames is not when it is shown.
    pub has_only_decoding_times: bool,
    pub declared: Declared,
    /// Its own or else the whole input's, or 0.
    pub bit_rate: i64,
    /// For a picture that its protocol decodes.
    pub studio: Option<(StudioFormat, Decode)>,
}

// SAFETY: its parameters are a copy of its own, and are only read once it is shared.
unsafe impl Sync for Track {}

impl Track {
    pub fn new(input: &Input, stream: &Stream, declared: &[Declared]) -> Self {
        let time_base = stream.time_base();
        // SAFETY: the stream is live.
        let ffi::AVStream { sample_aspect_ratio, pts_wrap_bits, .. } = unsafe { &*stream.as_ptr() };
        // The base rate of an interlaced stream is often that of its fields.
        let counts_fields =
            (f64::from(stream.rate()) / f64::from(stream.avg_frame_rate()) - 2.0).abs() < 1e-3;
        let rate =
            [if counts_fields { stream.avg_frame_rate() } else { stream.rate() }, stream.avg_frame_rate()]
                .into_iter()
                .filter(|rate| rate.numerator() > 0)
                .find_map(|rate| {
                    Rate::nearest_standard(rate.into())
                        .or_else(|| Rate::new(rate.numerator() as u32, rate.denominator() as u32))
                });
        let matrix = stream.side_data().find(|data| data.kind() == side_data::Type::DisplayMatrix);
        Self {
            index: stream.index(),
            id: stream.id(),
            codec_name: stream.parameters().id().name(),
            parameters: stream.parameters().clone(),
            language: Some(language(stream)).filter(|tag| tag != "und"),
            among_mono: None,
            slot: usize::from(stream.parameters().medium() != Type::Video),
            other: None,
            wrap_bits: *pts_wrap_bits,
            origin: Span::ZERO,
            time_base,
            start: Some(stream.start_time()).filter(is_set).map(|start| span(start, time_base)),
            duration: (stream.duration() > 0).then(|| span(stream.duration(), time_base)),
            is_video: stream.parameters().medium() == Type::Video,
            rate,
            pixel_aspect: tags::pixel_aspect((*sample_aspect_ratio).into()),
            orientation: matrix.map(|matrix| tags::orientation(matrix.data())).unwrap_or_default(),
            has_side_alpha: tag(&stream.metadata(), c"alpha_mode").as_deref() == Some("1"),
            has_only_decoding_times: input.format().name() == "avi",
            bit_rate: Some(raw(stream).bit_rate).filter(|&rate| rate > 0).unwrap_or(input.bit_rate()),
            declared: declared.get(stream.index()).copied().unwrap_or_default(),
            studio: None,
        }
    }

    /// One that FFmpeg has not demuxed, in milliseconds. `describe` adds what else is known.
    pub fn bare(codec: Id, extradata: &[u8], describe: impl FnOnce(&mut ffi::AVCodecParameters)) -> Self {
        let mut parameters = Parameters::new();
        // SAFETY: the parameters are new, and free the padded copy that they are given.
        unsafe {
            let raw = &mut *parameters.as_mut_ptr();
            (raw.codec_id, raw.codec_type) = (codec.into(), codec.medium().into());
            raw.extradata =
                ffi::av_mallocz(extradata.len() + ffi::AV_INPUT_BUFFER_PADDING_SIZE as usize).cast();
            if !raw.extradata.is_null() {
                raw.extradata.copy_from_nonoverlapping(extradata.as_ptr(), extradata.len());
                raw.extradata_size = extradata.len() as i32;
            }
            describe(raw);
        }
        Self {
            index: 0,
            id: 0,
            codec_name: codec.name(),
            parameters,
            language: None,
            among_mono: None,
            slot: usize::from(codec.medium() != Type::Video),
            other: None,
            time_base: Rational(1, 1000),
            wrap_bits: 32,
            origin: Span::ZERO,
            start: None,
            duration: None,
            is_video: codec.medium() == Type::Video,
            rate: None,
            pixel_aspect: None,
            orientation: Orientation::default(),
            has_side_alpha: false,
            has_only_decoding_times: false,
            declared: Declared::default(),
            bit_rate: 0,
            studio: None,
        }
    }

    pub fn time(&self, timestamp: i64) -> SourceTime {
        SourceTime::at(span(timestamp, self.time_base) - self.origin)
    }

    /// Given one of its decoded pictures.
    pub fn video_facts(&self, format: &PictureFormat) -> VideoFacts {
        VideoFacts {
            codec: self.codec_name.into(),
            width: format.width,
            height: format.height,
            rate: self.rate,
            interlaced: format.field.is_some(),
            alpha: format.alpha != Alpha::Opaque,
            transfer: format.color.transfer,
        }
    }

    /// As far as it is known before decoding.
    pub fn pixel(&self) -> Pixel {
        // SAFETY: for video, the field holds a pixel format.
        unsafe { std::mem::transmute::<i32, ffi::AVPixelFormat>((*self.parameters.as_ptr()).format) }.into()
    }

    /// Where the source does not tell, 1080p25 is assumed.
    pub fn demand(&self) -> Demand {
        // SAFETY: reads fields of its own parameters.
        let ffi::AVCodecParameters { width, height, .. } = unsafe { &*self.parameters.as_ptr() };
        let pixels = Some(f64::from(*width) * f64::from(*height)).filter(|&pixels| pixels > 0.0);
        let rate = self.rate.map_or(25.0, |rate| rate.per_second().min(240.0));
        Demand {
            pixels: pixels.unwrap_or(1920.0 * 1080.0) * rate,
            ..self.demand_of_bits(self.bit_rate as f64)
        }
    }

    pub fn demand_of_bits(&self, bits: f64) -> Demand {
        let weight = match self.parameters.id() {
            Id::H264 | Id::HEVC | Id::VP9 | Id::AV1 => 1.0,
            // Their bits are cheaper, but so many that they are most of the work.
            Id::PRORES | Id::DNXHD => 0.4,
            _ => 0.0,
        };
        Demand { pixels: 0.0, bits: weight * bits }
    }
}

/// `Packet::clone` would copy its data.
pub(super) fn shared(packet: &Packet) -> Packet {
    use ffmpeg_next::packet::{Mut, Ref};
    let mut other = Packet::empty();
    // SAFETY: both packets are live. If there is no memory for the reference, the other stays empty.
    unsafe { ffi::av_packet_ref(other.as_mut_ptr(), packet.as_ptr()) };
    other
}

pub(super) fn raw<'a>(stream: &'a Stream) -> &'a ffi::AVCodecParameters {
    // SAFETY: a live stream always has parameters.
    unsafe { &*(*stream.as_ptr()).codecpar }
}

/// A file's tags may be in any encoding, which `DictionaryRef::get` does not check.
pub(super) fn tag(tags: &DictionaryRef, key: &CStr) -> Option<String> {
    // SAFETY: an entry's value is a C string that lives as long as the dictionary.
    unsafe {
        let entry = ffi::av_dict_get(tags.as_ptr(), key.as_ptr(), std::ptr::null(), 0).as_ref()?;
        Some(CStr::from_ptr(entry.value).to_string_lossy().into())
    }
}

pub(super) fn language(stream: &Stream) -> String {
    tag(&stream.metadata(), c"language").unwrap_or("und".into())
}

pub(super) fn audio_facts(stream: &Stream) -> Option<AudioFacts> {
    (stream.parameters().medium() == Type::Audio).then(|| AudioFacts {
        codec: stream.parameters().id().name().into(),
        channels: raw(stream).ch_layout.nb_channels.max(0) as u32,
        sample_rate: raw(stream).sample_rate.max(0) as u32,
        language: Some(language(stream)).filter(|tag| tag != "und"),
    })
}

pub(super) fn is_video(stream: &Stream) -> bool {
    stream.parameters().medium() == Type::Video && !stream.disposition().contains(Disposition::ATTACHED_PIC)
}

static MOST_SIDE: AtomicU32 = AtomicU32::new(MAX_SIDE);

/// For sources that are opened from now on.
pub fn limit_picture_side(pixels: u32) {
    MOST_SIDE.store(pixels.min(MAX_SIDE), Ordering::Relaxed);
}

pub(super) fn check_size(width: i64, height: i64) -> Result<(), Error> {
    let most = MOST_SIDE.load(Ordering::Relaxed);
    if width.max(height) <= most.into() {
        return Ok(());
    }
    Err(Error::new(format!(
        "its picture is {width}×{height}; scale it to at most {most} pixels a side, which is the server's max_picture_px"
    )))
}

pub(super) fn check_sizes(input: &Input) -> Result<(), Error> {
    input.streams().filter(is_video).try_for_each(|s| check_size(raw(&s).width.into(), raw(&s).height.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::load::CORE_RATE;

    #[test]
    fn prores_of_1080i_asks_for_more_than_one_core_and_xdcam_for_less() {
        let cores = |codec, bit_rate| {
            Track { bit_rate, ..Track::bare(codec, &[], |_| ()) }.demand().on_cores() / CORE_RATE
        };
        assert!((1.3..2.0).contains(&cores(Id::PRORES, 210_000_000)));
        assert!((0.3..0.5).contains(&cores(Id::MPEG2VIDEO, 50_000_000)));
    }
}
