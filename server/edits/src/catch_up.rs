//! Secondary events that land together, because their event was away or is over. They make the same difference as they
//! would have one by one, and show none of the steps on the way.

use std::collections::BTreeSet;

use lamina_engine::{Fired, Length, Lengths, length_of};
use lamina_model::Error;
use lamina_model::settings::{Layer, OnAir, PageCall, Source, Transition};

use crate::draft::Draft;
use crate::edit::{Edit, GalleryEdit, LayerEdit, OutputEdit, Request};
use crate::items::ItemEdit;
use crate::plan::{Opening, Plan};
use crate::secondary::secondary_requests;

#[derive(Clone, PartialEq)]
enum Target {
    Layer(u32),
    Output(String),
    Channel,
    Scenes,
}

fn target(plan: &Plan) -> Target {
    match &plan.request.edit {
        Edit::Layer(number, _) => Target::Layer(*number),
        Edit::Output(name, _) => Target::Output(name.clone()),
        Edit::Master(_) | Edit::Schedule(_) => Target::Channel,
        Edit::Gallery(_) => Target::Scenes,
    }
}

/// Whether `later`, on the same target, leaves no trace of `earlier`.
fn undoes(later: &Edit, earlier: &Edit) -> bool {
    match (later, earlier) {
        (Edit::Layer(_, LayerEdit::Call(PageCall::Stop(_))), Edit::Layer(_, LayerEdit::Call(call))) => {
            !matches!(call, PageCall::Update(_))
        }
        (Edit::Layer(_, LayerEdit::Put(..) | LayerEdit::Delete(_)), _) => true,
        (Edit::Output(_, OutputEdit::Put(_) | OutputEdit::Delete), _) => true,
        _ => false,
    }
}

/// For the channel as `before` has it. A request that cannot land is left out, and one that only finds its target gone
/// is no fault.
pub fn catch_up(fired: &Fired, before: &Draft, lengths: &dyn Lengths) -> (Vec<Plan>, Vec<Error>) {
    let (mut after, mut plans, mut faults) = (before.clone(), Vec::<Plan>::new(), Vec::new());
    // The layers whose sources they set going, and those of them that get a new one.
    let (mut started, mut replaced) = (BTreeSet::new(), BTreeSet::new());
    let mut by_scenes = BTreeSet::new();
    let requests =
        fired.secondaries().iter().flat_map(|secondary| secondary_requests(secondary, &before.name));
    let is_left = matches!(fired, Fired::Left(_));
    for plan in requests.flatten().map(Plan::from) {
        if is_left && queues_what_passes(&plan.request.edit, &after, lengths) {
            continue;
        }
        let (opening, taking) = match after.apply(&plan) {
            Ok(effect) => (effect.opening, effect.taking),
            Err(Error::NotFound(_)) => continue,
            Err(error) => {
                faults.push(error);
                continue;
            }
        };
        let taken = taking.iter().flat_map(|taking| &taking.layers);
        by_scenes.extend(
            taken
                .filter(|(_, (_, on_air))| !matches!(on_air, Some(OnAir::Moves(_))))
                .map(|(&number, _)| number),
        );
        match (&plan.request.edit, opening) {
            (Edit::Layer(_, edit), _) if edit.is_for_cue() => {}
            (Edit::Layer(number, LayerEdit::Take), _) | (Edit::Layer(number, _), Opening::Source(_)) => {
                started.insert(*number);
                replaced.insert(*number);
            }
            (Edit::Layer(number, LayerEdit::Resume | LayerEdit::Seek(_) | LayerEdit::Jump(_)), _) => {
                started.insert(*number);
            }
            _ => {}
        }
        plans.retain(|earlier| {
            target(earlier) != target(&plan) || !undoes(&plan.request.edit, &earlier.request.edit)
        });
        plans.push(plan);
    }
    for &number in started.union(&by_scenes).filter(|_| is_left) {
        let layer = after.layers.get(&number).map(|layer| &layer.settings);
        let Some(layer) =
            layer.filter(|layer| layer.source.as_ref().is_some_and(|it| ends_by_itself(it, before, lengths)))
        else {
            continue;
        };
        plans.retain(|plan| target(plan) != Target::Layer(number));
        // What it would have taken the place of still goes.
        if by_scenes.contains(&number) || (replaced.contains(&number) && before.layers.contains_key(&number))
        {
            let empty =
                LayerEdit::Put(Box::new(Layer { source: None, ..layer.clone() }), Transition::default());
            plans.push(Request::from(Edit::Layer(number, empty)).into());
        }
    }
    hide_steps(&mut plans, is_left);
    (that_change(plans, before.clone(), &after), faults)
}

