//! What one server tells of its tweens and transitions, and how another joins in `late` frames after.

use lamina_model::pair::{ActiveTween, Movement, Scrolled};
use lamina_model::settings::Transition;

use crate::{Engine, Player};

impl<P: Clone + PartialEq> Engine<P> {
    /// Also of a layer that has been removed and is still on its way out.
    pub fn movement(&self, number: u32) -> Option<Movement> {
        let layer = self.layers.get(&number)?;
        let running = layer.transitions().last().filter(|last| !last.is_over() && last.take.is_none());
        Some(Movement {
            tweens: layer.shot.settings.tweens(),
            transition: running.map(|running| (running.settings().clone(), running.status().frames_done)),
            held_frames: running.map_or(0, |running| running.frames_to_cut()),
            scrolled: if let Player::Graphic(graphic) = &layer.shot.player {
                graphic.scrolled()
            } else {
                None
            },
        })
    }

    pub fn join_tweens(&mut self, number: u32, tweens: &[ActiveTween], late: u32) {
        self.layers.entry(number).and_modify(|layer| layer.shot.settings.join(tweens, late));
    }

    pub fn join_scroll(&mut self, number: u32, scrolled: Scrolled, late: u32) {
        let rate = self.raster().rate;
        let Some(shot) = self.layers.get_mut(&number).map(|layer| &mut layer.shot) else { return };
        if let Player::Graphic(graphic) = &mut shot.player {
            graphic.join_scroll(scrolled, rate.span(if shot.paused { 0 } else { late.into() }));
        }
    }

    /// For one that has only just been started.
    pub fn skip_transition(&mut self, number: u32, frames: u32) {
        let rate = self.raster().rate;
        self.layers.entry(number).and_modify(|layer| layer.skip_transition(frames, rate));
    }

    /// That of the scene which is being taken.
    pub fn scene_transition(&self) -> Option<Transition> {
        self.scene_takes.transitions().last().map(|running| running.settings().clone())
    }

    pub fn master_tweens(&self) -> Vec<ActiveTween> {
        self.settings.tweens()
    }

    pub fn join_master_tweens(&mut self, tweens: &[ActiveTween], late: u32) {
        self.settings.join(tweens, late);
    }
}
