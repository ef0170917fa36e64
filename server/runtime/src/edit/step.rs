//! An edit with all that it needs opened, so that the channel's thread can land it without waiting.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_engine::{Assets, Command, Engine, Loader, Motion, Playback, Player, Ready, ReadyTransition, Tap};
use lamina_gpu::Picture;
use lamina_library::{Folder, Reservation};
use lamina_model::Error;
use lamina_model::settings::{FileSource, Invalid, Layer, PageCall, Source};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::{Rate, Span};
use lamina_outputs::{EncoderPool, LiveOutput};
use lamina_sources::{Opener, check_listed, load_template};

use super::sketch::{Effect, Opening, Plan, Sketch};
use super::{Edit, LayerEdit, OutputEdit};
use crate::limits::check_count;
use crate::runtime::Shared;

/// A file that is reopened for later starts this much early, and skips what is left when its frame comes.
const EARLY_S: f64 = 0.1;

pub(crate) struct Step {
    pub plan: Arc<Plan>,
    /// What it came to when it was prepared.
    effect: Effect,
    pub loaded: Loaded,
    /// The page that has been given its calls already.
    told: Option<u64>,
    /// The id of the one that its pictures are on.
    device: String,
}

#[derive(Default)]
pub(crate) struct Loaded {
    player: Option<Player<Picture>>,
    goes_on: bool,
    /// The frame that the player was opened for, if it is to make up for landing later.
    runs_from: Option<u64>,
    assets: Assets<Picture>,
    transition: ReadyTransition<Picture>,
    pub output: Option<(LiveOutput, Option<Reservation>)>,
    /// For a schedule.
    pub loader: Option<Arc<dyn Loader<Picture>>>,
}

impl Step {
    /// Applies the request to the sketch. It is to land in `ahead_s` seconds.
    pub fn prepare(
        shared: &Arc<Shared>,
        channel: (&mut Sketch, &mut EncoderPool),
        plan: Plan,
        ahead_s: f64,
    ) -> Result<Self, Error> {
        Self::prepare_shared(shared, channel, Arc::new(plan), ahead_s)
    }

    /// The same, for a plan that another step may have too.
    pub fn prepare_shared(
        shared: &Arc<Shared>,
        (sketch, encoders): (&mut Sketch, &mut EncoderPool),
        plan: Arc<Plan>,
        ahead_s: f64,
    ) -> Result<Self, Error> {
        let before = match &plan.request.edit {
            Edit::Layer(number, _) => sketch.layers.get(number).cloned(),
            _ => None,
        };
        let (counts, limits) = ((sketch.layers.len(), sketch.outputs.len()), shared.limits());
        let effect = sketch.apply(&plan)?;
        check_count("layers", (counts.0, sketch.layers.len()), limits.layers)?;
        check_count("outputs", (counts.1, sketch.outputs.len()), limits.outputs)?;
        if matches!(
            effect.opening,
            Opening::Source(Some(
                Source::File(_)
                    | Source::Stream(_)
                    | Source::Playlist(_)
                    | Source::Text(_)
                    | Source::Gradient(_)
                    | Source::Html(_)
                    | Source::Multiviewer(_)
            ))
        ) {
            limits.check_memory(&shared.devices.of(&sketch.settings)?.device, 0)?;
        }
        let mut loaded = Loaded::default();
        if let (Edit::Output(name, edit), Opening::Output(output)) = (&plan.request.edit, &effect.opening) {
            let is_unattended = matches!(edit, OutputEdit::PutUnattended(_) | OutputEdit::PatchUnattended(_));
            loaded.output = Some(shared.outputs.open(
                (name, output.clone()),
                (&sketch.name, &sketch.settings),
                encoders,
                is_unattended,
            )?);
        }
        if let Edit::Schedule(Some(timetable)) = &plan.request.edit {
            let opener = Opener::new(
                &shared.sources,
                (&sketch.name, &sketch.settings),
                Tap::Layer(timetable.schedule.layer),
            )?;
            let look = sketch.layers.get(&timetable.schedule.layer).map(|layer| layer.settings.clone());
            loaded.loader = Some(opener.shown_as(&look.unwrap_or_default(), 0).loader());
        }
        if let Edit::Layer(number, edit) = &plan.request.edit {
            let into =
                if matches!(edit, LayerEdit::Cue(_)) { Tap::Cue(*number) } else { Tap::Layer(*number) };
            let cued =
                effect.cue.as_ref().zip(before.as_ref()).map(|(cue, before)| cue.onto(&before.settings));
            let frame = sketch.frame + (ahead_s * sketch.settings.raster().rate.per_second()).round() as u64;
            let opener = Opener::new(&shared.sources, (&sketch.name, &sketch.settings), into)?
                .shown_as(cued.as_ref().unwrap_or(&effect.layer), frame);
            check_calls(&shared.media, &effect.layer, &effect.calls).map_err(|invalid| {
                if matches!(edit, LayerEdit::Call(_)) { invalid } else { invalid.under("source") }
            })?;
            let kept = before.as_ref().and_then(|before| before.settings.source.as_ref());
            let kept = kept.filter(|_| !matches!(effect.opening, Opening::Source(_)));
            if let Some(source) = effect.layer.source.as_ref().filter(|_| !matches!(edit, LayerEdit::Take)) {
                check_listed(&shared.measures, source, kept).map_err(|invalid| invalid.under("source"))?;
            }
            loaded.assets = opener.assets(&effect.asset_paths)?;
            let transition = edit.transition().map(|transition| opener.transition(transition));
            loaded.transition =
                transition.transpose().map_err(|error| error.under("transition"))?.unwrap_or_default();
            let position_s = before.and_then(|before| match (&before.settings.source?, &effect.opening) {
                (Source::File(old), Opening::Reload(new)) => resume_point(&before.status?, old, new, ahead_s),
                _ => None,
            });
            loaded.goes_on = position_s.is_some();
            loaded.player = match (edit, &effect.opening) {
                (LayerEdit::TakeOver { place, paused, .. }, Opening::Source(Some(source))) => {
                    loaded.runs_from = (!paused).then_some(frame);
                    Some(opener.source_after(source, place.as_ref(), Span::ZERO)?)
                }
                (LayerEdit::Cue(cue), _) if cue.position_s.is_some() => Some(opener.cued(cue)?),
                _ => open(&opener, &effect.opening, position_s)?,
            };
        }
        Ok(Self { plan, effect, loaded, told: None, device: sketch.device.clone() })
    }

