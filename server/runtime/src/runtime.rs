//! The set of channels, and what they share.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lamina_common::{KeyedLock, WallClock, Workers, has_closed_codec, spawn};
use lamina_device::Devices;
use lamina_engine::Length;
use lamina_graphics::BrowserSettings;
use lamina_library::{Claims, Folder, Library, Measures, RecordedFiles};
use lamina_model::events::State;
use lamina_model::settings::{ChannelDocument, FileSource, SourceFolder, check_name};
use lamina_model::status::ChannelReport;
use lamina_model::time::Rate;
use lamina_model::{Error, Put};
use lamina_outputs::{Outputs, SendPermit};
use lamina_sources::Sources;
use lamina_store::{Kind, Record, Standing, Store};
use parking_lot::{Mutex, RwLock};

use crate::batch::Batches;
use crate::channel::Channel;
use crate::condition::Condition;
use crate::events::{Events, Listener};
use crate::limits::{Limits, check_count};
use crate::replica::Revisions;

const TRIM_EVERY: Duration = Duration::from_secs(2);
/// Giving freed memory back holds the allocator's locks for milliseconds, so it is done seldom, unless a decoder or an
/// encoder has closed: they leave tens of megabytes resident.
const RELEASE_EVERY: Duration = Duration::from_secs(30);

pub(crate) struct Shared {
    pub devices: Arc<Devices>,
    pub media: Folder,
    pub recordings: Folder,
    pub measures: Arc<Measures>,
    pub store: Arc<Store>,
    pub sources: Arc<Sources>,
    pub outputs: Outputs,
    pub clock: Arc<WallClock>,
    pub claims: Arc<Claims>,
    pub events: Events,
    pub batches: Batches,
    pub revisions: Revisions,
    limits: Mutex<Limits>,
    workers: Workers,
}

impl Shared {
    pub fn limits(&self) -> Limits {
        *self.limits.lock()
    }

    pub fn folder(&self, which: SourceFolder) -> &Folder {
        self.measures.folder(which)
    }

    /// Runs it on a new thread, which a channel's own must not even start. If it panics, the receiver disconnects.
    pub fn errand<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Arc<Self>) -> T + Send + 'static,
    ) -> flume::Receiver<T> {
        let shared = self.clone();
        self.workers.run(move || job(&shared))
    }

    /// Drops it on another thread, for a channel's own must not close or remove files.
    pub fn discard(&self, rubbish: impl Send + 'static) {
        self.workers.discard(rubbish);
    }
}

pub struct Runtime {
    pub(crate) shared: Arc<Shared>,
    library: Library,
    channels: RwLock<BTreeMap<String, Arc<Channel>>>,
    /// Orders the making, replacing and removing of each channel.
    turns: KeyedLock<String>,
    /// The configuration file's channels, as last read. Whoever holds it may change many channels at once.
    pub(crate) configured: Mutex<BTreeMap<String, ChannelDocument>>,
    pub(crate) declared_revision: Mutex<u64>,
    /// Then `configured` is this server's own business, and not its pair's.
    pub(crate) has_file: AtomicBool,
    pub(crate) is_stopping: AtomicBool,
}

impl Runtime {
    pub fn start(
        devices: Devices,
        media: Folder,
        recordings: Folder,
        data: &Path,
        store: Store,
    ) -> Result<Self, Error> {
        let (claims, folders) = (Arc::<Claims>::default(), [recordings.clone(), media.clone()]);
        spawn("sweep", move || {
            lamina_graphics::remove_abandoned_pages();
            folders.iter().for_each(Folder::remove_abandoned);
        })?;
        let (devices, store, clock, workers) =
            (Arc::new(devices), Arc::new(store), Arc::new(WallClock::start()), Workers::start()?);
        let library = Library::open(media.clone(), devices.clone(), claims.clone())?;
        let measures = Arc::new(Measures::new(media.clone(), recordings.clone()).kept_in(store.clone()));
        let sources = Arc::new(Sources::new(
            devices.clone(),
            measures.clone(),
            claims.clone(),
            clock.clone(),
            workers.clone(),
        ));
        let outputs = Outputs::new(recordings.clone(), data.join("hls"), claims.clone(), clock.clone());
        let (events, batches, revisions, limits) = Default::default();
        let shared = Arc::new(Shared {
            devices,
            media,
            recordings,
            measures,
            store,
            sources,
            outputs,
            clock,
            claims,
            events,
            batches,
            revisions,
            limits,
            workers,
        });
        let alive = Arc::downgrade(&shared);
        spawn("trim", move || {
            let mut released = Instant::now();
            while alive.upgrade().inspect(|shared| shared.devices.trim()).is_some() {
                thread::sleep(TRIM_EVERY);
                if has_closed_codec() || released.elapsed() > RELEASE_EVERY {
                    lamina_media::release_memory();
                    released = Instant::now();
                }
            }
        })?;
        Ok(Self {
            shared,
            library,
            channels: RwLock::default(),
            turns: KeyedLock::default(),
            configured: Mutex::default(),
            declared_revision: Mutex::default(),
            has_file: false.into(),
            is_stopping: false.into(),
        })
    }

    pub fn devices(&self) -> &Devices {
        &self.shared.devices
    }

    pub fn duty(&self) -> &Arc<SendPermit> {
        &self.shared.outputs.permit
    }

