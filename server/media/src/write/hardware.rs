//! Pictures for hardware encoders, which want chroma interleaved, and for VAAPI in the device's own memory.

use ffmpeg_next::format::Pixel;
use ffmpeg_next::{codec, ffi, frame};
use lamina_model::encoding::Encoding;
use lamina_model::picture::{Components, PictureFormat, Samples};
use lamina_model::settings::EncoderChoice;

use crate::Error;
use crate::counted::Counted;
use crate::error::{Doing, checked};

pub(super) struct Surfaces {
    /// VAAPI's. NVENC and QSV upload by themselves.
    pool: Option<Counted>,
}

fn semi_planar(format: &PictureFormat) -> Pixel {
    if format.samples == Samples::Bits(8) { Pixel::NV12 } else { Pixel::P010LE }
}

impl Surfaces {
    /// Before the encoder is opened.
    pub fn attach(
        encoder: &mut codec::encoder::video::Video,
        encoding: &Encoding,
        choice: EncoderChoice,
    ) -> Result<Self, Error> {
        let format = encoding.packing.format();
        if format.components != Components::YCbCr420 {
            return Err(Error::new("only 4:2:0 is encoded in hardware"));
        }
        encoder.set_format(semi_planar(&format));
        if choice != EncoderChoice::Vaapi {
            return Ok(Self { pool: None });
        }
        if encoding.packing.raster.first_field.is_some() {
            return Err(Error::new("it cannot encode fields"));
        }
        let device = Counted::vaapi().doing("finding a device")?;
        // SAFETY: each context is checked before it is used, and the encoder gets a reference of its own.
        unsafe {
            let pool = Counted(ffi::av_hwframe_ctx_alloc(device.0));
            let frames = &mut *pool
                .0
                .as_ref()
                .ok_or(Error::new("out of memory"))?
                .data
                .cast::<ffi::AVHWFramesContext>();
            (frames.format, frames.sw_format) =
                (ffi::AVPixelFormat::AV_PIX_FMT_VAAPI, semi_planar(&format).into());
            (frames.width, frames.height) = (format.width as i32, format.height as i32);
            checked(ffi::av_hwframe_ctx_init(pool.0)).doing("making its surfaces")?;
            let context = &mut *encoder.as_mut_ptr();
            (context.pix_fmt, context.hw_frames_ctx) =
                (ffi::AVPixelFormat::AV_PIX_FMT_VAAPI, ffi::av_buffer_ref(pool.0));
            Ok(Self { pool: Some(pool) })
        }
    }

    pub fn fill(&self, format: &PictureFormat, bytes: &[u8]) -> Result<frame::Video, ffmpeg_next::Error> {
        let frame = interleave(format, bytes);
        let Some(pool) = &self.pool else { return Ok(frame) };
        let mut surface = frame::Video::empty();
        // SAFETY: the pool is initialized, for frames of this size and layout.
        unsafe {
            checked(ffi::av_hwframe_get_buffer(pool.0, surface.as_mut_ptr(), 0))?;
            checked(ffi::av_hwframe_transfer_data(surface.as_mut_ptr(), frame.as_ptr(), 0))?;
        }
        Ok(surface)
    }
}

fn interleave(format: &PictureFormat, bytes: &[u8]) -> frame::Video {
    let mut frame = frame::Video::new(semi_planar(format), format.width, format.height);
    let size = format.samples.bytes();
    for (index, plane) in format.planes().enumerate() {
        let (target, first, step) = [(0, 0, size), (1, 0, 2 * size), (1, size, 2 * size)][index];
        let stride = frame.stride(target);
        for (y, to) in frame.data_mut(target).chunks_mut(stride).take(plane.height).enumerate() {
            let from = &bytes[plane.row(y)][..plane.width * size];
            if step == 1 {
                to[..from.len()].copy_from_slice(from);
            } else if size == 1 {
                to[first..].iter_mut().step_by(step).zip(from).for_each(|(to, from)| *to = *from);
            } else {
                // P010 has its bits at the top of the word.
                for (to, from) in to[first..].chunks_mut(step).zip(from.as_chunks::<2>().0) {
                    to[..2].copy_from_slice(&(u16::from_ne_bytes(*from) << 6).to_le_bytes());
                }
            }
        }
    }
    frame
}

#[cfg(test)]
mod tests {
    use ffmpeg_next::software::converter;

    use super::*;
    use crate::write::frames;

    #[test]
    fn interleaving_agrees_with_swscale() {
        for depth in [8, 10] {
            let format = PictureFormat::new(70, 6, Components::YCbCr420, Samples::Bits(depth));
            let bytes: Vec<u8> = (0..format.byte_len())
                .map(|n| if depth == 10 && n % 2 == 1 { n % 3 } else { n * 7 } as u8)
                .collect();
            let (ours, mut theirs) = (interleave(&format, &bytes), frame::Video::empty());
            let mut swscale = converter((70, 6), frames::planar(&format), semi_planar(&format)).unwrap();
            swscale.run(&frames::lend(&format, bytes).unwrap(), &mut theirs).unwrap();
            let row = |frame: &frame::Video, plane, y| {
                frame.data(plane)[y * frame.stride(plane)..][..70 * format.samples.bytes()].to_vec()
            };
            assert!((0..9).all(|n| row(&ours, n / 6, n % 6) == row(&theirs, n / 6, n % 6)), "{depth} bits");
        }
    }
}
