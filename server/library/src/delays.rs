//! The recordings that delayed routes play. Each is a folder of short parts, named by when they began, so that nothing
//! but the disk is needed to go on after a restart.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use lamina_common::{MB, Room};
use lamina_model::sound::SoundLayout;
use lamina_model::time::Rate;
use serde::{Deserialize, Serialize};

/// Parts lie in a subfolder for each stretch this long, so that finding one never lists a whole day's.
const SUBFOLDER_US: i64 = 600_000_000;
/// No part is longer.
const LONGEST_PART: Duration = Duration::from_secs(12);

/// What lies beside a part's media, as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct DelayPart {
    /// Its channel's.
    pub epoch: Timestamp,
    pub rate: Rate,
    pub first_frame: u64,
    /// Exclusive.
    pub end_frame: u64,
    pub layout: SoundLayout,
    pub cues: Vec<DelayedCue>,
    /// The longest delay that it was recorded for.
    pub delay: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DelayedCue {
    pub sent_frame: u64,
    pub splice_frame: u64,
    /// In hexadecimal.
    pub section: String,
}

impl DelayPart {
    pub fn time_of(&self, frame: u64) -> Timestamp {
        self.epoch.checked_add(self.rate.due_after(frame)).unwrap_or(Timestamp::MAX)
    }

    pub fn start(&self) -> Timestamp {
        self.time_of(self.first_frame)
    }

    pub fn end(&self) -> Timestamp {
        self.time_of(self.end_frame)
    }
}

/// The parts of one channel, with the sound of one bus.
#[derive(Clone, PartialEq)]
pub struct DelayFolder(PathBuf);

impl DelayFolder {
    pub fn new(root: &Path, channel: &str, bus: &str) -> Self {
        Self(root.join(format!("{channel}@{bus}")))
    }

    pub fn all(root: &Path) -> Vec<Self> {
        fs::read_dir(root).into_iter().flatten().flatten().map(|entry| Self(entry.path())).collect()
    }

    pub fn media(&self, part: &DelayPart) -> PathBuf {
        let start = part.start().as_microsecond();
        self.0.join(format!("{}/{start}.mov", start / SUBFOLDER_US))
    }

    pub fn check_room(&self) -> io::Result<()> {
        check_room(&self.0)
    }

    /// The file for its media. It is found only once it has been described.
    pub fn create(&self, part: &DelayPart) -> io::Result<File> {
        self.check_room()?;
        let path = self.media(part);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create(path)
    }

    pub fn describe(&self, part: &DelayPart) -> io::Result<()> {
        let draft = self.media(part).with_extension("new");
        fs::write(&draft, serde_json::to_vec(part)?)?;
        fs::rename(&draft, draft.with_extension("json"))
    }

    /// The first that ends after `time`, unless it begins many minutes later.
    pub fn part_from(&self, time: Timestamp) -> Option<DelayPart> {
        let from = time.as_microsecond() - LONGEST_PART.as_micros() as i64;
        let subfolders = (0..2).map(|next| self.0.join((from / SUBFOLDER_US + next).to_string()));
        let files = subfolders.flat_map(|subfolder| numbered(&subfolder)).filter(|(start, _)| *start >= from);
        files.filter_map(|(_, path)| read(&path)).find(|part| part.end() > time)
    }

    /// Removes the parts that `delay` no longer reaches. Without one, the newest part tells the delay, since the route may
    /// be about to come back, as after a restart.
    pub fn remove_old(&self, now: Timestamp, delay: Option<Duration>) {
        let subfolders = numbered(&self.0);
        let newest_first = subfolders.iter().rev().flat_map(|(_, path)| numbered(path).into_iter().rev());
        let delay =
            delay.or_else(|| newest_first.filter_map(|(_, path)| read(&path)).next().map(|part| part.delay));
        let kept = delay.unwrap_or_default().saturating_add(2 * LONGEST_PART);
        let before = now.checked_sub(kept).unwrap_or_default().as_microsecond();
        // What cannot be removed now is tried again next time, and a folder goes only once it is empty.
        for (_, subfolder) in subfolders.iter().filter(|(number, _)| *number <= before / SUBFOLDER_US) {
            let old = numbered(subfolder).into_iter().take_while(|(start, _)| *start < before);
            if old.filter(|(_, path)| fs::remove_file(path).is_ok()).count() > 0 {
                let _ = fs::remove_dir(subfolder).and_then(|()| fs::remove_dir(&self.0));
            }
        }
    }
}

/// Makes the folder. Fails if its disk is down to the reserve that recordings leave.
pub(crate) fn check_room(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let Room { free, reserve } = Room::of(&File::open(folder)?)?;
    if free < reserve {
        let reason = format!("the disk is down to its reserve of {} MB; free some space", reserve / MB);
        return Err(io::Error::other(reason));
    }
    Ok(())
}

/// The entries that are named by a number, in its order.
pub(crate) fn numbered(folder: &Path) -> Vec<(i64, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut all =
        Vec::from_iter(paths.filter_map(|path| Some((path.file_stem()?.to_str()?.parse().ok()?, path))));
    all.sort();
    all
}

fn read(path: &Path) -> Option<DelayPart> {
    path.extension().filter(|extension| *extension == "json")?;
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_found_by_time_and_kept_for_their_delay_even_while_nobody_asks_for_it() {
        let root = tempfile::tempdir().unwrap();
        let folder = DelayFolder::new(root.path(), "one", "main");
        let at = |seconds: i64| Timestamp::from_second(6_000_000 + seconds).unwrap();
        for start_s in [580, 595, 700] {
            let part = DelayPart {
                epoch: at(0),
                rate: Rate::new(25, 1).unwrap(),
                first_frame: start_s * 25,
                end_frame: (start_s + 10) * 25,
                layout: SoundLayout::Surround,
                cues: Vec::new(),
                delay: Duration::from_secs(3600),
            };
            folder.create(&part).and_then(|_| folder.describe(&part)).unwrap();
        }
        let found = |seconds| folder.part_from(at(seconds)).map(|part| part.first_frame / 25);
        assert_eq!([0, 590, 602, 605, 710].map(found), [Some(580), Some(595), Some(595), Some(700), None]);

        folder.remove_old(at(4000), None);
        assert_eq!(found(0), Some(580));
        folder.remove_old(at(4000), Some(Duration::from_secs(3300)));
        assert_eq!(found(580), Some(700));
        folder.remove_old(at(5000), None);
        assert!(DelayFolder::all(root.path()).is_empty());
    }
}
