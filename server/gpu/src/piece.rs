//! What a layer has become once `combine_N` can take it.

use std::sync::Arc;

use lamina_kernels::{Edges, Slot, Window};
use lamina_model::picture::{Field, PictureFormat};

use crate::passes::Input;
use crate::pool::Data;

/// Premultiplied float planes for a part of the frame.
#[derive(Clone)]
pub(crate) struct Surface {
    pub data: Arc<Data>,
    pub window: Window,
}

/// A picture on its way to the frame.
#[derive(Clone)]
pub(crate) struct Stage {
    pub data: Arc<Data>,
    pub format: PictureFormat,
    /// Where its first pixel lands, once it is 1:1.
    pub origin: (i32, i32),
    /// Scaled codes keep their meaning, times a gain.
    pub codes: (PictureFormat, f64),
    /// It has yet to go through the SDR curve.
    pub to_linear: bool,
}

impl Stage {
    pub fn new(data: Arc<Data>, format: PictureFormat, origin: (i32, i32)) -> Self {
        Self { data, format, origin, codes: (format, 1.0), to_linear: false }
    }
}

impl From<Surface> for Stage {
    fn from(Surface { data, window }: Surface) -> Self {
        Self::new(data, window.format(), (window.x, window.y))
    }
}

#[derive(Clone)]
pub(crate) enum Fill {
    Color([f64; 3]),
    Picture(Stage),
    /// Its alpha, as opaque gray.
    Alpha(Stage),
    /// A color, with a gray picture as its alpha.
    Stencil(Stage, [f64; 3]),
}

/// One slot's worth.
#[derive(Clone)]
pub(crate) struct Piece {
    pub fill: Fill,
    pub visible: Edges,
    pub weight: f64,
}

/// Pieces that are added together, and then go over what is under them.
pub(crate) type MixGroup = Vec<Piece>;

impl From<Surface> for Piece {
    fn from(surface: Surface) -> Self {
        Self::new(surface.window.edges(), Fill::Picture(surface.into()))
    }
}

impl Piece {
    pub fn new(visible: Edges, fill: Fill) -> Self {
        Self { fill, visible, weight: 1.0 }
    }

    pub fn weighted(self, by: f64) -> Self {
        Self { weight: self.weight * by, ..self }
    }

    pub fn within(self, bounds: Edges) -> Option<Self> {
        Some(Self { visible: self.visible.within(bounds)?, ..self })
    }

    /// For a pass that makes `window`.
    fn input(&self, window: Window, field: Option<Field>) -> Option<Input> {
        let visible = self.visible.within(window.edges())?.seen_from(window);
        let picture = |stage: &Stage| {
            let origin = (stage.origin.0 - window.x, stage.origin.1 - window.y);
            let slot = Slot::picture(&stage.format, origin, visible, field);
            let slot = slot.scaled_from(&stage.codes.0, stage.codes.1);
            if stage.to_linear { slot.in_linear_light() } else { slot }
        };
        let (slot, stage) = match &self.fill {
            Fill::Color(rgb) => (Slot::color(*rgb, visible, field), None),
            Fill::Picture(stage) => (picture(stage), Some(stage)),
            Fill::Alpha(stage) => (picture(stage).as_alpha(), Some(stage)),
            Fill::Stencil(stage, rgb) => (picture(stage).as_stencil_for(*rgb), Some(stage)),
        };
        Some((slot.weighted(self.weight), stage.map(|stage| stage.data.clone())))
    }
}

/// Adds a slot for each of the mix group's pieces that touches `window`.
pub(crate) fn add_inputs(inputs: &mut Vec<Input>, mix_group: &[Piece], window: Window, field: Option<Field>) {
    let mut own = mix_group.iter().filter_map(|piece| piece.input(window, field)).peekable();
    while let Some((slot, data)) = own.next() {
        inputs.push((if own.peek().is_some() { slot.mixed_with_next() } else { slot }, data));
    }
}

/// The pixels that any of them touches.
pub(crate) fn window_of(mix_groups: &[MixGroup]) -> Option<Window> {
    Some(mix_groups.iter().flatten().map(|piece| piece.visible).reduce(Edges::with)?.window())
}
