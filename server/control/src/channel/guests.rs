//! A channel's guests. Each has a bus of their name, which leaves out their own voice.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_edits::{Condition, Patch};
use lamina_model::Error;
use lamina_model::settings::{Bus, Fields, Gallery, Guest};
use lamina_model::status::GuestReport;
use serde_json::{Map, Value, json};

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

fn usual_bus(name: &str) -> Value {
    json!({"layout": "stereo", "exclude_sources": [name]})
}

impl Channel {
    /// A change of the channel's buses may have taken it away.
    pub fn make_guest_bus(&self, name: &str) -> Result<(), Error> {
        if !self.has_bus(name) {
            self.patch_bus(name, usual_bus(name))?;
        }
        Ok(())
    }

    pub fn has_bus(&self, name: &str) -> bool {
        self.snapshot().is_ok_and(|snapshot| snapshot.settings.buses.contains_key(name))
    }

    fn patch_bus(&self, name: &str, bus: Value) -> Result<(), Error> {
        let patch = Patch::parse(Fields(Map::from_iter([("buses".into(), json!({name: bus}))])))?;
        self.patch(patch, &Condition::default()).map(drop)
    }

    /// Their bus goes too, unless it has settings of its own, or something else still takes it.
    pub fn dismiss(&self, name: &str) -> Result<(), Error> {
        self.delete_saved::<Guest>(name.into(), &Condition::default())?;
        let usual = serde_json::from_value::<Bus>(usual_bus(name)).ok();
        if self.snapshot()?.settings.buses.get(name) == usual.as_ref() {
            let _ = self.patch_bus(name, Value::Null);
        }
        Ok(())
    }
}
