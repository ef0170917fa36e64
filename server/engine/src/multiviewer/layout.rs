//! Where everything in a multiviewer goes. Places are whole pixels, which keeps lines and letters sharp.

use lamina_model::format::Raster;
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Fit, Layer, MultiviewerSource, Rect, Rgba, Tally};

const BLACK: Rgba = Rgba([0, 0, 0, 255]);
const UNLIT: Rgba = Rgba([0, 0, 0, 215]);
const FLOOR_DB: f64 = -60.0;
/// Each up to its level.
const ZONES: [(f64, Rgba); 3] =
    [(0.0, Rgba([240, 70, 60, 255])), (-9.0, Rgba([240, 190, 50, 255])), (-18.0, Rgba([50, 200, 110, 255]))];

/// Left, top, width and height.
type Area = [u32; 4];

pub struct Layout {
    pub(super) raster: Raster,
    grid: [u32; 2],
    /// Of a cell of the grid, and of the tile in it.
    cell: [u32; 2],
    tile: [u32; 2],
    line: u32,
    label_height: u32,
    /// Of one bar. Without meters it is 0.
    bar_width: u32,
}

/// What one tile shows.
pub(super) struct Reading<P> {
    pub picture: Option<Content<P>>,
    pub label: Option<Content<P>>,
    pub tally: Tally,
    pub badges: Vec<Content<P>>,
    pub peaks_db: Vec<f64>,
    /// Letter by letter.
    pub time_left: Vec<Content<P>>,
}

impl Layout {
    /// Of a tile, across and down.
    pub const LEAST_PX: u32 = 32;

    /// `None` if its tiles would be too small.
    pub fn new(source: &MultiviewerSource, channel: &Raster) -> Option<Self> {
        let grid = source.grid();
        let width = channel.width / grid[0];
        // No taller than a picture of the channel's own shape needs.
        let height = (channel.height / grid[1]).min(channel.height * 9 / 8 / grid[0] + Self::LEAST_PX / 2);
        let (cell, side) = ([width, height].map(|side| side & !1), width.min(height));
        let line = (side / 180 + 1).min(3) * 2;
        (side >= Self::LEAST_PX).then(|| Self {
            raster: Raster { first_field: None, ..*channel },
            grid,
            cell,
            tile: cell.map(|side| side - line),
            line,
            label_height: (side / 10).clamp(10, channel.height / 20 + 10) & !1,
            bar_width: if source.meters { (side / 80 + 1) * 2 } else { 0 },
        })
    }

    fn picture(&self) -> Area {
        let ([width, height], line) = (self.tile, self.line);
        let meters = if self.bar_width > 0 { 2 * self.bar_width + 6 } else { 0 };
        [line, line, width - 2 * line - meters, height - line - self.label_height]
    }

    fn label(&self) -> Area {
        [self.line, self.tile[1] - self.label_height, self.tile[0] - 2 * self.line, self.label_height]
    }

    /// Three fit side by side, along the top of the picture.
    fn badge(&self, place: u32) -> Area {
        let [left, top, width, height] = self.picture();
        let across = (width / 3).min(self.label_height * 6);
        [left + place * across, top, across.saturating_sub(2).max(1), self.label_height.min(height)]
    }

    /// Of the time left, counted from the picture's bottom right corner.
    fn letter(&self, place: u32) -> Area {
        let [left, top, width, height] = self.picture();
        let (across, down) = ((self.label_height / 2 + 1) & !1, self.label_height.min(height));
        [(left + width).saturating_sub((place + 1) * across), top + height - down, across, down]
    }

    /// In square pixels, as are the next three.
    pub(super) fn picture_size(&self) -> [u32; 2] {
        self.size_of(self.picture())
    }

    pub fn label_size(&self) -> [u32; 2] {
        self.size_of(self.label())
    }

    pub fn badge_size(&self) -> [u32; 2] {
        self.size_of(self.badge(0))
    }

    pub fn letter_size(&self) -> [u32; 2] {
        self.size_of(self.letter(0))
    }

    fn size_of(&self, [.., width, height]: Area) -> [u32; 2] {
        [(f64::from(width) * self.raster.pixel_width()).round().max(1.0) as u32, height]
    }

    pub(super) fn tile_raster(&self) -> Raster {
        Raster { width: self.tile[0], height: self.tile[1], ..self.raster }
    }

