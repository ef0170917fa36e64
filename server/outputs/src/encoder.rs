//! An encoder's thread. Network outputs with equal settings share one; a file has its own, so that it starts and
//! ends on its frame.
//!
//! It may hold [`PICTURE_QUOTA`] pictures. In real time, further ones are shed and counted while their
//! sound is kept; on the manual clock the channel waits.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use jiff::tz::TimeZone;
use lamina_common::{Histogram, contain, injected_fault, spawn_codec};
use lamina_gpu::{Export, Picture};
use lamina_media::{Encoder, Input, Streams};
use lamina_model::Error;
use lamina_model::captions::CaptionChannels;
use lamina_model::encoding::{Encoding, Packing};
use lamina_model::settings::{Container, VideoCodec};
use lamina_model::sound::ChannelSound;
use lamina_model::status::EncoderStatus;
use lamina_model::subtitles::track_in;
use parking_lot::Mutex;

use crate::burn::Finished;
use crate::destination::Destination;
use crate::outlet::Outlet;
use crate::sink::{Done, Item, SideData};
use crate::subtitles::DrawnSubtitles;

const PICTURE_QUOTA: usize = 16;
/// Beyond the quota, for key frames and splices, which must stay on their frames.
const KEY_FRAME_QUOTA: usize = 4;
/// Frames of sound: about 20 s.
const SOUND_QUOTA: usize = 1024;
/// While no frames come, for whether it has been cut off.
const LOOK_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct MixedFrame {
    pub side_data: Arc<SideData>,
    pub picture: Option<Picture>,
    pub sound: ChannelSound,
    /// Made on the manual clock, which drops nothing.
    pub waits: bool,
    pub done: Option<Arc<Done>>,
}

#[derive(Clone, Copy)]
pub struct WantedPicture {
    pub packing: Packing,
    /// It is wanted on the frames whose numbers are multiples of this.
    pub frame_step: u64,
}

/// What an encoder's thread and its users share.
pub(crate) struct EncoderState {
    encoding: Encoding,
    pub status: EncoderStatus,
    streams: Mutex<Streams>,
    new_outlets: Mutex<Vec<Outlet>>,
    pub dropped_frames: AtomicU64,
    shed_from: Arc<OnceLock<Instant>>,
    /// It starts with CC1, since a player reads the list only once.
    caption_channels: Arc<Mutex<CaptionChannels>>,
    /// By an error or a panic.
    pub has_failed: AtomicBool,
    /// Its channel has stopped, and may never let go of it.
    is_cut_off: AtomicBool,
    /// Pictures that wait for it.
    pub queued: AtomicUsize,
    pub times: Histogram,
}

/// The channel's end. When it is dropped, the encoder finishes its streams.
pub struct EncoderInput {
    frames: flume::Sender<MixedFrame>,
    /// Holds a token for each picture that is queued.
    quota: flume::Sender<()>,
    state: Arc<EncoderState>,
    packing: Packing,
    /// A key frame was wanted on a frame that cannot be one.
    owes_key_frame: AtomicBool,
    users: Weak<()>,
}

