//! Secondary events and splices: which are due, and which are so near that the runtime must get them ready.

use std::sync::Arc;

use lamina_model::settings::{Edge, ScheduleEvent, Secondary};
use lamina_model::time::Span;

use super::super::length::{Bounds, Length, sooner};
use super::super::timetable::Part;
use super::Scheduler;
use super::running::Phase;
use crate::clip::DUE_WITHIN;

/// The usual preroll of an SCTE-35 cue, and time enough to open a file.
const HORIZON: Span = Span::millis(4000);

/// It is worked out afresh for each frame, so it is right after any change.
#[derive(Default)]
pub struct Outlook {
    /// The soonest first, each with how many frames after the next it is due.
    pub secondary: Vec<(u64, Arc<Secondary>)>,
    pub splices: Vec<PlannedSplice>,
    /// While a break is on: how much of it is left, if that is known.
    pub in_break: Option<Option<Span>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedSplice {
    /// From the next.
    pub frames_ahead: u64,
    pub is_out: bool,
    pub duration: Option<Span>,
}

/// Those that have not had their turn, in order. When an event is left early they all take it, so that no graphic is
/// left on air.
pub(super) fn rest_of(event: &ScheduleEvent, done: u64) -> Vec<Arc<Secondary>> {
    let mut rest: Vec<_> = pending(event, done).map(|(_, secondary)| secondary.clone()).collect();
    rest.sort_by_key(|secondary| rank(secondary));
    rest
}

/// Of those that are due on one frame.
fn rank(secondary: &Secondary) -> (bool, Span) {
    let offset = Span::from_seconds(secondary.offset_s);
    if secondary.from == Edge::Start { (false, offset) } else { (true, -offset) }
}

fn pending(event: &ScheduleEvent, done: u64) -> impl Iterator<Item = (usize, &Arc<Secondary>)> {
    event.secondary.iter().enumerate().filter(move |(index, _)| done >> index & 1 == 0)
}

/// The bits for a changed event.
pub(super) fn carry_done(before: &ScheduleEvent, after: &ScheduleEvent, done: u64) -> u64 {
    let is_done = |secondary| {
        before.secondary.iter().enumerate().any(|(index, old)| done >> index & 1 == 1 && old == secondary)
    };
    after.secondary.iter().enumerate().map(|(index, secondary)| u64::from(is_done(secondary)) << index).sum()
}

/// A part of a program, as seen from the next frame.
struct Timing {
    part: Part,
    bounds: Bounds,
    /// Below `bounds.from` if it is still to start.
    played: Span,
    /// Of the whole program, without its breaks.
    left: Option<Span>,
    done: u64,
}

type Due<'a> = (Span, usize, &'a Arc<Secondary>);

impl<P: Clone + PartialEq> Scheduler<P> {
    /// Those of its event that fall in this part or before it, each with how long it is until then.
    fn due_in(&self, timing: Timing, cut: Option<Span>) -> Vec<Due<'_>> {
        let Timing { part, bounds, played, left, done } = timing;
        let to_break = bounds.to.map(|to| to - played).filter(|_| !self.timetable.is_last(part));
        let (until_start, end) = ((bounds.from - played).max(Span::ZERO), sooner(left, cut));
        let mut due: Vec<_> = pending(self.timetable.event(part), done)
            .filter_map(|(index, secondary)| {
                let offset = Span::from_seconds(secondary.offset_s);
                let ahead = if secondary.from == Edge::Start {
                    sooner(Some(offset - played), end)?
                } else {
                    end? - offset
                };
                let is_here = to_break.is_none_or(|to_break| ahead < to_break)
                    && (until_start == Span::ZERO || part.number == 0 || ahead >= until_start);
                is_here.then_some((ahead.max(until_start), index, secondary))
            })
            .collect();
        due.sort_by_key(|&(ahead, _, secondary)| (ahead, rank(secondary)));
        due
    }

    fn running_due(&self) -> Vec<Due<'_>> {
        let Some((running, part)) = self.running.as_ref().and_then(|running| Some((running, running.part?)))
        else {
            return Vec::new();
        };
        if part.is_break() || self.timetable.event(part).secondary.is_empty() {
            return Vec::new();
        }
        let (bounds, played) = (Bounds { from: running.from, ..running.order.bounds }, running.played);
        let left = match self.timetable.is_last(part) {
            true if self.is_held() && matches!(running.phase, Phase::Spent) => Some(Span::ZERO),
            // In a hold it plays on past its duration.
            true if self.is_held() && bounds.duration.is_some() => None,
            true => self.left(),
            false => bounds.whole(running.length.unwrap_or(Length::Endless)).map(|whole| whole - played),
        };
        self.due_in(
            Timing { part, bounds, played, left, done: running.secondary_done.unwrap_or(0) },
            self.time_to_start(),
        )
    }

    pub(super) fn fire_due(&mut self) {
        let Some(mut done) = self.running.as_ref().and_then(|running| running.secondary_done) else { return };
        let due = self.running_due().into_iter().take_while(|&(ahead, ..)| ahead <= DUE_WITHIN);
        for (index, secondary) in Vec::from_iter(due.map(|(_, index, secondary)| (index, secondary.clone())))
        {
            done |= 1 << index;
            self.fired.push(secondary);
            self.log.tell_change();
        }
        self.running.iter_mut().for_each(|running| running.secondary_done = Some(done));
    }

    /// Those that belong on the next frame, in order.
    pub fn take_fired(&mut self) -> Vec<Arc<Secondary>> {
        std::mem::take(&mut self.fired)
    }

    pub fn outlook(&self) -> Outlook {
        let mut outlook = Outlook::default();
        if !self.timetable.has_extras {
            return outlook;
        }
        let (rate, cut, mut due) = (self.grid.rate, self.time_to_start(), self.running_due());
        let in_frames = |ahead: Span| ((ahead - DUE_WITHIN).seconds() * rate.per_second()).ceil() as u64;
        let in_break =
            self.running.as_ref().filter(|running| running.part.is_some_and(|part| part.is_break()));
        outlook.in_break = in_break.map(|_| self.left());
        let follow_ons = self.follow_ons.timed(self.left().filter(|_| !self.is_held()), rate);
        let follow_ons =
            follow_ons.filter(|&(ahead, ..)| cut.is_none_or(|cut| ahead < cut)).map(|timed| (timed, cut));
        for ((ahead, &part, standby), cut) in
            follow_ons.chain(self.next_block.timed(cut, rate).map(|timed| (timed, None)))
        {
            let (bounds, length) = (standby.order.bounds, standby.length.unwrap_or(Length::Endless));
            if ahead > HORIZON || super::is_skipped(&self.timetable, &self.skipped, part) {
                continue;
            }
            if part.number > 0 {
                let frames_ahead = in_frames(ahead);
                let duration = bounds.span(length).filter(|_| part.is_break());
                outlook.splices.push(PlannedSplice { frames_ahead, is_out: part.is_break(), duration });
            }
            if !part.is_break() && standby.take.is_some() {
                let played = bounds.from - ahead;
                let left = bounds.whole(length).map(|whole| whole - played);
                due.extend(self.due_in(Timing { part, bounds, played, left, done: 0 }, cut));
            }
        }
        due.sort_by_key(|&(ahead, ..)| ahead);
        let near = due.into_iter().take_while(|&(ahead, ..)| ahead <= HORIZON);
        outlook.secondary = near.map(|(ahead, _, secondary)| (in_frames(ahead), secondary.clone())).collect();
        outlook
    }
}
