//! A schedule's secondary events. Each is prepared as a batch is, a few seconds ahead, and lands when the scheduler
//! says so. That is on its frame even if the file before it turns out shorter than it claimed.

use std::collections::VecDeque;
use std::sync::Arc;

use lamina_engine::{Fired, Scheduler};
use lamina_model::Error;
use lamina_outputs::EncoderPool;

use super::driver::Driver;
use crate::edit::sketch::{Plan, Sketch};
use crate::edit::step::Step;
use crate::runtime::Shared;
use crate::schedule::catch_up::catch_up;
use crate::schedule::{finds_nothing_to_remove, secondary_requests};

/// What can land, and why the rest cannot.
#[derive(Default)]
struct Prepared {
    steps: Vec<Step>,
    faults: Vec<Error>,
    /// A `DELETE` was left out, for want of a target that may yet be there.
    is_partial: bool,
}

impl Prepared {
    fn failed(error: Error) -> Self {
        Self { faults: vec![error], ..Self::default() }
    }
}

/// One that is on time lands whole or not at all, as a batch does.
fn prepare(shared: &Arc<Shared>, fired: &Fired, mut sketch: Sketch, mut encoders: EncoderPool) -> Prepared {
    let Fired::OnTime(secondary) = fired else {
        let (plans, faults) = catch_up(fired, &sketch, &shared.measures.cached());
        let mut prepared = Prepared { faults, ..Prepared::default() };
        for plan in plans {
            let mut after = sketch.clone();
            match Step::prepare(shared, (&mut after, &mut encoders), plan, 0.0) {
                Ok(step) => {
                    prepared.steps.push(step);
                    sketch = after;
                }
                Err(error) => prepared.faults.push(error),
            }
        }
        return prepared;
    };
    let whole = secondary_requests(secondary, &sketch.name).and_then(|requests| {
        let mut prepared = Prepared::default();
        for (index, request) in requests.into_iter().enumerate() {
            if finds_nothing_to_remove(&request.edit, &sketch) {
                prepared.is_partial = true;
                continue;
            }
            let step = Step::prepare(shared, (&mut sketch, &mut encoders), request.into(), 0.0);
            prepared.steps.push(step.map_err(|error| error.in_request(index))?);
        }
        Ok(prepared)
    });
    whole.unwrap_or_else(Prepared::failed)
}

enum Stage {
    Unprepared,
    Preparing(flume::Receiver<Prepared>),
    Prepared(Prepared),
}

struct Waiting {
    secondary: Fired,
    stage: Stage,
    /// It was prepared for the channel as that was expected to be, so a failure gets a second try.
    is_early: bool,
}

#[derive(Default)]
pub(super) struct Secondaries {
    due: VecDeque<Waiting>,
    coming: Vec<Waiting>,
}

impl Secondaries {
    fn pick(&mut self, secondary: Fired) -> Waiting {
        match self.coming.iter().position(|waiting| waiting.secondary == secondary) {
            Some(index) => self.coming.remove(index),
            None => Waiting { secondary, stage: Stage::Unprepared, is_early: false },
        }
    }
}

impl Driver {
    /// Says whether any has landed, and whether one is being prepared.
    pub(super) fn run_secondaries(&mut self) -> (bool, bool) {
        // Those that are due outlive their schedule, since they take its graphics off.
        let found = self
            .engine
            .scheduler_mut()
            .map(|scheduler| (scheduler.take_fired(), scheduler.upcoming().secondary));
        let ((fired, coming), all) = (found.unwrap_or_default(), &mut self.playout.secondaries);
        for secondary in fired {
            let waiting = all.pick(secondary);
            all.due.push_back(waiting);
        }
        let coming = coming.into_iter().map(|(in_frames, secondary)| {
            let mut waiting = all.pick(secondary);
            if let Stage::Prepared(Prepared { steps, .. }) = &mut waiting.stage {
                Step::foretell(steps.iter_mut(), &mut self.engine, in_frames);
            }
            waiting
        });
        let coming = coming.collect();
        let unwanted = std::mem::replace(&mut all.coming, coming);
        if !unwanted.is_empty() {
            self.shared.discard(unwanted);
        }
        for waiting in all.due.iter_mut().chain(&mut all.coming) {
            if let Stage::Preparing(prepared) = &waiting.stage {
                match prepared.try_recv() {
                    Ok(prepared) => waiting.stage = Stage::Prepared(prepared),
                    Err(flume::TryRecvError::Empty) => {}
                    Err(_) => {
                        waiting.stage = Stage::Prepared(Prepared::failed(Error::Internal(
                            "the server's log says why".into(),
                        )))
                    }
                }
            }
        }
        (self.land_secondaries(), self.prepare_secondary())
    }

    fn land_secondaries(&mut self) -> bool {
        let mut has_landed = false;
        while let Some(Waiting {
            secondary,
            stage: Stage::Prepared(Prepared { mut steps, mut faults, is_partial }),
            is_early,
        }) =
            self.playout.secondaries.due.pop_front_if(|first| matches!(first.stage, Stage::Prepared(_)))
        {
            if !steps.is_empty() && !(is_early && (is_partial || !faults.is_empty())) {
                let fault = self.land_now(&mut steps).err();
                has_landed |= fault.is_none();
                faults.extend(fault);
            }
            if is_early && (is_partial || !faults.is_empty()) {
                let again = Waiting { secondary, stage: Stage::Unprepared, is_early: false };
                self.playout.secondaries.due.push_front(again);
            } else {
                let report = |scheduler: &mut Scheduler<_>| {
                    faults.iter().for_each(|error| {
                        scheduler.report_fault(format!("a secondary event failed: {error}"))
                    })
                };
                self.engine.scheduler_mut().into_iter().for_each(report);
            }
            self.shared.discard(steps);
        }
        has_landed
    }

    /// One at a time, since each is for the channel as those before it will leave it. Says whether one is under way.
    fn prepare_secondary(&mut self) -> bool {
        let all = &self.playout.secondaries;
        let in_order = || all.due.iter().chain(&all.coming);
        let Some(index) = in_order().position(|waiting| !matches!(waiting.stage, Stage::Prepared(_))) else {
            return false;
        };
        let Some(Waiting { secondary, stage: Stage::Unprepared, .. }) = in_order().nth(index) else {
            return true;
        };
        let earlier = in_order().take(index).flat_map(|waiting| match &waiting.stage {
            Stage::Prepared(prepared) => &prepared.steps[..],
            _ => &[],
        });
        let earlier: Vec<Arc<Plan>> = earlier.map(|step| step.plan.clone()).collect();
        let (secondary, mut sketch, encoders) =
            (secondary.clone(), Sketch::from(self.report()), self.encoders.pool());
        let prepared = self.shared.errand(move |shared| {
            earlier.iter().for_each(|plan| drop(sketch.apply(plan)));
            prepare(shared, &secondary, sketch, encoders)
        });
        let all = &mut self.playout.secondaries;
        let is_early = index > 0 || all.due.is_empty();
        let waiting = all.due.iter_mut().chain(&mut all.coming).nth(index).expect("it was just found");
        (waiting.stage, waiting.is_early) = (Stage::Preparing(prepared), is_early);
        true
    }
}
