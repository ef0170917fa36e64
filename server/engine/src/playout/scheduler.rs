//! Runs a schedule.
//!
//! Whose time it is, and what is seen, are kept apart. The time passes from event to event on the dot, whatever
//! becomes of their sources, and even beneath an override; the sequencer shows the running event when it can, and
//! filler when it cannot. So a file that is missing, late or broken never moves the events after it.

mod airing;
mod control;
mod editing;
mod live_break;
mod locating;
pub(super) mod log;
mod marks;
mod missed;
mod reporting;
mod running;
mod secondary;
mod showing;
mod upcoming;

use std::collections::VecDeque;
use std::sync::Arc;

use lamina_model::marks::Reasons;
use lamina_model::playout::{AsRun, Departure, Mode, Outlook};
use lamina_model::scene::Content;
use lamina_model::settings::{ItemRole, Override, Secondary};
use lamina_model::sound::BusSound;
use lamina_model::time::{Span, WallTime};

use self::airing::Airing;
pub use self::control::Control;
use self::control::Move;
use self::live_break::LiveBreak;
use self::locating::{Origin, Search};
use self::log::Log;
pub use self::log::ScheduleUpdate;
use self::missed::Missed;
use self::running::{Phase, Running};
pub use self::secondary::Fired;
use self::showing::{Cause, Filler, Showing};
pub use self::upcoming::{PlannedSplice, Upcoming};
use super::length::sooner;
use super::play_queue::PlayQueue;
use super::playlist::Playlist;
use super::preroll::{Loader, Preroll};
use super::progress::Progress;
use super::projection::{Cursor, Grid, SAME_INSTANT};
use super::sequencer::{Sequencer, is_due};
use super::timetable::{Part, Timetable};
use crate::clip::DUE_WITHIN;
use crate::player::Playing;
use crate::{Player, ReceivedCue};

/// Between two frames. Only events with no length need more than one.
const MOST_MOVES: usize = 16;
const MOST_NAMED: usize = 50;

pub struct Scheduler<P> {
    timetable: Arc<Timetable>,
    loader: Arc<dyn Loader<P>>,
    grid: Grid,
    /// Of the next frame.
    now: WallTime,
    is_held: bool,
    overridden_by: Option<Override>,
    search: Option<Search>,
    /// What comes on next has begun on another server already, with its transition.
    is_following: bool,
    /// The event whose time it is, or last was.
    airing: Option<Airing>,
    /// Its part, or an override.
    running: Option<Running<P>>,
    progress: Progress,
    /// The next hard start to have its turn.
    next_start: Option<Part>,
    /// Those up to this were put into the schedule after their time, so they have not been missed.
    planned_since: WallTime,
    follow_ons: PlayQueue<Part, P>,
    next_block: PlayQueue<Part, P>,
    /// What the operator has asked for. Each waits until what it brings on is open.
    moves: VecDeque<Move>,
    /// The running playlist, from the end of the break that is to be left.
    returning: Option<Preroll<P>>,
    sequencer: Sequencer<P>,
    live_break: Option<LiveBreak<P>>,
    /// Whether the last frame was that break's.
    was_covered: bool,
    /// Of all that it has shown.
    starved_frames: u64,
    /// Of the last frame.
    pub(crate) cues: Vec<ReceivedCue>,
    outlook: Outlook,
    showing: Showing,
    filler: Filler<P>,
    /// Why no event is seen, and what the log calls that if there is no filler either.
    gap: (Cause, Arc<AsRun>),
    /// How far into the next frame the last event ends.
    cut_point: Span,
    /// Since something else was to be shown.
    waited: Span,
    /// The secondary events of those that have been left, until the schedule is in its place and on air.
    owed: Vec<Arc<Secondary>>,
    fired: Vec<Fired>,
    /// How many of those belong to what has left the air since.
    fired_earlier: usize,
    log: Log,
    /// What the log has yet to be told of.
    missed: VecDeque<Missed>,
    /// In order, the rows of events that were still to come before an edit, until it is known whether they still are.
    due_before_edit: Vec<usize>,
    reasons: Reasons,
}

