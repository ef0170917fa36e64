//! A layer on air: its shot, those that it is leaving, and what is cued behind it.

use lamina_model::scene::{Scene, SceneLayer};
use lamina_model::settings::{Cue, Layer, gain_of};
use lamina_model::status::{CueReport, LayerReport, LayerState, LayerStatus};
use lamina_model::time::Rate;

use crate::meter::Meter;
use crate::player::Playing;
use crate::shot::{Heard, LiveShot};
use crate::transition::LiveTransition;
use crate::tween::Tweened;
use crate::{Command, Happening, Motion, Playback, Player, Ready, ReadyTransition, Refusal, Tick, mix};

/// Each still decodes. When yet another transition is interrupted, the faintest goes.
const MOST_LEAVING: usize = 6;

pub(crate) struct LiveLayer<P> {
    pub shot: LiveShot<P>,
    /// The oldest first. Each transition goes from all up to its own shot, to the next one.
    leaving: Vec<(LiveShot<P>, LiveTransition<P>)>,
    cued: Option<(Cue, Ready<P>)>,
    /// It is gone for clients, but its last transition plays on.
    pub is_removed: bool,
    applied_frame: u64,
    pub meter: Meter,
    /// Of the last frame, for routes.
    pub source_sound: Vec<f32>,
    pub cued_sound: Vec<f32>,
    pub happened: Vec<Happening>,
}

impl<P: Clone> LiveLayer<P> {
    pub fn new() -> Self {
        Self {
            shot: LiveShot::empty(),
            leaving: Vec::new(),
            cued: None,
            is_removed: true,
            applied_frame: 0,
            meter: Meter::default(),
            source_sound: Vec::new(),
            cued_sound: Vec::new(),
            happened: Vec::new(),
        }
    }

    /// The oldest first.
    pub fn shots(&self) -> impl Iterator<Item = &LiveShot<P>> {
        self.leaving.iter().map(|(shot, _)| shot).chain([&self.shot])
    }

    pub fn transitions(&self) -> impl Iterator<Item = &LiveTransition<P>> {
        self.leaving.iter().map(|(_, transition)| transition)
    }

    pub fn is_gone(&self) -> bool {
        self.is_removed && self.leaving.is_empty() && self.happened.is_empty()
    }

    pub fn apply(&mut self, command: Command<P>, next_frame: u64, rate: Rate) -> Result<(), Refusal> {
        match command {
            Command::Put(settings, ready) => self.start(Tweened::new(settings), ready, rate),
            Command::Cue(cue, ready) => {
                self.cued = Some((cue, ready));
                if std::mem::take(&mut self.is_removed) {
                    self.applied_frame = next_frame;
                    self.happened.push(Happening::Changed);
                }
                self.happened.push(Happening::Cued);
                return Ok(());
            }
            _ if self.is_removed => return Err(Refusal::NoSuchLayer),
            Command::Change { settings, motion, assets, playback: Playback::Restart(player, transition) } => {
                self.start(self.changed(settings, &motion), Ready { player, assets, transition }, rate);
            }
            Command::Change { settings, motion, assets, playback } => {
                if let Playback::Reload { mut player, goes_on } = playback {
                    if goes_on {
                        player.go_on_from(&self.shot.player);
                    }
                    self.shot.player = player;
                }
                self.shot.assets = assets.or(&self.shot.assets, &settings);
                self.change(settings, &motion);
            }
            Command::Seek(player) => self.shot.player = player,
            Command::Uncue => {
                self.cued.take().ok_or(Refusal::NothingCued)?;
                self.happened.push(Happening::Uncued);
                return Ok(());
            }
            Command::Take => {
                let (cue, ready) = self.cued.take().ok_or(Refusal::NothingCued)?;
                self.start(
                    self.changed(cue.onto(&self.shot.settings.target), &Motion::default()),
                    ready,
                    rate,
                );
                self.happened.push(Happening::Uncued);
            }
            Command::Pause | Command::Resume if self.shot.settings.target.source.is_none() => {
                return Err(Refusal::NoSource);
            }
            Command::Pause => self.shot.paused = true,
            Command::Resume => self.shot.paused = false,
            Command::Remove(transition) => {
                self.replace(LiveShot::empty(), transition, rate);
                (self.cued, self.is_removed) = (None, true);
                self.happened.push(Happening::Removed);
                return Ok(());
            }
        }
        (self.applied_frame, self.is_removed) = (next_frame, false);
        self.happened.push(Happening::Changed);
        Ok(())
    }

