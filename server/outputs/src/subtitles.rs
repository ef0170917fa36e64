//! Keeps a drawing of the subtitles that are up, for each track that an encoder burns in or sends as DVB. A subtitle is
//! drawn once, on the encoder's thread.

use lamina_graphics::{Bitmap, SubtitlePainter};
use lamina_media::SubtitlePage;
use lamina_model::encoding::Encoding;
use lamina_model::language::Language;
use lamina_model::subtitles::{ShownSubtitles, track_in};

use crate::burn::Overlay;
use crate::dvb_regions::region;

pub(crate) struct DrawnSubtitles {
    burnt: Option<Track>,
    /// `None` while nothing is up.
    pub overlay: Option<Overlay>,
    dvb: Vec<Track>,
    pub pages: Vec<SubtitlePage>,
}

impl DrawnSubtitles {
    pub fn new(encoding: &Encoding) -> Result<Self, String> {
        let raster = encoding.packing.raster;
        let track = |language, is_first, (width, height)| {
            let shape = encoding.packing.format().display_aspect();
            let painter = SubtitlePainter::new([width, height], shape, raster.first_field.is_some())?;
            Ok::<_, String>(Track { language, is_first, painter, shown: ShownSubtitles::default() })
        };
        let burnt =
            encoding.burn_subtitles.map(|language| track(language, true, (raster.width, raster.height)));
        let dvb = encoding.subtitles.iter().enumerate();
        let dvb = dvb.map(|(index, &language)| track(language, index == 0, encoding.subtitle_screen()));
        Ok(Self {
            burnt: burnt.transpose()?,
            overlay: None,
            dvb: dvb.collect::<Result<_, _>>()?,
            pages: vec![SubtitlePage::default(); encoding.subtitles.len()],
        })
    }

    /// For each picture, with its source's tracks.
    pub fn update(&mut self, encoding: &Encoding, tracks: &[ShownSubtitles]) {
        if let Some(bands) = self.burnt.as_mut().and_then(|track| track.draw_if_new(tracks)) {
            self.overlay = (!bands.is_empty()).then(|| Overlay::new(&bands, &encoding.packing));
        }
        for (track, page) in self.dvb.iter_mut().zip(&mut self.pages) {
            if let Some(bands) = track.draw_if_new(tracks) {
                *page = bands.iter().map(|band| region(band, encoding.subtitle_screen())).collect();
            }
        }
    }
}

struct Track {
    language: Language,
    is_first: bool,
    painter: SubtitlePainter,
    shown: ShownSubtitles,
}

impl Track {
    fn draw_if_new(&mut self, tracks: &[ShownSubtitles]) -> Option<Vec<Bitmap>> {
        let nothing = ShownSubtitles::default();
        let shown = track_in(tracks, self.language, self.is_first).unwrap_or(&nothing);
        ((&shown.cues, &shown.pictures) != (&self.shown.cues, &self.shown.pictures)).then(|| {
            self.shown = shown.clone();
            self.painter.draw(shown)
        })
    }
}
