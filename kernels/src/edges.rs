//! Rectangles in pixels.

use lamina_model::format::Raster;
use lamina_model::settings::Rect;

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
    pub(crate) const ALL: Self = Self { left: f64::MIN, top: f64::MIN, right: f64::MAX, bottom: f64::MAX };

    pub fn whole(width: u32, height: u32) -> Self {
        Self { left: 0.0, top: 0.0, right: width.into(), bottom: height.into() }
    }

    pub fn of(rect: Rect, raster: &Raster) -> Self {
        let (across, down) = (f64::from(raster.width), f64::from(raster.height));
        Self::new(rect.x * across, rect.y * down, rect.width * across, rect.height * down)
    }

    pub(crate) fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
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

    /// `None` if nothing is left.
    pub fn within(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.width() > 1e-3 && common.height() > 1e-3).then_some(common)
    }

    /// The least rectangle that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn grown(self, [across, down]: [f64; 2]) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - across, top: top - down, right: right + across, bottom: bottom + down }
    }

    pub fn moved(self, [across, down]: [f64; 2]) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + across, top: top + down, right: right + across, bottom: bottom + down }
    }

    pub fn scaled(self, [across, down]: [f64; 2]) -> Self {
        Self::new(self.left * across, self.top * down, self.width() * across, self.height() * down)
    }

    /// Counted from the window's first pixel.
    pub fn seen_from(self, window: Window) -> Self {
        self.moved([-f64::from(window.x), -f64::from(window.y)])
    }

    /// The pixels that it touches.
    pub fn window(&self) -> Window {
        let (x, y) = (self.left.floor(), self.top.floor());
        let (width, height) = (self.right.ceil() - x, self.bottom.ceil() - y);
        Window { x: x as i32, y: y as i32, width: width as u32, height: height as u32 }
    }
}

impl Window {
    pub fn edges(&self) -> Edges {
        Edges::whole(self.width, self.height).moved([self.x.into(), self.y.into()])
    }
}
