//! What the active server of a pair tells its standby: its channels' settings, and where each had got to on one frame.
//!
//! The two may be of different releases during an upgrade, so a new field here needs a default.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use lamina_model::marks::{BreakMark, Place, ScheduleMark};
use lamina_model::pair::{ActiveTween, Movement};
use lamina_model::settings::{
    self, BatchDocument, ChannelDocument, Cue, Layer, Output, PageCall, Schedule, Splice, json_with_secrets,
};
use lamina_outputs::{Closings, Numbering};
use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};

use crate::runtime::Runtime;

pub(crate) const VERSION: u32 = 1;
const WAIT_AT_MOST: Duration = Duration::from_secs(1);

/// Numbers the server's changes.
pub(crate) struct Revisions {
    /// Another start's numbers mean nothing.
    start: i128,
    last: Mutex<u64>,
    changed: Condvar,
}

impl Default for Revisions {
    fn default() -> Self {
        Self { start: Timestamp::now().as_nanosecond(), last: Mutex::default(), changed: Condvar::new() }
    }
}

impl Revisions {
    pub fn next(&self) -> u64 {
        let mut last = self.last.lock();
        *last += 1;
        self.changed.notify_all();
        *last
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Replica {
    pub version: u32,
    /// To ask with next time.
    pub cursor: String,
    /// Null for one that has not changed.
    pub channels: BTreeMap<String, Option<ChannelReplica>>,
    pub batches: Vec<(u64, BatchDocument)>,
    /// Null if they have not changed.
    pub declared: Option<BTreeMap<String, ChannelDocument>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ChannelReplica {
    /// All else is as it was just before this frame.
    pub frame: u64,
    pub settings: settings::Channel,
    pub glides: Vec<ActiveTween>,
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

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SchedulePlace {
    pub mark: ScheduleMark,
    /// Until then, the mark may not say where it is about to be.
    pub is_settled: bool,
}

/// A call to a page that leaves no trace in its settings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastCall {
    pub frame: u64,
    pub layer: u32,
    pub call: PageCall,
}

impl Runtime {
    /// A replica whose cursor is at this revision, or later, has every change that was made before this call.
    pub fn next_revision(&self) -> u64 {
        self.shared.revisions.next()
    }

    /// `None` for a cursor of another start.
    pub fn revision_at(&self, cursor: &str) -> Option<u64> {
        cursor.strip_prefix(&format!("{}-", self.shared.revisions.start))?.parse().ok()
    }

    /// As JSON, with secrets. Given the last one's `cursor`, it leaves out what has not changed and waits a moment for
    /// something that has; or, if it is to be `fresh`, has every channel at once, and leaves out only their schedules.
    pub fn replica(&self, cursor: Option<&str>, fresh: bool) -> String {
        let revisions = &self.shared.revisions;
        let known = cursor.and_then(|cursor| self.revision_at(cursor));
        let mut last = revisions.last.lock();
        revisions.changed.wait_while_for(&mut last, |last| !fresh && known == Some(*last), WAIT_AT_MOST);
        let cursor = format!("{}-{last}", revisions.start);
        drop(last);
        // Before the channels, so that a batch that has gone from here shows in them.
        let batches = self.timed_batches();
        let has_changed = !self.has_file() && known < Some(*self.declared_revision.lock());
        let declared = has_changed.then(|| self.configured.lock().clone());
        let channels =
            self.channels().into_iter().map(|channel| (channel.name().into(), channel.replica(known, fresh)));
        json_with_secrets(&Replica {
            version: VERSION,
            cursor,
            channels: channels.collect(),
            batches,
            declared,
        })
    }
}
