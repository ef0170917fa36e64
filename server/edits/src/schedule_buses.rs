//! Refuses a schedule that names a bus which is not there, and the removal of a bus that one names.
//!
//! Only what a change adds is judged. A bus that one of the schedule's own secondary events makes counts as there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lamina_model::settings::{Invalid, Layer, Schedule, Source, parse};
use serde_json::Value;

use crate::items::ItemEdit;
use crate::sound_links::{Link, links_in, routes};
use crate::{Draft, Edit, LayerEdit, secondary_requests};

/// Of the channels that have one, by name.
pub type Schedules = BTreeMap<String, Arc<Schedule>>;
type Channels = BTreeMap<String, Draft>;

/// A channel, and a bus that it lacks.
type Missing = (String, String);

/// Given all channels, by name. A fault's field is within its schedule.
pub fn check_schedule_buses(
    (before, old): (&Channels, &Schedules),
    (after, new): (&Channels, &Schedules),
) -> Result<(), Invalid> {
    let loses_bus = |(name, channel): (&String, &Draft)| {
        let mut buses = channel.settings.buses.keys();
        after.get(name).is_some_and(|after| buses.any(|bus| !after.settings.buses.contains_key(bus)))
    };
    let is_any_lost = before.iter().any(loses_bus);
    for (name, schedule) in new {
        let is_same = old.get(name).is_some_and(|old| Arc::ptr_eq(old, schedule));
        if is_same && !is_any_lost {
            continue;
        }
        let mut missing = missing_buses(name, schedule, after);
        if let Some(old) = old.get(name).filter(|_| !missing.is_empty()) {
            let known = missing_buses(name, old, before);
            missing.retain(|bus, _| !known.contains_key(bus));
        }
        let Some(((channel, bus), field)) = missing.pop_first() else { continue };
        let was_there = before.get(&channel).is_some_and(|channel| channel.settings.buses.contains_key(&bus));
        return Err(if was_there {
            let reason =
                format!("the schedule of channel `{name}` names `{bus}` in {field}; change that first");
            Invalid::new("buses", reason)
        } else {
            Invalid::new(&field, format!("on channel `{channel}`: {}", after[&channel].settings.no_bus(&bus)))
        });
    }
    Ok(())
}

/// For a source that an operator puts on a schedule's layer.
pub fn check_routed_buses(source: &Source, channels: impl FnOnce() -> Channels) -> Result<(), Invalid> {
    let links = routes(source);
    if links.is_empty() {
        return Ok(());
    }
    let channels = channels();
    let Some((channel, bus)) = links.into_iter().find_map(|link| missing(link, "", &channels)) else {
        return Ok(());
    };
    Err(Invalid::new("bus", format!("on channel `{channel}`: {}", channels[&channel].settings.no_bus(&bus))))
}

fn missing(link: Link, own_channel: &str, channels: &Channels) -> Option<Missing> {
    let (channel, bus) = match link {
        Link::SendsTo(bus) => (own_channel.into(), bus),
        Link::Routes { channel, bus } => (channel, bus),
        Link::DuckedBy(_) => return None,
    };
    channels.get(&channel)?.settings.version_of(&bus).is_none().then_some((channel, bus))
}

/// Each with the first field that names it.
fn missing_buses(name: &str, schedule: &Schedule, channels: &Channels) -> BTreeMap<Missing, String> {
    let (mut found, mut made) = (BTreeMap::new(), BTreeSet::new());
    let mut note = |links: Vec<Link>, field: &dyn Fn() -> String| {
        for bus in links.into_iter().filter_map(|link| missing(link, name, channels)) {
            found.entry(bus).or_insert_with(field);
        }
    };
    schedule.shared_sources().for_each(|(field, source)| note(routes(source), &|| field.into()));
    for (row, event) in schedule.events.iter().enumerate() {
        event
            .sources()
            .for_each(|(field, source)| note(routes(source), &|| format!("events[{row}].{field}")));
        for (number, secondary) in event.secondary.iter().enumerate() {
            // One that cannot be read is refused for that.
            for (index, request) in secondary_requests(secondary, name).iter().flatten().enumerate() {
                let field = || format!("events[{row}].secondary[{number}].requests[{index}]");
                match &request.edit {
                    Edit::Layer(_, edit) => note(links_of_edit(edit), &field),
                    Edit::Master(patch) => {
                        made.extend(members(&patch.fields["buses"]).map(|bus| (name.to_owned(), bus)));
                    }
                    _ => {}
                }
            }
        }
    }
    found.retain(|bus, _| !made.contains(bus));
    found
}

fn links_of_edit(edit: &LayerEdit) -> Vec<Link> {
    match edit {
        LayerEdit::Put(layer, _) | LayerEdit::Set(layer) => links_in(layer),
        LayerEdit::Cue(cue) => links_in(&cue.onto(&Layer::default())),
        LayerEdit::Items(ItemEdit::Insert(item, _)) => routes(&item.source),
        LayerEdit::Patch(patch, _) => {
            // What part of a source means depends on what is on air by then.
            let source = parse::<Source>(patch.fields["source"].clone());
            members(&patch.fields["sends"]).map(Link::SendsTo).chain(source.iter().flat_map(routes)).collect()
        }
        _ => Vec::new(),
    }
}

/// The names that a merge patch sets, and does not remove.
fn members(patch: &Value) -> impl Iterator<Item = String> {
    patch
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, _)| name.clone())
}
