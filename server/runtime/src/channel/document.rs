//! Making or replacing a channel as a whole. Everything is prepared first and then applied between two
//! frames, so a document lands whole or not at all, and what it leaves unchanged is not disturbed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lamina_engine::Motion;
use lamina_model::settings::{
    self, ChannelDocument, Clock, Invalid, Layer, Output, Source, Transition, patched,
};
use lamina_model::status::ChannelReport;

use super::driver::Driver;
use super::{Channel, Mailbox, Turns};
use crate::edit::{Edit, LayerEdit, Patch, Request, Sketch, Step, signal};
use crate::folder::Draft;
use crate::output::{Encoders, LiveOutput, Place, Recording};
use crate::runtime::Shared;
use crate::{Condition, Error, spawn};

/// Requests that may wait for the channel's thread. Further callers wait to join them.
const MAILBOX: usize = 256;

struct Rebuild {
    settings: settings::Channel,
    motion: Motion,
    steps: Vec<Step>,
    outputs: Vec<(String, Option<LiveOutput>)>,
    drafts: Vec<Draft>,
}

impl Channel {
    pub(crate) fn start(name: &str, document: ChannelDocument, shared: Arc<Shared>) -> Result<Self, Error> {
        let settings = settle(&shared, document.settings.clone(), None)?;
        let mut driver = Driver::new(name, settings.clone(), shared.clone())?;
        let document = ChannelDocument { settings, ..document };
        let requests = layer_requests(&driver.report(), &document, None);
        let sketch = (driver.report().into(), Encoders::default());
        Rebuild::new(&shared, sketch, document, Motion::default(), requests)?.apply(&mut driver)?;
        // Opening its files took time, which is not the channel's to make up.
        driver.join_grid();
        let ((mailbox, jobs), loudness, device) =
            (flume::bounded(MAILBOX), driver.loudness(), driver.device.clone());
        spawn("channel", move || driver.run(&jobs))?;
        let (layer_turns, encoder_turn) = (Turns::default(), Default::default());
        Ok(Self {
            name: name.into(),
            shared,
            device,
            mailbox: Mailbox(mailbox),
            loudness,
            layer_turns,
            encoder_turn,
        })
    }

    /// A merge patch over the channel with all that is on it.
    pub fn patch(&self, patch: Patch, condition: &Condition) -> Result<ChannelReport, Error> {
        self.change(condition, Some(&patch), |old| {
            let new = patched(old, patch.fields.clone())?;
            // Here they are missing only if the patch has removed them.
            let (layers, outputs) =
                (Some(new.layers.unwrap_or_default()), Some(new.outputs.unwrap_or_default()));
            Ok(ChannelDocument { layers, outputs, ..new })
        })
    }

    pub(crate) fn change(
        &self,
        condition: &Condition,
        patch: Option<&Patch>,
        change: impl FnOnce(&ChannelDocument) -> Result<ChannelDocument, Invalid>,
    ) -> Result<ChannelReport, Error> {
        let turn = self.encoder_turn.lock();
        let report = self.report()?;
        condition.check(Some(&report))?;
        let mut new = change(&ChannelDocument {
            settings: report.settings.clone(),
            layers: Some(
                report.layers.iter().map(|(&number, layer)| (number, layer.settings.clone())).collect(),
            ),
            outputs: Some(
                report.outputs.iter().map(|(name, output)| (name.clone(), output.settings.clone())).collect(),
            ),
        })?;
        new.settings = settle(&self.shared, new.settings, Some(&report.settings))?;
        let requests = layer_requests(&report, &new, patch);
        let motion = patch.map(Patch::motion).unwrap_or_default();
        // Of just the layers that change, so that opening their files delays no take on another.
        let layer_turns = self.turns(requests.iter().map(|(_, request)| request));
        let (report, encoders) = self.call(|driver| (driver.report(), driver.encoders.clone()))?;
        condition.check(Some(&report))?;
        let mut rebuild = Rebuild::new(&self.shared, (report.into(), encoders), new, motion, requests)?;
        let (closing, on_air, _) =
            self.call(move |driver| (rebuild.apply(driver), driver.on_air(), rebuild))?;
        drop((turn, layer_turns));
        let _ = on_air.recv();
        Recording::finish(closing?)?;
        self.report()
    }
}

