//! Which files are on a layer, cued, standing by as a fallback, or being recorded.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Instant;

use lamina_model::Error;
use parking_lot::Mutex;

use crate::folder::refuse;

/// Dropping it takes no lock, so a channel's thread may.
pub type Claim = Arc<Vec<PathBuf>>;

struct Entry {
    claim: Weak<Vec<PathBuf>>,
    /// With the layer. `None` for a recording.
    channel: Option<(String, Option<u32>)>,
    since: Instant,
}

#[derive(Default)]
pub struct Claims(Mutex<Vec<Entry>>);

impl Claims {
    /// For a layer of a channel, or with `None` for a recording.
    pub fn claim(&self, channel: Option<(String, Option<u32>)>, real_paths: Vec<PathBuf>) -> Claim {
        let (claim, mut entries) = (Arc::new(real_paths), self.0.lock());
        entries.retain(|entry| entry.claim.strong_count() > 0);
        entries.push(Entry { claim: Arc::downgrade(&claim), channel, since: Instant::now() });
        claim
    }

    /// Those that the channel made `before` then no longer count.
    pub fn release(&self, channel: &str, before: Instant) {
        self.0.lock().retain(|entry| {
            entry.since >= before || entry.channel.as_ref().is_none_or(|(its, _)| its != channel)
        });
    }

    /// Nobody can claim the file while `change` runs.
    pub fn unless_in_use(
        &self,
        path: &str,
        real: &Path,
        change: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), Error> {
        let (entries, has_it) = (self.0.lock(), |claim: Claim| claim.iter().any(|claimed| claimed == real));
        let user = match entries
            .iter()
            .find(|entry| entry.claim.upgrade().is_some_and(has_it))
            .map(|entry| &entry.channel)
        {
            None => return Ok(change().map_err(|error| refuse(path, format!("cannot be changed: {error}")))?),
            Some(None) => "an output is writing it".into(),
            Some(Some((channel, None))) => format!("channel `{channel}` has it open"),
            Some(Some((channel, Some(layer)))) => {
                format!("channel `{channel}` has it open for layer {layer}")
            }
        };
        Err(Error::Conflict(refuse(path, format!("is in use: {user}; take it off there first"))))
    }
}
