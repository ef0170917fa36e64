//! A watched folder's files. It is polled, since network shares send no notices.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use lamina_common::spawn;
use lamina_engine::Ticket;
use lamina_model::Error;
use lamina_model::settings::{FileSource, FileUrl, Invalid, Item, Items, S3Path, Source};
use lamina_remote::Cache;

use crate::folder::{Folder, is_hidden, refuse};
use crate::measures::Measures;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Each look at a bucket is paid for.
const LIST_BUCKET_EVERY: Duration = Duration::from_secs(30);
/// Of its time, a large folder takes at most one part in this many.
const MOST_BUSY: u32 = 20;
/// What lies beside media, or is on its way to being media.
const NOT_MEDIA: &str =
    "txt nfo json xml csv m3u m3u8 cube ini db md5 pdf tmp part partial filepart crdownload";

/// Each with its size and time.
type Listing = HashMap<String, (u64, Option<SystemTime>)>;

fn is_media(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    NOT_MEDIA.split(' ').chain(lamina_media::SUBTITLE_EXTENSIONS).all(|other| extension != other)
}

/// An object is whole as soon as it is listed.
fn look_in_bucket(cache: &Cache, folder: &S3Path) -> Result<Listing, Invalid> {
    let folder = folder.clone().as_folder();
    let (start, listed) = (folder.to_string(), cache.list(&folder, LIST_BUCKET_EVERY));
    let listed = listed.map_err(|reason| refuse(&start, format!("cannot be listed: {reason}")))?;
    let plays = |url: &&String| url.strip_prefix(&start).is_some_and(|key| !is_hidden(key) && is_media(key));
    Ok(listed.iter().map(|object| &object.url).filter(plays).map(|url| (url.clone(), (0, None))).collect())
}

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
    add(media, &prefix, &mut vec![real], &mut listing);
    Ok(listing)
}

/// Of the last folder on the `way` down. What may be media but cannot be reached is listed too, such as a broken link or a
/// name that is not UTF-8, so that its turn tells of the fault.
fn add(media: &Folder, prefix: &str, way: &mut Vec<PathBuf>, listing: &mut Listing) {
    let Some(Ok(entries)) = way.last().map(fs::read_dir) else {
        listing.insert(prefix.trim_end_matches('/').into(), (0, None));
        return;
    };
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_hidden(&name) || name == "lost+found" {
            continue;
        }
        let (path, facts) = (format!("{prefix}{name}"), entry.path().metadata().ok());
        match facts {
            Some(facts) if facts.is_dir() => match media.find(&path) {
                // A link may lead back up.
                Ok(real) if way.iter().any(|above| above.starts_with(&real)) => {}
                Ok(real) => {
                    way.push(real);
                    add(media, &format!("{path}/"), way, listing);
                    way.pop();
                }
                Err(_) => _ = listing.insert(path, (0, None)),
            },
            _ if !is_media(&name) => {}
            Some(facts) if facts.is_file() => {
                listing.insert(path, (facts.len(), facts.modified().ok()));
            }
            Some(_) => {}
            None => listing.extend(entry.path().is_symlink().then_some((path, (0, None)))),
        }
    }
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
    let file = |path: &String| match path.starts_with("s3://") {
        true => Some(FileSource { url: Some(FileUrl::try_from(path.clone()).ok()?), ..plain.clone() }),
        false => Some(FileSource { path: path.clone(), ..plain.clone() }),
    };
    paths.into_iter().filter_map(file).map(|file| Item::from(Source::File(file))).collect::<Vec<_>>().into()
}

pub fn list_folder(media: &Folder, folder: &str) -> Result<Items, Invalid> {
    look(media, folder).map(|listing| items(listing.keys()))
}

pub fn list_bucket(cache: &Cache, folder: &S3Path) -> Result<Items, Invalid> {
    look_in_bucket(cache, folder).map(|listing| items(listing.keys()))
}

/// What it has now, and each later change, as `arrange` makes a list of them. A new file counts once it has stopped growing.
pub fn watch_folder(
    measures: Arc<Measures>,
    folder: &str,
    arrange: impl Fn(Items) -> Items + Send + 'static,
) -> Result<(Items, Ticket<Items>), Error> {
    let (bucket, folder) = (S3Path::parse(folder).and_then(Result::ok), folder.to_owned());
    let look = move || match &bucket {
        Some(bucket) => look_in_bucket(measures.cache(), bucket).unwrap_or_default(),
        None => look(measures.media(), &folder).unwrap_or_default(),
    };
    let mut before = look();
    let (first, (changes, changed)) = (arrange(items(before.keys())), flume::bounded(1));
    // The last two lists are held here too, since freeing a long one would hold up the channel's thread.
    let (mut listed, mut held) = (before.clone(), [first.clone(), Items::default()]);
    spawn("watch", move || {
        let mut took = Duration::ZERO;
        loop {
            thread::sleep(LOOK_EVERY.max(took * MOST_BUSY));
            let (began, now) = (Instant::now(), look());
            let mut steady = now.clone();
            steady.retain(|path, facts| listed.contains_key(path) || before.get(path) == Some(facts));
            let differs =
                steady.len() != listed.len() || steady.keys().any(|path| !listed.contains_key(path));
            (before, listed, took) = (now, steady, began.elapsed());
            if differs {
                held.swap(0, 1);
                held[0] = arrange(items(listed.keys()));
            }
            if changes.is_disconnected() || (differs && changes.send(held[0].clone()).is_err()) {
                return;
            }
        }
    })?;
    Ok((first, Box::new(move || changed.try_recv().ok())))
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn nothing_that_may_be_media_is_left_out() {
        let root = tempfile::tempdir().unwrap();
        let (show, other) = (root.path().join("show"), root.path().join("other"));
        [&show, &other].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
        for name in (1..=10_002).map(|n| format!("{n}.mp4")).chain([".hidden.mp4".into(), "1.srt".into()]) {
            fs::write(show.join(name), "").unwrap();
        }
        fs::write(show.join(OsStr::from_bytes(b"caf\xe9.mp4")), "").unwrap();
        fs::write(other.join("a.mp4"), "").unwrap();
        for (target, link) in [("../other", "linked"), ("..", "up"), ("nowhere.mp4", "gone.mp4")] {
            symlink(target, show.join(link)).unwrap();
        }
        let media = Folder::open("media", root.path()).unwrap();
        let items = list_folder(&media, "show").unwrap();
        let last = Vec::from_iter(items[10_001..].iter().map(|item| item.source.name()));
        assert_eq!(last, ["show/10002.mp4", "show/caf\u{fffd}.mp4", "show/gone.mp4", "show/linked/a.mp4"]);
    }
}
