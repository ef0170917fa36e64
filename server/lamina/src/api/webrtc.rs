//! WHIP and WHEP.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderName, StatusCode};
use axum::routing::get;
use lamina_model::Error;
use lamina_model::settings::within;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Asked, ChannelRef, Name};
use super::peers::{Offer, Watched};
use super::router::{Routes, routes};
use super::{App, EmptyReply, LongReply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(publish))
        .routes(routes!(stop_publishing))
        .routes(routes!(watch))
        .routes(routes!(stop_watching))
}

/// Some clients ask first what an endpoint takes.
pub fn probes() -> Router<App> {
    let takes =
        async || (StatusCode::NO_CONTENT, [(HeaderName::from_static("accept-post"), "application/sdp")]);
    ["/v1/whip/{feed}", "/v1/channels/{channel}/whep"]
        .into_iter()
        .fold(Router::new(), |router, path| router.route(path, get(takes).options(takes)))
}

/// Publish over WebRTC
///
/// WHIP, as in RFC 9725, with H.264 or VP8 and Opus. A `whip` source of that name must be waiting, and takes one publisher
/// at a time. `Location` names the session.
#[utoipa::path(post, path = "/v1/whip/{feed}",
request_body(content = String, content_type = "application/sdp"),
responses((status = CREATED, body = String, content_type = "application/sdp")))]
async fn publish(Name(name): Name, offer: Offer) -> LongReply {
    if !lamina_webrtc::is_wanted(&name) {
        return Err(Error::NotFound(format!(
            "no whip source is named `{name}`; put one on a layer or in a scene first"
        ))
        .into());
    }
    offer.answer(Some(name), None, |_| true).await
}

/// Stop publishing
///
/// Ends the session at once.
#[utoipa::path(delete, path = "/v1/whip/{feed}/{session}", responses((status = OK)))]
async fn stop_publishing(State(app): State<App>, Name(id): Name) -> EmptyReply {
    Ok(app.peers().hang_up(&id).map(|()| StatusCode::OK)?)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Look {
    /// The bus to hear. By default it is `main`.
    bus: Option<String>,
    /// The most rows that the picture is to have.
    #[param(minimum = 90, maximum = 2160, default = 720)]
    height: Option<u32>,
}

/// Watch over WebRTC
///
/// WHEP, with H.264 and Opus. Viewers with the same query share one encoder. `Location` names the session.
#[utoipa::path(post, path = "/v1/channels/{channel}/whep", params(Look),
request_body(content = String, content_type = "application/sdp"),
responses((status = CREATED, body = String, content_type = "application/sdp")))]
async fn watch(channel: ChannelRef, Asked(look): Asked<Look>, offer: Offer) -> LongReply {
    let height = look.height.unwrap_or(720);
    within("height", height, 90..=2160)?;
    offer.answer(None, Some(Watched { channel: channel.name, bus: look.bus, height }), |_| true).await
}

/// Stop watching
///
/// Ends the session at once.
#[utoipa::path(delete, path = "/v1/channels/{channel}/whep/{session}", responses((status = OK)))]
async fn stop_watching(State(app): State<App>, Name(id): Name) -> EmptyReply {
    Ok(app.peers().hang_up(&id).map(|()| StatusCode::OK)?)
}
