//! Prepares edits on the caller's thread, and hands them to the channel's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_model::Error;
use lamina_model::status::{LayerReport, OutputReport};
use parking_lot::MutexGuard;

use super::Channel;
use super::layer_turns::LayerTurn;
use crate::batch::{Gate, When, too_late};
use crate::edit::sketch::Sketch;
use crate::edit::step::Step;
use crate::edit::{Edit, LayerEdit, Request};

/// How long the removal of a layer waits for the changes before it.
const REMOVE_WITHIN: Duration = Duration::from_millis(500);

/// What an edit was aimed at, just after it.
pub struct Edited {
    /// The layer, cue or output was not there before.
    pub created: bool,
    pub layer: Option<LayerReport>,
    pub output: Option<OutputReport>,
}

impl Channel {
    /// Returns once it is on air, and a recording that it ends is complete.
    pub fn edit(&self, request: Request) -> Result<Edited, Error> {
        let (turns, overtakes) = match request.edit {
            Edit::Layer(number, LayerEdit::Delete(_)) => {
                match self.layer_turns.wait_within(number, REMOVE_WITHIN) {
                    None => ((None, None), Some((self.layer_turns.clone(), number))),
                    turn => ((None, turn), None),
                }
            }
            _ => ((Some(self.turns([&request])), None), None),
        };
        let (report, mut encoders) = self.call(|driver| (driver.report(), driver.encoders.pool()))?;
        let mut sketch = Sketch::from(report);
        sketch.check_condition(&request)?;
        // A layer that is still being made is not there to remove, and must not come later.
        if let Some((turns, number)) =
            overtakes.as_ref().filter(|(_, number)| !sketch.layers.contains_key(number))
        {
            turns.supersede(*number);
        }
        let mut steps = [Step::prepare(&self.shared, (&mut sketch, &mut encoders), request.into(), 0.0)?];
        // A recording cannot end while its encoder is held here.
        drop(encoders);
        // The steps come back, so that what was not used is closed on this thread.
        let (landed, _) = self.call(move |driver| {
            let plan = steps[0].plan.clone();
            let look = |driver: &super::Driver| match &plan.request.edit {
                Edit::Layer(number, _) => (driver.engine.layer(*number), None),
                Edit::Output(name, _) => (None, driver.output(name)),
                Edit::Master(_) | Edit::Schedule(_) => (None, None),
            };
            let created = match (&plan.request.edit, look(driver)) {
                (Edit::Layer(_, LayerEdit::Cue(_)), (layer, _)) => {
                    layer.is_none_or(|layer| layer.next.is_none())
                }
                (_, (layer, output)) => layer.is_none() && output.is_none(),
            };
            let landed = driver.land_now(&mut steps).map(|closing| {
                overtakes.into_iter().for_each(|(turns, number)| turns.supersede(number));
                let (layer, output) = look(driver);
                let on_air = (!matches!(plan.request.edit, Edit::Output(..))).then(|| driver.on_air());
                (Edited { created, layer, output }, closing, on_air)
            });
            (landed, steps)
        })?;
        // Given up before waiting, so that many edits can share one frame.
        drop(turns);
        let (edited, closing, on_air) = landed?;
        self.shared.store.flush();
        on_air.map(|on_air| on_air.recv());
        self.shared.outputs.recordings.finish(closing);
        Ok(edited)
    }

    /// Waits until nobody else is changing what these requests are aimed at.
    pub(crate) fn turns<'a>(
        &self,
        requests: impl IntoIterator<Item = &'a Request>,
    ) -> (Option<MutexGuard<'_, ()>>, Vec<LayerTurn<'_>>) {
        let mut targets = BTreeMap::<_, Vec<_>>::new();
        for request in requests {
            let number = if let Edit::Layer(number, _) = request.edit { Some(number) } else { None };
            targets.entry(number).or_default().push(request);
        }
        let encoder_turn = targets.contains_key(&None).then(|| self.encoder_turn.lock());
        let layer_turns = targets.into_iter().filter_map(|(number, requests)| {
            let turn = self.layer_turns.wait_for(number?);
            requests.iter().for_each(|request| drop(request.is_superseded.set(turn.is_superseded.clone())));
            Some(turn)
        });
        (encoder_turn, layer_turns.collect())
    }

    /// Prepares this channel's part of a batch, for the channel as the batches before it will have left it.
    pub(crate) fn prepare_part(
        &self,
        requests: Vec<(usize, Request)>,
        when: Option<When>,
        may_be_late: bool,
    ) -> Result<Vec<(usize, Step)>, Error> {
        let when = when.unwrap_or(When::Next);
        let (report, mut encoders, due, earlier) = self.call(move |driver| {
            let due = driver.frame_of(when);
            (driver.report(), driver.encoders.pool(), due, driver.plans_until(due))
        })?;
        let ahead = match due.checked_sub(report.status.frame) {
            None if !may_be_late => return Err(too_late(when)),
            ahead => ahead.unwrap_or(0),
        };
        let ahead_s = ahead as f64 / report.settings.raster().rate.per_second();
        let mut sketch = Sketch::from(report);
        for (index, request) in &requests {
            sketch.check_condition(request).map_err(|error| error.in_request(*index))?;
        }
        earlier.iter().for_each(|plans| sketch.apply_all_or_none(plans));
        let prepare = |(index, request): (usize, Request)| {
            let step = Step::prepare(&self.shared, (&mut sketch, &mut encoders), request.into(), ahead_s);
            Ok((index, step.map_err(|error| error.in_request(index))?))
        };
        requests.into_iter().map(prepare).collect()
    }

    pub(crate) fn withdraw(&self, gate: &Arc<Gate>) -> Vec<(usize, Step)> {
        let gate = gate.clone();
        self.call(move |driver| driver.withdraw(&gate)).unwrap_or_default()
    }
}