/// A cue that takes itself, or an item for a playlist that plays once, would start with no further request.
fn queues_what_passes(edit: &Edit, channel: &Draft, lengths: &dyn Lengths) -> bool {
    match edit {
        Edit::Layer(_, LayerEdit::Cue(cue)) => cue.auto && ends_by_itself(&cue.source, channel, lengths),
        Edit::Layer(number, LayerEdit::Items(ItemEdit::Insert(..))) => {
            let source = channel.layers.get(number).and_then(|layer| layer.settings.source.as_ref());
            source.and_then(Source::playlist).is_some_and(|playlist| !playlist.looped)
        }
        _ => false,
    }
}

/// Such as a promo that plays once.
fn ends_by_itself(source: &Source, channel: &Draft, lengths: &dyn Lengths) -> bool {
    match source {
        Source::Text(text) => text.scroll.is_some_and(|scroll| !scroll.looped),
        _ => matches!(
            length_of(source, lengths, channel.settings.raster().rate),
            Length::Known(_) | Length::Unknown
        ),
    }
}

/// A tween would set out from a value that was never on air, and a stinger or a page's action would play over the
/// next event.
fn hide_steps(plans: &mut Vec<Plan>, is_left: bool) {
    plans.retain(|plan| {
        !(is_left && matches!(plan.request.edit, Edit::Layer(_, LayerEdit::Call(PageCall::Invoke(_)))))
    });
    let targets = Vec::from_iter(plans.iter().map(target));
    for (plan, own) in plans.iter_mut().zip(&targets) {
        let is_alone = targets.iter().filter(|&other| other == own).count() == 1;
        let transition = match &mut plan.request.edit {
            Edit::Layer(_, LayerEdit::Put(_, transition) | LayerEdit::Delete(transition)) => Some(transition),
            Edit::Layer(_, LayerEdit::Cue(cue)) => Some(&mut cue.transition),
            Edit::Layer(_, LayerEdit::Patch(patch, transition)) => {
                patch.tween.take_if(|_| !is_alone);
                transition.as_mut()
            }
            Edit::Gallery(GalleryEdit::Take(_, transition)) if is_left || !is_alone => {
                *transition = Some(Transition::default());
                None
            }
            Edit::Master(patch) => {
                patch.tween.take_if(|_| !is_alone);
                None
            }
            _ => None,
        };
        if let Some(stinger) = transition.filter(|it| is_left && matches!(it, Transition::Stinger(_))) {
            *stinger = Transition::default();
        }
    }
}

/// Leaves out those that take off what was never put on, and adds the cues that a `PUT` of their layers has outlasted.
fn that_change(mut plans: Vec<Plan>, mut draft: Draft, after: &Draft) -> Vec<Plan> {
    plans.retain(|plan| {
        let is_stopped = |number| {
            let source = draft.layers.get(number).and_then(|layer| layer.settings.source.as_ref());
            source.and_then(Source::page).is_some_and(|page| !page.playing)
        };
        let is_idle = matches!(&plan.request.edit, Edit::Layer(number, LayerEdit::Call(PageCall::Stop(_))) if is_stopped(number));
        !is_idle && draft.apply(plan).is_ok()
    });
    for (&number, layer) in &draft.layers {
        let Some(cue) = after.layers.get(&number).map(|it| &it.cue).filter(|&cue| *cue != layer.cue) else {
            continue;
        };
        let edit = cue.clone().map_or(LayerEdit::Uncue, |cue| LayerEdit::Cue(Box::new(cue)));
        plans.push(Request::from(Edit::Layer(number, edit)).into());
    }
    plans
}
