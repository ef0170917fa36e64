//! Resources as they are reported: their settings, plus a read-only `status`.

mod gallery;
mod media;
mod outputs;

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::gallery::*;
pub use self::media::*;
pub use self::outputs::*;
use crate::color::Transfer;
use crate::playout::ScheduleStatus;
use crate::settings::{BatchRequest, Channel, Cue, Layer, SpliceKind, Webhook};
use crate::time::Rate;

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
    /// The number of the next frame. In real time it follows from the epoch.
    pub frame: u64,
    /// Frames that were not mixed in time, for which the picture before was repeated.
    pub late_frames: u64,
    /// The alarms that stand now.
    pub alarms: Vec<Alarm>,
    /// The device that it mixes on, like `gpu:0`.
    pub device: String,
    /// How many clients read `stream.ts`.
    pub viewers: usize,
    /// Device time for each kernel and transfer in a frame, averaged over the latest frames mixed.
    pub kernel_ms: BTreeMap<String, f64>,
    /// Which scenes are on program and in preview.
    pub switcher: SwitcherStatus,
    /// What the schedule is doing, if there is one.
    pub schedule: Option<ScheduleStatus>,
    /// Why the channel has stopped, or why the device could not mix the latest frame.
    pub error: Option<String>,
}

/// The first three judge the mix, so a still picture is a freeze. `not_stored` stands on every channel while the server
/// cannot write its state to the disk. `high_load` stands on a device's real-time channels while the cores, the device or
/// its decoders are nearly full, and from when a source opens for which the cores have no room. The last three are a
/// schedule's: a file that is due within two hours cannot be played, filler is on air in the place of an event, and the
/// last event ends within a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alarm {
    Black,
    Freeze,
    Silence,
    NotStored,
    HighLoad,
    MissingMedia,
    StandIn,
    ScheduleEnding,
}

impl Alarm {
    pub const OF_THE_MIX: [Self; 3] = [Self::Black, Self::Freeze, Self::Silence];
    pub const ALL: [Self; 8] = [
        Self::Black,
        Self::Freeze,
        Self::Silence,
        Self::NotStored,
        Self::HighLoad,
        Self::MissingMedia,
        Self::StandIn,
        Self::ScheduleEnding,
    ];
}

/// How full things were in the last second, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct Load {
    /// The server's own use of the cores that it may use, with that of its HTML pages.
    pub cores: f64,
    /// The time for which the device was mixing.
    pub device: f64,
    /// Of the device's hardware decoders. Null if it has none.
    pub decoders: Option<f64>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LayerReport {
    #[schema(read_only)]
    pub number: u32,
    #[serde(flatten)]
    pub settings: Layer,
    /// What is cued on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(read_only)]
    pub next: Option<Box<CueReport>>,
    pub status: LayerStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct TransitionStatus {
    #[serde(skip)]
    pub kind: &'static str,
    pub frames_done: u32,
    pub frames: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LayerStatus {
    /// The first frame that shows the latest change.
    pub applied_frame: u64,
    /// Whether a source waits for a take.
    pub cued: bool,
    /// `program` while its source is seen. On a camera's channel it follows the routes that show that channel.
    pub tally: crate::settings::Tally,
    /// How long its clip, item or event has left, at its speed. A loop counts to the end of its pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_left_s: Option<f64>,
    /// The progress of a transition that is under way.
    pub transition: Option<TransitionStatus>,
    /// The fields that are still on their way to the values shown.
    pub tweening: Vec<String>,
    #[serde(flatten)]
    pub source: SourceStatus,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct SourceStatus {
    /// What the source is doing.
    pub state: LayerState,
    /// For a file: where the frame on air is, from the start of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_s: Option<f64>,
    /// For a file: its whole length. A still picture has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// For a file or a graphic: frames for which decoding or drawing was too slow, so that the picture was held.
    /// A playlist or a schedule counts on through all that it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starved_frames: Option<u64>,
    /// For a file or a feed with a picture: how that is decoded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decoding: Option<DecodePath>,
    /// What is wrong with the source: why it failed, what damage it plays through, or why a feed is not playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// For a feed: how it is being received.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feed: Option<FeedStatus>,
    /// For a replay: where it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<ReplayStatus>,
    /// For a template: its errors, and how far ahead it is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<PageStatus>,
    /// For a playlist or a schedule: the id of what is on air, which the other fields then describe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// For a playlist: the id of what is to follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_item: Option<String>,
}

/// Of an `html` source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct PageStatus {
    /// How long after the next frame a call shows. On the manual clock it is 0.
    pub frames_ahead: u64,
    /// The last ten, the oldest first.
    pub console_errors: Vec<String>,
    /// How often it has been loaded again after it hung or crashed.
    pub restarts: u64,
    /// How much of the page its last picture covered, from 0 to 1. A moving page costs about that much of a full one.
    pub captured_share: f64,
    /// Of an item, an event or a fallback: its settings as calls have left them. Null once it has been removed.
    #[schema(value_type = Option<crate::settings::HtmlSource>)]
    pub source: Option<std::sync::Arc<crate::settings::HtmlSource>>,
}

/// With `nvdec`, pictures never leave the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecodePath {
    Nvdec,
    NvdecViaHost,
    VaapiViaHost,
    Software,
}

impl DecodePath {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Nvdec => "on NVDEC",
            Self::NvdecViaHost => "on NVDEC, through host memory",
            Self::VaapiViaHost => "on VAAPI, through host memory",
            Self::Software => "in software",
        }
    }
}

