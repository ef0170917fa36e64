//! The REST API: thin handlers that parse a request and make one call to the station.

mod app;
mod as_run;
mod batches;
mod body;
mod channels;
mod console;
mod cued_graphics;
mod declared;
mod downloads;
mod events;
mod extract;
mod gate;
mod graphics;
mod guests;
mod guide;
mod highlights;
mod items;
mod layers;
mod macros;
mod media;
mod meters;
mod metrics;
mod network_sources;
mod openapi;
mod outputs;
mod page;
mod pair;
mod peers;
mod previews;
mod problem;
mod router;
mod saved;
mod scenes;
mod schedule;
mod schedule_events;
mod schedule_import;
mod splices;
mod state;
mod stored;
mod system;
mod tokens;
mod watch;
mod webhooks;
mod webrtc;

use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, middleware};
use lamina_edits::Tagged;
use serde::Serialize;

pub use self::app::App;
pub use self::openapi::{as_yaml, document as openapi_document, yaml as openapi_yaml};
use self::problem::Problem;
use self::router::Routes;

type Reply<T> = Result<Json<T>, Problem>;
type ResourceReply<T> = Result<Resource<T>, Problem>;
type LongReply = Result<Response, Problem>;
type EmptyReply = Result<StatusCode, Problem>;

/// A header holds only printable ASCII.
fn header_text(text: &str) -> HeaderValue {
    text.replace(|letter| !matches!(letter, ' '..='~'), "?").try_into().expect("printable ASCII")
}

/// Sent with its `ETag`.
struct Resource<T>(StatusCode, T);

impl<T> Resource<T> {
    fn ok(report: T) -> Self {
        Self(StatusCode::OK, report)
    }
}

impl<T: Serialize + Tagged> IntoResponse for Resource<T> {
    fn into_response(self) -> Response {
        // The tag leaves out the status, so no cache may take it to mean that the body is the same.
        let headers =
            [(header::ETAG, self.1.tag()), (header::CACHE_CONTROL, "no-store, no-transform".into())];
        (self.0, headers, Json(self.1)).into_response()
    }
}

fn put_status(created: bool) -> StatusCode {
    if created { StatusCode::CREATED } else { StatusCode::OK }
}

fn no_content<T>(_: T) -> StatusCode {
    StatusCode::NO_CONTENT
}

fn routes() -> Routes {
    [
        channels::routes(),
        layers::routes(),
        items::routes(),
        scenes::routes(),
        macros::routes(),
        highlights::routes(),
        graphics::routes(),
        cued_graphics::routes(),
        schedule::routes(),
        schedule_events::routes(),
        schedule_import::routes(),
        guide::routes(),
        as_run::routes(),
        outputs::routes(),
        downloads::routes(),
        splices::routes(),
        batches::routes(),
        events::routes(),
        meters::routes(),
        watch::routes(),
        webrtc::routes(),
        guests::routes(),
        network_sources::routes(),
        previews::routes(),
        media::routes(),
        state::routes(),
        declared::routes(),
        pair::routes(),
        tokens::routes(),
        webhooks::routes(),
        system::routes(),
        metrics::routes(),
    ]
    .into_iter()
    .fold(Routes::default(), Routes::routes)
}

pub fn router(app: App) -> Router {
    let no_route = async |uri: Uri| {
        Problem::new(
            StatusCode::NOT_FOUND,
            format!("there is no route {}; /openapi.yaml lists them", uri.path()),
        )
    };
    let no_method = async |method: Method, uri: Uri| {
        Problem::new(
            StatusCode::METHOD_NOT_ALLOWED,
            format!("{} does not take {method}; the Allow header lists what it does", uri.path()),
        )
    };
    let routed = routes()
        .into_router()
        .merge(console::routes())
        .merge(webrtc::probes())
        .fallback(no_route)
        .method_not_allowed_fallback(no_method)
        .layer(middleware::from_fn_with_state(app.clone(), stored::mark))
        .with_state(app.clone());
    // Around the routing, since the gate takes a signature off the path.
    Router::new().fallback_service(routed).layer(middleware::from_fn_with_state(app, gate::gate))
}
