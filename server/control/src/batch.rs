//! Batches: edits that land on one frame or not at all, on any number of channels.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use flume::RecvTimeoutError;
use jiff::tz::TimeZone;
use lamina_channel::{Command, Gate, Part, WATCHDOG_EVERY, When};
use lamina_edits::{Condition, Request, Step, parse_request};
use lamina_model::Error;
use lamina_model::settings::{self, Batch, BatchDocument, BatchRequest, Fields, Invalid, time_zone};
use lamina_model::status::{BatchReport, BatchState};
use lamina_model::timecode::nearest_instant;
use lamina_outputs::Recording;
use lamina_sources::frames_ahead;
use lamina_store::StoredBatch;

use crate::channel::Channel;
use crate::channel::edits::{Turns, too_late};
use crate::station::Station;

/// How far ahead a batch on several channels is aimed. It doubles with each miss.
const FIRST_LEAD: Duration = Duration::from_millis(2);
const MOST_TRIES: u32 = 10;

/// One channel's steps, each with its place in the batch.
pub(crate) type Share = (Arc<Channel>, Vec<(usize, Step)>);

/// Its requests, each with its channel. `own` is the channel that it was sent to, if any.
pub(crate) fn parse_batch(batch: &Batch, own: Option<&str>) -> Result<Vec<(String, Request)>, Error> {
    let parse = |(index, BatchRequest { method, path, body, if_match }): (usize, BatchRequest)| {
        let parsed = parse_request(&method, &path, Fields(body.unwrap_or_default()), own);
        let (channel, edit) = parsed.map_err(|invalid| Error::from(invalid).in_request(index))?;
        Ok((channel, Request::new(edit, Condition { if_match, if_none_match: None })))
    };
    batch.requests.iter().cloned().enumerate().map(parse).collect()
}

/// The same for one that has full paths, and no client waiting.
pub(crate) fn parse_unattended(batch: &Batch) -> Result<Vec<(String, Request)>, Error> {
    Ok(parse_batch(batch, None)?
        .into_iter()
        .map(|(channel, request)| (channel, request.unattended()))
        .collect())
}

/// Each with its place in the batch.
pub(crate) fn by_channel(requests: Vec<(String, Request)>) -> BTreeMap<String, Vec<(usize, Request)>> {
    let mut by_channel = BTreeMap::<_, Vec<_>>::new();
    for (index, (name, request)) in requests.into_iter().enumerate() {
        by_channel.entry(name).or_default().push((index, request));
    }
    by_channel
}

impl Station {
    /// Returns once it is ready, and if it has no time, once it is on air.
    pub fn add_batch(&self, mut batch: Batch, own: Option<&str>) -> Result<BatchReport, Error> {
        own.map(|own| self.channel(own)).transpose()?;
        let requests = parse_batch(&batch, own)?;
        if let Some(label) = batch.at_timecode.take() {
            let snapshot = self.channel(&requests[0].0).map_err(|error| error.in_request(0))?.snapshot()?;
            let zone = batch.time_zone.take().map(|name| time_zone(&name)).transpose()?;
            let zone = zone
                .or(snapshot.playhead().timetable.map(|timetable| timetable.zone.clone()))
                .unwrap_or(TimeZone::UTC);
            let at = nearest_instant(&label, snapshot.time.now().into(), &zone, snapshot.time.rate);
            batch.at = Some(at.map_err(|reason| Invalid::new("at_timecode", reason))?);
        }
        let report = self.start_batch(None, batch, requests)?;
        self.services.store.flush();
        Ok(report)
    }

    /// After a restart, for those of its channels that still had it pending. One that cannot be is listed as failed.
    pub(crate) fn resume_batch(
        &self,
        id: u64,
        mut batch: Batch,
        first_channel: String,
        channels: Vec<String>,
    ) {
        batch.requests.iter_mut().for_each(|request| request.path = request.full_path(&first_channel));
        let started = parse_unattended(&batch).and_then(|mut requests| {
            requests.iter().try_for_each(|(channel, _)| self.channel(channel).map(drop))?;
            requests.retain(|(channel, _)| channels.contains(channel));
            self.start_batch(Some(id), batch.clone(), requests)
        });
        if let Err(error) = started {
            tracing::error!(channels = channels.join(","), "batch {id} could not be restored: {error}");
            let reason = format!("it could not be restored: {error}");
            self.list_as_failed(Some(id), batch, (first_channel, channels), reason);
        }
    }

