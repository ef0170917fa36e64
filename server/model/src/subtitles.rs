//! Subtitles, as text or as pictures.

use std::sync::Arc;

use crate::captions::Cue;
use crate::language::Language;
use crate::time::{SourceTime, Span};

/// More cues than this at once would cover the picture.
const MOST_UP: usize = 16;
/// Time enough to load any CEA-608 caption of ordinary letters.
const NOTICE: Span = Span::millis(3000);

/// What one track of a source has up on a frame. It has no cues or pictures between its subtitles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShownSubtitles {
    /// `None` if the source does not say.
    pub language: Option<Language>,
    /// It is from a file beside the clip.
    pub is_sidecar: bool,
    /// That file is its source's `subtitles_path`.
    pub is_named: bool,
    pub cues: Vec<Cue>,
    pub pictures: Vec<Arc<SubtitlePicture>>,
    /// What a sidecar will put up next, if that is soon or follows closely on what is up.
    pub coming: Vec<Cue>,
}

/// A subtitle that came as a bitmap, as DVB's do.
#[derive(Debug, PartialEq, Eq)]
pub struct SubtitlePicture {
    /// The size of the screen that it was placed on, which stands for the whole picture.
    pub screen: (u32, u32),
    pub position: (u32, u32),
    pub size: (u32, u32),
    /// Row by row, each an index into the palette.
    pub pixels: Vec<u8>,
    /// sRGB with straight alpha.
    pub palette: Vec<[u8; 4]>,
}

/// The track for an output's language: that of `subtitles_path`, or else the one with the closest label, a sidecar's if
/// possible. One whose language is not known serves the output's first language only.
pub fn track_in(tracks: &[ShownSubtitles], language: Language, is_first: bool) -> Option<&ShownSubtitles> {
    let distance = |track: &ShownSubtitles| match track.language {
        Some(own) => own.distance_from(language),
        None => is_first.then_some([u8::MAX; 2]),
    };
    let suitable = tracks.iter().filter(|track| distance(track).is_some());
    suitable.min_by_key(|it| (!it.is_named, distance(it), !it.is_sidecar, it.language != Some(language)))
}

/// One of a sidecar file's cues.
#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    pub start: SourceTime,
    pub end: SourceTime,
    pub cue: Cue,
}

/// All that a sidecar file has in one language.
#[derive(Clone, Debug, PartialEq)]
pub struct SubtitleTrack {
    pub language: Option<Language>,
    /// In the order that they start.
    pub subtitles: Vec<Subtitle>,
}

impl SubtitleTrack {
    pub fn shown_at(&self, time: SourceTime) -> ShownSubtitles {
        let cues_at = |time| stacked(self.up_at(time).map(|subtitle| &subtitle.cue));
        let clear_at = self.up_at(time).map(|subtitle| subtitle.end).max().unwrap_or(time);
        let next = self.subtitles.get(self.begun_by(time)).filter(|next| next.start - NOTICE <= clear_at);
        ShownSubtitles {
            language: self.language,
            is_sidecar: true,
            is_named: false,
            cues: cues_at(time),
            pictures: Vec::new(),
            coming: next.map(|next| cues_at(next.start)).unwrap_or_default(),
        }
    }

    fn begun_by(&self, time: SourceTime) -> usize {
        self.subtitles.partition_point(|subtitle| subtitle.start <= time)
    }

    fn up_at(&self, time: SourceTime) -> impl Iterator<Item = &Subtitle> {
        /// More than begin during one cue of any real file, which keeps this quick for a long one.
        const LOOK_BACK: usize = 256;
        let begun = self.begun_by(time);
        self.subtitles[begun.saturating_sub(LOOK_BACK)..begun].iter().filter(move |it| time < it.end)
    }
}

/// Cues that are up together. Those in one place become one, with the earliest on top, and repeats are left out.
pub fn stacked<'a>(up: impl Iterator<Item = &'a Cue>) -> Vec<Cue> {
    let (up, mut cues) = (Vec::from_iter(up.take(MOST_UP)), Vec::<Cue>::new());
    for (_, &cue) in up.iter().enumerate().filter(|&(place, cue)| !up[..place].contains(cue)) {
        match cues.iter_mut().find(|known| known.settings == cue.settings) {
            Some(known) => known.text.extend(["\n", &cue.text]),
            None => cues.push(cue.clone()),
        }
    }
    cues
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_file_wins_and_then_the_closest_label() {
        // `+` marks a sidecar, `!` one that is named, and `?` an unknown language.
        let track = |text: &str| ShownSubtitles {
            language: Language::of_whole_tag(text.trim_end_matches(['+', '!'])),
            is_sidecar: text.ends_with(['+', '!']),
            is_named: text.ends_with('!'),
            ..Default::default()
        };
        for (tracks, wanted, is_first, expected) in [
            ("?+ fr", "fr", true, Some("fr")),
            ("? ?+ fr", "en", true, Some("?+")),
            ("?+ fr", "en", false, None),
            ("?! fr", "fr", true, Some("?!")),
            ("?! fr", "fr", false, Some("fr")),
            ("de! fr", "fr", true, Some("fr")),
            ("en en-GB+", "en", true, Some("en-GB+")),
            ("pt+ pt-PT+ pt-BR", "pt-BR", true, Some("pt-BR")),
            ("pt-PT+ pt", "pt-BR", true, Some("pt")),
            ("?+ pt-PT", "pt-BR", true, Some("pt-PT")),
            ("pt-BR pt", "pt", true, Some("pt")),
            ("zh-CN zh zh-TW", "zh-Hant", true, Some("zh-TW")),
        ] {
            let all = Vec::from_iter(tracks.split(' ').map(track));
            let chosen = track_in(&all, Language::of_whole_tag(wanted).unwrap(), is_first);
            assert_eq!(chosen.cloned(), expected.map(track), "{wanted} of {tracks}");
        }
    }
}
