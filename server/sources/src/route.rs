//! Carries frames from channels to the routes that show them. A route holds its link, and a channel finds the
//! links by its name, so a route finds a channel again that is removed and made anew.
//!
//! A link holds [`QUEUE`] frames. If nobody takes them, as on a manual channel at rest, the oldest goes.

mod delayed;
mod wishes;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use lamina_engine::{Player, Route, RouteFrame, RouteSupply, Tap};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::scene::MOST_IN_CHAIN;
use lamina_model::settings::{Clock, Invalid, RouteSource, Tally};
use parking_lot::Mutex;

use self::wishes::Wishes;
use crate::opener::Opener;

const QUEUE: usize = 8;
/// The manual clock has no time of day to find a recording by, so there the whole delay waits on the device.
const MOST_MANUAL_DELAY_S: f64 = 10.0;

impl Opener<'_> {
    /// If it `may_wait` for a channel that does not exist, it is lost until there is one.
    pub(crate) fn route(&self, route: &RouteSource, may_wait: bool) -> Result<Player<Picture>, Error> {
        let (router, into) = (&self.sources.router, (self.channel, self.into));
        if !may_wait {
            router.check_exists(route, self.channel)?;
        }
        if route.is_recorded() && self.clock == Clock::Realtime {
            return Ok(Player::Route(Box::new(Route::new(delayed::open(self, route)?, route.clone()))));
        }
        router.open_or_await(route, into, self.device.id())
    }
}

pub struct Link {
    channel: String,
    pub tap: Tap,
    /// The channel and the layer or cue that it plays on.
    into: (String, Mutex<Tap>),
    queue: (flume::Sender<RouteFrame<Picture>>, flume::Receiver<RouteFrame<Picture>>),
    is_lost: AtomicBool,
    /// What its route is shown for.
    tally: Mutex<Tally>,
}

impl Link {
    pub fn send(&self, frame: RouteFrame<Picture>) {
        if self.queue.0.is_full() {
            drop(self.queue.1.try_recv());
        }
        drop(self.queue.0.try_send(frame));
    }

    /// Whether it is, or after a take would be, part of what `other` carries.
    fn feeds(&self, other: &Self) -> bool {
        let is_tapped = match (other.tap, *self.into.1.lock()) {
            (Tap::Channel | Tap::Preview, _) => true,
            (Tap::Layer(tapped) | Tap::Next(tapped), Tap::Layer(number) | Tap::Cue(number)) => {
                tapped == number
            }
            (tapped, into) => tapped == into,
        };
        is_tapped && self.into.0 == other.channel
    }
}

struct Supply(Arc<Link>);

impl RouteSupply<Picture> for Supply {
    fn go_on_air(&mut self) {
        let into = &mut *self.0.into.1.lock();
        if let Tap::Cue(layer) = *into {
            *into = Tap::Layer(layer);
        }
    }

    fn move_to(&mut self, layer: u32) {
        *self.0.into.1.lock() = Tap::Layer(layer);
    }

    fn note_tally(&mut self, tally: Tally) {
        *self.0.tally.lock() = tally;
    }

    fn poll(&mut self) -> Option<RouteFrame<Picture>> {
        self.0.queue.1.try_recv().ok()
    }

    fn error(&self) -> Option<String> {
        self.0.is_lost.load(Ordering::Relaxed).then(|| format!("there is no channel `{}`", self.0.channel))
    }
}

/// Has a channel send its last frame to a new link.
pub type Preroll = Arc<dyn Fn(Arc<Link>) + Send + Sync>;

#[derive(Default)]
pub struct Router {
    pub wishes: Wishes,
    links: Mutex<Vec<Weak<Link>>>,
    /// Each with its device's id.
    channels: Mutex<BTreeMap<String, (Preroll, String)>>,
    /// Keeps two routes that would close a loop together from being checked at once.
    opening: Mutex<()>,
}

impl Router {
    /// With `None`, the channel is gone.
    pub fn set_channel(&self, name: &str, preroll: Option<(Preroll, String)>) {
        let mut channels = self.channels.lock();
        self.links_from(name)
            .iter()
            .for_each(|link| link.is_lost.store(preroll.is_none(), Ordering::Relaxed));
        channels.remove(name);
        channels.extend(preroll.map(|preroll| (name.into(), preroll)));
    }

    pub fn set_device(&self, name: &str, device: &str) {
        self.channels.lock().get_mut(name).into_iter().for_each(|(_, own)| *own = device.into());
    }

    /// The other channels that show this one, or a layer of it. One may be listed several times.
    pub fn routed_to(&self, name: &str) -> Vec<String> {
        self.links_from(name).iter().map(|link| link.into.0.clone()).filter(|other| other != name).collect()
    }

    /// The highest that another channel shows this one for.
    pub fn tally_of(&self, channel: &str) -> Tally {
        let links = self.links_from(channel).into_iter().filter(|link| link.into.0 != channel);
        links.map(|link| *link.tally.lock()).max().unwrap_or_default()
    }

    pub fn links_from(&self, channel: &str) -> Vec<Arc<Link>> {
        self.links.lock().iter().filter_map(Weak::upgrade).filter(|link| link.channel == channel).collect()
    }

    pub fn open(
        &self,
        route: &RouteSource,
        into: (&str, Tap),
        device: &str,
    ) -> Result<Player<Picture>, Error> {
        self.check_exists(route, into.0)?;
        self.open_or_await(route, into, device)
    }

    /// Whether it would open now. One that is recorded has no link, so it may cross devices and closes no loop.
    pub fn check(&self, route: &RouteSource, into: (&str, Tap), device: &str) -> Result<(), Error> {
        if route.is_recorded() {
            return Ok(self.check_exists(route, into.0)?);
        }
        self.open(route, into, device).map(drop)
    }

