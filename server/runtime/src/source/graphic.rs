//! Opens the sources that are drawn. Each has a thread that draws, and a player that only asks and looks.

mod easel;
mod page;
mod page_worker;
mod scroll;
mod still;
mod titles;

use std::sync::Arc;

use lamina_engine::{Graphic, Player, View};
use lamina_gpu::{Device, Picture};
use lamina_graphics::{Bitmap, Gradient, Template, Typesetter, Wording, is_font_file, svg};
use lamina_model::format::Raster;
use lamina_model::scene::Tile;
use lamina_model::settings::{
    Clock, FileSource, Fit, GradientSource, HtmlSource, Invalid, Layer, TextSource,
};
use lamina_model::time::{Span, WallTime};

use self::easel::Drawn;
pub(crate) use self::page::frames_ahead;
use self::scroll::Scrolling;
use self::still::{Still, Words};
pub(crate) use self::titles::{Titles, TitlesByChannel};
use super::Opener;
use crate::Error;
use crate::clock::WallClock;
use crate::folder::{Folder, refuse};
use crate::library::walk;

/// Anything that is shown larger is drawn at this size, and scaled.
const MOST_SIDE: f64 = 8192.0;

pub(crate) fn tile(device: &Device, bitmap: Option<Bitmap>) -> Drawn {
    let tile = |bitmap: Bitmap| {
        Ok(Tile::new(device.picture(bitmap.format(), |buffer| bitmap.copy_to(buffer))?, bitmap.at))
    };
    bitmap.map(tile).transpose().map_err(|error: lamina_gpu::Error| error.to_string())
}

pub(crate) fn typesetter(media: &Folder, source: &TextSource, height: u32) -> Result<Typesetter, Invalid> {
    let named = source.font.as_deref().filter(|font| is_font_file(font)).map(|path| media.find(path));
    let named = named.transpose().map_err(|invalid| Invalid::new("font", invalid.reason))?;
    let own_fonts = || {
        let mut found = Vec::new();
        walk(media.root(), "", &mut |path, _| {
            found.extend(is_font_file(&path).then(|| media.find(&path).ok()).flatten())
        });
        found.sort();
        found
    };
    Typesetter::new(source, height, || named.map_or_else(own_fonts, |file| vec![file]))
        .map_err(|reason| Invalid::new("font", reason))
}

/// With the checks that its data must pass.
pub(crate) fn template(media: &Folder, source: &HtmlSource) -> Result<Template, Invalid> {
    let Some(path) = &source.path else { return Ok(Template::default()) };
    media.find(path)?;
    Template::read(path, &media.finder()).map_err(|reason| refuse(path, reason))
}

pub(crate) fn check_svg(file: &FileSource) -> Result<(), Invalid> {
    if file.key_path.is_some() || file.sequence.is_some() {
        return Err(refuse(&file.path, "is an SVG, which takes no key_path and no sequence"));
    }
    Ok(())
}

/// In square pixels, of the whole picture before it is cropped. Without an `aspect` it fills the layer's `rect`.
fn shown_size(look: &Layer, aspect: Option<f64>, raster: &Raster) -> [u32; 2] {
    let Layer { rect, crop, fit, .. } = look;
    let width = rect.width * f64::from(raster.width) * raster.pixel_width()
        / (1.0 - crop.left - crop.right).max(1e-3);
    let height = rect.height * f64::from(raster.height) / (1.0 - crop.top - crop.bottom).max(1e-3);
    let size = match (aspect, fit) {
        (None, _) | (_, Fit::Stretch) => [width, height],
        (Some(aspect), Fit::Cover) => [width.max(height * aspect), height.max(width / aspect)],
        (Some(aspect), _) => [width.min(height * aspect), height.min(width / aspect)],
    };
    size.map(|side| (side * (MOST_SIDE / size[0].max(size[1])).min(1.0)).round().max(1.0) as u32)
}

/// Puts the system clock's steps into channel time, as the schedule does. The manual clock has none.
#[derive(Clone)]
struct Steps(Option<Arc<WallClock>>);

impl Steps {
    fn is_manual(&self) -> bool {
        self.0.is_none()
    }

    fn origin(&self, view: &View) -> WallTime {
        view.origin
            + self.0.as_ref().map_or(Span::ZERO, |clock| Span::from_seconds(clock.step().as_secs_f64()))
    }
}

impl Opener<'_> {
    fn steps(&self) -> Steps {
        Steps((self.clock == Clock::Realtime).then(|| self.shared.clock.clone()))
    }

    /// The frame that it is expected on, as far as that is known now.
    fn first_view(&self) -> View<'static> {
        let (epoch, rate) = (self.settings.epoch.unwrap_or_default(), self.raster.rate);
        let now = (self.clock == Clock::Realtime).then(|| rate.frame_at(self.shared.clock.since(epoch)) + 1);
        let frame = self.frame.max(now.unwrap_or(0));
        View {
            frame,
            rate,
            fields: self.raster.fields().len(),
            origin: epoch.into(),
            paused: false,
            looks: None,
        }
    }

    pub(super) fn text(&self, source: &TextSource) -> Result<Player<Picture>, Error> {
        let mut typesetter = typesetter(&self.shared.media, source, self.raster.height)?;
        let device = self.device.device.clone();
        let graphic: Result<Box<dyn Graphic<Picture>>, String> = if let Some(scroll) = source.scroll {
            Scrolling::start(self, typesetter, &source.text, scroll).map(|it| Box::new(it) as _)
        } else {
            let wording = Wording::new(source);
            let titles = wording.needs_programs().then(|| self.shared.titles.of(self.channel));
            let draw = move |text: &str, size| tile(&device, typesetter.draw(text, size));
            Still::start(self, Some(Words { wording, titles }), None, draw).map(|it| Box::new(it) as _)
        };
        Ok(Player::Graphic(
            graphic.map_err(|reason| Invalid::new("text", format!("cannot be drawn: {reason}")))?,
        ))
    }

    pub(super) fn gradient(&self, source: &GradientSource) -> Result<Player<Picture>, Error> {
        let (gradient, device) = (Gradient::new(source), self.device.device.clone());
        let draw = move |_: &str, size| {
            let picture = device.picture(gradient.format(size), |buffer| gradient.draw(size, buffer));
            Ok(Some(Tile::new(picture.map_err(|error| error.to_string())?, [0; 2])))
        };
        Ok(Player::Graphic(Box::new(
            Still::start(self, None, None, draw).map_err(|reason| Invalid::new("", reason))?,
        )))
    }

    pub(super) fn svg(&self, file: &FileSource) -> Result<Player<Picture>, Error> {
        check_svg(file)?;
        let (real, cannot) = (self.shared.folder(file.folder).find(&file.path)?, |reason| {
            refuse(&file.path, format!("cannot be played: {reason}"))
        });
        let ([width, height], claim) = (svg::measure(&real).map_err(cannot)?, self.claim(vec![real]));
        let device = self.device.device.clone();
        let draw = move |_: &str, size| tile(&device, svg::draw(&claim[0], size)?);
        Ok(Player::Graphic(Box::new(
            Still::start(self, None, Some((width / height).into()), draw).map_err(cannot)?,
        )))
    }
}
