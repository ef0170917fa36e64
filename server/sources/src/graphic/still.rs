//! A drawing that changes only with its words or its size. Words that are to come are drawn ahead.

use std::sync::Arc;

use lamina_device::Drawn;
use lamina_engine::{Graphic, View};
use lamina_gpu::Picture;
use lamina_graphics::Wording;
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Drawing};
use lamina_model::status::SourceStatus;

use super::draw_queue::{self, DrawQueue};
use super::layout::{ClockSteps, first_view, shown_size};
use crate::opener::Opener;
use crate::titles::Titles;

const AHEAD_S: f64 = 0.2;

type Key = (String, [u32; 2]);

pub(super) struct Words {
    pub wording: Wording,
    pub titles: Option<Arc<Titles>>,
}

pub(super) struct Still {
    drawings: DrawQueue<Key>,
    plan: Plan,
    /// What the frame that was last gathered needs first.
    keys: Vec<Key>,
    shown: Option<Content<Picture>>,
    starved_frames: u64,
    error: Option<String>,
}

struct Plan {
    words: Option<Words>,
    aspect: Option<f64>,
    size: [u32; 2],
    raster: Raster,
    steps: ClockSteps,
}

impl Plan {
    fn keys(&mut self, view: &View) -> Vec<Key> {
        if let Some(looks) = view.looks {
            let [now, target] = looks.map(|look| shown_size(look, self.aspect, &self.raster));
            // A picture that is shrinking stays sharp on its way.
            if self.aspect.is_none() || now == target || target > self.size {
                self.size = target;
            }
        }
        let Some(Words { wording, titles }) = &self.words else { return vec![(String::new(), self.size)] };
        let ahead = if wording.changes() { (AHEAD_S * view.rate.per_second()).ceil() as u64 } else { 0 };
        let (grid, programs) = (
            (self.steps.origin(view), view.rate),
            titles.as_ref().and_then(|titles| titles.get()).unwrap_or_default(),
        );
        let time = view
            .times_left
            .iter()
            .find(|(layer, _)| Some(*layer) == wording.timed_layer())
            .map(|(_, time)| time);
        let left = |after: u64| {
            time.map(|time| time.left - view.rate.span(if time.is_running { after as i64 } else { 0 }))
        };
        let mut keys = Vec::from_iter(
            (0..=ahead)
                .map(|after| (wording.at(view.frame + after, grid, &programs, left(after)), self.size)),
        );
        keys.dedup();
        keys
    }
}

impl Still {
    /// Without an `aspect` it fills its layer's `rect`.
    pub fn start(
        opener: &Opener,
        words: Option<Words>,
        aspect: Option<f64>,
        mut draw: impl FnMut(&str, [u32; 2]) -> Drawn + Send + 'static,
    ) -> Result<Self, String> {
        let mut plan = Plan {
            words,
            aspect,
            size: shown_size(&opener.look, aspect, &opener.raster),
            raster: opener.raster,
            steps: ClockSteps::of(opener),
        };
        let keys = plan.keys(&first_view(opener));
        let drawings = DrawQueue::start(move |(text, size): &Key| draw(text, *size), &keys)?;
        let mut still = Self { drawings, plan, keys, shown: None, starved_frames: 0, error: None };
        still.show();
        Ok(still)
    }

    /// Says whether it was ready.
    fn show(&mut self) -> bool {
        let Some(drawn) = self.drawings.get(&self.keys[0]) else { return false };
        self.error = drawn.clone().err();
        if let Ok(tile) = drawn {
            self.shown = Drawing::of(self.keys[0].1, self.plan.aspect, tile.clone());
        }
        true
    }
}

impl Graphic<Picture> for Still {
    fn gather(&mut self, view: &View) -> bool {
        self.keys = self.plan.keys(view);
        self.drawings.want(&self.keys);
        let titles = self.plan.words.as_ref().and_then(|words| words.titles.as_ref());
        !self.plan.steps.is_manual()
            || (self.drawings.get(&self.keys[0]).is_some()
                && titles.is_none_or(|titles| titles.get().is_some()))
    }

    fn tick(&mut self, view: &View) -> Vec<Option<Content<Picture>>> {
        if !view.paused && !self.show() {
            self.starved_frames += 1;
        }
        vec![self.peek(); view.fields]
    }

    fn peek(&self) -> Option<Content<Picture>> {
        self.shown.clone()
    }

    fn status(&self) -> SourceStatus {
        draw_queue::status(self.starved_frames, self.error.clone())
    }
}
