//! Lands prepared edits, on the channel's thread: at once, or as its part of a batch when that is due.

use std::sync::Arc;

use lamina_library::Reservation;
use lamina_model::Error;
use lamina_model::events::Change;
use lamina_model::settings::Clock;
use lamina_model::status::BatchState;
use lamina_outputs::Recording;
use lamina_sources::frames_ahead;
use lamina_store::StoredBatch;

use super::driver::Driver;
use super::saving::Changed;
use crate::batch::{Gate, When};
use crate::edit::sketch::{Effect, Opening, Plan, Sketch, signal};
use crate::edit::step::Step;
use crate::edit::{Edit, OutputEdit};

/// Each may hold a decoder, and may have to be tried again between two frames.
pub(crate) const MOST_PENDING_STEPS: usize = 512;

/// One channel's share of a batch.
pub(crate) struct Part {
    gate: Arc<Gate>,
    frame: u64,
    /// Each with its place in the batch.
    steps: Vec<(usize, Step)>,
    /// Takes the recordings that it ends. Dropping it says that this part is over.
    closing: flume::Sender<Recording>,
    is_announced: bool,
}

impl Part {
    pub fn new(gate: Arc<Gate>, steps: Vec<(usize, Step)>, closing: flume::Sender<Recording>) -> Self {
        Self { gate, frame: 0, steps, closing, is_announced: false }
    }

    fn try_on(&self, sketch: &mut Sketch) -> Result<(), Error> {
        self.steps.iter().try_for_each(|(index, step)| {
            step.try_on(sketch).map(drop).map_err(|error| error.in_request(*index))
        })
    }
}

impl Driver {
    fn sketch(&self) -> Sketch {
        self.report().into()
    }

    /// Says what each would come to, and the channel after all.
    pub(super) fn try_steps(&self, steps: &[Step]) -> Result<(Vec<Effect>, Sketch), Error> {
        let mut sketch = self.sketch();
        steps.iter().try_for_each(|step| sketch.check_condition(&step.plan.request))?;
        let effects = steps.iter().map(|step| step.try_on(&mut sketch)).collect::<Result<_, _>>()?;
        Ok((effects, sketch))
    }

    /// All or none. Returns the recordings that they end.
    pub fn land_now(&mut self, steps: &mut [Step]) -> Result<Vec<Recording>, Error> {
        let (effects, after) = self.try_steps(steps)?;
        self.make_way(after)?;
        let closing =
            steps.iter_mut().zip(effects).filter_map(|(step, effect)| self.land(step, effect)).collect();
        self.review();
        Ok(closing)
    }

    /// `effect` is what it has just come to.
    pub(super) fn land(&mut self, step: &mut Step, mut effect: Effect) -> Option<Recording> {
        match &step.plan.request.edit {
            Edit::Layer(number, edit) => {
                let (frame, calls) = (self.next_frame(), std::mem::take(&mut effect.calls));
                let command = step.loaded.command(edit, effect, (frame, self.engine.raster().rate));
                let applied = self.engine.apply(*number, command, frame);
                debug_assert!(applied.is_ok(), "the sketch let through what the engine refuses");
                self.note_calls(*number, &calls);
                step.call_page(&mut self.engine, *number, &calls);
                self.tell_happenings();
                None
            }
            Edit::Output(name, OutputEdit::Delete) => self.set_output(name.clone(), None),
            Edit::Output(name, _) => {
                let (output, reservation) =
                    step.loaded.output.take_if(|_| effect.opening != Opening::Nothing)?;
                reservation.into_iter().for_each(Reservation::keep);
                self.set_output(name.clone(), Some(output))
            }
            Edit::Schedule(timetable) => {
                self.set_schedule(timetable.clone().zip(step.loaded.loader.take()));
                None
            }
            Edit::Master(patch) => {
                self.set_settings(effect.master?, &patch.motion());
                self.tell_settings();
                None
            }
        }
    }

    pub(super) fn frame_of(&self, when: When) -> u64 {
        let from = |instant: jiff::Timestamp| {
            let since = self.settings().epoch.and_then(|epoch| instant.duration_since(epoch).try_into().ok());
            self.engine.raster().rate.first_frame_from(since.unwrap_or_default())
        };
        match when {
            When::Soon(instant) if self.settings().clock == Clock::Realtime => from(instant),
            When::Next | When::Soon(_) => self.next_frame(),
            When::Frame(frame) => frame,
            // It is by the system's clock.
            When::Instant(instant) if self.settings().clock == Clock::Realtime => {
                from(instant.checked_sub(self.shared.clock.step()).unwrap_or(instant))
            }
            When::Instant(instant) => from(instant),
        }
    }

