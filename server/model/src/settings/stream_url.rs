//! The address of a live feed or a stream output. Only network schemes and known options get through, and the secret parts
//! are masked wherever it is shown.

use std::cell::Cell;
use std::fmt;
use std::ops::{Range, RangeInclusive};

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::{Position, Url};
use utoipa::ToSchema;

const MASK: &str = "***";
/// With a `}`, it goes around a secret in a part that is otherwise shown, such as an HTTP path.
const SECRET_MARK: &str = "${secret:";
const SCHEMES: &str = "srt, udp, rtp, rist, rtmp, rtmps, rtsp, rtsps, http or https";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Srt,
    Udp,
    Rtp,
    Rist,
    Rtmp,
    Rtsp,
    /// HLS too.
    Http,
    /// These three are types of source, and no URL that a client gives has them.
    Whip,
    Omt,
    Ndi,
}

/// Replies show keys, passwords and any part that is written as `${secret:…}` as `***`. Sending such a URL back unchanged keeps them.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(value_type = String, example = "srt://0.0.0.0:9000?mode=listener")]
pub struct StreamUrl(Box<Parts>);

#[derive(Clone, PartialEq)]
struct Parts {
    given: String,
    /// Without the marks around secrets.
    text: String,
    protocol: Protocol,
    /// With a host filled in, and without `options`.
    address: Url,
    options: Vec<(String, String)>,
    listens: bool,
    /// Places in `text`, in order.
    secrets: Vec<Range<usize>>,
    /// Those that were marked.
    marked: Vec<Range<usize>>,
}

impl StreamUrl {
    /// For a feed that is known by its name, or by a host and a port. It has no secrets.
    pub(super) fn named(
        protocol: Protocol,
        name: Option<String>,
        place: Option<String>,
    ) -> Result<Self, String> {
        let scheme = format!("{protocol:?}").to_lowercase();
        let is_whole = |url: &Url| {
            let has_port = url.port().is_some_and(|port| port != 0);
            place
                .as_ref()
                .is_none_or(|place| has_port && url[Position::BeforeHost..Position::AfterPort] == *place)
        };
        let address = Url::parse(&format!("{scheme}://{}/", place.as_deref().unwrap_or_default())).ok();
        let mut address = address.filter(is_whole).ok_or("must be a host and a port, like 10.0.0.7:6400")?;
        address.set_path(name.as_deref().unwrap_or_default());
        let text = format!("{scheme} {}", name.as_deref().or(place.as_deref()).unwrap_or_default());
        let options = [("name", name), ("address", place)];
        Ok(Self(Box::new(Parts {
            given: text.clone(),
            text,
            protocol,
            address,
            options: options.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect(),
            listens: protocol == Protocol::Whip,
            secrets: Vec::new(),
            marked: Vec::new(),
        })))
    }

    /// Whether it stands for a source of the type `whip`, `omt` or `ndi`.
    pub fn is_named(&self) -> bool {
        matches!(self.protocol(), Protocol::Whip | Protocol::Omt | Protocol::Ndi)
    }

    /// Of such a source.
    pub fn name(&self) -> Option<&str> {
        self.option("name")
    }

    /// The host and the port of such a source, if it is not to be discovered.
    pub fn fixed_address(&self) -> Option<&str> {
        self.option("address")
    }

    pub fn protocol(&self) -> Protocol {
        self.0.protocol
    }

    pub fn address(&self) -> &Url {
        &self.0.address
    }

