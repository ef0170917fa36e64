//! Whether a channel's threads and its device are at work. It can be read whatever has become of them.

use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// Its loop goes round at least once a second.
const STUCK_AFTER: Duration = Duration::from_secs(10);
/// Generous, since a CPU takes seconds for a heavy frame.
const DEVICE_STUCK_AFTER: Duration = Duration::from_secs(60);
/// Memory that has run out may be free again a moment later.
const DEVICE_LOST_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Pulse(Mutex<State>);

#[derive(Default)]
struct State {
    beat: Option<Instant>,
    has_crashed: bool,
    waiting_since: Option<Instant>,
    failing_since: Option<Instant>,
    lost: Option<String>,
}

/// SideData a panic of the thread that holds it.
pub(super) struct Witness<'a>(pub &'a Pulse);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        self.0.0.lock().has_crashed |= thread::panicking();
    }
}

impl Pulse {
    pub fn beat(&self) {
        self.0.lock().beat = Some(Instant::now());
    }

    pub fn await_device<T>(
        &self,
        wait: impl FnOnce() -> Result<T, lamina_gpu::Error>,
    ) -> Result<T, lamina_gpu::Error> {
        self.0.lock().waiting_since = Some(Instant::now());
        let (outcome, state) = (wait(), &mut *self.0.lock());
        state.waiting_since = None;
        match &outcome {
            Err(error @ lamina_gpu::Error::Call { .. }) => {
                let is_lost =
                    state.failing_since.get_or_insert_with(Instant::now).elapsed() > DEVICE_LOST_AFTER;
                state.lost = is_lost.then(|| format!("its device is lost or out of memory: {error}"));
            }
            _ => (state.failing_since, state.lost) = (None, None),
        }
        outcome
    }

    pub fn fault(&self) -> Option<String> {
        let state = self.0.lock();
        let is_over = |since: Option<Instant>, most| since.is_some_and(|since| since.elapsed() > most);
        if state.has_crashed {
            Some("its thread has crashed".into())
        } else if is_over(state.beat, STUCK_AFTER) {
            Some("its thread is stuck".into())
        } else if is_over(state.waiting_since, DEVICE_STUCK_AFTER) {
            Some("its device does not answer".into())
        } else {
            state.lost.clone()
        }
    }
}
