//! Resources as they are reported: their settings, plus a read-only `status`.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::settings::{Channel, Cue, Layer, Output};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChannelReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: Channel,
    pub layers: BTreeMap<u32, LayerReport>,
    pub outputs: BTreeMap<String, OutputReport>,
    pub status: ChannelStatus,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChannelStatus {
    /// The index of the next frame. In real time it counts on through overruns.
    pub frame: u64,
    /// Frames that were not mixed in time, for which the picture before was repeated.
    pub late_frames: u64,
    /// Clients of `stream.ts`.
    pub viewers: usize,
    /// Device time for each kernel and transfer in a frame, averaged over the latest frames mixed.
    pub kernel_ms: BTreeMap<String, f64>,
    /// Why the device could not mix the latest frame.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LayerReport {
    #[schema(read_only)]
    pub number: u32,
    #[serde(flatten)]
    pub settings: Layer,
    pub status: LayerStatus,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LayerStatus {
    /// The first frame that shows the latest change.
    pub applied_frame: u64,
    /// Whether a source waits for a take.
    pub cued: bool,
    #[serde(flatten)]
    pub source: SourceStatus,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct SourceStatus {
    pub state: LayerState,
    /// For a file: where the frame on air is, from the start of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_s: Option<f64>,
    /// For a file: its whole length. A still picture has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// For a file: frames for which decoding was too slow, so that the picture was held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starved_frames: Option<u64>,
    /// What is wrong with the source: why it failed, or what damage it plays through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LayerState {
    #[default]
    Empty,
    Playing,
    Paused,
    Ended,
    Failed,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CueReport {
    #[serde(flatten)]
    pub settings: Cue,
    pub status: SourceStatus,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct OutputReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: Output,
    pub status: OutputStatus,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct OutputStatus {
    pub state: OutputState,
    /// The first frame that the output carries.
    pub applied_frame: u64,
    pub bytes_sent: u64,
    /// Pictures left out because the encoder was too slow.
    pub dropped_frames: u64,
    /// Packets left out because the destination was too slow.
    pub dropped_packets: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutputState {
    #[default]
    Connecting,
    Running,
    Failed,
}
