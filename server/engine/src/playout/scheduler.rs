//! Runs a schedule.
//!
//! Whose time it is, and what is seen, are kept apart. The time passes from event to event on the dot, whatever
//! becomes of their sources; the deck shows the running event when it can, and filler when it cannot. So a file that
//! is missing, late or broken never moves the events after it.

mod control;
mod log;
mod outlook;
mod running;
mod showing;

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};

use lamina_model::playout::{AsRun, Departure, Mode, ScheduleStatus};
use lamina_model::scene::Content;
use lamina_model::settings::{Override, Secondary};
use lamina_model::status::SourceStatus;
use lamina_model::time::{Span, WallTime};

pub use self::control::Control;
use self::control::Move;
use self::log::Log;
pub use self::log::News;
pub use self::outlook::{Outlook, PlannedSplice};
use self::running::{Phase, Running};
use self::showing::Showing;
use super::deck::{Deck, is_due};
use super::lineup::Lineup;
use super::projection::{Cursor, Grid, SAME_INSTANT};
use super::standby::{Loader, Order, Standby};
use super::timetable::{Part, Timetable};
use crate::clip::DUE_WITHIN;
use crate::player::Playing;

/// Between two frames. Only events with no length need more than one.
const MOST_MOVES: usize = 16;
/// An event that is this near to where a rejoin would put it is left alone.
const NEAR_ENOUGH: Span = Span::millis(500);
const MOST_NAMED: usize = 50;

/// The search for the place at which to join.
enum Locating {
    No,
    /// From a known place, or by the clock alone. It begins with the next frame.
    Wanted(Option<Cursor>),
    UnderWay(mpsc::Receiver<(WallTime, Option<Cursor>)>),
}

pub struct Scheduler<P> {
    timetable: Arc<Timetable>,
    loader: Arc<dyn Loader<P>>,
    grid: Grid,
    /// Of the next frame.
    now: WallTime,
    mode: Mode,
    overridden_by: Option<Override>,
    locating: Locating,
    /// Why what runs is left, if the search leads elsewhere.
    locating_for: Departure,
    /// How near to the place that it finds it may be, and be left alone.
    near_enough: Span,
    /// What comes on next has begun on another server already, with its transition.
    is_following: bool,
    running: Option<Running<P>>,
    /// The last event to run, with the secondary events that have had their turn, if it may yet come back to the rest.
    last: Option<(Cursor, Option<u64>)>,
    /// The hard start that what runs belongs to, and the one after it.
    block: WallTime,
    next_start: Option<Part>,
    follow_ons: Lineup<Part, P>,
    next_block: Lineup<Part, P>,
    /// What the operator has asked for. Each waits until what it brings on is open.
    moves: VecDeque<Move>,
    skipped: Vec<(String, WallTime)>,
    pub(crate) deck: Deck<P>,
    showing: Showing,
    filler: Option<Standby<P>>,
    /// When it is to have begun, if another server's is being joined.
    filler_since: Option<WallTime>,
    /// How far into the next frame the last event ends.
    joint: Span,
    /// Since something else was to be shown.
    waited: Span,
    fired: Vec<Arc<Secondary>>,
    log: Log,
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// It joins the schedule where the clock says. `frame` is the next.
    pub fn new(timetable: Arc<Timetable>, loader: Arc<dyn Loader<P>>, grid: Grid, frame: u64) -> Self {
        Self {
            filler: showing::filler_of(&timetable),
            timetable,
            loader,
            grid,
            now: grid.time_of(frame),
            mode: Mode::Auto,
            overridden_by: None,
            locating: Locating::Wanted(None),
            locating_for: Departure::Rejoined,
            near_enough: NEAR_ENOUGH,
            is_following: false,
            filler_since: None,
            running: None,
            last: None,
            block: WallTime::ZERO,
            next_start: None,
            follow_ons: Lineup::new(),
            next_block: Lineup::new(),
            moves: VecDeque::new(),
            skipped: Vec::new(),
            deck: Deck::new(),
            showing: Showing::Nothing,
            joint: Span::ZERO,
            waited: Span::ZERO,
            fired: Vec::new(),
            log: Log::default(),
        }
    }

