//! The address of a live feed or a stream output. Its secret parts are masked wherever it is shown.

mod parse;

use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::{Position, Url};
use utoipa::ToSchema;

const MASK: &str = "***";
/// With a `}`, it goes around a secret in a part that is otherwise shown, such as an HTTP path.
const SECRET_MARK: &str = "${secret:";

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
