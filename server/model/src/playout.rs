//! What a schedule reports: its state, what is coming, what has aired, and what is wrong with it.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::settings::Schedule;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ScheduleReport {
    #[serde(flatten)]
    pub settings: Arc<Schedule>,
    pub status: ScheduleStatus,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ScheduleStatus {
    pub layer: u32,
    pub mode: Mode,
    /// Its entry in the as-run log, so far. Null while nothing airs.
    pub on_air: Option<AsRun>,
    /// Of the event, break or override whose time it is, if it has an end.
    pub remaining_s: Option<f64>,
    /// The latest fault. It is kept after that has passed.
    pub last_error: Option<String>,
    /// A break is on air.
    pub in_break: bool,
    #[serde(flatten)]
    pub outlook: Outlook,
}

/// It is worked out every ten seconds, and when the schedule changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Outlook {
    /// Why files that are due within two hours cannot be played, for the first 20 of them.
    pub missing_files: Vec<String>,
    /// When the last event ends, if that is within two days.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub runs_out_at: Option<Timestamp>,
}

/// In `hold`, no further event starts by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Auto,
    Hold,
    Override,
}

/// One unbroken stretch of what really aired. An event or a spot that did not air has an entry with no frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AsRun {
    /// The event's, or `filler`, `fallback`, `held_picture`, `gap`, `override`, `break` or `playlist`.
    pub id: String,
    pub title: String,
    pub kind: AsRunKind,
    /// The item's id, in a break or a playlist.
    pub item: Option<String>,
    /// A path, a masked URL, or a source's type.
    pub source: String,
    /// Of its first frame. For what did not air, when it was due or was passed over.
    #[schema(value_type = String, format = DateTime)]
    pub start: Timestamp,
    pub start_frame: u64,
    pub frames: u64,
    pub duration_s: f64,
    /// How far into the event or item it began.
    pub offset_s: f64,
    /// If it is a hard start.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub scheduled_start: Option<Timestamp>,
    /// Why it did not air as planned. Of several, the last; `detail` tells of all.
    pub reason: Option<Departure>,
    pub detail: Option<String>,
    /// It is still running.
    pub on_air: bool,
    /// The integrated loudness of the `main` bus during it, by EBU R 128. Silence has none.
    pub loudness_lufs: Option<f64>,
    /// The highest in that time, in dBTP.
    pub true_peak_db: Option<f64>,
    /// Of an item: its title is from its file's facts, and so goes before its event's.
    #[serde(skip)]
    pub is_episode: bool,
}

impl AsRun {
    pub fn depart(&mut self, reason: Departure, detail: impl ToString) {
        let all = self.detail.take().into_iter().chain([detail.to_string()]);
        (self.reason, self.detail) = (Some(reason), Some(all.collect::<Vec<_>>().join("; ")));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AsRunKind {
    #[default]
    Event,
    Break,
    Filler,
    Override,
    /// Nothing was on the schedule's layer.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    JoinedLate,
    /// By a hard start.
    Cut,
    Failed,
    FeedLost,
    /// It is filler, a feed's fallback or a gap in the place of an event.
    StandIn,
    Held,
    Skipped,
    Taken,
    Overridden,
    Rejoined,
    ScheduleChanged,
    /// The server or the channel stopped.
    Interrupted,
}

/// A stretch of a schedule or of the as-run log. Each use has its own defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Period {
    pub from: Option<Timestamp>,
    /// Exclusive.
    pub until: Option<Timestamp>,
}

/// An event or an episode as the guide shows it, with its breaks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Program {
    pub id: String,
    /// The item's id, if it is one of a playlist.
    pub item: Option<String>,
    pub title: String,
    pub series: Option<String>,
    pub season: Option<u32>,
    pub episode: Option<u32>,
    pub rating: Option<String>,
    pub image: Option<String>,
    pub description: Option<String>,
    pub category: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    pub start: Timestamp,
    /// Null if nothing ends it.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub end: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NowAndNext {
    /// Null in a gap.
    pub now: Option<Program>,
    pub next: Option<Program>,
    /// For a text that shows the next title, which is drawn ahead.
    #[serde(skip)]
    pub after_next: Option<Program>,
    pub status: ScheduleStatus,
}

/// What a check before air has found.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Finding {
    pub kind: FindingKind,
    /// When it would matter. Null for the filler, and for an event that would never air.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub at: Option<Timestamp>,
    /// The event's place in the list from 1, or its row in an imported file. Null for the filler, and for an
    /// event that is not the file's.
    pub row: Option<usize>,
    pub id: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Gap,
    Overlap,
    Missing,
    Unplayable,
    Trim,
    /// A remote file will not be in the cache by its time.
    Late,
    /// A file of subtitles beside a clip cannot be read, so the clip will air without them.
    Subtitles,
}
