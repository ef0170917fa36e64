use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Check, Invalid, parse, take_field};

/// A request's body, before it is parsed.
pub struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn parse<T: DeserializeOwned + Check>(self) -> Result<T, Invalid> {
        parse(self.0.into())
    }

    /// Takes out a field that rides along with a resource.
    pub fn take<T: DeserializeOwned + Check>(&mut self, field: &str) -> Result<Option<T>, Invalid> {
        take_field(&mut self.0, field)
    }

    /// For an action that takes none, so that nobody believes that one had an effect.
    pub fn refuse_fields(self) -> Result<(), Invalid> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |field| Err(Invalid::new(field, "unknown field; this request does not take it")))
    }

    /// Leaves out what a `GET` adds, so that its reply can be edited and sent back.
    pub fn without(mut self, read_only: &[&str]) -> Self {
        remove(&mut self.0, read_only);
        self
    }

    /// The same, for each member of a channel's `layers` or `outputs`.
    pub fn without_in(mut self, members: &str, read_only: &[&str]) -> Self {
        let members = self.0.get_mut(members).and_then(Value::as_object_mut);
        members
            .into_iter()
            .flat_map(Map::values_mut)
            .filter_map(Value::as_object_mut)
            .for_each(|member| remove(member, read_only));
        self
    }
}

fn remove(object: &mut Map<String, Value>, fields: &[&str]) {
    object.retain(|field, _| !fields.contains(&field.as_str()));
}
