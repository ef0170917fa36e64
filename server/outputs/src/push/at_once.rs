//! Makes several requests at once, so that a distant origin is not slow for its distance alone.

use std::thread;
use std::time::{Duration, Instant};

use lamina_common::contain;

const MOST_AT_ONCE: usize = 8;
/// An origin that answers within this gets its files in order.
const HEAD_START: Duration = Duration::from_millis(200);

/// Each job waits briefly for the one before it, if it `follows` that. Once one has failed no more are begun, and those
/// have no outcome.
pub(super) fn at_once<J: Sync>(
    jobs: &[J],
    follows: impl Fn(&J, &J) -> bool,
    work: impl Fn(&J) -> Result<(), String> + Sync,
) -> Vec<(&J, Result<(), String>)> {
    let ((done, ended), work) = (flume::unbounded(), &work);
    let mut outcomes = Vec::<(&J, Result<(), String>)>::new();
    thread::scope(|scope| {
        for (begun, job) in jobs.iter().enumerate() {
            let waits = begun > 0 && follows(job, &jobs[begun - 1]);
            let (known, until) = (outcomes.len(), Instant::now() + HEAD_START);
            while waits
                && outcomes.len() < begun
                && let Ok(outcome) = ended.recv_deadline(until)
            {
                outcomes.push(outcome);
            }
            if begun - outcomes.len() >= MOST_AT_ONCE {
                outcomes.extend(ended.recv());
            }
            if outcomes[known..].iter().any(|(_, outcome)| outcome.is_err()) {
                break;
            }
            let done = done.clone();
            scope.spawn(move || drop(done.send((job, contain("push", || work(job)).flatten()))));
        }
    });
    outcomes.extend(ended.drain());
    outcomes
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn slow_jobs_overlap_and_a_failure_stops_the_rest() {
        let together = Barrier::new(3);
        let meet = |_: &u8| {
            together.wait();
            Ok(())
        };
        assert_eq!(at_once(&[0; 3], |_, _| true, meet).len(), 3);
        assert_eq!(at_once(&[0; 100], |_, _| false, |_| Err("refused".into())).len(), MOST_AT_ONCE);
    }
}
