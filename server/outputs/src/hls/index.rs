//! One HLS folder: its segments' files, and their listing, which is stored there as `index.json` with a version.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::layout::{Layout, Timeline};
use super::listing::{Listing, Numbering, Segment};
use super::piece::Piece;
use super::ranges::{self, Closings};
use super::version_1;
use super::view::View;
use crate::ts::stream_pts;

const FILE: &str = "index.json";
/// The open segment, with the sizes of its files. It changes with every part, and the index may be large.
const OPEN_FILE: &str = "open.json";
const VERSION: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stored {
    pub version: u32,
    /// The last id given out.
    pub last_run: u64,
    pub listing: Listing,
    pub closings: Closings,
}

pub(super) struct Index {
    folder: PathBuf,
    last_run: u64,
    /// Earlier runs have been replaced.
    writing_run: u64,
    listing: Listing,
    /// Of the open segment's files, as far as they are listed.
    sizes: Vec<u64>,
    pub closings: Closings,
    /// What requests are answered from, so that none waits for the disk.
    pub views: watch::Sender<Arc<View>>,
    /// They are told of each whole segment.
    pub listeners: Vec<flume::Sender<()>>,
}

fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    lamina_common::write_whole(&folder.join(name), bytes, 0o666)
}

fn read<T: serde::de::DeserializeOwned>(path: PathBuf) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

impl Index {
    /// One that is missing or damaged starts afresh.
    pub fn load(folder: &Path) -> Result<Self, String> {
        let json = read::<serde_json::Value>(folder.join(FILE)).unwrap_or_default();
        let stored = match json["version"].as_u64() {
            Some(1) => version_1::migrate(json, folder),
            Some(version) if version > VERSION.into() => {
                return Err(
                    "its HLS folder was written by a later version of Lamina; use another name".into()
                );
            }
            _ => serde_json::from_value(json).ok(),
        };
        let Stored { last_run, listing, closings, .. } = stored.unwrap_or_default();
        let (views, (writing_run, sizes, listeners)) =
            (watch::Sender::new(Arc::default()), Default::default());
        let mut index =
            Self { folder: folder.into(), last_run, writing_run, listing, sizes, closings, views, listeners };
        if let Some((open, sizes)) = read::<(Segment, Vec<u64>)>(folder.join(OPEN_FILE))
            && open.sequence == index.listing.next_sequence
        {
            (index.listing.open, index.sizes) = (Some(open), sizes);
            index.end_early();
        }
        index.publish(true);
        Ok(index)
    }

    /// Ids follow the clock, so that no file name comes back even if the folder is lost.
    pub fn begin_run(&mut self, now_ms: u64) -> u64 {
        self.last_run = now_ms.max(self.last_run + 1);
        self.last_run
    }

    pub fn adopt(&mut self, theirs: &[Numbering]) {
        if self.listing.adopt(theirs) {
            self.publish(true);
        }
    }

    /// A standby that was down, or heard late, has only guessed when a break ended.
    pub fn adopt_closings(&mut self, theirs: &Closings) {
        self.closings = theirs.clone();
        if self.listing.correct(theirs) {
            self.publish(true);
        }
    }

    /// `segment` says which the piece belongs to. Nothing is listed before it is on the disk, since a playlist may not
    /// take back after a crash what it has said.
    pub fn add(
        &mut self,
        piece: Piece,
        segment: Segment,
        layout: Layout,
        timeline: Timeline,
    ) -> io::Result<()> {
        if segment.run < self.writing_run {
            return Ok(());
        }
        self.writing_run = segment.run;
        let place = (segment.run, segment.frame, piece.frames.start);
        let goes_on =
            self.listing.open.as_ref().is_some_and(|open| (open.run, open.frame, open.end()) == place);
        if !goes_on && self.listing.open.is_some() {
            self.end_early();
            self.publish(true);
        }
        let is_after_gap = !goes_on && !self.listing.leads_to(&segment);
        // The other server has no such stub.
        let is_stub =
            is_after_gap && segment.alias.is_some() && !segment.frame.is_multiple_of(timeline.segment_frames);
        if is_stub || (!goes_on && piece.frames.start != segment.frame) {
            return Ok(());
        }
        let mut listing = self.listing.clone();
        if !goes_on {
            let start = (segment.start, stream_pts(timeline.rate, segment.frame));
            let mut tags =
                ranges::mend(&listing.open_ranges(0), &piece.tags.on, piece.tags.own.clone(), start);
            self.closings.note(&tags);
            self.closings.correct(&mut tags);
            let spans = piece.chunks.iter().map(|chunk| chunk.span.clone()).collect();
            listing.begin(Segment { tags, spans, ..segment }, layout, timeline.segment_frames);
        }
        self.sizes = self.write(&listing, &piece).inspect_err(|_| self.delete_leftovers())?;
        listing.extend(&piece, |frames| timeline.seconds(frames));
        if piece.ends_segment {
            listing.close();
        }
        self.listing = listing;
        let is_news = piece.ends_segment || is_after_gap;
        let stored = if is_news { self.store() } else { Ok(()) }.and_then(|()| self.store_open());
        self.publish(is_news);
        // On a full disk, too, what has left the index is deleted: nothing would come back for it.
        if is_news {
            self.delete_leftovers();
        }
        stored
    }

