//! Opens a feed's URL. FFmpeg is allowed only the protocols and formats that its scheme needs.

use std::collections::VecDeque;
use std::ffi::CString;
use std::io::{self, BufReader, Read};
use std::net::IpAddr;
use std::time::Duration;

use ffmpeg_next::{Dictionary, ffi};
use lamina_model::settings::{Protocol, StreamSource, StreamUrl};
use lamina_model::time::{SourceTime, Span};

use super::flv::{Flv, FlvBytes};
use super::rtp::Rtp;
use super::web::{Client, read_whole};
use super::{Kind, LONGEST_GOP, Opened, hls, rtmp};
use crate::Error;
use crate::network::io::Io;
use crate::network::srt::{Listener, Socket};
use crate::network::{CONNECT_WITHIN, Watchdog, address_and_options, causes, open_within, srt_latency};
use crate::read::choice::Choice;
use crate::read::demux::Demuxer;
use crate::read::open::{self, Bytes};
use crate::read::parts::{ByteSource, Parts};
use crate::read::{OtherTracks, SubtitleQueue};

/// Time enough for a long GOP.
const PROBE_WITHIN: Duration = Duration::from_secs(12);
/// Opening HLS downloads segments. A silent server times out sooner.
const OPEN_HTTP_WITHIN: Duration = Duration::from_secs(20);
/// Some servers give a live stream a length that it will never reach.
const ENDLESS_BYTES: u64 = 1_000_000_000;
/// Holds any datagram.
const FIRST_BYTES: usize = 64 << 10;

pub(super) const PUSHED: Kind = Kind {
    is_pulled: false,
    is_segmented: false,
    is_finite: false,
    follows_changes: true,
    claimed_length: None,
};

/// Probing no longer than it must, since what arrives meanwhile is stale.
pub(super) fn probe_options() -> Dictionary<'static> {
    Dictionary::from_iter([("analyzeduration", "1500000"), ("fpsprobesize", "0")])
}

pub(super) struct Opener<'a> {
    pub url: &'a StreamUrl,
    pub source: &'a StreamSource,
    pub watchdog: &'a Watchdog,
    /// Where one with an end is played from. With `None`, it is not wanted.
    pub start: Option<Span>,
    pub other_tracks: &'a OtherTracks,
    pub subtitles: &'a SubtitleQueue,
}

