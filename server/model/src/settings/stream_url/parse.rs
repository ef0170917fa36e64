//! Reads a URL as users give it, and finds its secrets. Only network schemes and known options get through.

use std::ops::{Range, RangeInclusive};

use percent_encoding::percent_decode_str;
use url::Url;

use super::{MASK, Parts, Protocol, SECRET_MARK, StreamUrl};

const SCHEMES: &str = "srt, udp, rtp, rist, rtmp, rtmps, rtsp, rtsps, http or https";

impl TryFrom<String> for StreamUrl {
    type Error = String;

    fn try_from(given: String) -> Result<Self, String> {
        let url = Self::parse(given.trim().into())?;
        // A patch is made to the masked form, which must therefore be a URL too.
        if !url.0.marked.is_empty() && Self::parse(url.to_string()).is_err() {
            return Err("has a secret that spans several parts; make it all that follows ://, or a host, a port, a part of the path or an option's value".into());
        }
        Ok(url)
    }
}

/// The text without its marks, and the places in it that they were around.
fn without_marks(given: &str) -> Result<(String, Vec<Range<usize>>), String> {
    let mut parts = given.split(SECRET_MARK);
    let (mut text, mut marked) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let (secret, rest) =
            part.split_once('}').ok_or(format!("has a {SECRET_MARK} with no }} after it"))?;
        marked.push(text.len()..text.len() + secret.len());
        text.extend([secret, rest]);
    }
    Ok((text, marked))
}

/// In order, with those that touch made one.
fn joined(mut places: Vec<Range<usize>>) -> Vec<Range<usize>> {
    places.sort_by_key(|place| place.start);
    places.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    places
}

impl StreamUrl {
    fn parse(given: String) -> Result<Self, String> {
        let (text, marked) = without_marks(&given)?;
        let (scheme, rest) =
            text.split_once("://").ok_or(format!("is not a network URL; start it with {SCHEMES} and ://"))?;
        let protocol = match scheme.to_ascii_lowercase().as_str() {
            "srt" => Protocol::Srt,
            "udp" => Protocol::Udp,
            "rtp" => Protocol::Rtp,
            "rist" => Protocol::Rist,
            "rtmp" | "rtmps" => Protocol::Rtmp,
            "rtsp" | "rtsps" => Protocol::Rtsp,
            "http" | "https" => Protocol::Http,
            _ => return Err(format!("is not a network URL; use {SCHEMES}")),
        };
        if text.contains(|c: char| c.is_whitespace() || c.is_control()) {
            return Err(match text.contains('|') {
                true => "has headers after a |; give them as user_agent and referer".into(),
                false => "has a space or a control character; write a space as %20".into(),
            });
        }
        // By hand, since an SRT stream id may hold a `#`, and a host may be left out.
        let (location, query) = rest.split_once('?').unwrap_or((rest, ""));
        let pairs = || {
            query
                .split('&')
                .filter(|pair| !pair.is_empty())
                .map(|pair| pair.split_once('=').unwrap_or(("", pair)))
        };
        let listens = match protocol {
            Protocol::Rist => location.starts_with('@'),
            Protocol::Srt | Protocol::Rtmp => {
                pairs().any(|pair| matches!(pair, ("mode", "listener") | ("listen", "1")))
            }
            _ => false,
        };
        let has_server =
            matches!(protocol, Protocol::Rtsp | Protocol::Http) || (protocol == Protocol::Rtmp && !listens);
        let bare = location.strip_prefix('@').unwrap_or(location);
        let address = match bare.starts_with(':') {
            _ if has_server => text.clone(),
            true => format!("{scheme}://0.0.0.0{bare}"),
            false => format!("{scheme}://{bare}"),
        };
        // A masked port only has to pass until it is taken back.
        let address = Url::parse(&address)
            .or_else(|_| Url::parse(&address.replace(&format!(":{MASK}"), ":1")))
            .map_err(|error| format!("is not a URL: {error}"))?;
        let needs_port = !has_server && protocol != Protocol::Rtmp && rest != MASK;
        if !address.has_host() || address.port() == Some(0) || (needs_port && address.port().is_none()) {
            return Err(format!("needs a host and a port, like {scheme}://127.0.0.1:9000"));
        }

        let authority = location.split('/').next().unwrap_or_default();
        // Parsers differ on where the host and the password of such a URL are.
        if authority.is_empty() || authority.contains(['\\', '#']) {
            return Err(format!(
                "needs its host right after {scheme}://; in a password, write \\ as %5C and # as %23"
            ));
        }
        // A name that stands alone is a token.
        let password = authority
            .rsplit_once('@')
            .map(|(login, _)| login.split_once(':').map_or(login, |(_, password)| password))
            .filter(|secret| !secret.is_empty());
        let path = location[authority.len()..].trim_end_matches('/');
        let key = path.rsplit_once('/').filter(|(app, key)| {
            protocol == Protocol::Rtmp && !(listens && app.is_empty()) && !key.is_empty()
        });
        if protocol == Protocol::Rtmp && listens && (key.is_none() || address.scheme() == "rtmps") {
            return Err("needs the scheme rtmp, and an application and a stream key, like /live/KEY".into());
        }
        // A server's query may hold any kind of token.
        let values =
            pairs().filter(|(key, _)| has_server || ["passphrase", "streamid", "secret"].contains(key));
        let secrets =
            password.into_iter().chain(key.map(|(_, key)| key)).chain(values.map(|(_, value)| value));
        let place = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        let secrets = joined(secrets.map(place).chain(marked.clone()).collect());
        // FFmpeg would go by the last, and the checks here by any.
        if let Some((_, (key, _))) = pairs()
            .enumerate()
            .take(32)
            .find(|&(index, (key, _))| !has_server && pairs().skip(index + 1).any(|(other, _)| other == key))
        {
            return Err(format!("has the option `{key}` twice; give it once"));
        }
        let options = pairs()
            .filter(|_| !has_server)
            .map(|(key, value)| option(protocol, key, value))
            .collect::<Result<_, _>>()?;
        Ok(Self(Box::new(Parts { given, text, protocol, address, options, listens, secrets, marked })))
    }
}

