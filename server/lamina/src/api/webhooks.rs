//! Where events are posted to.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use lamina_edits::Condition;
use lamina_model::Put;
use lamina_model::settings::{Fields, Webhook};
use lamina_model::status::WebhookReport;

use super::extract::Name;
use super::router::{Routes, routes};
use super::{App, EmptyReply, Problem, Reply, no_content, put_status};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_webhooks)).routes(routes!(get_webhook, put_webhook, delete_webhook))
}

/// List webhooks
///
/// In order of their names, with their secrets masked.
#[utoipa::path(get, path = "/v1/webhooks", responses((status = OK, body = Vec<WebhookReport>)))]
async fn list_webhooks(State(app): State<App>) -> Reply<Vec<WebhookReport>> {
    app.run(|station| Ok(station.webhooks())).await.map(Json)
}

/// Read a webhook
///
/// With how many events it has delivered, and what last went wrong.
#[utoipa::path(get, path = "/v1/webhooks/{webhook}", responses((status = OK, body = WebhookReport)))]
async fn get_webhook(State(app): State<App>, Name(name): Name) -> Reply<WebhookReport> {
    app.run(move |station| station.webhook(&name)).await.map(Json)
}

/// Make or replace a webhook
///
/// Each event of the chosen types is posted to it, as the JSON that `/v1/events` sends. A change to its settings gives up
/// the events that are still waiting.
#[utoipa::path(put, path = "/v1/webhooks/{webhook}",
    request_body(content = Webhook, example = json!({"url": "https://pager.example/lamina", "events": ["alarms_changed"]})),
    responses((status = CREATED, body = WebhookReport), (status = OK, body = WebhookReport)))]
async fn put_webhook(
    State(app): State<App>,
    Name(name): Name,
    condition: Condition,
    mut body: Fields,
) -> Result<(StatusCode, Json<WebhookReport>), Problem> {
    // It may be sent back as it came.
    body.0.retain(|field, _| field != "name" && field != "status");
    let settings = body.parse()?;
    let Put { created, report } =
        app.run(move |station| station.put_webhook(&name, settings, &condition)).await?;
    Ok((put_status(created), Json(report)))
}

/// Remove a webhook
///
/// The events that are still waiting are given up.
#[utoipa::path(delete, path = "/v1/webhooks/{webhook}", responses((status = NO_CONTENT)))]
async fn delete_webhook(State(app): State<App>, Name(name): Name) -> EmptyReply {
    app.run(move |station| station.delete_webhook(&name)).await.map(no_content)
}
