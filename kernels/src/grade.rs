//! The parameters of the `grade` kernel, and the layout of its lookup tables.

use bytemuck::{Pod, Zeroable};
use lamina_model::color::multiply;
use lamina_model::light::Space;
use lamina_model::lut::{Lut, Table};
use lamina_model::picture::{Components, PictureFormat, Samples};
use lamina_model::settings::Grade;

use crate::floats;

/// Rows this long have no padding between them, so a picture of them is one list.
const LUT_ROW: u32 = 1024;

/// The picture that holds a LUT's entries, from the start of its one plane.
pub fn lut_format(entries: usize) -> PictureFormat {
    PictureFormat::new(LUT_ROW, (3 * entries as u32).div_ceil(LUT_ROW), Components::Gray, Samples::Float)
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
struct Lookup {
    /// 0 if there is no such table.
    size: i32,
    /// In floats from the start of the buffer.
    first: i32,
    low: [f32; 3],
    scale: [f32; 3],
}

impl Lookup {
    fn new(Table { size, low, high }: Table, entries_before: usize) -> Self {
        let start = lut_format(1).planes().next().expect("one plane").offset / size_of::<f32>();
        let scale = [0, 1, 2].map(|c| 1.0 / (high[c] - low[c]));
        Self { size: size as i32, first: (start + 3 * entries_before) as i32, low, scale }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Grading {
    input_black: f32,
    input_scale: f32,
    levels_power: f32,
    /// Output levels, brightness, contrast, saturation, hue, lift and gain, all in one.
    matrix: [[f32; 4]; 3],
    power: [f32; 3],
    inverts: i32,
    lut_amount: f32,
    curve: Lookup,
    cube: Lookup,
}

impl Grading {
    /// `signal` is the space that the surface is in.
    pub fn new<Entries>(grade: &Grade, lut: Option<&Lut<Entries>>, signal: Space) -> Self {
        let Grade { levels, lift, gain, gamma, .. } = *grade;
        let slope = (levels.output_white - levels.output_black) * grade.brightness * grade.contrast;
        let black = (levels.output_black * grade.brightness - 0.5) * grade.contrast + 0.5;
        let (sin, cos) = grade.hue_deg.to_radians().sin_cos();
        let (sin, cos) = (sin * grade.saturation, cos * grade.saturation);
        let in_ycbcr = [[1.0, 0.0, 0.0], [0.0, cos, -sin], [0.0, sin, cos]];
        let turn = multiply(&signal.matrix().to_rgb(), &multiply(&in_ycbcr, &signal.matrix().to_ycbcr()));
        let (lift, gain) = ([lift.red, lift.green, lift.blue], [gain.red, gain.green, gain.blue]);
        // `turn` leaves grays alone, so `black` passes through it.
        let matrix = [0, 1, 2].map(|c| {
            let [red, green, blue] = turn[c].map(|share| share * slope * (1.0 - lift[c]));
            floats([red, green, blue, black * (1.0 - lift[c]) + lift[c]].map(|value| value * gain[c]))
        });
        Self {
            input_black: levels.input_black as f32,
            // Two tweens may carry them past each other.
            input_scale: (1.0 / (levels.input_white - levels.input_black).max(1e-4)) as f32,
            levels_power: (1.0 / levels.gamma) as f32,
            matrix,
            power: floats([gamma.red, gamma.green, gamma.blue].map(f64::recip)),
            inverts: grade.invert.into(),
            lut_amount: grade.lut_amount as f32,
            curve: lut.map(|lut| Lookup::new(lut.curve, 0)).unwrap_or_default(),
            cube: lut.map(|lut| Lookup::new(lut.cube, lut.curve.size)).unwrap_or_default(),
        }
    }
}
