//! Scenes, the switcher and tally.

use axum::Json;
use lamina_edits::{Condition, parse_edit};
use lamina_engine::Tap;
use lamina_model::settings::{Fields, PreviewChoice, SceneSave, SceneSettings, SceneTake};
use lamina_model::status::{SceneReport, SourceTally, SwitcherStatus};

use super::extract::{Asked, ChannelRef, Name};
use super::previews::{Size, preview};
use super::router::{Routes, routes};
use super::saved::{self, Change};
use super::watch::fresh;
use super::{EmptyReply, LongReply, Reply, ResourceReply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_scenes))
        .routes(routes!(get_scene, put_scene, patch_scene, delete_scene))
        .routes(routes!(save_scene))
        .routes(routes!(take_scene))
        .routes(routes!(preview_scene))
        .routes(routes!(get_switcher, put_switcher))
        .routes(routes!(take_preview))
        .routes(routes!(preview_switcher))
        .routes(routes!(get_tally))
}

async fn switch(channel: ChannelRef, (method, path): (&str, &[&str]), body: Fields) -> Reply<SwitcherStatus> {
    Ok(Json(channel.edit(parse_edit(method, path, body)?, Condition::default()).await?.1.switcher))
}

/// List scenes
///
/// In order of their names.
#[utoipa::path(get, path = "/v1/channels/{channel}/scenes", responses((status = OK, body = Vec<SceneReport>)))]
async fn list_scenes(channel: ChannelRef) -> Reply<Vec<SceneReport>> {
    saved::list::<SceneSettings>(channel).await
}

/// Read a scene
///
/// Its layers, with the defaults filled in.
#[utoipa::path(get, path = "/v1/channels/{channel}/scenes/{scene}", responses((status = OK, body = SceneReport)))]
async fn get_scene(channel: ChannelRef, name: Name) -> ResourceReply<SceneReport> {
    saved::get::<SceneSettings>(channel, name).await
}

/// Make or replace a scene
///
/// What is on air stays as it is. Its sources are opened only if it is in preview.
#[utoipa::path(put, path = "/v1/channels/{channel}/scenes/{scene}",
    request_body(content = SceneSettings, example = json!({"layers": {"10": {"source": {"type": "route", "channel": "cam1"}}, "20": {"source": {"type": "route", "channel": "cam2"}, "rect": {"x": 0.7, "y": 0.7, "width": 0.25, "height": 0.25}}}})),
    responses((status = CREATED, body = SceneReport), (status = OK, body = SceneReport)))]
async fn put_scene(change: Change) -> ResourceReply<SceneReport> {
    saved::put::<SceneSettings>(change).await
}

/// Change a scene
///
/// A JSON merge patch, in which null removes a layer. A scene in preview shows the change at once.
#[utoipa::path(patch, path = "/v1/channels/{channel}/scenes/{scene}",
    request_body(content = Object, example = json!({"layers": {"20": {"rect": {"x": 0.05}}}})),
    responses((status = OK, body = SceneReport)))]
async fn patch_scene(change: Change) -> ResourceReply<SceneReport> {
    saved::patch::<SceneSettings>(change).await
}

/// Remove a scene
///
/// If it is on air, its layers stay until the next take.
#[utoipa::path(delete, path = "/v1/channels/{channel}/scenes/{scene}", responses((status = NO_CONTENT)))]
async fn delete_scene(change: Change) -> EmptyReply {
    saved::delete::<SceneSettings>(change).await
}

/// Save what is on air as a scene
///
/// It makes the scene, or replaces its layers.
#[utoipa::path(post, path = "/v1/channels/{channel}/scenes/{scene}/save",
    request_body(content = Option<SceneSave>, example = json!({"layers": [10, 20]})),
    responses((status = CREATED, body = SceneReport), (status = OK, body = SceneReport)))]
async fn save_scene((channel, Name(name), condition, body): Change) -> ResourceReply<SceneReport> {
    let SceneSave { layers } = body.parse()?;
    channel.run(move |channel| channel.save_scene(name, layers, &condition)).await.map(saved::resource)
}

/// Take a scene
///
/// Puts all of it on air on one frame, or none of it. It clears the layers that the scene before put there and this one lacks, and
/// leaves all others. A source that is already playing plays on, even on another layer.
#[utoipa::path(post, path = "/v1/channels/{channel}/scenes/{scene}/take",
    request_body(content = Option<SceneTake>, example = json!({"transition": {"type": "move", "frames": 25}})),
    responses((status = OK, body = SwitcherStatus)))]
async fn take_scene(channel: ChannelRef, Name(name): Name, body: Fields) -> Reply<SwitcherStatus> {
    switch(channel, ("POST", &["scenes", &name, "take"]), body).await
}

/// Preview a scene
///
/// The channel as a take of it would leave it. Unless it is in preview, its sources are opened for each picture.
#[utoipa::path(get, path = "/v1/channels/{channel}/scenes/{scene}/preview.jpg", params(Size), responses((status = OK, content_type = "image/jpeg")))]
async fn preview_scene(
    ChannelRef { app, name }: ChannelRef,
    Name(scene): Name,
    Asked(size): Asked<Size>,
) -> LongReply {
    let height = size.height()?;
    Ok(fresh(
        "image/jpeg",
        app.draw(move |station| station.channel(&name)?.preview_scene(&scene, height)).await?,
    ))
}

/// Read the switcher
///
/// Which scenes are on program and in preview.
#[utoipa::path(get, path = "/v1/channels/{channel}/switcher", responses((status = OK, body = SwitcherStatus)))]
async fn get_switcher(channel: ChannelRef) -> Reply<SwitcherStatus> {
    channel.run(|channel| Ok(Json(channel.report()?.status.switcher))).await
}

/// Put a scene in preview
///
/// Opens its sources, so that a take is immediate. If one cannot be opened, the request is refused.
#[utoipa::path(put, path = "/v1/channels/{channel}/switcher",
    request_body(content = PreviewChoice, example = json!({"preview": "two-box"})),
    responses((status = OK, body = SwitcherStatus)))]
async fn put_switcher(channel: ChannelRef, body: Fields) -> Reply<SwitcherStatus> {
    switch(channel, ("PUT", &["switcher"]), body).await
}

/// Take the scene in preview
///
/// The scene that was on program goes to preview in its place.
#[utoipa::path(post, path = "/v1/channels/{channel}/switcher/take",
    request_body(content = Option<SceneTake>, example = json!({"transition": {"type": "mix", "frames": 12}})),
    responses((status = OK, body = SwitcherStatus)))]
async fn take_preview(channel: ChannelRef, body: Fields) -> Reply<SwitcherStatus> {
    switch(channel, ("POST", &["switcher", "take"]), body).await
}

/// Watch the scene in preview
///
/// The channel as a take would leave it, with its feeds and routes live.
#[utoipa::path(get, path = "/v1/channels/{channel}/switcher/preview.jpg", params(Size), responses((status = OK, content_type = "image/jpeg")))]
async fn preview_switcher(channel: ChannelRef, Asked(size): Asked<Size>) -> LongReply {
    preview(channel, Tap::Preview, size).await
}

/// Read the tally
///
/// The feeds and the routed channels that are on program or in preview. Any other is off.
#[utoipa::path(get, path = "/v1/channels/{channel}/tally", responses((status = OK, body = Vec<SourceTally>)))]
async fn get_tally(channel: ChannelRef) -> Reply<Vec<SourceTally>> {
    channel.run(|channel| channel.tally()).await.map(Json)
}
