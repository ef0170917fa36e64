//! The three loops of a pair. Heartbeats have their own, so that neither a large state nor a slow API server holds up a promise.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_cluster::Look;
use lamina_model::settings::json_with_secrets;
use lamina_runtime::Follower;
use tempfile::NamedTempFile;

use super::{Heartbeat, Pair, Promise};
use crate::serve::repeat;

const LOOK_EVERY: Duration = Duration::from_millis(10);
const CALL_EVERY: Duration = Duration::from_millis(250);
const ANSWER_WITHIN: Duration = Duration::from_secs(1);
/// With whole schedules.
const STATE_WITHIN: Duration = Duration::from_secs(15);
const KEPT_OFFSETS: usize = 16;
const KEPT_STATES: u32 = 10;

impl Pair {
    /// Once the channels are back. It returns when it has called the other, and so knows what it is.
    pub fn start(self: &Arc<Self>) {
        let (pair, mut promise, mut called) = (self.clone(), self.call(&Promise::default()), Instant::now());
        repeat("heartbeat", LOOK_EVERY, move || {
            let (is_alone, is_urgent) = pair.update(|part, _| (part.is_alone(), part.handover_at.is_some()));
            if !is_alone && (is_urgent || called.elapsed() >= CALL_EVERY) {
                called = Instant::now();
                promise = pair.call(&promise);
            }
        });
        let (pair, mut follower) = (self.clone(), Follower::default());
        repeat("follow", Duration::from_millis(1), move || pair.follow(&mut follower));
        if self.lease.is_some() {
            let (pair, mut next) = (self.clone(), Instant::now());
            repeat("lease", LOOK_EVERY, move || pair.tend_lease(&mut next));
        }
    }

    fn call(&self, promise: &Promise) -> Promise {
        let (began, before) = (Instant::now(), self.runtime().now());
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
        self.update(|part, now| match reply {
            Ok(beat) => part.hear(beat, now).unwrap_or_default(),
            Err(error) => {
                let is_news = part.link_error.is_none();
                part.miss(error.clone(), is_there, now);
                if is_news && !part.is_alone() {
                    tracing::warn!(error, "the other server of the pair does not answer");
                }
                Promise::default()
            }
        })
    }

    fn follow(&self, follower: &mut Follower) {
        let leader = || self.part.lock().leader(Instant::now());
        let Some(first) = leader() else {
            *follower = Follower::default();
            return std::thread::sleep(5 * LOOK_EVERY);
        };
        let (cursor, fresh) = follower.query();
        let path = format!("/v1/pair/state?after={}&fresh={fresh}", cursor.unwrap_or_default());
        let replica = self.peer.text("GET", &path, None, STATE_WITHIN);
        // It may have waited through a change of roles.
        if leader() != Some(first) {
            return *follower = Follower::default();
        }
        match replica
            .map(|replica| self.take_on(follower, &replica))
            .map_err(|error| error.to_string())
            .flatten()
        {
            Ok(fault) => self.update(|part, now| {
                if let Some(fault) = fault.as_ref().filter(|_| part.follow_error != fault) {
                    tracing::warn!("this standby is not in step: {fault}");
                }
                part.note_followed(fault, now)
            }),
            Err(error) => {
                self.update(|part, _| part.follow_error = Some(error));
                std::thread::sleep(CALL_EVERY);
            }
        }
    }

    /// What the first replica replaces is kept, in case the wrong server has become the active one.
    fn take_on(&self, follower: &mut Follower, replica: &str) -> Result<Option<String>, String> {
        let export = || {
            Some(self.runtime().export())
                .filter(|state| !state.channels.is_empty())
                .map(|state| json_with_secrets(&state))
        };
        let before = follower.query().0.is_none().then(export).flatten();
        self.part.lock().following_since = Some(Instant::now());
        let outcome = follower.follow(self.runtime(), replica);
        self.part.lock().following_since = None;
        if let Some(before) = before.filter(|before| Some(before) != export().as_ref()) {
            let (folder, name) = (&self.settings.data, "replaced-state.json");
            // Only its owner can read a temporary file.
            let kept = NamedTempFile::new_in(folder).and_then(|mut file| {
                file.write_all(before.as_bytes())?;
                // An earlier one may be the one that is wanted.
                let numbered = |number| {
                    folder.join(if number == 1 {
                        name.into()
                    } else {
                        format!("replaced-state-{number}.json")
                    })
                };
                for number in (1..KEPT_STATES).rev().filter(|&number| numbered(number).exists()) {
                    std::fs::rename(numbered(number), numbered(number + 1))?;
                }
                Ok(file.persist(folder.join(name))?)
            });
            match kept {
                Ok(_) => tracing::info!(
                    "the active server's state has replaced this one's, which is kept as {name}"
                ),
                Err(error) => tracing::warn!("{name} cannot be written: {error}"),
            }
        }
        outcome
    }

    fn tend_lease(&self, next: &mut Instant) {
        let Some(mut lease) = self.lease.as_ref().map(|lease| lease.lock()) else { return };
        let (now, part) = (Instant::now(), self.part.lock());
        let (Some(may_take), is_active) = (part.wants_lease(now), part.is_active()) else {
            return *next = now;
        };
        let has_ready_standby = part.peer(now).is_some_and(|peer| !peer.active && peer.has_caught_up);
        drop(part);
        if now < *next {
            return;
        } else if is_active && has_ready_standby && self.app.fault().is_some() {
            drop(lease);
            tracing::warn!("a channel has stopped, so the standby is to take over");
            *next = now + CALL_EVERY;
            return drop(self.step_aside());
        }
        *next = now + if is_active { lease.length() / 4 } else { CALL_EVERY };
        match lease.look(may_take, is_active) {
            Ok(Look::Held { since }) => self.update(|part, now| part.hold_lease(since, now)),
            Ok(Look::Others { is_renewed, free_at }) => {
                self.update(|part, _| part.lose_lease(is_renewed));
                *next = free_at.clamp(now + 5 * LOOK_EVERY, now + CALL_EVERY);
            }
            Err(_) => {}
        }
    }
}
