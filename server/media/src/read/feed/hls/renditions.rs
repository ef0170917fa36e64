//! Reads a picture and sounds that come in playlists of their own, in the order of their times.

use std::time::{Duration, Instant};

use lamina_model::time::SourceTime;

use super::other_rendition::OtherRendition;
use super::picture::Picture;
use super::subtitles::SubtitleRenditions;
use crate::Error;
use crate::read::OtherTracks;
use crate::read::demux::Demuxer;
use crate::read::feed::{FeedCue, Tracks};
use crate::read::tracks::Coded;

/// How long the rest is held up for another language: less than a feed has decoded ahead. Tests read without a clock, on
/// machines that may be busy.
const WAIT_FOR_OTHERS: Duration = Duration::from_millis(if cfg!(test) { 2000 } else { 150 });
/// The same at the start, while nothing is on air yet.
const FIRST_WAIT_FOR_OTHERS: Duration = Duration::from_secs(2);

struct MainSound {
    demuxer: Demuxer,
    read_to: Option<SourceTime>,
    /// It has begun a part that has yet to be placed.
    is_unplaced: bool,
    has_ended: bool,
}

impl MainSound {
    /// Its next packet, if it is behind the picture.
    fn read(&mut self, picture: &Picture) -> Result<Option<Coded>, Error> {
        while !self.has_ended && picture.is_ahead_of(self.read_to) {
            if self.is_unplaced {
                let Some(start) = picture.place_sound(self.demuxer.first_timestamp(), self.read_to) else {
                    break;
                };
                self.demuxer.start_at(start);
                self.is_unplaced = false;
            }
            if let Some(coded) = self.demuxer.read_in_part()? {
                self.read_to = coded.end().max(self.read_to);
                return Ok(Some(coded));
            }
            self.is_unplaced = self.demuxer.next_part()?;
            self.has_ended = !self.is_unplaced;
        }
        Ok(None)
    }
}

pub(super) struct Renditions {
    picture: Picture,
    /// Unless the picture's rendition has it.
    sound: Option<MainSound>,
    others: Vec<OtherRendition>,
    when: OtherTracks,
    has_begun: bool,
}

impl Renditions {
    pub fn new(
        picture: Demuxer,
        sound: Option<Demuxer>,
        (others, when): (Vec<OtherRendition>, OtherTracks),
        subtitles: Option<SubtitleRenditions>,
    ) -> Self {
        let sound =
            sound.map(|demuxer| MainSound { demuxer, read_to: None, is_unplaced: true, has_ended: false });
        let picture = Picture { demuxer: picture, read_to: None, has_ended: false, subtitles };
        Self { picture, sound, others, when, has_begun: false }
    }

    fn main_sound(&self) -> &Demuxer {
        self.sound.as_ref().map_or(&self.picture.demuxer, |sound| &sound.demuxer)
    }

    fn read_other(&mut self) -> Option<Coded> {
        let now = self.picture.read_to?;
        if self.when.are_wanted() {
            self.others.iter_mut().for_each(|other| other.start_if_due(now));
        }
        let deadline = Instant::now() + if self.has_begun { WAIT_FOR_OTHERS } else { FIRST_WAIT_FOR_OTHERS };
        let coded = self.others.iter_mut().find_map(|other| other.read(&self.picture, deadline));
        self.has_begun |= coded.is_none();
        coded
    }
}

impl Tracks for Renditions {
    fn read(&mut self) -> Result<Option<Coded>, Error> {
        loop {
            let sound = match (self.read_other(), &mut self.sound) {
                (None, Some(main)) => main.read(&self.picture)?,
                (other, _) => other,
            };
            if sound.is_some() || self.picture.has_ended {
                return Ok(sound);
            }
            if let Some(coded) = self.picture.read()? {
                return Ok(Some(coded));
            }
        }
    }

    fn has_track(&self, is_video: bool) -> bool {
        if is_video { &self.picture.demuxer } else { self.main_sound() }.has_track(is_video)
    }

    fn last_sound_jump(&self) -> Option<SourceTime> {
        self.main_sound().last_sound_jump()
    }

    fn take_cues(&mut self) -> Vec<FeedCue> {
        self.picture.demuxer.take_cues()
    }
}
