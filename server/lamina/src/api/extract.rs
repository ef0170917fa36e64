//! Reads paths, queries and headers, so that every refusal is a problem document.

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use jiff::Timestamp;
use lamina_edits::Condition;
use lamina_model::Error;
use lamina_model::settings::{self, Invalid};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Problem;
use crate::cli::parse_instant;

/// The path's parameters.
pub struct Names<T>(pub T);

impl<S: Sync + Send, T: DeserializeOwned + Send> FromRequestParts<S> for Names<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(names)| Self(names))
            .map_err(|rejection| Problem::new(rejection.status(), rejection.body_text()))
    }
}

/// A channel's name and a layer's number.
pub struct LayerPath(pub String, pub u32);

impl<S: Sync + Send> FromRequestParts<S> for LayerPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Named {
            channel: String,
            layer: String,
        }
        let Names(Named { channel, layer: number }) = Names::from_request_parts(parts, state).await?;
        match settings::layer_number(&number) {
            Ok(number) => Ok(Self(channel, number)),
            Err(invalid) if parts.method == Method::PUT => Err(invalid.into()),
            Err(invalid) => Err(Problem::new(StatusCode::NOT_FOUND, invalid)),
        }
    }
}

/// Ids are whole numbers, so anything else names nothing.
pub fn id(text: &str) -> Result<u64, Error> {
    text.parse().map_err(|_| Error::NotFound(format!("{text:?} is not an id, which is a whole number")))
}

pub struct Conditional(pub Condition);

impl<S: Sync + Send> FromRequestParts<S> for Conditional {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let list = |name| {
            let lines = parts
                .headers
                .get_all(name)
                .iter()
                .map(|line| String::from_utf8_lossy(line.as_bytes()).into_owned());
            lines.reduce(|list, line| format!("{list},{line}"))
        };
        Ok(Self(Condition { if_match: list(header::IF_MATCH), if_none_match: list(header::IF_NONE_MATCH) }))
    }
}

/// The query's parameters.
pub struct Asked<T>(pub T);

impl<S: Sync + Send, T: DeserializeOwned> FromRequestParts<S> for Asked<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let query = Query::try_from_uri(&parts.uri).map_err(|rejection| {
            Invalid::new(
                "",
                rejection.body_text().replace("Failed to deserialize query string", "in the query"),
            )
        });
        Ok(Self(query?.0))
    }
}

/// An instant in a query, where the `+` of an offset arrives as a space unless it was escaped.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Instant(pub Timestamp);

impl TryFrom<String> for Instant {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mended = text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}"));
        parse_instant(&text)
            .or_else(|error| parse_instant(&mended.ok_or(error.clone())?).or(Err(error)))
            .map(Self)
    }
}
