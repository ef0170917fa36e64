//! Plays a list of items, which may change meanwhile.

mod errors;
mod failures;

use std::sync::Arc;

use lamina_model::marks::Place;
use lamina_model::playout::{AsRun, AsRunKind, Departure};
use lamina_model::scene::Content;
use lamina_model::settings::{Item, ItemRole, PlaylistSource};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::{Rate, Span};

use self::errors::{ItemErrors, Until};
use self::failures::{Cause, Outage};
use super::length::{Bounds, item_transition};
use super::play_queue::PlayQueue;
use super::preroll::{LoadRequest, Loader, Watch};
use super::running_order::{RunningOrder, Turn};
use super::scheduler::log::BREAK_WAS_OVER;
use super::sequencer::{Sequencer, is_due};
use crate::clip::DUE_WITHIN;
use crate::player::Playing;

/// As a feed's fallback, nobody collects them.
const MOST_UPDATES: usize = 64;

pub(crate) enum PlaylistUpdate {
    Started,
    Failed(Box<AsRun>),
}

pub struct Playlist<P> {
    order: RunningOrder,
    loader: Arc<dyn Loader<P>>,
    watch: Option<Watch>,
    pub(crate) sequencer: Sequencer<P>,
    /// Of the item on air.
    turn: Turn,
    pub(super) role: ItemRole,
    queue: PlayQueue<(Turn, Item), P>,
    /// In a row.
    failures: usize,
    /// While its media is away.
    outage: Option<Outage>,
    /// The file ahead of which the failed items have had one more try.
    retried_before: Option<Turn>,
    errors: ItemErrors,
    starved_frames: u64,
    pub(super) has_ended: bool,
    /// It is a schedule's, which shows filler while an item's feed is lost.
    pub(super) has_filler: bool,
    updates: Vec<PlaylistUpdate>,
}

impl<P: Clone + PartialEq> Playlist<P> {
    pub fn new(order: RunningOrder, loader: Arc<dyn Loader<P>>, watch: Option<Watch>) -> Self {
        Self {
            turn: order.next.0,
            role: ItemRole::Listed,
            order,
            loader,
            watch,
            sequencer: Sequencer::new(),
            queue: PlayQueue::new(),
            failures: 0,
            outage: None,
            retried_before: None,
            errors: ItemErrors::default(),
            starved_frames: 0,
            has_ended: false,
            has_filler: false,
            updates: Vec::new(),
        }
    }

    /// What is on air plays on, even if it is no longer listed.
    pub(crate) fn change(&mut self, settings: &PlaylistSource) {
        if *settings != self.order.settings {
            let items = if settings.watch.is_some() { &self.order.items } else { &settings.items };
            self.order.change(settings.clone(), items.clone());
            self.start_queue_afresh();
        }
    }

    fn start_queue_afresh(&mut self) {
        self.queue.restart();
        self.errors.keep_listed(&self.order.items);
        (self.failures, self.retried_before) = (0, None);
        self.outage = self.outage.map(|_| Outage::at(Span::ZERO));
    }

    /// Opens what is coming, and moves on if it is time. Says whether it waits for nothing.
    pub fn preroll(&mut self, rate: Rate) -> bool {
        self.direct(rate, false)
    }

