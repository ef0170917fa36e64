//! One source on a layer, with its settings. During a transition a layer has several.

use lamina_model::playout::AsRun;
use lamina_model::scene::Content;
use lamina_model::settings::{Layer, Rgba, Source};
use lamina_model::status::LayerState;
use lamina_model::time::Span;

use crate::buses::Buses;
use crate::declick::{CutPoint, Declicker};
use crate::layer_sound::LayerSound;
use crate::mix::SharedSound;
use crate::player::Playing;
use crate::playout::PlaylistUpdate;
use crate::removed_sends::{RemovedSends, as_without};
use crate::shot_sound::{Destination, ShotSound};
use crate::tween::Tweened;
use crate::{Assets, LayerEvent, Motion, Player, Tick, TimedText, mix};

pub(crate) struct LiveShot<P> {
    pub settings: Tweened<Layer>,
    pub assets: Assets<P>,
    pub player: Player<P>,
    pub paused: bool,
    was_paused: bool,
    pub declicker: Declicker,
    pub sound: ShotSound,
    pub removed_sends: RemovedSends,
    /// Each field of the last frame: what it showed, and the settings at that instant.
    shown: Vec<(Option<Content<P>>, Layer)>,
    /// Of the last frame.
    pub timed_text: TimedText,
    pub failed_items: Vec<AsRun>,
    /// After the last frame.
    state: LayerState,
    /// It has come over from the scene before, so it is neither held nor faded in. Its stand-ins have the same number.
    pub carried: Option<u64>,
    /// It shows what the carried shot of that number does, in the look that is leaving.
    pub stands_for: Option<u64>,
}

impl<P: Clone + PartialEq> LiveShot<P> {
    pub fn new(settings: Tweened<Layer>, assets: Assets<P>, player: Player<P>) -> Self {
        let (paused, was_paused, declicker, sound, removed_sends, shown, timed_text, failed_items, state) =
            Default::default();
        Self {
            settings,
            assets,
            player,
            paused,
            was_paused,
            declicker,
            sound,
            removed_sends,
            shown,
            timed_text,
            failed_items,
            state,
            carried: None,
            stands_for: None,
        }
    }

    pub fn empty() -> Self {
        Self::new(Tweened::new(Layer::default()), Assets::default(), Player::Empty)
    }

    /// For composing alone.
    pub fn still(settings: &Layer, assets: Assets<P>, content: Option<Content<P>>) -> Self {
        // A matte goes to the next layer that has a player.
        let player = content.as_ref().map_or(Player::Empty, |_| Player::Color(Rgba([0; 4])));
        let shown = vec![(content, settings.look())];
        Self { shown, ..Self::new(Tweened::new(settings.clone()), assets, player) }
    }

    /// Of each field of the last frame.
    pub fn contents(&self) -> Vec<Option<Content<P>>> {
        self.shown.iter().map(|(content, _)| content.clone()).collect()
    }

    /// For a stand-in, after a frame.
    pub fn show(&mut self, mut contents: Vec<Option<Content<P>>>) {
        contents.resize(self.shown.len(), None);
        self.shown.iter_mut().zip(contents).for_each(|((own, _), content)| *own = content);
    }

    /// Whether a cut to `next` before the next frame needs a ramp.
    pub fn would_click(&self, next: &Player<P>) -> bool {
        self.declicker.would_click(CutPoint::new(self.player.exit(Span::ZERO, None), next.entry()))
    }

    /// Returns the old one.
    pub fn swap_player(&mut self, player: Player<P>) -> Player<P> {
        if self.would_click(&player) {
            self.declicker.ramp();
        }
        std::mem::replace(&mut self.player, player)
    }

    /// Before a change to `new`, so that a tween takes a send that comes or goes from or to what its bus hears without it.
    pub fn prepare_sends(&mut self, new: &Layer, motion: &Motion, buses: &Buses) {
        let (present, mut ends) =
            (self.removed_sends.added_to(&self.settings.at(0.0), 0.0).sends.clone(), Vec::new());
        let old = &mut self.settings.target;
        for bus in &buses.all {
            let (name, now) = (bus.name.to_string(), present.get(&*bus.name).copied());
            match (new.sends.get(&name), now) {
                (Some(&send), _) => {
                    let from = now.unwrap_or(as_without(send, old, &bus.settings));
                    old.sends.entry(name).or_insert(from);
                }
                (None, Some(now)) => ends.push((name, [now, as_without(now, new, &bus.settings)])),
                (None, None) => {}
            }
        }
        self.removed_sends.change(ends, motion);
    }

    /// The names of the settings that are tweening.
    pub fn moving(&self) -> impl Iterator<Item = &str> {
        self.settings.moving().chain(self.removed_sends.moving())
    }

    /// A shot that `is_held` waits for a stinger's cut.
    pub fn gather(&mut self, tick: &Tick, is_held: bool) -> bool {
        self.player.gather(&Playing::new(
            tick,
            [&self.settings.at(1.0), &self.settings.target],
            self.paused || is_held,
        ))
    }

    /// Whether its clip will be over after this many more frames, or nothing is playing.
    pub fn ends_within(&self, tick: &Tick, frames: u32) -> bool {
        self.player.ends_within(&Playing::new(tick, [&self.settings.target; 2], self.paused), frames)
    }

