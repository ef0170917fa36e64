//! Which files are on a layer, cued, standing by as a fallback, or being recorded.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use lamina_model::Error;
use parking_lot::Mutex;

use crate::folder::refuse;

/// Dropping it takes no lock, so a channel's thread may.
pub type Claim = Arc<Vec<PathBuf>>;

/// Each with who has made it, in words.
#[derive(Default)]
pub struct Claims(Mutex<Vec<(Weak<Vec<PathBuf>>, String)>>);

impl Claims {
    /// For a recording.
    pub fn claim(&self, real_paths: Vec<PathBuf>) -> Claim {
        self.claim_for("an output is writing it".into(), real_paths)
    }

    pub fn claim_for(&self, user: String, real_paths: Vec<PathBuf>) -> Claim {
        let claim = Arc::new(real_paths);
        let mut claims = self.0.lock();
        claims.retain(|(claim, _)| claim.strong_count() > 0);
        claims.push((Arc::downgrade(&claim), user));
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
        let has_it = |claim: Claim| claim.iter().any(|claimed| claimed == real);
        if let Some((_, user)) = claims.iter().find(|(claim, _)| claim.upgrade().is_some_and(has_it)) {
            return Err(Error::Conflict(refuse(path, format!("is in use: {user}; take it off there first"))));
        }
        Ok(change().map_err(|error| refuse(path, format!("cannot be changed: {error}")))?)
    }
}
