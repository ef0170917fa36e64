//! Prepares edits on the caller's thread, and hands them to the channel's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_channel::{Applied, Changes, Command, Gate, Snapshot, When};
use lamina_edits::{Edit, GalleryEdit, LayerEdit, OutputEdit, Request, Step};
use lamina_model::Error;
use lamina_model::settings::{Invalid, Layer, Source};
use lamina_model::status::{LayerReport, OutputReport, SwitcherStatus};
use lamina_outputs::{OutputMonitor, give_new_name};
use lamina_sources::suspect_of_feed;
use parking_lot::MutexGuard;

use super::Channel;
use crate::layer_queue::{LayerTurn, SWITCHER};

const OUTPUT_WAITS: Duration = Duration::from_secs(1);

/// What an edit was aimed at, just after it.
pub struct Edited {
    /// The layer, cue or output was not there before.
    pub created: bool,
    pub layer: Option<LayerReport>,
    pub output: Option<OutputReport>,
    pub switcher: SwitcherStatus,
}

/// While they are kept, other changes to the same things wait.
pub(crate) struct Turns<'a> {
    pub _settings: Option<MutexGuard<'a, ()>>,
    pub layers: Vec<LayerTurn<'a>>,
}

impl Turns<'_> {
    pub fn cancel_overtaken(&self) {
        self.layers.iter().for_each(LayerTurn::cancel_overtaken);
    }
}

impl Channel {
    /// Returns once it is on air, and a recording that it ends is complete.
    pub fn edit(&self, request: Request) -> Result<Edited, Error> {
        let turns = self.turns([&request])?;
        let mut draft = self.snapshot()?.draft();
        draft.check_condition(&request)?;
        // A layer that is still being made is not there to remove, and must not come later.
        if matches!(request.edit, Edit::Layer(number, LayerEdit::Delete(_)) if !draft.layers.contains_key(&number))
        {
            turns.cancel_overtaken();
        }
        if !request.is_unattended {
            self.try_held_back_again(&request.edit);
        }
        let step = self.preparer.prepare(&mut draft, request)?;
        let checked = self.all_channels.check_steps([(self.name(), &step)].into_iter(), false)?;
        let plan = step.plan.clone();
        turns.cancel_overtaken();
        let (Applied { outcome, created, .. }, after) =
            self.apply(Changes { steps: vec![step], ..Changes::default() })?;
        // Given up before waiting, so that many edits can share one frame.
        drop((turns, checked));
        let closing = outcome?;
        let output =
            if let Edit::Output(name, _) = &plan.request.edit { Some(after.output(name)) } else { None };
        self.store.flush();
        if output.is_none() {
            self.thread.await_on_air(&after);
        }
        self.preparer.outputs.recordings.finish(closing);
        Ok(Edited {
            created,
            layer: plan.request.edit.layer().and_then(|number| after.layer(number)),
            output: output.flatten(),
            switcher: after.switcher.clone(),
        })
    }

    /// Gives the layer as the edit would leave it, and changes nothing.
    pub fn try_layer_edit(&self, number: u32, request: Request) -> Result<Option<Layer>, Error> {
        let mut draft = self.snapshot()?.draft();
        draft.check_condition(&request)?;
        self.preparer.prepare(&mut draft, request)?;
        Ok(draft.layers.remove(&number).map(|layer| layer.settings))
    }

    /// Those to these layers that came `before` then, and are still under way, never land.
    pub fn cancel_changes(&self, before: Instant, layers: impl Fn(u32) -> bool) {
        self.layer_queue.cancel(before, layers);
    }

    pub(crate) fn apply(&self, changes: Changes) -> Result<(Applied, Arc<Snapshot>), Error> {
        self.thread.ask_and_see(|reply| Command::Apply(changes.into(), reply))
    }

    /// A feed or an output that has crashed the server gets another chance when a client puts it.
    fn try_held_back_again(&self, edit: &Edit) {
        let source = match edit {
            Edit::Output(name, OutputEdit::Put(_)) => {
                return lamina_media::Suspect::output(&self.name, name).clear();
            }
            Edit::Layer(_, LayerEdit::Put(layer, _)) => layer.source.as_ref(),
            _ => None,
        };
        if let Some(Source::Stream(stream)) = source {
            suspect_of_feed(stream).clear();
        }
    }

