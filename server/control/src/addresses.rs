//! Refuses a second output to one address or folder, and a second listener on one port, on any channel.
//!
//! Only what a change adds is judged. The items of playlists and schedules take turns, and are not judged.

use std::collections::BTreeMap;
use std::mem::discriminant;

use lamina_edits::Draft;
use lamina_model::Error;
use lamina_model::pair::{PairRole, SentBy};
use lamina_model::settings::{Clock, FolderUrl, Output, Source, StreamSource, StreamUrl};

#[derive(Clone, Copy, PartialEq)]
enum User<'a> {
    /// With its cue, which is to replace its source.
    Layer(u32),
    Output(&'a str),
}

struct Use<'a> {
    channel: &'a Draft,
    user: User<'a>,
    url: &'a StreamUrl,
    feed: Option<&'a StreamSource>,
    is_cued: bool,
    has_fec: bool,
    /// Only this server of a pair uses it, and only while the other sends nothing.
    only_by: Option<PairRole>,
}

fn feeds_of(source: &Source) -> Vec<&StreamSource> {
    match source {
        Source::Stream(feed) => vec![feed],
        Source::Multiviewer(wall) => wall.tiles.iter().flat_map(|tile| feeds_of(&tile.source)).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn uses_addresses(channel: &Draft) -> bool {
    !uses_of(channel).is_empty()
        || pushes_of(channel).next().is_some()
        || senders_of(channel).next().is_some()
}

/// By channel and output. Recordings may share a folder, since they overwrite nothing.
fn pushes_of(channel: &Draft) -> impl Iterator<Item = ((&str, &str), &FolderUrl)> {
    channel.outputs.iter().filter_map(|(name, output)| match output {
        Output::Hls(hls) if hls.enabled => Some(((&*channel.name, &**name), hls.url.as_ref()?)),
        _ => None,
    })
}

fn check_folders(channels: [&BTreeMap<String, Draft>; 2]) -> Result<(), Error> {
    let [before, after] = channels.map(|channels| Vec::from_iter(channels.values().flat_map(pushes_of)));
    for (user, url) in after.iter().filter(|new| !before.contains(new)) {
        let other = after.iter().find(|(other, theirs)| other != user && theirs.identity() == url.identity());
        if let Some(((channel, name), _)) = other {
            let clash = format!("output `{name}` of channel `{channel}` already pushes there");
            return Err(Error::conflict(format!("{}: {clash}; choose another folder", url.0)));
        }
    }
    Ok(())
}

/// Its OMT and NDI outputs, by channel and output.
fn senders_of(channel: &Draft) -> impl Iterator<Item = ((&str, &str), &Output)> {
    let senders =
        channel.outputs.iter().filter(|(_, output)| output.is_enabled() && output.studio().is_some());
    senders.map(|(name, output)| ((&*channel.name, &**name), output))
}

fn check_senders(channels: [&BTreeMap<String, Draft>; 2]) -> Result<(), Error> {
    let [before, after] = channels.map(|channels| Vec::from_iter(channels.values().flat_map(senders_of)));
    for (user, new) in after.iter().filter(|new| !before.contains(new)) {
        for ((channel, name), other) in after.iter().filter(|(other, _)| other != user) {
            let Some((ours, theirs)) =
                new.studio().zip(other.studio()).filter(|_| discriminant(*new) == discriminant(*other))
            else {
                continue;
            };
            let has_its_port =
                ours.listen.is_some_and(|ours| ours.port() != 0) && ours.listen == theirs.listen;
            if has_its_port || ours.source_name.to_lowercase() == theirs.source_name.to_lowercase() {
                let field = if has_its_port { "port" } else { "source_name" };
                return Err(Error::conflict(format!(
                    "output `{name}` of channel `{channel}` already has that {field}; choose another"
                )));
            }
        }
    }
    Ok(())
}

fn uses_of(channel: &Draft) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    for (&number, layer) in &channel.layers {
        let cued = layer.cue.iter().map(|cue| (&cue.source, true));
        for (source, is_cued) in layer.settings.source.iter().map(|source| (source, false)).chain(cued) {
            for feed in feeds_of(source) {
                let (user, urls) = (User::Layer(number), feed.urls().filter(|url| url.receives_on_a_port()));
                uses.extend(urls.map(|url| Use {
                    channel,
                    user,
                    url,
                    feed: Some(feed),
                    is_cued,
                    has_fec: false,
                    only_by: None,
                }));
            }
        }
    }
    for (name, output) in &channel.outputs {
        if let Output::Stream(stream) = output
            && stream.enabled
        {
            let takes_turns = stream.backup_server_url.is_some() && stream.sent_by == SentBy::Active;
            let urls = [&stream.url].into_iter().chain(&stream.backup_server_url);
            uses.extend(urls.zip([PairRole::Main, PairRole::Backup]).map(|(url, role)| Use {
                channel,
                user: User::Output(name),
                url,
                feed: None,
                is_cued: false,
                has_fec: stream.fec.is_some(),
                only_by: takes_turns.then_some(role),
            }));
        }
    }
    uses
}

impl Use<'_> {
    fn is_by_the_user_of(&self, other: &Self) -> bool {
        self.channel.name == other.channel.name && self.user == other.user
    }

    fn listens(&self) -> bool {
        self.feed.is_some() || self.url.listens()
    }

    fn sends_where(&self, other: &Self) -> bool {
        let ports_above = |it: &Self| [0, 2, 4].into_iter().take(if it.has_fec { 3 } else { 1 });
        ports_above(self)
            .any(|ours| ports_above(other).any(|theirs| self.url.sends_where_above(ours, other.url, theirs)))
    }

    /// Whether one connection serves both.
    fn is_shared_with(&self, other: &Self) -> bool {
        let [ours, theirs] = [self.channel, other.channel];
        let keep_time = [ours, theirs].iter().all(|channel| channel.settings.clock == Clock::Realtime);
        self.feed.is_some()
            && self.is_fed_like(other)
            && ours.device == theirs.device
            && (keep_time || ours.name == theirs.name)
    }

    fn is_fed_like(&self, other: &Self) -> bool {
        match (self.feed, other.feed) {
            (Some(ours), Some(theirs)) => ours.is_received_like(theirs) && ours.latency() == theirs.latency(),
            (ours, theirs) => ours == theirs,
        }
    }

    /// A cue that could not be received until the layer's source had left the air.
    fn is_cued_beside(&self, other: &Self) -> bool {
        self.is_cued
            && !other.is_cued
            && self.is_by_the_user_of(other)
            && self.url.needs_the_port_of(other.url)
            && self.feed.zip(other.feed).is_some_and(|(ours, theirs)| !ours.is_received_like(theirs))
    }

    fn check_beside(&self, other: &Self) -> Result<(), Error> {
        let (clash, remedy) = match (self.listens(), other.listens()) {
            _ if self.is_cued_beside(other) => {
                ("listens on that port with other settings", "change the layer's source instead of cueing it")
            }
            _ if self.is_by_the_user_of(other) || self.is_shared_with(other) => return Ok(()),
            _ if self.only_by.zip(other.only_by).is_some_and(|(ours, theirs)| ours != theirs) => {
                return Ok(());
            }
            (false, false) if self.sends_where(other) => ("sends there", "choose another address"),
            (true, true) if self.url.needs_the_port_of(other.url) => match self.feed.and(other.feed) {
                Some(_) => (
                    "listens on that port",
                    "choose another port, show that layer by a route, or give both the same settings in one batch",
                ),
                None => ("listens on that port", "choose another port"),
            },
            _ => return Ok(()),
        };
        let user = match other.user {
            User::Layer(number) => format!("layer {number}"),
            User::Output(name) => format!("output `{name}`"),
        };
        let channel = &other.channel.name;
        Err(Error::conflict(format!("{}: {user} of channel `{channel}` already {clash}; {remedy}", self.url)))
    }
}

pub(crate) fn check_addresses(
    before: &BTreeMap<String, Draft>,
    after: &BTreeMap<String, Draft>,
) -> Result<(), Error> {
    check_folders([before, after]).and(check_senders([before, after]))?;
    let [before, after] = [before, after].map(|channels| Vec::from_iter(channels.values().flat_map(uses_of)));
    let is_known = |new: &&Use| {
        before.iter().any(|old| {
            old.is_by_the_user_of(new)
                && (old.url, old.only_by, old.has_fec) == (new.url, new.only_by, new.has_fec)
                && new.is_fed_like(old)
        })
    };
    after
        .iter()
        .filter(|new| !is_known(new))
        .try_for_each(|new| after.iter().try_for_each(|other| new.check_beside(other)))
}
