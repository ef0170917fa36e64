//! From a source's settings to the module that opens it. What playlists and schedules ask for gets a thread of its own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_common::{about, within};
use lamina_engine::{
    Feed, Length, Lengths, LoadRequest, Loader, Measuring, Opened, Player, Tap, Ticket, length_of, trimmed,
};
use lamina_gpu::Picture;
use lamina_library::PromptLengths;
use lamina_media::Priority;
use lamina_model::Error;
use lamina_model::marks::Place;
use lamina_model::settings::{
    Channel, Cue, FileSource, Layer, PlaylistSource, Source, StreamSource, Transition,
};
use lamina_model::time::{Span, WallTime};

use crate::feed::{check_hosts, inspect};
use crate::opener::Opener;
use crate::sources::Sources;
use crate::{bars, file, graphic, multiviewer, page, playlist, resume};

/// A feed that nobody is there to be refused for waits no longer for its fallback.
const FALLBACK_WITHIN: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct ItemLoader {
    sources: Arc<Sources>,
    place: Arc<(String, Channel, Tap, Layer)>,
    /// Kept between items, and while the layer shows something other than a file.
    _priority: Priority,
}

impl Opener<'_> {
    pub fn source(&self, source: &Source) -> Result<Player<Picture>, Error> {
        match source {
            Source::Color(source) => Ok(Player::Color(source.color)),
            Source::Bars(_) => Ok(Player::Bars(bars::draw(&self.device.device, &self.raster)?)),
            Source::File(file) => self.file(file, file.in_s),
            Source::Text(text) => graphic::text(self, text),
            Source::Gradient(gradient) => graphic::gradient(self, gradient),
            Source::Html(source) => page::open(self, source),
            Source::Stream(stream) => self.feed(stream, Span::ZERO, true),
            Source::Playlist(playlist) => self.playlist_from(playlist, None),
            Source::Multiviewer(wall) => multiviewer::open(self, wall, |tile| self.source(tile)),
            Source::Route(route) => self.route(route, false),
            Source::Replay(replay) => self.replay(replay, None, Span::ZERO),
        }
    }

    pub fn file(&self, source: &FileSource, start_s: f64) -> Result<Player<Picture>, Error> {
        file::open(self, source, start_s)
    }

    /// From its start, or from the item `id`.
    pub fn playlist_from(&self, source: &PlaylistSource, id: Option<&str>) -> Result<Player<Picture>, Error> {
        playlist::open(self, source, self.loader(), id)
    }

    /// A finite one is played from `start`. Unless it `needs_fallback`, one that does not open is left to be tried again.
    fn feed(
        &self,
        source: &StreamSource,
        start: Span,
        needs_fallback: bool,
    ) -> Result<Player<Picture>, Error> {
        check_hosts(source)?;
        let open =
            |fallback| if needs_fallback { self.source(fallback) } else { self.fallback_in_time(fallback) };
        let (fallback, error) = match source.fallback.as_deref().map(open).transpose() {
            Ok(fallback) => (fallback, None),
            Err(error) if needs_fallback => return Err(error.under("fallback")),
            Err(error) => (None, Some(error.to_string())),
        };
        let supply = self.sources.feeds.tune(
            (source, start),
            &self.device,
            self.clock,
            (self.channel, self.into),
            (self.other_tracks(), self.priority.clone()),
        )?;
        let feed = Feed::new(supply, source.clone(), fallback).retrying_fallback(self.loader(), error);
        let inspector = inspect::start(source, &self.device.device, self.raster.rate)?;
        Ok(Player::Feed(Box::new(feed.inspected_by(inspector))))
    }

    fn fallback_in_time(&self, fallback: &Source) -> Result<Player<Picture>, Error> {
        let (place, fallback) = (self.item_loader(), fallback.clone());
        let opened = within("open", FALLBACK_WITHIN, move || place.opener()?.source(&fallback));
        opened.unwrap_or_else(|| Err(Error::conflict("it has not opened yet")))
    }

    /// For a scene in preview.
    pub fn off_air(&self, source: &Source) -> Result<Player<Picture>, Error> {
        source.page().map_or_else(|| self.source(source), |page| page::open_cued(self, page, &[]))
    }

    pub fn cued(&self, cue: &Cue) -> Result<Player<Picture>, Error> {
        match (&cue.source, cue.position_s) {
            (Source::File(file), Some(position_s)) => {
                self.file(file, position_s).map_err(|error| error.under("source"))
            }
            (Source::Html(page), _) => {
                page::open_cued(self, page, &cue.calls).map_err(|error| error.under("source"))
            }
            (source, _) => self.source_after(source, None, Span::ZERO),
        }
    }

    /// `elapsed` after it was at `place`, or at its start. One that would be over is opened at its end.
    pub fn source_after(
        &self,
        source: &Source,
        place: Option<&Place>,
        elapsed: Span,
    ) -> Result<Player<Picture>, Error> {
        match source {
            Source::Playlist(settings) => {
                let playlist = playlist::open_at(self, settings, self.loader(), |request| {
                    request.go_on(place, elapsed, &self.sources.measures.cached(), self.raster.rate);
                    Ok(())
                });
                Ok(Player::Playlist(Box::new(playlist?)))
            }
            Source::File(file) if place.is_some() || elapsed > Span::ZERO => {
                resume::file_after(self, file, place, elapsed)
            }
            Source::Stream(stream) => self.feed(stream, elapsed, false),
            Source::Replay(replay) => {
                let at = if let Some(&Place::File { position_s }) = place { Some(position_s) } else { None };
                self.replay(replay, at.map(|seconds| WallTime::at(Span::from_seconds(seconds))), elapsed)
            }
            _ => self.source(source),
        }
    }

    pub fn loader(&self) -> Arc<dyn Loader<Picture>> {
        Arc::new(self.item_loader())
    }

    fn item_loader(&self) -> ItemLoader {
        let place = Arc::new((self.channel.to_owned(), self.settings.clone(), self.into, self.look.clone()));
        ItemLoader { sources: self.sources.clone(), place, _priority: self.priority.clone() }
    }

    /// A source that another is to follow, `offset` into it.
    pub fn item(
        &self,
        source: &Source,
        transition: &Transition,
        offset: Span,
    ) -> (Length, Result<Opened<Picture>, Error>) {
        let opener = Opener { item_due: self.item_due.or(Some(Instant::now())), ..self.clone() };
        let lengths = self.sources.measures.cached();
        let source = &*trimmed(source, &lengths);
        let title = source.file().and_then(|file| lengths.facts(file)?.name());
        let player = opener.source_after(source, None, offset);
        // Only now, since opening notices a remote file that has changed.
        let length = length_of(source, &lengths, self.raster.rate);
        let opened = player.map(|player| {
            let ready = self.transition(transition).unwrap_or_else(|error| {
                let _about = about::layer(self.channel, self.into.layer());
                tracing::warn!(%error, "a transition cannot be played, so it is a cut");
                Default::default()
            });
            Opened { length, title, ready: Ok((player, ready)) }
        });
        (length, opened)
    }
}

