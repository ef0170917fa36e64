//! An open picture decoder, in hardware or in software.

use std::sync::atomic::{AtomicBool, Ordering};

use ffmpeg_next::codec::{self, Id, decoder};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, ffi};
use lamina_model::status::DecodePath;

use super::decoding::{CORE_RATE, Decoding, Hardware, MOST_THREADS};
use super::tracks::{Track, check_size};
use super::{buffers, hardware};
use crate::Error;
use crate::error::Doing;
use crate::threads::{CORES, Threads};

/// Real time must hold for a stream this many times harder than the usual.
const HEADROOM: f64 = 2.0;

/// Frames under way at once, so that an engine has the next while the host takes the last. Real time needs only one.
pub(super) const HARDWARE_DEPTH: usize = 3;

/// How many frames a decoder may hold back to work on several at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookahead {
    /// For a single picture, which never goes to hardware either.
    Still,
    /// For a growing file, whose last frames must come out.
    None,
    /// For a feed, where each is a frame of delay.
    Least,
    Any,
}

pub(super) struct Codec {
    pub decoder: decoder::Video,
    pub path: DecodePath,
    /// Dropped after the decoder, which points to it.
    hooks: Box<Hooks>,
    _threads: Option<Threads>,
}

/// What FFmpeg's callbacks work with.
struct Hooks {
    decoding: Decoding,
    lends: bool,
    /// The hardware's frames.
    wanted: Pixel,
    is_refused: AtomicBool,
}

impl Codec {
    pub fn open(track: &Track, decoding: &Decoding, lookahead: Lookahead) -> Result<Self, Error> {
        let pixel = track.pixel();
        let suits = hardware::CODECS.contains(&track.parameters.id())
            && (hardware::takes(pixel) || pixel == Pixel::None)
            && !track.has_side_alpha
            && lookahead != Lookahead::Still;
        let hardware = decoding.choose(track.pixel_rate(), suits);
        match hardware.and_then(|hardware| Self::in_hardware(track, decoding, lookahead, &hardware)) {
            Some(codec) => Ok(codec),
            None => Self::in_software(track, decoding, lookahead),
        }
    }

    fn in_hardware(
        track: &Track,
        decoding: &Decoding,
        lookahead: Lookahead,
        hardware: &Hardware,
    ) -> Option<Self> {
        // By name, since for AV1 FFmpeg prefers a decoder that is software alone.
        let codec = decoder::find_by_name(track.codec_name())?;
        let (device, wanted) = hardware.context(decoding.buffers.as_deref()?)?;
        let hooks = Hooks { decoding: decoding.clone(), lends: false, wanted, is_refused: false.into() };
        let depth = if decoding.is_offline && lookahead == Lookahead::Any { HARDWARE_DEPTH } else { 1 };
        let options = Dictionary::from_iter([("threads", &*depth.to_string())]);
        let opened = Self::start(codec, track, hooks, options, |context| {
            // SAFETY: the decoder gets a reference of its own.
            context.hw_device_ctx = unsafe { ffi::av_buffer_ref(device.0) };
            context.get_format = Some(choose_format);
        });
        opened.ok().map(|opened| Self { path: hardware.path(), ..opened })
    }

    pub fn in_software(track: &Track, decoding: &Decoding, lookahead: Lookahead) -> Result<Self, Error> {
        let id = track.parameters.id();
        let codec = match id {
            // FFmpeg's own VP8 and VP9 decoders ignore alpha.
            Id::VP8 if track.has_side_alpha => decoder::find_by_name("libvpx"),
            Id::VP9 if track.has_side_alpha => decoder::find_by_name("libvpx-vp9"),
            id => decoder::find(id),
        }
        .ok_or_else(|| Error::new(format!("there is no decoder for its picture ({})", track.codec_name())))?;
        decoding.choose(track.pixel_rate(), false);
        let needed = if decoding.is_offline { 0.0 } else { HEADROOM * track.pixel_rate() / CORE_RATE };
        let most = match lookahead {
            Lookahead::Least => needed.ceil() as usize,
            // Mixing and encoding fill the last core, and frame threads cost more in all.
            _ if decoding.is_offline => *CORES - 1,
            _ => MOST_THREADS,
        };
        let threads = Threads::claim(needed, most.min(MOST_THREADS));
        let kinds =
            if matches!(lookahead, Lookahead::Still | Lookahead::None) { "slice" } else { "frame+slice" };
        let options = Dictionary::from_iter([("threads", &*threads.0.to_string()), ("thread_type", kinds)]);
        let lends = buffers::CODECS.contains(&id) && !track.has_side_alpha;
        let hooks =
            Hooks { decoding: decoding.clone(), lends, wanted: Pixel::None, is_refused: false.into() };
        let opened = Self::start(codec, track, hooks, options, |context| {
            if lends || kinds == "slice" {
                context.get_buffer2 = Some(allocate);
            }
        });
        Ok(Self { _threads: Some(threads), ..opened.doing("opening its picture")? })
    }

