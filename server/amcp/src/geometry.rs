//! CasparCG places the whole picture by its anchor, and crops it where it stands. Lamina places what is left after
//! cropping. Each follows from the other, so nothing is kept but the layer.

use lamina_model::settings::{Anchor, CornerPin, Crop, Flip, Layer, Point, Rect};

/// Lamina's crop must leave something, and this much of it shows nothing.
const LEAST_KEPT: f64 = 1e-7;
const SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// Each pair is across and down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub place: [f64; 2],
    pub scale: [f64; 2],
    pub anchor: [f64; 2],
    /// The source's edges: left and top, then right and bottom.
    pub crop: [[f64; 2]; 2],
    pub corners: [[f64; 2]; 4],
}

/// Lamina's default anchor is the middle and CasparCG's a corner, but no anchor matters until a layer turns.
pub(crate) fn has_anchor(layer: &Layer) -> bool {
    layer.anchor != Anchor::default() || layer.rotation_deg != 0.0
}

fn each_way<T>(value: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(value)
}

/// Which corner of `rect` a corner of the source is at.
fn mirrored(corner: usize, [across, down]: [bool; 2]) -> usize {
    corner ^ usize::from(across) ^ (3 * usize::from(down))
}

impl Geometry {
    pub fn of(layer: &Layer) -> Self {
        let Layer { rect, crop, flip, anchor, .. } = *layer;
        let (crop, flips) = (
            [[crop.left, crop.top], [1.0 - crop.right, 1.0 - crop.bottom]],
            [flip.horizontal, flip.vertical],
        );
        let signed = |way: usize| (crop[1][way] - crop[0][way]) * if flips[way] { -1.0 } else { 1.0 };
        // The source's edge that is at the left or the top of `rect`.
        let first = |way: usize| crop[usize::from(flips[way])][way];
        let scale = each_way(|way| [rect.width, rect.height][way] / signed(way));
        let anchor = match has_anchor(layer) {
            true => each_way(|way| first(way) + [anchor.x, anchor.y][way] * signed(way)),
            false => [0.0; 2],
        };
        let pins = layer.corner_pin.corners();
        let corners = std::array::from_fn(|corner| {
            let (pin, rest) = (pins[mirrored(corner, flips)], SQUARE[mirrored(corner, flips)]);
            each_way(|way| SQUARE[corner][way] + ([pin.x, pin.y][way] - rest[way]) * signed(way))
        });
        let place = each_way(|way| [rect.x, rect.y][way] - (first(way) - anchor[way]) * scale[way]);
        Self { place, scale, anchor, crop, corners }
    }

    /// Unless it `needs_anchor`, one that is not set stays so.
    pub fn put_on(self, layer: &mut Layer, needs_anchor: bool) {
        let Self { place, scale, anchor, corners, .. } = self;
        let start = each_way(|way| self.crop[0][way].clamp(0.0, 1.0 - LEAST_KEPT));
        let end = each_way(|way| self.crop[1][way].min(1.0).max(start[way] + LEAST_KEPT).min(1.0));
        let flips = each_way(|way| scale[way] < 0.0);
        let signed = |way: usize| (end[way] - start[way]) * if flips[way] { -1.0 } else { 1.0 };
        let first = |way: usize| if flips[way] { end[way] } else { start[way] };
        if needs_anchor || has_anchor(layer) || anchor != [0.0; 2] {
            let [x, y] = each_way(|way| (anchor[way] - first(way)) / signed(way));
            // Just the middle would read as none.
            layer.anchor = Anchor { x: if [x, y] == [0.5; 2] { x + 1e-12 } else { x }, y };
        }
        let [x, y] = each_way(|way| place[way] + (first(way) - anchor[way]) * scale[way]);
        let [width, height] = each_way(|way| (scale[way] * signed(way)).abs());
        layer.rect = Rect { x, y, width, height };
        layer.crop = Crop { left: start[0], top: start[1], right: 1.0 - end[0], bottom: 1.0 - end[1] };
        layer.flip = Flip { horizontal: flips[0], vertical: flips[1] };
        let [top_left, top_right, bottom_right, bottom_left] = std::array::from_fn(|pin| {
            let corner = mirrored(pin, flips);
            let [x, y] =
                each_way(|way| SQUARE[pin][way] + (corners[corner][way] - SQUARE[corner][way]) / signed(way));
            Point { x, y }
        });
        layer.corner_pin = CornerPin { top_left, top_right, bottom_right, bottom_left };
    }
}