impl ItemLoader {
    fn opener(&self) -> Result<Opener<'_>, Error> {
        let (channel, settings, into, look) = &*self.place;
        Ok(Opener::new(&self.sources, (channel, settings), *into)?.shown_as(look, 0))
    }
}

fn failed(length: Length, error: Error) -> Opened<Picture> {
    let reason = if let Error::Invalid(invalid) = error { invalid.reason } else { error.to_string() };
    Opened { length, title: None, ready: Err(reason) }
}

impl Loader<Picture> for ItemLoader {
    fn open(&self, request: &LoadRequest, due_in: Span) -> Ticket<Opened<Picture>> {
        let (place, request) = (self.clone(), request.clone());
        let due = Instant::now() + Duration::from_secs_f64(due_in.seconds().max(0.0));
        let open = move || {
            let source = request.source.as_ref().expect("one without needs no opening");
            match place.opener() {
                Ok(opener) => {
                    let opener = Opener { item_due: Some(due), ..opener };
                    let (length, opened) = opener.item(source, &request.transition, request.offset());
                    opened.unwrap_or_else(|error| failed(length, error))
                }
                Err(error) => failed(Length::Unknown, error),
            }
        };
        let opened = self.sources.workers.run(open);
        Box::new(move || match opened.try_recv() {
            Err(flume::TryRecvError::Disconnected) => Some(failed(
                Length::Unknown,
                Error::Internal("it could not be opened; the server's log says why".into()),
            )),
            opened => opened.ok(),
        })
    }

    fn measure(&self, job: Measuring) {
        let measures = self.sources.measures.clone();
        self.sources.workers.run(move || job(&PromptLengths::new(measures)));
    }
}
