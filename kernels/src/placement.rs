//! Where a layer lands in the frame, in pixels.

use lamina_model::format::Raster;
use lamina_model::picture::PictureFormat;
use lamina_model::settings::{Fit, Rect};

/// A rectangle whose edges may fall inside pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edges {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Edges {
    pub fn whole(width: u32, height: u32) -> Self {
        Self { left: 0.0, top: 0.0, right: width.into(), bottom: height.into() }
    }

    fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        // A third cannot be typed exactly, yet 0.333333 of 1920 is meant to be 640.
        let snap = |edge: f64| if (edge - edge.round()).abs() < 2e-3 { edge.round() } else { edge };
        Self { left: snap(left), top: snap(top), right: snap(left + width), bottom: snap(top + height) }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The pixels that it touches.
    pub fn window(&self) -> Window {
        let (x, y) = (self.left.floor(), self.top.floor());
        let (width, height) = (self.right.ceil() - x, self.bottom.ceil() - y);
        Window { x: x as i32, y: y as i32, width: width as u32, height: height as u32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The whole picture, cropped parts too.
    pub picture: Edges,
    /// What shows of it. Never empty.
    pub visible: Edges,
}

impl Placement {
    /// Without a `picture`, the layer fills its `rect`. `None` if nothing shows.
    pub fn new(rect: Rect, fit: Fit, picture: Option<&PictureFormat>, raster: &Raster) -> Option<Self> {
        let (across, down) = (f64::from(raster.width), f64::from(raster.height));
        let area = Edges::new(rect.x * across, rect.y * down, rect.width * across, rect.height * down);
        let (mut width, mut height) = (area.width(), area.height());
        if let Some(picture) = picture.filter(|_| fit != Fit::Stretch) {
            let aspect = picture.display_aspect() / raster.packed().pixel_aspect;
            let at_full_height = height * aspect;
            width = if fit == Fit::Cover { width.max(at_full_height) } else { width.min(at_full_height) };
            height = width / aspect;
        }
        let (left, top) =
            (area.left + (area.width() - width) / 2.0, area.top + (area.height() - height) / 2.0);
        let picture = Edges::new(left, top, width, height);
        let visible = picture.within(area).within(Edges::whole(raster.width, raster.height));
        (visible.width() > 1e-3 && visible.height() > 1e-3).then_some(Self { picture, visible })
    }

    /// Whether each of the picture's pixels falls exactly on one of the frame's.
    pub fn is_one_to_one(&self, format: &PictureFormat) -> bool {
        let Edges { left, top, .. } = self.picture;
        let size = (self.picture.width(), self.picture.height());
        left.fract() == 0.0 && top.fract() == 0.0 && size == (format.width.into(), format.height.into())
    }
}
