//! The OMT and NDI senders on the local network.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use lamina_model::packets::Discovered;
use serde::Serialize;
use utoipa::ToSchema;

use super::router::{Routes, routes};
use super::{App, Reply};

/// Senders answer a new search within this.
const FIRST_SEARCH: Duration = Duration::from_millis(1500);

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_network_sources))
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StudioProtocol {
    Omt,
    Ndi,
}

/// Its `type` and `name` are those of a source that shows it.
#[derive(Serialize, ToSchema)]
struct NetworkSource {
    r#type: StudioProtocol,
    name: String,
    /// Each with its port.
    addresses: Vec<String>,
}

/// List senders on the network
///
/// The OMT sources that have been discovered, and the NDI ones if its runtime is installed. The first request starts the
/// search, and waits a moment for it.
#[utoipa::path(get, path = "/v1/network-sources", responses((status = OK, body = Vec<NetworkSource>)))]
async fn list_network_sources(State(app): State<App>) -> Reply<Vec<NetworkSource>> {
    let search = || {
        let omt = lamina_omt::discovered().map_err(lamina_model::Error::Unavailable)?;
        Ok([
            (StudioProtocol::Omt, omt),
            (StudioProtocol::Ndi, lamina_ndi::discovered().unwrap_or((Vec::new(), FIRST_SEARCH))),
        ])
    };
    let searched = app.run(move |_| search()).await?.iter().map(|(_, (_, searched))| *searched).min();
    tokio::time::sleep(FIRST_SEARCH.saturating_sub(searched.unwrap_or_default())).await;
    let sources = app.run(move |_| search()).await?.into_iter().flat_map(|(protocol, (senders, _))| {
        senders.into_iter().map(move |Discovered { name, addresses }| NetworkSource {
            r#type: protocol,
            name,
            addresses: addresses.iter().map(ToString::to_string).collect(),
        })
    });
    Ok(Json(sources.collect()))
}
