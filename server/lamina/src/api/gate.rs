//! What every request passes before it is routed: who sent it, whether they may, and CORS.

use std::net::SocketAddr;

use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use jiff::Timestamp;
use tracing::Instrument;

use super::{App, Problem};
use crate::access::{
    Caller, SIGNED_PREFIX, check_page, is_audited, is_listed_origin, is_peer, is_public, is_replicated,
    is_stream, may_be_embedded, shown_path,
};

/// Who has been let in, for what outlasts the request.
#[derive(Clone)]
pub struct Admission {
    caller: Caller,
    expires: Timestamp,
    /// With its signature, if it has one.
    pub path: String,
}

impl Admission {
    /// Until it expires, or its token is changed or removed.
    pub fn holds(&self, app: &App) -> bool {
        app.access().named(&self.caller.name, &app.rules()).as_ref() == Some(&self.caller)
            && Timestamp::now() < self.expires
    }
}

pub async fn gate(State(app): State<App>, request: Request, next: Next) -> Response {
    let (rules, is_signed) = (app.rules(), request.uri().path().starts_with(SIGNED_PREFIX));
    let [origin, method, headers] =
        [header::ORIGIN, header::ACCESS_CONTROL_REQUEST_METHOD, header::ACCESS_CONTROL_REQUEST_HEADERS]
            .map(|name| request.headers().get(name).cloned());
    let origin = match origin {
        _ if is_signed => Some(HeaderValue::from_static("*")),
        origin => {
            origin.filter(|origin| origin.to_str().is_ok_and(|origin| is_listed_origin(&rules, origin)))
        }
    };
    let is_own_pages_alone =
        !is_signed && app.access().is_open(&rules) && !may_be_embedded(&rules, request.headers());
    let mut response = match method.filter(|_| origin.is_some() && request.method() == Method::OPTIONS) {
        Some(method) => {
            let headers = headers.unwrap_or(HeaderValue::from_static("authorization"));
            let allowed = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, method),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, headers),
                (header::ACCESS_CONTROL_MAX_AGE, 600.into()),
            ];
            (StatusCode::NO_CONTENT, allowed).into_response()
        }
        None if is_public(request.uri().path()) => next.run(request).await,
        None => admit(&app, request, next, is_signed).await.into_response(),
    };
    let is_unknown = response.status() == StatusCode::UNAUTHORIZED;
    let headers = response.headers_mut();
    let fixed = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff", true),
        (header::WWW_AUTHENTICATE, "Bearer", is_unknown),
        (header::VARY, "origin", !rules.cors_origins.is_empty() && !is_signed),
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, "*", origin.is_some()),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin", is_own_pages_alone),
    ];
    headers.extend(
        fixed
            .into_iter()
            .filter(|&(.., applies)| applies)
            .map(|(name, value, _)| (name, HeaderValue::from_static(value))),
    );
    headers.extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    response
}

