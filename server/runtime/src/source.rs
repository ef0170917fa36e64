//! From a source's settings to a player that is ready for air.

mod bars;
mod reel;
mod sequence;

use lamina_engine::Player;
use lamina_gpu::Picture;
use lamina_model::format::Raster;
use lamina_model::settings::Source;

pub(crate) use reel::open as open_file;

use crate::Error;
use crate::runtime::Shared;

pub(crate) fn open(
    shared: &Shared,
    source: Option<&Source>,
    raster: &Raster,
) -> Result<Player<Picture>, Error> {
    match source {
        None => Ok(Player::Empty),
        Some(Source::Color(source)) => Ok(Player::Color(source.color)),
        Some(Source::Bars(_)) => Ok(Player::Bars(bars::draw(&shared.device, raster)?)),
        Some(Source::File(file)) => open_file(shared, file, file.in_s),
    }
    .map_err(|error| error.under("source"))
}
