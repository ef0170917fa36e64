//! Where a layer's picture lands, in pixels, before any rotation or corner pin.

use lamina_model::format::Raster;
use lamina_model::picture::PictureFormat;
use lamina_model::settings::{Crop, Fit, Flip, Layer};

use crate::{Axis, Edges, Filter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The whole picture, cropped parts too.
    pub picture: Edges,
    /// What shows of it. Never empty.
    pub visible: Edges,
    crop: Crop,
    flip: Flip,
}

impl Placement {
    /// `aspect` is the picture's shape; without one, the layer fills its `rect`. `None` if nothing shows.
    pub fn new(look: &Layer, aspect: Option<f64>, raster: &Raster) -> Option<Self> {
        let Layer { crop, flip, fit, .. } = *look;
        let area = Edges::of(look.rect, raster).within(Edges::ALL)?;
        let kept = [1.0 - crop.left - crop.right, 1.0 - crop.top - crop.bottom];
        if kept[0].min(kept[1]) < 1e-6 {
            return None;
        }
        let (mut width, mut height) = (area.width(), area.height());
        if let Some(aspect) = aspect.filter(|_| fit != Fit::Stretch) {
            let aspect = aspect * kept[0] / kept[1] / raster.pixel_width();
            let at_full_height = height * aspect;
            width = if fit == Fit::Cover { width.max(at_full_height) } else { width.min(at_full_height) };
            height = width / aspect;
        }
        let (left, top) =
            (area.left + (area.width() - width) / 2.0, area.top + (area.height() - height) / 2.0);
        let visible = Edges::new(left, top, width, height).within(area)?;
        let (width, height) = (width / kept[0], height / kept[1]);
        let left = left - width * if flip.horizontal { crop.right } else { crop.left };
        let top = top - height * if flip.vertical { crop.bottom } else { crop.top };
        Some(Self { picture: Edges::new(left, top, width, height), visible, crop, flip })
    }

    pub fn within(self, bounds: Edges) -> Option<Self> {
        Some(Self { visible: self.visible.within(bounds)?, ..self })
    }

    pub fn scaled(self, by: [f64; 2]) -> Self {
        Self { picture: self.picture.scaled(by), visible: self.visible.scaled(by), ..self }
    }

    /// For a picture that was drawn for this place, to the nearest pixel. On whole pixels, it needs no scaling and stays sharp.
    pub fn snapped(self, size: [u32; 2]) -> Option<Self> {
        let (Self { picture: old, .. }, [width, height]) = (self, size.map(f64::from));
        if (old.width() - width).abs() > 1.0 || (old.height() - height).abs() > 1.0 {
            return Some(self);
        }
        let picture = Edges::new(old.left.round(), old.top.round(), width, height);
        let pick = |edge: f64, old: f64, new: f64| if edge == old { new } else { edge };
        let Edges { left, top, right, bottom } = self.visible;
        let visible = Edges {
            left: pick(left, old.left, picture.left),
            top: pick(top, old.top, picture.top),
            right: pick(right, old.right, picture.right),
            bottom: pick(bottom, old.bottom, picture.bottom),
        };
        Self { picture, visible, ..self }.within(picture)
    }

    /// Of a part of the picture, whose own size is `whole`.
    pub fn of_part(self, whole: [u32; 2], at: [i32; 2], size: [u32; 2]) -> Option<Self> {
        let flips = [self.flip.horizontal, self.flip.vertical];
        let scales =
            [self.picture.width() / f64::from(whole[0]), self.picture.height() / f64::from(whole[1])];
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let (at, size) = (f64::from(at[axis]), f64::from(size[axis]));
            (
                (if flips[axis] { f64::from(whole[axis]) - at - size } else { at }) * scales[axis],
                size * scales[axis],
            )
        });
        let picture = Edges::new(self.picture.left + x, self.picture.top + y, width, height);
        Self { picture, crop: Crop::default(), ..self }.within(picture)
    }

    /// Filling every pixel that it touches.
    pub fn unfaded(self) -> Self {
        Self { visible: self.visible.window().edges(), ..self }
    }

    /// Whether each of the picture's pixels falls exactly on one of the frame's.
    pub fn is_one_to_one(&self, format: &PictureFormat) -> bool {
        let Edges { left, top, .. } = self.picture;
        let size = (self.picture.width(), self.picture.height());
        (left.fract(), top.fract(), self.flip) == (0.0, 0.0, Flip::default())
            && size == (format.width.into(), format.height.into())
    }

    /// How to scale the picture to the visible window, across and down.
    pub fn axes(&self, format: &PictureFormat, filter: Filter) -> [Axis; 2] {
        let Self { picture, crop, flip, .. } = *self;
        let window = self.visible.window();
        let axis =
            |(first, outputs): (i32, u32), (edge, size): (f64, f64), pixels: u32, cut: [f64; 2], flips| {
                let length = f64::from(pixels);
                let step = length / size;
                let start = (f64::from(first) + 0.5 - edge) * step - 0.5;
                let (start, step) = if flips { (length - 1.0 - start, -step) } else { (start, step) };
                // What is cropped away must not bleed in.
                let least = ((cut[0] * length + 1e-3) as u32).min(pixels - 1);
                let end = (((1.0 - cut[1]) * length - 1e-3).ceil() as u32).max(least + 1);
                Axis { filter, start, step, outputs, readable: (least, end) }
            };
        let (across, down) = ((picture.left, picture.width()), (picture.top, picture.height()));
        [
            axis((window.x, window.width), across, format.width, [crop.left, crop.right], flip.horizontal),
            axis((window.y, window.height), down, format.height, [crop.top, crop.bottom], flip.vertical),
        ]
    }
}
