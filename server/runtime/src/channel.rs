//! A channel, as other threads see it. Its state belongs to its own thread, the `Driver`; this handle
//! prepares changes, hands them over, and orders those that must not overlap.

pub(crate) mod alarms;
pub(crate) mod break_splices;
pub(crate) mod coming;
pub(crate) mod delivery;
pub(crate) mod difference;
pub(crate) mod document;
pub(crate) mod driver;
pub(crate) mod edits;
pub(crate) mod following;
pub(crate) mod health;
pub(crate) mod landing;
pub(crate) mod layer_turns;
pub(crate) mod listeners;
pub(crate) mod loudness;
pub(crate) mod moving;
pub(crate) mod news;
pub(crate) mod playout;
pub(crate) mod pulse;
pub(crate) mod restore;
pub(crate) mod saving;
pub(crate) mod schedule;
pub(crate) mod secondary;
pub(crate) mod splices;
pub(crate) mod titles;
pub(crate) mod together;
pub(crate) mod trail;

use std::sync::{Arc, Weak};

use lamina_common::about;
use lamina_device::{OpenDevice, render_image};
use lamina_engine::Tap;
use lamina_media::ImageFormat;
use lamina_model::Error;
use lamina_model::settings::{Items, Layer, Source};
use lamina_model::status::{ChannelReport, ChannelStatus, CueReport, LayerReport, Meters, OutputReport};
use lamina_outputs::{HlsFile, Recording, Viewer};
use parking_lot::Mutex;

use self::driver::Driver;
use self::layer_turns::LayerTurns;
use self::listeners::Heard;
use self::loudness::LoudnessMeter;
use self::pulse::Pulse;
use crate::edit::sketch::{no_layer, no_output, no_playlist, nothing_cued};
use crate::runtime::Shared;

pub(super) type Job = Box<dyn FnOnce(&mut Driver) + Send>;

/// The way to a channel's thread.
#[derive(Clone)]
pub(crate) struct Mailbox(flume::Sender<Job>);

impl Mailbox {
    /// Runs `job` between two frames. It must be quick. `None` if the channel has stopped.
    pub fn call<T: Send + 'static>(&self, job: impl FnOnce(&mut Driver) -> T + Send + 'static) -> Option<T> {
        let (reply, result) = flume::bounded(1);
        let job = move |driver: &mut Driver| {
            let outcome = job(driver);
            // Before the reply, so that the caller's flush covers it.
            driver.save();
            drop(reply.send(outcome));
        };
        self.0.send(Box::new(job)).ok()?;
        result.recv().ok()
    }
}

pub struct Channel {
    name: String,
    shared: Arc<Shared>,
    /// That of the last frame made.
    device: Arc<Mutex<Arc<OpenDevice>>>,
    mailbox: Mailbox,
    loudness: Arc<LoudnessMeter>,
    pulse: Arc<Pulse>,
    /// A change to a layer reads it, opens a source, and writes it back.
    layer_turns: Arc<LayerTurns>,
    /// Likewise for the outputs, and for the channel's own settings. Taken before any layer's.
    encoder_turn: Mutex<()>,
}

pub(crate) fn missing(name: &str) -> Error {
    Error::NotFound(format!("there is no channel `{name}`; make one with PUT /v1/channels/{name}"))
}

