//! Holds the reply to a change until the standby has it, and marks it if the change is not on the disk.

use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;

use super::{App, header_text};
use crate::access::{changes_state, is_replicated, is_step};

pub const HEADER: &str = "Lamina-Not-Stored";

pub fn is_stored(method: &Method, path: &str) -> bool {
    changes_state(method, path) || matches!(path, "/v1/pair/promote" | "/v1/pair/handover")
}

pub async fn mark(State(app): State<App>, request: Request, next: Next) -> Response {
    let (begun, is_stored) = (Instant::now(), is_stored(request.method(), request.uri().path()));
    // A standby makes each frame of a step itself, which may take any time.
    let awaits_standby =
        is_replicated(request.method(), request.uri().path()) && !is_step(request.uri().path());
    let mut response = next.run(request).await;
    if let Some(pair) = app.pair().filter(|_| awaits_standby && response.status().is_success()).cloned() {
        // It fails only as the server stops.
        let _ = tokio::task::spawn_blocking(move || pair.await_standby()).await;
    }
    let station = app.station().filter(|_| is_stored && response.status().is_success());
    if let Some(reason) = station.and_then(|station| station.not_stored(begun)) {
        response.headers_mut().insert(HEADER, header_text(&reason));
    }
    response
}
