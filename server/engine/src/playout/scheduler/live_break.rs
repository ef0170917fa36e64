//! A break that an operator or a cue starts. It plays over whatever is on, and that is paused meanwhile: a file goes on from
//! its next frame, and a feed stays connected. A live event with a duration keeps its time.

use std::sync::Arc;

use lamina_model::marks::{LiveBreakMark, ScheduleMark};
use lamina_model::playout::{AsRun, AsRunKind, Departure, Mode};
use lamina_model::settings::{Items, SpliceKind};
use lamina_model::time::{Span, WallTime};

use super::super::preroll::{Opened, Preroll};
use super::super::progress::Progress;
use super::super::sequencer::{Input, Sequencer};
use super::Scheduler;
use super::log::{BREAK_WAS_OVER, in_words};
use crate::clip::DUE_WITHIN;
use crate::player::Playing;
use crate::{Player, ReceivedCue};

/// For a cue that gives none, in case its end never comes.
const USUAL_CUED_LENGTH_S: f64 = 600.0;

pub(super) struct LiveBreak<P> {
    pub mark: LiveBreakMark,
    /// Until it has been put on air.
    preroll: Option<Preroll<P>>,
    pub sequencer: Sequencer<P>,
    label: Arc<AsRun>,
    /// One that is joined in progress is on before it has opened.
    pub is_on: bool,
}

impl<P> LiveBreak<P> {
    pub fn start(&self) -> WallTime {
        self.mark.start.into()
    }

    pub fn end(&self) -> WallTime {
        self.mark.end.into()
    }
}

impl<P: Clone + PartialEq> Scheduler<P> {
    pub(super) fn break_on_air(&self) -> Option<&LiveBreak<P>> {
        self.live_break.as_ref().filter(|it| it.is_on)
    }

    pub(super) fn is_paused_by_break(&self) -> bool {
        let keeps_time = self
            .running
            .as_ref()
            .is_some_and(|it| it.request.is_live() && it.request.bounds.duration.is_some());
        // A stream with an end is a file on a web server.
        self.break_on_air().is_some()
            && !(keeps_time && self.sequencer.on_air.source_left(self.grid.rate).is_none())
    }

    /// The one whose pictures are seen.
    pub(crate) fn shown(&self) -> &Sequencer<P> {
        self.break_on_air().map_or(&self.sequencer, |it| &it.sequencer)
    }

    pub(crate) fn shown_mut(&mut self) -> &mut Sequencer<P> {
        self.live_break.as_mut().filter(|it| it.is_on).map_or(&mut self.sequencer, |it| &mut it.sequencer)
    }

    /// Of the break that a file in the running playlist has stopped for.
    pub(super) fn listed_break_left(&self) -> Option<Span> {
        self.running_playlist()?.break_left()
    }

    /// Of any kind.
    pub fn is_in_break(&self) -> bool {
        self.break_on_air().is_some()
            || self.running_part().is_some_and(|part| part.is_break())
            || self.listed_break_left().is_some()
    }

    /// It is `opened` already if an operator has asked for it.
    pub(super) fn plan_break(&mut self, mark: LiveBreakMark, opened: Option<Opened<P>>) {
        let mut request =
            self.timetable.request_for_break(&mark.items, Some(Span::from_seconds(mark.length_s)), mark.seed);
        let late = self.now - WallTime::from(mark.start);
        let is_on = late > DUE_WITHIN;
        request.bounds.from = if is_on { late } else { Span::ZERO };
        let mut preroll = Preroll::new(request);
        opened.into_iter().for_each(|opened| preroll.receive(opened));
        let label = AsRun {
            id: "break".into(),
            title: "Break".into(),
            kind: AsRunKind::Break,
            source: "playlist".into(),
            ..AsRun::default()
        };
        self.live_break = Some(LiveBreak {
            mark,
            preroll: Some(preroll),
            sequencer: Sequencer::new(),
            label: label.into(),
            is_on,
        });
        self.log.tell_change();
    }

    pub(super) fn break_mark(
        &self,
        items: Items,
        (start, length): (WallTime, Span),
        seed: u32,
    ) -> LiveBreakMark {
        let end = (start + length).into();
        LiveBreakMark {
            items,
            length_s: length.seconds(),
            seed,
            start: start.max(self.now).into(),
            end,
            is_cued: false,
            covers_live: false,
        }
    }

