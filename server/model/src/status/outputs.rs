//! Outputs, and the recordings that they make.

use serde::Serialize;
use utoipa::ToSchema;

use crate::settings::Output;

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
    /// `failed` is for a recording or an encoder that has stopped, `standby` for what the other server of a pair sends,
    /// and `disabled` for an output that is switched off.
    pub state: OutputState,
    /// The first frame that the output carries.
    pub applied_frame: u64,
    /// For a recording: the file that it began last, which has a number or a time in its name if `path` could not serve.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// For a replay buffer: what it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<super::Kept>,
    /// For OMT and NDI: who receives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receivers: Option<Receivers>,
    /// Since it started.
    pub bytes_sent: u64,
    /// In bit/s, over the last few seconds.
    pub bitrate: u64,
    /// Each rendition's encoder, with its `name` and the `reason` for it. Outputs that share one show the same `id`.
    pub encoders: Vec<EncoderStatus>,
    /// It listens, and only lacks a receiver.
    pub waiting_for_caller: bool,
    /// How often a stream has connected.
    pub connections: u64,
    /// Pictures left out because the encoder was 16 behind. Their sound is kept.
    pub dropped_frames: u64,
    /// Packets left out because the destination was away, or about 5 s behind.
    pub dropped_packets: u64,
    /// For HLS with a `url`, and a recording with an `upload_url`: how far the origin is behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push: Option<PushStatus>,
    /// Why it is not running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What last went wrong, even if it has recovered.
    pub last_error: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct PushStatus {
    /// How long the oldest finished segment or recording has been waiting. It is 0 when the origin has all.
    pub lag_s: f64,
    /// Files that the origin still lacks.
    pub waiting_files: usize,
    /// Of the files that the origin has taken.
    pub bytes_sent: u64,
    /// Tries that have failed.
    pub failures: u64,
    /// What is wrong now, in the origin's words if it has answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EncoderStatus {
    /// Outputs that share an encoder show the same.
    pub id: u64,
    /// FFmpeg's, like `libx264` or `h264_nvenc`.
    pub name: String,
    /// Why it is this one.
    pub reason: String,
    pub width: u32,
    pub height: u32,
    /// What it aims at, in bit/s, if the codec takes one.
    pub bitrate: Option<u32>,
}

/// A file in the recordings folder.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RecordingReport {
    pub path: String,
    pub size_bytes: u64,
    #[schema(value_type = String, format = DateTime)]
    pub modified: jiff::Timestamp,
    /// It is being written or played, and cannot be deleted.
    pub in_use: bool,
    /// If its output had an `upload_url`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<UploadStatus>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct UploadStatus {
    pub state: UploadState,
    /// Where it goes, without any secret.
    pub url: String,
    /// Why the last try failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UploadState {
    Recording,
    Waiting,
    Uploading,
    Uploaded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutputState {
    #[default]
    Connecting,
    Running,
    Failed,
    Standby,
    Disabled,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Receivers {
    /// Of those that take its picture.
    pub count: usize,
    /// The highest that they report.
    pub tally: crate::settings::Tally,
    /// For OMT, the port that it listens on.
    pub port: Option<u16>,
}