    /// Checked, and decoded.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Whether it waits for an SRT, RIST, RTMP or WHIP peer to call.
    pub fn listens(&self) -> bool {
        self.0.listens
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(super) fn check_for_sending(&self) -> Result<(), String> {
        let is_for_receiving = |&(key, value): &(&str, &str)| match key {
            // Common in URLs written for FFmpeg, and what is sent anyway.
            "pkt_size" => value != "1316",
            "localaddr" => value.contains(','),
            _ => ["sources", "fifo_size", "overrun_nonfatal", "reuse"].contains(&key),
        };
        let is_any_host = matches!(self.address().host_str(), Some("0.0.0.0" | "[::]"));
        Err(match (self.protocol(), self.options().find(is_for_receiving)) {
            (Protocol::Rtsp | Protocol::Http, _) => {
                "cannot be sent to; use udp, rtp, srt, rist, rtmp or rtmps, or an output of type hls".into()
            }
            (Protocol::Rtmp, _) if self.listens() => {
                "cannot listen for RTMP players; name a server to send to".into()
            }
            _ if is_any_host && !self.listens() => "needs the host to send to, like 127.0.0.1".into(),
            (_, Some((key, value))) => format!("cannot send with {key}={value}; leave it out"),
            (_, None) => return Ok(()),
        })
    }

    /// As it was given, with its secrets.
    pub fn in_full(&self) -> &str {
        &self.0.given
    }

    /// `part`, as it is written in a URL that must never show it.
    pub fn mark_secret(part: &str) -> String {
        format!("{SECRET_MARK}{}}}", part.replace('}', "%7D"))
    }

    /// The parts that are masked, as they are written.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.0.secrets.iter().map(|place| &self.0.text[place.clone()])
    }

    /// `message`, with this URL's secrets masked.
    pub fn scrub(&self, message: &str) -> String {
        let part = |place: &Range<usize>| &self.0.text[place.clone()];
        // A message may have only the host, or the URL of a segment beside the playlist.
        let pieces = self.0.marked.iter().flat_map(|place| part(place).split(['/', '?', '&', '=', ':', '@']));
        let secrets = self.secrets().chain(pieces);
        let secrets =
            secrets.flat_map(|secret| [secret.into(), percent_decode_str(secret).decode_utf8_lossy()]);
        // Masking a secret of a letter or two would garble the message, and show where they are.
        secrets
            .filter(|secret| secret.len() > 3)
            .fold(message.into(), |message: String, secret| message.replace(&*secret, MASK))
    }

    /// Takes the secrets back from whichever of `known` this is the masked form of.
    pub(super) fn unmask(&mut self, known: &[&Self]) -> Result<(), String> {
        // A real password may have stars among its other characters.
        let is_in_password =
            |at| self.0.secrets.iter().any(|place| place.contains(&at) && place.len() > MASK.len());
        if !self.is_named() && self.0.text.match_indices(MASK).any(|(at, _)| !is_in_password(at)) {
            let original = known.iter().find(|known| known.to_string() == self.0.text);
            *self = (*original.ok_or("has a part that is masked as ***; give it in full")?).clone();
        }
        Ok(())
    }
}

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

impl fmt::Display for StreamUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = self.0.text.clone();
        self.0.secrets.iter().rev().for_each(|place| shown.replace_range(place.clone(), MASK));
        f.write_str(&shown)
    }
}

impl fmt::Debug for StreamUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<StreamUrl> for String {
    fn from(url: StreamUrl) -> Self {
        if hides_secrets() { url.to_string() } else { url.0.given }
    }
}

thread_local! {
    static HIDES_SECRETS: Cell<bool> = const { Cell::new(true) };
}

pub(super) fn hides_secrets() -> bool {
    HIDES_SECRETS.get()
}

