//! A connection to a sender.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use lamina_model::packets::{Decode, FeedPacket, PacketSource};
use lamina_model::settings::Tally;

use crate::wire::{self, Frame, FrameReader};

const CONNECT_WITHIN: Duration = Duration::from_secs(2);
/// Several times what 4320p takes.
const MOST_FRAME_BYTES: usize = 32 << 20;

pub struct Receiver {
    socket: TcpStream,
    frames: FrameReader,
}

impl Receiver {
    /// To the first of a sender's addresses that answers.
    pub fn connect(addresses: &[SocketAddr]) -> Result<Self, String> {
        let connect = |address| {
            let mut socket = TcpStream::connect_timeout(address, CONNECT_WITHIN)?;
            socket.set_nodelay(true).and(socket.set_write_timeout(Some(CONNECT_WITHIN)))?;
            let commands = [wire::SUBSCRIBE_METADATA, wire::SUBSCRIBE_VIDEO, wire::SUBSCRIBE_AUDIO];
            socket.write_all(&commands.map(wire::metadata).concat()).map(|()| socket)
        };
        let mut reason = "it has no address".into();
        for address in addresses {
            match connect(address) {
                Ok(socket) => return Ok(Self { socket, frames: FrameReader::new(MOST_FRAME_BYTES) }),
                Err(error) => reason = format!("cannot connect to {address}: {error}"),
            }
        }
        Err(reason)
    }
}

impl PacketSource for Receiver {
    fn next(&mut self, within: Duration) -> Result<Option<FeedPacket>, String> {
        self.socket.set_read_timeout(Some(within)).map_err(|error| error.to_string())?;
        Ok(match self.frames.read(&self.socket)? {
            Some(Frame::Packet(packet)) => Some(packet),
            _ => None,
        })
    }

    fn decoder(&self) -> Option<Decode> {
        Some(crate::vmx::decode)
    }

    fn show_tally(&mut self, tally: Tally) {
        // The next read says so if it has gone.
        let _ = self.socket.write_all(&wire::metadata(&wire::tally_command(tally)));
    }
}
