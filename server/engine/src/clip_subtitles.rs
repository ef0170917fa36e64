//! A clip's subtitles: those of its sidecars, and those that come with its slices.

use std::collections::VecDeque;

use lamina_model::subtitles::{ShownSubtitles, SubtitleTrack};
use lamina_model::time::{SourceTime, TimelineTime};

#[derive(Default)]
pub(crate) struct ClipSubtitles {
    /// One for each language, after any whose language is not known.
    sidecars: Vec<SubtitleTrack>,
    /// They are from `subtitles_path`.
    are_named: bool,
    /// What the file's own tracks have up from each time on.
    embedded: VecDeque<(TimelineTime, Vec<ShownSubtitles>)>,
}

impl ClipSubtitles {
    /// The first of each language is kept.
    pub fn add_sidecar(&mut self, track: SubtitleTrack) {
        if self.sidecars.iter().all(|known| known.language != track.language) {
            self.sidecars.push(track);
            self.sidecars.sort_by_key(|track| track.language.is_some());
        }
    }

    pub fn set_named(&mut self, tracks: Vec<SubtitleTrack>) {
        (self.sidecars, self.are_named) = (Vec::new(), true);
        tracks.into_iter().for_each(|track| self.add_sidecar(track));
    }

    pub fn add_embedded(&mut self, changes: Vec<(TimelineTime, Vec<ShownSubtitles>)>) {
        self.embedded.extend(changes);
    }

    fn index_at(&self, time: TimelineTime) -> usize {
        self.embedded.partition_point(|(from, _)| *from <= time).saturating_sub(1)
    }

    pub fn forget_before(&mut self, time: TimelineTime) {
        self.embedded.drain(..self.index_at(time));
    }

    /// A sidecar wins over the file's own track. Without a `position` in the file, nothing is up.
    pub fn shown_at(&self, time: TimelineTime, position: Option<SourceTime>) -> Vec<ShownSubtitles> {
        let sidecars = self.sidecars.iter().map(|track| ShownSubtitles {
            is_named: self.are_named,
            ..track.shown_at(position.unwrap_or_default())
        });
        let embedded = self.embedded.get(self.index_at(time)).into_iter().flat_map(|(_, tracks)| tracks);
        let others = embedded.filter(|own| self.sidecars.iter().all(|it| it.language != own.language));
        let erased = |ShownSubtitles { language, is_sidecar, is_named, .. }| ShownSubtitles {
            language,
            is_sidecar,
            is_named,
            ..Default::default()
        };
        sidecars
            .chain(others.cloned())
            .map(|track| if position.is_some() { track } else { erased(track) })
            .collect()
    }
}
