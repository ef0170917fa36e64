//! The as-run log. It is written from the pictures that the deck has shown, and not from what was planned.

use std::sync::Arc;

use lamina_model::playout::{AsRun, AsRunKind, Departure};
use lamina_model::time::WallTime;

use super::super::deck::{Aired, Deck};
use super::super::playlist::PlaylistNews;
use super::super::projection::Grid;
use crate::{Player, Tick};

/// Of the faults that one entry tells of.
const MOST_DETAIL: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Begun(AsRun),
    /// The one that had last begun.
    Ended(AsRun),
    /// An entry with no frames.
    Missed(AsRun),
    /// Its status or its mark.
    Changed,
}

#[derive(Default)]
pub(super) struct Log {
    open: Option<(Aired, AsRun)>,
    news: Vec<News>,
    pub last_error: Option<String>,
}

pub(super) fn in_words(why: Departure, next: Option<&str>) -> String {
    let words = match why {
        Departure::Cut => "it was cut",
        Departure::FeedLost => "it was given up",
        Departure::Skipped => "it was skipped",
        Departure::Taken => "the next was taken early",
        Departure::Overridden => "it was overridden",
        Departure::Rejoined => "the schedule was rejoined",
        Departure::ScheduleChanged => "the schedule was changed",
        _ => "the channel stopped",
    };
    next.map_or(words.into(), |next| format!("{words}, for `{next}`"))
}

/// A playlist's item, as part of an event, a break or the filler.
pub(super) fn with_item(outer: &AsRun, item: &AsRun) -> AsRun {
    let title = if outer.kind == AsRunKind::Event { &outer.title } else { &item.title };
    AsRun { title: title.clone(), item: Some(item.id.clone()), source: item.source.clone(), ..outer.clone() }
}

impl Log {
    /// After a frame.
    pub fn note_frame<P: Clone + PartialEq>(&mut self, deck: &mut Deck<P>, tick: &Tick, now: WallTime) {
        if let (Player::Playlist(playlist), Some(label)) = (&mut deck.on_air.player, &deck.on_air.label) {
            for news in playlist.take_news() {
                let PlaylistNews::Failed(item) = news else { continue };
                let entry =
                    AsRun { reason: item.reason, detail: item.detail.clone(), ..with_item(label, &item) };
                self.add_missed(AsRun { start: now.into(), start_frame: tick.frame, ..entry });
            }
        }
        let address = |label: &Arc<AsRun>| Arc::as_ptr(label);
        let key = |aired: &Aired| (address(&aired.label), aired.item.as_ref().map(address));
        let (before, after) = (self.open.as_ref().map(|(aired, _)| key(aired)), deck.aired.as_ref().map(key));
        if before != after {
            self.end();
            self.open = deck.aired.take().map(|aired| {
                let mut entry =
                    aired.item.as_ref().map_or((*aired.label).clone(), |item| with_item(&aired.label, item));
                if before.is_some_and(|(label, _)| label == address(&aired.label)) {
                    (entry.reason, entry.detail, entry.scheduled_start) = (None, None, None);
                }
                // Less than a frame comes of joins inside frames.
                let offset_s = if aired.offset < tick.length { 0.0 } else { aired.offset.seconds() };
                (aired, AsRun { start: now.into(), start_frame: tick.frame, offset_s, on_air: true, ..entry })
            });
        }
        let Some((_, entry)) = &mut self.open else { return };
        entry.frames += 1;
        entry.duration_s = entry.frames as f64 / tick.rate.per_second();
        if before != after {
            self.news.push(News::Begun(entry.clone()));
        }
    }

    fn end(&mut self) {
        self.news.extend(self.open.take().map(|(_, entry)| News::Ended(AsRun { on_air: false, ..entry })));
    }

    pub fn stop(&mut self, why: Departure) {
        self.open.iter_mut().for_each(|(_, entry)| entry.depart(why, in_words(why, None)));
        self.end();
    }

    pub fn depart(&mut self, label: &Arc<AsRun>, why: Departure, detail: &str) {
        if let Some((_, entry)) = self.open.as_mut().filter(|(aired, _)| Arc::ptr_eq(&aired.label, label)) {
            entry.depart(why, detail);
        }
        if matches!(why, Departure::Failed | Departure::FeedLost) {
            self.set_error(format!("`{}`: {detail}", label.id));
        }
    }

    pub fn missed(&mut self, entry: AsRun, now: WallTime, grid: Grid) {
        let start_frame = ((now - grid.origin).seconds() * grid.rate.per_second()).round() as u64;
        self.add_missed(AsRun { start: now.into(), start_frame, ..entry });
    }

    fn add_missed(&mut self, entry: AsRun) {
        if entry.reason != Some(Departure::Skipped) {
            self.set_error(format!("`{}`: {}", entry.id, entry.detail.as_deref().unwrap_or_default()));
        }
        self.news.push(News::Missed(entry));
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
        if !self.news.contains(&News::Changed) {
            self.news.push(News::Changed);
        }
    }

    pub fn on_air(&self) -> Option<&AsRun> {
        self.open.as_ref().map(|(_, entry)| entry)
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }
}
