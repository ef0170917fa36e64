//! Watches over the channels. One that has stopped is started again in place, from the store, and so are its outputs and
//! its loops. The others are not touched.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use lamina_channel::{Command, WATCHDOG_EVERY};
use lamina_common::{about, spawn};
use lamina_model::Error;
use lamina_model::settings;
use lamina_outputs::give_new_name;
use lamina_store::{StoredBatch, StoredChannel};

use crate::channel::Channel;
use crate::station::Station;

/// The pause before something is started again doubles, from the first to the longest, while it keeps failing.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_CHANNEL_PAUSE: Duration = Duration::from_secs(4);
const LONGEST_OUTPUT_PAUSE: Duration = Duration::from_secs(30);
/// What has run for this long has not kept failing.
const SETTLED_AFTER: Duration = Duration::from_secs(60);
/// Far longer than a restart takes.
const REPORT_AFTER: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Repair {
    Channel,
    Outputs,
}

struct Attempt {
    began: Instant,
    /// From that to the next.
    pause: Duration,
    /// Disconnects once it is over.
    running: flume::Receiver<()>,
}

impl Station {
    /// From now until the server stops. Call it once the channels have been restored.
    pub fn supervise(self: &Arc<Self>) -> Result<(), Error> {
        crate::delays::start(self)?;
        self.sweep_replays()?;
        self.services.preparer.outputs.uploads.resume();
        let (station, mut attempts) = (self.clone(), BTreeMap::new());
        let watch = move || {
            while !station.is_stopping.load(Ordering::SeqCst) {
                thread::sleep(WATCHDOG_EVERY);
                attempts.retain(|_, last: &mut Attempt| {
                    last.began.elapsed() < SETTLED_AFTER || !last.running.is_disconnected()
                });
                station.channels().into_iter().for_each(|channel| station.look_after(channel, &mut attempts));
            }
        };
        spawn("supervisor", watch).map(drop)
    }

    /// What is wrong with the first channel that has stopped and has not come back at once. It never waits.
    pub fn fault(&self) -> Option<String> {
        self.channels().iter().find_map(|channel| {
            let (fault, _) = channel.thread.fault().filter(|(_, since)| since.elapsed() > REPORT_AFTER)?;
            Some(format!("channel `{}` has stopped: {fault}", channel.name()))
        })
    }

    fn look_after(
        self: &Arc<Self>,
        channel: Arc<Channel>,
        attempts: &mut BTreeMap<(String, Repair), Attempt>,
    ) {
        let Ok(snapshot) = channel.snapshot() else { return };
        let (repair, longest) = if let Some(fault) = channel.fault() {
            channel.thread.give_up(&fault);
            (Repair::Channel, LONGEST_CHANNEL_PAUSE)
        } else {
            channel.retry_failed_loops(&snapshot);
            if !snapshot.outputs.values().any(|output| output.needs_restart()) {
                return;
            }
            (Repair::Outputs, LONGEST_OUTPUT_PAUSE)
        };
        let key = (channel.name().to_owned(), repair);
        let pause = match attempts.get(&key) {
            Some(last) if last.began.elapsed() < last.pause || !last.running.is_disconnected() => return,
            Some(last) => longest.min(last.pause * 2),
            None => FIRST_PAUSE,
        };
        let station = self.clone();
        let running = self.services.workers.run(move || {
            let _about = about::channel(channel.name());
            match repair {
                Repair::Channel => station
                    .restart(&channel)
                    .unwrap_or_else(|error| tracing::error!("it cannot be started again: {error}")),
                Repair::Outputs => channel
                    .restart_outputs()
                    .unwrap_or_else(|error| tracing::debug!("cannot restart an output: {error}")),
            }
        });
        attempts.insert(key, Attempt { began: Instant::now(), pause, running });
    }

    /// The old one answers readers until the new one is whole.
    fn restart(&self, old: &Arc<Channel>) -> Result<(), Error> {
        let (name, last) = (old.name(), old.snapshot()?);
        tracing::error!("the channel has stopped, and is started again: {}", old.fault().unwrap_or_default());
        self.replace_if_lost(&last.settings)?;
        let began = Instant::now();
        last.save_schedule_place();
        let mut stored = self
            .services
            .store
            .recover(name)?
            .unwrap_or_else(|| StoredChannel { settings: last.settings.clone(), ..StoredChannel::default() });
        stored
            .outputs
            .values_mut()
            .for_each(|output| give_new_name(output, &self.recordings().folder, false));
        let batches = std::mem::take(&mut stored.batches);
        let new = Arc::new(Channel::start(
            name,
            stored.settings.clone().into(),
            true,
            (&self.services, &self.all_channels),
        )?);
        let restored = self.restore_in_place(old, &new, stored, &batches);
        if restored.is_err() {
            new.thread.give_up("it could not be started");
        } else {
            // Only now, so that its feeds have gone on without a break.
            self.services.preparer.sources.release(name, began);
        }
        restored
    }

    fn restore_in_place(
        &self,
        old: &Arc<Channel>,
        new: &Arc<Channel>,
        stored: StoredChannel,
        batches: &[StoredBatch],
    ) -> Result<(), Error> {
        new.resume_count(stored.frame)?;
        for (part, error) in new.restore(stored, true)? {
            tracing::error!("not restored: {}", error.under(part));
        }
        batches.iter().for_each(|batch| self.offer_again(new, batch));

        let _lock = self.name_locks.wait_for(old.name().into());
        // One that has failed again has lost nothing, since it has stored nothing.
        new.thread.send(Command::AwaitFrame)?;
        match self.channels.write().get_mut(old.name()).filter(|listed| Arc::ptr_eq(listed, old)) {
            Some(listed) => *listed = new.clone(),
            None => return Err(Error::conflict("it has been removed meanwhile")),
        }
        new.announce(true)?;
        tracing::info!("the channel is back on air");
        Ok(())
    }

    /// If that channel's device no longer works, it is opened afresh, and all that are on it must start again.
    fn replace_if_lost(&self, channel: &settings::Channel) -> Result<(), Error> {
        // No channel has such a name.
        let _lock = self.name_locks.wait_for(format!("device {}", self.devices().of(channel)?.id()));
        let device = self.devices().of(channel)?;
        if device.works() {
            return Ok(());
        }
        for other in self
            .channels()
            .iter()
            .filter(|other| other.snapshot().is_ok_and(|its| Arc::ptr_eq(&its.device, &device)))
        {
            other.thread.give_up("its device is lost");
        }
        tracing::error!(device = device.id(), "the device is lost, and is opened again");
        self.devices().reopen(&device)
    }
}
