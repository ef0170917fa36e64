//! Reading a picture between its samples.

use std::ops::Range;

use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};

/// Each plane's width, and its codes row by row.
#[derive(Clone)]
pub struct Planes(pub Vec<(usize, Vec<f64>)>);

/// The columns and the rows that a filter may read.
type Readable = [Range<usize>; 2];

/// A weight, given the distance and whether the picture shrinks.
type Kernel = fn(f64, bool) -> f64;

/// Mitchell and Netravali's family of cubics, with B = 0.
fn cubic(x: f64, c: f64) -> f64 {
    match x {
        ..1.0 => (2.0 - c) * x.powi(3) + (c - 3.0) * x.powi(2) + 1.0,
        ..2.0 => c * (-x.powi(3) + 5.0 * x.powi(2) - 8.0 * x + 4.0),
        _ => 0.0,
    }
}

pub(super) fn catmull_rom(x: f64, _: bool) -> f64 {
    cubic(x, 0.5)
}

pub(super) fn non_ringing(x: f64, shrinks: bool) -> f64 {
    if shrinks { cubic(x, 0.0) } else { triangle(x, false) }
}

fn triangle(x: f64, _: bool) -> f64 {
    (1.0 - x).max(0.0)
}

/// The weighted mean around `center`, in two dimensions at once, with the edges repeated outward.
pub(super) fn filter<const N: usize>(
    kernel: Kernel,
    center: (f64, f64),
    step: (f64, f64),
    [columns, rows]: Readable,
    sample: impl Fn(usize, usize) -> [f64; N],
) -> [f64; N] {
    let taps = |center: f64, step: f64, readable: Range<usize>| -> Vec<(usize, f64)> {
        let center = center.clamp(readable.start as f64 - 0.5, readable.end as f64 - 0.5);
        let width = step.clamp(1.0, readable.len() as f64);
        let near = (center - 2.0 * width) as i64 - 1..=(center + 2.0 * width) as i64 + 1;
        let tap = |n: i64| {
            (
                n.clamp(readable.start as i64, readable.end as i64 - 1) as usize,
                kernel((n as f64 - center).abs() / width, step > 1.0 + 1e-9),
            )
        };
        near.map(tap).filter(|(_, weight)| *weight != 0.0).collect()
    };
    let (mut sum, mut total) = ([0.0; N], 0.0);
    let columns = taps(center.0, step.0, columns);
    for (y, down) in taps(center.1, step.1, rows) {
        for &(x, across) in &columns {
            total += down * across;
            sum.iter_mut().zip(sample(x, y)).for_each(|(sum, value)| *sum += down * across * value);
        }
    }
    sum.map(|sum| sum / total)
}

impl Planes {
    /// The three color codes at a pixel, and its alpha from 0 to 1.
    pub(super) fn at(&self, format: &PictureFormat, x: usize, y: usize, by_field: bool) -> ([f64; 3], f64) {
        let codes = [0, 1, 2].map(|plane| {
            if by_field && plane > 0 && format.components == Components::YCbCr420 {
                // Only the chroma rows of this row's own field.
                let (width, codes) = &self.0[plane];
                let center =
                    ((x as f64 - format.siting.x) / 2.0, ((y / 2) as f64 - [0.25, 0.75][y % 2]) / 2.0);
                let size = [0..*width, 0..codes.len() / width / 2];
                return filter(triangle, center, (1.0, 1.0), size, |x, row| {
                    [codes[(2 * row + y % 2) * width + x]]
                })[0];
            }
            self.plane_at(
                format,
                plane,
                triangle,
                (x as f64, y as f64),
                (1.0, 1.0),
                [0..format.width as usize, 0..format.height as usize],
            )
        });
        let (width, alphas) = self.0.last().expect("a picture has planes");
        let alpha = match format.samples {
            _ if format.alpha == Alpha::Opaque => 1.0,
            Samples::Bits(depth) => alphas[y * width + x] / (2f64.powi(depth as i32) - 1.0),
            Samples::Float => alphas[y * width + x],
        };
        (codes, alpha)
    }

    /// Codes cannot overshoot what their bits hold.
    pub(super) fn scaled(
        &self,
        format: &PictureFormat,
        kernel: Kernel,
        center: (f64, f64),
        step: (f64, f64),
        readable: &Readable,
    ) -> [f64; 3] {
        let (least, most) = match format.samples {
            Samples::Bits(depth) => (0.0, 2f64.powi(depth as i32)),
            Samples::Float => (f64::MIN, f64::MAX),
        };
        [0, 1, 2].map(|plane| {
            self.plane_at(format, plane, kernel, center, step, readable.clone()).clamp(least, most)
        })
    }

    fn plane_at(
        &self,
        format: &PictureFormat,
        plane: usize,
        kernel: Kernel,
        mut center: (f64, f64),
        mut step: (f64, f64),
        mut readable: Readable,
    ) -> f64 {
        let (width, codes) = &self.0[if format.components == Components::Gray { 0 } else { plane }];
        if plane > 0 && matches!(format.components, Components::YCbCr420 | Components::YCbCr422) {
            (center.0, step.0) = ((center.0 - format.siting.x) / 2.0, step.0 / 2.0);
            readable[0] = readable[0].start / 2..readable[0].end.div_ceil(2);
        }
        if plane > 0 && format.components == Components::YCbCr420 {
            (center.1, step.1) = ((center.1 - format.siting.y) / 2.0, step.1 / 2.0);
            readable[1] = readable[1].start / 2..readable[1].end.div_ceil(2);
        }
        filter(kernel, center, step, readable, |x, y| [codes[y * width + x]])[0]
    }
}
