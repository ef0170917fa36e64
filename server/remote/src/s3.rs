//! Buckets, as the usual `AWS_*` variables configure them.

use std::env;

use jiff::Timestamp;
use lamina_model::settings::S3Path;
use roxmltree::{Document, Node};
use rusty_s3::{Bucket, Method, UrlStyle};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::client::{self, Failure, PATIENCE};

const SIGNED_FOR_S: u64 = 900;
const MOST_LISTED: usize = 200_000;

fn variable(names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()))
}

/// Signed, if there are credentials. It must never be shown.
pub(crate) fn address(
    method: Method,
    S3Path { bucket, key }: &S3Path,
    query: &[(&str, &str)],
) -> Result<Url, Failure> {
    let region = variable(&["AWS_REGION", "AWS_DEFAULT_REGION"]).unwrap_or("us-east-1".into());
    let own = variable(&["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"]);
    // Amazon's certificate does not cover a name with dots.
    let style = if own.is_some() || bucket.contains('.') { UrlStyle::Path } else { UrlStyle::VirtualHost };
    let endpoint = own.unwrap_or(format!("https://s3.{region}.amazonaws.com")).parse().ok();
    let bucket =
        endpoint.and_then(|endpoint| Bucket::new(endpoint, style, bucket.clone(), region.clone()).ok());
    let mut url = bucket
        .ok_or_else(|| Failure::lasting("AWS_ENDPOINT_URL or AWS_REGION is not usable; correct it"))?
        .object_url(key);
    let Some((id, secret)) = variable(&["AWS_ACCESS_KEY_ID"]).zip(variable(&["AWS_SECRET_ACCESS_KEY"]))
    else {
        query.iter().for_each(|(name, value)| _ = url.query_pairs_mut().append_pair(name, value));
        return Ok(url);
    };
    let (token, query) = (variable(&["AWS_SESSION_TOKEN"]), query.iter().copied());
    Ok(rusty_s3::signing::sign(
        &Timestamp::now(),
        method,
        url,
        &id,
        &secret,
        token.as_deref(),
        &region,
        SIGNED_FOR_S,
        query,
        [].into_iter(),
    ))
}

/// What a reply must not be quoted with.
pub(crate) fn secrets() -> impl Iterator<Item = String> {
    let names = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];
    names.into_iter().filter_map(|name| variable(&[name]))
}

pub(crate) fn field<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.children().find(|child| child.has_tag_name(name))?.text()
}

/// Like `NoSuchKey`. The rest of an error may quote the request, with its credentials.
pub(crate) fn error_code(reply: &str) -> Option<String> {
    let document = Document::parse(reply).ok()?;
    field(document.root_element(), "Code")
        .filter(|code| code.len() < 64 && code.chars().all(char::is_alphanumeric))
        .map(String::from)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Like `s3://bucket/key`.
    pub url: String,
    pub size_bytes: u64,
    pub modified: Timestamp,
}

/// Every object whose key begins with the folder's, in order.
pub(crate) fn list(folder: &S3Path) -> Result<Vec<Listed>, Failure> {
    let (whole, mut all, mut token) =
        (S3Path { key: String::new(), ..folder.clone() }, Vec::new(), None::<String>);
    loop {
        // In the order of their names, as a signature needs them.
        let query = token.as_deref().map(|token| ("continuation-token", token)).into_iter();
        let query = Vec::from_iter(query.chain([("list-type", "2"), ("prefix", &folder.key)]));
        let text = client::retrying(|| {
            let mut reply = client::get(address(Method::Get, &whole, &query)?, &[], PATIENCE)?;
            reply.body_mut().read_to_string().map_err(|_| Failure::passing("its server's list breaks off"))
        })?;
        let document =
            Document::parse(&text).ok().filter(|it| it.root_element().has_tag_name("ListBucketResult"));
        let document = document.ok_or_else(|| {
            Failure::lasting("its server does not answer as S3 does; check AWS_ENDPOINT_URL")
        })?;
        let read = |node| {
            let key = field(node, "Key").filter(|key| !key.ends_with('/'))?;
            let (size_bytes, modified) =
                (field(node, "Size")?.parse().ok()?, field(node, "LastModified")?.parse().ok()?);
            Some(Listed { url: format!("{whole}{key}"), size_bytes, modified })
        };
        all.extend(
            document.root_element().children().filter(|node| node.has_tag_name("Contents")).filter_map(read),
        );
        let next = field(document.root_element(), "NextContinuationToken").map(String::from);
        if all.len() > MOST_LISTED {
            return Err(Failure::lasting(format!("it has over {MOST_LISTED} objects; name a folder in it")));
        } else if next.is_none() || next == token {
            all.sort_by(|one, other| one.url.cmp(&other.url));
            return Ok(all);
        }
        token = next;
    }
}
