//! What putting a scene in preview, or taking one, comes to.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_engine::TakenLayers;
use lamina_model::Error;
use lamina_model::settings::{Gallery, Invalid, Layer, OnAir, SceneSettings, Source, Switcher, Transition};
use lamina_model::status::LayerState;

use crate::draft::Draft;
use crate::edit::GalleryEdit;
use crate::layer_draft::LayerDraft;
use crate::plan::{Effect, Opening};

#[derive(Clone, Default)]
pub struct GalleryDraft {
    pub saved: Arc<Gallery>,
    pub switcher: Switcher,
    /// The layers that are open for the scene in preview.
    pub ready: Arc<BTreeMap<u32, Layer>>,
}

/// A take of a scene.
#[derive(Clone)]
pub struct Taking {
    pub layers: TakenLayers,
    pub cleared: Vec<u32>,
    pub transition: Transition,
}

pub fn no_scene(name: &str) -> Error {
    Error::NotFound(format!("there is no scene `{name}`; make one with PUT …/scenes/{name}"))
}

impl GalleryDraft {
    pub fn scene(&self, name: &str) -> Result<&Arc<SceneSettings>, Error> {
        self.saved.scenes.get(name).ok_or_else(|| no_scene(name))
    }

    pub fn in_preview(&self) -> Option<&Arc<SceneSettings>> {
        self.saved.scenes.get(self.switcher.preview.as_ref()?)
    }

    /// The scene whose layers the next take replaces. Before the first take, as after an import, it is the largest that is
    /// wholly on air.
    pub fn on_air<'a>(&self, source_on: impl Fn(u32) -> Option<&'a Source>) -> Arc<SceneSettings> {
        let is_on_air = |scene: &&Arc<SceneSettings>| {
            scene.layers.iter().all(|(&number, layer)| layer.source.as_ref() == source_on(number))
        };
        let candidates = self.saved.scenes.values().filter(|_| self.switcher.taken_frame.is_none());
        candidates
            .filter(is_on_air)
            .max_by_key(|scene| scene.layers.len())
            .unwrap_or(&self.switcher.taken)
            .clone()
    }

    fn is_ready(&self, number: u32, layer: &Layer) -> bool {
        self.ready.get(&number).is_some_and(|ready| ready.opens_like(layer))
    }

    /// The layers of the scene in preview that are not open.
    pub fn lacking(&self) -> BTreeMap<u32, Layer> {
        let layers = self.in_preview().into_iter().flat_map(|scene| &scene.layers);
        layers
            .filter(|&(&number, layer)| !self.is_ready(number, layer))
            .map(|(&number, layer)| (number, layer.clone()))
            .collect()
    }

    fn open_preview(&mut self) -> Opening {
        let lacking = self.lacking();
        self.ready = self.in_preview().map(|scene| scene.layers.clone()).unwrap_or_default().into();
        Opening::Scene(lacking)
    }
}

impl Draft {
    pub(crate) fn edit_gallery(&mut self, edit: &GalleryEdit) -> Result<Effect, Error> {
        let (mut gallery, mut effect) = (self.gallery.clone(), Effect::default());
        match edit {
            GalleryEdit::Restore(saved, switcher) => {
                (gallery.saved, gallery.switcher) = (saved.clone(), switcher.clone())
            }
            GalleryEdit::Replace(saved) => {
                gallery.saved = saved.clone();
                for name in [&mut gallery.switcher.program, &mut gallery.switcher.preview] {
                    name.take_if(|name| !saved.scenes.contains_key(name));
                }
                if gallery.in_preview() != self.gallery.in_preview() {
                    effect.opening = gallery.open_preview();
                }
            }
            GalleryEdit::Preview(name) => {
                name.iter().try_for_each(|name| self.check_beside_schedule(gallery.scene(name)?))?;
                gallery.switcher.preview = name.clone();
                effect.opening = gallery.open_preview();
            }
            GalleryEdit::Take(name, transition) => {
                let none =
                    || Error::conflict("no scene is in preview; put one there, or take one by its name");
                let name = name.clone().or(gallery.switcher.preview.clone()).ok_or_else(none)?;
                let scene = gallery.scene(&name)?.clone();
                self.check_beside_schedule(&scene)?;
                let is_from_preview = gallery.switcher.preview.as_ref() == Some(&name);
                let is_again = gallery.switcher.program.as_ref() == Some(&name);
                effect = self.take_scene(&scene, transition.as_ref(), (is_from_preview, is_again));
                let before = gallery.switcher.program.replace(name);
                if is_from_preview {
                    (gallery.switcher.preview, gallery.ready) = (before, Arc::default());
                }
                (gallery.switcher.taken, gallery.switcher.taken_frame) = (scene, Some(self.frame));
            }
        }
        self.gallery = gallery.clone();
        Ok(Effect { gallery: Some(gallery), ..effect })
    }

