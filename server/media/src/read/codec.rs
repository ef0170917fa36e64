//! An open picture decoder, in hardware or in software.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use ffmpeg_next::codec::{self, Id, decoder};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, Packet, ffi, frame};
use lamina_model::status::DecodePath;

use super::buffers::{Buffers, CudaStream};
use super::decoding::Decoding;
use super::load::CORE_RATE;
use super::places::MOST_THREADS;
use super::tracks::{Track, check_size};
use super::turns::Turns;
use super::{buffers, hardware};
use crate::Error;
use crate::background::is_in_background;
use crate::counted::Counted;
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
    /// This and the stream are dropped after the decoder, which points to them.
    hooks: Box<Hooks>,
    stream: Option<CudaStream>,
    /// Where it waits until the driver has made its decoder.
    turns: Option<Arc<Turns>>,
    _threads: Option<Threads>,
}

/// What FFmpeg's callbacks work with.
struct Hooks {
    lender: Option<Arc<dyn Buffers>>,
    /// The hardware's frames.
    wanted: Pixel,
    has_asked: AtomicBool,
    is_refused: AtomicBool,
}

impl Codec {
    /// On `device`, which makes frames of the `wanted` format, `depth` at a time. The driver makes its decoder only
    /// with the first packet.
    pub fn in_hardware(
        track: &Track,
        (device, wanted, stream): (Counted, Pixel, Option<CudaStream>),
        (path, depth): (DecodePath, usize),
        turns: Arc<Turns>,
    ) -> Option<Self> {
        // By name, since for AV1 FFmpeg prefers a decoder that is software alone.
        let codec = decoder::find_by_name(track.codec_name)?;
        let options = Dictionary::from_iter([("threads", &*depth.to_string())]);
        let opened = Self::start(codec, track, (None, wanted), options, |context| {
            // SAFETY: the decoder gets a reference of its own.
            context.hw_device_ctx = unsafe { ffi::av_buffer_ref(device.0) };
            context.get_format = Some(choose_format);
        });
        opened.ok().map(|opened| Self { path, stream, turns: Some(turns), ..opened })
    }

    pub fn in_software(track: &Track, decoding: &Decoding, lookahead: Lookahead) -> Result<Self, Error> {
        let id = track.parameters.id();
        let codec = match id {
            // FFmpeg's own VP8 and VP9 decoders ignore alpha.
            Id::VP8 if track.has_side_alpha => decoder::find_by_name("libvpx"),
            Id::VP9 if track.has_side_alpha => decoder::find_by_name("libvpx-vp9"),
            id => decoder::find(id),
        }
        .ok_or_else(|| Error::new(format!("there is no decoder for its picture ({})", track.codec_name)))?;
        decoding.choose(track.demand(), false);
        decoding.give_way_if_surplus();
        let needed = if decoding.is_offline { 0.0 } else { HEADROOM * track.demand().on_cores() / CORE_RATE };
        let most = match lookahead {
            // Further threads' time would count as load.
            _ if is_in_background() => 1,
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
        let lender = decoding.buffers.clone().filter(|_| lends);
        let opened = Self::start(codec, track, (lender, Pixel::None), options, |context| {
            if lends || kinds == "slice" {
                context.get_buffer2 = Some(allocate);
            }
        });
        Ok(Self { _threads: Some(threads), ..opened.doing("opening its picture")? })
    }

    pub fn start(
        codec: ffmpeg_next::Codec,
        track: &Track,
        (lender, wanted): (Option<Arc<dyn Buffers>>, Pixel),
        options: Dictionary,
        prepare: impl FnOnce(&mut ffi::AVCodecContext),
    ) -> Result<Self, ffmpeg_next::Error> {
        let hooks = Box::new(Hooks { lender, wanted, has_asked: false.into(), is_refused: false.into() });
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
        Ok(Self { decoder, path: DecodePath::Software, hooks, stream: None, turns: None, _threads: None })
    }

    /// Whether the hardware has turned down one of the packets last sent, and so all that follow.
    pub fn is_refused(&self) -> bool {
        self.hooks.is_refused.load(Ordering::Relaxed)
    }

    /// `None` ends the stream. If the driver has yet to make its decoder, those that are `due` sooner go first.
    pub fn send(&mut self, packet: Option<&Packet>, due: Instant) -> Result<(), ffmpeg_next::Error> {
        self.turns.take_if(|_| self.hooks.has_asked.load(Ordering::Relaxed));
        let mut send = || match packet {
            Some(packet) => self.decoder.send_packet(packet),
            None => self.decoder.send_eof(),
        };
        match &self.turns {
            Some(turns) => turns.take(due, send),
            None => send(),
        }
    }

    /// `None` if it needs another packet, or has ended.
    pub fn receive(&mut self) -> Option<Result<frame::Video, ffmpeg_next::Error>> {
        let mut frame = frame::Video::empty();
        match self.decoder.receive_frame(&mut frame) {
            Err(
                ffmpeg_next::Error::Eof | ffmpeg_next::Error::Other { errno: ffmpeg_next::error::EAGAIN },
            ) => None,
            received => Some(received.map(|()| frame)),
        }
    }

    /// How many frames it holds back to put them in order.
    pub fn reordering(&self) -> usize {
        // SAFETY: reads a field of an open decoder.
        unsafe { (*self.decoder.as_ptr()).has_b_frames.max(0) as usize }
    }

    pub fn cuda_stream(&self) -> usize {
        self.stream.as_ref().map_or(0, |stream| stream.handles[1])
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
        hooks.has_asked.store(true, Ordering::Relaxed);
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
        match hooks.lender.as_deref().and_then(|lender| buffers::lend(lender, context, &mut *frame)) {
            Some(()) => 0,
            None => ffi::avcodec_default_get_buffer2(context, frame, flags),
        }
    }
}
