//! Batches: edits that land on one frame or not at all, on any number of channels.
//!
//! No channel waits for another. Each is handed its part with the frame that it is due on, and they share a
//! [`Gate`], which opens once all have theirs. A channel that reaches its frame first shuts the gate for all,
//! and the batch is offered again for a later one. Once one channel has landed its part, the others refuse any change
//! that would keep theirs from landing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use lamina_model::Error;
use lamina_model::settings::{Batch, BatchDocument, BatchRequest, Fields, Invalid};
use lamina_model::status::{BatchReport, BatchState, BatchStatus};
use lamina_outputs::Recording;
use lamina_store::StoredBatch;
use parking_lot::Mutex;

use crate::channel::Channel;
use crate::channel::landing::Part;
use crate::condition::Condition;
use crate::edit::Request;
use crate::edit::parse::parse_request;
use crate::edit::step::Step;
use crate::runtime::Runtime;

/// How far ahead a batch on several channels is aimed. It doubles with each miss.
const FIRST_LEAD: Duration = Duration::from_millis(2);
const MOST_TRIES: u32 = 10;
/// Those that are over can be read until this many more are.
const KEPT_WHEN_OVER: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum When {
    Next,
    /// The next frame on the manual clock, and otherwise the first from this instant on.
    Soon(Timestamp),
    Frame(u64),
    Instant(Timestamp),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Gathering,
    Missed,
    Is(BatchState),
}

pub(crate) struct Gate {
    pub id: u64,
    batch: Arc<Batch>,
    first_channel: String,
    pub spans_channels: bool,
    /// With each channel's frame, and why it failed.
    state: Mutex<(Phase, BTreeMap<String, u64>, Option<String>)>,
}

impl Gate {
    /// `None` until it has opened.
    pub fn state(&self) -> Option<BatchState> {
        if let Phase::Is(state) = self.state.lock().0 { Some(state) } else { None }
    }

    pub fn is_gathering(&self) -> bool {
        self.state.lock().0 == Phase::Gathering
    }

    /// Says whether it is now in `to`.
    fn shift(&self, from: Phase, to: Phase) -> bool {
        let phase = &mut self.state.lock().0;
        if *phase == from {
            *phase = to;
        }
        *phase == to
    }

    pub fn miss(&self) {
        self.shift(Phase::Gathering, Phase::Missed);
    }

    /// Once one channel has, all do.
    pub fn land(&self) -> bool {
        self.shift(Phase::Is(BatchState::Pending), Phase::Is(BatchState::Applied))
    }

    /// False, with nothing changed, if it has begun to land.
    pub fn try_fail(&self, reason: impl ToString) -> bool {
        let (phase, _, error) = &mut *self.state.lock();
        match phase {
            Phase::Gathering => *phase = Phase::Missed,
            Phase::Is(BatchState::Pending) => {
                (*phase, *error) = (Phase::Is(BatchState::Failed), Some(reason.to_string()))
            }
            _ => {}
        }
        *phase != Phase::Is(BatchState::Applied)
    }

    /// For a cause that cannot be refused. If it has begun to land, the reason is only noted.
    pub fn fail(&self, reason: impl ToString) {
        let reason = reason.to_string();
        if !self.try_fail(&reason) {
            self.state.lock().2 = Some(format!("it landed only in part: {reason}"));
        }
    }

    pub fn has_error(&self) -> bool {
        self.state.lock().2.is_some()
    }

    /// One with no time is not acknowledged until it has landed.
    pub fn stored(&self, frame: u64) -> Option<StoredBatch> {
        let (first_channel, is_timed) =
            (self.first_channel.clone(), self.batch.at.is_some() || self.batch.at_frame.is_some());
        is_timed.then(|| StoredBatch {
            id: self.id,
            frame,
            first_channel,
            batch: (*self.batch).clone(),
            has_failed: false,
        })
    }

    pub fn report(&self) -> BatchReport {
        let (phase, frames, error) = self.state.lock().clone();
        let state = if let Phase::Is(state) = phase { state } else { BatchState::Pending };
        let applied_frame = frames.get(&self.first_channel).copied().unwrap_or_default();
        BatchReport {
            id: self.id,
            requests: self.batch.requests.clone(),
            status: BatchStatus { state, applied_frame, frames, error },
        }
    }
}