    /// For a new source, which carries on the layer's tweens.
    fn changed(&self, settings: Layer, motion: &Motion) -> Tweened<Layer> {
        let (mut tweened, old) = (self.shot.settings.clone(), &self.shot.settings.target);
        tweened.change(Layer { source: None, ..old.clone() }, &Motion::default());
        tweened.change(settings, motion);
        tweened
    }

    /// Moving or muting a layer is meant for all of it, also what is on its way out.
    fn change(&mut self, settings: Layer, motion: &Motion) {
        let old = &self.shot.settings.target;
        for (shot, _) in &mut self.leaving {
            shot.settings.follow(old, &settings, motion, |name| !name.starts_with("source."));
            if old.mute != settings.mute {
                shot.settings.target.mute = settings.mute;
            }
        }
        self.shot.settings.change(settings, motion);
    }

    fn start(
        &mut self,
        settings: Tweened<Layer>,
        Ready { player, assets, transition }: Ready<P>,
        rate: Rate,
    ) {
        let assets = assets.or(&self.shot.assets, &settings.target);
        self.replace(LiveShot::new(settings, assets, player), transition, rate);
    }

    fn replace(&mut self, shot: LiveShot<P>, transition: ReadyTransition<P>, rate: Rate) {
        let mut old = std::mem::replace(&mut self.shot, shot);
        let Some(transition) = LiveTransition::start(transition, rate) else {
            self.shot.voice = old.voice.hand_over();
            return self.leaving.clear();
        };
        self.leave_what_is_over();
        self.leaving.iter_mut().for_each(|(_, transition)| transition.interrupt());
        self.leaving.push((old, transition));
        if self.leaving.len() > MOST_LEAVING {
            let progress = |index: &usize| self.leaving[*index].1.progress();
            let faintest = (0..MOST_LEAVING).min_by(|a, b| progress(a).total_cmp(&progress(b))).unwrap_or(0);
            // The shot that this transition led to goes with it.
            let (before, _) = self.leaving.remove(faintest);
            self.leaving[faintest].0 = before;
        }
    }

    pub fn gather(&mut self, tick: &Tick) -> bool {
        self.leave_what_is_over();
        let has_all = self.gather_shots(tick);
        let is_due = |(cue, ready): &(Cue, Ready<P>)| {
            cue.auto && self.shot.ends_within(tick, ready.transition.lead(tick.rate))
        };
        if !self.cued.as_ref().is_some_and(is_due) {
            return has_all;
        }
        if self.shot.ends_within(tick, 0) {
            let state = if self.shot.player.has_failed() { LayerState::Failed } else { LayerState::Ended };
            self.happened.extend(self.shot.note_state(state));
        }
        self.apply(Command::Take, tick.frame, tick.rate).expect("it is cued");
        self.gather_shots(tick)
    }

    /// Not at the end of the frame before, whose scene was still to be composed from them.
    fn leave_what_is_over(&mut self) {
        let over = self.leaving.iter().rposition(|(_, transition)| transition.is_over());
        self.leaving.drain(..over.map_or(0, |last| last + 1));
    }

    fn gather_shots(&mut self, tick: &Tick) -> bool {
        let (mut has_all, mut is_held) = (true, false);
        for (shot, transition) in &mut self.leaving {
            has_all &= shot.gather(tick, is_held) & transition.gather(tick);
            is_held = transition.holds_new();
        }
        has_all & self.shot.gather(tick, is_held)
    }

