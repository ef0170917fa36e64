use lamina_model::color::{Colorimetry, Range};
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};
use resvg::tiny_skia::Pixmap;

/// Of transparent pixels around what is trimmed, so that scaling it does not cut its soft edge.
const RIM: usize = 2;

/// A part of a drawing, in 8-bit sRGB.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    /// Where its first pixel lies in the drawing.
    pub at: [i32; 2],
    pub size: [u32; 2],
    pub(crate) alpha: Alpha,
    pub(crate) pixels: Vec<[u8; 4]>,
}

pub(crate) fn rgb_format([width, height]: [u32; 2], bits: u32, alpha: Alpha) -> PictureFormat {
    let color = Colorimetry { range: Range::Full, ..Colorimetry::BT709 };
    PictureFormat { alpha, color, ..PictureFormat::new(width, height, Components::Rgb, Samples::Bits(bits)) }
}

impl Bitmap {
    /// Just the part of the rows that shows, since the rest would cost time in every frame. `None` if nothing does.
    pub(crate) fn trimmed(at: [i32; 2], width: u32, alpha: Alpha, pixels: &[[u8; 4]]) -> Option<Self> {
        let (width, rows) = (width as usize, pixels.chunks_exact(width as usize));
        // With no early exit, which is faster for the many empty rows.
        let shows =
            |row: &[[u8; 4]]| row.iter().fold(0, |any, &pixel| any | u32::from_le_bytes(pixel)) >> 24 > 0;
        let (top, bottom) = (rows.clone().position(shows)?, rows.clone().rposition(shows)? + 1);
        let (top, bottom) = (top.saturating_sub(RIM), rows.len().min(bottom + RIM));
        let (rows, shows) = (rows.take(bottom).skip(top), |pixel: &[u8; 4]| pixel[3] > 0);
        let left = rows.clone().filter_map(|row| row.iter().position(shows)).min()?.saturating_sub(RIM);
        let right = width.min(rows.clone().filter_map(|row| row.iter().rposition(shows)).max()? + 1 + RIM);
        let pixels = Vec::from_iter(rows.map(|row| &row[left..right])).concat();
        let alpha = if pixels.iter().all(|pixel| pixel[3] == 255) { Alpha::Opaque } else { alpha };
        Some(Self {
            at: [at[0] + left as i32, at[1] + top as i32],
            size: [(right - left) as u32, (bottom - top) as u32],
            alpha,
            pixels,
        })
    }

    pub(crate) fn of(at: [i32; 2], pixmap: &Pixmap) -> Option<Self> {
        Self::trimmed(at, pixmap.width(), Alpha::Premultiplied, pixmap.data().as_chunks().0)
    }

    /// Row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Transparent outside it. The place is in the drawing.
    pub(crate) fn pixel(&self, [x, y]: [i32; 2]) -> [u8; 4] {
        let ([x, y], [width, height]) = ([x - self.at[0], y - self.at[1]].map(|at| at as u32), self.size);
        if x < width && y < height { self.pixels[(y * width + x) as usize] } else { [0; 4] }
    }

    pub fn format(&self) -> PictureFormat {
        rgb_format(self.size, 8, self.alpha)
    }

    /// Into a buffer that is laid out as its format says.
    pub fn copy_to(&self, buffer: &mut [u8]) {
        for (component, plane) in self.format().planes().enumerate() {
            for (y, row) in self.pixels.chunks_exact(plane.width).enumerate() {
                buffer[plane.row(y)].iter_mut().zip(row).for_each(|(sample, &pixel)| {
                    *sample = (u32::from_le_bytes(pixel) >> (8 * component)) as u8
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_keeps_every_pixel_that_shows_in_its_place() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (width, height) = (random.usize(1..20), random.usize(1..20));
            let pixels = Vec::from_iter(
                (0..width * height).map(|_| if random.u8(..60) == 0 { [random.u8(1..); 4] } else { [0; 4] }),
            );
            let mut again = vec![[0; 4]; pixels.len()];
            for Bitmap { at, size, pixels, .. } in
                Bitmap::trimmed([0; 2], width as u32, Alpha::Straight, &pixels).iter()
            {
                for (y, row) in (at[1] as usize..).zip(pixels.chunks(size[0] as usize)) {
                    again[y * width + at[0] as usize..][..row.len()].copy_from_slice(row);
                }
            }
            assert_eq!(again, pixels);
        }
    }
}
