//! The items of a layer's playlist.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use lamina_control::Station;
use lamina_edits::{Condition, Request, parse_edit};
use lamina_model::Error;
use lamina_model::settings::{Fields, Item, Items, Placement, SourceFolder, parse};
use lamina_model::status::LayerReport;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use utoipa::{IntoParams, ToSchema};

use super::body::FileBody;
use super::extract::{Asked, ChannelRef, Name, Number};
use super::layers::{LayerRequest, layer};
use super::router::{Routes, routes};
use super::schedule_import::is_dry_run;
use super::{
    EmptyReply, LongReply, Problem, Reply, Resource, ResourceReply, header_text, no_content, put_status,
};
use crate::schedule_file::{ImportOptions, ScheduleFile};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_items, insert_item))
        .routes(routes!(delete_item))
        .routes(routes!(move_item))
        .routes(routes!(jump_to_item))
        .routes(routes!(import_items))
}

/// An item, and where it goes.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct NewItem {
    #[serde(flatten)]
    item: Item,
    /// The id of the item that is to follow it. By default it goes last.
    before: Option<String>,
}

/// List a playlist's items
///
/// Of a watched folder, the files that are there now.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/items", responses((status = OK, body = Vec<Item>)))]
async fn list_items(channel: ChannelRef, Number(number): Number) -> Reply<Items> {
    channel.run(move |channel| channel.items(number)).await.map(Json)
}

/// Insert an item
///
/// What is on air plays on. The reply is the new item, with its id.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/items",
    request_body(content = NewItem, example = json!({"type": "file", "path": "promo.mp4", "before": "news"})),
    responses((status = CREATED, body = Item)))]
async fn insert_item(
    channel: ChannelRef,
    Number(number): Number,
    condition: Condition,
    body: Fields,
) -> Result<(StatusCode, Json<Item>), Problem> {
    let placement = Placement::take_from(&mut body.0.clone())?;
    let edit = parse_edit("POST", &["layers", &number.to_string(), "items"], body)?;
    let source = layer(channel.edit(edit, condition).await?).1.settings.source;
    let items = &source.as_ref().and_then(|source| source.playlist()).expect("it has taken an item").items;
    let index = placement.index(items.iter().map(|item| &item.id))? - 1;
    Ok((StatusCode::CREATED, Json(items[index].clone())))
}

/// Remove an item
///
/// If it is on air, it plays to its end.
#[utoipa::path(delete, path = "/v1/channels/{channel}/layers/{layer}/items/{item}", responses((status = NO_CONTENT)))]
async fn delete_item(Name(id): Name, request: LayerRequest) -> EmptyReply {
    request.send("DELETE", &["items", &id]).await.map(no_content)
}

/// Move an item
///
/// What is on air plays on.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/items/{item}/move",
    request_body(content = Placement, example = json!({"before": "news"})),
    responses((status = OK, body = LayerReport)))]
async fn move_item(Name(id): Name, request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["items", &id, "move"]).await.map(layer)
}

/// Jump to an item
///
/// It is opened and prerolled first. The playlist goes on from there.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/items/{item}/jump",
    responses((status = OK, body = LayerReport)))]
async fn jump_to_item(Name(id): Name, request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["items", &id, "jump"]).await.map(layer)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PlaylistImport {
    /// Answers with the layer as it would be, without its `status`, and changes nothing.
    #[param(value_type = Option<bool>)]
    dry_run: Option<String>,
    #[serde(flatten)]
    #[param(ignore, value_type = String)]
    options: Map<String, Value>,
}

/// Import a playlist
///
/// The body is a CSV, M3U or ffplayout file without start times. Its entries become the items of the layer's
/// playlist, whose other settings are kept. A layer that does not exist is made. The header `Lamina-Ignored-Columns`
/// names the columns that were ignored.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/import", params(PlaylistImport, ImportOptions),
    request_body(content_type = "application/octet-stream"),
    responses((status = CREATED, body = LayerReport), (status = OK, body = LayerReport)))]
async fn import_items(
    ChannelRef { app, name }: ChannelRef,
    Number(number): Number,
    condition: Condition,
    Asked(PlaylistImport { dry_run, options }): Asked<PlaylistImport>,
    FileBody(bytes): FileBody,
) -> LongReply {
    let (is_dry_run, options) = (is_dry_run(dry_run.as_deref())?, parse::<ImportOptions>(options.into())?);
    let import = move |station: &Station| {
        let (channel, media) = (&station.channel(&name)?, station.folder(SourceFolder::Media));
        let file = ScheduleFile::read(&bytes, &options.or_those_of(channel)?)?;
        let (rows, ignored) = (file.rows.clone(), file.ignored_columns.join(", "));
        let ignored = Some(ignored)
            .filter(|names| !names.is_empty())
            .map(|names| [("Lamina-Ignored-Columns", header_text(&names))]);
        let source = json!({"type": "playlist", "watch": null, "items": file.into_items(media)?});
        let method = if channel.layer(number).is_ok() { "PATCH" } else { "PUT" };
        let body = Fields(Map::from_iter([("source".into(), source)]));
        let edit = parse_edit(method, &["layers", &number.to_string()], body).map_err(Error::from);
        let reply = edit.map(|edit| Request::new(edit, condition)).and_then(|request| {
            if is_dry_run {
                return channel.try_layer_edit(number, request).map(|layer| Json(layer).into_response());
            }
            let edited = channel.edit(request)?;
            Ok(Resource(put_status(edited.created), edited.layer.expect("the edit keeps the layer"))
                .into_response())
        });
        reply
            .map(|reply| (ignored, reply).into_response())
            .map_err(|error| rows.blame_error("source.items", error))
    };
    app.run(import).await
}
