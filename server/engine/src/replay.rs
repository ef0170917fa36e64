//! Plays from a replay buffer, at any speed and in either direction. Its playhead is an instant on the cameras' common
//! clock, and a worker decodes the frames around that.
//!
//! It has no schedule to keep, so where a frame is not there yet it waits, and skips nothing.

use std::ops::Range;
use std::sync::Arc;

use lamina_model::scene::Content;
use lamina_model::settings::{OnEnd, ReplaySource, Source, SpeedAudio};
use lamina_model::sound::Sound;
use lamina_model::status::{LayerState, ReplayStatus, SourceStatus};
use lamina_model::time::{Span, WallTime};

use crate::clip::{DUE_WITHIN, between};
use crate::declick::{CutPoint, Edge, Gaps};
use crate::player::Playing;
use crate::sound_queue::SoundQueue;
use crate::stretch::Stretcher;

/// Sound cannot be stretched further.
const SLOWEST_HEARD: f64 = 0.05;

/// One frame of the camera's, or a stretch in which nothing was recorded.
pub struct KeptFrame<P> {
    pub time: Range<WallTime>,
    /// One for each field. With none, the picture before stays up.
    pub pictures: Vec<P>,
    /// Counted in the wall clock's samples.
    pub sound: Option<Sound>,
}

impl<P> KeptFrame<P> {
    fn picture_length(&self) -> Span {
        (self.time.end - self.time.start) / self.pictures.len().max(1) as i64
    }

    /// With when it begins.
    fn picture_at(&self, time: WallTime) -> Option<(WallTime, &P)> {
        let starts =
            std::iter::successors(Some(self.time.start), |&start| Some(start + self.picture_length()));
        starts.zip(&self.pictures).take_while(|(start, _)| *start <= time).last()
    }
}

/// Nothing here waits, and neither does dropping it.
pub trait ReplaySupply<P>: Send {
    fn want(&mut self, at: WallTime, speed: f64);

    /// Whether all has been decoded that was last wanted, as far as it can be.
    fn is_settled(&self) -> bool;

    fn frame_at(&self, time: WallTime) -> Option<Arc<KeptFrame<P>>>;

    /// What the buffer held when it was last looked at.
    fn held(&self) -> Range<WallTime>;

    /// Of the last picture that was decoded.
    fn picture_length(&self) -> Span;

    fn error(&self) -> Option<String>;
}

pub struct Replay<P> {
    supply: Box<dyn ReplaySupply<P>>,
    settings: ReplaySource,
    /// It is to go on from the instant that the layer's replay has reached.
    pub is_new_angle: bool,
    /// The start of the next frame to make.
    playhead: WallTime,
    /// The instant on air, which a pause holds.
    shown: WallTime,
    content: Option<Content<P>>,
    /// The frame that was gathered last, with what it wanted.
    wanted: Option<(u64, WallTime, f64)>,
    sounds: SoundQueue,
    /// How far those reach, while it is heard.
    sound_to: Option<WallTime>,
    stretcher: Stretcher,
    gaps: Gaps,
    /// Of the last frame.
    pub(crate) cut_points: Vec<CutPoint>,
    starved_frames: u64,
}

impl<P: Clone> Replay<P> {
    /// The supply should already hold the frame at `start`.
    pub fn new(supply: Box<dyn ReplaySupply<P>>, settings: ReplaySource, start: WallTime) -> Self {
        let (content, wanted, sounds, sound_to, stretcher, gaps, cut_points, starved_frames) =
            Default::default();
        let (playhead, shown, is_new_angle) = (start, start, false);
        let mut replay = Self {
            supply,
            settings,
            is_new_angle,
            playhead,
            shown,
            content,
            wanted,
            sounds,
            sound_to,
            stretcher,
            gaps,
            cut_points,
            starved_frames,
        };
        replay.show(start);
        replay
    }

