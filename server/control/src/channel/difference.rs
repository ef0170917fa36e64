//! The requests that take a channel from what it is to what a document says.

use std::collections::{BTreeMap, BTreeSet};

use lamina_channel::Snapshot;
use lamina_edits::{Edit, GalleryEdit, LayerEdit, Patch, Request, signal};
use lamina_library::Measures;
use lamina_model::Error;
use lamina_model::settings::{ChannelDocument, Cue, Layer, Source, Transition};
use lamina_model::status::ChannelReport;
use lamina_schedule::Playhead;
use serde_json::json;

/// For its schedule, its layers and its scenes. If the document `is_whole`, having no schedule removes it.
pub(super) fn requests(
    measures: &Measures,
    (snapshot, old): (&Snapshot, &ChannelReport),
    (new, is_whole): (&mut ChannelDocument, bool),
    patch: Option<&Patch>,
) -> Result<Vec<Request>, Error> {
    let (playhead, saved) = (snapshot.playhead(), &snapshot.gallery.saved);
    let gallery =
        Some(saved.replaced_by(std::mem::take(&mut new.gallery))?).filter(|gallery| *gallery != **saved);
    let after = match new.schedule.take() {
        Some(schedule) => {
            let prepare = if is_whole { Playhead::prepare_stored } else { Playhead::prepare };
            Some(prepare(&playhead, &old.name, measures, schedule).map_err(|error| error.under("schedule"))?)
        }
        None => playhead.timetable.clone().filter(|_| !is_whole),
    };
    // It opens sources for the channel as that was when it was put.
    let is_outdated = after.is_some() && signal(&old.settings) != signal(&new.settings);
    let is_same =
        after.as_ref().map(std::sync::Arc::as_ptr) == playhead.timetable.as_ref().map(std::sync::Arc::as_ptr);
    let own_layer = after.as_ref().map(|timetable| timetable.schedule.layer);
    let mut layers = layer_requests(old, new, patch);
    layers.retain(|request| !matches!(request.edit, Edit::Layer(number, LayerEdit::Delete(_)) if Some(number) == own_layer));
    layers.extend(gallery.map(|gallery| Edit::Gallery(GalleryEdit::Replace(gallery.into())).into()));
    Ok((!is_same || is_outdated).then(|| Edit::Schedule(after).into()).into_iter().chain(layers).collect())
}

/// One for each layer that differs, or that a patch names.
fn layer_requests(old: &ChannelReport, new: &ChannelDocument, patch: Option<&Patch>) -> Vec<Request> {
    let before: BTreeMap<_, _> =
        old.layers.iter().map(|(&number, layer)| (number, layer.settings.clone())).collect();
    let after = new.layers.as_ref().unwrap_or(&before);
    let is_redrawn = |layer: &Layer| {
        layer.source.as_ref().is_some_and(Source::is_drawn) && signal(&old.settings) != signal(&new.settings)
    };
    let request = |&number: &u32| {
        let own = patch.and_then(|patch| {
            Some(Patch {
                fields: patch.fields.get("layers")?.get(number.to_string())?.clone(),
                tween: patch.tween,
            })
        });
        let edit = match (before.get(&number), after.get(&number)) {
            (_, None) => LayerEdit::Delete(Transition::default()),
            // A patch stays one, since the layer may change before its turn comes.
            (Some(old), Some(new)) if !is_redrawn(new) => match own {
                Some(patch) => LayerEdit::Patch(patch, None),
                None => (old != new).then(|| LayerEdit::Set(Box::new(new.clone())))?,
            },
            (_, Some(new)) => LayerEdit::Put(Box::new(new.clone()), Transition::default()),
        };
        Some(Edit::Layer(number, edit).into())
    };
    before.keys().chain(after.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(request).collect()
}

/// One for each cue that differs, as far as a reply shows, on the layers that stay.
pub(super) fn cue_requests(
    old: &ChannelReport,
    new: &ChannelDocument,
    mut cues: BTreeMap<u32, Cue>,
) -> Vec<Request> {
    let stays = |number: &u32| new.layers.as_ref().is_none_or(|layers| layers.contains_key(number));
    let mut edits = Vec::new();
    for (&number, cued) in old
        .layers
        .iter()
        .filter_map(|(number, layer)| Some((number, layer.next.as_ref().filter(|_| stays(number))?)))
    {
        match cues.get(&number) {
            None => edits.push((number, LayerEdit::Uncue)),
            Some(cue) if json!(cue) == json!(cued.settings) => drop(cues.remove(&number)),
            Some(_) => {}
        }
    }
    edits.extend(cues.into_iter().map(|(number, cue)| (number, LayerEdit::Cue(Box::new(cue)))));
    edits.into_iter().map(|(number, edit)| Edit::Layer(number, edit).into()).collect()
}
