//! The set of channels, and what they share.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use lamina_gpu::Device;
use lamina_model::settings::{ChannelDocument, check_name};
use lamina_model::status::ChannelReport;
use parking_lot::RwLock;

use crate::background::Background;
use crate::channel::Turns;
use crate::clock::WallClock;
use crate::library::Claims;
use crate::output::{Recording, Recordings};
use crate::{Channel, Error, Folder, Library, Put, spawn};

const TRIM_EVERY: Duration = Duration::from_secs(2);

pub(crate) struct Shared {
    pub device: Device,
    pub media: Folder,
    pub recordings: Folder,
    pub being_written: Recordings,
    pub clock: WallClock,
    pub snapshots: Background,
    pub claims: Arc<Claims>,
}

pub struct Runtime {
    shared: Arc<Shared>,
    library: Library,
    channels: RwLock<BTreeMap<String, Arc<Channel>>>,
    /// Orders the making, replacing and removing of each channel.
    turns: Turns<String>,
}

impl Runtime {
    pub fn start(device: Device, media: Folder, recordings: Folder) -> Result<Self, Error> {
        lamina_media::init().map_err(|error| Error::Internal(error.to_string()))?;
        let (snapshots, claims) = (Background::start("snapshots", &device)?, Arc::<Claims>::default());
        let library = Library::open(media.clone(), &device, claims.clone())?;
        let shared = Arc::new(Shared {
            device,
            media,
            recordings,
            being_written: Recordings::default(),
            clock: WallClock::start(),
            snapshots,
            claims,
        });
        let alive = Arc::downgrade(&shared);
        spawn("trim", move || {
            while alive.upgrade().inspect(|shared| shared.device.trim()).is_some() {
                thread::sleep(TRIM_EVERY);
            }
        })?;
        Ok(Self { shared, library, channels: RwLock::default(), turns: Turns::default() })
    }

    pub fn device(&self) -> &Device {
        &self.shared.device
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn channel(&self, name: &str) -> Result<Arc<Channel>, Error> {
        self.channels.read().get(name).cloned().ok_or_else(|| crate::channel::missing(name))
    }

    pub fn channels(&self) -> Vec<ChannelReport> {
        let channels: Vec<_> = self.channels.read().values().cloned().collect();
        // One that was removed meanwhile has no report.
        channels.iter().filter_map(|channel| channel.report().ok()).collect()
    }

    pub fn put_channel(&self, name: &str, document: ChannelDocument) -> Result<Put<ChannelReport>, Error> {
        check_name("", name)?;
        let _turn = self.turns.wait_for(name.into());
        if let Ok(channel) = self.channel(name) {
            return Ok(Put { created: false, report: channel.change(|_| Ok(document))? });
        }
        let channel = Arc::new(Channel::start(name, document, self.shared.clone())?);
        self.channels.write().insert(name.into(), channel.clone());
        tracing::info!(channel = name, "channel started");
        Ok(Put { created: true, report: channel.report()? })
    }

    /// Returns once its recordings are complete.
    pub fn delete_channel(&self, name: &str) -> Result<(), Error> {
        let _turn = self.turns.wait_for(name.into());
        let channel = self.channels.write().remove(name).ok_or_else(|| crate::channel::missing(name))?;
        tracing::info!(channel = name, "channel removed");
        Recording::finish(channel.stop())
    }

    /// Stops every channel and completes its recordings, if need be without the pictures still queued.
    pub fn shut_down(&self, within: Duration) -> Result<(), Error> {
        let channels = std::mem::take(&mut *self.channels.write());
        channels.values().for_each(|channel| drop(channel.stop()));
        self.shared.being_written.finish_within(within)
    }
}