impl<P: Clone + PartialEq> Scheduler<P> {
    /// It joins the schedule where the clock says. `frame` is the next.
    pub fn new(timetable: Arc<Timetable>, loader: Arc<dyn Loader<P>>, grid: Grid, frame: u64) -> Self {
        let now = grid.time_of(frame);
        Self {
            filler: Filler::new(&timetable, 0),
            next_start: timetable.start_after(now + SAME_INSTANT),
            timetable,
            loader,
            grid,
            now,
            is_held: false,
            overridden_by: None,
            search: Some(Search::new(Origin::Clock, Departure::Rejoined)),
            is_following: false,
            airing: None,
            running: None,
            progress: Progress { reached: now + SAME_INSTANT, ..Progress::default() },
            planned_since: now + SAME_INSTANT,
            follow_ons: PlayQueue::new(),
            next_block: PlayQueue::new(),
            moves: VecDeque::new(),
            returning: None,
            sequencer: Sequencer::new(),
            live_break: None,
            was_covered: false,
            starved_frames: 0,
            cues: Vec::new(),
            outlook: Outlook::default(),
            showing: Showing::Nothing,
            gap: showing::first_gap(),
            cut_point: Span::ZERO,
            waited: Span::ZERO,
            owed: Vec::new(),
            fired: Vec::new(),
            fired_earlier: 0,
            log: Log::from_frame(frame),
            missed: VecDeque::new(),
            due_before_edit: Vec::new(),
            reasons: Reasons::default(),
        }
    }

