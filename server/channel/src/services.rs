//! What a channel is given as it starts. Each of its parts gets only those that it uses.

use std::sync::Arc;

use lamina_common::{WallClock, Workers};
use lamina_edits::Preparer;
use lamina_store::Store;

use crate::events::Events;
use crate::revisions::Revisions;
use crate::watchdog::Watchdogs;

#[derive(Clone)]
pub struct Services {
    pub preparer: Arc<Preparer>,
    pub store: Arc<Store>,
    pub clock: Arc<WallClock>,
    pub events: Arc<Events>,
    pub revisions: Arc<Revisions>,
    pub workers: Workers,
    pub watchdogs: Arc<Watchdogs>,
}
