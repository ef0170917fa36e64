//! Notes where a schedule is, and goes on from there: after a restart, or on a standby.

use std::sync::Arc;

use lamina_model::marks::{EventMark, ScheduleMark};
use lamina_model::playout::{Departure, Mode};
use lamina_model::time::{Span, WallTime};

use super::super::progress::Progress;
use super::super::projection::Cursor;
use super::super::timetable::Timetable;
use super::Scheduler;
use super::airing::Airing;
use super::locating::Origin;

/// Far less than a frame, and far more than rounding.
const SAME_PLACE: Span = Span::millis(1);

impl<P: Clone + PartialEq> Scheduler<P> {
    pub fn mark(&self) -> ScheduleMark {
        let event = self.place().zip(self.airing.as_ref()).map(|(Cursor { part, time, is_over }, airing)| {
            EventMark {
                id: self.timetable.event(part).id.clone(),
                block: part.block.into(),
                part: part.number,
                time: time.into(),
                is_over,
                secondary_done: airing.secondary_done,
                is_logged: Some(airing.is_logged),
                spots_logged: Some(airing.spots_logged),
            }
        });
        let began = self.running.as_ref().map(|running| (self.now - running.played).into());
        ScheduleMark {
            mode: self.mode(),
            is_held: self.is_held,
            rejoins: self.search.as_ref().is_some_and(|search| search.origin == Origin::Clock),
            event,
            overridden_by: self.overridden_by.clone().zip(began),
            reached: Some(self.progress.reached.into()),
            taken: self.progress.taken.iter().map(|&block| block.into()).collect(),
            skipped: self.progress.skipped.iter().map(|(id, block)| (id.clone(), (*block).into())).collect(),
            fixed_starts: self.timetable.stored_starts(),
            owed: self.owed.clone(),
            filler: self.filler_mark(),
            logged_to: self.log.next_frame.map(|frame| self.grid.time_of(frame).into()),
        }
    }

    /// Before its first frame: goes on from where it was before a restart, when it had the timetable `before`.
    pub fn resume(&mut self, mark: ScheduleMark, before: Arc<Timetable>) {
        let timetable = std::mem::replace(&mut self.timetable, before);
        self.log.stopped_at = mark.logged_to.map(Into::into);
        self.log.next_frame = self.log.stopped_at.map(|time| self.grid.frame_at(time));
        self.join_filler(mark.filler);
        self.go_to(mark, Departure::Interrupted);
        if !Arc::ptr_eq(&timetable, &self.timetable) {
            self.replace(timetable);
        }
    }

    /// Goes to just where another server's is. What that has landed, a standby is told of apart from this.
    pub fn follow(&mut self, mark: ScheduleMark) {
        let there = mark.event.as_ref().and_then(|event| self.timetable.cursor(event));
        let is_there =
            self.running.as_ref().and_then(|running| running.cursor(self.now)).zip(there).is_some_and(
                |(here, there)| {
                    there.coming() == Some(here.part) && (here.time - there.time).abs() < SAME_PLACE
                },
            );
        if !is_there {
            self.close(Some(Departure::Rejoined), there.and_then(Cursor::coming));
        }
        self.progress.skipped = Progress::of(&mark, self.now).skipped;
        there.into_iter().for_each(|there| self.advance_to(there, Some(Departure::Rejoined), &[]));
        // The log is its own.
        let logged = self.airing.as_ref().map(|airing| (airing.is_logged, airing.spots_logged));
        (self.overridden_by, self.is_following) = (None, true);
        self.moves.clear();
        self.join_filler(mark.filler);
        self.go_to(mark, Departure::Rejoined);
        if let Some((airing, logged)) = self.airing.as_mut().zip(logged) {
            (airing.is_logged, airing.spots_logged) = logged;
        }
    }

    fn go_to(&mut self, mark: ScheduleMark, why: Departure) {
        self.progress = Progress::of(&mark, self.now);
        self.planned_since = self.progress.reached;
        self.airing = mark.event.and_then(|event| {
            Some(Airing {
                secondary_done: event.secondary_done,
                is_logged: event.is_logged.unwrap_or(event.secondary_done.is_some()),
                spots_logged: event.spots_logged.unwrap_or(usize::MAX),
                ..Airing::at(self.timetable.cursor(&event)?, &self.timetable)
            })
        });
        (self.is_held, self.owed) = (mark.is_held || mark.mode == Mode::Hold, mark.owed);
        self.follow_ons.restart();
        self.find_next_start();
        self.relocate(if mark.rejoins { Origin::Clock } else { Origin::Place }, why);
        if let Some((settings, began)) = mark.overridden_by {
            self.start_override(settings, (self.now - WallTime::from(began)).max(Span::ZERO), None);
        }
        self.log.tell_change();
    }
}
