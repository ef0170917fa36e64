//! What is stored of uploads, so that they go on after a restart: a file for each that is still to be made, and a small
//! one for each recording that has been uploaded.

use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use lamina_library::Folder;
use lamina_model::settings::{FolderUrl, json_with_secrets};
use lamina_remote::Multipart;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{hashed, write_privately};

/// An output, by its channel's name and its own.
pub(super) type Owner = (String, String);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Upload {
    /// Later ones have higher.
    pub id: u64,
    pub owner: Owner,
    /// The output's `path`.
    pub output_path: String,
    pub path: String,
    pub url: FolderUrl,
    pub overwrite: bool,
    /// The time of its first frame.
    pub began: Timestamp,
    /// It stays false for a file that a crash has cut off.
    pub is_finished: bool,
    /// It was made on standby, so the other server of the pair has made the same recording.
    pub is_copy: bool,
    /// Its name on the origin, once that is chosen.
    pub name: Option<String>,
    pub multipart: Option<Multipart>,
}

impl Upload {
    pub fn name_or_path(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.path)
    }

    pub fn shown_url(&self) -> String {
        self.url.shown_with(self.name_or_path())
    }

    /// The same for all uploads to one file on an origin. It may hold a secret.
    pub fn address_of(&self, name: &str) -> String {
        format!("{}/{name}", self.url.identity().trim_end_matches('/'))
    }
}

#[derive(Serialize, Deserialize)]
struct Uploaded {
    path: String,
    url: String,
}

/// A recording never fails for these. On a full disk an upload goes on, and only a restart would forget it.
pub(super) struct Records(pub PathBuf);

impl Records {
    fn all<T: DeserializeOwned>(&self, extension: &str) -> impl Iterator<Item = T> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(move |path| path.extension().is_some_and(|own| own == extension));
        paths.filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok())
    }

    /// The oldest first.
    pub fn waiting(&self) -> Vec<Upload> {
        let mut uploads = Vec::<Upload>::from_iter(self.all("upload"));
        uploads.sort_by_key(|upload| upload.id);
        uploads
    }

    fn path_of(&self, id: u64) -> PathBuf {
        self.0.join(format!("{id}.upload"))
    }

    pub fn save(&self, upload: &Upload) {
        if let Err(error) = write_privately(&self.path_of(upload.id), &json_with_secrets(upload)) {
            tracing::warn!(
                file = upload.path,
                "an upload cannot be noted, and would not outlast a restart: {error}"
            );
        }
    }

    pub fn remove(&self, id: u64) {
        let _ = fs::remove_file(self.path_of(id));
    }

    fn receipt_of(&self, path: &str) -> PathBuf {
        self.0.join(hashed(path)).with_extension("uploaded")
    }

    pub fn note_uploaded(&self, upload: &Upload) {
        let uploaded = Uploaded { path: upload.path.clone(), url: upload.shown_url() };
        let _ = write_privately(&self.receipt_of(&upload.path), &serde_json::json!(uploaded).to_string());
    }

    pub fn uploaded_to(&self, path: &str) -> Option<String> {
        Some(serde_json::from_slice::<Uploaded>(&fs::read(self.receipt_of(path)).ok()?).ok()?.url)
    }

    pub fn forget_uploaded(&self, path: &str) {
        let _ = fs::remove_file(self.receipt_of(path));
    }

    /// Of recordings that another program has deleted.
    pub fn sweep(&self, recordings: &Folder) {
        let gone =
            self.all::<Uploaded>("uploaded").filter(|uploaded| recordings.find(&uploaded.path).is_err());
        gone.for_each(|uploaded| self.forget_uploaded(&uploaded.path));
    }
}