impl Channel {
    pub(crate) fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Driver) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let stopped = |fault| Error::Internal(format!("channel `{}` has stopped: {fault}", self.name));
        self.mailbox.call(job).ok_or_else(|| self.fault().map_or_else(|| missing(&self.name), stopped))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn device(&self) -> Arc<OpenDevice> {
        self.device.lock().clone()
    }

    pub fn report(&self) -> Result<ChannelReport, Error> {
        self.call(|driver| driver.report())
    }

    pub fn layer(&self, number: u32) -> Result<LayerReport, Error> {
        self.call(move |driver| driver.engine.layer(number))?.ok_or_else(|| no_layer(&self.name, number))
    }

    /// Of a watched folder, the files that are there now.
    pub fn items(&self, number: u32) -> Result<Items, Error> {
        let source = self.layer(number)?.settings.source;
        let playlist =
            source.as_ref().and_then(Source::playlist).ok_or_else(|| no_playlist(number).into_not_found())?;
        Ok(playlist
            .watch
            .as_ref()
            .map_or(playlist.items.clone(), |folder| self.shared.measures.list(folder).unwrap_or_default()))
    }

    /// Its settings as its tweens have left them so far.
    pub fn present_layer(&self, number: u32) -> Result<Option<Layer>, Error> {
        self.call(move |driver| driver.engine.present(number))
    }

    pub fn cued(&self, number: u32) -> Result<CueReport, Error> {
        Ok(*self.layer(number)?.next.ok_or_else(|| nothing_cued(number).into_not_found())?)
    }

    pub fn output(&self, name: &str) -> Result<OutputReport, Error> {
        let key = name.to_owned();
        self.call(move |driver| driver.output(&key))?.ok_or_else(|| no_output(&self.name, name))
    }

    pub fn hls_file(&self, output: &str, name: &str) -> Result<HlsFile, Error> {
        let key = output.to_owned();
        let run =
            self.call(move |driver| driver.outputs.get(&key).map(|output| output.monitor.hls.clone()))?;
        let run = run.ok_or_else(|| no_output(&self.name, output))?;
        let run = run.ok_or_else(|| Error::NotFound(format!("output `{output}` is not of type hls")))?;
        run.file(name).ok_or_else(|| {
            Error::NotFound(format!("output `{output}` has no file {name:?}; start from index.m3u8"))
        })
    }

    /// With the last frame that they include.
    pub fn meters(&self) -> Result<(u64, Meters), Error> {
        let loudness = self.loudness.read();
        self.call(move |driver| (driver.next_frame().saturating_sub(1), driver.engine.meters(loudness)))
    }

    pub fn reset_meters(&self) {
        self.loudness.reset();
    }

    /// Makes frames on the manual clock, and returns once the outputs have taken them.
    /// It stops early once `wanted` has been dropped.
    pub fn step(&self, frames: u64, wanted: Weak<()>) -> Result<ChannelStatus, Error> {
        let done = self.call(move |driver| driver.step(frames, wanted))??;
        done.recv().map_err(|_| {
            Error::conflict("the channel was removed or changed its clock before the step was done")
        })?;
        self.call(|driver| driver.status())
    }

    /// The last frame made, mixed again from its kept pictures, so that frames nobody asks for cost nothing.
    pub fn snapshot(self: &Arc<Self>, image: ImageFormat) -> Result<Vec<u8>, Error> {
        // So that it shows every change that has been answered.
        let _ = self.call(|driver| driver.unshown_changes())?.map(|on_air| on_air.recv());
        let channel = self.clone();
        self.device().snapshots.run(move |compositor| {
            // Only now that its turn has come, so that waiting snapshots hold no pictures.
            let (scenes, raster) = channel.call(|driver| driver.last_frame())?;
            render_image(compositor, &scenes, &raster, image)
        })
    }

    /// A JPEG that fits in a 16:9 area of this height.
    pub fn preview(&self, tap: Tap, height: u32) -> Result<Vec<u8>, Error> {
        self.device().previews.jpeg((format!("{}/{tap:?}", self.name), height), || {
            let seen = self.call(move |Driver { engine, .. }| {
                engine.has(tap).then(|| (engine.scene(tap, 0), *engine.raster()))
            })?;
            seen.ok_or_else(|| match tap {
                Tap::Cue(number) => nothing_cued(number).into_not_found(),
                Tap::Layer(number) | Tap::Next(number) => no_layer(&self.name, number),
                Tap::Channel => missing(&self.name),
            })
        })
    }

    /// From the next frame on, until the channel is removed.
    pub fn listen(&self) -> Result<flume::Receiver<Heard>, Error> {
        self.call(|driver| driver.listeners.add())
    }

    pub fn watch(&self) -> Result<Viewer, Error> {
        let _turn = self.encoder_turn.lock();
        let (channel, mut encoders, ticket) =
            self.call(|driver| (driver.settings().clone(), driver.encoders.pool(), driver.viewers.clone()))?;
        let _about = about::output(&self.name, "stream.ts");
        let (viewer, input) = Viewer::open(&channel, &mut encoders, ticket)?;
        self.call(|driver| driver.encoders.adopt(input))?;
        Ok(viewer)
    }

    /// Once it can be found by its name.
    pub(crate) fn announce(&self) -> Result<ChannelReport, Error> {
        let mailbox = self.mailbox.clone();
        let preroll = Arc::new(move |link| _ = mailbox.call(move |driver| driver.send_last_frame(&[link])));
        self.shared.sources.router.set_channel(&self.name, Some((preroll, self.device().id().into())));
        self.call(Driver::announce)
    }

    /// Before it is announced: nothing of it is stored until a document lands on it.
    pub(crate) fn defer_saving(&self) -> Result<(), Error> {
        self.call(|driver| driver.saving.is_deferred = true)
    }

    pub(crate) fn end_saving(&self) {
        let _ = self.call(Driver::end_saving);
    }

    /// It `may_return` if the server is only stopping.
    pub(crate) fn stop(&self, may_return: bool) -> Vec<Recording> {
        self.shared.sources.router.set_channel(&self.name, None);
        self.call(move |driver| driver.stop(may_return)).unwrap_or_default()
    }
}
