//! Cuts one rendition into segments and parts: on the channel's own count, so that all renditions agree, and at splices.
//! The first rendition also makes the subtitles, and the sound where that has segments of its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_media::{Packet, Streams};
use lamina_model::encoding::Encoding;

use super::layout::{Track, ticks};
use super::marks::{SpliceTags, Tags};
use super::piece::Piece;
use super::run::Run;
use super::sound::SoundTrack;
use super::subtitles::SubtitleTrack;
use super::writer::TrackWriter;
use crate::breaks::TimedSplice;
use crate::health::Health;
use crate::interleave::Interleaver;
use crate::sink::{SideData, Sink};

pub(super) struct Segmenter {
    run: Arc<Run>,
    rendition: usize,
    streams: Streams,
    health: Arc<Health>,
    /// For the sound that is in the picture's segments.
    interleaver: Interleaver,
    picture: TrackWriter,
    sounds: Vec<SoundTrack>,
    subtitles: Vec<SubtitleTrack>,
    current: Option<Current>,
    /// They wait for their sound, which its codec delays.
    cut: VecDeque<Piece>,
    /// Those whose frames are still in the encoder.
    splices: Vec<Arc<TimedSplice>>,
    tags: SpliceTags,
}

/// The piece that is being made.
struct Current {
    /// The first frames of its segment and of itself.
    segment: u64,
    start: u64,
    latest_picture: u64,
    starts_with_key_frame: bool,
    tags: Tags,
}

fn writers(run: &Run, rendition: usize, streams: &Streams) -> Result<(TrackWriter, Vec<SoundTrack>), String> {
    let (mut encoding, is_mp4) = (run.encodings[rendition].clone(), run.is_mp4());
    let (streams_with_picture, apart) = match run.settings.has_sound_apart() {
        true => (streams.only(0), std::mem::take(&mut encoding.tracks)),
        false => (streams.clone(), Vec::new()),
    };
    let sound = |(index, track): (usize, Track)| {
        let writer = TrackWriter::new(track, streams.only(1 + index), &encoding, is_mp4);
        writer.map(|writer| SoundTrack::new(writer, run.timeline.rate))
    };
    let sounds =
        Track::sounds(&apart, is_mp4).into_iter().enumerate().map(sound).collect::<Result<_, _>>()?;
    let picture = Track::picture(rendition, &encoding, is_mp4, run.settings.segment_s);
    Ok((TrackWriter::new(picture, streams_with_picture, &encoding, is_mp4)?, sounds))
}

impl Segmenter {
    pub fn new(
        run: Arc<Run>,
        rendition: usize,
        streams: Streams,
        health: Arc<Health>,
    ) -> Result<Self, String> {
        let (picture, sounds) = writers(&run, rendition, &streams)?;
        let Encoding { tracks, .. } = &run.encodings[rendition];
        let interleaver = Interleaver::new(tracks.len() - sounds.len());
        let subtitles =
            if rendition == 0 { SubtitleTrack::all(&run.settings, run.timeline.rate) } else { Vec::new() };
        let (current, cut, splices, tags) = Default::default();
        Ok(Self {
            run,
            rendition,
            streams,
            health,
            interleaver,
            picture,
            sounds,
            subtitles,
            current,
            cut,
            splices,
            tags,
        })
    }

    fn write(&mut self, packet: Packet) -> Result<(), String> {
        if packet.is_video() {
            self.cut_before(packet.frame(), packet.is_key_frame())?;
        }
        // Otherwise it is sound from before the first picture.
        if self.current.is_some() { self.picture.write(packet) } else { Ok(()) }
    }

