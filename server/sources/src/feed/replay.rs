//! A web server goes on serving a stream's last segments after the stream has died, and reconnecting would
//! air them again and again. Packets that an earlier connection brought are dropped, until the stream proves
//! to be live by arriving no faster than it plays.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use lamina_media::Arrival;
use lamina_model::time::{SourceTime, Span};

/// About 20 minutes.
const REMEMBERED: usize = 100_000;
const JUDGE_AFTER: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct ReplayGuard {
    /// The newest last.
    order: VecDeque<u64>,
    seen: HashSet<u64>,
}

/// Of a connection that may be a replay: when it began, and where its stream did.
pub(super) struct ReplayCheck(Instant, Option<SourceTime>);

impl ReplayCheck {
    pub fn new() -> Self {
        Self(Instant::now(), None)
    }
}

impl ReplayGuard {
    pub fn is_replay(&mut self, arrival: &Arrival, check: &mut Option<ReplayCheck>) -> bool {
        if let (Some(ReplayCheck(began, first)), Some(time)) = (&mut *check, arrival.playable_to) {
            let (waited, brought) = (began.elapsed(), time - *first.get_or_insert(time));
            if waited > JUDGE_AFTER && brought > JUDGE_AFTER.into() && brought < Span::from(waited) * 1.5 {
                *check = None;
            }
        }
        if !self.seen.insert(arrival.fingerprint) {
            return check.is_some();
        }
        self.order.push_back(arrival.fingerprint);
        if self.order.len() > REMEMBERED {
            self.order.pop_front().map(|oldest| self.seen.remove(&oldest));
        }
        false
    }
}
