//! What a source's sound tracks are for, besides its main one: other languages, and audio description.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_model::language::Language;
use lamina_model::sound::OtherTrack;

/// More are not decoded.
const MOST_OTHER_TRACKS: usize = 16;
/// Some broadcasters mark audio description only by a code of its own.
pub(super) const DESCRIPTION_CODES: [&str; 2] = ["qad", "nar"];

/// Whether other tracks are to be decoded. Clones share it, so it can be turned on while a source plays.
#[derive(Clone, Default)]
pub struct OtherTracks(Arc<AtomicBool>);

impl OtherTracks {
    pub fn wanted() -> Self {
        Self(Arc::new(true.into()))
    }

    pub fn are_wanted(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set_wanted(&self, are_wanted: bool) {
        self.0.store(are_wanted, Ordering::Relaxed);
    }

    /// Whether any other clone is left.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// Of a container's tag, or of one like `pt-BR` in HLS.
pub(super) fn language_of(tag: &str) -> Option<Language> {
    match &*tag.split('-').next()?.to_ascii_lowercase() {
        "und" => None,
        code if DESCRIPTION_CODES.contains(&code) => None,
        // FFmpeg's name for QuickTime's Swedish.
        "sve" => Language::of("swe"),
        code => Language::of_tag(code),
    }
}

/// Subtitles keep their script and their region.
pub(super) fn subtitle_language_of(tag: &str) -> Option<Language> {
    Some(language_of(tag)?.with_subtags_of(tag))
}

pub(super) fn is_same_language(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || language_of(a).is_some_and(|language| language_of(b) == Some(language))
}

/// Of the `candidates`, the best first, those that add something to the `main` sound and to each other.
pub(super) fn choose_others<T>(
    main: OtherTrack,
    candidates: impl Iterator<Item = (OtherTrack, T)>,
) -> Vec<(OtherTrack, T)> {
    let mut chosen: Vec<(OtherTrack, T)> = Vec::new();
    for (track, candidate) in candidates {
        let mut known = chosen.iter().map(|(other, _)| other);
        let describes_main = track.is_description
            && track.language.zip(main.language).is_none_or(|(own, main)| own == main)
            && !known.clone().any(|other| other.has_main_language);
        let is_like = |other: &OtherTrack| {
            (other.language, other.is_description) == (track.language, track.is_description)
        };
        if (track.language.is_some() || describes_main) && !is_like(&main) && !known.any(is_like) {
            chosen.push((OtherTrack { has_main_language: describes_main, ..track }, candidate));
        }
    }
    chosen.truncate(MOST_OTHER_TRACKS);
    chosen
}