    pub fn is_ready(&mut self, tick: &Tick) -> bool {
        // In this order, since the supply may have sent more just before it ran dry.
        let is_dry = self.shots().any(|shot| shot.player.is_dry());
        self.gather(tick) || is_dry
    }

    /// Plays one frame, and adds its sound to `sum`.
    pub fn tick(&mut self, tick: &Tick, sum: &mut [f32]) {
        self.play_cue(tick);
        let holds: Vec<_> =
            [false].into_iter().chain(self.transitions().map(LiveTransition::holds_new)).collect();
        let mut new = self.shot.tick(tick, holds[self.leaving.len()], &mut self.happened);
        let mut heard: Vec<Heard> = Vec::new();
        for ((shot, _), is_held) in self.leaving.iter_mut().zip(holds) {
            heard.push(shot.tick(tick, is_held, &mut Vec::new()));
        }
        if !heard.is_empty() {
            heard.push(new);
            new = self.cross_fade(tick, heard);
        }
        self.meter.add(&new.mixed, tick.audio_channels);
        mix::add(sum, &new.mixed, 1.0);
        self.source_sound = new.source;
    }

    /// `heard` has each shot's sound, the oldest first.
    fn cross_fade(&mut self, tick: &Tick, mut heard: Vec<Heard>) -> Heard {
        let settings = &self.shot.settings.target;
        let gain = if settings.mute { 0.0 } else { gain_of(settings.volume_db) as f32 };
        let mut all = heard.remove(0);
        for ((_, transition), new) in self.leaving.iter_mut().zip(heard) {
            let own = transition.tick(tick).unwrap_or_default();
            for (all, new, gain) in [(&mut all.source, new.source, 1.0), (&mut all.mixed, new.mixed, gain)] {
                mix::cross_fade(all, &new, tick.audio_channels, transition.fade());
                mix::add(all, &own, gain);
            }
        }
        let is_done = self.leaving.last().is_some_and(|(_, transition)| transition.is_over());
        self.happened.extend(is_done.then_some(Happening::TransitionDone));
        all
    }

    /// What is live plays to nobody but a preview, so that a take finds it current.
    fn play_cue(&mut self, tick: &Tick) {
        self.cued_sound.clear();
        if let Some((
            cue,
            Ready { player: player @ (Player::Feed(_) | Player::Route(_) | Player::Bars(_)), .. },
        )) = &mut self.cued
        {
            let playing = Playing { file: cue.source.file(), ..Playing::plain(tick) };
            self.cued_sound = tick.silence();
            player.gather(&playing);
            player.tick(&playing, &mut self.cued_sound);
        }
    }

    pub fn cued_scene(&self) -> Scene<P> {
        let content = self.cued.as_ref().and_then(|(_, ready)| ready.player.peek());
        Scene { layers: Vec::from_iter(content.map(|content| SceneLayer::new(content, Layer::default()))) }
    }

    pub fn report(&self, number: u32) -> Option<LayerReport> {
        let settings = (!self.is_removed).then(|| self.shot.settings.target.clone())?;
        let mut source = self.shot.player.status();
        if self.shot.paused && source.state == LayerState::Playing {
            source.state = LayerState::Paused;
        }
        let status = LayerStatus {
            applied_frame: self.applied_frame,
            cued: self.cued.is_some(),
            transition: self.transitions().last().filter(|last| !last.is_over()).map(LiveTransition::status),
            tweening: self.shot.settings.moving().map(String::from).collect(),
            source,
        };
        Some(LayerReport { number, settings, next: self.cue_report().map(Box::new), status })
    }

    fn cue_report(&self) -> Option<CueReport> {
        let (cue, ready) = self.cued.as_ref()?;
        let mut status = ready.player.status();
        if status.state == LayerState::Playing && !matches!(ready.player, Player::Feed(_) | Player::Route(_))
        {
            status.state = LayerState::Paused;
        }
        Some(CueReport { settings: cue.clone(), status })
    }
}