impl EncoderInput {
    /// `reason` is for a choice that its settings do not explain.
    pub(crate) fn start(
        (encoder, export): (Encoder, Option<Export>),
        encoding: &Encoding,
        reason: Option<&str>,
        on_failure: impl FnOnce() + Send + 'static,
    ) -> Result<(EncoderLease, Arc<Self>), Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let ((name, its_reason), raster) = (encoder.choice(), encoding.packing.raster);
        let status = EncoderStatus {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            name: name.into(),
            reason: reason.unwrap_or(its_reason).into(),
            width: raster.width,
            height: raster.height,
            bitrate: (!encoding.codec.is_intra()).then_some(encoding.bitrate),
        };
        let (new_outlets, dropped_frames, shed_from, has_failed, is_cut_off, queued, times) =
            Default::default();
        let (encoding, streams) = (encoding.clone(), Mutex::new(encoder.streams()));
        let state = Arc::new(EncoderState {
            encoding,
            status,
            streams,
            new_outlets,
            dropped_frames,
            shed_from,
            caption_channels: Arc::new(CaptionChannels::FIRST.into()),
            has_failed,
            is_cut_off,
            queued,
            times,
        });
        let ((frames, queue), (quota, tokens), user) =
            (flume::bounded(SOUND_QUOTA), flume::bounded(PICTURE_QUOTA + KEY_FRAME_QUOTA), Arc::new(()));
        let packing = Packing { stays_on: export.as_ref().map(Export::device_key), ..state.encoding.packing };
        let subtitles = DrawnSubtitles::new(&state.encoding).map_err(Error::Internal)?;
        let (outlets, last_picture, time_zone, owes_key_frame) = Default::default();
        let worker = Worker { state: state.clone(), export, subtitles, outlets, last_picture, time_zone };
        spawn_codec("encode", move || worker.run(encoder, &queue, &tokens).inspect_err(|()| on_failure()))?;
        let input = Self {
            frames,
            quota,
            state: state.clone(),
            packing,
            owes_key_frame,
            users: Arc::downgrade(&user),
        };
        Ok((EncoderLease { state, _user: user }, Arc::new(input)))
    }

    /// If it makes just that, and is still at work. A file's is never shared.
    pub(crate) fn share(&self, encoding: &Encoding) -> Option<EncoderLease> {
        let serves = encoding.file.is_none()
            && self.state.encoding == *encoding
            && !self.state.has_failed.load(Ordering::Relaxed)
            && !self.frames.is_disconnected();
        Some(EncoderLease { state: self.state.clone(), _user: self.users.upgrade().filter(|_| serves)? })
    }

    pub(crate) fn is_used(&self) -> bool {
        self.users.strong_count() > 0
    }

    pub(crate) fn wanted_picture(&self) -> WantedPicture {
        WantedPicture { packing: self.packing, frame_step: self.state.encoding.frame_step }
    }

    pub(crate) fn cut_off(&self) {
        self.state.is_cut_off.store(true, Ordering::Relaxed);
    }

    /// It takes its own of `pictures`. Just after a change, that may not have been made yet.
    pub fn offer(&self, mut frame: MixedFrame, pictures: &[(Packing, Picture)]) {
        let (encoding, number) = (&self.state.encoding, frame.side_data.frame);
        let own = pictures.iter().find(|(packing, _)| *packing == self.packing);
        frame.picture = own.filter(|_| encoding.takes(number)).map(|(_, picture)| picture.clone());
        let wants_key = frame.side_data.needs_key_frame()
            || encoding.key_frames.is_due(number.saturating_sub(1), number)
            || self.owes_key_frame.load(Ordering::Relaxed);
        let is_key = wants_key && encoding.key_frames.next_possible(number) == number;
        self.owes_key_frame.store(wants_key && !is_key, Ordering::Relaxed);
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
pub(crate) struct EncoderLease {
    state: Arc<EncoderState>,
    _user: Arc<()>,
}

impl EncoderLease {
    pub fn encoding(&self) -> &Encoding {
        &self.state.encoding
    }

    pub fn streams(&self) -> Streams {
        self.state.streams.lock().clone()
    }

    /// From now on it gets packets.
    pub fn attach(&self, destination: &mut Destination) {
        self.state.new_outlets.lock().extend(destination.take_outlet());
    }

    pub fn state(&self) -> Arc<EncoderState> {
        self.state.clone()
    }

    /// Those that it has carried so far, unless it carries none.
    pub fn caption_channels(&self) -> Option<Arc<Mutex<CaptionChannels>>> {
        let Encoding { captions, codec, .. } = self.state.encoding;
        (captions && codec != VideoCodec::Av1).then(|| self.state.caption_channels.clone())
    }

    pub fn shed_from(&self) -> Arc<OnceLock<Instant>> {
        self.state.shed_from.clone()
    }
}

struct Worker {
    state: Arc<EncoderState>,
    /// If the encoder takes pictures within the GPU.
    export: Option<Export>,
    outlets: Vec<Outlet>,
    /// For MXF, which has no timestamps, so that a picture that is shed must be stood in for.
    last_picture: Option<Picture>,
    subtitles: DrawnSubtitles,
    /// As its destinations were last told.
    time_zone: Option<TimeZone>,
}

impl Worker {
    fn run(
        mut self,
        encoder: Encoder,
        queue: &flume::Receiver<MixedFrame>,
        tokens: &flume::Receiver<()>,
    ) -> Result<(), ()> {
        let outcome =
            contain("encoder", || self.encode(encoder, queue, tokens).map_err(|error| error.to_string()));
        // They end with it, even those that have had no frame.
        self.outlets.append(&mut self.state.new_outlets.lock());
        outcome.flatten().map_err(|error| {
            tracing::error!(encoder = self.state.status.name, %error, "an encoder failed");
            self.outlets.iter().for_each(|outlet| outlet.fail(&error));
            self.state.has_failed.store(true, Ordering::Relaxed);
            // A step may be waiting for one of these.
            drop(queue.drain());
        })
    }

    fn next_frame(&self, queue: &flume::Receiver<MixedFrame>) -> Option<MixedFrame> {
        loop {
            match queue.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Timeout) if !self.state.is_cut_off.load(Ordering::Relaxed) => {}
                received => return received.ok(),
            }
        }
    }

    fn encode(
        &mut self,
        mut encoder: Encoder,
        queue: &flume::Receiver<MixedFrame>,
        tokens: &flume::Receiver<()>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        while let Some(MixedFrame { side_data, mut picture, sound, waits, done }) = self.next_frame(queue) {
            self.outlets.append(&mut self.state.new_outlets.lock());
            self.outlets.retain(|outlet| outlet.stays_for(side_data.frame));
            let has_token = picture.is_some();
            let encoding = &self.state.encoding;
            if encoding.file == Some(Container::Mxf) && encoding.takes(side_data.frame) {
                picture = picture.or(self.last_picture.take());
                self.last_picture.clone_from(&picture);
            }
            let picture =
                picture.filter(|_| self.state.shed_from.get().is_none_or(|from| Instant::now() < *from));
            let (frame, captions, is_splice) =
                (side_data.frame, &side_data.words.captions, !side_data.splices.is_empty());
            self.state.caption_channels.lock().note(captions);
            injected_fault("encoder")?;
            let began = Instant::now();
            let is_key_frame = self
                .outlets
                .iter()
                .fold(side_data.needs_key_frame(), |any, outlet| outlet.asks_for_key_frame(frame) | any);
            let caption_origin = side_data.words.origin;
            let share = |picture| match &self.export {
                Some(export) => export.share(picture),
                None => Ok((picture, None)),
            };
            let (picture, cuda_address) = picture.map(share).transpose()?.unzip();
            let tracks = &side_data.words.subtitles;
            if picture.is_some() {
                self.subtitles.update(encoding, tracks);
            }
            let picture = picture.map(|picture| match &self.subtitles.overlay {
                Some(overlay) => Finished::Subtitled(overlay.burn_into(picture.as_ref())),
                None => Finished::Clean(picture),
            });
            let captioned = encoding.caption_subtitles.and_then(|language| track_in(tracks, language, true));
            let packets = encoder.encode(Input {
                frame,
                picture,
                cuda_address: cuda_address.flatten(),
                sound: &sound,
                captions,
                caption_cues: captioned,
                subtitle_pages: &self.subtitles.pages,
                caption_origin,
                is_key_frame,
            })?;
            self.state.times.add(began.elapsed());
            if has_token {
                let _ = tokens.try_recv();
            }
            let is_new_zone =
                std::mem::replace(&mut self.time_zone, side_data.time_zone.clone()) != side_data.time_zone;
            let is_needed = is_splice
                || is_new_zone
                || !side_data.announced.is_empty()
                || !side_data.breaks.open().is_empty()
                || !side_data.words.subtitles.is_empty();
            let side_data = is_needed.then_some(Item::SideData(side_data));
            self.distribute(
                side_data
                    .into_iter()
                    .chain(packets.into_iter().map(Item::Packet))
                    .chain(done.map(Item::Done)),
                waits,
            );
        }
        self.distribute(encoder.finish()?.into_iter().map(Item::Packet), false);
        Ok(())
    }

    fn distribute(&mut self, items: impl Iterator<Item = Item>, waits: bool) {
        for item in items {
            self.outlets.retain(|outlet| !outlet.ends_at(&item));
            self.outlets.iter_mut().for_each(|outlet| outlet.offer(&item, waits));
        }
    }
}
