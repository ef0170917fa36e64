//! A channel's settings without anything that runs, on which edits are tried.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::settings::{
    self, Check, Cue, FileSource, HtmlSource, Invalid, Layer, Output, PageCall, PlaylistSource, Source,
    check_name, patched,
};
use lamina_model::status::{ChannelReport, SourceStatus};
use parking_lot::Mutex;

use super::{Edit, LayerEdit, OutputEdit, Patch, Request};
use crate::condition::Whole;

#[derive(Clone)]
pub(crate) struct Sketch {
    pub name: String,
    pub settings: settings::Channel,
    pub layers: BTreeMap<u32, LayerSketch>,
    pub outputs: BTreeMap<String, Output>,
    pub schedule_layer: Option<u32>,
    /// The next that the channel makes.
    pub frame: u64,
    /// The id of the one that it runs on.
    pub device: String,
}

#[derive(Clone, Default)]
pub struct LayerSketch {
    pub settings: Layer,
    pub cue: Option<Cue>,
    /// `None` once an edit has moved or replaced the source.
    pub status: Option<SourceStatus>,
}

/// A request, and the last patch that was worked out for it. Patching goes through JSON, which is too slow to
/// do for a whole batch between two frames.
pub(crate) struct Plan {
    pub request: Request,
    patched: Mutex<Option<(Layer, Layer)>>,
}

impl From<Request> for Plan {
    fn from(request: Request) -> Self {
        Self { request, patched: Mutex::default() }
    }
}

/// What must be opened for an edit.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Opening {
    #[default]
    Nothing,
    Source(Option<Source>),
    Reload(FileSource),
    /// A text or a gradient, which takes the place of the last without ending its transition.
    Redraw(Source),
    Seek(FileSource, f64),
    Jump(PlaylistSource, String),
    Output(Output),
}

/// What an edit comes to.
#[derive(Clone, Default)]
pub(crate) struct Effect {
    pub opening: Opening,
    /// Of the LUT and the plate that must be loaded.
    pub asset_paths: [Option<String>; 2],
    pub layer: Layer,
    pub cue: Option<Cue>,
    pub master: Option<settings::Channel>,
    /// For the layer's page.
    pub calls: Vec<PageCall>,
}

impl Effect {
    /// Whether what was opened for this also serves for `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let is_open = match (&self.opening, &other.opening) {
            (_, Opening::Nothing) => true,
            // The new player is told of any other change to the list as it lands.
            (Opening::Jump(ours, _), Opening::Jump(theirs, _)) => ours.watch == theirs.watch,
            (Opening::Seek(ours, _), Opening::Seek(theirs, _))
            | (Opening::Reload(ours), Opening::Reload(theirs)) => ours.decodes_like(theirs),
            (ours, theirs) => ours == theirs,
        };
        is_open
            && self
                .asset_paths
                .iter()
                .zip(&other.asset_paths)
                .all(|(ours, theirs)| theirs.is_none() || ours == theirs)
    }

    fn of(opening: Opening, old: &Layer, layer: Layer) -> Self {
        let (old, new) = (old.asset_paths(), layer.asset_paths());
        let asset_paths = [0, 1].map(|n| new[n].1.filter(|_| new[n] != old[n]).map(String::from));
        Self { opening, asset_paths, layer, ..Self::default() }
    }
}

impl From<ChannelReport> for Sketch {
    fn from(ChannelReport { name, settings, layers, outputs, status }: ChannelReport) -> Self {
        let layers = layers.into_iter().map(|(number, layer)| {
            let cue = layer.next.map(|cue| cue.settings);
            (number, LayerSketch { settings: layer.settings, cue, status: Some(layer.status.source) })
        });
        let outputs = outputs.into_iter().map(|(name, output)| (name, output.settings)).collect();
        Self {
            name,
            settings,
            layers: layers.collect(),
            outputs,
            frame: status.frame,
            device: status.device,
            schedule_layer: status.schedule.map(|schedule| schedule.layer),
        }
    }
}

