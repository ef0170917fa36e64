//! One peer, which publishes, watches, or does both.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lamina_common::{contain, spawn};
use lamina_model::Error;
use lamina_model::settings::Invalid;
use lamina_model::time::Span;
use str0m::change::SdpOffer;
use str0m::format::Codec;
use str0m::media::{Frequency, MediaKind, MediaTime, Mid, Pt};
use str0m::net::{Protocol, Receive};
use str0m::rtp::{Extension, ExtensionMap};
use str0m::{Candidate, Event, IceCreds, Input, Output, Rtc, RtcError};

use crate::port::Port;
use crate::publisher::Publisher;

const QUEUE: usize = 4096;
/// Longer than anything is waited for in one go.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A browser checks its connection every few seconds. A publisher never pauses, and its name is soon needed again.
const GONE_AFTER: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(4)];
/// Viewers share the encoder, so one with a bad line must not fill the others' with key frames.
const KEY_FRAMES_APART: Duration = Duration::from_secs(1);
/// Sound is not sent again, so a gap in it is not worth waiting on.
const SOUND_REORDERING: Duration = Duration::from_millis(40);
/// Packets. A key frame of 1080p has hundreds.
const PICTURE_REORDERING: usize = 600;
const MOST_ADDRESSES: usize = 32;

pub(crate) enum Message {
    Datagram(Instant, SocketAddr, Vec<u8>),
    Program(MediaKind, Span, Vec<u8>),
}

/// What a peer watches. It stops as it is dropped.
pub trait Program: Send {
    fn ask_for_key_frame(&self);

    fn is_over(&self) -> bool;
}

/// Where a program's packets go.
pub struct ProgramSink(flume::Sender<Message>);

impl ProgramSink {
    /// H.264 with start codes, or Opus, with its time on the channel's clock.
    pub fn send(&self, is_picture: bool, time: Span, bytes: Vec<u8>) {
        let _ = self.0.try_send(Message::Program(
            if is_picture { MediaKind::Video } else { MediaKind::Audio },
            time,
            bytes,
        ));
    }
}

/// Dropping it hangs up.
pub struct Session(Arc<AtomicBool>);

impl Drop for Session {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn refuse(reason: impl std::fmt::Display) -> Error {
    Invalid::new("", format!("the offer cannot be used: {reason}")).into()
}

impl Session {
    /// Gives the answer too. The peer is told to call `addresses`. It publishes under a name if it has one, and `watch` may
    /// start a program for it, once its offer has been found good.
    pub fn accept(
        port: &Arc<Port>,
        (offer, addresses): (&str, &[SocketAddr]),
        name: Option<&str>,
        watch: Option<impl FnOnce(ProgramSink) -> Result<Box<dyn Program>, Error>>,
    ) -> Result<(Self, String), Error> {
        let credentials = IceCreds::new();
        let user = credentials.ufrag.clone();
        let answer = || answer(offer, addresses, credentials, watch.is_some());
        let (rtc, answer, tracks) = contain("reader", answer).map_err(refuse)??;
        let has = |wanted: fn(&Track) -> bool| tracks.iter().any(wanted);
        if name.is_some() && !has(|track| track.is_published) {
            return Err(refuse("it sends no H.264, VP8 or Opus"));
        } else if name.is_none() && !has(|track| track.watched_as.is_some()) {
            return Err(refuse("it takes neither H.264 nor Opus"));
        }
        let picture = tracks.iter().find(|track| track.is_published && track.kind == MediaKind::Video);
        let publisher = name.map(|name| Publisher::new(name, picture.map(|track| track.mid))).transpose()?;
        let ((messages, queue), is_over) = (flume::bounded(QUEUE), Arc::<AtomicBool>::default());
        let program = watch.map(|watch| watch(ProgramSink(messages.clone()))).transpose()?;
        port.add_peer(&user, messages);
        let mut peer = Peer {
            rtc,
            port: port.clone(),
            user,
            own_addresses: addresses.into(),
            its_addresses: HashSet::new(),
            tracks,
            publisher,
            program,
            program_zero: None,
            key_frame_asked: None,
            owes_key_frame: false,
            is_over: is_over.clone(),
        };
        spawn("peer", move || {
            let ended = contain("connection", || peer.run(&queue).map_err(|error| error.to_string()));
            ended.flatten().inspect_err(|error| tracing::warn!(error, "a WebRTC peer has been cut off"))
        })?;
        Ok((Self(is_over), answer))
    }

