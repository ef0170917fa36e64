//! Marks in replay buffers, and clips from them.

use axum::Json;
use axum::http::StatusCode;
use lamina_model::settings::{Fields, Highlight, MarkIn, MarkOut, ReplayExport};
use lamina_model::status::{HighlightReport, RecordingReport};

use super::extract::{ChannelRef, Name};
use super::problem::Problem;
use super::router::{Routes, routes};
use super::saved::{self, Change};
use super::{EmptyReply, Reply, ResourceReply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_highlights, mark_in))
        .routes(routes!(get_highlight, put_highlight, patch_highlight, delete_highlight))
        .routes(routes!(mark_out))
        .routes(routes!(export_replay))
}

/// Mark in
///
/// Makes a highlight that begins now, or `back_s` earlier. It is named by the next number.
#[utoipa::path(post, path = "/v1/channels/{channel}/highlights",
    request_body(content = MarkIn, example = json!({"channel": "cam1", "back_s": 8, "out": true, "title": "First goal"})),
    responses((status = CREATED, body = HighlightReport)))]
async fn mark_in(ChannelRef { app, name }: ChannelRef, body: Fields) -> ResourceReply<HighlightReport> {
    let mark = body.parse()?;
    app.run(move |station| station.mark_in(&name, mark)).await.map(saved::resource)
}

/// Mark out
///
/// Ends the highlight now, or `back_s` earlier.
#[utoipa::path(post, path = "/v1/channels/{channel}/highlights/{highlight}/out",
    request_body(content = Option<MarkOut>, example = json!({"back_s": 1})),
    responses((status = OK, body = HighlightReport)))]
async fn mark_out(
    ChannelRef { app, name }: ChannelRef,
    Name(own): Name,
    body: Fields,
) -> ResourceReply<HighlightReport> {
    let mark = body.parse()?;
    app.run(move |station| station.mark_out(&name, own, mark)).await.map(saved::resource)
}

/// List highlights
///
/// Those that are named by numbers come first, in that order.
#[utoipa::path(get, path = "/v1/channels/{channel}/highlights", responses((status = OK, body = Vec<HighlightReport>)))]
async fn list_highlights(channel: ChannelRef) -> Reply<Vec<HighlightReport>> {
    saved::list::<Highlight>(channel).await
}

/// Read a highlight
///
/// Its `source` can be put on a layer as it is.
#[utoipa::path(get, path = "/v1/channels/{channel}/highlights/{highlight}", responses((status = OK, body = HighlightReport)))]
async fn get_highlight(channel: ChannelRef, name: Name) -> ResourceReply<HighlightReport> {
    saved::get::<Highlight>(channel, name).await
}

/// Make or replace a highlight
///
/// Its marks are checked against the buffer when it is played.
#[utoipa::path(put, path = "/v1/channels/{channel}/highlights/{highlight}",
    request_body(content = Highlight, example = json!({"title": "First goal", "source": {"type": "replay", "channel": "cam1", "from": "2027-03-04T19:12:30Z", "until": "2027-03-04T19:12:38Z"}})),
    responses((status = CREATED, body = HighlightReport), (status = OK, body = HighlightReport)))]
async fn put_highlight(change: Change) -> ResourceReply<HighlightReport> {
    saved::put::<Highlight>(change).await
}

/// Change a highlight
///
/// A JSON merge patch, as for moving a mark or choosing another camera.
#[utoipa::path(patch, path = "/v1/channels/{channel}/highlights/{highlight}",
    request_body(content = Object, example = json!({"source": {"channel": "cam2", "speed": 0.5}})),
    responses((status = OK, body = HighlightReport)))]
async fn patch_highlight(change: Change) -> ResourceReply<HighlightReport> {
    saved::patch::<Highlight>(change).await
}

/// Remove a highlight
///
/// The replay buffer stays as it is.
#[utoipa::path(delete, path = "/v1/channels/{channel}/highlights/{highlight}", responses((status = NO_CONTENT)))]
async fn delete_highlight(change: Change) -> EmptyReply {
    saved::delete::<Highlight>(change).await
}

/// Export a clip
///
/// Saves a stretch of a replay buffer among the recordings, at its own speed and with no loss of picture quality. The reply comes
/// once the file is complete.
#[utoipa::path(post, path = "/v1/channels/{channel}/outputs/{output}/export",
    request_body(content = ReplayExport, example = json!({"path": "goals/first.mp4", "from": "2027-03-04T19:12:30Z", "until": "2027-03-04T19:12:38Z"})),
    responses((status = CREATED, body = RecordingReport)))]
async fn export_replay(
    ChannelRef { app, name }: ChannelRef,
    Name(output): Name,
    body: Fields,
) -> Result<(StatusCode, Json<RecordingReport>), Problem> {
    let export: ReplayExport = body.parse()?;
    Ok((
        StatusCode::CREATED,
        Json(app.run(move |station| station.export_replay(&name, &output, &export)).await?),
    ))
}
