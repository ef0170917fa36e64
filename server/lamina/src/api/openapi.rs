//! Generates `openapi.yaml` from the handlers and the types, and adds what every route has in common:
//! its path parameters, its problem reply, and examples.

use lamina_model::settings::{Channel, Cue, Layer, Output, parse};
use lamina_model::status::*;
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::Problem;

const INTRODUCTION: &str = "\
A playout and compositing server. Bodies are JSON, and every field has a default unless it is marked required.

`PUT` makes (201) or replaces (200), `PATCH` is a JSON merge patch, and `DELETE` gives 204. A resource is returned as \
its settings plus a read-only `status`, and may be sent back as it came. An unknown field is refused, and a refused \
request changes nothing. Clients must accept new fields and new enum values in replies.";

/// Name, description and example.
const PARAMETERS: [(&str, &str, &str); 9] = [
    ("channel", "1 to 64 letters, digits, `-` and `_`.", "demo"),
    ("layer", "From 0. A higher number is nearer the viewer.", "10"),
    ("path", "Below its folder. It may hold slashes.", "news/open.mp4"),
    ("output", "1 to 64 letters, digits, `-` and `_`.", "main"),
    ("file", "`index.m3u8`, or a name from a playlist.", "index.m3u8"),
    ("splice", "Its `id`.", "1"),
    ("batch", "Its `id`.", "1"),
    ("item", "Its `id`.", "promo"),
    ("event", "Its `id`.", "news"),
];

const CONDITIONS: [(&str, &str); 2] = [
    (
        "If-Match",
        "The `ETag` that it was read with. If its settings have changed since, the request gets 412.",
    ),
    ("If-None-Match", "With `*`, the request gets 412 if the resource exists."),
];

#[derive(OpenApi)]
#[openapi(components(schemas(Problem)))]
struct Base;

pub fn yaml() -> String {
    yaml_serde::to_string(&document()).expect("JSON is YAML")
}

fn document() -> Value {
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
    document["components"]["responses"] = json!({"Problem": {
        "description": "400: broken JSON. 404: no such resource. 409: the wrong state. 412: `If-Match` does not hold. 413: too large. \
                        422: an unknown field, a bad value, or media that cannot be played. 503: still starting.",
        "content": {"application/problem+json": {
            "schema": {"$ref": "#/components/schemas/Problem"},
            "example": Problem::from(parse::<Layer>(json!({"opacity": 7})).expect_err("out of range")),
        }},
    }});
    for (name, schema) in members(&mut document["components"]["schemas"]) {
        // Replies extend these types with `allOf`, which closed objects would contradict.
        let fields = schema.as_object_mut().expect("a schema");
        fields.retain(|key, value| !(key == "additionalProperties" && *value == false));
        fields.extend(example(name).map(|example| ("examples".into(), json!([example]))));
    }
    spell_keys_as_text(&mut document);
    for (path, item) in members(&mut document["paths"]) {
        members(item).for_each(|(method, operation)| complete(method, path, operation));
    }
    document
}

/// Maps by layer number are described with integer keys, which JSON does not have.
fn spell_keys_as_text(value: &mut Value) {
    if value.pointer("/propertyNames/type").is_some_and(|kind| kind == "integer") {
        value["propertyNames"] = json!({"type": "string", "pattern": "^[0-9]+$"});
    }
    members(value).for_each(|(_, member)| spell_keys_as_text(member));
    value.as_array_mut().into_iter().flatten().for_each(spell_keys_as_text);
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
    let ends = ["{channel}", "{output}", "{event}", "/schedule", "/import"];
    let is_tagged = path.contains("{layer}") || ends.iter().any(|end| path.ends_with(end));
    if is_tagged && method != "get" {
        let header = |(name, description)| json!({"name": name, "in": "header", "description": description, "schema": {"type": "string"}});
        parameters.extend(CONDITIONS.map(header));
    }
    operation["parameters"] = parameters.into();
    let tag = [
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
    ]
    .into_iter()
    .find(|tag| path.replace("xmltv", "schedule").contains(tag));
    operation["tags"] = json!([tag.unwrap_or("system")]);

    let mut curl = if method == "get" {
        format!("curl {url}")
    } else {
        format!("curl -X {} {url}", method.to_uppercase())
    };
    if let Some(body) = operation.pointer("/requestBody/content/application~1json/example") {
        curl += &format!(" -d '{body}'");
    }
    if operation.pointer("/requestBody/content/application~1octet-stream").is_some() {
        curl += " -T open.mp4";
    }
    if operation.pointer("/requestBody/content/text~1plain").is_some() {
        curl += " --data-binary @monday.csv";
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
        if is_tagged && status != "204" && !path.ends_with("/items") {
            response["headers"] = json!({"ETag": {"description": "Of the settings, not the status.", "schema": {"type": "string"}}});
        }
    }
    operation["responses"]["default"] = json!({"$ref": "#/components/responses/Problem"});
}

