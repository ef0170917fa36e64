//! Moves the schedule's place from event to event. Every event and spot that it leaves behind gets an entry in the
//! as-run log, and every secondary event its turn, whether or not they were on air.

use std::iter::successors;
use std::sync::Arc;

use lamina_model::marks::PageMark;
use lamina_model::playout::{AsRun, AsRunKind, Departure};
use lamina_model::time::{Span, WallTime};

use super::super::playlist::PlaylistUpdate;
use super::super::progress::Progress;
use super::super::projection::Cursor;
use super::super::timetable::{Part, Timetable};
use super::Scheduler;
use super::log::{BREAK_WAS_OVER, with_item};
use super::missed::{MOST_LOGGED, Missed, displaced, unaired};
use super::running::Phase;
use super::secondary::{removals, rest_of};
use crate::{Player, Tick};

/// Of the parts that are passed over at once, how many are looked through for secondary events.
const MOST_SETTLED: usize = 2000;

/// An event's turn in one block.
pub(super) struct Airing {
    /// While a part runs, that knows the time better.
    pub cursor: Cursor,
    pub began: WallTime,
    /// When its part ends, for as long as nothing plays it.
    pub until: Option<WallTime>,
    /// How long its program is, without breaks.
    pub whole: Option<Span>,
    /// `None` until it has been seen.
    pub secondary_done: Option<u64>,
    /// A rejoin has come back to it after it was left.
    pub is_revisited: bool,
    /// Whether the as-run log has an entry for it, and how many spots of its present break have one.
    pub is_logged: bool,
    pub spots_logged: usize,
    /// What calls had made of its page when that last left the air, as for a break or an override.
    pub page: Option<PageMark>,
}

impl Airing {
    pub fn at(cursor: Cursor, timetable: &Timetable) -> Self {
        Self {
            cursor,
            began: cursor.time,
            until: None,
            whole: timetable.event(cursor.part).duration_s.map(Span::from_seconds),
            secondary_done: None,
            is_revisited: false,
            is_logged: cursor.is_over,
            spots_logged: 0,
            page: None,
        }
    }
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// Without a reason, the part before has had its time. `starts` says when the events on the way were due, if known.
    pub(super) fn advance_to(&mut self, next: Cursor, why: Option<Departure>, starts: &[(usize, WallTime)]) {
        let from = self.airing.as_ref().map(|airing| airing.cursor);
        self.reasons.passed = why;
        // Otherwise they are passed over from the place that the edit has left.
        if from.is_none() || why == Some(Departure::ScheduleChanged) {
            self.log_overtaken(next);
        }
        self.due_before_edit.clear();
        let stays = from
            .and_then(Cursor::coming)
            .zip(next.coming())
            .filter(|(from, next)| from.is_of_same_airing(next));
        match stays {
            Some((from, next)) if from == next => {}
            Some((_, next)) => self.log_spots_before(next.number, why),
            None => {
                self.finish_airing(why);
                self.pass_over(from.map(|from| from.part), next, why.unwrap_or(Departure::Skipped), starts);
                let rank = |it: Cursor| (it.part.block, it.part.event);
                let is_revisited = from.is_some_and(|from| rank(next) <= rank(from)) && next.time < self.now;
                self.airing = Some(Airing { is_revisited, ..Airing::at(next, &self.timetable) });
            }
        }
        self.airing.iter_mut().for_each(|airing| airing.cursor = next);
        self.log.stopped_at = None;
    }

    /// The event is over, early or not.
    pub(super) fn finish_airing(&mut self, why: Option<Departure>) {
        self.log_spots_before(usize::MAX, why);
        let Some(airing) = self.airing.as_mut().filter(|airing| !airing.cursor.is_over) else { return };
        let part = Part { number: 0, ..airing.cursor.part };
        if !std::mem::replace(&mut airing.is_logged, true) {
            let entries = unaired(
                &self.timetable,
                part,
                why.unwrap_or(Departure::JoinedLate),
                airing.began.min(self.now),
            );
            self.log.add_unaired(entries, self.grid);
        }
        let rest = rest_of(&self.timetable, part, airing.secondary_done.take().unwrap_or(0), airing.whole);
        (airing.cursor.is_over, airing.cursor.time, airing.until) = (true, self.now, None);
        self.owe(rest);
    }

