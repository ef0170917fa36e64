//! One channel, as the active server of a pair tells it to its standby. A new field needs a default.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_channel::{PastCall, SchedulePlace, Snapshot};
use lamina_engine::LayerSnapshot;
use lamina_model::marks::{BreakMark, Place};
use lamina_model::pair::{ActiveTween, Movement};
use lamina_model::settings::{self, Cue, Gallery, Layer, Output, Schedule, Splice, Switcher, Transition};
use lamina_model::status::LayerState;
use lamina_outputs::{Closings, Numbering};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct ChannelReplica {
    /// All else is as it was just before this frame.
    pub frame: u64,
    pub settings: settings::Channel,
    #[serde(rename = "glides")]
    pub tweens: Vec<ActiveTween>,
    pub layers: BTreeMap<u32, LayerReplica>,
    pub movements: BTreeMap<u32, Movement>,
    pub outputs: BTreeMap<String, Output>,
    pub hls: BTreeMap<String, Vec<Numbering>>,
    #[serde(default)]
    pub hls_closings: BTreeMap<String, Closings>,
    /// Null if it has not changed, or if there is no `schedule_place`.
    pub schedule: Option<Arc<Schedule>>,
    pub schedule_place: Option<SchedulePlace>,
    pub splices: Vec<Splice>,
    /// Null from a release that does not tell.
    pub breaks: Option<Vec<BreakMark>>,
    pub calls: Vec<PastCall>,
    #[serde(default)]
    pub gallery: Arc<Gallery>,
    #[serde(default)]
    pub switcher: Switcher,
    /// While a take of a scene is under way.
    pub scene_transition: Option<Transition>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LayerReplica {
    pub settings: Layer,
    pub cue: Option<Cue>,
    pub applied_frame: u64,
    pub started_frame: u64,
    pub has_failed: bool,
    pub place: Option<Place>,
    pub paused: bool,
}

impl ChannelReplica {
    /// Its schedule is left out if that is as it was at the `known` revision.
    pub fn of(channel: &Snapshot, known: Option<u64>) -> Self {
        let layer = |layer: &LayerSnapshot| LayerReplica {
            settings: (*layer.settings).clone(),
            cue: layer.cue_settings(),
            applied_frame: layer.status.applied_frame,
            started_frame: layer.started_frame,
            has_failed: layer.status.source.state == LayerState::Failed,
            place: layer.place.clone(),
            paused: layer.paused,
        };
        let schedule = channel.schedule.as_ref();
        Self {
            frame: channel.time.frame,
            settings: channel.settings.clone(),
            tweens: channel.tweens.clone(),
            layers: channel.layers.iter().map(|(&number, its)| (number, layer(its))).collect(),
            movements: channel.movements.clone(),
            outputs: channel.output_settings(),
            hls: channel.hls_runs().map(|(name, run)| (name.clone(), run.numbering())).collect(),
            hls_closings: channel.hls_runs().map(|(name, run)| (name.clone(), run.closings())).collect(),
            schedule: schedule
                .filter(|_| known < Some(channel.schedule_revision))
                .map(|it| it.timetable.schedule.clone()),
            schedule_place: schedule
                .map(|schedule| SchedulePlace::new(schedule.mark.clone(), schedule.is_settled)),
            splices: channel.splices.asked_for(),
            breaks: Some(channel.splices.marks()),
            calls: channel.calls.iter().cloned().collect(),
            gallery: channel.gallery.saved.clone(),
            switcher: channel.gallery.switcher.clone(),
            scene_transition: channel.scene_transition.clone(),
        }
    }
}
