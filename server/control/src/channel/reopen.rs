//! Brings a channel's layers back, each on a thread of its own. One whose file hangs or is away shows as failed, keeps
//! nothing else waiting, and comes on when it can.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use lamina_channel::{Command, OpenedLayer, Snapshot, StoredLayer};
use lamina_common::{about, spawn};
use lamina_engine::{LayerSnapshot, Player, Ready, Tap};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::LayerMark;
use lamina_model::settings::{Clock, Cue, Layer, Source};
use lamina_model::status::LayerState;
use lamina_model::time::{Span, WallTime};
use lamina_sources::{Opener, check_listed};

use super::Channel;

const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Channel {
    pub(super) fn restore_layers(
        self: &Arc<Self>,
        layers: BTreeMap<u32, Layer>,
        (mut marks, mut cues): (BTreeMap<u32, LayerMark>, BTreeMap<u32, Cue>),
        within: Duration,
    ) -> Result<Faults, Error> {
        let (began, mut restoring, mut faults) = (Instant::now(), Vec::new(), Faults::new());
        for (number, layer) in layers {
            let (mark, cue, is_put) = (marks.remove(&number), cues.remove(&number), false.into());
            let (stored, (tell, outcome)) =
                (Arc::new(StoredLayer { number, layer, mark, cue, is_put }), flume::bounded(1));
            let (channel, its, _about) =
                (Arc::downgrade(self), stored.clone(), about::layer(&self.name, Some(number)));
            let retrying = self.retrying.clone();
            spawn("restore", move || {
                let _lock = retrying.wait_for(number);
                keep_trying(&channel, &its, Some(&tell));
            })?;
            restoring.push((stored, outcome));
        }
        for (stored, outcome) in restoring {
            let (number, reason) = (stored.number, "it has not opened yet, and comes on air when it has");
            match outcome.recv_deadline(began + within) {
                Ok(outcome) => faults.extend(outcome.err().map(|error| (format!("layers.{number}"), error))),
                Err(_) => {
                    tracing::warn!(channel = self.name, layer = number, "not restored: {reason}");
                    self.thread.send(Command::RestoreUnopened(stored, reason))?;
                }
            }
        }
        Ok(faults)
    }

    /// A loop has no end but a fault, so one that has failed on air is opened again, from its start.
    pub(crate) fn retry_failed_loops(self: &Arc<Self>, snapshot: &Snapshot) {
        let is_failed_loop = |layer: &LayerSnapshot| {
            layer.status.source.state == LayerState::Failed
                && matches!(&layer.settings.source, Some(Source::File(file)) if file.looped)
        };
        for (&number, layer) in snapshot
            .layers
            .iter()
            .filter(|(_, layer)| snapshot.time.clock == Clock::Realtime && is_failed_loop(layer))
        {
            if self.retrying.wait_within(number, Duration::ZERO).is_some() {
                let stored = Arc::new(StoredLayer {
                    number,
                    layer: (*layer.settings).clone(),
                    mark: None,
                    cue: None,
                    is_put: true.into(),
                });
                let (channel, retrying, _about) =
                    (Arc::downgrade(self), self.retrying.clone(), about::layer(&self.name, Some(number)));
                // With no thread to be had, the next look tries again.
                let _ = spawn("restore", move || {
                    retrying
                        .wait_within(number, Duration::ZERO)
                        .map(|_lock| keep_trying(&channel, &stored, None))
                });
            }
        }
    }

    /// It is no fault if the layer is not wanted any more.
    fn restore_layer(&self, stored: &Arc<StoredLayer>, is_first_try: bool) -> Result<(), Error> {
        let (StoredLayer { number, mark, .. }, snapshot) = (&**stored, self.snapshot()?);
        let wanted =
            if is_first_try { Some(stored.layer.clone()) } else { stored.if_wanted(snapshot.layer(*number)) };
        let (Some(layer), settings, now) = (wanted, snapshot.settings.clone(), snapshot.time.now()) else {
            return Ok(());
        };
        let opener = Opener::new(&self.preparer.sources, (&self.name, &settings), Tap::Layer(*number))?
            .shown_as(&layer, 0);
        let running = mark.as_ref().filter(|mark| !mark.paused).map(|mark| WallTime::from(mark.at));
        let elapsed = running.map_or(Span::ZERO, |since| (now - since).max(Span::ZERO));
        let (ready, fault) = open_or_fail(&opener, &layer, |source| match mark {
            Some(mark) => opener.source_after(source, mark.place.as_ref(), elapsed),
            None => check_listed(self.measures(), source, None)
                .map_err(Error::from)
                .and_then(|()| opener.source(source)),
        });
        if let Some(fault) = fault.clone().filter(|_| !is_first_try) {
            return Err(fault);
        }
        let opened =
            OpenedLayer { stored: stored.clone(), layer, settings, ready, runs_from: running.map(|_| now) };
        let put = self.thread.ask(|reply| Command::RestoreLayer(opened.into(), reply))?;
        fault.map_or(put, Err)
    }

    /// After its layer, so that it cannot keep that off air. It is no fault if it is not wanted any more.
    fn restore_cue(&self, stored: &Arc<StoredLayer>) -> Result<(), Error> {
        let snapshot = self.snapshot()?;
        let Some((cue, layer)) = stored.cue_if_wanted(snapshot.layer(stored.number)) else { return Ok(()) };
        let opener =
            Opener::new(&self.preparer.sources, (&self.name, &snapshot.settings), Tap::Cue(stored.number))?
                .shown_as(&cue.onto(&layer), 0);
        let (ready, fault) = open_or_fail(&opener, &cue.onto(&Layer::default()), |_| opener.cued(cue));
        let ready = Ready { transition: opener.transition(&cue.transition).unwrap_or_default(), ..ready };
        if snapshot.layers[&stored.number].cue.as_ref().map(|(_, status)| &status.error)
            != Some(&ready.player.status().error)
        {
            self.thread.send(Command::RestoreCue(stored.clone(), ready.into()))?;
        }
        fault.map_or(Ok(()), Err)
    }
}

