//! What the engine asks the compositor to draw. `P` is a handle to a picture.
//!
//! Transitions are gone by now: each has become a sum, a stack or a mask of shots.

use std::sync::Arc;

use educe::Educe;

use crate::format::Raster;
use crate::lut::Lut;
use crate::settings::{Blend, Direction, Layer, MatteBy, Rect, Rgba};

/// Routes of routes. Each nests a scene in the next, and drawing them is recursive.
pub const MOST_IN_CHAIN: usize = 8;

/// One frame, or one field of it. Layers are in order, the farthest first.
#[derive(Clone, Debug, Educe, PartialEq)]
#[educe(Default)]
pub struct Scene<P> {
    pub layers: Vec<SceneLayer<P>>,
}

impl<P> Scene<P> {
    /// To be drawn on another raster of the same shape. Mixing it small costs far less than scaling its mix.
    pub fn resized(mut self, from: &Raster, to: &Raster) -> Self {
        let by = f64::from(to.height) / f64::from(from.height);
        self.layers.iter_mut().for_each(|layer| layer.scale_lengths(by));
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SceneLayer<P> {
    Shot(Box<Shot<P>>),
    /// Weighted and added, premultiplied.
    Sum(Vec<(f64, Self)>),
    /// Each over the one before. With none, nothing is drawn.
    Stack(Vec<Self>),
    Masked(Box<Self>, Box<Mask<P>>),
    /// Its alpha, as an opaque gray picture.
    Alpha(Box<Self>),
}

/// One source, and how it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot<P> {
    pub content: Content<P>,
    /// Its `matte` and `show_matte` have become the layers around this one.
    pub look: Layer,
    /// What a difference key compares with. Without one, that key removes nothing.
    pub plate: Option<Content<P>>,
    pub lut: Option<Lut<P>>,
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
    /// The picture at that moment between the two, along their motion.
    Moving {
        from: P,
        to: P,
        progress: f64,
    },
    /// The luma of `key`, stretched over `fill`, is its alpha.
    Keyed {
        fill: Box<Self>,
        key: Box<Self>,
        is_premultiplied: bool,
    },
    Routed(Routed<P>),
    Drawing(Arc<Drawing<P>>),
}

/// A picture that is transparent but for its tiles, which are weighted and added.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing<P> {
    pub size: [u32; 2],
    /// Without one it fills its layer's `rect`, as a color does.
    pub aspect: Option<f64>,
    pub tiles: Vec<Tile<P>>,
}

impl<P> Drawing<P> {
    /// With no tiles there is nothing to show.
    pub fn of(
        size: [u32; 2],
        aspect: Option<f64>,
        tiles: impl IntoIterator<Item = Tile<P>>,
    ) -> Option<Content<P>> {
        let tiles = Vec::from_iter(tiles);
        (!tiles.is_empty()).then(|| Content::Drawing(Arc::new(Self { size, aspect, tiles })))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile<P> {
    pub picture: P,
    /// Of its first pixel. It may reach outside the drawing, which cuts it off.
    pub at: [i32; 2],
    pub weight: f64,
}

impl<P> Tile<P> {
    pub fn new(picture: P, at: [i32; 2]) -> Self {
        Self { picture, at, weight: 1.0 }
    }
}

/// Another channel's scene, as a picture of its raster. Only clones are equal, which keeps comparing cheap.
#[derive(Clone, Debug)]
pub struct Routed<P>(pub Arc<(Scene<P>, Raster)>);

impl<P: Clone + PartialEq> Routed<P> {
    /// A clone of `latest` if that is the same, so that it is not mixed again. It becomes the latest.
    pub fn following(latest: &mut Option<Self>, scene: Scene<P>, raster: Raster) -> Self {
        let seen = (scene, raster);
        let same = latest.take().filter(|latest| *latest.0 == seen);
        latest.insert(same.unwrap_or_else(|| Self(Arc::new(seen)))).clone()
    }
}

impl<P> PartialEq for Routed<P> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Multiplies a layer by a share that goes from 0 to 1 as a level goes from `none_at` to `all_at`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask<P> {
    pub level: Level<P>,
    pub none_at: f64,
    pub all_at: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Level<P> {
    /// From 0 to 1 across a rectangle.
    Ramp(Rect, Direction),
    /// Of a layer, drawn as SDR signal on nothing.
    Of(SceneLayer<P>, MatteBy),
}

impl<P> SceneLayer<P> {
    pub const NOTHING: Self = Self::Stack(Vec::new());

    pub fn new(content: Content<P>, look: Layer) -> Self {
        Self::Shot(Box::new(Shot { content, look, plate: None, lut: None }))
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Stack(layers) if layers.is_empty())
    }

    pub fn masked(self, mask: Mask<P>) -> Self {
        if self.is_nothing() { self } else { Self::Masked(Box::new(self), Box::new(mask)) }
    }

    /// Whether any of it needs to know what is under it.
    pub fn blends(&self) -> bool {
        match self {
            Self::Shot(shot) => shot.look.blend != Blend::Normal,
            Self::Sum(parts) => parts.iter().any(|(_, layer)| layer.blends()),
            Self::Stack(layers) => layers.iter().any(Self::blends),
            Self::Masked(layer, _) | Self::Alpha(layer) => layer.blends(),
        }
    }

    /// All else is in fractions of the channel.
    fn scale_lengths(&mut self, by: f64) {
        match self {
            Self::Shot(shot) => {
                let Layer { corner_radius_px, blur_px, border, shadow, .. } = &mut shot.look;
                let lengths = [
                    corner_radius_px,
                    blur_px,
                    &mut border.width_px,
                    &mut shadow.x_px,
                    &mut shadow.y_px,
                    &mut shadow.blur_px,
                ];
                lengths.into_iter().for_each(|length| *length *= by);
            }
            Self::Sum(parts) => parts.iter_mut().for_each(|(_, layer)| layer.scale_lengths(by)),
            Self::Stack(layers) => layers.iter_mut().for_each(|layer| layer.scale_lengths(by)),
            Self::Alpha(layer) => layer.scale_lengths(by),
            Self::Masked(layer, mask) => {
                layer.scale_lengths(by);
                if let Level::Of(layer, _) = &mut mask.level {
                    layer.scale_lengths(by);
                }
            }
        }
    }

    /// Moves it by fractions of the channel, and then shows only what is inside `window`.
    pub fn shift(&mut self, by: [f64; 2], window: Rect) {
        match self {
            Self::Shot(shot) => {
                shot.look.rect = shot.look.rect.moved(by);
                shot.look.clip = shot.look.clip.moved(by).within(window);
            }
            Self::Sum(parts) => parts.iter_mut().for_each(|(_, layer)| layer.shift(by, window)),
            Self::Stack(layers) => layers.iter_mut().for_each(|layer| layer.shift(by, window)),
            Self::Alpha(layer) => layer.shift(by, window),
            Self::Masked(layer, mask) => {
                layer.shift(by, window);
                match &mut mask.level {
                    Level::Ramp(area, _) => *area = area.moved(by),
                    // Cut to the window as well, it would darken the seam twice.
                    Level::Of(layer, _) => layer.shift(by, Rect::default()),
                }
            }
        }
    }
}
