//! Named lists of requests.

use axum::Json;
use lamina_model::settings::{Fields, Macro};
use lamina_model::status::{MacroReport, MacroRun};

use super::extract::{ChannelRef, Name};
use super::router::{Routes, routes};
use super::saved::{self, Change};
use super::{EmptyReply, Reply, ResourceReply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_macros))
        .routes(routes!(get_macro, put_macro, delete_macro))
        .routes(routes!(run_macro))
}

/// List macros
///
/// In order of their names.
#[utoipa::path(get, path = "/v1/channels/{channel}/macros", responses((status = OK, body = Vec<MacroReport>)))]
async fn list_macros(channel: ChannelRef) -> Reply<Vec<MacroReport>> {
    saved::list::<Macro>(channel).await
}

/// Read a macro
///
/// Its steps, with their secrets masked.
#[utoipa::path(get, path = "/v1/channels/{channel}/macros/{macro}", responses((status = OK, body = MacroReport)))]
async fn get_macro(channel: ChannelRef, name: Name) -> ResourceReply<MacroReport> {
    saved::get::<Macro>(channel, name).await
}

/// Make or replace a macro
///
/// Its requests are read now, and their files are opened when it is run.
#[utoipa::path(put, path = "/v1/channels/{channel}/macros/{macro}",
    request_body(content = Macro, example = json!({"steps": [{"method": "POST", "path": "scenes/replay/take"}, {"wait_frames": 200}, {"method": "POST", "path": "scenes/wide/take"}]})),
    responses((status = CREATED, body = MacroReport), (status = OK, body = MacroReport)))]
async fn put_macro(change: Change) -> ResourceReply<MacroReport> {
    saved::put::<Macro>(change).await
}

/// Remove a macro
///
/// A run that has begun goes on.
#[utoipa::path(delete, path = "/v1/channels/{channel}/macros/{macro}", responses((status = NO_CONTENT)))]
async fn delete_macro(change: Change) -> EmptyReply {
    saved::delete::<Macro>(change).await
}

/// Run a macro
///
/// Opens all that it needs, and makes a batch for each frame that it changes something on. If any step is refused, none lands.
#[utoipa::path(post, path = "/v1/channels/{channel}/macros/{macro}/run", responses((status = OK, body = MacroRun)))]
async fn run_macro(ChannelRef { app, name }: ChannelRef, Name(own): Name, body: Fields) -> Reply<MacroRun> {
    body.refuse_fields()?;
    app.run(move |station| station.run_macro(&name, &own)).await.map(Json)
}
