//! Generates `openapi.yaml` from the handlers and the types, and adds what every route has in common:
//! its path parameters, its problem reply, and examples.

mod examples;
mod plain;

use lamina_model::settings::{Layer, NamedFeed, parse};
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::{Problem, stored};
use crate::access::is_public;

const INTRODUCTION: &str = "\
A playout and compositing server. Bodies are JSON, and every field has a default unless it is marked required.

`PUT` makes (201) or replaces (200), `PATCH` is a JSON merge patch, and `DELETE` gives 204. A resource is returned as \
its settings plus a read-only `status`, and may be sent back as it came. An unknown field is refused, and a refused \
request changes nothing. A change that is on air but could not be written to the disk succeeds, with the header \
`Lamina-Not-Stored`. Clients must accept new fields and new enum values in replies.";

/// Name, description and example.
const PARAMETERS: [(&str, &str, &str); 19] = [
    ("channel", "1 to 64 letters, digits, `-` and `_`.", "demo"),
    ("layer", "From 0. A higher number is nearer the viewer.", "10"),
    ("path", "Below its folder. It may hold slashes.", "news/open.mp4"),
    ("output", "1 to 64 letters, digits, `-` and `_`.", "main"),
    ("file", "`index.m3u8`, or a name from a playlist.", "index.m3u8"),
    ("splice", "Its `id`.", "1"),
    ("batch", "Its `id`.", "1"),
    ("item", "Its `id`.", "promo"),
    ("event", "Its `id`.", "news"),
    ("token", "Its name: 1 to 64 letters, digits, `-` and `_`.", "desk"),
    ("webhook", "Its name: 1 to 64 letters, digits, `-` and `_`.", "pager"),
    ("scene", "Its name: 1 to 64 letters, digits, `-` and `_`.", "two-box"),
    ("macro", "Its name: 1 to 64 letters, digits, `-` and `_`.", "goal"),
    ("highlight", "Its name: 1 to 64 letters, digits, `-` and `_`.", "1"),
    ("feed", "The `name` of a `whip` source.", "cam1"),
    ("guest", "Their name: 1 to 64 letters, digits, `-` and `_`.", "anna"),
    ("link", "The guest's `link`.", "7"),
    ("session", "As `Location` has given it.", "5f0c"),
    ("folder", "A bucket's name, and perhaps a folder in it.", "library/series"),
];

const CONDITIONS: [(&str, &str); 2] = [
    (
        "If-Match",
        "The `ETag` that it was read with. If its settings have changed since, the request gets 412.",
    ),
    ("If-None-Match", "With `*`, the request gets 412 if the resource exists."),
];

const TAGS_OF_OTHER_NAMES: [(&str, &str); 14] = [
    ("xmltv", "schedule"),
    ("signed-urls", "tokens"),
    ("templates", "graphic"),
    ("webhooks", "events"),
    ("buckets", "media"),
    ("whip", "cameras"),
    ("whep", "cameras"),
    ("guests", "cameras"),
    ("network-sources", "cameras"),
    ("scenes", "gallery"),
    ("switcher", "gallery"),
    ("macros", "gallery"),
    ("highlights", "gallery"),
    ("tally", "gallery"),
];

#[derive(OpenApi)]
#[openapi(components(schemas(Problem, NamedFeed)))]
struct Base;

pub fn yaml() -> String {
    as_yaml(document())
}

pub fn as_yaml(document: Value) -> String {
    yaml_serde::to_string(&marked(document)).expect("JSON is YAML").replace("\\x01", "")
}

/// YAML 1.1, which many generators read, takes `off` for false and `16:9` for a number. A control character, which is
/// taken out afterwards, has such text written in quotes.
fn marked(value: Value) -> Value {
    let mark = |text: String| {
        let is_word = ["y", "n", "yes", "no", "on", "off"].contains(&text.as_str());
        let is_figure = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '-']);
        if is_word || is_figure && !text.contains(' ') { text + "\x01" } else { text }
    };
    match value {
        Value::String(text) => mark(text).into(),
        Value::Array(values) => values.into_iter().map(marked).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (mark(name), marked(value))).collect()
        }
        other => other,
    }
}

