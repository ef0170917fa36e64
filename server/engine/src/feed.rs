//! Plays a live feed. Its socket is always read and this always keeps up, whether the layer is on air,
//! paused or only cued, so what shows is never stale.
//!
//! When its pictures stop, the last is held, then the fallback shows, until the feed is steady again.
//!
//! One that is finite, as a file on a web server is, waits until it is on air, and then plays from its start to its end.

mod faults;
mod sound;

use std::sync::Arc;

use lamina_model::scene::Content;
use lamina_model::scte35::Section;
use lamina_model::settings::{Source, StreamSource, Tally};
use lamina_model::sound::Sound;
use lamina_model::status::{DecodePath, FeedStatus, LayerState, SourceStatus};
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{SourceTime, Span};

use self::faults::Faults;
pub use self::faults::{Inspector, PictureFacts};
use crate::clip::DUE_WITHIN;
use crate::declick::{CutPoint, Edge};
use crate::fallback::FallbackRetry;
use crate::finite::FinitePlay;
use crate::leveler::Levelers;
use crate::player::Playing;
use crate::sound_queue::SoundQueue;
use crate::sync::{Received, SETTLE, Stretch, Sync};
use crate::timed_text::new_origin;
use crate::{Loader, Player, TimedText};

const LOST_AFTER: Span = Span::millis(5_000);
/// How long a feed must play before it replaces the fallback.
const STEADY_AFTER: Span = Span::millis(1_000);
/// Pictures that are further apart than this have stopped.
const FROZEN_AFTER: Span = Span::millis(1_000);
/// A caption outlasts a shorter dropout, along with its picture.
const CAPTION_HELD: Span = Span::millis(1_000);
/// Sound that has faded this far needs no further ramp.
const FADED: f32 = 0.02;
/// The nearest picture is shown, but none earlier than this, which matters where pictures are sparse.
const MOST_EARLY: Span = Span::millis(21);

/// What a feed's workers know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reception {
    /// Counts connections. Each has a timeline of its own.
    pub connection: u64,
    pub received: Option<Received>,
    /// Where the sound's timestamps last jumped. The timeline goes on, but the waveform does not.
    pub jump: Option<SourceTime>,
    /// It has a picture, or has had.
    pub has_picture: bool,
    pub is_finite: bool,
    /// Its last picture has been decoded.
    pub has_all_pictures: bool,
    /// Of one that is finite, once all of it has been received.
    pub end: Option<SourceTime>,
    /// The players that share the connection must keep in step, so they all go by this in place of their own.
    pub latency: Option<Span>,
}

/// An SCTE-35 cue from a feed.
#[derive(Clone)]
pub struct ReceivedCue {
    /// Of the channel.
    pub frame: u64,
    pub section: Section,
    pub is_passed_on: bool,
    /// A schedule is to have a break of its own there.
    pub starts_break: bool,
}

/// Nothing here waits, and neither does dropping it.
pub trait FeedSupply<P>: Send {
    /// Moves on to the newest connection, if there is one. Pictures and sound then come from that.
    fn reception(&mut self) -> Reception;
    fn next_picture(&mut self) -> Option<(SourceTime, P)>;
    fn next_sound(&mut self) -> Option<Sound>;
    /// The next picture's captions, as triplets, with its time. They come apart from it, since it may be dropped.
    fn next_captions(&mut self) -> Option<(SourceTime, Vec<u8>)> {
        None
    }
    /// What each of its subtitle tracks has up. What is long over by then may be forgotten.
    fn subtitles_at(&mut self, _: SourceTime) -> Vec<ShownSubtitles> {
        Vec::new()
    }
    /// With its time, unless it means now.
    fn next_cue(&mut self) -> Option<(Option<SourceTime>, Section)> {
        None
    }
    /// The workers' part of the status.
    fn report(&self) -> FeedStatus;
    fn decoding(&self) -> Option<DecodePath> {
        None
    }
    /// For all the players that share the connection, as this one goes on air.
    fn set_latency(&mut self, _: Span) {}
    /// Tells the players that share the connection what this one is for.
    fn note_tally(&mut self, _: Tally) {}
    /// The highest of theirs.
    fn tally(&self) -> Tally {
        Tally::Off
    }
    /// Tells the players that share the connection where this one's frame starts.
    fn note_playhead(&mut self, _: SourceTime) {}
    /// What any of them last told, and how long ago.
    fn last_playhead(&self) -> Option<(SourceTime, Span)> {
        None
    }
}