    /// By the clock that frames follow, which takes no notice of a step of the system's.
    pub fn now(&self) -> jiff::Timestamp {
        self.shared.clock.now()
    }

    /// It does not wait for the disk.
    pub fn store_standing(&self, standing: Standing) {
        self.shared.store.save(vec![Record::of("", Kind::Standing, "", Some(standing))], true);
    }

    /// Why the disk lacks some of the state.
    pub fn store_error(&self) -> Option<String> {
        let is_stopping = self.is_stopping.load(Ordering::SeqCst);
        self.shared
            .store
            .fault()
            .as_deref()
            .or(is_stopping.then_some("the server is stopping"))
            .map(Into::into)
    }

    /// Why a change that was begun then, and has been made, may not be whole on the disk.
    pub fn not_stored(&self, begun: Instant) -> Option<String> {
        self.store_error().or_else(|| self.shared.outputs.recordings.incomplete_since(begun))
    }

    pub fn limits(&self) -> Limits {
        self.shared.limits()
    }

    pub fn set_limits(&self, limits: Limits) {
        *self.shared.limits.lock() = limits;
    }

    pub fn set_browser(&self, settings: BrowserSettings) {
        self.shared.sources.browser.set(settings);
    }

    pub fn folder(&self, which: SourceFolder) -> &Folder {
        self.shared.folder(which)
    }

    /// How long it is in seconds, and its rate, as far as it has them.
    pub fn measure(&self, file: &FileSource) -> (Option<f64>, Option<Rate>) {
        let Ok(measure) = self.shared.measures.of(file) else { return (None, None) };
        (
            if let Length::Known(length) = measure.length() { Some(length.seconds()) } else { None },
            measure.rate,
        )
    }

    /// What is kept for reuse and has not been used lately.
    pub fn free_memory(&self) {
        self.shared.devices.trim();
        lamina_media::release_memory();
    }

    pub fn recordings(&self) -> RecordedFiles {
        RecordedFiles { folder: self.shared.recordings.clone(), claims: self.shared.claims.clone() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn channel(&self, name: &str) -> Result<Arc<Channel>, Error> {
        self.channels.read().get(name).cloned().ok_or_else(|| crate::channel::missing(name))
    }

    /// By name. One that is removed meanwhile answers no more.
    pub fn channels(&self) -> Vec<Arc<Channel>> {
        self.channels.read().values().cloned().collect()
    }

    pub fn listen(&self) -> Listener {
        self.shared.events.listen()
    }

    /// All there is. The listener's next event is the first that this does not include.
    pub fn state(&self, listener: &mut Listener) -> State {
        listener.start_afresh();
        let mut channels = Vec::new();
        for (report, serial) in
            self.channels().iter().filter_map(|channel| channel.call(|driver| driver.state()).ok())
        {
            listener.known_to.insert(report.name.clone(), serial);
            channels.push(report);
        }
        State::State { channels, batches: self.pending_batches(None) }
    }

    pub fn put_channel(
        &self,
        name: &str,
        document: ChannelDocument,
        condition: &Condition,
    ) -> Result<Put<ChannelReport>, Error> {
        self.put_channel_beside(None, name, document, condition)
    }

    /// With `leaving`, it is made for a change of many channels, and is not stored until that lands. That many others
    /// are about to be removed, and do not count against the limit.
    pub(crate) fn put_channel_beside(
        &self,
        leaving: Option<usize>,
        name: &str,
        document: ChannelDocument,
        condition: &Condition,
    ) -> Result<Put<ChannelReport>, Error> {
        check_name("", name)?;
        let _turn = self.turns.wait_for(name.into());
        if let Ok(channel) = self.channel(name) {
            return Ok(Put {
                created: false,
                report: channel.prepare_change(condition, None, None, |_| Ok((document, false)))?.commit()?,
            });
        }
        condition.check(None::<&ChannelReport>)?;
        let count = self.channels.read().len().saturating_sub(leaving.unwrap_or(0));
        check_count("channels", (count, count + 1), self.limits().channels)?;
        let channel = Arc::new(Channel::start(name, document, self.shared.clone())?);
        if leaving.is_some() {
            channel.defer_saving()?;
        }
        self.channels.write().insert(name.into(), channel.clone());
        tracing::info!(channel = name, "channel started");
        let report = channel.announce()?;
        self.shared.store.flush();
        Ok(Put { created: true, report })
    }

    /// Returns once its recordings are complete.
    pub fn delete_channel(&self, name: &str, condition: &Condition) -> Result<(), Error> {
        let _turn = self.turns.wait_for(name.into());
        condition.check(Some(&self.channel(name)?.report()?))?;
        let channel = self.channels.write().remove(name).ok_or_else(|| crate::channel::missing(name))?;
        tracing::info!(channel = name, "channel removed");
        self.shared.outputs.recordings.finish(channel.stop(false));
        self.shared.store.flush();
        Ok(())
    }

    /// Stops every channel and completes its recordings, if need be without the pictures still queued.
    pub fn shut_down(&self, within: Duration) -> Result<(), Error> {
        self.is_stopping.store(true, Ordering::SeqCst);
        let channels = std::mem::take(&mut *self.channels.write());
        // All first, since one that stops fails the batches that it shares.
        channels.values().for_each(|channel| channel.end_saving());
        channels.values().for_each(|channel| drop(channel.stop(true)));
        self.shared.outputs.recordings.finish_within(within).and(self.shared.store.close())
    }
}
