//! An upload is written under a hidden name beside its target, and renamed once it is whole and on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use lamina_model::status::MediaReport;

use super::Library;
use super::index::{is_hidden, walk};
use crate::folder::{Draft, PARTIAL, refuse};
use crate::{Error, Put};

/// A younger one may belong to another server on the same folder.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Dropping it leaves nothing behind.
pub struct Upload {
    path: String,
    file: File,
    draft: Draft,
}

impl Upload {
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(|error| self.cannot_write(&error))
    }

    fn cannot_write(&self, error: &io::Error) -> Error {
        Error::Internal(format!("`{}` cannot be written: {error}", self.path))
    }
}

impl Library {
    pub fn begin_upload(&self, path: &str) -> Result<Upload, Error> {
        let target = self.folder.join(path)?;
        if is_hidden(path) || path.ends_with('/') || target.is_dir() || path.contains(char::is_control) {
            return Err(refuse(path, "is not a name for a file; give one that is not a folder's, and has no part that starts with a dot").into());
        }
        self.unless_replacing_one_in_use(path, || Ok(()))?;
        let (file, draft) = self.folder.create_beside(path)?;
        Ok(Upload { path: path.into(), file, draft })
    }

    pub fn finish_upload(&self, upload: Upload) -> Result<Put<MediaReport>, Error> {
        upload.file.sync_all().map_err(|error| upload.cannot_write(&error))?;
        let target = self.folder.join(&upload.path)?;
        let created = !target.exists();
        self.unless_replacing_one_in_use(&upload.path, || upload.draft.rename(&target))?;
        Ok(Put { created, report: self.describe(&upload.path)? })
    }

    fn unless_replacing_one_in_use(
        &self,
        path: &str,
        change: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), Error> {
        self.claims.unless_in_use(path, &self.folder.find(path).unwrap_or_default(), change)
    }
}

/// Those that a crash cut short.
pub(super) fn remove_abandoned(root: &Path) {
    walk(root, "", &mut |_, entry| {
        let is_old = || {
            entry
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|at| at.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
        };
        if entry.file_name().to_string_lossy().starts_with(PARTIAL) && is_old() {
            let _ = fs::remove_file(entry.path());
        }
    });
}
