//! What the channels of one batch share. No channel waits for another: each is handed its part with the frame that it is
//! due on, and the gate opens once all have theirs. A channel that reaches its frame first shuts the gate for all, and the
//! batch is offered again for a later one. Once one channel has landed its part, the others refuse any change that would
//! keep theirs from landing.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::settings::Batch;
use lamina_model::status::{BatchReport, BatchState, BatchStatus};
use lamina_store::StoredBatch;
use parking_lot::Mutex;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Gathering,
    Missed,
    Is(BatchState),
}

pub struct Gate {
    pub id: u64,
    pub batch: Arc<Batch>,
    pub first_channel: String,
    pub spans_channels: bool,
    /// With each channel's frame, and why it failed.
    state: Mutex<(Phase, BTreeMap<String, u64>, Option<String>)>,
}

impl Gate {
    pub fn new(id: u64, batch: Arc<Batch>, first_channel: String, spans_channels: bool) -> Self {
        Self {
            id,
            batch,
            first_channel,
            spans_channels,
            state: Mutex::new((Phase::Gathering, BTreeMap::new(), None)),
        }
    }

    /// A channel has its part, for this frame.
    pub fn add_channel(&self, name: &str, frame: u64) {
        self.state.lock().1.insert(name.into(), frame);
    }

    pub fn has_channel(&self, name: &str) -> bool {
        self.state.lock().1.contains_key(name)
    }

    /// False if it has been missed.
    pub fn open(&self) -> bool {
        self.shift(Phase::Gathering, Phase::Is(BatchState::Pending))
    }

    /// False if it is no longer pending.
    pub fn cancel(&self) -> bool {
        self.shift(Phase::Is(BatchState::Pending), Phase::Is(BatchState::Canceled))
    }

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
