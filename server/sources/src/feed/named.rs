//! Finds the sender of a `whip`, `omt` or `ndi` source, and connects to it.

use std::net::{SocketAddr, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use lamina_media::check_allowed_host;
use lamina_model::packets::{Discovered, PacketSource};
use lamina_model::settings::{Protocol, StreamUrl};

use super::decode::POLL;

/// Senders answer a new search within this, so until then it is no fault that one is missing.
const DISCOVER_WITHIN: Duration = Duration::from_secs(3);

type Discover = fn() -> Result<(Vec<Discovered>, Duration), String>;

pub(super) fn connect(url: &StreamUrl) -> Result<Box<dyn PacketSource>, String> {
    Ok(match url.protocol() {
        Protocol::Omt => {
            Box::new(lamina_omt::Receiver::connect(&find(url, lamina_omt::discovered)?.addresses)?)
        }
        Protocol::Ndi => Box::new(lamina_ndi::Receiver::connect(&find(url, lamina_ndi::discovered)?)?),
        _ => Box::new(lamina_webrtc::Subscription::new(url.name().unwrap_or_default())),
    })
}

fn find(url: &StreamUrl, discover: Discover) -> Result<Discovered, String> {
    if let Some(address) = url.fixed_address() {
        lamina_media::check_feed_url(url)?;
        let addresses =
            address.to_socket_addrs().map_err(|error| format!("cannot look up {address}: {error}"))?;
        return Ok(Discovered { name: String::new(), addresses: addresses.collect() });
    }
    let mut sender = loop {
        let (all, searched) = discover()?;
        match Discovered::choose(all, url.name().unwrap_or_default()) {
            Err(_) if searched < DISCOVER_WITHIN => thread::sleep(POLL * 5),
            chosen => break chosen?,
        }
    };
    let check = |address: &SocketAddr| check_allowed_host(&address.ip().to_string());
    if !sender.addresses.iter().any(|address| check(address).is_ok()) {
        sender.addresses.first().map_or_else(|| check_allowed_host(&sender.name), check)?;
    }
    sender.addresses.retain(|address| check(address).is_ok());
    Ok(sender)
}
