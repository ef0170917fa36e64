//! A channel's settings without anything that runs, on which edits are tried.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::settings::{self, Invalid, Output, check_name, patched};
use lamina_outputs::EncoderPool;

use crate::condition::Whole;
use crate::edit::{Edit, LayerEdit, OutputEdit, Patch, Request};
use crate::gallery_draft::GalleryDraft;
use crate::layer_draft::LayerDraft;
use crate::plan::{Effect, Opening, Plan};
use crate::refusals::{no_layer, no_output, no_page};

#[derive(Clone)]
pub struct Draft {
    pub name: String,
    pub settings: settings::Channel,
    pub layers: BTreeMap<u32, LayerDraft>,
    pub outputs: BTreeMap<String, Output>,
    pub schedule_layer: Option<u32>,
    pub gallery: GalleryDraft,
    /// The next that the channel makes.
    pub frame: u64,
    /// The id of the one that it runs on.
    pub device: String,
    /// Those that a new output may share.
    pub encoders: EncoderPool,
}

impl Draft {
    pub fn check_condition(&self, Request { edit, condition, .. }: &Request) -> Result<(), Error> {
        match edit {
            Edit::Layer(number, edit) if edit.is_for_cue() => {
                condition.check(self.layers.get(number).and_then(|layer| layer.cue.as_ref()))
            }
            Edit::Layer(number, _) => condition.check(self.layers.get(number).map(|layer| &layer.settings)),
            Edit::Output(name, _) => condition.check(self.outputs.get(name)),
            Edit::Schedule(_) | Edit::Gallery(_) => Ok(()),
            Edit::Master(_) => {
                let layers = self.layers.iter().map(|(&number, layer)| (number, &layer.settings)).collect();
                condition.check(Some(&Whole {
                    settings: &self.settings,
                    layers,
                    outputs: self.outputs.iter().collect(),
                }))
            }
        }
    }

    /// Just as it lands: that a call to an item or an event has a page to go to.
    pub fn check_page_on_air(&self, edit: &Edit) -> Result<(), Error> {
        let Edit::Layer(number, edit) = edit else { return Ok(()) };
        let lacks_page = |layer: &LayerDraft| {
            let has_own = layer.settings.source.as_ref().is_some_and(|source| source.page().is_some());
            !has_own
                && layer
                    .status
                    .as_ref()
                    .is_some_and(|status| status.page.as_ref().is_none_or(|page| page.source.is_none()))
        };
        if edit.is_for_page() && self.layers.get(number).is_some_and(lacks_page) {
            Err(no_page(*number))
        } else {
            Ok(())
        }
    }

    /// For edits that are to land later, when other items and events may be on air.
    pub fn forget_item_pages(&mut self) {
        self.layers.values_mut().filter_map(LayerDraft::item_page).for_each(|page| *page = None);
    }

    /// An edit that is refused changes nothing.
    pub fn apply(&mut self, plan: &Plan) -> Result<Effect, Error> {
        match &plan.request.edit {
            Edit::Layer(number, edit) => self.edit_layer(*number, edit, plan),
            Edit::Output(name, edit) => self.edit_output(name, edit),
            Edit::Master(patch) => self.edit_master(patch),
            Edit::Gallery(edit) => self.edit_gallery(edit),
            Edit::Schedule(timetable) => {
                self.schedule_layer = timetable.as_ref().map(|timetable| timetable.schedule.layer);
                if let Some(layer) = self.schedule_layer.map(|number| self.layers.entry(number).or_default())
                {
                    (layer.settings.source, layer.cue, layer.status) = (None, None, None);
                }
                Ok(Effect::default())
            }
        }
    }

    /// As a batch does, which changes nothing if it cannot land.
    pub fn apply_all_or_none(&mut self, plans: &[Arc<Plan>]) {
        let mut after = self.clone();
        if plans.iter().all(|plan| after.apply(plan).is_ok()) {
            *self = after;
        }
    }

