//! Requests for the long checks, which count a fault and go on where a test would panic.

use std::time::Duration;

use serde_json::Value;
use ureq::Body;
use ureq::http::{Request, Response};

use crate::server::Reply;

/// A request that takes longer has hung.
const LIMIT: Duration = Duration::from_secs(30);

/// Keeps connections of its own.
pub struct Client(ureq::Agent);

impl Default for Client {
    fn default() -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self(config.timeout_global(Some(LIMIT)).build().into())
    }
}

impl Client {
    /// Leaves the reply's body unread, as one without an end needs.
    pub fn open(&self, method: &str, url: &str, body: &Value) -> Result<Response<Body>, ureq::Error> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.0.run(Request::builder().method(method).uri(url).body(body)?)
    }

    pub fn request(&self, method: &str, url: &str, body: &Value) -> Result<Reply, ureq::Error> {
        let (head, mut body) = self.open(method, url, body)?.into_parts();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec()? })
    }
}
