//! Which files are on a layer, cued, standing by as a fallback, or being recorded.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::Error;
use crate::folder::refuse;

/// Dropping it takes no lock, so a channel's thread may.
pub(crate) type Claim = Arc<Vec<PathBuf>>;

#[derive(Default)]
pub(crate) struct Claims(Mutex<Vec<Weak<Vec<PathBuf>>>>);

impl Claims {
    pub fn claim(&self, real_paths: Vec<PathBuf>) -> Claim {
        let claim = Arc::new(real_paths);
        let mut claims = self.0.lock();
        claims.retain(|claim| claim.strong_count() > 0);
        claims.push(Arc::downgrade(&claim));
        claim
    }

    /// Nobody can claim the file while `change` runs.
    pub fn unless_in_use(
        &self,
        path: &str,
        real: &Path,
        change: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), Error> {
        let claims = self.0.lock();
        if claims.iter().filter_map(Weak::upgrade).any(|claim| claim.iter().any(|claimed| claimed == real)) {
            return Err(Error::Conflict(refuse(
                path,
                "is in use; take it off every layer, cue and output first",
            )));
        }
        Ok(change().map_err(|error| refuse(path, format!("cannot be changed: {error}")))?)
    }
}