pub struct Feed<P> {
    supply: Box<dyn FeedSupply<P>>,
    settings: StreamSource,
    pub(crate) fallback: Option<Player<P>>,
    retry: Option<FallbackRetry<P>>,
    reception: Reception,
    sync: Sync,
    /// Takes the place of `sync` for a finite feed.
    pub(crate) finite: FinitePlay,
    upcoming: Option<(SourceTime, P)>,
    /// The latest that a finite feed has passed over on the way to its playhead.
    passed: Option<(SourceTime, P)>,
    sounds: SoundQueue,
    levelers: Levelers,
    /// The latest picture due.
    current: Option<(SourceTime, P)>,
    /// What a pause holds.
    on_air: Option<Content<P>>,
    /// Of the sound: 1 while it is playing, and 0 once it has faded out.
    gain: f32,
    /// How long it has played, or failed to, without a break.
    playing_for: Span,
    starved_for: Span,
    /// How much longer it may hold its picture for a raised latency, which is no loss of the feed.
    held_back_for: Span,
    /// How long it has had no new picture, if it should have, and no sound.
    frozen_for: Span,
    silent_for: Span,
    faults: Faults<P>,
    pub(crate) has_played: bool,
    shows_fallback: bool,
    dropped_frames: u64,
    repeated_frames: u64,
    upcoming_captions: Option<(SourceTime, Vec<u8>)>,
    /// That of its captions, while they go out.
    origin: Option<u64>,
    /// Of the last frame.
    captions: Vec<u8>,
    subtitles: Vec<ShownSubtitles>,
    pub(crate) cut_points: Vec<CutPoint>,
    cues: Vec<ReceivedCue>,
}

impl<P: Clone + PartialEq> Feed<P> {
    pub fn new(supply: Box<dyn FeedSupply<P>>, settings: StreamSource, fallback: Option<Player<P>>) -> Self {
        Self {
            supply,
            settings,
            fallback,
            retry: None,
            reception: Reception::default(),
            sync: Sync::new(),
            finite: FinitePlay::default(),
            upcoming: None,
            passed: None,
            sounds: SoundQueue::default(),
            levelers: Levelers::default(),
            current: None,
            on_air: None,
            gain: 0.0,
            playing_for: Span::ZERO,
            starved_for: Span::ZERO,
            held_back_for: Span::ZERO,
            frozen_for: Span::ZERO,
            silent_for: Span::ZERO,
            faults: Faults::default(),
            has_played: false,
            shows_fallback: false,
            dropped_frames: 0,
            repeated_frames: 0,
            upcoming_captions: None,
            origin: None,
            captions: Vec::new(),
            subtitles: Vec::new(),
            cut_points: Vec::new(),
            cues: Vec::new(),
        }
    }

    /// Has `loader` open the fallback whenever it is not there. `error` says why it is not at first.
    pub fn retrying_fallback(self, loader: Arc<dyn Loader<P>>, error: Option<String>) -> Self {
        Self { retry: Some(FallbackRetry::new(loader, error)), ..self }
    }

    /// For a `fallback_on` that judges pictures.
    pub fn inspected_by(mut self, inspector: Option<Inspector<P>>) -> Self {
        self.faults.inspector = inspector;
        self
    }

    fn retry_fallback(&mut self, playing: &Playing) {
        let is_wanted = self.fallback.as_ref().is_none_or(Player::has_failed);
        let retry = self.retry.as_mut().zip(self.settings.fallback.as_deref()).filter(|_| is_wanted);
        if let Some(mut fallback) = retry.and_then(|(retry, source)| retry.tick(source, playing.tick.length))
        {
            if playing.looks.is_some() {
                fallback.go_on_air();
            }
            fallback.gather(playing);
            self.fallback = Some(fallback);
        }
    }

