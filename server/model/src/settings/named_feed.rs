//! Feeds that are known by a name: WHIP, OMT and NDI. Each has a `type` and fields of its own in the API, and is a
//! [`StreamSource`] everywhere else, so that whatever holds for feeds holds for them.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::stream::usual_hold_s;
use super::{
    Check, FeedFault, Invalid, Protocol, Scan, Source, StreamSource, StreamUrl, check_name, parse, within,
};
use crate::color::ColorTags;

/// NDI's pictures wait uncompressed, and OMT's nearly so.
const MOST_STUDIO_LATENCY_MS: u32 = 1000;

/// The further types of [`Source`].
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum NamedFeed {
    Whip(WhipSource),
    Omt(StudioSource),
    Ndi(StudioSource),
}

/// A camera or a guest that publishes over WebRTC.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WhipSource {
    /// It is published to at `/v1/whip/{name}`. 1 to 64 letters, digits, `-` and `_`.
    pub name: String,
    /// How much is buffered against jitter and for retransmission. By default it is 60.
    #[schema(minimum = 0, maximum = 10_000)]
    pub latency_ms: Option<u32>,
    /// A source to show while nobody publishes. It cannot be a feed.
    #[schema(no_recursion)]
    pub fallback: Option<Box<Source>>,
    /// How long the last picture is held before that.
    #[serde(default = "usual_hold_s")]
    #[schema(minimum = 0, maximum = 86_400, default = 5)]
    pub fallback_after_s: f64,
    /// What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallback_on: Vec<FeedFault>,
}

impl Check for WhipSource {
    fn check(&self) -> Result<(), Invalid> {
        check_name("name", &self.name)
    }
}

/// A sender on the local network. It is accepted at once, and reconnects for ever.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StudioSource {
    /// As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
    pub name: Option<String>,
    /// The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
    pub address: Option<String>,
    /// How much is buffered against jitter. By default it is 5.
    #[schema(minimum = 0, maximum = 1000)]
    pub latency_ms: Option<u32>,
    /// A source to show while the feed is lost. It cannot be a feed.
    #[schema(no_recursion)]
    pub fallback: Option<Box<Source>>,
    /// How long the last picture is held before that.
    #[serde(default = "usual_hold_s")]
    #[schema(minimum = 0, maximum = 86_400, default = 5)]
    pub fallback_after_s: f64,
    /// What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallback_on: Vec<FeedFault>,
    /// Overrides any of the feed's tags, as for a file.
    #[serde(default)]
    pub colorimetry: ColorTags,
    #[serde(default)]
    pub scan: Scan,
}

impl Check for StudioSource {
    fn check(&self) -> Result<(), Invalid> {
        within("latency_ms", self.latency_ms.unwrap_or(0), 0..=MOST_STUDIO_LATENCY_MS)?;
        match self.name.as_deref() {
            None if self.address.is_none() => Err(Invalid::new("name", "is missing; give it, or an address")),
            Some(name) if name.trim().is_empty() || name.len() > 255 || name.contains(char::is_control) => {
                Err(Invalid::new("name", "must be one line of 1 to 255 bytes"))
            }
            _ => Ok(()),
        }
    }
}

impl NamedFeed {
    /// From the fields of a source of the type that `protocol` stands for.
    pub(super) fn read(protocol: Protocol, fields: Value) -> Result<Source, Invalid> {
        let given = match protocol {
            Protocol::Whip => {
                let WhipSource { name, latency_ms, fallback, fallback_after_s, fallback_on } = parse(fields)?;
                let (name, address, (colorimetry, scan)) = (Some(name), None, Default::default());
                StudioSource {
                    name,
                    address,
                    latency_ms,
                    fallback,
                    fallback_after_s,
                    fallback_on,
                    colorimetry,
                    scan,
                }
            }
            _ => parse(fields)?,
        };
        let StudioSource {
            name,
            address,
            latency_ms,
            fallback,
            fallback_after_s,
            fallback_on,
            colorimetry,
            scan,
        } = given;
        let url =
            StreamUrl::named(protocol, name, address).map_err(|reason| Invalid::new("address", reason))?;
        let feed = StreamSource {
            latency_ms,
            fallback,
            fallback_after_s,
            fallback_on,
            colorimetry,
            scan,
            ..StreamSource::of(url)
        };
        feed.check().map(|()| Source::Stream(feed))
    }

    /// `None` for one that was given as a URL.
    pub(super) fn of(feed: &StreamSource) -> Option<Self> {
        let StreamSource { latency_ms, fallback_after_s, colorimetry, scan, .. } = *feed;
        let studio = || StudioSource {
            name: feed.url.name().map(String::from),
            address: feed.url.fixed_address().map(String::from),
            latency_ms,
            fallback: feed.fallback.clone(),
            fallback_after_s,
            fallback_on: feed.fallback_on.clone(),
            colorimetry,
            scan,
        };
        match feed.url.protocol() {
            Protocol::Whip => {
                let StudioSource { name, fallback, fallback_on, .. } = studio();
                Some(Self::Whip(WhipSource {
                    name: name?,
                    latency_ms,
                    fallback,
                    fallback_after_s,
                    fallback_on,
                }))
            }
            Protocol::Omt => Some(Self::Omt(studio())),
            Protocol::Ndi => Some(Self::Ndi(studio())),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_is_a_feed_that_is_written_as_it_was_given() {
        for given in [
            json!({"type": "whip", "name": "guest1", "latency_ms": 80}),
            json!({"type": "omt", "name": "PC (Cam #1/2?) ***", "fallback_on": ["black"], "fallback": {"type": "bars"}}),
            json!({"type": "ndi", "address": "[::1]:5961", "scan": "progressive"}),
        ] {
            let mut source: Source = parse(given.clone()).unwrap();
            source.unmask([]).unwrap();
            assert!(matches!(source, Source::Stream(_)));
            let written = json!(source);
            assert!(
                given.as_object().unwrap().iter().all(|(field, value)| written[field] == *value),
                "{written}"
            );
            assert_eq!(parse::<Source>(written).unwrap(), source);
        }
    }

    #[test]
    fn faults_name_their_field() {
        for (given, field) in [
            (json!({"type": "whip", "name": "a b"}), "name"),
            (json!({"type": "whip", "name": "a", "address": "h:1"}), "address"),
            (json!({"type": "omt"}), "name"),
            (json!({"type": "omt", "address": "host"}), "address"),
            (json!({"type": "omt", "address": "me@host:1"}), "address"),
            (json!({"type": "ndi", "address": "host:1/path"}), "address"),
            (json!({"type": "ndi", "name": "a", "latency_ms": 2000}), "latency_ms"),
            (json!({"type": "omt", "name": "a", "fallback": {"type": "ndi", "name": "b"}}), "fallback"),
            (json!({"type": "stream", "url": "omt://host:1"}), "url"),
        ] {
            assert_eq!(parse::<Source>(given.clone()).unwrap_err().field, field, "{given}");
        }
    }
}
