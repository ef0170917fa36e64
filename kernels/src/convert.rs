//! The parameters of the `convert` kernel.

use bytemuck::{Pod, Zeroable};
use lamina_model::color::Transfer;
use lamina_model::light::{Space, pq_signal};

const CURVE_NONE: i32 = 0;
pub(crate) const CURVE_SDR: i32 = 1;
pub(crate) const CURVE_HLG: i32 = 2;
pub(crate) const CURVE_PQ: i32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Conversion {
    from_curve: i32,
    to_curve: i32,
    /// Without this, the SDR curve is all that differs, and levels under black survive.
    clips: i32,
    /// As PQ signals. Light is tone-mapped if the first is higher.
    from_peak: f32,
    to_peak: f32,
    gamut: [[f32; 3]; 3],
}

impl Conversion {
    pub fn new(from: Space, to: Space) -> Self {
        let curve = |space: Space| match space.transfer {
            _ if space.linear => CURVE_NONE,
            Transfer::Sdr => CURVE_SDR,
            Transfer::Hlg => CURVE_HLG,
            Transfer::Pq => CURVE_PQ,
        };
        let (from_peak, to_peak) = from.squeeze(to).unwrap_or_default();
        Self {
            from_curve: curve(from),
            to_curve: curve(to),
            clips: from.is_far_from(to).into(),
            from_peak: pq_signal(from_peak) as f32,
            to_peak: pq_signal(to_peak) as f32,
            gamut: from.primaries.to(to.primaries).map(|row| row.map(|value| value as f32)),
        }
    }
}
