//! The as-run log. It is written from the pictures that the sequencer has shown, and not from what was planned.
//! Each frame belongs to exactly one entry.

use std::sync::Arc;

use lamina_model::playout::{AsRun, AsRunKind, Departure};
use lamina_model::sound::BusSound;
use lamina_model::status::meter_reading;
use lamina_model::time::{Rate, Span, WallTime};

use super::super::projection::Grid;
use super::super::sequencer::{Aired, Outage};
use crate::{ProgramMeter, Tick};

/// Of the faults that one entry tells of.
const MOST_DETAIL: usize = 4000;
/// Why a spot is cut.
pub(in crate::playout) const BREAK_WAS_OVER: &str = "the break was over";

#[derive(Clone, Debug, PartialEq)]
pub enum ScheduleUpdate {
    Begun(AsRun),
    /// The one that had last begun.
    Ended(AsRun),
    /// An entry for what did not air, or for frames that were never made.
    Missed(AsRun),
    /// Its status or its mark.
    Changed,
}

#[derive(Default)]
pub(in crate::playout) struct Log {
    open: Option<(Aired, AsRun)>,
    /// Of that entry.
    meter: Option<ProgramMeter>,
    /// The first frame that has no entry.
    pub next_frame: Option<u64>,
    /// When the schedule stopped, until it has found its place again.
    pub stopped_at: Option<WallTime>,
    updates: Vec<ScheduleUpdate>,
    pub last_error: Option<String>,
}

/// For what was on air.
pub(super) fn in_words(why: Departure, next: Option<&str>) -> String {
    let words = match why {
        Departure::Cut => "it was cut",
        Departure::FeedLost | Departure::Failed => "it was given up",
        Departure::Skipped => "it was skipped",
        Departure::Taken => "the next was taken early",
        Departure::Overridden => "it was overridden",
        Departure::Rejoined | Departure::Held => "the schedule was rejoined",
        Departure::ScheduleChanged => "the schedule was changed",
        _ => "the channel stopped",
    };
    next.map_or(words.into(), |next| format!("{words}, for `{next}`"))
}

/// For what never was.
pub(super) fn why_unaired(why: Departure) -> &'static str {
    match why {
        Departure::Cut => "no time was left for it",
        Departure::FeedLost => "its event's feed was given up",
        Departure::Failed => "its event's source was given up",
        Departure::Skipped => "it was skipped",
        Departure::Taken => "a later event was taken",
        Departure::Held => "the schedule was held",
        Departure::Overridden => "an override was on air",
        Departure::ScheduleChanged => "the schedule was changed",
        Departure::Interrupted => "the channel was not running",
        _ => "the schedule was joined after it",
    }
}

/// A playlist's item, as part of an event, a break or the filler.
pub(in crate::playout) fn with_item(outer: &AsRun, item: &AsRun) -> AsRun {
    let kind = if item.kind == AsRunKind::Break { item.kind } else { outer.kind };
    let has_own = kind == AsRunKind::Event && !item.is_episode && outer.title != "playlist";
    let title = if has_own { &outer.title } else { &item.title };
    AsRun {
        title: title.clone(),
        kind,
        item: Some(item.id.clone()),
        source: item.source.clone(),
        ..outer.clone()
    }
}

pub(in crate::playout) fn gap() -> AsRun {
    AsRun { id: "gap".into(), title: "Nothing".into(), kind: AsRunKind::Gap, ..AsRun::default() }
}

fn set_frames(entry: &mut AsRun, frames: u64, rate: Rate) {
    (entry.frames, entry.duration_s) = (frames, frames as f64 / rate.per_second());
}

