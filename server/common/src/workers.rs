//! Does slow work for a channel's thread, which must not even start a thread or close a file.

use lamina_model::Error;

use crate::fault::contain;
use crate::threads::spawn;

#[derive(Clone)]
pub struct Workers {
    jobs: flume::Sender<Box<dyn FnOnce() + Send>>,
    discarded: flume::Sender<Box<dyn Send>>,
}

impl Workers {
    pub fn start() -> Result<Self, Error> {
        let ((jobs, to_run), (discarded, to_drop)) = (flume::unbounded(), flume::unbounded());
        spawn("workers", move || {
            for error in to_run.iter().filter_map(|job| spawn("worker", job).err()) {
                tracing::error!("{error}");
            }
        })?;
        spawn("discard", move || to_drop.iter().for_each(|thing| _ = contain("thread", || drop(thing))))?;
        Ok(Self { jobs, discarded })
    }

    /// Each gets a thread, so one that hangs holds up no other. If it panics, the receiver disconnects.
    pub fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> flume::Receiver<T> {
        let (reply, outcome) = flume::bounded(1);
        let _ = self.jobs.send(Box::new(move || drop(reply.send(job()))));
        outcome
    }

    /// Drops it on another thread.
    pub fn discard(&self, thing: impl Send + 'static) {
        let _ = self.discarded.send(Box::new(thing));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_hangs_or_panics_holds_up_no_other() {
        let (workers, (_release, released)) = (Workers::start().unwrap(), flume::bounded::<()>(0));
        let hanging = workers.run(move || released.recv());
        assert!(workers.run(|| panic!("as a decoder might")).recv().is_err());
        assert_eq!(workers.run(|| 7).recv(), Ok(7));
        assert!(hanging.is_empty() && !hanging.is_disconnected());
    }
}
