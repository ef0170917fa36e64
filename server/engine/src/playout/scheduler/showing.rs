//! Puts on the deck what ought to be seen: the running event if it can be, and otherwise filler.

use std::sync::Arc;

use lamina_model::playout::{AsRun, AsRunKind, Departure, Mode};
use lamina_model::settings::Source;
use lamina_model::time::{Span, WallTime};

use super::super::deck::Take;
use super::super::standby::{Order, Standby};
use super::super::timetable::Timetable;
use super::running::Phase;
use super::{Locating, Scheduler};
use crate::Player;
use crate::clip::DUE_WITHIN;
use crate::player::Playing;

/// The picture before stays up this long for a source that is still being opened, rather than a flash of filler.
const GRACE: Span = Span::millis(500);
/// One that is joined in progress goes on air once its decoder has caught up, or after this long.
const CATCH_UP: Span = Span::millis(2000);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    Nothing,
    Running,
    Filler,
    /// What is on the deck has had its time.
    Stale,
}

impl Showing {
    pub fn disown(&mut self) {
        if *self == Self::Running {
            *self = Self::Stale;
        }
    }
}

pub(super) fn filler_of<P: Clone + PartialEq>(timetable: &Timetable) -> Option<Standby<P>> {
    let mut source = timetable.schedule.filler.clone()?;
    match &mut source {
        Source::File(file) => file.looped = true,
        Source::Playlist(playlist) => playlist.looped = true,
        _ => {}
    }
    Some(Standby::new(Order {
        source: Some(source),
        transition: Default::default(),
        bounds: Default::default(),
    }))
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// Says whether it waits for nothing.
    pub(super) fn show(&mut self, playing: &Playing) -> bool {
        let has_filler = self.keep_filler_ready();
        let is_coming = self.deck.can_switch() && !self.show_running(playing);
        let is_unsure = is_coming || !matches!(self.locating, Locating::No) || !self.moves.is_empty();
        if self.showing != Showing::Running && self.deck.can_switch() && !(is_unsure && self.waited < GRACE) {
            self.show_filler();
        }
        has_filler && !is_coming
    }

    /// When the filler that is on air began.
    pub fn filler_since(&self) -> Option<WallTime> {
        (self.showing == Showing::Filler).then(|| self.now - self.deck.on_air.played)
    }

    /// Puts the filler that is on air where it would be had it begun then.
    pub fn join_filler(&mut self, since: WallTime) {
        let Some(mut filler) = filler_of(&self.timetable).filter(|_| self.showing == Showing::Filler) else {
            return;
        };
        filler.order.bounds.from = (self.now - since).max(Span::ZERO);
        (self.filler, self.filler_since, self.showing) = (Some(filler), Some(since), Showing::Stale);
    }

    /// A second copy stands by while it plays, since it is needed from its start at no notice.
    fn keep_filler_ready(&mut self) -> bool {
        let Some(filler) = &mut self.filler else { return true };
        filler.want(&*self.loader);
        let is_settled = filler.poll();
        // It would end, and be put on air again, on every frame.
        let is_hollow = |take: &mut Take<P>| matches!(&take.player, Player::Playlist(list) if list.left(self.grid.rate).is_some());
        if let Some(take) = filler.take.take_if(is_hollow) {
            filler.error = Some(take.player.status().error.unwrap_or("it has nothing to play".into()));
        }
        if let Some(error) = &filler.error {
            self.log.note_error(format!("filler: {error}"));
        }
        is_settled
    }

    /// False while it is still being opened.
    fn show_running(&mut self, playing: &Playing) -> bool {
        let Some(running) = &mut self.running else { return true };
        let Phase::Waiting(standby) = &mut running.phase else { return true };
        if standby.lacks_signal() {
            return true;
        }
        let Some(take) = &mut standby.take else { return false };
        let late = running.played - take.played;
        if late > Span::ZERO {
            take.shift(late, playing.tick.rate);
        }
        if take.played > running.order.bounds.from && !take.gather(playing, false) && self.waited < CATCH_UP {
            return false;
        }
        let mut label = (*running.label).clone();
        (label.reason, label.detail) = (None, None);
        let missed = running.played - running.from;
        if missed + DUE_WITHIN >= playing.tick.length {
            label.depart(Departure::JoinedLate, format!("it was joined {:.2} s in", missed.seconds()));
        }
        running.label = Arc::new(label);
        take.label = Some(running.label.clone());
        take.order.bounds = running.order.bounds;
        self.deck.put(standby.take.take().expect("it is there"), (-late).max(Span::ZERO), self.grid.rate);
        if std::mem::take(&mut self.is_following) {
            self.deck.skip_transition(missed, self.grid.rate);
        }
        (running.phase, self.showing) = (Phase::OnAir, Showing::Running);
        if self.filler_since.take().is_some() {
            self.filler = filler_of(&self.timetable);
        }
        running.secondary_done.get_or_insert(0);
        true
    }

    fn show_filler(&mut self) {
        let (rate, take) = (self.grid.rate, &self.deck.on_air);
        if self.showing == Showing::Filler {
            let Some(left) = take.source_left(rate).filter(|&left| left < rate.span(1)) else { return };
            self.joint = left.max(Span::ZERO);
        }
        let is_opening = self.filler.as_ref().is_some_and(|filler| filler.length.is_none());
        let Some(mut take) = self.filler.as_mut().and_then(|filler| filler.take.take()) else {
            if self.showing != Showing::Nothing && !is_opening {
                self.deck.put(Take::empty(), self.joint, rate);
                self.showing = Showing::Nothing;
            }
            return;
        };
        if let Some(since) = self.filler_since.take() {
            take.shift((self.now - since - take.played).max(Span::ZERO), rate);
        }
        let source = take.order.source.as_ref().expect("filler has one");
        let mut label = AsRun {
            id: "filler".into(),
            title: source.title(),
            kind: AsRunKind::Filler,
            source: source.name(),
            ..AsRun::default()
        };
        match &self.running {
            _ if self.mode == Mode::Hold => label.depart(Departure::Held, "the schedule was held"),
            Some(running) if !running.part.is_some_and(|part| part.is_break()) => {
                label.depart(Departure::StandIn, format!("in the place of `{}`", running.label.id))
            }
            _ => {}
        }
        take.label = Some(Arc::new(label));
        self.deck.put(take, self.joint, rate);
        (self.showing, self.filler) = (Showing::Filler, filler_of(&self.timetable));
    }
}
