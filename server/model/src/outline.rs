//! The part of the frame that a layer's settings can reach.

use crate::format::Raster;
use crate::settings::{Layer, Rect};

/// A Gaussian is cut off this many standard deviations out, which loses 0.05 % of it.
pub const BLUR_REACH: f64 = 3.5;

impl Layer {
    /// Where the corners of `rect` land, pinned and turned, in pixels: clockwise from its top left.
    pub fn corners(&self, raster: &Raster) -> [[f64; 2]; 4] {
        let (rect, aspect) = (self.rect, raster.pixel_width());
        let pixels = |x: f64, y: f64| {
            [
                (rect.x + x * rect.width) * f64::from(raster.width),
                (rect.y + y * rect.height) * f64::from(raster.height),
            ]
        };
        let anchor = pixels(self.anchor.x, self.anchor.y);
        let (sin, cos) = (self.rotation_deg % 360.0).to_radians().sin_cos();
        self.corner_pin.corners().map(|corner| {
            let [x, y] = pixels(corner.x, corner.y);
            // Turned as it is seen, so that wide pixels do not shear it.
            let (across, down) = ((x - anchor[0]) * aspect, y - anchor[1]);
            [anchor[0] + (across * cos - down * sin) / aspect, anchor[1] + across * sin + down * cos]
        })
    }

    /// The least upright rectangle of the frame that holds the layer and its shadow.
    pub fn bounds(&self, raster: &Raster) -> Rect {
        let (width, height) = (f64::from(raster.width), f64::from(raster.height));
        let dots =
            self.corners(raster).map(|[x, y]| Rect { x: x / width, y: y / height, width: 0.0, height: 0.0 });
        let mut bounds = dots.into_iter().fold(dots[0], Rect::with);
        if self.shadow.is_cast() {
            let fractions = |x_px: f64, y_px: f64| [x_px / raster.pixel_width() / width, y_px / height];
            let reach = self.shadow.blur_px * BLUR_REACH;
            let ([across, down], cast) =
                (fractions(reach, reach), bounds.moved(fractions(self.shadow.x_px, self.shadow.y_px)));
            bounds = bounds.with(cast.moved([-across, -down])).with(cast.moved([across, down]));
        }
        bounds.within(self.clip).within(Rect::default())
    }
}
