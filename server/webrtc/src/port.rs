//! The UDP port. A datagram goes to the peer that its STUN user name or else its address belongs to.

use std::collections::HashMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Instant;

use lamina_common::{contain, spawn};
use lamina_model::Error;
use parking_lot::Mutex;
use str0m::ice::StunMessage;

use crate::peer::Message;

/// For the key frames of several publishers at once.
const BUFFER_BYTES: usize = 4 << 20;

#[derive(Default)]
struct Routes {
    by_user: HashMap<String, flume::Sender<Message>>,
    /// To a user.
    by_address: HashMap<SocketAddr, String>,
}

pub struct Port {
    socket: UdpSocket,
    address: SocketAddr,
    routes: Mutex<Routes>,
}

impl Port {
    /// It stays open for good.
    pub fn open(wanted: SocketAddr) -> Result<Arc<Self>, Error> {
        let bind = || UdpSocket::bind(wanted).and_then(|socket| Ok((socket.local_addr()?, socket)));
        let (address, socket) = bind().map_err(|error| {
            Error::Unavailable(format!(
                "WebRTC cannot listen on UDP {wanted}: {error}; choose another address with webrtc_listen"
            ))
        })?;
        let options = socket2::SockRef::from(&socket);
        // The system may grant less.
        let _ = options.set_recv_buffer_size(BUFFER_BYTES).and(options.set_send_buffer_size(BUFFER_BYTES));
        let port = Arc::new(Self { socket, address, routes: Mutex::default() });
        let reader = port.clone();
        spawn("webrtc", move || reader.read())?;
        tracing::info!("WebRTC is listening on UDP {address}");
        Ok(port)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Those at which this machine's own networks reach it.
    pub fn local_addresses(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|interface| {
            !interface.is_link_local() && (interface.ip().is_ipv4() || self.address.is_ipv6())
        });
        interfaces.sort_by_key(|interface| (interface.is_loopback(), interface.ip().is_ipv6()));
        interfaces.iter().map(|interface| SocketAddr::new(interface.ip(), self.address.port())).collect()
    }

    fn read(&self) {
        let mut buffer = [0; 2048];
        loop {
            let Ok((length, from)) = self.socket.recv_from(&mut buffer) else { continue };
            let (bytes, from) = (&buffer[..length], SocketAddr::new(from.ip().to_canonical(), from.port()));
            let user = || Some(StunMessage::parse(bytes).ok()?.split_username()?.0.to_owned());
            // RFC 7983 tells the protocols apart by their first byte.
            let user = bytes
                .first()
                .filter(|&&first| first < 4)
                .and_then(|_| contain("STUN reader", user).ok().flatten());
            let routes = self.routes.lock();
            if let Some(peer) =
                user.as_ref().or(routes.by_address.get(&from)).and_then(|user| routes.by_user.get(user))
            {
                // One that is flooded loses its own.
                let _ = peer.try_send(Message::Datagram(Instant::now(), from, bytes.into()));
            }
        }
    }

    pub(crate) fn add_peer(&self, user: &str, peer: flume::Sender<Message>) {
        self.routes.lock().by_user.insert(user.into(), peer);
    }

    /// Once a check from there has had the peer's password.
    pub(crate) fn add_address(&self, user: &str, address: SocketAddr) {
        self.routes.lock().by_address.insert(address, user.into());
    }

    pub(crate) fn remove_peer(&self, user: &str) {
        let mut routes = self.routes.lock();
        routes.by_user.remove(user);
        routes.by_address.retain(|_, its| its != user);
    }

    /// What cannot be sent is lost, as it might be on the way.
    pub(crate) fn send(&self, bytes: &[u8], to: SocketAddr) {
        let _ = self.socket.send_to(bytes, to);
    }
}