    /// No clock waits for a feed, but the manual one waits for a fallback file.
    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        self.fallback.as_mut().is_none_or(|fallback| fallback.gather(playing))
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        self.retry_fallback(playing);
        let (frame, reception) = (playing.tick.length, self.supply.reception());
        let (was_heard, showed_fallback) = (self.gain > FADED, self.shows_fallback);
        let before = std::mem::replace(&mut self.reception, reception);
        if let Some((old, new)) = before.latency.zip(reception.latency) {
            self.sync.move_by(old - new);
            if new > old && self.playing_for > Span::ZERO {
                self.held_back_for = new - old + SETTLE;
            }
        }
        let is_new = before.connection != reception.connection;
        if is_new {
            (self.sync, self.sounds, self.gain) = (Sync::new(), SoundQueue::default(), 0.0);
            (self.upcoming, self.upcoming_captions, self.subtitles) = (None, None, Vec::new());
            self.finite.reconnect();
        }
        // Another player may get going while this one is still settling.
        if self.sync.is_new()
            && let Some((playhead, age)) = self.supply.last_playhead()
        {
            self.sync.join(playhead, age, frame);
        }
        self.supply.note_tally(playing.tally);
        self.captions.clear();
        self.cues.clear();
        (self.frozen_for, self.silent_for) = (self.frozen_for + frame, self.silent_for + frame);
        let (stretch, is_held) = self.advance(playing);
        let mut contents = match stretch {
            Some(stretch) => {
                (self.playing_for, self.starved_for) = (self.playing_for + frame, Span::ZERO);
                if stretch.is_anchor {
                    self.held_back_for = Span::ZERO;
                }
                let contents = self.play(stretch, playing, sound);
                self.has_played |=
                    self.current.is_some() || self.silent_for == Span::ZERO || !reception.has_picture;
                contents
            }
            None if is_held => {
                (self.starved_for, self.frozen_for, self.has_played) = (Span::ZERO, Span::ZERO, true);
                (self.playing_for, self.gain) = (STEADY_AFTER, 0.0);
                self.current = self.current.take().or_else(|| self.upcoming.clone());
                vec![self.content(); playing.tick.fields]
            }
            None if self.held_back_for > Span::ZERO => {
                (self.held_back_for, self.frozen_for, self.gain) =
                    (self.held_back_for - frame, Span::ZERO, 0.0);
                self.repeated_frames += 1;
                self.discard_stale();
                vec![self.content(); playing.tick.fields]
            }
            None => {
                (self.playing_for, self.starved_for) = (Span::ZERO, self.starved_for + frame);
                self.repeated_frames += u64::from(self.current.is_some());
                self.discard_stale();
                vec![self.content(); playing.tick.fields]
            }
        };

