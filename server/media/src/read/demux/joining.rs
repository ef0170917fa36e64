//! Opens a stream's next part, and places it on the timeline.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ffmpeg_next::Dictionary;
use ffmpeg_next::format::context::Input;
use lamina_model::time::Span;

use super::probing::find_streams;
use super::{Demuxer, start_of};
use crate::Error;
use crate::read::choice::Choice;
use crate::read::parts::{Join, Parts};
use crate::read::tracks::Track;

/// If a part starts this far from the end of the one before, the clock has run on.
const RUNS_ON: RangeInclusive<Span> = Span::millis(-300)..=Span::millis(2000);
/// A feed stands still while a later part is probed.
const PROBE_LATER_PART_US: &str = "300000";

impl Demuxer {
    /// Once a part has been read to its end. Says whether there is another. One with nothing to play is passed over.
    pub fn next_part(&mut self) -> Result<bool, Error> {
        let Some(parts) = self.parts.clone() else { return Ok(false) };
        let mut is_break = false;
        while let Some(join) = parts.go_on()? {
            is_break |= join == Join::Break;
            match self.open_part(&parts) {
                Ok((input, tracks)) => {
                    self.join(input, tracks, is_break);
                    return Ok(true);
                }
                Err(_) => self.damaged = true,
            }
        }
        Ok(false)
    }

    fn open_part(&self, parts: &Parts) -> Result<(Input, Vec<Track>), Error> {
        let options = [("analyzeduration", PROBE_LATER_PART_US), ("fpsprobesize", "0")];
        let options = Dictionary::from_iter(options.into_iter().filter(|_| self.choice.is_feed));
        let mut input = parts.input(options, false)?;
        let declared = find_streams(&mut input)?;
        // An advert seldom has the program's number, or its languages.
        let [same, any] =
            [self.program, self.choice.program].map(|program| Choice { program, ..self.choice.clone() });
        let usual_sound = |choice: &Choice| Choice { audio_track: None, ..choice.clone() };
        let tracks = (same.tracks(&input, &declared))
            .or_else(|_| usual_sound(&same).tracks(&input, &declared))
            .or_else(|_| any.tracks(&input, &declared))
            .or_else(|_| Choice { program: None, ..usual_sound(&any) }.tracks(&input, &declared))?;
        Ok((input, tracks))
    }

    /// It is placed by a kind of track that both parts have, the picture if possible.
    fn join(&mut self, input: Input, tracks: Vec<Track>, is_break: bool) {
        let starts = [true, false].map(|is_video| start_of(&tracks, is_video));
        let start = starts[0].or(starts[1]).unwrap_or_default();
        let (start, end) = (starts.into_iter().zip(self.ends).find_map(|(start, end)| start.zip(end)))
            .map_or((start, self.read_to()), |(start, end)| (start, Some(end)));
        let by_clock = self.locate(start);
        self.joined_at = end.filter(|&end| is_break || !RUNS_ON.contains(&(by_clock - end)));
        let follow = |track: Track| {
            // A picture that goes on keeps its decoder, and so needs no key frame.
            let goes_on = |old: &&Arc<Track>| {
                self.joined_at.is_none()
                    && old.is_video
                    && (old.id, old.codec_name) == (track.id, track.codec_name)
            };
            let old = self.playing.iter().map(|(_, old)| old).find(goes_on).cloned();
            (track.index, old.unwrap_or_else(|| Track { origin: self.tracks[0].origin, ..track }.into()))
        };
        (self.playing, self.input, self.ends) = (tracks.into_iter().map(follow).collect(), input, [None; 2]);
        self.keep_to_tracks();
        self.choose_subtitles(self.joined_at.unwrap_or(by_clock));
        self.place(start, self.joined_at.unwrap_or(by_clock));
    }
}