    fn edit_layer(&mut self, number: u32, edit: &LayerEdit, plan: &Plan) -> Result<Effect, Error> {
        let mut layer = match (self.layers.get(&number), edit) {
            (Some(layer), _) => layer.clone(),
            (None, LayerEdit::Put(..) | LayerEdit::TakeOver { .. } | LayerEdit::Cue(_)) => {
                LayerDraft::default()
            }
            (None, LayerEdit::Make) => {
                self.layers.insert(number, LayerDraft::default());
                return Ok(Effect { opening: Opening::Source(None), ..Effect::default() });
            }
            (None, _) => return Err(no_layer(&self.name, number)),
        };
        let effect = match edit {
            _ if self.schedule_layer != Some(number) => layer.apply(number, edit, plan)?,
            _ if edit.is_for_page() => layer.call_item(edit)?,
            LayerEdit::Put(new, _) if new.source.is_none() => {
                layer.apply(number, &LayerEdit::Set(new.clone()), plan)?
            }
            LayerEdit::Make | LayerEdit::Set(_) | LayerEdit::Patch(..) | LayerEdit::PatchAsOne(_) => {
                Some(layer.apply(number, edit, plan)?)
                    .filter(|effect| effect.layer.source.is_none())
                    .ok_or_else(|| scheduled(number))?
            }
            _ => return Err(scheduled(number)),
        };
        effect.layer.check_helpers(number)?;
        match edit {
            LayerEdit::Delete(_) => self.layers.remove(&number),
            _ => self.layers.insert(number, layer),
        };
        Ok(effect)
    }

    fn edit_output(&mut self, name: &str, edit: &OutputEdit) -> Result<Effect, Error> {
        let old = self.outputs.get(name).ok_or_else(|| no_output(&self.name, name));
        let mut new = match edit {
            OutputEdit::Put(output) => check_name("", name).map(|()| Output::clone(output))?,
            OutputEdit::Patch(patch) => patched(old?, patch.clone())?,
            OutputEdit::Delete => {
                return old.map(drop).map(|()| self.outputs.remove(name)).map(|_| Effect::default());
            }
        };
        new.unmask(self.outputs.get(name))?;
        let is_same = self.outputs.insert(name.into(), new.clone()).is_some_and(|old| old == new);
        Ok(Effect {
            opening: if is_same { Opening::Nothing } else { Opening::Output(new) },
            ..Effect::default()
        })
    }

    fn edit_master(&mut self, patch: &Patch) -> Result<Effect, Error> {
        let fields = patch.fields.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        if let Some(field) = fields.into_iter().find(|name| {
            matches!(*name, "layers" | "outputs" | "schedule" | "scenes" | "macros" | "highlights")
        }) {
            return Err(Invalid::new(
                field,
                "cannot be patched this way in a batch; give each its own request",
            )
            .into());
        }
        let new = patched(&self.settings, patch.fields.clone())?.filled_in();
        if signal(&new) != signal(&self.settings) || new.device != self.settings.device {
            let reason = "a batch cannot change a channel's format, clock, epoch, device or audio channels, since that \
                          restarts it; change those on their own";
            return Err(Invalid::new("", reason).into());
        }
        if let Some((name, _)) =
            self.outputs.iter().find(|(_, output)| needs_new_encoders(output, &self.settings, &new))
        {
            let reason = format!(
                "a batch cannot remove a bus that output `{name}` takes, or change its layout or language; do that on its own"
            );
            return Err(Invalid::new("buses", reason).into());
        }
        self.settings = new.clone();
        Ok(Effect { master: Some(new), ..Effect::default() })
    }
}

/// All that an encoder depends on: what the frames are, and how they are numbered.
pub fn signal(channel: &settings::Channel) -> impl PartialEq + use<> {
    (Raster { linear_blend: false, ..channel.raster() }, channel.sound_format(), channel.clock, channel.epoch)
}

/// Whether it does if its channel changes like this.
pub fn needs_new_encoders(output: &Output, before: &settings::Channel, after: &settings::Channel) -> bool {
    output.is_enabled()
        && (signal(before) != signal(after)
            || output.sound_tracks(before).ok() != output.sound_tracks(after).ok())
}

fn scheduled(number: u32) -> Error {
    Error::conflict(format!(
        "layer {number} belongs to the schedule; use POST …/schedule/override to put another source on it, or delete the schedule"
    ))
}
