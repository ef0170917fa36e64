//! An encoder's thread. Network outputs with equal settings share one; a file has its own, so that it starts and
//! ends on its frame.
//!
//! It may hold [`PICTURE_QUOTA`] pictures. In real time, further ones are shed and counted while their
//! sound is kept; on the manual clock the channel waits.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;

use lamina_gpu::Picture;
use lamina_media::{Encoder, Input, Streams};
use lamina_model::encoding::{Encoding, Packing};
use lamina_model::settings::{Container, Invalid};
use lamina_model::status::EncoderStatus;
use parking_lot::Mutex;

use super::destination::Outlet;
use super::item::{Done, Item, Notes};
use crate::Error;
use crate::fault::{contain, may_panic};
use crate::memory::spawn_codec;
use crate::vitals::Histogram;

const PICTURE_QUOTA: usize = 16;
/// Beyond the quota, for key frames and splices, which must stay on their frames.
const KEY_FRAME_QUOTA: usize = 4;
/// Frames of sound: about 20 s.
const SOUND_QUOTA: usize = 1024;

#[derive(Clone)]
pub(crate) struct MixedFrame {
    pub notes: Arc<Notes>,
    pub picture: Option<Picture>,
    pub sound: Arc<[f32]>,
    /// Made on the manual clock, which drops nothing.
    pub waits: bool,
    pub done: Option<Arc<Done>>,
}

/// What an encoder's thread and its users share.
struct State {
    encoding: Encoding,
    status: EncoderStatus,
    streams: Mutex<Streams>,
    new_outlets: Mutex<Vec<Outlet>>,
    dropped_frames: AtomicU64,
    shed_from: Arc<OnceLock<Instant>>,
    has_crashed: AtomicBool,
    /// Pictures that wait for it.
    queued: AtomicUsize,
    times: Histogram,
}

/// The channel's end. When the last clone is dropped, the encoder finishes its streams.
#[derive(Clone)]
pub(crate) struct EncoderInput {
    frames: flume::Sender<MixedFrame>,
    /// Holds a token for each picture that is queued.
    quota: flume::Sender<()>,
    state: Arc<State>,
    users: Weak<()>,
}

