//! A layer on air: its settings, its player, and what is cued behind it.

use lamina_model::scene::SceneLayer;
use lamina_model::settings::{Cue, Layer};
use lamina_model::status::{CueReport, LayerReport, LayerState, LayerStatus};

use crate::player::Playing;
use crate::{Command, Frame, Player, Refusal, Tick, mix};

pub(crate) struct LiveLayer<P> {
    settings: Layer,
    player: Player<P>,
    paused: bool,
    cued: Option<(Cue, Player<P>)>,
    applied_frame: u64,
    /// The gain at the end of the last frame, from which a change is ramped.
    last_gain: Option<f32>,
}

impl<P: Clone> LiveLayer<P> {
    pub fn new(applied_frame: u64) -> Self {
        Self {
            settings: Layer::default(),
            player: Player::Empty,
            paused: false,
            cued: None,
            applied_frame,
            last_gain: None,
        }
    }

    pub fn apply(&mut self, command: Command<P>, next_frame: u64) -> Result<(), Refusal> {
        match command {
            Command::Put(settings, player) => self.start(settings, player),
            Command::Change(settings) => self.settings = settings,
            Command::Reload { settings, mut player, goes_on } => {
                if goes_on {
                    player.go_on_from(&self.player);
                }
                (self.settings, self.player) = (settings, player);
            }
            Command::Seek(player) => self.player = player,
            Command::Cue(cue, player) => {
                self.cued = Some((cue, player));
                return Ok(());
            }
            Command::Uncue => return self.cued.take().map(drop).ok_or(Refusal::NothingCued),
            Command::Take => {
                let (cue, player) = self.cued.take().ok_or(Refusal::NothingCued)?;
                self.start(cue.onto(self.settings.clone()), player);
            }
            Command::Pause | Command::Resume if self.settings.source.is_none() => {
                return Err(Refusal::NoSource);
            }
            Command::Pause => self.paused = true,
            Command::Resume => self.paused = false,
            Command::Remove => unreachable!("the engine removes layers"),
        }
        self.applied_frame = next_frame;
        Ok(())
    }

    fn start(&mut self, settings: Layer, player: Player<P>) {
        (self.settings, self.player, self.paused, self.last_gain) = (settings, player, false, None);
    }

    pub fn gather(&mut self, tick: &Tick) -> bool {
        self.player.gather(&Playing::new(tick, &self.settings, self.paused))
    }

    pub fn is_ready(&mut self, tick: &Tick) -> bool {
        // In this order, since the supply may have sent more just before it ran dry.
        let is_dry = self.player.is_dry();
        self.gather(tick) || is_dry
    }

    pub fn tick(&mut self, tick: &Tick, frame: &mut Frame<P>) {
        // A cued feed is played to nobody, so that a take finds it live.
        if let Some((cue, feed @ Player::Feed(_))) = &mut self.cued {
            let playing = Playing { file: cue.source.file(), ..Playing::new(tick, &self.settings, true) };
            feed.gather(&playing);
            feed.tick(&playing, &mut vec![0.0; frame.sound.len()]);
        }
        let mut sound = vec![0.0; frame.sound.len()];
        let contents = self.player.tick(&Playing::new(tick, &self.settings, self.paused), &mut sound);
        let Layer { rect, fit, opacity, .. } = self.settings;
        for (scene, content) in frame.scenes.iter_mut().zip(contents) {
            // Leaving out what cannot be seen keeps the scene unchanged, so that it is not mixed again.
            let content = content.filter(|_| opacity > 0.0);
            scene.layers.extend(content.map(|content| SceneLayer { content, rect, fit, opacity }));
        }
        let gain = self.settings.gain();
        let from = self.last_gain.replace(gain).unwrap_or(gain);
        mix::add(&mut frame.sound, &sound, tick.audio_channels, from, gain);
    }

    pub fn report(&self, number: u32) -> LayerReport {
        let mut source = self.player.status();
        if self.paused && source.state == LayerState::Playing {
            source.state = LayerState::Paused;
        }
        let status = LayerStatus { applied_frame: self.applied_frame, cued: self.cued.is_some(), source };
        LayerReport { number, settings: self.settings.clone(), status }
    }

    pub fn cue_report(&self) -> Option<CueReport> {
        let (cue, player) = self.cued.as_ref()?;
        let mut status = player.status();
        if status.state == LayerState::Playing && status.feed.is_none() {
            status.state = LayerState::Paused;
        }
        Some(CueReport { settings: cue.clone(), status })
    }
}
