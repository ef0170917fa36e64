//! From a source's settings to a player that is ready for air.

mod assets;
mod bars;
mod feed;
mod reel;
mod route;
mod sequence;

use lamina_engine::{Clip, Player, Tap};
use lamina_gpu::Picture;
use lamina_model::format::Raster;
use lamina_model::settings::{FileSource, Source};

pub(crate) use self::assets::read_lut;
pub(crate) use self::reel::upload;
pub(crate) use self::route::{Link, Router};
use crate::Error;
use crate::folder::refuse;
use crate::runtime::Shared;

/// Opens things for one place.
pub(crate) struct Opener<'a> {
    pub shared: &'a Shared,
    pub raster: Raster,
    pub channel: &'a str,
    /// The layer, or its cue.
    pub into: Tap,
}

impl Opener<'_> {
    pub fn source(&self, source: &Source) -> Result<Player<Picture>, Error> {
        match source {
            Source::Color(source) => Ok(Player::Color(source.color)),
            Source::Bars(_) => Ok(Player::Bars(bars::draw(&self.shared.device, &self.raster)?)),
            Source::File(file) => self.file(file, file.in_s),
            Source::Stream(stream) => feed::open(self, stream),
            Source::Route(route) => self.shared.router.open(route, (self.channel, self.into)),
        }
    }

    pub fn file(&self, file: &FileSource, start_s: f64) -> Result<Player<Picture>, Error> {
        let fill = reel::open(self.shared, file, start_s)?;
        let Some(path) = &file.key_path else { return Ok(Player::Clip(Box::new(fill))) };
        let FileSource { looped, in_s, out_s, growing, sequence, scan, .. } = *file;
        let in_step = FileSource { looped, in_s, out_s, growing, sequence, scan, ..FileSource::at(path) };
        // One still picture can be the key of a whole clip.
        let key = self.pictures(&in_step, start_s).or_else(|error| {
            self.pictures(&FileSource::at(path), 0.0).ok().filter(|key| key.duration().is_none()).ok_or(error)
        });
        Ok(Player::Keyed(Box::new([fill, key.map_err(|error| error.of_field("key_path"))?])))
    }

    /// A file that must have a picture.
    fn pictures(&self, file: &FileSource, start_s: f64) -> Result<Clip<Picture>, Error> {
        let clip = reel::open(self.shared, file, start_s)?;
        if clip.picture().is_none() {
            return Err(refuse(&file.path, "does not start with a picture; name a clip or a still").into());
        }
        Ok(clip)
    }
}