    /// The schedule will never come to a block whose last event has been dropped, so that is logged at once.
    pub(super) fn log_dropped_block(&mut self, block: WallTime) {
        let is_dropped =
            |head: &Part| head.block == block && self.progress.is_dropped(&self.timetable, *head);
        if let Some(head) = self.timetable.start_until(block).filter(is_dropped) {
            self.log_dropped_from(head);
            self.log.add_unaired(displaced(&self.timetable, head, self.now), self.grid);
        }
    }

    /// Up to the first event that has not been dropped.
    pub(super) fn log_dropped_from(&mut self, head: Part) {
        let (timetable, now) = (self.timetable.clone(), self.now);
        let parts = successors(Some(head), |&part| timetable.after(part));
        let parts = parts.take_while(|&part| self.progress.is_skipped(&timetable, part));
        let entries = parts.flat_map(|part| unaired(&timetable, part, Departure::Skipped, now));
        self.log.add_unaired(entries, self.grid);
    }

    /// The events that were still to come, and that an edit has put behind `place`.
    pub(super) fn log_overtaken(&mut self, place: Cursor) {
        let (timetable, end) = (self.timetable.clone(), place.part.event + usize::from(place.is_over));
        let head = timetable.head_of(place.part.event);
        let is_behind = |row: &mut usize| *row < end && timetable.head_of(*row) == head;
        for event in Vec::from_iter(self.due_before_edit.extract_if(.., is_behind)) {
            let first = Part { event, number: 0, ..place.part };
            let is_skipped = self.progress.is_skipped(&timetable, first);
            let why = if is_skipped { Departure::Skipped } else { Departure::ScheduleChanged };
            let parts = successors(Some(first), |&part| timetable.after(part).filter(|it| it.event == event));
            self.log.add_unaired(parts.flat_map(|part| unaired(&timetable, part, why, self.now)), self.grid);
        }
    }

    /// It has no place in the schedule any more.
    pub(super) fn forget_airing(&mut self, why: Departure) {
        self.finish_airing(Some(why));
        self.airing = None;
    }

    /// The events between `from` and `next` do not air. Those behind a move backward are still to come.
    fn pass_over(&mut self, from: Option<Part>, next: Cursor, why: Departure, starts: &[(usize, WallTime)]) {
        let (block, timetable) = (next.part.block, self.timetable.clone());
        let is_new_block = block > self.progress.reached && from.is_none_or(|from| from.block != block);
        // What an edit has put into the past was never due.
        let follow_on = from
            .filter(|from| is_new_block || (from.block == block && why != Departure::ScheduleChanged))
            .and_then(|from| timetable.after_event(from));
        let reached = if is_new_block { self.progress.reached.max(self.planned_since) } else { block };
        let missed = Missed {
            timetable: timetable.clone(),
            progress: Progress { reached, ..self.progress.clone() },
            next: follow_on,
            time: self.log.stopped_at.unwrap_or(self.now),
            until: next,
            starts: starts.to_vec(),
            why,
            now: self.now,
        };
        let is_left_early =
            matches!(why, Departure::Cut | Departure::Taken | Departure::Held | Departure::Skipped);
        let parts = missed.clone().parts().take(if timetable.has_extras { MOST_SETTLED } else { 0 });
        for part in parts.filter(|part| part.number == 0) {
            let had_no_time = (is_left_early && from.is_some_and(|from| from.block == part.block))
                || self.progress.is_skipped(&timetable, part);
            let rest = rest_of(&timetable, part, 0, timetable.event(part).duration_s.map(Span::from_seconds));
            self.owe(if had_no_time { removals(&rest) } else { rest });
        }
        self.missed.push_back(missed);
        if self.missed.len() == 1 {
            self.log_missed(MOST_LOGGED);
        }
    }

    /// Spots are billed, so those of the present event that are left behind for another of its parts must be seen to be.
    fn log_spots_before(&mut self, number: usize, why: Option<Departure>) {
        let Some(airing) = self.airing.as_mut().filter(|airing| !airing.cursor.is_over) else { return };
        let (from, logged) = (airing.cursor.part, std::mem::take(&mut airing.spots_logged));
        let (timetable, time) = (self.timetable.clone(), self.log.stopped_at.unwrap_or(self.now));
        let numbers = from.number.max(1)..number.min(2 * timetable.event(from).breaks.len());
        if !numbers.is_empty() {
            let entries = numbers.flat_map(move |number| {
                let spots = unaired(&timetable, Part { number, ..from }, why.unwrap_or(Departure::Cut), time);
                spots.into_iter().skip(if number == from.number { logged } else { 0 })
            });
            self.log.add_unaired(entries, self.grid);
        }
    }

