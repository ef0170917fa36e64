//! Where sources have got to, from which a restart works out where they would be by now. These are stored, so a
//! change to them is a change to the store's format.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::playout::Mode;
use crate::settings::Override;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerMark {
    pub at: Timestamp,
    pub paused: bool,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    File {
        position_s: f64,
    },
    /// `index` is for when the item is no longer listed.
    Playlist {
        pass: u64,
        index: usize,
        item: String,
        played_s: f64,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduleMark {
    pub mode: Mode,
    pub event: Option<EventMark>,
    /// With when it began.
    pub overridden_by: Option<(Override, Timestamp)>,
    /// Each id with the hard start that it belongs to.
    pub skipped: Vec<(String, Timestamp)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventMark {
    pub id: String,
    /// The hard start that it belongs to.
    pub block: Timestamp,
    /// Its breaks are the odd parts.
    pub part: usize,
    /// When that part began or, if the event is over, ended.
    pub time: Timestamp,
    pub is_over: bool,
    /// A bit for each secondary event that has had its turn. `None` unless the event has been on air.
    pub secondary_done: Option<u64>,
}
