//! Opens what an edit needs. A file that hangs holds up neither its caller nor its layer for good.

use std::sync::Arc;

use lamina_common::check_client;
use lamina_engine::{Player, Tap};
use lamina_gpu::Picture;
use lamina_library::Folder;
use lamina_model::Error;
use lamina_model::settings::{Channel, FileSource, Invalid, PageCall, Retime, Source, Transition};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::Span;
use lamina_outputs::Outputs;
use lamina_sources::{Opener, Sources, check_listed, load_template};
use parking_lot::Mutex;

use crate::draft::Draft;
use crate::edit::{Edit, LayerEdit, Request};
use crate::in_time::open_in_time;
use crate::layer_draft::LayerDraft;
use crate::limits::{Limits, check_count, check_memory};
use crate::plan::{Effect, Opening, Plan};
use crate::prepare_scene::{open_for_take, open_off_air};
use crate::sound_links::links_of;
use crate::step::{Loaded, Step};

/// A file that is reopened for later starts this much early, and skips what is left when its frame comes.
const EARLY_S: f64 = 0.1;

pub struct Preparer {
    pub sources: Arc<Sources>,
    pub outputs: Outputs,
    limits: Mutex<Limits>,
}

impl Preparer {
    pub fn new(sources: Arc<Sources>, outputs: Outputs) -> Self {
        Self { sources, outputs, limits: Mutex::default() }
    }

    pub fn limits(&self) -> Limits {
        *self.limits.lock()
    }

    pub fn set_limits(&self, limits: Limits) {
        self.sources.devices.limit_memory(limits.device_memory_mb);
        *self.limits.lock() = limits;
    }

    /// Applies the request to the draft.
    pub fn prepare(&self, draft: &mut Draft, request: impl Into<Request>) -> Result<Step, Error> {
        self.prepare_plan(draft, Arc::new(request.into().into()), 0.0)
    }