    /// The spot that a break has no time to finish must not look as planned.
    pub(super) fn log_cut_spot(&mut self) {
        let running = self
            .running
            .as_ref()
            .filter(|running| running.is_on_air() && running.part.is_some_and(|it| it.is_break()));
        if let (Some(running), Player::Playlist(spots)) = (running, self.sequencer.player())
            && spots.is_inside_item(self.grid.rate)
        {
            self.log.depart(&running.label, Departure::Cut, BREAK_WAS_OVER);
        }
    }

    /// Those of the playlist on air, or of one that is waiting to be. A list may end with them, and be left at once.
    pub(super) fn log_failed_items(&mut self) {
        let waiting = self.running.as_mut().and_then(|running| match &mut running.phase {
            Phase::Waiting(preroll) => Some((&mut preroll.input.as_mut()?.player, &running.label)),
            _ => None,
        });
        let (of_break, mut failed) =
            (self.live_break.as_mut().map(|live| &mut live.sequencer.on_air), Vec::new());
        let inputs = [&mut self.sequencer.on_air].into_iter().chain(of_break);
        for (player, label) in
            inputs.filter_map(|input| Some((&mut input.player, input.label.as_ref()?))).chain(waiting)
        {
            let Player::Playlist(playlist) = player else { continue };
            for update in playlist.take_updates() {
                let PlaylistUpdate::Failed(item) = update else { continue };
                let entry =
                    AsRun { reason: item.reason, detail: item.detail.clone(), ..with_item(label, &item) };
                failed.push((label.clone(), entry));
            }
        }
        for (label, entry) in failed {
            self.note_entry(&label, entry.item.as_deref());
            self.log.failed(entry, self.now, self.grid);
        }
    }

    /// After a frame.
    pub(super) fn log_frame(&mut self, tick: &Tick) {
        self.log_failed_items();
        self.log_missed(MOST_LOGGED);
        let aired = self.shown_mut().aired.take();
        if let Some(aired) = aired.as_ref().filter(|aired| !self.log.continues(aired)) {
            if aired.outage.is_some() {
                self.log_lack_of_signal(&aired.label);
            }
            self.note_entry(&aired.label, aired.item.as_ref().map(|item| &*item.id));
        }
        self.log.note_frame(aired, &self.gap.1, tick, self.grid);
    }

    /// A feed that has had no signal from its start has not aired, whatever its fallback shows.
    fn log_lack_of_signal(&mut self, label: &Arc<AsRun>) {
        let running = self
            .running
            .as_ref()
            .filter(|running| Arc::ptr_eq(&running.label, label) && label.kind == AsRunKind::Event);
        if let Some(running) =
            running.filter(|_| self.airing.as_ref().is_some_and(|airing| !airing.is_logged))
        {
            self.log.failed(
                running.departure(Departure::FeedLost, "its feed has no signal"),
                self.now,
                self.grid,
            );
        }
    }

    /// The log is about to get an entry for what has this label, or for its item.
    fn note_entry(&mut self, label: &Arc<AsRun>, item: Option<&str>) {
        let part =
            self.running.as_ref().filter(|running| Arc::ptr_eq(&running.label, label)).and_then(|it| it.part);
        let why_late = self.running.as_ref().map_or(Departure::JoinedLate, |running| running.why_late);
        let Some((part, airing)) = part.zip(self.airing.as_mut()) else { return };
        airing.is_logged |= !part.is_break();
        if let Some(index) = self.timetable.spots(part).iter().position(|spot| Some(&*spot.id) == item) {
            if index > airing.spots_logged {
                let spots = unaired(&self.timetable, part, why_late, self.now);
                self.log.add_unaired(spots.into_iter().take(index).skip(airing.spots_logged), self.grid);
            }
            airing.spots_logged = airing.spots_logged.max(index + 1);
        }
        self.log.tell_change();
    }
}
