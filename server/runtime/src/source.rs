//! From a source's settings to a player that is ready for air.

mod bars;
mod feed;
mod reel;
mod sequence;

use lamina_engine::Player;
use lamina_gpu::Picture;
use lamina_model::format::Raster;
use lamina_model::settings::Source;

pub(crate) use reel::{open as open_file, upload};

use crate::Error;
use crate::runtime::Shared;

pub(crate) fn open(
    shared: &Shared,
    source: Option<&Source>,
    raster: &Raster,
) -> Result<Player<Picture>, Error> {
    source
        .map_or(Ok(Player::Empty), |source| player(shared, source, raster))
        .map_err(|error| error.under("source"))
}

fn player(shared: &Shared, source: &Source, raster: &Raster) -> Result<Player<Picture>, Error> {
    match source {
        Source::Color(source) => Ok(Player::Color(source.color)),
        Source::Bars(_) => Ok(Player::Bars(bars::draw(&shared.device, raster)?)),
        Source::File(file) => open_file(shared, file, file.in_s),
        Source::Stream(stream) => feed::open(shared, stream, raster),
    }
}
