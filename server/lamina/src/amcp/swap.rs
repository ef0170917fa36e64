//! `SWAP`. Each source is opened again on its new layer, where it goes on from the same place.

use std::collections::BTreeSet;

use lamina_amcp::command::Address;
use lamina_edits::{LayerDraft, LayerEdit};
use lamina_model::marks::Place;
use lamina_model::settings::Layer;

use super::Outcome;
use super::client::Stage;

struct Contents {
    layer: LayerDraft,
    place: Option<Place>,
    paused: bool,
}

impl Stage<'_, '_> {
    /// All layers, unless `layers` names one of this channel's and one of the other's.
    pub fn swap(&mut self, other: u32, layers: Option<[u32; 2]>, with_mixer: bool) -> Outcome {
        let (shared, channels) = (self.shared, [self.number, other]);
        let pairs = match layers {
            Some(pair) => vec![pair],
            None => {
                let theirs = Stage::open(shared, self.edits, other)?.layer_numbers()?;
                let used = BTreeSet::from_iter(self.layer_numbers()?.into_iter().chain(theirs));
                used.into_iter().map(|layer| [layer; 2]).collect()
            }
        };
        for pair in pairs.into_iter().filter(|[one, two]| (channels[0], one) != (channels[1], two)) {
            let [one, two] =
                [0, 1].map(|side| Stage::open(shared, self.edits, channels[side])?.contents(pair[side]));
            for (side, contents) in [two?, one?].into_iter().enumerate() {
                Stage::open(shared, self.edits, channels[side])?.receive(pair[side], contents, with_mixer)?;
            }
        }
        Ok(())
    }

    fn contents(&mut self, layer: u32) -> Outcome<Contents> {
        self.check_unscheduled(layer)?;
        let (place, paused) = self.edits.place(&self.name, layer)?;
        Ok(Contents { layer: self.layer(layer)?, place, paused })
    }

    fn receive(
        &mut self,
        number: u32,
        Contents { layer, place, paused }: Contents,
        with_mixer: bool,
    ) -> Outcome {
        let (own, Layer { source, fit, .. }) = (self.layer(number)?, layer.settings.clone());
        let settings = if with_mixer { layer.settings } else { Layer { source, fit, ..own.settings } };
        self.edit(number, LayerEdit::TakeOver { layer: settings.into(), place, paused })?;
        self.shared.cg_layers.forget(Address { channel: self.number, layer: number });
        if paused {
            self.set_paused(number, true)?;
        }
        match layer.cue {
            Some(cue) => self.edit(number, LayerEdit::Cue(cue.into()))?,
            None if own.cue.is_some() => self.edit(number, LayerEdit::Uncue)?,
            None => {}
        }
        self.remove_if_unused(number)
    }
}
