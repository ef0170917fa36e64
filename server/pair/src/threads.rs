//! The three loops of a pair. Heartbeats have their own, so that neither a large state nor a slow API server holds up a promise.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_cluster::Look;
use lamina_common::repeat;
use lamina_control::Follower;

use crate::election::{Heartbeat, Promise};
use crate::pair::{CALL_EVERY, Pair};

const LOOK_EVERY: Duration = Duration::from_millis(10);
const ANSWER_WITHIN: Duration = Duration::from_secs(1);
const KEPT_OFFSETS: usize = 16;

impl Pair {
    /// Once the channels are back. It returns when it has called the other, and so knows what it is.
    pub fn start(self: &Arc<Self>) {
        let (pair, mut promise, mut called) = (self.clone(), self.call(&Promise::default()), Instant::now());
        repeat("heartbeat", LOOK_EVERY, move || {
            let (is_alone, is_urgent) =
                pair.update(|election, _| (election.is_alone(), election.handover_at.is_some()));
            if !is_alone && (is_urgent || called.elapsed() >= CALL_EVERY) {
                called = Instant::now();
                promise = pair.call(&promise);
            }
        });
        let (pair, mut follower) = (self.clone(), Follower::default());
        repeat("follow", Duration::from_millis(1), move || pair.follow(&mut follower));
        if self.lease.is_some() {
            let (pair, mut next) = (self.clone(), Instant::now());
            repeat("lease", LOOK_EVERY, move || pair.poll_lease(&mut next));
        }
    }

    fn call(&self, promise: &Promise) -> Promise {
        let (began, before) = (Instant::now(), self.station.now());
        let reply = self.peer.json::<Heartbeat>(
            "POST",
            "/v1/pair/heartbeat",
            Some(&serde_json::json!(promise)),
            ANSWER_WITHIN,
        );
        let took = began.elapsed();
        let is_there = reply
            .as_ref()
            .map_or_else(|error| error.status.is_some_and(|status| status < 500), |_| took <= ANSWER_WITHIN);
        let reply =
            reply.map_err(|error| error.to_string()).and_then(|beat| match beat.role == self.settings.role {
                true => {
                    Err("it has the same pair_role as this one; make one main and the other backup".into())
                }
                // This one may have been frozen meanwhile.
                false if took > ANSWER_WITHIN => Err("its answer came late".into()),
                false => Ok(beat),
            });
        if let Ok(beat) = &reply {
            let mut offsets = self.offsets.lock();
            offsets.insert(0, (took, beat.time.duration_since(before + took / 2).as_secs_f64()));
            offsets.truncate(KEPT_OFFSETS);
        }
        self.update(|election, now| match reply {
            Ok(beat) => election.note_heartbeat(beat, now).unwrap_or_default(),
            Err(error) => {
                let is_new = election.link_error.is_none();
                election.note_missed_heartbeat(error.clone(), is_there, now);
                if is_new && !election.is_alone() {
                    tracing::warn!(error, "the other server of the pair does not answer");
                }
                Promise::default()
            }
        })
    }

    fn poll_lease(&self, next: &mut Instant) {
        let Some(mut lease) = self.lease.as_ref().map(|lease| lease.lock()) else { return };
        let (now, election) = (Instant::now(), self.election.lock());
        let (Some(may_take), is_active) = (election.wants_lease(now), election.is_active()) else {
            return *next = now;
        };
        let has_ready_standby = election.peer(now).is_some_and(|peer| !peer.active && peer.has_caught_up);
        drop(election);
        if now < *next {
            return;
        } else if is_active && has_ready_standby && self.station.fault().is_some() {
            drop(lease);
            tracing::warn!("a channel has stopped, so the standby is to take over");
            *next = now + CALL_EVERY;
            return drop(self.step_down());
        }
        *next = now + if is_active { lease.length() / 4 } else { CALL_EVERY };
        match lease.look(may_take, is_active) {
            Ok(Look::Held { since }) => self.update(|election, now| election.hold_lease(since, now)),
            Ok(Look::Others { is_renewed, free_at }) => {
                self.update(|election, _| election.lose_lease(is_renewed));
                *next = free_at.clamp(now + 5 * LOOK_EVERY, now + CALL_EVERY);
            }
            Err(_) => {}
        }
    }
}
