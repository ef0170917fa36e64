//! Rotation and corner pin.
//!
//! The layer is first drawn face on, as large as it is seen where it is nearest, so that the scaler does all
//! the even shrinking. The `warp` kernel is then left with the turn and the foreshortening.

use bytemuck::{Pod, Zeroable};
use lamina_model::color::{Matrix3, apply, invert, multiply};
use lamina_model::format::Raster;
use lamina_model::settings::Layer;

use crate::{Edges, Window, floats};

/// How much foreshortening is filtered. Taps grow with it, but the pixels that need them get fewer.
pub(crate) const MOST_WIDENING: i32 = 32;
/// How far outside its corners a layer's filtered edge can reach, in pixels.
const FRINGE: f64 = 4.0;
/// A face that would be larger than this many frames, or longer than this, is drawn coarser.
const MOST_FRAMES: f64 = 4.0;
const MOST_SIDE: f64 = 12_000.0;

type Point = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Warp {
    /// The face's pixels are the layer's, counted from the corner of its `rect`, times this. So the face stays
    /// the same as the layer moves, and so does its sharpness.
    pub density: [f64; 2],
    /// The part of the face that is read.
    pub needed: Edges,
    /// The part of the frame that is made.
    pub window: Window,
    /// From the frame to the layer's own pixels.
    to_rest: Matrix3,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Warping {
    to_face: [[f32; 3]; 3],
}

impl Warp {
    /// `None` if nothing of the layer is within `wanted`.
    pub fn new(look: &Layer, raster: &Raster, wanted: Edges) -> Option<Self> {
        let rest = Edges::of(look.rect, raster).within(Edges::ALL)?;
        let corners = look.corner_pin.is_convex().then(|| look.corners(raster))?;
        let window = bounds(&corners).grown([FRINGE; 2]).within(wanted)?.window();
        let from_unit = [[rest.width(), 0.0, 0.0], [0.0, rest.height(), 0.0], [0.0, 0.0, 1.0]];
        let to_frame = unit_square_to(corners);
        let to_rest = multiply(&from_unit, &invert(&to_frame));
        let seen: Vec<_> =
            clip(&corners, wanted.grown([FRINGE; 2])).iter().map(|&at| project(&to_rest, at)).collect();
        let needed = bounds(&seen).within(Edges::ALL)?;

        let pins = look.corner_pin.corners();
        let depths =
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| apply(&to_frame, [u, v, 1.0])[2]);
        // A side that recedes is seen as large as this at its near end.
        let length = |from: usize, to: usize| {
            let seen = ((pins[to].x - pins[from].x) * rest.width())
                .hypot((pins[to].y - pins[from].y) * rest.height());
            seen * (depths[from] / depths[to]).max(depths[to] / depths[from])
        };
        let density =
            [length(0, 1).max(length(3, 2)) / rest.width(), length(0, 3).max(length(1, 2)) / rest.height()];
        let (width, height) = (needed.width() * density[0], needed.height() * density[1]);
        let most_pixels = MOST_FRAMES * f64::from((raster.width * raster.height).max(512 * 512));
        let coarser = (most_pixels / (width * height)).sqrt().min(MOST_SIDE / width.max(height)).min(1.0);
        let density = density.map(|density| density * coarser);
        let needed = needed.scaled(density).grown([2.0 * f64::from(MOST_WIDENING) + 1.0; 2]);
        Some(Self { density, needed, window, to_rest })
    }

    /// Between whole numbers at the centers of the two surfaces' pixels, which keeps single precision enough.
    pub fn parameters(&self, face: Window) -> Warping {
        let center = |window: Window| [f64::from(window.x) + 0.5, f64::from(window.y) + 0.5];
        let ([x, y], [u, v], [across, down]) = (center(self.window), center(face), self.density);
        let from_surface = [[1.0, 0.0, x], [0.0, 1.0, y], [0.0, 0.0, 1.0]];
        let to_surface = [[across, 0.0, -u], [0.0, down, -v], [0.0, 0.0, 1.0]];
        Warping { to_face: multiply(&to_surface, &multiply(&self.to_rest, &from_surface)).map(floats) }
    }
}

/// The projection that takes the unit square's corners to these, with a positive depth all over it.
fn unit_square_to([a, b, c, d]: [Point; 4]) -> Matrix3 {
    // In homogeneous coordinates the square has c = b + d − a; the corners are weighted so that they do too.
    let others = [[b[0], d[0], -a[0]], [b[1], d[1], -a[1]], [1.0, 1.0, -1.0]];
    let [at_b, at_d, at_a] = apply(&invert(&others), [c[0], c[1], 1.0]);
    let row = |a: f64, b: f64, d: f64| [at_b * b - at_a * a, at_d * d - at_a * a, at_a * a];
    [row(a[0], b[0], d[0]), row(a[1], b[1], d[1]), row(1.0, 1.0, 1.0)]
}

fn project(matrix: &Matrix3, [x, y]: Point) -> Point {
    let [x, y, depth] = apply(matrix, [x, y, 1.0]);
    [x / depth, y / depth]
}

/// Inside out if there are no points.
fn bounds(points: &[Point]) -> Edges {
    let most = |value: fn(&Point) -> f64| points.iter().map(value).fold(f64::NEG_INFINITY, f64::max);
    Edges { left: -most(|p| -p[0]), top: -most(|p| -p[1]), right: most(|p| p[0]), bottom: most(|p| p[1]) }
}

/// Sutherland and Hodgman's way.
fn clip(polygon: &[Point], to: Edges) -> Vec<Point> {
    let sides = [(0, to.left, 1.0), (1, to.top, 1.0), (0, to.right, -1.0), (1, to.bottom, -1.0)];
    sides.into_iter().fold(polygon.to_vec(), |polygon, (axis, edge, inward)| {
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [before, after] = [from, to].map(|point| (point[axis] - edge) * inward);
            kept.extend((before >= 0.0).then_some(*from));
            if before * after < 0.0 {
                kept.push([0, 1].map(|n| from[n] + (to[n] - from[n]) * before / (before - after)));
            }
        }
        kept
    })
}
