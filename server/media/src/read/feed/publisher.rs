//! The server's side of one encoder's RTMP session.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rml_rtmp::handshake::{Handshake, HandshakeProcessResult, PeerType};
use rml_rtmp::sessions::{ServerSession, ServerSessionConfig, ServerSessionEvent, ServerSessionResult};

use super::flv::Tag;
use crate::network::{DIALOG_WITHIN, Watchdog};

const POLL: Duration = Duration::from_millis(50);

/// The library's errors may quote what the caller sent, a key too.
fn not_rtmp<E>(_: E) -> io::Error {
    io::Error::other("it does not speak RTMP")
}

pub(super) struct Publisher {
    socket: TcpStream,
    handshake: Handshake,
    /// Once the handshake is done.
    session: Option<ServerSession>,
    /// Its request to publish, with the `/application/key` of that.
    request: Option<(u32, String)>,
    /// What it sent after that request without waiting, until the request is accepted.
    early: Option<Vec<u8>>,
    tags: VecDeque<Tag>,
}

impl Publisher {
    /// Talks with a caller until it asks to publish, and says where to.
    pub fn greet(socket: TcpStream) -> io::Result<(Self, String)> {
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(POLL))?;
        socket.set_write_timeout(Some(POLL))?;
        let (handshake, began) = (Handshake::new(PeerType::Server), Instant::now());
        let mut publisher = Self {
            socket,
            handshake,
            session: None,
            request: None,
            early: Some(Vec::new()),
            tags: VecDeque::new(),
        };
        while began.elapsed() < DIALOG_WITHIN {
            publisher.receive()?;
            if let Some((_, path)) = publisher.request.clone() {
                return Ok((publisher, path));
            }
        }
        Err(io::Error::other("it gave no stream key in time"))
    }

    pub fn accept(&mut self) -> io::Result<()> {
        let answer = self.request.take().map_or(Ok(Vec::new()), |(request, _)| self.grant(request))?;
        self.act_on(answer)?;
        self.early.take().map_or(Ok(()), |early| self.take_in(&early))
    }

    pub fn next_tag(&mut self, watchdog: &Watchdog) -> io::Result<Tag> {
        while !watchdog.has_expired() {
            match self.tags.pop_front() {
                Some(tag) => return Ok(tag),
                None => self.receive()?,
            }
        }
        Err(watchdog.timed_out())
    }

    /// Waits a moment for the socket, and answers what has come.
    fn receive(&mut self) -> io::Result<()> {
        let mut buffer = [0; 16 << 10];
        match self.socket.read(&mut buffer) {
            Ok(0) => Err(io::Error::other("the encoder has hung up")),
            Ok(count) => self.take_in(&buffer[..count]),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Should a caller make the library panic, that ends this caller alone.
    fn take_in(&mut self, bytes: &[u8]) -> io::Result<()> {
        panic::catch_unwind(AssertUnwindSafe(|| self.converse(bytes))).map_err(not_rtmp)?
    }

    fn converse(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some(session) = &mut self.session {
            // The library ignores what follows a request that is still to be granted, so until then it gets single bytes.
            let count = match &mut self.early {
                _ if bytes.is_empty() => return Ok(()),
                Some(early) if self.request.is_some() => return early.write_all(bytes),
                Some(_) => 1,
                None => bytes.len(),
            };
            let results = session.handle_input(&bytes[..count]).map_err(not_rtmp)?;
            self.act_on(results)?;
            bytes = &bytes[count..];
        }
        match self.handshake.process_bytes(bytes).map_err(not_rtmp)? {
            HandshakeProcessResult::InProgress { response_bytes } => self.socket.write_all(&response_bytes),
            HandshakeProcessResult::Completed { response_bytes, remaining_bytes } => {
                self.socket.write_all(&response_bytes)?;
                let (session, greeting) = ServerSession::new(ServerSessionConfig::new()).map_err(not_rtmp)?;
                self.session = Some(session);
                self.act_on(greeting).and_then(|()| self.converse(&remaining_bytes))
            }
        }
    }

    fn grant(&mut self, request: u32) -> io::Result<Vec<ServerSessionResult>> {
        self.session.as_mut().expect("it made the request").accept_request(request).map_err(not_rtmp)
    }

    fn act_on(&mut self, results: Vec<ServerSessionResult>) -> io::Result<()> {
        use ServerSessionEvent::*;
        let mut results = VecDeque::from(results);
        while let Some(result) = results.pop_front() {
            match result {
                ServerSessionResult::OutboundResponse(packet) => self.socket.write_all(&packet.bytes)?,
                ServerSessionResult::RaisedEvent(event) => match event {
                    ConnectionRequested { request_id, .. } => results.extend(self.grant(request_id)?),
                    PublishStreamRequested { request_id, app_name, stream_key, .. } => {
                        self.request =
                            Some((request_id, format!("/{}/{stream_key}", app_name.trim_matches('/'))));
                    }
                    AudioDataReceived { data, timestamp, .. } => {
                        self.tags.push_back(Tag::Sound(timestamp.value, data.into()))
                    }
                    VideoDataReceived { data, timestamp, .. } => {
                        self.tags.push_back(Tag::Picture(timestamp.value, data.into()))
                    }
                    StreamMetadataChanged { metadata, .. } => self.tags.push_back(Tag::Metadata(metadata)),
                    _ => {}
                },
                ServerSessionResult::UnhandleableMessageReceived(_) => {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use rml_rtmp::chunk_io::ChunkSerializer;
    use rml_rtmp::messages::RtmpMessage;
    use rml_rtmp::rml_amf0::Amf0Value::{Null, Object, Utf8String};
    use rml_rtmp::time::RtmpTimestamp;

    use super::*;

    #[test]
    fn an_encoder_that_waits_for_no_answer_keeps_its_first_tags() {
        let command = |name: &str, command_object, arguments: &[&str]| RtmpMessage::Amf0Command {
            command_name: name.into(),
            transaction_id: 1.0,
            command_object,
            additional_arguments: arguments.iter().map(|&text| Utf8String(text.into())).collect(),
        };
        let (mut sent, mut chunks) = ([&[3][..], &[0; 2 * 1536]].concat(), ChunkSerializer::new());
        for (stream, message) in [
            (0, command("connect", Object([("app".into(), Utf8String("live".into()))].into()), &[])),
            (0, command("createStream", Null, &[])),
            (1, command("publish", Null, &["key", "live"])),
            (1, RtmpMessage::AudioData { data: vec![0xaf, 0, 0x11, 0x90].into() }),
        ] {
            let payload = message.into_message_payload(RtmpTimestamp::new(0), stream).unwrap();
            sent.extend(chunks.serialize(&payload, false, false).unwrap().bytes);
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut encoder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        encoder.write_all(&sent).unwrap();

        let (mut publisher, path) = Publisher::greet(listener.accept().unwrap().0).unwrap();
        publisher.accept().unwrap();
        assert_eq!(path, "/live/key");
        assert!(
            matches!(publisher.tags.make_contiguous(), [Tag::Sound(0, body)] if body == &[0xaf, 0, 0x11, 0x90])
        );
    }
}
