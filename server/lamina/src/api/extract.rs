//! Reads paths and bodies, so that every refusal is a problem document.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use lamina_model::settings::{self, Check, Invalid};
use lamina_runtime::{Condition, Error};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{MOST_BODY_BYTES, Problem};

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
        let Names((channel, number)) = Names::<(String, String)>::from_request_parts(parts, state).await?;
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

/// A JSON body, whatever its content type says, so that plain `curl -d` works. An empty one is `{}`.
pub struct Body(pub Map<String, Value>);

impl<S: Sync + Send> FromRequest<S> for Body {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                status @ StatusCode::PAYLOAD_TOO_LARGE => Problem::new(
                    status,
                    format!("the body is too large; send at most {MOST_BODY_BYTES} bytes"),
                ),
                status => Problem::new(status, rejection.body_text()),
            })?;
        if bytes.is_empty() {
            return Ok(Self(Map::new()));
        }
        // Windows editors put a byte-order mark first.
        let json = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        match json {
            Ok(Value::Object(object)) => Ok(Self(object)),
            Ok(_) => Err(Invalid::new("", "the body must be an object, like {}").into()),
            Err(error) => {
                Err(Problem::new(StatusCode::BAD_REQUEST, format!("the body is not valid JSON: {error}")))
            }
        }
    }
}

impl Body {
    pub fn parse<T: DeserializeOwned + Check>(self) -> Result<T, Invalid> {
        settings::parse(self.0.into())
    }

    /// Takes out a field that rides along with a resource.
    pub fn take<T: DeserializeOwned + Check>(&mut self, field: &str) -> Result<Option<T>, Invalid> {
        settings::take_field(&mut self.0, field)
    }

    /// For an action that takes none, so that nobody believes that one had an effect.
    pub fn refuse_fields(self) -> Result<(), Invalid> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |field| Err(Invalid::new(field, "unknown field; this request does not take it")))
    }

    /// Leaves out what a `GET` adds, so that its reply can be edited and sent back.
    pub fn without(mut self, read_only: &[&str]) -> Self {
        remove(&mut self.0, read_only);
        self
    }

    /// The same, for each member of a channel's `layers` or `outputs`.
    pub fn without_in(mut self, members: &str, read_only: &[&str]) -> Self {
        let members = self.0.get_mut(members).and_then(Value::as_object_mut);
        members
            .into_iter()
            .flat_map(Map::values_mut)
            .filter_map(Value::as_object_mut)
            .for_each(|member| remove(member, read_only));
        self
    }
}

fn remove(object: &mut Map<String, Value>, fields: &[&str]) {
    object.retain(|field, _| !fields.contains(&field.as_str()));
}
