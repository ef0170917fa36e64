//! The calls that a cued template takes. It is loaded again as each leaves it, so that a take still starts it from its first frame.

use lamina_model::settings::{Action, Invoke, Play, Update};
use lamina_model::status::CueReport;

use super::layers::{LayerRequest, cue};
use super::router::{Routes, routes};
use super::{EmptyReply, ResourceReply, no_content};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(play_cued_graphic))
        .routes(routes!(stop_cued_graphic))
        .routes(routes!(next_cued_graphic))
        .routes(routes!(update_cued_graphic))
        .routes(routes!(invoke_cued_graphic))
        .routes(routes!(remove_cued_graphic))
}

/// Play a cued template
///
/// It will play as it is taken, and an OGraf graphic from this step.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/play",
    request_body(content = Option<Play>), responses((status = OK, body = CueReport)))]
async fn play_cued_graphic(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("POST", &["next", "graphic", "play"]).await.map(cue)
}

/// Stop a cued template
///
/// Once it is taken, it will wait for `play`.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/stop",
    request_body(content = Option<Action>), responses((status = OK, body = CueReport)))]
async fn stop_cued_graphic(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("POST", &["next", "graphic", "stop"]).await.map(cue)
}

/// Step a cued template on
///
/// It will be one step further as it is taken.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/next",
    request_body(content = Option<Action>), responses((status = OK, body = CueReport)))]
async fn next_cued_graphic(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("POST", &["next", "graphic", "next"]).await.map(cue)
}

/// Update a cued template
///
/// It will have this data from its first frame. Data that breaks the template's schema is refused.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/update",
    request_body(content = Update, example = json!({"data": {"name": "Ada Lovelace"}})), responses((status = OK, body = CueReport)))]
async fn update_cued_graphic(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("POST", &["next", "graphic", "update"]).await.map(cue)
}

/// Invoke a cued template's function
///
/// The call is kept in the cue's `calls`, and is made on its first frame.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/invoke",
    request_body(content = Invoke, example = json!({"name": "goal", "args": [{"team": "home"}]})), responses((status = OK, body = CueReport)))]
async fn invoke_cued_graphic(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("POST", &["next", "graphic", "invoke"]).await.map(cue)
}

/// Remove a cued template
///
/// Drops the cue, if it is a template.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/next/graphic/remove", responses((status = NO_CONTENT)))]
async fn remove_cued_graphic(request: LayerRequest) -> EmptyReply {
    request.send("POST", &["next", "graphic", "remove"]).await.map(no_content)
}
