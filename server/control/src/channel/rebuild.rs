//! Opens all that a channel's new document needs.

use std::collections::BTreeMap;

use lamina_channel::Rebuild;
use lamina_common::WallClock;
use lamina_edits::{
    Draft, Edit, LayerEdit, Preparer, Request, check_count, check_memory, needs_new_encoders, signal,
};
use lamina_engine::Motion;
use lamina_model::Error;
use lamina_model::settings::{self, ChannelDocument, Clock, Invalid, Output};

/// Fills in the defaults, the epoch among them.
pub(super) fn settle(
    (preparer, clock): (&Preparer, &WallClock),
    new: settings::Channel,
    old: Option<&settings::Channel>,
) -> Result<settings::Channel, Error> {
    let epoch =
        new.epoch.or(old.and_then(|old| old.epoch)).unwrap_or_else(|| clock.snapped_now(new.raster().rate));
    if new.clock == Clock::Realtime && epoch > clock.now() {
        return Err(Invalid::new(
            "epoch",
            format!("{epoch} is still to come; a real-time channel needs one in the past"),
        )
        .into());
    }
    let device = new.device.clone().or(old.and_then(|old| old.device.clone()));
    let new = settings::Channel { epoch: Some(epoch), device, ..new.filled_in() };
    let raster = new.raster();
    let is_resized =
        old.is_none_or(|old| (old.raster().width, old.raster().height) != (raster.width, raster.height));
    if is_resized {
        preparer.limits().check_format(&raster)?;
    }
    if is_resized || old.is_some_and(|old| old.device != new.device) {
        // A float mix, and packed frames on their way out.
        check_memory(&preparer.sources, &new, 32 * raster.width as usize * raster.height as usize)?;
    }
    Ok(new)
}

pub(super) fn prepare_rebuild(
    preparer: &Preparer,
    mut draft: Draft,
    new: ChannelDocument,
    motion: Motion,
    requests: Vec<Request>,
) -> Result<Box<Rebuild>, Error> {
    let limits = preparer.limits();
    check_count("layers", (draft.layers.len(), new.layers.as_ref().map_or(0, BTreeMap::len)), limits.layers)?;
    check_count(
        "outputs",
        (draft.outputs.len(), new.outputs.as_ref().map_or(0, BTreeMap::len)),
        limits.outputs,
    )?;
    if signal(&draft.settings) != signal(&new.settings) {
        draft.encoders = draft.encoders.afresh();
    }
    let old_settings = std::mem::replace(&mut draft.settings, new.settings);
    let prepare = |request: Request| {
        let part = match request.edit {
            Edit::Layer(number, LayerEdit::Cue(_)) => format!("cues.{number}"),
            Edit::Layer(number, _) => format!("layers.{number}"),
            Edit::Gallery(_) => {
                format!("scenes.{}", draft.gallery.switcher.preview.as_deref().unwrap_or_default())
            }
            _ => "schedule".into(),
        };
        preparer.prepare(&mut draft, request).map_err(|error| error.under(part))
    };
    let steps = requests.into_iter().map(prepare).collect::<Result<_, _>>()?;

    let (mut outputs, mut reservations, mut old) = (Vec::new(), Vec::new(), draft.outputs);
    for (name, mut settings) in new.outputs.unwrap_or_else(|| old.clone()) {
        settings.unmask(old.get(&name)).map_err(|invalid| invalid.under(&name).under("outputs"))?;
        let before = old.remove(&name);
        // One that is off is judged when it is switched on.
        if !settings.is_enabled() && before.as_ref() == Some(&settings) {
            continue;
        }
        let tracks = settings.sound_tracks(&old_settings).unwrap_or_default();
        if let Some(track) = tracks.iter().find(|track| draft.settings.version_of(&track.bus).is_none()) {
            let reason = format!("output `{name}` takes `{}`; change or remove that too", track.bus);
            return Err(Invalid::new("buses", reason).into());
        }
        match (before.as_ref() == Some(&settings), &settings) {
            (true, _) if !needs_new_encoders(&settings, &old_settings, &draft.settings) => continue,
            (true, Output::File(_)) => {
                let reason = format!(
                    "output `{name}` is recording, and cannot follow a change of format, transfer, audio channels, clock or epoch, or of its bus's layout or language; delete it first"
                );
                return Err(Error::conflict(reason));
            }
            _ => {}
        }
        let opened = preparer.outputs.open(
            (&name, settings, before.as_ref()),
            (&draft.name, &draft.settings),
            &mut draft.encoders,
            false,
        );
        let (output, reservation) = opened.map_err(|error| error.under(&name).under("outputs"))?;
        reservations.extend(reservation);
        outputs.push((name, Some(output)));
    }
    outputs.extend(old.into_keys().map(|name| (name, None)));
    Ok(Box::new(Rebuild { settings: draft.settings, motion, steps, outputs, reservations, moving: None }))
}
