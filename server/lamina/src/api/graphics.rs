//! Templates, and the calls that drive the one that a layer has on air: its own source, an item or an event.

use axum::Json;
use axum::extract::State;
use lamina_model::settings::{Action, Invoke, Play, Update};
use lamina_model::status::LayerReport;
use lamina_model::templates::TemplateReport;

use super::extract::Name;
use super::layers::{LayerRequest, layer};
use super::page::Page;
use super::router::{Routes, routes};
use super::{App, LongReply, Reply, ResourceReply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_templates))
        .routes(routes!(get_template))
        .routes(routes!(play_graphic))
        .routes(routes!(stop_graphic))
        .routes(routes!(next_graphic))
        .routes(routes!(update_graphic))
        .routes(routes!(invoke_graphic))
        .routes(routes!(remove_graphic))
}

/// List templates
///
/// The media folder's pages and OGraf manifests, with their data schemas. If there are more, the `Link` header names the next page.
#[utoipa::path(get, path = "/v1/templates", params(Page), responses((status = OK, body = Vec<TemplateReport>, headers(("Link" = String)))))]
async fn list_templates(State(app): State<App>, page: Page) -> LongReply {
    let Page { search, after, limit } = page.clone();
    let (templates, has_more) =
        app.run(move |station| Ok(station.library().templates(&search, after.as_deref(), limit))).await?;
    let last = templates.last().filter(|_| has_more).map(|last| last.path.clone());
    Ok(page.reply("/v1/templates", templates, last))
}

/// Describe a template
///
/// Its data schema, and an OGraf graphic's custom actions.
#[utoipa::path(get, path = "/v1/templates/{*path}", responses((status = OK, body = TemplateReport)))]
async fn get_template(State(app): State<App>, Name(path): Name) -> Reply<TemplateReport> {
    app.run(move |station| station.library().template(path)).await.map(Json)
}

/// Play a template
///
/// Calls `play()`, or an OGraf graphic's `playAction`. Like each of these calls, it shows from `status.applied_frame` on.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/play", request_body(content = Option<Play>), responses((status = OK, body = LayerReport)))]
async fn play_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "play"]).await.map(layer)
}

/// Stop a template
///
/// Calls `stop()`, or `stopAction`, so that it animates out. It stays loaded.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/stop", request_body(content = Option<Action>), responses((status = OK, body = LayerReport)))]
async fn stop_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "stop"]).await.map(layer)
}

/// Step a template on
///
/// Calls `next()`, or `playAction` for the next step.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/next", request_body(content = Option<Action>), responses((status = OK, body = LayerReport)))]
async fn next_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "next"]).await.map(layer)
}

/// Update a template
///
/// Calls `update()`, or `updateAction`. Data that breaks the template's schema is refused.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/update",
    request_body(content = Update, example = json!({"data": {"name": "Ada Lovelace"}})), responses((status = OK, body = LayerReport)))]
async fn update_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "update"]).await.map(layer)
}

/// Invoke a template's function
///
/// Or an OGraf graphic's custom action. If it throws, that shows in `status.page.console_errors`.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/invoke",
    request_body(content = Invoke, example = json!({"name": "goal", "args": [{"team": "home"}]})), responses((status = OK, body = LayerReport)))]
async fn invoke_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "invoke"]).await.map(layer)
}

/// Remove a template
///
/// Takes it off at once, and calls `remove()` or `dispose`. The layer keeps its other settings, and an item or an event its time.
#[utoipa::path(post, path = "/v1/channels/{channel}/layers/{layer}/graphic/remove", responses((status = OK, body = LayerReport)))]
async fn remove_graphic(request: LayerRequest) -> ResourceReply<LayerReport> {
    request.send("POST", &["graphic", "remove"]).await.map(layer)
}
