//! A folder on a web server or in a bucket, which files are put into and deleted from. No error shows a secret.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use lamina_model::settings::{FileUrl, FolderUrl, S3Path};
use percent_encoding::percent_decode_str;
use rusty_s3::Method;
use ureq::http::{Response, StatusCode, header};
use ureq::{Body, SendBody};
use url::Url;

use crate::client::{self, Failure, Kind, text_of};
use crate::{refusal, s3};

const MOST_REDIRECTS: usize = 3;
/// The longest playlist is far below this.
const MOST_READ: u64 = 4 << 20;
const MOST_READ_OF_REFUSAL: u64 = 16 << 10;
const GIVEN_UP: &str = "it is no longer wanted";

pub enum Content<'a> {
    Text(&'a str),
    /// It is read from the disk as it is sent.
    File(&'a File, Range<u64>),
}

struct FileReader<'a> {
    file: &'a File,
    rest: Range<u64>,
    folder: &'a RemoteFolder,
}

impl Read for FileReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !(self.folder.is_wanted)() {
            return Err(io::Error::other(GIVEN_UP));
        }
        let count = (self.rest.end - self.rest.start).min(buffer.len() as u64);
        self.file.read_exact_at(&mut buffer[..count as usize], self.rest.start)?;
        self.rest.start += count;
        Ok(count as usize)
    }
}

pub(crate) struct Request<'a> {
    pub method: &'static str,
    pub headers: &'a [(&'a str, &'a str)],
    pub content: Option<Content<'a>>,
}

impl Request<'_> {
    pub fn bare(method: &'static str) -> Self {
        Self { method, headers: &[], content: None }
    }
}

pub(crate) struct Reply {
    method: &'static str,
    pub status: StatusCode,
    pub etag: Option<String>,
    /// And not a page such as some servers give for every name.
    is_file: bool,
    facts: FileFacts,
    pub text: String,
}

impl Reply {
    fn is_missing(&self) -> bool {
        matches!(self.status, StatusCode::NOT_FOUND | StatusCode::GONE)
    }

