//! Long lists of files, a page at a time.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{AppendHeaders, IntoResponse, Response};
use lamina_model::settings::within;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::Problem;
use super::extract::Asked;

pub const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Clone, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// Words that must all be in the path, in any letter case.
    #[serde(default)]
    pub search: String,
    /// The last path of the page before.
    pub after: Option<String>,
    #[serde(default = "usual_limit")]
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: usize,
}

fn usual_limit() -> usize {
    100
}

impl<S: Sync + Send> FromRequestParts<S> for Page {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let Asked(page) = Asked::<Self>::from_request_parts(parts, state).await?;
        within("limit", page.limit, 1..=1000)?;
        Ok(page)
    }
}

impl Page {
    /// If there are more, `last` is this page's last path.
    pub fn reply(&self, route: &str, files: Vec<impl Serialize>, last: Option<String>) -> Response {
        let link = |last: String| {
            let [search, after] =
                [&self.search, &last].map(|text| utf8_percent_encode(text, ESCAPED).to_string());
            (
                header::LINK,
                format!("<{route}?limit={}&search={search}&after={after}>; rel=\"next\"", self.limit),
            )
        };
        (AppendHeaders(last.map(link)), Json(files)).into_response()
    }
}
