//! Prepares a channel's move to another device. Pictures belong to a device, so every source is opened again there, at
//! its place. Encoders can read the host's memory, so outputs run on undisturbed.

use std::sync::Arc;

use lamina_channel::{Move, Snapshot, layers_and_cues};
use lamina_device::OpenDevice;
use lamina_edits::{Draft, Edit, LayerEdit, Plan, Preparer, Request, Step, signal};
use lamina_gpu::{Analyzer, Compositor};
use lamina_model::Error;
use lamina_model::settings::{self, Invalid};

/// Puts the requests that open everything again before the document's own, and gives the channel to prepare them for.
pub(super) fn prepare_move(
    preparer: &Preparer,
    channel: &Snapshot,
    (device, settings): (Arc<OpenDevice>, &settings::Channel),
    requests: &mut Vec<Request>,
) -> Result<(Move, Draft), Error> {
    if let Some(other) = preparer.sources.router.routed_to(&channel.name).first() {
        let reason = format!(
            "channel `{other}` shows this one, and a route stays on one device; remove that route first"
        );
        return Err(Error::Conflict(Invalid::new("device", reason)));
    }
    let mixer = Some((Compositor::new(&device.device)?, Analyzer::new(&device.device)?));
    let (timetable, mut places) = (channel.playhead().timetable, channel.places());
    let draft = Draft { device: device.id().into(), ..channel.draft() };
    let layers = layers_and_cues(&draft);
    let is_replaced = |number: u32| {
        requests.iter().any(|request| matches!(request.edit, Edit::Layer(its, LayerEdit::Put(..) | LayerEdit::Delete(_)) if its == number))
    };
    // The schedule's layer takes no other edit while it is there, and its LUT and plate must move too.
    let mut edits = Vec::from_iter(timetable.is_some().then_some(Edit::Schedule(None)));
    for (&number, (layer, cue)) in &layers {
        if !is_replaced(number) || draft.schedule_layer == Some(number) {
            let (place, paused) = places.remove(&number).unwrap_or_default();
            edits.push(Edit::Layer(
                number,
                LayerEdit::TakeOver { layer: layer.clone().into(), place, paused },
            ));
            edits.extend((paused && layer.source.is_some()).then_some(Edit::Layer(number, LayerEdit::Pause)));
        }
        edits.extend(cue.clone().map(|cue| Edit::Layer(number, LayerEdit::Cue(cue.into()))));
    }
    edits.extend(timetable.map(|timetable| Edit::Schedule(Some(timetable))));
    requests.splice(..0, edits.into_iter().map(Request::from));
    let pending = match signal(settings) == signal(&draft.settings) {
        true => prepare_again(
            preparer,
            Draft { settings: settings.clone(), ..draft.clone() },
            channel.batches.clone(),
        )?,
        // They fail in any case.
        false => Vec::new(),
    };
    Ok((Move { device, mixer, layers, pending }, draft))
}

/// The steps of pending batches that may have pictures.
fn prepare_again(
    preparer: &Preparer,
    mut draft: Draft,
    batches: Vec<(u64, Vec<Arc<Plan>>)>,
) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::new();
    for (frame, plans) in batches {
        let mut after = draft.clone();
        // One that cannot land will change nothing.
        if plans.iter().any(|plan| after.apply(plan).is_err()) {
            continue;
        }
        let ahead_s = frame.saturating_sub(draft.frame) as f64 / draft.settings.raster().rate.per_second();
        for plan in
            plans.into_iter().filter(|plan| matches!(plan.request.edit, Edit::Layer(..) | Edit::Gallery(_)))
        {
            let step = preparer.prepare_plan(&mut draft, plan, ahead_s);
            steps.push(step.map_err(|error| {
                let reason = format!(
                    "the batch that is pending for frame {frame} cannot move: {error}; cancel it first"
                );
                Error::Conflict(Invalid::new("device", reason))
            })?);
        }
        draft = after;
    }
    Ok(steps)
}
