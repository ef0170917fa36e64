use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use lamina_control::Edited;
use lamina_edits::{Condition, parse_edit};
use lamina_model::settings::{Cue, Fields, Jog, Layer, Seek, Transition, Tween};
use lamina_model::status::{CueReport, LayerReport};
use utoipa::ToSchema;

use super::extract::{ChannelRef, Number};
use super::router::{Routes, routes};
use super::{App, EmptyReply, Problem, Reply, Resource, ResourceReply, no_content};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_layers))
        .routes(routes!(get_layer, put_layer, patch_layer, delete_layer))
        .routes(routes!(get_cue, put_cue, delete_cue))
        .routes(routes!(take))
        .routes(routes!(pause))
        .routes(routes!(resume))
        .routes(routes!(seek))
        .routes(routes!(jog))
}

/// A layer, and how to bring it on.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct LayerPut {
    #[serde(flatten)]
    layer: Layer,
    transition: Option<Transition>,
}

/// Any of a layer's fields, and how to get there.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct LayerPatch {
    tween: Option<Tween>,
    /// Only with a change of source.
    transition: Option<Transition>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct LayerRemoval {
    transition: Option<Transition>,
}

/// All that a request to change a layer brings.
pub struct LayerRequest(ChannelRef, Number, Condition, Fields);

impl FromRequest<App> for LayerRequest {
    type Rejection = axum::response::Response;

    async fn from_request(request: Request, app: &App) -> Result<Self, Self::Rejection> {
        let (channel, number, condition, body) =
            <(ChannelRef, Number, Condition, Fields)>::from_request(request, app).await?;
        Ok(Self(channel, number, condition, body))
    }
}

impl LayerRequest {
    pub async fn send(self, method: &str, action: &[&str]) -> Result<(StatusCode, Edited), Problem> {
        let Self(channel, Number(number), condition, body) = self;
        let edit = parse_edit(method, &[&["layers", &number.to_string()], action].concat(), body)?;
        channel.edit(edit, condition).await
    }
}

pub fn layer((status, edited): (StatusCode, Edited)) -> Resource<LayerReport> {
    Resource(status, edited.layer.expect("the edit keeps the layer"))
}

pub fn cue(edited: (StatusCode, Edited)) -> Resource<CueReport> {
    let Resource(status, layer) = layer(edited);
    Resource(status, *layer.next.expect("just cued"))
}

/// List layers
///
/// The farthest first.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers", responses((status = OK, body = Vec<LayerReport>)))]
async fn list_layers(channel: ChannelRef) -> Reply<Vec<LayerReport>> {
    channel.run(|channel| Ok(Json(channel.report()?.layers.into_values().collect()))).await
}

/// Read a layer
///
/// Its settings with the defaults filled in, and its status.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}", responses((status = OK, body = LayerReport)))]
async fn get_layer(channel: ChannelRef, Number(number): Number) -> ResourceReply<LayerReport> {
    channel.run(move |channel| channel.layer(number)).await.map(Resource::ok)
}

/// Put a source on air
///
/// Makes or replaces the layer, and starts its source from the beginning. A file is opened and prerolled
/// before the reply, and `status.applied_frame` is the first frame that shows it.
#[utoipa::path(put, path = "/v1/channels/{channel}/layers/{layer}",
    request_body(content = LayerPut, example = json!({"source": {"type": "file", "path": "news/open.mp4", "loop": true}, "transition": {"type": "mix", "frames": 25}})),
    responses((status = CREATED, body = LayerReport), (status = OK, body = LayerReport)))]
async fn put_layer(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("PUT", &[]).await.map(layer)
}

/// Change a layer
///
/// A JSON merge patch: null restores a default, and a source whose `type` changes is replaced whole.
/// A file plays on from where it is, unless its `path` changes.
#[utoipa::path(patch, path = "/v1/channels/{channel}/layers/{layer}",
    request_body(content = LayerPatch, example = json!({"opacity": 0.5, "rect": {"x": 0.1}, "tween": {"frames": 25, "easing": "ease_in_out"}})),
    responses((status = OK, body = LayerReport)))]
async fn patch_layer(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("PATCH", &[]).await.map(layer)
}

/// Remove a layer
///
/// With whatever is cued on it. It is gone from the API at once, even if a `transition` is still taking it off air.
#[utoipa::path(delete, path = "/v1/channels/{channel}/layers/{layer}",
    request_body(content = Option<LayerRemoval>, example = json!({"transition": {"type": "mix", "frames": 12}})),
    responses((status = NO_CONTENT)))]
async fn delete_layer(request: LayerRequest) -> EmptyReply {
    request.send("DELETE", &[]).await.map(no_content)
}

/// Read the cue
///
/// What the next take will put on air.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/next", responses((status = OK, body = CueReport)))]
async fn get_cue(channel: ChannelRef, Number(number): Number) -> ResourceReply<CueReport> {
    channel.run(move |channel| channel.cued(number)).await.map(Resource::ok)
}

/// Cue a source
///
/// Opens and prerolls it without touching what is on air. A layer that does not exist is made, empty.
#[utoipa::path(put, path = "/v1/channels/{channel}/layers/{layer}/next",
    request_body(content = Cue, example = json!({"source": {"type": "file", "path": "news/story.mp4"}, "volume_db": -3})),
    responses((status = CREATED, body = CueReport), (status = OK, body = CueReport)))]
async fn put_cue(request: LayerRequest) -> ResourceReply<CueReport> {
    request.send("PUT", &["next"]).await.map(cue)
}

/// Drop the cue
///
/// What is on air plays on.
#[utoipa::path(delete, path = "/v1/channels/{channel}/layers/{layer}/next", responses((status = NO_CONTENT)))]
async fn delete_cue(request: LayerRequest) -> EmptyReply {
    request.send("DELETE", &["next"]).await.map(no_content)
}

/// Take the cue
///
/// Puts it on air from the next frame, by its transition. Settings that the cue does not name are kept.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/take", responses((status = OK, body = LayerReport)))]
async fn take(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["take"]).await.map(layer)
}

/// Pause
///
/// Holds the frame that is on air, in silence.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/pause", responses((status = OK, body = LayerReport)))]
async fn pause(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["pause"]).await.map(layer)
}

/// Resume
///
/// Goes on from where the pause began, or from where a seek has put it.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/resume", responses((status = OK, body = LayerReport)))]
async fn resume(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["resume"]).await.map(layer)
}

/// Seek
///
/// Goes to the file's nearest frame. A paused layer stays paused and shows that frame.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/seek",
    request_body(content = Seek, example = json!({"position_s": 1.2})),
    responses((status = OK, body = LayerReport)))]
async fn seek(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["seek"]).await.map(layer)
}

/// Step a replay
///
/// Pauses it, and moves it by so many of the camera's pictures. `resume` plays on from there.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/jog",
    request_body(content = Jog, example = json!({"frames": -1})),
    responses((status = OK, body = LayerReport)))]
async fn jog(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["jog"]).await.map(layer)
}