impl EncoderInput {
    /// It takes its own of `pictures`. Just after a change, that may not have been made yet.
    pub fn offer(&self, mut frame: MixedFrame, pictures: &[(Packing, Picture)]) {
        let (encoding, number) = (&self.state.encoding, frame.notes.frame);
        frame.picture = pictures
            .iter()
            .find(|(packing, _)| *packing == encoding.packing)
            .map(|(_, picture)| picture.clone());
        let is_key =
            frame.notes.needs_key_frame() || encoding.key_frames.is_due(number.saturating_sub(1), number);
        let has_room = || {
            if frame.waits {
                return self.quota.send(()).is_ok();
            }
            !self.frames.is_full()
                && (is_key || self.quota.len() < PICTURE_QUOTA)
                && self.quota.try_send(()).is_ok()
        };
        if frame.picture.is_some() && !has_room() {
            frame.picture = None;
            self.state.dropped_frames.fetch_add(1, Ordering::Relaxed);
        }
        self.state.queued.store(self.quota.len(), Ordering::Relaxed);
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
    pub fn encoding(&self) -> &Encoding {
        &self.state.encoding
    }

    pub fn streams(&self) -> Streams {
        self.state.streams.lock().clone()
    }

    pub fn status(&self) -> EncoderStatus {
        self.state.status.clone()
    }

    pub fn add(&self, outlet: Outlet) {
        self.state.new_outlets.lock().push(outlet);
    }

    pub fn dropped_frames(&self) -> u64 {
        self.state.dropped_frames.load(Ordering::Relaxed)
    }

    pub fn has_crashed(&self) -> bool {
        self.state.has_crashed.load(Ordering::Relaxed)
    }

    pub fn queued(&self) -> usize {
        self.state.queued.load(Ordering::Relaxed)
    }

    pub fn times(&self) -> &Histogram {
        &self.state.times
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
    pub(super) fn lease(&mut self, encoding: &Encoding) -> Result<(EncoderLease, EncoderInput), Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let can_share = |input: &&EncoderInput| {
            encoding.file.is_none() && input.state.encoding == *encoding && !input.frames.is_disconnected()
        };
        let lease = |input: &EncoderInput| {
            Some((EncoderLease { state: input.state.clone(), _user: input.users.upgrade()? }, input.clone()))
        };
        if let Some(lease) = self.0.iter().filter(can_share).find_map(lease) {
            return Ok(lease);
        }
        let encoder = Encoder::new(encoding).map_err(|(field, error)| Invalid::new(field, error))?;
        let ((name, reason), raster) = (encoder.choice(), encoding.packing.raster);
        let status = EncoderStatus {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            name: name.into(),
            reason: reason.into(),
            width: raster.width,
            height: raster.height,
            bitrate: (!encoding.codec.is_intra()).then_some(encoding.bitrate),
        };
        let (streams, (new_outlets, dropped_frames, shed_from)) =
            (Mutex::new(encoder.streams()), Default::default());
        let state = Arc::new(State {
            encoding: encoding.clone(),
            status,
            streams,
            new_outlets,
            dropped_frames,
            shed_from,
            has_crashed: false.into(),
            queued: 0.into(),
            times: Histogram::default(),
        });
        let ((frames, queue), (quota, tokens), user) =
            (flume::bounded(SOUND_QUOTA), flume::bounded(PICTURE_QUOTA + KEY_FRAME_QUOTA), Arc::new(()));
        let worker = Worker { state: state.clone(), outlets: Vec::new(), last_picture: None };
        spawn_codec("encode", move || worker.run(encoder, &queue, &tokens))?;
        let input = EncoderInput { frames, quota, state: state.clone(), users: Arc::downgrade(&user) };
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

    /// The different pictures that they want.
    pub fn packings(&self) -> Vec<Packing> {
        let mut packings = Vec::new();
        for packing in self.0.iter().map(|input| input.state.encoding.packing) {
            packings.extend((!packings.contains(&packing)).then_some(packing));
        }
        packings
    }

    pub fn iter(&self) -> impl Iterator<Item = &EncoderInput> {
        self.0.iter()
    }
}

struct Worker {
    state: Arc<State>,
    outlets: Vec<Outlet>,
    /// For MXF, which has no timestamps, so that a picture that is shed must be stood in for.
    last_picture: Option<Picture>,
}

impl Worker {
    fn run(mut self, encoder: Encoder, queue: &flume::Receiver<MixedFrame>, tokens: &flume::Receiver<()>) {
        let outcome =
            contain("encoder", || self.encode(encoder, queue, tokens).map_err(|error| error.to_string()));
        self.state.has_crashed.store(outcome.is_err(), Ordering::Relaxed);
        if let Err(error) = outcome.flatten() {
            tracing::error!(encoder = self.state.status.name, %error, "an encoder failed");
            self.outlets.iter().for_each(|outlet| outlet.fail(&error));
            // A step may be waiting for one of these.
            drop(queue.drain());
        }
    }

    fn encode(
        &mut self,
        mut encoder: Encoder,
        queue: &flume::Receiver<MixedFrame>,
        tokens: &flume::Receiver<()>,
    ) -> Result<(), lamina_media::Error> {
        for MixedFrame { notes, mut picture, sound, waits, done } in queue {
            self.outlets.append(&mut self.state.new_outlets.lock());
            self.outlets.retain(|outlet| outlet.wants(notes.frame));
            let has_token = picture.is_some();
            if self.state.encoding.file == Some(Container::Mxf) {
                picture = picture.or(self.last_picture.take());
                self.last_picture.clone_from(&picture);
            }
            let picture =
                picture.filter(|_| self.state.shed_from.get().is_none_or(|from| Instant::now() < *from));
            let (frame, captions, is_splice) =
                (notes.frame, &notes.words.captions, !notes.landing.is_empty());
            may_panic("encoder");
            let began = Instant::now();
            let is_key_frame = self
                .outlets
                .iter()
                .fold(notes.needs_key_frame(), |any, outlet| outlet.asks_for_key_frame() | any);
            let caption_origin = notes.words.origin;
            let packets = encoder.encode(Input {
                frame,
                picture,
                sound: &sound,
                captions,
                caption_origin,
                is_key_frame,
            })?;
            self.state.times.add(began.elapsed());
            if has_token {
                let _ = tokens.try_recv();
            }
            let has_news = is_splice
                || !notes.announced.is_empty()
                || !notes.breaks.open().is_empty()
                || notes.words.subtitle.is_some();
            let notes = has_news.then_some(Item::Notes(notes));
            self.distribute(
                notes.into_iter().chain(packets.into_iter().map(Item::Packet)).chain(done.map(Item::Done)),
                waits,
            );
        }
        self.distribute(encoder.finish()?.into_iter().map(Item::Packet), false);
        Ok(())
    }

    fn distribute(&mut self, items: impl Iterator<Item = Item>, waits: bool) {
        items.for_each(|item| self.outlets.iter_mut().for_each(|outlet| outlet.offer(&item, waits)));
    }
}
