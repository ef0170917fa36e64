use axum::Json;
use axum::http::StatusCode;
use lamina_control::Edited;
use lamina_edits::{Condition, parse_edit};
use lamina_model::settings::{Fields, Output};
use lamina_model::status::OutputReport;

use super::extract::{ChannelRef, Name};
use super::router::{Routes, routes};
use super::{EmptyReply, Reply, Resource, ResourceReply, no_content};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_outputs)).routes(routes!(
        get_output,
        put_output,
        patch_output,
        delete_output
    ))
}

fn report((status, edited): (StatusCode, Edited)) -> Resource<OutputReport> {
    Resource(status, edited.output.expect("the edit keeps the output"))
}

/// List outputs
///
/// By name.
#[utoipa::path(get, path = "/v1/channels/{channel}/outputs", responses((status = OK, body = Vec<OutputReport>)))]
async fn list_outputs(channel: ChannelRef) -> Reply<Vec<OutputReport>> {
    channel.run(|channel| Ok(Json(channel.report()?.outputs.into_values().collect()))).await
}

/// Read an output
///
/// Its settings, and what it has sent and dropped.
#[utoipa::path(get, path = "/v1/channels/{channel}/outputs/{output}", responses((status = OK, body = OutputReport)))]
async fn get_output(channel: ChannelRef, Name(output): Name) -> ResourceReply<OutputReport> {
    channel.run(move |channel| channel.output(&output)).await.map(Resource::ok)
}

/// Start a stream or a recording
///
/// Makes or replaces the output from the next frame on. One with the same settings runs on undisturbed.
/// A stream is accepted at once, and keeps trying. A file that exists is never overwritten.
#[utoipa::path(put, path = "/v1/channels/{channel}/outputs/{output}",
    request_body(content = Output, example = json!({"type": "stream", "url": "udp://127.0.0.1:5000", "video": {"bitrate": 8000000}})),
    responses((status = CREATED, body = OutputReport), (status = OK, body = OutputReport)))]
async fn put_output(
    channel: ChannelRef,
    Name(output): Name,
    condition: Condition,
    body: Fields,
) -> ResourceReply<OutputReport> {
    channel.edit(parse_edit("PUT", &["outputs", &output], body)?, condition).await.map(report)
}

/// Change an output
///
/// A JSON merge patch. The output restarts, and a recording goes on under the next free name.
/// `{"enabled": false}` switches it off, and keeps its settings.
#[utoipa::path(patch, path = "/v1/channels/{channel}/outputs/{output}",
    request_body(content = Object, example = json!({"video": {"bitrate": 4000000}})),
    responses((status = OK, body = OutputReport)))]
async fn patch_output(
    channel: ChannelRef,
    Name(output): Name,
    condition: Condition,
    body: Fields,
) -> ResourceReply<OutputReport> {
    channel.edit(parse_edit("PATCH", &["outputs", &output], body)?, condition).await.map(report)
}

/// Stop an output
///
/// A recording is complete when this answers.
#[utoipa::path(delete, path = "/v1/channels/{channel}/outputs/{output}", responses((status = NO_CONTENT)))]
async fn delete_output(
    channel: ChannelRef,
    Name(output): Name,
    condition: Condition,
    body: Fields,
) -> EmptyReply {
    channel.edit(parse_edit("DELETE", &["outputs", &output], body)?, condition).await.map(no_content)
}
