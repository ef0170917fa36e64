//! Builds one field's scene from what the layers have just played.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, Range, RangeBounds};

use lamina_model::format::Raster;
use lamina_model::scene::{Content, Level, Mask, Scene, SceneLayer, Shot};
use lamina_model::settings::{Fit, Key, Layer, Matte, MatteBy, Rect, Source};

use crate::layer::LiveLayer;
use crate::shot::LiveShot;
use crate::transition::{LiveTransition, Side};
use crate::{Player, Tick};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// With the matte that the layer below offers it.
    OnAir(Option<Matte>),
    /// Its own matte is ignored, so that mattes cannot go round in a circle.
    Matte,
    /// Its source alone.
    Routed,
}

pub(crate) struct Composer<'a, P> {
    pub layers: &'a BTreeMap<u32, LiveLayer<P>>,
    pub raster: &'a Raster,
    pub tick: &'a Tick,
    pub field: usize,
    /// Shows the layers as they were before this take of a scene, which is under way.
    pub before_take: Option<u64>,
}

impl<P: Clone + PartialEq> Composer<'_, P> {
    /// `takes` are the transitions between scenes that are under way, the oldest first. They play over the layers from the
    /// lowest that they change to the highest, so a logo above those stays as it is.
    pub fn channel<'t>(&self, takes: impl Iterator<Item = &'t LiveTransition<P>>) -> Scene<P>
    where
        P: 't,
    {
        let takes = Vec::from_iter(takes);
        let is_changed =
            |layer: &LiveLayer<P>| !takes.is_empty() && layer.transitions().any(|own| own.take.is_some());
        let changed = BTreeSet::from_iter(
            self.layers.iter().filter(|(_, layer)| is_changed(layer)).map(|(&number, _)| number),
        );
        let (Some(&lowest), Some(&highest)) = (changed.first(), changed.last()) else {
            return scene(self.stack(..));
        };
        let look = |before_take| Side {
            layer: SceneLayer::Stack(scene(Self { before_take, ..*self }.stack(lowest..=highest)).layers),
            extent: Some(Default::default()),
        };
        let later = takes.iter().skip(1).map(|take| take.take).chain([None]).map(look);
        let whole = takes
            .iter()
            .zip(later)
            .fold(look(takes[0].take), |old, (take, new)| take.picture(self.tick, self.field, old, new));
        scene(
            self.stack(..lowest)
                .chain([whole.layer])
                .chain(self.stack((Bound::Excluded(highest), Bound::Unbounded))),
        )
    }

    fn stack(&self, numbers: impl RangeBounds<u32>) -> impl Iterator<Item = SceneLayer<P>> {
        let shots = self.layers.values().flat_map(|layer| self.shots(layer));
        let helpers: BTreeSet<u32> =
            shots.flat_map(|shot| shot.settings.target.helpers()).map(|(_, n)| n).collect();
        let is_shown = move |(number, layer): &(&u32, &LiveLayer<P>)| {
            !helpers.contains(number) && !self.newest(layer).settings.target.matte_for_next
        };
        let shown = self.layers.range(numbers).filter(is_shown);
        shown.map(|(&number, _)| self.layer(number, Role::OnAir(self.matte_from_below(number))))
    }

    /// The places of the layer's shots that belong to this look.
    fn in_look(&self, layer: &LiveLayer<P>) -> Range<usize> {
        let mut places = 0..1;
        for transition in layer.transitions() {
            match transition.take {
                Some(take) if self.before_take.is_some_and(|before| take >= before) => break,
                Some(_) => places = places.end..places.end + 1,
                None => places.end += 1,
            }
        }
        places
    }

    fn shots<'l>(&self, layer: &'l LiveLayer<P>) -> impl Iterator<Item = &'l LiveShot<P>> + use<'l, P> {
        let places = self.in_look(layer);
        layer.shots().take(places.end).skip(places.start)
    }

    fn newest<'l>(&self, layer: &'l LiveLayer<P>) -> &'l LiveShot<P> {
        self.shots(layer).last().expect("a layer has a shot")
    }

    fn matte_from_below(&self, number: u32) -> Option<Matte> {
        let has_source =
            |layer: &LiveLayer<P>| self.shots(layer).any(|shot| !matches!(shot.player, Player::Empty));
        let (&layer, below) = self.layers.range(..number).rfind(|(_, layer)| has_source(layer))?;
        self.newest(below).settings.target.matte_for_next.then_some(Matte {
            layer,
            by: MatteBy::Luma,
            invert: false,
        })
    }

    pub fn routed(&self, number: u32) -> Scene<P> {
        scene([self.layer(number, Role::Routed)].into_iter())
    }

    fn layer(&self, number: u32, role: Role) -> SceneLayer<P> {
        let Some(layer) = self.layers.get(&number) else { return SceneLayer::NOTHING };
        let mut sides = self.shots(layer).map(|shot| self.shot(shot, role));
        let oldest = sides.next().expect("a layer has a shot");
        let joined = layer.transitions().skip(self.in_look(layer).start).zip(sides);
        joined
            .fold(oldest, |old, (transition, new)| transition.picture(self.tick, self.field, old, new))
            .layer
    }

    fn shot(&self, shot: &LiveShot<P>, role: Role) -> Side<P> {
        let side = |content: Option<&Content<P>>, fit| self.placed((content, fit), shot, role);
        match shot.player.sequencer() {
            Some(sequencer) => sequencer.picture(self.tick, self.field, &side),
            None => side(shot.shown(self.field).and_then(|(content, _)| content), None),
        }
    }

    /// An item may have a fit of its own.
    fn placed(
        &self,
        (content, fit): (Option<&Content<P>>, Option<Fit>),
        shot: &LiveShot<P>,
        role: Role,
    ) -> Side<P> {
        let Some((content, (_, look))) = content.zip(shot.shown(self.field)) else {
            return Side { layer: SceneLayer::NOTHING, extent: None };
        };
        let source = shot.settings.target.source.as_ref();
        let mut look = if role == Role::Routed { alone(look, source) } else { look.clone() };
        look.fit = fit.unwrap_or(look.fit);
        let matte = if let Role::OnAir(from_below) = role { look.matte.or(from_below) } else { None };
        let matte = matte.map(|matte| {
            let none_at = f64::from(matte.invert);
            Mask {
                level: Level::Of(self.layer(matte.layer, Role::Matte), matte.by),
                none_at,
                all_at: 1.0 - none_at,
            }
        });
        let extent = Some((look.bounds(self.raster), (look.clone(), matte.clone())));
        // Leaving out what cannot be seen keeps the scene unchanged, so that it is not mixed again.
        if look.opacity == 0.0 {
            return Side { layer: SceneLayer::NOTHING, extent };
        }
        let plate = match look.key.as_ref().and_then(Key::plate_layer) {
            Some(number) => {
                self.layers.get(&number).and_then(|plate| self.newest(plate).shown(self.field)?.0.cloned())
            }
            None => look.key.as_ref().and(shot.assets.plate.clone()).map(Content::Picture),
        };
        let lut = look.grade.lut_path.as_ref().and(shot.assets.lut.clone());
        let shows_matte = look.show_matte;
        let layer = SceneLayer::Shot(Box::new(Shot { content: content.clone(), look, plate, lut }));
        let layer = matte.into_iter().fold(layer, SceneLayer::masked);
        Side { layer: if shows_matte { SceneLayer::Alpha(Box::new(layer)) } else { layer }, extent }
    }
}

/// The look of a source by itself, as large as the channel. Text was set for its `rect`, and keeps that shape.
pub(crate) fn alone(look: &Layer, source: Option<&Source>) -> Layer {
    let (mut alone, longer) =
        (Layer { fit: look.fit, ..Layer::default() }, look.rect.width.max(look.rect.height));
    if matches!(source, Some(Source::Text(_))) && longer > 0.0 {
        let [width, height] = [look.rect.width / longer, look.rect.height / longer];
        alone.rect = Rect { x: (1.0 - width) / 2.0, y: (1.0 - height) / 2.0, width, height };
    }
    alone
}

/// The look of a source with its place and shape, and no effect that could hide it.
pub(crate) fn in_place(look: &Layer) -> Layer {
    let Layer { rect, fit, crop, flip, rotation_deg, anchor, corner_pin, clip, .. } = *look;
    Layer { rect, fit, crop, flip, rotation_deg, anchor, corner_pin, clip, ..Layer::default() }
}

fn scene<P>(layers: impl Iterator<Item = SceneLayer<P>>) -> Scene<P> {
    Scene { layers: layers.filter(|layer| !layer.is_nothing()).collect() }
}
