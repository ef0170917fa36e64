//! Making or replacing a channel as a whole. Everything is prepared first and then applied between two
//! frames, so a document lands whole or not at all, and what it leaves unchanged is not disturbed.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_engine::Command;
use lamina_gpu::Picture;
use lamina_model::format::Raster;
use lamina_model::settings::{self, ChannelDocument, Clock, Invalid, Layer, Output};
use lamina_model::status::ChannelReport;

use super::driver::Driver;
use super::{Channel, Turns};
use crate::folder::Draft;
use crate::output::{Closing, Encoders, LiveOutput};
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
        let (whole, encoder_turn) = Default::default();
        Ok(Self { name: name.into(), shared, mailbox, whole, layer_turns: Turns::default(), encoder_turn })
    }

    /// `change` is given the channel with all that is on it.
    pub fn change(
        &self,
        change: impl FnOnce(&ChannelDocument) -> Result<ChannelDocument, Invalid>,
    ) -> Result<ChannelReport, Error> {
        let turn = self.whole.write();
        let ChannelReport { settings, layers, outputs, .. } = self.report()?;
        let old = ChannelDocument {
            settings,
            layers: Some(layers.into_iter().map(|(number, layer)| (number, layer.settings)).collect()),
            outputs: Some(outputs.into_iter().map(|(name, output)| (name, output.settings)).collect()),
        };
        let mut new = change(&old)?;
        new.settings = settle(&self.shared, new.settings, Some(&old.settings))?;
        let (plan, drafts) =
            Plan::new(&self.shared, &old, self.call(|driver| driver.encoders.clone())?, new)?;
        let (closing, on_air) = self.call(|driver| (plan.apply(driver), driver.on_air()))?;
        drafts.into_iter().for_each(Draft::keep);
        drop(turn);
        let _ = on_air.recv();
        closing.into_iter().map(|output| output.finish(None)).fold(Ok(()), Result::and)?;
        self.report()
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
            plan.prepare_layers(shared, old.layers.clone().unwrap_or_default(), layers)?;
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
        mut old: BTreeMap<u32, Layer>,
        new: BTreeMap<u32, Layer>,
    ) -> Result<(), Error> {
        for (number, mut layer) in new {
            let (before, blame) = (old.remove(&number), |error: Error| error.under(number).under("layers"));
            if let Some(source) = &mut layer.source {
                source
                    .unmask(before.iter().flat_map(|before| &before.source))
                    .map_err(|invalid| blame(invalid.into()))?;
            }
            let command = match before {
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
            let opened = LiveOutput::open(settings, &self.settings, &mut self.encoders, &shared.recordings);
            let (output, draft) = opened.map_err(|error| error.under(&name).under("outputs"))?;
            drafts.extend(draft);
            self.outputs.push((name, Some(output)));
        }
        self.outputs.extend(old.into_keys().map(|name| (name, None)));
        Ok(drafts)
    }

    fn apply(self, driver: &mut Driver) -> Vec<Closing> {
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

/// All that an encoder depends on: what the frames are, and how they are numbered.
fn signal(channel: &settings::Channel) -> impl PartialEq {
    (Raster { linear_blend: false, ..channel.raster() }, channel.audio_channels, channel.clock, channel.epoch)
}
