//! A crawl or a roll: a window that moves along a ribbon's tiles. Between two pixels, it shows a blend of both.

use std::sync::Arc;

use lamina_engine::{Graphic, View};
use lamina_gpu::{Device, Picture};
use lamina_graphics::Ribbon;
use lamina_model::scene::{Content, Drawing, Tile};
use lamina_model::settings::{Source, TextSource};
use lamina_model::status::{LayerState, SourceStatus};

use super::easel::Easel;
use super::{Steps, tile};

/// A new text starts this far out of sight, so that it has been drawn before it shows.
const REDRAW_S: f64 = 0.3;

/// A text, and where on the ribbon it takes over.
type Edition = Arc<(String, i64)>;

#[derive(Clone)]
struct Key(i64, Edition);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && Arc::ptr_eq(&self.1, &other.1)
    }
}

pub(super) struct Scrolling {
    easel: Easel<Key>,
    edition: Edition,
    speed_px_s: f64,
    size: [u32; 2],
    axis: usize,
    tile_length: i64,
    is_reversed: bool,
    steps: Steps,
    /// Of the window's start, on the next field.
    offset: f64,
    /// Each with its index. One stays until a later edition of it has been drawn.
    tiles: Vec<(i64, Option<Tile<Picture>>)>,
    shown: Option<Content<Picture>>,
    starved_frames: u64,
    error: Option<String>,
}

impl Scrolling {
    pub fn start(
        mut ribbon: Ribbon,
        source: &TextSource,
        size: [u32; 2],
        device: Device,
        steps: Steps,
    ) -> Result<Self, String> {
        let (edition, Ribbon { axis, tile_length, is_reversed, .. }) =
            (Edition::new((source.text.clone(), 0)), &ribbon);
        let (axis, tile_length, is_reversed, mut drawn) =
            (*axis, i64::from(*tile_length), *is_reversed, edition.clone());
        let draw = move |Key(index, edition): &Key| {
            if !Arc::ptr_eq(&std::mem::replace(&mut drawn, edition.clone()), edition) {
                ribbon.change(&edition.0, edition.1);
            }
            tile(&device, ribbon.tile(*index))
        };
        let easel = Easel::start(draw, &[0, 1].map(|index| Key(index, edition.clone())))?;
        let speed_px_s = source.scroll.unwrap_or_default().speed_px_s;
        let mut scrolling = Self {
            easel,
            edition,
            speed_px_s,
            size,
            axis,
            tile_length,
            is_reversed,
            steps,
            offset: 0.0,
            tiles: Vec::new(),
            shown: None,
            starved_frames: 0,
            error: None,
        };
        scrolling.fetch(0.0);
        scrolling.shown = scrolling.drawing();
        Ok(scrolling)
    }

    /// The tiles that show within this time.
    fn indices(&self, within_s: f64) -> std::ops::RangeInclusive<i64> {
        let end = self.offset + within_s * self.speed_px_s + f64::from(self.size[self.axis]);
        self.offset as i64 / self.tile_length..=end as i64 / self.tile_length
    }

    /// Says whether those for this time are up to date.
    fn fetch(&mut self, within_s: f64) -> bool {
        let keys =
            Vec::from_iter(self.indices(within_s + REDRAW_S).map(|index| Key(index, self.edition.clone())));
        self.easel.want(&keys);
        self.tiles.retain(|(index, _)| *index >= keys[0].0);
        for (Key(index, _), drawn) in keys.iter().filter_map(|key| Some((key, self.easel.get(key)?))) {
            self.error = drawn.clone().err();
            self.tiles.retain(|(other, _)| other != index);
            self.tiles.push((*index, drawn.clone().unwrap_or_default()));
        }
        self.indices(within_s).all(|index| self.easel.get(&Key(index, self.edition.clone())).is_some())
    }

    fn drawing(&self) -> Option<Content<Picture>> {
        // Finer steps would not show, and whole ones need half the work.
        let offset = (self.offset * 256.0).round() / 256.0;
        let places = [(offset as i64, 1.0 - offset.fract()), (offset as i64 + 1, offset.fract())]
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0);
        let shown = self.tiles.iter().filter(|(index, _)| self.indices(0.0).contains(index));
        let tiles =
            shown.filter_map(|(index, tile)| Some((index, tile.as_ref()?))).flat_map(|(index, tile)| {
                places.clone().map(move |(offset, weight)| {
                    let (start, mut at) = (index * self.tile_length - offset, tile.at);
                    at[self.axis] += (if self.is_reversed {
                        i64::from(self.size[self.axis]) - start - self.tile_length
                    } else {
                        start
                    }) as i32;
                    Tile { at, weight, ..tile.clone() }
                })
            });
        Drawing::of(self.size, None, tiles)
    }
}

impl Graphic<Picture> for Scrolling {
    fn gather(&mut self, view: &View) -> bool {
        self.fetch(view.rate.span(1).seconds()) || !self.steps.is_manual()
    }

    fn tick(&mut self, view: &View) -> Vec<Option<Content<Picture>>> {
        let step =
            if view.paused { 0.0 } else { self.speed_px_s / view.rate.per_second() / view.fields as f64 };
        self.starved_frames +=
            u64::from(!self.indices(0.0).all(|index| self.tiles.iter().any(|(own, _)| *own == index)));
        let field = |_| {
            self.shown = self.drawing();
            self.offset += step;
            self.peek()
        };
        (0..view.fields).map(field).collect()
    }

    fn peek(&self) -> Option<Content<Picture>> {
        self.shown.clone()
    }

    fn status(&self) -> SourceStatus {
        SourceStatus {
            state: LayerState::Playing,
            starved_frames: Some(self.starved_frames),
            error: self.error.clone(),
            ..SourceStatus::default()
        }
    }

    fn change(&mut self, source: &Source) {
        let Source::Text(source) = source else { return };
        self.speed_px_s = source.scroll.unwrap_or_default().speed_px_s;
        if source.text != self.edition.0 {
            let from = self.offset + f64::from(self.size[self.axis]) + REDRAW_S * self.speed_px_s + 2.0;
            self.edition = Arc::new((source.text.clone(), from as i64));
        }
    }
}
