//! The whole state as one document.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use lamina_model::settings::StateDocument;

use super::body::LongBody;
use super::router::{Routes, routes};
use super::{App, LongReply};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(export_state, import_state))
}

/// Export the state
///
/// Every channel with its layers, cues, outputs and schedule, the pending batches, the facts about files, and the
/// webhooks. It has no positions, so it changes only when a setting does. Secrets are masked;
/// `lamina export` has them.
#[utoipa::path(get, path = "/v1/state", responses((status = OK, body = StateDocument)))]
async fn export_state(State(app): State<App>) -> LongReply {
    app.run(|station| Ok(Json(station.export()).into_response())).await
}

/// Import the state
///
/// Makes the server as the document says, and **removes the channels that it omits**. What is unchanged plays on.
/// A document with an error changes nothing.
#[utoipa::path(put, path = "/v1/state",
    request_body(content = StateDocument, example = json!({"version": 1, "channels": {"demo": {"format": "1080p25"}}})),
    responses((status = OK, body = StateDocument)))]
async fn import_state(State(app): State<App>, LongBody(body): LongBody) -> LongReply {
    app.run(|station| {
        station.import(StateDocument::parse(body)?)?;
        Ok(Json(station.export()).into_response())
    })
    .await
}