    pub fn is_over(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

struct Track {
    mid: Mid,
    kind: MediaKind,
    is_published: bool,
    watched_as: Option<Pt>,
}

fn answer(
    offer: &str,
    addresses: &[SocketAddr],
    credentials: IceCreds,
    watches: bool,
) -> Result<(Rtc, String, Vec<Track>), Error> {
    // Without the one for orientation, a phone turns its picture upright itself.
    let mut extensions = ExtensionMap::empty();
    extensions.set(3, Extension::TransportSequenceNumber);
    extensions.set(4, Extension::RtpMid);
    let codecs = Rtc::builder().clear_codecs().enable_opus(true, true).enable_h264(true).enable_vp8(true);
    let mut rtc = codecs
        .set_ice_lite(true)
        .set_local_ice_credentials(credentials)
        .set_extension_map(extensions)
        .set_reordering_timeout_audio(Some(SOUND_REORDERING))
        .set_reordering_size_video(PICTURE_REORDERING)
        .build(Instant::now());
    for candidate in addresses.iter().filter_map(|&address| Candidate::host(address, Protocol::Udp).ok()) {
        rtc.add_local_candidate(candidate);
    }
    let parsed =
        SdpOffer::from_sdp_string(offer).map_err(|_| refuse("it is not the SDP of a WebRTC offer"))?;
    let answer = rtc.sdp_api().accept_offer(parsed).map_err(refuse)?.to_sdp_string();
    let track = |mid: &str| {
        let media = rtc.media(mid.into())?;
        let (kind, direction, mid) = (media.kind(), media.direction(), media.mid());
        let known =
            || rtc.codec_config().params().iter().filter(|known| media.remote_pts().contains(&known.pt()));
        // A decoder of H.264's high profile takes whatever an encoder here makes, and in practice so do the others.
        let sendable = known().filter(|known| {
            known.spec().codec == Codec::Opus || known.spec().format.packetization_mode == Some(1)
        });
        let best = sendable.max_by_key(|known| known.spec().format.profile_level_id).map(|known| known.pt());
        let is_published = direction.is_receiving() && known().next().is_some();
        Some(Track {
            mid,
            kind,
            is_published,
            watched_as: best.filter(|_| watches && direction.is_sending()),
        })
    };
    let tracks = Vec::from_iter(answer.lines().filter_map(|line| track(line.strip_prefix("a=mid:")?)));
    if [MediaKind::Audio, MediaKind::Video]
        .iter()
        .any(|&kind| tracks.iter().filter(|track| track.kind == kind).count() > 1)
    {
        return Err(refuse("it has more than one picture, or more than one sound"));
    }
    // Browsers decode Opus as mono unless they are told.
    Ok((rtc, answer.replace("useinbandfec=1", "useinbandfec=1;stereo=1;sprop-stereo=1"), tracks))
}

struct Peer {
    rtc: Rtc,
    port: Arc<Port>,
    /// Its ICE user name here.
    user: String,
    own_addresses: Vec<SocketAddr>,
    its_addresses: HashSet<SocketAddr>,
    tracks: Vec<Track>,
    publisher: Option<Publisher>,
    program: Option<Box<dyn Program>>,
    /// When the program's first packet came, and its time. Lip sync needs one clock for both tracks.
    program_zero: Option<(Instant, Span)>,
    key_frame_asked: Option<Instant>,
    owes_key_frame: bool,
    is_over: Arc<AtomicBool>,
}

impl Peer {
    fn run(&mut self, queue: &flume::Receiver<Message>) -> Result<(), RtcError> {
        let (mut heard, mut has_connected) = (Instant::now(), false);
        loop {
            let due = self.poll()?;
            has_connected |= self.rtc.is_connected();
            let is_gone =
                heard.elapsed() > GONE_AFTER[usize::from(has_connected && self.publisher.is_some())];
            if is_gone
                || !self.rtc.is_alive()
                || self.is_over.load(Ordering::Relaxed)
                || self.program.as_ref().is_some_and(|it| it.is_over())
            {
                return self.rtc.close().and_then(|()| self.poll()).map(drop);
            }
            match queue.recv_deadline(due.min(Instant::now() + LOOK_EVERY)) {
                Ok(Message::Datagram(at, from, bytes)) => {
                    heard = if self.receive(at, from, &bytes)? { at } else { heard }
                }
                Ok(Message::Program(kind, time, bytes)) => self.send(kind, time, bytes)?,
                Err(_) => {}
            }
            if Instant::now() >= due {
                self.poll().and_then(|_| self.rtc.handle_input(Input::Timeout(Instant::now())))?;
            }
            self.publisher.iter_mut().for_each(|publisher| publisher.ask_if_needed(&mut self.rtc));
            if self.owes_key_frame
                && self.key_frame_asked.is_none_or(|asked| asked.elapsed() > KEY_FRAMES_APART)
            {
                self.program.iter().for_each(|program| program.ask_for_key_frame());
                (self.owes_key_frame, self.key_frame_asked) = (false, Some(Instant::now()));
            }
        }
    }

    /// Does all that is due, and says when more will be.
    fn poll(&mut self) -> Result<Instant, RtcError> {
        loop {
            match self.rtc.poll_output()? {
                Output::Timeout(due) => return Ok(due),
                Output::Transmit(datagram) => {
                    if self.its_addresses.len() < MOST_ADDRESSES
                        && self.its_addresses.insert(datagram.destination)
                    {
                        self.port.add_address(&self.user, datagram.destination);
                    }
                    self.port.send(&datagram.contents, datagram.destination);
                }
                Output::Event(Event::Connected | Event::KeyframeRequest(_)) => self.owes_key_frame = true,
                Output::Event(Event::MediaData(data)) => {
                    self.publisher.iter_mut().for_each(|publisher| publisher.take(&data))
                }
                Output::Event(Event::Closed) => self.is_over.store(true, Ordering::Relaxed),
                Output::Event(_) => {}
            }
        }
    }

    /// Says whether it was the peer's.
    fn receive(&mut self, at: Instant, from: SocketAddr, bytes: &[u8]) -> Result<bool, RtcError> {
        // Behind NAT there is no telling which of them it was sent to, and with one socket it makes no difference.
        let own = self.own_addresses.iter().find(|own| own.is_ipv4() == from.is_ipv4());
        let input = own
            .and_then(|&own| Receive::new(Protocol::Udp, from, own, bytes).ok())
            .map(|datagram| Input::Receive(at, datagram));
        input
            .filter(|input| self.rtc.accepts(input))
            .map_or(Ok(false), |input| self.rtc.handle_input(input).map(|()| true))
    }

    fn send(&mut self, kind: MediaKind, time: Span, bytes: Vec<u8>) -> Result<(), RtcError> {
        let track = self
            .tracks
            .iter()
            .find_map(|track| Some((track.mid, track.watched_as.filter(|_| track.kind == kind)?)));
        let Some((mid, codec)) = track.filter(|_| self.rtc.is_connected()) else { return Ok(()) };
        let (began, zero) = *self.program_zero.get_or_insert((Instant::now(), time));
        let Ok(elapsed) = Duration::try_from_secs_f64((time - zero).seconds()) else { return Ok(()) };
        let rate = if kind == MediaKind::Video { Frequency::NINETY_KHZ } else { Frequency::FORTY_EIGHT_KHZ };
        let ticks = MediaTime::new((time - zero).to_ticks(rate.get().into()) as u64, rate);
        self.rtc.writer(mid).map_or(Ok(()), |writer| writer.write(codec, began + elapsed, ticks, bytes))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.port.remove_peer(&self.user);
        self.is_over.store(true, Ordering::Relaxed);
    }
}
