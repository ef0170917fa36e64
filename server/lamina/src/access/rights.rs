//! What each role may do. It goes by a request's method and path, so a new route is guarded from the start.

use axum::http::Method;
use clap::{Args, ValueEnum};
use lamina_library::facts_name;
use lamina_model::settings::{Check, Invalid, check_name};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// A viewer reads and watches. An operator also changes what is in a channel, and the media. An admin also makes and
/// removes channels, tokens and webhooks, and imports the state.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Viewer,
    Operator,
    Admin,
}

/// What a token may do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Rights {
    #[arg(long, help = "What it may do")]
    pub role: Role,
    /// The channels that it is limited to. By default it has all, and what they share.
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub channels: Option<Vec<String>>,
}

impl Check for Rights {
    fn check(&self) -> Result<(), Invalid> {
        if self.channels.as_ref().is_some_and(Vec::is_empty) {
            return Err(Invalid::new("channels", "is empty; name some, or leave it out for all"));
        }
        self.channels.iter().flatten().try_for_each(|name| check_name("channels", name))
    }
}

/// What a route touches.
enum Reach<'a> {
    Channel(&'a str),
    /// Nothing of any channel, or only what is the caller's.
    Harmless,
    Server,
}

fn parts(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !part.is_empty()).collect()
}

/// The route, and the remote file's URL that follows it in place of a path.
fn remote_file(path: &str) -> Option<(&str, String)> {
    let route = ["/v1/media/", "/v1/media-thumbnails/"].into_iter().find(|route| path.starts_with(route))?;
    let file = percent_decode_str(&path[route.len()..]).decode_utf8_lossy();
    file.contains("://").then(|| (route, file.into()))
}

/// For the logs, since a remote file's URL may hold a secret.
pub fn shown_path(path: &str) -> String {
    let masked = |url: &str| facts_name(url).unwrap_or_else(|_| "***".into());
    remote_file(path).map_or_else(|| path.into(), |(route, url)| format!("{route}{}", masked(&url)))
}

pub fn is_public(path: &str) -> bool {
    matches!(path, "/" | "/healthz" | "/readyz" | "/openapi.yaml" | "/openapi.json")
        || path.starts_with("/console/")
}

/// Stepping a manual channel changes no setting, and may be done for every frame.
pub fn is_audited(method: &Method, path: &str) -> bool {
    !(method.is_safe()
        || is_step(path)
        || matches!(parts(path)[..], ["v1", "channels", _, "whep", ..])
        || matches!(parts(path)[..], ["v1", "signed-urls"] | ["v1", "pair", "heartbeat"]))
}

/// Whether it begins or ends a WebRTC session, which a signed URL may do too.
pub fn is_peer(path: &str) -> bool {
    matches!(
        parts(path)[..],
        ["v1", "whip", ..]
            | ["v1", "channels", _, "whep", ..]
            | ["v1", "channels", _, "guests", _, "links", ..]
    )
}

pub fn is_step(path: &str) -> bool {
    matches!(parts(path)[..], ["v1", "channels", _, "step"])
}

/// Whether it changes what a standby takes from the active server. Media files, meters and the as-run log are its own.
pub fn is_replicated(method: &Method, path: &str) -> bool {
    changes_state(method, path) || (!method.is_safe() && matches!(parts(path)[..], ["v1", "tokens", ..]))
}

pub fn changes_state(method: &Method, path: &str) -> bool {
    match parts(path)[..] {
        _ if is_peer(path) => false,
        ["v1", "channels", _, "outputs", _, "export"]
        | ["v1", "channels", _, "as-run" | "meters", ..]
        | ["v1", "channels", _, "schedule", "check"] => false,
        ["v1", "channels" | "batches" | "state" | "declared" | "webhooks", ..] => !method.is_safe(),
        ["v1", "media", ..] => method == Method::PATCH,
        _ => false,
    }
}

/// Whether its reply has no end.
pub fn is_stream(path: &str) -> bool {
    matches!(
        parts(path)[..],
        ["v1", "events"]
            | ["v1", "channels", _, "stream.ts" | "sound.wav"]
            | ["v1", "channels", _, "layers", _, "sound.wav"]
    )
}

