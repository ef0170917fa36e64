//! Decoding on a GPU. FFmpeg's own decoders still do the parsing, so times, tags and captions are as in software.

use std::ptr;

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{ffi, frame};
use lamina_model::picture::Surface;
use lamina_model::status::DecodePath;

use super::buffers::Buffers;
use super::decoding::{Hardware, Kind};
use crate::counted::Counted;
use crate::error::checked;

/// Their standards fix every pixel, so hardware and software agree. MPEG-2's does not.
pub(super) const CODECS: [Id; 4] = [Id::H264, Id::HEVC, Id::VP9, Id::AV1];

pub(super) fn takes(pixel: Pixel) -> bool {
    matches!(pixel, Pixel::YUV420P | Pixel::YUVJ420P | Pixel::YUV420P10LE)
}

impl Hardware {
    /// FFmpeg's context for it, and the format of its frames.
    pub(super) fn context(&self, buffers: &dyn Buffers) -> Option<(Counted, Pixel)> {
        // SAFETY: `AVCUDADeviceContext` begins with the two handles, which the caller keeps `buffers` for.
        unsafe {
            if let Kind::Vaapi(device) = &self.kind {
                return Some((Counted(ffi::av_buffer_ref(device.0)), Pixel::VAAPI));
            }
            let device = Counted(ffi::av_hwdevice_ctx_alloc(ffi::AVHWDeviceType::AV_HWDEVICE_TYPE_CUDA));
            let context = &*device.0.as_ref()?.data.cast::<ffi::AVHWDeviceContext>();
            context.hwctx.cast::<[usize; 2]>().write(buffers.cuda_handles()?);
            checked(ffi::av_hwdevice_ctx_init(device.0)).ok().map(|_| (device, Pixel::CUDA))
        }
    }

    pub fn path(&self) -> DecodePath {
        match self.kind {
            Kind::Nvdec { stays_on_device: true } => DecodePath::Nvdec,
            Kind::Nvdec { .. } => DecodePath::NvdecViaHost,
            Kind::Vaapi(_) => DecodePath::VaapiViaHost,
        }
    }
}

/// How its samples are stored, on the host or on a device.
pub(super) fn pixel_of(frame: &frame::Video) -> Pixel {
    // SAFETY: a hardware frame keeps its pool's context.
    let pool = unsafe {
        (*frame.as_ptr()).hw_frames_ctx.as_ref().map(|pool| &*pool.data.cast::<ffi::AVHWFramesContext>())
    };
    pool.map_or(frame.format(), |pool| pool.sw_format.into())
}

/// Where it is, if it is in CUDA's memory and starts at its first sample.
pub(super) fn surface(frame: &frame::Video) -> Option<Surface> {
    // SAFETY: reads fields of a live frame.
    let raw = unsafe { &*frame.as_ptr() };
    let [luma, chroma] = [0, 1].map(|plane| raw.data[plane].addr() as u64);
    (frame.format() == Pixel::CUDA && raw.crop_left + raw.crop_top == 0).then_some(Surface {
        luma,
        chroma,
        stride: raw.linesize[0] as u32,
    })
}

/// Brings pictures to the host. Fresh memory for each would cost more in page faults than the transfer does.
#[derive(Default)]
pub(super) struct Downloads(Option<(usize, *mut ffi::AVBufferPool)>);

// SAFETY: FFmpeg's pools may be used from any thread.
unsafe impl Send for Downloads {}

impl Downloads {
    pub fn download(&mut self, from: &frame::Video) -> Result<frame::Video, ffmpeg_next::Error> {
        let (mut to, pixel) = (frame::Video::empty(), pixel_of(from));
        to.set_format(pixel);
        to.set_width(from.width());
        to.set_height(from.height());
        // Drivers copy chroma in whole pairs of rows and columns.
        let [width, height] = [from.width(), from.height()].map(|side| side.next_multiple_of(2) as i32);
        // SAFETY: the planes are laid out in a buffer of the size that FFmpeg works out for them.
        unsafe {
            let len = checked(ffi::av_image_get_buffer_size(pixel.into(), width, height, 64))? as usize + 64;
            if self.0.is_none_or(|(known, _)| known != len) {
                *self = Self(Some((len, ffi::av_buffer_pool_init(len, None))));
            }
            let raw = &mut *to.as_mut_ptr();
            raw.buf[0] = match self.0 {
                Some((_, pool)) if !pool.is_null() => ffi::av_buffer_pool_get(pool),
                _ => ptr::null_mut(),
            };
            let no_memory = ffmpeg_next::Error::Other { errno: ffmpeg_next::error::ENOMEM };
            let (start, planes, strides) = (
                raw.buf[0].as_ref().ok_or(no_memory)?.data,
                raw.data.as_mut_ptr(),
                raw.linesize.as_mut_ptr(),
            );
            checked(ffi::av_image_fill_arrays(planes, strides, start, pixel.into(), width, height, 64))?;
            checked(ffi::av_hwframe_transfer_data(raw, from.as_ptr(), 0))?;
            checked(ffi::av_frame_copy_props(raw, from.as_ptr()))?;
            checked(ffi::av_frame_apply_cropping(raw, ffi::AV_FRAME_CROP_UNALIGNED as i32))?;
        }
        Ok(to)
    }
}

impl Drop for Downloads {
    fn drop(&mut self) {
        // SAFETY: its own pool, which lasts until the last of its buffers is back.
        self.0.iter_mut().for_each(|(_, pool)| unsafe { ffi::av_buffer_pool_uninit(pool) });
    }
}