    fn direct(&mut self, rate: Rate, paused: bool) -> bool {
        if let Some(items) = self.watch.as_mut().and_then(|changed| changed()) {
            self.order.change(self.order.settings.clone(), items);
            self.start_queue_afresh();
        }
        loop {
            if let Some((outage, (_, head))) = self.outage.zip(self.queue.entries.front_mut()) {
                head.start_from(outage.played.max(Span::ZERO));
            }
            self.queue.entries.iter_mut().for_each(|(_, preroll)| preroll.fail_if_hung());
            let (left, order) = (self.item_left(rate), &mut self.order);
            let is_settled = self.queue.advance((left, true), (&*self.loader, rate), |before| {
                let (turn, from) = before.map_or(order.next, |(turn, _)| (turn.next(), Span::ZERO));
                let (turn, item) = order.at(turn)?;
                let transition = item_transition(&order.settings, &item).clone();
                let bounds = Bounds { from, ..Bounds::of_item(&order.settings, &item) };
                let (source, volume_db, fit) = (Some(item.source.clone()), item.volume_db, item.fit);
                Some(((turn, item), LoadRequest { source, transition, bounds, volume_db, fit }))
            });
            if self.retry_before_good_file() {
                continue;
            }
            let lead = self.next_lead(rate);
            if paused || !self.can_move() || !self.sequencer.can_switch() || !is_due(left, lead, rate) {
                return is_settled;
            }
            let left = left.unwrap_or_default().max(Span::ZERO);
            match self.cause() {
                Some(Cause::BadItem) => self.pass_over(),
                Some(Cause::MediaAway) if self.outage.is_none() && left < rate.span(1) => {
                    self.outage = self.queue.head().map(|head| Outage::at(head.request.offset() - left))
                }
                _ if self.keep_time(rate) => {}
                None => self.move_on(left, rate),
                Some(_) => return is_settled,
            }
        }
    }

    fn can_move(&self) -> bool {
        self.queue.head().is_some_and(|head| head.length.is_some())
    }

    /// Of the next item that has not failed.
    fn next_lead(&self, rate: Rate) -> u32 {
        let next = self.queue.entries.iter().find(|(_, preroll)| preroll.error.is_none());
        next.map_or(0, |(_, preroll)| preroll.lead(rate))
    }

    fn move_on(&mut self, left: Span, rate: Rate) {
        let ((turn, item), preroll) = self.queue.entries.pop_front().expect("it has a head");
        self.order.next = (turn.next(), Span::ZERO);
        let (mut label, mut input) = (label_of(&item), preroll.input.expect("it has opened"));
        if let Some(title) = preroll.title {
            (label.title, label.is_episode) = (item.title.clone().unwrap_or(title), true);
        }
        label.offset_s = self.played_before(turn, &item).unwrap_or(0.0);
        if matches!(item.role, ItemRole::Spot { is_cut: true, .. }) {
            label.depart(Departure::Cut, BREAK_WAS_OVER);
        }
        self.role = item.role.clone();
        let outage = self.outage.take();
        if let Some(outage) = outage {
            input.shift((outage.played - input.played).max(Span::ZERO), rate);
            input.forget_transition();
            self.queue.retry_failed();
        }
        if item.source.file().is_some() {
            self.errors.end(item.listed_id(), Until::MediaIsBack);
        }
        self.errors.end(item.listed_id(), Until::ItemStarts);
        self.judge_last_item(outage.is_some());
        // The first has nothing to come from, and the layer has a transition of its own.
        if self.sequencer.on_air.label.is_none() {
            input.forget_transition();
        }
        input.label = Some(Arc::new(label));
        let page = self.order.page.take().filter(|(its, _)| *its == turn).map(|(_, page)| page);
        input.player.resume_page(page.as_ref());
        self.sequencer.put(input, left, rate);
        (self.turn, self.failures, self.has_ended) = (turn, 0, false);
        self.tell(PlaylistUpdate::Started);
    }

    /// How many seconds of its file come before a stretch that follows a break.
    fn played_before(&self, turn: Turn, item: &Item) -> Option<f64> {
        let file =
            item.source.file().filter(|_| matches!(item.role, ItemRole::Episode { is_first: false, .. }))?;
        let mut earlier = self.order.items.iter().take(turn.index);
        let first = earlier.rfind(|it| matches!(it.role, ItemRole::Episode { is_first: true, .. }))?;
        Some((file.in_s - first.source.file()?.in_s) / file.speed)
    }

    /// As it leaves the air.
    fn judge_last_item(&mut self, was_outage: bool) {
        let old = &self.sequencer.on_air;
        let Some(label) = old.label.clone() else { return };
        let until = if old.is_lost() {
            Until::ItemStarts
        } else if !old.player.has_failed() {
            return self.errors.end(&label.id, Until::ItemPlaysThrough);
        } else if was_outage {
            Until::MediaIsBack
        } else {
            Until::ItemPlaysThrough
        };
        self.report((*label).clone(), until, &old.player.status().error.unwrap_or("its feed is lost".into()));
    }

