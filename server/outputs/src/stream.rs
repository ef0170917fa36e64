//! Network streams: a transport stream in datagrams, or FLV over RTMP.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_media::{Link, Muxer, Packet, Streams, Timing};
use lamina_model::Error;
use lamina_model::encoding::Encoding;
use lamina_model::pair::SentBy;
use lamina_model::settings::{Clock, Invalid, Protocol, StreamOutput, StreamUrl, Transport};
use lamina_model::time::Span;

use crate::destination::Destination;
use crate::encoder::EncoderLease;
use crate::health::{Counted, Health};
use crate::place::Place;
use crate::sink::{SideData, Sink, error_text};
use crate::ts::packets::{DATAGRAM, NULL, SIZE};
use crate::ts::{STREAM_TIMING, TransportStream};
use crate::turn::SendingTurn;
use crate::{rtp, udp};

/// How much later than the first a picture may come out of the encoder, and still be sent in good time.
const MARGIN: Span = Span::millis(200);
/// FLV's clock has 31 bits of milliseconds, which is 24.8 days.
const LONGEST_CONNECTION: Span = Span::millis(24 * 86_400_000);

pub(crate) fn start(
    output: &StreamOutput,
    transport: Transport,
    encoder: &EncoderLease,
    place: &Place,
) -> Result<Destination, Error> {
    let (permit, clock) = (place.permit, place.channel.clock);
    let output = StreamOutput { url: output.url_for(permit.role()).clone(), ..output.clone() };
    lamina_media::check_url(&output.url).map_err(|reason| Invalid::new("url", reason))?;
    let is_exclusive = permit.role().is_some() && output.sent_by == SentBy::Active;
    let turn = is_exclusive.then(|| SendingTurn::new(permit.clone(), place.channel.clone()));
    let (streams, encoding) = (encoder.streams(), encoder.encoding().clone());
    let is_paced = clock == Clock::Realtime && transport.mux_rate.is_some();
    Destination::start(clock == Clock::Manual && !output.url.listens(), turn, move |health, turn| {
        let url = output.url.clone();
        let to = connect(&output, &encoding, is_paced, (health, turn)).map_err(|error| url.scrub(&error))?;
        let to = Wire { to: Counted(to, health.clone()), url, turn: turn.cloned() };
        if output.url.protocol() == Protocol::Rtmp {
            return Ok(Box::new(Flv { streams: streams.clone(), started: None, to }));
        }
        if is_paced {
            // With the right to do so, pacing goes before decoders and encoders.
            let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), -5);
        }
        // What has been held is in hand already.
        let margin = (MARGIN - turn.map_or(Span::ZERO, |turn| turn.held_for)).max(Span::ZERO);
        let stream = TransportStream::new(&streams, &encoding, &transport, STREAM_TIMING)?;
        Ok(Box::new(Datagrams {
            stream,
            to,
            partial: Vec::new(),
            is_paced,
            margin,
            started: (0, Instant::now()),
        }))
    })
}

fn connect(
    output: &StreamOutput,
    encoding: &Encoding,
    is_paced: bool,
    (health, turn): (&Arc<Health>, Option<&SendingTurn>),
) -> Result<Box<dyn Write + Send>, String> {
    let (url, bitrate) =
        (&output.url, (!is_paced).then(|| output.mux_rate.map_or(encoding.mux_rate(), f64::from)));
    let socket =
        || udp::Sender::open(url, bitrate).map_err(|error| format!("{}: {error}", url.address().authority()));
    Ok(match url.protocol() {
        Protocol::Udp => Box::new(socket()?),
        Protocol::Rtp => Box::new(rtp::Sender::new(socket()?, output.fec)),
        _ => {
            let open = |stop: &_| Link::open(url, stop).map_err(error_text);
            Box::new(turn.map_or_else(|| open(&health.stop), |turn| turn.while_on(health, open))?)
        }
    })
}

