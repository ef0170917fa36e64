//! From a `Channel`'s spec to the API's channel document.

use std::fs;
use std::path::Path;

use kube::ResourceExt;
use kube::api::DynamicObject;
use lamina_model::settings::{ChannelDocument, parse};
use serde_json::{Value, json};

pub fn group_of(channel: &DynamicObject) -> String {
    channel.data["spec"]["group"].as_str().map_or_else(|| channel.name_any(), String::from)
}

pub fn wants_backup(channel: &DynamicObject) -> bool {
    channel.data["spec"]["redundancy"] == "backup"
}

#[derive(Clone)]
pub struct Spec {
    /// With its stream keys filled in.
    pub document: Value,
    pub format: String,
    secrets: Vec<String>,
}

impl Spec {
    /// The error says what is wrong with it.
    pub fn of(channel: &DynamicObject, stream_keys: Option<&Path>) -> Result<Self, String> {
        let (mut document, mut secrets) = (channel.data["spec"].clone(), Vec::new());
        document
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|name, _| name != "group" && name != "redundancy"));
        fill_in("", &mut document, &mut |name| {
            let is_plain = !name.starts_with('.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
            let key = stream_keys
                .filter(|_| is_plain)
                .and_then(|folder| fs::read_to_string(folder.join(name)).ok());
            let key = key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
            key.inspect(|key| secrets.push(key.clone()))
                .ok_or(format!("there is no stream key `{name}`; add it to the chart's streamKeys Secret"))
        })?;
        let mut spec = Self { document, format: String::new(), secrets };
        let parsed = parse::<ChannelDocument>(spec.document.clone())
            .map_err(|invalid| spec.scrub(&invalid.to_string()))?;
        spec.format = format_name(&json!(parsed.settings.format));
        Ok(spec)
    }

    /// A status can be read by more people than a Secret.
    pub fn scrub(&self, text: &str) -> String {
        self.secrets.iter().fold(text.into(), |text, secret| text.replace(secret, "***"))
    }
}

/// Of a format as the API writes it.
pub fn format_name(format: &Value) -> String {
    let rate = format["rate"].as_str().map_or_else(|| format["rate"].to_string(), String::from);
    format.as_str().map_or_else(|| format!("{}x{}p{rate}", format["width"], format["height"]), String::from)
}

/// Each `${NAME}` in a URL. Any other text is the user's own, and might be shown on air.
fn fill_in(
    field: &str,
    value: &mut Value,
    key: &mut impl FnMut(&str) -> Result<String, String>,
) -> Result<(), String> {
    match value {
        Value::Object(fields) => {
            // An output may have any name.
            let mut own = fields.iter_mut().filter(|(name, _)| field == "outputs" || *name != "data");
            own.try_for_each(|(field, value)| fill_in(field, value, key))
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill_in("", item, key)),
        Value::String(text) if field == "url" || field.ends_with("_url") => {
            let mut parts = text.split("${");
            let first = parts.next().unwrap_or_default().to_owned();
            *text = parts.try_fold(first, |filled, part| {
                let (name, rest) =
                    part.split_once('}').ok_or(format!("a `${{` in a {field} is not closed"))?;
                Ok::<_, String>(filled + &key(name)? + rest)
            })?;
            Ok(())
        }
        _ => Ok(()),
    }
}
