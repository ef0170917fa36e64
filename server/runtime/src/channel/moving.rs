//! Moves a channel to another device, between two frames. Pictures belong to a device, so every source is opened again
//! there, at its place. EncoderPool read the host's memory, so outputs run on undisturbed.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_device::OpenDevice;
use lamina_engine::Timetable;
use lamina_gpu::{Analyzer, Compositor};
use lamina_model::Error;
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::Departure;
use lamina_model::settings::{self, Cue, Invalid, Layer};
use lamina_outputs::EncoderPool;

use super::Channel;
use super::driver::Driver;
use crate::edit::sketch::{Effect, Plan, Sketch, signal};
use crate::edit::step::Step;
use crate::edit::{Edit, LayerEdit, Request};

pub(super) struct Move {
    device: Arc<OpenDevice>,
    mixer: Option<(Compositor, Analyzer)>,
    /// As they were opened again.
    layers: BTreeMap<u32, (Layer, Option<Cue>)>,
    /// In place of those of the pending batches.
    pending: Vec<Step>,
    /// With the timetable that it is of.
    mark: Option<(ScheduleMark, Arc<Timetable>)>,
}

fn layers_of(sketch: &Sketch) -> BTreeMap<u32, (Layer, Option<Cue>)> {
    sketch
        .layers
        .iter()
        .map(|(&number, layer)| (number, (layer.settings.clone(), layer.cue.clone())))
        .collect()
}

impl Channel {
    /// Puts the requests that open everything again before the document's own, and gives the channel to prepare them for.
    pub(super) fn prepare_move(
        &self,
        device: Arc<OpenDevice>,
        settings: &settings::Channel,
        requests: &mut Vec<Request>,
    ) -> Result<(Move, (Sketch, EncoderPool)), Error> {
        if let Some(other) = self.shared.sources.router.routed_to(&self.name) {
            let reason = format!(
                "channel `{other}` shows this one, and a route stays on one device; remove that route first"
            );
            return Err(Error::Conflict(Invalid::new("device", reason)));
        }
        let mixer = Some((Compositor::new(&device.device)?, Analyzer::new(&device.device)?));
        let (report, timetable, mut places, batches, encoders) = self.call(|driver| {
            let places = driver
                .engine
                .layer_numbers()
                .filter_map(|number| Some((number, driver.engine.place(number)?)));
            let places = BTreeMap::from_iter(places);
            (
                driver.report(),
                driver.moment().timetable,
                places,
                driver.pending_plans(),
                driver.encoders.pool(),
            )
        })?;
        let sketch = Sketch { device: device.id().into(), ..report.into() };
        let layers = layers_of(&sketch);
        let is_replaced = |number: u32| {
            requests.iter().any(|request| matches!(request.edit, Edit::Layer(its, LayerEdit::Put(..) | LayerEdit::Delete(_)) if its == number))
        };
        // The schedule's layer takes no other edit while it is there, and its LUT and plate must move too.
        let mut edits = Vec::from_iter(timetable.is_some().then_some(Edit::Schedule(None)));
        for (&number, (layer, cue)) in &layers {
            if !is_replaced(number) || sketch.schedule_layer == Some(number) {
                let (place, paused) = places.remove(&number).unwrap_or_default();
                edits.push(Edit::Layer(
                    number,
                    LayerEdit::TakeOver { layer: layer.clone().into(), place, paused },
                ));
                edits.extend(
                    (paused && layer.source.is_some()).then_some(Edit::Layer(number, LayerEdit::Pause)),
                );
            }
            edits.extend(cue.clone().map(|cue| Edit::Layer(number, LayerEdit::Cue(cue.into()))));
        }
        edits.extend(timetable.map(|timetable| Edit::Schedule(Some(timetable))));
        requests.splice(..0, edits.into_iter().map(Request::from));
        let pending = match signal(settings) == signal(&sketch.settings) {
            true => self.prepare_again(Sketch { settings: settings.clone(), ..sketch.clone() }, batches)?,
            // They fail in any case.
            false => Vec::new(),
        };
        Ok((Move { device, mixer, layers, pending, mark: None }, (sketch, encoders)))
    }

    /// The steps of pending batches that may have pictures.
    fn prepare_again(
        &self,
        mut sketch: Sketch,
        batches: Vec<(u64, Vec<Arc<Plan>>)>,
    ) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        for (frame, plans) in batches {
            let mut after = sketch.clone();
            // One that cannot land will change nothing.
            if plans.iter().any(|plan| after.apply(plan).is_err()) {
                continue;
            }
            let ahead_s =
                frame.saturating_sub(sketch.frame) as f64 / sketch.settings.raster().rate.per_second();
            for plan in plans.into_iter().filter(|plan| matches!(plan.request.edit, Edit::Layer(..))) {
                let step = Step::prepare_shared(
                    &self.shared,
                    (&mut sketch, &mut EncoderPool::default()),
                    plan,
                    ahead_s,
                );
                steps.push(step.map_err(|error| {
                    let reason = format!(
                        "the batch that is pending for frame {frame} cannot move: {error}; cancel it first"
                    );
                    Error::Conflict(Invalid::new("device", reason))
                })?);
            }
            sketch = after;
        }
        Ok(steps)
    }
}

impl Move {
    /// As [`Driver::try_steps`], but on the other device.
    pub fn try_steps(&self, driver: &Driver, steps: &[Step]) -> Result<(Vec<Effect>, Sketch), Error> {
        let mut sketch = Sketch { device: self.device.id().into(), ..driver.report().into() };
        if layers_of(&sketch) != self.layers {
            return Err(Error::conflict(
                "a layer changed while it was being opened on the other device; send it again",
            ));
        }
        let effects = steps.iter().map(|step| step.try_on(&mut sketch)).collect::<Result<_, _>>()?;
        Ok((effects, sketch))
    }

    /// The steps must then land.
    pub fn begin(&mut self, driver: &mut Driver, settings: &settings::Channel, steps: &mut [Step]) {
        if signal(settings) != signal(driver.settings()) {
            steps.iter_mut().for_each(Step::forget_frame);
        }
        // As at a restart, so that no secondary event lands because of it.
        self.mark = driver.engine.scheduler_mut().map(|scheduler| {
            scheduler.stop(Departure::Interrupted);
            (scheduler.mark(), scheduler.timetable().clone())
        });
        driver.tell_schedule_news();
        driver.shared.discard(driver.engine.take_scheduler());
        driver.swap_pending(&mut self.pending);
        driver.set_device(self.device.clone(), self.mixer.take().expect("a move lands once"));
    }

    /// As soon as it is back.
    pub fn resume_schedule(&mut self, driver: &mut Driver) {
        if let Some(scheduler) = driver.engine.scheduler_mut()
            && let Some((mark, before)) = self.mark.take()
        {
            scheduler.resume(mark, before);
            driver.resume_break_splices(false);
        }
    }
}
