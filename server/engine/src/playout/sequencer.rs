//! Plays one source after another. A cut falls on the very instant that the old source ends, which may be inside a
//! frame, so sources of any rate and length join as a loop's passes do.

use std::sync::Arc;

use lamina_model::playout::AsRun;
use lamina_model::scene::Content;
use lamina_model::settings::{FileSource, Fit, Source, gain_of};
use lamina_model::status::LayerState;
use lamina_model::time::{Rate, Span};

use super::length::{Length, sooner};
use super::preroll::LoadRequest;
use crate::clip::DUE_WITHIN;
use crate::declick::{CutPoint, Edge};
use crate::player::Playing;
use crate::transition::{LiveTransition, Side};
use crate::{Player, ReadyTransition, Tick, TimedText, mix};

/// A feed that stops for less is only late.
const FROZEN_AFTER: Span = Span::millis(1000);

/// An open source.
pub(super) struct Input<P> {
    pub request: LoadRequest,
    pub length: Length,
    pub player: Player<P>,
    transition: ReadyTransition<P>,
    /// Where the next frame starts, in channel time from the source's own start.
    pub played: Span,
    /// What the as-run log says of it. Two are the same airing only if they share it.
    pub label: Option<Arc<AsRun>>,
    /// Each field of the last frame, with the fit of the item that it is from.
    shown: Vec<(Option<Content<P>>, Option<Fit>)>,
    /// Its player's count, as of the last frame.
    starved_frames: u64,
}

impl<P: Clone + PartialEq> Input<P> {
    pub fn new(
        request: LoadRequest,
        length: Length,
        mut player: Player<P>,
        transition: ReadyTransition<P>,
    ) -> Self {
        player.expect_join();
        Self {
            played: request.bounds.from,
            request,
            length,
            player,
            transition,
            label: None,
            shown: Vec::new(),
            starved_frames: 0,
        }
    }

    pub fn empty() -> Self {
        Self::new(
            LoadRequest::default(),
            Length::Known(Span::ZERO),
            Player::Empty,
            ReadyTransition::default(),
        )
    }

    fn file(&self) -> Option<&FileSource> {
        self.request.source.as_ref().and_then(Source::file)
    }

    pub fn lead(&self, rate: Rate) -> u32 {
        self.transition.lead(rate)
    }

    pub fn forget_transition(&mut self) {
        self.transition = ReadyTransition::default();
    }

    pub fn is_bare_feed(&self) -> bool {
        matches!(&self.player, Player::Feed(feed) if feed.fallback.is_none())
    }

    pub fn is_lost(&self) -> bool {
        let is_live = self.is_bare_feed() || matches!(self.player, Player::Route(_));
        is_live && self.player.status().state == LayerState::Lost
    }

    /// Whether it is a feed that has begun, and so may only have dropped out.
    pub fn has_played(&self) -> bool {
        matches!(&self.player, Player::Feed(feed) if feed.has_played)
    }

    /// Whether it is lost, or is a playlist that stays with an item which is.
    pub fn waits_for_feed(&self) -> bool {
        self.is_lost() || matches!(&self.player, Player::Playlist(list) if list.waits_for_feed())
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(&self.player, Player::Playlist(list) if list.is_empty())
    }

    /// Whether it is a playlist that keeps its time while its media is away.
    pub fn lacks_media(&self) -> bool {
        matches!(&self.player, Player::Playlist(list) if list.lacks_media())
    }

    /// Whether it is a feed or a route with nothing to show, or a playlist that is at one or lacks its media.
    pub fn lacks_signal(&self) -> bool {
        let input = self.player.sequencer().map_or(self, |sequencer| &sequencer.on_air);
        self.lacks_media()
            || input.is_lost()
            || (input.is_bare_feed() && input.player.status().state != LayerState::Playing)
    }

    /// Filler will stand in for a playlist's feeds, so they keep their time even if they have never begun.
    pub fn expect_filler(&mut self) {
        if let Player::Playlist(list) = &mut self.player {
            list.has_filler = true;
        }
    }

    /// Plays a frame to nobody.
    pub fn play_unseen(&mut self, tick: &Tick) {
        self.expect_filler();
        self.gather(&Playing::plain(tick), false);
        self.tick(&Playing::plain(tick), false, &mut tick.silence());
    }