/// `goes_on` if the entry before was of the same event, and has said how that began.
fn entry_for(aired: &Aired, goes_on: bool, tick: &Tick) -> AsRun {
    let mut entry = aired.item.as_ref().map_or((*aired.label).clone(), |item| with_item(&aired.label, item));
    if goes_on && entry.kind != AsRunKind::Filler {
        (entry.reason, entry.detail, entry.scheduled_start) = (None, None, None);
    }
    if let Some(AsRun { reason: Some(why), detail: Some(detail), .. }) = aired.item.as_deref() {
        entry.depart(*why, detail);
    }
    // Less than a frame comes of joins inside frames.
    entry.offset_s = if aired.offset < tick.length { 0.0 } else { aired.offset.seconds() };
    entry.offset_s += aired.item.as_ref().map_or(0.0, |item| item.offset_s);
    let (id, title, source, shown) = match aired.outage.clone() {
        None => return entry,
        Some(Outage::Frozen(_)) => ("held_picture", entry.title, entry.source, "its last picture"),
        Some(Outage::Fallback { title, source }) => ("fallback", title, source, "its fallback"),
    };
    let mut stand_in = AsRun { id: id.into(), title, kind: AsRunKind::Filler, source, ..AsRun::default() };
    stand_in.depart(
        Departure::StandIn,
        format!("{shown} was in the place of `{}`, whose feed had no signal", entry.id),
    );
    stand_in
}

impl Log {
    pub fn from_frame(frame: u64) -> Self {
        Self { next_frame: Some(frame), ..Self::default() }
    }

    /// Whether a frame of this belongs to the entry on air.
    pub fn continues(&self, aired: &Aired) -> bool {
        self.open.as_ref().is_some_and(|(open, _)| {
            let is_same_outage = match (&open.outage, &aired.outage) {
                (Some(Outage::Frozen(_)), Some(Outage::Frozen(_))) => true,
                (before, after) => before == after,
            };
            open.is_of_same_source(aired) && is_same_outage
        })
    }

    /// After a frame. If nothing has `aired`, it is part of the gap.
    pub fn note_frame(&mut self, aired: Option<Aired>, gap: &Arc<AsRun>, tick: &Tick, grid: Grid) {
        self.note_stop(tick.frame, grid);
        let aired = aired.unwrap_or_else(|| Aired {
            label: gap.clone(),
            item: None,
            offset: Span::ZERO,
            outage: None,
        });
        let is_new = !self.continues(&aired);
        if is_new {
            let goes_on = self.open.as_ref().is_some_and(|(open, _)| Arc::ptr_eq(&open.label, &aired.label));
            let is_same_item = self.open.as_ref().is_some_and(|(open, _)| open.is_of_same_source(&aired));
            let earlier = if is_same_item { self.note_outage(&aired, tick) } else { 0 };
            self.end();
            let (entry, start_frame) = (entry_for(&aired, goes_on, tick), tick.frame - earlier);
            let start = grid.time_of(start_frame).into();
            self.open = Some((aired, AsRun { start, start_frame, frames: earlier, on_air: true, ..entry }));
        }
        let (_, entry) = self.open.as_mut().expect("one has begun");
        set_frames(entry, entry.frames + 1, tick.rate);
        self.updates.extend(is_new.then(|| ScheduleUpdate::Begun(entry.clone())));
    }

    /// After `note_frame`. The samples by which an entry's first frame is `late` are still those of the entry before.
    pub fn note_sound(&mut self, sound: &BusSound, late: usize) {
        let Some((_, entry)) = &mut self.open else { return };
        self.meter.take_if(|meter| meter.format() != sound.format);
        let skipped = if self.meter.is_none() { late * sound.format.channels } else { 0 };
        let meter = self.meter.get_or_insert_with(|| ProgramMeter::new(sound.format).with_true_peak());
        meter.add(sound.samples.get(skipped..).unwrap_or_default());
        (entry.loudness_lufs, entry.true_peak_db) =
            (meter.loudness().map(meter_reading), meter.true_peak().map(meter_reading));
    }

