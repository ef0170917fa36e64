//! Waits for an encoder, such as OBS, to publish over RTMP. FFmpeg's own listener takes any stream key, so
//! the session is run here, and what an accepted encoder sends is passed to FFmpeg as FLV.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

use ffmpeg_next::format::context::{Input, StreamIo};
use lamina_model::settings::StreamUrl;
use rml_rtmp::handshake::{Handshake, HandshakeProcessResult, PeerType};
use rml_rtmp::sessions::{ServerSession, ServerSessionConfig, ServerSessionEvent, ServerSessionResult};

use super::network::probe_options;
use crate::Error;
use crate::error::Doing;
use crate::network::{CONNECT_WITHIN, Watchdog, causes};
use crate::read::open::{Bytes, format_named, open};

const DEFAULT_PORT: u16 = 1935;
const POLL: Duration = Duration::from_millis(20);
/// A caller gets this long to show its key. Several may try at once, so a silent one keeps nobody out.
const PUBLISH_WITHIN: Duration = Duration::from_secs(3);
const MOST_CALLERS: usize = 16;
/// Announces sound and picture; FFmpeg copes if one never comes.
const FLV_HEADER: &[u8] = b"FLV\x01\x05\0\0\0\x09\0\0\0\0";

pub(super) fn accept(url: &StreamUrl, watchdog: &Watchdog) -> Result<Input, Error> {
    let address = url.address();
    let place =
        format!("{}:{}", address.host_str().unwrap_or_default(), address.port().unwrap_or(DEFAULT_PORT));
    let cannot_listen = |error| Error::new(format!("cannot listen on {place}: {error}"));
    let listener = TcpListener::bind(&place).map_err(cannot_listen)?;
    listener.set_nonblocking(true).map_err(cannot_listen)?;

    let mut callers: Vec<Publisher> = Vec::new();
    let mut refusal = Error::new("no encoder has called");
    let give_up_at = Instant::now() + CONNECT_WITHIN;
    watchdog.allow(CONNECT_WITHIN + PUBLISH_WITHIN);
    let publisher = loop {
        if let Some(index) = callers.iter().position(|caller| caller.is_accepted) {
            break callers.swap_remove(index);
        }
        if watchdog.has_expired() || (Instant::now() > give_up_at && callers.is_empty()) {
            return Err(refusal);
        }
        if let Ok((socket, _)) = listener.accept() {
            let has_room = callers.len() < MOST_CALLERS;
            callers.extend(Publisher::new(socket, address.path(), watchdog).ok().filter(|_| has_room));
        }
        callers.retain_mut(|caller| match caller.receive() {
            Err(error) if !is_timeout(&error) => {
                refusal = Error::new(format!("a caller was turned away: {error}"));
                false
            }
            _ => caller.since.elapsed() < PUBLISH_WITHIN,
        });
        if callers.is_empty() {
            thread::sleep(POLL);
        }
    };
    watchdog.allow(super::PROBE_WITHIN);
    let io = StreamIo::from_read(publisher).doing("reading it")?;
    open(Bytes::Reader(io), c"", format_named(c"live_flv"), probe_options()).map_err(causes::of_code)
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

/// The library's errors may quote what the caller sent, a key too.
fn not_rtmp<E>(_: E) -> io::Error {
    io::Error::other("it does not speak RTMP")
}

struct Publisher {
    socket: TcpStream,
    since: Instant,
    /// `/application/key`.
    path: String,
    watchdog: Watchdog,
    handshake: Handshake,
    /// Once the handshake is done.
    session: Option<ServerSession>,
    is_accepted: bool,
    flv: VecDeque<u8>,
}

impl Publisher {
    fn new(socket: TcpStream, path: &str, watchdog: &Watchdog) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(POLL))?;
        socket.set_write_timeout(Some(POLL))?;
        Ok(Self {
            socket,
            since: Instant::now(),
            path: path.into(),
            watchdog: watchdog.clone(),
            handshake: Handshake::new(PeerType::Server),
            session: None,
            is_accepted: false,
            flv: FLV_HEADER.to_vec().into(),
        })
    }

    /// Reads from the socket once, and answers.
    fn receive(&mut self) -> io::Result<()> {
        // Should a caller make the library panic, that ends this caller alone, and never unwinds into FFmpeg.
        panic::catch_unwind(AssertUnwindSafe(|| self.converse())).map_err(not_rtmp)?
    }

    fn converse(&mut self) -> io::Result<()> {
        let mut buffer = [0; 16 << 10];
        let count = self.socket.read(&mut buffer)?;
        if count == 0 {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "it hung up"));
        }
        let mut results = VecDeque::new();
        match &mut self.session {
            Some(session) => results.extend(session.handle_input(&buffer[..count]).map_err(not_rtmp)?),
            None => match self.handshake.process_bytes(&buffer[..count]).map_err(not_rtmp)? {
                HandshakeProcessResult::InProgress { response_bytes } => {
                    self.socket.write_all(&response_bytes)?
                }
                HandshakeProcessResult::Completed { response_bytes, remaining_bytes } => {
                    self.socket.write_all(&response_bytes)?;
                    let (session, greeting) =
                        ServerSession::new(ServerSessionConfig::new()).map_err(not_rtmp)?;
                    results.extend(greeting);
                    results.extend(
                        self.session.insert(session).handle_input(&remaining_bytes).map_err(not_rtmp)?,
                    );
                }
            },
        }
        while let Some(result) = results.pop_front() {
            match result {
                ServerSessionResult::OutboundResponse(packet) => self.socket.write_all(&packet.bytes)?,
                ServerSessionResult::RaisedEvent(event) => results.extend(self.handle(event)?),
                ServerSessionResult::UnhandleableMessageReceived(_) => {}
            }
        }
        Ok(())
    }

    fn handle(&mut self, event: ServerSessionEvent) -> io::Result<Vec<ServerSessionResult>> {
        use ServerSessionEvent::*;
        let request = match event {
            ConnectionRequested { request_id, .. } => Some(request_id),
            PublishStreamRequested { request_id, app_name, stream_key, .. } => {
                if format!("/{}/{stream_key}", app_name.trim_matches('/')) != self.path {
                    return Err(io::Error::other("wrong stream key or application"));
                }
                self.is_accepted = true;
                Some(request_id)
            }
            AudioDataReceived { data, timestamp, .. } => self.tag(8, timestamp.value, &data),
            VideoDataReceived { data, timestamp, .. } => self.tag(9, timestamp.value, &data),
            _ => None,
        };
        let answer =
            request.zip(self.session.as_mut()).map(|(request, session)| session.accept_request(request));
        answer.unwrap_or(Ok(Vec::new())).map_err(not_rtmp)
    }

    /// Appends an FLV tag. It needs no answer.
    fn tag(&mut self, kind: u8, time_ms: u32, data: &[u8]) -> Option<u32> {
        if self.is_accepted {
            let ([_, a, b, c], [high, x, y, z]) = ((data.len() as u32).to_be_bytes(), time_ms.to_be_bytes());
            self.flv.extend([kind, a, b, c, x, y, z, high, 0, 0, 0]);
            self.flv.extend(data);
            self.flv.extend((data.len() as u32 + 11).to_be_bytes());
        }
        None
    }
}

impl Read for Publisher {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.flv.is_empty() {
            match self.receive() {
                _ if self.watchdog.has_expired() => return Err(ErrorKind::TimedOut.into()),
                Err(error) if !is_timeout(&error) => return Err(error),
                _ => {}
            }
        }
        self.flv.read(buffer)
    }
}
