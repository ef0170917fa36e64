//! Moving between signal and light, and between SDR and HDR.
//!
//! Light is display light with reference white at 1.0, which BT.2408 puts at 203 nits.
//! The `convert` kernel does the same for pictures; this serves single colors and its parameters.

use crate::color::{self, Colorimetry, Matrix, NOMINAL_PEAK_NITS, Primaries, Transfer};

pub const REFERENCE_WHITE_NITS: f64 = 203.0;
/// BT.1886 with true black.
pub const SDR_POWER: f64 = 2.4;

// BT.2100, tables 4 and 5.
pub const PQ_PEAK_NITS: f64 = 10_000.0;
pub const PQ_M1: f64 = 2610.0 / 16384.0;
pub const PQ_M2: f64 = 2523.0 / 4096.0 * 128.0;
pub const PQ_C1: f64 = 3424.0 / 4096.0;
pub const PQ_C2: f64 = 2413.0 / 4096.0 * 32.0;
pub const PQ_C3: f64 = 2392.0 / 4096.0 * 32.0;
pub const HLG_A: f64 = 0.178_832_77;
pub const HLG_B: f64 = 1.0 - 4.0 * HLG_A;
pub const HLG_C: f64 = 0.559_910_73;
pub const HLG_GAMMA: f64 = 1.2;

/// The space that R, G and B values are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    pub primaries: Primaries,
    pub transfer: Transfer,
    /// The values are light, not `transfer`'s signal.
    pub linear: bool,
    pub peak_nits: u16,
}

impl Space {
    pub const SDR: Self = Self::signal(Colorimetry::BT709);

    pub const fn signal(color: Colorimetry) -> Self {
        let Colorimetry { primaries, transfer, peak_nits, .. } = color;
        Self { primaries, transfer, linear: false, peak_nits }
    }

    /// The one that gives luma for these primaries.
    pub fn matrix(self) -> Matrix {
        if self.primaries == Primaries::Bt2020 { Matrix::Bt2020 } else { Matrix::Bt709 }
    }

    /// Whether going to `other` takes more than the SDR curve.
    pub fn is_far_from(self, other: Self) -> bool {
        self.primaries != other.primaries
            || self.transfer != other.transfer
            || (self.transfer != Transfer::Sdr && self.linear != other.linear)
    }

    /// The peaks, in nits, between which light must be squeezed on the way to `other`.
    pub fn squeeze(self, other: Self) -> Option<(f64, f64)> {
        let from = match self.transfer {
            Transfer::Sdr => return None,
            Transfer::Hlg => NOMINAL_PEAK_NITS.into(),
            Transfer::Pq => self.peak_nits.into(),
        };
        let to = match other.transfer {
            Transfer::Sdr => REFERENCE_WHITE_NITS,
            Transfer::Hlg => NOMINAL_PEAK_NITS.into(),
            Transfer::Pq => PQ_PEAK_NITS,
        };
        (from > to).then_some((from, to))
    }

    /// Places an SDR BT.709 R′G′B′ color in this space, with its white at reference white.
    pub fn place_sdr(self, rgb: [f64; 3]) -> [f64; 3] {
        if self == Self::SDR {
            return rgb;
        }
        let light = rgb.map(|value| value.powf(SDR_POWER));
        let light = color::apply(&Primaries::Bt709.to(self.primaries), light).map(|v| v.max(0.0));
        match self.transfer {
            _ if self.linear => light,
            Transfer::Sdr => light.map(|value| value.powf(1.0 / SDR_POWER)),
            Transfer::Pq => light.map(|value| pq_signal(value * REFERENCE_WHITE_NITS)),
            Transfer::Hlg => hlg_signal(light),
        }
    }
}

pub fn pq_signal(nits: f64) -> f64 {
    let y = (nits / PQ_PEAK_NITS).powf(PQ_M1);
    ((PQ_C1 + PQ_C2 * y) / (1.0 + PQ_C3 * y)).powf(PQ_M2)
}

fn hlg_signal(light: [f64; 3]) -> [f64; 3] {
    let display = light.map(|value| value * REFERENCE_WHITE_NITS / f64::from(NOMINAL_PEAK_NITS));
    let luminance: f64 = Matrix::Bt2020.luma().iter().zip(display).map(|(k, v)| k * v).sum();
    let to_scene = luminance.max(1e-12).powf(1.0 / HLG_GAMMA - 1.0);
    display.map(|value| match value * to_scene {
        scene if scene <= 1.0 / 12.0 => (3.0 * scene).sqrt(),
        scene => HLG_A * (12.0 * scene - HLG_B).ln() + HLG_C,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sdr_white_lands_on_the_levels_of_bt2408() {
        for (transfer, level) in [(Transfer::Hlg, 0.75), (Transfer::Pq, 0.58)] {
            let space = Space { transfer, primaries: Primaries::Bt2020, ..Space::SDR };
            for value in space.place_sdr([1.0; 3]) {
                assert!((value - level).abs() < 1e-3, "{transfer:?}: {value}");
            }
        }
    }
}