impl Sketch {
    pub fn check_condition(&self, Request { edit, condition, .. }: &Request) -> Result<(), Error> {
        match edit {
            Edit::Layer(number, LayerEdit::Cue(_) | LayerEdit::Uncue) => {
                condition.check(self.layers.get(number).and_then(|layer| layer.cue.as_ref()))
            }
            Edit::Layer(number, _) => condition.check(self.layers.get(number).map(|layer| &layer.settings)),
            Edit::Output(name, _) => condition.check(self.outputs.get(name)),
            Edit::Schedule(_) => Ok(()),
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

    /// An edit that is refused changes nothing.
    pub fn apply(&mut self, plan: &Plan) -> Result<Effect, Error> {
        match &plan.request.edit {
            Edit::Layer(number, edit) => self.edit_layer(*number, edit, plan),
            Edit::Output(name, edit) => self.edit_output(name, edit),
            Edit::Master(patch) => self.edit_master(patch),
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
                LayerSketch::default()
            }
            (None, LayerEdit::Make) => {
                self.layers.insert(number, LayerSketch::default());
                return Ok(Effect { opening: Opening::Source(None), ..Effect::default() });
            }
            (None, _) => return Err(no_layer(&self.name, number)),
        };
        let effect = match edit {
            _ if self.schedule_layer != Some(number) => layer.apply(number, edit, plan)?,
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
        if let Some((field, _)) = effect.layer.helpers().find(|(_, helper)| *helper == number) {
            return Err(Invalid::new(field, format!("{number} is this layer itself; name another")).into());
        }
        match edit {
            LayerEdit::Delete(_) => self.layers.remove(&number),
            _ => self.layers.insert(number, layer),
        };
        Ok(effect)
    }

    fn edit_output(&mut self, name: &str, edit: &OutputEdit) -> Result<Effect, Error> {
        let old = self.outputs.get(name).ok_or_else(|| no_output(&self.name, name));
        let mut new = match edit {
            OutputEdit::Put(output) | OutputEdit::PutUnattended(output) => {
                check_name("", name).map(|()| output.clone())?
            }
            OutputEdit::Patch(patch) | OutputEdit::PatchUnattended(patch) => patched(old?, patch.clone())?,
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
        if let Some(field) =
            fields.into_iter().find(|name| matches!(*name, "layers" | "outputs" | "schedule"))
        {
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
        self.settings = new.clone();
        Ok(Effect { master: Some(new), ..Effect::default() })
    }
}

impl LayerSketch {
    fn apply(&mut self, number: u32, edit: &LayerEdit, plan: &Plan) -> Result<Effect, Error> {
        let nothing_cued = || nothing_cued(number);
        let effect = match edit {
            LayerEdit::Make => Effect { layer: self.settings.clone(), ..Effect::default() },
            LayerEdit::Put(layer, _) | LayerEdit::TakeOver { layer, .. } => {
                let layer = self.unmasked((**layer).clone())?;
                Effect::of(Opening::Source(layer.source.clone()), &Layer::default(), layer)
            }
            LayerEdit::Set(layer) => self.changing(self.unmasked((**layer).clone())?, false)?,
            LayerEdit::Patch(patch, transition) => {
                self.changing(self.patched(patch, plan)?, transition.is_some())?
            }
            LayerEdit::PatchAsOne(patch) => self.changing(self.patched(patch, plan)?, false)?,
            LayerEdit::Cue(cue) => {
                let mut cue = (**cue).clone();
                cue.source.unmask(self.sources())?;
                let named = cue.onto(&Layer::default());
                self.cue = Some(cue.clone());
                let effect = Effect::of(Opening::Source(named.source.clone()), &Layer::default(), named);
                return Ok(Effect { cue: Some(cue), ..effect });
            }
            LayerEdit::Take => {
                self.status = None;
                let layer = self.cue.take().ok_or_else(nothing_cued)?.onto(&self.settings);
                Effect { layer, ..Effect::default() }
            }
            LayerEdit::Uncue => {
                self.cue.take().ok_or_else(|| nothing_cued().into_not_found())?;
                return Ok(Effect::default());
            }
            LayerEdit::Pause | LayerEdit::Resume if self.settings.source.is_none() => {
                return Err(Error::conflict(format!("layer {number} is empty; give it a source first")));
            }
            LayerEdit::Pause | LayerEdit::Resume | LayerEdit::Delete(_) => return Ok(Effect::default()),
            LayerEdit::Items(edit) => {
                let source = Some(Source::Playlist(Box::new(edit.apply(self.playlist(number)?)?)));
                Effect { layer: Layer { source, ..self.settings.clone() }, ..Effect::default() }
            }
            LayerEdit::Call(call) => {
                let mut page = self.page(number)?.clone();
                page.follow(call);
                page.check()?;
                Effect {
                    layer: Layer { source: Some(Source::Html(page.into())), ..self.settings.clone() },
                    calls: vec![call.clone()],
                    ..Effect::default()
                }
            }
            LayerEdit::RemovePage => {
                self.page(number)?;
                self.changing(Layer { source: None, ..self.settings.clone() }, false)?
            }
            LayerEdit::Jump(id) => Effect {
                opening: Opening::Jump(self.playlist(number)?.clone(), id.clone()),
                layer: self.settings.clone(),
                ..Effect::default()
            },
            LayerEdit::Seek(position_s) => Effect {
                opening: self.seeking(number, *position_s)?,
                layer: self.settings.clone(),
                ..Effect::default()
            },
        };
        if matches!(effect.opening, Opening::Source(_) | Opening::Seek(..)) {
            self.status = None;
        }
        self.settings = effect.layer.clone();
        Ok(effect)
    }

    fn playlist(&self, number: u32) -> Result<&PlaylistSource, Error> {
        self.settings.source.as_ref().and_then(Source::playlist).ok_or_else(|| no_playlist(number))
    }

    fn page(&self, number: u32) -> Result<&HtmlSource, Error> {
        let none = || {
            Error::conflict(format!(
                "layer {number} has no template as its own source; put or take an html source first"
            ))
        };
        self.settings.source.as_ref().and_then(Source::page).ok_or_else(none)
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.settings.source.iter().chain(self.cue.iter().map(|cue| &cue.source))
    }

    /// A feed's URL may come back masked, as it was read from this layer or its cue.
    fn unmasked(&self, mut layer: Layer) -> Result<Layer, Invalid> {
        layer.source.as_mut().map_or(Ok(()), |source| source.unmask(self.sources()))?;
        Ok(layer)
    }

    fn patched(&self, patch: &Patch, plan: &Plan) -> Result<Layer, Invalid> {
        let known = plan.patched.lock().clone();
        if let Some((_, new)) = known.filter(|(old, _)| *old == self.settings) {
            return Ok(new);
        }
        let new = self.unmasked(patched(&self.settings, patch.fields.clone())?)?;
        *plan.patched.lock() = Some((self.settings.clone(), new.clone()));
        Ok(new)
    }

    fn changing(&self, new: Layer, has_transition: bool) -> Result<Effect, Invalid> {
        let pages = [&self.settings, &new]
            .map(|layer| layer.source.as_ref().and_then(Source::page).filter(|_| !has_transition));
        let calls = pages[0].zip(pages[1]).and_then(|(before, after)| after.calls_from(before));
        let size = |layer: &Layer| (layer.rect.width, layer.rect.height, layer.crop);
        let is_resized = size(&self.settings) != size(&new);
        let opening = match (&self.settings.source, &new.source) {
            (before, after) if before == after && has_transition => {
                return Err(Invalid::new(
                    "transition",
                    "needs a change of source; to move settings, use a tween",
                ));
            }
            (Some(Source::Text(_)), Some(text @ Source::Text(_))) if is_resized && !has_transition => {
                Opening::Redraw(text.clone())
            }
            (before, after) if before == after || calls.is_some() => Opening::Nothing,
            (_, after) if has_transition => Opening::Source(after.clone()),
            (Some(Source::Color(_)), Some(Source::Color(_))) => Opening::Nothing,
            (Some(Source::Text(before)), Some(Source::Text(after))) if after.scrolls_on_from(before) => {
                Opening::Nothing
            }
            (
                Some(Source::Text(_) | Source::Gradient(_)),
                Some(after @ (Source::Text(_) | Source::Gradient(_))),
            ) => Opening::Redraw(after.clone()),
            (Some(Source::Playlist(before)), Some(Source::Playlist(after)))
                if before.watch == after.watch =>
            {
                Opening::Nothing
            }
            (Some(Source::File(before)), Some(Source::File(after))) if before.decodes_like(after) => {
                Opening::Nothing
            }
            (Some(Source::File(before)), Some(Source::File(after)))
                if (&before.path, before.folder) == (&after.path, after.folder) =>
            {
                Opening::Reload(after.clone())
            }
            (_, after) => Opening::Source(after.clone()),
        };
        Ok(Effect { calls: calls.unwrap_or_default(), ..Effect::of(opening, &self.settings, new) })
    }

    fn seeking(&self, number: u32, position_s: f64) -> Result<Opening, Error> {
        let Some(Source::File(file)) = &self.settings.source else {
            return Err(Error::conflict(format!("layer {number} is not playing a file, so it cannot seek")));
        };
        if !file.includes(position_s) {
            let reason =
                format!("{position_s} is not between the source's in_s and out_s; change those first");
            return Err(Invalid::new("position_s", reason).into());
        }
        Ok(Opening::Seek(file.clone(), position_s))
    }
}

/// All that an encoder depends on: what the frames are, and how they are numbered.
pub(crate) fn signal(channel: &settings::Channel) -> impl PartialEq + use<> {
    (Raster { linear_blend: false, ..channel.raster() }, channel.audio_channels, channel.clock, channel.epoch)
}

pub(crate) fn no_layer(channel: &str, number: u32) -> Error {
    Error::NotFound(format!("channel `{channel}` has no layer {number}; make it with PUT"))
}

fn scheduled(number: u32) -> Error {
    Error::conflict(format!(
        "layer {number} belongs to the schedule; use POST …/schedule/override to put another source on it, or delete the schedule"
    ))
}

pub(crate) fn no_playlist(number: u32) -> Error {
    Error::conflict(format!("layer {number} is not playing a playlist; give it a source of that type first"))
}

pub(crate) fn no_output(channel: &str, name: &str) -> Error {
    Error::NotFound(format!("channel `{channel}` has no output `{name}`; make it with PUT"))
}

pub(crate) fn nothing_cued(number: u32) -> Error {
    Error::conflict(format!(
        "nothing is cued on layer {number}; cue a source with PUT …/layers/{number}/next"
    ))
}
