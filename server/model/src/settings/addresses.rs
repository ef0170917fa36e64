//! Which URLs cannot be in use at the same time.

use super::{Protocol, StreamUrl};

const RTMP_PORT: u16 = 1935;

impl StreamUrl {
    /// Whether a feed from it keeps a port of this machine to itself. Any number may join a multicast group.
    pub fn receives_on_a_port(&self) -> bool {
        let is_group = self.host().parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_multicast());
        (self.listens() && !self.is_named())
            || (matches!(self.protocol(), Protocol::Udp | Protocol::Rtp) && !is_group)
    }

    /// For two that listen. SRT and RTMP can share a port, and tell their callers apart by stream id or key.
    pub fn needs_the_port_of(&self, other: &Self) -> bool {
        let is_any = |url: &Self| matches!(&*url.host(), "0.0.0.0" | "::");
        let is_told_apart = self.protocol() == other.protocol()
            && self.host() == other.host()
            && self.stream_name() != other.stream_name();
        self.port() == other.port()
            && (self.host() == other.host() || is_any(self) || is_any(other))
            && !is_told_apart
    }

    /// For two that send. Copies that leave by different interfaces are a redundant pair.
    pub fn sends_where(&self, other: &Self) -> bool {
        self.sends_where_above(0, other, 0)
    }

    /// The same, for packets that go to a port so far above each one's own, as FEC does.
    pub fn sends_where_above(&self, ours: u16, other: &Self, theirs: u16) -> bool {
        let place = |url: &Self, above: u16| {
            let (port, is_tcp) = url.port();
            let port = port.map(|port| port.saturating_add(above));
            (url.host(), port, is_tcp, url.stream_name(), url.option("localaddr").map(String::from))
        };
        place(self, ours) == place(other, theirs)
    }

    pub(super) fn host(&self) -> String {
        let host = self.address().host_str().unwrap_or_default().trim_matches(['[', ']']).to_lowercase();
        if host == "localhost" { "127.0.0.1".into() } else { host }
    }

    /// With whether it is one of TCP's.
    fn port(&self) -> (Option<u16>, bool) {
        let usual = (self.address().scheme() == "rtmp").then_some(RTMP_PORT);
        (self.address().port().or(usual), self.protocol() == Protocol::Rtmp)
    }

    fn stream_name(&self) -> String {
        match self.protocol() {
            Protocol::Rtmp if self.listens() => self.address().path().into(),
            Protocol::Rtmp => self.address()[url::Position::BeforePath..].into(),

            _ => self.option("streamid").unwrap_or_default().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(relation: fn(&StreamUrl, &StreamUrl) -> bool, urls: [&str; 2]) -> bool {
        let [one, other] = urls.map(|url| StreamUrl::try_from(url.to_owned()).unwrap());
        assert_eq!(relation(&one, &other), relation(&other, &one));
        relation(&one, &other)
    }

    #[test]
    fn listeners_share_a_port_only_if_their_callers_can_be_told_apart() {
        for (urls, clashes) in [
            (["udp://:5000", "udp://127.0.0.1:5000"], true),
            (["udp://127.0.0.2:5000", "udp://127.0.0.1:5000"], false),
            (["rtp://:5000", "srt://:5000?mode=listener&streamid=a"], true),
            (["srt://:5000?mode=listener", "srt://0.0.0.0:5000?mode=listener&latency=80"], true),
            (["srt://:5000?mode=listener", "srt://:5000?mode=listener&streamid=a"], false),
            (["rtmp://0.0.0.0/live/a?listen=1", "rtmp://:1935/live/a?mode=listener"], true),
            (["rtmp://:1935/live/a?listen=1", "rtmp://:1935/live/b?listen=1"], false),
            (["rtmp://:1935/live/a?listen=1", "udp://:1935"], false),
        ] {
            assert_eq!(holds(StreamUrl::needs_the_port_of, urls), clashes, "{urls:?}");
        }
    }

    #[test]
    fn senders_differ_by_host_port_name_or_interface() {
        for (urls, clashes) in [
            (["udp://localhost:5000", "rtp://127.0.0.1:5000?ttl=2"], true),
            (["udp://239.0.0.1:5000?localaddr=10.0.0.1", "udp://239.0.0.1:5000?localaddr=10.0.1.1"], false),
            (["rtmp://A.example/live/a", "rtmp://a.example:1935/live/a"], true),
            (["rtmp://a.example/live/a", "rtmp://a.example/live/b"], false),
            (["rtmp://a.example/live?key=a", "rtmp://a.example/live?key=b"], false),
            (["srt://a.example:9000?streamid=a", "srt://a.example:9000?streamid=b"], false),
        ] {
            assert_eq!(holds(StreamUrl::sends_where, urls), clashes, "{urls:?}");
        }
    }
}
