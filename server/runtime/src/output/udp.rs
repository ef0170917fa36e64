//! A transport stream in UDP datagrams.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use lamina_model::settings::UdpAddress;

/// Seven transport packets, the most that fit an Ethernet frame.
const DATAGRAM: usize = 7 * 188;
/// A key frame sent at once overruns a receiver's socket, so bursts are spread at this multiple of the bit rate.
const PEAK_OVER_MEAN: f64 = 5.0;
const LEAST_PEAK_BITRATE: f64 = 20e6;
/// How far sending may run ahead of that rate.
const BURST: Duration = Duration::from_millis(2);

pub(super) struct Sender {
    socket: UdpSocket,
    to: SocketAddr,
    partial: Vec<u8>,
    spacing: Duration,
    next_at: Instant,
}

impl Sender {
    pub fn open(address: &UdpAddress, bitrate: u32) -> io::Result<Self> {
        // IPv4 first: `localhost` has both, and receivers mostly listen on that.
        let to = address
            .host_and_port
            .to_socket_addrs()?
            .min_by_key(SocketAddr::is_ipv6)
            .ok_or(io::ErrorKind::NotFound)?;
        // Not connected, so that a receiver that is not there yet is no error.
        let socket = if to.is_ipv4() {
            UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        } else {
            UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0))
        }?;
        socket.set_write_timeout(Some(Duration::from_secs(1)))?;
        match address.ttl.map(u32::from) {
            None => {}
            Some(ttl) if to.is_ipv6() && to.ip().is_multicast() => {
                rustix::net::sockopt::set_ipv6_multicast_hops(&socket, ttl)?
            }
            Some(ttl) if to.is_ipv6() => {
                rustix::net::sockopt::set_ipv6_unicast_hops(&socket, Some(ttl as u8))?
            }
            Some(ttl) if to.ip().is_multicast() => socket.set_multicast_ttl_v4(ttl)?,
            Some(ttl) => socket.set_ttl(ttl)?,
        }
        let peak = (f64::from(bitrate) * PEAK_OVER_MEAN).max(LEAST_PEAK_BITRATE);
        let spacing = Duration::from_secs_f64(DATAGRAM as f64 * 8.0 / peak);
        Ok(Self { socket, to, partial: Vec::with_capacity(DATAGRAM), spacing, next_at: Instant::now() })
    }
}

impl Write for Sender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(DATAGRAM - self.partial.len());
        self.partial.extend_from_slice(&bytes[..count]);
        if self.partial.len() == DATAGRAM {
            self.flush()?;
        }
        Ok(count)
    }

    /// The muxer flushes only when it is done.
    fn flush(&mut self) -> io::Result<()> {
        if self.partial.is_empty() {
            return Ok(());
        }
        let now = Instant::now();
        if self.next_at > now + BURST {
            thread::sleep(self.next_at - now);
        }
        self.next_at = self.next_at.max(now) + self.spacing;
        let sent = self.socket.send_to(&self.partial, self.to);
        self.partial.clear();
        sent.map(drop)
    }
}
