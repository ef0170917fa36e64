//! The rendition that has the picture. Sounds and subtitles from other playlists are placed by its clock.

use lamina_model::time::{SourceTime, Span};

use super::subtitles::SubtitleRenditions;
use crate::Error;
use crate::read::demux::Demuxer;
use crate::read::tracks::Coded;

/// Sound that lands this near to where it left off is in the same part as the picture.
const NEAR: Span = Span::millis(1000);
/// How far the picture is read on, in case it is about to break as well.
const MOST_WAIT: Span = Span::millis(3000);
/// Further apart than this, the two have no clock in common.
const MOST_APART: Span = Span::millis(60_000);

pub(super) struct Picture {
    pub demuxer: Demuxer,
    pub read_to: Option<SourceTime>,
    pub has_ended: bool,
    pub subtitles: Option<SubtitleRenditions>,
}

impl Picture {
    pub fn read(&mut self) -> Result<Option<Coded>, Error> {
        let coded = self.demuxer.read()?;
        self.read_to = coded.as_ref().and_then(Coded::decode_time).max(self.read_to);
        self.has_ended = coded.is_none();
        if let Some((subtitles, coded)) = self.subtitles.as_mut().zip(coded.as_ref()) {
            subtitles.follow(&self.demuxer, coded);
        }
        Ok(coded)
    }

    pub fn is_ahead_of(&self, sound_to: Option<SourceTime>) -> bool {
        self.has_ended || sound_to < self.read_to
    }

    /// Where a part of a sound begins, given its first timestamp and where that sound left off. `None` if the picture
    /// must first be read on.
    pub fn place_sound(&self, stamped: Span, sound_to: Option<SourceTime>) -> Option<SourceTime> {
        let read_to = self.read_to.or(self.has_ended.then_some(SourceTime::ZERO))?;
        let (lands, from) = (self.demuxer.locate(stamped), sound_to.unwrap_or(read_to));
        let has_waited = sound_to.is_none() || self.has_ended || read_to - from > MOST_WAIT;
        let is_sure = has_waited || (read_to > from && (lands - from).abs() < NEAR);
        is_sure.then_some(if (lands - from).abs() < MOST_APART { lands } else { from })
    }
}
