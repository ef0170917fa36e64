//! What is kept open for scenes: the sources of the one in preview, and the feeds of all.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::scene::Scene;
use lamina_model::settings::{Layer, SceneSettings, Source, Tally};
use lamina_model::status::LayerState;

use crate::Tick;
use crate::command::Ready;
use crate::compose::Composer;
use crate::engine::Engine;
use crate::layer::LiveLayer;
use crate::player::{Player, Playing};
use crate::shot::LiveShot;

/// By number, each with the settings that it was opened for.
pub type OpenedLayers<P> = BTreeMap<u32, (Layer, Ready<P>)>;

pub struct OffAir<P> {
    /// The one in preview.
    pub(crate) scene: Option<Arc<SceneSettings>>,
    /// The one on program, as it was taken.
    pub(crate) taken: Arc<SceneSettings>,
    layers: OpenedLayers<P>,
    /// Their settings, for other threads.
    ready: Arc<BTreeMap<u32, Layer>>,
    pub feeds: Vec<(Source, Player<P>)>,
}

impl<P> Default for OffAir<P> {
    fn default() -> Self {
        let (scene, taken, layers, ready, feeds) = Default::default();
        Self { scene, taken, layers, ready, feeds }
    }
}

impl<P: Clone + PartialEq> OffAir<P> {
    pub fn ready(&self) -> &Arc<BTreeMap<u32, Layer>> {
        &self.ready
    }

    /// Keeps what serves the scene in preview, of what it has and of what has been `opened`.
    pub fn set(
        &mut self,
        scene: Option<Arc<SceneSettings>>,
        taken: Arc<SceneSettings>,
        opened: OpenedLayers<P>,
    ) {
        let serves = |(number, (layer, _)): &(u32, (Layer, _))| {
            scene
                .as_ref()
                .and_then(|scene| scene.layers.get(number))
                .is_some_and(|wanted| layer.opens_like(wanted))
        };
        self.layers = std::mem::take(&mut self.layers).into_iter().chain(opened).filter(serves).collect();
        self.ready =
            Arc::new(self.layers.iter().map(|(&number, (layer, _))| (number, layer.clone())).collect());
        (self.scene, self.taken) = (scene, taken);
    }

    /// After a change of format or device.
    pub fn close_all(&mut self) {
        *self = Self { scene: self.scene.take(), taken: self.taken.clone(), ..Self::default() };
    }

    pub(crate) fn take(&mut self, number: u32, wanted: &Layer) -> Option<Ready<P>> {
        self.layers.get(&number).filter(|(layer, _)| layer.opens_like(wanted))?;
        Arc::make_mut(&mut self.ready).remove(&number);
        self.layers.remove(&number).map(|(_, ready)| ready)
    }

    pub(crate) fn tick(&mut self, tick: &Tick) {
        self.feeds
            .iter_mut()
            .for_each(|(source, player)| drop(player.play_off_air(tick, source, Tally::Off)));
        for (layer, ready) in self.layers.values_mut() {
            layer
                .source
                .iter()
                .for_each(|source| drop(ready.player.play_off_air(tick, source, Tally::Preview)));
        }
    }
}

impl<P: Clone + PartialEq> Player<P> {
    /// What is live plays to nobody but a preview, so that a take finds it current. Gives its sound, if it has played.
    pub(crate) fn play_off_air(&mut self, tick: &Tick, source: &Source, tally: Tally) -> Vec<f32> {
        let playing = Playing { file: source.file(), tally: tally.min(tick.tally), ..Playing::plain(tick) };
        let mut sound = Vec::new();
        match self {
            // So that a clock has the right time drawn when it is taken.
            Self::Graphic(_) => _ = self.gather(&playing),
            Self::Feed(_) | Self::Route(_) | Self::Multiviewer(_) | Self::Bars(_) => {
                sound = tick.silence();
                self.gather(&playing);
                self.tick(&playing, &mut sound);
            }
            _ => {}
        }
        sound
    }
}

impl<P: Clone + PartialEq> Engine<P> {
    /// Of the scene in preview.
    pub(crate) fn preview_scene(&self) -> Scene<P> {
        self.off_air
            .scene
            .as_ref()
            .map(|scene| self.compose_off_air(scene, &self.off_air.layers))
            .unwrap_or_default()
    }

    /// The channel as a take of that scene would leave it. What is not playing already comes from `opened`.
    pub fn compose_off_air(&self, scene: &SceneSettings, opened: &OpenedLayers<P>) -> Scene<P> {
        let present = || {
            self.layers
                .iter()
                .filter(|(_, layer)| !layer.is_removed)
                .map(|(&number, layer)| (number, &layer.shot))
        };
        let playing = present().filter(|(_, shot)| {
            !matches!(shot.player.status().state, LayerState::Ended | LayerState::Failed)
        });
        let playing =
            playing.filter_map(|(number, shot)| Some((number, shot.settings.target.source.as_ref()?)));
        let on_air = scene.find_on_air(&self.off_air.taken, &playing.collect());
        let is_scheduled = |shot: &&LiveShot<P>| matches!(shot.player, Player::Schedule(_));
        let others = present()
            .filter(|(number, shot)| !self.off_air.taken.layers.contains_key(number) || is_scheduled(shot));
        let usual = Layer::default();
        let others = others.map(|(number, shot)| {
            let settings =
                if self.off_air.taken.layers.contains_key(&number) { &usual } else { &shot.settings.target };
            (number, LiveShot::still(settings, shot.assets.clone(), shot.player.peek()))
        });
        let own = scene.layers.iter().map(|(&number, layer)| {
            let scheduled = || self.layers.get(&number).map(|layer| &layer.shot).filter(is_scheduled);
            let shot =
                on_air.get(&number).map(|on_air| &self.layers[&on_air.layer()].shot).or_else(scheduled);
            let (ready, feed) = (
                opened.get(&number).map(|(_, ready)| ready),
                layer.source.as_ref().and_then(Source::bare_feed),
            );
            let kept = self.off_air.feeds.iter().find(|(source, _)| Some(source) == feed.as_ref());
            let players = [
                shot.map(|shot| &shot.player),
                ready.map(|ready| &ready.player),
                kept.map(|(_, player)| player),
            ];
            let assets = ready.map(|ready| &ready.assets).or(shot.map(|shot| &shot.assets)).cloned();
            (
                number,
                LiveShot::still(
                    layer,
                    assets.unwrap_or_default(),
                    players.into_iter().flatten().find_map(Player::peek),
                ),
            )
        });
        let mut layers = BTreeMap::new();
        others
            .chain(own)
            .for_each(|(number, shot)| layers.entry(number).or_insert_with(LiveLayer::new).shot = shot);
        let tick = Tick::plain(Default::default(), self.raster().rate, 0);
        Composer { layers: &layers, raster: self.raster(), tick: &tick, field: 0, before_take: None }
            .channel([].into_iter())
    }
}
