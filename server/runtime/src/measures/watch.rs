//! A watched folder's files. It is polled, since network shares send no notices.

use std::collections::HashMap;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use lamina_engine::Ticket;
use lamina_model::settings::{FileSource, Invalid, Item, Items, MOST_ITEMS, Source};

use super::Measures;
use crate::folder::refuse;
use crate::library::{is_hidden, walk};
use crate::{Error, Folder, spawn};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Of its time, a large folder takes at most one part in this many.
const MOST_BUSY: u32 = 20;
/// What lies beside media, or is on its way to being media.
const NOT_MEDIA: &str =
    "srt vtt scc txt nfo json xml csv m3u m3u8 cube ini db md5 pdf tmp part partial filepart crdownload";

/// Each with its size and time.
type Listing = HashMap<String, (u64, Option<SystemTime>)>;

fn look(media: &Folder, folder: &str) -> Result<Listing, Invalid> {
    let folder = folder.trim_end_matches('/');
    let (real, prefix) = match folder {
        "." => (media.root().to_owned(), String::new()),
        _ => (media.find(folder)?, format!("{folder}/")),
    };
    if !real.is_dir() {
        return Err(refuse(folder, "is not a folder; list files as items"));
    }
    let mut listing = Listing::new();
    walk(&real, "", &mut |path, entry| {
        let extension = Path::new(&path).extension().unwrap_or_default().to_ascii_lowercase();
        let is_media = !is_hidden(&path) && !NOT_MEDIA.split(' ').any(|other| extension == other);
        if let Some(facts) = entry.path().metadata().ok().filter(|facts| is_media && facts.is_file()) {
            listing.insert(format!("{prefix}{path}"), (facts.len(), facts.modified().ok()));
        }
    });
    Ok(listing)
}

/// In any letter case, and with 2 before 10.
fn sort_key(path: &str) -> (Vec<String>, String) {
    let lower = path.to_lowercase();
    let runs = lower
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_utf8_lossy);
    let padded = runs.map(|run| {
        if run.starts_with(|c: char| c.is_ascii_digit()) { format!("{run:0>20}") } else { run.into() }
    });
    (padded.collect(), path.into())
}

fn items<'a>(paths: impl Iterator<Item = &'a String>) -> Items {
    let (mut paths, plain): (Vec<_>, _) = (paths.collect(), FileSource::at(""));
    paths.sort_by_cached_key(|path| sort_key(path));
    let item = |path: &String| Item::from(Source::File(FileSource { path: path.clone(), ..plain.clone() }));
    paths.into_iter().take(MOST_ITEMS).map(item).collect::<Vec<_>>().into()
}

impl Measures {
    pub(crate) fn list(&self, folder: &str) -> Result<Items, Invalid> {
        look(&self.media, folder).map(|listing| items(listing.keys()))
    }

    /// What it has now, and each later change. A new file counts once it has stopped growing.
    pub(crate) fn watch(&self, folder: &str) -> Result<(Items, Ticket<Items>), Error> {
        let (media, folder) = (self.media.clone(), folder.to_owned());
        let mut before = look(&media, &folder).unwrap_or_default();
        let (first, (changes, changed)) = (items(before.keys()), flume::bounded(1));
        let mut listed = before.clone();
        spawn("watch", move || {
            let mut took = Duration::ZERO;
            loop {
                thread::sleep(LOOK_EVERY.max(took * MOST_BUSY));
                let (began, now) = (Instant::now(), look(&media, &folder).unwrap_or_default());
                let mut steady = now.clone();
                steady.retain(|path, facts| listed.contains_key(path) || before.get(path) == Some(facts));
                let differs =
                    steady.len() != listed.len() || steady.keys().any(|path| !listed.contains_key(path));
                (before, listed, took) = (now, steady, began.elapsed());
                if changes.is_disconnected() || (differs && changes.send(items(listed.keys())).is_err()) {
                    return;
                }
            }
        })?;
        Ok((first, Box::new(move || changed.try_recv().ok())))
    }
}
