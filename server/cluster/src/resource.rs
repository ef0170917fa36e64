//! The `Channel` resource's definition, made from the API's own schemas.
//!
//! Kubernetes takes only schemas with no references, and one type for each field. So a choice of objects becomes one with
//! all their fields, and what cannot be said that way is left open, for the server to judge.

use kube::api::{ApiResource, GroupVersionKind};
use serde_json::{Map, Value, json};

const GROUP: &str = "lamina.dev";
const VERSION: &str = "v1";
/// So that the definition stays within what `kubectl apply` can take.
const DESCRIBED_DEPTH: usize = 3;
/// With the release's name in front, it must suit a Service, and leave a StatefulSet room for its hash.
const NAME: &str = "^[a-z0-9]([a-z0-9-]{0,28}[a-z0-9])?$";

pub(crate) fn channels() -> ApiResource {
    ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(GROUP, VERSION, "Channel"), "channels")
}

/// `schemas` are those of `openapi.yaml`.
pub fn definition(schemas: &Value) -> Value {
    let mut spec = Converter { schemas, within: Vec::new() }.convert(&schemas["ChannelDocument"], 0);
    spec["description"] = "The API's channel document, and where it runs.".into();
    spec["properties"]["group"] = json!({"type": "string", "pattern": NAME,
        "description": "Channels of one group share a pod and its GPU, and can route each other. By default, its own name."});
    spec["properties"]["redundancy"] = json!({"type": "string", "enum": ["none", "backup"],
        "description": "With backup, its whole group runs twice, and a Lease chooses the active pod."});
    let text = json!({"type": "string"});
    let condition = json!({"type": "object", "required": ["type", "status"], "properties": {
        "type": text, "status": text, "reason": text, "message": text,
        "observedGeneration": {"type": "integer"}, "lastTransitionTime": {"type": "string", "format": "date-time"}}});
    let status = json!({"type": "object", "properties": {
        "format": text, "service": text, "pod": text, "node": text, "state": text, "alarms": text, "backup": text,
        "conditions": {"type": "array", "items": condition, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"]}}});
    let columns = [
        ("Format", ".status.format"),
        ("Pod", ".status.pod"),
        ("Node", ".status.node"),
        ("State", ".status.state"),
        ("Alarms", ".status.alarms"),
        ("Backup", ".status.backup"),
        ("Applied", ".status.conditions[?(@.type==\"Applied\")].status"),
    ];
    let rule = json!({"rule": format!("self.metadata.name.matches('{NAME}')"), "message": "a channel's name is 1 to 30 small letters, digits and -"});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("channels.{GROUP}")},
        "spec": {
            "group": GROUP,
            "scope": "Namespaced",
            "names": {"kind": "Channel", "plural": "channels", "singular": "channel"},
            "versions": [{
                "name": VERSION,
                "served": true,
                "storage": true,
                "subresources": {"status": {}},
                "additionalPrinterColumns": columns.map(|(name, path)| json!({"name": name, "type": "string", "jsonPath": path})),
                "schema": {"openAPIV3Schema": {"type": "object", "required": ["spec"], "x-kubernetes-validations": [rule],
                    "properties": {"spec": spec, "status": status}}},
            }],
        },
    })
}

fn open() -> Value {
    json!({"x-kubernetes-preserve-unknown-fields": true})
}

struct Converter<'a> {
    schemas: &'a Value,
    /// The references that have led here.
    within: Vec<&'a str>,
}

impl<'a> Converter<'a> {
    fn convert(&mut self, schema: &'a Value, depth: usize) -> Value {
        let choices = ["oneOf", "anyOf", "allOf"].into_iter().find_map(|key| schema[key].as_array());
        let mut converted =
            if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
                // A rate is written as text, and may be given as a number too.
                if self.within.contains(&name) || name == "Rate" {
                    return open();
                }
                self.within.push(name);
                let converted = self.convert(&self.schemas[name], depth);
                self.within.pop();
                converted
            } else if let Some(choices) = choices {
                let each = choices
                    .iter()
                    .filter(|choice| choice["type"] != "null")
                    .map(|choice| self.convert(choice, depth));
                each.reduce(either).unwrap_or_else(open)
            } else {
                self.plain(schema, depth)
            };
        if let Some(description) = schema.get("description").filter(|_| depth <= DESCRIBED_DEPTH) {
            converted["description"] = description.clone();
        }
        converted
    }

    /// Without its default, which Kubernetes would write into every resource. A null is dropped, and so means that too.
    fn plain(&mut self, schema: &'a Value, depth: usize) -> Value {
        let listed = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        let [kind @ Value::String(_)] = Vec::from_iter(listed.iter().filter(|kind| *kind != "null"))[..]
        else {
            return open();
        };
        let kept = ["enum", "minimum", "maximum", "minItems", "maxItems"].into_iter();
        let mut plain = Value::from_iter(kept.filter_map(|key| Some((key, schema.get(key)?.clone()))));
        plain["type"] = kind.clone();
        match (schema["properties"].as_object(), &schema["additionalProperties"]) {
            (Some(fields), _) => {
                let fields = fields.iter().filter(|(_, field)| field["readOnly"] != true);
                plain["properties"] =
                    fields.map(|(name, field)| (name.clone(), self.convert(field, depth + 1))).collect();
            }
            (_, member @ Value::Object(_)) => plain["additionalProperties"] = self.convert(member, depth + 1),
            _ if kind == "object" => plain["x-kubernetes-preserve-unknown-fields"] = true.into(),
            _ if kind == "array" => {
                plain["items"] = self.convert(&schema["items"], depth + 1);
                // As in an audio map. In a list, Kubernetes cannot drop it.
                plain["items"]["nullable"] = true.into();
            }
            _ => {}
        }
        plain
    }
}

/// Takes all that either takes.
fn either(mut one: Value, mut other: Value) -> Value {
    let is_open = |schema: &Value| schema["x-kubernetes-preserve-unknown-fields"] == true;
    if one["type"] != other["type"] || is_open(&one) || is_open(&other) {
        return open();
    }
    let mut both = Map::new();
    for (key, own) in one.as_object_mut().into_iter().flatten() {
        let merged = match (key.as_str(), own.take(), other[key].take()) {
            (_, own, theirs) if own == theirs => own,
            ("enum", Value::Array(own), Value::Array(theirs)) => {
                own.iter().chain(theirs.iter().filter(|value| !own.contains(value))).cloned().collect()
            }
            ("properties", Value::Object(mut own), Value::Object(theirs)) => {
                for (name, field) in theirs {
                    let merged =
                        own.get(&name).cloned().into_iter().fold(field, |field, known| either(known, field));
                    own.insert(name, merged);
                }
                own.into()
            }
            ("items" | "additionalProperties", own, theirs @ Value::Object(_)) => either(own, theirs),
            ("properties" | "additionalProperties", ..) => return open(),
            _ => continue,
        };
        both.insert(key.clone(), merged);
    }
    both.into()
}
