//! Chooses a recording's name on the origin, or finds that the other server of the pair has uploaded it.

use std::iter::once;

use jiff::{SignedDuration, Timestamp};
use lamina_remote::{FileFacts, Found};

use super::{Entry, Uploads};
use crate::push::upload_records::Upload;

const MOST_NAMES_TRIED: usize = 1000;
const MOST_SETTLED: usize = 1000;
/// The other server of the pair may end its file this much sooner.
const ENDS_APART: SignedDuration = SignedDuration::from_secs(10);

/// Asks the origin about a name.
type Look<'a> = &'a dyn Fn(&str) -> Result<Found<FileFacts>, String>;

#[derive(Debug, PartialEq)]
pub(super) enum Choice {
    Send(String),
    /// The other server has uploaded its own under this name.
    IsThere(String),
    LeftToOther,
}

fn with_suffix(path: &str, suffix: impl std::fmt::Display) -> String {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    format!("{stem}-{suffix}.{extension}")
}

/// `name.ext`, `name-2.ext`, `name-3.ext` and so on.
fn names_for(path: &str) -> impl Iterator<Item = String> {
    once(path.into()).chain((2..MOST_NAMES_TRIED).map(move |number| with_suffix(path, number)))
}

impl Entry {
    /// One that overwrites takes its own name without asking, so nobody else may.
    fn holds(&self, address: &str) -> bool {
        let upload = &self.upload;
        let name = upload.name.as_ref().or(self.claim.as_ref()).or(upload.overwrite.then_some(&upload.path));
        !self.is_canceled() && name.is_some_and(|name| upload.address_of(name) == address)
    }
}

impl Uploads {
    /// A server of a pair comes back from a crash on standby, and the other has gone on recording.
    pub(super) fn is_copy(&self, upload: &Upload) -> bool {
        upload.is_copy || (!upload.is_finished && self.permit.role().is_some())
    }

    pub(super) fn choose(&self, upload: &Upload, finished: Timestamp, look: Look) -> Result<Choice, String> {
        if self.is_copy(upload) {
            if let Some(name) = self.find_others(upload, upload.began.max(finished - ENDS_APART), look)? {
                return Ok(Choice::IsThere(name));
            } else if self.permit.turn().is_none() {
                return Ok(Choice::LeftToOther);
            }
        }
        let may_replace = upload.overwrite && upload.is_finished && !upload.is_copy;
        // Claimed before the origin is asked, or another upload could take it and be gone before the answer.
        for name in names_for(&upload.path).filter(|name| self.claim(upload, name)) {
            if may_replace && name == upload.path {
                return Ok(Choice::Send(name));
            }
            match look(&name)? {
                Found::Yes(_) => {}
                Found::Unknown if !upload.is_finished => {
                    let suffix = upload.began.strftime("cut-%Y%m%dT%H%M%SZ");
                    return Ok(Choice::Send(with_suffix(&upload.path, suffix)));
                }
                Found::No | Found::Unknown => return Ok(Choice::Send(name)),
            }
        }
        Err(format!(
            "the origin has no free name for `{}`; put the date in the recording's path",
            upload.path
        ))
    }

    /// Unless another upload holds that name.
    fn claim(&self, upload: &Upload, name: &str) -> bool {
        let (address, mut state) = (upload.address_of(name), self.state.lock());
        let is_free =
            !state.entries.iter().any(|entry| entry.upload.id != upload.id && entry.holds(&address));
        if let Some(entry) = state.entry(upload.id).filter(|_| is_free) {
            entry.claim = Some(name.into());
        }
        is_free
    }