async fn admit(app: &App, mut request: Request, next: Next, is_signed: bool) -> Result<Response, Problem> {
    let from = request
        .extensions()
        .get()
        .map(|ConnectInfo::<SocketAddr>(peer)| peer.ip().to_canonical().to_string());
    let asked_for = request.uri().path().to_owned();
    let caller = if is_signed {
        signer(app, &mut request)
    } else {
        bearer(app, &request).map(|caller| (caller, Timestamp::MAX))
    };
    let (caller, expires) = caller.inspect_err(|_| tracing::warn!(from, "a request was not let in"))?;
    let (method, path) = (request.method().clone(), request.uri().path().to_owned());
    let shown = shown_path(&path);
    // Only these have a query that says what was changed. Any other's might hold anything.
    let target = if shown == path && (path.ends_with("/import") || path.ends_with("/as-run")) {
        request.uri().to_string()
    } else {
        shown.clone()
    };
    let entry = is_audited(&method, &path)
        .then(|| app.access().audit.begin(&caller.name, from, method.as_str(), &target));
    request.extensions_mut().insert(caller.clone());
    request.extensions_mut().insert(entry.clone());
    let admission = Admission { caller: caller.clone(), expires, path: asked_for };
    request.extensions_mut().insert(admission.clone());
    let mut response = match caller.rights.check_request(&method, &path) {
        Err(reason) => Problem::new(StatusCode::FORBIDDEN, reason).into_response(),
        Ok(())
            if let Some((url, reason)) =
                app.standby_refusal().filter(|_| is_replicated(&method, &path) && app.ready().is_ok()) =>
        {
            (
                [(
                    header::LOCATION,
                    format!("{url}{}", request.uri().path_and_query().map_or("", |rest| rest.as_str())),
                )],
                Problem::new(StatusCode::CONFLICT, reason),
            )
                .into_response()
        }
        Ok(()) if is_stream(&path) => stream(app.clone(), admission, request, next).await?,
        Ok(()) => {
            next.run(request)
                .instrument(tracing::error_span!("in", %method, path = format!("{shown:.200}")))
                .await
        }
    };
    // It may have begun to stop meanwhile, and would then say that its channels are gone.
    if let Err(stopping) = app.check_not_stopping()
        && (method.is_safe() || response.status().is_client_error())
    {
        response = stopping.into_response();
    }
    entry.inspect(|entry| entry.note_status(response.status()));
    if response.status() == StatusCode::FORBIDDEN {
        tracing::warn!(token = caller.name, %method, path = format!("{shown:.200}"), "a token has asked for more than it may");
    }
    // A shared cache would hand it on to those who have no token.
    let caching = response
        .headers_mut()
        .get_mut(header::CACHE_CONTROL)
        .filter(|_| !is_signed && !caller.name.is_empty());
    if let Some(caching) = caching {
        *caching = caching
            .to_str()
            .unwrap_or_default()
            .replace("public", "private")
            .parse()
            .expect("still a header");
    }
    Ok(response)
}

fn bearer(app: &App, request: &Request) -> Result<Caller, Problem> {
    let rules = app.rules();
    if let Some(anyone) = app.access().named("", &rules) {
        check_page(&rules, request.method(), request.headers())
            .map_err(|reason| Problem::new(StatusCode::FORBIDDEN, reason))?;
        return Ok(anyone);
    }
    let sent =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let refuse = |reason| Problem::new(StatusCode::UNAUTHORIZED, reason);
    let (_, secret) = sent
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .ok_or_else(|| refuse("this needs a token; send the header `Authorization: Bearer TOKEN`"))?;
    app.access()
        .bearer_of(secret.trim(), &rules)
        .ok_or_else(|| refuse("the token is wrong, or has been removed"))
}

/// Takes the signature off the request's path. Also gives when it expires.
fn signer(app: &App, request: &mut Request) -> Result<(Caller, Timestamp), Problem> {
    let uri = request.uri().clone();
    let grant = app
        .access()
        .grant_of(uri.path(), &app.rules())
        .map_err(|reason| Problem::new(StatusCode::UNAUTHORIZED, reason))?;
    if !request.method().is_safe() && !is_peer(grant.path) {
        return Err(Problem::new(
            StatusCode::FORBIDDEN,
            "a signed URL can only be read; use a token to make a change",
        ));
    }
    let path = grant.path;
    *request.uri_mut() =
        uri.query().map_or(path.into(), |query| format!("{path}?{query}")).parse().expect("the end of a URL");
    Ok((grant.signer, grant.expires))
}

/// It counts as a client for as long as it lasts.
async fn stream(app: App, admission: Admission, request: Request, next: Next) -> Result<Response, Problem> {
    let seat = app.seat_client()?;
    let response = next.run(request).await;
    if !response.status().is_success() {
        return Ok(response);
    }
    Ok(response.map(|body| {
        Body::from_stream(body.into_data_stream().take_while(move |_| {
            let _kept_while_the_client_reads = &seat;
            std::future::ready(admission.holds(&app))
        }))
    }))
}
