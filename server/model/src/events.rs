//! What `GET /v1/events` sends.

use serde::Serialize;
use utoipa::ToSchema;

use crate::playout::{AsRun, ScheduleStatus};
use crate::status::{
    Alarm, BatchReport, ChannelReport, CueReport, LayerReport, Meters, OutputReport, SourceTally,
    SpliceReport, SwitcherStatus,
};

/// Each event's data is one of these, and its name is the `type`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Event {
    State(State),
    Change(Box<ChannelEvent>),
}

/// All there is. It comes first, and again if the client has fallen behind; then forget what came before.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum State {
    State { channels: Vec<ChannelReport>, batches: Vec<BatchReport> },
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChannelEvent {
    #[serde(flatten)]
    pub change: Change,
    pub channel: String,
    /// The first frame that shows it.
    pub frame: u64,
}

/// An event that carries a resource carries the whole of it, as a `GET` would give it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    /// It was made, or its own settings changed.
    ChannelChanged {
        resource: ChannelReport,
    },
    ChannelRemoved,
    /// One has been raised, or has cleared. These are all that stand.
    AlarmsChanged {
        resource: Vec<Alarm>,
    },
    /// It was put, patched, taken, paused, resumed or sought.
    LayerChanged {
        layer: u32,
        resource: LayerReport,
    },
    LayerRemoved {
        layer: u32,
    },
    CueChanged {
        layer: u32,
        resource: CueReport,
    },
    /// It was dropped, or taken.
    CueRemoved {
        layer: u32,
    },
    ClipStarted {
        layer: u32,
        resource: LayerReport,
    },
    /// `frame` is the first after its last.
    ClipEnded {
        layer: u32,
        resource: LayerReport,
    },
    ClipFailed {
        layer: u32,
        resource: LayerReport,
    },
    /// A playlist has moved on.
    ItemStarted {
        layer: u32,
        resource: LayerReport,
    },
    /// A playlist has passed over an item: see its `status.error`.
    ItemFailed {
        layer: u32,
        resource: LayerReport,
    },
    /// Its events, its mode or its `last_error` have changed. It may be huge, so only its status is sent.
    ScheduleChanged {
        resource: ScheduleStatus,
    },
    ScheduleRemoved,
    /// An entry of the log has begun, or is complete.
    AsRun {
        resource: AsRun,
    },
    /// A feed or a route has begun to play, or is back.
    FeedPlaying {
        layer: u32,
        resource: LayerReport,
    },
    FeedLost {
        layer: u32,
        resource: LayerReport,
    },
    /// `frame` is its last. After a removal there is no resource.
    TransitionDone {
        layer: u32,
        resource: Option<LayerReport>,
    },
    /// The layer's last running tween has reached its end, on `frame`.
    TweenDone {
        layer: u32,
        resource: LayerReport,
    },
    /// It was put, or its state changed.
    OutputChanged {
        output: String,
        resource: OutputReport,
    },
    OutputRemoved {
        output: String,
    },
    /// It was accepted for later, applied, canceled, or has failed: see its `status.state`. Each of its
    /// channels says so.
    BatchChanged {
        resource: BatchReport,
    },
    /// A scene has been taken, or put in preview.
    SwitcherChanged {
        resource: SwitcherStatus,
    },
    /// A scene, a macro or a highlight has been put or removed. Read their lists again.
    GalleryChanged,
    /// These are all the live sources that are on program or in preview.
    TallyChanged {
        resource: Vec<SourceTally>,
    },
    /// It has gone out to the outputs, ahead of its own frame.
    SpliceSent {
        resource: SpliceReport,
    },
    /// A feed has brought an SCTE-35 cue.
    SpliceReceived {
        layer: u32,
        resource: SpliceReport,
    },
    Meters {
        resource: Meters,
    },
}

impl Change {
    /// Meters are sent only to the clients that ask for them.
    pub fn types_for_webhooks() -> Vec<String> {
        let schema = serde_json::json!(<Self as utoipa::PartialSchema>::schema());
        let variants = schema["oneOf"].as_array().into_iter().flatten();
        let names = variants.filter_map(|variant| variant["properties"]["type"]["enum"][0].as_str());
        names.filter(|&name| name != "meters").map(String::from).collect()
    }
}
