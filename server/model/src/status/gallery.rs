//! Scenes, macros, replays and tally.

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::BatchReport;
use crate::settings::{Guest, Highlight, Macro, SceneSettings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct SwitcherStatus {
    /// The scene that was taken last.
    pub program: Option<String>,
    /// The scene whose sources are ready.
    pub preview: Option<String>,
    /// The first frame that shows the last take.
    pub applied_frame: Option<u64>,
    /// Why a source of the scene in preview, or a feed that scenes keep, cannot be opened now. It is tried again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct SceneReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: SceneSettings,
}

#[derive(Serialize, ToSchema)]
pub struct MacroReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: Macro,
}

#[derive(Serialize, ToSchema)]
pub struct HighlightReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: Highlight,
}

/// A macro that has been started.
#[derive(Serialize, ToSchema)]
pub struct MacroRun {
    /// One for each frame that it changes something on. Canceling those that are pending stops it.
    pub batches: Vec<BatchReport>,
}

/// A live source that a channel has on program or in preview.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct SourceTally {
    /// A route's channel, or a feed's name, or its host and port.
    pub source: String,
    pub program: bool,
    /// It is in the scene in preview, or is cued.
    pub preview: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct ReplayStatus {
    /// The instant that is on air.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// How far that is behind the end of what is kept.
    pub behind_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Kept {
    #[schema(value_type = String, format = DateTime)]
    pub from: Timestamp,
    #[schema(value_type = String, format = DateTime)]
    pub until: Timestamp,
}

#[derive(Serialize, ToSchema)]
pub struct GuestReport {
    pub name: String,
    #[serde(flatten)]
    pub settings: Guest,
    /// Their link, as a path to put after the server's address. It is left out for a token that may only look, and once the token that invited them is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Whether their browser is sending.
    pub connected: bool,
}
