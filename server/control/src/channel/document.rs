//! Making or replacing a channel as a whole. Everything is prepared first and then applied between two
//! frames, so a document lands whole or not at all, and what it leaves unchanged is not disturbed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lamina_channel::{ChannelThread, Command, Rebuild, Services, Snapshot};
use lamina_edits::{Condition, Draft, Edit, Patch};
use lamina_engine::Motion;
use lamina_model::Error;
use lamina_model::settings::{ChannelDocument, ChannelState, Cue, Invalid, patched};
use lamina_model::status::ChannelReport;
use lamina_outputs::{Recording, Recordings};

use super::Channel;
use super::difference::{cue_requests, requests};
use super::edits::Turns;
use super::moving::prepare_move;
use super::rebuild::{prepare_rebuild, settle};
use crate::all_channels::{AllChannels, NewSchedules};

impl Channel {
    /// It is not yet announced. One that `has_run` with these settings is not judged by the limits again.
    pub(crate) fn start(
        name: &str,
        document: ChannelDocument,
        has_run: bool,
        (services, all_channels): (&Services, &Arc<AllChannels>),
    ) -> Result<Self, Error> {
        let settings = settle(
            (&services.preparer, &services.clock),
            document.settings.clone(),
            has_run.then_some(&document.settings),
        )?;
        let (channel, mut document) = (
            Self::new(name, settings.clone(), (services, all_channels))?,
            ChannelDocument { settings, ..document },
        );
        let empty = channel.snapshot()?;
        let requests = requests(channel.measures(), (&empty, &empty.report()), (&mut document, true), None)?;
        let rebuild =
            prepare_rebuild(&channel.preparer, empty.draft(), document, Motion::default(), requests)?;
        let (after, rebuild) = channel.thread.ask(|reply| Command::TryRebuild(rebuild, reply))?;
        let _checked = all_channels.check_channel(after?, &schedules_of(name, &rebuild))?;
        channel.thread.ask(|reply| Command::Rebuild(rebuild, reply))?.0?;
        Ok(channel)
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
            let settings = old.settings.with_usual_blend_left_out();
            let new = patched(&ChannelDocument { schedule, settings, ..old }, patch.fields.clone())?;
            // Here they are missing only if the patch has removed them.
            let (layers, outputs) =
                (Some(new.layers.unwrap_or_default()), Some(new.outputs.unwrap_or_default()));
            Ok((
                ChannelDocument { layers, outputs, gallery: new.gallery.clone().whole(), ..new },
                names_schedule,
            ))
        });
        change?.commit()
    }

    pub(crate) fn state(&self) -> Result<ChannelState, Error> {
        let snapshot = self.snapshot()?;
        let (report, playhead) = (snapshot.report(), snapshot.playhead());
        let cues = report
            .layers
            .iter()
            .filter_map(|(&number, layer)| Some((number, layer.next.as_ref()?.settings.clone())));
        let schedule = playhead.timetable.map(|timetable| (*timetable.schedule).clone());
        Ok(ChannelState {
            cues: cues.collect(),
            document: ChannelDocument { schedule, ..document_of(&report, &snapshot) },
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
        let lock = self.settings_lock.lock();
        let before = self.snapshot()?;
        let report = before.report();
        condition.check(Some(&report))?;
        let (mut new, is_whole) = change(document_of(&report, &before))?;
        new.settings = settle((&self.preparer, &self.clock), new.settings, Some(&report.settings))?;
        let mut requests = requests(self.measures(), (&before, &report), (&mut new, is_whole), patch)?;
        requests.extend(cues.into_iter().flat_map(|cues| cue_requests(&report, &new, cues)));
        let (motion, device) =
            (patch.map(Patch::motion).unwrap_or_default(), self.preparer.sources.devices.of(&new.settings)?);
        if device.id() != report.status.device {
            let numbers =
                BTreeSet::from_iter(report.layers.keys().chain(new.layers.iter().flat_map(BTreeMap::keys)));
            let turns = numbers
                .into_iter()
                .map(|&number| self.layer_queue.wait_for(number, &[]))
                .collect::<Result<_, _>>()?;
            let (moving, draft) =
                prepare_move(&self.preparer, &*self.snapshot()?, (device, &new.settings), &mut requests)?;
            let mut rebuild = prepare_rebuild(&self.preparer, draft, new, motion, requests)?;
            rebuild.moving = Some(moving);
            return Ok(Prepared {
                channel: self,
                rebuild,
                turns: Turns { _settings: Some(lock), layers: turns },
            });
        }
        // Of just the layers that change, so that opening their files delays no take on another.
        let turns = Turns {
            _settings: Some(lock),
            ..self.turns(requests.iter().filter(|request| request.edit.layer().is_some()))?
        };
        let snapshot = self.snapshot()?;
        condition.check(Some(&snapshot.report()))?;
        Ok(Prepared {
            channel: self,
            rebuild: prepare_rebuild(&self.preparer, snapshot.draft(), new, motion, requests)?,
            turns,
        })
    }
}

/// A change that is ready to land. Dropping it changes nothing.
pub(crate) struct Prepared<'a> {
    channel: &'a Channel,
    rebuild: Box<Rebuild>,
    turns: Turns<'a>,
}