/// Made from the real types, so that they cannot go stale.
fn example(schema: &str) -> Option<Value> {
    let source = json!({"source": {"type": "file", "path": "news/open.mp4", "loop": true}});
    let playing = SourceStatus {
        state: LayerState::Playing,
        position_s: Some(1.2),
        duration_s: Some(30.0),
        starved_frames: Some(0),
        decoding: Some(DecodePath::Nvdec),
        ..SourceStatus::default()
    };
    let kernel_ms = [("combine_8".into(), 0.02), ("upload".into(), 0.07), ("download".into(), 0.07)].into();
    let status = ChannelStatus {
        frame: 1500,
        late_frames: 0,
        device: "gpu:0".into(),
        viewers: 1,
        schedule: None,
        kernel_ms,
        error: None,
    };
    Some(match schema {
        "ChannelStatus" => json!(status),
        "ChannelReport" => {
            let settings = parse::<Channel>(json!({"epoch": "2027-01-01T06:00:00Z"})).ok()?.filled_in();
            json!(ChannelReport {
                name: "demo".into(),
                settings,
                layers: [].into(),
                outputs: [].into(),
                status
            })
        }
        "LayerReport" => {
            let status = LayerStatus {
                applied_frame: 1440,
                cued: false,
                transition: None,
                tweening: Vec::new(),
                source: playing,
            };
            json!(LayerReport { number: 10, settings: parse(source).ok()?, next: None, status })
        }
        "CueReport" => {
            let status = SourceStatus { state: LayerState::Paused, position_s: Some(0.0), ..playing };
            json!(CueReport { settings: parse::<Cue>(source).ok()?, status })
        }
        "OutputReport" => {
            let settings = parse::<Output>(json!({"type": "stream", "url": "udp://127.0.0.1:5000"})).ok()?;
            let status = OutputStatus {
                state: OutputState::Running,
                bytes_sent: 1_316_000,
                ..OutputStatus::default()
            };
            json!(OutputReport { name: "main".into(), settings, status })
        }
        "MediaReport" => {
            let video = VideoFacts {
                codec: "h264".into(),
                width: 1920,
                height: 1080,
                rate: "25".parse().ok(),
                interlaced: false,
                alpha: false,
                transfer: Default::default(),
            };
            let audio = AudioFacts {
                codec: "aac".into(),
                channels: 2,
                sample_rate: 48_000,
                language: Some("eng".into()),
            };
            json!(MediaReport {
                path: "news/open.mp4".into(),
                size_bytes: 30_000_000,
                modified: "2027-01-01T06:00:00Z".parse().ok()?,
                facts: MediaFacts {
                    duration_s: Some(30.0),
                    video: Some(video),
                    audio: vec![audio],
                    error: None
                },
                thumbnail: Some("/v1/media-thumbnails/news/open.mp4".into()),
            })
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_file_is_current() {
        let is_current = include_str!("../../../../openapi.yaml") == super::yaml();
        assert!(is_current, "openapi.yaml is stale; run `make openapi`");
    }

    #[test]
    fn every_reference_leads_somewhere() {
        let document = super::document();
        for rest in document.to_string().split("\"$ref\":\"#").skip(1) {
            let pointer = &rest[..rest.find('"').unwrap()];
            assert!(document.pointer(pointer).is_some(), "{pointer}");
        }
    }
}
