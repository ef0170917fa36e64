//! Brings colors, pictures and other channels' scenes to their place.

use lamina_kernels::{Edges, Placement};
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, PictureFormat};
use lamina_model::scene::{Content, Drawing, MOST_IN_CHAIN, Routed, SceneLayer};
use lamina_model::settings::{Blend, Layer, Rgba};

use super::{Painter, effects};
use crate::piece::{Fill, MixGroup, Piece};
use crate::prepare::prepare;
use crate::{Error, Picture};

/// Places a picture of this shape, or a color.
pub(super) type Place<'a> = dyn Fn(Option<f64>) -> Option<Placement> + 'a;

impl Painter {
    /// Of a picture with a key file, just the fill.
    pub(super) fn content(
        &mut self,
        content: &Content<Picture>,
        space: Space,
        place: &Place,
    ) -> Result<MixGroup, Error> {
        let made = match content {
            Content::Moving { from, to, progress } => {
                self.passes.interpolate([from, to], *progress)?.map(Content::Picture)
            }
            _ => None,
        };
        let mut signal = |picture: &Picture, weight: f64| {
            let piece = self.picture((picture, Space::signal(picture.format().color)), space, place)?;
            Ok(piece.map(|piece| piece.weighted(weight)))
        };
        Ok(match made.as_ref().unwrap_or(content) {
            Content::Color(color) => {
                let (rgb, alpha) = color.fractions();
                let piece = |at: Placement| Piece::new(at.visible, Fill::Color(space.place_sdr(rgb)));
                MixGroup::from_iter(place(None).filter(|_| alpha > 0.0).map(|at| piece(at).weighted(alpha)))
            }
            Content::Picture(picture) => MixGroup::from_iter(signal(picture, 1.0)?),
            Content::Blend { from, to, progress } | Content::Moving { from, to, progress } => {
                signal(from, 1.0 - progress)?.into_iter().chain(signal(to, *progress)?).collect()
            }
            Content::Keyed { fill, .. } => self.content(fill, space, place)?,
            Content::Drawing(drawing) => self.drawing(drawing, space, place)?,
            Content::Routed(routed) if routed.0.0.layers.is_empty() || place(aspect(content)).is_none() => {
                MixGroup::new()
            }
            Content::Routed(routed) => match lone_picture(routed) {
                Some(picture) => MixGroup::from_iter(signal(picture, 1.0)?),
                None => {
                    let picture = self.routed(routed)?;
                    MixGroup::from_iter(self.picture((&picture, routed.0.1.blend_space()), space, place)?)
                }
            },
        })
    }

    fn drawing(
        &mut self,
        drawing: &Drawing<Picture>,
        space: Space,
        place: &Place,
    ) -> Result<MixGroup, Error> {
        let (whole, mut mix_group) =
            (place(drawing.aspect).and_then(|whole| whole.snapped(drawing.size)), MixGroup::new());
        for tile in &drawing.tiles {
            let format = tile.picture.format();
            let place = |_| whole?.of_part(drawing.size, tile.at, [format.width, format.height]);
            let piece = self.picture((&tile.picture, Space::signal(format.color)), space, &place)?;
            mix_group.extend(piece.map(|piece| piece.weighted(tile.weight)));
        }
        Ok(mix_group)
    }

    fn picture(
        &mut self,
        picture: (&Picture, Space),
        space: Space,
        place: &Place,
    ) -> Result<Option<Piece>, Error> {
        let Some(placement) = place(Some(picture.0.format().display_aspect())) else { return Ok(None) };
        if !self.passes.can_read(&picture.0.data) {
            return Err(Error::OtherDevice);
        }
        let key = (picture.0.id, placement, space);
        let stage = match self.stages.get(&key) {
            Some(stage) => stage,
            None => self.stages.keep(key, prepare(&mut self.passes, picture, placement, space)?),
        };
        Ok(Some(Piece::new(placement.visible, Fill::Picture(stage))))
    }

