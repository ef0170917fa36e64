//! Routes, each with its description for `openapi.yaml`. Unlike `utoipa_axum`'s own router, this one builds the schemas
//! only when the document is asked for, since they would be most of the work of a start.

use axum::Router;
use axum::handler::Handler;
use axum::routing::on;
use utoipa::openapi::OpenApi;
use utoipa_axum::PathItemExt;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::App;

/// The routes of handlers that have `#[utoipa::path]` and share a path.
macro_rules! routes {
    ($($handler:ident),+ $(,)?) => {
        pastey::paste! {
            $crate::api::router::Routes::described_by(|| utoipa_axum::routes!($($handler),+))
                $(.handler::<[<__path_ $handler>], _>($handler))+
        }
    };
}
pub(super) use routes;

type Description = fn() -> UtoipaMethodRouter<App>;

#[derive(Default)]
pub struct Routes {
    router: Router<App>,
    descriptions: Vec<Description>,
}

impl Routes {
    pub fn described_by(description: Description) -> Self {
        Self { router: Router::new(), descriptions: vec![description] }
    }

    pub fn handler<P: utoipa::Path, T: 'static>(mut self, handler: impl Handler<T, App>) -> Self {
        for method in P::methods() {
            self.router = self.router.route(&P::path(), on(method.to_method_filter(), handler.clone()));
        }
        self
    }

    pub fn routes(mut self, more: Self) -> Self {
        self.descriptions.extend(more.descriptions);
        Self { router: self.router.merge(more.router), ..self }
    }

    pub fn into_router(self) -> Router<App> {
        self.router
    }

    pub fn into_openapi(self) -> OpenApi {
        let descriptions = self.descriptions.into_iter().map(|describe| describe());
        descriptions.fold(OpenApiRouter::new(), OpenApiRouter::routes).into_openapi()
    }
}
