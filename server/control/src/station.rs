//! The set of channels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use lamina_channel::{Command, Listener, Services, Watchdogs, missing_channel};
use lamina_common::{KeyedLock, WallClock, Workers, has_closed_codec, spawn};
use lamina_device::Devices;
use lamina_edits::{Condition, Limits, Preparer, check_count};
use lamina_graphics::BrowserSettings;
use lamina_library::{Claims, Folder, Library, Measures, RecordedFiles, ReplayFolders};
use lamina_model::events::{Change, ChannelEvent, State};
use lamina_model::settings::{ChannelDocument, FileSource, SourceFolder, check_name};
use lamina_model::status::{ChannelReport, RecordingReport};
use lamina_model::time::{Rate, Span};
use lamina_model::{Error, Put};
use lamina_outputs::{Outputs, SendPermit};
use lamina_remote::Cache;
use lamina_sources::Sources;
use lamina_store::{Kind, Record, Standing, Store};
use parking_lot::{Mutex, RwLock};

use crate::all_channels::AllChannels;
use crate::batch_list::BatchList;
use crate::channel::Channel;
use crate::webhooks::Webhooks;

const TRIM_EVERY: Duration = Duration::from_secs(2);
/// Giving freed memory back holds the allocator's locks for milliseconds, so it is done seldom, unless a decoder or an
/// encoder has closed: they leave tens of megabytes resident.
const RELEASE_EVERY: Duration = Duration::from_secs(30);

pub struct Station {
    pub(crate) services: Services,
    pub(crate) all_channels: Arc<AllChannels>,
    pub batches: BatchList,
    pub(crate) data: PathBuf,
    library: Library,
    recordings: RecordedFiles,
    pub(crate) channels: RwLock<BTreeMap<String, Arc<Channel>>>,
    /// Orders the making, replacing and removing of each channel.
    pub(crate) name_locks: KeyedLock<String>,
    /// The configuration file's channels, as last read. Whoever holds it may change many channels at once.
    pub(crate) configured: Mutex<BTreeMap<String, ChannelDocument>>,
    pub(crate) declared_revision: Mutex<u64>,
    pub(crate) webhooks: Arc<Webhooks>,
    /// Orders the changes to the facts about files.
    pub(crate) facts_lock: Mutex<()>,
    /// Of the last change to those, or to a webhook.
    pub(crate) shared_revision: Mutex<u64>,
    /// Then `configured` is this server's own business, and not its pair's.
    pub(crate) has_file: AtomicBool,
    pub(crate) is_stopping: AtomicBool,
}

