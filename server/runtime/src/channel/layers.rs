//! Changes to layers.

use lamina_engine::{Command, Refusal};
use lamina_gpu::Picture;
use lamina_model::settings::{Cue, FileSource, Invalid, Layer, Source};
use lamina_model::status::{CueReport, LayerReport, LayerState, SourceStatus};

use super::{Channel, Put};
use crate::{Error, source};

/// The layer and its cue, just after a command.
struct Outcome {
    existed: bool,
    was_cued: bool,
    layer: Option<LayerReport>,
    cue: Option<CueReport>,
}

impl Channel {
    pub fn layer(&self, number: u32) -> Result<LayerReport, Error> {
        self.call(move |driver| driver.engine.layer(number))?
            .ok_or_else(|| self.refusal(number, Refusal::NoSuchLayer))
    }

    /// Restarts the source, even if it is the same.
    pub fn put_layer(&self, number: u32, mut layer: Layer) -> Result<Put<LayerReport>, Error> {
        let outcome = self.command(number, || {
            self.unmask(number, layer.source.as_mut())?;
            self.restart(layer)
        })?;
        Ok(Put { created: !outcome.existed, report: outcome.layer.expect("just put") })
    }

    /// Disturbs the source no more than the change needs.
    pub fn change_layer(
        &self,
        number: u32,
        change: impl FnOnce(&Layer) -> Result<Layer, Invalid>,
    ) -> Result<LayerReport, Error> {
        self.control(number, || {
            let old = self.layer(number)?;
            let mut new = change(&old.settings)?;
            self.unmask(number, new.source.as_mut())?;
            match (&old.settings.source, &new.source) {
                (before, after) if before == after => Ok(Command::Change(new)),
                (Some(Source::File(before)), Some(Source::File(after))) if before.decodes_like(after) => {
                    Ok(Command::Change(new))
                }
                (Some(Source::File(before)), Some(Source::File(after))) if before.path == after.path => {
                    let position_s = resume_point(&old.status.source, before, after);
                    let player = source::open_file(&self.shared, after, position_s.unwrap_or(after.in_s));
                    let player = player.map_err(|error| error.under("source"))?;
                    Ok(Command::Reload { settings: new, player, goes_on: position_s.is_some() })
                }
                _ => self.restart(new),
            }
        })
    }

    pub fn delete_layer(&self, number: u32) -> Result<(), Error> {
        self.command(number, || Ok(Command::Remove)).map(drop)
    }

    pub fn cued(&self, number: u32) -> Result<CueReport, Error> {
        self.call(move |driver| driver.engine.cue(number))?
            .map_err(|refusal| self.refusal(number, refusal).into_not_found())
    }

    pub fn cue(&self, number: u32, mut cue: Cue) -> Result<Put<CueReport>, Error> {
        let outcome = self.command(number, || {
            self.unmask(number, Some(&mut cue.source))?;
            let player = self.open(Some(&cue.source))?;
            Ok(Command::Cue(cue, player))
        })?;
        Ok(Put { created: !outcome.was_cued, report: outcome.cue.expect("just cued") })
    }

    pub fn uncue(&self, number: u32) -> Result<(), Error> {
        self.command(number, || Ok(Command::Uncue)).map(drop).map_err(Error::into_not_found)
    }

    pub fn take(&self, number: u32) -> Result<LayerReport, Error> {
        self.control(number, || Ok(Command::Take))
    }

    pub fn pause(&self, number: u32) -> Result<LayerReport, Error> {
        self.control(number, || Ok(Command::Pause))
    }

    pub fn resume(&self, number: u32) -> Result<LayerReport, Error> {
        self.control(number, || Ok(Command::Resume))
    }

