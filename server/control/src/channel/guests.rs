//! A channel's guests. Each has a bus of their name, which leaves out their own voice.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use lamina_edits::{Condition, Patch};
use lamina_model::settings::{Fields, Gallery, Guest, Invalid, Invitation, check_name};
use lamina_model::sound::MAIN_BUS;
use lamina_model::status::GuestReport;
use lamina_model::{Error, Put};
use serde_json::{Map, json};

use super::Channel;

use super::gallery::Saved;

impl Saved for Guest {
    type Report = GuestReport;

    fn report(self, name: String) -> GuestReport {
        GuestReport { name, settings: self, url: None, connected: false }
    }

    fn missing(name: &str) -> Error {
        Error::NotFound(format!("there is no guest `{name}`; invite one with PUT …/guests/{name}"))
    }

    fn all(gallery: &mut Gallery) -> &mut BTreeMap<String, Arc<Self>> {
        &mut gallery.guests
    }
}

impl Channel {
    /// For a guest who is there already, it makes a link in place of the one before.
    pub fn invite(
        &self,
        name: String,
        invitation: &Invitation,
        link: u32,
    ) -> Result<Put<GuestReport>, Error> {
        check_name("name", &name)?;
        let bus = self.snapshot()?.settings.buses.get(&name).cloned();
        if name == MAIN_BUS || bus.as_ref().is_some_and(|bus| !bus.exclude_sources.contains(&name)) {
            let reason = format!(
                "the bus `{name}` would give the guest their own voice; choose another name, or list it in that bus's exclude_sources"
            );
            return Err(Error::Conflict(Invalid::new("name", reason)));
        } else if bus.is_none() {
            let buses = json!({&name: {"layout": "stereo", "exclude_sources": [&name]}});
            self.patch(
                Patch::parse(Fields(Map::from_iter([("buses".into(), buses)])))?,
                &Condition::default(),
            )?;
        }
        let now = Timestamp::from_second(Timestamp::now().as_second() + 1).expect("the clock is sane");
        let expires = now + SignedDuration::from_secs(invitation.valid_for_s.into());
        self.put_saved(name, Guest { expires, link }, &Condition::default())
    }

    /// Their bus goes too, unless something else still takes it.
    pub fn dismiss(&self, name: &str) -> Result<(), Error> {
        self.delete_saved::<Guest>(name.into(), &Condition::default())?;
        let without = Patch::parse(Fields(Map::from_iter([("buses".into(), json!({name: null}))])))?;
        self.patch(without, &Condition::default()).map(drop).or(Ok(()))
    }
}
