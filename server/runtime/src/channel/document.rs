//! Making or replacing a channel as a whole. Everything is prepared first and then applied between two
//! frames, so a document lands whole or not at all, and what it leaves unchanged is not disturbed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lamina_common::{about, contain, spawn};
use lamina_engine::Motion;
use lamina_library::Reservation;
use lamina_model::Error;
use lamina_model::settings::{self, ChannelDocument, ChannelState, Clock, Cue, Invalid, Output, patched};
use lamina_model::status::ChannelReport;
use lamina_outputs::{EncoderPool, LiveOutput, Recording};
use parking_lot::MutexGuard;

use super::difference::{cue_requests, requests};
use super::driver::Driver;
use super::layer_turns::LayerTurn;
use super::moving::Move;
use super::{Channel, Mailbox};
use crate::condition::Condition;
use crate::edit::sketch::{Effect, Sketch, signal};
use crate::edit::step::Step;
use crate::edit::{Edit, Patch, Request};
use crate::limits::check_count;
use crate::runtime::Shared;

/// Requests that may wait for the channel's thread. Further callers wait to join them.
const MAILBOX: usize = 256;

struct Rebuild {
    settings: settings::Channel,
    motion: Motion,
    steps: Vec<Step>,
    outputs: Vec<(String, Option<LiveOutput>)>,
    reservations: Vec<Reservation>,
    moving: Option<Move>,
}

impl Channel {
    pub(crate) fn start(name: &str, document: ChannelDocument, shared: Arc<Shared>) -> Result<Self, Error> {
        let settings = settle(&shared, document.settings.clone(), None)?;
        let mut driver = Driver::new(name, settings.clone(), shared.clone())?;
        let mut document = ChannelDocument { settings, ..document };
        let requests = requests(&shared, (&driver.report(), driver.moment()), (&mut document, true), None)?;
        let sketch = (driver.report().into(), EncoderPool::default());
        Rebuild::new(&shared, sketch, document, Motion::default(), requests)?.apply(&mut driver)?;
        // Opening its files took time, which is not the channel's to make up.
        driver.join_grid();
        let ((mailbox, jobs), loudness, device) =
            (flume::bounded(MAILBOX), driver.loudness(), driver.last_device.clone());
        let pulse = driver.pulse.clone();
        let _about = about::channel(name);
        spawn("channel", move || {
            // Apart, so that the callers that are still queued are told even after a panic.
            let _ = contain("channel", || driver.run(&jobs));
            jobs.drain();
        })?;
        let (layer_turns, encoder_turn) = Default::default();
        Ok(Self {
            name: name.into(),
            shared,
            device,
            mailbox: Mailbox(mailbox),
            loudness,
            pulse,
            layer_turns,
            encoder_turn,
        })
    }

    /// A merge patch over the channel with all that is on it.
    pub fn patch(&self, patch: Patch, condition: &Condition) -> Result<ChannelReport, Error> {
        let names_schedule = patch.fields.get("schedule").is_some();
        let change = self.prepare_change(condition, Some(&patch), None, |old| {
            // It may be huge.
            let schedule = names_schedule
                .then(|| self.schedule().ok())
                .flatten()
                .map(|report| (*report.settings).clone());
            let new = patched(&ChannelDocument { schedule, ..old }, patch.fields.clone())?;
            // Here they are missing only if the patch has removed them.
            let (layers, outputs) =
                (Some(new.layers.unwrap_or_default()), Some(new.outputs.unwrap_or_default()));
            Ok((ChannelDocument { layers, outputs, ..new }, names_schedule))
        });
        change?.commit()
    }

    pub(crate) fn state(&self) -> Result<ChannelState, Error> {
        let (report, moment) = self.call(|driver| (driver.report(), driver.moment()))?;
        let cues = report
            .layers
            .iter()
            .filter_map(|(&number, layer)| Some((number, layer.next.as_ref()?.settings.clone())));
        let schedule = moment.timetable.map(|timetable| (*timetable.schedule).clone());
        Ok(ChannelState {
            cues: cues.collect(),
            document: ChannelDocument { schedule, ..document_of(&report) },
        })
    }