    /// To the files of the open segment. Returns their sizes.
    fn write(&self, listing: &Listing, piece: &Piece) -> io::Result<Vec<u64>> {
        let Some((open, period)) = listing.open.as_ref().zip(listing.periods.last()) else {
            return Ok(Vec::new());
        };
        let (is_first, mut sizes) = (piece.frames.start == piece.segment, Vec::new());
        fs::create_dir_all(&self.folder)?;
        for ((track, name), chunk) in period.files(open).zip(&piece.chunks) {
            if let Some((name, header)) = track.header.as_ref().zip(chunk.header.as_ref())
                && is_first
                && !self.folder.join(name).exists()
            {
                write_whole(&self.folder, name, header)?;
            }
            sizes.push(match chunk.whole.as_ref().or(is_first.then_some(&chunk.bytes)) {
                Some(whole) => write_whole(&self.folder, &name, whole).map(|()| whole.len() as u64)?,
                None => {
                    let mut file = OpenOptions::new().append(true).open(self.folder.join(name))?;
                    file.write_all(&chunk.bytes).and_then(|()| file.metadata())?.len()
                }
            });
        }
        Ok(sizes)
    }

    /// The open segment gets no more parts. Players have seen those that it has, so it ends with them. In a pair it is
    /// dropped instead, since the other server has a longer one of that name.
    fn end_early(&mut self) {
        let trim = |((_, name), &size): ((_, String), &u64)| {
            let file = OpenOptions::new().write(true).open(self.folder.join(name));
            file.and_then(|file| Ok(file.metadata()?.len() >= size && file.set_len(size).is_ok()))
                .unwrap_or(false)
        };
        let is_whole = self.listing.open.as_ref().filter(|open| open.alias.is_none()).is_some_and(|open| {
            self.listing.period(open).is_some_and(|period| period.files(open).zip(&self.sizes).all(trim))
        });
        self.listing.open.take_if(|_| !is_whole);
        self.listing.close();
    }

    /// Unless a later run has taken over.
    pub fn clear(&mut self, run: u64) {
        if self.writing_run <= run {
            let Listing { next_sequence, discontinuities, .. } = self.listing;
            self.listing = Listing { next_sequence, discontinuities, ..Listing::default() };
            (self.writing_run, self.closings) = (run + 1, Closings::default());
            // If the counters cannot be kept, a later output of this name starts from 0.
            let _ = (self.store(), fs::remove_file(self.folder.join(OPEN_FILE)));
            self.publish(true);
            self.delete_leftovers();
        }
    }

    fn publish(&mut self, tells_listeners: bool) {
        self.views.send_replace(View::new(self.listing.clone()).into());
        if tells_listeners {
            self.listeners.retain(|listener| listener.try_send(()).is_ok() || !listener.is_disconnected());
        }
    }

    /// All media that no segment needs.
    fn delete_leftovers(&self) {
        let tracks = self.listing.periods.iter().flat_map(|period| &period.layout.tracks);
        let mut needed = HashSet::<String>::from_iter(tracks.filter_map(|track| track.header.clone()));
        for segment in self.listing.all() {
            let files = self.listing.period(segment).into_iter().flat_map(|period| period.files(segment));
            needed.extend(files.map(|(_, name)| name));
        }
        let is_leftover = |name: &str| {
            !needed.contains(name)
                && name.split_once('-').is_some_and(|(id, _)| u64::from_str_radix(id, 16).is_ok())
        };
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_leftover) {
                // What cannot be deleted now is tried again with the next segment.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn store(&self) -> io::Result<()> {
        let (listing, closings) = (self.listing.clone(), self.closings.clone());
        let stored = Stored { version: VERSION, last_run: self.last_run, listing, closings };
        write_whole(&self.folder, FILE, &serde_json::to_vec(&stored)?)
    }

    fn store_open(&self) -> io::Result<()> {
        let Some(open) = &self.listing.open else { return Ok(()) };
        write_whole(&self.folder, OPEN_FILE, &serde_json::to_vec(&(open, &self.sizes))?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Every document that differs from it in one value.
    fn damaged(value: &Value) -> Vec<Value> {
        let mut all = Vec::from([json!(null), json!(""), json!([]), json!(0), json!(-0.5), json!(u32::MAX)]);
        let names = value.as_object().into_iter().flat_map(|fields| fields.keys().cloned());
        for step in names.chain((0..value.as_array().map_or(0, Vec::len)).map(|index| index.to_string())) {
            let pointer = format!("/{step}");
            all.extend(damaged(value.pointer(&pointer).unwrap()).into_iter().map(|inner| {
                let mut whole = value.clone();
                *whole.pointer_mut(&pointer).unwrap() = inner;
                whole
            }));
        }
        all
    }

    /// How many of its manifests can be served.
    fn served(stored: Option<Stored>) -> usize {
        let view = View::new(stored.unwrap_or_default().listing);
        ["index.m3u8", "index.mpd", "0.m3u8", "subtitles.m3u8"]
            .iter()
            .filter_map(|it| view.manifest(it))
            .count()
    }

    #[test]
    fn no_damaged_value_in_an_index_of_either_version_causes_a_panic() {
        let variant =
            json!({"peak_bitrate": 2, "bitrate": 1, "width": 64, "height": 36, "rate": 25, "range": "SDR"});
        let old = json!({
            "last_run": 1, "next_sequence": 1, "discontinuities": 0,
            "layout": {"is_mp4": true, "variants": [variant], "subtitles": "en", "target_s": 2, "window": 3},
            "segments": [{"run": 1, "frame": 0, "frames": 50, "start": "2027-03-04T18:00:00Z", "duration_s": 2}],
        });
        let migrate = |json| version_1::migrate(json, Path::new("absent"));
        let new = json!(migrate(old.clone()));
        let read = |json| serde_json::from_value(json).ok();
        assert_eq!([served(migrate(old.clone())), served(read(new.clone()))], [3, 3]);
        let stored = damaged(&old).into_iter().map(migrate).chain(damaged(&new).into_iter().map(read));
        let counts = HashSet::<usize>::from_iter(stored.map(served));
        assert!(counts.contains(&0) && counts.contains(&3), "{counts:?}");
    }
}
