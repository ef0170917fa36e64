//! Which of an input's streams to play, and what a decoder needs to know of each.

use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, Ordering};

use ffmpeg_next::codec::packet::side_data;
use ffmpeg_next::codec::{self, Parameters};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::format::stream::{Disposition, Stream};
use ffmpeg_next::media::Type;
use ffmpeg_next::{DictionaryRef, Rational, ffi};
use lamina_model::picture::{Alpha, MAX_SIDE, PictureFormat};
use lamina_model::settings::AudioTrack;
use lamina_model::status::{AudioFacts, VideoFacts};
use lamina_model::time::{Rate, Span};

use super::tags::{Declared, Orientation};
use super::{is_set, span};
use crate::Error;

/// More mono tracks than any layer's `audio_map` can name are not decoded.
const MOST_MONO_TRACKS: usize = 64;

#[derive(Clone)]
pub(super) struct Track {
    pub index: usize,
    pub parameters: Parameters,
    pub time_base: Rational,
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
}

impl Track {
    fn new(input: &Input, stream: &Stream, declared: &[Declared]) -> Self {
        let time_base = stream.time_base();
        // SAFETY: reads a field of a live stream.
        let aspect = Rational::from(unsafe { (*stream.as_ptr()).sample_aspect_ratio });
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
            parameters: stream.parameters().clone(),
            time_base,
            start: Some(stream.start_time()).filter(is_set).map(|start| span(start, time_base)),
            duration: (stream.duration() > 0).then(|| span(stream.duration(), time_base)),
            is_video: stream.parameters().medium() == Type::Video,
            rate,
            pixel_aspect: super::tags::pixel_aspect(aspect),
            orientation: matrix.map(|matrix| Orientation::from_matrix(matrix.data())).unwrap_or_default(),
            has_side_alpha: tag(&stream.metadata(), c"alpha_mode").as_deref() == Some("1"),
            has_only_decoding_times: input.format().name() == "avi",
            declared: declared.get(stream.index()).copied().unwrap_or_default(),
        }
    }

    /// Given one of its decoded pictures.
    pub fn video_facts(&self, format: &PictureFormat) -> VideoFacts {
        VideoFacts {
            codec: self.codec_name().into(),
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

    /// Pixels a second. Where the source does not tell, 1080p25 is assumed.
    pub fn pixel_rate(&self) -> f64 {
        // SAFETY: reads fields of its own parameters.
        let ffi::AVCodecParameters { width, height, .. } = unsafe { &*self.parameters.as_ptr() };
        let pixels = Some(f64::from(*width) * f64::from(*height)).filter(|&pixels| pixels > 0.0);
        pixels.unwrap_or(1920.0 * 1080.0) * self.rate.map_or(25.0, |rate| rate.per_second().min(240.0))
    }

    pub fn codec_name(&self) -> &'static str {
        self.parameters.id().name()
    }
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

fn language(stream: &Stream) -> String {
    tag(&stream.metadata(), c"language").unwrap_or("und".into())
}

/// ISO 639-2 has two codes for twenty languages. Matroska uses the first, and MP4 the second.
fn is_same_language(a: &str, b: &str) -> bool {
    const PAIRS: &str = "alb/sqi arm/hye baq/eus bur/mya chi/zho cze/ces dut/nld fre/fra geo/kat ger/deu \
                         gre/ell ice/isl mac/mkd mao/mri may/msa per/fas rum/ron slo/slk tib/bod wel/cym";
    let is_either = |pair: &str, tag: &str| pair.split('/').any(|code| code.eq_ignore_ascii_case(tag));
    a.eq_ignore_ascii_case(b) || PAIRS.split(' ').any(|pair| is_either(pair, a) && is_either(pair, b))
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

/// The video track, if there is one, then the sound tracks. `among` limits the choice to some streams.
pub(super) fn choose(
    input: &Input,
    declared: &[Declared],
    among: Option<&[usize]>,
    wanted: Option<&AudioTrack>,
) -> Result<Vec<Track>, Error> {
    let streams =
        || input.streams().filter(|stream| among.is_none_or(|among| among.contains(&stream.index())));
    let is_default = |stream: &Stream| stream.disposition().contains(Disposition::DEFAULT);
    // The first of the largest: a lesser one is a preview or a lower rendition.
    let video = streams()
        .filter(is_video)
        .min_by_key(|s| (-i64::from(raw(s).width) * i64::from(raw(s).height), !is_default(s)));

    let sounds: Vec<Stream> =
        streams().filter(|stream| stream.parameters().medium() == Type::Audio).collect();
    let is_mono = |stream: &&Stream| raw(stream).ch_layout.nb_channels == 1;
    let chosen = match wanted {
        Some(AudioTrack::Index(index)) => sounds.get(*index),
        Some(AudioTrack::Language(tag)) => {
            sounds.iter().find(|stream| is_same_language(&language(stream), tag))
        }
        None => sounds
            .iter()
            .min_by_key(|s| (codec::decoder::find(s.parameters().id()).is_none(), !is_default(s))),
    };
    let sounds: Vec<&Stream> = match (chosen, wanted) {
        (None, Some(wanted)) => {
            let wanted = match wanted {
                AudioTrack::Index(index) => index.to_string(),
                AudioTrack::Language(tag) => format!("{tag:?}"),
            };
            let listed: Vec<_> =
                sounds.iter().enumerate().map(|(n, s)| format!("{n} ({})", language(s))).collect();
            let has = if listed.is_empty() { "none".into() } else { listed.join(", ") };
            return Err(Error::new(format!("it has no such audio_track as {wanted}; it has {has}")));
        }
        // Mono tracks in other languages are alternatives, not further channels.
        (Some(first), None) if is_mono(&first) => sounds
            .iter()
            .filter(is_mono)
            .filter(|s| language(s) == language(first))
            .take(MOST_MONO_TRACKS)
            .collect(),
        (chosen, _) => chosen.into_iter().collect(),
    };
    let tracks: Vec<Track> =
        video.iter().chain(sounds).map(|stream| Track::new(input, stream, declared)).collect();
    if tracks.is_empty() { Err(Error::new("it has neither picture nor sound")) } else { Ok(tracks) }
}
