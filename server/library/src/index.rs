//! What is known of each file, kept for as long as its size and time stay the same.
//!
//! Opening a file takes tens of milliseconds, too long to do for a page of them. So a thread of the lowest
//! priority works through the folder at the start, and again after a listing that met a new file.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use lamina_common::spawn;
use lamina_media::SUBTITLE_EXTENSIONS;
use lamina_model::Error;
use lamina_model::status::{MediaFacts, SubtitleFacts, VideoFacts};
use lamina_model::subtitles::SubtitleTrack;
use parking_lot::Mutex;

use crate::folder::{Folder, refuse};
use crate::lut::read_lut;
use crate::opening::Located;

/// One state of one file.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Version {
    pub real: PathBuf,
    pub size_bytes: u64,
    pub modified: SystemTime,
}

pub(crate) struct Index {
    folder: Folder,
    facts: Mutex<HashMap<String, (Version, MediaFacts)>>,
}

impl Index {
    /// A message on the sender starts another round; one that is already due covers it.
    pub fn start(folder: Folder) -> Result<(Arc<Self>, flume::Sender<()>), Error> {
        let index = Arc::new(Self { folder, facts: Mutex::default() });
        let ((sender, rounds), its_index) = (flume::bounded(1), index.clone());
        spawn("index", move || {
            lamina_media::work_in_background(19);
            for () in [()].into_iter().chain(rounds) {
                for path in its_index.paths() {
                    let _ = its_index.version(&path).map(|version| its_index.learn(&path, version));
                }
            }
        })?;
        Ok((index, sender))
    }

    /// In order. What was known of other files is forgotten.
    pub fn paths(&self) -> Vec<String> {
        let paths = self.folder.paths();
        self.facts.lock().retain(|path, _| paths.binary_search(path).is_ok());
        paths
    }

    pub fn version(&self, path: &str) -> Result<Version, Error> {
        let missing = || Error::NotFound(format!("there is no file `{path}` in the media folder"));
        let metadata =
            self.folder.join(path)?.metadata().ok().filter(fs::Metadata::is_file).ok_or_else(missing)?;
        let modified =
            metadata.modified().map_err(|error| refuse(path, format!("cannot be read: {error}")))?;
        Ok(Version { real: self.folder.find(path)?, size_bytes: metadata.len(), modified })
    }

    pub fn known(&self, path: &str, version: &Version) -> Option<MediaFacts> {
        self.facts.lock().get(path).filter(|(known, _)| known == version).map(|(_, facts)| facts.clone())
    }

    /// Opens the file, unless it is known.
    pub fn learn(&self, path: &str, version: Version) -> MediaFacts {
        self.known(path, &version).unwrap_or_else(|| {
            let facts = facts_of(path, &version.real.clone().into());
            self.facts.lock().insert(path.into(), (version, facts.clone()));
            facts
        })
    }
}

/// It is read as what its `name` says that it is.
pub(crate) fn facts_of(name: &str, file: &Located) -> MediaFacts {
    let has = |extension: &str| name.to_lowercase().ends_with(extension);
    let probed = if has(".cube") {
        let lut = file.whole().and_then(|real| read_lut(real).map_err(|fault| format!("it {fault}")));
        lut.map(|_| MediaFacts::default())
    } else if let Some(extension) = SUBTITLE_EXTENSIONS.into_iter().find(|it| has(&format!(".{it}"))) {
        let read = |real| lamina_media::read_subtitles(real).map_err(|error| error.to_string());
        file.whole().and_then(read).map(|tracks| subtitle_facts(name, extension, &tracks))
    } else if lamina_model::settings::is_svg(name) {
        file.whole().and_then(lamina_graphics::svg::measure).map(svg_facts)
    } else if is_for_graphics(name) {
        Ok(MediaFacts::default())
    } else {
        file.look(|file| lamina_media::probe(&file))
    };
    probed.unwrap_or_else(|error| MediaFacts { error: Some(error), ..MediaFacts::default() })
}

fn subtitle_facts(name: &str, extension: &str, tracks: &[SubtitleTrack]) -> MediaFacts {
    let facts = |track: &SubtitleTrack| SubtitleFacts {
        codec: extension.into(),
        language: crate::language_in_name(name).filter(|_| tracks.len() == 1).or(track.language),
        ..SubtitleFacts::default()
    };
    MediaFacts { subtitles: tracks.iter().map(facts).collect(), ..MediaFacts::default() }
}

fn svg_facts([width, height]: [f32; 2]) -> MediaFacts {
    let video = VideoFacts {
        codec: "svg".into(),
        width: width.ceil() as u32,
        height: height.ceil() as u32,
        rate: None,
        interlaced: false,
        alpha: true,
        transfer: Default::default(),
    };
    MediaFacts { video: Some(video), ..MediaFacts::default() }
}

/// It is not played by itself, and that is no fault.
fn is_for_graphics(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    lamina_graphics::is_font_file(path)
        || ["html", "htm", "json", "js", "mjs", "css", "woff", "woff2"].contains(&&*extension)
}