    /// How long from now a call to a page can show, unless that is at once.
    pub fn page_lead(&self) -> Option<std::time::Duration> {
        let ahead = frames_ahead(self.settings());
        (ahead > 0).then(|| self.engine.raster().rate.due_after(ahead))
    }

    /// The requests of each batch that will have landed by then.
    pub(super) fn plans_until(&self, frame: u64) -> Vec<Vec<Arc<Plan>>> {
        let parts = self.pending.iter().take_while(|part| part.frame <= frame);
        parts.map(|part| part.steps.iter().map(|(_, step)| step.plan.clone()).collect()).collect()
    }

    /// The requests of each batch that is pending, with its frame.
    pub(super) fn pending_plans(&self) -> Vec<(u64, Vec<Arc<Plan>>)> {
        self.pending.iter().map(|part| part.frame).zip(self.plans_until(u64::MAX)).collect()
    }

    /// Each changes places with the pending step of the same plan.
    pub(super) fn swap_pending(&mut self, steps: &mut [Step]) {
        for (_, own) in self.pending.iter_mut().flat_map(|part| &mut part.steps) {
            if let Some(other) = steps.iter_mut().find(|other| Arc::ptr_eq(&other.plan, &own.plan)) {
                std::mem::swap(own, other);
            }
        }
    }

    /// Returns the frame that it is due on. The part is kept in any case, until it is withdrawn.
    pub fn offer(&mut self, mut part: Part, when: When) -> Result<u64, Error> {
        part.frame = self.frame_of(when);
        if part.frame < self.next_frame() {
            part.gate.miss();
        }
        let frame = part.frame;
        self.pending.insert(self.pending.partition_point(|other| other.frame <= frame), part);
        if self.pending.iter().map(|part| part.steps.len()).sum::<usize>() > MOST_PENDING_STEPS {
            let reason = format!(
                "channel `{}` would have over {MOST_PENDING_STEPS} requests pending; cancel some",
                self.name
            );
            return Err(Error::conflict(reason));
        }
        self.check_shared_batches(None, || self.sketch()).map(|_| frame)
    }

    /// Whether a batch may be canceled, which another may build on.
    pub fn check_without(&self, gate: &Gate) -> Result<(), Error> {
        self.check_shared_batches(Some(gate.id), || self.sketch()).map(drop)
    }

    pub(super) fn withdraw(&mut self, gate: &Arc<Gate>) -> Vec<(usize, Step)> {
        let Some(index) = self.pending.iter().position(|part| Arc::ptr_eq(&part.gate, gate)) else {
            return Vec::new();
        };
        let part = self.pending.remove(index);
        if part.is_announced {
            self.tell_batch(&part.gate);
        }
        self.review();
        part.steps
    }

    /// Whether a batch for the next frame is still being handed to its other channels.
    pub(super) fn awaits_batch(&self) -> bool {
        self.pending.iter().any(|part| part.frame <= self.next_frame() && part.gate.is_gathering())
    }

    /// Just before a frame is made.
    pub(super) fn land_or_miss(&mut self) {
        self.pending
            .iter()
            .take_while(|part| part.frame <= self.next_frame())
            .for_each(|part| part.gate.miss());
        self.land_due();
    }

    /// Lands the parts that are due on the next frame, and lets go of those that have failed.
    pub fn land_due(&mut self) {
        let (frame, count, mut has_new) = (self.next_frame(), self.pending.len(), false);
        for mut part in std::mem::take(&mut self.pending) {
            match part.gate.state() {
                Some(BatchState::Pending | BatchState::Applied) if part.frame <= frame => {
                    self.land_part(&mut part)
                }
                Some(BatchState::Failed) => {}
                // Whoever has missed or canceled it will withdraw it.
                state => {
                    if matches!(state, Some(BatchState::Pending | BatchState::Applied)) {
                        if !std::mem::replace(&mut part.is_announced, true) {
                            has_new = true;
                            self.tell_batch(&part.gate);
                        }
                        let steps = part.steps.iter_mut().map(|(_, step)| step);
                        Step::foretell(steps, &mut self.engine, part.frame - frame);
                    }
                    self.pending.push(part);
                    continue;
                }
            }
            self.note_if_failed(&part.gate);
            self.tell_batch(&part.gate);
            self.shared.discard(part.steps);
        }
        if has_new || self.pending.len() < count {
            self.review();
        }
    }

