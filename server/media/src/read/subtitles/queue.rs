//! The subtitles of a file or a feed that have been read and are not yet over.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use lamina_model::captions::Cue;
use lamina_model::language::Language;
use lamina_model::subtitles::{ShownSubtitles, SubtitlePicture, stacked};
use lamina_model::time::SourceTime;
use parking_lot::Mutex;

/// Beyond either the oldest go, as they must for a feed that nobody plays.
const MOST_ENTRIES: usize = 2048;
const MOST_BYTES: usize = 64 << 20;
const MOST_TRACK_CHANGES: usize = 64;

pub(in crate::read) enum Content {
    Text(Cue),
    Picture(Arc<SubtitlePicture>),
}

impl Content {
    fn cue(&self) -> Option<&Cue> {
        if let Self::Text(cue) = self { Some(cue) } else { None }
    }

    fn picture(&self) -> Option<&Arc<SubtitlePicture>> {
        if let Self::Picture(picture) = self { Some(picture) } else { None }
    }
}

struct Entry {
    language: Option<Language>,
    during: Range<SourceTime>,
    content: Content,
}

#[derive(Default)]
struct State {
    /// The languages that there are from each time on. The first also holds before its time.
    tracks: VecDeque<(SourceTime, Vec<Option<Language>>)>,
    entries: VecDeque<Entry>,
}

/// It has one track for each language. Clones share it.
#[derive(Clone, Default)]
pub struct SubtitleQueue(Arc<Mutex<State>>);

impl SubtitleQueue {
    pub(in crate::read) fn set_tracks(&self, from: SourceTime, languages: Vec<Option<Language>>) {
        let tracks = &mut self.0.lock().tracks;
        if tracks.back().is_none_or(|(_, known)| *known != languages) {
            tracks.drain(..tracks.len().saturating_sub(MOST_TRACK_CHANGES));
            tracks.push_back((from, languages));
        }
    }

    pub(in crate::read) fn add(
        &self,
        language: Option<Language>,
        during: Range<SourceTime>,
        content: Content,
    ) {
        let entries = &mut self.0.lock().entries;
        entries.push_back(Entry { language, during, content });
        let sizes =
            entries.iter().rev().map(|it| it.content.picture().map_or(0, |picture| picture.pixels.len()));
        let totals = sizes.scan(0, |total, size| {
            *total += size;
            Some(*total)
        });
        let kept = totals.take(MOST_ENTRIES).take_while(|&total| total <= MOST_BYTES).count();
        entries.drain(..entries.len() - kept);
    }

    /// All that the track has been given so far is over by then.
    pub(in crate::read) fn erase(&self, language: Option<Language>, time: SourceTime) {
        self.0.lock().entries.retain_mut(|entry| {
            if entry.language == language {
                entry.during.end = entry.during.end.min(time);
            }
            !entry.during.is_empty()
        });
    }

    pub fn forget_before(&self, time: SourceTime) {
        self.0.lock().entries.retain(|entry| entry.during.end > time);
    }

    pub fn shown_at(&self, time: SourceTime) -> Vec<ShownSubtitles> {
        let State { tracks, entries } = &*self.0.lock();
        let now = tracks.iter().rfind(|(from, _)| *from <= time).or(tracks.front());
        let shown = |&language: &Option<Language>| {
            let up = entries.iter().filter(|it| it.language == language && it.during.contains(&time));
            ShownSubtitles {
                language,
                is_sidecar: false,
                is_named: false,
                cues: stacked(up.clone().filter_map(|it| it.content.cue())),
                pictures: up.filter_map(|it| it.content.picture()).cloned().collect(),
                coming: Vec::new(),
            }
        };
        now.iter().flat_map(|(_, languages)| languages).map(shown).collect()
    }

    /// The start of a stretch, and each time within it at which something may change.
    pub(in crate::read) fn edges(&self, stretch: Range<SourceTime>) -> BTreeSet<SourceTime> {
        let State { tracks, entries } = &*self.0.lock();
        let of_entries = entries.iter().flat_map(|entry| [entry.during.start, entry.during.end]);
        let all = of_entries.chain(tracks.iter().map(|(from, _)| *from));
        all.filter(|time| stretch.contains(time)).chain([stretch.start]).collect()
    }
}

#[cfg(test)]
mod tests {
    use lamina_model::time::Span;

    use super::*;

    #[test]
    fn a_queue_that_nobody_reads_keeps_only_the_newest() {
        let (queue, at) = (SubtitleQueue::default(), |ms| SourceTime::at(Span::millis(ms)));
        let (size, pixels) = ((1024, 1024), vec![0; 1 << 20]);
        let picture =
            Arc::new(SubtitlePicture { screen: size, position: (0, 0), size, pixels, palette: vec![] });
        queue.set_tracks(at(0), vec![None]);
        (0..100).for_each(|ms| queue.add(None, at(ms)..at(ms + 1), Content::Picture(picture.clone())));
        assert_eq!([35, 36, 99].map(|ms| queue.shown_at(at(ms))[0].pictures.len()), [0, 1, 1]);
    }
}