/// Fills in the defaults, the epoch among them.
fn settle(
    shared: &Shared,
    new: settings::Channel,
    old: Option<&settings::Channel>,
) -> Result<settings::Channel, Error> {
    let epoch = new
        .epoch
        .or(old.and_then(|old| old.epoch))
        .unwrap_or_else(|| shared.clock.snapped_now(new.raster().rate));
    if new.clock == Clock::Realtime && epoch > shared.clock.now() {
        return Err(Invalid::new(
            "epoch",
            format!("{epoch} is still to come; a real-time channel needs one in the past"),
        )
        .into());
    }
    let device = new.device.clone().or(old.and_then(|old| old.device.clone()));
    let new = settings::Channel { epoch: Some(epoch), device, ..new.filled_in() };
    let wanted = shared.devices.info_for(&new)?.id;
    match old.map(|old| shared.devices.info_for(old)).transpose()? {
        Some(current) if current.id != wanted => {
            let reason =
                format!("the channel runs on {}; to move it, delete it and make it again", current.id);
            Err(Error::Conflict(Invalid::new("device", reason)))
        }
        _ => Ok(new),
    }
}

/// One for each layer that differs, or that a patch names.
fn layer_requests(old: &ChannelReport, new: &ChannelDocument, patch: Option<&Patch>) -> Vec<(u32, Request)> {
    let before: BTreeMap<_, _> =
        old.layers.iter().map(|(&number, layer)| (number, layer.settings.clone())).collect();
    let after = new.layers.as_ref().unwrap_or(&before);
    // Bars are drawn for the channel's raster.
    let is_redrawn = |layer: &Layer| {
        matches!(layer.source, Some(Source::Bars(_)))
            && old.settings.raster().packed() != new.settings.raster().packed()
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
        Some((number, Request { edit: Edit::Layer(number, edit), condition: Condition::default() }))
    };
    before.keys().chain(after.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(request).collect()
}

impl Rebuild {
    fn new(
        shared: &Shared,
        (mut sketch, mut encoders): (Sketch, Encoders),
        new: ChannelDocument,
        motion: Motion,
        layers: Vec<(u32, Request)>,
    ) -> Result<Self, Error> {
        let restarts = signal(&sketch.settings) != signal(&new.settings);
        if restarts {
            encoders = Encoders::default();
        }
        sketch.settings = new.settings.clone();
        let prepare = |(number, request): (u32, Request)| {
            let step = Step::prepare(shared, (&mut sketch, &mut encoders), request.into(), 0.0);
            step.map_err(|error| error.under(number).under("layers"))
        };
        let steps = layers.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let mut rebuild =
            Self { settings: new.settings, motion, steps, outputs: Vec::new(), drafts: Vec::new() };

        let mut old = sketch.outputs;
        for (name, mut settings) in new.outputs.unwrap_or_else(|| old.clone()) {
            settings.unmask(old.get(&name)).map_err(|invalid| invalid.under(&name).under("outputs"))?;
            match (old.remove(&name).is_some_and(|before| before == settings), &settings) {
                (true, _) if !restarts => continue,
                (true, Output::File(_)) => {
                    let reason = format!(
                        "output `{name}` is recording, and cannot follow a change of format, transfer, audio channels, clock or epoch; delete it first"
                    );
                    return Err(Error::conflict(reason));
                }
                _ => {}
            }
            let place = Place { shared, channel_name: &sketch.name, channel: &rebuild.settings, name: &name };
            let opened = LiveOutput::open(settings, &place, &mut encoders);
            let (output, draft) = opened.map_err(|error| error.under(&name).under("outputs"))?;
            rebuild.drafts.extend(draft);
            rebuild.outputs.push((name, Some(output)));
        }
        rebuild.outputs.extend(old.into_keys().map(|name| (name, None)));
        Ok(rebuild)
    }

    fn apply(&mut self, driver: &mut Driver) -> Result<Vec<Recording>, Error> {
        let effects = driver.try_steps(&self.steps)?;
        let differs = *driver.settings() != self.settings;
        driver.set_settings(self.settings.clone(), &self.motion);
        for (step, effect) in self.steps.iter_mut().zip(effects) {
            driver.land(step, effect);
        }
        self.drafts.drain(..).for_each(Draft::keep);
        let closing =
            self.outputs.drain(..).filter_map(|(name, output)| driver.set_output(name, output)).collect();
        driver.review();
        if differs {
            driver.tell_settings();
        }
        Ok(closing)
    }
}
