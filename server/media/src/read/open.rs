//! Opens an FFmpeg input and reads its header, and no more: `ffmpeg-next`'s own functions go straight on to
//! decode, before a picture's size can be checked.

use std::ffi::CStr;

use ffmpeg_next::format::context::{Input, StreamIo};
use ffmpeg_next::util::interrupt::Interrupt;
use ffmpeg_next::{Dictionary, ffi};

use crate::error::checked;

/// A demuxer. FFmpeg's are static.
pub(super) type Format = &'static ffi::AVInputFormat;

pub(super) enum Bytes {
    /// From a Rust reader. The name is only a hint at the format, and no protocol is allowed.
    Reader(StreamIo),
    /// From FFmpeg's own protocols, until this says stop.
    Network(Interrupt),
}

pub(super) fn format_named(name: &CStr) -> Option<Format> {
    // SAFETY: returns null or a static demuxer.
    unsafe { ffi::av_find_input_format(name.as_ptr()).as_ref() }
}

/// Without a `format`, it is probed for.
pub(super) fn open(
    mut bytes: Bytes,
    name: &CStr,
    format: Option<Format>,
    mut options: Dictionary,
) -> Result<Input, ffmpeg_next::Error> {
    // SAFETY: the reader or the callback's state outlives the context, since `Input` takes both.
    // A failed open frees the context.
    unsafe {
        let mut context = ffi::avformat_alloc_context();
        if context.is_null() {
            return Err(ffmpeg_next::Error::Other { errno: ffmpeg_next::error::ENOMEM });
        }
        match &mut bytes {
            Bytes::Reader(io) => {
                options.set("protocol_whitelist", "none");
                (*context).pb = io.as_mut_ptr();
                (*context).flags |= ffi::AVFMT_FLAG_CUSTOM_IO;
            }
            Bytes::Network(interrupt) => (*context).interrupt_callback = interrupt.interrupt,
        }
        let (format, mut options) = (format.map_or(std::ptr::null(), std::ptr::from_ref), options.disown());
        let code = ffi::avformat_open_input(&mut context, name.as_ptr(), format, &mut options);
        drop(Dictionary::own(options));
        checked(code)?;
        Ok(match bytes {
            Bytes::Reader(io) => Input::wrap_with_custom_io(context, io),
            Bytes::Network(interrupt) => Input::wrap_with_interrupt(context, interrupt.guard),
        })
    }
}