/// The last id, and the batches that are pending or lately over.
#[derive(Default)]
pub(crate) struct Batches(Mutex<(u64, BTreeMap<u64, Arc<Gate>>)>);

impl Batches {
    /// A new one, unless it is given.
    fn take_id(&self, id: Option<u64>) -> u64 {
        let (last, _) = &mut *self.0.lock();
        let id = id.unwrap_or(*last + 1);
        *last = id.max(*last);
        id
    }

    fn add(&self, gate: Arc<Gate>) {
        let (_, all) = &mut *self.0.lock();
        let over = all.values().rev().filter(|gate| gate.state() != Some(BatchState::Pending));
        let stale: Vec<_> = over.skip(KEPT_WHEN_OVER).map(|gate| gate.id).collect();
        all.retain(|id, _| !stale.contains(id));
        all.insert(gate.id, gate);
    }
}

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

impl Runtime {
    /// Returns once it is ready, and if it has no time, once it is on air.
    pub fn add_batch(&self, batch: Batch, own: Option<&str>) -> Result<BatchReport, Error> {
        own.map(|own| self.channel(own)).transpose()?;
        let requests = parse_batch(&batch, own)?;
        let report = self.start_batch(None, batch, requests)?;
        self.shared.store.flush();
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
        let frames = BTreeMap::from_iter(channels.into_iter().map(|name| (name, 0)));
        let (id, spans_channels) = (self.shared.batches.take_id(id), frames.len() > 1);
        let state = Mutex::new((Phase::Is(BatchState::Failed), frames, Some(reason)));
        self.shared.batches.add(Arc::new(Gate {
            id,
            batch: Arc::new(batch),
            first_channel,
            spans_channels,
            state,
        }));
    }

    /// The active server's, unless it is known here or its time has passed.
    pub(crate) fn copy_batch(&self, id: u64, document: BatchDocument) {
        let batch = Batch { apply_late: false, ..document.to_batch() };
        let is_known = self.gate(None, id).is_ok_and(|gate| {
            gate.state() != Some(BatchState::Canceled)
                && (gate.batch.at, gate.batch.at_frame) == (batch.at, batch.at_frame)
        });
        if !is_known {
            let _ = parse_unattended(&batch).and_then(|requests| self.start_batch(Some(id), batch, requests));
        }
    }