    pub fn timetable(&self) -> &Arc<Timetable> {
        &self.timetable
    }

    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        self.now = self.grid.time_of(playing.tick.frame);
        let has_break = self.keep_break(playing);
        // First, since only what has been gathered shows where a source really ends.
        let had_all = self.sequencer.gather(&self.beneath_break(playing)) & has_break;
        self.log_failed_items();
        self.keep_time_beneath_override();
        self.locate();
        self.keep_hard_starts();
        self.returning.take_if(|_| self.moves.front() != Some(&Move::Return));
        let (mut is_settled, playing) = (false, &self.beneath_break(playing));
        for _ in 0..MOST_MOVES {
            self.watch_running();
            let is_queued = self.fill_queues();
            if !self.move_on() {
                is_settled = is_queued;
                break;
            }
            self.locate();
        }
        is_settled &= self.show(playing);
        self.fire_due();
        had_all
            & is_settled
            & self.search.is_none()
            & self.returning.is_none()
            & self.sequencer.gather(playing)
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let (tick, is_covered) = (playing.tick, self.break_on_air().is_some());
        if is_covered {
            self.sequencer.tick(&self.beneath_break(playing), &mut tick.silence());
        }
        let shown = self.shown_mut().tick(playing, sound);
        self.starved_frames += u64::from(self.shown().was_starved);
        if std::mem::replace(&mut self.was_covered, is_covered) != is_covered {
            self.shown_mut().note_cut();
        }
        self.log_frame(tick);
        self.note_episode();
        self.follow_ons.tick(tick);
        self.next_block.tick(tick);
        self.filler.tick(tick);
        let is_paused = self.is_paused_by_break();
        self.running.iter_mut().for_each(|running| running.tick(tick, &self.sequencer, is_paused));
        (self.now, self.cut_point, self.waited) =
            (self.now + tick.length, Span::ZERO, self.waited + tick.length);
        let cues = self.sequencer.player_mut().take_cues();
        cues.iter().filter(|cue| cue.starts_break).for_each(|cue| self.follow_cue(cue));
        self.cues = cues;
        shown
    }

    fn beneath_break<'a>(&self, playing: &Playing<'a>) -> Playing<'a> {
        Playing { paused: playing.paused || self.is_paused_by_break(), ..*playing }
    }

    fn running_playlist(&self) -> Option<&Playlist<P>> {
        match self.sequencer.player() {
            Player::Playlist(playlist) if self.showing == Showing::Running => Some(playlist),
            _ => None,
        }
    }

    /// After a frame. A series' next airing may be open already, at the episode that has just begun.
    fn note_episode(&mut self) {
        let role = self
            .running_playlist()
            .filter(|_| self.break_on_air().is_none())
            .map(|playlist| playlist.role.clone());
        if let Some((part, ItemRole::Episode { of, .. })) = self.running_part().zip(role)
            && self.progress.note_begun(&self.timetable, part, &of)
        {
            self.follow_ons.restart();
            self.next_block.restart();
            self.log.tell_change();
        }
    }

    fn mode(&self) -> Mode {
        match self.overridden_by {
            Some(_) => Mode::Override,
            None if self.is_held => Mode::Hold,
            None => Mode::Auto,
        }
    }

    fn running_part(&self) -> Option<Part> {
        self.running.as_ref()?.part
    }

    /// Where the schedule is, on air or not.
    fn place(&self) -> Option<Cursor> {
        let running = self.running.as_ref().and_then(|running| running.cursor(self.now));
        running.or(self.airing.as_ref().map(|airing| airing.cursor))
    }

    /// A hard start has its turn.
    fn reach(&mut self, block: WallTime) {
        self.progress.reach(&self.timetable, block, self.now);
        self.find_next_start();
    }

    fn find_next_start(&mut self) {
        self.next_start = self.progress.start_after(&self.timetable, self.progress.reached);
        self.next_block.restart();
    }

    /// Until the next hard start, if that is to be kept.
    fn time_to_start(&self) -> Option<Span> {
        Some(self.next_start.filter(|_| self.mode() == Mode::Auto)?.block - self.now - SAME_INSTANT)
    }

    fn keep_hard_starts(&mut self) {
        let is_passed =
            |&&block: &&WallTime| block <= self.now && self.next_start.is_none_or(|next| next.block > block);
        if let Some(&taken) = self.progress.taken.iter().find(is_passed) {
            self.reach(taken);
        }
        while let Some((ahead, head)) =
            self.time_to_start().filter(|&ahead| ahead <= Span::ZERO).zip(self.next_start)
        {
            if -ahead >= self.grid.rate.span(1) {
                self.search.get_or_insert(Search::new(Origin::Place, Departure::Cut));
                return self.locate();
            }
            // They were meant for what it cuts.
            self.moves.retain(|&asked| asked == Move::SkipNext);
            let why = self.search.take().map_or(Departure::Cut, |search| search.why);
            self.fill_queues();
            self.start_block(self.progress.enter(&self.timetable, head, self.now), why);
        }
    }

    /// Its first part is queued.
    fn start_block(&mut self, first: Cursor, why: Departure) {
        if self.break_on_air().is_some() {
            self.end_break(Some(why));
        }
        self.leave_for(first, Some(why), &[]);
        self.follow_ons = std::mem::replace(&mut self.next_block, PlayQueue::new());
        self.cut_point = Span::ZERO;
        self.reach(first.part.block);
        if let Some((part, preroll)) = self.follow_ons.entries.pop_front() {
            self.begin(part, preroll, Span::ZERO);
        }
    }

    /// What comes after the present part without a hard start, in view of what the operator has asked for.
    fn follow_on(&self) -> Option<Cursor> {
        let (timetable, progress) = (&*self.timetable, &self.progress);
        let Cursor { part, is_over, .. } = self.place()?;
        Some(match self.moves.front() {
            Some(Move::Take) => progress.after_event(timetable, part, self.now),
            _ if self.overridden_by.is_some() => return None,
            _ if is_over => progress.after_event(timetable, part, self.now),
            Some(Move::Skip(_)) if part.is_break() => progress.after(timetable, part, self.now),
            Some(Move::Skip(_)) if self.is_held => Cursor { part, time: self.now, is_over: true },
            Some(Move::Skip(_)) => progress.after_event(timetable, part, self.now),
            _ => progress.after(timetable, part, self.now),
        })
    }

    fn fill_queues(&mut self) -> bool {
        let (follow_on, taken) = (self.follow_on().and_then(Cursor::coming), self.block_to_take());
        let head =
            taken.or_else(|| self.progress.enter(&self.timetable, self.next_start?, self.now).coming());
        for (queue, first) in [(&mut self.follow_ons, follow_on), (&mut self.next_block, head)] {
            if queue.entries.front().map(|(part, _)| *part) != first {
                queue.restart();
            }
        }
        let (timetable, progress, with) = (&*self.timetable, &self.progress, (&*self.loader, self.grid.rate));
        let from = |first: Option<Part>| {
            move |before: Option<&Part>| {
                let part =
                    before.map_or(first, |&part| progress.after(timetable, part, WallTime::ZERO).coming())?;
                Some((part, progress.request(timetable, part)))
            }
        };
        let is_asked = matches!(self.moves.front(), Some(Move::Take | Move::Skip(_)));
        let left = if is_asked { Some(Span::ZERO) } else { self.left() };
        let to_start = taken.map(|_| Span::ZERO).or(self.next_start.map(|next| next.block - self.now));
        self.follow_ons.advance((left, true), with, from(follow_on))
            & self.next_block.advance((to_start, false), with, from(head))
    }

    fn left(&self) -> Option<Span> {
        self.running.as_ref()?.left(&self.sequencer, self.grid.rate)
    }

    /// Until another source may be seen.
    pub(crate) fn until_next(&self) -> Option<Span> {
        let is_changing = !self.moves.is_empty()
            || self.live_break.is_some()
            || self.search.is_some()
            || self.showing != Showing::Running;
        let lead = self.follow_ons.head().map_or(0, |head| head.lead(self.grid.rate));
        let left = self.left().map(|left| left - self.grid.rate.span(lead.into()));
        if is_changing { Some(Span::ZERO) } else { sooner(left, self.time_to_start()) }
    }

    /// Whether a hold keeps what runs from ending. An event's breaks still come, and an override still ends.
    fn holds_running(&self) -> bool {
        self.is_held && self.running_part().is_some_and(|part| self.timetable.is_last(part))
    }

    /// Says whether it has moved.
    fn move_on(&mut self) -> bool {
        match self.moves.front() {
            Some(&asked) if self.search.is_none() => return self.make_move(asked),
            _ if self.search.is_some() && self.overridden_by.is_none() => return false,
            _ => {}
        }
        let (Some(running), left) = (&self.running, self.left()) else { return false };
        let (rate, was_seen) = (self.grid.rate, matches!(running.phase, Phase::OnAir));
        let lead = self.follow_ons.head().map_or(0, |head| head.lead(rate));
        // A source that has only just gone on air gets its frame.
        if self.holds_running() || !is_due(left, lead, rate) || (was_seen && !self.sequencer.can_switch()) {
            return false;
        }
        // What has played out exactly hands over at its last instant. What was never seen hands over its lateness.
        let cut_point = match left.unwrap_or_default() {
            left if left >= rate.span(1) => Span::ZERO,
            left if was_seen => left.max(Span::ZERO),
            left => left,
        };
        match self.overridden_by {
            Some(_) => self.end_override(None),
            None => self.pass_on(None, cut_point),
        }
        true
    }

    /// To the follow-on, or into a gap. Without a reason, the present part has had its time.
    fn pass_on(&mut self, why: Option<Departure>, cut_point: Span) {
        let Some(next) = self.follow_on() else { return };
        if why.is_none() {
            self.fire_at_end();
        }
        self.leave_for(Cursor { time: self.now + cut_point, ..next }, why, &[]);
        self.cut_point = cut_point.max(Span::ZERO);
        if let Some((part, preroll)) = self.follow_ons.entries.pop_front() {
            self.begin(part, preroll, cut_point);
        }
    }

    /// It starts `delay` into the next frame.
    fn begin(&mut self, part: Part, preroll: Preroll<P>, delay: Span) {
        let mut running = Running::new(Some(part), self.timetable.label(part), preroll, delay);
        running.from = self.timetable.request(part).bounds.from;
        (self.running, self.waited) = (Some(running), Span::ZERO);
        self.log.tell_change();
    }

    /// Ends what runs, and moves the schedule's place. `starts` says when the events on the way were due, if known.
    fn leave_for(&mut self, next: Cursor, why: Option<Departure>, starts: &[(usize, WallTime)]) {
        self.close(why, next.coming());
        self.advance_to(next, why, starts);
    }

    /// Ends what runs. With a reason, that is before its time, for `next` or a gap.
    fn close(&mut self, why: Option<Departure>, next: Option<Part>) {
        self.log_failed_items();
        match why {
            Some(why) => self.log_departure(why, next),
            None => self.log_cut_spot(),
        }
        self.log_unseen(why);
        if let Some((airing, place)) = self.place().and_then(|place| Some((self.airing.as_mut()?, place))) {
            airing.cursor = place;
        }
        let page = self.event_page();
        if let Some(airing) = &mut self.airing {
            airing.page = page;
        }
        self.fired_earlier = self.fired.len();
        if self.running.take().is_some() {
            self.reasons.left = why;
        }
        self.showing.disown();
        self.log.tell_change();
    }

    fn log_departure(&mut self, why: Departure, next: Option<Part>) {
        let is_early = self.left().is_none_or(|left| left > DUE_WITHIN);
        let part = self.running_part().filter(|part| {
            why == Departure::Cut
                || next.is_some_and(|next| next.block != part.block && next.block > self.progress.reached)
        });
        let unaired = part.into_iter().flat_map(|part| self.timetable.events_from(part).skip(1));
        let unaired = unaired.take(MOST_NAMED + 1).map(|part| format!("`{}`", self.timetable.event(part).id));
        let mut unaired = Vec::from_iter(unaired);
        unaired.get_mut(MOST_NAMED).into_iter().for_each(|last| *last = "and more".into());
        if let Some(running) = self.running.as_ref().filter(|_| is_early || !unaired.is_empty()) {
            self.log.depart(
                &running.label,
                why,
                &log::in_words(why, next.map(|next| &*self.timetable.event(next).id)),
            );
            if !unaired.is_empty() {
                self.log.note(&format!("these follow-ons did not air: {}", unaired.join(", ")));
            }
        }
    }

    pub fn take_updates(&mut self) -> Vec<ScheduleUpdate> {
        self.log.take_updates()
    }

    /// Completes the log, as it is about to be dropped.
    pub fn stop(&mut self, why: Departure) {
        // After an interruption, the event comes back to its secondary events.
        if why != Departure::Interrupted {
            self.end_break(Some(why));
            self.close(Some(why), None);
            self.finish_airing(Some(why));
            self.fire_owed();
        }
        self.log.stop(why);
        self.log_missed(usize::MAX);
    }

    /// A fault that is the channel's to notice.
    pub fn report_fault(&mut self, error: String) {
        self.log.note_error(error);
    }

    /// After a frame, with what went out, which a limiter has made `late` by so many samples.
    pub(crate) fn log_sound(&mut self, sound: &BusSound, late: usize) {
        self.log.note_sound(sound, late);
    }

    /// The entry that the next frame may add to.
    pub fn on_air(&self) -> Option<&AsRun> {
        self.log.on_air()
    }
}
