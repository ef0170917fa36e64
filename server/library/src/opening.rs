//! Opens a file for FFmpeg, unless it hangs, or is held back for crashing the server.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use lamina_common::within;
use lamina_media::MediaFile;
use parking_lot::Mutex;

/// As on a share that has stopped answering.
const HANGS_AFTER: Duration = Duration::from_secs(10);

/// The files that a thread is trying to open, each with since when. Nobody joins one that hangs.
static OPENING: Mutex<Vec<(Arc<Path>, Instant)>> = Mutex::new(Vec::new());

/// `stop` ends any wait for more of it.
pub fn open_file(real: &Path, stop: Arc<AtomicBool>) -> Result<MediaFile, String> {
    let (own, mut all) = (Arc::<Path>::from(real), OPENING.lock());
    let waited =
        all.iter().find(|(other, _)| *other == own).map_or(Duration::ZERO, |(_, since)| since.elapsed());
    let left = HANGS_AFTER.checked_sub(waited).inspect(|_| all.push((own.clone(), Instant::now())));
    drop(all);
    let opening = Opening(own);
    let opened = left.and_then(|left| within("open", left, move || MediaFile::open(opening.path(), stop)));
    opened
        .ok_or(format!("it has not opened in {HANGS_AFTER:?}; check that its disk or share answers"))?
        .map_err(|error| error.to_string())
}

struct Opening(Arc<Path>);

impl Opening {
    fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Opening {
    fn drop(&mut self) {
        OPENING.lock().retain(|(other, _)| !Arc::ptr_eq(other, &self.0));
    }
}

/// For a look at it.
pub fn with_file<T>(
    real: &Path,
    look: impl FnOnce(MediaFile) -> Result<T, lamina_media::Error>,
) -> Result<T, String> {
    let _blame = blame_file(real)?;
    look(open_file(real, Arc::default())?).map_err(|error| error.to_string())
}

/// Before FFmpeg is given it.
pub fn blame_file(real: &Path) -> Result<lamina_media::Blame, String> {
    lamina_media::Suspect::file(real).blame().map_err(|reason| format!("{reason}; replace the file"))
}
