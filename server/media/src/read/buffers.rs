//! Lets a software decoder work in the caller's memory, in the compositor's layout, so that its pictures need no copy.

use std::any::Any;
use std::ffi::c_void;
use std::ptr::NonNull;

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{ffi, frame};
use lamina_model::picture::{Alpha, PictureFormat, Surface};

use super::picture::Stored;
use super::planes::Layout;

/// These never write to a picture again once it is out. Many screen codecs do.
pub(super) const CODECS: [Id; 7] =
    [Id::H264, Id::HEVC, Id::MPEG2VIDEO, Id::MPEG4, Id::VP9, Id::PRORES, Id::DNXHD];

/// Some decoders take a chroma row to be exactly half a luma row, and each is aligned to 64.
const WIDTH_ALIGNMENT: u32 = 128;

/// The caller's side of one source's decoding.
pub trait Buffers: Send + Sync {
    /// Without one, FFmpeg's own memory is used.
    fn take(&self, len: usize) -> Option<Buffer>;
    /// For a new decoder on NVDEC.
    fn cuda_stream(&self) -> Option<CudaStream>;
    /// Copies a frame out of such a decoder.
    fn copy_surface(&self, surface: Surface, format: PictureFormat) -> Result<Stored, String>;
    /// A picture whose bytes `write` is to fill in.
    fn fill(&self, format: PictureFormat, write: &mut dyn FnMut(&mut [u8])) -> Result<Stored, String>;
}

pub struct CudaStream {
    /// Its context's, and its own. They last as long as `owner`.
    pub handles: [usize; 2],
    pub owner: Box<dyn Any + Send + Sync>,
}

pub struct Buffer {
    /// Aligned to 64. Nobody else writes to them while `owner` is kept.
    pub bytes: NonNull<[u8]>,
    pub owner: Box<dyn Any + Send + Sync>,
}

/// What a frame's buffer holds on to.
struct Loan {
    buffer: Buffer,
    /// Of all the room that the decoder has.
    format: PictureFormat,
}

/// Gives the frame that a decoder is about to make its memory. `None` if it has to use its own.
///
/// # Safety
/// Only from the decoder's `get_buffer2`, with its arguments.
pub(super) unsafe fn lend(
    buffers: &dyn Buffers,
    context: *mut ffi::AVCodecContext,
    frame: &mut ffi::AVFrame,
) -> Option<()> {
    let (mut width, mut height, mut alignments) = (frame.width, frame.height, [0; 8]);
    // SAFETY: the context is live, and the frame's format is one that it has set.
    let pixel = unsafe {
        ffi::avcodec_align_dimensions2(context, &mut width, &mut height, alignments.as_mut_ptr());
        Pixel::from(std::mem::transmute::<i32, ffi::AVPixelFormat>(frame.format))
    };
    let layout = Layout::of(pixel).filter(|_| Layout::is_as_compositor_has_it(pixel))?;
    let (width, height) = ((width as u32).next_multiple_of(WIDTH_ALIGNMENT), height as u32);
    let format = PictureFormat {
        alpha: if layout.has_alpha { Alpha::Straight } else { Alpha::Opaque },
        ..PictureFormat::new(width, height, layout.components, layout.samples)
    };
    let buffer = buffers.take(format.byte_len()).filter(|buffer| buffer.bytes.len() >= format.byte_len())?;
    let (start, len) = (buffer.bytes.cast::<u8>().as_ptr(), buffer.bytes.len());
    let loan = Box::into_raw(Box::new(Loan { buffer, format })).cast();
    // SAFETY: the planes lie within the bytes, which live until `release`.
    unsafe {
        frame.buf[0] = ffi::av_buffer_create(start, len, Some(release), loan, 0);
        if frame.buf[0].is_null() {
            release(loan, start);
            return None;
        }
        for (index, plane) in format.planes().enumerate() {
            (frame.data[index], frame.linesize[index]) = (start.add(plane.offset), plane.stride as i32);
        }
    }
    (frame.extended_data, frame.opaque) = (frame.data.as_mut_ptr(), loan);
    Some(())
}

unsafe extern "C" fn release(loan: *mut c_void, _: *mut u8) {
    // SAFETY: the box made above, released once.
    drop(unsafe { Box::from_raw(loan.cast::<Loan>()) });
}

/// The owner of the buffer that the frame still lies in, and its layout there. A conversion or a crop may have moved it.
pub(super) fn find(frame: &frame::Video, format: PictureFormat) -> Option<(&dyn Any, PictureFormat)> {
    // SAFETY: only `lend` makes a frame's `opaque` equal its buffer's, and that buffer keeps the loan.
    let (raw, loan) = unsafe {
        let raw = &*frame.as_ptr();
        let is_lent = !raw.buf[0].is_null() && ffi::av_buffer_get_opaque(raw.buf[0]) == raw.opaque;
        (raw, is_lent.then(|| raw.opaque.cast::<Loan>().as_ref())??)
    };
    let padding =
        (loan.format.width.checked_sub(format.width)?, loan.format.height.checked_sub(format.height)?);
    let (format, start) = (PictureFormat { padding, ..format }, loan.buffer.bytes.addr().get());
    let is_in_place = format.planes().enumerate().all(|(index, plane)| {
        (raw.data[index].addr(), raw.linesize[index]) == (start + plane.offset, plane.stride as i32)
    });
    is_in_place.then_some((&*loan.buffer.owner, format))
}
