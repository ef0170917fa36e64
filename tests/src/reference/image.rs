//! Pixels over a part of the plane, and what is done to them by their neighbors.

use super::Pixel;
use super::sample::catmull_rom;

/// Left, top, width and height, in pixels.
pub(super) type Area = [f64; 4];

pub(super) fn common([ax, ay, aw, ah]: Area, [bx, by, bw, bh]: Area) -> Area {
    let (x, y) = (ax.max(bx), ay.max(by));
    [x, y, ((ax + aw).min(bx + bw) - x).max(0.0), ((ay + ah).min(by + bh) - y).max(0.0)]
}

pub(super) fn coverage(area: Area, (x, y): (i32, i32)) -> f64 {
    let [_, _, width, height] = common(area, [x.into(), y.into(), 1.0, 1.0]);
    width * height
}

pub(super) fn over(top: Pixel, under: Pixel) -> Pixel {
    [0, 1, 2, 3].map(|c| top[c] + under[c] * (1.0 - top[3]))
}

pub(super) fn times(pixel: Pixel, factor: f64) -> Pixel {
    pixel.map(|value| value * factor)
}

pub(super) fn plus(a: Pixel, b: Pixel) -> Pixel {
    [0, 1, 2, 3].map(|c| a[c] + b[c])
}

/// Transparent outside.
#[derive(Clone)]
pub(super) struct Image {
    first: (i32, i32),
    size: (i32, i32),
    pub pixels: Vec<Pixel>,
}

impl Image {
    /// Of every pixel that `area` touches.
    pub fn new([left, top, width, height]: Area, pixel: impl Fn((i32, i32)) -> Pixel) -> Self {
        let span = |from: f64, size: f64| (from + 1e-6).floor() as i32..(from + size - 1e-6).ceil() as i32;
        let (columns, rows) = (span(left, width), span(top, height));
        let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))).map(pixel).collect();
        Self { first: (columns.start, rows.start), size: (columns.len() as i32, rows.len() as i32), pixels }
    }

    pub fn at(&self, (x, y): (i32, i32)) -> Pixel {
        let (x, y) = (x - self.first.0, y - self.first.1);
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        if is_inside { self.pixels[(y * self.size.0 + x) as usize] } else { [0.0; 4] }
    }

    pub fn map(&self, change: impl Fn((i32, i32), Pixel) -> Pixel) -> Self {
        Self::new([self.first.0, self.first.1, self.size.0, self.size.1].map(f64::from), |at| {
            change(at, self.at(at))
        })
    }

    /// A whole Gaussian, sampled at the pixels, with the edges repeated outward.
    pub fn blurred(&self, sigmas: [f64; 2], offset: [f64; 2]) -> Self {
        let pass = |image: &Self, axis: usize| {
            let (sigma, offset) = (sigmas[axis], offset[axis]);
            let weight = |tap: i32| match f64::from(tap) + offset {
                x if sigma == 0.0 => (1.0 - x.abs()).max(0.0),
                x => (-x * x / (2.0 * sigma * sigma)).exp(),
            };
            let reach = (5.0 * sigma + offset.abs()) as i32 + 1;
            let taps: Vec<_> = (-reach..=reach).map(|tap| (tap, weight(tap))).collect();
            let total: f64 = taps.iter().map(|(_, weight)| weight).sum();
            image.map(|(x, y), _| {
                taps.iter().fold([0.0; 4], |sum, &(tap, weight)| {
                    let (x, y) = if axis == 0 { (x + tap, y) } else { (x, y + tap) };
                    let inside = |at: i32, first: i32, size: i32| at.clamp(first, first + size - 1);
                    let at = (inside(x, self.first.0, self.size.0), inside(y, self.first.1, self.size.1));
                    plus(sum, times(image.at(at), weight / total))
                })
            })
        };
        pass(&pass(self, 0), 1)
    }

    /// Catmull-Rom around a point, this many times wider than usual.
    pub fn sample(&self, [u, v]: [f64; 2], [wide, tall]: [f64; 2]) -> Pixel {
        let taps = |center: f64, width: f64| {
            let near = (center - 2.0 * width) as i32 - 1..=(center + 2.0 * width) as i32 + 1;
            near.map(move |n| (n, catmull_rom((f64::from(n) + 0.5 - center).abs() / width, false)))
        };
        let (mut sum, mut total) = ([0.0; 4], 0.0);
        for ((x, across), (y, down)) in
            taps(u, wide).flat_map(|column| taps(v, tall).map(move |row| (column, row)))
        {
            (sum, total) = (plus(sum, times(self.at((x, y)), across * down)), total + across * down);
        }
        if sum[3] <= 0.0 { [0.0; 4] } else { times(sum, 1.0 / sum[3].max(total)) }
    }
}