impl Opener<'_> {
    pub fn open(&self) -> Result<Opened, Error> {
        let Self { url, watchdog, .. } = *self;
        watchdog.allow(open_within(url));
        match url.protocol() {
            Protocol::Http => self.web(),
            Protocol::Rtsp => self.by_ffmpeg(self.options("rtp,udp,httpproxy,tcp,tls")),
            Protocol::Rtmp if url.listens() => Ok((Box::new(Flv::new(rtmp::accept(url, watchdog)?)), PUSHED)),
            Protocol::Rtmp => {
                let bytes = FlvBytes::new(BufReader::new(self.connect("rtmp,rtmps,httpproxy,tcp,tls")?));
                Ok((Box::new(Flv::new(bytes.map_err(Error::new)?)), PUSHED))
            }
            Protocol::Srt if url.listens() => {
                let listener = Listener::open(url)?;
                let socket = listener.wait_for_callers(watchdog)?.remove(0);
                listener.set_full(true);
                self.transport_stream(Called { socket, watchdog: watchdog.clone(), _listener: listener })
            }
            Protocol::Srt => self.transport_stream(self.connect("srt")?),
            Protocol::Udp => self.transport_stream(self.connect("udp")?),
            Protocol::Rtp => self.transport_stream(Rtp::new(self.connect("rtp,udp")?)),
            Protocol::Rist => self.transport_stream(self.connect("rist")?),
            Protocol::Whip | Protocol::Omt | Protocol::Ndi => Err(Error::new("FFmpeg does not read it")),
        }
    }

    fn choice(&self) -> Choice {
        Choice {
            is_feed: true,
            program: self.source.program,
            audio_track: self.source.audio_track.clone(),
            other_tracks: self.other_tracks.clone(),
            subtitles: Some(self.subtitles.clone()),
            ..Choice::default()
        }
    }

    fn options(&self, protocols: &str) -> Dictionary<'static> {
        let (host, mut options) =
            (self.url.address().host_str().unwrap_or_default().trim_matches(['[', ']']), Dictionary::new());
        match self.url.protocol() {
            Protocol::Udp | Protocol::Rtp => {
                // FFmpeg would listen on every interface, whatever address is given.
                if !host.parse::<IpAddr>().is_ok_and(|ip| ip.is_multicast()) {
                    options.set("localaddr", host);
                }
                options.set("buffer_size", "8388608");
                options.set("pkt_size", "9000");
                options.set("overrun_nonfatal", "1");
            }
            Protocol::Rist => options.set("overrun_nonfatal", "1"),
            Protocol::Rtmp => options.set("rtmp_live", "live"),
            Protocol::Rtsp => options.set("rtsp_flags", "prefer_tcp"),
            _ => {}
        }
        address_and_options(self.url).1.iter().for_each(|(key, value)| options.set(key, value));
        options.set("protocol_whitelist", protocols);
        options
    }

    fn connect(&self, protocols: &str) -> Result<Io, Error> {
        let (address, _) = address_and_options(self.url);
        Io::open(&address, ffi::AVIO_FLAG_READ, self.options(protocols), self.watchdog)
            .map_err(|code| self.failure(code))
    }

    fn failure(&self, code: ffmpeg_next::Error) -> Error {
        match self.watchdog.has_expired() {
            true => causes::noted_or(format!("nothing came within {:?}", self.watchdog.allowed())),
            false => causes::of_opening(self.url, code),
        }
    }

    fn transport_stream(&self, source: impl ByteSource + 'static) -> Result<Opened, Error> {
        let (within, advice) = match self.url.protocol() {
            // It holds packets back for its latency.
            Protocol::Srt => (
                CONNECT_WITHIN * 2 + srt_latency(self.url).unwrap_or_default(),
                "; if the sender's latency is high, give the same `latency` in the URL",
            ),
            _ => (CONNECT_WITHIN, ""),
        };
        self.watchdog.allow(within);
        let source = Peeked::new(source, 1).map_err(|error| match self.watchdog.has_expired() {
            true => Error::new(format!("nothing came within {within:?}{advice}")),
            false => Error::new(error),
        })?;
        // Its tables come several times a second.
        self.watchdog.allow(CONNECT_WITHIN);
        let parts = Parts::new(source, true);
        let input = parts.input(probe_options(), true)?;
        self.watchdog.allow(PROBE_WITHIN);
        Ok((Box::new(Demuxer::from_feed(input, Some(parts), self.choice(), true)?), PUSHED))
    }

    fn web(&self) -> Result<Opened, Error> {
        self.watchdog.allow(OPEN_HTTP_WITHIN);
        let mut client = Client::new(self.source, self.watchdog);
        let (io, location) = client.open(&self.url.address().clone().into(), None)?;
        let is_finite = io.size().is_some_and(|size| io.can_seek() || size < ENDLESS_BYTES);
        let (body, kind) =
            (Peeked::new(io, 64).map_err(Error::new)?, Kind { is_pulled: true, is_finite, ..PUSHED });
        let first = body.first.as_slices().0;
        if hls::is_playlist(first) {
            return hls::open(client, (&read_whole(body)?, location), self.choice(), self.start);
        } else if first.starts_with(b"<?xml") || first.starts_with(b"<MPD") {
            return self.by_ffmpeg(client.options());
        } else if first.starts_with(b"FLV") && !is_finite {
            return Ok((Box::new(Flv::new(FlvBytes::new(BufReader::new(body)).map_err(Error::new)?)), kind));
        }
        let has_index_last =
            first.get(4..8) == Some(b"ftyp") && first.windows(4).take(64).any(|name| name == b"mdat");
        if has_index_last && body.size().is_none() {
            return Err(Error::new(
                "its index is at its end, and the server takes no byte ranges; make it with -movflags faststart",
            ));
        }
        let start = if is_finite { self.start.ok_or(Error::new("it has ended"))? } else { Span::ZERO };
        let parts = Parts::new(body, false);
        let (input, can_seek) = (parts.input(probe_options(), true)?, parts.can_seek());
        let mut demuxer = Demuxer::from_feed(input, Some(parts), self.choice(), !is_finite)?;
        // A transport stream has no index of its key frames, and its timestamps may jump.
        let is_indexed = demuxer.input().format().name() != "mpegts";
        let is_direct = is_indexed && !demuxer.needs_run_up_for_subtitles();
        let from = if is_direct { start } else { start - LONGEST_GOP };
        if from > Span::ZERO && can_seek {
            demuxer.seek(SourceTime::at(from));
        }
        let (is_pulled, claimed_length) =
            (demuxer.timed_since.is_none(), demuxer.duration.filter(|_| is_indexed));
        Ok((Box::new(demuxer), Kind { is_pulled, claimed_length, ..kind }))
    }

    /// For the demuxers that make their own connections.
    fn by_ffmpeg(&self, mut options: Dictionary) -> Result<Opened, Error> {
        probe_options().iter().for_each(|(key, value)| options.set(key, value));
        let address = CString::new(address_and_options(self.url).0).map_err(Error::new)?;
        let input = open::open(Bytes::Network(self.watchdog.interrupt()), &address, None, options)
            .map_err(|code| self.failure(code))?;
        self.watchdog.allow(PROBE_WITHIN);
        let is_pulled = self.url.protocol() == Protocol::Http;
        let kind = Kind { is_pulled, is_segmented: is_pulled, follows_changes: false, ..PUSHED };
        // FFmpeg would fetch them between the pictures, which would then wait for them.
        let choice = Choice { subtitles: None, ..self.choice() };
        Ok((Box::new(Demuxer::from_feed(input, None, choice, true)?), kind))
    }
}

impl ByteSource for Io {
    fn size(&self) -> Option<u64> {
        self.can_seek().then(|| Io::size(self))?
    }

    fn seek_to(&mut self, position: u64) -> io::Result<()> {
        Io::seek_to(self, position)
    }
}

/// An SRT sender that has called.
struct Called {
    socket: Socket,
    watchdog: Watchdog,
    _listener: Listener,
}

impl Read for Called {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.watchdog.has_expired() {
            if let Some(count) = self.socket.receive(buffer)? {
                return Ok(count);
            }
        }
        Err(self.watchdog.timed_out())
    }
}

impl ByteSource for Called {}

/// A source whose first bytes have come.
struct Peeked<S> {
    first: VecDeque<u8>,
    source: S,
}

impl<S: Read> Peeked<S> {
    fn new(mut source: S, at_least: usize) -> io::Result<Self> {
        let (mut first, mut count) = (vec![0; FIRST_BYTES], 0);
        while let more @ 1.. = if count < at_least { source.read(&mut first[count..])? } else { 0 } {
            count += more;
        }
        first.truncate(count);
        Ok(Self { first: first.into(), source })
    }
}

impl<S: Read> Read for Peeked<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.first.is_empty() { self.source.read(buffer) } else { self.first.read(buffer) }
    }
}

impl<S: ByteSource> ByteSource for Peeked<S> {
    fn size(&self) -> Option<u64> {
        self.source.size()
    }

    fn seek_to(&mut self, position: u64) -> io::Result<()> {
        self.first.clear();
        self.source.seek_to(position)
    }
}
