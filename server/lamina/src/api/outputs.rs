use axum::Json;
use axum::extract::State;
use lamina_model::settings::{Output, patched};
use lamina_model::status::OutputReport;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::extract::{Body, Names};
use super::{App, EmptyReply, PutReply, Reply, no_content, put_reply};

pub const READ_ONLY: &[&str] = &["name", "status"];

type OutputPath = Names<(String, String)>;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_outputs)).routes(routes!(
        get_output,
        put_output,
        patch_output,
        delete_output
    ))
}

/// List outputs
///
/// By name.
#[utoipa::path(get, path = "/v1/channels/{channel}/outputs", responses((status = OK, body = Vec<OutputReport>)))]
async fn list_outputs(State(app): State<App>, Names(name): Names<String>) -> Reply<Vec<OutputReport>> {
    app.on_channel(name, |channel| Ok(Json(channel.report()?.outputs.into_values().collect()))).await
}

/// Read an output
///
/// Its settings, and what it has sent and dropped.
#[utoipa::path(get, path = "/v1/channels/{channel}/outputs/{output}", responses((status = OK, body = OutputReport)))]
async fn get_output(State(app): State<App>, Names((name, output)): OutputPath) -> Reply<OutputReport> {
    app.on_channel(name, move |channel| channel.output(&output)).await.map(Json)
}

/// Start a stream or a recording
///
/// Makes or replaces the output from the next frame on. One with the same settings runs on undisturbed.
/// A stream is accepted at once, and keeps trying. A file that exists is never overwritten.
#[utoipa::path(put, path = "/v1/channels/{channel}/outputs/{output}",
    request_body(content = Output, example = json!({"type": "stream", "url": "udp://127.0.0.1:5000", "video": {"bitrate": 8000000}})),
    responses((status = CREATED, body = OutputReport), (status = OK, body = OutputReport)))]
async fn put_output(
    State(app): State<App>,
    Names((name, output)): OutputPath,
    body: Body,
) -> PutReply<OutputReport> {
    let settings = body.without(READ_ONLY).parse()?;
    app.on_channel(name, move |channel| channel.put_output(&output, settings)).await.map(put_reply)
}

/// Change an output
///
/// A JSON merge patch. The output restarts, so a recording needs a new `path`.
#[utoipa::path(patch, path = "/v1/channels/{channel}/outputs/{output}",
    request_body(content = Object, example = json!({"video": {"bitrate": 4000000}})),
    responses((status = OK, body = OutputReport)))]
async fn patch_output(
    State(app): State<App>,
    Names((name, output)): OutputPath,
    body: Body,
) -> Reply<OutputReport> {
    let patch = body.without(READ_ONLY).0;
    app.on_channel(name, move |channel| channel.change_output(&output, |old| patched(old, patch)))
        .await
        .map(Json)
}

/// Stop an output
///
/// A recording is complete when this answers.
#[utoipa::path(delete, path = "/v1/channels/{channel}/outputs/{output}", responses((status = NO_CONTENT)))]
async fn delete_output(State(app): State<App>, Names((name, output)): OutputPath) -> EmptyReply {
    app.on_channel(name, move |channel| channel.delete_output(&output)).await.map(no_content)
}
