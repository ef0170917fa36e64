//! Edits that are gathered one by one and land on one frame. Unlike a batch's, each can be worked out from what those
//! before it come to, and one that is refused leaves the others.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_channel::Changes;
use lamina_edits::{Draft, Edit, LayerDraft, LayerEdit, Request, Step};
use lamina_model::Error;
use lamina_model::marks::Place;
use lamina_model::settings::{self, Batch};
use lamina_outputs::Recording;

use crate::channel::Channel;
use crate::channel::edits::Turns;
use crate::layer_queue::LayerTurn;
use crate::station::Station;

/// They are tried again and made between two frames.
const MOST_STEPS: usize = 1024;

/// Dropping it changes nothing.
pub struct Edits<'a> {
    station: &'a Station,
    parts: BTreeMap<String, Part>,
    /// For the one layer that they are all for.
    turn: Option<LayerTurn<'a>>,
}

/// One channel's.
struct Part {
    channel: Arc<Channel>,
    draft: Draft,
    /// Before any edit.
    first_layers: BTreeMap<u32, LayerDraft>,

    /// Where each source was as the draft was taken, and whether it was paused.
    places: BTreeMap<u32, (Option<Place>, bool)>,
    steps: Vec<Step>,
}

/// They show from the next frame, and are not yet known to be stored.
#[must_use]
pub struct Landed(Vec<Recording>);

impl Station {
    pub fn edits(&self) -> Edits<'_> {
        Edits { station: self, parts: BTreeMap::new(), turn: None }
    }

    /// For that layer alone, which no other request changes meanwhile.
    pub fn edits_of<'a>(&'a self, channel: &'a Channel, layer: u32) -> Edits<'a> {
        Edits { turn: channel.layer_queue.wait_for(layer, &[]).ok(), ..self.edits() }
    }

    /// Returns once they are all stored, and the recordings that they end are complete, as far as the disk allows.
    pub fn settle(&self, landed: Vec<Landed>) {
        self.services.preparer.outputs.recordings.finish(landed.into_iter().flat_map(|landed| landed.0));
        self.services.store.flush();
    }
}

