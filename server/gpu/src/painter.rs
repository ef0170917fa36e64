//! Turns a scene into coats for `combine_N`. An ordinary layer becomes a slot and nothing more; any other
//! runs just the passes that it needs, over just its own part of the frame.

mod content;
mod effects;

use lamina_kernels::{Edges, Masking, Placement, Window};
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::scene::{Level, Mask, Routed, Scene, SceneLayer, Shot};
use lamina_model::settings::{Blend, Layer};

use self::content::unhidden;
use crate::passes::{MOST_IN_COAT, Passes};
use crate::piece::{Coat, Fill, Piece, Sheet, Stage, window_of};
use crate::recent::Recent;
use crate::{Error, Picture};

/// A layer with a blend mode mixes what is under it again. Beyond this many coats, they are flattened once.
const MOST_REMIXED: usize = 4;

/// What is being drawn on.
#[derive(Clone, Copy, PartialEq)]
struct Canvas {
    raster: Raster,
    space: Space,
}

impl Canvas {
    fn whole(&self) -> Edges {
        Edges::whole(self.raster.width, self.raster.height)
    }

    fn in_space(self, space: Space) -> Self {
        Self { space, ..self }
    }
}

/// What it makes is kept for as long as the next frame wants the same.
pub(crate) struct Painter {
    pub passes: Passes,
    stages: Recent<(u64, Placement, Space), Stage>,
    shots: Recent<(Shot<Picture>, Canvas), Vec<Coat>>,
    routes: Recent<Routed<Picture>, Picture>,
    /// How many routes deep it is.
    depth: usize,
    /// Why a layer had to be left out.
    pub layer_error: Option<Error>,
}

impl Painter {
    pub fn new(passes: Passes) -> Self {
        let (stages, shots, routes) = Default::default();
        Self { passes, stages, shots, routes, depth: 0, layer_error: None }
    }

    pub fn end_frame(&mut self) {
        self.stages.end_frame();
        self.shots.end_frame();
        self.routes.end_frame();
    }

    /// The farthest first.
    pub fn scene(&mut self, scene: &Scene<Picture>, raster: &Raster) -> Vec<Coat> {
        let canvas = Canvas { raster: *raster, space: raster.blend_space() };
        let mut coats = Vec::with_capacity(scene.layers.len());
        for layer in unhidden(&scene.layers, raster) {
            if let Err(error) = self.add(&mut coats, layer, canvas) {
                self.layer_error = Some(error);
            }
        }
        coats
    }

    fn add(
        &mut self,
        coats: &mut Vec<Coat>,
        layer: &SceneLayer<Picture>,
        canvas: Canvas,
    ) -> Result<(), Error> {
        if coats.len() > MOST_REMIXED && layer.blends() {
            *coats = vec![self.flat_coat(coats)?];
        }
        let drawn = self.layer(layer, canvas, coats)?;
        coats.extend(drawn.into_iter().filter(|coat| !coat.is_empty()));
        Ok(())
    }

    /// `under` is only looked at, for blend modes.
    fn layer(
        &mut self,
        layer: &SceneLayer<Picture>,
        canvas: Canvas,
        under: &[Coat],
    ) -> Result<Vec<Coat>, Error> {
        match layer {
            SceneLayer::Shot(shot) => self.shot(shot, canvas, under),
            SceneLayer::Sum(parts) => {
                let mut sum = Coat::new();
                for (weight, part) in parts.iter().filter(|(weight, _)| *weight > 0.0) {
                    let coats = self.layer(part, canvas, under)?;
                    sum.extend(self.weighted(coats, *weight)?);
                    if sum.len() > MOST_IN_COAT / 2 {
                        sum = self.flat_coat(&[sum])?;
                    }
                }
                Ok(vec![sum])
            }
            SceneLayer::Stack(layers) => {
                let mut coats = under.to_vec();
                for layer in layers {
                    let drawn = self.layer(layer, canvas, &coats)?;
                    coats.extend(drawn);
                }
                Ok(coats.split_off(under.len()))
            }
            SceneLayer::Masked(layer, mask) => {
                let coats = self.layer(layer, canvas, under)?;
                self.change(&coats, |painter, sheet| painter.mask(sheet, mask, canvas))
            }
            SceneLayer::Alpha(layer) => {
                let coats = self.layer(layer, canvas, under)?;
                let Some(window) = window_of(&coats) else { return Ok(coats) };
                let sheet = self.passes.flatten(&coats, window)?;
                Ok(vec![vec![Piece::new(window.edges(), Fill::Alpha(sheet.into()))]])
            }
        }
    }

