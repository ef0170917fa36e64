//! A layer on air: its shot, those that it is leaving, and what is cued behind it.

use lamina_model::scene::{Scene, SceneLayer};
use lamina_model::settings::{Cue, Layer, Source, Tally};
use lamina_model::status::{CueReport, LayerReport, LayerState, LayerStatus, SourceStatus};
use lamina_model::time::Rate;

use crate::declick::Declicker;
use crate::layer_sound::LayerSound;
use crate::mix::SharedSound;

use crate::shot::LiveShot;
use crate::shot_sound::{Destination, ShotSound};
use crate::tally::TimeLeft;
use crate::transition::LiveTransition;
use crate::tween::Tweened;
use crate::{Command, LayerEvent, Motion, Playback, Player, Ready, Refusal, Signals, Tick, Warning, mix};

/// Each still decodes. When yet another transition is interrupted, the faintest goes.
const MOST_LEAVING: usize = 6;

pub(crate) struct LiveLayer<P> {
    pub shot: LiveShot<P>,
    /// The oldest first. Each transition goes from all up to its own shot, to the next one.
    leaving: Vec<(LiveShot<P>, LiveTransition<P>)>,
    /// Those that have gone, and whose sound is still playing out.
    tails: Vec<LiveShot<P>>,
    /// For the sound of its stingers.
    declicker: Declicker,
    stingers: Option<ShotSound>,
    cued: Option<(Cue, Ready<P>)>,
    /// An `auto` cue does not take itself meanwhile.
    pub holds_cue: bool,
    /// It is gone for clients, but its last transition plays on.
    pub is_removed: bool,
    pub applied_frame: u64,
    /// The first of its present source.
    pub started_frame: u64,
    pub sound: LayerSound,
    /// Of the last frame, for routes.
    pub cued_sound: Vec<f32>,
    pub happened: Vec<LayerEvent>,
    /// These two are as of the next frame.
    pub tally: Tally,
    pub time_left: Option<TimeLeft>,
}

impl<P: Clone + PartialEq> LiveLayer<P> {
    pub fn new() -> Self {
        Self {
            shot: LiveShot::empty(),
            leaving: Vec::new(),
            tails: Vec::new(),
            declicker: Declicker::default(),
            stingers: None,
            cued: None,
            holds_cue: false,
            is_removed: true,
            applied_frame: 0,
            started_frame: 0,
            sound: LayerSound::default(),
            cued_sound: Vec::new(),
            happened: Vec::new(),
            tally: Tally::Off,
            time_left: None,
        }
    }

    /// The oldest first.
    pub fn shots(&self) -> impl Iterator<Item = &LiveShot<P>> {
        self.leaving.iter().map(|(shot, _)| shot).chain([&self.shot])
    }

    pub fn shots_mut(&mut self) -> impl Iterator<Item = &mut LiveShot<P>> {
        self.leaving.iter_mut().map(|(shot, _)| shot).chain([&mut self.shot])
    }

    pub fn transitions(&self) -> impl Iterator<Item = &LiveTransition<P>> {
        self.leaving.iter().map(|(_, transition)| transition)
    }

    pub fn skip_transition(&mut self, frames: u32, rate: Rate) {
        self.leaving.last_mut().into_iter().for_each(|(_, transition)| transition.skip(frames, rate));
    }

    pub fn is_cued(&self) -> bool {
        self.cued.is_some()
    }

    pub fn is_gone(&self) -> bool {
        self.is_removed && self.leaving.is_empty() && self.tails.is_empty() && self.happened.is_empty()
    }

