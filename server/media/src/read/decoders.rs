//! A file's tracks, decoded on demand.

use lamina_model::settings::Reading;
use lamina_model::sound::Sound;
use lamina_model::time::{SourceTime, Span};

use super::MediaFile;
use super::audio::AudioDecoder;
use super::codec::Lookahead;
use super::demux::Demuxer;
use super::packets::{Next, Packets};
use super::video::{TimedPicture, VideoDecoder};
use crate::Error;

pub(super) struct Decoders {
    packets: Packets,
    video: Option<VideoDecoder>,
    audio: Vec<AudioDecoder>,
    /// For each track, whether it has been read to its end.
    ended: Vec<bool>,
    /// Decoded, and not yet taken.
    sounds: Vec<Sound>,
    /// Why a file that has sound plays without it.
    no_sound: Option<Error>,
}

impl Decoders {
    /// Decodes from a little before `from`, and gives pictures from a little before `start`.
    pub fn open(
        file: &MediaFile,
        reading: &Reading,
        from: SourceTime,
        start: SourceTime,
    ) -> Result<Self, Error> {
        let packets = Packets::open(file, reading.audio_track.as_ref(), from)?;
        let Demuxer { tracks, origin, .. } = &packets.demuxer;
        let lookahead = match file.growth {
            _ if packets.demuxer.is_image() => Lookahead::Still,
            Some(_) => Lookahead::None,
            None => Lookahead::Any,
        };
        if file.decoding.opens_too_often(packets.demuxer.duration) {
            file.decoding.choose(tracks[0].pixel_rate(), false);
        }
        let open_video = |track| VideoDecoder::new(track, *origin, reading, (&file.decoding, lookahead));
        let mut video = tracks.iter().find(|track| track.is_video).map(open_video).transpose()?;
        if let Some(video) = &mut video {
            video.skip_before = start - Span::millis(100);
        }
        let (audio, no_sound) = match AudioDecoder::for_tracks(tracks, *origin) {
            Ok(audio) => (audio, None),
            Err(error) if video.is_some() => (Vec::new(), Some(error)),
            Err(error) => return Err(error),
        };
        let mut decoders =
            Self { ended: vec![false; tracks.len()], packets, video, audio, sounds: Vec::new(), no_sound };
        if decoders.no_sound.is_some() {
            decoders.packets.keep_only_first_track();
        }
        Ok(decoders)
    }

    pub fn demuxer(&self) -> &Demuxer {
        &self.packets.demuxer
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

    /// Decodes sound up to `time`. Returns where it ends, if every track ends before that.
    pub fn decode_sound(&mut self, time: SourceTime) -> Result<Option<SourceTime>, Error> {
        let first = usize::from(self.video.is_some());
        for (track, decoder) in (first..).zip(&mut self.audio) {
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
        let has_ended = self.ended[first..][..self.audio.len()].iter().all(|&ended| ended);
        let end = self.audio.iter().filter_map(|decoder| decoder.end).max().unwrap_or(0);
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
