//! A file's tracks, decoded on demand.

use lamina_model::picture::PictureFormat;
use lamina_model::settings::Reading;
use lamina_model::sound::Sound;
use lamina_model::status::VideoFacts;
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{SourceTime, Span};

use super::MediaFile;
use super::audio::AudioDecoder;
use super::codec::Lookahead;
use super::demux::Demuxer;
use super::fields::TimedPicture;
use super::packets::{Next, Packets};
use super::reuse::Setup;
use super::video::VideoDecoder;
use crate::Error;

pub(super) struct Decoders {
    packets: Packets,
    video: Option<VideoDecoder>,
    audio: Vec<AudioDecoder>,
    /// For each slot, whether it has been read to its end.
    ended: Vec<bool>,
    /// Decoded, and not yet taken.
    sounds: Vec<Sound>,
    /// The last that were taken.
    subtitles: Option<Vec<ShownSubtitles>>,
    /// Why a file that has sound plays without it.
    no_sound: Option<Error>,
}

impl Decoders {
    /// Gives pictures from a little before `start`.
    pub fn open(
        file: &MediaFile,
        reading: &Reading,
        mut packets: Packets,
        start: SourceTime,
    ) -> Result<Self, Error> {
        let has_clip = packets.demuxer.tracks[0].is_video && !packets.demuxer.is_image();
        let first = if has_clip { packets.peek(0)? } else { None };
        let tracks = &packets.demuxer.tracks;
        let lookahead = match file.growth {
            _ if packets.demuxer.is_image() => Lookahead::Still,
            Some(_) => Lookahead::None,
            None => Lookahead::Any,
        };
        let can_reuse =
            first.as_ref().is_some_and(|first| Setup::of(&first.track, 1, &first.packet).is_some());
        if file.decoding.opens_too_often(packets.demuxer.duration, can_reuse) {
            file.decoding.choose(tracks[0].demand(), false);
        }
        let track = first.as_ref().map_or(&tracks[0], |first| &first.track);
        let packet = first.as_ref().map(|first| &first.packet);
        let open_video = || VideoDecoder::new(track, reading, (&file.decoding, lookahead), packet);
        let mut video = track.is_video.then(open_video).transpose()?;
        if let Some(video) = &mut video {
            video.skip_before = start - Span::millis(100);
        }
        let (audio, no_sound) =
            match tracks.iter().filter(|track| !track.is_video).map(AudioDecoder::new).collect() {
                Ok(audio) => (audio, None),
                Err(error) if video.is_some() => (Vec::new(), Some(error)),
                Err(error) => return Err(error),
            };
        if no_sound.is_some() {
            packets.leave_out_sound();
        }
        Ok(Self { ended: vec![false], packets, video, audio, sounds: Vec::new(), subtitles: None, no_sound })
    }

    pub fn video_facts(&self, format: &PictureFormat) -> Option<VideoFacts> {
        self.video.as_ref().map(|video| video.facts(format))
    }

    pub fn demuxer(&self) -> &Demuxer {
        &self.packets.demuxer
    }

    pub fn leave_decoder(&self) -> bool {
        self.video.as_ref().is_some_and(VideoDecoder::leaves_decoder)
    }

    pub fn next_picture(&mut self) -> Result<Option<TimedPicture>, Error> {
        let Some(video) = &mut self.video else { return Ok(None) };
        loop {
            let picture = video.receive();
            if picture.is_some() || self.ended[0] {
                return Ok(picture);
            }
            match self.packets.next(0, None)? {
                Next::Packet(packet) => video.send(Some(&packet))?,
                // Sound goes on for so long that the picture must be over.
                Next::NotYet | Next::End => {
                    self.ended[0] = true;
                    video.send(None)?;
                }
            }
        }
    }

    /// Decodes sound up to `time`. Returns where it ends, if all of the main sound ends before that.
    pub fn decode_sound(&mut self, time: SourceTime) -> Result<Option<SourceTime>, Error> {
        self.audio.resize_with(self.packets.sound_tracks(), AudioDecoder::default);
        self.ended.resize(1 + self.audio.len(), false);
        for (track, decoder) in (1..).zip(&mut self.audio) {
            while !self.ended[track] && decoder.end.is_none_or(|end| end < time.sample()) {
                let sounds = match self.packets.next(track, Some(time))? {
                    Next::Packet(packet) => decoder.decode(Some(&packet)),
                    Next::NotYet => break,
                    Next::End => {
                        self.ended[track] = true;
                        decoder.decode(None)
                    }
                };
                // Sound stamped far ahead is damage, and would never be taken.
                let is_near =
                    |sound: &Sound| sound.start - time.sample() < Span::millis(3_600_000).to_samples();
                self.sounds.extend(sounds.into_iter().filter(is_near));
            }
        }
        let main =
            || self.audio.iter().zip(&self.ended[1..]).filter(|(decoder, _)| !decoder.is_for_other_track());
        let has_ended = main().all(|(_, &ended)| ended);
        let end = main().filter_map(|(decoder, _)| decoder.end).max().unwrap_or(0);
        Ok(has_ended.then(|| SourceTime::at(Span::samples(end))))
    }

    /// Removes the decoded sound that lies before `end`, and returns the part of it from `start` on.
    pub fn take_sound(&mut self, start: SourceTime, end: SourceTime) -> Vec<Sound> {
        let mut taken = Vec::new();
        self.sounds.retain_mut(|sound| {
            sound.take_before(start.sample());
            taken.extend(Some(sound.take_before(end.sample())).filter(|part| !part.samples.is_empty()));
            !sound.samples.is_empty()
        });
        taken
    }

    /// What is up from each time on, wherever that changes from `start` to `end`.
    pub fn take_subtitles(
        &mut self,
        start: SourceTime,
        end: SourceTime,
    ) -> Result<Vec<(SourceTime, Vec<ShownSubtitles>)>, Error> {
        self.packets.read_subtitles_to(end)?;
        let Some(queue) = self.packets.demuxer.subtitles() else { return Ok(Vec::new()) };
        queue.forget_before(start);
        let shown = queue.edges(start..end).into_iter().map(|time| (time, queue.shown_at(time)));
        Ok(shown.filter(|(_, now)| self.subtitles.replace(now.clone()).as_ref() != Some(now)).collect())
    }

    /// The latest thing that could not be decoded, which is then forgotten.
    pub fn take_fault(&mut self) -> Option<Error> {
        let video = self.video.as_mut().and_then(|video| video.fault.take());
        let audio = self.audio.iter_mut().filter_map(|audio| audio.fault.take()).last();
        let container = std::mem::take(&mut self.packets.demuxer.damaged)
            .then(|| Error::new("parts of it cannot be read"));
        video.or(audio).or(container)
    }

    pub fn take_sound_fault(&mut self) -> Option<Error> {
        self.no_sound.take()
    }
}