    /// Only the manual clock waits for it.
    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        if let Some(Source::Replay(settings)) = playing.looks.and_then(|[layer, _]| layer.source.as_ref()) {
            self.settings.clone_from(settings);
        }
        let (at, speed) =
            (self.place(playing.paused), if playing.paused { 0.0 } else { self.settings.speed });
        if self.wanted.replace((playing.tick.frame, at, speed)) != self.wanted {
            self.supply.want(at, speed);
        }
        playing.tick.epoch.is_some() || self.supply.is_settled()
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let (speed, held, samples) = (self.settings.speed, self.supply.held(), playing.tick.samples);
        self.playhead = self.playhead.max(held.start).min(held.end);
        let is_over = self.is_over();
        let moves = !playing.paused && !is_over && self.show(self.playhead);
        let mut contents = Vec::new();
        if moves {
            for offset in playing.tick.field_offsets() {
                self.show(self.playhead + offset * speed);
                contents.push(self.content.clone());
            }
        } else {
            let last = self.playhead - DUE_WITHIN * 2.0;
            let is_at_end = self.playhead + DUE_WITHIN >= held.end;
            self.show(if !playing.paused && (is_over || is_at_end) { last } else { self.shown });
            self.starved_frames += u64::from(!(playing.paused || is_over || is_at_end));
            let clears = is_over && !playing.paused && self.settings.on_end == OnEnd::Clear;
            contents = vec![self.content.clone().filter(|_| !clears); playing.tick.fields];
        }
        let is_heard = moves
            && speed >= SLOWEST_HEARD
            && (speed == 1.0 || self.settings.speed_audio == SpeedAudio::KeepPitch);
        if is_heard {
            self.play_sound(playing, sound);
        } else {
            self.rest();
        }
        self.cut_points = self.gaps.note(0..if is_heard { samples } else { 0 }, samples, [Edge::Middle; 2]);
        // Backwards, it can leave the very end of the buffer.
        if moves || (!playing.paused && speed < 0.0 && self.playhead + DUE_WITHIN >= held.end) {
            let next = self.playhead + playing.tick.length * speed;
            self.playhead = self.until().filter(|_| speed > 0.0).map_or(next, |until| next.min(until));
        }
        contents
    }

    /// Says whether that instant has been decoded. Otherwise the picture stays as it is.
    fn show(&mut self, time: WallTime) -> bool {
        let Some(frame) = self.supply.frame_at(time + DUE_WITHIN) else { return false };
        if let Some((since, picture)) = frame.picture_at(time + DUE_WITHIN) {
            let after = since + frame.picture_length() + DUE_WITHIN;
            let next = self.supply.frame_at(after);
            let next = next.as_ref().and_then(|frame| frame.picture_at(after));
            self.content = Some(between(self.settings.retime, time, (since, picture), next));
        }
        self.shown = time;
        true
    }

    fn play_sound(&mut self, playing: &Playing, sound: &mut [f32]) {
        let speed = self.settings.speed;
        let needed = self.playhead + playing.tick.length * speed + Span::samples(Stretcher::reach(speed));
        let mut reached = self.sound_to.unwrap_or(self.playhead).max(self.playhead);
        while let Some(frame) = self.supply.frame_at(reached + DUE_WITHIN).filter(|_| reached < needed) {
            frame.sound.iter().for_each(|sound| self.sounds.push(sound.clone()));
            reached = frame.time.end;
        }
        self.sound_to = Some(reached);
        self.stretcher.play(&self.sounds, self.playhead.sample(), speed, playing.routing, sound);
        self.sounds.forget_before(self.stretcher.needs_from(self.playhead.sample()));
    }

    fn rest(&mut self) {
        (self.sounds, self.sound_to) = Default::default();
        self.stretcher.rest();
    }

    fn until(&self) -> Option<WallTime> {
        self.settings.until.map(WallTime::from)
    }

    fn is_over(&self) -> bool {
        self.settings.speed > 0.0 && self.until().is_some_and(|until| self.playhead + DUE_WITHIN >= until)
    }

    pub(crate) fn jog(&mut self, pictures: i32) {
        let (frame, held) = (self.supply.frame_at(self.shown + DUE_WITHIN), self.supply.held());
        let picture = frame
            .as_ref()
            .and_then(|frame| Some((frame.picture_at(self.shown + DUE_WITHIN)?.0, frame.picture_length())));
        let (start, length) = picture.unwrap_or((self.shown, self.supply.picture_length()));
        self.shown = (start + length * f64::from(pictures)).min(held.end - length).max(held.start);
        self.playhead = self.shown;
        self.supply.want(self.shown, 0.0);
        self.rest();
    }

    /// In channel time.
    pub(crate) fn shift(&mut self, by: Span) {
        self.playhead += by * self.settings.speed;
        self.shown = self.playhead;
        self.rest();
    }

    pub(crate) fn go_on_from(&mut self, old: &Self) {
        (self.playhead, self.shown, self.is_new_angle) = (old.playhead, old.shown, false);
    }

    /// In channel time, if it is heading for its end.
    pub(crate) fn left(&self) -> Option<Span> {
        Some(
            (self.until().filter(|_| self.settings.speed > 0.0)? - self.playhead)
                * self.settings.speed.recip(),
        )
    }

    /// Of the next frame or, in a pause, of the one that is held.
    pub(crate) fn place(&self, paused: bool) -> WallTime {
        if paused { self.shown } else { self.playhead }
    }

    pub(crate) fn peek(&self) -> Option<Content<P>> {
        self.content.clone()
    }

    pub(crate) fn status(&self) -> SourceStatus {
        let behind_s = (self.supply.held().end - self.shown).seconds().max(0.0);
        SourceStatus {
            state: if self.is_over() { LayerState::Ended } else { LayerState::Playing },
            starved_frames: Some(self.starved_frames),
            error: self.supply.error(),
            replay: Some(ReplayStatus { at: self.shown.into(), behind_s }),
            ..SourceStatus::default()
        }
    }
}
