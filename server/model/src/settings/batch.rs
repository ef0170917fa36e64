use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Check, Invalid};

const MOST_REQUESTS: usize = 256;

/// Changes that land on one frame, or not at all. Without a time, they land as soon as all are ready.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    /// The frame to land on, by each channel's own count.
    pub at_frame: Option<u64>,
    /// Or an instant, for channels with different epochs. It lands on each one's first frame at or after this.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub at: Option<Timestamp>,
    /// Or a time of day, like `18:00:00:12`, at the rate of the first request's channel. It means the nearest, so one of
    /// the last twelve hours has passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_timecode: Option<String>,
    /// That of `at_timecode`, like `Europe/Berlin`. By default it is that of the channel's schedule, or else UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    /// If its time has passed, it lands at once instead of being refused.
    #[serde(default)]
    pub apply_late: bool,
    /// Up to 256 changes of layers, cues, scenes and outputs, in order. Each may have `if_match`. A `PATCH` with the path `""`
    /// changes the channel's `volume_db`, `limiter` or `blend_space`.
    #[schema(min_items = 1, max_items = 256)]
    pub requests: Vec<BatchRequest>,
}

impl Check for Batch {
    fn check(&self) -> Result<(), Invalid> {
        if self.at.is_some() && self.at_frame.is_some() {
            return Err(Invalid::new("at", "cannot go with at_frame; give one of them"));
        }
        if self.at_timecode.is_some() && (self.at.is_some() || self.at_frame.is_some()) {
            return Err(Invalid::new("at_timecode", "cannot go with at or at_frame; give one of them"));
        } else if self.time_zone.is_some() && self.at_timecode.is_none() {
            return Err(Invalid::new("time_zone", "goes with at_timecode; give that too, or leave this out"));
        }
        if !(1..=MOST_REQUESTS).contains(&self.requests.len()) {
            let reason = format!("has {}; list 1 to {MOST_REQUESTS}", self.requests.len());
            return Err(Invalid::new("requests", reason));
        }
        Ok(())
    }
}

fn is_secret<T>(_: &T) -> bool {
    super::stream_url::hides_secrets()
}

/// A request that changes a layer, a cue, an output, or a channel's sound.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchRequest {
    /// `PUT`, `PATCH`, `POST` or `DELETE`.
    pub method: String,
    /// In full, like `/v1/channels/news/layers/1`, or in a channel's own batch just `layers/1`.
    pub path: String,
    /// Never sent back, since it may hold a stream key.
    #[serde(skip_serializing_if = "is_secret")]
    #[schema(write_only, value_type = Option<Object>)]
    pub body: Option<Map<String, Value>>,
    /// As the `If-Match` header, checked when the batch is accepted.
    #[serde(skip_serializing)]
    #[schema(write_only)]
    pub if_match: Option<String>,
}

impl From<super::SecondaryRequest> for BatchRequest {
    fn from(super::SecondaryRequest { method, path, body }: super::SecondaryRequest) -> Self {
        Self { method, path, body: Some(body), if_match: None }
    }
}

impl BatchRequest {
    pub fn full_path(&self, channel: &str) -> String {
        match self.path.trim_start_matches('/') {
            full if full.starts_with("v1/") => format!("/{full}"),
            below => format!("/v1/channels/{channel}/{below}"),
        }
    }
}