    /// For a channel that has been started again while the batch's others ran on. If its frame has passed, it lands at once.
    pub(crate) fn offer_again(&self, channel: &Channel, stored: &StoredBatch) {
        let is_due =
            |gate: &Arc<Gate>| matches!(gate.state(), Some(BatchState::Pending | BatchState::Applied));
        let Some(gate) = self.batches.gate(None, stored.id).ok().filter(is_due) else { return };
        let (mut batch, when) = (stored.batch.clone(), When::Frame(stored.frame));
        batch.requests.iter_mut().for_each(|request| request.path = request.full_path(&stored.first_channel));
        let offered = parse_unattended(&batch).and_then(|requests| {
            let steps = channel.prepare_part(
                by_channel(requests).remove(channel.name()).unwrap_or_default(),
                when,
                true,
            )?;
            let part = Part::new(gate.clone(), steps, flume::unbounded().0);
            channel.thread.ask(|reply| Command::OfferBatch(part, when, reply))??;
            channel.thread.send(Command::LandDueBatches).map(drop)
        });
        offered.unwrap_or_else(|error| gate.fail(format!("it could not be restored: {error}")));
    }

    /// One that has been tried on the channels as the import leaves them, so only a later change can fail it.
    pub(crate) fn add_imported_batch(&self, batch: Batch) {
        let Ok(requests) = parse_unattended(&batch) else { return };
        let channels = Vec::from_iter(requests.iter().map(|(name, _)| name.clone()));
        match self.start_batch(None, batch.clone(), requests) {
            Ok(_) => {}
            // One whose time has passed belongs to the past.
            Err(Error::Conflict(invalid)) if matches!(&*invalid.field, "at" | "at_frame") => {}
            Err(error) => {
                tracing::error!(channels = channels.join(","), "an imported batch has failed: {error}");
                let first_channel = channels.first().cloned().unwrap_or_default();
                self.list_as_failed(None, batch, (first_channel, channels), error.to_string());
            }
        }
    }

    fn list_as_failed(
        &self,
        id: Option<u64>,
        batch: Batch,
        (first_channel, channels): (String, Vec<String>),
        reason: String,
    ) {
        let gate = Gate::new(self.batches.take_id(id), Arc::new(batch), first_channel, channels.len() > 1);
        channels.iter().for_each(|name| gate.add_channel(name, 0));
        gate.open();
        gate.fail(reason);
        self.batches.add(Arc::new(gate));
    }

    /// The active server's, unless it is known here or its time has passed.
    pub(crate) fn copy_batch(&self, id: u64, document: BatchDocument) {
        let batch = Batch { apply_late: false, ..document.to_batch() };
        let is_known = self.batches.gate(None, id).is_ok_and(|gate| {
            gate.state() != Some(BatchState::Canceled)
                && (gate.batch.at, gate.batch.at_frame) == (batch.at, batch.at_frame)
        });
        if !is_known {
            let _ = parse_unattended(&batch).and_then(|requests| self.start_batch(Some(id), batch, requests));
        }
    }

    fn start_batch(
        &self,
        id: Option<u64>,
        batch: Batch,
        requests: Vec<(String, Request)>,
    ) -> Result<BatchReport, Error> {
        let (when, batch) =
            (batch.at.map(When::Instant).or(batch.at_frame.map(When::Frame)), Arc::new(batch));
        let first_channel = requests.first().map(|(name, _)| name.clone()).unwrap_or_default();
        let by_channel = by_channel(requests);
        let find = |(name, requests): (&String, &Vec<(usize, Request)>)| {
            self.channel(name).map_err(|error| error.in_request(requests[0].0))
        };
        let channels = by_channel.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        // In the order of their names, so that two batches cannot wait for each other.
        let turns = channels.iter().zip(by_channel.values());
        let turns = turns
            .map(|(channel, requests)| channel.turns(requests.iter().map(|(_, request)| request)))
            .collect::<Result<Vec<_>, _>>()?;
        let prepare = |(channel, requests): (&Arc<Channel>, _)| {
            Ok((
                channel.clone(),
                channel.prepare_part(requests, when.unwrap_or(When::Next), batch.apply_late)?,
            ))
        };
        let shares: Vec<Share> =
            channels.iter().zip(by_channel.into_values()).map(prepare).collect::<Result<_, Error>>()?;
        let steps =
            shares.iter().flat_map(|(channel, steps)| steps.iter().map(|(_, step)| (channel.name(), step)));
        let checked = self.all_channels.check_steps(steps, when.is_some())?;
        turns.iter().filter(|_| when.is_none()).for_each(Turns::cancel_overtaken);
        self.land_shares((id, batch, first_channel), shares, when, (turns, checked))
    }

