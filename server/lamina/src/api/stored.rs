//! Marks the reply to a change that has been made, but is not on the disk.

use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;

use super::App;
use crate::access::changes_channels;

pub const HEADER: &str = "Lamina-Not-Stored";

pub fn is_stored(method: &Method, path: &str) -> bool {
    changes_channels(method, path) || matches!(path, "/v1/pair/promote" | "/v1/pair/handover")
}

pub async fn mark(State(app): State<App>, request: Request, next: Next) -> Response {
    let (begun, is_stored) = (Instant::now(), is_stored(request.method(), request.uri().path()));
    let mut response = next.run(request).await;
    let runtime = app.runtime().filter(|_| is_stored && response.status().is_success());
    if let Some(reason) = runtime.and_then(|runtime| runtime.not_stored(begun)) {
        let reason = reason.replace(|letter| !matches!(letter, ' '..='~'), "?");
        response.headers_mut().insert(HEADER, HeaderValue::try_from(reason).expect("printable ASCII"));
    }
    response
}