fn option(protocol: Protocol, key: &str, value: &str) -> Result<(String, String), String> {
    let known: &[&str] = match protocol {
        Protocol::Srt => &["mode", "passphrase", "pbkeylen", "streamid", "latency", "pkt_size"],
        Protocol::Udp => &[
            "localaddr",
            "ttl",
            "sources",
            "pkt_size",
            "buffer_size",
            "fifo_size",
            "overrun_nonfatal",
            "reuse",
        ],
        Protocol::Rtp => &["localaddr", "ttl", "sources", "pkt_size"],
        Protocol::Rist => &["secret", "encryption", "rist_profile", "buffer_size"],
        _ => &["mode", "listen"],
    };
    if !known.contains(&key) {
        return Err(format!("has an unknown option `{key}`; use {}", known.join(", ")));
    }
    let value = percent_decode_str(value).decode_utf8_lossy();
    let one_of = |values: &[&str]| (values.contains(&&*value), values.join(" or "));
    let number = |range: RangeInclusive<u32>| {
        (value.parse().is_ok_and(|n| range.contains(&n)), format!("{} to {}", range.start(), range.end()))
    };
    let (is_good, expected) = match key {
        _ if value.contains(char::is_control) => (false, "printable text".into()),
        _ if value == MASK => (true, String::new()),
        "mode" => one_of(&["caller", "listener"]),
        "pbkeylen" => one_of(&["16", "24", "32"]),
        "encryption" => one_of(&["128", "256"]),
        "rist_profile" => one_of(&["simple", "main"]),
        "passphrase" => ((10..=79).contains(&value.len()), "10 to 79 characters".into()),
        "streamid" | "secret" => (value.len() <= if key == "secret" { 127 } else { 512 }, "shorter".into()),
        "localaddr" | "sources" => {
            (value.split(',').all(|ip| ip.parse::<std::net::IpAddr>().is_ok()), "an IP address".into())
        }
        "ttl" => number(1..=255),
        "listen" | "reuse" | "overrun_nonfatal" => number(0..=1),
        _ => number(0..=100_000_000),
    };
    if is_good {
        Ok((key.into(), value.into()))
    } else {
        Err(format!("has a bad `{key}`; it must be {expected}"))
    }
}
