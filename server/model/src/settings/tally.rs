//! Tally for lamps and under-monitor displays.

use serde::{Deserialize, Serialize};
use url::Position;
use utoipa::ToSchema;

use super::parse::{check_len, yes};
use super::{Check, Invalid, Protocol, Source, StreamSource, StreamUrl, within};

/// The next stands for all screens or all displays.
const MOST_INDEX: u16 = 65_534;

/// Sends the channel's tally as TSL UMD 5.0, at each change and once a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TslOutput {
    /// The receiver, like `udp://10.0.0.9:8900`.
    pub url: StreamUrl,
    /// With false it sends nothing, and keeps its settings.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// The screen that its displays belong to.
    #[serde(default)]
    #[schema(maximum = 65_534)]
    pub screen: u16,
    /// 1 to 256.
    #[schema(min_items = 1, max_items = 256)]
    pub displays: Vec<TslDisplay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TslDisplay {
    /// The display's address.
    #[schema(maximum = 65_534)]
    pub index: u16,
    /// The source's name, as `GET tally` gives it.
    pub source: String,
    /// Up to 100 characters. By default it is `source`.
    pub label: Option<String>,
}

impl TslDisplay {
    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.source)
    }
}

impl Check for TslOutput {
    fn check(&self) -> Result<(), Invalid> {
        if self.url.protocol() != Protocol::Udp {
            return Err(Invalid::new("url", "must be like udp://10.0.0.9:8900"));
        } else if self.displays.is_empty() {
            return Err(Invalid::new("displays", "is empty; list at least one"));
        }
        self.url.check_for_sending().map_err(|reason| Invalid::new("url", reason))?;
        within("screen", self.screen, 0..=MOST_INDEX)?;
        check_len("displays", self.displays.len(), 256)?;
        self.displays.iter().enumerate().try_for_each(|(place, display)| {
            let checked = if self.displays[..place].iter().any(|other| other.index == display.index) {
                Err(Invalid::new(
                    "index",
                    format!("{} is listed twice; give each display its own", display.index),
                ))
            } else if display.label().chars().count() > 100 {
                Err(Invalid::new("label", "is too long; use at most 100 characters"))
            } else {
                within("index", display.index, 0..=MOST_INDEX)
            };
            checked.map_err(|invalid| invalid.under(format!("displays[{place}]")))
        })
    }
}

impl Source {
    /// What tally calls it, if it is live: a route's channel, or a feed's name, or its host and port.
    pub fn tally_name(&self) -> Option<String> {
        match self {
            Self::Route(route) => Some(route.channel.clone()),
            Self::Stream(feed) => {
                let place = &feed.url.address()[Position::BeforeHost..Position::AfterPort];
                Some(feed.url.scrub(feed.url.name().unwrap_or(place)))
            }
            _ => None,
        }
    }

    /// If it is a feed, the same without its fallback.
    pub fn bare_feed(&self) -> Option<Self> {
        let Self::Stream(feed) = self else { return None };
        Some(Self::Stream(StreamSource { fallback: None, fallback_on: Vec::new(), ..feed.clone() }))
    }
}