/// Until it and its cue have opened or are not wanted, or its channel has gone. One that is not on the channel yet is
/// tried at once, and `first` gets the outcome of that.
fn keep_trying(
    channel: &Weak<Channel>,
    stored: &Arc<StoredLayer>,
    mut first: Option<&flume::Sender<Result<(), Error>>>,
) -> Option<()> {
    let mut is_open = false;
    loop {
        if first.is_none() {
            thread::sleep(RETRY_AFTER);
        }
        let channel = channel.upgrade().filter(|channel| channel.fault().is_none())?;
        let outcome = if is_open { Ok(()) } else { channel.restore_layer(stored, first.is_some()) };
        is_open = outcome.is_ok();
        let is_cued = channel.restore_cue(stored).is_ok();
        first.take().map(|first| first.send(outcome));
        if is_open && is_cued {
            return Some(());
        }
    }
}

/// Each fault with its part of the channel, like `layers.10`.
pub(crate) type Faults = Vec<(String, Error)>;

/// Without its key's plate or its LUT a layer would look wrong, so then it does not show either.
pub(super) fn open_or_fail(
    opener: &Opener,
    layer: &Layer,
    source: impl FnOnce(&Source) -> Result<Player<Picture>, Error>,
) -> (Ready<Picture>, Option<Error>) {
    let opened =
        opener.assets(&layer.asset_paths().map(|(_, path)| path.map(String::from))).and_then(|assets| {
            let player = layer
                .source
                .as_ref()
                .map_or(Ok(Player::Empty), source)
                .map_err(|error| error.under("source"))?;
            Ok(Ready { assets, ..player.into() })
        });
    match opened {
        Ok(ready) => (ready, None),
        Err(error) => (Player::Failed(format!("it could not be restored: {error}")).into(), Some(error)),
    }
}
