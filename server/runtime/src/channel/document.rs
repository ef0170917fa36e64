//! Making or replacing a channel as a whole. Everything is prepared first and then applied between two
//! frames, so a document lands whole or not at all, and what it leaves unchanged is not disturbed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lamina_engine::Command;
use lamina_gpu::Picture;
use lamina_model::format::Raster;
use lamina_model::settings::{self, ChannelDocument, Clock, Invalid, Layer, Output, Source};
use lamina_model::status::ChannelReport;

use super::driver::Driver;
use super::turns::Turn;
use super::{Channel, Turns};
use crate::folder::Draft;
use crate::output::{Encoders, LiveOutput, Recording};
use crate::runtime::Shared;
use crate::{Error, source, spawn};

/// Requests that may wait for the channel's thread. Further callers wait to join them.
const MAILBOX: usize = 256;

struct Plan {
    settings: settings::Channel,
    layers: Vec<(u32, Command<Picture>)>,
    outputs: Vec<(String, Option<LiveOutput>)>,
    encoders: Encoders,
}

impl Channel {
    pub(crate) fn start(name: &str, document: ChannelDocument, shared: Arc<Shared>) -> Result<Self, Error> {
        let settings = settle(&shared, document.settings.clone(), None)?;
        let nothing = ChannelDocument { settings: settings.clone(), layers: None, outputs: None };
        let (plan, drafts) =
            Plan::new(&shared, &nothing, Encoders::default(), ChannelDocument { settings, ..document })?;
        let mut driver = Driver::new(name, plan.settings.clone(), &shared)?;
        plan.apply(&mut driver);
        let (mailbox, jobs) = flume::bounded(MAILBOX);
        spawn("channel", move || driver.run(&jobs))?;
        drafts.into_iter().for_each(Draft::keep);
        let encoder_turn = Default::default();
        Ok(Self { name: name.into(), shared, mailbox, layer_turns: Turns::default(), encoder_turn })
    }

    /// `change` is given the channel with all that is on it.
    pub fn change(
        &self,
        change: impl FnOnce(&ChannelDocument) -> Result<ChannelDocument, Invalid>,
    ) -> Result<ChannelReport, Error> {
        let turn = self.encoder_turn.lock();
        let ChannelReport { settings, layers, outputs, .. } = self.report()?;
        let mut old = ChannelDocument {
            settings,
            layers: Some(layers.into_iter().map(|(number, layer)| (number, layer.settings)).collect()),
            outputs: Some(outputs.into_iter().map(|(name, output)| (name, output.settings)).collect()),
        };
        let mut new = change(&old)?;
        new.settings = settle(&self.shared, new.settings, Some(&old.settings))?;
        let layer_turns = self.narrow_to_changed_layers(&mut old, &mut new);
        let (plan, drafts) =
            Plan::new(&self.shared, &old, self.call(|driver| driver.encoders.clone())?, new)?;
        let (closing, on_air) = self.call(|driver| (plan.apply(driver), driver.on_air()))?;
        drafts.into_iter().for_each(Draft::keep);
        drop((turn, layer_turns));
        let _ = on_air.recv();
        Recording::finish(closing)?;
        self.report()
    }

    /// Takes the turns of just the layers that change, so that opening their files delays no take on another,
    /// and reads them again, since they may have changed while it waited.
    fn narrow_to_changed_layers(
        &self,
        old: &mut ChannelDocument,
        new: &mut ChannelDocument,
    ) -> Vec<Turn<'_, u32>> {
        let before = old.layers.take().unwrap_or_default();
        let after = new.layers.get_or_insert_with(|| before.clone());
        let is_changed = |number: &u32| {
            before.get(number) != after.get(number)
                || needs_redrawing(&before[number], &old.settings, &new.settings)
        };
        let changed: BTreeSet<u32> = before.keys().chain(after.keys()).copied().filter(is_changed).collect();
        after.retain(|number, _| changed.contains(number));
        let turns = changed.iter().map(|&number| self.layer_turns.wait_for(number)).collect();
        old.layers = Some(
            changed.iter().filter_map(|&number| Some((number, self.layer(number).ok()?.settings))).collect(),
        );
        turns
    }
}

