//! Tokens and signed URLs.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::extract::State;
use axum::http::uri::PathAndQuery;
use axum::http::{Method, StatusCode};
use axum::{Extension, Json};
use jiff::Timestamp;
use lamina_edits::Condition;
use lamina_model::Error;
use lamina_model::settings::{Check, Fields, Invalid, check_name};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::Name;
use super::router::{Routes, routes};
use super::{App, EmptyReply, Problem, Reply, no_content, put_status};
use crate::access::{Caller, Rights, Role, Token};

const LONGEST_S: u32 = 366 * 86_400;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_tokens))
        .routes(routes!(get_token, put_token, delete_token))
        .routes(routes!(get_me))
        .routes(routes!(sign_url))
}

#[derive(Serialize, ToSchema)]
struct TokenReport {
    #[schema(read_only)]
    name: String,
    #[serde(flatten)]
    rights: Rights,
    status: TokenStatus,
}

#[derive(Serialize, ToSchema)]
struct TokenStatus {
    #[schema(value_type = String, format = DateTime)]
    created: Timestamp,
    /// What to send as the bearer token. Only the reply that made it has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

fn report(name: &str, token: &Token, secret: Option<String>) -> TokenReport {
    TokenReport {
        name: name.into(),
        rights: token.rights.clone(),
        status: TokenStatus { created: token.created, secret },
    }
}

fn missing(name: &str) -> Error {
    Error::NotFound(format!("there is no token `{name}`; GET /v1/tokens lists them"))
}

/// Refuses what would leave nobody able to manage tokens.
async fn change<T: Send + 'static>(
    app: App,
    change: impl FnOnce(&mut BTreeMap<String, Token>) -> Result<T, Error> + Send + 'static,
) -> Result<T, Problem> {
    let has_setting = app.rules().token.is_some();
    let checked = move |tokens: &mut BTreeMap<String, Token>| {
        let mut changed = tokens.clone();
        let outcome = change(&mut changed)?;
        if !has_setting && !changed.values().any(|token| token.rights == Rights::ALL) {
            return Err(Error::Conflict(Invalid::new(
                "",
                "that would leave no admin of all channels; make one first",
            )));
        }
        *tokens = changed;
        Ok(outcome)
    };
    app.clone()
        .run(move |_| {
            app.access().tokens.change(checked).map_err(|error| Error::Internal(format!("{error:#}")))?
        })
        .await
}

/// List tokens
///
/// By name, without their secrets. The one from the setting `token` is not among them.
#[utoipa::path(get, path = "/v1/tokens", responses((status = OK, body = Vec<TokenReport>)))]
async fn list_tokens(State(app): State<App>) -> Json<Vec<TokenReport>> {
    Json(app.access().tokens.read().tokens.iter().map(|(name, token)| report(name, token, None)).collect())
}

/// Read a token
///
/// Without its secret, which is not stored.
#[utoipa::path(get, path = "/v1/tokens/{token}", responses((status = OK, body = TokenReport)))]
async fn get_token(State(app): State<App>, Name(name): Name) -> Reply<TokenReport> {
    Ok(Json(report(&name, app.access().tokens.read().tokens.get(&name).ok_or_else(|| missing(&name))?, None)))
}

/// Make or change a token
///
/// A new one's secret is in this reply alone, and a changed one keeps its own. Once there is a token, every request
/// needs one.
#[utoipa::path(put, path = "/v1/tokens/{token}",
    request_body(content = Rights, example = json!({"role": "operator", "channels": ["demo"]})),
    responses((status = CREATED, body = TokenReport), (status = OK, body = TokenReport)))]
async fn put_token(
    State(app): State<App>,
    Name(name): Name,
    condition: Condition,
    body: Fields,
) -> Result<(StatusCode, Json<TokenReport>), Problem> {
    check_name("name", &name)?;
    let rights: Rights = body.without(&["name", "status"]).parse()?;
    let put = move |tokens: &mut BTreeMap<String, Token>| {
        let ((new, secret), is_new) = (Token::new(rights.clone()), !tokens.contains_key(&name));
        condition.check_presence(!is_new)?;
        let token = tokens.entry(name.clone()).and_modify(|token| token.rights = rights).or_insert(new);
        Ok((put_status(is_new), Json(report(&name, token, is_new.then_some(secret)))))
    };
    change(app, put).await
}

/// Remove a token
///
/// Its streams end, and the URLs that it signed stop working. The last admin's cannot be removed.
#[utoipa::path(delete, path = "/v1/tokens/{token}", responses((status = NO_CONTENT)))]
async fn delete_token(State(app): State<App>, Name(name): Name) -> EmptyReply {
    change(app, move |tokens| tokens.remove(&name).ok_or_else(|| missing(&name))).await.map(no_content)
}

#[derive(Serialize, ToSchema)]
struct Me {
    /// The token's. Null on a server that has none.
    name: Option<String>,
    role: Role,
    /// Null for all.
    channels: Option<Vec<String>>,
}

/// Who am I?
///
/// What the request's own token may do.
#[utoipa::path(get, path = "/v1/me", responses((status = OK, body = Me)))]
async fn get_me(Extension(Caller { name, rights, .. }): Extension<Caller>) -> Json<Me> {
    Json(Me {
        name: Some(name).filter(|name| !name.is_empty()),
        role: rights.role,
        channels: rights.channels,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UrlToSign {
    /// Any under `/v1` that the token may read. That of an HLS playlist covers all the files of its output.
    #[schema(pattern = "^/v1/")]
    path: String,
    #[serde(default = "an_hour")]
    #[schema(default = 3600, minimum = 1, maximum = 31_622_400)]
    valid_for_s: u32,
}

fn an_hour() -> u32 {
    3600
}

impl Check for UrlToSign {
    fn check(&self) -> Result<(), Invalid> {
        if !self.path.starts_with("/v1/")
            || !self.path.is_ascii()
            || !self.path.parse::<PathAndQuery>().is_ok_and(|parsed| parsed.path() == self.path)
        {
            return Err(Invalid::new(
                "path",
                "must be a percent-encoded path with no query, like /v1/channels/demo/stream.ts",
            ));
        }
        if !(1..=LONGEST_S).contains(&self.valid_for_s) {
            return Err(Invalid::new("valid_for_s", format!("use 1 to {LONGEST_S}, which is a year")));
        }
        Ok(())
    }
}

#[derive(Serialize, ToSchema)]
struct SignedUrl {
    /// A path, to put after the server's address.
    url: String,
    /// A stream that is being read through it ends then too.
    #[schema(value_type = String, format = DateTime)]
    expires: Timestamp,
}

/// Sign a URL
///
/// For a player that cannot send a header. Whoever has the URL may read that one path, or begin a WebRTC session there, from any web page, until it
/// expires or the token that signed it is removed.
#[utoipa::path(post, path = "/v1/signed-urls",
    request_body(content = UrlToSign, example = json!({"path": "/v1/channels/demo/stream.ts", "valid_for_s": 600})),
    responses((status = OK, body = SignedUrl)))]
async fn sign_url(
    State(app): State<App>,
    Extension(caller): Extension<Caller>,
    body: Fields,
) -> Reply<SignedUrl> {
    let UrlToSign { path, valid_for_s } = body.parse()?;
    caller
        .rights
        .check_request(&Method::GET, &path)
        .map_err(|reason| Problem::new(StatusCode::FORBIDDEN, reason))?;
    let (url, expires) = app.access().sign(&caller, &path, Duration::from_secs(valid_for_s.into()));
    Ok(Json(SignedUrl { url, expires }))
}