    pub fn apply(&mut self, command: Command<P>, next_frame: u64, rate: Rate) -> Result<(), Refusal> {
        let starts = matches!(
            command,
            Command::Put(..) | Command::Take | Command::Change { playback: Playback::Restart(..), .. }
        );
        match command {
            Command::Put(settings, ready) => self.start(Tweened::new(settings), ready, rate),
            Command::Cue(cue, ready) => {
                self.cued = Some((cue, ready));
                if std::mem::take(&mut self.is_removed) {
                    self.applied_frame = next_frame;
                    self.happened.push(LayerEvent::Changed);
                }
                self.happened.push(LayerEvent::Cued);
                return Ok(());
            }
            _ if self.is_removed => return Err(Refusal::NoSuchLayer),
            Command::Change {
                settings,
                motion,
                assets,
                playback: Playback::Restart(mut player, transition),
            } => {
                if matches!(&player, Player::Replay(replay) if replay.is_new_angle) {
                    player.go_on_from(&self.shot.player);
                }
                let removed_sends = self.shot.removed_sends.clone();
                self.start(self.changed(settings, &motion), Ready { player, assets, transition }, rate);
                self.shot.removed_sends = removed_sends;
            }
            Command::Change { settings, motion, assets, playback } => {
                if let Playback::Reload { mut player, goes_on } = playback {
                    if goes_on {
                        player.go_on_from(&self.shot.player);
                    }
                    self.shot.swap_player(player);
                }
                if let (Player::Playlist(playlist), Some(Source::Playlist(new))) =
                    (&mut self.shot.player, &settings.source)
                {
                    playlist.change(new);
                }
                if let (Player::Graphic(graphic), Some(source)) = (&mut self.shot.player, &settings.source) {
                    graphic.change(source);
                }
                self.shot.assets = assets.or(&self.shot.assets, &settings);
                self.change(settings, &motion);
            }
            Command::Seek(player) => drop(self.shot.swap_player(player)),
            Command::Jog(pictures) => {
                let Player::Replay(replay) = &mut self.shot.player else { return Err(Refusal::NoSource) };
                replay.jog(pictures);
                self.shot.paused = true;
            }
            Command::Uncue => {
                self.cued.take().ok_or(Refusal::NothingCued)?;
                self.happened.push(LayerEvent::Uncued);
                return Ok(());
            }
            Command::Take => {
                let (cue, mut ready) = self.cued.take().ok_or(Refusal::NothingCued)?;
                ready.player.go_on_air();
                self.start(
                    self.changed(cue.onto(&self.shot.settings.target), &Motion::default()),
                    ready,
                    rate,
                );
                self.happened.push(LayerEvent::Uncued);
            }
            Command::Pause | Command::Resume if self.shot.settings.target.source.is_none() => {
                return Err(Refusal::NoSource);
            }
            Command::Pause => self.shot.paused = true,
            Command::Resume => self.shot.paused = false,
            Command::Remove(transition) => {
                self.remove(LiveTransition::start(transition, rate));
                return Ok(());
            }
        }
        (self.applied_frame, self.is_removed) = (next_frame, false);
        if starts {
            self.started_frame = next_frame;
        }
        self.happened.push(LayerEvent::Changed);
        Ok(())
    }

    pub fn remove(&mut self, transition: Option<LiveTransition<P>>) {
        self.replace(LiveShot::empty(), transition);
        self.cued = None;
        if !std::mem::replace(&mut self.is_removed, true) {
            self.happened.push(LayerEvent::Removed);
        }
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
        for shot in self.leaving.iter_mut().map(|(shot, _)| shot).chain(&mut self.tails) {
            shot.settings.follow(old, &settings, motion, |name| !name.starts_with("source."));
            if old.mute != settings.mute || motion.names("mute") {
                shot.settings.target.mute = settings.mute;
            }
            if old.sends != settings.sends {
                shot.settings.target.sends = settings.sends.clone();
            }
            shot.sound.reread_sends();
        }
        if (&old.audio_map, &old.audio_matrix) != (&settings.audio_map, &settings.audio_matrix) {
            self.shot.declicker.ramp();
        }
        self.shot.settings.change(settings, motion);
        self.shot.sound.reread_sends();
    }

    fn start(
        &mut self,
        settings: Tweened<Layer>,
        Ready { player, assets, transition }: Ready<P>,
        rate: Rate,
    ) {
        let assets = assets.or(&self.shot.assets, &settings.target);
        self.replace(LiveShot::new(settings, assets, player), LiveTransition::start(transition, rate));
    }

    /// Without a transition it is a cut.
    pub fn replace(&mut self, mut shot: LiveShot<P>, transition: Option<LiveTransition<P>>) {
        self.leave_what_is_over();
        let Some(transition) = transition else {
            let is_new = shot.carried.is_none();
            if self.shot.would_click(if is_new { &shot.player } else { &Player::Empty })
                || !self.leaving.is_empty()
            {
                self.ramp();
                if is_new {
                    shot.declicker.ramp();
                }
            }
            let old = std::mem::replace(&mut self.shot, shot);
            self.leave(self.leaving.len());
            return self.keep_tail(old);
        };
        let old = std::mem::replace(&mut self.shot, shot);
        self.leaving.iter_mut().for_each(|(_, transition)| transition.interrupt());
        self.leaving.push((old, transition));
        if self.leaving.len() > MOST_LEAVING {
            self.drop_faintest();
        }
    }

    /// For all that is heard, as it is about to be cut or to change its share.
    fn ramp(&mut self) {
        self.shots_mut().for_each(|shot| shot.declicker.ramp());
        if !self.leaving.is_empty() {
            self.declicker.ramp();
        }
    }

