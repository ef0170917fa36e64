//! The files in the recordings folder.

use std::path::PathBuf;
use std::sync::Arc;

use lamina_model::Error;
use lamina_model::status::RecordingReport;

use crate::claims::Claims;
use crate::folder::{Folder, is_hidden};
use crate::search::matching;

pub struct RecordedFiles {
    pub folder: Folder,
    pub claims: Arc<Claims>,
}

impl RecordedFiles {
    /// Up to `limit` in order of their paths, and whether there are more. Each word of `search` must be in the path.
    pub fn list(&self, search: &str, after: Option<&str>, limit: usize) -> (Vec<RecordingReport>, bool) {
        // A link may lead outside, and a file may have gone meanwhile.
        let mut reports = matching(self.folder.paths(), search, after).filter_map(|path| {
            let real = self.find(&path).ok()?;
            let (facts, in_use) =
                (real.metadata().ok()?, self.claims.unless_in_use(&path, &real, || Ok(())).is_err());
            Some(RecordingReport {
                path,
                size_bytes: facts.len(),
                modified: facts.modified().ok()?.try_into().ok()?,
                in_use,
                upload: None,
            })
        });
        (reports.by_ref().take(limit).collect(), reports.next().is_some())
    }

    /// Where it really is.
    pub fn find(&self, path: &str) -> Result<PathBuf, Error> {
        if !self.folder.join(path)?.is_file() || is_hidden(path) {
            return Err(Error::NotFound(format!(
                "there is no recording `{path}`; GET /v1/recordings lists them"
            )));
        }
        Ok(self.folder.find(path)?)
    }
}
