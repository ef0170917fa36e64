//! Opens a feed's URL with FFmpeg, which is allowed only the protocols and formats that its scheme needs.

use std::ffi::CString;
use std::net::IpAddr;
use std::time::Duration;

use ffmpeg_next::Dictionary;
use ffmpeg_next::format::context::Input;
use lamina_model::settings::{Protocol, StreamUrl};

use crate::Error;
use crate::network::srt::Callers;
use crate::network::{CONNECT_WITHIN, Watchdog, address_and_options, causes, srt_latency};
use crate::read::open::{self, Bytes};

/// Opening HLS downloads segments. A silent server still times out as above.
const OPEN_HTTP_WITHIN: Duration = Duration::from_secs(20);

/// Probing no longer than it must, since what arrives meanwhile is stale.
pub(super) fn probe_options() -> Dictionary<'static> {
    Dictionary::from_iter([("analyzeduration", "1500000"), ("fpsprobesize", "0")])
}

pub(super) fn open(url: &StreamUrl, watchdog: &Watchdog) -> Result<Input, Error> {
    let ((address, own_options), mut options) = (address_and_options(url), probe_options());
    let host = url.address().host_str().unwrap_or_default().trim_matches(['[', ']']);
    let (protocols, format) = match url.protocol() {
        Protocol::Srt => {
            options.set("listen_timeout", &CONNECT_WITHIN.as_micros().to_string());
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
            options.set("overrun_nonfatal", "1");
            ("rist", Some(c"mpegts"))
        }
        Protocol::Rtmp => {
            options.set("rtmp_live", "live");
            ("rtmp,rtmps,httpproxy,tcp,tls", Some(c"live_flv"))
        }
        Protocol::Rtsp => {
            options.set("rtsp_flags", "prefer_tcp");
            ("rtp,udp,httpproxy,tcp,tls", None)
        }
        Protocol::Http => {
            options.set("rw_timeout", &CONNECT_WITHIN.as_micros().to_string());
            ("http,https,httpproxy,tcp,tls,crypto", None)
        }
    };
    own_options.iter().for_each(|(key, value)| options.set(key, value));
    options.set("protocol_whitelist", protocols);

    let (within, callers) = (open_within(url), Callers::of(url));
    watchdog.allow(within);
    let address = CString::new(address).map_err(Error::new)?;
    let opened = open::open(
        Bytes::Network(watchdog.interrupt()),
        &address,
        format.and_then(open::format_named),
        options,
    );
    if watchdog.has_expired() {
        let advice = match url.protocol() {
            Protocol::Srt => "; if the sender's latency is high, give the same `latency` in the URL",
            _ => "",
        };
        return Err(causes::noted_or(format!("nothing came within {within:?}{advice}")));
    }
    match opened {
        Err(ffmpeg_next::Error::Other { errno: ffmpeg_next::error::ETIMEDOUT }) if url.listens() => {
            Err(Error::new(callers.and_then(|callers| callers.trouble()).unwrap_or("no sender has called")))
        }
        opened => opened.map_err(|code| causes::of_opening(url, code)),
    }
}

/// For the connection and the first packets together, since FFmpeg waits for both in one call.
fn open_within(url: &StreamUrl) -> Duration {
    match url.protocol() {
        Protocol::Http => OPEN_HTTP_WITHIN,
        Protocol::Srt => {
            // One who calls as the wait ends must not be hung up on. SRT holds packets back for its latency.
            let for_a_caller = if url.listens() { CONNECT_WITHIN } else { Duration::ZERO };
            for_a_caller + CONNECT_WITHIN + srt_latency(url).unwrap_or_default()
        }
        _ => CONNECT_WITHIN,
    }
}