    fn drop_faintest(&mut self) {
        self.ramp();
        let progress: Vec<_> = self.transitions().map(LiveTransition::progress).collect();
        let weight = |shot: &usize| {
            let came_in = shot.checked_sub(1).map_or(1.0, |before| progress[before]);
            progress[*shot..].iter().fold(came_in, |weight, progress| weight * (1.0 - progress))
        };
        let faintest = (0..self.leaving.len()).min_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or(0);
        // The transition that brought it in goes with it; the oldest has only the one that takes it out.
        let (mut gone, _) = self.leaving.remove(faintest.saturating_sub(1));
        if faintest > 0 {
            std::mem::swap(&mut self.leaving[faintest - 1].0, &mut gone);
        }
        self.keep_tail(gone);
    }

    /// Lets go of the oldest.
    fn leave(&mut self, count: usize) {
        let gone: Vec<_> = self.leaving.drain(..count).collect();
        gone.into_iter().for_each(|(shot, _)| self.keep_tail(shot));
    }

    fn keep_tail(&mut self, shot: LiveShot<P>) {
        self.tails.extend(shot.into_tail());
        self.tails.drain(..self.tails.len().saturating_sub(MOST_LEAVING));
    }

    pub fn gather(&mut self, tick: &Tick) -> bool {
        self.leave_what_is_over();
        let has_all = self.gather_shots(tick);
        let is_due = |(cue, ready): &(Cue, Ready<P>)| {
            // One that could not be opened waits until it has been.
            let may_take = cue.auto && !self.holds_cue && !matches!(ready.player, Player::Failed(_));
            may_take && self.shot.ends_within(tick, ready.transition.lead(tick.rate))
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
        self.leave(over.map_or(0, |last| last + 1));
    }

    fn gather_shots(&mut self, tick: &Tick) -> bool {
        let (mut has_all, mut is_held) = (true, false);
        for (shot, transition) in &mut self.leaving {
            has_all &= shot.gather(tick, is_held && shot.carried.is_none()) & transition.gather(tick);
            is_held = transition.holds_new();
        }
        has_all & self.shot.gather(tick, is_held && self.shot.carried.is_none())
    }

    pub fn is_ready(&mut self, tick: &Tick) -> bool {
        // In this order, since the supply may have sent more just before it ran dry.
        let is_dry = self.shots().any(|shot| shot.player.is_dry());
        self.gather(tick) || is_dry
    }

    /// Plays one frame. Its sound is then ready to be sent.
    pub fn tick(&mut self, tick: &Tick, destination: Destination) {
        self.play_cue(tick);
        let holds: Vec<_> =
            [false].into_iter().chain(self.transitions().map(LiveTransition::holds_new)).collect();
        if !self.is_removed {
            let settings = &self.shot.settings;
            self.sound.duck = settings.target.duck.as_ref().and_then(|_| settings.at(1.0).duck.clone());
        }
        self.play_stingers(tick, destination);
        let fades: Vec<_> = self.transitions().map(LiveTransition::fade).collect();
        let shots = self.leaving.iter_mut().map(|(shot, _)| shot).chain([&mut self.shot]);
        let mut happened = Vec::new();
        for (index, (shot, is_held)) in shots.zip(holds).enumerate() {
            // It is brought in by the transition before it, and taken out by every later one.
            let out = fades[index..].iter().map(|fade| fade.map(|share| 1.0 - share));
            let is_new = shot.carried.is_none();
            let its_fades =
                Vec::from_iter(fades[..index].last().copied().filter(|_| is_new).into_iter().chain(out));
            happened = shot.tick(tick, (is_held && is_new, &its_fades), (&mut self.sound, destination));
        }
        for mut tail in std::mem::take(&mut self.tails) {
            tail.tick(tick, (true, &[]), (&mut self.sound, destination));
            self.keep_tail(tail);
        }
        // Only the last shot's, which is the one that clients know of.
        self.happened.extend(happened);
        let is_done = self.transitions().last().is_some_and(LiveTransition::is_over);
        self.happened.extend(is_done.then_some(LayerEvent::TransitionDone));
    }

    /// They follow the layer's volume, mute and sends, but are not filtered, delayed or panned.
    fn play_stingers(&mut self, tick: &Tick, destination: Destination) {
        self.sound.source = None;
        if self.leaving.is_empty() && self.stingers.is_none() {
            self.declicker = Declicker::default();
            return;
        }
        let mut sound = tick.silence();
        for stinger in self.leaving.iter_mut().filter_map(|(_, transition)| transition.tick(tick)) {
            mix::add(&mut sound, &stinger, 1.0);
        }
        self.declicker.play(&mut sound, tick.audio_channels(), Vec::new());
        let sound = SharedSound::new(sound);
        if mix::is_blank(&sound) {
            self.stingers = None;
        } else {
            // One that takes the layer off goes where the layer went.
            let last = self.leaving.last().filter(|_| self.is_removed).map_or(&self.shot, |(shot, _)| shot);
            let Layer { volume_db, mute, .. } = self.shot.settings.target;
            let settings =
                Layer { volume_db, mute, sends: last.settings.target.sends.clone(), ..Layer::default() };
            let stingers = self.stingers.get_or_insert_default();
            stingers.reread_sends();
            self.sound.sent.push(stingers.play(
                sound.clone(),
                (&settings, &[], tick.is_in_break && last.settings.target.hide_in_breaks),
                destination,
            ));
        }
        self.sound.source = Some(sound);
    }

    fn play_cue(&mut self, tick: &Tick) {
        let cued = self.cued.as_mut();
        self.cued_sound = cued
            .map_or(Vec::new(), |(cue, ready)| ready.player.play_off_air(tick, &cue.source, Tally::Preview));
    }

    /// Before a frame, and after a change.
    pub fn note_standing(&mut self, most: Tally, is_in_break: bool, rate: Rate) {
        self.tally = if self.shot.is_seen(is_in_break) { most } else { Tally::Off };
        self.time_left = self.shot.time_left(rate);
    }

    pub fn cued_scene(&self, look_of: fn(&Layer, Option<&Source>) -> Layer) -> Scene<P> {
        let shown = self.cued.as_ref().and_then(|(cue, ready)| {
            let look = look_of(&cue.look_on(&self.shot.settings.target), Some(&cue.source));
            Some(SceneLayer::new(ready.player.peek()?, look))
        });
        Scene { layers: Vec::from_iter(shown) }
    }

    /// Of its own source, or of its cue.
    pub fn signals(&self, of_cue: bool) -> Signals {
        let (player, tally) = match &self.cued {
            _ if !of_cue => (&self.shot.player, Tally::Program),
            Some((_, ready)) => (&ready.player, Tally::Preview),
            None => return Signals::default(),
        };
        let state = player.status().state;
        let is_seen = state != LayerState::Empty && (of_cue || self.shot.settings.at(1.0).opacity > 0.0);
        let is_lost = !matches!(state, LayerState::Playing | LayerState::Paused | LayerState::Ended);
        Signals {
            time_left: self.time_left.filter(|_| !of_cue),
            tally: if is_seen { tally } else { Tally::Off },
            warnings: Vec::from_iter(is_lost.then_some(Warning::NoSignal)),
        }
    }

    pub fn report(&self, number: u32) -> Option<LayerReport> {
        let settings = (!self.is_removed).then(|| self.shot.settings.target.clone())?;
        let next = self.cue().map(|(cue, status)| Box::new(CueReport { settings: cue.clone(), status }));
        Some(LayerReport { number, settings, next, status: self.status() })
    }

    pub fn status(&self) -> LayerStatus {
        let mut source = self.shot.player.status();
        // Even a feed that is down, or nothing would say that it needs to be resumed. Its error still says why it is.
        if self.shot.paused
            && matches!(source.state, LayerState::Playing | LayerState::Connecting | LayerState::Lost)
        {
            source.state = LayerState::Paused;
        }
        if matches!(self.shot.player, Player::Graphic(_)) {
            forget_page_source(&mut source);
        }
        LayerStatus {
            applied_frame: self.applied_frame,
            cued: self.cued.is_some(),
            tally: self.tally,
            time_left_s: self.time_left.map(|time| time.left.seconds()),
            transition: self.transitions().last().filter(|last| !last.is_over()).map(LiveTransition::status),
            tweening: self.shot.moving().map(String::from).collect(),
            source,
        }
    }

    pub fn cued_source(&self) -> Option<&Source> {
        self.cued.as_ref().map(|(cue, _)| &cue.source)
    }

    pub fn cue(&self) -> Option<(&Cue, SourceStatus)> {
        let (cue, ready) = self.cued.as_ref()?;
        let mut status = ready.player.status();
        if status.state == LayerState::Playing && !matches!(ready.player, Player::Feed(_) | Player::Route(_))
        {
            status.state = LayerState::Paused;
        }
        if matches!(ready.player, Player::Graphic(_)) {
            forget_page_source(&mut status);
        }
        Some((cue, status))
    }
}

/// For a page that is a layer's or a cue's own source, whose settings say the same.
fn forget_page_source(status: &mut SourceStatus) {
    status.page.iter_mut().for_each(|page| page.source = None);
}
