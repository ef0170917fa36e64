//! Takes a scene. Each of its layers gets a transition that only keeps time, for holding and fading its sources, and one more
//! joins the two pictures as a whole. A source that both scenes have moves to its new layer, and leaves a stand-in behind.

use std::collections::BTreeMap;

use lamina_model::settings::{Layer, OnAir, Rgba, Transition, Tween};

use crate::command::{LayerEvent, Ready};
use crate::engine::Engine;
use crate::layer::LiveLayer;
use crate::off_air::OpenedLayers;
use crate::player::Player;
use crate::shot::LiveShot;
use crate::transition::{LiveTransition, ReadyTransition};
use crate::tween::{Motion, Tweened};

/// By number, each with where its source is on air already.
pub type TakenLayers = BTreeMap<u32, (Layer, Option<OnAir>)>;

impl<P: Clone + PartialEq> Engine<P> {
    /// A source that is neither on air nor among those `opened` comes from the preview.
    pub fn take_scene(
        &mut self,
        (layers, cleared): (TakenLayers, &[u32]),
        (mut opened, transition): (OpenedLayers<P>, ReadyTransition<P>),
        next_frame: u64,
    ) {
        let (settings, rate) = (transition.settings.clone(), self.raster().rate);
        let tween = Tween { frames: transition.frames(rate), easing: settings.pace().1 };
        let mut whole = LiveTransition::start(transition, rate);
        let take = self.next_number();
        whole.iter_mut().for_each(|whole| whole.take = Some(take));
        let timing = || whole.as_ref().map(LiveTransition::timing);

        let mut readies = BTreeMap::new();
        for (&number, (layer, on_air)) in &layers {
            let own = opened.remove(&number).map(|(_, ready)| ready);
            let mut ready = own.or_else(|| self.off_air.take(number, layer)).unwrap_or(Player::Empty.into());
            if let Some(OnAir::Stays(other)) = on_air {
                ready.player.go_on_from(&self.layers[other].shot.player);
            }
            ready.player.go_on_air();
            readies.insert(number, ready);
        }
        // All leave their places before any takes its new one.
        let shots =
            layers.into_iter().zip(readies.into_values()).map(|((number, (layer, on_air)), ready)| {
                match on_air {
                    Some(OnAir::Moves(from)) => {
                        (number, self.carry((from, number), (layer, ready), (&settings, tween)))
                    }
                    _ => {
                        (number, (LiveShot::new(Tweened::new(layer), ready.assets, ready.player), next_frame))
                    }
                }
            });
        let shots = BTreeMap::from_iter(shots);
        for (number, layer) in self.layers.iter_mut().filter(|(number, _)| !shots.contains_key(number)) {
            // What an earlier take is still taking off must not outlast this one, nor go before it.
            let is_leaving =
                layer.is_removed && layer.transitions().any(|transition| transition.take.is_some());
            if cleared.contains(number) || is_leaving {
                layer.remove(timing());
            }
        }
        for (number, (shot, started_frame)) in shots {
            let layer = self.layers.entry(number).or_insert_with(LiveLayer::new);
            layer.replace(shot, timing());
            (layer.is_removed, layer.applied_frame, layer.started_frame) = (false, next_frame, started_frame);
            layer.happened.push(LayerEvent::Changed);
        }
        self.scene_takes.replace(LiveShot::empty(), whole);
        self.note_standing();
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    /// Gives the shot with its new settings, and the frame that it started on.
    fn carry(
        &mut self,
        (from, to): (u32, u32),
        (settings, ready): (Layer, Ready<P>),
        (transition, tween): (&Transition, Tween),
    ) -> (LiveShot<P>, u64) {
        let new_number = self.next_number();
        let layer = self.layers.get_mut(&from).expect("it is on air");
        let stand_in = LiveShot::new(
            layer.shot.settings.clone(),
            layer.shot.assets.clone(),
            Player::Color(Rgba([0; 4])),
        );
        let (mut shot, motion) = (
            std::mem::replace(&mut layer.shot, stand_in),
            Motion { tween: Some(tween), ..Motion::default() },
        );
        layer.shot.stands_for = Some(*shot.carried.get_or_insert(new_number));
        shot.assets = ready.assets.or(&shot.assets, &settings);
        shot.prepare_sends(&settings, &motion, &self.buses);
        shot.settings.change(settings, &motion);
        if matches!(transition, Transition::Move(_)) {
            layer.shot.settings.follow(
                &Layer::default(),
                &shot.settings.target,
                &Motion { names_all: true, ..motion },
                |_| true,
            );
        } else {
            shot.settings.keep_moving(|name| {
                matches!(name, "volume_db" | "gain_db" | "pan") || name.starts_with("sends.")
            });
        }
        shot.sound.reread_sends();
        shot.player.move_to(to);
        (shot, layer.started_frame)
    }

    /// After the layers have played a frame.
    pub(crate) fn show_stand_ins(&mut self) {
        if self.scene_takes.transitions().next().is_none() {
            return;
        }
        let shots = self.layers.values().flat_map(LiveLayer::shots);
        let shown = BTreeMap::from_iter(shots.filter_map(|shot| Some((shot.carried?, shot.contents()))));
        for shot in self.layers.values_mut().flat_map(LiveLayer::shots_mut) {
            if let Some(number) = shot.stands_for {
                shot.show(shown.get(&number).cloned().unwrap_or_default());
            }
        }
    }
}