    /// With a reason, that is before its time.
    pub(super) fn end_break(&mut self, why: Option<Departure>) {
        self.log_failed_items();
        let Some(ended) = self.live_break.take() else { return };
        match (why, ended.sequencer.player()) {
            (Some(why), _) => self.log.depart(&ended.label, why, &in_words(why, None)),
            (None, Player::Playlist(spots)) if spots.is_inside_item(self.grid.rate) => {
                self.log.depart(&ended.label, Departure::Cut, BREAK_WAS_OVER)
            }
            _ => {}
        }
        self.log.tell_change();
    }

    /// Starts it and ends it on time. Says whether it waits for nothing.
    pub(super) fn keep_break(&mut self, playing: &Playing) -> bool {
        if self.live_break.as_ref().is_some_and(|it| it.end() <= self.now + DUE_WITHIN) {
            self.end_break(None);
        }
        let Some(live) = &mut self.live_break else { return true };
        let is_settled = live.preroll.as_mut().is_none_or(|preroll| {
            preroll.want(&*self.loader);
            preroll.poll()
        });
        let is_due = live.start() <= self.now + DUE_WITHIN;
        if let Some(preroll) = live.preroll.take_if(|preroll| is_due && preroll.length.is_some()) {
            let mut input = preroll.input.unwrap_or_else(Input::empty);
            if !std::mem::replace(&mut live.is_on, true) {
                live.mark.start = self.now.into();
            }
            input.shift((self.now - live.start() - input.played).max(Span::ZERO), self.grid.rate);
            input.label = Some(live.label.clone());
            live.sequencer.put(input, Span::ZERO, self.grid.rate);
            self.log.tell_change();
        }
        is_settled & live.sequencer.gather(playing)
    }

    /// Of the source that runs, whether or not a break covers it.
    pub(super) fn follow_cue(&mut self, ReceivedCue { frame, section, .. }: &ReceivedCue) {
        let (time, is_free) = (self.grid.time_of(*frame), !self.is_in_break());
        let is_its = |live: &LiveBreak<P>| {
            live.mark.is_cued && (live.mark.seed == section.event_id || section.kind == SpliceKind::SpliceIn)
        };
        match (&mut self.live_break, section.is_out) {
            (Some(live), _) if section.is_cancel && !live.is_on && is_its(live) => self.end_break(None),
            (Some(live), Some(false)) if is_its(live) => live.mark.end = live.end().min(time).into(),
            (None, Some(true)) if is_free => {
                let length = Span::from_seconds(
                    section.duration_s.filter(|&seconds| seconds > 0.0).unwrap_or(USUAL_CUED_LENGTH_S),
                );
                let mark = self.break_mark(Items::default(), (time, length), section.event_id);
                self.plan_break(LiveBreakMark { is_cued: true, ..mark }, None);
            }
            _ => return,
        }
        self.log.tell_change();
    }

    /// Moves what a break pauses by so much.
    pub(super) fn delay_paused(mark: &mut ScheduleMark, by: Span) {
        let event = mark.event.as_mut().filter(|event| !event.is_over).map(|event| &mut event.time);
        if let Some(time) = mark.overridden_by.as_mut().map(|(_, began)| began).or(event) {
            *time = (WallTime::from(*time) + by).into();
        }
    }

    /// Takes on a mark's break, and gives the rest of the mark as it is by now.
    pub(super) fn join_break(&mut self, mut mark: ScheduleMark) -> ScheduleMark {
        let theirs = mark.live_break.take();
        if let Some(LiveBreakMark { start, end, covers_live: false, .. }) = theirs {
            Self::delay_paused(&mut mark, (self.now.min(end.into()) - WallTime::from(start)).max(Span::ZERO));
        }
        // A hard start that has come meanwhile has cut it.
        let is_cut = |live: &LiveBreakMark| {
            let overdue = Progress::of(&mark, self.now).overdue(&self.timetable, self.now);
            mark.mode == Mode::Auto && overdue.is_some_and(|start| start.block > live.start.into())
        };
        match (theirs.filter(|live| !is_cut(live)), &mut self.live_break) {
            (Some(theirs), Some(own)) if (own.mark.start, own.mark.seed) == (theirs.start, theirs.seed) => {
                own.mark = theirs
            }
            (theirs, _) => {
                self.end_break(Some(Departure::Skipped));
                if let Some(theirs) = theirs.filter(|it| self.now < it.end.into()) {
                    self.plan_break(theirs, None);
                }
            }
        }
        mark
    }
}
