//! Where a standby's sources have lately been, frame by frame, to compare with what the active server tells of a frame.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use lamina_model::marks::{Place, ScheduleMark};

use crate::stage::{Changed, Stage};

const KEPT_FRAMES: usize = 256;
/// After the last replica that came.
const KEPT_FOR: Duration = Duration::from_secs(5);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct SchedulePlace {
    pub mark: ScheduleMark,
    /// Until then, the mark may not say where it is about to be.
    pub is_settled: bool,
}

impl SchedulePlace {
    /// Each server keeps a log of its own.
    pub fn new(mark: ScheduleMark, is_settled: bool) -> Self {
        Self { mark: ScheduleMark { logged_to: None, ..mark }, is_settled }
    }
}

#[derive(Clone)]
pub struct Places {
    /// Each with whether it is paused.
    pub layers: BTreeMap<u32, (Option<Place>, bool)>,
    pub schedule: Option<SchedulePlace>,
}

impl Places {
    fn of(Stage { engine, .. }: &Stage) -> Self {
        Self {
            layers: engine
                .layer_numbers()
                .filter_map(|number| Some((number, engine.place(number)?)))
                .collect(),
            schedule: engine
                .scheduler()
                .map(|scheduler| SchedulePlace::new(scheduler.mark(), scheduler.is_settled())),
        }
    }
}

#[derive(Default)]
pub(crate) struct History {
    followed_at: Option<Instant>,
    places: VecDeque<(u64, Places)>,
    /// The frame before which each part last changed in a way that the active server may not have told of yet.
    moved: BTreeMap<Changed, u64>,
}

impl History {
    /// Just before a frame is made.
    pub fn note_places(&mut self, stage: &Stage) {
        if self.followed_at.is_none_or(|at| at.elapsed() > KEPT_FOR) {
            return *self = Self::default();
        }
        self.note_own_moves(stage);
        self.places.push_back((stage.frame, Places::of(stage)));
        self.places.drain(..self.places.len().saturating_sub(KEPT_FRAMES));
    }

    /// After the clock has had its turn, and before any command has.
    pub fn note_own_moves(&mut self, stage: &Stage) {
        if self.followed_at.is_some() {
            self.moved.extend(stage.changed.iter().map(|part| (part.clone(), stage.frame)));
        }
    }

    /// What it says of that part so far no longer holds.
    pub fn note_move(&mut self, stage: &Stage, part: Changed) {
        self.moved.insert(part, stage.frame.saturating_sub(1));
    }

    /// Until it has a history again, it counts as in its place.
    pub fn forget_layer(&mut self, layer: u32) {
        self.places.iter_mut().for_each(|(_, places)| drop(places.layers.remove(&layer)));
    }

    pub fn has_moved_since(&self, frame: u64, part: &Changed) -> bool {
        self.moved.get(part).is_some_and(|&moved| moved >= frame)
    }

    /// The first call starts the history.
    pub fn places_at(&mut self, stage: &Stage, frame: u64, is_at_rest: bool) -> Option<Places> {
        self.followed_at = Some(Instant::now());
        if is_at_rest && stage.frame == frame {
            return Some(Places::of(stage));
        }
        self.places.iter().rfind(|(its, _)| *its == frame).map(|(_, places)| places.clone())
    }
}