    /// Ends a feed's own entry where its pictures stopped. Says how many frames ago that was.
    fn note_outage(&mut self, aired: &Aired, tick: &Tick) -> u64 {
        let (Some(outage), Some((Aired { outage: None, .. }, entry))) = (&aired.outage, &mut self.open)
        else {
            return 0;
        };
        let frozen = match outage {
            Outage::Frozen(span) => ((*span - tick.length).seconds() * tick.rate.per_second()).round() as u64,
            Outage::Fallback { .. } => 0,
        };
        let frozen = frozen.min(entry.frames);
        set_frames(entry, entry.frames - frozen, tick.rate);
        let has_stopped = matches!(outage, Outage::Frozen(_));
        self.depart(
            &aired.label,
            Departure::FeedLost,
            if has_stopped { "its feed stopped" } else { "its feed gave way to its fallback" },
        );
        frozen
    }

    /// The frames before this one that the channel never made get an entry too.
    fn note_stop(&mut self, frame: u64, grid: Grid) {
        let Some(first) = self.next_frame.replace(frame + 1).filter(|&first| first != frame) else { return };
        self.stop(Departure::Interrupted);
        let mut entry = AsRun { start: grid.time_of(first).into(), start_frame: first, ..gap() };
        entry.depart(Departure::Interrupted, why_unaired(Departure::Interrupted));
        set_frames(&mut entry, frame.saturating_sub(first), grid.rate);
        self.updates.extend((first < frame).then_some(ScheduleUpdate::Missed(entry)));
    }

    pub fn end(&mut self) {
        self.meter = None;
        self.updates.extend(
            self.open.take().map(|(_, entry)| ScheduleUpdate::Ended(AsRun { on_air: false, ..entry })),
        );
    }

    pub fn stop(&mut self, why: Departure) {
        if let Some((_, entry)) = self.open.as_mut().filter(|(_, entry)| entry.reason != Some(why)) {
            entry.depart(why, in_words(why, None));
        }
        self.end();
    }

    /// Notes it in the entry on air, if that has this label.
    pub fn depart(&mut self, label: &Arc<AsRun>, why: Departure, detail: &str) {
        match self.open.as_mut().filter(|(aired, _)| Arc::ptr_eq(&aired.label, label)) {
            Some((Aired { outage: Some(_), .. }, _)) => self.note(detail),
            Some((_, entry)) => entry.depart(why, detail),
            None => {}
        }
        if matches!(why, Departure::Failed | Departure::FeedLost) {
            self.set_error(format!("`{}`: {detail}", label.id));
        }
    }

    /// For what a fault keeps off air.
    pub fn failed(&mut self, entry: AsRun, now: WallTime, grid: Grid) {
        self.set_error(format!("`{}`: {}", entry.id, entry.detail.as_deref().unwrap_or_default()));
        self.add_unaired([AsRun { start: now.into(), ..entry }], grid);
    }

    /// Each has its `start`.
    pub fn add_unaired(&mut self, entries: impl IntoIterator<Item = AsRun>, grid: Grid) {
        let placed = |entry: AsRun| AsRun { start_frame: grid.frame_at(entry.start.into()), ..entry };
        self.updates.extend(entries.into_iter().map(placed).map(ScheduleUpdate::Missed));
    }

    /// One that is not an entry's own is also noted in the entry on air.
    pub fn note_error(&mut self, error: String) {
        if self.last_error.as_ref() == Some(&error) {
            return;
        }
        self.note(&error);
        self.set_error(error);
    }

    /// In the entry on air, whoever's that is.
    pub fn note(&mut self, remark: &str) {
        if let Some((_, entry)) = &mut self.open {
            let detail = entry.detail.get_or_insert_default();
            if detail.len() < MOST_DETAIL && !detail.contains(remark) {
                *detail += &format!("{}{remark}", if detail.is_empty() { "" } else { "; " });
            }
        }
    }

    fn set_error(&mut self, error: String) {
        self.last_error = Some(error);
        self.tell_change();
    }

    pub fn tell_change(&mut self) {
        if !self.updates.contains(&ScheduleUpdate::Changed) {
            self.updates.push(ScheduleUpdate::Changed);
        }
    }

    pub fn on_air(&self) -> Option<&AsRun> {
        self.open.as_ref().map(|(_, entry)| entry)
    }

    pub fn take_updates(&mut self) -> Vec<ScheduleUpdate> {
        std::mem::take(&mut self.updates)
    }
}
