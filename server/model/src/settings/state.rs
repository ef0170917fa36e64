use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Map;
use utoipa::ToSchema;

use super::channel::members;
use super::parse::raise;
use super::{
    Batch, BatchRequest, ChannelDocument, Check, Cue, FileFacts, Invalid, SecondaryRequest, Webhook,
    check_name, layer_number, parse,
};

const VERSION: u32 = 1;

/// All of a server's settings.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StateDocument {
    /// Of this document's format: 1.
    pub version: u32,
    /// By name.
    pub channels: BTreeMap<String, ChannelState>,
    /// Those that are pending.
    #[serde(default)]
    pub batches: Vec<BatchDocument>,
    /// The facts about files, by path or URL. If it is left out, the server keeps those that it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media: Option<BTreeMap<String, FileFacts>>,
    /// By name. If it is left out, the server keeps those that it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub webhooks: Option<BTreeMap<String, Webhook>>,
}

impl StateDocument {
    pub fn new(
        channels: BTreeMap<String, ChannelState>,
        batches: Vec<BatchDocument>,
        (media, webhooks): (BTreeMap<String, FileFacts>, BTreeMap<String, Webhook>),
    ) -> Self {
        let (media, webhooks) =
            (Some(media).filter(|all| !all.is_empty()), Some(webhooks).filter(|all| !all.is_empty()));
        Self { version: VERSION, channels, batches, media, webhooks }
    }

    /// The version comes first, since a newer document's other faults would only mislead.
    pub fn parse(mut fields: super::Fields) -> Result<Self, Invalid> {
        fields.0.iter_mut().for_each(|(field, value)| super::blend::upgrade_blends_in(field, value));
        match fields.0.get("version").and_then(|version| version.as_u64()) {
            Some(version) if version > VERSION.into() => Err(Invalid::new(
                "version",
                format!("{version} is from a newer release; this one reads up to {VERSION}"),
            )),
            _ => fields.parse(),
        }
    }
}

impl Check for StateDocument {
    fn check(&self) -> Result<(), Invalid> {
        self.channels.keys().try_for_each(|name| check_name("channels", name))?;
        for (path, facts) in self.media.iter().flatten() {
            facts.check().map_err(|invalid| invalid.under(path).under("media"))?;
        }
        for (name, webhook) in self.webhooks.iter().flatten() {
            check_name("", name)
                .and(webhook.check())
                .map_err(|invalid| invalid.under(name).under("webhooks"))?;
        }
        let check = |(index, batch): (usize, &BatchDocument)| {
            batch.to_batch().check().map_err(|invalid| invalid.under(format!("batches[{index}]")))
        };
        self.batches.iter().enumerate().try_for_each(check)
    }
}

/// A channel with all that is on it. What it omits is not there.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChannelState {
    #[serde(flatten)]
    pub document: ChannelDocument,
    /// By layer.
    #[schema(required = false)]
    pub cues: BTreeMap<u32, Cue>,
}

impl<'de> Deserialize<'de> for ChannelState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Map::deserialize(deserializer)?;
        let cues = members(&mut fields, "cues", layer_number)?.unwrap_or_default();
        Ok(Self { document: parse(fields.into()).map_err(raise)?, cues })
    }
}

/// A batch, with full paths.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchDocument {
    pub at_frame: Option<u64>,
    #[schema(value_type = Option<String>, format = DateTime)]
    pub at: Option<Timestamp>,
    pub requests: Vec<SecondaryRequest>,
}

impl BatchDocument {
    /// `channel` is that of the paths which are not full.
    pub fn of(batch: &Batch, channel: &str) -> Self {
        let request = |request: &BatchRequest| SecondaryRequest {
            method: request.method.clone(),
            path: request.full_path(channel),
            body: request.body.clone().unwrap_or_default(),
        };
        Self {
            at_frame: batch.at_frame,
            at: batch.at,
            requests: batch.requests.iter().map(request).collect(),
        }
    }

    pub fn to_batch(&self) -> Batch {
        let requests = self.requests.iter().cloned().map(BatchRequest::from).collect();
        Batch { at_frame: self.at_frame, at: self.at, requests, ..Batch::default() }
    }
}
