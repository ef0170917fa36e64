//! Network streams: a transport stream in datagrams, or FLV over RTMP.

use std::sync::Arc;

use lamina_media::{Link, Muxer, Packet, Streams, Timing};
use lamina_model::Error;
use lamina_model::encoding::Encoding;
use lamina_model::pair::SentBy;
use lamina_model::settings::{Clock, Invalid, Protocol, StreamOutput, Transport};
use lamina_model::time::Span;

use crate::connection::{Peer, Wire};
use crate::datagrams::Datagrams;
use crate::destination::Destination;
use crate::encoder::EncoderLease;
use crate::health::Health;
use crate::place::Place;
use crate::replacing::TakenOver;
use crate::sink::{Sink, error_text};
use crate::ts::{STREAM_TIMING, TransportStream};
use crate::turn::SendingTurn;
use crate::{priority, rtp, udp};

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
    let turn = is_exclusive
        .then(|| SendingTurn::new(permit.clone(), place.channel.clone(), encoder.encoding().key_frames));
    let (streams, encoding) = (encoder.streams(), encoder.encoding().clone());
    let is_paced = clock == Clock::Realtime && transport.mux_rate.is_some();
    let (is_awaited, is_rtmp) =
        (clock == Clock::Manual && !output.url.listens(), output.url.protocol() == Protocol::Rtmp);
    Destination::start_stream(
        clock,
        (is_awaited, is_rtmp),
        turn,
        move |health: &Arc<Health>, turn: Option<&SendingTurn>| {
            let (url, TakenOver { connection, unfinished, waited }) =
                (output.url.clone(), health.replacing.taken_over());
            let to = match connection.filter(|(its, _)| *its == url) {
                Some((_, link)) => Peer::Link(link),
                None => connect(&output, &encoding, is_paced, (health, turn))
                    .map_err(|error| url.scrub(&error))?,
            };
            let to = Wire { to: Some(to), health: health.clone(), url, turn: turn.cloned() };
            if is_rtmp {
                return Ok(Box::new(Flv { streams: streams.clone(), started: None, to }) as Box<dyn Sink>);
            }
            if is_paced {
                priority::set(priority::PACING);
            }
            let held = turn.map_or(Span::ZERO, |turn| turn.held_for) + Span::from(waited);
            let stream = TransportStream::new(&streams, &encoding, &transport, STREAM_TIMING)?;
            let mut datagrams = Datagrams::new(stream, to, is_paced, held);
            unfinished.map_or(Ok(()), |old| datagrams.go_on_from(old))?;
            Ok(Box::new(datagrams))
        },
    )
}

fn connect(
    output: &StreamOutput,
    encoding: &Encoding,
    is_paced: bool,
    (health, turn): (&Arc<Health>, Option<&SendingTurn>),
) -> Result<Peer, String> {
    let (url, bitrate) =
        (&output.url, (!is_paced).then(|| output.mux_rate.map_or(encoding.mux_rate(), f64::from)));
    let socket =
        || udp::Sender::open(url, bitrate).map_err(|error| format!("{}: {error}", url.address().authority()));
    Ok(match url.protocol() {
        Protocol::Udp => Peer::Socket(Box::new(socket()?)),
        Protocol::Rtp => Peer::Socket(Box::new(rtp::Sender::new(socket()?, output.fec))),
        _ => {
            let open =
                |stop: &_| Link::open(url, stop, || health.set_waiting_for_caller(true)).map_err(error_text);
            let link = turn.map_or_else(|| open(&health.stop), |turn| turn.while_on(health, open));
            health.set_waiting_for_caller(false);
            Peer::Link(link?)
        }
    })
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