/// For a live feed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct FeedStatus {
    /// Of the tracks that are played, in bit/s, over the last few seconds.
    pub bitrate: u64,
    /// The picture's format, once one has been decoded.
    pub video: Option<VideoFacts>,
    /// The sound's format.
    pub audio: Option<AudioFacts>,
    /// How much has been received and not yet played.
    pub buffer_ms: u32,
    /// Pictures that were passed over, for drift or because the feed's rate is higher than the channel's.
    pub dropped_frames: u64,
    /// Frames that showed the picture before.
    pub repeated_frames: u64,
    /// Why it gives no picture or no sound just now, although data comes.
    pub fault: Option<String>,
    /// What last went wrong, even if it has recovered.
    pub last_error: Option<String>,
    /// How often it has connected.
    pub connections: u64,
    /// How many layers and cues share this connection and its decoder.
    pub layers: usize,
    /// It listens, and only lacks a sender.
    pub waiting_for_caller: bool,
    /// `backup_url` is playing.
    pub using_backup: bool,
    /// The fallback is showing.
    pub showing_fallback: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct VideoFacts {
    pub codec: String,
    /// Upright.
    pub width: u32,
    pub height: u32,
    /// Null for a still picture, or if the source does not tell.
    pub rate: Option<Rate>,
    pub interlaced: bool,
    pub alpha: bool,
    pub transfer: Transfer,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct AudioFacts {
    pub codec: String,
    pub channels: u32,
    pub sample_rate: u32,
    pub language: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LayerState {
    #[default]
    Empty,
    Playing,
    Paused,
    Ended,
    Connecting,
    Lost,
    Failed,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CueReport {
    #[serde(flatten)]
    pub settings: Cue,
    pub status: SourceStatus,
}

/// An SCTE-35 cue, asked for or received.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SpliceReport {
    /// 0 for one that is received and not passed on.
    pub id: u64,
    #[serde(rename = "type")]
    pub kind: SpliceKind,
    pub event_id: u32,
    /// The first frame after the splice.
    pub at_frame: u64,
    pub duration_s: Option<f64>,
    /// The whole section in hexadecimal, as streams carry it.
    pub section: String,
    /// It has gone out, and can no longer be deleted.
    pub sent: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BatchReport {
    pub id: u64,
    pub requests: Vec<BatchRequest>,
    pub status: BatchStatus,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BatchStatus {
    pub state: BatchState,
    /// The first frame that shows it, or will, on the channel of its first request.
    pub applied_frame: u64,
    /// The same for each of its channels.
    pub frames: BTreeMap<String, u64>,
    /// Why it failed. Of one that is applied: which request had lost its channel, or its source to a follow-on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A pending batch has `failed` if a later change has left it impossible; then none of it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BatchState {
    Pending,
    Applied,
    Canceled,
    Failed,
}

/// A channel's sound. Silence reads as −200.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Meters {
    /// `peak_db` and `rms_db` for each audio channel of `main` as it is sent out, over the last 300 ms.
    pub master: SoundLevels,
    /// `momentary_lufs`, `short_term_lufs`, `integrated_lufs` and `true_peak_db`, by EBU R 128. They are of the 5.1
    /// or the first pair of `main`.
    pub loudness: Loudness,
    /// How far the limiter has turned the sound down, at most, over the last 300 ms.
    pub limiting_db: f64,
    /// `peak_db` and `rms_db` for each layer, after its volume, mute, pan, ducking and transition.
    pub layers: BTreeMap<u32, SoundLevels>,
    /// The same before its volume, mute, pan and ducking, but after its filters.
    pub pre_fader: BTreeMap<u32, SoundLevels>,
    /// How far each layer that has `duck` is turned down now.
    pub ducking_db: BTreeMap<u32, f64>,
    /// `peak_db` and `rms_db` for each bus as it is sent out, `main` among them.
    pub buses: BTreeMap<String, SoundLevels>,
}

/// In dBFS over the last 300 ms, for each audio channel. A full-scale sine has an RMS of −3.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct SoundLevels {
    pub peak_db: Vec<f64>,
    pub rms_db: Vec<f64>,
}

/// By EBU R 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Loudness {
    pub momentary_lufs: f64,
    pub short_term_lufs: f64,
    /// Since the channel was made, or its meters were reset.
    pub integrated_lufs: f64,
    /// The highest in that time, in dBTP.
    pub true_peak_db: f64,
}

/// For a meter, to a hundredth. JSON has no infinity.
pub fn meter_reading(db: f64) -> f64 {
    (db.max(crate::settings::SILENT_DB) * 100.0).round() / 100.0
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WebhookReport {
    #[schema(read_only)]
    pub name: String,
    #[serde(flatten)]
    pub settings: Webhook,
    pub status: WebhookStatus,
}

/// The counts are since the webhook was put, or the server started.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct WebhookStatus {
    /// Events that the receiver has accepted.
    pub delivered: u64,
    /// Events that it has refused, or that were given up after the last try.
    pub failed: u64,
    /// Events left out because 1000 were waiting.
    pub dropped: u64,
    /// Events that wait for their turn.
    pub queued: usize,
    /// What last went wrong, even if it has recovered.
    pub last_error: Option<String>,
}
