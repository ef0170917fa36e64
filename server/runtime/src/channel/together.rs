//! Edits that are gathered one by one and land on one frame. Unlike a batch's, each can be worked out from what those
//! before it come to, and one that is refused leaves the others.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::Error;
use lamina_model::marks::Place;
use lamina_model::settings::{self, Batch};
use lamina_outputs::{EncoderPool, Recording};

use super::Channel;
use super::driver::Driver;
use super::layer_turns::LayerTurn;
use crate::edit::sketch::{LayerSketch, Sketch};
use crate::edit::step::Step;
use crate::edit::{Edit, LayerEdit, Request};
use crate::runtime::Runtime;

/// They are tried again and made between two frames.
const MOST_STEPS: usize = 1024;

/// Dropping it changes nothing.
pub struct Edits<'a> {
    runtime: &'a Runtime,
    parts: BTreeMap<String, Part>,
    /// For the one layer that they are all for.
    turn: Option<LayerTurn<'a>>,
}

/// One channel's.
struct Part {
    channel: Arc<Channel>,
    sketch: Sketch,
    /// Before any edit.
    first_layers: BTreeMap<u32, LayerSketch>,
    encoders: EncoderPool,
    /// Where each source was as the sketch was taken, and whether it was paused.
    places: BTreeMap<u32, (Option<Place>, bool)>,
    steps: Vec<Step>,
}

/// They show from the next frame, and are not yet known to be stored.
#[must_use]
pub struct Landed(Vec<Recording>);

impl Runtime {
    pub fn edits(&self) -> Edits<'_> {
        Edits { runtime: self, parts: BTreeMap::new(), turn: None }
    }

    /// For that layer alone, which no other request changes meanwhile.
    pub fn edits_of<'a>(&'a self, channel: &'a Channel, layer: u32) -> Edits<'a> {
        Edits { turn: Some(channel.layer_turns.wait_for(layer)), ..self.edits() }
    }

    /// Returns once they are all stored, and the recordings that they end are complete, as far as the disk allows.
    pub fn settle(&self, landed: Vec<Landed>) {
        self.shared.outputs.recordings.finish(landed.into_iter().flat_map(|landed| landed.0));
        self.shared.store.flush();
    }
}