    /// `change` is given the channel without its schedule. It gives the new one, and whether having no schedule in
    /// that means to remove it. `cues`, if given, replace all.
    pub(crate) fn prepare_change(
        &self,
        condition: &Condition,
        patch: Option<&Patch>,
        cues: Option<BTreeMap<u32, Cue>>,
        change: impl FnOnce(ChannelDocument) -> Result<(ChannelDocument, bool), Invalid>,
    ) -> Result<Prepared<'_>, Error> {
        let turn = self.encoder_turn.lock();
        let (report, moment) = self.call(|driver| (driver.report(), driver.moment()))?;
        condition.check(Some(&report))?;
        let (mut new, is_whole) = change(document_of(&report))?;
        new.settings = settle(&self.shared, new.settings, Some(&report.settings))?;
        let mut requests = requests(&self.shared, (&report, moment), (&mut new, is_whole), patch)?;
        requests.extend(cues.into_iter().flat_map(|cues| cue_requests(&report, &new, cues)));
        let motion = patch.map(Patch::motion).unwrap_or_default();
        let device = self.shared.devices.of(&new.settings)?;
        if device.id() != report.status.device {
            let numbers = report.layers.keys().chain(new.layers.iter().flat_map(BTreeMap::keys));
            let layer_turns = BTreeSet::from_iter(numbers)
                .into_iter()
                .map(|&number| self.layer_turns.wait_for(number))
                .collect();
            let (moving, sketch) = self.prepare_move(device, &new.settings, &mut requests)?;
            let rebuild = Rebuild {
                moving: Some(moving),
                ..Rebuild::new(&self.shared, sketch, new, motion, requests)?
            };
            return Ok(Prepared { channel: self, rebuild, turns: (turn, layer_turns) });
        }
        // Of just the layers that change, so that opening their files delays no take on another.
        let (_, layer_turns) =
            self.turns(requests.iter().filter(|request| matches!(request.edit, Edit::Layer(..))));
        let (report, encoders) = self.call(|driver| (driver.report(), driver.encoders.pool()))?;
        condition.check(Some(&report))?;
        let rebuild = Rebuild::new(&self.shared, (report.into(), encoders), new, motion, requests)?;
        Ok(Prepared { channel: self, rebuild, turns: (turn, layer_turns) })
    }
}

/// A change that is ready to land. Dropping it changes nothing.
pub(crate) struct Prepared<'a> {
    channel: &'a Channel,
    rebuild: Rebuild,
    turns: (MutexGuard<'a, ()>, Vec<LayerTurn<'a>>),
}

/// A change that shows from the next frame.
pub(crate) struct Landing {
    on_air: flume::Receiver<()>,
    closing: Vec<Recording>,
}

impl Landing {
    /// Returns once it is on air, and the recordings that it ends are complete.
    pub fn wait(self, shared: &Shared) {
        let _ = self.on_air.recv();
        shared.outputs.recordings.finish(self.closing);
    }
}

impl Prepared<'_> {
    /// Whether it could still land, with the channel as it would then be.
    pub fn check(self) -> Result<(Self, Sketch), Error> {
        let Self { channel, rebuild, turns } = self;
        let (after, rebuild) = channel.call(move |driver| {
            let check = |(_, after): (_, Sketch)| {
                driver.check_shared_batches(None, || after.clone()).map(drop).map(|()| after)
            };
            (rebuild.try_on(driver).and_then(check), rebuild)
        })?;
        Ok((Self { channel, rebuild, turns }, after?))
    }

    pub fn land(self) -> Result<Landing, Error> {
        let Self { channel, mut rebuild, turns } = self;
        let (closing, on_air, device, _) = channel
            .call(move |driver| (rebuild.apply(driver), driver.on_air(), driver.device.clone(), rebuild))?;
        channel.shared.sources.router.set_device(&channel.name, device.id());
        drop(turns);
        Ok(Landing { on_air, closing: closing? })
    }

    pub fn commit(self) -> Result<ChannelReport, Error> {
        let (channel, landing) = (self.channel, self.land()?);
        channel.shared.store.flush();
        landing.wait(&channel.shared);
        channel.report()
    }
}

