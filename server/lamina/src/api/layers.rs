use axum::Json;
use axum::extract::State;
use lamina_model::settings::{Cue, Layer, Seek, patched};
use lamina_model::status::{CueReport, LayerReport};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::extract::{Body, LayerPath, Names};
use super::{App, EmptyReply, PutReply, Reply, no_content, put_reply};

pub const READ_ONLY: &[&str] = &["number", "status"];

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_layers))
        .routes(routes!(get_layer, put_layer, patch_layer, delete_layer))
        .routes(routes!(get_cue, put_cue, delete_cue))
        .routes(routes!(take))
        .routes(routes!(pause))
        .routes(routes!(resume))
        .routes(routes!(seek))
}

/// List layers
///
/// The farthest first.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers", responses((status = OK, body = Vec<LayerReport>)))]
async fn list_layers(State(app): State<App>, Names(name): Names<String>) -> Reply<Vec<LayerReport>> {
    app.on_channel(name, |channel| Ok(Json(channel.report()?.layers.into_values().collect()))).await
}

/// Read a layer
///
/// Its settings with the defaults filled in, and its status.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}", responses((status = OK, body = LayerReport)))]
async fn get_layer(State(app): State<App>, LayerPath(name, number): LayerPath) -> Reply<LayerReport> {
    app.on_channel(name, move |channel| channel.layer(number)).await.map(Json)
}

/// Put a source on air
///
/// Makes or replaces the layer, and starts its source from the beginning. A file is opened and prerolled
/// before the reply, and `status.applied_frame` is the first frame that shows it.
#[utoipa::path(put, path = "/v1/channels/{channel}/layers/{layer}",
    request_body(content = Layer, example = json!({"source": {"type": "file", "path": "news/open.mp4", "loop": true}})),
    responses((status = CREATED, body = LayerReport), (status = OK, body = LayerReport)))]
async fn put_layer(
    State(app): State<App>,
    LayerPath(name, number): LayerPath,
    body: Body,
) -> PutReply<LayerReport> {
    let layer = body.without(READ_ONLY).parse()?;
    app.on_channel(name, move |channel| channel.put_layer(number, layer)).await.map(put_reply)
}

/// Change a layer
///
/// A JSON merge patch: null restores a default, and a source whose `type` changes is replaced whole.
/// A file plays on from where it is, unless its `path` changes.
#[utoipa::path(patch, path = "/v1/channels/{channel}/layers/{layer}",
    request_body(content = Object, example = json!({"opacity": 0.5, "rect": {"x": 0.1}})),
    responses((status = OK, body = LayerReport)))]
async fn patch_layer(
    State(app): State<App>,
    LayerPath(name, number): LayerPath,
    body: Body,
) -> Reply<LayerReport> {
    let patch = body.without(READ_ONLY).0;
    app.on_channel(name, move |channel| channel.change_layer(number, |old| patched(old, patch)))
        .await
        .map(Json)
}

/// Remove a layer
///
/// With whatever is cued on it.
#[utoipa::path(delete, path = "/v1/channels/{channel}/layers/{layer}", responses((status = NO_CONTENT)))]
async fn delete_layer(State(app): State<App>, LayerPath(name, number): LayerPath) -> EmptyReply {
    app.on_channel(name, move |channel| channel.delete_layer(number)).await.map(no_content)
}

/// Read the cue
///
/// What the next take will put on air.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/next", responses((status = OK, body = CueReport)))]
async fn get_cue(State(app): State<App>, LayerPath(name, number): LayerPath) -> Reply<CueReport> {
    app.on_channel(name, move |channel| channel.cued(number)).await.map(Json)
}

/// Cue a source
///
/// Opens and prerolls it without touching what is on air. A layer that does not exist is made, empty.
#[utoipa::path(put, path = "/v1/channels/{channel}/layers/{layer}/next",
    request_body(content = Cue, example = json!({"source": {"type": "file", "path": "news/story.mp4"}, "volume_db": -3})),
    responses((status = CREATED, body = CueReport), (status = OK, body = CueReport)))]
async fn put_cue(
    State(app): State<App>,
    LayerPath(name, number): LayerPath,
    body: Body,
) -> PutReply<CueReport> {
    let cue = body.without(READ_ONLY).parse()?;
    app.on_channel(name, move |channel| channel.cue(number, cue)).await.map(put_reply)
}

/// Drop the cue
///
/// What is on air plays on.
#[utoipa::path(delete, path = "/v1/channels/{channel}/layers/{layer}/next", responses((status = NO_CONTENT)))]
async fn delete_cue(State(app): State<App>, LayerPath(name, number): LayerPath) -> EmptyReply {
    app.on_channel(name, move |channel| channel.uncue(number)).await.map(no_content)
}

/// Take the cue
///
/// Puts it on air on the next frame. Settings that the cue does not name are kept.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/take", responses((status = OK, body = LayerReport)))]
async fn take(State(app): State<App>, LayerPath(name, number): LayerPath, body: Body) -> Reply<LayerReport> {
    body.refuse_fields()?;
    app.on_channel(name, move |channel| channel.take(number)).await.map(Json)
}

/// Pause
///
/// Holds the frame that is on air, in silence.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/pause", responses((status = OK, body = LayerReport)))]
async fn pause(State(app): State<App>, LayerPath(name, number): LayerPath, body: Body) -> Reply<LayerReport> {
    body.refuse_fields()?;
    app.on_channel(name, move |channel| channel.pause(number)).await.map(Json)
}

/// Resume
///
/// Goes on from where the pause began, or from where a seek has put it.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/resume", responses((status = OK, body = LayerReport)))]
async fn resume(
    State(app): State<App>,
    LayerPath(name, number): LayerPath,
    body: Body,
) -> Reply<LayerReport> {
    body.refuse_fields()?;
    app.on_channel(name, move |channel| channel.resume(number)).await.map(Json)
}

/// Seek
///
/// Goes to the file's nearest frame. A paused layer stays paused and shows that frame.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/seek",
    request_body(content = Seek, example = json!({"position_s": 1.2})),
    responses((status = OK, body = LayerReport)))]
async fn seek(State(app): State<App>, LayerPath(name, number): LayerPath, body: Body) -> Reply<LayerReport> {
    let Seek { position_s } = body.parse()?;
    app.on_channel(name, move |channel| channel.seek(number, position_s)).await.map(Json)
}