    /// Those that are pending, by id.
    pub(crate) fn timed_batches(&self) -> Vec<(u64, BatchDocument)> {
        let gates: Vec<_> = self.shared.batches.0.lock().1.values().cloned().collect();
        let pending = gates
            .iter()
            .filter(|gate| gate.state() == Some(BatchState::Pending))
            .filter_map(|gate| gate.stored(0));
        pending.map(|stored| (stored.id, BatchDocument::of(&stored.batch, &stored.first_channel))).collect()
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
        let turns: Vec<_> = turns
            .map(|(channel, requests)| channel.turns(requests.iter().map(|(_, request)| request)))
            .collect();
        let prepare = |(channel, requests): (&Arc<Channel>, _)| {
            Ok((channel.clone(), channel.prepare_part(requests, when, batch.apply_late)?))
        };
        let shares =
            channels.iter().zip(by_channel.into_values()).map(prepare).collect::<Result<_, Error>>()?;
        self.land_shares((id, batch, first_channel), shares, when, turns)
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
        let (id, spans_channels) = (self.shared.batches.take_id(id), shares.len() > 1 || has_begun);
        let together = spans_channels.then(|| self.shared.store.together());
        // A page is drawn ahead, so all that is to show with its calls waits for them.
        let calling = shares.iter().filter(|(_, steps)| steps.iter().any(|(_, step)| step.has_calls()));
        let page_lead =
            calling.filter_map(|(channel, _)| channel.call(|driver| driver.page_lead()).ok()?).max();
        for tries in 0..MOST_TRIES {
            let state = Mutex::new((Phase::Gathering, BTreeMap::new(), None));
            let gate = Arc::new(Gate {
                id,
                batch: batch.clone(),
                first_channel: first_channel.clone(),
                spans_channels,
                state,
            });
            let soon = When::Soon(
                self.shared.clock.now() + page_lead.unwrap_or_default() + FIRST_LEAD * (1 << tries),
            );
            let aim = when.unwrap_or(if spans_channels || page_lead.is_some() { soon } else { When::Next });
            let (closing, closed) = flume::unbounded();
            if offer(&gate, &mut shares, aim, closing)? {
                if has_begun {
                    gate.land();
                }
                self.shared.batches.add(gate.clone());
                // Lands what is due already. A channel that has gone has failed the batch.
                channels.iter().for_each(|channel| drop(channel.call(|driver| driver.land_due())));
                drop(turns);
                if when.is_none() {
                    let recordings = await_landing(&gate, &channels, &closed)?;
                    drop(together);
                    self.shared.outputs.recordings.finish(recordings);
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

    /// Those that touch `channel`, if one is given. The oldest first.
    pub fn pending_batches(&self, channel: Option<&str>) -> Vec<BatchReport> {
        let gates: Vec<_> = self.shared.batches.0.lock().1.values().cloned().collect();
        let pending =
            gates.iter().map(|gate| gate.report()).filter(|batch| batch.status.state == BatchState::Pending);
        pending.filter(|batch| channel.is_none_or(|name| batch.status.frames.contains_key(name))).collect()
    }

    pub fn batch(&self, channel: Option<&str>, id: u64) -> Result<BatchReport, Error> {
        Ok(self.gate(channel, id)?.report())
    }

    /// On all of its channels.
    pub fn cancel_batch(&self, channel: Option<&str>, id: u64) -> Result<(), Error> {
        let gate = self.gate(channel, id)?;
        let channels =
            Vec::from_iter(gate.report().status.frames.keys().filter_map(|name| self.channel(name).ok()));
        for channel in channels.iter().filter(|_| gate.state() == Some(BatchState::Pending)) {
            let gate = gate.clone();
            channel.call(move |driver| driver.check_without(&gate)).unwrap_or(Ok(()))?;
        }
        if !gate.shift(Phase::Is(BatchState::Pending), Phase::Is(BatchState::Canceled)) {
            return Err(Error::conflict(format!(
                "batch {id} is no longer pending, so it cannot be canceled"
            )));
        }
        let together = self.shared.store.together();
        let steps = Vec::from_iter(channels.iter().map(|channel| channel.withdraw(&gate)));
        // Here rather than on the channel's thread, so that its files are free once this returns.
        drop((together, steps));
        self.shared.store.flush();
        Ok(())
    }

    fn gate(&self, channel: Option<&str>, id: u64) -> Result<Arc<Gate>, Error> {
        let gate = self.shared.batches.0.lock().1.get(&id).cloned();
        gate.filter(|gate| channel.is_none_or(|name| gate.state.lock().1.contains_key(name))).ok_or_else(
            || Error::NotFound(format!("there is no batch {id}; GET /v1/batches lists those pending")),
        )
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
        let frame = channel.call(move |driver| driver.offer(part, when))??;
        gate.state.lock().1.insert(channel.name().into(), frame);
        Ok(())
    });
    if offered.is_ok() && gate.shift(Phase::Gathering, Phase::Is(BatchState::Pending)) {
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
    let recordings: Vec<_> = closed.iter().collect();
    let report = gate.report();
    if report.status.state != BatchState::Applied {
        return Err(Error::conflict(report.status.error.as_deref().unwrap_or("it was canceled")));
    }
    let on_air: Vec<_> =
        channels.iter().filter_map(|channel| channel.call(|driver| driver.on_air()).ok()).collect();
    on_air.iter().for_each(|on_air| on_air.recv().unwrap_or_default());
    Ok(recordings)
}

pub(crate) fn too_late(when: When) -> Error {
    let (field, time) = match when {
        When::Frame(frame) => ("at_frame", format!("frame {frame}")),
        When::Instant(instant) | When::Soon(instant) => ("at", instant.to_string()),
        When::Next => ("", "its time".into()),
    };
    Error::Conflict(Invalid::new(field, format!("{time} has passed; give a later one, or set apply_late")))
}
