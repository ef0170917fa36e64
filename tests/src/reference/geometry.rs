//! Fitting, outlines and perspective.

use lamina_model::format::Raster;
use lamina_model::settings::{Fit, Layer, Rect};

use super::image::{Area, common, coverage};

pub(super) fn pixel_width(raster: &Raster) -> f64 {
    f64::from(raster.pixel_aspect.0) / f64::from(raster.pixel_aspect.1)
}

pub(super) fn area(rect: Rect, raster: &Raster) -> Area {
    let (width, height) = (f64::from(raster.width), f64::from(raster.height));
    [rect.x * width, rect.y * height, rect.width * width, rect.height * height]
}

/// Where what is left after cropping goes, and what shows of that. `aspect` is the whole picture's.
pub(super) fn fit(look: &Layer, aspect: Option<f64>, raster: &Raster) -> (Area, Area) {
    let (rect @ [left, top, width, height], crop) = (area(look.rect, raster), look.crop);
    let natural = (
        aspect.unwrap_or(1.0) / pixel_width(raster) * (1.0 - crop.left - crop.right),
        1.0 - crop.top - crop.bottom,
    );
    let (across, down) = (width / natural.0, height / natural.1);
    let size = match aspect.map(|_| look.fit) {
        None | Some(Fit::Stretch) => (width, height),
        Some(Fit::Contain) => (natural.0 * across.min(down), natural.1 * across.min(down)),
        Some(Fit::Cover) => (natural.0 * across.max(down), natural.1 * across.max(down)),
    };
    let kept = [left + (width - size.0) / 2.0, top + (height - size.1) / 2.0, size.0, size.1];
    (kept, common(kept, rect))
}

/// How much of a pixel is inside a rounded rectangle that is `inset` within `area`. `size` is a pixel's.
pub(super) fn rounded(area: Area, radius: f64, inset: f64, size: [f64; 2], at: (i32, i32)) -> f64 {
    let radius = (radius.min(area[2] * size[0] / 2.0).min(area[3] * size[1] / 2.0) - inset).max(0.0);
    let [x, y] = size.map(|side| inset / side);
    let area = [area[0] + x, area[1] + y, (area[2] - 2.0 * x).max(0.0), (area[3] - 2.0 * y).max(0.0)];
    let [dx, dy] = [(0, at.0), (1, at.1)].map(|(axis, pixel)| {
        ((f64::from(pixel) + 0.5 - area[axis] - area[axis + 2] / 2.0).abs() - area[axis + 2] / 2.0)
            * size[axis]
            + radius
    });
    if radius == 0.0 || dx <= 0.0 || dy <= 0.0 {
        return coverage(area, at);
    }
    let normal = dy.atan2(dx);
    let pixel_across = (normal.cos() * size[0]).hypot(normal.sin() * size[1]);
    (0.5 - (dx.hypot(dy) - radius) / pixel_across).clamp(0.0, coverage(area, at))
}

/// From the frame back to the layer's face, which is drawn at `density` times its size, from the
/// corner of its `rect`.
pub(super) struct Projection {
    terms: [f64; 8],
    pub density: [f64; 2],
}

impl Projection {
    pub fn new(look: &Layer, raster: &Raster) -> Self {
        let [left, top, width, height] = area(look.rect, raster);
        let pin = look.corner_pin;
        let pins = [pin.top_left, pin.top_right, pin.bottom_right, pin.bottom_left]
            .map(|at| [at.x * width, at.y * height]);
        let (anchor, squeeze) = ([look.anchor.x * width, look.anchor.y * height], pixel_width(raster));
        let mut rows = Vec::new();
        for ([x, y], [u, v]) in pins.into_iter().zip([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]) {
            let (x, y) = ((x - anchor[0]) * squeeze, y - anchor[1]);
            let (length, angle) = (x.hypot(y), y.atan2(x) + look.rotation_deg.to_radians());
            let (x, y) =
                (left + anchor[0] + length * angle.cos() / squeeze, top + anchor[1] + length * angle.sin());
            let (u, v) = (u * width, v * height);
            rows.push([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u]);
            rows.push([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v]);
        }
        let terms = solve(rows.clone());
        let nearness = |corner: usize| terms[6] * rows[2 * corner][0] + terms[7] * rows[2 * corner][1] + 1.0;
        let side = |a: usize, b: usize| {
            (pins[a][0] - pins[b][0]).hypot(pins[a][1] - pins[b][1])
                * (nearness(a) / nearness(b)).ln().abs().exp()
        };
        Self { terms, density: [side(0, 1).max(side(2, 3)) / width, side(1, 2).max(side(0, 3)) / height] }
    }

    fn at(&self, x: f64, y: f64) -> [f64; 2] {
        let t = self.terms;
        [0, 1].map(|n| {
            self.density[n] * (t[3 * n] * x + t[3 * n + 1] * y + t[3 * n + 2]) / (t[6] * x + t[7] * y + 1.0)
        })
    }

    /// A pixel's center in the face, and how many of the face's pixels it spans each way.
    pub fn footprint(&self, (x, y): (i32, i32)) -> ([f64; 2], [f64; 2]) {
        let (x, y, step) = (f64::from(x) + 0.5, f64::from(y) + 0.5, 1e-5);
        let [center, right, below] = [self.at(x, y), self.at(x + step, y), self.at(x, y + step)];
        let span = |n: usize| ((right[n] - center[n]).hypot(below[n] - center[n]) / step).clamp(1.0, 32.0);
        (center.map(|value| value.clamp(-1e6, 1e6)), [span(0), span(1)])
    }
}

/// Gauss-Jordan.
fn solve(mut rows: Vec<[f64; 9]>) -> [f64; 8] {
    for n in 0..8 {
        let pivot = (n..8).max_by(|&a, &b| rows[a][n].abs().total_cmp(&rows[b][n].abs())).expect("a row");
        rows.swap(n, pivot);
        let lead = rows[n].map(|value| value / rows[n][n]);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = if index == n {
                lead
            } else {
                std::array::from_fn(|column| row[column] - row[n] * lead[column])
            };
        }
    }
    std::array::from_fn(|n| rows[n][8])
}
