//! Batches: edits that land on one frame or not at all, on any number of channels.
//!
//! No channel waits for another. Each is handed its part with the frame that it is due on, and they share a
//! [`Gate`], which opens once all have theirs. A channel that reaches its frame first shuts the gate for all,
//! and the batch is offered again for a later one.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use lamina_model::settings::{Batch, BatchRequest, Invalid};
use lamina_model::status::{BatchReport, BatchState, BatchStatus};
use parking_lot::Mutex;

use crate::channel::Part;
use crate::edit::Step;
use crate::output::Recording;
use crate::{Channel, Error, Request, Runtime};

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
    id: u64,
    requests: Vec<BatchRequest>,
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

    /// If it has begun to land, that is too late, and the reason is only noted.
    pub fn fail(&self, reason: impl ToString) {
        let (phase, _, error) = &mut *self.state.lock();
        match phase {
            Phase::Gathering => *phase = Phase::Missed,
            Phase::Is(BatchState::Pending) => {
                (*phase, *error) = (Phase::Is(BatchState::Failed), Some(reason.to_string()))
            }
            Phase::Is(BatchState::Applied) => {
                *error = Some(format!("it landed only in part: {}", reason.to_string()))
            }
            _ => {}
        }
    }

    pub fn report(&self) -> BatchReport {
        let (phase, frames, error) = self.state.lock().clone();
        let state = if let Phase::Is(state) = phase { state } else { BatchState::Pending };
        let applied_frame = frames.get(&self.first_channel).copied().unwrap_or_default();
        BatchReport {
            id: self.id,
            requests: self.requests.clone(),
            status: BatchStatus { state, applied_frame, frames, error },
        }
    }
}

/// The last id, and the batches that are pending or lately over.
#[derive(Default)]
pub(crate) struct Batches(Mutex<(u64, BTreeMap<u64, Arc<Gate>>)>);

impl Batches {
    fn next_id(&self) -> u64 {
        let (last, _) = &mut *self.0.lock();
        *last += 1;
        *last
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
type Share = (Arc<Channel>, Vec<(usize, Step)>);

impl Runtime {
    /// `requests` are the batch's own, each with its channel. Returns once it is ready, and if it has no
    /// time, once it is on air.
    pub fn add_batch(&self, batch: Batch, requests: Vec<(String, Request)>) -> Result<BatchReport, Error> {
        let when = batch.at.map(When::Instant).or(batch.at_frame.map(When::Frame));
        let first_channel = requests.first().map(|(name, _)| name.clone()).unwrap_or_default();
        let mut by_channel = BTreeMap::<String, Vec<(usize, Request)>>::new();
        for (index, (name, request)) in requests.into_iter().enumerate() {
            by_channel.entry(name).or_default().push((index, request));
        }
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
        let mut shares = channels
            .iter()
            .zip(by_channel.into_values())
            .map(prepare)
            .collect::<Result<Vec<Share>, Error>>()?;

        let (id, spans_channels) = (self.shared.batches.next_id(), shares.len() > 1);
        let mut when = when;
        for tries in 0..MOST_TRIES {
            let state = Mutex::new((Phase::Gathering, BTreeMap::new(), None));
            let (requests, first_channel) = (batch.requests.clone(), first_channel.clone());
            let gate = Arc::new(Gate { id, requests, first_channel, spans_channels, state });
            let soon = When::Soon(self.shared.clock.now() + FIRST_LEAD * (1 << tries));
            let aim = when.unwrap_or(if spans_channels { soon } else { When::Next });
            let (closing, closed) = flume::unbounded();
            if offer(&gate, &mut shares, aim, closing)? {
                self.shared.batches.add(gate.clone());
                // Lands what is due already. A channel that has gone has failed the batch.
                channels.iter().for_each(|channel| drop(channel.call(|driver| driver.land_due())));
                drop(turns);
                return if when.is_some() { Ok(gate.report()) } else { finish(&gate, &channels, &closed) };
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
        if !gate.shift(Phase::Is(BatchState::Pending), Phase::Is(BatchState::Canceled)) {
            return Err(Error::conflict(format!(
                "batch {id} is no longer pending, so it cannot be canceled"
            )));
        }
        for channel in gate.report().status.frames.keys().filter_map(|name| self.channel(name).ok()) {
            // Here rather than on the channel's thread, so that its files are free once this returns.
            drop(channel.withdraw(&gate));
        }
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

/// Waits until it is on air, and the recordings that it ends are complete.
fn finish(
    gate: &Gate,
    channels: &[Arc<Channel>],
    closed: &flume::Receiver<Recording>,
) -> Result<BatchReport, Error> {
    let recordings: Vec<_> = closed.iter().collect();
    let report = gate.report();
    if report.status.state != BatchState::Applied {
        return Err(Error::conflict(report.status.error.as_deref().unwrap_or("it was canceled")));
    }
    let on_air: Vec<_> =
        channels.iter().filter_map(|channel| channel.call(|driver| driver.on_air()).ok()).collect();
    on_air.iter().for_each(|on_air| on_air.recv().unwrap_or_default());
    Recording::finish(recordings).map(|()| report)
}

pub(crate) fn too_late(when: When) -> Error {
    let (field, time) = match when {
        When::Frame(frame) => ("at_frame", format!("frame {frame}")),
        When::Instant(instant) | When::Soon(instant) => ("at", instant.to_string()),
        When::Next => ("", "its time".into()),
    };
    Error::Conflict(Invalid::new(field, format!("{time} has passed; give a later one, or set apply_late")))
}
