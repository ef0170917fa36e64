//! Refuses a send or a route to a bus that is not there, and a loop of ducking.
//!
//! Only what a change adds is judged, and only once all of it has been made, so its order does not matter. A layer may be
//! named before it exists, since a show's layers come and go.

use std::collections::{BTreeMap, BTreeSet};

use lamina_model::settings::{Invalid, Layer, Source};

use crate::{Draft, LayerDraft};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    SendsTo(String),
    DuckedBy(u32),
    Routes { channel: String, bus: String },
}

/// With those that a take of its cue would make.
pub(crate) fn links_of(layer: &LayerDraft) -> BTreeSet<Link> {
    let cued = layer.cue.as_ref().map(|cue| cue.onto(&layer.settings));
    [&layer.settings].into_iter().chain(&cued).flat_map(links_in).collect()
}

pub(crate) fn links_in(Layer { sends, duck, source, .. }: &Layer) -> Vec<Link> {
    let ducks = duck.iter().flat_map(|duck| &duck.by_layers).copied().map(Link::DuckedBy);
    sends.keys().cloned().map(Link::SendsTo).chain(ducks).chain(source.iter().flat_map(routes)).collect()
}

pub(crate) fn routes(source: &Source) -> Vec<Link> {
    match source {
        Source::Route(route) => {
            Vec::from_iter(route.bus.clone().map(|bus| Link::Routes { channel: route.channel.clone(), bus }))
        }
        Source::Stream(feed) => feed.fallback.iter().flat_map(|fallback| routes(fallback)).collect(),
        Source::Playlist(playlist) => playlist.items.iter().flat_map(|item| routes(&item.source)).collect(),
        Source::Multiviewer(wall) => wall.tiles.iter().flat_map(|tile| routes(&tile.source)).collect(),
        _ => Vec::new(),
    }
}

pub fn has_sound_links(channel: &Draft) -> bool {
    channel.layers.values().any(|layer| !links_of(layer).is_empty())
}

/// Given all channels, by name.
pub fn check_sound_links(
    before: &BTreeMap<String, Draft>,
    after: &BTreeMap<String, Draft>,
) -> Result<(), Invalid> {
    let known = broken_links(before);
    let Some(((channel, number, link), reason)) =
        broken_links(after).into_iter().find(|(link, _)| !known.contains_key(link))
    else {
        return Ok(());
    };
    let layer = format!("layer {number} of channel `{channel}`");
    let was_there = before
        .get(channel)
        .and_then(|channel| channel.layers.get(&number))
        .is_some_and(|layer| links_of(layer).contains(&link));
    Err(match link {
        Link::SendsTo(bus) if was_there => Invalid::new(
            "buses",
            format!("{layer} sends to `{bus}`, itself or by its cue; remove that send too"),
        ),
        Link::Routes { bus, .. } if was_there => {
            Invalid::new("buses", format!("{layer} routes `{bus}`; change that first"))
        }
        Link::SendsTo(_) => Invalid::new("sends", format!("on {layer}: {reason}")),
        Link::Routes { .. } => Invalid::new("bus", format!("on {layer}: {reason}")),
        Link::DuckedBy(_) => Invalid::new("duck.by_layers", format!("on channel `{channel}`: {reason}")),
    })
}

/// By channel and layer, each with why.
fn broken_links(channels: &BTreeMap<String, Draft>) -> BTreeMap<(&str, u32, Link), String> {
    let lacks = |channel: &Draft, bus: &str| {
        channel.settings.version_of(bus).is_none().then(|| channel.settings.no_bus(bus))
    };
    let mut broken = BTreeMap::new();
    for (name, channel) in channels {
        let links =
            BTreeMap::from_iter(channel.layers.iter().map(|(&number, layer)| (number, links_of(layer))));
        for (&number, link) in
            links.iter().flat_map(|(number, own)| own.iter().map(move |link| (number, link)))
        {
            let reason = match link {
                Link::SendsTo(bus) => lacks(channel, bus),
                Link::Routes { channel, bus } => {
                    channels.get(channel).and_then(|channel| lacks(channel, bus))
                }
                &Link::DuckedBy(other) => way_back(&links, other, number).map(|way| {
                    let way = Vec::from_iter([number].iter().chain(&way).map(u32::to_string)).join(" by ");
                    format!("would make a loop of ducking (layer {way}); take one of them out")
                }),
            };
            broken.extend(reason.map(|reason| ((&**name, number, link.clone()), reason)));
        }
    }
    broken
}

/// The layers from `start` to `end`, each ducked by the next.
fn way_back(links: &BTreeMap<u32, BTreeSet<Link>>, start: u32, end: u32) -> Option<Vec<u32>> {
    let (mut open, mut seen) = (vec![vec![start]], BTreeSet::new());
    while let Some(way) = open.pop() {
        let last = way[way.len() - 1];
        if last == end {
            return Some(way);
        }
        for link in links.get(&last).into_iter().flatten() {
            if let &Link::DuckedBy(next) = link
                && seen.insert(next)
            {
                open.push([&way[..], &[next]].concat());
            }
        }
    }
    None
}
