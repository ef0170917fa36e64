//! Turns a scene into mix groups for `combine_N`. An ordinary layer becomes a slot and nothing more; any other
//! runs just the passes that it needs, over just its own part of the frame.

mod content;
mod effects;

use lamina_kernels::{Edges, Masking, Placement, Window};
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::scene::{Level, Mask, Routed, Scene, SceneLayer, Shot};
use lamina_model::settings::{Blend, Layer};

use self::content::unhidden;
use crate::passes::{MOST_IN_GROUP, Passes};
use crate::piece::{Fill, MixGroup, Piece, Stage, Surface, window_of};
use crate::recent::Recent;
use crate::{Error, Picture};

/// A layer with a blend mode mixes what is under it again. Beyond this many mix groups, they are flattened once.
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
    shots: Recent<(Shot<Picture>, Canvas), Vec<MixGroup>>,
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
    pub fn scene(&mut self, scene: &Scene<Picture>, raster: &Raster) -> Vec<MixGroup> {
        let canvas = Canvas { raster: *raster, space: raster.blend_space() };
        let mut mix_groups = Vec::with_capacity(scene.layers.len());
        for layer in unhidden(&scene.layers, raster) {
            if let Err(error) = self.add(&mut mix_groups, layer, canvas) {
                self.layer_error = Some(error);
            }
        }
        mix_groups
    }

    fn add(
        &mut self,
        mix_groups: &mut Vec<MixGroup>,
        layer: &SceneLayer<Picture>,
        canvas: Canvas,
    ) -> Result<(), Error> {
        if mix_groups.len() > MOST_REMIXED && layer.blends() {
            *mix_groups = vec![self.flat_group(mix_groups)?];
        }
        let drawn = self.layer(layer, canvas, mix_groups)?;
        mix_groups.extend(drawn.into_iter().filter(|mix_group| !mix_group.is_empty()));
        Ok(())
    }

    /// `under` is only looked at, for blend modes.
    fn layer(
        &mut self,
        layer: &SceneLayer<Picture>,
        canvas: Canvas,
        under: &[MixGroup],
    ) -> Result<Vec<MixGroup>, Error> {
        match layer {
            SceneLayer::Shot(shot) => self.shot(shot, canvas, under),
            SceneLayer::Sum(parts) => {
                let mut sum = MixGroup::new();
                for (weight, part) in parts.iter().filter(|(weight, _)| *weight > 0.0) {
                    let mix_groups = self.layer(part, canvas, under)?;
                    sum.extend(self.weighted(mix_groups, *weight)?);
                    if sum.len() > MOST_IN_GROUP / 2 {
                        sum = self.flat_group(&[sum])?;
                    }
                }
                Ok(vec![sum])
            }
            SceneLayer::Stack(layers) => {
                let mut mix_groups = under.to_vec();
                for layer in layers {
                    let drawn = self.layer(layer, canvas, &mix_groups)?;
                    mix_groups.extend(drawn);
                }
                Ok(mix_groups.split_off(under.len()))
            }
            SceneLayer::Masked(layer, mask) => {
                let mix_groups = self.layer(layer, canvas, under)?;
                self.change(&mix_groups, |painter, surface| painter.mask(surface, mask, canvas))
            }
            SceneLayer::Alpha(layer) => {
                let mix_groups = self.layer(layer, canvas, under)?;
                let Some(window) = window_of(&mix_groups) else { return Ok(mix_groups) };
                let surface = self.passes.flatten(&mix_groups, window)?;
                Ok(vec![vec![Piece::new(window.edges(), Fill::Alpha(surface.into()))]])
            }
        }
    }

    fn shot(
        &mut self,
        shot: &Shot<Picture>,
        canvas: Canvas,
        under: &[MixGroup],
    ) -> Result<Vec<MixGroup>, Error> {
        let look = &shot.look;
        let clip = Edges::of(look.clip, &canvas.raster).within(canvas.whole());
        let Some(clip) = clip.filter(|_| look.opacity > 0.0) else { return Ok(Vec::new()) };
        let mut mix_groups = if effects::are_needed(shot) {
            // So that fading a still does not draw it again.
            let look = Layer { opacity: 1.0, blend: Blend::Normal, ..look.clone() };
            let key = (Shot { look, ..shot.clone() }, canvas);
            match self.shots.get(&key) {
                Some(mix_groups) => mix_groups,
                None => {
                    let mix_groups = self.with_effects(shot, canvas, clip)?;
                    self.shots.keep(key, mix_groups)
                }
            }
        } else {
            let place = |aspect| Placement::new(look, aspect, &canvas.raster)?.within(clip);
            vec![self.content(&shot.content, canvas.space, &place)?]
        };
        if look.opacity != 1.0 {
            mix_groups = vec![self.weighted(mix_groups, look.opacity)?];
        }
        if look.blend == Blend::Normal {
            return Ok(mix_groups);
        }
        self.change(&mix_groups, |painter, surface| {
            let backdrop = painter.passes.flatten(under, surface.window)?;
            painter.passes.blend(surface, look.blend, &backdrop)
        })
    }

    fn mask(&mut self, surface: &Surface, mask: &Mask<Picture>, canvas: Canvas) -> Result<(), Error> {
        let ends = [mask.none_at, mask.all_at];
        match &mask.level {
            Level::Ramp(area, direction) => {
                let area = Edges::of(*area, &canvas.raster);
                self.passes.mask(surface, Masking::ramp(area, *direction, ends, surface.window), None)
            }
            Level::Of(layer, by) => {
                let mix_groups = self.layer(layer, canvas.in_space(Space::SDR), &[])?;
                let matte = self.passes.flatten(&mix_groups, surface.window)?;
                self.passes.mask(surface, Masking::matte(*by, ends), Some(&matte))
            }
        }
    }

    /// Flattens the mix groups, and changes the result in place.
    fn change(
        &mut self,
        mix_groups: &[MixGroup],
        change: impl FnOnce(&mut Self, &Surface) -> Result<(), Error>,
    ) -> Result<Vec<MixGroup>, Error> {
        let Some(window): Option<Window> = window_of(mix_groups) else { return Ok(Vec::new()) };
        let surface = self.passes.flatten(mix_groups, window)?;
        change(self, &surface)?;
        Ok(vec![vec![surface.into()]])
    }

    fn flat_group(&mut self, mix_groups: &[MixGroup]) -> Result<MixGroup, Error> {
        Ok(self.change(mix_groups, |_, _| Ok(()))?.concat())
    }

    /// Several mix groups must become one first, or the farther would show through the nearer.
    fn weighted(&mut self, mut mix_groups: Vec<MixGroup>, weight: f64) -> Result<MixGroup, Error> {
        let mix_group = if mix_groups.len() > 1 {
            self.flat_group(&mix_groups)?
        } else {
            mix_groups.pop().unwrap_or_default()
        };
        Ok(mix_group.into_iter().map(|piece| piece.weighted(weight)).collect())
    }
}