    fn land_part(&mut self, part: &mut Part) {
        let mut sketch = self.sketch();
        if let Err(error) = part.try_on(&mut sketch.clone()) {
            part.gate.fail(error);
        }
        if !part.gate.land() {
            return;
        }
        for (_, step) in &mut part.steps {
            // One is refused only if a follow-on has overtaken it since another channel landed its own part.
            let closed = step.try_on(&mut sketch).ok().and_then(|effect| self.land(step, effect));
            closed.map(|recording| part.closing.send(recording));
        }
    }

    /// The batches on several channels whose parts here could not land on a channel like that, each with why.
    fn impossible(&self, without: Option<u64>, sketch: impl FnOnce() -> Sketch) -> Vec<(&Gate, Error)> {
        let Some(last) = self.pending.iter().rposition(|part| part.gate.spans_channels) else {
            return Vec::new();
        };
        let (mut sketch, mut found) = (sketch(), Vec::new());
        let restarts = signal(&sketch.settings) != signal(self.settings());
        for part in self.pending[..=last]
            .iter()
            .filter(|part| Some(part.gate.id) != without && !part.gate.has_error())
        {
            let mut after = sketch.clone();
            let outcome = match restarts {
                true => Err(Error::conflict(format!(
                    "channel `{}` has changed its format, clock or epoch",
                    self.name
                ))),
                false => part.try_on(&mut after),
            };
            match outcome {
                Ok(()) => sketch = after,
                Err(error) if part.gate.spans_channels => found.push((&*part.gate, error)),
                Err(_) => {}
            }
        }
        found
    }

    /// The same, unless one of them has landed on another channel.
    pub(super) fn check_shared_batches(
        &self,
        without: Option<u64>,
        sketch: impl FnOnce() -> Sketch,
    ) -> Result<Vec<(&Gate, Error)>, Error> {
        let impossible = self.impossible(without, sketch);
        match impossible.iter().find(|(gate, _)| gate.state() == Some(BatchState::Applied)) {
            Some((gate, _)) => Err(self.must_land(gate)),
            None => Ok(impossible),
        }
    }

    /// Just before a change that will leave the channel so. The batches that it rules out fail first, so that no other
    /// channel can land its part in between.
    pub(super) fn make_way(&self, after: Sketch) -> Result<(), Error> {
        let fail = |(gate, error): (&Gate, Error)| {
            if gate.try_fail(error) { Ok(()) } else { Err(self.must_land(gate)) }
        };
        self.check_shared_batches(None, || after)?.into_iter().try_for_each(fail)
    }

    fn must_land(&self, gate: &Gate) -> Error {
        let frame = self.pending.iter().find(|part| part.gate.id == gate.id).map_or(0, |part| part.frame);
        Error::conflict(format!(
            "batch {} has landed on another channel, and this would keep it from landing on `{}`; send it again after frame {frame}",
            gate.id, self.name
        ))
    }

    /// After a change. A batch on several channels fails as soon as its part here cannot land,
    /// since the others might land theirs before this channel came to it.
    pub(super) fn review(&mut self) {
        self.impossible(None, || self.sketch()).into_iter().for_each(|(gate, error)| gate.fail(error));
    }

    pub(super) fn fail_batches(&mut self, why: &str) {
        self.pending.iter().for_each(|part| part.gate.fail(format!("channel `{}` {why}", self.name)));
        self.land_due();
    }

    pub(super) fn stored_batches(&self) -> Vec<StoredBatch> {
        self.pending
            .iter()
            .filter(|part| part.is_announced)
            .filter_map(|part| part.gate.stored(part.frame))
            .chain(self.saving.failed_batches.iter().cloned())
            .collect()
    }

    /// Otherwise, after a crash, another channel would take it that this one's part had landed, and land its own.
    fn note_if_failed(&mut self, gate: &Gate) {
        let has_failed = gate.spans_channels && gate.state() == Some(BatchState::Failed);
        if let Some(mut stored) = has_failed.then(|| gate.stored(0)).flatten() {
            stored.batch.requests.clear();
            let all = &mut self.saving.failed_batches;
            all.push_back(StoredBatch { has_failed, ..stored });
            all.drain(..all.len().saturating_sub(MOST_PENDING_STEPS));
        }
    }

    fn tell_batch(&mut self, gate: &Gate) {
        self.saving.note(Changed::Batches);
        self.tell(|| Some(Change::BatchChanged { resource: gate.report() }));
    }
}
