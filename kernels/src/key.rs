//! The parameters of the `key` and `mask` kernels.

use bytemuck::{Pod, Zeroable};
use lamina_model::color::{Matrix, apply};
use lamina_model::light::Space;
use lamina_model::settings::{Direction, Key, MatteBy};

use crate::{Edges, Window, floats};

pub(crate) const KEY_CHROMA: i32 = 0;
pub(crate) const KEY_LUMA: i32 = 1;
const KEY_DIFFERENCE: i32 = 2;
/// Well under one 10-bit step, and well over rounding.
const LEAST_SOFTNESS: f64 = 2e-4;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Keying {
    kind: i32,
    inverts: i32,
    /// From R′G′B′ to luma, or to chroma along the screen's and across it, in units of the screen's own.
    along: [f32; 3],
    across: [f32; 3],
    /// What to take from a pixel of the screen's color.
    spill: [f32; 3],
    /// The tolerance, or the luma that is kept.
    low: f32,
    high: f32,
    steepness: f32,
}

impl Keying {
    /// `signal` is the space that the surface is in.
    pub fn new(key: &Key, signal: Space) -> Self {
        let fading = |kind, low: f64, softness: f64| Self {
            kind,
            low: low as f32,
            steepness: (1.0 / softness.max(LEAST_SOFTNESS)) as f32,
            ..Self::default()
        };
        let to_ycbcr @ [to_luma, to_cb, to_cr] = signal.matrix().to_ycbcr();
        match key {
            Key::Chroma(key) => {
                let screen = signal.place_sdr(key.color.fractions().0);
                let [luma, cb, cr] = apply(&to_ycbcr, screen);
                // A tween may pass through gray.
                let squared = (cb * cb + cr * cr).max(1e-6);
                let project =
                    |a: f64, b: f64| floats([0, 1, 2].map(|c| (a * to_cb[c] + b * to_cr[c]) / squared));
                Self {
                    along: project(cb, cr),
                    across: project(-cr, cb),
                    spill: floats(screen.map(|value| (value - luma) * key.spill)),
                    ..fading(KEY_CHROMA, key.tolerance, key.softness)
                }
            }
            Key::Luma(key) => Self {
                inverts: key.invert.into(),
                along: floats(to_luma),
                high: key.high as f32,
                ..fading(KEY_LUMA, key.low, key.softness)
            },
            Key::Difference(key) => fading(KEY_DIFFERENCE, key.tolerance, key.softness),
        }
    }
}

/// A pixel's share is linear in its place and in the matte's pixel, and is then kept within 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Masking {
    reads_matte: i32,
    /// The color has been multiplied by this matte already.
    spares_color: i32,
    weights: [f32; 4],
    at_first: f32,
    per_column: f32,
    per_row: f32,
}

impl Masking {
    /// The matte is SDR signal.
    pub fn matte(by: MatteBy, [none_at, all_at]: [f64; 2]) -> Self {
        let [red, green, blue] = Matrix::Bt709.luma();
        let weights = if by == MatteBy::Luma { [red, green, blue, 0.0] } else { [0.0, 0.0, 0.0, 1.0] };
        Self {
            reads_matte: 1,
            weights: floats(weights.map(|weight| weight / (all_at - none_at))),
            at_first: (none_at / (none_at - all_at)) as f32,
            ..Self::default()
        }
    }

    pub fn key_file(is_premultiplied: bool) -> Self {
        Self { spares_color: is_premultiplied.into(), ..Self::matte(MatteBy::Luma, [0.0, 1.0]) }
    }

    pub fn ramp(area: Edges, direction: Direction, [none_at, all_at]: [f64; 2], surface: Window) -> Self {
        let [across, down] = direction.step();
        let (per_column, per_row) = (across / area.width().max(1e-3), down / area.height().max(1e-3));
        let first = 0.5
            + per_column * (f64::from(surface.x) + 0.5 - (area.left + area.right) / 2.0)
            + per_row * (f64::from(surface.y) + 0.5 - (area.top + area.bottom) / 2.0);
        let [at_first, per_column, per_row] =
            floats([first - none_at, per_column, per_row].map(|level| level / (all_at - none_at)));
        Self { at_first, per_column, per_row, ..Self::default() }
    }
}
