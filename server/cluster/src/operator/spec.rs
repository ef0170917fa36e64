//! From a `Channel`'s spec to the API's channel document.

use std::fs;
use std::path::Path;

use kube::ResourceExt;
use kube::api::DynamicObject;
use lamina_model::settings::{ChannelDocument, StreamUrl, parse};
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
            *text = filled_url(field, text, key)?;
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Its keys are marked as secrets, unless the server masks them anyway: an earlier release knows no marks.
fn filled_url(
    field: &str,
    text: &str,
    key: &mut impl FnMut(&str) -> Result<String, String>,
) -> Result<String, String> {
    let mut parts = text.split("${");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    let mut marked = plain.clone();
    for part in parts {
        let (name, rest) = part.split_once('}').ok_or(format!("a `${{` in a {field} is not closed"))?;
        let key = key(name)?;
        // A key may be the whole URL, whose scheme must stay.
        let scheme_len = key.find("://").filter(|_| plain.is_empty()).map_or(0, |at| at + "://".len());
        let (scheme, secret) = key.split_at(scheme_len);
        plain.extend([&key, rest]);
        marked.extend([scheme, &StreamUrl::mark_secret(secret), rest]);
    }
    let shown = |url: &str| StreamUrl::try_from(url.to_owned()).map(|url| url.to_string());
    Ok(if shown(&plain) == shown(&marked) { plain } else { marked })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec(spec: Value, key: &str) -> Result<Spec, String> {
        let keys = tempfile::tempdir().unwrap();
        fs::write(keys.path().join("key"), format!("{key}\n")).unwrap();
        let channel = json!({"metadata": {"name": "news"}, "spec": spec});
        Spec::of(&serde_json::from_value(channel).unwrap(), Some(keys.path()))
    }

    #[test]
    fn a_stream_key_is_called_and_never_shown_wherever_it_stands() {
        for (url, key, shown) in [
            ("https://host/${key}/a.m3u8", "s3cret", "https://host/***/a.m3u8"),
            ("rtsp://${key}.example/cam", "s3cret", "rtsp://***.example/cam"),
            ("${key}", "https://host/s3cret/a.m3u8", "https://***"),
            ("rtmp://host/live/${key}", "s3cret", "rtmp://host/live/***"),
        ] {
            let spec =
                spec(json!({"layers": {"1": {"source": {"type": "stream", "url": url}}}}), key).unwrap();
            let sent: StreamUrl =
                serde_json::from_value(spec.document["layers"]["1"]["source"]["url"].clone()).unwrap();
            assert_eq!(sent.to_string(), shown);
            assert_eq!(sent.address().as_str(), url.replace("${key}", key));
        }
    }

    #[test]
    fn only_urls_are_filled_in_and_only_the_document_is_sent() {
        let text = json!({"source": {"type": "text", "text": "${key}"}});
        let output =
            |key: &str| json!({"data": {"type": "stream", "url": format!("rtmp://host/live/{key}")}});
        let given =
            json!({"group": "a", "redundancy": "backup", "layers": {"1": text}, "outputs": output("${key}")});
        let document = spec(given, "s3cret").unwrap().document;
        assert_eq!(document, json!({"layers": {"1": text}, "outputs": output("s3cret")}));
    }

    #[test]
    fn a_refusal_says_what_is_wrong_and_never_quotes_a_key() {
        for (url, words) in [
            ("rtmp://host/live/${other}", "there is no stream key `other`"),
            ("rtmp://host/live/${./key}", "there is no stream key `./key`"),
            ("rtmp://host/live/${key", "is not closed"),
            ("srt://host:1?${key}=1", "unknown option `***`"),
        ] {
            let outputs = json!({"tx": {"type": "stream", "url": url}});
            let refusal = spec(json!({"outputs": outputs}), "s3cret").err().unwrap();
            assert!(refusal.contains(words), "{refusal}");
        }
    }
}