impl Edits<'_> {
    fn part(&mut self, name: &str) -> Result<&mut Part, Error> {
        if !self.parts.contains_key(name) {
            let channel = self.runtime.channel(name)?;
            let (report, encoders, places) = channel.call(|driver| {
                let engine = &driver.engine;
                let places =
                    engine.layer_numbers().filter_map(|number| Some((number, engine.place(number)?)));
                (driver.report(), driver.encoders.pool(), places.collect())
            })?;
            let sketch = Sketch::from(report);
            self.parts.insert(
                name.into(),
                Part {
                    channel,
                    first_layers: sketch.layers.clone(),
                    sketch,
                    encoders,
                    places,
                    steps: Vec::new(),
                },
            );
        }
        Ok(self.parts.get_mut(name).expect("it has just been added"))
    }

    pub fn settings(&mut self, channel: &str) -> Result<&settings::Channel, Error> {
        Ok(&self.part(channel)?.sketch.settings)
    }

    /// As the edits so far will leave them.
    pub fn layers(&mut self, channel: &str) -> Result<&BTreeMap<u32, LayerSketch>, Error> {
        Ok(&self.part(channel)?.sketch.layers)
    }

    pub fn output(&mut self, channel: &str, name: &str) -> Result<Option<settings::Output>, Error> {
        Ok(self.part(channel)?.sketch.outputs.get(name).cloned())
    }

    pub fn has_any(&self, channel: &str) -> bool {
        self.parts.get(channel).is_some_and(|part| !part.steps.is_empty())
    }

    pub fn schedule_layer(&mut self, channel: &str) -> Result<Option<u32>, Error> {
        Ok(self.part(channel)?.sketch.schedule_layer)
    }

    /// Where a layer's source will be, as far as that is known, and whether it will be paused.
    pub fn place(&mut self, channel: &str, layer: u32) -> Result<(Option<Place>, bool), Error> {
        Ok(self.part(channel)?.places.get(&layer).cloned().unwrap_or_default())
    }

    /// Opens what it needs.
    pub fn add(&mut self, channel: &str, edit: Edit) -> Result<(), Error> {
        let part = self.part(channel)?;
        if part.steps.len() >= MOST_STEPS {
            return Err(Error::conflict(format!(
                "at most {MOST_STEPS} changes to a channel can land on one frame"
            )));
        }
        let moved = match &edit {
            Edit::Layer(number, edit) => part.place_after(*number, edit).map(|place| (*number, place)),
            _ => None,
        };
        let (shared, plan) = (&part.channel.shared, Request::from(edit).into());
        part.steps.push(Step::prepare(shared, (&mut part.sketch, &mut part.encoders), plan, 0.0)?);
        part.places.extend(moved);
        Ok(())
    }

    /// If `work` fails, all that it has added is taken out again.
    pub fn all_or_none<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let mark =
            |part: &Part| (part.sketch.clone(), part.encoders.clone(), part.places.clone(), part.steps.len());
        let mut before =
            BTreeMap::from_iter(self.parts.iter().map(|(name, part)| (name.clone(), mark(part))));
        work(self).inspect_err(|_| {
            self.parts.retain(|name, part| {
                let Some((sketch, encoders, places, steps)) = before.remove(name) else { return false };
                (part.sketch, part.encoders, part.places) = (sketch, encoders, places);
                part.steps.truncate(steps);
                true
            })
        })
    }

    /// All or none. Unless it `insists`, the error is `Changed` if one of their layers has been changed meanwhile, by
    /// another client or a follow-on; they are then to be worked out afresh.
    pub fn land(self, insists: bool) -> Result<Landed, Error> {
        let parts = Vec::from_iter(self.parts.into_values().filter(|part| !part.steps.is_empty()));
        let mut checks = Vec::from_iter(parts.iter().map(|part| part.check_unchanged(insists)));
        let (channels, mut steps): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.channel, part.steps)).unzip();
        let turns = channels.iter().zip(&steps).filter(|_| self.turn.is_none());
        let turns = Vec::from_iter(
            turns.map(|(channel, steps)| channel.turns(steps.iter().map(|step| &step.plan.request))),
        );
        match &channels[..] {
            [] => Ok(Landed(Vec::new())),
            [channel] => {
                let (check, mut steps) = (checks.remove(0), steps.remove(0));
                // The steps come back, so that what was not used is closed on this thread.
                let land = move |driver: &mut Driver| {
                    (check(driver).and_then(|()| driver.land_now(&mut steps)), driver.on_air(), steps)
                };
                channel.call(land)?.0.map(Landed)
            }
            [first, ..] => {
                channels.iter().zip(checks).try_for_each(|(channel, check)| channel.call(check)?)?;
                let numbered = steps.into_iter().map(|steps| steps.into_iter().enumerate().collect());
                let batch = Batch { at: None, at_frame: None, apply_late: false, requests: Vec::new() };
                let shares = channels.iter().cloned().zip(numbered).collect();
                self.runtime.land_shares((None, batch.into(), first.name().into()), shares, None, turns)?;
                Ok(Landed(Vec::new()))
            }
        }
    }
}

impl Part {
    fn check_unchanged(&self, insists: bool) -> impl FnOnce(&mut Driver) -> Result<(), Error> + Send + use<> {
        let touched =
            self.steps.iter().filter(|_| !insists).filter_map(|step| match step.plan.request.edit {
                Edit::Layer(number, _) => Some((
                    number,
                    self.first_layers.get(&number).map(|layer| (layer.settings.clone(), layer.cue.clone())),
                )),
                _ => None,
            });
        let before = BTreeMap::from_iter(touched);
        move |driver| {
            let now = |number| {
                driver.engine.layer(number).map(|layer| (layer.settings, layer.next.map(|cue| cue.settings)))
            };
            let changed = before.into_iter().find(|(number, before)| now(*number) != *before);
            changed.map_or(Ok(()), |(number, _)| {
                Err(Error::Changed(format!("layer {number} has just been changed")))
            })
        }
    }

    /// `None` if the edit leaves it as it is.
    fn place_after(&self, number: u32, edit: &LayerEdit) -> Option<(Option<Place>, bool)> {
        let (place, paused) = self.places.get(&number).cloned().unwrap_or_default();
        let in_file = |position_s| Place::File { position_s };
        Some(match edit {
            LayerEdit::Pause => (place, true),
            LayerEdit::Resume => (place, false),
            LayerEdit::Seek(position_s) => (Some(in_file(*position_s)), paused),
            LayerEdit::Take => {
                (self.sketch.layers.get(&number)?.cue.as_ref()?.position_s.map(in_file), false)
            }
            LayerEdit::TakeOver { place, .. } => (place.clone(), false),
            LayerEdit::Put(..) | LayerEdit::Delete(_) => (None, false),
            _ => return None,
        })
    }
}
