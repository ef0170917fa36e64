//! What the engine asks the compositor to draw. `P` is a handle to a picture.

use crate::settings::{Fit, Rect, Rgba};

/// One frame, or one field of it. Layers are in order, the farthest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene<P> {
    pub layers: Vec<SceneLayer<P>>,
}

impl<P> Default for Scene<P> {
    fn default() -> Self {
        Self { layers: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneLayer<P> {
    pub content: Content<P>,
    pub rect: Rect,
    pub fit: Fit,
    pub opacity: f64,
}

impl<P> SceneLayer<P> {
    /// Opaque, and contained in the whole frame.
    pub fn new(content: Content<P>) -> Self {
        Self { content, rect: Rect::default(), fit: Fit::default(), opacity: 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content<P> {
    Color(Rgba),
    Picture(P),
    /// `(1 − progress) × from + progress × to`, premultiplied.
    Blend {
        from: P,
        to: P,
        progress: f64,
    },
}