    /// Less than a frame only once the source has really ended. Until then it goes by what its file says.
    pub fn source_left(&self, rate: Rate) -> Option<Span> {
        if self.request.source.is_none() {
            return Some(Span::ZERO);
        }
        let expected = || Some((self.length.known()? - self.played).max(rate.span(1)));
        self.player.left(self.file(), rate).or_else(expected)
    }

    pub fn left(&self, rate: Rate) -> Option<Span> {
        let fixed = self.request.bounds.fixed(self.length).map(|fixed| fixed - self.played);
        sooner(self.request.bounds.to.map(|to| to - self.played), fixed.or_else(|| self.source_left(rate)))
    }

    /// Skips ahead or, before it has played, starts later.
    pub fn shift(&mut self, by: Span, rate: Rate) {
        self.player.shift(by, self.request.source.as_ref().and_then(Source::file), rate);
        self.played += by;
    }

    pub fn gather(&mut self, outer: &Playing, is_held: bool) -> bool {
        let file = self.request.source.as_ref().and_then(Source::file);
        self.player.gather(&Playing { file, paused: outer.paused || is_held, ..*outer })
    }

    fn tick(&mut self, outer: &Playing, is_held: bool, sound: &mut [f32]) {
        let (file, paused) = (self.request.source.as_ref().and_then(Source::file), outer.paused || is_held);
        let shown = self.player.tick(&Playing { file, paused, ..*outer }, sound);
        let inner = self.player.sequencer().map_or(&[][..], |sequencer| &sequencer.on_air.shown);
        let fit = |field: usize| inner.get(field).and_then(|&(_, fit)| fit).or(self.request.fit);
        self.shown = shown.into_iter().enumerate().map(|(field, content)| (content, fit(field))).collect();
        if self.request.volume_db != 0.0 {
            let gain = gain_of(self.request.volume_db) as f32;
            sound.iter_mut().for_each(|sample| *sample *= gain);
        }
        if !paused {
            self.played += outer.tick.length;
        }
    }

    /// Whether the last frame was held because its source was too slow.
    fn take_starved(&mut self) -> bool {
        let count = self.player.status().starved_frames.unwrap_or(0);
        count > std::mem::replace(&mut self.starved_frames, count)
    }

    fn contents(&self) -> Vec<Option<Content<P>>> {
        self.shown.iter().map(|(content, _)| content.clone()).collect()
    }

    /// Of the last frame. `None` if it had nothing to show.
    fn aired(&self, tick: &Tick) -> Option<Aired> {
        let label = self.label.clone()?;
        if let Some(sequencer) = self.player.sequencer() {
            let inner = sequencer.aired.clone()?;
            return Some(Aired { label, item: Some(inner.label.clone()), ..inner });
        }
        // A source may have only sound.
        let is_over = || match &self.player {
            Player::Feed(feed) => !feed.has_played && feed.fallback_on_air().is_none(),
            player => matches!(player.status().state, LayerState::Ended | LayerState::Failed),
        };
        if self.shown.iter().all(|(content, _)| content.is_none()) && is_over() {
            return None;
        }
        let offset = (self.played - tick.length).max(Span::ZERO);
        Some(Aired { label, item: None, offset, outage: self.outage() })
    }

    fn outage(&self) -> Option<Outage> {
        let Player::Feed(feed) = &self.player else { return None };
        let Some((source, player)) = feed.fallback_on_air() else {
            return (feed.starved_for() >= FROZEN_AFTER).then(|| Outage::Frozen(feed.starved_for()));
        };
        Some(match player.sequencer().and_then(|sequencer| sequencer.aired.as_ref()) {
            Some(Aired { label, .. }) => {
                Outage::Fallback { title: label.title.clone(), source: label.source.clone() }
            }
            None => Outage::Fallback { title: source.title(), source: source.name() },
        })
    }
}

/// Whose picture a frame began with.
#[derive(Clone)]
pub(super) struct Aired {
    pub label: Arc<AsRun>,
    /// If that is a playlist.
    pub item: Option<Arc<AsRun>>,
    pub offset: Span,
    pub outage: Option<Outage>,
}

