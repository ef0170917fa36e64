//! The settings for AMCP and OSC.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use lamina_model::hosts::HostPattern;
use lamina_model::settings::check_name;
use serde::Deserialize;

#[derive(Clone, PartialEq)]
pub struct Rules {
    pub allow: Vec<HostPattern>,
    pub channels: Vec<Numbered>,
    pub templates: String,
    pub may_stop: bool,
    pub lock_phrase: Option<String>,
    pub osc_port: u16,
    pub osc_to: Vec<SocketAddr>,
}

/// Like `news=1`.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Numbered(String, u32);

impl FromStr for Numbered {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pair = text
            .split_once('=')
            .and_then(|(name, number)| Some(Self(name.trim().into(), number.trim().parse().ok()?)));
        pair.filter(|Self(name, number)| *number > 0 && check_name("", name).is_ok())
            .ok_or_else(|| format!("{text:?} is not a channel's name with a number from 1 up, like news=1"))
    }
}

impl TryFrom<String> for Numbered {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Numbered {
    pub fn are_distinct(all: &[Self]) -> bool {
        let (names, numbers): (BTreeSet<&String>, BTreeSet<&u32>) =
            all.iter().map(|Self(name, number)| (name, number)).unzip();
        names.len() == all.len() && numbers.len() == all.len()
    }
}

impl Rules {
    pub fn loopback() -> Vec<HostPattern> {
        vec![
            HostPattern::Network(Ipv4Addr::new(127, 0, 0, 0).into(), 8),
            HostPattern::Network(Ipv6Addr::LOCALHOST.into(), 128),
        ]
    }

    pub(super) fn allows(&self, address: IpAddr) -> bool {
        self.allow.iter().any(|pattern| *pattern == HostPattern::Any || pattern.has(address))
    }

    /// Whether or not there is such a channel.
    pub(super) fn name_of(&self, number: u32) -> Option<String> {
        let given = self.channels.iter().find(|given| given.1 == number).map(|given| given.0.clone());
        let own = Some(number.to_string())
            .filter(|name| number > 0 && self.channels.iter().all(|given| given.0 != *name));
        given.or(own)
    }

    pub(super) fn number_of(&self, name: &str) -> Option<u32> {
        let given = self.channels.iter().find(|given| given.0 == name).map(|given| given.1);
        given.or(name.parse().ok()).filter(|&number| self.name_of(number).as_deref() == Some(name))
    }
}
