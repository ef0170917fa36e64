//! OMT and NDI outputs. They take a channel's frames as they are, with no encoder of FFmpeg's between.
//!
//! Delay matters more to their receivers than a frame does, so a picture that has others waiting behind it is shed.

use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lamina_common::{contain, spawn};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::encoding::{Packing, Track};
use lamina_model::packets::{StudioFormat, StudioFrame, StudioSender};
use lamina_model::settings::{Channel, Output, StudioOutput};
use lamina_model::status::{OutputState, Receivers};
use lamina_model::time::WallTime;
use parking_lot::Mutex;

use crate::encoder::MixedFrame;
use crate::health::Health;

const MOST_PICTURES_WAITING: usize = 3;
/// Frames of sound.
const QUEUE: usize = 256;
const RETRY_EVERY: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Whether it is NDI, its name, and where it listens.
type Identity = (bool, String, Option<SocketAddr>);
/// It is opened with the first frame, so that a change which is refused announces nothing.
type SharedSender = Mutex<Option<Box<dyn StudioSender>>>;

/// An output that replaces another goes on with its sender, so that an edit cuts off no receiver.
#[derive(Default)]
pub(crate) struct StudioSenders(Mutex<Vec<(Identity, Weak<SharedSender>)>>);

impl StudioSenders {
    fn shared(&self, identity: &Identity) -> Arc<SharedSender> {
        let mut all = self.0.lock();
        all.retain(|(_, sender)| sender.strong_count() > 0);
        all.iter().filter(|(its, _)| its == identity).find_map(|(_, sender)| sender.upgrade()).unwrap_or_else(
            || {
                let sender = Arc::default();
                all.push((identity.clone(), Arc::downgrade(&sender)));
                sender
            },
        )
    }

    pub fn start(
        &self,
        settings: &Output,
        output: &StudioOutput,
        channel: &Channel,
    ) -> Result<Arc<StudioInput>, Error> {
        let identity = (matches!(settings, Output::Ndi(_)), output.source_name.clone(), output.listen);
        let (packing, (frames, queue), health) =
            (output.packing(channel)?, flume::bounded(QUEUE), Arc::<Health>::default());
        let mut worker = Worker {
            sender: self.shared(&identity),
            identity,
            packing,
            track: output.track(channel)?,
            epoch: channel.epoch.unwrap_or_default().into(),
            health: health.clone(),
            tried: None,
        };
        spawn("send", move || {
            while !worker.health.is_stopped() {
                let Ok(frame) = queue.recv_timeout(LOOK_EVERY) else { continue };
                if let Err(error) = contain("sender", || worker.send(&frame)).flatten() {
                    worker.health.set(OutputState::Connecting, Some(error));
                }
            }
            // A step may be waiting for one of these.
            drop(queue.drain());
        })?;
        Ok(Arc::new(StudioInput { frames, packing, health }))
    }
}

/// The channel's end.
pub(crate) struct StudioInput {
    frames: flume::Sender<MixedFrame>,
    pub packing: Packing,
    pub health: Arc<Health>,
}

impl StudioInput {
    /// It takes its own of `pictures`.
    pub fn offer(&self, mut frame: MixedFrame, pictures: &[(Packing, Picture)]) {
        let own =
            pictures.iter().find(|(packing, _)| *packing == self.packing).map(|(_, picture)| picture.clone());
        while frame.waits && self.frames.len() >= MOST_PICTURES_WAITING && !self.frames.is_disconnected() {
            std::thread::sleep(Duration::from_millis(1));
        }
        frame.picture = own.filter(|_| self.frames.len() < MOST_PICTURES_WAITING);
        if frame.picture.is_none() && !self.frames.is_empty() {
            self.health.count_shed_picture();
        }
        let _ = self.frames.try_send(frame);
    }

    pub fn stop(&self) {
        self.health.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    }
}

impl Drop for StudioInput {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Worker {
    identity: Identity,
    sender: Arc<SharedSender>,
    packing: Packing,
    track: Track,
    epoch: WallTime,
    health: Arc<Health>,
    /// When it last failed to open.
    tried: Option<Instant>,
}

impl Worker {
    fn send(&mut self, frame: &MixedFrame) -> Result<(), String> {
        let (mut sender, (is_ndi, name, listen)) = (self.sender.lock(), &self.identity);
        if sender.is_none() && self.tried.is_none_or(|tried| tried.elapsed() > RETRY_EVERY) {
            self.tried = Some(Instant::now());
            *sender = Some(match is_ndi {
                true => Box::new(lamina_ndi::Sender::open(name)?),
                false => Box::new(lamina_omt::Sender::open(name, *listen)?),
            });
        }
        let Some(sender) = &mut *sender else { return Ok(()) };
        let (raster, channels) = (self.packing.raster, self.track.format.channels);
        // A standby may lose a bus just before the output that takes it.
        let bus = frame.sound.bus(&self.track.bus).filter(|bus| bus.format == self.track.format);
        let channel = |index| match bus {
            Some(bus) => bus.samples.iter().skip(index).step_by(channels).copied().collect(),
            None => vec![0.0; frame.sound.length()],
        };
        let sent = sender.send(&StudioFrame {
            stamp: (self.epoch + raster.rate.span(frame.side_data.frame as i64)).since_zero(),
            format: StudioFormat {
                picture: self.packing.format(),
                rate: Some(raster.rate),
                is_interlaced: raster.first_field.is_some(),
            },
            picture: frame.picture.as_ref().map(AsRef::as_ref),
            sound: (0..channels).map(channel).collect(),
        });
        self.health.set_receivers(Receivers {
            count: sender.receivers(),
            tally: sender.tally(),
            port: sender.port(),
        });
        self.health.count_bytes(sent);
        Ok(())
    }
}
