//! An encoder's thread. Streams with equal settings share one; a file has its own, so that it starts and
//! ends on its frame.
//!
//! It may hold [`PICTURE_QUOTA`] pictures. In real time, further ones are shed and counted while their
//! sound is kept; on the manual clock the channel waits.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;

use lamina_gpu::Picture;
use lamina_media::{Encoder, Encoding, Packet, Streams};
use lamina_model::settings::Invalid;
use parking_lot::Mutex;

use super::destination::Outlet;
use crate::{Error, spawn};

const PICTURE_QUOTA: usize = 16;
/// Frames of sound: about 20 s.
const SOUND_QUOTA: usize = 1024;

#[derive(Clone)]
pub(crate) struct MixedFrame {
    pub number: u64,
    pub picture: Option<Picture>,
    pub sound: Arc<[f32]>,
    /// Made on the manual clock, which drops nothing.
    pub waits: bool,
}

/// What an encoder's thread and its users share.
struct State {
    streams: Mutex<Streams>,
    new_outlets: Mutex<Vec<Outlet>>,
    dropped_frames: AtomicU64,
    shed_from: Arc<OnceLock<Instant>>,
}

/// The channel's end. When the last clone is dropped, the encoder finishes its streams.
#[derive(Clone)]
pub(crate) struct EncoderInput {
    encoding: Encoding,
    frames: flume::Sender<MixedFrame>,
    /// Holds a token for each picture that is queued.
    quota: flume::Sender<()>,
    state: Arc<State>,
    users: Weak<()>,
}

impl EncoderInput {
    pub fn offer(&self, mut frame: MixedFrame) {
        // Just after a change of format, the picture to repeat is of the old one.
        frame.picture.take_if(|picture| *picture.format() != self.encoding.raster.packed());
        let has_room = || {
            if frame.waits {
                self.quota.send(()).is_ok()
            } else {
                !self.frames.is_full() && self.quota.try_send(()).is_ok()
            }
        };
        if frame.picture.is_some() && !has_room() {
            frame.picture = None;
            self.state.dropped_frames.fetch_add(1, Ordering::Relaxed);
        }
        // An encoder that has failed has told its destinations.
        let _ =
            if frame.waits { self.frames.send(frame).is_ok() } else { self.frames.try_send(frame).is_ok() };
    }
}

/// Keeps an encoder on its channel. A clone counts as another user.
#[derive(Clone)]
pub(super) struct EncoderLease {
    state: Arc<State>,
    _user: Arc<()>,
}

impl EncoderLease {
    pub fn streams(&self) -> Streams {
        self.state.streams.lock().clone()
    }

    pub fn add(&self, outlet: Outlet) {
        self.state.new_outlets.lock().push(outlet);
    }

    pub fn dropped_frames(&self) -> u64 {
        self.state.dropped_frames.load(Ordering::Relaxed)
    }

    pub fn shed_from(&self) -> Arc<OnceLock<Instant>> {
        self.state.shed_from.clone()
    }
}

/// A channel's encoders. Clones are cheap.
#[derive(Clone, Default)]
pub(crate) struct Encoders(Arc<[EncoderInput]>);

impl Encoders {
    /// Shares an encoder or starts one, which is slow. It gets frames once a channel has adopted its input.
    pub(super) fn lease(&mut self, encoding: Encoding) -> Result<(EncoderLease, EncoderInput), Error> {
        let can_share = |input: &&EncoderInput| {
            encoding.file.is_none() && input.encoding == encoding && !input.frames.is_disconnected()
        };
        let lease = |input: &EncoderInput| {
            Some((EncoderLease { state: input.state.clone(), _user: input.users.upgrade()? }, input.clone()))
        };
        if let Some(lease) = self.0.iter().filter(can_share).find_map(lease) {
            return Ok(lease);
        }
        let encoder = Encoder::new(encoding).map_err(|error| Invalid::new("", error))?;
        let state = Arc::new(State {
            streams: Mutex::new(encoder.streams()),
            new_outlets: Mutex::default(),
            dropped_frames: AtomicU64::new(0),
            shed_from: Arc::default(),
        });
        let ((frames, queue), (quota, tokens), user) =
            (flume::bounded(SOUND_QUOTA), flume::bounded(PICTURE_QUOTA), Arc::new(()));
        let worker = Worker { state: state.clone(), outlets: Vec::new() };
        spawn("encode", move || worker.run(encoder, &queue, &tokens))?;
        let input =
            EncoderInput { encoding, frames, quota, state: state.clone(), users: Arc::downgrade(&user) };
        self.adopt(input.clone());
        Ok((EncoderLease { state, _user: user }, input))
    }

    pub fn adopt(&mut self, input: EncoderInput) {
        if !self.0.iter().any(|known| Arc::ptr_eq(&known.state, &input.state)) {
            self.0 = self.0.iter().cloned().chain([input]).collect();
        }
    }

    /// Lets go of those that nobody uses.
    pub fn prune(&mut self) {
        let is_wanted = |input: &EncoderInput| input.users.strong_count() > 0;
        if !self.0.iter().all(is_wanted) {
            self.0 = self.0.iter().filter(|input| is_wanted(input)).cloned().collect();
        }
    }

    pub fn viewers(&self) -> usize {
        self.0.iter().filter(|input| input.encoding.for_viewers).map(|input| input.users.strong_count()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &EncoderInput> {
        self.0.iter()
    }
}

struct Worker {
    state: Arc<State>,
    outlets: Vec<Outlet>,
}

impl Worker {
    fn run(mut self, encoder: Encoder, queue: &flume::Receiver<MixedFrame>, tokens: &flume::Receiver<()>) {
        if let Err(error) = self.encode(encoder, queue, tokens) {
            tracing::error!(%error, "an encoder failed");
            self.outlets.iter().for_each(|outlet| outlet.fail(&error));
        }
    }

    fn encode(
        &mut self,
        mut encoder: Encoder,
        queue: &flume::Receiver<MixedFrame>,
        tokens: &flume::Receiver<()>,
    ) -> Result<(), lamina_media::Error> {
        for MixedFrame { number, picture, sound, waits } in queue {
            let has_token = picture.is_some();
            let picture =
                picture.filter(|_| self.state.shed_from.get().is_none_or(|from| Instant::now() < *from));
            let packets = encoder.encode(number, picture, &sound)?;
            if has_token {
                let _ = tokens.try_recv();
            }
            self.distribute(&packets, waits);
        }
        self.distribute(&encoder.finish()?, false);
        Ok(())
    }

    fn distribute(&mut self, packets: &[Packet], waits: bool) {
        self.outlets.append(&mut self.state.new_outlets.lock());
        self.outlets.retain_mut(|outlet| packets.iter().all(|packet| outlet.offer(packet, waits)));
    }
}