pub fn document() -> Value {
    let generated = json!(Base::openapi().merge_from(super::routes().into_openapi()));
    // The router's star lets a parameter hold slashes; OpenAPI has no such mark.
    let mut document: Value = generated.to_string().replace("{*", "{").parse().expect("still JSON");
    document["info"] = json!({
        "title": "Lamina",
        "version": env!("CARGO_PKG_VERSION"),
        "description": INTRODUCTION,
        "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
    });
    document["servers"] = json!([{"url": "http://127.0.0.1:9400"}]);
    document["security"] = json!([{"token": []}, {}]);
    document["components"]["securitySchemes"] = json!({"token": {"type": "http", "scheme": "bearer", "description": "Needed once the server has any token."}});
    document["components"]["responses"] = json!({"Problem": {
        "description": "400: broken JSON. 401: no token, or a wrong one. 403: not allowed. 404: no such resource. \
                        409: the wrong state, past a limit, or on standby. 412: `If-Match` does not hold. 413: too large, or no room for it. \
                        422: an unknown field, a bad value, or media that cannot be played. 429: too many clients. 503: starting or stopping.",
        "content": {"application/problem+json": {
            "schema": {"$ref": "#/components/schemas/Problem"},
            "example": Problem::from(parse::<Layer>(json!({"opacity": 7})).expect_err("out of range")),
        }},
    }});
    document["components"]["headers"] = json!({"NotStored": {
        "description": "Sent only if the change has been made but is not on the disk, with the reason. A restart would lose it \
                        until the alarm `not_stored` clears. It is also sent if a recording that the change ended is not complete.",
        "schema": {"type": "string"},
        "example": "the data folder's disk is full",
    }});
    let schemas = &mut document["components"]["schemas"];
    let named_feeds = schemas["NamedFeed"]["oneOf"].as_array().cloned().expect("a union");
    schemas["Source"]["oneOf"].as_array_mut().expect("a union").extend(named_feeds);
    plain::simplify(&mut document);
    for (name, schema) in members(&mut document["components"]["schemas"]) {
        // A later release may add fields.
        let fields = schema.as_object_mut().expect("a schema");
        fields.retain(|key, value| !(key == "additionalProperties" && *value == false));
        fields.extend(examples::example(name).map(|example| ("examples".into(), json!([example]))));
    }
    for (path, item) in members(&mut document["paths"]) {
        members(item).for_each(|(method, operation)| complete(method, path, operation));
    }
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn complete(method: &str, path: &str, operation: &mut Value) {
    let mut url = format!("localhost:9400{path}");
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    for (name, description, example) in
        PARAMETERS.into_iter().filter(|(name, ..)| path.contains(&format!("{{{name}}}")))
    {
        url = url.replace(&format!("{{{name}}}"), example);
        let (schema, example) = match example.parse::<u32>() {
            Ok(number) => (json!({"type": "integer", "minimum": 0, "maximum": u32::MAX}), json!(number)),
            Err(_) => (json!({"type": "string"}), json!(example)),
        };
        parameters.push(json!({"name": name, "in": "path", "required": true, "description": description, "schema": schema, "example": example}));
    }
    let ends =
        ["{channel}", "{scene}", "{macro}", "{highlight}", "{output}", "{event}", "/schedule", "/import"];
    let is_tagged = path.contains("{layer}")
        || ends.iter().any(|end| path.ends_with(end)) && !path.starts_with("/v1/declared");
    let header = |(name, description)| json!({"name": name, "in": "header", "description": description, "schema": {"type": "string"}});
    if is_tagged && method != "get" {
        parameters.extend(CONDITIONS.map(header));
    } else if method == "put"
        && ["/v1/media/", "/v1/tokens/", "/v1/webhooks/"].iter().any(|start| path.starts_with(start))
    {
        parameters.push(header(CONDITIONS[1]));
    }
    operation["parameters"] = parameters.into();
    let tag = [
        "cameras",
        "gallery",
        "graphic",
        "layers",
        "schedule",
        "as-run",
        "outputs",
        "splices",
        "batches",
        "events",
        "recordings",
        "channels",
        "media",
        "tokens",
        "pair",
    ]
    .into_iter()
    .find(|tag| {
        TAGS_OF_OTHER_NAMES
            .iter()
            .fold(path.to_owned(), |path, (name, tag)| path.replace(name, tag))
            .contains(tag)
    });
    operation["tags"] = json!([tag.unwrap_or("system").replace("graphic", "graphics")]);

    if is_public(path) {
        operation["security"] = json!([]);
    }

    let mut curl = if method == "get" {
        format!("curl {url}")
    } else {
        format!("curl -X {} {url}", method.to_uppercase())
    };
    if let Some(body) = operation.pointer("/requestBody/content/application~1json/example") {
        curl += &format!(" -d '{body}'");
    }
    if let Some(file) = operation.pointer_mut("/requestBody/content/application~1octet-stream") {
        file["schema"] = json!({"type": "string", "format": "binary"});
        curl += if method == "put" { " -T open.mp4" } else { " --data-binary @monday.csv" };
    }
    if operation.pointer("/requestBody/content/application~1sdp").is_some() {
        curl += " -H 'Content-Type: application/sdp' --data-binary @offer.sdp";
    }
    if method == "delete" && path.ends_with("as-run") {
        curl += "?until=2027-01-01T00:00:00Z";
    }
    let description = operation["description"].as_str().expect("every route is described").replace('\n', " ");
    operation["description"] = format!("{description}\n\n```sh\n{curl}\n```").into();

    for (status, response) in members(&mut operation["responses"]) {
        response["description"] = match status.as_str() {
            "201" => "Made.",
            _ => "Done.",
        }
        .into();
        for (_, content) in response
            .get_mut("content")
            .into_iter()
            .flat_map(members)
            .filter(|(_, content)| content.get("schema").is_none())
        {
            content["schema"] = json!({"type": "string", "format": "binary"});
        }
        if is_tagged && status != "204" && !path.ends_with("/items") {
            response["headers"] = json!({"ETag": {"description": "Of the settings, not the status.", "schema": {"type": "string"}}});
        }
        if stored::is_stored(&method.to_uppercase().parse().expect("a method"), path) {
            response["headers"][stored::HEADER] = json!({"$ref": "#/components/headers/NotStored"});
        }
    }
    operation["responses"]["default"] = json!({"$ref": "#/components/responses/Problem"});
}
