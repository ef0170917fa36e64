use axum::extract::State;
use axum::http::{HeaderName, StatusCode, header};
use axum::{Extension, Json};
use lamina_model::settings::{Batch, Fields};
use lamina_model::status::{BatchReport, BatchState};

use super::extract::{ChannelRef, Name, id};
use super::router::{Routes, routes};
use super::{App, EmptyReply, Problem, Reply, no_content, put_status};
use crate::access::Caller;

type Accepted = Result<(StatusCode, [(HeaderName, String); 1], Json<BatchReport>), Problem>;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_channel_batches, post_channel_batch))
        .routes(routes!(get_channel_batch, cancel_channel_batch))
        .routes(routes!(list_batches, post_batch))
        .routes(routes!(get_batch, cancel_batch))
}

async fn accept(app: App, own: Option<String>, body: Fields) -> Accepted {
    let batch: Batch = body.parse()?;
    let report = app.run(move |station| station.add_batch(batch, own.as_deref())).await?;
    let status = put_status(report.status.state == BatchState::Pending);
    Ok((status, [(header::LOCATION, format!("/v1/batches/{}", report.id))], Json(report)))
}

/// Change several things on one frame
///
/// All of the requests land on one frame, or none does. The reply comes once all are ready: 201 if the batch is
/// now pending, and 200 if it has been applied. One whose time has passed gets 409, unless it has `apply_late`.
#[utoipa::path(post, path = "/v1/channels/{channel}/batches",
    request_body(content = Batch, example = json!({"at_frame": 500, "requests": [{"method": "POST", "path": "layers/10/take"}, {"method": "PATCH", "path": "layers/20", "body": {"opacity": 0}}]})),
    responses((status = CREATED, body = BatchReport), (status = OK, body = BatchReport)))]
async fn post_channel_batch(State(app): State<App>, Name(name): Name, body: Fields) -> Accepted {
    accept(app, Some(name), body).await
}

/// Change several channels at once
///
/// As a channel's own batch, with full paths. Channels of one rate change on the same tick.
#[utoipa::path(post, path = "/v1/batches",
    request_body(content = Batch, example = json!({"requests": [{"method": "POST", "path": "/v1/channels/north/layers/10/take"}, {"method": "POST", "path": "/v1/channels/south/layers/10/take"}]})),
    responses((status = CREATED, body = BatchReport), (status = OK, body = BatchReport)))]
async fn post_batch(State(app): State<App>, body: Fields) -> Accepted {
    accept(app, None, body).await
}

/// List a channel's pending batches
///
/// In the order that they were accepted, with those that it shares with other channels.
#[utoipa::path(get, path = "/v1/channels/{channel}/batches", responses((status = OK, body = Vec<BatchReport>)))]
async fn list_channel_batches(State(app): State<App>, Name(name): Name) -> Reply<Vec<BatchReport>> {
    app.run(move |station| station.channel(&name).map(|_| Json(station.batches.pending(Some(&name))))).await
}

/// List pending batches
///
/// In the order that they were accepted.
#[utoipa::path(get, path = "/v1/batches", responses((status = OK, body = Vec<BatchReport>)))]
async fn list_batches(State(app): State<App>) -> Reply<Vec<BatchReport>> {
    app.run(|station| Ok(Json(station.batches.pending(None)))).await
}

/// Read a channel's batch
///
/// A pending one, or one of the last 100 that are over.
#[utoipa::path(get, path = "/v1/channels/{channel}/batches/{batch}", responses((status = OK, body = BatchReport)))]
async fn get_channel_batch(ChannelRef { app, name }: ChannelRef, Name(batch): Name) -> Reply<BatchReport> {
    app.run(move |station| station.batches.report(Some(&name), id(&batch)?)).await.map(Json)
}

/// Read a batch
///
/// A pending one, or one of the last 100 that are over.
#[utoipa::path(get, path = "/v1/batches/{batch}", responses((status = OK, body = BatchReport)))]
async fn get_batch(State(app): State<App>, Name(batch): Name) -> Reply<BatchReport> {
    app.run(move |station| station.batches.report(None, id(&batch)?)).await.map(Json)
}

/// Cancel a channel's batch
///
/// On every channel that it touches. 409 if it is no longer pending.
#[utoipa::path(delete, path = "/v1/channels/{channel}/batches/{batch}", responses((status = NO_CONTENT)))]
async fn cancel_channel_batch(
    ChannelRef { app, name }: ChannelRef,
    Extension(caller): Extension<Caller>,
    Name(batch): Name,
) -> EmptyReply {
    let batch = id(&batch)?;
    let frames = app.ready()?.batches.report(Some(&name), batch)?.status.frames;
    if !frames.keys().all(|channel| caller.rights.has_channel(channel)) {
        return Err(Problem::new(
            StatusCode::FORBIDDEN,
            "the batch also changes channels that the token is not for",
        ));
    }
    app.run(move |station| station.cancel_batch(Some(&name), batch)).await.map(no_content)
}

/// Cancel a batch
///
/// 409 if it is no longer pending.
#[utoipa::path(delete, path = "/v1/batches/{batch}", responses((status = NO_CONTENT)))]
async fn cancel_batch(State(app): State<App>, Name(batch): Name) -> EmptyReply {
    app.run(move |station| station.cancel_batch(None, id(&batch)?)).await.map(no_content)
}
