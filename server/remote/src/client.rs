//! HTTP requests. Redirects are followed here, so that each host is checked.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use lamina_model::settings::{FileUrl, StreamUrl};
use parking_lot::RwLock;
use ureq::http::{Request, Response, StatusCode, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body};
use url::{Host, Url};

use crate::s3;

/// For each step of a request, and each read.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);
const MOST_REDIRECTS: usize = 8;

static AGENT: LazyLock<RwLock<Agent>> = LazyLock::new(|| agent(RootCerts::PlatformVerifier).into());

fn agent(roots: RootCerts) -> Agent {
    let config = Agent::config_builder().http_status_as_error(false).max_redirects(0).user_agent("Lamina");
    // A push uses several connections at once, again and again. WebDAV has methods of its own.
    let config =
        config.max_idle_connections(64).max_idle_connections_per_host(16).allow_non_standard_methods(true);
    config.tls_config(TlsConfig::builder().root_certs(roots).build()).build().into()
}

/// The authorities' certificates in DER, or with `None` the system's.
pub fn trust(authorities: Option<&[Vec<u8>]>) {
    let own =
        |all: &[Vec<u8>]| Arc::new(all.iter().map(|der| Certificate::from_der(der).to_owned()).collect());
    *AGENT.write() = agent(authorities.map(own).map_or(RootCerts::PlatformVerifier, RootCerts::Specific));
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub reason: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Another try would end the same way.
    Lasting,
    Passing,
    /// It may pass too, but each try costs seconds.
    Slow,
}

impl Failure {
    pub fn lasting(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), kind: Kind::Lasting }
    }

    pub fn passing(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), kind: Kind::Passing }
    }

    fn of_call(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => {
                Self { reason: "its server does not answer in time".into(), kind: Kind::Slow }
            }
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => Self::lasting("its URL cannot be sent"),
            ureq::Error::Io(error) => Self::passing(format!("its server cannot be reached: {error}")),
            other => Self::passing(format!("its server cannot be reached: {other}")),
        }
    }

    pub fn of_reply(mut reply: Response<Body>) -> Self {
        let status = reply.status();
        let text = reply.body_mut().with_config().limit(16 << 10).read_to_string().unwrap_or_default();
        let reason = format!(
            "its server answers {status}{}",
            s3::error_code(&text).map(|code| format!(" ({code})")).unwrap_or_default()
        );
        let may_pass = status.is_server_error()
            || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
        Self { reason, kind: if may_pass { Kind::Passing } else { Kind::Lasting } }
    }

    pub fn scrubbed(self, url: &StreamUrl) -> Self {
        Self { reason: url.scrub(&self.reason), ..self }
    }
}

pub(crate) fn check_host(url: &Url) -> Result<(), Failure> {
    match url.scheme() {
        "http" | "https" => {
            lamina_media::check_allowed_host(url.host_str().unwrap_or_default()).map_err(Failure::lasting)
        }
        _ => Err(Failure::lasting("it leads to something that is not on a web server")),
    }
}

/// A GET, or with a body a POST.
pub(crate) fn call(
    url: &Url,
    headers: &[(&str, &str)],
    body: Option<&str>,
    patience: Duration,
) -> Result<Response<Body>, Failure> {
    send(if body.is_some() { "POST" } else { "GET" }, url, headers, body.unwrap_or_default(), patience)
}

pub(crate) fn send(
    method: &str,
    url: &Url,
    headers: &[(&str, &str)],
    body: impl AsSendBody,
    patience: Duration,
) -> Result<Response<Body>, Failure> {
    check_host(url)?;
    let (agent, patience) = (AGENT.read().clone(), Some(patience));
    let head = Request::builder().method(method).uri(url.as_str());
    let head = headers.iter().fold(head, |head, &(name, value)| head.header(name, value));
    let request = head.body(body).map_err(|error| Failure::of_call(error.into()))?;
    let is_local = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    let proxy = agent.config().proxy().filter(|_| !is_local).cloned();
    let config =
        agent.configure_request(request).proxy(proxy).timeout_resolve(patience).timeout_connect(patience);
    agent.run(config.timeout_per_read(patience).timeout_per_write(patience).build()).map_err(Failure::of_call)
}

pub(crate) fn get(
    mut url: Url,
    headers: &[(&str, &str)],
    patience: Duration,
) -> Result<Response<Body>, Failure> {
    for _ in 0..=MOST_REDIRECTS {
        let reply = call(&url, headers, None, patience)?;
        let location = text_of(&reply, header::LOCATION).filter(|_| reply.status().is_redirection());
        match location.and_then(|location| url.join(location).ok()) {
            Some(next) => url = next,
            None if reply.status().is_success() => return Ok(reply),
            None => return Err(Failure::of_reply(reply)),
        }
    }
    Err(Failure::lasting("its server redirects without end"))
}

pub(crate) fn text_of(reply: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    reply.headers().get(name)?.to_str().ok()
}

pub(crate) fn address_of(url: &FileUrl) -> Result<Url, Failure> {
    match url {
        FileUrl::Web(url) => Ok(url.address().clone()),
        FileUrl::S3(path) => s3::address(rusty_s3::Method::Get, path, &[]),
    }
}

/// A reply with a file's bytes, from `start` on.
pub(crate) struct Bytes {
    pub size: u64,
    /// It differs once the file has been replaced.
    pub version: String,
    pub start: u64,
    /// Otherwise the server sends all of the file, whatever is asked for.
    pub has_ranges: bool,
    pub body: Body,
}

/// A signed URL allows no HEAD, so even a look at a file asks for a byte of it.
pub(crate) fn get_bytes(
    url: &FileUrl,
    wanted: std::ops::Range<u64>,
    patience: Duration,
) -> Result<Bytes, Failure> {
    let range = format!("bytes={}-{}", wanted.start, wanted.end - 1);
    let reply = get(address_of(url)?, &[("range", &range), ("accept-encoding", "identity")], patience);
    let reply = reply.map_err(|failure| url.web().into_iter().fold(failure, Failure::scrubbed))?;
    // Such as a proxy's or a portal's. It must not pass for a new version of a file that is in the cache.
    if text_of(&reply, header::CONTENT_TYPE).is_some_and(|kind| kind.to_lowercase().starts_with("text/html"))
    {
        return Err(Failure::lasting("its server answers with a web page"));
    }
    let has_ranges = reply.status() == StatusCode::PARTIAL_CONTENT;
    let extent = || {
        if !has_ranges {
            return Some((0, reply.body().content_length()?));
        }
        let (range, size) =
            text_of(&reply, header::CONTENT_RANGE)?.strip_prefix("bytes ")?.split_once('/')?;
        Some((range.split_once('-')?.0.parse().ok()?, size.parse().ok()?))
    };
    let (start, size) =
        extent().ok_or_else(|| Failure::lasting("its server does not say its size; play it as a stream"))?;
    let tag = text_of(&reply, header::ETAG).or(text_of(&reply, header::LAST_MODIFIED)).unwrap_or_default();
    Ok(Bytes { size, version: format!("{size} {tag}"), start, has_ranges, body: reply.into_body() })
}

/// Tries again at once what may pass, a few times.
pub(crate) fn retrying<T>(mut attempt: impl FnMut() -> Result<T, Failure>) -> Result<T, Failure> {
    let mut outcome = attempt();
    for pause_ms in [20, 50, 100, 200, 400] {
        if !outcome.as_ref().is_err_and(|failure| failure.kind == Kind::Passing) {
            break;
        }
        std::thread::sleep(Duration::from_millis(pause_ms));
        outcome = attempt();
    }
    outcome
}