    /// The same, for one that is to land in `ahead_s` seconds, or that another step has too.
    pub fn prepare_plan(&self, draft: &mut Draft, plan: Arc<Plan>, ahead_s: f64) -> Result<Step, Error> {
        plan.request.check_wanted().and_then(|()| check_client())?;
        let before = plan.request.edit.layer().and_then(|number| draft.layers.get(&number).cloned());
        let (counts, limits) = ((draft.layers.len(), draft.outputs.len()), self.limits());
        let old_output = if let Edit::Output(name, _) = &plan.request.edit {
            draft.outputs.get(name).cloned()
        } else {
            None
        };
        let buses = Vec::from_iter(draft.settings.buses.keys().cloned());
        let whole_before = matches!(plan.request.edit, Edit::Gallery(_)).then(|| draft.clone());
        let mut effect = draft.apply(&plan)?;
        // By the time that it lands, what is playing or ready now may have gone.
        if let (Opening::Scene(layers), true) =
            (&mut effect.opening, ahead_s > 0.0 || plan.request.is_unattended)
        {
            let scene = if effect.taking.is_some() {
                Some(&draft.gallery.switcher.taken)
            } else {
                draft.gallery.in_preview()
            };
            *layers = scene.map(|scene| scene.layers.clone()).unwrap_or_default();
        }
        let after = plan.request.edit.layer().and_then(|number| draft.layers.get(&number));
        let changes_sound_links = effect.taking.is_some()
            || !buses.iter().all(|bus| draft.settings.buses.contains_key(bus))
            || after
                .is_some_and(|after| links_of(after) != before.as_ref().map(links_of).unwrap_or_default());
        check_count("layers", (counts.0, draft.layers.len()), limits.layers)?;
        check_count("outputs", (counts.1, draft.outputs.len()), limits.outputs)?;
        let takes_no_memory =
            |source: &Source| matches!(source, Source::Color(_) | Source::Bars(_) | Source::Route(_));
        let takes_memory = match &effect.opening {
            Opening::Source(Some(source)) => !takes_no_memory(source),
            Opening::Scene(layers) => {
                !layers.values().filter_map(|layer| layer.source.as_ref()).all(takes_no_memory)
            }
            _ => false,
        };
        if takes_memory {
            check_memory(&self.sources, &draft.settings, 0)?;
        }

        let channel = (&*draft.name, &draft.settings);
        let loaded = match (&plan.request.edit, &effect.opening) {
            (Edit::Output(name, _), Opening::Output(output)) => {
                let is_unattended = plan.request.is_unattended;
                let output = self.outputs.open(
                    (name, output.clone(), old_output.as_ref()),
                    channel,
                    &mut draft.encoders,
                    is_unattended,
                )?;
                Loaded { output: Some(output), ..Loaded::default() }
            }
            (Edit::Schedule(Some(timetable)), _) => {
                let number = timetable.schedule.layer;
                let look = draft.layers.get(&number).map(|layer| layer.settings.clone()).unwrap_or_default();
                let loader =
                    Opener::new(&self.sources, channel, Tap::Layer(number))?.shown_as(&look, 0).loader();
                Loaded { loader: Some(loader), ..Loaded::default() }
            }
            (Edit::Gallery(_), Opening::Scene(layers)) => {
                let (sources, layers, taking) = (self.sources.clone(), layers.clone(), effect.taking.clone());
                let before = whole_before.expect("it is kept for such an edit");
                let open = move || match taking {
                    Some(taking) => open_for_take(&sources, (&before, ahead_s), (&layers, &taking)),
                    None => open_off_air((&sources, (&before.name, &before.settings)), &layers)
                        .map(|scene| Loaded { scene, ..Loaded::default() }),
                };
                open_in_time(open, || plan.request.check_wanted())?
            }
            (Edit::Layer(..), _) => {
                let frame =
                    draft.frame + (ahead_s * draft.settings.raster().rate.per_second()).round() as u64;
                let (sources, channel) = (self.sources.clone(), (draft.name.clone(), draft.settings.clone()));
                LayerWork {
                    sources,
                    channel,
                    plan: plan.clone(),
                    effect: effect.clone(),
                    before,
                    frame,
                    ahead_s,
                }
                .load_in_time()?
            }
            _ => Loaded::default(),
        };
        let encoded_for = loaded.output.is_some().then(|| draft.settings.clone().into());
        Ok(Step {
            encoded_for,
            changes_sound_links,
            plan,
            effect,
            loaded,
            told: None,
            device: draft.device.clone(),
        })
    }
}

/// All that opening a layer's files needs, so that it can be left behind on a thread that hangs.
struct LayerWork {
    sources: Arc<Sources>,
    channel: (String, Channel),
    plan: Arc<Plan>,
    effect: Effect,
    before: Option<LayerDraft>,
    frame: u64,
    ahead_s: f64,
}

impl LayerWork {
    fn edit(&self) -> (u32, &LayerEdit) {
        let Edit::Layer(number, edit) = &self.plan.request.edit else {
            unreachable!("it is made for a layer's edit")
        };
        (*number, edit)
    }

    fn touches_files(&self) -> bool {
        let Effect { opening, asset_paths, layer, calls, .. } = &self.effect;
        !matches!(opening, Opening::Nothing | Opening::Source(None | Some(Source::Color(_))))
            || asset_paths.iter().any(Option::is_some)
            || !calls.is_empty()
            || layer.source.as_ref().is_some_and(|source| source.retime() == Retime::Motion)
            || layer.source.as_ref().is_some_and(|source| source.playlist().is_some())
            || matches!(self.edit().1.transition(), Some(Transition::Wipe(_) | Transition::Stinger(_)))
    }

    fn load_in_time(self) -> Result<Loaded, Error> {
        if !self.touches_files() {
            return self.load();
        }
        let plan = self.plan.clone();
        open_in_time(move || self.load(), || plan.request.check_wanted())
    }

