//! What a layer can be told, and what it tells. Everything arrives loaded and prerolled, so no command waits.

use lamina_model::lut::Lut;
use lamina_model::settings::{Cue, Layer};

use crate::{Motion, Player, ReadyTransition};

pub enum Command<P> {
    /// Creates or replaces the layer.
    Put(Layer, Ready<P>),
    /// `assets` needs only those whose paths are new.
    Change {
        settings: Layer,
        motion: Motion,
        assets: Assets<P>,
        playback: Playback<P>,
    },
    /// Swaps in a player of the same file at another position.
    Seek(Player<P>),
    /// Pauses a replay, and moves it by so many pictures.
    Jog(i32),
    Cue(Cue, Ready<P>),
    Uncue,
    Take,
    Pause,
    Resume,
    Remove(ReadyTransition<P>),
}

/// A source that can go on air.
pub struct Ready<P> {
    pub player: Player<P>,
    pub assets: Assets<P>,
    pub transition: ReadyTransition<P>,
}

impl<P> From<Player<P>> for Ready<P> {
    fn from(player: Player<P>) -> Self {
        Self { player, assets: Assets::default(), transition: ReadyTransition::default() }
    }
}

/// What becomes of the source when a layer's settings change.
pub enum Playback<P> {
    Keep,
    /// A new player of the same file. If it was opened where the old one was, it `goes_on` from where that is by now.
    Reload {
        player: Player<P>,
        goes_on: bool,
    },
    Restart(Player<P>, ReadyTransition<P>),
}

/// The files that a layer's settings name, besides its source.
#[derive(Clone)]
pub struct Assets<P> {
    pub lut: Option<Lut<P>>,
    pub plate: Option<P>,
}

impl<P> Default for Assets<P> {
    fn default() -> Self {
        Self { lut: None, plate: None }
    }
}

impl<P: Clone> Assets<P> {
    /// Fills in from `old` what `settings` still names.
    pub(crate) fn or(self, old: &Self, settings: &Layer) -> Self {
        let [(_, lut_path), (_, plate_path)] = settings.asset_paths();
        Self {
            lut: lut_path.and_then(|_| self.lut.or_else(|| old.lut.clone())),
            plate: plate_path.and_then(|_| self.plate.or_else(|| old.plate.clone())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchLayer,
    NothingCued,
    NoSource,
}

/// What became of a layer, by a command or by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerEvent {
    Changed,
    Removed,
    Cued,
    Uncued,
    ClipStarted,
    ClipEnded,
    ClipFailed,
    ItemStarted,
    ItemFailed,
    FeedPlaying,
    FeedLost,
    TransitionDone,
    TweenDone,
}