impl Aired {
    /// In one airing.
    pub fn is_of_same_source(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.label, &other.label)
            && self.item.as_ref().map(Arc::as_ptr) == other.item.as_ref().map(Arc::as_ptr)
    }
}

/// What a feed has shown for want of its own pictures.
#[derive(Clone, PartialEq)]
pub(super) enum Outage {
    /// Its last picture, for this long.
    Frozen(Span),
    Fallback {
        title: String,
        source: String,
    },
}

enum Join<P> {
    /// This far into the next frame.
    Cut(Span),
    Transition(LiveTransition<P>),
}

pub(crate) struct Sequencer<P> {
    pub(super) on_air: Input<P>,
    leaving: Option<(Input<P>, Join<P>)>,
    /// Each source gets at least one frame's turn.
    has_switched: bool,
    pub(super) aired: Option<Aired>,
    timed_text: TimedText,
    /// In the next frame.
    cut_point: Option<CutPoint>,
    /// Of the last frame.
    cut_points: Vec<CutPoint>,
    was_paused: bool,
    /// Whether the last frame was held because a source was too slow.
    pub(super) was_starved: bool,
}

/// Whether a source that is seen for `lead` frames beside the one before must start in this frame.
pub(super) fn is_due(left: Option<Span>, lead: u32, rate: Rate) -> bool {
    left.is_some_and(|left| left < rate.span(1) || left <= rate.span(lead.into()) + DUE_WITHIN)
}

impl<P: Clone + PartialEq> Sequencer<P> {
    pub(super) fn new() -> Self {
        Self {
            on_air: Input::empty(),
            leaving: None,
            has_switched: false,
            aired: None,
            timed_text: TimedText::default(),
            cut_point: None,
            cut_points: Vec::new(),
            was_paused: false,
            was_starved: false,
        }
    }

    pub(super) fn can_switch(&self) -> bool {
        !self.has_switched
    }

    /// With a cut, it starts `delay` into the next frame.
    pub(super) fn put(&mut self, mut input: Input<P>, delay: Span, rate: Rate) {
        input.player.go_on_air();
        let cut = CutPoint { at: 0, from: self.exit(delay), to: input.player.entry() };
        let join = match LiveTransition::start(std::mem::take(&mut input.transition), rate) {
            Some(transition) => Some(Join::Transition(transition)),
            None if delay > Span::ZERO => {
                input.shift(-delay, rate);
                Some(Join::Cut(delay))
            }
            None => None,
        };
        self.cut_point = match join {
            // What is left of a transition before it is dropped.
            Some(Join::Transition(_)) => self.is_in_transition().then_some(cut),
            Some(Join::Cut(delay)) => Some(CutPoint { at: delay.to_samples() as usize, ..cut }),
            None => Some(cut),
        };
        let old = std::mem::replace(&mut self.on_air, input);
        (self.leaving, self.has_switched) = (join.map(|join| (old, join)), true);
    }

    fn is_in_transition(&self) -> bool {
        matches!(&self.leaving, Some((_, Join::Transition(transition))) if !transition.is_over())
    }

    /// Where its sound would stop, if it were cut this far into the next frame.
    pub fn exit(&self, within: Span) -> Edge {
        match self.cut_point {
            Some(cut_point) if Span::samples(cut_point.at as i64) + DUE_WITHIN >= within => cut_point.from,
            _ if self.is_in_transition() => Edge::Middle,
            _ => self.on_air.player.exit(within, self.on_air.file()),
        }
    }

    /// Whoever puts it on air sees to its first cut point.
    pub fn go_on_air(&mut self) {
        self.cut_point = None;
        self.on_air.player.go_on_air();
    }

    /// Just after `put`.
    pub(super) fn skip_transition(&mut self, by: Span, rate: Rate) {
        if let Some((_, Join::Transition(transition))) = &mut self.leaving {
            transition.skip((by.seconds() * rate.per_second()).round() as u32, rate);
        }
    }

