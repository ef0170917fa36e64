//! Turns OpenEXR's linear light into signal values. FFmpeg 9's decoder cannot, and a filter would round to 16 bits
//! first, and band the shadows.

use std::sync::LazyLock;

use ffmpeg_next::format::Pixel;
use ffmpeg_next::{ffi, frame};

const GAMMA: f32 = 2.4;
/// How many of a float's low bits a half float lacks.
const SPARE_BITS: u32 = 13;

/// From 0 to 1, the signal for each float whose spare bits are zero. Most files hold no others.
static TABLE: LazyLock<Vec<u16>> = LazyLock::new(|| {
    (0..=1f32.to_bits()).step_by(1 << SPARE_BITS).map(|bits| curve(f32::from_bits(bits))).collect()
});

fn half(bits: u16) -> f32 {
    let (sign, rest) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff) << SPARE_BITS);
    // The two formats' exponents are 112 apart.
    f32::from_bits(sign | rest) * 2f32.powi(112)
}

fn code(value: f32) -> u16 {
    (value * 65535.0).round() as u16
}

fn curve(light: f32) -> u16 {
    code(light.max(0.0).powf(1.0 / GAMMA))
}

fn signal(light: f32) -> u16 {
    let bits = light.to_bits();
    let known = TABLE.get((bits >> SPARE_BITS) as usize).filter(|_| bits.trailing_zeros() >= SPARE_BITS);
    known.copied().unwrap_or_else(|| curve(light))
}

/// Leaves a frame of integers as it is.
pub(super) fn to_signal(frame: frame::Video) -> frame::Video {
    // SAFETY: descriptors are static.
    let format = unsafe { ffi::av_pix_fmt_desc_get(frame.format().into()).as_ref() };
    let Some(format) = format.filter(|format| format.flags & ffi::AV_PIX_FMT_FLAG_FLOAT as u64 != 0) else {
        return frame;
    };
    // For green, blue, red and alpha, the component that it comes from.
    let parts: &[usize] = match format.nb_components {
        1 => &[0, 0, 0],
        2 => &[0, 0, 0, 1],
        3 => &[1, 2, 0],
        _ => &[1, 2, 0, 3],
    };
    let pixel = if parts.len() == 4 { Pixel::GBRAP16LE } else { Pixel::GBRP16LE };
    let mut made = frame::Video::new(pixel, frame.width(), frame.height());
    // SAFETY: both are live. It fails only for lack of memory, and then only side data is lost.
    unsafe { ffi::av_frame_copy_props(made.as_mut_ptr(), frame.as_ptr()) };
    for (plane, part) in parts.iter().map(|&index| format.comp[index]).enumerate() {
        let (stride, step) = (made.stride(plane), part.step as usize);
        let rows = frame.data(part.plane as usize).chunks(frame.stride(part.plane as usize));
        for (from, to) in rows.zip(made.data_mut(plane).chunks_mut(stride)) {
            let pixels = from.chunks_exact(step).take(frame.width() as usize);
            for (from, to) in pixels.zip(to.as_chunks_mut::<2>().0) {
                let value = match &from[part.offset as usize..][..part.depth as usize / 8] {
                    &[a, b] => half(u16::from_ne_bytes([a, b])),
                    float => bytemuck::pod_read_unaligned(float),
                };
                *to = if plane == 3 { code(value) } else { signal(value) }.to_le_bytes();
            }
        }
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_read_exactly() {
        assert_eq!([0, 1, 0x3800, 0x3c00, 0xc000].map(half), [0.0, 2f32.powi(-24), 0.5, 1.0, -2.0]);
    }

    #[test]
    fn light_gets_a_gamma_and_alpha_does_not() {
        let mut frame = frame::Video::new(Pixel::GBRAPF32LE, 1, 1);
        for (plane, value) in [0.25f32.powf(GAMMA), -1.0, 0.5, 0.25].into_iter().enumerate() {
            frame.data_mut(plane)[..4].copy_from_slice(&value.to_le_bytes());
        }
        let made = to_signal(frame);
        let codes = [0, 1, 2, 3].map(|plane| u16::from_le_bytes(*made.data(plane).first_chunk().unwrap()));
        assert_eq!(codes, [16384, 0, 49096, 16384]);
    }
}
