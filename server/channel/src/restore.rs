//! Puts a stored layer back. It may take many tries to open, and meanwhile an operator may change or remove it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_engine::{Player, Ready};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::LayerMark;
use lamina_model::settings::{Channel, Cue, Layer, Source};
use lamina_model::status::{LayerReport, LayerState};
use lamina_model::time::WallTime;

use crate::stage::Stage;

pub struct StoredLayer {
    pub number: u32,
    pub layer: Layer,
    pub mark: Option<LayerMark>,
    pub cue: Option<Cue>,
    /// It is on the channel, open or not.
    pub is_put: AtomicBool,
}

/// One that has been opened, or has failed to.
pub struct OpenedLayer {
    pub stored: Arc<StoredLayer>,
    /// These two are as they were when it was opened.
    pub layer: Layer,
    pub settings: Channel,
    pub ready: Ready<Picture>,

    /// The instant that it was opened for, if it runs.
    pub runs_from: Option<WallTime>,
}

impl StoredLayer {
    /// With its present settings, unless it has been removed, given another source, or opened.
    pub fn if_wanted(&self, present: Option<LayerReport>) -> Option<Layer> {
        let failed = present.filter(|layer| layer.status.source.state == LayerState::Failed)?;
        Some(failed.settings).filter(|layer| layer.source == self.layer.source)
    }

    /// With its layer's settings, unless it has been taken, dropped, replaced or opened.
    pub fn cue_if_wanted(&self, present: Option<LayerReport>) -> Option<(&Cue, Layer)> {
        let (layer, cue) = (present?, self.cue.as_ref()?);
        let is_waiting =
            layer.next.is_some_and(|own| own.settings == *cue && own.status.state == LayerState::Failed);
        is_waiting.then_some((cue, layer.settings))
    }

    pub(crate) fn put_cue(&self, stage: &mut Stage, ready: Ready<Picture>) {
        let Some((cue, _)) = self.cue_if_wanted(stage.engine.layer(self.number)) else {
            return stage.workers.discard(ready);
        };
        stage.command_layer(self.number, [lamina_engine::Command::Cue(cue.clone(), ready)]);
        stage.note_layer_events();
    }

    /// The first time, its cue comes with it, still unopened.
    fn put(&self, stage: &mut Stage, layer: Layer, ready: Ready<Picture>) {
        use lamina_engine::Command::{Cue, Pause, Put};
        let pause = self.mark.as_ref().is_some_and(|mark| mark.paused).then_some(Pause);
        let cue = self.cue.clone().filter(|_| !self.is_put.load(Ordering::Relaxed));
        let cue = cue.map(|cue| Cue(cue, Player::Failed("it has not opened yet".into()).into()));
        stage.command_layer(self.number, [Some(Put(layer, ready)), pause, cue].into_iter().flatten());
        self.is_put.store(true, Ordering::Relaxed);
        stage.note_layer_events();
    }

    pub(crate) fn put_unopened(&self, stage: &mut Stage, reason: &str) {
        if !self.is_put.load(Ordering::Relaxed) {
            self.put(stage, self.layer.clone(), Player::Failed(reason.into()).into());
        }
    }
}

impl OpenedLayer {
    /// It is no fault if the layer is not wanted any more.
    pub(crate) fn put(self, stage: &mut Stage) -> Result<(), Error> {
        let present = stage.engine.layer(self.stored.number);
        let wanted = match self.stored.is_put.load(Ordering::Relaxed) {
            true => self.stored.if_wanted(present),
            false => present.is_none().then(|| self.stored.layer.clone()),
        };
        if wanted.as_ref() != Some(&self.layer) || *stage.settings() != self.settings {
            stage.workers.discard(self);
            return wanted
                .map_or(Ok(()), |_| Err(Error::conflict("it was changed while it was being opened")));
        }
        let (Self { stored, layer, mut ready, runs_from, .. }, time) = (self, stage.time());
        if let Some(then) = runs_from {
            ready.player.shift(time.now() - then, layer.source.as_ref().and_then(Source::file), time.rate);
        }
        stored.put(stage, layer, ready);
        Ok(())
    }
}
