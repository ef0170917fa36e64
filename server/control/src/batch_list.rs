//! The batches that are pending or lately over, by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_channel::Gate;
use lamina_model::Error;
use lamina_model::settings::BatchDocument;
use lamina_model::status::{BatchReport, BatchState};
use parking_lot::Mutex;

/// Those that are over can be read until this many more are.
const KEPT_WHEN_OVER: usize = 100;

/// With the last id.
#[derive(Default)]
pub struct BatchList(Mutex<(u64, BTreeMap<u64, Arc<Gate>>)>);

impl BatchList {
    /// A new one, unless it is given.
    pub(crate) fn take_id(&self, id: Option<u64>) -> u64 {
        let (last, _) = &mut *self.0.lock();
        let id = id.unwrap_or(*last + 1);
        *last = id.max(*last);
        id
    }

    pub(crate) fn add(&self, gate: Arc<Gate>) {
        let (_, all) = &mut *self.0.lock();
        let over = all.values().rev().filter(|gate| gate.state() != Some(BatchState::Pending));
        let stale: Vec<_> = over.skip(KEPT_WHEN_OVER).map(|gate| gate.id).collect();
        all.retain(|id, _| !stale.contains(id));
        all.insert(gate.id, gate);
    }

    /// Those that touch `channel`, if one is given. The oldest first.
    pub(crate) fn pending_gates(&self, channel: Option<&str>) -> Vec<Arc<Gate>> {
        let mut gates = Vec::from_iter(self.0.lock().1.values().cloned());
        gates.retain(|gate| {
            gate.state() == Some(BatchState::Pending) && channel.is_none_or(|name| gate.has_channel(name))
        });
        gates
    }

    /// The same, as clients see them.
    pub fn pending(&self, channel: Option<&str>) -> Vec<BatchReport> {
        self.pending_gates(channel).iter().map(|gate| gate.report()).collect()
    }

    /// The pending ones that have a time, by id.
    pub(crate) fn timed(&self) -> Vec<(u64, BatchDocument)> {
        let stored = self.pending_gates(None).into_iter().filter_map(|gate| gate.stored(0));
        stored.map(|stored| (stored.id, BatchDocument::of(&stored.batch, &stored.first_channel))).collect()
    }

    pub fn report(&self, channel: Option<&str>, id: u64) -> Result<BatchReport, Error> {
        Ok(self.gate(channel, id)?.report())
    }

    pub(crate) fn gate(&self, channel: Option<&str>, id: u64) -> Result<Arc<Gate>, Error> {
        let gate = self
            .0
            .lock()
            .1
            .get(&id)
            .cloned()
            .filter(|gate| channel.is_none_or(|name| gate.has_channel(name)));
        gate.ok_or_else(|| {
            Error::NotFound(format!("there is no batch {id}; GET /v1/batches lists those pending"))
        })
    }
}
