use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_engine::{
    Clip, Command, Engine, Frame, LayerEvent, Motion, Playback, Player, Refusal, Slice, Supplied, Supply,
};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Layer, Tween, parse, patched};
use lamina_model::sound::{Sound, Speaker};
use lamina_model::status::LayerState;
use lamina_model::time::{Rate, SourceTime, Span, TimelineTime};
use serde_json::{Value, json};

/// 5 ms.
pub const RAMP: usize = 240;

pub struct TestFile {
    pub rate: Rate,
    pub next: i64,
    pub frames: i64,
    pub sample: fn(i64) -> f32,
    pub stalled: Arc<AtomicBool>,
    pub ending: VecDeque<Supplied<i64>>,
    pub has_begun: bool,
}

impl TestFile {
    /// Each sample is its own index, wrapped to stay exact as a float.
    pub fn new(rate: &str, frames: i64) -> Self {
        let (rate, sample) = (rate.parse().unwrap(), |index| (index % 1_000_000) as f32);
        Self {
            rate,
            next: 0,
            frames,
            sample,
            stalled: Arc::default(),
            ending: [Supplied::End].into(),
            has_begun: false,
        }
    }

    pub fn length(&self) -> Span {
        self.rate.span(self.frames)
    }

    pub fn player(self) -> Player<i64> {
        Player::Clip(Box::new(Clip::new(Box::new(self))))
    }
}

impl Supply<i64> for TestFile {
    fn poll(&mut self) -> Option<Supplied<i64>> {
        if self.stalled.load(Ordering::Relaxed) {
            return None;
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            return Some(Supplied::Duration(self.length()));
        }
        if self.next == self.frames {
            return self.ending.pop_front();
        }
        let [start, end] = [self.next, self.next + 1].map(|frame| TimelineTime::at(self.rate.span(frame)));
        let samples = (start.sample()..end.sample()).map(self.sample).collect();
        let sounds = vec![Sound {
            start: start.sample(),
            first_channel: 0,
            track: None,
            speakers: [Speaker::Mono].into(),
            samples,
        }];
        self.next += 1;
        let position = SourceTime::at(start.since_zero());
        Some(Supplied::Slice(Slice {
            start,
            end,
            position,
            picture: Some(self.next - 1),
            sounds,
            captions: vec![0xfc, 0x80, 0x80],
            subtitles: Vec::new(),
        }))
    }
}

pub struct Rig {
    pub engine: Engine<i64>,
    pub frame: u64,
    /// The sound of the last run.
    pub left: Vec<f32>,
    pub happened: Vec<(u64, LayerEvent)>,
}

pub fn sine(n: i64, hz: i64) -> f32 {
    (std::f64::consts::TAU * (n * hz % 48_000) as f64 / 48e3).sin() as f32
}

pub fn db(gain: f32) -> f32 {
    20.0 * gain.log10()
}

/// The largest between two samples.
pub fn step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

pub fn file(fields: Value) -> Layer {
    let mut source = json!({"type": "file", "path": "clip"});
    source.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    parse(json!({"source": source})).unwrap()
}

/// A picture's number, or a color's red: −1 for nothing, and in between for a blend or a mix.
fn scene_level(scene: &Scene<i64>) -> f64 {
    scene.layers.first().map_or(-1.0, level)
}

fn level(layer: &SceneLayer<i64>) -> f64 {
    match layer {
        SceneLayer::Sum(parts) => parts.iter().map(|(weight, part)| weight * level(part)).sum(),
        SceneLayer::Shot(shot) => match &shot.content {
            Content::Color(color) => color.0[0].into(),
            Content::Picture(number) => *number as f64,
            Content::Blend { from, to, progress } | Content::Moving { from, to, progress } => {
                *from as f64 + (to - from) as f64 * progress
            }
            Content::Routed(routed) => scene_level(&routed.0.0),
            Content::Keyed { .. } | Content::Drawing(_) => -1.0,
        },
        _ => -1.0,
    }
}

impl Rig {
    pub fn new(format: &str, layer: Layer, test_file: TestFile) -> Self {
        Self::with(json!({"format": format}), layer, test_file.player())
    }

    pub fn with(channel: Value, layer: Layer, player: Player<i64>) -> Self {
        let mut rig = Self {
            engine: Engine::new(parse(channel).unwrap()),
            frame: 0,
            left: Vec::new(),
            happened: Vec::new(),
        };
        rig.apply(Command::Put(layer, player.into())).unwrap();
        rig
    }

    /// At 25 frames a second, with these further settings.
    pub fn empty(mut channel: Value) -> Self {
        channel["format"] = "720p25".into();
        Self::with(channel, Layer::default(), Player::Empty)
    }

    pub fn apply(&mut self, command: Command<i64>) -> Result<(), Refusal> {
        self.engine.apply(1, command, self.frame)
    }

    /// Plays these samples on a layer with these settings.
    pub fn put(&mut self, number: u32, settings: Value, sample: fn(i64) -> f32) {
        let (layer, test_file) = (
            patched(&file(json!({})), settings).unwrap(),
            TestFile { sample, ..TestFile::new("25", 1 << 30) },
        );
        self.engine.apply(number, Command::Put(layer, test_file.player().into()), self.frame).unwrap();
    }

    pub fn patch_channel(&mut self, fields: Value, tween_frames: Option<u32>) {
        let motion = Motion {
            tween: tween_frames.map(|frames| Tween { frames, easing: Default::default() }),
            ..Motion::default()
        };
        self.engine.set_settings(patched(self.engine.settings(), fields).unwrap(), &motion);
    }

    /// The first audio channel of each of these.
    pub fn hear<const N: usize>(&mut self, frames: u64, buses: [&str; N]) -> [Vec<f32>; N] {
        let made = Vec::from_iter((0..frames).map(|_| self.tick().sound));
        buses.map(|name| {
            let all = made.iter().map(|sound| sound.bus(name).unwrap());
            all.flat_map(|bus| bus.samples.iter().step_by(bus.format.channels)).copied().collect()
        })
    }

    pub fn patch(&mut self, fields: Value, tween_frames: Option<u32>) {
        let named = fields.as_object().unwrap().keys().cloned().collect();
        let motion = Motion {
            tween: tween_frames.map(|frames| Tween { frames, easing: Default::default() }),
            named,
            names_all: false,
        };
        let settings = patched(&self.engine.layer(1).unwrap().settings, fields).unwrap();
        self.apply(Command::Change {
            settings,
            motion,
            assets: Default::default(),
            playback: Playback::Keep,
        })
        .unwrap();
    }

    pub fn tick(&mut self) -> Frame<i64> {
        let made = self.engine.tick(self.frame);
        self.happened.extend(self.engine.take_layer_events().into_iter().map(|(_, what)| (self.frame, what)));
        self.frame += 1;
        made
    }

    /// What each field shows.
    pub fn run(&mut self, frames: u64) -> Vec<f64> {
        let mut shown = Vec::new();
        self.left.clear();
        for _ in 0..frames {
            let made = self.tick();
            self.left.extend(made.sound.main.samples.iter().step_by(2));
            shown.extend(made.scenes.iter().map(scene_level));
        }
        shown
    }

    pub fn state(&self) -> LayerState {
        self.engine.layer(1).unwrap().status.source.state
    }
}