    pub fn seek(&self, number: u32, position_s: f64) -> Result<LayerReport, Error> {
        self.control(number, || {
            let Some(Source::File(file)) = self.layer(number)?.settings.source else {
                return Err(Error::conflict(format!(
                    "layer {number} is not playing a file, so it cannot seek"
                )));
            };
            if !is_within(&file, position_s) {
                let reason =
                    format!("{position_s} is not between the source's in_s and out_s; change those first");
                return Err(Invalid::new("position_s", reason).into());
            }
            source::open_file(&self.shared, &file, position_s).map(Command::Seek).map_err(|error| match error
            {
                Error::Invalid(invalid) => Invalid::new("position_s", invalid.reason).into(),
                other => other,
            })
        })
    }

    /// A feed's URL may come back masked, as it was read from this layer or its cue.
    fn unmask(&self, number: u32, source: Option<&mut Source>) -> Result<(), Error> {
        let Some(source @ Source::Stream(_)) = source else { return Ok(()) };
        let on_air = self.layer(number).ok().and_then(|layer| layer.settings.source);
        let cued = self.cued(number).ok().map(|cue| cue.settings.source);
        Ok(source.unmask(on_air.iter().chain(&cued))?)
    }

    fn restart(&self, layer: Layer) -> Result<Command<Picture>, Error> {
        let player = self.open(layer.source.as_ref())?;
        Ok(Command::Put(layer, player))
    }

    fn open(&self, source: Option<&Source>) -> Result<lamina_engine::Player<Picture>, Error> {
        source::open(&self.shared, source, &self.call(|driver| driver.settings().raster())?)
    }

    /// For commands that leave the layer in place.
    fn control(
        &self,
        number: u32,
        prepare: impl FnOnce() -> Result<Command<Picture>, Error>,
    ) -> Result<LayerReport, Error> {
        Ok(self.command(number, prepare)?.layer.expect("the command keeps the layer"))
    }

    /// Prepares a command in the layer's turn, applies it, and waits until it is on air.
    fn command(
        &self,
        number: u32,
        prepare: impl FnOnce() -> Result<Command<Picture>, Error>,
    ) -> Result<Outcome, Error> {
        let turn = self.layer_turns.wait_for(number);
        let command = prepare()?;
        let applied = self.call(move |driver| {
            let (before, frame) = (driver.engine.layer(number), driver.next_frame());
            driver.engine.apply(number, command, frame)?;
            let outcome = Outcome {
                existed: before.is_some(),
                was_cued: before.is_some_and(|layer| layer.status.cued),
                layer: driver.engine.layer(number),
                cue: driver.engine.cue(number).ok(),
            };
            Ok((outcome, driver.on_air()))
        })?;
        // Given up before waiting, so that many commands can share one frame.
        drop(turn);
        let (outcome, on_air) = applied.map_err(|refusal| self.refusal(number, refusal))?;
        let _ = on_air.recv();
        Ok(outcome)
    }

    fn refusal(&self, number: u32, refusal: Refusal) -> Error {
        match refusal {
            Refusal::NoSuchLayer => {
                Error::NotFound(format!("channel `{}` has no layer {number}; make it with PUT", self.name))
            }
            Refusal::NothingCued => Error::conflict(format!(
                "nothing is cued on layer {number}; cue a source with PUT …/layers/{number}/next"
            )),
            Refusal::NoSource => Error::conflict(format!("layer {number} is empty; give it a source first")),
        }
    }
}

fn is_within(file: &FileSource, position_s: f64) -> bool {
    position_s >= file.in_s && file.out_s.is_none_or(|out_s| position_s < out_s)
}

/// Where a file that must be opened again goes on. `None` if it starts afresh.
fn resume_point(status: &SourceStatus, before: &FileSource, after: &FileSource) -> Option<f64> {
    let cut = |file: &FileSource| (file.looped, file.in_s, file.out_s);
    match status.state {
        // Just before the end, so that there is a last picture to hold.
        LayerState::Ended if cut(before) == cut(after) => Some((status.position_s? - 0.03).max(after.in_s)),
        LayerState::Ended | LayerState::Failed => None,
        _ => status.position_s.filter(|&position_s| is_within(after, position_s)),
    }
}
