//! Serves the console. Its built files are committed, so that Cargo alone makes a whole program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

use super::App;

/// Path, type and text.
const FILES: [(&str, &str, &str); 7] = [
    ("/", "text/html; charset=utf-8", include_str!("../../../../console/index.html")),
    ("/console/guest", "text/html; charset=utf-8", include_str!("../../../../console/guest.html")),
    ("/console/guest.css", "text/css; charset=utf-8", include_str!("../../../../console/dist/guest.css")),
    (
        "/console/guest.js",
        "text/javascript; charset=utf-8",
        include_str!("../../../../console/dist/guest.js"),
    ),
    ("/console/icon.svg", "image/svg+xml", include_str!("../../../../templates/logo.svg")),
    ("/console/main.css", "text/css; charset=utf-8", include_str!("../../../../console/dist/main.css")),
    ("/console/main.js", "text/javascript; charset=utf-8", include_str!("../../../../console/dist/main.js")),
];

/// Nothing from other hosts, no inline script, and no other page may frame its buttons.
const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes() -> Router<App> {
    FILES.into_iter().fold(Router::new(), |router, (path, content_type, text)| {
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CACHE_CONTROL, "no-cache"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        router.route(path, get(async move || (headers, text)))
    })
}
