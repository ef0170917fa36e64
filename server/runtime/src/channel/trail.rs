//! A channel as it was on a frame: now, for a standby to be told; and lately, for a standby to compare with what it is told.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use lamina_model::marks::{Place, ScheduleMark};
use lamina_model::settings::PageCall;
use lamina_model::status::LayerState;
use lamina_outputs::Run;

use super::Channel;
use super::driver::Driver;
use super::saving::Changed;
use crate::replica::{ChannelReplica, LayerReplica, PastCall, SchedulePlace};

const KEPT_FRAMES: usize = 256;
const KEPT_CALLS: usize = 32;
/// After the last replica that came.
const KEPT_FOR: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Places {
    /// Each with whether it is paused.
    pub layers: BTreeMap<u32, (Option<Place>, bool)>,
    pub schedule: Option<SchedulePlace>,
}

#[derive(Default)]
pub(super) struct Trail {
    /// Of its last change or checkpoint, and of its schedule's.
    pub revision: u64,
    pub schedule_revision: u64,
    pub calls: VecDeque<PastCall>,
    followed_at: Option<Instant>,
    places: VecDeque<(u64, Places)>,
    /// The frame before which each part last changed in a way that the active server may not have told of yet.
    moved: BTreeMap<Changed, u64>,
}

impl Driver {
    fn places(&self) -> Places {
        let layers =
            self.engine.layer_numbers().filter_map(|number| Some((number, self.engine.place(number)?)));
        let schedule = self.engine.scheduler().map(|scheduler| SchedulePlace {
            // Each server keeps a log of its own.
            mark: ScheduleMark { logged_to: None, ..scheduler.mark() },
            is_settled: scheduler.is_settled(),
        });
        Places { layers: layers.collect(), schedule }
    }

    /// Just before a frame is made.
    pub(super) fn leave_trail(&mut self) {
        if self.trail.followed_at.is_none_or(|at| at.elapsed() > KEPT_FOR) {
            (self.trail.followed_at, self.trail.places, self.trail.moved) = Default::default();
            return;
        }
        self.note_own_moves();
        self.trail.places.push_back((self.next_frame(), self.places()));
        self.trail.places.drain(..self.trail.places.len().saturating_sub(KEPT_FRAMES));
    }

    /// After the clock has had its turn, and before any request has.
    pub(super) fn note_own_moves(&mut self) {
        if self.trail.followed_at.is_some() {
            let frame = self.next_frame();
            self.trail.moved.extend(self.saving.changed().map(|part| (part.clone(), frame)));
        }
    }

    /// What the trail says of that part so far no longer holds.
    pub(super) fn note_move(&mut self, part: Changed) {
        self.trail.moved.insert(part, self.next_frame().saturating_sub(1));
    }

    /// Until it has a trail again, it counts as in its place.
    pub(super) fn forget_places(&mut self, layer: u32) {
        self.trail.places.iter_mut().for_each(|(_, places)| drop(places.layers.remove(&layer)));
    }

    pub(super) fn has_moved_since(&self, frame: u64, part: &Changed) -> bool {
        !self.is_at_rest() && self.trail.moved.get(part).is_some_and(|&moved| moved >= frame)
    }

    pub(super) fn places_at(&mut self, frame: u64) -> Option<Places> {
        self.trail.followed_at = Some(Instant::now());
        if self.is_at_rest() && self.next_frame() == frame {
            return Some(self.places());
        }
        self.trail.places.iter().rfind(|(its, _)| *its == frame).map(|(_, places)| places.clone())
    }

    pub(super) fn note_calls(&mut self, layer: u32, calls: &[PageCall]) {
        let (frame, past) = (self.next_frame(), &mut self.trail.calls);
        let traceless = calls.iter().filter(|call| matches!(call, PageCall::Next(_) | PageCall::Invoke(_)));
        past.extend(traceless.map(|call| PastCall { frame, layer, call: call.clone() }));
        past.drain(..past.len().saturating_sub(KEPT_CALLS));
    }

    fn replica(&self, known: Option<u64>) -> ChannelReplica {
        let Places { layers: mut places, schedule: schedule_place } = self.places();
        let layers = self.engine.layers().into_iter().map(|(number, layer)| {
            let (place, paused) = places.remove(&number).unwrap_or_default();
            let (applied_frame, has_failed) =
                (layer.status.applied_frame, layer.status.source.state == LayerState::Failed);
            let (settings, cue) = (layer.settings, layer.next.map(|cue| cue.settings));
            (
                number,
                LayerReplica {
                    settings,
                    cue,
                    applied_frame,
                    started_frame: self.engine.started_frame(number),
                    has_failed,
                    place,
                    paused,
                },
            )
        });
        let movements =
            self.engine.layer_numbers().filter_map(|number| Some((number, self.engine.movement(number)?)));
        let scheduler = self.engine.scheduler().filter(|_| known < Some(self.trail.schedule_revision));
        ChannelReplica {
            frame: self.next_frame(),
            settings: self.settings().clone(),
            glides: self.engine.master_tweens(),
            layers: layers.collect(),
            movements: movements.filter(|(_, movement)| *movement != Default::default()).collect(),
            outputs: self
                .outputs
                .iter()
                .map(|(name, output)| (name.clone(), output.monitor.settings.clone()))
                .collect(),
            hls: BTreeMap::new(),
            hls_closings: BTreeMap::new(),
            schedule: scheduler.map(|scheduler| scheduler.timetable().schedule.clone()),
            schedule_place,
            splices: self.splices.asked_for(),
            breaks: Some(self.splices.marks()),
            calls: self.trail.calls.iter().cloned().collect(),
        }
    }

    pub(super) fn hls_runs(&self) -> Vec<(String, std::sync::Arc<Run>)> {
        self.outputs
            .iter()
            .filter_map(|(name, output)| Some((name.clone(), output.monitor.hls.clone()?)))
            .collect()
    }
}

impl Channel {
    /// `None` if it is as it was at the `known` revision, or cannot say.
    pub(crate) fn replica(&self, known: Option<u64>, fresh: bool) -> Option<ChannelReplica> {
        let ask = move |driver: &mut Driver| {
            (fresh || known < Some(driver.trail.revision)).then(|| (driver.replica(known), driver.hls_runs()))
        };
        // One that is stuck would never answer.
        let (replica, runs) = self.fault().is_none().then(|| self.call(ask).ok()?).flatten()?;
        // Here, since an index may be waiting for the disk.
        Some(ChannelReplica {
            hls_closings: runs.iter().map(|(name, run)| (name.clone(), run.closings())).collect(),
            hls: runs.into_iter().map(|(name, run)| (name, run.numbering())).collect(),
            ..replica
        })
    }
}