    /// Its sound is faded by `fades`, one for each transition that it is in, and added to `heard`.
    pub fn tick(
        &mut self,
        tick: &Tick,
        (is_held, fades): (bool, &[[f32; 2]]),
        (heard, destination): (&mut LayerSound, Destination),
    ) -> Vec<LayerEvent> {
        // Most layers are graphics, and silence for many languages would cost them more than all else.
        let has_sound = self.player.has_sound() || self.declicker.has_tail() || self.sound.has_tail();
        let (settings, mut source) =
            (self.settings.at(1.0), if has_sound { self.sound.silence(tick) } else { Vec::new() });
        let pause = (std::mem::replace(&mut self.was_paused, self.paused) != self.paused)
            .then(|| self.player.pause_cut(self.paused));
        let contents = self.player.tick(
            &Playing::new(tick, [&settings, &self.settings.target], self.paused || is_held),
            &mut source,
        );
        self.timed_text = self.player.take_timed_text();
        let is_hidden = tick.is_in_break && settings.hide_in_breaks;
        self.shown.clear();
        for (field, content) in contents.into_iter().enumerate() {
            let settings = self.settings.at(tick.share_at(field));
            let content = match &settings.source {
                // It may be tweening.
                Some(Source::Color(source)) => Some(Content::Color(source.color)),
                _ => content,
            };
            let opacity = if is_hidden { 0.0 } else { settings.opacity };
            self.shown.push((content, Layer { opacity, ..settings.look() }));
        }
        if has_sound {
            // Before the delay, so that a delayed layer's transition is delayed whole.
            fades.iter().for_each(|&fade| mix::fade(&mut source, tick.audio_channels(), fade));
            let cut_points = self.player.take_cut_points().into_iter().chain(pause).collect();
            self.declicker.play(&mut source, tick.audio_channels(), cut_points);
            let (source, moving) = (
                SharedSound::new(source),
                Vec::from_iter(self.settings.moving().chain(self.removed_sends.moving())),
            );
            heard.add_source(&source);
            let settings = self.removed_sends.added_to(&settings, 1.0);
            let is_asked = destination.0.all.iter().any(|bus| !bus.settings.exclude_sources.is_empty());
            self.sound.note_source(is_asked.then(|| self.source_on_air()?.tally_name()).flatten());
            heard.sent.push(self.sound.play(source, (&settings, &moving, is_hidden), destination));
        } else {
            (self.declicker, self.sound) = Default::default();
        }
        self.failed_items.clear();
        let is_done =
            (self.settings.advance() | self.removed_sends.advance()) && self.moving().next().is_none();
        let mut happened = Vec::from_iter(is_done.then_some(LayerEvent::TweenDone));
        if let Player::Playlist(playlist) = &mut self.player {
            happened.extend(playlist.take_updates().into_iter().map(|update| match update {
                PlaylistUpdate::Started => LayerEvent::ItemStarted,
                PlaylistUpdate::Failed(item) => {
                    self.failed_items.push(*item);
                    LayerEvent::ItemFailed
                }
            }));
        }
        happened.extend(self.follow_page().then_some(LayerEvent::Changed));
        if !is_held {
            happened.extend(self.note_state(self.player.status().state));
        }
        happened
    }

    /// Keeps its settings at the step that its graphic has reached. Says whether that has changed them.
    fn follow_page(&mut self) -> bool {
        let (Player::Graphic(graphic), Some(Source::Html(source))) =
            (&mut self.player, &mut self.settings.target.source)
        else {
            return false;
        };
        let before = (source.playing, source.step);
        graphic
            .page()
            .and_then(|page| page.take_reached())
            .into_iter()
            .for_each(|reached| source.reach(reached));
        (source.playing, source.step) != before
    }

    /// Without its source, for as long as its ramp or its delay still holds sound.
    pub fn into_tail(mut self) -> Option<Self> {
        (self.player, self.shown) = (Player::Empty, Vec::new());
        (self.declicker.has_tail() || self.sound.has_tail()).then_some(self)
    }

    pub fn note_state(&mut self, state: LayerState) -> Option<LayerEvent> {
        let before = std::mem::replace(&mut self.state, state);
        match (self.settings.target.source.as_ref().filter(|_| state != before)?, state) {
            (Source::File(_) | Source::Html(_) | Source::Replay(_), LayerState::Playing) => {
                Some(LayerEvent::ClipStarted)
            }
            (Source::File(_) | Source::Playlist(_) | Source::Replay(_), LayerState::Ended) => {
                Some(LayerEvent::ClipEnded)
            }
            (Source::File(_) | Source::Playlist(_) | Source::Html(_), LayerState::Failed) => {
                Some(LayerEvent::ClipFailed)
            }
            (Source::Stream(_) | Source::Route(_), LayerState::Playing) => Some(LayerEvent::FeedPlaying),
            (Source::Stream(_) | Source::Route(_), LayerState::Lost) => Some(LayerEvent::FeedLost),
            _ => None,
        }
    }

    pub fn shown(&self, field: usize) -> Option<(Option<&Content<P>>, &Layer)> {
        self.shown.get(field).map(|(content, look)| (content.as_ref(), look))
    }
}