    fn load(&self) -> Result<Loaded, Error> {
        let (Self { sources, channel, effect, before, frame, .. }, (number, edit)) = (self, self.edit());
        let into = if edit.is_for_cue() { Tap::Cue(number) } else { Tap::Layer(number) };
        let cued = effect.cue.as_ref().zip(before.as_ref()).map(|(cue, before)| cue.onto(&before.settings));
        let opener = Opener::new(sources, (&channel.0, &channel.1), into)?
            .shown_as(cued.as_ref().unwrap_or(&effect.layer), *frame);
        check_calls(sources.measures.media(), edit, effect)?;
        let old = before.as_ref().and_then(|before| before.settings.source.as_ref());
        let kept = old.filter(|_| !matches!(effect.opening, Opening::Source(_)));
        if let Some(source) = effect.layer.source.as_ref().filter(|_| !matches!(edit, LayerEdit::Take)) {
            check_listed(&sources.measures, source, kept).map_err(|invalid| invalid.under("source"))?;
        }
        effect.layer.source.iter().try_for_each(|source| opener.prepare_for(source.retime()))?;
        let assets = opener.assets(&effect.asset_paths)?;
        let transition = effect.cue.as_ref().map(|cue| &cue.transition).or(edit.transition());
        let transition = transition.map(|transition| opener.transition(transition));
        let transition =
            transition.transpose().map_err(|error| error.under("transition"))?.unwrap_or_default();
        let position_s =
            match (old, before.as_ref().and_then(|before| before.status.as_ref()), &effect.opening) {
                (Some(Source::File(old)), Some(status), Opening::Reload(new)) => {
                    resume_point(status, old, new, self.ahead_s)
                }
                _ => None,
            };
        let (player, runs_from) = match (edit, &effect.opening, &effect.cue) {
            (LayerEdit::TakeOver { place, paused, .. }, Opening::Source(Some(source)), _) => {
                (Some(opener.source_after(source, place.as_ref(), Span::ZERO)?), (!paused).then_some(*frame))
            }
            (_, Opening::Angle(replay), _) => {
                let at = before
                    .as_ref()
                    .and_then(|before| before.status.as_ref()?.replay)
                    .map(|old| old.at.into());
                let mut player = opener
                    .replay(replay, at, Span::from_seconds(self.ahead_s))
                    .map_err(|error| error.under("source"))?;
                if let Player::Replay(replay) = &mut player {
                    replay.is_new_angle = true;
                }
                (Some(player), None)
            }
            (.., Some(cue)) if cue.position_s.is_some() || cue.source.page().is_some() => {
                (Some(opener.cued(cue)?), None)
            }
            _ => (open(&opener, &effect.opening, position_s)?, None),
        };
        Ok(Loaded {
            player,
            goes_on: position_s.is_some() || matches!(effect.opening, Opening::Angle(_)),
            runs_from,
            assets,
            transition,
            ..Loaded::default()
        })
    }
}

/// Against what the page's template says of itself.
pub fn check_calls(media: &Folder, edit: &LayerEdit, effect: &Effect) -> Result<(), Invalid> {
    let own = effect.layer.source.as_ref().and_then(Source::page);
    let Some(page) = effect.item_page.as_ref().or(own) else { return Ok(()) };
    // The others need no template, so one that has gone from the folder can still be stopped.
    let check = |call: &PageCall| match call {
        PageCall::Update(_) => load_template(media, page)?.check_data(&page.data),
        PageCall::Invoke(invoke) => load_template(media, page)?.check_invoke(invoke),
        _ => Ok(()),
    };
    match edit {
        LayerEdit::Call(call) | LayerEdit::CallCue(call) => check(call),
        LayerEdit::Cue(cue) => cue.calls.iter().try_for_each(check).map_err(|invalid| invalid.under("calls")),
        _ => effect.calls.iter().try_for_each(check).map_err(|invalid| invalid.under("source")),
    }
}

fn open(
    opener: &Opener,
    opening: &Opening,
    position_s: Option<f64>,
) -> Result<Option<Player<Picture>>, Error> {
    let in_source = |error: Error| error.under("source");
    Ok(Some(match opening {
        Opening::Nothing
        | Opening::Output(_)
        | Opening::Scene(_)
        | Opening::Angle(_)
        | Opening::Source(None) => return Ok(None),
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
pub(crate) fn resume_point(
    status: &SourceStatus,
    before: &FileSource,
    after: &FileSource,
    ahead_s: f64,
) -> Option<f64> {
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