    pub(super) fn wall<P>(&self, tiles: impl Iterator<Item = Content<P>>) -> Scene<P> {
        let whole = [self.raster.width, self.raster.height];
        let [left, top] =
            [0, 1].map(|axis| ((whole[axis] - self.grid[axis] * self.cell[axis] + self.line) / 2) & !1);
        let tiles = (0..).zip(tiles).map(|(index, tile)| {
            let at = [left + index % self.grid[0] * self.cell[0], top + index / self.grid[0] * self.cell[1]];
            place(tile, [at[0], at[1], self.tile[0], self.tile[1]], whole, Fit::Stretch)
        });
        let ground = SceneLayer::new(Content::Color(BLACK), Layer::default());
        Scene { layers: [ground].into_iter().chain(tiles).collect() }
    }

    pub(super) fn tile<P>(&self, reading: Reading<P>) -> Scene<P> {
        let fill = |content, area| place(content, area, self.tile, Fit::Stretch);
        let frame = Rgba(match reading.tally {
            Tally::Off => [46, 50, 58, 255],
            Tally::Preview => [20, 135, 70, 255],
            Tally::Program => [205, 30, 35, 255],
        });
        let [left, top, _, height] = self.picture();
        let mut layers = vec![
            SceneLayer::new(Content::Color(frame), Layer::default()),
            fill(Content::Color(BLACK), [left, top, self.label()[2], height]),
        ];
        layers.extend(reading.picture.map(|picture| place(picture, self.picture(), self.tile, Fit::Contain)));
        layers.extend(
            self.meters(&reading.peaks_db).into_iter().map(|(color, area)| fill(Content::Color(color), area)),
        );
        layers.extend(reading.label.map(|label| fill(label, self.label())));
        layers.extend(
            (0..).zip(reading.time_left.into_iter().rev()).map(|(at, letter)| fill(letter, self.letter(at))),
        );
        layers.extend((0..).zip(reading.badges).map(|(at, badge)| fill(badge, self.badge(at))));
        Scene { layers }
    }

    /// The zones are drawn whole, and then dimmed above each level.
    fn meters(&self, peaks_db: &[f64]) -> Vec<(Rgba, Area)> {
        let ([left, top, width, height], bar) = (self.picture(), self.bar_width);
        if bar == 0 {
            return Vec::new();
        }
        let (left, down_to) =
            (left + width + 2, |db: f64| ((db / FLOOR_DB).clamp(0.0, 1.0) * f64::from(height)) as u32);
        let zones =
            ZONES.map(|(db, color)| (color, [left, top + down_to(db), 2 * bar + 2, height - down_to(db)]));
        let unlit =
            (0..).zip(peaks_db).map(|(side, &db)| (UNLIT, [left + side * (bar + 2), top, bar, down_to(db)]));
        zones.into_iter().chain(unlit).chain([(BLACK, [left + bar, top, 2, height])]).collect()
    }
}

fn place<P>(content: Content<P>, area: Area, within: [u32; 2], fit: Fit) -> SceneLayer<P> {
    let [x, y, width, height] = [0, 1, 2, 3].map(|n| f64::from(area[n]) / f64::from(within[n % 2]));
    SceneLayer::new(content, Layer { rect: Rect { x, y, width, height }, fit, ..Layer::default() })
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::{Channel, parse};
    use serde_json::json;

    use super::*;

    #[test]
    fn every_part_stays_inside_its_tile_and_every_tile_inside_the_picture() {
        let (mut random, mut laid_out) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let [width, height] =
                [0; 2].map(|_| random.u32(1..=8192) >> random.u32(..5)).map(|side| side.max(1));
            let tiles = vec![json!({"source": {"type": "route", "channel": "a"}}); random.usize(1..=64)];
            let columns = random.bool().then(|| random.u32(1..=64));
            let source: MultiviewerSource =
                parse(json!({"tiles": tiles, "columns": columns, "meters": random.bool()})).unwrap();
            let Some(layout) = Layout::new(&source, &Raster { width, height, ..Channel::default().raster() })
            else {
                continue;
            };
            let part = || Content::Picture(0);
            let tile = layout.tile(Reading {
                picture: Some(part()),
                label: Some(part()),
                tally: Tally::Off,
                badges: vec![part(); 3],
                time_left: Vec::new(),
                peaks_db: vec![6.0, -200.0],
            });
            for layer in tile.layers.into_iter().chain(layout.wall(tiles.iter().map(|_| part())).layers) {
                let SceneLayer::Shot(shot) = layer else { panic!("not a shot") };
                let rect = shot.look.rect;
                assert!(
                    (rect.x + rect.width).max(rect.y + rect.height) < 1.0 + 1e-9,
                    "{width} × {height}: {rect:?}"
                );
            }
            laid_out += 1;
        }
        assert!(laid_out > 500, "{laid_out}");
    }
}
