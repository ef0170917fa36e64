use axum::Json;
use axum::http::StatusCode;
use lamina_model::settings::{Fields, Splice};
use lamina_model::status::SpliceReport;

use super::extract::{ChannelRef, Name, id};
use super::router::{Routes, routes};
use super::{EmptyReply, Problem, Reply, no_content};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_splices, post_splice)).routes(routes!(delete_splice))
}

/// Send an SCTE-35 cue
///
/// It goes out ahead of its frame, in every transport stream that has `scte35`. On that frame every encoder makes
/// an IDR frame, and HLS starts a segment. 409 if the frame has passed.
#[utoipa::path(post, path = "/v1/channels/{channel}/splices",
    request_body(content = Splice, example = json!({"type": "splice_out", "duration_s": 30})),
    responses((status = CREATED, body = SpliceReport)))]
async fn post_splice(channel: ChannelRef, body: Fields) -> Result<(StatusCode, Json<SpliceReport>), Problem> {
    let splice = body.parse()?;
    Ok((StatusCode::CREATED, Json(channel.run(|channel| channel.add_splice(splice)).await?)))
}

/// List pending splices
///
/// Those whose frames are still to come, in that order.
#[utoipa::path(get, path = "/v1/channels/{channel}/splices", responses((status = OK, body = Vec<SpliceReport>)))]
async fn list_splices(channel: ChannelRef) -> Reply<Vec<SpliceReport>> {
    channel.run(|channel| channel.splices()).await.map(Json)
}

/// Delete a splice
///
/// 409 once it has been sent.
#[utoipa::path(delete, path = "/v1/channels/{channel}/splices/{splice}", responses((status = NO_CONTENT)))]
async fn delete_splice(channel: ChannelRef, Name(splice): Name) -> EmptyReply {
    channel.run(move |channel| channel.delete_splice(id(&splice)?)).await.map(no_content)
}
