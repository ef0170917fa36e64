//! Opens a multiviewer's sources, and draws all the words that it may need.

use lamina_device::upload_tile;
use lamina_engine::{Layout, Multiviewer, Player, Warning};
use lamina_gpu::Picture;
use lamina_graphics::Typesetter;
use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Drawing};
use lamina_model::settings::{Align, Invalid, MultiviewerSource, Rgba, Source, TextBackground, TextSource};
use lamina_model::status::Alarm;
use lamina_model::time::Span;

use crate::graphic::typesetter;
use crate::opener::Opener;

const WARNINGS: [(Warning, &str); 4] = [
    (Warning::NoSignal, "NO SIGNAL"),
    (Warning::Alarm(Alarm::Black), "BLACK"),
    (Warning::Alarm(Alarm::Freeze), "FREEZE"),
    (Warning::Alarm(Alarm::Silence), "SILENCE"),
];

pub fn layout_of(source: &MultiviewerSource, raster: &Raster) -> Result<Layout, Invalid> {
    Layout::new(source, raster).ok_or_else(|| {
        let least = Layout::LEAST_PX;
        Invalid::new("tiles", format!("would each be under {least} pixels wide or high; use fewer, other columns, or a larger channel"))
    })
}

pub(crate) fn open(
    opener: &Opener,
    source: &MultiviewerSource,
    open_feed: impl Fn(&Source) -> Result<Player<Picture>, Error>,
) -> Result<Player<Picture>, Error> {
    let layout = layout_of(source, &opener.raster)?;
    let size_px = Some(f64::from(layout.label_size()[1]) * 0.62);
    let plain = TextSource { size_px, weight: 700, wrap: false, ..TextSource::default() };
    let amber = TextBackground { color: Rgba([245, 180, 40, 255]), fill: true, ..TextBackground::default() };
    let warning = TextSource { color: Rgba([0, 0, 0, 255]), background: amber, ..plain.clone() };
    let black = TextBackground { color: Rgba([0, 0, 0, 215]), ..amber };
    let time = TextSource { background: black, align: Align::Center, ..plain.clone() };
    let [labels, warnings, times] = [plain, warning, time]
        .map(|style| typesetter(opener.sources.measures.media(), &style, opener.raster.height));
    let (mut labels, mut warnings, mut badges, mut tiles) = (labels?, warnings?, Vec::new(), Vec::new());
    for (warning, words) in WARNINGS {
        badges.extend(
            draw_words(opener, &mut warnings, words, layout.badge_size())?.map(|badge| (warning, badge)),
        );
    }
    let (mut times, mut letters) = (times?, Vec::new());
    for letter in "0123456789:".chars() {
        letters.extend(
            draw_words(opener, &mut times, &letter.to_string(), layout.letter_size())?
                .map(|drawn| (letter, drawn)),
        );
    }
    for (index, tile) in source.tiles.iter().enumerate() {
        let player = match &tile.source {
            // One channel that is gone must not take the whole wall with it, as after a restart.
            Source::Route(route) => opener.route(route, true),
            feed => open_feed(feed),
        };
        let player = player.map_err(|error| error.under(format!("tiles[{index}].source")))?;
        tiles.push((player, draw_words(opener, &mut labels, &tile.label(), layout.label_size())?));
    }
    let alarm_after = Span::from_seconds(opener.settings.alarm_after_s);
    Ok(Player::Multiviewer(Box::new(Multiviewer::new(source, layout, tiles, badges, letters, alarm_after))))
}

fn draw_words(
    opener: &Opener,
    style: &mut Typesetter,
    words: &str,
    size: [u32; 2],
) -> Result<Option<Content<Picture>>, Error> {
    Ok(Drawing::of(
        size,
        None,
        upload_tile(&opener.device.device, style.draw(words, size)).map_err(Error::Internal)?,
    ))
}