impl Station {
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
        let cache = Cache::open(data.join("cache"))?;
        let measures =
            Arc::new(Measures::new(media.clone(), recordings.clone(), cache).kept_in(store.clone()));
        let library = Library::open(media.clone(), devices.clone(), claims.clone(), measures.clone())?;
        let sources = Arc::new(Sources::new(
            devices.clone(),
            (measures.clone(), ReplayFolders::below(data)),
            claims.clone(),
            clock.clone(),
            workers.clone(),
        ));
        let outputs = Outputs::new(recordings.clone(), data, claims.clone(), clock.clone());
        let ((events, revisions), preparer) = (Default::default(), Arc::new(Preparer::new(sources, outputs)));
        devices.measure_load()?;
        let alive = Arc::downgrade(&devices);
        spawn("trim", move || {
            let mut released = Instant::now();
            while alive.upgrade().inspect(|devices| devices.trim()).is_some() {
                thread::sleep(TRIM_EVERY);
                if has_closed_codec() || released.elapsed() > RELEASE_EVERY {
                    lamina_media::release_memory();
                    released = Instant::now();
                }
            }
        })?;
        let watchdogs = Watchdogs::start()?;
        let services = Services { preparer, store, clock, events, revisions, workers, watchdogs };
        Ok(Self {
            webhooks: Webhooks::start(&services)?,
            services,
            data: data.into(),
            facts_lock: Mutex::default(),
            shared_revision: Mutex::default(),
            all_channels: Arc::default(),
            batches: BatchList::default(),
            library,
            recordings: RecordedFiles { folder: recordings, claims },
            channels: RwLock::default(),
            name_locks: KeyedLock::default(),
            configured: Mutex::default(),
            declared_revision: Mutex::default(),
            has_file: false.into(),
            is_stopping: false.into(),
        })
    }

    pub fn measures(&self) -> &Measures {
        &self.services.preparer.sources.measures
    }

    pub fn cache(&self) -> &Cache {
        self.measures().cache()
    }

    pub fn devices(&self) -> &Devices {
        &self.services.preparer.sources.devices
    }

    pub fn permit(&self) -> &Arc<SendPermit> {
        &self.services.preparer.outputs.permit
    }

    /// By the clock that frames follow, which takes no notice of a step of the system's.
    pub fn now(&self) -> jiff::Timestamp {
        self.services.clock.now()
    }

    /// It does not wait for the disk.
    pub fn store_standing(&self, standing: Standing) {
        self.services.store.save(vec![Record::of("", Kind::Standing, "", Some(standing))], true);
    }

    /// From then on its channels are leaving it, though they are still stored.
    pub fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::SeqCst)
    }

    /// Why the disk lacks some of the state.
    pub fn store_error(&self) -> Option<String> {
        self.services
            .store
            .fault()
            .as_deref()
            .or(self.is_stopping().then_some("the server is stopping"))
            .map(Into::into)
    }

    /// Why a change that was begun then, and has been made, may not be whole on the disk.
    pub fn not_stored(&self, begun: Instant) -> Option<String> {
        self.store_error().or_else(|| self.services.preparer.outputs.recordings.incomplete_since(begun))
    }

    pub fn limits(&self) -> Limits {
        self.services.preparer.limits()
    }

    pub fn set_limits(&self, limits: Limits) {
        self.services.preparer.set_limits(limits);
    }

    pub fn set_browser(&self, settings: BrowserSettings) {
        self.services.preparer.sources.browser.set(settings);
    }

    pub fn folder(&self, which: SourceFolder) -> &Folder {
        self.measures().folder(which)
    }

    /// How long it is in seconds, and its rate, as far as it has them.
    pub fn measure(&self, file: &FileSource) -> (Option<f64>, Option<Rate>) {
        let Ok(measure) = self.measures().of(file) else { return (None, None) };
        (measure.length().known().map(Span::seconds), measure.rate)
    }

    /// What is kept for reuse and has not been used lately.
    pub fn free_memory(&self) {
        self.devices().trim();
        lamina_media::release_memory();
    }

    pub fn recordings(&self) -> &RecordedFiles {
        &self.recordings
    }

    /// As [`RecordedFiles::list`], with how far each one's upload has come.
    pub fn list_recordings(
        &self,
        search: &str,
        after: Option<&str>,
        limit: usize,
    ) -> (Vec<RecordingReport>, bool) {
        let (mut files, has_more) = self.recordings.list(search, after, limit);
        files
            .iter_mut()
            .for_each(|file| file.upload = self.services.preparer.outputs.uploads.status(&file.path));
        (files, has_more)
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn channel(&self, name: &str) -> Result<Arc<Channel>, Error> {
        self.channels.read().get(name).cloned().ok_or_else(|| missing_channel(name))
    }

    /// By name. One that is removed meanwhile answers no more.
    pub fn channels(&self) -> Vec<Arc<Channel>> {
        self.channels.read().values().cloned().collect()
    }

    pub fn listen(&self) -> Listener {
        self.services.events.listen()
    }

    /// All there is. The listener's next event is the first that this does not include.
    pub fn state(&self, listener: &mut Listener) -> State {
        listener.start_afresh();
        let mut channels = Vec::new();
        for channel in self.channels() {
            let Ok(snapshot) = channel.snapshot() else { continue };
            listener.known_to.insert(snapshot.name.clone(), snapshot.next_event);
            channels.push(channel.with_fault(snapshot.report()));
        }
        State::State { channels, batches: self.batches.pending(None) }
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
        let _lock = self.name_locks.wait_for(name.into());
        if let Ok(channel) = self.channel(name) {
            let (began, listed) = (
                Instant::now(),
                document.layers.as_ref().map(|layers| Vec::from_iter(layers.keys().copied())),
            );
            let report =
                channel.prepare_change(condition, None, None, |_| Ok((document, false)))?.commit()?;
            // A layer that is still being made is not there to remove, and must not come later.
            channel.cancel_changes(began, |layer| {
                listed.as_ref().is_some_and(|listed| !listed.contains(&layer))
            });
            return Ok(Put { created: false, report });
        }
        condition.check(None::<&ChannelReport>)?;
        let count = self.channels.read().len().saturating_sub(leaving.unwrap_or(0));
        check_count("channels", (count, count + 1), self.limits().channels)?;
        let channel = Arc::new(Channel::start(name, document, false, (&self.services, &self.all_channels))?);
        self.channels.write().insert(name.into(), channel.clone());
        tracing::info!(channel = name, "channel started");
        let report = channel.announce(leaving.is_none())?;
        self.services.store.flush();
        Ok(Put { created: true, report })
    }

    /// Returns once its recordings are complete.
    pub fn delete_channel(&self, name: &str, condition: &Condition) -> Result<(), Error> {
        let _lock = self.name_locks.wait_for(name.into());
        condition.check(Some(&self.channel(name)?.report()?))?;
        let channel = self.channels.write().remove(name).ok_or_else(|| missing_channel(name))?;
        tracing::info!(channel = name, "channel removed");
        let (Services { store, events, revisions, preparer, .. }, last) =
            (&self.services, channel.snapshot()?);
        let closing = channel.stop(false);
        // A channel that has stopped has done none of these.
        if channel.fault().is_some() {
            self.batches
                .pending_gates(Some(name))
                .iter()
                .for_each(|gate| gate.fail(format!("channel `{name}` has been removed")));
            last.save_schedule_place();
            let _ = store.recover(name);
            preparer.sources.release(name, Instant::now());
        }
        store.save(vec![Record::Forget(name.into())], true);
        revisions.next();
        events.send(
            events.reserve(1),
            ChannelEvent { change: Change::ChannelRemoved, channel: name.into(), frame: last.time.frame },
        );
        preparer.outputs.recordings.finish(closing);
        store.flush();
        self.refresh_routes_from(name);
        Ok(())
    }

    /// So that a route reads as lost as soon as its channel has been removed. A stuck channel is not waited for long.
    fn refresh_routes_from(&self, removed: &str) {
        let by = Instant::now() + Duration::from_millis(500);
        let showing = self.services.preparer.sources.router.routed_to(removed);
        for channel in
            self.channels().iter().filter(|channel| showing.iter().any(|name| name == channel.name()))
        {
            channel.thread.refresh(by);
        }
    }

    /// Stops every channel and completes its recordings, if need be without the pictures still queued. One that is stuck is
    /// left behind.
    pub fn shut_down(&self, within: Duration) -> Result<(), Error> {
        self.is_stopping.store(true, Ordering::SeqCst);
        let channels = std::mem::take(&mut *self.channels.write());
        thread::scope(|scope| {
            // All first, since one that stops fails the batches that it shares.
            let phases: [fn(&Channel); 2] =
                [|channel| drop(channel.thread.send(Command::EndSaving)), |channel| drop(channel.stop(true))];
            for phase in phases {
                let running = Vec::from_iter(
                    channels.values().map(|channel| (channel, scope.spawn(move || phase(channel)))),
                );
                let began = Instant::now();
                while began.elapsed() < within / 4 && running.iter().any(|(_, thread)| !thread.is_finished())
                {
                    thread::sleep(Duration::from_millis(2));
                }
                for (channel, _) in running.iter().filter(|(_, thread)| !thread.is_finished()) {
                    channel.thread.give_up("it did not stop in time");
                }
            }
        });
        self.services.preparer.outputs.recordings.finish_within(within).and(self.services.store.close())
    }
}
