//! What a gallery is told of a channel's sources: which are on air, and how long they have left.

use std::collections::BTreeMap;

use lamina_model::settings::{Layer, Source, Tally};
use lamina_model::status::SourceTally;
use lamina_model::time::{Rate, Span};

use crate::engine::Engine;
use crate::player::Player;
use crate::shot::LiveShot;

/// In channel time.
#[derive(Clone, Copy, Debug)]
pub struct TimeLeft {
    pub left: Span,
    pub is_running: bool,
}

pub(crate) fn is_visible(layer: &Layer, is_in_break: bool) -> bool {
    layer.opacity > 0.0 && !(is_in_break && layer.hide_in_breaks)
}

impl<P: Clone + PartialEq> LiveShot<P> {
    pub fn is_seen(&self, is_in_break: bool) -> bool {
        !matches!(self.player, Player::Empty) && is_visible(&self.settings.at(1.0), is_in_break)
    }

    /// Of a playlist or a schedule, the one that it has on air.
    pub(crate) fn source_on_air(&self) -> Option<&Source> {
        let sequencers = std::iter::successors(self.player.sequencer(), |outer| outer.player().sequencer());
        sequencers.last().map_or(self.settings.target.source.as_ref(), |sequencer| sequencer.source())
    }

    pub fn time_left(&self, rate: Rate) -> Option<TimeLeft> {
        let left = match (&self.player, &self.settings.target.source) {
            (Player::Route(route), _) => return route.signals().time_left,
            (Player::Playlist(playlist), _) => playlist.until_next(rate)?,
            (Player::Schedule(scheduler), _) => scheduler.until_next()?,
            (player, Some(Source::File(file))) if !file.growing => {
                let known = player.left(Some(file), rate);
                known.or_else(|| Some(player.clips().first()?.expected_left(file)? * file.speed.recip()))?
            }
            (player, _) => player.left(None, rate)?,
        };
        Some(TimeLeft { left: left.max(Span::ZERO), is_running: !self.paused })
    }
}

impl<P: Clone + PartialEq> Engine<P> {
    /// The live sources that it has on program or in preview, by name.
    pub fn tally(&self) -> Vec<SourceTally> {
        let (layers, is_in_break) = (|| self.layers.values(), self.is_in_break());
        let shots = layers().flat_map(|layer| layer.shots()).filter(|shot| shot.is_seen(is_in_break));
        let seen = shots.filter_map(LiveShot::source_on_air).map(|source| (source, self.tally));
        let in_preview = self.off_air.scene.iter().flat_map(|scene| scene.layers.values());
        let coming = in_preview
            .filter(|layer| is_visible(layer, is_in_break))
            .filter_map(|layer| layer.source.as_ref())
            .chain(layers().filter_map(|layer| layer.cued_source()));
        let mut all = BTreeMap::<String, [bool; 2]>::new();
        for (source, tally) in seen.chain(coming.map(|source| (source, self.tally.min(Tally::Preview)))) {
            if let Some(name) = source.tally_name().filter(|_| tally != Tally::Off) {
                all.entry(name).or_default()[usize::from(tally == Tally::Preview)] = true;
            }
        }
        all.into_iter().map(|(source, [program, preview])| SourceTally { source, program, preview }).collect()
    }

    /// For a camera's channel, whose sources are on air only while it is.
    pub fn set_tally(&mut self, tally: Tally) {
        if std::mem::replace(&mut self.tally, tally) != tally {
            self.note_standing();
        }
    }

    pub(crate) fn note_standing(&mut self) {
        let (tally, is_in_break, rate) = (self.tally, self.is_in_break(), self.raster().rate);
        self.layers.values_mut().for_each(|layer| layer.note_standing(tally, is_in_break, rate));
    }

    /// Of the nearest layer that is seen and will end. A loop, as behind a logo, does not count.
    pub(crate) fn time_left(&self) -> Option<TimeLeft> {
        let ends = |source: Option<&Source>| !source.and_then(Source::file).is_some_and(|file| file.looped);
        let seen = self.layers.values().rev().filter(|layer| layer.shot.is_seen(false));
        seen.filter(|layer| ends(layer.shot.settings.target.source.as_ref()))
            .find_map(|layer| layer.time_left)
    }
}