        // A file may be a slide show.
        if !reception.has_picture || reception.is_finite {
            self.frozen_for = Span::ZERO;
        } else if self.frozen_for > FROZEN_AFTER {
            self.playing_for = Span::ZERO;
        }
        let held_for = Span::from_seconds(self.settings.fallback_after_s);
        let picture = self.current.as_ref().map(|(_, picture)| picture);
        self.faults.judge(&self.settings, stretch.map(|_| (picture, &*sound)), frame);
        if self.faults.standing.is_some() {
            self.playing_for = Span::ZERO;
        }
        let is_gone = self.starved_for > held_for
            || self.frozen_for > held_for.max(FROZEN_AFTER)
            || self.faults.standing.is_some();
        // Nothing of a finite feed is to be lost beneath it.
        let steady_after = if reception.is_finite { frame } else { STEADY_AFTER };
        self.shows_fallback =
            self.fallback.is_some() && (is_gone || (self.shows_fallback && self.playing_for < steady_after));
        let is_off = self.shows_fallback || playing.paused;
        if is_off || self.starved_for > Span::ZERO {
            sound.fill(0.0);
            self.gain = 0.0;
        }
        self.origin = (!is_off && self.starved_for < CAPTION_HELD)
            .then(|| self.origin.filter(|_| !is_new).unwrap_or_else(new_origin));
        let is_cut = was_heard && (is_new || sound[0] == 0.0 && self.gain == 0.0);
        self.cut_points = Vec::from_iter(is_cut.then_some(CutPoint::new(Edge::Middle, Edge::Silence)));
        if let Some(fallback) = &mut self.fallback {
            if showed_fallback != self.shows_fallback {
                self.cut_points.push(fallback.pause_cut(showed_fallback));
            }
            if self.shows_fallback {
                contents = fallback.tick(playing, sound);
                self.cut_points.extend(fallback.take_cut_points());
            }
        }
        if playing.paused && self.on_air.is_some() {
            return vec![self.on_air.clone(); playing.tick.fields];
        }
        self.on_air = contents.last().cloned().flatten();
        contents
    }

    /// With whether it could play, and is only waiting to be let.
    fn advance(&mut self, playing: &Playing) -> (Option<Stretch>, bool) {
        let (reception, frame) = (self.reception, playing.tick.length);
        let latency = reception.latency.unwrap_or(self.settings.latency());
        if playing.looks.is_some() && !std::mem::replace(&mut self.finite.has_been_on_air, true) {
            self.supply.set_latency(self.settings.latency());
        }
        if !reception.is_finite {
            return (self.sync.advance(reception.received, latency, frame), false);
        }
        let has_picture = !self.finite.is_running && self.catch_up();
        let can_play = self.finite.can_play(&reception, has_picture, latency, frame);
        let is_held = can_play && (playing.paused || !self.finite.has_been_on_air);
        ((can_play && !is_held).then(|| self.finite.play(&reception, frame)).flatten(), is_held)
    }

    /// Passes over a finite feed's pictures before the one that is due, unseen. Says whether it has got there.
    fn catch_up(&mut self) -> bool {
        let Some(playhead) = self.playhead() else { return false };
        while self.next_time().is_some_and(|time| time + MOST_EARLY < playhead) {
            self.passed = self.upcoming.take();
        }
        let is_there = self.upcoming.is_some() || self.reception.has_all_pictures;
        self.current = self.passed.take_if(|_| is_there).or(self.current.take());
        is_there
    }

    /// What lies before this will not be played.
    fn playhead(&self) -> Option<SourceTime> {
        if self.reception.is_finite { self.finite.playhead(&self.reception) } else { self.sync.playhead() }
    }

    /// Once the end of a finite feed is in sight.
    pub(crate) fn left(&self) -> Option<Span> {
        Some((self.reception.end? - self.playhead()?).max(Span::ZERO))
    }

    pub(crate) fn peek(&self) -> Option<Content<P>> {
        self.on_air.clone()
    }

    /// How long it has had nothing new to show.
    pub(crate) fn starved_for(&self) -> Span {
        self.starved_for
    }

    /// If that is what it shows.
    pub(crate) fn fallback_on_air(&self) -> Option<(&Source, &Player<P>)> {
        self.settings.fallback.as_deref().zip(self.fallback.as_ref()).filter(|_| self.shows_fallback)
    }

    pub(crate) fn tally(&self) -> Tally {
        self.supply.tally()
    }

    fn content(&self) -> Option<Content<P>> {
        self.current.as_ref().map(|(_, picture)| Content::Picture(picture.clone()))
    }

    /// The time of the first picture that is not yet shown or passed over.
    fn next_time(&mut self) -> Option<SourceTime> {
        if self.upcoming.is_none() {
            self.upcoming = self.supply.next_picture();
        }
        self.upcoming.as_ref().map(|(time, _)| *time)
    }

    fn discard_stale(&mut self) {
        let Some(playhead) = self.playhead() else { return };
        while !self.reception.is_finite && self.next_time().is_some_and(|time| time + MOST_EARLY < playhead) {
            self.upcoming = None;
        }
        self.gather_sound(playhead);
        self.sounds.forget_before(playhead.sample());
    }

    fn play(
        &mut self,
        mut stretch: Stretch,
        playing: &Playing,
        sound: &mut [f32],
    ) -> Vec<Option<Content<P>>> {
        if stretch.is_anchor {
            // On a picture, so that at equal rates the choice is as far from slipping as it can be.
            while self.next_time().is_some_and(|time| time + MOST_EARLY < stretch.start) {
                self.upcoming = None;
            }
            let nudge = self.next_time().map(|time| time - stretch.start).filter(|by| by.abs() <= MOST_EARLY);
            let (mut nudge, field) =
                (nudge.unwrap_or_default(), playing.tick.length / playing.tick.fields as i64);
            // At high rates the one after is nearer, and this one would add its length to the delay.
            if nudge < -field / 2 {
                (nudge, self.upcoming) = (nudge + field, None);
            }
            stretch.start += nudge;
            self.sync.nudge(nudge);
        }
        self.supply.note_playhead(stretch.start);
        let mut taken = 0;
        let mut contents = Vec::new();
        for offset in playing.tick.field_offsets() {
            let (now, mut in_field) = (stretch.start + offset * stretch.rate, 0u64);
            while let Some(time) = self.next_time() {
                let since = self.current.as_ref().map_or(MOST_EARLY, |(shown, _)| (now - *shown).abs());
                if time - now >= since.min(MOST_EARLY) && time > now {
                    break;
                }
                (self.current, in_field) = (self.upcoming.take(), in_field + 1);
            }
            self.dropped_frames += in_field.saturating_sub(1);
            taken += in_field;
            contents.push(self.content());
        }
        if taken > 0 {
            self.frozen_for = Span::ZERO;
        }
        self.repeated_frames += u64::from(taken == 0 && self.current.is_some());
        self.play_sound(stretch, playing, sound);
        self.play_data(stretch, playing);
        contents
    }

    fn play_data(&mut self, stretch: Stretch, playing: &Playing) {
        let shown = self.current.as_ref().map_or(stretch.start, |(time, _)| *time);
        while let Some((time, triplets)) =
            self.upcoming_captions.take().or_else(|| self.supply.next_captions())
        {
            if time > shown {
                self.upcoming_captions = Some((time, triplets));
                break;
            }
            self.captions.extend(triplets);
        }
        // They go by their picture, unless pictures are sparse.
        self.subtitles = self.supply.subtitles_at((shown + DUE_WITHIN).max(stretch.start - MOST_EARLY));
        // As soon as they come, to keep their preroll. Each goes to the frame that will show its picture.
        while let Some((time, section)) = self.supply.next_cue() {
            let frames = time.map_or(0.0, |time| {
                (time - stretch.start).seconds() / (playing.tick.length * stretch.rate).seconds()
            });
            let frame = playing.tick.frame + frames.round() as u64;
            let (is_passed_on, starts_break) = (self.settings.pass_scte35, self.settings.break_on_cues);
            self.cues.push(ReceivedCue { frame, section, is_passed_on, starts_break });
        }
    }

    /// After a frame.
    pub(crate) fn take_timed_text(&mut self) -> TimedText {
        match self.fallback.as_mut().filter(|_| self.shows_fallback) {
            Some(fallback) => fallback.take_timed_text(),
            None => self.origin.map_or_else(TimedText::default, |origin| TimedText {
                captions: std::mem::take(&mut self.captions),
                origin,
                subtitles: self.subtitles.clone(),
            }),
        }
    }

    /// After a frame.
    pub(crate) fn take_cues(&mut self) -> Vec<ReceivedCue> {
        std::mem::take(&mut self.cues)
    }

    pub(crate) fn status(&self) -> SourceStatus {
        let feed = self.supply.report();
        let in_hand =
            self.reception.received.zip(self.playhead()).map(|(received, playhead)| received.to - playhead);
        let feed = FeedStatus {
            buffer_ms: in_hand.map_or(0, |in_hand| (in_hand.seconds() * 1e3) as u32),
            dropped_frames: self.dropped_frames,
            repeated_frames: self.repeated_frames,
            showing_fallback: self.shows_fallback,
            fault: feed.fault.clone().or(self.faults.in_words()),
            ..feed
        };
        let state = match self.has_played {
            _ if self.left().is_some_and(|left| left <= DUE_WITHIN) => LayerState::Ended,
            _ if self.starved_for.max(self.frozen_for.min(self.silent_for)) >= LOST_AFTER
                || self.shows_fallback =>
            {
                LayerState::Lost
            }
            true => LayerState::Playing,
            false => LayerState::Connecting,
        };
        let error =
            feed.last_error.clone().filter(|_| matches!(state, LayerState::Lost | LayerState::Connecting));
        let of_fallback = || Some(format!("fallback: {}", self.retry.as_ref()?.error.as_ref()?));
        SourceStatus {
            state,
            error: feed.fault.clone().or(error).or_else(of_fallback),
            decoding: self.supply.decoding(),
            feed: Some(feed),
            page: self.fallback_on_air().and_then(|(_, fallback)| fallback.status().page),
            ..SourceStatus::default()
        }
    }
}