fn needs<'a>(method: &Method, path: &'a str) -> (Role, Reach<'a>) {
    let reads = method.is_safe();
    let usual = if reads { Role::Viewer } else { Role::Operator };
    match parts(path)[..] {
        ["v1", "channels", name] if matches!(*method, Method::PUT | Method::DELETE) => {
            (Role::Admin, Reach::Channel(name))
        }
        // Bills are made from it.
        ["v1", "channels", name, "as-run"] if !reads => (Role::Admin, Reach::Channel(name)),
        ["v1", "channels", name, "whep", ..] => (Role::Viewer, Reach::Channel(name)),
        ["v1", "channels", name, "guests", _, "links", ..] => (Role::Operator, Reach::Channel(name)),
        ["v1", "channels", name, ..] => (usual, Reach::Channel(name)),
        ["v1", "whip", ..] => (Role::Operator, Reach::Server),
        // It makes the server search its network.
        ["v1", "network-sources"] => (Role::Operator, Reach::Harmless),
        // The server calls out for these, with its own credentials.
        ["v1", "buckets", ..] if reads => (Role::Operator, Reach::Harmless),
        _ if reads && remote_file(path).is_some() => (Role::Operator, Reach::Harmless),
        ["v1", "signed-urls"] => (Role::Viewer, Reach::Harmless),
        ["v1", "channels" | "as-run" | "events" | "system" | "me" | "pair"]
        | ["v1", "media" | "media-thumbnails" | "templates", ..]
            if reads =>
        {
            (usual, Reach::Harmless)
        }
        ["v1", "media" | "recordings" | "batches", ..] => (usual, Reach::Server),
        ["v1", "tokens" | "pair" | "webhooks", ..] => (Role::Admin, Reach::Server),
        _ => (if reads { Role::Viewer } else { Role::Admin }, Reach::Server),
    }
}

impl Rights {
    pub const ALL: Self = Self { role: Role::Admin, channels: None };

    pub fn has_channel(&self, name: &str) -> bool {
        self.channels.as_ref().is_none_or(|channels| channels.iter().any(|own| own == name))
    }

    fn limit(&self, refused: &str) -> String {
        format!(
            "the token is limited to the channels {}, so it cannot use {refused}",
            self.channels.as_deref().unwrap_or_default().join(", ")
        )
    }

    pub fn check_request(&self, method: &Method, path: &str) -> Result<(), String> {
        match needs(method, path) {
            (role, _) if self.role < role => {
                Err(format!("this needs the role {role:?}, and the token has {:?}", self.role).to_lowercase())
            }
            (_, Reach::Channel(name)) if !self.has_channel(name) => Err(self.limit(&format!("`{name}`"))),
            (_, Reach::Server) if self.channels.is_some() => Err(self.limit("what all channels share")),
            _ => Ok(()),
        }
    }

