//! One channel's layers, and the commands that change them.

use std::collections::BTreeMap;

use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::settings::{Cue, Layer};
use lamina_model::status::{CueReport, LayerReport};

use crate::layer::LiveLayer;
use crate::{Player, Tick};

/// A change to one layer. Players arrive prerolled, so no command waits.
pub enum Command<P> {
    /// Creates or replaces the layer, and starts the player.
    Put(Layer, Player<P>),
    /// Changes settings under the player that is there.
    Change(Layer),
    /// Changes settings, with a new player of the same file. If it was opened where the old one was, it `goes_on`
    /// from where that is by now.
    Reload {
        settings: Layer,
        player: Player<P>,
        goes_on: bool,
    },
    /// Swaps in a player of the same file at another position.
    Seek(Player<P>),
    Cue(Cue, Player<P>),
    Uncue,
    Take,
    Pause,
    Resume,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchLayer,
    NothingCued,
    NoSource,
}

/// What one tick decided.
pub struct Frame<P> {
    /// One for each field.
    pub scenes: Vec<Scene<P>>,
    /// Interleaved, at 48 kHz.
    pub sound: Vec<f32>,
}

pub struct Engine<P> {
    raster: Raster,
    audio_channels: usize,
    layers: BTreeMap<u32, LiveLayer<P>>,
}

impl<P: Clone> Engine<P> {
    pub fn new(raster: Raster, audio_channels: usize) -> Self {
        Self { raster, audio_channels, layers: BTreeMap::new() }
    }

    /// Sources keep their own time, so they play on through a change of format.
    pub fn set_format(&mut self, raster: Raster, audio_channels: usize) {
        (self.raster, self.audio_channels) = (raster, audio_channels);
    }

    /// `next_frame` is the first that will show the change. A refused command changes nothing.
    pub fn apply(&mut self, number: u32, command: Command<P>, next_frame: u64) -> Result<(), Refusal> {
        let layer = match command {
            Command::Remove => return self.layers.remove(&number).map(drop).ok_or(Refusal::NoSuchLayer),
            Command::Put(..) | Command::Cue(..) => {
                self.layers.entry(number).or_insert_with(|| LiveLayer::new(next_frame))
            }
            _ => self.layers.get_mut(&number).ok_or(Refusal::NoSuchLayer)?,
        };
        layer.apply(command, next_frame)
    }

    /// Takes in what this frame needs ahead of its tick, which makes room for the sources to decode on.
    /// Says whether every file has supplied it.
    pub fn gather(&mut self, frame: u64) -> bool {
        let tick = self.tick_of(frame);
        self.layers.values_mut().fold(true, |all, layer| layer.gather(&tick) & all)
    }

    /// Like `gather`, but a file that has nothing more to give counts as ready. The manual clock waits for this.
    pub fn is_ready(&mut self, frame: u64) -> bool {
        let tick = self.tick_of(frame);
        self.layers.values_mut().fold(true, |ready, layer| layer.is_ready(&tick) & ready)
    }

    pub fn tick(&mut self, frame: u64) -> Frame<P> {
        let tick = self.tick_of(frame);
        let mut made = Frame {
            scenes: vec![Scene::default(); tick.fields],
            sound: vec![0.0; tick.samples * tick.audio_channels],
        };
        for layer in self.layers.values_mut() {
            layer.gather(&tick);
            layer.tick(&tick, &mut made);
        }
        made
    }

    pub fn layer(&self, number: u32) -> Option<LayerReport> {
        self.layers.get(&number).map(|layer| layer.report(number))
    }

    pub fn layers(&self) -> BTreeMap<u32, LayerReport> {
        self.layers.iter().map(|(&number, layer)| (number, layer.report(number))).collect()
    }

    pub fn cue(&self, number: u32) -> Result<CueReport, Refusal> {
        self.layers.get(&number).ok_or(Refusal::NoSuchLayer)?.cue_report().ok_or(Refusal::NothingCued)
    }

    fn tick_of(&self, frame: u64) -> Tick {
        let rate = self.raster.rate;
        Tick {
            length: rate.time_of(frame + 1) - rate.time_of(frame),
            fields: if self.raster.first_field.is_some() { 2 } else { 1 },
            first_sample: rate.samples_before(frame),
            samples: (rate.samples_before(frame + 1) - rate.samples_before(frame)) as usize,
            audio_channels: self.audio_channels,
        }
    }
}
