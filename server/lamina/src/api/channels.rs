use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use lamina_edits::{Condition, Patch, writable_channel};
use lamina_model::settings::{ChannelDocument, Fields, Step};
use lamina_model::status::{ChannelReport, ChannelStatus};

use super::body::LongBody;
use super::extract::{ChannelRef, Name};
use super::router::{Routes, routes};
use super::{App, EmptyReply, Reply, Resource, ResourceReply, no_content, put_status};
use crate::access::Caller;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_channels))
        .routes(routes!(get_channel, put_channel, patch_channel, delete_channel))
        .routes(routes!(step))
}

/// List channels
///
/// Every channel, by name, with its layers and outputs.
#[utoipa::path(get, path = "/v1/channels", responses((status = OK, body = Vec<ChannelReport>)))]
async fn list_channels(
    State(app): State<App>,
    Extension(caller): Extension<Caller>,
) -> Reply<Vec<ChannelReport>> {
    app.run(move |station| {
        let own = station.channels().into_iter().filter(|channel| caller.rights.has_channel(channel.name()));
        Ok(Json(own.filter_map(|channel| channel.report().ok()).collect()))
    })
    .await
}

/// Read a channel
///
/// Its settings with the defaults filled in, its layers and outputs, and its status.
#[utoipa::path(get, path = "/v1/channels/{channel}", responses((status = OK, body = ChannelReport)))]
async fn get_channel(channel: ChannelRef) -> ResourceReply<ChannelReport> {
    channel.run(|channel| channel.report()).await.map(Resource::ok)
}

/// Make or replace a channel
///
/// `layers`, `outputs` and `schedule` are left alone if omitted. The document lands whole or not at all.
/// A change of format, transfer, audio channels, clock or epoch restarts streams, and is refused while recording.
/// After a change of `device`, its sources go on there from where they were.
#[utoipa::path(put, path = "/v1/channels/{channel}",
    request_body(content = ChannelDocument, example = json!({"format": "1080p25"})),
    responses((status = CREATED, body = ChannelReport), (status = OK, body = ChannelReport)))]
async fn put_channel(
    State(app): State<App>,
    Name(name): Name,
    condition: Condition,
    LongBody(body): LongBody,
) -> ResourceReply<ChannelReport> {
    let put = app
        .run(move |station| station.put_channel(&name, writable_channel(body).parse()?, &condition))
        .await?;
    Ok(Resource(put_status(put.created), put.report))
}

/// Change a channel
///
/// A JSON merge patch over the channel with its layers and outputs, which lands on one frame. A `tween` in it
/// applies to the master volume and to every layer.
#[utoipa::path(patch, path = "/v1/channels/{channel}",
    request_body(content = Object, example = json!({"blend_space": "linear"})),
    responses((status = OK, body = ChannelReport)))]
async fn patch_channel(
    channel: ChannelRef,
    condition: Condition,
    LongBody(body): LongBody,
) -> ResourceReply<ChannelReport> {
    let patch = Patch::parse(writable_channel(body))?;
    channel.run(move |channel| channel.patch(patch, &condition)).await.map(Resource::ok)
}

/// Remove a channel
///
/// Its as-run log stays. Answers once its recordings are complete.
#[utoipa::path(delete, path = "/v1/channels/{channel}", responses((status = NO_CONTENT)))]
async fn delete_channel(State(app): State<App>, Name(name): Name, condition: Condition) -> EmptyReply {
    app.run(move |station| station.delete_channel(&name, &condition)).await.map(no_content)
}

/// Make frames on the manual clock
///
/// As fast as possible, waiting for files and outputs and dropping nothing. Answers when done, and
/// stops if the client goes away.
#[utoipa::path(post, path = "/v1/channels/{channel}/step",
    request_body(content = Step, example = json!({"frames": 25})),
    responses((status = OK, body = ChannelStatus)))]
async fn step(channel: ChannelRef, body: Fields) -> Reply<ChannelStatus> {
    let Step { frames } = body.parse()?;
    // Dropped with this future, when the client goes away.
    let wanted = Arc::new(());
    let is_wanted = Arc::downgrade(&wanted);
    channel.run(move |channel| channel.step(frames, is_wanted)).await.map(Json)
}
