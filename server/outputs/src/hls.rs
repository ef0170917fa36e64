//! The packager. Each rendition cuts its tracks into segments, which are listed once all have them, and offered as HLS,
//! Low-Latency HLS and DASH. The index is on disk with them, so that after a restart the sequence goes on.

mod index;
mod layout;
pub(crate) mod listing;
mod marks;
mod mpd;
mod piece;
mod playlist;
pub(crate) mod publication;
pub(crate) mod ranges;
pub(crate) mod run;
mod segmenter;
pub(crate) mod serve;
mod sound;
mod subtitles;
mod version_1;
mod view;
mod writer;
mod wvtt;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

use lamina_model::Error;
use lamina_model::settings::{Clock, HlsOutput};
use parking_lot::Mutex;
use tokio::sync::watch;

use self::index::Index;
use self::run::Run;
use self::segmenter::Segmenter;
use self::view::View;
use crate::destination::Destination;
use crate::encoder::EncoderLease;
use crate::place::Place;

/// One folder, which an output shares with the one that replaces it.
struct Presentation {
    folder: PathBuf,
    /// It is held while the disk is written, so requests read `views` instead.
    index: Mutex<Index>,
    views: watch::Receiver<Arc<View>>,
}

impl Presentation {
    fn view(&self) -> Arc<View> {
        self.views.borrow().clone()
    }
}

/// Those in use.
pub struct Presentations {
    root: PathBuf,
    open: Mutex<BTreeMap<PathBuf, Weak<Presentation>>>,
}

impl Presentations {
    pub fn new(root: PathBuf) -> Self {
        Self { root, open: Mutex::default() }
    }

    fn open(&self, channel: &str, output: &str) -> Result<Arc<Presentation>, Error> {
        let (folder, mut open) = (self.root.join(channel).join(output), self.open.lock());
        open.retain(|_, presentation| presentation.strong_count() > 0);
        if let Some(presentation) = open.get(&folder).and_then(Weak::upgrade) {
            return Ok(presentation);
        }
        let index = Index::load(&folder).map_err(Error::conflict)?;
        let views = index.views.subscribe();
        let presentation = Arc::new(Presentation { folder: folder.clone(), index: index.into(), views });
        open.insert(folder, Arc::downgrade(&presentation));
        Ok(presentation)
    }
}

pub fn start(
    settings: &HlsOutput,
    encoders: &[EncoderLease],
    place: &Place,
    presentations: &Presentations,
) -> Result<(Arc<Run>, Vec<Destination>), Error> {
    let run = Run::open(settings, encoders, place, presentations.open(place.channel_name, place.name)?);
    let start = |(rendition, encoder): (usize, &EncoderLease)| {
        let (run, streams) = (run.clone(), encoder.streams());
        Destination::start(place.channel.clock == Clock::Manual, move |health, _| {
            Ok(Box::new(Segmenter::new(run.clone(), rendition, streams.clone(), health.clone())?))
        })
    };
    let destinations = encoders.iter().enumerate().map(start).collect::<Result<_, _>>()?;
    Ok((run, destinations))
}