    /// A file that the origin has got `since` then, and that is not known to be another recording.
    fn find_others(&self, upload: &Upload, since: Timestamp, look: Look) -> Result<Option<String>, String> {
        for name in names_for(&upload.path) {
            let Found::Yes(FileFacts { modified: Some(modified), .. }) = look(&name)? else { break };
            let (address, state) = (upload.address_of(&name), self.state.lock());
            let is_settled = state.settled.iter().any(|(own, at)| *own == address && *at >= modified);
            if modified >= since && !is_settled {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The origin's file of its name is this recording, and so no other.
    pub(super) fn settle(&self, upload: &Upload) {
        let settled = &mut self.state.lock().settled;
        settled.truncate(MOST_SETTLED);
        settled.push_front((upload.address_of(upload.name_or_path()), Timestamp::now()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use lamina_library::Folder;
    use lamina_model::pair::PairRole;
    use lamina_model::settings::FolderUrl;
    use lamina_model::status::UploadState;

    use super::*;

    fn at(second: i64) -> Timestamp {
        Timestamp::from_second(second).unwrap()
    }

    fn uploads() -> Arc<Uploads> {
        let folder = Folder::open("recordings", env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
        Uploads::load(folder.root().join("absent"), folder, Arc::default())
    }

    /// Of a recording from second 100 to 105.
    fn queue(uploads: &Uploads, path: &str, change: impl FnOnce(&mut Upload)) -> Upload {
        let mut state = uploads.state.lock();
        state.last_id += 1;
        let mut upload = Upload {
            id: state.last_id,
            owner: ("one".into(), "tape".into()),
            output_path: path.into(),
            path: path.into(),
            url: FolderUrl::try_from("s3://station/kept/".to_owned()).unwrap(),
            overwrite: false,
            began: at(100),
            is_finished: true,
            is_copy: false,
            name: None,
            multipart: None,
        };
        change(&mut upload);
        state.entries.push(Entry::new(upload.clone(), UploadState::Waiting, at(105)));
        upload
    }

    /// `files` are the origin's, each with the second at which it got it.
    fn choose(uploads: &Uploads, upload: &Upload, files: &[(&str, i64)]) -> Choice {
        let look = |name: &str| {
            let file = files.iter().find(|file| file.0 == name);
            Ok(file
                .map_or(Found::No, |file| Found::Yes(FileFacts { size: None, modified: Some(at(file.1)) })))
        };
        uploads.choose(upload, at(105), &look).unwrap()
    }

    fn send(name: &str) -> Choice {
        Choice::Send(name.into())
    }

    #[test]
    fn no_two_uploads_take_one_name_in_a_folder() {
        let (uploads, older) = (uploads(), [("news.ts", 50)]);
        let [first, second] = ["news.ts", "news-2.ts"].map(|path| queue(&uploads, path, |_| {}));
        assert_eq!(choose(&uploads, &first, &older), send("news-2.ts"));
        assert_eq!(choose(&uploads, &second, &older), send("news-2-2.ts"));
        let url = FolderUrl::try_from("s3://station/other/".to_owned()).unwrap();
        let elsewhere = queue(&uploads, "news-2.ts", |upload| upload.url = url);
        assert_eq!(choose(&uploads, &elsewhere, &[]), send("news-2.ts"));
    }

    #[test]
    fn a_file_that_a_crash_has_cut_off_replaces_nothing() {
        let (uploads, older) = (uploads(), [("show.ts", 50), ("show-2.ts", 50)]);
        let cut = queue(&uploads, "show.ts", |upload| (upload.overwrite, upload.is_finished) = (true, false));
        let next = queue(&uploads, "show-2.ts", |upload| upload.overwrite = true);
        assert_eq!(choose(&uploads, &cut, &older[..1]), send("show-3.ts"));
        assert_eq!(choose(&uploads, &next, &older), send("show-2.ts"));
        let unasked = uploads.choose(&cut, at(105), &|_| Ok(Found::Unknown));
        assert_eq!(unasked, Ok(send("show-cut-19700101T000140Z.ts")));

        uploads.permit.pair(PairRole::Main);
        assert_eq!(choose(&uploads, &cut, &[]), Choice::LeftToOther);
        uploads.permit.grant(None);
        assert_eq!(choose(&uploads, &cut, &[("show.ts", 200)]), Choice::IsThere("show.ts".into()));
        assert_eq!(choose(&uploads, &cut, &[]), send("show.ts"));
    }

    #[test]
    fn a_standby_takes_no_other_file_for_its_recording() {
        let (uploads, files) = (uploads(), [("news.ts", 99), ("news-2.ts", 106)]);
        uploads.permit.pair(PairRole::Backup);
        let [first, second] =
            ["news.ts", "news-2.ts"].map(|path| queue(&uploads, path, |upload| upload.is_copy = true));
        assert_eq!(choose(&uploads, &first, &files[..1]), Choice::LeftToOther);
        let undated = |_: &str| Ok(Found::Yes(FileFacts { size: None, modified: None }));
        assert_eq!(uploads.choose(&first, at(105), &undated), Ok(Choice::LeftToOther));
        assert_eq!(choose(&uploads, &first, &files), Choice::IsThere("news-2.ts".into()));
        uploads.settle(&Upload { name: Some("news-2.ts".into()), ..first });
        assert_eq!(choose(&uploads, &second, &files), Choice::LeftToOther);
    }
}
