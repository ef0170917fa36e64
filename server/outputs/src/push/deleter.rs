//! Deletes what has expired, beside the uploads, so that an origin which is slow to delete, or refuses to, delays none.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use lamina_common::spawn;
use lamina_remote::RemoteFolder;

use super::at_once::at_once;
use super::backoff::Backoff;
use super::ledger::{Ledger, is_manifest};
use super::progress::Progress;

const MOST_IN_A_BATCH: usize = 256;
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

type Outcomes = Vec<(String, Result<(), String>)>;

pub(super) struct Deleter {
    batch: Option<JoinHandle<Outcomes>>,
    backoff: Backoff,
}

impl Deleter {
    pub fn new() -> Self {
        Self { batch: None, backoff: Backoff::up_to(LONGEST_PAUSE) }
    }

    /// It never waits.
    pub fn go_on(&mut self, ledger: &mut Ledger, origin: &Arc<RemoteFolder>, progress: &Progress) {
        if let Some(batch) = self.batch.take_if(|batch| batch.is_finished()) {
            let outcomes = batch.join().unwrap_or_default();
            outcomes.iter().for_each(|(name, outcome)| ledger.note_deletion(name, outcome.is_ok()));
            let error = outcomes.into_iter().find_map(|(_, outcome)| outcome.err());
            if error.is_some() {
                self.backoff.fail()
            } else {
                self.backoff.reset()
            }
            progress.set_delete_error(error);
        }
        if self.batch.is_some() || !self.backoff.is_over() || ledger.expired().next().is_none() {
            return;
        }
        let (names, origin) =
            (Vec::from_iter(ledger.expired().take(MOST_IN_A_BATCH).cloned()), origin.clone());
        let delete = move || {
            let follows = |name: &String, before: &String| is_manifest(before) && !is_manifest(name);
            let outcomes = at_once(&names, follows, |name| origin.delete(name));
            outcomes.into_iter().map(|(name, outcome)| (name.clone(), outcome)).collect()
        };
        self.batch = spawn("push", delete).ok();
    }
}
