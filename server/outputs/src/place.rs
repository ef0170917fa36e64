//! Where an output goes on.

use std::sync::Arc;

use lamina_common::WallClock;
use lamina_library::{Claims, Folder};
use lamina_model::settings::{Channel, Output};

use crate::permit::SendPermit;
use crate::push::uploads::Uploads;

pub(crate) struct Place<'a> {
    pub channel_name: &'a str,
    pub channel: &'a Channel,
    pub name: &'a str,
    /// The output that it replaces.
    pub before: Option<&'a Output>,
    /// No client is there to be refused, so a recording takes the next free name and waits for room.
    pub is_unattended: bool,
    pub recordings: &'a Folder,
    pub claims: &'a Arc<Claims>,
    pub uploads: &'a Arc<Uploads>,
    pub permit: &'a Arc<SendPermit>,
    pub clock: &'a WallClock,
}
