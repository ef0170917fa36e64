//! The media folder, as clients see it. The folder itself is the only index, so files that are copied in by
//! other means are there at once. A file is opened only when a page shows it, and what is learned is kept
//! for as long as its size and time stay the same.

mod claims;
mod upload;

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use lamina_gpu::Device;
use lamina_media::{ImageFormat, MediaFile};
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::Channel;
use lamina_model::status::{MediaFacts, MediaReport};
use parking_lot::Mutex;

pub(crate) use self::claims::{Claim, Claims};
pub use self::upload::Upload;
use crate::background::{self, Background};
use crate::folder::refuse;
use crate::{Error, Folder, source};

const THUMBNAIL_SIZE: (u32, u32) = (320, 180);
/// About 10 MB.
const THUMBNAILS_KEPT: usize = 1000;

/// One state of one file.
#[derive(Clone, PartialEq, Eq)]
struct Version {
    real: PathBuf,
    size_bytes: u64,
    modified: SystemTime,
}

pub struct Library {
    folder: Folder,
    device: Device,
    claims: Arc<Claims>,
    background: Background,
    facts: Mutex<HashMap<String, (Version, MediaFacts)>>,
    /// The newest last.
    thumbnails: Mutex<VecDeque<(Version, Vec<u8>)>>,
}

impl Library {
    pub(crate) fn open(folder: Folder, device: &Device, claims: Arc<Claims>) -> Result<Self, Error> {
        let background = Background::start("library", device)?;
        let root = folder.root().to_owned();
        crate::spawn("tidy", move || upload::remove_abandoned(&root))?;
        Ok(Self {
            folder,
            device: device.clone(),
            claims,
            background,
            facts: Mutex::default(),
            thumbnails: Mutex::default(),
        })
    }

    /// Up to `limit` files in order of their paths, and whether there are more. Each word of `search` must be in the path.
    pub fn list(
        &self,
        search: &str,
        after: Option<&str>,
        limit: usize,
    ) -> Result<(Vec<MediaReport>, bool), Error> {
        let mut paths = Vec::new();
        walk(self.folder.root(), "", &mut |path, _| paths.extend(Some(path).filter(|path| !is_hidden(path))));
        paths.sort_unstable();
        self.facts.lock().retain(|path, _| paths.binary_search(path).is_ok());

        let search = search.to_lowercase();
        let is_match =
            |path: &&String| search.split_whitespace().all(|word| path.to_lowercase().contains(word));
        let rest = &paths[paths.partition_point(|path| Some(path.as_str()) <= after)..];
        // A link may lead outside, and a file may have gone meanwhile.
        let mut found =
            rest.iter().filter(is_match).filter_map(|path| Some((path, self.version(path).ok()?)));
        let page = found
            .by_ref()
            .take(limit)
            .map(|(path, version)| self.report(path, version))
            .collect::<Result<_, _>>()?;
        Ok((page, found.next().is_some()))
    }

    pub fn describe(&self, path: &str) -> Result<MediaReport, Error> {
        self.report(path, self.version(path)?)
    }

    /// A JPEG, drawn as a channel would show the file.
    pub fn thumbnail(&self, path: &str) -> Result<Vec<u8>, Error> {
        let version = self.version(path)?;
        if let Some((_, jpeg)) = self.thumbnails.lock().iter().find(|(known, _)| *known == version) {
            return Ok(jpeg.clone());
        }
        let duration_s = self.report(path, version.clone())?.facts.duration_s;
        let (real, device, none) =
            (version.real.clone(), self.device.clone(), Error::NotFound(format!("`{path}` has no picture")));
        let jpeg = self.background.run(move |compositor| {
            let decoded = MediaFile::open(&real, Arc::default())
                .and_then(|file| lamina_media::thumbnail(&file, duration_s));
            let picture = source::upload(&device, &decoded.ok().flatten().ok_or(none)?)?;
            let raster =
                Raster { width: THUMBNAIL_SIZE.0, height: THUMBNAIL_SIZE.1, ..Channel::default().raster() };
            background::image(
                compositor,
                &[Scene { layers: vec![SceneLayer::new(Content::Picture(picture))] }],
                &raster,
                ImageFormat::Jpeg,
            )
        })?;
        let mut thumbnails = self.thumbnails.lock();
        thumbnails.push_back((version, jpeg.clone()));
        if thumbnails.len() > THUMBNAILS_KEPT {
            thumbnails.pop_front();
        }
        Ok(jpeg)
    }

    pub fn delete(&self, path: &str) -> Result<(), Error> {
        let (real, named) = (self.version(path)?.real, self.folder.join(path)?);
        self.claims.unless_in_use(path, &real, || fs::remove_file(named))
    }

    fn version(&self, path: &str) -> Result<Version, Error> {
        let missing = || Error::NotFound(format!("there is no file `{path}` in the media folder"));
        let metadata =
            self.folder.join(path)?.metadata().ok().filter(fs::Metadata::is_file).ok_or_else(missing)?;
        let modified =
            metadata.modified().map_err(|error| refuse(path, format!("cannot be read: {error}")))?;
        Ok(Version { real: self.folder.find(path)?, size_bytes: metadata.len(), modified })
    }

    fn report(&self, path: &str, version: Version) -> Result<MediaReport, Error> {
        let (size_bytes, modified) = (version.size_bytes, version.modified.try_into().unwrap_or_default());
        let known = self
            .facts
            .lock()
            .get(path)
            .filter(|(known, _)| *known == version)
            .map(|(_, facts)| facts.clone());
        let facts = known.map_or_else(|| self.probe(path, version), Ok)?;
        Ok(MediaReport { path: path.into(), size_bytes, modified, facts, thumbnail: None })
    }

    fn probe(&self, path: &str, version: Version) -> Result<MediaFacts, Error> {
        let real = version.real.clone();
        let probed = self.background.run(move |_| {
            Ok(MediaFile::open(&real, Arc::default()).and_then(|file| lamina_media::probe(&file)))
        })?;
        let facts = probed
            .unwrap_or_else(|error| MediaFacts { error: Some(error.to_string()), ..MediaFacts::default() });
        self.facts.lock().insert(path.into(), (version, facts.clone()));
        Ok(facts)
    }
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}

/// Calls `found` with each file's path below the root, and its entry. Links to folders are not followed, since
/// they can loop, and names that are not UTF-8 cannot be asked for.
fn walk(folder: &Path, prefix: &str, found: &mut impl FnMut(String, &fs::DirEntry)) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&entry.path(), &format!("{prefix}{name}/"), found);
        } else {
            found(format!("{prefix}{name}"), &entry);
        }
    }
}
