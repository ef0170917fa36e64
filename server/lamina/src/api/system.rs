use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use lamina_gpu::DeviceInfo;
use lamina_model::status::{DecodePath, Load};
use serde::Serialize;
use utoipa::ToSchema;

use super::router::{Routes, routes};
use super::{App, Problem, Reply};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(get_system))
        .routes(routes!(health))
        .routes(routes!(readiness))
        .routes(routes!(get_openapi))
        .routes(routes!(get_openapi_json))
}

#[derive(Serialize, ToSchema)]
struct System {
    version: &'static str,
    /// For channels that name none.
    device: SystemDevice,
    /// All that a channel can name.
    devices: Vec<SystemDevice>,
    /// The best way that sources on `device` can take.
    decoding: DecodePath,
    /// Why it is no better.
    decoding_limit: Option<String>,
    /// For each device that is in use, by its id.
    load: BTreeMap<String, Load>,
    /// Why the latest changes are not on the disk. Null once they are.
    store_error: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SystemDevice {
    /// Like `gpu:1`.
    id: String,
    name: String,
    /// `gpu` or `cpu`.
    kind: &'static str,
}

impl From<&DeviceInfo> for SystemDevice {
    fn from(info: &DeviceInfo) -> Self {
        Self { id: info.id.clone(), name: info.name.clone(), kind: info.kind.name() }
    }
}

/// Read the system
///
/// The server's version, the OpenCL devices that it can mix on, how it decodes, how full it is, and whether its state is stored.
#[utoipa::path(get, path = "/v1/system",
    responses((status = OK, body = System, example = json!({"version": "0.1.0", "device": {"id": "gpu:0", "name": "NVIDIA L4", "kind": "gpu"},
        "devices": [{"id": "gpu:0", "name": "NVIDIA L4", "kind": "gpu"}], "decoding": "nvdec", "decoding_limit": null,
        "load": {"gpu:0": {"cores": 0.42, "device": 0.08, "decoders": 0.61}}, "store_error": null}))))]
async fn get_system(State(app): State<App>) -> Reply<System> {
    let usual = app.ready()?.devices().usual();
    Ok(Json(System {
        version: env!("CARGO_PKG_VERSION"),
        device: usual.device.info().into(),
        devices: lamina_gpu::devices().iter().map(Into::into).collect(),
        decoding: usual.decoding,
        decoding_limit: usual.decoding_limit.clone(),
        load: app.ready()?.devices().in_use().map(|open| (open.id().into(), open.load.read())).collect(),
        store_error: app.ready()?.store_error(),
    }))
}

/// Is it alive?
///
/// Answers from the moment that the server listens. 503 if a channel has stopped, and has not come back at once.
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = str, example = "ok")))]
async fn health(State(app): State<App>) -> Result<&'static str, Problem> {
    // It needs no token, so it names no channel.
    app.fault().map_or(Ok("ok\n"), |_| {
        Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "a channel has stopped; the server's log says why"))
    })
}

/// Is it ready?
///
/// 503 until the kernels are warm and the configured channels are on air; on a standby, until it has caught up.
#[utoipa::path(get, path = "/readyz", responses((status = OK, body = str, example = "ok")))]
async fn readiness(State(app): State<App>) -> Result<&'static str, Problem> {
    app.ready()?;
    if app.pair().is_some_and(|pair| !pair.is_ready()) {
        return Err(Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "this standby has not yet caught up; GET /v1/pair says why",
        ));
    }
    Ok("ok\n")
}

/// Read this description
///
/// As the running server has it.
#[utoipa::path(get, path = "/openapi.yaml", responses((status = OK, body = Object, content_type = "application/yaml")))]
async fn get_openapi() -> impl IntoResponse {
    static YAML: LazyLock<String> = LazyLock::new(super::openapi_yaml);
    ([(header::CONTENT_TYPE, "application/yaml")], YAML.as_str())
}

/// This description, as JSON
///
/// The same as `/openapi.yaml`.
#[utoipa::path(get, path = "/openapi.json", responses((status = OK, body = Object)))]
async fn get_openapi_json() -> impl IntoResponse {
    static JSON: LazyLock<String> = LazyLock::new(|| super::openapi::document().to_string());
    ([(header::CONTENT_TYPE, "application/json")], JSON.as_str())
}
