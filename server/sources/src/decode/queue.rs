//! A worker's end of its queue. The worker waits here while that is full, and says here when its file is ready for air.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use lamina_device::{Devices, Intake};
use lamina_engine::{Slice, Supplied};
use lamina_gpu::{Device, DeviceKind, Picture};
use lamina_media::{Decoding, cores_have_room};
use lamina_model::settings::{Clock, FileSource};

use super::{FileSupply, Stop};
use crate::opener::Opener;
use crate::read_ahead::{Crowded, QUEUE, ReadAhead};

/// The frames that a source has more of once it is on air: those being mixed, and the one that is being decoded.
const STOCK: usize = 4;
/// With those of the mixes that wait out a stall. If many sources allocated them then, that would prolong it.
const CROWDED_STOCK: usize = 12;
/// How often a worker that waits sees whether its queue has grown.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// With the longer queue it wakes by itself. Waking dozens for each frame would hold up the channel on a busy machine.
const CROWDED_LOOK_EVERY: Duration = Duration::from_millis(50);
/// Slices decoded before the reply.
const PREROLL: usize = 6;
/// Of the limit on a device's memory. The rest is for what cannot play without it.
const MEMORY_FOR_LONGER_QUEUES: f64 = 2.0 / 3.0;

/// Whether the file could be opened, or why not.
type Answer = Result<(), String>;

pub(super) struct Queue {
    slices: flume::Sender<Supplied<Picture>>,
    stop: Arc<AtomicBool>,
    ahead: ReadAhead,
    intake: Arc<Intake>,
    decoding: Decoding,
    device: Device,
    devices: Arc<Devices>,
    /// No earlier source has found room on its layer, as one has before a seek or a cue.
    is_layers_first: bool,
    is_growing: bool,
    is_real_time: bool,
    /// Until the preroll is done.
    ready: Option<flume::Sender<Answer>>,
    preroll: usize,
}

impl Queue {
    pub fn new(
        opener: &Opener,
        source: &FileSource,
        (slices, supply): (flume::Sender<Supplied<Picture>>, &FileSupply),
        (intake, decoding): (Arc<Intake>, Decoding),
    ) -> (Self, flume::Receiver<Answer>) {
        let (ready, answer) = flume::bounded(1);
        let queue = Self {
            slices,
            stop: supply.stop.clone(),
            ahead: ReadAhead::new(opener.item_due.is_some(), supply.is_soon.clone()),
            intake,
            decoding,
            device: opener.device.device.clone(),
            devices: opener.sources.devices.clone(),
            is_layers_first: opener.priority.is_low(),
            is_growing: source.growing,
            is_real_time: opener.clock == Clock::Realtime,
            ready: Some(ready),
            preroll: match opener.clock {
                _ if source.growing => 1,
                // It waits for its files, so the rest can be decoded while the next one opens. A loop must first prove
                // long enough.
                Clock::Manual if !source.looped => 1,
                _ => PREROLL,
            },
        };
        (queue, answer)
    }

    pub fn answer(&mut self, outcome: Answer) {
        // The caller may have given up.
        let _ = self.ready.take().map(|ready| ready.send(outcome));
    }

    pub fn has_answered(&self) -> bool {
        self.ready.is_none()
    }

    pub fn is_unwanted(&self) -> bool {
        self.slices.is_disconnected()
    }

    pub fn note_picture_bytes(&mut self, bytes: usize) {
        self.ahead.picture_bytes = bytes;
    }

    pub fn send(&mut self, supplied: Supplied<Picture>) -> Result<(), Stop> {
        let (queued, crowded) = self.wait_for_room();
        self.decoding.set_off_air(!self.ahead.has_begun(queued));
        self.ahead.count_sent(queued, crowded, cores_have_room());
        self.slices.send(supplied).ok().filter(|()| !self.stop.load(Ordering::Relaxed)).ok_or(Stop::Unwanted)
    }

    pub fn send_slice(&mut self, slice: Slice<Picture>) -> Result<(), Stop> {
        let lasts = slice.end - slice.start;
        self.send(Supplied::Slice(slice))?;
        self.preroll = self.preroll.saturating_sub(1);
        if !self.has_answered() {
            // In a crowd, it could not count on filling its queue once it was on air.
            if self.preroll == 0 && (self.is_growing || !self.starts_in_a_crowd()) {
                self.answer(Ok(()));
            }
        } else if self.ahead.is_filling_off_air(self.slices.len()) {
            // It may go on air before it is full.
            self.intake.stock_up(STOCK);
            // A wall's layers all find the cores busy at once. At full speed they would fill them, beside what is on air.
            thread::park_timeout(Duration::from_secs_f64(lasts.seconds().max(0.0)));
        }
        Ok(())
    }

    /// It needs no room, since nothing follows it.
    pub fn finish(&mut self, last: Supplied<Picture>) {
        self.answer(Ok(()));
        let _ = self.slices.send(last);
    }

    /// Returns how many are queued, and what is busy.
    fn wait_for_room(&mut self) -> (usize, Crowded) {
        loop {
            let (queued, crowded) = (self.slices.len(), self.crowded());
            if queued < self.ahead.most_queued(queued, crowded) || self.stop.load(Ordering::Relaxed) {
                return (queued, crowded);
            }
            if self.is_real_time && !self.ahead.has_begun(queued) {
                self.intake.stock_up(if self.starts_in_a_crowd() { CROWDED_STOCK } else { STOCK });
            }
            self.answer(Ok(()));
            thread::park_timeout(if self.slices.len() > QUEUE { CROWDED_LOOK_EVERY } else { LOOK_EVERY });
        }
    }

    fn crowded(&self) -> Crowded {
        let busy = if self.decoding.has_busy_hardware() {
            Crowded::Hardware
        } else if self.mixes_on_gpu()
            && (self.decoding.has_busy_cores() || self.decoding.expects_busy_cores())
        {
            Crowded::Cores
        } else {
            return Crowded::Nothing;
        };
        if self.has_memory_to_spare() { busy } else { Crowded::Nothing }
    }

    /// As one of a wall's layers does.
    fn starts_in_a_crowd(&self) -> bool {
        let expects_busy_cores =
            || self.is_layers_first && self.mixes_on_gpu() && self.decoding.expects_busy_cores();
        !self.ahead.is_item
            && self.has_memory_to_spare()
            && (self.decoding.has_busy_hardware() || expects_busy_cores())
    }

    /// Where the cores mix too, reading further ahead on them would make frames late.
    fn mixes_on_gpu(&self) -> bool {
        self.device.info().kind == DeviceKind::Gpu
    }

    fn has_memory_to_spare(&self) -> bool {
        (self.device.memory_in_use() as f64)
            < self.devices.memory_limit(&self.device) as f64 * MEMORY_FOR_LONGER_QUEUES
    }
}
