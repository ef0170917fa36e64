//! Runs a macro, as a batch for each frame that it changes something on. So it is stored, followed and canceled as those are.

use std::sync::Arc;

use lamina_channel::When;
use lamina_edits::{Request, parse_request};
use lamina_model::Error;
use lamina_model::settings::{Batch, Clock, Fields, Macro};
use lamina_model::status::MacroRun;
use lamina_sources::frames_ahead;

use crate::channel::edits::Turns;
use crate::station::Station;

/// Time to hand all its batches to the channel.
const LEAD_S: f64 = 0.02;

impl Station {
    /// All is opened first, so a macro that is refused changes nothing.
    pub fn run_macro(&self, channel: &str, name: &str) -> Result<MacroRun, Error> {
        let channel = self.channel(channel)?;
        let (saved, in_step) = (channel.saved::<Macro>(name)?, |index: usize, error: Error| {
            error.under(format!("steps[{index}]"))
        });
        let mut requests = Vec::new();
        for (index, _, request) in saved.requests() {
            let parsed = parse_request(
                &request.method,
                &request.path,
                Fields(request.body.clone()),
                Some(channel.name()),
            );
            requests.push(Request::from(parsed.map_err(|invalid| in_step(index, invalid.into()))?.1));
        }
        let turns = channel.turns(&requests)?;
        let (mut draft, mut batches) = (channel.snapshot()?.draft(), Vec::<(u64, Batch, Vec<_>)>::new());
        let per_second = draft.settings.raster().rate.per_second();
        for ((index, after, written), request) in saved.requests().zip(requests) {
            if batches.last().is_none_or(|(last, ..)| *last != after) {
                batches.push((after, Batch { apply_late: true, ..Batch::default() }, Vec::new()));
            }
            let step = self.services.preparer.prepare_plan(
                &mut draft,
                Arc::new(request.into()),
                after as f64 / per_second,
            );
            let (_, batch, steps) = batches.last_mut().expect("there is one by now");
            steps.push((steps.len(), step.map_err(|error| in_step(index, error))?));
            batch.requests.push(written.clone().into());
        }
        let steps = || batches.iter().flat_map(|(.., steps)| steps).map(|(_, step)| (channel.name(), step));
        let _checked = self.all_channels.check_steps(steps(), false)?;
        let for_pages =
            if steps().any(|(_, step)| step.has_calls()) { frames_ahead(&draft.settings) } else { 0 };
        let lead = if draft.settings.clock == Clock::Manual {
            0
        } else {
            (LEAD_S * per_second).ceil() as u64 + for_pages
        };
        Turns::cancel_overtaken(&turns);
        // What is left of an earlier run would cut this one short.
        let earlier = channel.macro_runs.lock().remove(name);
        earlier.into_iter().flatten().for_each(|id| drop(self.cancel_batch(None, id)));
        let (start, mut run) = (channel.snapshot()?.time.frame + lead, MacroRun { batches: Vec::new() });
        for (after, batch, steps) in batches {
            let batch = Arc::new(Batch { at_frame: Some(start + after), ..batch });
            let landed = self.land_shares(
                (None, batch, channel.name().into()),
                vec![(channel.clone(), steps)],
                Some(When::Frame(start + after)),
                (),
            );
            let report = landed.inspect_err(|_| {
                run.batches.iter().for_each(|earlier| drop(self.cancel_batch(None, earlier.id)))
            })?;
            run.batches.push(report);
        }
        channel.macro_runs.lock().insert(name.into(), run.batches.iter().map(|batch| batch.id).collect());
        self.services.store.flush();
        Ok(run)
    }
}
