//! Which hosts feeds and stream outputs may reach.

use std::net::IpAddr;
use std::str::FromStr;

use serde::Deserialize;

/// One entry of the setting `stream_hosts`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum HostPattern {
    Any,
    Name(String),
    /// With its leading dot.
    Below(String),
    Network(IpAddr, u32),
}

impl FromStr for HostPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (address, bits) =
            text.split_once('/').map_or((text, None), |(address, bits)| (address, Some(bits)));
        let is_name = |name: &str| {
            !name.chars().all(|c| c.is_ascii_digit() || c == '.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let pattern = match (address.parse::<IpAddr>(), text.strip_prefix("*.")) {
            (Ok(address), _) => {
                let all = if address.is_ipv4() { 32 } else { 128 };
                bits.map_or(Some(all), |bits| bits.parse().ok().filter(|&bits| bits <= all))
                    .map(|bits| Self::Network(address, bits))
            }
            _ if text == "*" => Some(Self::Any),
            (_, Some(parent)) => is_name(parent).then(|| Self::Below(format!(".{}", plain(parent)))),
            (_, None) => is_name(text).then(|| Self::Name(plain(text))),
        };
        pattern.ok_or_else(|| {
            format!("{text:?} is not a host; use a name, *.example.com, an address, 10.0.0.0/8 or *")
        })
    }
}

impl TryFrom<String> for HostPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

fn plain(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

impl HostPattern {
    pub fn has(&self, address: IpAddr) -> bool {
        let same_start =
            |one: u128, other: u128, rest: u32| (one ^ other).checked_shr(rest).unwrap_or(0) == 0;
        match (self, address.to_canonical()) {
            (&Self::Network(IpAddr::V4(own), bits), IpAddr::V4(other)) => {
                same_start(own.to_bits().into(), other.to_bits().into(), 32 - bits)
            }
            (&Self::Network(IpAddr::V6(own), bits), IpAddr::V6(other)) => {
                same_start(own.to_bits(), other.to_bits(), 128 - bits)
            }
            _ => false,
        }
    }

    fn is_link_local(&self) -> bool {
        matches!(self, &Self::Network(address, _) if is_link_local(address))
    }
}

fn is_link_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// `host` is as a URL has it. A name must be listed as a name, since what it leads to can change.
pub fn check_host(allowed: &[HostPattern], host: &str) -> Result<(), String> {
    let (address, name) = (host.trim_matches(['[', ']']).parse().ok(), plain(host));
    address.map_or(Ok(()), |address| check_address(allowed, address))?;
    let is_it = |pattern: &HostPattern| match pattern {
        HostPattern::Any => true,
        HostPattern::Name(own) => *own == name,
        HostPattern::Below(parent) => address.is_none() && name.ends_with(parent),
        network => address.is_some_and(|address| network.has(address)),
    };
    if allowed.iter().any(is_it) {
        Ok(())
    } else {
        Err(format!("the host {host} is not in the server's stream_hosts; use one that is, or add it"))
    }
}

/// For what a name leads to. Link-local addresses are where clouds keep a machine's credentials.
pub fn check_address(allowed: &[HostPattern], address: IpAddr) -> Result<(), String> {
    if is_link_local(address)
        && !allowed.iter().any(|pattern| pattern.is_link_local() && pattern.has(address))
    {
        return Err(format!("{address} is link-local; to allow it, list it in the server's stream_hosts"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(list: &str, host: &str) -> bool {
        check_host(&list.split(',').map(|entry| entry.parse().unwrap()).collect::<Vec<_>>(), host).is_ok()
    }

    #[test]
    fn only_listed_hosts_are_allowed() {
        let list = "Feed.example,*.cdn.example,10.1.0.0/16,2001:db8::/32,192.0.2.7";
        for host in [
            "feed.example",
            "FEED.example.",
            "a.b.cdn.example",
            "10.1.255.3",
            "[::ffff:10.1.0.1]",
            "[2001:db8::1]",
            "192.0.2.7",
        ] {
            assert!(allows(list, host), "{host}");
        }
        for host in [
            "a.feed.example",
            "cdn.example",
            "xcdn.example",
            "10.2.0.1",
            "167837697",
            "[2001:db9::1]",
            "192.0.2.8",
            "",
        ] {
            assert!(!allows(list, host), "{host}");
        }
    }

    #[test]
    fn link_local_addresses_must_be_listed_as_such() {
        for host in ["169.254.7.7", "[fe80::7]", "[::ffff:169.254.7.7]"] {
            assert!(!allows("*,0.0.0.0/0,::/0", host) && allows("169.254.0.0/16,fe80::/10", host), "{host}");
        }
    }

    #[test]
    fn a_bad_entry_is_refused() {
        for entry in ["", "*.", "a*b", "10.0.0.0/33", "10.0.0.256", "srt://a", "a:9000", "a/8"] {
            assert!(entry.parse::<HostPattern>().is_err(), "{entry}");
        }
    }
}
