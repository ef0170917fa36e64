//! The endless strip that a crawl or a roll is a window on. Passes of its text lie along it one after another, and it
//! is drawn a tile at a time, so a text's length costs no memory on the device.

use std::collections::VecDeque;
use std::sync::Arc;

use lamina_model::settings::{Scroll, ScrollKind};
use resvg::tiny_skia::IntRect;
use unicode_bidi::{Direction, get_base_direction_full};

use super::{Layout, Typesetter};
use crate::Bitmap;

/// A tile is as long as the window, so that no more than two show; but at least this.
const SHORTEST_TILE: u32 = 256;
/// A tile may be drawn again while it is this many behind the latest.
const TILES_KEPT: i64 = 8;

/// What a strip is seen through.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub size: [u32; 2],
    /// 0 for a crawl, and 1 for a roll.
    pub axis: usize,
    /// The strip runs against the axis.
    pub is_reversed: bool,
}

impl Window {
    pub fn new(kind: ScrollKind, text: &str, size: [u32; 2]) -> Self {
        let is_reversed = kind == ScrollKind::Crawl && get_base_direction_full(text) == Direction::Rtl;
        Self { size, axis: usize::from(kind == ScrollKind::Roll), is_reversed }
    }

    pub fn length(&self) -> u32 {
        self.size[self.axis]
    }

    pub fn tile_length(&self) -> i64 {
        self.length().max(SHORTEST_TILE).into()
    }
}

pub struct Strip {
    typesetter: Typesetter,
    scroll: Scroll,
    window: Window,
    /// Each with its start.
    passes: VecDeque<(i64, Arc<Layout>)>,
    /// The text of further passes, and where they may begin.
    coming: Option<(i64, Arc<Layout>)>,
    /// How much further on the latest text begins than if it had been the first.
    pub origin: i64,
}

impl Strip {
    pub fn new(mut typesetter: Typesetter, scroll: Scroll, text: &str, window: Window) -> Self {
        // Its corners would go by with each tile.
        typesetter.style.background.corner_radius_px = 0.0;
        let mut strip = Self { typesetter, scroll, window, passes: VecDeque::new(), coming: None, origin: 0 };
        strip.restart(text, window, 0);
        strip
    }

    /// The window begins at `origin`, and the text just beyond it.
    pub fn restart(&mut self, text: &str, window: Window, origin: i64) {
        (self.window, self.passes, self.coming) = (window, VecDeque::new(), None);
        self.change(text, origin + i64::from(window.length()));
    }

    /// Nothing before `from` changes, and a pass that has begun by then is finished.
    pub fn change(&mut self, text: &str, from: i64) {
        let from = from + self.reach();
        self.lay_passes(from);
        self.passes.retain(|&(start, _)| start < from);
        let room = (self.window.size[1 - self.window.axis] as f32 - 2.0 * self.typesetter.margin()).max(1.0);
        let layout = match self.scroll.r#type {
            ScrollKind::Crawl => self
                .typesetter
                .lay_out(&text.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " "), [None, Some(room)]),
            ScrollKind::Roll => self.typesetter.lay_out(text, [Some(room), None]),
        };
        let start =
            self.passes.back().map_or(from, |last| from.max(self.end_of(last) + self.scroll.gap_px as i64));
        self.origin = start - i64::from(self.window.length()) - self.reach();
        self.coming = (!text.trim().is_empty()).then(|| (start, layout.into()));
    }

    /// How far outside its pass a text may show.
    fn reach(&self) -> i64 {
        (self.typesetter.size_px / 2.0
            + self.typesetter.style.outline.width_px as f32
            + self.typesetter.shadow_reach()) as i64
    }

    fn end_of(&self, (start, layout): &(i64, Arc<Layout>)) -> i64 {
        start + (layout.size[self.window.axis].ceil() as i64).max(1)
    }

    fn lay_passes(&mut self, until: i64) {
        while let Some(pass) = self.coming.take_if(|(start, _)| *start < until) {
            self.coming =
                self.scroll.looped.then(|| (self.end_of(&pass) + self.scroll.gap_px as i64, pass.1.clone()));
            self.passes.push_back(pass);
        }
    }

    /// Its place is within the tile, as that is seen.
    pub fn tile(&mut self, index: i64) -> Option<Bitmap> {
        let length = self.window.tile_length();
        let (from, to) = (index * length, (index + 1) * length);
        self.lay_passes(to + self.reach());
        while self.passes.len() > 1 && self.end_of(&self.passes[0]) < from - TILES_KEPT * length {
            self.passes.pop_front();
        }
        let (mut size, across, margin) = (self.window.size, 1 - self.window.axis, self.typesetter.margin());
        size[self.window.axis] = length as u32;
        let place = |pass @ (start, layout): &(i64, Arc<Layout>)| {
            let share = if self.window.axis == 0 {
                self.typesetter.share_down()
            } else {
                self.typesetter.share_across(layout.is_right_to_left)
            };
            let mut at =
                [(margin + (size[across] as f32 - 2.0 * margin - layout.size[across]) * share).round(); 2];
            at[self.window.axis] =
                (if self.window.is_reversed { to - self.end_of(pass) } else { start - from }) as f32;
            at
        };
        let places = Vec::from_iter(self.passes.iter().map(place));
        let (area, texts) = (
            IntRect::from_xywh(0, 0, size[0], size[1])?,
            self.passes.iter().map(|(_, layout)| &**layout).zip(places),
        );
        self.typesetter.paint(area, Some(area.to_rect()), &Vec::from_iter(texts))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::text::tests::typesetter;

    fn strip(text: &str, length: u32) -> Strip {
        let style = json!({"background": {"color": "#000000"}, "shadow": {"x_px": 3, "blur_px": 2, "color": "#ff0000"}});
        Strip::new(
            typesetter(style),
            Scroll { gap_px: 20.0, ..Scroll::default() },
            text,
            Window::new(ScrollKind::Crawl, text, [length, 30]),
        )
    }

    /// The sum of the red in each column.
    fn columns(strip: &mut Strip, tiles: std::ops::Range<i64>) -> Vec<i32> {
        let length = strip.window.tile_length() as usize;
        let sums = |tile: Bitmap| {
            (0..length).map(move |x| {
                tile.pixels.iter().skip(x).step_by(length).map(|pixel| i32::from(pixel[0])).sum()
            })
        };
        tiles.flat_map(|index| sums(strip.tile(index).unwrap())).collect()
    }

    #[test]
    fn tiles_join_without_a_seam() {
        let text = "Wide words with many marks, which go on over several tiles";
        let (short, long) = (columns(&mut strip(text, 300), 1..7), columns(&mut strip(text, 1800), 1..2));
        assert!(
            short.iter().zip(&long).all(|(short, long)| (short - long).abs() < 200)
                && long.iter().any(|&sum| sum > 3000)
        );
    }

    #[test]
    fn a_change_leaves_alone_what_shows_already() {
        for from in (300..900).step_by(37) {
            let mut strip = strip("First text", 300);
            let before = columns(&mut strip, 0..5);
            strip.change("Another", from);
            let (after, from) = (columns(&mut strip, 0..5), from as usize);
            assert!(
                before[..from] == after[..from] && before[from..from + 200] != after[from..from + 200],
                "{from}"
            );
        }
    }
}