    pub(super) fn gather(&mut self, playing: &Playing) -> bool {
        self.leaving
            .take_if(|(_, join)| matches!(join, Join::Transition(transition) if transition.is_over()));
        match &mut self.leaving {
            None => self.on_air.gather(playing, false),
            Some((old, Join::Cut(_))) => old.gather(playing, false) & self.on_air.gather(playing, false),
            Some((old, Join::Transition(transition))) => {
                old.gather(playing, false)
                    & transition.gather(playing.tick)
                    & self.on_air.gather(playing, transition.holds_new())
            }
        }
    }

    pub(super) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let (tick, new) = (playing.tick, &mut self.on_air);
        let is_held =
            matches!(&self.leaving, Some((_, Join::Transition(transition))) if transition.holds_new());
        let pause = (std::mem::replace(&mut self.was_paused, playing.paused) != playing.paused)
            .then(|| new.player.pause_cut(playing.paused));
        new.tick(playing, is_held, sound);
        self.was_starved = new.take_starved();
        self.cut_points = new.player.take_cut_points();
        self.cut_points.extend(self.cut_point.take_if(|_| !playing.paused).into_iter().chain(pause));
        (self.has_switched, self.aired, self.timed_text) =
            (false, new.aired(tick), new.player.take_timed_text());
        let Some((old, join)) = &mut self.leaving else { return new.contents() };

        let mut old_sound = tick.silence();
        old.tick(playing, false, &mut old_sound);
        self.was_starved |= old.take_starved();
        let (old_text, mut old_cut_points) = (old.player.take_timed_text(), old.player.take_cut_points());
        let shows_old = match join {
            Join::Cut(delay) => {
                let cut_point = (delay.to_samples() as usize).min(tick.samples) * tick.audio_channels();
                sound[..cut_point].copy_from_slice(&old_sound[..cut_point]);
                old_cut_points.retain(|its| Span::samples(its.at as i64) + DUE_WITHIN < *delay);
                let fields = tick.field_offsets().take_while(|&offset| offset + DUE_WITHIN < *delay).count();
                new.shown[..fields].clone_from_slice(&old.shown[..fields]);
                fields > 0
            }
            Join::Transition(transition) => {
                let own = transition.tick(tick);
                mix::fade(sound, tick.audio_channels(), transition.fade());
                mix::fade(&mut old_sound, tick.audio_channels(), transition.fade().map(|share| 1.0 - share));
                [Some(old_sound), own].iter().flatten().for_each(|other| mix::add(sound, other, 1.0));
                is_held
            }
        };
        self.cut_points.append(&mut old_cut_points);
        if shows_old {
            (self.aired, self.timed_text) = (old.aired(tick), old_text);
        }
        self.leaving.take_if(|(_, join)| matches!(join, Join::Cut(_)) && !playing.paused);
        self.on_air.contents()
    }

    /// In a field of the last frame. `side` places a source's picture on the layer.
    pub fn picture(&self, tick: &Tick, field: usize, side: &Placing<'_, P>) -> Side<P> {
        let of =
            |input: &Input<P>| match input.player.sequencer().filter(|sequencer| sequencer.leaving.is_some())
            {
                Some(sequencer) => {
                    sequencer.picture(tick, field, &|content, fit| side(content, fit.or(input.request.fit)))
                }
                None => input
                    .shown
                    .get(field)
                    .map_or_else(|| side(None, None), |(content, fit)| side(content.as_ref(), *fit)),
            };
        match &self.leaving {
            Some((old, Join::Transition(transition))) => {
                transition.picture(tick, field, of(old), of(&self.on_air))
            }
            _ => of(&self.on_air),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.on_air.request.source.as_ref()
    }

    pub fn player(&self) -> &Player<P> {
        &self.on_air.player
    }

    pub fn player_mut(&mut self) -> &mut Player<P> {
        &mut self.on_air.player
    }

    /// After a frame that is the first since another sequencer was heard.
    pub(super) fn note_cut(&mut self) {
        self.cut_points.push(CutPoint::new(Edge::Middle, Edge::Middle));
    }

    pub fn take_cut_points(&mut self) -> Vec<CutPoint> {
        std::mem::take(&mut self.cut_points)
    }

    pub fn take_timed_text(&mut self) -> TimedText {
        std::mem::take(&mut self.timed_text)
    }
}

type Placing<'a, P> = dyn Fn(Option<&Content<P>>, Option<Fit>) -> Side<P> + 'a;