    fn cut_before(&mut self, frame: u64, is_key: bool) -> Result<(), String> {
        let length = self.run.timeline.segment_frames;
        // MP4 would stretch the last picture over a long gap, so its tracks begin again.
        let is_far = |current: &Current| frame.abs_diff(current.latest_picture) > length;
        if is_key && self.run.is_mp4() && self.current.as_ref().is_some_and(is_far) {
            (self.picture, self.sounds) = writers(&self.run, self.rendition, &self.streams)?;
            (self.current, self.cut) = Default::default();
        }
        let splices: Vec<_> = self.splices.extract_if(.., |splice| is_key && splice.frame <= frame).collect();
        let is_due = self.current.as_ref().is_none_or(|current| current.segment / length != frame / length);
        let starts_segment = is_key && (is_due || !splices.is_empty());
        // Parts end on their frames even where pictures were shed, so that all renditions have the same.
        while let Some((current, part_frames)) = self.current.as_ref().zip(self.run.part_frames)
            && current.start + part_frames + u64::from(starts_segment) <= frame
        {
            self.end_piece(current.start + part_frames, false)?;
        }
        if starts_segment {
            self.end_piece(frame, true)?;
            self.begin_segment(frame, &splices);
        }
        if let Some(current) = &mut self.current {
            current.starts_with_key_frame |= is_key && frame == current.start;
            current.latest_picture = current.latest_picture.max(frame);
        }
        Ok(())
    }

    fn begin_segment(&mut self, frame: u64, splices: &[Arc<TimedSplice>]) {
        // It counts as running from its first frame, or after a fault from its first segment.
        if self.health.status().error.is_none() {
            self.health.count_bytes(0);
        }
        let tags = self.tags.next(frame, splices, self.run.timeline, self.run.encodings[0].key_frames);
        // Now, so that a standby has heard of them by the time that it lists its own segment.
        if !tags.own.is_empty() {
            self.run.presentation.index.lock().closings.note(&tags.own);
        }
        self.current = Some(Current {
            segment: frame,
            start: frame,
            latest_picture: frame,
            starts_with_key_frame: true,
            tags,
        });
    }

    fn end_piece(&mut self, end: u64, ends_segment: bool) -> Result<(), String> {
        let (Some(current), rate) = (&mut self.current, self.run.timeline.rate) else { return Ok(()) };
        let start = std::mem::replace(&mut current.start, end);
        let span = |timescale| ticks(rate, start, timescale)..ticks(rate, end, timescale);
        let mut picture = self.picture.cut(start..end, span)?;
        picture.is_independent = std::mem::take(&mut current.starts_with_key_frame);
        let (segment, tags) = (current.segment, std::mem::take(&mut current.tags));
        let mut piece = Piece { segment, frames: start..end, ends_segment, tags, chunks: vec![picture] };
        self.subtitles.iter_mut().for_each(|track| track.cut(&mut piece));
        self.cut.push_back(piece);
        Ok(())
    }

    /// Those whose sound has come.
    fn hand_in(&mut self) -> Result<(), String> {
        while self.cut.front().is_some_and(|piece| self.sounds.iter().all(|it| it.covers(&piece.frames)))
            && let Some(mut piece) = self.cut.pop_front()
        {
            for sound in &mut self.sounds {
                piece.chunks.push(sound.cut(piece.frames.clone())?);
            }
            let bytes = piece.chunks.iter().map(|chunk| chunk.bytes.len()).sum();
            self.run.arrive(self.rendition, piece)?;
            if !self.run.cannot_write.load(Ordering::Relaxed) {
                self.health.count_bytes(bytes);
            }
        }
        Ok(())
    }
}

impl Sink for Segmenter {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        match packet.track().checked_sub(1).and_then(|index| self.sounds.get_mut(index)) {
            Some(sound) => sound.push(packet),
            None => self.interleaver.push(Some(packet)).into_iter().try_for_each(|it| self.write(it))?,
        }
        self.hand_in()
    }

    fn side_data(&mut self, side_data: &SideData) {
        if self.run.settings.scte35 {
            self.tags.begin(&side_data.breaks);
            self.splices.extend(side_data.splices.iter().cloned());
        }
        let tracks = &side_data.words.subtitles;
        self.run.has_had_subtitles.fetch_or(!tracks.is_empty(), Ordering::Relaxed);
        self.subtitles.iter_mut().for_each(|track| track.add(side_data.frame, tracks));
    }

    /// The piece that was being made is dropped: it is live, and nobody will ask for it.
    fn finish(&mut self) -> Result<(), String> {
        self.run.clean_up();
        Ok(())
    }
}