    fn shot(&mut self, shot: &Shot<Picture>, canvas: Canvas, under: &[Coat]) -> Result<Vec<Coat>, Error> {
        let look = &shot.look;
        let clip = Edges::of(look.clip, &canvas.raster).within(canvas.whole());
        let Some(clip) = clip.filter(|_| look.opacity > 0.0) else { return Ok(Vec::new()) };
        let mut coats = if effects::are_needed(shot) {
            // So that fading a still does not draw it again.
            let look = Layer { opacity: 1.0, blend: Blend::Normal, ..look.clone() };
            let key = (Shot { look, ..shot.clone() }, canvas);
            match self.shots.get(&key) {
                Some(coats) => coats,
                None => {
                    let coats = self.with_effects(shot, canvas, clip)?;
                    self.shots.keep(key, coats)
                }
            }
        } else {
            let place = |aspect| Placement::new(look, aspect, &canvas.raster)?.within(clip);
            vec![self.content(&shot.content, canvas.space, &place)?]
        };
        if look.opacity != 1.0 {
            coats = vec![self.weighted(coats, look.opacity)?];
        }
        if look.blend == Blend::Normal {
            return Ok(coats);
        }
        self.change(&coats, |painter, sheet| {
            let backdrop = painter.passes.flatten(under, sheet.window)?;
            painter.passes.blend(sheet, look.blend, &backdrop)
        })
    }

    fn mask(&mut self, sheet: &Sheet, mask: &Mask<Picture>, canvas: Canvas) -> Result<(), Error> {
        let ends = [mask.none_at, mask.all_at];
        match &mask.level {
            Level::Ramp(area, direction) => {
                let area = Edges::of(*area, &canvas.raster);
                self.passes.mask(sheet, Masking::ramp(area, *direction, ends, sheet.window), None)
            }
            Level::Of(layer, by) => {
                let coats = self.layer(layer, canvas.in_space(Space::SDR), &[])?;
                let matte = self.passes.flatten(&coats, sheet.window)?;
                self.passes.mask(sheet, Masking::matte(*by, ends), Some(&matte))
            }
        }
    }

    /// Flattens the coats, and changes the result in place.
    fn change(
        &mut self,
        coats: &[Coat],
        change: impl FnOnce(&mut Self, &Sheet) -> Result<(), Error>,
    ) -> Result<Vec<Coat>, Error> {
        let Some(window): Option<Window> = window_of(coats) else { return Ok(Vec::new()) };
        let sheet = self.passes.flatten(coats, window)?;
        change(self, &sheet)?;
        Ok(vec![vec![sheet.into()]])
    }

    fn flat_coat(&mut self, coats: &[Coat]) -> Result<Coat, Error> {
        Ok(self.change(coats, |_, _| Ok(()))?.concat())
    }

    /// Several coats must become one first, or the farther would show through the nearer.
    fn weighted(&mut self, mut coats: Vec<Coat>, weight: f64) -> Result<Coat, Error> {
        let coat = if coats.len() > 1 { self.flat_coat(&coats)? } else { coats.pop().unwrap_or_default() };
        Ok(coat.into_iter().map(|piece| piece.weighted(weight)).collect())
    }
}
