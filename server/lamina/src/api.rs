//! The REST API: thin handlers that parse a request and make one call to the runtime.

mod as_run;
mod batches;
mod channels;
mod downloads;
mod events;
mod extract;
mod guide;
mod items;
mod layers;
mod media;
mod openapi;
mod outputs;
mod page;
mod problem;
mod schedule;
mod schedule_events;
mod splices;
mod state;
mod system;
mod watch;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use lamina_runtime::{Channel, Condition, Edit, Edited, Error, Request, Runtime, Tagged};
use serde::Serialize;
use utoipa_axum::router::OpenApiRouter;

pub use self::openapi::yaml as openapi_yaml;
use self::problem::Problem;

#[derive(Clone, Default)]
pub struct App(Arc<(OnceLock<Runtime>, AtomicBool)>);

impl App {
    pub fn install(&self, runtime: Runtime) -> &Runtime {
        self.0.0.get_or_init(|| runtime)
    }

    pub fn runtime(&self) -> Option<&Runtime> {
        self.0.0.get()
    }

    pub fn set_ready(&self) {
        self.0.1.store(true, Ordering::Release);
    }

    fn ready(&self) -> Result<&Runtime, Problem> {
        self.runtime().filter(|_| self.0.1.load(Ordering::Acquire)).ok_or_else(|| {
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is starting; try again once /readyz answers 200",
            )
        })
    }

    /// The runtime's calls block, so they get a thread of their own. One that has begun is finished
    /// even if its client goes away.
    async fn run<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Runtime) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let app = self.clone();
        let outcome = tokio::task::spawn_blocking(move || Ok(call(app.ready()?)?)).await;
        outcome.unwrap_or_else(|_| {
            Err(Error::Internal("the request failed; the server's log says why".into()).into())
        })
    }

    async fn on_channel<T: Send + 'static>(
        &self,
        name: String,
        call: impl FnOnce(&Arc<Channel>) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        self.run(move |runtime| call(&runtime.channel(&name)?)).await
    }

    /// For replies that may be long: they are written on the call's thread too.
    async fn reply_on_channel<T: IntoResponse>(
        &self,
        name: String,
        call: impl FnOnce(&Arc<Channel>) -> Result<T, Error> + Send + 'static,
    ) -> LongReply {
        self.on_channel(name, |channel| Ok(call(channel)?.into_response())).await
    }

    async fn edit(
        &self,
        name: String,
        edit: Edit,
        condition: Condition,
    ) -> Result<(StatusCode, Edited), Problem> {
        let edited = self.on_channel(name, |channel| channel.edit(Request { edit, condition })).await?;
        Ok((put_status(edited.created), edited))
    }
}

type Reply<T> = Result<Json<T>, Problem>;
type ResourceReply<T> = Result<Resource<T>, Problem>;
type LongReply = Result<Response, Problem>;
type EmptyReply = Result<StatusCode, Problem>;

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

fn routes() -> OpenApiRouter<App> {
    [
        channels::routes(),
        layers::routes(),
        items::routes(),
        schedule::routes(),
        schedule_events::routes(),
        guide::routes(),
        as_run::routes(),
        outputs::routes(),
        downloads::routes(),
        splices::routes(),
        batches::routes(),
        events::routes(),
        watch::routes(),
        media::routes(),
        state::routes(),
        system::routes(),
    ]
    .into_iter()
    .fold(OpenApiRouter::new(), OpenApiRouter::merge)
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
    Router::from(routes()).fallback(no_route).method_not_allowed_fallback(no_method).with_state(app)
}
