//! Whether this server may send the streams that only one of a pair may. Each write asks, so a server that has been
//! frozen past its time finds that out before it sends on.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use jiff::Timestamp;
use lamina_model::pair::PairRole;
use parking_lot::Mutex;

/// A server that is in no pair always may.
#[derive(Default)]
pub struct SendPermit {
    role: OnceLock<PairRole>,
    state: Mutex<State>,
    /// Each such stream holds a copy while it sends.
    pub senders: Arc<()>,
}

#[derive(Default)]
struct State {
    /// Counts the unbroken stretches in which it has been allowed to.
    turn: u64,
    is_withdrawn: bool,
    until: Option<Instant>,
    handover_at: Option<Timestamp>,
}

impl State {
    fn is_open(&self) -> bool {
        !self.is_withdrawn && self.until.is_none_or(|until| Instant::now() < until)
    }
}

impl SendPermit {
    /// Before any output is opened. From then on it sends only when it is granted that.
    pub fn pair(&self, role: PairRole) {
        self.role.get_or_init(|| role);
        self.withdraw();
    }

    pub fn role(&self) -> Option<PairRole> {
        self.role.get().copied()
    }

    /// Without an end, for good.
    pub fn grant(&self, until: Option<Instant>) {
        let mut state = self.state.lock();
        state.turn += u64::from(!state.is_open());
        (state.is_withdrawn, state.until) = (false, until);
    }

    pub fn withdraw(&self) {
        self.state.lock().is_withdrawn = true;
    }

    /// The first frame from that instant on is a key frame. One that is sending ends before it, and one that is not
    /// keeps all from it on, until its turn comes.
    pub fn plan_handover(&self, at: Option<Timestamp>) {
        self.state.lock().handover_at = at;
    }

    pub fn turn(&self) -> Option<u64> {
        let state = self.state.lock();
        state.is_open().then_some(state.turn)
    }

    pub fn handover_at(&self) -> Option<Timestamp> {
        self.state.lock().handover_at
    }

    pub fn is_quiet(&self) -> bool {
        Arc::strong_count(&self.senders) == 1
    }
}

/// The first of the next sender's. The manual clock has no frame for an instant.
pub fn handover_frame(permit: &SendPermit, channel: &lamina_model::settings::Channel) -> Option<u64> {
    let at = permit.handover_at().filter(|_| channel.clock == lamina_model::settings::Clock::Realtime)?;
    Some(channel.raster().rate.first_frame_from(at.duration_since(channel.epoch?).try_into().ok()?))
}