    /// `turns` are given up once it is pending.
    pub(crate) fn land_shares(
        &self,
        (id, batch, first_channel): (Option<u64>, Arc<Batch>, String),
        mut shares: Vec<Share>,
        mut when: Option<When>,
        turns: impl Sized,
    ) -> Result<BatchReport, Error> {
        let channels = Vec::from_iter(shares.iter().map(|(channel, _)| channel.clone()));
        // After a restart, it lacks the requests that had landed before.
        let has_begun = shares.iter().map(|(_, steps)| steps.len()).sum::<usize>() < batch.requests.len();
        let (id, spans_channels) = (self.batches.take_id(id), shares.len() > 1 || has_begun);
        let together = spans_channels.then(|| self.services.store.together());
        // A page is drawn ahead, so all that is to show with its calls waits for them.
        let calling = shares.iter().filter(|(_, steps)| steps.iter().any(|(_, step)| step.has_calls()));
        let page_lead =
            calling.filter_map(|(channel, _)| page_lead_of(&channel.snapshot().ok()?.settings)).max();
        for tries in 0..MOST_TRIES {
            let gate = Arc::new(Gate::new(id, batch.clone(), first_channel.clone(), spans_channels));
            let soon = When::Soon(
                self.services.clock.now() + page_lead.unwrap_or_default() + FIRST_LEAD * (1 << tries),
            );
            let aim = when.unwrap_or(if spans_channels || page_lead.is_some() { soon } else { When::Next });
            let (closing, closed) = flume::unbounded();
            if offer(&gate, &mut shares, aim, closing)? {
                if has_begun {
                    gate.land();
                }
                self.batches.add(gate.clone());
                // Lands what is due already. A channel that has gone has failed the batch.
                channels.iter().for_each(|channel| drop(channel.thread.send(Command::LandDueBatches)));
                drop(turns);
                if when.is_none() {
                    let recordings = await_landing(&gate, &channels, &closed)?;
                    drop(together);
                    self.services.preparer.outputs.recordings.finish(recordings);
                }
                return Ok(gate.report());
            }
            match when.take() {
                Some(missed) if !batch.apply_late => return Err(too_late(missed)),
                _ => {}
            }
        }
        Err(Error::conflict("its channels are too far behind to agree on a frame; try again"))
    }

    /// On all of its channels.
    pub fn cancel_batch(&self, channel: Option<&str>, id: u64) -> Result<(), Error> {
        let gate = self.batches.gate(channel, id)?;
        let channels =
            Vec::from_iter(gate.report().status.frames.keys().filter_map(|name| self.channel(name).ok()));
        for channel in channels.iter().filter(|_| gate.state() == Some(BatchState::Pending)) {
            channel.thread.ask(|reply| Command::TryWithoutBatch(id, reply)).unwrap_or(Ok(()))?;
        }
        if !gate.cancel() {
            return Err(Error::conflict(format!(
                "batch {id} is no longer pending, so it cannot be canceled"
            )));
        }
        let together = self.services.store.together();
        let steps = Vec::from_iter(channels.iter().map(|channel| channel.withdraw(&gate)));
        // Here rather than on the channel's thread, so that its files are free once this returns.
        drop((together, steps));
        self.services.store.flush();
        Ok(())
    }
}

/// Says whether the gate has opened. If not, the steps are back in `shares`.
fn offer(
    gate: &Arc<Gate>,
    shares: &mut [Share],
    when: When,
    closing: flume::Sender<Recording>,
) -> Result<bool, Error> {
    let offered = shares.iter_mut().try_for_each(|(channel, steps)| {
        let part = Part::new(gate.clone(), std::mem::take(steps), closing.clone());
        let frame = channel.thread.ask(|reply| Command::OfferBatch(part, when, reply))??;
        gate.add_channel(channel.name(), frame);
        Ok(())
    });
    if offered.is_ok() && gate.open() {
        return Ok(true);
    }
    gate.miss();
    for (channel, steps) in shares {
        steps.extend(channel.withdraw(gate));
    }
    offered.map(|()| false)
}

/// Waits until it is on air. Gives the recordings that it ends.
fn await_landing(
    gate: &Gate,
    channels: &[Arc<Channel>],
    closed: &flume::Receiver<Recording>,
) -> Result<Vec<Recording>, Error> {
    let mut recordings = Vec::new();
    loop {
        match closed.recv_timeout(WATCHDOG_EVERY) {
            Ok(recording) => recordings.push(recording),
            Err(RecvTimeoutError::Timeout) if channels.iter().all(|channel| channel.fault().is_none()) => {}
            Err(_) => break,
        }
    }
    // With no time it has not been stored, so a channel that starts again will not have it.
    if let Some(stopped) = channels.iter().find(|channel| channel.fault().is_some()) {
        gate.fail(format!("channel `{}` has stopped", stopped.name()));
    }
    let report = gate.report();
    if report.status.state != BatchState::Applied {
        return Err(Error::conflict(report.status.error.as_deref().unwrap_or("it was canceled")));
    }
    let shown =
        channels.iter().filter_map(|channel| Some((channel, channel.thread.send(Command::AwaitFrame).ok()?)));
    Vec::from_iter(shown).iter().for_each(|(channel, snapshot)| channel.thread.await_on_air(snapshot));
    Ok(recordings)
}

/// How long from now a call to a page can show, unless that is at once.
fn page_lead_of(channel: &settings::Channel) -> Option<Duration> {
    Some(frames_ahead(channel))
        .filter(|&frames| frames > 0)
        .map(|frames| channel.raster().rate.due_after(frames))
}
