//! Blends subtitles into a copy of a packed picture, which other encoders may share. That is done on the host, since
//! they cover few pixels, and so that no other output waits for a subtitle to be drawn.

use std::collections::HashMap;

use lamina_gpu::Picture;
use lamina_graphics::Bitmap;
use lamina_model::color::apply;
use lamina_model::encoding::Packing;
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, PictureFormat, Plane};
use lamina_model::settings;

const ALPHA: usize = 3;

/// What an encoder is given.
pub(crate) enum Finished {
    Clean(Picture),
    Subtitled(Vec<u8>),
}

impl AsRef<[u8]> for Finished {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Clean(picture) => picture.as_ref(),
            Self::Subtitled(bytes) => bytes,
        }
    }
}

/// A drawing in one packing's own codes.
pub(crate) struct Overlay {
    format: PictureFormat,
    rows: Vec<Row>,
}

struct Row {
    /// Of its first sample in the picture, and of the same pixel's alpha if that weighs it.
    offset: usize,
    alpha_offset: Option<usize>,
    /// Each one's premultiplied code, and its alpha.
    samples: Vec<[f32; 2]>,
}

impl Overlay {
    pub fn new(bands: &[Bitmap], packing: &Packing) -> Self {
        let (format, is_interlaced) = (packing.format(), packing.raster.first_field.is_some());
        let (planes, mut rows) = (Vec::from_iter(format.planes()), Vec::new());
        for band in bands {
            let ([left, top], [width, height]) =
                (band.at.map(|at| at as usize), band.size.map(|side| side as usize));
            let codes = codes(band, packing);
            let pixel = |x: usize, y: usize| {
                let is_inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
                if is_inside { codes[(y - top) * width + x - left] } else { [0.0; 5] }
            };
            for (index, plane) in planes.iter().enumerate() {
                let (across, down) = format.subsampling(index);
                let (across, down) = (across as usize, down as usize);
                // Chroma is sited on the left pixel of two, and between two rows of its own field.
                let taps: &[(isize, f32)] =
                    if across == 2 { &[(-1, 0.25), (0, 0.5), (1, 0.25)] } else { &[(0, 1.0)] };
                for y in top / down..(top + height).div_ceil(down) {
                    let from = match (down, is_interlaced) {
                        (1, _) => &[y][..],
                        (_, false) => &[2 * y, 2 * y + 1],
                        (_, true) => &[2 * y - y % 2, 2 * y - y % 2 + 2],
                    };
                    let sample = |x: usize| {
                        let mut sums = [0.0; 2];
                        for (&y, &(shift, weight)) in
                            from.iter().flat_map(|y| taps.iter().map(move |tap| (y, tap)))
                        {
                            let (pixel, weight) = (
                                pixel((x * across).saturating_add_signed(shift), y),
                                weight / from.len() as f32,
                            );
                            sums = [sums[0] + weight * pixel[index], sums[1] + weight * pixel[4]];
                        }
                        sums
                    };
                    let start = |plane: &Plane| plane.row(y).start + left / across * format.samples.bytes();
                    let is_weighed = format.alpha == Alpha::Straight && index != ALPHA;
                    rows.push(Row {
                        offset: start(plane),
                        alpha_offset: is_weighed.then(|| start(&planes[ALPHA])),
                        samples: (left / across..(left + width).div_ceil(across)).map(sample).collect(),
                    });
                }
            }
        }
        Self { format, rows }
    }

    pub fn burn_into(&self, picture: &[u8]) -> Vec<u8> {
        let (mut bytes, size, opaque) =
            (picture.to_vec(), self.format.samples.bytes(), self.format.alpha_span() as f32);
        let read = |at: usize| match size {
            1 => f32::from(picture[at]),
            _ => f32::from(u16::from_ne_bytes([picture[at], picture[at + 1]])),
        };
        for Row { offset, alpha_offset, samples } in &self.rows {
            for (x, &[code, alpha]) in samples.iter().enumerate().filter(|(_, [_, alpha])| *alpha > 0.0) {
                let under =
                    (1.0 - alpha) * alpha_offset.map_or(1.0, |offset| read(offset + x * size) / opaque);
                let at = offset + x * size;
                let code = ((code + under * read(at)) / (alpha + under) + 0.5) as u16;
                match size {
                    1 => bytes[at] = code as u8,
                    _ => bytes[at..at + 2].copy_from_slice(&code.to_ne_bytes()),
                }
            }
        }
        bytes
    }
}

/// For each pixel, the premultiplied codes of four planes, and its alpha. In HDR, white is the reference white.
fn codes(band: &Bitmap, packing: &Packing) -> Vec<[f32; 5]> {
    let (format, is_key) = (packing.format(), packing.picture == settings::Picture::Key);
    let (space, matrix) = (Space::signal(format.color), format.color.matrix.to_ycbcr());
    let convert = |[red, green, blue, alpha]: [u8; 4]| {
        let rgb = [red, green, blue].map(|code| (f64::from(code) / f64::from(alpha.max(1))).min(1.0));
        let values = apply(&matrix, if is_key { [1.0; 3] } else { space.place_sdr(rgb) });
        let [y, cb, cr] =
            [0, 1, 2].map(|plane| format.levels(plane).zero + format.levels(plane).span * values[plane]);
        [y, cb, cr, format.alpha_span(), 1.0].map(|code| (code * f64::from(alpha) / 255.0) as f32)
    };
    let mut known = HashMap::new();
    let coded = |run: &[[u8; 4]]| {
        std::iter::repeat_n(*known.entry(run[0]).or_insert_with(|| convert(run[0])), run.len())
    };
    band.pixels().chunk_by(|one, next| one == next).flat_map(coded).collect()
}
