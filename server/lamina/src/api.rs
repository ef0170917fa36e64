//! The REST API: thin handlers that parse a request and make one call to the runtime.

mod channels;
mod extract;
mod layers;
mod media;
mod openapi;
mod outputs;
mod problem;
mod system;
mod watch;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use axum::extract::DefaultBodyLimit;
use axum::http::{Method, StatusCode, Uri};
use axum::{Json, Router};
use lamina_runtime::{Channel, Error, Put, Runtime};
use tower::ServiceBuilder;
use utoipa_axum::router::OpenApiRouter;

pub use self::openapi::yaml as openapi_yaml;
use self::problem::Problem;

const MOST_BODY_BYTES: usize = 2 << 20;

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
}

type Reply<T> = Result<Json<T>, Problem>;
type PutReply<T> = Result<(StatusCode, Json<T>), Problem>;
type EmptyReply = Result<StatusCode, Problem>;

fn put_reply<T>(Put { created, report }: Put<T>) -> (StatusCode, Json<T>) {
    (if created { StatusCode::CREATED } else { StatusCode::OK }, Json(report))
}

fn no_content((): ()) -> StatusCode {
    StatusCode::NO_CONTENT
}

fn routes() -> OpenApiRouter<App> {
    [
        channels::routes(),
        layers::routes(),
        outputs::routes(),
        watch::routes(),
        media::routes(),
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
    Router::from(routes())
        .fallback(no_route)
        .method_not_allowed_fallback(no_method)
        .layer(ServiceBuilder::new().layer(DefaultBodyLimit::max(MOST_BODY_BYTES)))
        .with_state(app)
}
