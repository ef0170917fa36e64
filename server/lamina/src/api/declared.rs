//! Channels that are given as a configuration file would give them.

use axum::Json;
use axum::extract::State;
use lamina_model::settings::{ChannelDocument, check_name};
use serde::Serialize;
use utoipa::ToSchema;

use super::body::LongBody;
use super::extract::Name;
use super::router::{Routes, routes};
use super::{App, EmptyReply, Reply, no_content};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_declared)).routes(routes!(declare, undeclare))
}

#[derive(Serialize, ToSchema)]
struct Declared {
    channels: Vec<String>,
}

/// List the declared channels
///
/// Those that have been declared, here or in the configuration file, and have not been deleted since.
#[utoipa::path(get, path = "/v1/declared", responses((status = OK, body = Declared, example = json!({"channels": ["demo"]}))))]
async fn list_declared(State(app): State<App>) -> Reply<Declared> {
    app.run(|station| Ok(Json(Declared { channels: station.declared() }))).await
}

/// Declare a channel
///
/// Makes the changes since its last declaration, on air, and leaves what has been changed in other ways. The unit is a
/// setting, a layer, an output or the schedule. It is for `lamina operator` and the like, on a server with no configuration file.
#[utoipa::path(put, path = "/v1/declared/{channel}",
    request_body(content = ChannelDocument, example = json!({"format": "1080p25"})), responses((status = NO_CONTENT)))]
async fn declare(State(app): State<App>, Name(name): Name, LongBody(body): LongBody) -> EmptyReply {
    check_name("", &name)?;
    app.run(move |station| station.declare(&name, Some(body.parse()?))).await.map(no_content)
}

/// Remove a declared channel
///
/// With its declaration and its as-run log.
#[utoipa::path(delete, path = "/v1/declared/{channel}", responses((status = NO_CONTENT)))]
async fn undeclare(State(app): State<App>, Name(name): Name) -> EmptyReply {
    app.run(move |station| station.declare(&name, None)).await.map(no_content)
}
