//! Listens for receivers, and sends each what it has subscribed to. One that is slow loses frames, and holds up no other.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_common::spawn;
use lamina_model::packets::{StudioFrame, StudioSender};
use lamina_model::settings::Tally;

use crate::discovery::Announcement;
use crate::vmx::Encoder;
use crate::wire::{self, Frame, FrameReader};

const USUAL_PORTS: std::ops::RangeInclusive<u16> = 6400..=6600;
/// Most receivers make two.
const MOST_CONNECTIONS: usize = 64;
/// Pictures and sound together.
const QUEUE: usize = 8;
const MOST_COMMAND_BYTES: usize = 64 << 10;
/// For one that takes nothing, or asks for nothing.
const GIVE_UP_AFTER: Duration = Duration::from_secs(10);

struct Connection {
    socket: TcpStream,
    commands: flume::Receiver<String>,
    frames: flume::Sender<Arc<Vec<u8>>>,
    /// Until it subscribes.
    idle_since: Option<Instant>,
    wants_picture: bool,
    wants_sound: bool,
    wants_preview: bool,
    tally: Tally,
    /// The sender's, as it was last told.
    told: Option<Tally>,
}

impl Connection {
    fn start(socket: TcpStream) -> Result<Self, Box<dyn std::error::Error>> {
        socket.set_nodelay(true).and(socket.set_write_timeout(Some(GIVE_UP_AFTER)))?;
        let ((tell, commands), (frames, queue)) = (flume::bounded(64), flume::bounded::<Arc<Vec<u8>>>(QUEUE));
        let (reading, mut writing) = (socket.try_clone()?, socket.try_clone()?);
        let (wants_picture, wants_sound, wants_preview, tally, told) = Default::default();
        let connection = Self {
            socket,
            commands,
            frames,
            idle_since: Some(Instant::now()),
            wants_picture,
            wants_sound,
            wants_preview,
            tally,
            told,
        };
        spawn("omt-read", move || {
            let mut reader = FrameReader::new(MOST_COMMAND_BYTES);
            while let Ok(Some(Frame::Metadata(command))) = reader.read(&reading)
                && tell.send(command).is_ok()
            {}
        })?;
        spawn("omt-write", move || queue.iter().try_for_each(|frame| writing.write_all(&frame)))?;
        Ok(connection)
    }

    /// Says whether it is still there.
    fn obey(&mut self) -> bool {
        for command in self.commands.drain() {
            self.idle_since.take_if(|_| command.starts_with("<OMTSubscribe "));
            match &*command {
                wire::SUBSCRIBE_VIDEO => self.wants_picture = true,
                wire::SUBSCRIBE_AUDIO => self.wants_sound = true,
                wire::PREVIEW_ON | wire::PREVIEW_OFF => self.wants_preview = command == wire::PREVIEW_ON,
                other => self.tally = wire::tally_of(other).unwrap_or(self.tally),
            }
        }
        !self.commands.is_disconnected()
            && !self.frames.is_disconnected()
            && self.idle_since.is_none_or(|since| since.elapsed() < GIVE_UP_AFTER)
    }

    /// Gives its length, unless it is lost.
    fn offer(&self, frame: &Arc<Vec<u8>>) -> usize {
        self.frames.try_send(frame.clone()).map_or(0, |()| frame.len())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

pub struct Sender {
    listener: TcpListener,
    connections: Vec<Connection>,
    encoder: Encoder,
    _announcement: Option<Announcement>,
}

impl Sender {
    /// One on loopback is not announced, since no other machine could reach it.
    pub fn open(name: &str, listen: Option<SocketAddr>) -> Result<Self, String> {
        let usual = USUAL_PORTS.map(|port| (Ipv4Addr::UNSPECIFIED, port).into());
        let addresses = listen.map_or_else(|| usual.collect(), |address| vec![address]);
        let bind = || {
            let listener = TcpListener::bind(&addresses[..])?;
            listener.set_nonblocking(true)?;
            io::Result::Ok((listener.local_addr()?, listener))
        };
        let (address, listener) =
            bind().map_err(|error| format!("cannot listen on {}: {error}", addresses[0]))?;
        let announcement =
            (!address.ip().is_loopback()).then(|| Announcement::new(name, address)).transpose()?;
        Ok(Self {
            listener,
            connections: Vec::new(),
            encoder: Encoder::default(),
            _announcement: announcement,
        })
    }

    fn look_after_connections(&mut self) {
        for (socket, _) in std::iter::from_fn(|| self.listener.accept().ok()).take(MOST_CONNECTIONS) {
            let has_room = self.connections.len() < MOST_CONNECTIONS;
            self.connections.extend(has_room.then(|| Connection::start(socket).ok()).flatten());
        }
        self.connections.retain_mut(Connection::obey);
        let tally = self.tally();
        for connection in
            self.connections.iter_mut().filter(|it| it.told != Some(tally) && it.idle_since.is_none())
        {
            connection.told =
                (connection.offer(&wire::metadata(&wire::tally_command(tally)).into()) > 0).then_some(tally);
        }
    }
}

impl StudioSender for Sender {
    fn send(&mut self, frame: &StudioFrame) -> usize {
        self.look_after_connections();
        let (format, sound) = (&frame.format, wire::sound(frame.stamp, &frame.sound).into());
        let mut sent = self.connections.iter().filter(|it| it.wants_sound).map(|it| it.offer(&sound)).sum();
        if let Some(picture) = frame.picture.filter(|_| self.receivers() > 0) {
            let (coded, preview_length) = self.encoder.encode(picture, &format.picture, format.is_interlaced);
            let whole = wire::picture(frame.stamp, format, &coded, false).into();
            let preview = wire::picture(frame.stamp, format, &coded[..preview_length], true).into();
            let watching = self.connections.iter().filter(|it| it.wants_picture);
            sent +=
                watching.map(|it| it.offer(if it.wants_preview { &preview } else { &whole })).sum::<usize>();
        }
        sent
    }

    fn receivers(&self) -> usize {
        self.connections.iter().filter(|it| it.wants_picture).count()
    }

    fn tally(&self) -> Tally {
        self.connections.iter().map(|it| it.tally).max().unwrap_or_default()
    }

    fn port(&self) -> Option<u16> {
        self.listener.local_addr().ok().map(|address| address.port())
    }
}