impl Edits<'_> {
    fn part(&mut self, name: &str) -> Result<&mut Part, Error> {
        if !self.parts.contains_key(name) {
            let channel = self.station.channel(name)?;
            let (draft, places) = channel.snapshot().map(|snapshot| (snapshot.draft(), snapshot.places()))?;
            self.parts.insert(
                name.into(),
                Part { channel, first_layers: draft.layers.clone(), draft, places, steps: Vec::new() },
            );
        }
        Ok(self.parts.get_mut(name).expect("it has just been added"))
    }

    pub fn settings(&mut self, channel: &str) -> Result<&settings::Channel, Error> {
        Ok(&self.part(channel)?.draft.settings)
    }

    /// As the edits so far will leave them.
    pub fn layers(&mut self, channel: &str) -> Result<&BTreeMap<u32, LayerDraft>, Error> {
        Ok(&self.part(channel)?.draft.layers)
    }

    pub fn output(&mut self, channel: &str, name: &str) -> Result<Option<settings::Output>, Error> {
        Ok(self.part(channel)?.draft.outputs.get(name).cloned())
    }

    pub fn has_any(&self, channel: &str) -> bool {
        self.parts.get(channel).is_some_and(|part| !part.steps.is_empty())
    }

    pub fn schedule_layer(&mut self, channel: &str) -> Result<Option<u32>, Error> {
        Ok(self.part(channel)?.draft.schedule_layer)
    }

    /// Where a layer's source will be, as far as that is known, and whether it will be paused.
    pub fn place(&mut self, channel: &str, layer: u32) -> Result<(Option<Place>, bool), Error> {
        Ok(self.part(channel)?.places.get(&layer).cloned().unwrap_or_default())
    }

    /// Opens what it needs.
    pub fn add(&mut self, channel: &str, edit: Edit) -> Result<(), Error> {
        let (station, request) = (self.station, Request::from(edit));
        self.turn.iter().for_each(|turn| turn.add(&request));
        let part = self.part(channel)?;
        if part.steps.len() >= MOST_STEPS {
            return Err(Error::conflict(format!(
                "at most {MOST_STEPS} changes to a channel can land on one frame"
            )));
        }
        let moved = match &request.edit {
            Edit::Layer(number, edit) => part.place_after(*number, edit).map(|place| (*number, place)),
            _ => None,
        };
        part.steps.push(station.services.preparer.prepare(&mut part.draft, request)?);
        part.places.extend(moved);
        Ok(())
    }

    /// If `work` fails, all that it has added is taken out again.
    pub fn all_or_none<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let mark = |part: &Part| (part.draft.clone(), part.places.clone(), part.steps.len());
        let mut before =
            BTreeMap::from_iter(self.parts.iter().map(|(name, part)| (name.clone(), mark(part))));
        work(self).inspect_err(|_| {
            self.parts.retain(|name, part| {
                let Some((draft, places, steps)) = before.remove(name) else { return false };
                (part.draft, part.places) = (draft, places);
                part.steps.truncate(steps);
                true
            })
        })
    }

    /// All or none. Unless it `insists`, the error is `Changed` if one of their layers has been changed meanwhile, by
    /// another client or a follow-on; they are then to be worked out afresh.
    pub fn land(self, insists: bool) -> Result<Landed, Error> {
        let steps =
            self.parts.iter().flat_map(|(name, part)| part.steps.iter().map(|step| (name.as_str(), step)));
        let _checked = self.station.all_channels.check_steps(steps, false)?;
        let parts = self.parts.into_values().filter(|part| !part.steps.is_empty());
        let (channels, mut changes): (Vec<_>, Vec<_>) =
            parts.map(|part| (part.channel.clone(), part.into_changes(insists))).unzip();
        let turns = channels.iter().zip(&changes).filter(|_| self.turn.is_none());
        let turns = turns
            .map(|(channel, changes)| channel.turns(changes.steps.iter().map(|step| &step.plan.request)));
        let turns = turns.collect::<Result<Vec<_>, _>>()?;
        turns.iter().for_each(Turns::cancel_overtaken);
        self.turn.iter().for_each(LayerTurn::cancel_overtaken);
        match &channels[..] {
            [] => Ok(Landed(Vec::new())),
            [channel] => channel.apply(changes.remove(0))?.0.outcome.map(Landed),
            [first, ..] => {
                let mut shares = Vec::new();
                for (channel, Changes { steps, unchanged, .. }) in channels.iter().zip(changes) {
                    channel.apply(Changes { unchanged, ..Changes::default() })?.0.outcome?;
                    shares.push((channel.clone(), steps.into_iter().enumerate().collect()));
                }

                self.station.land_shares(
                    (None, Batch::default().into(), first.name().into()),
                    shares,
                    None,
                    turns,
                )?;
                Ok(Landed(Vec::new()))
            }
        }
    }
}

impl Part {
    fn into_changes(self, insists: bool) -> Changes {
        let touched =
            self.steps.iter().filter(|_| !insists).filter_map(|step| step.plan.request.edit.layer());
        let before = |number| {
            (number, self.first_layers.get(&number).map(|layer| (layer.settings.clone(), layer.cue.clone())))
        };
        Changes { unchanged: touched.map(before).collect(), steps: self.steps, schedule_place: None }
    }

    /// `None` if the edit leaves it as it is.
    fn place_after(&self, number: u32, edit: &LayerEdit) -> Option<(Option<Place>, bool)> {
        let (place, paused) = self.places.get(&number).cloned().unwrap_or_default();
        let in_file = |position_s| Place::File { position_s };
        Some(match edit {
            LayerEdit::Pause => (place, true),
            LayerEdit::Resume => (place, false),
            LayerEdit::Seek(position_s) => (Some(in_file(*position_s)), paused),
            LayerEdit::Take => (self.draft.layers.get(&number)?.cue.as_ref()?.position_s.map(in_file), false),
            LayerEdit::TakeOver { place, .. } => (place.clone(), false),
            LayerEdit::Put(..) | LayerEdit::Delete(_) => (None, false),
            _ => return None,
        })
    }
}