    /// A body can reach another channel through a route, a request in a batch, or a recording. `key` is the field that
    /// holds the value. An item of a list has none, and may be any field, since serde takes a list for an object.
    pub fn check_body(&self, key: Option<&str>, value: &Value) -> Result<(), String> {
        match value {
            // Serde also takes an enum's value as an object's one key.
            Value::Object(fields)
                if matches!(key, Some("folder") | None) && fields.contains_key("recordings") =>
            {
                self.check_body(key, &"recordings".into())
            }
            Value::Object(fields) => {
                // What is for a template means nothing here. An output or a scene may have any name.
                let is_ours = |(field, _): &(&String, _)| {
                    let is_list = matches!(key, Some("outputs" | "scenes" | "macros" | "highlights"));
                    // A replay buffer deletes only its own.
                    let is_harmless =
                        *field == "keep_s" && fields.get("type").is_some_and(|kind| kind == "replay");
                    is_list || !(is_harmless || matches!(field.as_str(), "data" | "args"))
                };
                fields.iter().filter(is_ours).try_for_each(|(key, value)| self.check_body(Some(key), value))
            }
            Value::Bool(true) | Value::Number(_)
                if matches!(key, Some("overwrite" | "keep_s")) && self.channels.is_some() =>
            {
                Err(self.limit("overwrite or keep_s, which delete recordings"))
            }
            Value::Array(items) => items.iter().try_for_each(|item| self.check_body(None, item)),
            Value::String(text) => match (key, &parts(text)[..]) {
                (Some("channel"), _) if !self.has_channel(text) => Err(self.limit(&format!("`{text}`"))),
                (Some("path") | None, ["v1", "channels", name, ..]) if !self.has_channel(name) => {
                    Err(self.limit(&format!("`{name}`")))
                }
                (Some("folder") | None, ["recordings"]) if self.channels.is_some() => {
                    Err(self.limit("recordings"))
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_route_has_its_least_role_and_keeps_a_limited_token_to_its_channels() {
        use Role::*;
        for (request, least, is_for_limited) in [
            ("GET /v1/channels", Viewer, true),
            ("GET /v1/channels/a/snapshot.png", Viewer, true),
            ("GET /v1/channels/ab", Viewer, false),
            ("GET /v1/channels/%61", Viewer, false),
            ("GET /v1/as-run", Viewer, true),
            ("GET /metrics", Viewer, false),
            ("GET /v1/state", Viewer, false),
            ("GET /v1/recordings/a.ts", Viewer, false),
            ("GET /v1/media/a.ts", Viewer, true),
            ("GET /v1/media/https%3A%2f%2Fcdn.example%2Fa.ts", Operator, true),
            ("GET /v1/media-thumbnails/s3://films/a.ts", Operator, true),
            ("GET /v1/buckets/films", Operator, true),
            ("PATCH /v1/media/a.ts", Operator, false),
            ("POST /v1/channels/a/schedule/break", Operator, true),
            ("GET /v1/webhooks", Admin, false),
            ("PUT /v1/webhooks/pager", Admin, false),
            ("POST /v1/signed-urls", Viewer, true),
            ("PUT /v1/media/a.ts", Operator, false),
            ("POST /v1/batches", Operator, false),
            ("PATCH /v1/channels/a", Operator, true),
            ("PUT /v1/channels/b/layers/1", Operator, false),
            ("DELETE /v1/channels/a", Admin, true),
            ("DELETE /v1/channels/a/as-run", Admin, true),
            ("PUT /v1/state", Admin, false),
            ("GET /v1/tokens", Admin, false),
            ("GET /v1/pair", Viewer, true),
            ("GET /v1/pair/state", Admin, false),
            ("POST /v1/something-new", Admin, false),
        ] {
            let (method, path) = request.split_once(' ').unwrap();
            let may = |role, channels| {
                Rights { role, channels }.check_request(&method.parse().unwrap(), path).is_ok()
            };
            for role in [Viewer, Operator, Admin] {
                assert_eq!(
                    [may(role, None), may(role, Some(vec!["a".into()]))],
                    [role >= least, role >= least && is_for_limited],
                    "{request} as {role:?}"
                );
            }
        }
    }

    #[test]
    fn a_remote_files_url_is_logged_without_its_secrets() {
        assert_eq!(shown_path("/v1/media/a%20b.ts"), "/v1/media/a%20b.ts");
        let shown = shown_path("/v1/media/https%3A%2F%2Fme%3Ahush%40cdn.example%2Fa.ts%3Fsig%3Dhush");
        assert!(shown.ends_with("cdn.example/a.ts") && !shown.contains("hush"), "{shown}");
    }

    #[test]
    fn a_body_cannot_reach_another_channel() {
        let rights = Rights { role: Role::Operator, channels: Some(vec!["a".into()]) };
        for body in [
            r#"{"layers": {"1": {"source": {"channel": "X"}}}}"#,
            r#"{"requests": [{"path": "//v1//channels/X/layers/1"}]}"#,
            r#"{"requests": [["DELETE", "v1/channels/X/layers/1", null, null]]}"#,
        ] {
            let may = |name| rights.check_body(None, &body.replace('X', name).parse().unwrap()).is_ok();
            assert!(may("a") && !may("b"), "{body}");
        }
        for body in [
            json!({"folder": "recordings"}),
            json!({"folder": {"recordings": null}}),
            json!({"overwrite": true}),
            json!({"keep_s": 1}),
        ] {
            assert!(rights.check_body(None, &body).is_err(), "{body}");
        }
    }
}
