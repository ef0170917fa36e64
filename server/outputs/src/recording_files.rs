//! A recording's files: their names, the room for them, and the deleting of old segments.

use std::fs::{self, File};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use lamina_common::{MB, Room};
use lamina_library::{Claim, Claims, Folder, Reservation};
use lamina_model::Error;
use lamina_model::settings::{FileOutput, Output};

use crate::place::Place;
use crate::push::uploads::{Target, Unfinished, Uploads};
use crate::recording_names::{Naming, names_in};
use crate::sink::error_text;

/// Recordings that start on one frame may all try for the same name.
const MOST_TRIES: usize = 64;

pub(crate) struct NewFile {
    pub path: String,
    pub file: File,
    pub claim: Claim,
}

pub(crate) struct Files {
    settings: FileOutput,
    naming: Naming,
    folder: Folder,
    claims: Arc<Claims>,
    uploads: Arc<Uploads>,
    target: Option<Arc<Target>>,
    /// One that was made as the output was opened.
    first: Option<NewFile>,
    /// Only its first file may, and not those that go on from that.
    may_overwrite: bool,
}

impl Files {
    /// For a client, it refuses what cannot be written now, and holds the name with a file that is removed again unless
    /// its reservation is kept. Otherwise nothing is made before the first frame.
    pub fn open(
        settings: &FileOutput,
        target: Option<Arc<Target>>,
        place: &Place,
    ) -> Result<(Self, Option<Reservation>), Error> {
        let (folder, claims) = (place.recordings.clone(), place.claims.clone());
        let (path, is_named_by_time) = (&settings.path, settings.is_named_by_time());
        // What has been recorded so far is kept.
        let is_edited = matches!(place.before, Some(Output::File(before)) if before.path == *path);
        let may_overwrite = settings.overwrite && !is_named_by_time && !is_edited;
        let replaces = folder.join(path)?.is_file() && may_overwrite;
        let (naming, uploads) = (Naming::of(settings), place.uploads.clone());
        let mut files = Self {
            settings: settings.clone(),
            naming,
            folder,
            claims,
            uploads,
            target,
            first: None,
            may_overwrite,
        };
        if place.is_unattended {
            return Ok((files, None));
        } else if replaces {
            files.claims.unless_in_use(path, &files.folder.find(path)?, || Ok(()))?;
        }
        files.check_room_for_another(false).map_err(Error::conflict)?;
        if replaces || is_named_by_time {
            // This only proves that they can be written.
            return files.folder.create_beside(path).map(|_| (files, None));
        }
        let (first, reservation) =
            files.create(&if is_edited { files.folder.unused_name(path) } else { path.clone() })?;
        files.first = Some(first);
        Ok((files, Some(reservation)))
    }

    pub fn first_path(&self) -> Option<String> {
        self.first.as_ref().map(|first| first.path.clone())
    }

    /// Of the disk that `file` is on. One that `was_full` needs a margin, so that it does not stop again at once.
    pub fn check_room(&self, file: &File, was_full: bool) -> Result<(), String> {
        let room = Room::of(file).map_err(error_text)?;
        let reserve = self.settings.reserve_mb.map_or(room.reserve, |reserve| u64::from(reserve) * MB);
        if room.free < reserve + if was_full { room.reserve / 8 } else { 0 } {
            return Err(format!(
                "the disk is down to its reserve of {} MB; free some space, or lower reserve_mb",
                reserve / MB
            ));
        }
        Ok(())
    }

    fn check_room_for_another(&self, was_full: bool) -> Result<(), String> {
        // What is wrong with the folder itself shows as the file is made.
        let folder =
            self.folder.nearest_folder(&self.settings.path).ok().and_then(|path| File::open(path).ok());
        folder.map_or(Ok(()), |folder| self.check_room(&folder, was_full))
    }

    /// For the frames from `start` on. Old segments go first, since that may make the room.
    pub fn next(&mut self, start: Timestamp, was_full: bool) -> Result<NewFile, String> {
        if let Some(first) = self.first.take() {
            self.may_overwrite = false;
            return Ok(first);
        }
        // An epoch is rounded to the nanosecond.
        let start = start + Duration::from_micros(1);
        let wanted = self.naming.path_at(start);
        if let Some((keep_s, segment_s)) = self.settings.keep_s.zip(self.settings.segment_s) {
            let age = Duration::from_secs(u64::from(keep_s) + u64::from(segment_s));
            self.delete_segments(start.checked_sub(age).unwrap_or_default(), &wanted);
        }
        self.check_room_for_another(was_full)?;
        if std::mem::take(&mut self.may_overwrite) && !self.uploads.is_waiting(&wanted) {
            // One that has come into use since is kept.
            self.delete(&wanted);
        }
        let mut tries = (0..MOST_TRIES).map(|_| self.create(&self.folder.unused_name(&wanted)));
        let made = tries.find(|made| !matches!(made, Err(Error::Conflict(_))));
        let (new, reservation) =
            made.ok_or_else(|| format!("`{wanted}` has no free name"))?.map_err(error_text)?;
        reservation.keep();
        Ok(new)
    }

    fn create(&self, path: &str) -> Result<(NewFile, Reservation), Error> {
        let (file, reservation) = self.folder.create(path)?;
        self.uploads.forget(path);
        let claim = self.claims.claim(None, vec![self.folder.find(path)?]);
        Ok((NewFile { path: path.into(), file, claim }, reservation))
    }

    /// `None` without an `upload_url`.
    pub fn expect_upload(&self, path: &str, start: Timestamp) -> Option<Unfinished> {
        Some(self.uploads.expect(self.target.as_ref()?, path, start))
    }

    /// Unless it is in use.
    pub fn delete(&self, path: &str) {
        if let (Ok(real), Ok(named)) = (self.folder.find(path), self.folder.join(path))
            && self.claims.unless_in_use(path, &real, || fs::remove_file(named)).is_ok()
        {
            self.uploads.forget(path);
        }
    }

    /// Those of this path that began no later than `until`, from earlier runs too, and the date folders that this leaves
    /// empty, unless the `next` file goes there. Nothing else is touched.
    fn delete_segments(&self, until: Timestamp, next: &str) {
        let next = self.folder.join(next).unwrap_or_default();
        for folder in self.naming.folders(&self.folder) {
            for path in names_in(&self.folder, &folder).iter().map(|name| format!("{folder}{name}")) {
                // One that is being played, or is still to be uploaded, goes at a later time.
                if self.naming.start_of(&path).is_some_and(|start| start <= until)
                    && !self.uploads.is_waiting(&path)
                {
                    self.delete(&path);
                    let deleted = self.folder.join(&path).unwrap_or_default();
                    let dated = deleted.ancestors().skip(1).take(self.naming.dated_depth());
                    let _ = dated.take_while(|folder| !next.starts_with(folder)).try_for_each(fs::remove_dir);
                }
            }
        }
    }
}
