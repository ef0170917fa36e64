//! A channel, as requests see it. Its state belongs to its own thread. Readers take that thread's latest snapshot;
//! changes are prepared here, put in order where they must not overlap, and handed over.

pub(crate) mod difference;
pub(crate) mod document;
pub(crate) mod edits;
pub(crate) mod following;
pub(crate) mod gallery;
mod guests;
pub(crate) mod moving;
pub(crate) mod rebuild;
pub(crate) mod reopen;
pub(crate) mod restore;
pub(crate) mod schedule;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Weak};

use lamina_channel::{ChannelThread, Command, Heard, Metrics, Services, Snapshot};
use lamina_common::{KeyedLock, WallClock, about};
use lamina_device::render_image;
use lamina_edits::{Preparer, no_layer, no_output, no_playlist, nothing_cued, signal};
use lamina_engine::{LayerSnapshot, SoundTap, Tap};
use lamina_library::Measures;
use lamina_media::ImageFormat;
use lamina_model::Error;
use lamina_model::encoding::Encoding;
use lamina_model::settings::{self, Invalid, Items, Layer, Source, Splice};
use lamina_model::status::{
    ChannelReport, ChannelStatus, CueReport, LayerReport, Meters, OutputReport, SpliceReport,
};
use lamina_model::time::Span;
use lamina_outputs::{EncoderInput, Recording, Run, Viewer, WebViewer};
use lamina_store::Store;
use parking_lot::Mutex;

use crate::all_channels::AllChannels;
use crate::layer_queue::LayerQueue;

pub struct Channel {
    name: String,
    pub(crate) thread: Arc<ChannelThread>,
    preparer: Arc<Preparer>,
    all_channels: Arc<AllChannels>,
    store: Arc<Store>,
    clock: Arc<WallClock>,
    /// A change to a layer reads it, opens a source, and writes it back.
    pub(crate) layer_queue: LayerQueue,
    /// Likewise for the outputs, the schedule, the saved scenes and the channel's own settings. Taken before any layer's turn.
    settings_lock: Mutex<()>,
    /// Scenes that are not in preview are opened for their pictures one at a time.
    composing: Mutex<()>,
    /// The batches of each macro's last run.
    pub(crate) macro_runs: Mutex<std::collections::HashMap<String, Vec<u64>>>,
    /// Of the schedule's controls, the number of the last that has come, and of the last that has been carried out.
    schedule_controls: [AtomicU64; 2],
    /// The layers whose files are being tried again.
    retrying: Arc<KeyedLock<u32>>,
}