/// Fills in the defaults, the epoch among them.
fn settle(
    shared: &Shared,
    new: settings::Channel,
    old: Option<&settings::Channel>,
) -> Result<settings::Channel, Invalid> {
    let epoch = new
        .epoch
        .or(old.and_then(|old| old.epoch))
        .unwrap_or_else(|| shared.clock.snapped_now(new.raster().rate));
    if new.clock == Clock::Realtime && epoch > shared.clock.now() {
        return Err(Invalid::new(
            "epoch",
            format!("{epoch} is still to come; a real-time channel needs one in the past"),
        ));
    }
    Ok(settings::Channel { epoch: Some(epoch), ..new.filled_in() })
}

impl Plan {
    fn new(
        shared: &Shared,
        old: &ChannelDocument,
        encoders: Encoders,
        new: ChannelDocument,
    ) -> Result<(Self, Vec<Draft>), Error> {
        let mut plan = Self { settings: new.settings, layers: Vec::new(), outputs: Vec::new(), encoders };
        if let Some(layers) = new.layers {
            plan.prepare_layers(shared, old, layers)?;
        }
        let before = old.outputs.clone().unwrap_or_default();
        let after = new.outputs.unwrap_or_else(|| before.clone());
        let restarts = signal(&old.settings) != signal(&plan.settings);
        let drafts = plan.prepare_outputs(shared, before, after, restarts)?;
        Ok((plan, drafts))
    }

    fn prepare_layers(
        &mut self,
        shared: &Shared,
        channel: &ChannelDocument,
        new: BTreeMap<u32, Layer>,
    ) -> Result<(), Error> {
        let mut old = channel.layers.clone().unwrap_or_default();
        for (number, mut layer) in new {
            let (before, blame) = (old.remove(&number), |error: Error| error.under(number).under("layers"));
            if let Some(source) = &mut layer.source {
                source
                    .unmask(before.iter().flat_map(|before| &before.source))
                    .map_err(|invalid| blame(invalid.into()))?;
            }
            let command =
                match before.filter(|before| !needs_redrawing(before, &channel.settings, &self.settings)) {
                    Some(before) if before == layer => continue,
                    Some(before) if before.source == layer.source => Command::Change(layer),
                    _ => {
                        let player = source::open(shared, layer.source.as_ref(), &self.settings.raster());
                        Command::Put(layer, player.map_err(blame)?)
                    }
                };
            self.layers.push((number, command));
        }
        self.layers.extend(old.into_keys().map(|number| (number, Command::Remove)));
        Ok(())
    }

    fn prepare_outputs(
        &mut self,
        shared: &Shared,
        mut old: BTreeMap<String, Output>,
        new: BTreeMap<String, Output>,
        restarts: bool,
    ) -> Result<Vec<Draft>, Error> {
        if restarts {
            self.encoders = Encoders::default();
        }
        let mut drafts = Vec::new();
        for (name, settings) in new {
            match (old.remove(&name).is_some_and(|before| before == settings), &settings) {
                (true, _) if !restarts => continue,
                (true, Output::File(_)) => {
                    let reason = format!(
                        "output `{name}` is recording, and cannot follow a change of format, clock or epoch; delete it first"
                    );
                    return Err(Error::conflict(reason));
                }
                _ => {}
            }
            let opened = LiveOutput::open(settings, &self.settings, &mut self.encoders, shared);
            let (output, draft) = opened.map_err(|error| error.under(&name).under("outputs"))?;
            drafts.extend(draft);
            self.outputs.push((name, Some(output)));
        }
        self.outputs.extend(old.into_keys().map(|name| (name, None)));
        Ok(drafts)
    }

    fn apply(self, driver: &mut Driver) -> Vec<Recording> {
        driver.set_settings(self.settings);
        let frame = driver.next_frame();
        for (number, command) in self.layers {
            driver
                .engine
                .apply(number, command, frame)
                .expect("the layers have not changed since the plan was made");
        }
        driver.encoders = self.encoders;
        self.outputs.into_iter().filter_map(|(name, output)| driver.set_output(name, output)).collect()
    }
}

/// Bars are drawn for the channel's raster.
fn needs_redrawing(layer: &Layer, old: &settings::Channel, new: &settings::Channel) -> bool {
    matches!(layer.source, Some(Source::Bars(_))) && old.raster().packed() != new.raster().packed()
}

/// All that an encoder depends on: what the frames are, and how they are numbered.
fn signal(channel: &settings::Channel) -> impl PartialEq {
    (Raster { linear_blend: false, ..channel.raster() }, channel.audio_channels, channel.clock, channel.epoch)
}