    fn report(&mut self, mut label: AsRun, until: Until, error: &str) {
        self.errors.note(&label.id, until, error);
        // A loop that has nothing to play would say so in every pass.
        if !self.has_tried_all() {
            label.depart(Departure::Failed, format!("item `{}`: {error}", label.id));
            self.tell(PlaylistUpdate::Failed(label.into()));
        }
    }

    fn tell(&mut self, update: PlaylistUpdate) {
        self.updates.extend((self.updates.len() < MOST_UPDATES).then_some(update));
    }

    pub(crate) fn take_updates(&mut self) -> Vec<PlaylistUpdate> {
        std::mem::take(&mut self.updates)
    }

    pub(super) fn item_left(&self, rate: Rate) -> Option<Span> {
        match &self.sequencer.on_air {
            input if input.is_lost() && !self.keeps_time() => Some(Span::ZERO),
            input if input.player.has_failed() => input.source_left(rate),
            input => input.left(rate),
        }
    }

    /// Until the next item is first seen.
    pub(crate) fn until_next(&self, rate: Rate) -> Option<Span> {
        Some(self.item_left(rate)? - rate.span(self.next_lead(rate).into()))
    }

    /// Whether the item on air lasts its duration, whatever becomes of its feed.
    fn keeps_time(&self) -> bool {
        let input = &self.sequencer.on_air;
        input.request.bounds.duration.is_some() && (self.has_filler || input.has_played())
    }

    /// Whether the item on air is lost, and no other takes its place.
    pub(super) fn waits_for_feed(&self) -> bool {
        self.sequencer.on_air.is_lost() && (self.keeps_time() || self.queue.is_spent())
    }

    /// Known only during its last item.
    pub(crate) fn left(&self, rate: Rate) -> Option<Span> {
        let is_last = self.queue.is_spent() && !self.order.settings.loops();
        let has_nothing = self.has_failed() || self.order.items.is_empty();
        self.item_left(rate).filter(|_| is_last || has_nothing)
    }

    /// Whether the item on air has had a frame, and has more to play.
    pub(super) fn is_inside_item(&self, rate: Rate) -> bool {
        self.sequencer.can_switch() && self.item_left(rate).is_none_or(|left| left >= rate.span(1))
    }

    /// Of the break that it is in, if one of its files has stopped for one.
    pub(super) fn break_left(&self) -> Option<Span> {
        let ItemRole::Spot { left, .. } = self.role else { return None };
        Some((left - self.sequencer.on_air.played).max(Span::ZERO)).filter(|_| !self.has_ended)
    }

    /// How long it is until each such break that is near starts, with its length, or ends.
    pub(super) fn coming_splices(&self, rate: Rate) -> Vec<(Span, Option<Span>)> {
        let mut is_in_break = self.break_left().is_some();
        let splice = |(ahead, (_, item), _): (Span, &(Turn, Item), _)| {
            let length = if let ItemRole::Spot { left, .. } = item.role { Some(left) } else { None };
            (std::mem::replace(&mut is_in_break, length.is_some()) != is_in_break).then_some((ahead, length))
        };
        self.queue.timed(self.item_left(rate), rate).filter_map(splice).collect()
    }

    /// And not only for as long as its media is away.
    pub(super) fn is_empty(&self) -> bool {
        self.order.items.is_empty() && !self.lacks_media()
    }

    pub(super) fn lacks_media(&self) -> bool {
        self.outage.is_some()
    }

    /// No item can be played, for now.
    pub fn has_failed(&self) -> bool {
        self.lacks_media() || self.has_tried_all()
    }

    /// Before it goes on air: whether it would begin with another item than its first, or with none.
    pub(super) fn lacks_first_item(&self) -> bool {
        self.has_failed() || self.updates.iter().any(|update| matches!(update, PlaylistUpdate::Failed(_)))
    }

