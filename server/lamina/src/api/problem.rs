use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lamina_model::Error;
use lamina_model::settings::{Invalid, mask_urls};
use serde::Serialize;
use utoipa::ToSchema;

/// An RFC 9457 problem document. The request has changed nothing.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`: the status says what kind of problem it is.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The field or file at fault, and the remedy.
    detail: String,
    /// The field at fault, dotted, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// Every fault, if there are several. `detail` has the first hundred.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    errors: Vec<Fault>,
}

/// One of a document's faults.
#[derive(Debug, Serialize, ToSchema)]
struct Fault {
    field: String,
    detail: String,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl ToString) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            detail: mask_urls(&detail.to_string()).into(),
            field: None,
            errors: Vec::new(),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (status, invalid) = match &error {
            Error::NotFound(_) => (StatusCode::NOT_FOUND, None),
            Error::Conflict(invalid) => (StatusCode::CONFLICT, Some(invalid)),
            Error::Changed(_) => (StatusCode::PRECONDITION_FAILED, None),
            Error::Unavailable(_) => (StatusCode::SERVICE_UNAVAILABLE, None),
            Error::NoRoom(_) => (StatusCode::PAYLOAD_TOO_LARGE, None),
            Error::Invalid(invalid) => (StatusCode::UNPROCESSABLE_ENTITY, Some(invalid)),
            Error::Internal(_) => {
                tracing::error!(%error, "a request failed");
                (StatusCode::INTERNAL_SERVER_ERROR, None)
            }
        };
        let field = invalid.map(|invalid| invalid.field.clone()).filter(|field| !field.is_empty());
        let several = invalid.filter(|invalid| !invalid.others.is_empty()).cloned();
        let errors = several
            .into_iter()
            .flat_map(Invalid::each)
            .map(|each| Fault { field: each.field, detail: each.reason });
        Self { field, errors: errors.collect(), ..Self::new(status, error) }
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        Error::from(invalid).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("made from a status");
        (status, [(header::CONTENT_TYPE, "application/problem+json")], Json(self)).into_response()
    }
}
