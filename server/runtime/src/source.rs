//! From a source's settings to a player that is ready for air.

mod assets;
mod bars;
mod feed;
mod graphic;
mod intake;
mod loader;
mod multiviewer;
mod playlist;
mod reel;
mod resume;
mod route;
mod sequence;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lamina_engine::{Clip, Player, Tap};
use lamina_gpu::Picture;
use lamina_media::read_subtitles;
use lamina_model::captions::Subtitles;
use lamina_model::format::Raster;
use lamina_model::settings::{Channel, Clock, Cue, FileSource, Invalid, Layer, Source, is_svg};
use lamina_model::time::Span;

pub(crate) use self::assets::{check_stinger, read_lut};
pub(crate) use self::feed::{Feeds, check_hosts};
pub(crate) use self::graphic::{TitlesByChannel, check_svg, frames_ahead, template, tile, typesetter};
pub(crate) use self::intake::copy;
pub(crate) use self::multiviewer::layout_of;
pub(crate) use self::reel::{check_loop, try_out};
pub(crate) use self::route::{Link, Router, no_channel};
pub(crate) use self::sequence::list as list_sequence;
use crate::folder::refuse;
use crate::library::Claim;
use crate::runtime::Shared;
use crate::{Error, Folder, OpenDevice};

/// Opens things for one place.
#[derive(Clone)]
pub(crate) struct Opener<'a> {
    shared: &'a Arc<Shared>,
    settings: Channel,
    device: Arc<OpenDevice>,
    raster: Raster,
    clock: Clock,
    channel: &'a str,
    /// The layer, or its cue.
    into: Tap,
    /// Another source is to follow on from it, so a file lasts as long as its picture.
    is_item: bool,
    /// The layer that graphics are drawn for.
    look: Layer,
    /// When they are expected on air, if that is known.
    frame: u64,
}

impl<'a> Opener<'a> {
    pub fn new(
        shared: &'a Arc<Shared>,
        (channel, settings): (&'a str, &Channel),
        into: Tap,
    ) -> Result<Self, Error> {
        let device = shared.devices.of(settings)?;
        let (raster, clock, settings) = (settings.raster(), settings.clock, settings.clone());
        Ok(Self {
            shared,
            settings,
            device,
            raster,
            clock,
            channel,
            into,
            is_item: false,
            look: Layer::default(),
            frame: 0,
        })
    }

    pub fn shown_as(self, layer: &Layer, frame: u64) -> Self {
        Self {
            look: Layer { rect: layer.rect, fit: layer.fit, crop: layer.crop, ..Layer::default() },
            frame,
            ..self
        }
    }

    pub fn for_cue(&self, layer: u32) -> Self {
        Self { into: Tap::Cue(layer), ..self.clone() }
    }

    fn claim(&self, real_paths: Vec<PathBuf>) -> Claim {
        let place = match self.into {
            Tap::Layer(number) | Tap::Next(number) | Tap::Cue(number) => format!(" for layer {number}"),
            Tap::Channel => String::new(),
        };
        self.shared.claims.claim_for(format!("channel `{}` has it open{place}", self.channel), real_paths)
    }

    pub fn source(&self, source: &Source) -> Result<Player<Picture>, Error> {
        match source {
            Source::Color(source) => Ok(Player::Color(source.color)),
            Source::Bars(_) => Ok(Player::Bars(bars::draw(&self.device.device, &self.raster)?)),
            Source::File(file) => self.file(file, file.in_s),
            Source::Text(text) => self.text(text),
            Source::Gradient(gradient) => self.gradient(gradient),
            Source::Html(page) => self.page(page),
            Source::Stream(stream) => feed::open(self, stream),
            Source::Playlist(playlist) => self.playlist_from(playlist, None),
            Source::Multiviewer(multiviewer) => self.multiviewer(multiviewer),
            Source::Route(route) => {
                self.shared.router.open(route, (self.channel, self.into), self.device.id())
            }
        }
    }

    pub fn cued(&self, cue: &Cue) -> Result<Player<Picture>, Error> {
        match (&cue.source, cue.position_s) {
            (Source::File(file), Some(position_s)) => {
                self.file(file, position_s).map_err(|error| error.under("source"))
            }
            (source, _) => self.source_after(source, None, Span::ZERO),
        }
    }

    pub fn file(&self, file: &FileSource, start_s: f64) -> Result<Player<Picture>, Error> {
        if is_svg(&file.path) {
            return self.svg(file);
        }
        let mut fill = reel::open(self, file, start_s)?;
        self.add_subtitles(&mut fill, file)?;
        let Some(path) = &file.key_path else { return Ok(Player::Clip(Box::new(fill))) };
        // One still picture can be the key of a whole clip.
        let key = self.pictures(&key_of(file, path), start_s).or_else(|error| {
            self.pictures(&FileSource { folder: file.folder, ..FileSource::at(path) }, 0.0)
                .ok()
                .filter(|key| key.duration().is_none())
                .ok_or(error)
        });
        Ok(Player::Keyed(Box::new([fill, key.map_err(|error| error.of_field("key_path"))?])))
    }

    /// A sidecar that was only found, and not asked for, never keeps its clip off air.
    fn add_subtitles(&self, clip: &mut Clip<Picture>, file: &FileSource) -> Result<(), Error> {
        let folder = self.shared.folder(file.folder);
        let read = |path: &str| subtitles(folder, path);
        if let Some(path) = &file.subtitles_path {
            clip.set_subtitles(Ok(
                read(path).map_err(|invalid| Error::from(invalid).of_field("subtitles_path"))?
            ));
            return Ok(());
        }
        let beside = ["vtt", "srt"]
            .map(|extension| Path::new(&file.path).with_extension(extension).to_string_lossy().into_owned());
        if let Some(path) = beside.iter().find(|path| folder.find(path).is_ok()) {
            clip.set_subtitles(read(path).map_err(|invalid| invalid.reason));
        }
        Ok(())
    }

    /// A file that must have a picture.
    fn pictures(&self, file: &FileSource, start_s: f64) -> Result<Clip<Picture>, Error> {
        let clip = reel::open(self, file, start_s)?;
        if clip.picture().is_none() {
            return Err(no_picture(&file.path).into());
        }
        Ok(clip)
    }
}

/// Played in step with its fill.
pub(crate) fn key_of(fill: &FileSource, path: &str) -> FileSource {
    let FileSource { folder, looped, in_s, out_s, growing, sequence, scan, .. } = *fill;
    FileSource { folder, looped, in_s, out_s, growing, sequence, scan, ..FileSource::at(path) }
}

pub(crate) fn subtitles(folder: &Folder, path: &str) -> Result<Subtitles, Invalid> {
    read_subtitles(&folder.find(path)?)
        .map_err(|error| refuse(path, format!("cannot be used as subtitles: {error}")))
}

pub(crate) fn no_picture(path: &str) -> Invalid {
    refuse(path, "does not start with a picture; name a clip or a still")
}
