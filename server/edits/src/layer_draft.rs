//! What each edit of a layer comes to.

use std::sync::Arc;

use lamina_model::Error;
use lamina_model::settings::{
    Check, Cue, HtmlSource, Invalid, Layer, PageCall, PlaylistSource, Source, patched,
};
use lamina_model::status::SourceStatus;

use crate::edit::{LayerEdit, Patch};
use crate::plan::{Effect, Opening, Plan};
use crate::refusals::{no_page, no_playlist, nothing_cued};

#[derive(Clone, Default)]
pub struct LayerDraft {
    pub settings: Layer,
    pub cue: Option<Cue>,
    /// `None` once an edit has moved or replaced the source.
    pub status: Option<SourceStatus>,
}

impl LayerDraft {
    pub(crate) fn apply(&mut self, number: u32, edit: &LayerEdit, plan: &Plan) -> Result<Effect, Error> {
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
                return Ok(self.cue(cue));
            }
            LayerEdit::CallCue(call) => {
                let mut cue = self.cued_page(number)?.clone();
                cue.follow(call)?;
                return Ok(self.cue(cue));
            }
            LayerEdit::RemoveCuedPage => {
                self.cued_page(number)?;
                self.cue = None;
                return Ok(Effect::default());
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
            _ if edit.is_for_page() && self.plays_others() => return self.call_item(edit),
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
            LayerEdit::Jog(_) if !matches!(self.settings.source, Some(Source::Replay(_))) => {
                return Err(Error::conflict(format!(
                    "layer {number} is not playing a replay; to move in a file, use seek"
                )));
            }
            LayerEdit::Jog(_) => return Ok(Effect::default()),
            LayerEdit::Seek(position_s) => Effect {
                opening: self.seeking(number, *position_s)?,
                layer: self.settings.clone(),
                ..Effect::default()
            },
        };
        if matches!(effect.opening, Opening::Source(_) | Opening::Seek(..) | Opening::Jump(..)) {
            self.status = None;
        }
        self.settings = effect.layer.clone();
        Ok(effect)
    }

    fn playlist(&self, number: u32) -> Result<&PlaylistSource, Error> {
        self.settings.source.as_ref().and_then(Source::playlist).ok_or_else(|| no_playlist(number))
    }

    fn page(&self, number: u32) -> Result<&HtmlSource, Error> {
        self.settings.source.as_ref().and_then(Source::page).ok_or_else(|| no_page(number))
    }

    fn cued_page(&self, number: u32) -> Result<&Cue, Error> {
        let none =
            || Error::conflict(format!("layer {number} has no template cued; cue an html source first"));
        self.cue.as_ref().filter(|cue| cue.source.page().is_some()).ok_or_else(none)
    }

    fn cue(&mut self, cue: Cue) -> Effect {
        let named = cue.onto(&Layer::default());
        self.cue = Some(cue.clone());
        Effect {
            cue: Some(cue),
            ..Effect::of(Opening::Source(named.source.clone()), &Layer::default(), named)
        }
    }

    fn plays_others(&self) -> bool {
        match &self.settings.source {
            Some(Source::Stream(stream)) => stream.fallback.is_some(),
            source => matches!(source, Some(Source::Playlist(_))),
        }
    }

    /// The page that is on air as an item, an event or a fallback.
    pub(crate) fn item_page(&mut self) -> Option<&mut Option<Arc<HtmlSource>>> {
        Some(&mut self.status.as_mut()?.page.as_mut()?.source)
    }

    /// It changes no settings. Another item may be on air by the time that it lands, so only then is it refused for want of a page.
    pub(crate) fn call_item(&mut self, edit: &LayerEdit) -> Result<Effect, Error> {
        let call = if let LayerEdit::Call(call) = edit { call.clone() } else { PageCall::Remove };
        let mut item_page = None;
        if let Some(on_air) = self.item_page() {
            item_page = on_air.as_deref().cloned().filter(|_| call != PageCall::Remove);
            item_page.iter_mut().for_each(|page| page.follow(&call));
            item_page.iter().try_for_each(Check::check)?;
            *on_air = item_page.clone().map(Arc::new);
        }
        Ok(Effect { layer: self.settings.clone(), calls: vec![call], item_page, ..Effect::default() })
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
            (Some(Source::Replay(before)), Some(Source::Replay(after)))
                if before.starts_like(after) && !before.has_camera_of(after) =>
            {
                Opening::Angle(after.clone())
            }
            (_, after) if has_transition => Opening::Source(after.clone()),
            (Some(Source::Color(_)), Some(Source::Color(_))) => Opening::Nothing,
            (Some(Source::Replay(before)), Some(Source::Replay(after))) if before.starts_like(after) => {
                Opening::Nothing
            }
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
