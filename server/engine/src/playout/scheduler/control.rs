//! What is done to a running schedule from outside: by its operator, by a new schedule, by the clock, or by a restart.

use std::sync::Arc;

use lamina_model::marks::{EventMark, ScheduleMark};
use lamina_model::playout::{AsRun, AsRunKind, Departure, Mode};
use lamina_model::settings::Override;
use lamina_model::time::{Span, WallTime};

use super::super::length::Bounds;
use super::super::projection::{Cursor, Grid};
use super::super::standby::{Loader, Opened, Order, Standby};
use super::super::timetable::{Part, Timetable};
use super::running::{Phase, Running};
use super::showing::{Showing, filler_of};
use super::{Locating, Scheduler, is_skipped, outlook};

/// After a smaller step back, the schedule just waits for its next hard start. A larger one means that the clock was wrong.
const MOST_STEP_BACK: Span = Span::millis(60_000);
const MOST_WAITING: usize = 16;

pub enum Control<P> {
    Hold,
    /// Starts the next event now.
    Take,
    /// Ends the event, break or override that is on air.
    Skip,
    SkipNext,
    Override(Box<Override>, Box<Opened<P>>),
    /// Goes to where the schedule is by now.
    Rejoin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Take,
    Skip(Departure),
    SkipNext,
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// The error says why it cannot be done now.
    pub fn control(&mut self, control: Control<P>) -> Result<(), &'static str> {
        let is_sure = self.moves.is_empty() && matches!(self.locating, Locating::No);
        match control {
            Control::Hold if self.mode == Mode::Override => {
                return Err("an override is on air; rejoin first");
            }
            Control::Hold => self.mode = Mode::Hold,
            Control::Take | Control::Skip | Control::SkipNext if self.moves.len() >= MOST_WAITING => {
                return Err(
                    "earlier takes and skips are still waiting; try again once a frame has been made",
                );
            }
            Control::Take | Control::SkipNext if is_sure && self.next_event().is_none() => {
                return Err("no event is still to come; add one first");
            }
            Control::Skip if is_sure && self.running.is_none() => {
                return Err("no event is on air; use take for the next");
            }
            Control::Take => self.moves.push_back(Move::Take),
            Control::Skip => self.moves.push_back(Move::Skip(Departure::Skipped)),
            Control::SkipNext => self.moves.push_back(Move::SkipNext),
            Control::Override(settings, opened) => self.start_override(*settings, Span::ZERO, Some(*opened)),
            Control::Rejoin if self.mode == Mode::Override => self.end_override(Some(Departure::Rejoined)),
            Control::Rejoin => {
                self.mode = Mode::Auto;
                self.moves.clear();
                self.relocate(None, Departure::Rejoined);
            }
        }
        self.log.tell_change();
        Ok(())
    }

    /// Whether all that has been asked of it is on the deck.
    pub fn is_settled(&self) -> bool {
        let is_opening = |running: &Running<P>| matches!(&running.phase, Phase::Waiting(standby) if !standby.lacks_signal());
        let lacks_filler = self.showing != Showing::Filler
            && self.filler.as_ref().is_some_and(|filler| filler.length.is_none());
        self.moves.is_empty()
            && matches!(self.locating, Locating::No)
            && !self.running.as_ref().is_some_and(is_opening)
            && !lacks_filler
    }

    fn running_part(&self) -> Option<Part> {
        self.running.as_ref()?.part
    }

    /// A hard start whose time has passed, as in a hold, comes before any follow-on.
    fn next_event(&self) -> Option<Part> {
        let overdue = self.timetable.start_until(self.now).filter(|latest| latest.block > self.block);
        let first = overdue.or_else(|| self.timetable.after_event(self.running_part()?)).or(self.next_start);
        let next = |&part: &Part| {
            self.timetable.after_event(part).or_else(|| self.timetable.start_after(part.block))
        };
        std::iter::successors(first, next).find(|&part| !is_skipped(&self.timetable, &self.skipped, part))
    }

    /// What a take would start: its place in the list, and the hard start that it belongs to.
    pub fn next_to_take(&self) -> Option<(usize, WallTime)> {
        self.next_event().map(|part| (part.event, part.block))
    }

    pub(super) fn takes_block(&self) -> bool {
        self.moves.front() == Some(&Move::Take)
            && self.next_event().is_some_and(|next| next.block != self.block)
    }

    /// Says whether it is done.
    pub(super) fn make_move(&mut self, asked: Move) -> bool {
        match (asked, self.next_event()) {
            (Move::SkipNext, Some(next)) => {
                self.skipped.push((self.timetable.event(next).id.clone(), next.block));
                self.follow_ons.restart();
                self.next_block.restart();
                self.log.tell_change();
            }
            (Move::Take, Some(next)) if next.block != self.block => {
                if self.next_start.is_none_or(|start| start.block != next.block) {
                    self.next_start = self.timetable.start_until(next.block);
                    self.next_block.restart();
                    return true;
                } else if !self.next_block.knows_head() {
                    return false;
                }
                (self.mode, self.overridden_by) = (Mode::Auto, None);
                self.start_block(Departure::Taken);
            }
            (Move::Take, Some(_)) | (Move::Skip(_), _) if !self.follow_ons.knows_head() => return false,
            (Move::Take, Some(_)) => {
                self.mode = Mode::Auto;
                self.pass_on(Some(Departure::Taken), Span::ZERO);
            }
            (Move::Skip(why), _) => self.pass_on(Some(why), Span::ZERO),
            (Move::Take | Move::SkipNext, None) => {}
        }
        self.moves.pop_front();
        true
    }

    fn start_override(&mut self, settings: Override, from: Span, opened: Option<Opened<P>>) {
        // The schedule's time runs on underneath.
        let underneath = self.running.as_ref().and_then(|running| running.cursor(self.now));
        let underneath = underneath.or(self.last.map(|(last, _)| last));
        self.leave(Departure::Overridden, None);
        self.last = underneath.map(|cursor| (cursor, None));
        let Override { source, title, duration_s, transition } = settings.clone();
        let title = title.unwrap_or_else(|| source.title());
        let label = AsRun {
            id: "override".into(),
            title,
            kind: AsRunKind::Override,
            source: source.name(),
            ..AsRun::default()
        };
        let bounds = Bounds { from, duration: duration_s.map(Span::from_seconds), ..Bounds::default() };
        let mut standby = Standby::new(Order { source: Some(source), transition, bounds });
        opened.into_iter().for_each(|opened| standby.receive(opened));
        self.running = Some(Running::new(None, label, standby, Span::ZERO));
        (self.mode, self.overridden_by, self.locating, self.waited) =
            (Mode::Override, Some(settings), Locating::No, Span::ZERO);
        self.moves.clear();
    }

    pub(super) fn end_override(&mut self, why: Option<Departure>) {
        (self.mode, self.overridden_by) = (Mode::Auto, None);
        let underneath = self.last.map(|(last, _)| last);
        match why {
            Some(why) => self.leave(why, None),
            None => self.close(None, Span::ZERO),
        }
        self.last = underneath.map(|cursor| (cursor, None));
        self.relocate(underneath, Departure::Rejoined);
    }

    /// An event on air whose id, source and time are unchanged plays on. Returns the old one, for another thread to drop.
    pub fn replace(&mut self, timetable: Arc<Timetable>) -> Arc<Timetable> {
        let old = std::mem::replace(&mut self.timetable, timetable.clone());
        if old.schedule.filler != timetable.schedule.filler {
            self.filler = filler_of(&timetable);
            if self.showing == Showing::Filler {
                self.showing = Showing::Stale;
            }
        }
        let carry = |cursor: Cursor| {
            Some(Cursor { part: timetable.carry_over(&old, cursor.part, Span::ZERO)?, ..cursor })
        };
        self.last = self.last.and_then(|(last, done)| Some((carry(last)?, done)));
        self.follow_ons.restart();
        self.set_block(self.block);
        self.log.tell_change();
        let is_lost = !matches!(self.locating, Locating::No);
        match self.running_part() {
            Some(part) => self.carry_running_over(&old, part, is_lost),
            None if self.mode == Mode::Override => {}
            None if self.mode == Mode::Hold && !is_lost => {}
            None => self.relocate(self.last.map(|(last, _)| last), Departure::ScheduleChanged),
        }
        old
    }

    fn carry_running_over(&mut self, old: &Timetable, part: Part, is_lost: bool) {
        let running = self.running.as_mut().expect("it has a part");
        let (before, timetable) = (old.event(part), self.timetable.clone());
        let Some(part) = timetable.carry_over(old, part, running.played) else {
            // Its indices mean nothing any more. It stays on air only until the new place is found.
            running.part = None;
            self.fired
                .extend(running.secondary_done.into_iter().flat_map(|done| outlook::rest_of(before, done)));
            let successor = old.after_event(part).filter(|_| timetable.index_of(&before.id).is_none());
            let successor = successor.and_then(|next| timetable.carry_over(old, next, Span::ZERO));
            self.last = None;
            match successor.filter(|_| !is_lost) {
                Some(next) => {
                    self.leave(Departure::ScheduleChanged, Some(next));
                    self.begin(next, Standby::new(self.order(next)), Span::ZERO);
                }
                None => self.relocate(None, Departure::ScheduleChanged),
            }
            return;
        };
        let (after, bounds) = (timetable.event(part), timetable.order(part).bounds);
        (running.part, running.from) = (Some(part), bounds.from);
        running.order.bounds = Bounds { from: running.order.bounds.from, ..bounds };
        if matches!(running.phase, Phase::OnAir) {
            self.deck.on_air.order.bounds = running.order.bounds;
        }
        running.secondary_done = running.secondary_done.map(|done| outlook::carry_done(before, after, done));
        if is_lost {
            self.relocate(None, self.locating_for);
        }
    }

    /// After a step of the system's clock, or a change of the channel's format or epoch. `frame` is the next.
    pub fn set_grid(&mut self, grid: Grid, frame: u64) {
        let step = grid.time_of(frame) - self.grid.time_of(frame);
        let has_jumped = grid.time_of(frame) < self.now - MOST_STEP_BACK;
        (self.grid, self.now) = (grid, grid.time_of(frame));
        self.last.iter_mut().for_each(|(last, _)| last.time += step);
        if has_jumped {
            self.last = None;
            if self.mode == Mode::Auto {
                self.relocate(None, Departure::Rejoined);
            }
        }
        self.log.tell_change();
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// For what is opened from now on.
    pub fn set_loader(&mut self, loader: Arc<dyn Loader<P>>) {
        self.loader = loader;
    }

    pub fn mark(&self) -> ScheduleMark {
        let running = self.running.as_ref();
        let current = running.and_then(|running| Some((running.cursor(self.now)?, running.secondary_done)));
        let event = current.or(self.last).map(|(Cursor { part, time, is_over }, done)| EventMark {
            id: self.timetable.event(part).id.clone(),
            block: part.block.into(),
            part: part.number,
            time: time.into(),
            is_over,
            secondary_done: done,
        });
        let began = running.map(|running| (self.now - running.played).into());
        let skipped = self.skipped.iter().map(|(id, block)| (id.clone(), (*block).into())).collect();
        ScheduleMark { mode: self.mode, event, overridden_by: self.overridden_by.clone().zip(began), skipped }
    }

    /// Goes to just where another server's is.
    pub fn follow(&mut self, mark: ScheduleMark) {
        (self.overridden_by, self.near_enough, self.is_following) = (None, Span::millis(1), true);
        self.moves.clear();
        self.follow_ons.restart();
        self.resume(mark);
        self.log.tell_change();
    }

    /// Before its first frame: goes on from where it was before a restart.
    pub fn resume(&mut self, mark: ScheduleMark) {
        self.skipped = mark.skipped.into_iter().map(|(id, block)| (id, block.into())).collect();
        self.last = mark.event.and_then(|event| Some((self.timetable.cursor(&event)?, event.secondary_done)));
        self.mode = if mark.mode == Mode::Hold { Mode::Hold } else { Mode::Auto };
        self.relocate(self.last.map(|(last, _)| last), Departure::Rejoined);
        if let Some((settings, began)) = mark.overridden_by {
            self.set_block(self.last.map_or(self.now, |(last, _)| last.part.block));
            self.start_override(settings, (self.now - WallTime::from(began)).max(Span::ZERO), None);
        }
    }
}