    fn check_exists(&self, route: &RouteSource, into: &str) -> Result<(), Invalid> {
        // A channel that is being made may route its own layers.
        let exists = route.channel == into || self.channels.lock().contains_key(&route.channel);
        if exists { Ok(()) } else { Err(no_channel(route)) }
    }

    /// If there is no such channel, the route is lost until there is.
    pub fn open_or_await(
        &self,
        route: &RouteSource,
        into: (&str, Tap),
        device: &str,
    ) -> Result<Player<Picture>, Error> {
        if route.delay_s > MOST_MANUAL_DELAY_S {
            let reason = format!(
                "may be over {MOST_MANUAL_DELAY_S} only in real time; use less, or the realtime clock"
            );
            return Err(Invalid::new("delay_s", reason).into());
        }
        let (preroll, its_device) = self.channels.lock().get(&route.channel).cloned().unzip();
        if let Some(other) = its_device.filter(|other| other != device && route.channel != into.0) {
            let reason = format!(
                "channel `{}` is on {other}, and this one on {device}; a route stays on one device",
                route.channel
            );
            return Err(Invalid::new("channel", reason).into());
        }
        let link = Arc::new(Link {
            channel: route.channel.clone(),
            tap: route.into(),
            into: (into.0.into(), Mutex::new(into.1)),
            queue: flume::bounded(QUEUE),
            is_lost: AtomicBool::new(false),
            tally: Mutex::default(),
        });
        self.add(&link)?;
        {
            // Under the lock, since the channel may be coming or going just now.
            let channels = self.channels.lock();
            link.is_lost
                .store(route.channel != into.0 && !channels.contains_key(&route.channel), Ordering::Relaxed);
        }
        preroll.inspect(|preroll| preroll(link.clone()));
        Ok(Player::Route(Box::new(Route::new(Box::new(Supply(link)), route.clone()))))
    }

    fn add(&self, new: &Arc<Link>) -> Result<(), Invalid> {
        let _one_at_a_time = self.opening.lock();
        let all: Vec<_> = self.links.lock().iter().filter_map(Weak::upgrade).collect();
        // Upstream from the new link, with the channels on the way.
        let (mut open, mut seen) = (vec![(new, vec![&*new.into.0, &new.channel])], BTreeSet::new());
        while let Some((link, mut way)) = open.pop() {
            if new.feeds(link) {
                way.reverse();
                let reason =
                    format!("would make a loop of routes ({}); remove one of them first", way.join(" → "));
                return Err(Invalid::new("channel", reason));
            }
            let upstream =
                all.iter().enumerate().filter(|(index, other)| other.feeds(link) && seen.insert(*index));
            open.extend(upstream.map(|(_, other)| (other, [&way[..], &[&*other.channel]].concat())));
        }
        if longest(new, &all, Link::feeds) + longest(new, &all, |other, link| link.feeds(other))
            >= MOST_IN_CHAIN
        {
            let reason = format!(
                "would make a chain of more than {MOST_IN_CHAIN} routes; route an earlier link's source instead"
            );
            return Err(Invalid::new("channel", reason));
        }
        let mut links = self.links.lock();
        links.retain(|link| link.strong_count() > 0);
        links.push(Arc::downgrade(new));
        Ok(())
    }
}

pub fn no_channel(route: &RouteSource) -> Invalid {
    Invalid::new("channel", format!("there is no channel `{}` to route; make it first", route.channel))
}

/// How many links the longest way from `start` has, each `adjoining` the one before. There is no loop among them.
fn longest(start: &Arc<Link>, all: &[Arc<Link>], adjoining: impl Fn(&Link, &Link) -> bool) -> usize {
    let next = |reached: &Vec<&Arc<Link>>| {
        let further = all.iter().filter(|other| reached.iter().any(|link| adjoining(other, link)));
        Some(further.collect::<Vec<_>>()).filter(|further| !further.is_empty())
    };
    std::iter::successors(Some(vec![start]), next).skip(1).take(MOST_IN_CHAIN).count()
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::parse;
    use serde_json::json;

    use super::*;

    fn open(router: &Router, from: &str, into: &str) -> Result<Player<Picture>, Error> {
        let lamina_model::settings::Source::Route(route) =
            parse(json!({"type": "route", "channel": from})).unwrap()
        else {
            unreachable!()
        };
        router.open(&route, (into, Tap::Layer(1)), "gpu:0")
    }

    #[test]
    fn a_route_is_prerolled_by_its_channel_outlives_it_and_closes_no_loop() {
        let (router, (asked, prerolls)) = (Router::default(), flume::unbounded());
        for (name, device) in [("a", "gpu:0"), ("b", "gpu:0"), ("c", "gpu:0"), ("far", "gpu:1")] {
            let asked = asked.clone();
            router.set_channel(name, Some((Arc::new(move |_| asked.send(name).unwrap()), device.into())));
        }
        let chain = [open(&router, "a", "b").unwrap(), open(&router, "b", "c").unwrap()];
        assert_eq!(Vec::from_iter(prerolls.drain()), ["a", "b"]);
        for (from, words) in
            [("c", "a loop of routes"), ("far", "stays on one device"), ("none", "there is no channel")]
        {
            assert!(open(&router, from, "a").is_err_and(|error| error.to_string().contains(words)), "{from}");
        }

        router.set_channel("a", None);
        assert!(Supply(router.links_from("a").remove(0)).error().is_some());
        drop(chain);
        assert!(open(&router, "c", "b").is_ok());
    }
}