struct Wire {
    to: Counted<Box<dyn Write + Send>>,
    url: StreamUrl,
    turn: Option<SendingTurn>,
}

impl Wire {
    fn send(&mut self, bytes: &[u8]) -> Result<(), String> {
        if self.turn.as_ref().is_some_and(|turn| !turn.is_on()) {
            return Err("it is no longer this server's turn".into());
        }
        self.to.write_all(bytes).map_err(|error| self.url.scrub(&error.to_string()))
    }
}

struct Datagrams {
    stream: TransportStream,
    to: Wire,
    partial: Vec<u8>,
    is_paced: bool,
    /// For the next setting of the stream's clock.
    margin: Span,
    /// Which setting of the stream's clock is running, and since when.
    started: (u64, Instant),
}

impl Datagrams {
    /// With `fills`, null packets make up the last datagram, so that a picture's end does not wait for the next.
    fn send(&mut self, bytes: &[u8], fills: bool) -> Result<(), String> {
        self.partial.extend(bytes);
        while fills && !self.partial.len().is_multiple_of(DATAGRAM) {
            self.partial.extend(NULL);
        }
        let whole = self.partial.len() / DATAGRAM * DATAGRAM;
        self.partial
            .drain(..whole)
            .as_slice()
            .chunks(DATAGRAM)
            .try_for_each(|datagram| self.to.send(datagram))
    }
}

impl Sink for Datagrams {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        let fills = packet.is_video() && self.stream.constant().is_none();
        let bytes = if self.is_paced {
            self.stream.push(packet, self.margin)
        } else {
            self.stream.write(Some(packet))
        }?;
        self.send(&bytes, fills)
    }

    fn side_data(&mut self, side_data: &SideData) {
        self.stream.side_data(side_data);
    }

    fn pace(&mut self) -> Result<Option<Duration>, String> {
        let Some(constant) = self.stream.constant().filter(|constant| self.is_paced && constant.has_begun())
        else {
            return Ok(None);
        };
        if constant.starts != self.started.0 {
            (self.started, self.margin) = ((constant.starts, Instant::now()), MARGIN);
        }
        let early = Duration::try_from_secs_f64(
            constant.elapsed().seconds() - self.started.1.elapsed().as_secs_f64(),
        );
        if let Ok(early) = early {
            return Ok(Some(early));
        }
        let mut packets = 0..DATAGRAM / SIZE;
        let datagram = self.stream.pull(|_| packets.next().is_some());
        self.send(&datagram, false).map(|()| Some(Duration::ZERO))
    }

    fn has_queued(&self) -> bool {
        self.is_paced
            && self.stream.constant().is_some_and(|constant| constant.has_begun() && constant.has_queued())
    }

    fn finish(&mut self) -> Result<(), String> {
        let bytes = self.stream.write(None)?;
        self.send(&bytes, true)
    }
}

struct Flv {
    streams: Streams,
    /// From the first picture on, with its time. Servers expect a connection to start at zero.
    started: Option<(Muxer, Span)>,
    to: Wire,
}

impl Sink for Flv {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        let (muxer, zero) = match &mut self.started {
            Some(started) => started,
            none => {
                let timing = Timing { zero: packet.frame(), lead: Span::ZERO };
                none.insert((Muxer::flv(&self.streams, timing).map_err(error_text)?, packet.time()))
            }
        };
        match packet.time() - *zero {
            time if time < Span::ZERO => return Ok(()),
            time if time > LONGEST_CONNECTION => {
                return Err("RTMP's clock runs out after 24 days, so it connects afresh".into());
            }
            _ => muxer.write(packet).map_err(error_text)?,
        }
        self.to.send(&muxer.take())
    }

    fn finish(&mut self) -> Result<(), String> {
        let Some((muxer, _)) = &mut self.started else { return Ok(()) };
        muxer.finish().map_err(error_text).and_then(|()| self.to.send(&muxer.take()))
    }
}
