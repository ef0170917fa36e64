//! The parameters of the `outline` kernel.

use bytemuck::{Pod, Zeroable};
use lamina_model::light::Space;
use lamina_model::settings::Layer;

use crate::{Edges, Window, floats};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct RoundedBox {
    /// Left, top, right and bottom, in the surface's pixels.
    edges: [f32; 4],
    /// In the channel's lines.
    radius: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Outline {
    outer: RoundedBox,
    /// The inside of the border.
    inner: RoundedBox,
    /// The width and height of the surface's pixels, in the channel's lines.
    pixel: [f32; 2],
    /// Premultiplied.
    border: [f32; 4],
}

impl Outline {
    pub fn new(look: &Layer, edges: Edges, pixel: [f64; 2], surface: Window, space: Space) -> Self {
        let half = (edges.width() * pixel[0]).min(edges.height() * pixel[1]) / 2.0;
        let inset = |by: f64| {
            let Edges { left, top, right, bottom } =
                edges.seen_from(surface).grown([-by / pixel[0], -by / pixel[1]]);
            let radius = (look.corner_radius_px.min(half) - by).max(0.0) as f32;
            RoundedBox { edges: floats([left, top, right, bottom]), radius }
        };
        let (rgb, alpha) = look.border.color.fractions();
        let [red, green, blue] = space.place_sdr(rgb).map(|value| value * alpha);
        Self {
            outer: inset(0.0),
            inner: inset(look.border.width_px),
            pixel: floats(pixel),
            border: floats([red, green, blue, alpha]),
        }
    }
}