impl Channel {
    /// It makes no frame until a document has landed on it. `settings` are filled in.
    fn new(
        name: &str,
        settings: settings::Channel,
        (services, all_channels): (&Services, &Arc<AllChannels>),
    ) -> Result<Self, Error> {
        Ok(Self {
            name: name.into(),
            thread: Arc::new(ChannelThread::start(name, settings, services)?),
            preparer: services.preparer.clone(),
            all_channels: all_channels.clone(),
            store: services.store.clone(),
            clock: services.clock.clone(),
            layer_queue: LayerQueue::default(),
            settings_lock: Mutex::default(),
            composing: Mutex::default(),
            macro_runs: Mutex::default(),
            schedule_controls: Default::default(),
            retrying: Arc::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn snapshot(&self) -> Result<Arc<Snapshot>, Error> {
        self.thread.snapshot()
    }

    fn measures(&self) -> &Measures {
        &self.preparer.sources.measures
    }

    /// Why it is off air, until it has been started again.
    pub fn fault(&self) -> Option<String> {
        self.thread.fault().map(|(fault, _)| fault)
    }

    pub fn report(&self) -> Result<ChannelReport, Error> {
        Ok(self.with_fault(self.snapshot()?.report()))
    }

    pub(crate) fn with_fault(&self, mut report: ChannelReport) -> ChannelReport {
        let stopped =
            self.fault().map(|fault| format!("it has stopped, and is being started again: {fault}"));
        report.status.error = stopped.or(report.status.error);
        report
    }

    pub fn metrics(&self) -> Result<Metrics, Error> {
        Ok(self.snapshot()?.metrics())
    }

    pub fn layer(&self, number: u32) -> Result<LayerReport, Error> {
        self.snapshot()?.layer(number).ok_or_else(|| no_layer(&self.name, number))
    }

    /// Of a watched folder, the files that are there now.
    pub fn items(&self, number: u32) -> Result<Items, Error> {
        let source = self.layer(number)?.settings.source;
        let playlist =
            source.as_ref().and_then(Source::playlist).ok_or_else(|| no_playlist(number).into_not_found())?;
        Ok(playlist
            .watch
            .as_ref()
            .map_or(playlist.items.clone(), |folder| self.measures().list(folder).unwrap_or_default()))
    }

    /// Its settings as its tweens have left them so far.
    pub fn present_layer(&self, number: u32) -> Result<Option<Layer>, Error> {
        let present = |layer: &LayerSnapshot| layer.tweened.as_deref().unwrap_or(&layer.settings).clone();
        Ok(self.snapshot()?.layers.get(&number).map(present))
    }

    pub fn cued(&self, number: u32) -> Result<CueReport, Error> {
        Ok(*self.layer(number)?.next.ok_or_else(|| nothing_cued(number).into_not_found())?)
    }

    pub fn output(&self, name: &str) -> Result<OutputReport, Error> {
        self.snapshot()?.output(name).ok_or_else(|| no_output(&self.name, name))
    }

    /// It never waits.
    pub fn hls_run(&self, output: &str) -> Result<Arc<Run>, Error> {
        let snapshot = self.snapshot()?;
        let monitor = snapshot.outputs.get(output).ok_or_else(|| no_output(&self.name, output))?;
        let reason = match &monitor.settings {
            settings::Output::Hls(hls) if hls.enabled => "has failed; its status says why",
            settings::Output::Hls(_) => "is switched off; set enabled to true",
            _ => "is not of type hls",
        };
        monitor.hls.clone().ok_or_else(|| Error::NotFound(format!("output `{output}` {reason}")))
    }

    /// With the last frame that they include.
    pub fn meters(&self) -> Result<(u64, Meters), Error> {
        let snapshot = self.snapshot()?;
        Ok((snapshot.time.frame.saturating_sub(1), snapshot.meters()))
    }

    pub fn reset_meters(&self) {
        self.snapshot().iter().for_each(|snapshot| snapshot.reset_loudness());
    }

    /// Those whose frames are still to come, in that order.
    pub fn splices(&self) -> Result<Vec<SpliceReport>, Error> {
        let snapshot = self.snapshot()?;
        Ok(snapshot.splices.reports(snapshot.time.rate))
    }

    pub fn add_splice(&self, splice: Splice) -> Result<SpliceReport, Error> {
        self.thread.ask(|reply| Command::AddSplice(splice.into(), reply))?.inspect(|_| self.store.flush())
    }

    pub fn delete_splice(&self, id: u64) -> Result<(), Error> {
        self.thread.ask(|reply| Command::DeleteSplice(id, reply))?.inspect(|()| self.store.flush())
    }

    /// Makes frames on the manual clock, and returns once the outputs have taken them.
    /// It stops early once `wanted` has been dropped.
    pub fn step(&self, frames: u64, wanted: Weak<()>) -> Result<ChannelStatus, Error> {
        let done = self.thread.ask(|reply| Command::Step(frames, wanted, reply))??;
        self.thread.wait(&done)?.ok_or_else(|| {
            Error::conflict("the channel was removed or changed its clock before the step was done")
        })?;
        Ok(self.snapshot()?.status())
    }

    /// Until the next frame has been made, which on the manual clock is at once.
    pub(crate) fn await_frame(&self) -> Result<(), Error> {
        self.thread.await_on_air(&*self.thread.send(Command::AwaitFrame)?);
        Ok(())
    }

    /// The last frame made, mixed again from its kept pictures, so that frames nobody asks for cost nothing.
    pub fn image(&self, image: ImageFormat) -> Result<Vec<u8>, Error> {
        // So that it shows every change that has been answered.
        self.thread.await_on_air(&*self.snapshot()?);
        let (thread, device) = (self.thread.clone(), self.thread.last_frame()?.device.clone());
        device.snapshots.run(move |compositor| {
            // Only now that its turn has come, so that those which wait hold no pictures.
            let last = thread.last_frame()?;
            render_image(compositor, &last.scenes, &last.raster, image)
        })
    }

    /// A JPEG that fits in a 16:9 area of this height.
    pub fn preview(&self, tap: Tap, height: u32) -> Result<Vec<u8>, Error> {
        let device = self.thread.last_frame()?.device.clone();
        device.previews.jpeg((format!("{}/{tap:?}", self.name), height), || {
            let last = self.thread.last_frame()?;
            let scene = last.taps.get(&tap).ok_or_else(|| match tap {
                Tap::Cue(number) => nothing_cued(number).into_not_found(),
                Tap::Preview => {
                    Error::NotFound("no scene is in preview; put one there with PUT …/switcher".into())
                }
                _ => no_layer(&self.name, tap.layer().unwrap_or_default()),
            });
            Ok((scene?.clone(), last.raster))
        })
    }

    /// From the next frame on, until the channel is removed or stops.
    pub fn listen(&self, tap: SoundTap) -> Result<flume::Receiver<Heard>, Error> {
        let snapshot = self.snapshot()?;
        match &tap {
            SoundTap::Bus(bus) if snapshot.settings.version_of(bus).is_none() => {
                Err(Invalid::new("bus", snapshot.settings.no_bus(bus)).into())
            }
            &SoundTap::Layer { number, .. } if snapshot.layer(number).is_none() => {
                Err(no_layer(&self.name, number))
            }
            _ => Ok(self.thread.listen(tap)),
        }
    }

    pub fn watch(&self) -> Result<Viewer, Error> {
        self.add_viewer("stream.ts", |snapshot| {
            Viewer::open(&snapshot.settings, &mut snapshot.encoders.clone(), snapshot.viewer_ticket())
        })
    }

    /// Over WebRTC, with at most that many rows.
    pub fn watch_live(
        &self,
        bus: Option<&str>,
        height: u32,
        send: impl Fn(bool, Span, Vec<u8>) + Send + 'static,
    ) -> Result<WebViewer, Error> {
        self.add_viewer("whep", |snapshot| {
            let encoding = Encoding::for_webrtc(&snapshot.settings, bus, height)?;
            WebViewer::open(&encoding, &mut snapshot.encoders.clone(), snapshot.viewer_ticket(), send)
        })
    }

    fn add_viewer<T>(
        &self,
        name: &str,
        open: impl FnOnce(&Snapshot) -> Result<(T, Arc<EncoderInput>), Error>,
    ) -> Result<T, Error> {
        let (snapshot, _about) = (self.snapshot()?, about::output(&self.name, name));
        let (viewer, input) = open(&snapshot)?;
        match signal(&self.thread.send(Command::AddEncoder(input))?.settings) == signal(&snapshot.settings) {
            true => Ok(viewer),
            false => Err(Error::conflict("the channel has just changed its format; ask again")),
        }
    }

    /// Once it can be found by its name. Unless it `is_stored`, nothing of it is until a document lands on it.
    pub(crate) fn announce(&self, is_stored: bool) -> Result<ChannelReport, Error> {
        let (thread, device) = (self.thread.clone(), self.snapshot()?.device.id().into());
        let preroll = Arc::new(move |link| _ = thread.send(Command::Preroll(link)));
        self.preparer.sources.router.set_channel(&self.name, Some((preroll, device)));
        self.all_channels.add_channel(&self.name, &self.thread);
        Ok(self.thread.send(Command::Announce { is_stored })?.report())
    }

    /// Gives the recordings that it ends. It `may_return` if the server is only stopping.
    pub(crate) fn stop(&self, may_return: bool) -> Vec<Recording> {
        self.preparer.sources.router.set_channel(&self.name, None);
        let recordings = self.thread.ask(|reply| Command::Stop { may_return, reply });
        if recordings.is_err() {
            self.thread.give_up("it has been removed");
        }
        self.thread.close();
        recordings.unwrap_or_default()
    }
}
