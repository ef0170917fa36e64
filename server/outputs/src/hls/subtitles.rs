//! One language's subtitles, as WebVTT for HLS and in MP4 for DASH. It has a segment even where there are none.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use lamina_model::captions::Cue;
use lamina_model::language::Language;
use lamina_model::settings::{HlsOutput, SegmentType};
use lamina_model::subtitles::{ShownSubtitles, track_in};
use lamina_model::time::Rate;

use super::layout::{Kind, Label, SOLE_SUBTITLES, Track, ticks};
use super::piece::{Chunk, Piece, header_name};
use super::wvtt;
use crate::ts::stream_pts;

/// Which of a source's tracks it takes.
#[derive(Clone, Copy)]
enum Choice {
    /// Its language, and whether that is the output's first.
    Listed(Language, bool),
    /// That language if the source has it, and otherwise the source's preferred one.
    Any(Option<Language>),
}

pub(super) struct SubtitleTrack {
    choice: Choice,
    rate: Rate,
    plain: Track,
    /// With its header.
    mp4: Option<(Track, Arc<[u8]>)>,
    fragments: u32,
    /// Each with the frames that it was up for.
    cues: VecDeque<(Range<u64>, Cue)>,
    /// The frame at which cue times start.
    zero: Option<u64>,
}

impl SubtitleTrack {
    pub fn all(settings: &HlsOutput, rate: Rate) -> Vec<Self> {
        let is_mp4 = settings.segment_type() == SegmentType::Fmp4;
        if settings.subtitles.is_empty() {
            let tag = settings.subtitle_language.as_deref();
            let label = Label { language: tag.unwrap_or("und").into(), name: "Subtitles".into() };
            // DASH cannot add a track once a period has begun.
            let mp4 = (is_mp4 && tag.is_some()).then(|| "text".into());
            let choice = Choice::Any(tag.and_then(Language::of_whole_tag));
            return vec![Self::new(choice, label, (SOLE_SUBTITLES.into(), mp4), rate)];
        }
        let listed = |(index, language): (usize, Language)| {
            let (code, label) =
                (String::from(language), Label { language: language.tag(), name: language.name() });
            let ids = (format!("subtitles-{code}"), is_mp4.then(|| format!("text-{code}")));
            Self::new(Choice::Listed(language, index == 0), label, ids, rate)
        };
        settings.subtitles.iter().map(|track| track.language).enumerate().map(listed).collect()
    }

    fn new(choice: Choice, label: Label, (id, mp4_id): (String, Option<String>), rate: Rate) -> Self {
        let mp4 = mp4_id.map(|id| {
            let header = wvtt::header(Language::of_tag(&label.language));
            let track = Track {
                codecs: Some("wvtt".into()),
                header: Some(header_name(&id, &header)),
                timescale: wvtt::TIMESCALE,
                ..Track::text(id, Kind::Wvtt(label.clone()))
            };
            (track, header.into())
        });
        let plain = Track::text(id, Kind::WebVtt(label));
        Self { choice, rate, plain, mp4, fragments: 0, cues: VecDeque::new(), zero: None }
    }

    pub fn add(&mut self, frame: u64, tracks: &[ShownSubtitles]) {
        let own = match self.choice {
            Choice::Listed(language, is_first) => track_in(tracks, language, is_first),
            Choice::Any(language) => language.and_then(|it| track_in(tracks, it, true)).or(tracks.first()),
        };
        for cue in own.iter().flat_map(|own| &own.cues) {
            match self.cues.iter_mut().rfind(|(frames, known)| frames.end == frame && known == cue) {
                Some((frames, _)) => frames.end += 1,
                None => self.cues.push_back((frame..frame + 1, cue.clone())),
            }
        }
    }

    /// Adds its chunks. A cue that runs on is repeated in the next.
    pub fn cut(&mut self, piece: &mut Piece) {
        let frames = piece.frames.clone();
        self.zero.get_or_insert(piece.segment);
        piece.chunks.push(Chunk {
            whole: Some(self.webvtt(piece.segment..frames.end).into_bytes().into()),
            ..Chunk::new(self.plain.clone(), self.webvtt(frames.clone()).into(), frames.clone())
        });
        if let Some((track, header)) = self.mp4.clone() {
            self.fragments = self.fragments.wrapping_add(1);
            let span = self.ticks(frames.start)..self.ticks(frames.end);
            let bytes = wvtt::fragment(self.fragments, span.start, &self.samples(frames.clone()));
            piece.chunks.push(Chunk { header: Some(header), ..Chunk::new(track, bytes, span) });
        }
        if piece.ends_segment {
            self.cues.retain(|(up, _)| up.end > frames.end);
        }
    }

    fn within(&self, frames: Range<u64>) -> impl Iterator<Item = (Range<u64>, &Cue)> {
        let clipped =
            self.cues.iter().map(move |(up, cue)| (up.start.max(frames.start)..up.end.min(frames.end), cue));
        clipped.filter(|(up, _)| !up.is_empty())
    }

    fn webvtt(&self, frames: Range<u64>) -> String {
        let time = |frame: u64| {
            let since = frame.saturating_sub(self.zero.unwrap_or(0));
            let ms = (self.rate.span(since as i64).seconds() * 1e3).round() as u64;
            format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
        };
        let pts = stream_pts(self.rate, frames.start) & ((1 << 33) - 1);
        let mut text = format!("WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:{pts},LOCAL:{}\n", time(frames.start));
        for (up, cue) in self.within(frames) {
            let timing = format!("{} --> {} {}", time(up.start), time(up.end), cue.settings);
            text.extend(["\n", timing.trim_end(), "\n", &cue.text, "\n"]);
        }
        text
    }

    fn ticks(&self, frame: u64) -> u64 {
        ticks(self.rate, frame, wvtt::TIMESCALE)
    }

    /// One for each stretch in which nothing changes.
    fn samples(&self, frames: Range<u64>) -> Vec<wvtt::Sample<'_>> {
        let changes = self.within(frames.clone()).flat_map(|(up, _)| [up.start, up.end]);
        let changes = Vec::from_iter(BTreeSet::from_iter(changes.chain([frames.start, frames.end])));
        let samples = changes.windows(2).map(|pair| wvtt::Sample {
            duration: (self.ticks(pair[1]) - self.ticks(pair[0])) as u32,
            cues: self.within(pair[0]..pair[1]).map(|(_, cue)| cue).collect(),
        });
        samples.collect()
    }
}
