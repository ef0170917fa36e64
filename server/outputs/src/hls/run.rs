//! One HLS output, from its start to its end. A piece is written and listed once every rendition has made it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_model::captions::CaptionChannels;
use lamina_model::encoding::{Encoding, KeyFrames};
use lamina_model::settings::{Channel, Clock, HlsOutput, SegmentType};
use parking_lot::Mutex;

use super::Presentation;
use super::layout::{Layout, Timeline};
use super::listing::{Numbering, Segment};
use super::piece::{Piece, fingerprint};
use super::ranges::Closings;
use crate::encoder::EncoderLease;
use crate::place::Place;

/// A player stays three parts behind, and joins up to one more behind that.
const LONGEST_PART_S: f64 = 0.41;
/// How many frames one rendition may be ahead of another. It is more than their queues hold.
const MOST_AHEAD: u64 = 2048;

/// One output, from its start to its end.
pub struct Run {
    /// Later ones have higher.
    id: u64,
    /// What both servers of a pair call it in their files' names. It follows from all that makes them what they are.
    alias: Option<u64>,
    pub(super) settings: HlsOutput,
    pub(super) encodings: Vec<Encoding>,
    /// Those that its encoders have carried, unless they carry none.
    captions: Option<Arc<Mutex<CaptionChannels>>>,
    pub(super) timeline: Timeline,
    /// With low latency.
    pub(super) part_frames: Option<u64>,
    pub(super) presentation: Arc<Presentation>,
    /// By their first frame: the pieces that not all renditions have made yet.
    arrivals: Mutex<BTreeMap<u64, Vec<Option<Piece>>>>,
    pub(super) has_had_subtitles: AtomicBool,
    /// Its last piece was lost, whichever rendition was told.
    pub(super) cannot_write: AtomicBool,
    is_retired: AtomicBool,
}

impl Run {
    pub(super) fn open(
        settings: &HlsOutput,
        encoders: &[EncoderLease],
        place: &Place,
        presentation: Arc<Presentation>,
    ) -> Arc<Self> {
        let id = presentation.index.lock().begin_run(place.clock.now().as_millisecond() as u64);
        let (epoch, first) = (place.channel.epoch.unwrap_or_default(), encoders[0].encoding());
        let is_realtime = place.channel.clock == Clock::Realtime;
        let alias = (is_realtime && place.permit.role().is_some()).then(|| {
            let Channel { format, audio_channels, .. } = place.channel;
            fingerprint(serde_json::json!([epoch, format, audio_channels, settings]).to_string().as_bytes())
        });
        let (KeyFrames { every, step, .. }, rate) = (first.key_frames, first.packing.raster.rate);
        let frames_in =
            |seconds: f64, unit: u64| unit * ((seconds * rate.per_second() + 1e-6) as u64 / unit).max(1);
        let segment_frames = frames_in(settings.segment_s, every);
        // A segment's last part is as long as it can be. hls.js stalls for seconds if that is listed while it still appends
        // the one before.
        let part_lengths =
            (step..=frames_in(LONGEST_PART_S, step).min(segment_frames)).step_by(step as usize);
        let part_frames = part_lengths.max_by_key(|frames| (segment_frames - 1) % frames);
        let (arrivals, has_had_subtitles, cannot_write, is_retired) = Default::default();
        Arc::new(Self {
            id,
            alias,
            settings: settings.clone(),
            encodings: encoders.iter().map(|encoder| encoder.encoding().clone()).collect(),
            captions: encoders[0].caption_channels(),
            timeline: Timeline { epoch, rate, is_realtime, segment_frames },
            part_frames: part_frames.filter(|_| settings.low_latency),
            presentation,
            arrivals,
            has_had_subtitles,
            cannot_write,
            is_retired,
        })
    }

    /// Its segments are deleted once its threads are done.
    pub fn retire(&self) {
        self.is_retired.store(true, Ordering::Relaxed);
    }

    pub(super) fn clean_up(&self) {
        if self.is_retired.load(Ordering::Relaxed) {
            self.presentation.index.lock().clear(self.id);
        }
    }

    pub(super) fn is_mp4(&self) -> bool {
        self.settings.segment_type() == SegmentType::Fmp4
    }

    pub(super) fn target_s(&self) -> u64 {
        self.settings.segment_s.ceil().max(self.timeline.seconds(1)).round() as u64
    }

    pub fn numbering(&self) -> Vec<Numbering> {
        self.presentation.view().listing.numbering()
    }

    pub fn adopt(&self, theirs: &[Numbering]) {
        self.presentation.index.lock().adopt(theirs);
    }

    pub fn closings(&self) -> Closings {
        self.presentation.index.lock().closings.clone()
    }

    pub fn adopt_closings(&self, theirs: &Closings) {
        self.presentation.index.lock().adopt_closings(theirs);
    }

    /// The rendition that comes last writes the piece, on its own thread.
    pub(super) fn arrive(&self, rendition: usize, piece: Piece) -> Result<(), String> {
        let Some(piece) = self.join(rendition, piece) else { return Ok(()) };
        let (frame, layout) = (piece.segment, self.layout(&piece));
        let start = self.timeline.time_of(frame);
        let segment = Segment { run: self.id, alias: self.alias, frame, start, ..Segment::default() };
        let added = self.presentation.index.lock().add(piece, segment, layout, self.timeline);
        self.cannot_write.store(added.is_err(), Ordering::Relaxed);
        added.map_err(|error| format!("a segment cannot be written to the data folder: {error}"))
    }

    /// With the chunks of all renditions, once each has made it.
    fn join(&self, rendition: usize, piece: Piece) -> Option<Piece> {
        let (mut arrivals, start) = (self.arrivals.lock(), piece.frames.start);
        // A rendition that is stuck must not let the others' pieces pile up.
        let most_ahead = MOST_AHEAD.max(2 * self.timeline.segment_frames);
        arrivals.retain(|frame, _| frame.abs_diff(start) <= most_ahead);
        let all = arrivals.entry(start).or_insert_with(|| self.encodings.iter().map(|_| None).collect());
        all[rendition] = Some(piece);
        if all.iter().any(Option::is_none) {
            return None;
        }
        let mut all = std::mem::take(all).into_iter().flatten();
        // Some renditions lack the earlier ones, which will never be whole.
        arrivals.retain(|&frame, _| frame > start);
        let place = |piece: &Piece| (piece.segment, piece.frames.end, piece.ends_segment);
        let first = all.next()?;
        all.try_fold(first, |mut joined, other| {
            let is_alike = place(&joined) == place(&other);
            joined.chunks.extend(other.chunks);
            is_alike.then_some(joined)
        })
    }

    fn layout(&self, piece: &Piece) -> Layout {
        let HlsOutput { subtitles, subtitle_language, video, window, .. } = &self.settings;
        let is_declared = !subtitles.is_empty() || subtitle_language.is_some();
        let caption_language = video.caption_subtitles.map(|language| language.tag());
        Layout {
            is_mp4: self.is_mp4(),
            tracks: piece.chunks.iter().map(|chunk| chunk.track.clone()).collect(),
            offers_subtitles: is_declared || self.has_had_subtitles.load(Ordering::Relaxed),
            captions: Some(self.captions.as_ref().map_or_else(Default::default, |used| *used.lock())),
            caption_language: caption_language.or(subtitle_language.clone()),
            target_s: self.target_s(),
            window: *window,
            part_s: self.part_frames.map(|frames| self.timeline.seconds(frames)),
            timeline: self.is_mp4().then_some(self.timeline),
        }
    }
}
