//! Keeps open what scenes need off air, whatever has closed it: a take that has used it, a restart, or a change of format.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_device::OpenDevice;
use lamina_edits::{open_off_air, signal};
use lamina_engine::{OpenedLayers, Player, Tap};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::events::Change;
use lamina_model::settings::{Channel, Gallery, Source};
use lamina_sources::{Opener, Sources};

use crate::stage::Stage;

const RETRY_AFTER: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Opened {
    layers: OpenedLayers<Picture>,
    feeds: Vec<(Source, Player<Picture>)>,
    error: Option<Error>,
}

pub(crate) struct OffAirWork {
    sources: Arc<Sources>,
    /// What all was opened for.
    place: Option<(Channel, Arc<OpenDevice>)>,
    /// The feeds that this gallery keeps.
    feeds: (Arc<Gallery>, Vec<Source>),
    /// With the scene in preview that it is for.
    running: Option<(Option<String>, flume::Receiver<Opened>)>,
    failed_at: Option<Instant>,
}

impl OffAirWork {
    pub fn new(sources: Arc<Sources>) -> Self {
        Self { sources, place: None, feeds: Default::default(), running: None, failed_at: None }
    }

    pub fn refresh(&mut self, stage: &mut Stage) {
        let is_in_place = |(settings, device): &(Channel, _)| {
            signal(settings) == signal(stage.settings()) && Arc::ptr_eq(device, &stage.device)
        };
        if !self.place.as_ref().is_some_and(is_in_place) {
            (self.place, self.running) = (Some((stage.settings().clone(), stage.device.clone())), None);
            stage.engine.off_air.close_all();
        }
        if !Arc::ptr_eq(&self.feeds.0, &stage.gallery.saved) {
            (self.feeds, self.failed_at) =
                ((stage.gallery.saved.clone(), stage.gallery.saved.kept_feeds()), None);
            stage.engine.off_air.feeds.retain(|(source, _)| self.feeds.1.contains(source));
        }
        // One that hangs is left behind as soon as another scene is wanted.
        self.running.take_if(|(scene, _)| *scene != stage.gallery.switcher.preview);
        if let Some((_, running)) = &self.running {
            let opened = match running.try_recv() {
                Err(flume::TryRecvError::Empty) => return,
                opened => opened.unwrap_or(Opened {
                    error: Some(Error::Internal("the server's log says why".into())),
                    ..Opened::default()
                }),
            };
            (self.running, self.failed_at) = (None, opened.error.is_some().then(Instant::now));
            stage.add_to_preview(opened.layers);
            stage
                .engine
                .off_air
                .feeds
                .extend(opened.feeds.into_iter().filter(|(source, _)| self.feeds.1.contains(source)));
            note_error(stage, opened.error.map(|error| error.to_string()));
        }
        let layers = stage.gallery_draft().lacking();
        if layers.is_empty() && stage.engine.off_air.feeds.len() == self.feeds.1.len() {
            note_error(stage, None);
        } else if self.failed_at.is_none_or(|at| at.elapsed() > RETRY_AFTER) {
            let is_open =
                |feed: &&Source| stage.engine.off_air.feeds.iter().any(|(source, _)| source == *feed);
            let feeds = Vec::from_iter(self.feeds.1.iter().filter(|feed| !is_open(feed)).cloned());
            let (sources, name, settings) =
                (self.sources.clone(), stage.name.clone(), stage.settings().clone());
            let running = stage.workers.run(move || {
                let mut opened = Opened::default();
                for feed in feeds {
                    match Opener::new(&sources, (&name, &settings), Tap::Preview)
                        .and_then(|opener| opener.source(&feed))
                    {
                        Ok(player) => opened.feeds.push((feed, player)),
                        Err(error) => opened.error = Some(error),
                    }
                }
                match open_off_air((&sources, (&name, &settings)), &layers) {
                    Ok(layers) => Opened { layers, ..opened },
                    Err(error) => Opened { error: Some(error), ..opened },
                }
            });
            self.running = Some((stage.gallery.switcher.preview.clone(), running));
        }
    }
}

fn note_error(stage: &mut Stage, error: Option<String>) {
    if stage.gallery.error != error {
        stage.gallery.error = error;
        stage.tell(Change::SwitcherChanged { resource: stage.gallery.status() });
    }
}