    pub fn timetable(&self) -> &Arc<Timetable> {
        &self.timetable
    }

    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        self.now = self.grid.time_of(playing.tick.frame);
        // First, since only what has been gathered shows where a source really ends.
        let had_all = self.deck.gather(playing);
        self.locate();
        self.keep_hard_starts();
        let mut is_settled = false;
        for _ in 0..MOST_MOVES {
            self.watch_running();
            let is_lined_up = self.line_up();
            if !self.move_on() {
                is_settled = is_lined_up;
                break;
            }
        }
        is_settled &= self.show(playing);
        self.fire_due();
        had_all & is_settled & matches!(self.locating, Locating::No) & self.deck.gather(playing)
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let (tick, shown) = (playing.tick, self.deck.tick(playing, sound));
        self.log.note_frame(&mut self.deck, tick, self.now);
        self.follow_ons.tick(tick);
        self.next_block.tick(tick);
        self.filler.iter_mut().for_each(|filler| filler.tick(tick));
        self.running.iter_mut().for_each(|running| running.tick(tick, &self.deck));
        (self.now, self.joint, self.waited) = (self.now + tick.length, Span::ZERO, self.waited + tick.length);
        shown
    }

    fn relocate(&mut self, from: Option<Cursor>, why: Departure) {
        (self.locating, self.locating_for, self.waited) = (Locating::Wanted(from), why, Span::ZERO);
    }

    fn locate(&mut self) {
        if let Locating::Wanted(from) = self.locating {
            let ((found, result), timetable) = (mpsc::channel(), self.timetable.clone());
            let (now, grid, is_held) = (self.now, self.grid, self.mode == Mode::Hold && from.is_some());
            self.loader.measure(Box::new(move |lengths| {
                let _ = found
                    .send((now, if is_held { from } else { timetable.locate(from, now, lengths, grid) }));
            }));
            self.locating = Locating::UnderWay(result);
        }
        let Locating::UnderWay(result) = &self.locating else { return };
        match result.try_recv() {
            Ok((asked, found)) => self.arrive(asked, found),
            Err(mpsc::TryRecvError::Empty) => {}
            // Filler until the next hard start is better than waiting for ever.
            Err(mpsc::TryRecvError::Disconnected) => self.arrive(self.now, None),
        }
    }

    fn arrive(&mut self, asked: WallTime, found: Option<Cursor>) {
        self.locating = Locating::No;
        self.set_block(found.map_or(asked, |found| found.part.block));
        let current = found.filter(|found| !found.is_over);
        let near_enough = std::mem::replace(&mut self.near_enough, NEAR_ENOUGH);
        let is_there = |(here, there): (Cursor, Cursor)| {
            here.part == there.part && (here.time - there.time).abs() < near_enough
        };
        if self
            .running
            .as_ref()
            .and_then(|running| running.cursor(self.now))
            .zip(current)
            .is_some_and(is_there)
        {
            self.is_following = false;
            return;
        }
        self.leave(self.locating_for, current.map(|current| current.part));
        self.follow_ons.restart();
        match current {
            Some(Cursor { part, time, .. }) => {
                let mut order = self.order(part);
                order.bounds.from += (self.now - time).max(Span::ZERO);
                self.begin(part, Standby::new(order), Span::ZERO);
            }
            None => self.last = found.map(|found| (found, None)),
        }
    }

    fn set_block(&mut self, block: WallTime) {
        (self.block, self.next_start) = (block, self.timetable.start_after(block));
        self.skipped.retain(|&(_, its_block)| its_block >= block);
        self.next_block.restart();
    }

    /// Until the next hard start, if that is to be kept.
    fn time_to_start(&self) -> Option<Span> {
        Some(self.next_start.filter(|_| self.mode == Mode::Auto)?.block - self.now - SAME_INSTANT)
    }

    fn keep_hard_starts(&mut self) {
        while let Some(ahead) = self.time_to_start().filter(|&ahead| ahead <= Span::ZERO) {
            if -ahead < self.grid.rate.span(1) {
                self.start_block(Departure::Cut);
            } else {
                if matches!(self.locating, Locating::No) {
                    self.relocate(None, Departure::Cut);
                    self.locate();
                }
                return;
            }
        }
    }

    fn start_block(&mut self, why: Departure) {
        let Some(part) = self.next_start else { return };
        self.line_up();
        self.leave(why, Some(part));
        self.follow_ons = std::mem::replace(&mut self.next_block, Lineup::new());
        let (_, standby) = self.follow_ons.entries.pop_front().expect("it was just lined up");
        (self.locating, self.joint) = (Locating::No, Span::ZERO);
        self.set_block(part.block);
        self.begin(part, standby, Span::ZERO);
    }

    /// One that is to be skipped takes no time.
    fn order(&self, part: Part) -> Order {
        order_of(&self.timetable, &self.skipped, part)
    }

    /// What follows on from the running part.
    fn follow_on(&self) -> Option<Part> {
        let part = self.running.as_ref()?.part?;
        match self.moves.front() {
            Some(Move::Skip(_)) if part.is_break() => self.timetable.after(part),
            Some(Move::Skip(_) | Move::Take) => self.timetable.after_event(part),
            _ => self.timetable.after(part),
        }
    }

    fn line_up(&mut self) -> bool {
        let (first, is_asked) =
            (self.follow_on(), matches!(self.moves.front(), Some(Move::Take | Move::Skip(_))));
        if self.follow_ons.entries.front().map(|(part, _)| *part) != first {
            self.follow_ons.restart();
        }
        let takes_block = self.takes_block();
        let (timetable, skipped, with) = (&*self.timetable, &self.skipped, (&*self.loader, self.grid.rate));
        let from = |first: Option<Part>| {
            move |before: Option<&Part>| {
                let part = before.map_or(first, |&before| timetable.after(before))?;
                Some((part, order_of(timetable, skipped, part)))
            }
        };
        let left = if is_asked { Some(Span::ZERO) } else { self.left() };
        let to_start =
            if takes_block { Some(Span::ZERO) } else { self.next_start.map(|next| next.block - self.now) };
        self.follow_ons.advance((left, true), with, from(first))
            & self.next_block.advance((to_start, false), with, from(self.next_start))
    }

    fn left(&self) -> Option<Span> {
        self.running.as_ref()?.left(&self.deck, self.grid.rate)
    }

    /// In a hold, an event's breaks still come.
    fn is_held(&self) -> bool {
        let part = self.running.as_ref().and_then(|running| running.part);
        self.mode == Mode::Hold && part.is_none_or(|part| self.timetable.is_last(part))
    }

    /// Says whether it has moved.
    fn move_on(&mut self) -> bool {
        if !matches!(self.locating, Locating::No) {
            return false;
        }
        if let Some(&asked) = self.moves.front() {
            return self.make_move(asked);
        }
        let (Some(running), left) = (&self.running, self.left()) else { return false };
        let (rate, was_seen) = (self.grid.rate, matches!(running.phase, Phase::OnAir));
        let lead = self.follow_ons.head().map_or(0, |head| head.lead(rate));
        // A source that has only just gone on air gets its frame.
        if self.is_held() || !is_due(left, lead, rate) || (was_seen && !self.deck.can_switch()) {
            return false;
        }
        // What has played out exactly hands over at its last instant. What was never seen hands over its lateness.
        let joint = match left.unwrap_or_default() {
            left if left >= rate.span(1) => Span::ZERO,
            left if was_seen => left.max(Span::ZERO),
            left => left,
        };
        self.pass_on(None, joint);
        true
    }

    /// To the follow-on, or into a gap.
    fn pass_on(&mut self, why: Option<Departure>, joint: Span) {
        if self.mode == Mode::Override {
            return self.end_override(why);
        }
        let next = self.follow_ons.entries.pop_front();
        match why {
            Some(why) => self.leave(why, next.as_ref().map(|(part, _)| *part)),
            None => self.close(next.as_ref().map(|(part, _)| *part), joint),
        }
        self.joint = joint.max(Span::ZERO);
        if let Some((part, standby)) = next {
            self.begin(part, standby, joint);
        }
    }

    /// It starts `delay` into the next frame.
    fn begin(&mut self, part: Part, standby: Standby<P>, delay: Span) {
        let done =
            self.last.filter(|(last, _)| last.part.is_of_same_airing(&part)).and_then(|(_, done)| done);
        let mut running = Running::new(Some(part), self.timetable.label(part), standby, delay);
        running.from = self.timetable.order(part).bounds.from;
        running.secondary_done = done;
        if part.number == 0 && is_skipped(&self.timetable, &self.skipped, part) {
            self.log.missed(running.departure(Departure::Skipped, "it was skipped"), self.now, self.grid);
        }
        (self.running, self.waited) = (Some(running), Span::ZERO);
        self.log.tell_change();
    }

    /// Before its end, for `next` or a gap.
    fn leave(&mut self, why: Departure, next: Option<Part>) {
        let is_early = self.left().is_none_or(|left| left > DUE_WITHIN);
        let part = self.running.as_ref().and_then(|running| running.part);
        let follow_ons = part
            .filter(|part| why == Departure::Cut || next.is_some_and(|next| next.block != part.block))
            .and_then(|part| self.timetable.after_event(part));
        let unaired =
            std::iter::successors(follow_ons, |&part| self.timetable.after_event(part)).take(MOST_NAMED + 1);
        let mut unaired: Vec<_> =
            unaired.map(|part| format!("`{}`", self.timetable.event(part).id)).collect();
        unaired.get_mut(MOST_NAMED).into_iter().for_each(|last| *last = "and more".into());
        if let Some(running) = self.running.as_ref().filter(|_| is_early || !unaired.is_empty()) {
            running.depart(
                &mut self.log,
                why,
                &log::in_words(why, next.map(|next| &*self.timetable.event(next).id)),
            );
            if !unaired.is_empty() {
                self.log.note(&format!("these follow-ons did not air: {}", unaired.join(", ")));
            }
        }
        self.close(next, Span::ZERO);
    }

    fn close(&mut self, next: Option<Part>, joint: Span) {
        self.log_unaired_spots();
        if let Some(running) = self.running.take() {
            self.last = running.cursor(self.now).map(|cursor| (cursor, running.secondary_done)).or(self.last);
            self.showing.disown();
        }
        let is_left =
            |last: &&mut (Cursor, _)| !next.is_some_and(|next| next.is_of_same_airing(&last.0.part));
        if let Some((last, done)) = self.last.as_mut().filter(is_left).filter(|(last, _)| !last.is_over) {
            self.fired.extend(
                done.take()
                    .into_iter()
                    .flat_map(|done| outlook::rest_of(self.timetable.event(last.part), done)),
            );
            (last.time, last.is_over) = (self.now + joint, true);
        }
        self.log.tell_change();
    }

    pub fn take_news(&mut self) -> Vec<News> {
        self.log.take_news()
    }

    /// Completes the log, as it is about to be dropped.
    pub fn stop(&mut self, why: Departure) {
        // After an interruption, the event comes back to its secondary events.
        if why != Departure::Interrupted {
            self.close(None, Span::ZERO);
        }
        self.log.stop(why);
    }

    /// A fault that is the runtime's to notice.
    pub fn report_fault(&mut self, error: String) {
        self.log.note_error(error);
    }

    pub fn on_air(&self) -> Option<&AsRun> {
        self.log.on_air()
    }

    pub fn status(&self) -> ScheduleStatus {
        ScheduleStatus {
            layer: self.timetable.schedule.layer,
            mode: self.mode,
            on_air: self.log.on_air().cloned(),
            remaining_s: self.left().map(|left| left.seconds().max(0.0)),
            last_error: self.log.last_error.clone(),
        }
    }

    pub(crate) fn source_status(&self) -> SourceStatus {
        let item = self.deck.on_air.label.as_ref().map(|label| label.id.clone());
        SourceStatus { item, next_item: None, ..self.deck.player().status() }
    }
}

fn is_skipped(timetable: &Timetable, skipped: &[(String, WallTime)], part: Part) -> bool {
    skipped.iter().any(|(id, block)| *block == part.block && *id == timetable.event(part).id)
}

fn order_of(timetable: &Timetable, skipped: &[(String, WallTime)], part: Part) -> Order {
    if is_skipped(timetable, skipped, part) {
        return Order { source: None, transition: Default::default(), bounds: Default::default() };
    }
    timetable.order(part)
}