    /// The server takes files, but will never answer this.
    fn is_declined(&self) -> bool {
        let is_busy = matches!(self.status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
        self.status == StatusCode::NOT_IMPLEMENTED || !(self.status.is_server_error() || is_busy)
    }
}

/// What a server says of one file.
pub enum Found<T> {
    Yes(T),
    No,
    /// It does not let files be read.
    Unknown,
}

/// As far as the server tells them.
pub struct FileFacts {
    pub size: Option<u64>,
    /// By the server's clock, rounded down to the second.
    pub modified: Option<Timestamp>,
}

pub struct RemoteFolder {
    url: FolderUrl,
    patience: Duration,
    is_wanted: Box<dyn Fn() -> bool + Send + Sync>,
    /// For Basic authentication, in base64.
    login: Option<String>,
    secrets: Vec<String>,
    has_made_folder: AtomicBool,
}

/// Whether `stream_hosts` allows it. It calls nobody.
pub fn check_folder(url: &FolderUrl) -> Result<(), String> {
    let checked = client::address_of(&url.0).and_then(|address| client::check_host(&address));
    checked.map_err(|failure| url.0.web().into_iter().fold(failure, Failure::scrubbed).reason)
}

impl RemoteFolder {
    /// `patience` is for each step of a request. No request is begun, and no file is sent on, unless it `is_wanted`.
    pub fn new(
        url: FolderUrl,
        patience: Duration,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        let login = url.0.web().map(|url| url.address()).and_then(|address| {
            let login = format!("{}:{}", address.username(), address.password().unwrap_or_default());
            (login != ":").then(|| BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login))))
        });
        let secrets = match &url.0 {
            FileUrl::Web(url) => url.secrets().map(String::from).chain(login.clone()).collect(),
            FileUrl::S3(_) => s3::secrets().collect(),
        };
        Self { url, patience, is_wanted: Box::new(is_wanted), login, secrets, has_made_folder: false.into() }
    }

    pub(crate) fn is_bucket(&self) -> bool {
        self.url.0.web().is_none()
    }

    /// A web server's keeps its query, which may be a token. `query` is for a bucket.
    pub(crate) fn address(&self, method: Method, name: &str, query: &[(&str, &str)]) -> Result<Url, String> {
        match &self.url.0 {
            FileUrl::S3(S3Path { bucket, key }) => {
                let object = S3Path { bucket: bucket.clone(), key: format!("{key}{name}") };
                s3::address(method, &object, query).map_err(|failure| failure.reason)
            }
            FileUrl::Web(url) => {
                let mut url = url.address().clone();
                let _ = url.set_password(None).and(url.set_username(""));
                url.set_fragment(None);
                let _ =
                    url.path_segments_mut().map(|mut path| _ = path.pop_if_empty().extend(name.split('/')));
                Ok(url)
            }
        }
    }

    fn send_once(
        &self,
        url: &Url,
        request: &Request,
        mut headers: Vec<(&str, String)>,
    ) -> Result<Response<Body>, Failure> {
        if !(self.is_wanted)() {
            return Err(Failure::lasting(GIVEN_UP));
        }
        if let Some(Content::File(_, range)) = &request.content {
            headers.push(("content-length", (range.end - range.start).to_string()));
        }
        let own = headers.iter().map(|(name, value)| (*name, value.as_str()));
        let (method, headers) = (request.method, Vec::from_iter(own.chain(request.headers.iter().copied())));
        match &request.content {
            None => client::send(method, url, &headers, (), self.patience),
            Some(Content::Text(text)) => client::send(method, url, &headers, *text, self.patience),
            Some(Content::File(file, range)) => {
                let mut reader = FileReader { file, rest: range.clone(), folder: self };
                client::send(method, url, &headers, SendBody::from_reader(&mut reader), self.patience)
            }
        }
    }

    /// Any answer is `Ok`.
    pub(crate) fn send(&self, first: &Url, request: &Request) -> Result<Reply, String> {
        let mut url = first.clone();
        for _ in 0..=MOST_REDIRECTS {
            let login = self.login.iter().filter(|_| url.origin() == first.origin());
            let mut headers = Vec::from_iter(login.map(|login| ("authorization", format!("Basic {login}"))));
            let reply = match self.send_once(&url, request, headers.clone()) {
                // A kept connection may have gone. Or the server has hung up on a file that it refuses, and says
                // why only if it is asked first.
                Err(failure) if failure.kind == Kind::Passing => {
                    let has_file = matches!(request.content, Some(Content::File(..)));
                    headers.extend(has_file.then(|| ("expect", "100-continue".into())));
                    self.send_once(&url, request, headers)
                }
                reply => reply,
            };
            let reply = reply.map_err(|failure| self.describe(&failure.reason))?;
            let is_moved = matches!(reply.status().as_u16(), 307 | 308);
            match text_of(&reply, header::LOCATION).filter(|_| is_moved).and_then(|to| url.join(to).ok()) {
                Some(next) => url = next,
                None => return self.read(request.method, reply),
            }
        }
        Err("the origin redirects without end".into())
    }

    fn describe(&self, failure: &str) -> String {
        refusal::without_secrets(&failure.replacen("its server", "the origin", 1), &self.secrets)
    }

    /// To its end, so that the connection can be used again.
    fn read(&self, method: &'static str, reply: Response<Body>) -> Result<Reply, String> {
        let (status, etag) = (reply.status(), text_of(&reply, header::ETAG).map(String::from));
        let is_page = text_of(&reply, header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/html"));
        let facts = FileFacts {
            size: text_of(&reply, header::CONTENT_LENGTH).and_then(|size| size.parse().ok()),
            modified: text_of(&reply, header::LAST_MODIFIED)
                .and_then(|date| DateTimeParser::new().parse_timestamp(date).ok()),
        };
        let is_file = status.is_success() && !is_page && facts.size != Some(0);
        let (most, mut bytes) =
            (if status.is_success() { MOST_READ } else { MOST_READ_OF_REFUSAL }, Vec::new());
        match reply.into_body().into_reader().take(most).read_to_end(&mut bytes) {
            Err(error) if status.is_success() => {
                Err(self.describe(&format!("the origin's answer breaks off: {error}")))
            }
            _ => Ok(Reply {
                method,
                status,
                etag,
                is_file,
                facts,
                text: String::from_utf8_lossy(&bytes).into(),
            }),
        }
    }

    pub(crate) fn refusal(&self, reply: &Reply) -> String {
        refusal::describe(reply.method, reply.status, &reply.text, &self.secrets)
    }

    pub(crate) fn accepted(&self, reply: Reply) -> Result<Reply, String> {
        if reply.status.is_success() { Ok(reply) } else { Err(self.refusal(&reply)) }
    }

    /// `name` may have folders, which are made if the server wants that.
    pub fn put(&self, name: &str, content: Content, headers: &[(&str, &str)]) -> Result<(), String> {
        let request = Request { method: "PUT", headers, content: Some(content) };
        let url = self.address(Method::Put, name, &[])?;
        let mut reply = self.send(&url, &request)?;
        if !self.is_bucket() && may_lack_folder(&reply) && self.make_folder_of(&url) {
            reply = self.send(&url, &request)?;
        }
        self.accepted(reply).map(drop)
    }

    /// By WebDAV, with those above it. Says whether it is there now.
    fn make_folder_of(&self, inside: &Url) -> bool {
        let mut folder = inside.clone();
        let _ = folder.path_segments_mut().map(|mut path| _ = path.pop_if_empty().pop().push(""));
        let make = || self.send(&folder, &Request::bare("MKCOL")).ok();
        let reply = match (folder.path() != "/").then(make).flatten() {
            Some(reply) if may_lack_folder(&reply) && self.make_folder_of(&folder) => make(),
            reply => reply,
        };
        if reply.as_ref().is_some_and(|reply| reply.status == StatusCode::CREATED) {
            self.has_made_folder.store(true, Ordering::Relaxed);
        }
        // That is the answer if another request has just made it.
        reply.is_some_and(|reply| reply.status.is_success() || reply.status == StatusCode::METHOD_NOT_ALLOWED)
    }

    /// Since this was last asked.
    pub fn has_made_folder(&self) -> bool {
        self.has_made_folder.swap(false, Ordering::Relaxed)
    }

    /// One that is not there is no fault.
    pub fn delete(&self, name: &str) -> Result<(), String> {
        let reply = self.send(&self.address(Method::Delete, name, &[])?, &Request::bare("DELETE"))?;
        if reply.is_missing() { Ok(()) } else { self.accepted(reply).map(drop) }
    }

    pub fn read_text(&self, name: &str) -> Result<Found<String>, String> {
        self.look(Method::Get, name, |reply| reply.text)
    }

    pub fn look_for(&self, name: &str) -> Result<Found<FileFacts>, String> {
        self.look(Method::Head, name, |reply| reply.facts)
    }

    fn look<T>(&self, method: Method, name: &str, part: fn(Reply) -> T) -> Result<Found<T>, String> {
        match self.send(&self.address(method, name, &[])?, &Request::bare(method.to_str()))? {
            reply if reply.is_file => Ok(Found::Yes(part(reply))),
            reply if reply.is_missing() => Ok(Found::No),
            reply if reply.is_declined() => Ok(Found::Unknown),
            reply => Err(self.refusal(&reply)),
        }
    }
}

/// RFC 4918 says 409. Apache has answered 403, nginx answers 500, and others 404.
fn may_lack_folder(reply: &Reply) -> bool {
    matches!(reply.status.as_u16(), 403 | 404 | 409 | 500)
}
