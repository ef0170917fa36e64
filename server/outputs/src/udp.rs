//! Sends datagrams, unicast or multicast.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use lamina_model::settings::StreamUrl;
use rustix::net::sockopt;

/// A key frame sent at once overruns a receiver's socket, so bursts are spread at this multiple of the bit rate.
const PEAK_OVER_MEAN: f64 = 5.0;
const LEAST_PEAK_BITRATE: f64 = 20e6;
/// How far sending may run ahead of that rate.
const BURST: Duration = Duration::from_millis(2);

pub(crate) struct Sender {
    socket: UdpSocket,
    to: SocketAddr,
    peak_bitrate: Option<f64>,
    next_at: Instant,
}

impl Sender {
    /// Without a `bitrate`, the caller paces it.
    pub fn open(url: &StreamUrl, bitrate: Option<f64>) -> io::Result<Self> {
        // IPv4 first: `localhost` has both, and receivers mostly listen on that.
        let to = url
            .address()
            .socket_addrs(|| None)?
            .into_iter()
            .min_by_key(SocketAddr::is_ipv6)
            .ok_or(io::ErrorKind::NotFound)?;
        let local: Option<IpAddr> = url.option("localaddr").and_then(|address| address.parse().ok());
        let any = if to.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        // Not connected, so that a receiver that is not there yet is no error.
        let socket = UdpSocket::bind((local.unwrap_or(any), 0)).map_err(|error| {
            io::Error::other(format!("cannot send from {}: {error}", local.unwrap_or(any)))
        })?;
        socket.set_write_timeout(Some(Duration::from_secs(1)))?;
        if let Some(IpAddr::V4(local)) = local.filter(|_| to.ip().is_multicast()) {
            sockopt::set_ip_multicast_if(&socket, &local)?;
        }
        if let Some(bytes) = url.option("buffer_size").and_then(|bytes| bytes.parse().ok()) {
            sockopt::set_socket_send_buffer_size(&socket, bytes)?;
        }
        match url.option("ttl").and_then(|ttl| ttl.parse::<u8>().ok()) {
            None => {}
            Some(ttl) if to.is_ipv6() && to.ip().is_multicast() => {
                sockopt::set_ipv6_multicast_hops(&socket, ttl.into())?
            }
            Some(ttl) if to.is_ipv6() => sockopt::set_ipv6_unicast_hops(&socket, Some(ttl))?,
            Some(ttl) if to.ip().is_multicast() => socket.set_multicast_ttl_v4(ttl.into())?,
            Some(ttl) => socket.set_ttl(ttl.into())?,
        }
        let peak_bitrate = bitrate.map(|bitrate| (bitrate * PEAK_OVER_MEAN).max(LEAST_PEAK_BITRATE));
        Ok(Self { socket, to, peak_bitrate, next_at: Instant::now() })
    }

    /// To a port this far above the URL's.
    pub fn send(&mut self, datagram: &[u8], ports_above: u16) -> io::Result<usize> {
        if let Some(peak_bitrate) = self.peak_bitrate {
            let now = Instant::now();
            if self.next_at > now + BURST {
                thread::sleep(self.next_at - now);
            }
            self.next_at =
                self.next_at.max(now) + Duration::from_secs_f64(datagram.len() as f64 * 8.0 / peak_bitrate);
        }
        let mut to = self.to;
        to.set_port(to.port() + ports_above);
        self.socket.send_to(datagram, to)
    }
}

/// Each call is one datagram.
impl Write for Sender {
    fn write(&mut self, datagram: &[u8]) -> io::Result<usize> {
        self.send(datagram, 0)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
