//! Reads paths, queries and bodies, so that every refusal is a problem document.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use futures_util::StreamExt;
use jiff::Timestamp;
use lamina_model::settings::{self, Fields, Invalid};
use lamina_runtime::{Condition, Error};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Problem;
use crate::cli::parse_instant;
use crate::schedule_file::check_event_count;

const MOST_DEPTH: usize = 48;
const MOST_BODY_BYTES: usize = 2 << 20;
/// Room for 100,000 events as replies show them.
const MOST_LONG_BODY_BYTES: usize = 128 << 20;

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

async fn read(request: Request, most: usize) -> Result<Bytes, Problem> {
    let too_large = || {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the body is too large; send at most {most} bytes"),
        )
    };
    let (mut chunks, mut bytes) = (request.into_body().into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk
            .map_err(|error| Problem::new(StatusCode::BAD_REQUEST, format!("the body broke off: {error}")))?;
        if bytes.len() + chunk.len() > most {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.into())
}

fn depth(value: &Value) -> usize {
    let members =
        value.as_object().into_iter().flat_map(Map::values).chain(value.as_array().into_iter().flatten());
    members.map(|member| 1 + depth(member)).max().unwrap_or(0)
}

pub fn fields(bytes: &[u8]) -> Result<Fields, Problem> {
    if bytes.is_empty() {
        return Ok(Fields(Map::new()));
    }
    // Windows editors put a byte-order mark first.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if bytes.len() > MOST_BODY_BYTES {
        check_event_count(bytes)?;
    }
    match serde_json::from_slice(bytes) {
        // What is stored lies deeper still, and must be read again.
        Ok(body) if depth(&body) > MOST_DEPTH => {
            Err(Invalid::new("", format!("the body is nested more than {MOST_DEPTH} deep")).into())
        }
        Ok(Value::Object(object)) => Ok(Fields(object)),
        Ok(_) => Err(Invalid::new("", "the body must be an object, like {}").into()),
        Err(error) => {
            Err(Problem::new(StatusCode::BAD_REQUEST, format!("the body is not valid JSON: {error}")))
        }
    }
}

/// A JSON body, whatever its content type says, so that plain `curl -d` works. An empty one is `{}`.
pub struct Body(pub Fields);

impl<S: Sync + Send> FromRequest<S> for Body {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        fields(&read(request, MOST_BODY_BYTES).await?).map(Self)
    }
}

/// A JSON body that may hold whole schedules.
pub struct LongBody(pub Fields);

impl<S: Sync + Send> FromRequest<S> for LongBody {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let bytes = read(request, MOST_LONG_BODY_BYTES).await?;
        let parsed = tokio::task::spawn_blocking(move || fields(&bytes)).await;
        parsed.map_err(|error| Error::Internal(error.to_string()))?.map(Self)
    }
}

/// A schedule or a playlist in any of the formats that are imported.
pub struct FileBody(pub Bytes);

impl<S: Sync + Send> FromRequest<S> for FileBody {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        read(request, MOST_LONG_BODY_BYTES).await.map(Self)
    }
}