    fn start(
        codec: ffmpeg_next::Codec,
        track: &Track,
        hooks: Hooks,
        options: Dictionary,
        prepare: impl FnOnce(&mut ffi::AVCodecContext),
    ) -> Result<Self, ffmpeg_next::Error> {
        let hooks = Box::new(hooks);
        let mut context = codec::Context::new_with_codec(codec);
        context.set_parameters(track.parameters.clone())?;
        // SAFETY: the context is this function's own, and is not open yet.
        let raw = unsafe { &mut *context.as_mut_ptr() };
        raw.opaque = std::ptr::from_ref(&*hooks).cast_mut().cast();
        // Otherwise a crop at the left is rounded down, and shows what it should hide.
        raw.flags |= ffi::AV_CODEC_FLAG_UNALIGNED as i32;
        prepare(raw);
        let mut decoder = context.decoder();
        decoder.set_packet_time_base(track.time_base);
        let decoder = decoder.open_as_with(codec, options)?.video()?;
        Ok(Self { decoder, path: DecodePath::Software, hooks, _threads: None })
    }

    /// Whether the hardware has turned down one of the packets last sent, and so all that follow.
    pub fn is_refused(&self) -> bool {
        self.hooks.is_refused.load(Ordering::Relaxed)
    }

    pub fn decoding(&self) -> &Decoding {
        &self.hooks.decoding
    }
}

/// If the hardware cannot start, FFmpeg asks again without its format. It would then decode in software, but on one
/// thread, and AV1 not at all.
unsafe extern "C" fn choose_format(
    context: *mut ffi::AVCodecContext,
    offered: *const ffi::AVPixelFormat,
) -> ffi::AVPixelFormat {
    const NONE: ffi::AVPixelFormat = ffi::AVPixelFormat::AV_PIX_FMT_NONE;
    // SAFETY: FFmpeg passes its live context, with the hooks that `start` gave it, and a list that ends with none.
    unsafe {
        let hooks = &*(*context).opaque.cast::<Hooks>();
        let mut offered = (0..).map(|index| *offered.add(index)).take_while(|&format| format != NONE);
        if hardware::takes((*context).sw_pix_fmt.into())
            && offered.any(|format| format == hooks.wanted.into())
        {
            return hooks.wanted.into();
        }
        hooks.is_refused.store(true, Ordering::Relaxed);
        NONE
    }
}

/// An image's size is known only once its decoder has read it, just before it asks for this.
unsafe extern "C" fn allocate(
    context: *mut ffi::AVCodecContext,
    frame: *mut ffi::AVFrame,
    flags: i32,
) -> i32 {
    // SAFETY: FFmpeg passes its live context, with the hooks that `start` gave it, and a frame without memory.
    unsafe {
        if check_size((*context).width.into(), (*context).height.into()).is_err() {
            return ffi::AVERROR_INVALIDDATA;
        }
        let hooks = &*(*context).opaque.cast::<Hooks>();
        let lender = hooks.decoding.buffers.as_deref().filter(|_| hooks.lends);
        match lender.and_then(|lender| buffers::lend(lender, context, &mut *frame)) {
            Some(()) => 0,
            None => ffi::avcodec_default_get_buffer2(context, frame, flags),
        }
    }
}