/// JSON with nothing masked, for the store alone. Serde has no way to pass that wish down, hence the thread's flag.
pub fn json_with_secrets(settings: &impl Serialize) -> String {
    HIDES_SECRETS.set(false);
    let json = serde_json::to_string(settings);
    HIDES_SECRETS.set(true);
    json.expect("settings are JSON")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Result<StreamUrl, String> {
        text.to_owned().try_into()
    }

    #[test]
    fn a_host_that_parsers_would_differ_on_is_refused() {
        for text in
            ["udp://:1#a@", "http:///me:secret@host/a", r"http://\me:secret@host/a", r"http://one\@other/a"]
        {
            assert!(url(text).is_err_and(|error| error.contains("right after")), "{text}");
        }
        assert!(url("rtp://@@:9000").is_err());
    }

    #[test]
    fn secrets_are_masked_and_can_be_taken_back() {
        for (text, shown) in [
            ("srt://:9000?mode=listener&passphrase=0123456789", "srt://:9000?mode=listener&passphrase=***"),
            ("srt://host:1?streamid=#!::r=a,m=request", "srt://host:1?streamid=***"),
            ("rtmp://host/live/key?token=abc", "rtmp://host/live/***?token=***"),
            ("rtsp://me:p@ss@host/cam", "rtsp://me:***@host/cam"),
            ("https://host/a-${secret:KEY}/b.m3u8?t=${secret:K}1", "https://host/a-***/b.m3u8?t=***"),
            ("srt://${secret:host:1?mode=caller}", "srt://***"),
            ("udp://${secret:host}:${secret:1}?ttl=${secret:9}", "udp://***:***?ttl=***"),
            ("udp://@239.0.0.1:5000?localaddr=10.0.0.1", "udp://@239.0.0.1:5000?localaddr=10.0.0.1"),
        ] {
            let (original, mut returned) = (url(text).unwrap(), url(shown).unwrap());
            assert_eq!(original.to_string(), shown);
            assert_eq!(returned.clone().unmask(&[]).is_err(), text != shown);
            returned.unmask(&[&original]).unwrap();
            assert!(returned == original);
        }
    }

    #[test]
    fn a_marked_secret_is_called_and_stored_and_never_shown() {
        let text = "https://host/${secret:abcd/efgh}/a.m3u8";
        let marked = url(text).unwrap();
        assert_eq!(marked.address().as_str(), "https://host/abcd/efgh/a.m3u8");
        assert_eq!(json_with_secrets(&marked), format!("{text:?}"));
        assert_eq!(marked.scrub("no /abcd/1.ts"), "no /***/1.ts");
        assert!(
            url("https://host/${secret:abcd").is_err() && url("srt://h:1?${secret:mode=caller}").is_err()
        );
        assert!(url("rtmp://host/live/a***b").unwrap().unmask(&[]).is_ok());
    }

    #[test]
    fn only_network_addresses_and_known_options_pass() {
        for text in [
            "file:///etc/passwd",
            "concat:a|b",
            "pipe:0",
            "/tmp/a.ts",
            "crypto+http://host/a",
            "udp://host",
            "http://",
            "srt://host:1?passphrase=short",
            "udp://host:1?protocol_whitelist=file",
            "rtmp://:1935/live?mode=listener",
            "http://host/a\r\nHeader: 1",
            "rtp://host:1?localaddr=a%26b",
        ] {
            assert!(url(text).is_err(), "{text}");
        }
    }

    #[test]
    fn no_text_makes_it_panic() {
        let mut random = fastrand::Rng::with_seed(5);
        let pieces = [
            "@",
            ":",
            "/",
            "?",
            "&",
            "=",
            "é",
            "%",
            "9000",
            "host",
            "***",
            "mode=listener",
            "passphrase=",
            SECRET_MARK,
            "}",
        ];
        for _ in 0..20_000 {
            let scheme = random.choice(["srt", "rtmp", "http", "rist"]).unwrap();
            let rest: String = (0..random.usize(..12)).map(|_| random.choice(pieces).unwrap()).collect();
            if let Ok(parsed) = url(&format!("{scheme}://{rest}")) {
                assert!(parsed.to_string().starts_with(scheme));
            }
        }
    }

    #[test]
    fn a_key_is_masked_wherever_it_stands_and_no_option_comes_twice() {
        for url in ["rtmp://h/live/KEY/", "rtmp://h/KEY", "http://KEY@h/a.ts"] {
            assert_eq!(StreamUrl::try_from(url.to_owned()).unwrap().to_string(), url.replace("KEY", MASK));
        }
        assert!(
            StreamUrl::try_from("srt://h:1?mode=listener&mode=caller".to_owned())
                .unwrap_err()
                .contains("twice")
        );
    }
}