    fn has_tried_all(&self) -> bool {
        self.failures >= self.order.items.len().max(1)
    }

    /// Catches up across joins too, or it would stay behind for good. Their transitions are left out.
    pub(crate) fn shift(&mut self, mut by: Span, rate: Rate) {
        if let Some(outage) = &mut self.outage {
            outage.played += by;
            return;
        }
        while by > Span::ZERO && self.can_move() {
            let Some(join) = self.until_next(rate).filter(|&join| join <= by + DUE_WITHIN) else { break };
            match self.cause() {
                None => {
                    (self.sequencer, by) = (Sequencer::new(), by - join.clamp(Span::ZERO, by));
                    self.move_on(Span::ZERO, rate);
                }
                Some(Cause::BadItem) => self.pass_over(),
                Some(_) => break,
            }
        }
        self.sequencer.on_air.shift(by, rate);
    }

    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        // Twice, since only what has been gathered shows where an item really ends.
        self.sequencer.gather(playing)
            & self.direct(playing.tick.rate, playing.paused)
            & self.sequencer.gather(playing)
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let (tick, is_over) =
            (playing.tick, |left: Option<Span>| left.is_some_and(|left| left <= DUE_WITHIN));
        let is_stuck = self.sequencer.can_switch() && is_over(self.item_left(tick.rate));
        self.has_ended = is_stuck && (self.queue.is_spent() || self.has_failed());
        if let Some(outage) = self.outage.as_mut().filter(|_| !playing.paused) {
            outage.played += tick.length;
        }
        self.queue.tick(tick);
        // An item that was cut to a duration must not play on.
        let input = &self.sequencer.on_air;
        let stops = self.has_ended && !input.is_lost() && !is_over(input.source_left(tick.rate));
        let shown = self.sequencer.tick(&Playing { paused: playing.paused || stops, ..*playing }, sound);
        let awaits_item = is_stuck && !self.has_ended && !playing.paused;
        self.starved_frames += u64::from(awaits_item || self.sequencer.was_starved);
        if stops {
            // Unlike in a pause, its caption is over.
            self.sequencer.take_timed_text();
        }
        shown
    }

    pub(crate) fn place(&self) -> Option<Place> {
        let (Turn { pass, index }, id, played) = match self.outage.zip(self.queue.entries.front()) {
            Some((outage, ((turn, item), _))) => (*turn, &item.id, outage.played),
            None => (self.turn, &self.sequencer.on_air.label.as_ref()?.id, self.sequencer.on_air.played),
        };
        let page = self.sequencer.player().page_mark().filter(|_| self.outage.is_none());
        Some(Place::Playlist { pass, index, item: id.clone(), played_s: played.seconds(), page })
    }

    pub fn status(&self) -> SourceStatus {
        let own = self.sequencer.player().status();
        let state = match own.state {
            LayerState::Empty if self.has_failed() => LayerState::Failed,
            LayerState::Empty => LayerState::Empty,
            _ if self.has_ended && self.has_failed() => LayerState::Failed,
            _ if self.has_ended => LayerState::Ended,
            LayerState::Ended | LayerState::Failed => LayerState::Playing,
            state => state,
        };
        SourceStatus {
            state,
            item: self.sequencer.on_air.label.as_ref().map(|label| label.id.clone()),
            next_item: self.queue.entries.front().map(|((_, item), _)| item.id.clone()),
            starved_frames: Some(self.starved_frames),
            error: own.error.clone().or(self.errors.latest()),
            ..own
        }
    }
}

pub(super) fn label_of(item: &Item) -> AsRun {
    let title = item.title.clone().unwrap_or_else(|| item.source.title());
    let kind = if matches!(item.role, ItemRole::Spot { .. }) { AsRunKind::Break } else { AsRunKind::Event };
    AsRun { id: item.listed_id().into(), title, kind, source: item.source.name(), ..AsRun::default() }
}
