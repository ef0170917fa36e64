//! Keys, color correction and lookup tables, on one straight pixel, a step at a time as the guide has them.

use lamina_model::lut::{Lut, Table};
use lamina_model::settings::{Grade, Key};

use super::Source;

type Rgb = [f64; 3];

pub(super) fn luma([r, g, b]: Rgb) -> f64 {
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

/// The length and the angle of (Cb, Cr).
fn chroma(rgb: Rgb) -> (f64, f64) {
    let (cb, cr) = ((rgb[2] - luma(rgb)) / 1.8556, (rgb[0] - luma(rgb)) / 1.5748);
    (cb.hypot(cr), cr.atan2(cb))
}

fn with_chroma(y: f64, length: f64, angle: f64) -> Rgb {
    let (r, b) = (y + 1.5748 * length * angle.sin(), y + 1.8556 * length * angle.cos());
    [r, (y - 0.2126 * r - 0.0722 * b) / 0.7152, b]
}

fn smoothstep(from: f64, width: f64, x: f64) -> f64 {
    let t = ((x - from) / width).clamp(0.0, 1.0);
    3.0 * t.powi(2) - 2.0 * t.powi(3)
}

/// The color, and how much of it is kept.
pub(super) fn key(key: &Key, rgb: Rgb, plate: Option<Rgb>) -> (Rgb, f64) {
    match key {
        Key::Chroma(key) => {
            let [r, g, b, _] = key.color.0.map(|code| f64::from(code) / 255.0);
            let ((length, angle), (screen, hue)) = (chroma(rgb), chroma([r, g, b]));
            let likeness = length / screen * ((angle - hue).cos() - (angle - hue).sin().abs());
            let spill = with_chroma(0.0, key.spill * likeness.max(0.0) * screen, hue);
            ([0, 1, 2].map(|c| rgb[c] - spill[c]), smoothstep(key.tolerance, key.softness, 1.0 - likeness))
        }
        Key::Luma(key) => {
            let y = luma(rgb).clamp(0.0, 1.0);
            let kept =
                smoothstep(key.low - key.softness, key.softness, y) - smoothstep(key.high, key.softness, y);
            (rgb, if key.invert { 1.0 - kept } else { kept })
        }
        Key::Difference(key) => {
            let distance = plate.map(|plate| (0..3).map(|c| (rgb[c] - plate[c]).abs()).fold(0.0, f64::max));
            (rgb, distance.map_or(1.0, |distance| smoothstep(key.tolerance, key.softness, distance)))
        }
    }
}

pub(super) fn grade(grade: &Grade, lut: Option<&Lut<&Source>>, rgb: Rgb) -> Rgb {
    let levels = grade.levels;
    let rgb = rgb.map(|value| {
        let value =
            ((value - levels.input_black) / (levels.input_white - levels.input_black)).clamp(0.0, 1.0);
        let value = levels.output_black
            + value.powf(1.0 / levels.gamma) * (levels.output_white - levels.output_black);
        (value * grade.brightness - 0.5) * grade.contrast + 0.5
    });
    let (length, angle) = chroma(rgb);
    let [r, g, b] = with_chroma(luma(rgb), length * grade.saturation, angle + grade.hue_deg.to_radians());
    let Grade { lift, gain, gamma, .. } = *grade;
    let each = [
        (r, lift.red, gain.red, gamma.red),
        (g, lift.green, gain.green, gamma.green),
        (b, lift.blue, gain.blue, gamma.blue),
    ];
    let rgb = each.map(|(value, lift, gain, gamma)| {
        let value = ((value + lift * (1.0 - value)) * gain).clamp(0.0, 1.0).powf(1.0 / gamma);
        if grade.invert { 1.0 - value } else { value }
    });
    let looked_up = lut.map_or(rgb, |lut| look_up(lut, rgb));
    [0, 1, 2].map(|c| (1.0 - grade.lut_amount) * rgb[c] + grade.lut_amount * looked_up[c].clamp(0.0, 1.0))
}

/// The entries are the codes of the source's first plane.
fn look_up(lut: &Lut<&Source>, mut rgb: Rgb) -> Rgb {
    let entries = &lut.entries.planes.0[0].1;
    let cell = |table: Table, rgb: Rgb| {
        [0, 1, 2].map(|c| {
            let (low, high) = (f64::from(table.low[c]), f64::from(table.high[c]));
            let at = ((rgb[c] - low) / (high - low)).clamp(0.0, 1.0) * (table.size - 1) as f64;
            let index = (at as usize).min(table.size - 2);
            (index, at - index as f64)
        })
    };
    if lut.curve.size > 0 {
        let cell = cell(lut.curve, rgb);
        rgb = [0, 1, 2].map(|c| {
            let (index, share) = cell[c];
            (1.0 - share) * entries[3 * index + c] + share * entries[3 * index + 3 + c]
        });
    }
    if lut.cube.size == 0 {
        return rgb;
    }
    let (cell, size) = (cell(lut.cube, rgb), lut.cube.size);
    let entry =
        |[r, g, b]: [usize; 3], c: usize| entries[3 * (lut.curve.size + r + size * (g + size * b)) + c];
    // Along the edges of the tetrahedron that holds the point.
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| cell[b].1.total_cmp(&cell[a].1));
    [0, 1, 2].map(|c| {
        let mut corner = cell.map(|(index, _)| index);
        axes.iter().fold(entry(corner, c), |value, &axis| {
            let before = entry(corner, c);
            corner[axis] += 1;
            value + cell[axis].1 * (entry(corner, c) - before)
        })
    })
}