fn document_of(report: &ChannelReport) -> ChannelDocument {
    let layers = report.layers.iter().map(|(&number, layer)| (number, layer.settings.clone()));
    let outputs = report.outputs.iter().map(|(name, output)| (name.clone(), output.settings.clone()));
    let (layers, outputs) = (Some(layers.collect()), Some(outputs.collect()));
    ChannelDocument { settings: report.settings.clone(), layers, outputs, schedule: None }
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
    let raster = new.raster();
    let is_resized =
        old.is_none_or(|old| (old.raster().width, old.raster().height) != (raster.width, raster.height));
    if is_resized {
        shared.limits().check_format(&raster)?;
    }
    if is_resized || old.is_some_and(|old| old.device != new.device) {
        // A float mix, and packed frames on their way out.
        shared.limits().check_memory(
            &shared.devices.of(&new)?.device,
            32 * raster.width as usize * raster.height as usize,
        )?;
    }
    Ok(new)
}

impl Rebuild {
    fn new(
        shared: &Arc<Shared>,
        (mut sketch, mut encoders): (Sketch, EncoderPool),
        new: ChannelDocument,
        motion: Motion,
        requests: Vec<Request>,
    ) -> Result<Self, Error> {
        let limits = shared.limits();
        check_count(
            "layers",
            (sketch.layers.len(), new.layers.as_ref().map_or(0, BTreeMap::len)),
            limits.layers,
        )?;
        check_count(
            "outputs",
            (sketch.outputs.len(), new.outputs.as_ref().map_or(0, BTreeMap::len)),
            limits.outputs,
        )?;
        let restarts = signal(&sketch.settings) != signal(&new.settings);
        if restarts {
            encoders = EncoderPool::default();
        }
        sketch.settings = new.settings.clone();
        let prepare = |request: Request| {
            let part = match request.edit {
                Edit::Layer(number, crate::LayerEdit::Cue(_)) => format!("cues.{number}"),
                Edit::Layer(number, _) => format!("layers.{number}"),
                _ => "schedule".into(),
            };
            let step = Step::prepare(shared, (&mut sketch, &mut encoders), request.into(), 0.0);
            step.map_err(|error| error.under(part))
        };
        let steps = requests.into_iter().map(prepare).collect::<Result<_, _>>()?;
        let mut rebuild = Self {
            settings: new.settings,
            motion,
            steps,
            outputs: Vec::new(),
            reservations: Vec::new(),
            moving: None,
        };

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
            let opened = shared.outputs.open(
                (&name, settings),
                (&sketch.name, &rebuild.settings),
                &mut encoders,
                false,
            );
            let (output, reservation) = opened.map_err(|error| error.under(&name).under("outputs"))?;
            rebuild.reservations.extend(reservation);
            rebuild.outputs.push((name, Some(output)));
        }
        rebuild.outputs.extend(old.into_keys().map(|name| (name, None)));
        Ok(rebuild)
    }

    fn try_on(&self, driver: &Driver) -> Result<(Vec<Effect>, Sketch), Error> {
        let (effects, mut after) = match &self.moving {
            Some(moving) => moving.try_steps(driver, &self.steps)?,
            None => driver.try_steps(&self.steps)?,
        };
        after.settings = self.settings.clone();
        for (name, output) in &self.outputs {
            after.outputs.remove(name);
            after
                .outputs
                .extend(output.as_ref().map(|output| (name.clone(), output.monitor.settings.clone())));
        }
        Ok((effects, after))
    }

    fn apply(&mut self, driver: &mut Driver) -> Result<Vec<Recording>, Error> {
        let (effects, after) = self.try_on(driver)?;
        driver.make_way(after)?;
        driver.saving.is_deferred = false;
        if let Some(moving) = &mut self.moving {
            moving.begin(driver, &self.settings, &mut self.steps);
        }
        let differs = *driver.settings() != self.settings;
        driver.set_settings(self.settings.clone(), &self.motion);
        for (step, effect) in self.steps.iter_mut().zip(effects) {
            driver.land(step, effect);
            self.moving.iter_mut().for_each(|moving| moving.resume_schedule(driver));
        }
        self.reservations.drain(..).for_each(Reservation::keep);
        let closing =
            self.outputs.drain(..).filter_map(|(name, output)| driver.set_output(name, output)).collect();
        driver.review();
        if differs {
            driver.tell_settings();
        }
        Ok(closing)
    }
}
