//! An edit with all that it needs opened, so that the channel's thread can land it without waiting.

use std::sync::Arc;

use lamina_engine::{
    Assets, Command, Engine, Loader, Motion, OpenedLayers, Playback, Player, Ready, ReadyTransition,
};
use lamina_gpu::Picture;
use lamina_library::Reservation;
use lamina_model::Error;
use lamina_model::settings::{Channel, Output, PageCall, Source};
use lamina_model::time::Rate;
use lamina_outputs::LiveOutput;

use crate::draft::{Draft, needs_new_encoders};
use crate::edit::{Edit, LayerEdit};
use crate::plan::{Effect, Opening, Plan};

pub struct Step {
    pub plan: Arc<Plan>,
    /// What it came to when it was prepared.
    pub(crate) effect: Effect,
    pub loaded: Loaded,
    /// The page that has been given its calls already.
    pub(crate) told: Option<u64>,
    /// The id of the one that its pictures are on.
    pub(crate) device: String,
    /// The channel's settings, for a new output.
    pub(crate) encoded_for: Option<Box<Channel>>,
    /// It names a bus or a ducking layer anew, or removes a bus.
    pub(crate) changes_sound_links: bool,
}

#[derive(Default)]
pub struct Loaded {
    pub(crate) player: Option<Player<Picture>>,
    pub(crate) goes_on: bool,
    /// The frame that the player was opened for, if it is to make up for landing later.
    pub(crate) runs_from: Option<u64>,
    pub(crate) assets: Assets<Picture>,
    pub transition: ReadyTransition<Picture>,
    /// For a take or a preview.
    pub scene: OpenedLayers<Picture>,
    pub output: Option<(LiveOutput, Option<Reservation>)>,
    /// For a schedule.
    pub loader: Option<Arc<dyn Loader<Picture>>>,
}

impl Step {
    /// For when the channel's count has changed, and says nothing of how late it lands.
    pub fn forget_frame(&mut self) {
        self.loaded.runs_from = None;
    }

    /// Whether it must be judged beside all else that there is, as one that opens a feed or a stream must.
    pub fn may_clash(&self) -> bool {
        self.changes_sound_links
            || matches!(
                self.effect.opening,
                Opening::Source(Some(Source::Stream(_) | Source::Multiviewer(_)))
                    | Opening::Output(Output::Stream(_) | Output::Hls(_) | Output::Omt(_) | Output::Ndi(_))
            )
    }

    pub fn has_calls(&self) -> bool {
        !self.effect.calls.is_empty()
    }

    /// Whether its page has had its calls already.
    pub fn is_told(&self) -> bool {
        self.told.is_some()
    }

    pub fn calls_page_on(&self, layer: u32) -> bool {
        matches!(&self.plan.request.edit, Edit::Layer(number, edit) if *number == layer && edit.is_for_page())
    }

    /// They are to land this many frames after the next. A page is drawn ahead, so it gets its calls that much sooner.
    pub fn foretell<'a>(
        steps: impl Iterator<Item = &'a mut Self>,
        engine: &mut Engine<Picture>,
        in_frames: u64,
    ) {
        let mut replaced = Vec::new();
        for step in steps {
            replaced.extend(step.effect.taking.iter().flat_map(|taking| taking.layers.keys().copied()));
            let Edit::Layer(number, edit) = &step.plan.request.edit else { continue };
            let opens = step.effect.opening != Opening::Nothing && !edit.is_for_cue();
            if opens || matches!(edit, LayerEdit::Take) {
                replaced.push(*number);
            }
            let is_due = step.has_calls() && step.told.is_none() && !replaced.contains(number);
            if let Some(page) = engine
                .page_for(*number, in_frames + 1)
                .filter(|page| is_due && in_frames <= page.frames_ahead())
            {
                page.call(&step.effect.calls);
                step.told = Some(page.id());
            }
        }
    }

    /// As it lands. The layer may have another page by now than the one that was told.
    pub fn call_page(&self, engine: &mut Engine<Picture>, number: u32, calls: &[PageCall]) {
        if !calls.is_empty() && engine.page(number).map(|page| page.id()) != self.told {
            engine.call_page(number, calls);
        }
    }

    /// Applies it to the draft, if what was opened still serves.
    pub fn try_on(&self, draft: &mut Draft) -> Result<Effect, Error> {
        self.plan.request.check_wanted()?;
        let effect = draft.apply(&self.plan)?;
        let has_pictures =
            matches!(self.plan.request.edit, Edit::Layer(..) | Edit::Schedule(_) | Edit::Gallery(_));
        let is_outdated = match (&self.encoded_for, &self.effect.opening) {
            (Some(then), Opening::Output(output)) => needs_new_encoders(output, then, &draft.settings),
            _ => false,
        };
        if !self.effect.covers(&effect) || is_outdated || (has_pictures && self.device != draft.device) {
            return Err(Error::conflict("what it was prepared for has changed meanwhile; send it again"));
        }
        Ok(effect)
    }
}

impl Loaded {
    /// For this frame.
    pub fn command(
        &mut self,
        edit: &LayerEdit,
        effect: Effect,
        (frame, rate): (u64, Rate),
    ) -> Command<Picture> {
        let Self { player, goes_on, runs_from, assets, transition, .. } = std::mem::take(self);
        let mut player = player.unwrap_or(Player::Empty);
        if let Some(first) = runs_from {
            let late = rate.span(frame.saturating_sub(first) as i64);
            player.shift(late, effect.layer.source.as_ref().and_then(Source::file), rate);
        }
        let motion = match edit {
            // A layer that is there already, or a schedule's, which has no source to restart.
            LayerEdit::Put(..) | LayerEdit::Make if effect.opening == Opening::Nothing => Default::default(),
            LayerEdit::Put(..) | LayerEdit::Make | LayerEdit::TakeOver { .. } => {
                return Command::Put(effect.layer, Ready { player, assets, transition });
            }
            LayerEdit::Cue(_) | LayerEdit::CallCue(_) => {
                return Command::Cue(
                    effect.cue.expect("a cue's effect"),
                    Ready { player, assets, transition },
                );
            }
            LayerEdit::Delete(_) => return Command::Remove(transition),
            LayerEdit::Uncue | LayerEdit::RemoveCuedPage => return Command::Uncue,
            LayerEdit::Take => return Command::Take,
            LayerEdit::Pause => return Command::Pause,
            LayerEdit::Resume => return Command::Resume,
            LayerEdit::Seek(_) => return Command::Seek(player),
            LayerEdit::Jog(pictures) => return Command::Jog(*pictures),
            LayerEdit::Patch(patch, _) => patch.motion(),
            LayerEdit::PatchAsOne(patch) => Motion { tween: patch.tween, named: Vec::new(), names_all: true },
            LayerEdit::Set(_)
            | LayerEdit::Call(_)
            | LayerEdit::RemovePage
            | LayerEdit::Items(_)
            | LayerEdit::Jump(_) => Default::default(),
        };
        let playback = match effect.opening {
            Opening::Source(_) => Playback::Restart(player, transition),
            Opening::Angle(_) if edit.transition().is_some() => Playback::Restart(player, transition),
            Opening::Reload(_) | Opening::Redraw(_) | Opening::Jump(..) | Opening::Angle(_) => {
                Playback::Reload { player, goes_on }
            }
            _ => Playback::Keep,
        };
        Command::Change { settings: effect.layer, motion, assets, playback }
    }
}
