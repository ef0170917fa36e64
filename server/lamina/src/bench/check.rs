//! The benchmark's pictures, and the proof that a mix of them is right before it is timed.

use anyhow::ensure;
use lamina_gpu::{Device, Error, Picture};
use lamina_model::color::{Matrix, apply};
use lamina_model::format::Raster;
use lamina_model::light::SDR_POWER;
use lamina_model::settings::Layer;

/// Chroma is flat within tiles of this many pixels, so that at their centers no filter can matter.
const TILE: usize = 16;
const POINTS: usize = 2000;
/// Rounding and dither, in codes.
const TOLERANCE: f64 = 1.01;

/// Random luma, and random chroma for each tile.
pub fn noise(device: &Device, raster: &Raster, seed: u64) -> Result<Picture, Error> {
    let format = raster.packed();
    device.picture(format, |bytes| {
        let mut random = fastrand::Rng::with_seed(seed);
        bytes.fill_with(|| random.u8(48..=200));
        for plane in format.planes().skip(1) {
            let mut tiles = Vec::new();
            for y in 0..plane.height {
                if y % (TILE / 2) == 0 {
                    tiles = (0..plane.stride)
                        .step_by(TILE / 2)
                        .flat_map(|_| [random.u8(112..=144); TILE / 2])
                        .collect();
                }
                bytes[plane.row(y)].copy_from_slice(&tiles);
            }
        }
    })
}

/// Gray that rises gently to the right, from a level of its own. Any filter leaves it as it is.
pub fn ramp(device: &Device, raster: &Raster, seed: u64) -> Result<Picture, Error> {
    let format = raster.packed();
    device.picture(format, |bytes| {
        bytes.fill(128);
        let luma = format.planes().next().expect("there is one");
        let row: Vec<_> =
            (0..luma.stride).map(|x| (40 + seed as usize * 4 + 64 * x / luma.width) as u8).collect();
        (0..luma.height).for_each(|y| bytes[luma.row(y)].copy_from_slice(&row));
    })
}

fn codes(picture: &Picture, x: usize, y: usize) -> [f64; 3] {
    let planes: Vec<_> = picture.format().planes().collect();
    [(0, x, y), (1, x / 2, y / 2), (2, x / 2, y / 2)]
        .map(|(plane, x, y)| picture.as_ref()[planes[plane].row(y)][x].into())
}

/// Compares with a double-precision mix, at points all over the picture.
pub fn compare(mix: &Picture, layers: &[(Picture, Layer)], linear: bool) -> anyhow::Result<()> {
    let power = if linear { SDR_POWER } else { 1.0 };
    let raise = |value: f64, power: f64| value.abs().powf(power).copysign(value);
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..POINTS {
        let [x, y] = [mix.format().width, mix.format().height]
            .map(|side| random.usize(..side as usize / TILE) * TILE + TILE / 2);
        let mut sum = [0.0; 3];
        let mut tolerance = TOLERANCE;
        for (layer, Layer { rect, opacity, .. }) in layers {
            let within = |at: usize, side: u32, start: f64, share: f64| {
                let at = (at as f64 + 0.5 - start * f64::from(side)) / share;
                (0.0..side.into()).contains(&at).then_some(at as usize)
            };
            let at = within(x, mix.format().width, rect.x, rect.width).zip(within(
                y,
                mix.format().height,
                rect.y,
                rect.height,
            ));
            let Some((x, y)) = at else { continue };
            // A filter smooths a ramp's steps.
            tolerance = if rect.width < 1.0 { TOLERANCE + 1.0 } else { tolerance };
            let [luma, cb, cr] = codes(layer, x, y);
            let rgb = apply(
                &Matrix::Bt709.to_rgb(),
                [(luma - 16.0) / 219.0, (cb - 128.0) / 224.0, (cr - 128.0) / 224.0],
            );
            sum = [0, 1, 2].map(|c| opacity * raise(rgb[c], power) + (1.0 - opacity) * sum[c]);
        }
        let [luma, cb, cr] = apply(&Matrix::Bt709.to_ycbcr(), sum.map(|value| raise(value, 1.0 / power)));
        let (expected, found) =
            ([16.0 + 219.0 * luma, 128.0 + 224.0 * cb, 128.0 + 224.0 * cr], codes(mix, x, y));
        // In linear light, chroma also depends on the neighbors' random luma.
        let is_right =
            (0..if linear { 1 } else { 3 }).all(|plane| (expected[plane] - found[plane]).abs() <= tolerance);
        ensure!(is_right, "wrong pixel at ({x}, {y}): Y′CbCr is {found:?}, not {expected:.1?}");
    }
    Ok(())
}
