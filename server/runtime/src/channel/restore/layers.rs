//! Brings a channel's layers back, each on a thread of its own. One whose file hangs or is away shows as failed, keeps
//! nothing else waiting, and comes on when it can.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use lamina_common::{about, spawn};
use lamina_engine::{Command, Player, Ready, Tap};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::LayerMark;
use lamina_model::settings::{Clock, Cue, Layer, Source};
use lamina_model::status::LayerState;
use lamina_model::time::{Span, WallTime};
use lamina_sources::{Opener, check_listed};

use super::{Faults, open};
use crate::channel::Channel;
use crate::channel::driver::Driver;

const FILE_WITHIN: Duration = Duration::from_secs(3);
/// A page takes seconds to load, and the manual clock has no air to get back to.
const OTHER_WITHIN: Duration = Duration::from_secs(30);
const RETRY_AFTER: Duration = Duration::from_secs(2);

struct StoredLayer {
    number: u32,
    layer: Layer,
    mark: Option<LayerMark>,
    cue: Option<Cue>,
    /// It is on the channel, open or not. From then on an operator may change or remove it.
    is_put: AtomicBool,
}

impl StoredLayer {
    fn put(&self, driver: &mut Driver, layer: Layer, ready: Ready<Picture>, cue: Option<Command<Picture>>) {
        let pause = self.mark.as_ref().is_some_and(|mark| mark.paused).then_some(Command::Pause);
        for command in [Some(Command::Put(layer, ready)), pause, cue].into_iter().flatten() {
            let _ = driver.engine.apply(self.number, command, driver.next_frame());
        }
        self.is_put.store(true, Ordering::Relaxed);
        driver.tell_happenings();
    }

    /// With its present settings, unless it has been removed, given another source, or opened.
    fn if_wanted(&self, driver: &Driver) -> Option<Layer> {
        if !self.is_put.load(Ordering::Relaxed) {
            return Some(self.layer.clone());
        }
        let layer =
            driver.engine.layer(self.number).filter(|it| it.status.source.state == LayerState::Failed)?;
        Some(layer.settings).filter(|layer| layer.source == self.layer.source)
    }

    fn put_unopened(&self, driver: &mut Driver, reason: &str) {
        if !self.is_put.load(Ordering::Relaxed) {
            let failed = || Ready::from(Player::Failed(reason.into()));
            // One that takes itself would do so at once.
            let cue = self.cue.clone().filter(|cue| !cue.auto).map(|cue| Command::Cue(cue, failed()));
            self.put(driver, self.layer.clone(), failed(), cue);
        }
    }
}

impl Channel {
    pub(super) fn restore_layers(
        self: &Arc<Self>,
        layers: BTreeMap<u32, Layer>,
        (mut marks, mut cues): (BTreeMap<u32, LayerMark>, BTreeMap<u32, Cue>),
        clock: Clock,
    ) -> Result<Faults, Error> {
        let (began, mut restoring, mut faults) = (Instant::now(), Vec::new(), Faults::new());
        for (number, layer) in layers {
            let (mark, cue, is_put) = (marks.remove(&number), cues.remove(&number), false.into());
            let (stored, (tell, outcome)) =
                (Arc::new(StoredLayer { number, layer, mark, cue, is_put }), flume::bounded(1));
            let (channel, its, _about) =
                (Arc::downgrade(self), stored.clone(), about::layer(&self.name, Some(number)));
            spawn("restore", move || keep_trying(&channel, &its, &tell))?;
            restoring.push((stored, outcome));
        }
        for (stored, outcome) in restoring {
            let is_file = matches!(stored.layer.source, Some(Source::File(_) | Source::Playlist(_)));
            let within = if is_file && clock == Clock::Realtime { FILE_WITHIN } else { OTHER_WITHIN };
            let (number, reason) = (stored.number, "it has not opened yet, and comes on air when it has");
            match outcome.recv_deadline(began + within) {
                Ok(outcome) => faults.extend(outcome.err().map(|error| (format!("layers.{number}"), error))),
                Err(_) => {
                    tracing::error!(channel = self.name, layer = number, "not restored: {reason}");
                    self.call(move |driver| stored.put_unopened(driver, reason))?;
                }
            }
        }
        Ok(faults)
    }

    /// It is no fault if the layer is not wanted any more.
    fn restore_layer(&self, stored: &Arc<StoredLayer>, is_first_try: bool) -> Result<(), Error> {
        let (its, StoredLayer { number, mark, cue, .. }) = (stored.clone(), &**stored);
        let (Some(layer), moment) = self.call(move |driver| (its.if_wanted(driver), driver.moment()))? else {
            return Ok(());
        };
        let opener = Opener::new(&self.shared.sources, (&self.name, &moment.settings), Tap::Layer(*number))?
            .shown_as(&layer, 0);
        let running = mark.as_ref().filter(|mark| !mark.paused).map(|mark| WallTime::from(mark.at));
        let elapsed = running.map_or(Span::ZERO, |since| (moment.now - since).max(Span::ZERO));
        let (mut ready, fault) = open(&opener, &layer, |source| match mark {
            Some(mark) => opener.source_after(source, mark.place.as_ref(), elapsed),
            None => check_listed(&self.shared.measures, source, None)
                .map_err(Error::from)
                .and_then(|()| opener.source(source)),
        });
        if let Some(fault) = fault.clone().filter(|_| !is_first_try) {
            return Err(fault);
        }
        let cue = cue.as_ref().filter(|_| is_first_try).map(|cue| {
            let opener = opener.for_cue(*number).shown_as(&cue.onto(&layer), 0);
            let (ready, _) = open(&opener, &cue.onto(&Layer::default()), |_| opener.cued(cue));
            Command::Cue(
                cue.clone(),
                Ready { transition: opener.transition(&cue.transition).unwrap_or_default(), ..ready },
            )
        });
        let stored = stored.clone();
        let is_changed = self.call(move |driver| {
            let Some(present) = stored.if_wanted(driver) else { return false };
            if present != layer || *driver.settings() != moment.settings {
                return true;
            }
            if running.is_some() {
                let (late, rate) = (driver.moment().now - moment.now, driver.grid().rate);
                ready.player.shift(late, layer.source.as_ref().and_then(Source::file), rate);
            }
            let own_cue = driver.engine.layer(stored.number).and_then(|layer| Some(layer.next?.settings));
            stored.put(driver, layer, ready, cue.filter(|_| own_cue.is_none() || own_cue == stored.cue));
            false
        })?;
        let changed = is_changed.then(|| Error::conflict("it was changed while it was being opened"));
        fault.or(changed).map_or(Ok(()), Err)
    }
}

/// `tell` gets the outcome of the first try.
fn keep_trying(channel: &Weak<Channel>, stored: &Arc<StoredLayer>, tell: &flume::Sender<Result<(), Error>>) {
    let attempt = |is_first| Some(channel.upgrade()?.restore_layer(stored, is_first));
    let Some(mut outcome) = attempt(true) else { return };
    let _ = tell.send(outcome.clone());
    while outcome.is_err() {
        thread::sleep(RETRY_AFTER);
        let Some(next) = attempt(false) else { return };
        outcome = next;
    }
}
