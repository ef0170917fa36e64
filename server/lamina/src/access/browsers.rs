//! Keeps other web pages away from a server with no token. One with a token needs none of this, since a browser never
//! sends a token by itself.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method};

use crate::settings::Rules;

pub fn is_listed_origin(rules: &Rules, origin: &str) -> bool {
    rules.cors_origins.iter().any(|listed| listed == "*" || listed == origin)
}

/// Whether a page may show a reply as a picture or a video. Such a request has no origin, and over plain HTTP no
/// `Sec-Fetch-Site` either, so the browser must be told to keep it from other pages.
pub fn may_be_embedded(rules: &Rules, headers: &HeaderMap) -> bool {
    let page = headers.get("referer").and_then(|page| url::Url::parse(page.to_str().ok()?).ok());
    is_listed_origin(rules, &page.map(|page| page.origin().ascii_serialization()).unwrap_or_default())
}

/// A page whose own name has been made to lead here is of the same origin, and only that name gives it away.
fn is_own_host(rules: &Rules, host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_end_matches('.').to_ascii_lowercase();
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || name == "localhost"
        || rules.host_names.iter().any(|own| own.eq_ignore_ascii_case(&name))
}

pub fn check_page(rules: &Rules, method: &Method, headers: &HeaderMap) -> Result<(), String> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    if let Some(host) = header("host").filter(|host| !is_own_host(rules, host)) {
        return Err(format!(
            "a server with no token does not answer to the name {host:?}; use its address, add the name to host_names, or set a token"
        ));
    }
    let is_allowed = match header("origin") {
        Some(origin) => {
            origin.split_once("://").is_some_and(|(_, host)| Some(host) == header("host"))
                || is_listed_origin(rules, origin)
        }
        // A picture or a video in another page comes with no origin. A link that was followed may show anything.
        None => {
            matches!(header("sec-fetch-site"), None | Some("same-origin" | "none"))
                || (method.is_safe() && header("sec-fetch-dest") == Some("document"))
                || (method.is_safe() && may_be_embedded(rules, headers))
        }
    };
    is_allowed.then_some(()).ok_or_else(|| "a server with no token refuses other web pages; add the page's origin to cors_origins, or give it a signed URL".into())
}