impl Prepared<'_> {
    /// Whether it could still land, with the channel as it would then be.
    pub fn check(self) -> Result<(Self, Draft), Error> {
        let Self { channel, rebuild, turns } = self;
        let (after, rebuild) = channel.thread.ask(|reply| Command::TryRebuild(rebuild, reply))?;
        Ok((Self { channel, rebuild, turns }, after?))
    }

    pub fn schedules(&self) -> NewSchedules {
        schedules_of(&self.channel.name, &self.rebuild)
    }

    pub fn land(self) -> Result<NewDocument, Error> {
        let Self { channel, rebuild, turns } = self;
        turns.cancel_overtaken();
        let ((closing, _), snapshot) =
            channel.thread.ask_and_see(|reply| Command::Rebuild(rebuild, reply))?;
        channel.preparer.sources.router.set_device(&channel.name, snapshot.device.id());
        Ok(NewDocument { thread: channel.thread.clone(), snapshot, closing: closing? })
    }

    pub fn commit(self) -> Result<ChannelReport, Error> {
        let (checked, after) = self.check()?;
        let channel = checked.channel;
        let landed = channel
            .all_channels
            .check_channel(after, &checked.schedules())
            .and_then(|_checked| checked.land())?;
        channel.store.flush();
        landed.wait(&channel.preparer.outputs.recordings);
        channel.report()
    }
}

/// One that has landed, and shows from the next frame.
pub(crate) struct NewDocument {
    thread: Arc<ChannelThread>,
    snapshot: Arc<Snapshot>,
    closing: Vec<Recording>,
}

impl NewDocument {
    /// Returns once it is on air, and the recordings that it ends are complete.
    pub fn wait(self, recordings: &Recordings) {
        self.thread.await_on_air(&self.snapshot);
        recordings.finish(self.closing);
    }
}

fn schedules_of(channel: &str, rebuild: &Rebuild) -> NewSchedules {
    let schedules = rebuild.steps.iter().filter_map(|step| match &step.plan.request.edit {
        Edit::Schedule(timetable) => Some(timetable.as_ref().map(|timetable| timetable.schedule.clone())),
        _ => None,
    });
    schedules.map(|schedule| (channel.into(), schedule)).collect()
}

fn document_of(report: &ChannelReport, snapshot: &Snapshot) -> ChannelDocument {
    let layers = report.layers.iter().map(|(&number, layer)| (number, layer.settings.clone()));
    let outputs = report.outputs.iter().map(|(name, output)| (name.clone(), output.settings.clone()));
    let (layers, outputs) = (Some(layers.collect()), Some(outputs.collect()));
    ChannelDocument {
        settings: report.settings.clone(),
        layers,
        outputs,
        schedule: None,
        gallery: snapshot.gallery.saved.document(),
    }
}
