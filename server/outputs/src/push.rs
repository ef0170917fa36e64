//! Sends files to an origin: HLS as it is made, and recordings once they are finished. Threads of their own read the files
//! from the disk, so no origin can hold up a channel or an encoder.

mod at_once;
mod backoff;
mod deleter;
mod ledger;
mod progress;
pub(crate) mod segments;
mod upload_records;
pub(crate) mod uploads;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use sha2::{Digest, Sha256};

pub(crate) use self::ledger::Ledgers;
use self::progress::Progress;

/// One output's push.
pub(crate) struct Push {
    pub progress: Arc<Progress>,
    has_begun: AtomicBool,
    has_ended: AtomicBool,
}

impl Push {
    fn new(progress: Arc<Progress>) -> Arc<Self> {
        Arc::new(Self { progress, has_begun: false.into(), has_ended: false.into() })
    }

    /// Only as its output goes on air, so that a change which is refused calls nobody.
    pub fn begin(&self) {
        self.has_begun.store(true, Ordering::Relaxed);
    }

    pub fn end(&self) {
        self.has_ended.store(true, Ordering::Relaxed);
    }

    fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }

    fn is_on(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed) && !self.has_ended()
    }
}

/// Dropping it ends the push. A channel's thread may.
pub(crate) struct PushLease(pub Arc<Push>);

impl Drop for PushLease {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// A file's name for a text that may be long, or secret.
fn hashed(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..16])
}

/// In one step, and for this user alone, since it may hold a secret.
fn write_privately(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    lamina_common::write_whole(path, text.as_bytes(), 0o600)
}