    /// A scene may place the schedule's layer.
    fn check_beside_schedule(&self, scene: &SceneSettings) -> Result<(), Error> {
        match self
            .schedule_layer
            .filter(|number| scene.layers.get(number).is_some_and(|layer| layer.source.is_some()))
        {
            Some(number) => Err(Error::Conflict(Invalid::new(
                &format!("layers.{number}.source"),
                "that layer belongs to the schedule; leave its source out, or use another layer",
            ))),
            None => Ok(()),
        }
    }

    fn take_scene(
        &mut self,
        scene: &SceneSettings,
        transition: Option<&Transition>,
        (is_from_preview, is_again): (bool, bool),
    ) -> Effect {
        let before = self.gallery.on_air(|number| self.layers.get(&number)?.settings.source.as_ref());
        // The schedule's layer cannot be cleared, so it goes back to its defaults.
        let mut scene = scene.clone();
        if let Some(number) = self.schedule_layer.filter(|number| before.layers.contains_key(number)) {
            scene.layers.entry(number).or_default();
        }
        let is_over = |layer: &LayerDraft| {
            layer
                .status
                .as_ref()
                .is_some_and(|status| matches!(status.state, LayerState::Ended | LayerState::Failed))
        };
        let playing = self.layers.iter().filter(|(_, layer)| !is_over(layer));
        let playing = playing.filter_map(|(&number, layer)| Some((number, layer.settings.source.as_ref()?)));
        // Taking the scene on program again starts its replay afresh.
        let playing = playing.filter(|(_, source)| !(is_again && matches!(source, Source::Replay(_))));
        let mut on_air = scene.find_on_air(&before, &playing.collect());
        on_air.extend(
            self.schedule_layer
                .filter(|number| self.layers.contains_key(number))
                .map(|number| (number, OnAir::Moves(number))),
        );
        let (mut layers, mut opened, mut after) = (TakenLayers::new(), BTreeMap::new(), self.layers.clone());
        for (&number, own) in &scene.layers {
            let (on_air, mut layer) = (on_air.get(&number).copied(), own.clone());
            let is_ready = is_from_preview && self.gallery.is_ready(number, own);
            let (is_open, status) = match (on_air, &own.source) {
                (Some(OnAir::Moves(from)), source) => {
                    let old = &self.layers[&from];
                    layer.source = old.settings.source.clone();
                    // Only opening a route shows that it makes no loop on its new layer.
                    let may_loop =
                        from != number && matches!(source, Some(Source::Route(_) | Source::Multiviewer(_)));
                    (
                        is_ready || !(may_loop || old.settings.asset_paths() != own.asset_paths()),
                        old.status.clone(),
                    )
                }
                // These start from where something is at the take.
                (Some(OnAir::Stays(_)), Some(Source::File(_) | Source::Replay(_))) => (false, None),
                (_, Some(Source::Replay(replay))) if replay.back_s.is_some() => (false, None),
                _ => (is_ready, None),
            };
            opened.extend((!is_open).then(|| (number, own.clone())));
            let draft = after.entry(number).or_default();
            (draft.settings, draft.status) = (layer.clone(), status);
            layers.insert(number, (layer, on_air));
        }
        let is_cleared =
            |number: &u32| !scene.layers.contains_key(number) && self.schedule_layer != Some(*number);
        let cleared = before.layers.keys().copied().filter(is_cleared);
        let cleared = cleared.filter(|number| after.remove(number).is_some()).collect();
        self.layers = after;
        let taking = Taking { layers, cleared, transition: transition.unwrap_or(&scene.transition).clone() };
        Effect { opening: Opening::Scene(opened), taking: Some(taking.into()), ..Effect::default() }
    }
}
