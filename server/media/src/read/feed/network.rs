//! Opens a feed's URL with FFmpeg, which is allowed only the protocols and formats that its scheme needs.

use std::ffi::CString;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use ffmpeg_next::Dictionary;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::util::interrupt;
use lamina_model::settings::{FeedUrl, Protocol};

use crate::Error;
use crate::error::Doing;
use crate::read::open::{self, Bytes};

/// With the pause between tries, a feed is tried at least every 5 s.
pub(super) const CONNECT_WITHIN: Duration = Duration::from_secs(4);
/// Opening HLS downloads segments. A silent server still times out as above.
const OPEN_HTTP_WITHIN: Duration = Duration::from_secs(20);

/// Ends FFmpeg's blocking calls when the feed is removed or a deadline passes. Clones share it.
#[derive(Clone)]
pub(super) struct Watchdog {
    stop: Arc<AtomicBool>,
    zero: Instant,
    deadline_ms: Arc<AtomicU64>,
}

impl Watchdog {
    pub fn new(stop: Arc<AtomicBool>) -> Self {
        Self { stop, zero: Instant::now(), deadline_ms: Arc::default() }
    }

    pub fn allow(&self, time: Duration) {
        self.deadline_ms.store((self.zero.elapsed() + time).as_millis() as u64, Ordering::Relaxed);
    }

    pub fn has_expired(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self.zero.elapsed().as_millis() as u64 > self.deadline_ms.load(Ordering::Relaxed)
    }
}

/// Probing no longer than it must, since what arrives meanwhile is stale.
pub(super) fn probe_options() -> Dictionary<'static> {
    Dictionary::from_iter([("analyzeduration", "1500000"), ("fpsprobesize", "0")])
}

pub(super) fn open(url: &FeedUrl, watchdog: &Watchdog) -> Result<Input, Error> {
    let (mut options, mut address) = (probe_options(), url.address().to_string());
    let host = url.address().host_str().unwrap_or_default().trim_matches(['[', ']']);
    let (protocols, format) = match url.protocol() {
        Protocol::Srt => {
            options.set("connect_timeout", "1000");
            ("srt", Some(c"mpegts"))
        }
        Protocol::Udp | Protocol::Rtp => {
            // FFmpeg would listen on every interface, whatever address is given.
            if !host.parse::<IpAddr>().is_ok_and(|ip| ip.is_multicast()) {
                options.set("localaddr", host);
            }
            options.set("buffer_size", "8388608");
            options.set("overrun_nonfatal", "1");
            ("rtp,udp", (url.protocol() == Protocol::Udp).then_some(c"mpegts"))
        }
        Protocol::Rist => {
            address = address.replacen("://", if url.listens() { "://@" } else { "://" }, 1);
            options
                .set("encryption", if url.options().any(|(key, _)| key == "secret") { "128" } else { "0" });
            options.set("overrun_nonfatal", "1");
            ("rist", Some(c"mpegts"))
        }
        Protocol::Rtmp => {
            options.set("rtmp_live", "live");
            ("rtmp,rtmps,tcp,tls", Some(c"live_flv"))
        }
        Protocol::Rtsp => {
            options.set("rtsp_flags", "prefer_tcp");
            ("rtp,udp,tcp,tls", None)
        }
        Protocol::Http => {
            options.set("rw_timeout", &CONNECT_WITHIN.as_micros().to_string());
            ("http,https,httpproxy,tcp,tls,crypto", None)
        }
    };
    for (key, value) in url.options() {
        match value.parse::<u32>() {
            // SRT's own tools count milliseconds and FFmpeg microseconds; no useful value is in both ranges.
            Ok(ms @ ..10_000) if key == "latency" => options.set(key, &(ms * 1000).to_string()),
            // Only a sender needs it.
            _ if key == "pkt_size" => {}
            // RTP passes its URL's options on to its sockets, and not these.
            _ if url.protocol() == Protocol::Rtp => {
                address += &format!("{}{key}={value}", if address.contains('?') { '&' } else { '?' })
            }
            _ => options.set(key, value),
        }
    }
    options.set("protocol_whitelist", protocols);

    watchdog.allow(if url.protocol() == Protocol::Http { OPEN_HTTP_WITHIN } else { CONNECT_WITHIN });
    let address = CString::new(address).map_err(Error::new)?;
    let its_watchdog = watchdog.clone();
    let interrupt = interrupt::new(Box::new(move || its_watchdog.has_expired()));
    let opened =
        open::open(Bytes::Network(interrupt), &address, format.and_then(open::format_named), options);
    if watchdog.has_expired() {
        return Err(Error::new(format!("nothing came within {CONNECT_WITHIN:?}")));
    }
    opened.doing("connecting")
}