    /// Mixes the other channel's scene again, from the pictures that are on the device already. That costs
    /// less than making one channel's queue wait for another's.
    fn routed(&mut self, routed: &Routed<Picture>) -> Result<Picture, Error> {
        if let Some(picture) = self.routes.get(routed) {
            return Ok(picture);
        }
        let (scene, raster) = &*routed.0;
        // Held pictures can outlive the routes that made them, and so nest deeper than any chain.
        self.depth += 1;
        let mix_groups = if self.depth <= 2 * MOST_IN_CHAIN { self.scene(scene, raster) } else { Vec::new() };
        self.depth -= 1;
        let whole = Edges::whole(raster.width, raster.height);
        let surface = self.passes.flatten(&mix_groups, whole.window())?;
        let is_opaque = scene.layers.iter().any(|layer| footprint(layer, raster) == Some((whole, true)));
        let format = PictureFormat {
            alpha: if is_opaque { Alpha::Opaque } else { Alpha::Premultiplied },
            pixel_aspect: raster.pixel_width(),
            ..surface.window.format()
        };
        Ok(self.routes.keep(routed.clone(), Picture::new(format, surface.data)))
    }
}

/// The shape of its picture. A color has none.
pub(super) fn aspect(content: &Content<Picture>) -> Option<f64> {
    match content {
        Content::Color(_) => None,
        Content::Picture(picture)
        | Content::Blend { from: picture, .. }
        | Content::Moving { from: picture, .. } => Some(picture.format().display_aspect()),
        Content::Keyed { fill, .. } => aspect(fill),
        Content::Drawing(drawing) => drawing.aspect,
        Content::Routed(routed) => Some(routed.0.1.packed().display_aspect()),
    }
}

/// The picture, if the scene is no more than that, so that it needs no mixing.
fn lone_picture(routed: &Routed<Picture>) -> Option<&Picture> {
    let (scene, raster) = &*routed.0;
    let [SceneLayer::Shot(shot)] = &scene.layers[..] else { return None };
    let Content::Picture(picture) = &shot.content else { return None };
    let facts = |format: &PictureFormat| {
        (format.width, format.height, format.pixel_aspect, Space::signal(format.color))
    };
    (shot.look == Layer { fit: shot.look.fit, ..Layer::default() }
        && facts(picture.format()) == facts(&raster.packed()))
    .then_some(picture)
}

/// Where a layer without effects is, and whether it is opaque there.
fn footprint(layer: &SceneLayer<Picture>, raster: &Raster) -> Option<(Edges, bool)> {
    let SceneLayer::Shot(shot) = layer else { return None };
    let is_opaque = match &shot.content {
        Content::Color(Rgba([.., alpha])) => *alpha == 255,
        Content::Picture(picture) => picture.format().alpha == Alpha::Opaque,
        _ => false,
    };
    let placement =
        Placement::new(&shot.look, aspect(&shot.content), raster).filter(|_| !effects::are_needed(shot))?;
    let bounds = Edges::of(shot.look.clip, raster).within(Edges::whole(raster.width, raster.height))?;
    let is_solid = is_opaque && (shot.look.opacity, shot.look.blend) == (1.0, Blend::Normal);
    // A blend of two pictures may be of two shapes.
    Some((placement.visible.within(bounds)?, is_solid))
        .filter(|_| !matches!(shot.content, Content::Blend { .. } | Content::Moving { .. }))
}

/// Those that no single opaque layer hides, the farthest first.
pub(super) fn unhidden<'a>(
    layers: &'a [SceneLayer<Picture>],
    raster: &Raster,
) -> Vec<&'a SceneLayer<Picture>> {
    let (mut shown, mut solids) = (Vec::new(), Vec::<Edges>::new());
    for layer in layers.iter().rev() {
        let (place, is_solid) =
            footprint(layer, raster).unwrap_or((Edges::whole(raster.width, raster.height), false));
        let touched = place.window().edges();
        if !solids.iter().any(|solid| solid.within(touched) == Some(touched)) {
            shown.push(layer);
            solids.extend(is_solid.then_some(place));
        }
    }
    shown.reverse();
    shown
}
