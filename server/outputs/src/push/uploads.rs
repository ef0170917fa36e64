//! The recordings that are still to be uploaded. They outlast their outputs, and the server. Each output's files have a
//! thread while any waits, so that an origin which is down delays no other.

mod naming;
mod worker;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;
use lamina_common::{about, spawn};
use lamina_library::Folder;
use lamina_model::settings::{FileOutput, FolderUrl};
use lamina_model::status::{UploadState, UploadStatus};
use parking_lot::Mutex;

use super::progress::Progress;
use super::upload_records::{Owner, Records, Upload};
use super::{Push, PushLease};
use crate::permit::SendPermit;
use crate::place::Place;

pub struct Uploads {
    recordings: Folder,
    records: Records,
    permit: Arc<SendPermit>,
    loaded: Timestamp,
    /// It is never held across a request.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    last_id: u64,
    /// In the order to try them.
    entries: Vec<Entry>,
    /// The outputs that have an `upload_url`, the latest last.
    targets: Vec<Arc<Target>>,
    progress: BTreeMap<Owner, Arc<Progress>>,
    has_worker: BTreeSet<Owner>,
    /// Where recordings have been uploaded to, and when, the latest first.
    settled: VecDeque<(String, Timestamp)>,
}

#[derive(Clone)]
struct Entry {
    upload: Upload,
    state: UploadState,
    finished: Timestamp,
    /// The name that it is asking the origin about.
    claim: Option<String>,
    error: Option<String>,
    is_canceled: Arc<AtomicBool>,
}

impl Entry {
    fn new(upload: Upload, state: UploadState, finished: Timestamp) -> Self {
        Self { upload, state, finished, claim: None, error: None, is_canceled: Arc::default() }
    }

    fn is_canceled(&self) -> bool {
        self.is_canceled.load(Ordering::Relaxed)
    }

    fn is_for(&self, path: &str) -> bool {
        self.upload.path == path && !self.is_canceled()
    }

    fn is_work_for(&self, owner: &Owner) -> bool {
        self.upload.owner == *owner && self.state != UploadState::Recording
    }
}

/// Where one output's files go.
pub(crate) struct Target {
    owner: Owner,
    settings: FileOutput,
    url: FolderUrl,
    push: Arc<Push>,
}

impl State {
    fn entry(&mut self, id: u64) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.upload.id == id)
    }

    fn progress_of(&mut self, owner: &Owner) -> Arc<Progress> {
        self.targets.retain(|target| !target.push.has_ended());
        self.progress.retain(|_, progress| Arc::strong_count(progress) > 1);
        self.progress.entry(owner.clone()).or_default().clone()
    }

    fn recount(&mut self, owner: &Owner) {
        let progress = self.progress_of(owner);
        let waiting = self.entries.iter().filter(|entry| entry.is_work_for(owner) && !entry.is_canceled());
        progress.set_waiting(waiting.clone().count(), waiting.map(|entry| entry.finished).min());
    }

    /// The URL that has been put in the place of this one's: by an edit of its output, or as other credentials for its
    /// folder. An output that only has the same name may be another customer's.
    fn corrected_url(&self, upload: &Upload) -> Option<FolderUrl> {
        let on_air = || self.targets.iter().rev().filter(|target| target.push.is_on());
        let own = on_air().find(|it| it.owner == upload.owner && it.settings.path == upload.output_path);
        let target =
            own.or_else(|| on_air().find(|target| target.url.identity() == upload.url.identity()))?;
        (target.url != upload.url).then(|| target.url.clone())
    }
}

/// A file that is being written. Dropping this queues it.
pub(crate) struct Unfinished(Arc<Uploads>, u64);

impl Drop for Unfinished {
    fn drop(&mut self) {
        let Self(uploads, id) = self;
        let is_copy = uploads.permit.turn().is_none();
        let Some(entry) = uploads.state.lock().entry(*id).cloned() else { return };
        // A standby that has taken over meanwhile has the only whole file.
        let upload = Upload { is_copy, is_finished: true, ..entry.upload };
        uploads.save(&upload);
        uploads.update(*id, |entry| (entry.state, entry.finished) = (UploadState::Waiting, Timestamp::now()));
        uploads.start_worker(&upload.owner);
    }
}

impl Uploads {
    /// What was being written as the server stopped is uploaded as far as it got.
    pub(crate) fn load(records: PathBuf, recordings: Folder, permit: Arc<SendPermit>) -> Arc<Self> {
        let records = Records(records);
        let entry = |upload: Upload| {
            let modified =
                recordings.find(&upload.path).ok().and_then(|path| path.metadata().ok()?.modified().ok());
            let finished = modified.and_then(|time| time.try_into().ok()).unwrap_or_else(Timestamp::now);
            Entry::new(upload, UploadState::Waiting, finished)
        };
        let entries = Vec::from_iter(records.waiting().into_iter().map(entry));
        let last_id = entries.last().map_or(0, |entry| entry.upload.id);
        Arc::new(Self {
            recordings,
            records,
            permit,
            loaded: Timestamp::now(),
            state: State { last_id, entries, ..State::default() }.into(),
        })
    }