    /// For when the channel's count has changed, and says nothing of how late it lands.
    pub fn forget_frame(&mut self) {
        self.loaded.runs_from = None;
    }

    pub fn has_calls(&self) -> bool {
        !self.effect.calls.is_empty()
    }

    /// They are to land this many frames after the next. A page is drawn ahead, so it gets its calls that much sooner.
    pub fn foretell<'a>(
        steps: impl Iterator<Item = &'a mut Self>,
        engine: &mut Engine<Picture>,
        in_frames: u64,
    ) {
        let mut replaced = Vec::new();
        for step in steps {
            let Edit::Layer(number, edit) = &step.plan.request.edit else { continue };
            let opens = step.effect.opening != Opening::Nothing && !matches!(edit, LayerEdit::Cue(_));
            if opens || matches!(edit, LayerEdit::Take) {
                replaced.push(*number);
            }
            let is_due = step.has_calls() && step.told.is_none() && !replaced.contains(number);
            if let Some(page) = engine.page(*number).filter(|page| is_due && in_frames <= page.frames_ahead())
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

    /// Applies it to the sketch, if what was opened still serves.
    pub fn try_on(&self, sketch: &mut Sketch) -> Result<Effect, Error> {
        if self.plan.request.is_superseded.get().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::conflict(
                "its layer was removed while it was being opened; send it again if it is still wanted",
            ));
        }
        let effect = sketch.apply(&self.plan)?;
        let has_pictures = matches!(self.plan.request.edit, Edit::Layer(..) | Edit::Schedule(_));
        if !self.effect.covers(&effect) || (has_pictures && self.device != sketch.device) {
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
            LayerEdit::Cue(_) => {
                return Command::Cue(
                    effect.cue.expect("a cue's effect"),
                    Ready { player, assets, transition },
                );
            }
            LayerEdit::Delete(_) => return Command::Remove(transition),
            LayerEdit::Uncue => return Command::Uncue,
            LayerEdit::Take => return Command::Take,
            LayerEdit::Pause => return Command::Pause,
            LayerEdit::Resume => return Command::Resume,
            LayerEdit::Seek(_) => return Command::Seek(player),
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
            Opening::Reload(_) | Opening::Redraw(_) | Opening::Jump(..) => {
                Playback::Reload { player, goes_on }
            }
            _ => Playback::Keep,
        };
        Command::Change { settings: effect.layer, motion, assets, playback }
    }
}

pub(crate) fn check_calls(media: &Folder, layer: &Layer, calls: &[PageCall]) -> Result<(), Invalid> {
    let Some(page) = layer.source.as_ref().and_then(Source::page) else { return Ok(()) };
    // The others need no template, so one that has gone from the folder can still be stopped.
    calls.iter().try_for_each(|call| match call {
        PageCall::Update(_) => load_template(media, page)?.check_data(&page.data),
        PageCall::Invoke(invoke) => load_template(media, page)?.check_invoke(invoke),
        _ => Ok(()),
    })
}

fn open(
    opener: &Opener,
    opening: &Opening,
    position_s: Option<f64>,
) -> Result<Option<Player<Picture>>, Error> {
    let in_source = |error: Error| error.under("source");
    Ok(Some(match opening {
        Opening::Nothing | Opening::Output(_) | Opening::Source(None) => return Ok(None),
        Opening::Source(Some(source)) | Opening::Redraw(source) => {
            opener.source(source).map_err(in_source)?
        }
        Opening::Reload(file) => opener.file(file, position_s.unwrap_or(file.in_s)).map_err(in_source)?,
        Opening::Jump(playlist, id) => opener.playlist_from(playlist, Some(id))?,
        Opening::Seek(file, position_s) => opener.file(file, *position_s).map_err(|error| match error {
            Error::Invalid(invalid) => Invalid::new("position_s", invalid.reason).into(),
            other => other,
        })?,
    }))
}

/// Where a file that must be opened again goes on, `ahead_s` from now. `None` if it starts afresh.
fn resume_point(status: &SourceStatus, before: &FileSource, after: &FileSource, ahead_s: f64) -> Option<f64> {
    let cut = |file: &FileSource| (file.looped, file.in_s, file.out_s);
    let end_s = before.out_s.into_iter().chain(status.duration_s).reduce(f64::min);
    // Just before the end, so that there is a last picture to hold.
    let at_end = |end_s: f64| (cut(before) == cut(after)).then_some((end_s - 0.03).max(after.in_s));
    let position_s = match (status.state, end_s) {
        (LayerState::Ended, _) => return at_end(status.position_s?),
        (LayerState::Failed, _) => return None,
        (LayerState::Playing, Some(end_s)) if ahead_s > EARLY_S => {
            let then_s = status.position_s? + ahead_s * before.speed;
            if then_s >= end_s && !before.looped {
                return at_end(end_s);
            }
            before.in_s + ((then_s - before.in_s) % (end_s - before.in_s) - EARLY_S).max(0.0)
        }
        _ => status.position_s?,
    };
    after.includes(position_s).then_some(position_s)
}
