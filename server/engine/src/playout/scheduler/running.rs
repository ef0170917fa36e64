//! The event, break or override whose time it is, and what becomes of its source.

use std::sync::Arc;

use lamina_model::playout::{AsRun, Departure};
use lamina_model::time::{Rate, Span, WallTime};

use super::super::deck::Deck;
use super::super::length::Length;
use super::super::projection::Cursor;
use super::super::standby::{Order, Standby};
use super::super::timetable::Part;
use super::Scheduler;
use super::control::Move;
use super::log::{Log, with_item};
use crate::{Player, Tick};

/// If a source ends less than this before its time is up, its last picture is held, which is better than a flash of filler.
const HELD_OVER: Span = Span::millis(300);
/// How long a feed that has no duration is waited for, if an event follows on from it.
const FEED_WAIT: Span = Span::millis(5000);

pub(super) enum Phase<P> {
    /// It is being opened, or its feed has no signal.
    Waiting(Box<Standby<P>>),
    OnAir,
    /// It has nothing more to show.
    Spent,
}

pub(super) struct Running<P> {
    /// An override has none.
    pub part: Option<Part>,
    pub label: Arc<AsRun>,
    pub order: Order,
    /// Where the part begins, which its order does not if it was joined in progress.
    pub from: Span,
    pub phase: Phase<P>,
    /// `None` until it has been opened.
    pub length: Option<Length>,
    /// At the start of the next frame.
    pub played: Span,
    /// `None` until the event has been seen.
    pub secondary_done: Option<u64>,
    /// Its fault is in the log.
    pub is_reported: bool,
}

impl<P: Clone + PartialEq> Running<P> {
    pub fn new(part: Option<Part>, label: AsRun, standby: Standby<P>, delay: Span) -> Self {
        Self {
            part,
            label: Arc::new(label),
            order: standby.order.clone(),
            from: Span::ZERO,
            length: standby.length,
            played: standby.order.bounds.from - delay,
            phase: Phase::Waiting(Box::new(standby)),
            secondary_done: None,
            is_reported: false,
        }
    }

    pub fn left(&self, deck: &Deck<P>, rate: Rate) -> Option<Span> {
        match self.phase {
            Phase::OnAir => deck.on_air.left(rate),
            _ => {
                let bounds = self.order.bounds;
                Some(bounds.end(self.length.unwrap_or(Length::Endless))?.max(self.from) - self.played)
            }
        }
    }

    pub fn cursor(&self, now: WallTime) -> Option<Cursor> {
        Some(Cursor { part: self.part?, time: now - (self.played - self.from), is_over: false })
    }

    pub fn tick(&mut self, tick: &Tick, deck: &Deck<P>) {
        self.played =
            if matches!(self.phase, Phase::OnAir) { deck.on_air.played } else { self.played + tick.length };
        if let Phase::Waiting(standby) = &mut self.phase {
            standby.tick(tick);
        }
    }

    /// For an entry with no frames.
    pub fn departure(&self, why: Departure, detail: &str) -> AsRun {
        let mut entry = (*self.label).clone();
        entry.depart(why, detail);
        entry
    }

    /// Notes it in its own entry, if that is the one on air.
    pub fn depart(&self, log: &mut Log, why: Departure, detail: &str) {
        log.depart(&self.label, why, detail);
    }
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// Spots are billed, so one that a break has had no time for must not look as planned.
    pub(super) fn log_unaired_spots(&mut self) {
        let in_break = |running: &&Running<P>| {
            matches!(running.phase, Phase::OnAir) && running.part.is_some_and(|part| part.is_break())
        };
        let (Some(running), Player::Playlist(spots)) =
            (self.running.as_ref().filter(in_break), self.deck.player())
        else {
            return;
        };
        let (rate, detail) = (self.grid.rate, "the break was over");
        let is_told = self.log.on_air().is_some_and(|entry| entry.reason.is_some());
        let next = spots.about_to_start();
        if !is_told && next.is_none() && spots.item_left(rate).is_none_or(|left| left >= rate.span(1)) {
            running.depart(&mut self.log, Departure::Cut, detail);
        }
        for spot in next.into_iter().chain(spots.unplayed()) {
            self.log.missed(
                with_item(&running.departure(Departure::Cut, detail), &spot),
                self.now,
                self.grid,
            );
        }
    }

    pub(super) fn watch_running(&mut self) {
        let (rate, is_held, left) = (self.grid.rate, self.is_held(), self.left());
        let Some(running) = &mut self.running else { return };
        let has_follow_on =
            !is_held && running.part.is_some_and(|part| self.timetable.after_event(part).is_some());
        let mut gives_up = false;
        match &mut running.phase {
            Phase::Waiting(standby) => {
                standby.want(&*self.loader);
                standby.poll();
                running.length = standby.length;
                let fault = match &standby.error {
                    Some(error) => Some((Departure::Failed, error.clone())),
                    None => {
                        standby.lacks_signal().then(|| (Departure::FeedLost, "its feed has no signal".into()))
                    }
                };
                // One that is joined late has not yet had the time to connect.
                let is_fault = standby.error.is_some()
                    || self.waited >= FEED_WAIT
                    || left.is_some_and(|left| left < rate.span(2));
                gives_up = fault.is_some() && has_follow_on && left.is_none() && self.waited >= FEED_WAIT;
                if standby.length.is_some() && standby.take.is_none() {
                    running.phase = Phase::Spent;
                }
                if let Some((why, detail)) =
                    fault.filter(|_| is_fault && !std::mem::replace(&mut running.is_reported, true))
                {
                    self.log.missed(running.departure(why, &detail), self.now, self.grid);
                }
            }
            Phase::OnAir if self.deck.on_air.is_lost() => {
                let detail = self.deck.player().status().error.unwrap_or("no data came".into());
                running.depart(&mut self.log, Departure::FeedLost, &format!("its feed was lost: {detail}"));
                (running.phase, running.is_reported) =
                    (Phase::Waiting(Box::new(Standby::new(running.order.clone()))), true);
                self.showing.disown();
                gives_up = has_follow_on || running.part.is_none();
            }
            Phase::OnAir => {
                let take = &self.deck.on_air;
                let Some(joint) = take.source_left(rate).filter(|&left| left < rate.span(1)) else { return };
                let planned = running.order.bounds.end(take.length).map(|end| end - take.played);
                let is_short = planned.is_none_or(|planned| planned - joint > HELD_OVER);
                // A playlist's own error may be that of an earlier item, which has its own entry.
                let last = take
                    .player
                    .deck()
                    .filter(|_| !take.player.has_failed())
                    .map_or(&take.player, Deck::player);
                let error = last.status().error.filter(|_| last.has_failed() || is_short);
                if error.is_some() || is_held || (is_short && running.order.bounds.duration.is_some()) {
                    error.iter().for_each(|error| running.depart(&mut self.log, Departure::Failed, error));
                    // Where nobody knows how long it was to be, it ends here.
                    running.length = running.length.map(|length| match length {
                        Length::Unknown => Length::Known(take.played + joint),
                        other => other,
                    });
                    (running.phase, self.joint) = (Phase::Spent, joint.max(Span::ZERO));
                    self.showing.disown();
                }
            }
            Phase::Spent => {}
        }
        if gives_up && self.moves.is_empty() {
            self.moves.push_back(Move::Skip(Departure::FeedLost));
        }
    }
}
