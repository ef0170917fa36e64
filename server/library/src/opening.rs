//! Opens a file for a look at it, unless it is held back for crashing the server.

use std::path::Path;
use std::sync::Arc;

use lamina_media::MediaFile;

pub fn with_file<T>(
    real: &Path,
    look: impl FnOnce(MediaFile) -> Result<T, lamina_media::Error>,
) -> Result<T, String> {
    let _blame = blame_file(real)?;
    MediaFile::open(real, Arc::default()).and_then(look).map_err(|error| error.to_string())
}

/// Before FFmpeg is given it.
pub fn blame_file(real: &Path) -> Result<lamina_media::Blame, String> {
    lamina_media::Suspect::file(real).blame().map_err(|reason| format!("{reason}; replace the file"))
}