    /// Once the server knows its `stream_hosts`, and whether it is one of a pair.
    pub fn resume(self: &Arc<Self>) {
        let owners =
            BTreeSet::from_iter(self.state.lock().entries.iter().map(|entry| entry.upload.owner.clone()));
        owners.iter().for_each(|owner| self.start_worker(owner));
        let uploads = self.clone();
        let _ = spawn("sweep", move || uploads.records.sweep(&uploads.recordings));
    }

    pub(crate) fn target(&self, settings: &FileOutput, place: &Place) -> Option<(Arc<Target>, PushLease)> {
        let (url, owner) = (settings.upload_url.clone()?, (place.channel_name.into(), place.name.into()));
        let mut state = self.state.lock();
        let push = Push::new(state.progress_of(&owner));
        let target = Arc::new(Target { owner, settings: settings.clone(), url, push: push.clone() });
        state.targets.push(target.clone());
        Some((target, PushLease(push)))
    }

    /// As the recordings are listed, without `.` and `..`.
    fn plain(&self, path: &str) -> String {
        let whole = self.recordings.join(path).unwrap_or_default();
        whole
            .strip_prefix(self.recordings.root())
            .map_or(path.into(), |inside| inside.to_string_lossy().into())
    }

    /// As a file begins, so that it is uploaded even if the server is killed over it.
    pub(crate) fn expect(self: &Arc<Self>, target: &Target, path: &str, began: Timestamp) -> Unfinished {
        let mut state = self.state.lock();
        state.last_id += 1;
        let upload = Upload {
            id: state.last_id,
            owner: target.owner.clone(),
            output_path: target.settings.path.clone(),
            path: self.plain(path),
            url: target.url.clone(),
            overwrite: target.settings.overwrite,
            // The manual clock may be ahead of the origin's.
            began: began.min(Timestamp::now()),
            is_finished: false,
            is_copy: self.permit.turn().is_none(),
            name: None,
            multipart: None,
        };
        state.entries.push(Entry::new(upload.clone(), UploadState::Recording, Timestamp::now()));
        drop(state);
        self.save(&upload);
        Unfinished(self.clone(), upload.id)
    }

    fn update<T>(&self, id: u64, change: impl FnOnce(&mut Entry) -> T) -> Option<T> {
        self.state.lock().entry(id).map(change)
    }

    fn save(&self, upload: &Upload) {
        self.records.save(upload);
        let is_wanted = self.update(upload.id, |entry| {
            entry.upload = upload.clone();
            !entry.is_canceled()
        });
        if is_wanted != Some(true) {
            self.records.remove(upload.id);
        }
    }

    fn start_worker(self: &Arc<Self>, owner: &Owner) {
        let mut state = self.state.lock();
        if state.has_worker.insert(owner.clone()) {
            let _about = about::output(&owner.0, &owner.1);
            let (uploads, its_owner, progress) = (self.clone(), owner.clone(), state.progress_of(owner));
            // The output's next file tries again.
            if spawn("upload", move || worker::work(&uploads, &its_owner, &progress)).is_err() {
                state.has_worker.remove(owner);
            }
        }
        state.recount(owner);
    }

    pub fn is_waiting(&self, path: &str) -> bool {
        let path = self.plain(path);
        self.state.lock().entries.iter().any(|entry| entry.is_for(&path))
    }

    /// That file is gone, and its name may be used again.
    pub fn forget(&self, path: &str) {
        let (path, mut state) = (self.plain(path), self.state.lock());
        let canceled = state.entries.iter().find(|entry| entry.is_for(&path)).cloned();
        if let Some(entry) = &canceled {
            entry.is_canceled.store(true, Ordering::Relaxed);
            state.recount(&entry.upload.owner);
        }
        drop(state);
        canceled.inspect(|entry| self.records.remove(entry.upload.id));
        self.records.forget_uploaded(&path);
    }

    pub fn status(&self, path: &str) -> Option<UploadStatus> {
        let waiting = self.state.lock().entries.iter().find(|entry| entry.is_for(path)).cloned();
        Some(match waiting {
            Some(Entry { upload, state, error, .. }) => {
                UploadStatus { state, url: upload.shown_url(), error }
            }
            None => UploadStatus {
                state: UploadState::Uploaded,
                url: self.records.uploaded_to(path)?,
                error: None,
            },
        })
    }
}