    /// Waits for those who are changing what these requests are aimed at.
    pub(crate) fn turns<'a>(
        &self,
        requests: impl IntoIterator<Item = &'a Request>,
    ) -> Result<Turns<'_>, Error> {
        let mut targets = BTreeMap::<_, Vec<_>>::new();
        for request in requests {
            match request.edit {
                // Whoever sends these holds the lock already.
                Edit::Gallery(GalleryEdit::Replace(_) | GalleryEdit::Restore(..)) => {}
                Edit::Gallery(_) => targets.entry(Some(SWITCHER)).or_default().push(request),
                _ => targets.entry(request.edit.layer()).or_default().push(request),
            }
        }
        let is_output = |request: &&Request| matches!(request.edit, Edit::Output(..));
        // An output is judged again as it lands, so it need not wait for a document whose file hangs.
        let _settings = targets.get(&None).and_then(|own| match own.iter().all(is_output) {
            true => self.settings_lock.try_lock_for(OUTPUT_WAITS),
            false => Some(self.settings_lock.lock()),
        });
        let layers = targets
            .iter()
            .filter_map(|(number, requests)| Some(self.layer_queue.wait_for((*number)?, requests)));
        Ok(Turns { _settings, layers: layers.collect::<Result<_, _>>()? })
    }

    /// Prepares this channel's part of a batch, for the channel as the batches before it will have left it.
    pub(crate) fn prepare_part(
        &self,
        requests: Vec<(usize, Request)>,
        when: When,
        may_be_late: bool,
    ) -> Result<Vec<(usize, Step)>, Error> {
        let snapshot = self.snapshot()?;
        let (time, due, mut draft) = (snapshot.time, snapshot.time.frame_of(when), snapshot.draft());
        if due < time.frame && !may_be_late {
            return Err(too_late(when));
        }
        for (index, request) in &requests {
            draft.check_condition(request).map_err(|error| error.in_request(*index))?;
        }
        snapshot
            .batches
            .iter()
            .take_while(|(frame, _)| *frame <= due)
            .for_each(|(_, plans)| draft.apply_all_or_none(plans));
        let ahead_s = due.saturating_sub(time.frame) as f64 / time.rate.per_second();
        if !matches!(when, When::Next | When::Soon(_)) {
            draft.forget_item_pages();
        }
        let prepare = |(index, request): (usize, Request)| {
            let step = self.preparer.prepare_plan(&mut draft, Arc::new(request.into()), ahead_s);
            Ok((index, step.map_err(|error| error.in_request(index))?))
        };
        requests.into_iter().map(prepare).collect()
    }

    pub(crate) fn withdraw(&self, gate: &Arc<Gate>) -> Vec<(usize, Step)> {
        self.thread.ask(|reply| Command::WithdrawBatch(gate.clone(), reply)).unwrap_or_default()
    }

    /// Those that have stopped, or could not be restored. A recording goes on in a new file.
    pub(crate) fn restart_outputs(&self) -> Result<(), Error> {
        let snapshot = self.snapshot()?;
        let mut encoders = snapshot.encoders.clone();
        let restart = |(name, output): (&String, &Arc<OutputMonitor>)| {
            let (outputs, mut settings) = (&self.preparer.outputs, output.settings.clone());
            give_new_name(&mut settings, &outputs.folder, false);
            let opened =
                outputs.open((name, settings, None), (&self.name, &snapshot.settings), &mut encoders, true);
            let (new, _) = opened.map_err(|error| error.under(format!("outputs.{name}")))?;
            tracing::warn!(channel = self.name, output = name, "restarting an output that had failed");
            self.thread.send(Command::ReplaceOutput(name.clone(), Some(output.clone()), new.into())).map(drop)
        };
        // One that still cannot be opened keeps no other waiting.
        snapshot
            .outputs
            .iter()
            .filter(|(_, output)| output.needs_restart())
            .map(restart)
            .fold(Ok(()), Result::and)
    }
}

pub(crate) fn too_late(when: When) -> Error {
    let (field, time) = match when {
        When::Frame(frame) => ("at_frame", format!("frame {frame}")),
        When::Instant(instant) | When::Soon(instant) => ("at", instant.to_string()),
        When::Next => ("", "its time".into()),
    };
    Error::Conflict(Invalid::new(field, format!("{time} has passed; give a later one, or set apply_late")))
}
