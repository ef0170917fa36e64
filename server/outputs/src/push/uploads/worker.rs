//! Uploads one output's recordings, one after another. A file that fails goes last, so that it keeps no other waiting.

use std::fs::File;
use std::io::ErrorKind;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use lamina_common::contain;
use lamina_model::status::{OutputState, UploadState};
use lamina_remote::{Found, RemoteFolder};

use super::naming::Choice;
use super::{Entry, Uploads};
use crate::push::backoff::Backoff;
use crate::push::progress::Progress;
use crate::push::upload_records::{Owner, Upload};
use crate::recording_names::recording_content_type;

/// A bucket may take long to join a file's parts.
const PATIENCE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A standby gives up its copy after this, since some origins never say what they have.
const COPY_KEPT_FOR: SignedDuration = SignedDuration::from_hours(1);

enum Outcome {
    /// With the bytes that it took.
    Uploaded(u64),
    /// Its file is gone, or empty.
    Dropped,
    /// The active server of the pair has yet to upload its own.
    LeftToOther,
}

pub(super) fn work(uploads: &Uploads, owner: &Owner, progress: &Progress) {
    let mut backoff = Backoff::up_to(LONGEST_PAUSE);
    while let Some(Entry { mut upload, finished, is_canceled, .. }) = uploads.next(owner, progress) {
        let (turn, canceled) = (uploads.permit.turn(), is_canceled.clone());
        let origin =
            RemoteFolder::new(upload.url.clone(), PATIENCE, move || !canceled.load(Ordering::Relaxed));
        let mut outcome = contain("upload", || uploads.send(&mut upload, finished, &origin)).flatten();
        if is_canceled.load(Ordering::Relaxed) {
            outcome = Ok(Outcome::Dropped);
        }
        match &outcome {
            Ok(Outcome::Uploaded(bytes)) => {
                uploads.records.note_uploaded(&upload);
                uploads.settle(&upload);
                progress.count_file(*bytes);
                progress.set(OutputState::Running, None);
            }
            Ok(Outcome::Dropped) => abort(&mut upload),
            Ok(Outcome::LeftToOther) => progress.set(OutputState::Standby, None),
            Err(error) => {
                progress.count_failure(error);
                progress.set(OutputState::Connecting, Some(error.clone()));
            }
        }
        if let Ok(Outcome::Uploaded(_) | Outcome::Dropped) = outcome {
            uploads.remove(&upload);
            backoff.reset();
            continue;
        }
        uploads.put_last(upload.id, outcome.err());
        backoff.fail();
        while !backoff.is_over() && !is_canceled.load(Ordering::Relaxed) && uploads.permit.turn() == turn {
            if uploads.correct(&mut upload) {
                break;
            }
            thread::sleep(LOOK_EVERY);
        }
    }
}

fn abort(upload: &mut Upload) {
    if let Some((name, begun)) = upload.name.take().zip(upload.multipart.take()) {
        RemoteFolder::new(upload.url.clone(), PATIENCE, || true).abort(&name, &begun);
    }
}

impl Uploads {
    /// With `None`, the worker has ended.
    fn next(&self, owner: &Owner, progress: &Progress) -> Option<Entry> {
        let (is_standby, now, mut state) =
            (self.permit.turn().is_none(), Timestamp::now(), self.state.lock());
        let is_given_up = |entry: &mut Entry| {
            // Either server of a pair starts on standby, and may be active a moment later.
            let is_old = now.duration_since(entry.finished.max(self.loaded)) > COPY_KEPT_FOR;
            entry.is_work_for(owner) && is_standby && is_old && self.is_copy(&entry.upload)
        };
        let given_up = Vec::from_iter(state.entries.extract_if(.., is_given_up));
        state.recount(owner);
        let next = state.entries.iter().find(|entry| entry.is_work_for(owner)).cloned();
        if next.is_none() {
            state.has_worker.remove(owner);
            progress.set(OutputState::Running, None);
        }
        drop(state);
        given_up.iter().for_each(|entry| self.records.remove(entry.upload.id));
        next
    }

    fn remove(&self, upload: &Upload) {
        self.records.remove(upload.id);
        self.state.lock().entries.retain(|entry| entry.upload.id != upload.id);
    }

    fn put_last(&self, id: u64, error: Option<String>) {
        let entries = &mut self.state.lock().entries;
        let tried = entries.iter().position(|entry| entry.upload.id == id).map(|at| entries.remove(at));
        entries.extend(tried.map(|entry| Entry { state: UploadState::Waiting, claim: None, error, ..entry }));
    }

    /// Says whether it has a new URL to be tried at.
    fn correct(&self, upload: &mut Upload) -> bool {
        let Some(url) = self.state.lock().corrected_url(upload) else { return false };
        if url.identity() != upload.url.identity() {
            abort(upload);
        }
        // The old credentials may not have been allowed to see that it is taken.
        upload.name.take_if(|_| upload.multipart.is_none());
        upload.url = url;
        self.save(upload);
        true
    }

    fn send(
        &self,
        upload: &mut Upload,
        finished: Timestamp,
        origin: &RemoteFolder,
    ) -> Result<Outcome, String> {
        let unreadable = |error| format!("the recording cannot be read: {error}");
        let file = match File::open(self.recordings.join(&upload.path).unwrap_or_default()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Outcome::Dropped),
            opened => opened.map_err(unreadable)?,
        };
        let size = file.metadata().map_err(unreadable)?.len();
        if size == 0 {
            tracing::warn!(file = upload.path, "a recording is empty, and is not uploaded");
            return Ok(Outcome::Dropped);
        } else if self.recordings.find(&upload.path).is_err() {
            // It is a link that leads out of the folder.
            return Ok(Outcome::Dropped);
        }
        // The other server may have uploaded the whole recording since the last try, or be about to.
        if let Some(name) = upload.name.as_ref().filter(|_| !upload.is_finished)
            && (self.permit.turn().is_none()
                || matches!(origin.look_for(name)?, Found::Yes(there) if there.size > Some(size)))
        {
            abort(upload);
            self.save(upload);
        }
        let name = match upload.name.clone() {
            Some(name) => name,
            None => match self.choose(upload, finished, &|name| origin.look_for(name))? {
                Choice::Send(name) => name,
                Choice::IsThere(name) => {
                    upload.name = Some(name);
                    return Ok(Outcome::Uploaded(0));
                }
                Choice::LeftToOther => return Ok(Outcome::LeftToOther),
            },
        };
        // Noted first, so that a try whose answer is lost is not made again under another name.
        upload.name = Some(name.clone());
        self.save(upload);
        self.update(upload.id, |entry| entry.state = UploadState::Uploading);
        let headers = [("content-type", recording_content_type(&name))];
        origin.put_large(&name, (&file, size), &headers, upload.multipart.clone(), |begun| {
            upload.multipart = begun.cloned();
            self.save(upload);
        })?;
        Ok(Outcome::Uploaded(size))
    }
}
