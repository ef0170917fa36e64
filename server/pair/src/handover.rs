//! Changes of the active server that somebody has asked for.

use std::thread;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use lamina_model::Error;
use lamina_model::settings::Invalid;

use crate::pair::Pair;

/// Long enough for the standby to hear of it, and to follow the last change before it.
const NOTICE: Duration = Duration::from_secs(1);
const MOST_AHEAD: SignedDuration = SignedDuration::from_secs(60);
/// For the streams' last frames to go out, or for the other server to take over.
const DONE_WITHIN: Duration = Duration::from_secs(2);

/// Says whether it came to hold.
fn await_that(mut holds: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !holds() {
        if began.elapsed() > DONE_WITHIN {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}

impl Pair {
    /// Returns when the other is active, with the instant that it took over from.
    pub fn hand_over(&self, at: Option<Timestamp>) -> Result<Timestamp, Error> {
        let status = self.status();
        if !status.active {
            return Err(Error::conflict(
                "this server is on standby; promote it, or ask the other to hand over",
            ));
        } else if !status.in_step {
            let reason = status.error.unwrap_or("there is none".into());
            return Err(Error::conflict(format!("the standby is not ready: {reason}")));
        }
        self.hand_over_at(at)
    }

    fn hand_over_at(&self, at: Option<Timestamp>) -> Result<Timestamp, Error> {
        let _alone =
            self.handing_over.try_lock().ok_or_else(|| Error::conflict("a handover is under way"))?;
        let station = &self.station;
        let soonest = station.now() + NOTICE;
        if at.is_some_and(|at| at < soonest || at.duration_since(soonest) > MOST_AHEAD) {
            return Err(Invalid::new(
                "at",
                "must be from 1 to 60 s ahead; leave it out for as soon as may be",
            )
            .into());
        }
        let at = at.unwrap_or(soonest);
        let sleep_until = |time: Timestamp| {
            thread::sleep(time.duration_since(station.now()).try_into().unwrap_or_default())
        };
        sleep_until(at - NOTICE);
        self.update(|election, _| election.handover_at = election.is_active().then_some(at));
        sleep_until(at);
        await_that(|| station.permit().is_quiet());
        self.step_down()?;
        let has_taken_over =
            await_that(|| self.election.lock().peer(Instant::now()).is_some_and(|peer| peer.active));
        has_taken_over.then_some(at).ok_or_else(|| {
            Error::conflict("the other server has not taken over, so this one will again; see GET /v1/pair")
        })
    }

    pub(crate) fn step_down(&self) -> Result<(), Error> {
        let mut lease = self.lease.as_ref().map(|lease| lease.lock());
        let successor = self.update(|election, now| {
            election.peer(now).filter(|_| election.is_active()).map(|peer| peer.id.clone())
        });
        let given = successor
            .ok_or("the other server no longer answers, or has taken over".to_owned())
            .and_then(|successor| {
                lease.as_mut().map_or(Ok(()), |lease| {
                    lease
                        .give_to(&successor)
                        .map_err(|error| format!("the Lease cannot be passed on: {error:#}"))
                })
            });
        self.update(|election, now| {
            // Streams that have ended start again only with a new turn.
            self.station.permit().withdraw();
            if given.is_ok() { election.note_handover(now) } else { election.handover_at = None }
        });
        given.map_err(|reason| Error::conflict(format!("the handover is off: {reason}")))
    }

    /// By a handover if the other answers and it is not to `force`, and otherwise at once.
    pub fn promote(&self, force: bool) -> Result<(), Error> {
        let (is_active, is_answering) = self.update(|election, now| {
            (election.is_active(), election.peer(now).is_some_and(|peer| peer.active))
        });
        if is_active {
            return Ok(());
        }
        match (is_answering && !force)
            .then(|| self.peer.text("POST", "/v1/pair/handover", None, NOTICE + 3 * DONE_WITHIN))
        {
            Some(Ok(_)) => return Ok(()),
            Some(Err(refusal)) if refusal.status.is_some() => {
                return Err(Error::conflict(format!("the active server has not handed over: {refusal}")));
            }
            _ => {}
        }
        if self.lease.is_some() {
            return Err(Error::conflict(
                "a Lease decides which server is active; this one takes over by itself once that has run out",
            ));
        }
        self.update(|election, now| {
            // Even one that was active before, since the other may have been promoted meanwhile.
            election.standing.was_active = false;
            election.activate(now)
        });
        Ok(())
    }

    /// As the server is told to stop. With a Lease, nobody is there to ask for a handover.
    pub fn hand_over_before_stopping(&self) {
        let has_successor = self.update(|election, now| election.is_active() && election.peer(now).is_some());
        if let Some(Err(error)) = (has_successor && self.lease.is_some()).then(|| self.hand_over_at(None)) {
            tracing::warn!("{error}");
        }
    }
}
