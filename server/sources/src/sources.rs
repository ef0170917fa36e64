//! What the sources of all channels have in common.

use std::sync::Arc;
use std::time::Instant;

use lamina_common::{WallClock, Workers};
use lamina_device::Devices;
use lamina_graphics::Browser;
use lamina_library::{Claims, Measures};

use crate::feed::Feeds;
use crate::route::Router;
use crate::titles::TitlesByChannel;

pub struct Sources {
    pub devices: Arc<Devices>,
    pub measures: Arc<Measures>,
    pub router: Router,
    pub browser: Browser,
    pub titles: TitlesByChannel,
    pub(crate) feeds: Feeds,
    pub(crate) claims: Arc<Claims>,
    pub(crate) clock: Arc<WallClock>,
    pub(crate) workers: Workers,
}

impl Sources {
    /// A channel's thread that is stuck never closes its sources. This frees the ports and files of those that the channel
    /// opened `before` then.
    pub fn release(&self, channel: &str, before: Instant) {
        self.feeds.release(channel, before);
        self.claims.release(channel, before);
    }

    pub fn new(
        devices: Arc<Devices>,
        measures: Arc<Measures>,
        claims: Arc<Claims>,
        clock: Arc<WallClock>,
        workers: Workers,
    ) -> Self {
        let (router, browser, titles, feeds) = Default::default();
        Self { devices, measures, router, browser, titles, feeds, claims, clock, workers }
    }
}
