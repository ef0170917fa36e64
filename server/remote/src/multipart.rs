//! Sends a large file to a bucket in parts, so that a failure or a restart costs only one of them.

use std::fs::File;

use roxmltree::Document;
use rusty_s3::Method;
use serde::{Deserialize, Serialize};

use crate::folder::{Content, RemoteFolder, Reply, Request};
use crate::s3;

/// As Amazon's own tools have it. S3 takes no part below 5 MiB but the last.
const PART: u64 = 8 << 20;
const MOST_PARTS: u64 = 10_000;

/// How far an upload has come.
#[derive(Clone, Serialize, Deserialize)]
pub struct Multipart {
    id: String,
    size: u64,
    /// The ETag of each part that the bucket has.
    tags: Vec<String>,
}

impl RemoteFolder {
    /// It goes on from `begun`. `note` is told whenever that has changed.
    pub fn put_large(
        &self,
        name: &str,
        (file, size): (&File, u64),
        headers: &[(&str, &str)],
        begun: Option<Multipart>,
        mut note: impl FnMut(Option<&Multipart>),
    ) -> Result<(), String> {
        if !self.is_bucket() || size <= PART {
            return self.put(name, Content::File(file, 0..size), headers);
        }
        let mut upload = match begun {
            Some(begun) if begun.size == size => begun,
            other => {
                other.inspect(|other| self.abort(name, other));
                Multipart { id: self.begin(name, headers)?, size, tags: Vec::new() }
            }
        };
        let part = PART.max(size.div_ceil(MOST_PARTS));
        let reply = loop {
            note(Some(&upload));
            let start = upload.tags.len() as u64 * part;
            if start >= size {
                break self.complete(name, &upload)?;
            }
            let number = (upload.tags.len() + 1).to_string();
            let url =
                self.address(Method::Put, name, &[("partNumber", &number), ("uploadId", &upload.id)])?;
            let content = Some(Content::File(file, start..size.min(start + part)));
            let reply = self.send(&url, &Request { content, ..Request::bare("PUT") })?;
            if !reply.status.is_success() {
                break reply;
            }
            upload.tags.push(reply.etag.ok_or("the origin gives a part no ETag; check AWS_ENDPOINT_URL")?);
        };
        // S3 may begin its answer with 200, and fail after that.
        match s3::error_code(&reply.text).as_deref() {
            None => self.accepted(reply).map(drop),
            Some(code) => {
                if matches!(code, "NoSuchUpload" | "InvalidPart") {
                    self.abort(name, &upload);
                    note(None);
                }
                Err(self.refusal(&reply))
            }
        }
    }

    fn begin(&self, name: &str, headers: &[(&str, &str)]) -> Result<String, String> {
        let request = Request { method: "POST", headers, content: Some(Content::Text("")) };
        let reply =
            self.accepted(self.send(&self.address(Method::Post, name, &[("uploads", "")])?, &request)?)?;
        let document = Document::parse(&reply.text).ok();
        let id = document.as_ref().and_then(|document| s3::field(document.root_element(), "UploadId"));
        Ok(id.ok_or("the origin does not answer as S3 does; check AWS_ENDPOINT_URL")?.into())
    }

    fn complete(&self, name: &str, upload: &Multipart) -> Result<Reply, String> {
        let parts = upload.tags.iter().zip(1..).map(|(tag, number)| {
            let tag = html_escape::encode_text(tag);
            format!("<Part><PartNumber>{number}</PartNumber><ETag>{tag}</ETag></Part>")
        });
        let list = format!("<CompleteMultipartUpload>{}</CompleteMultipartUpload>", String::from_iter(parts));
        let (headers, content) = (&[("content-type", "application/xml")], Some(Content::Text(&list)));
        let url = self.address(Method::Post, name, &[("uploadId", &upload.id)])?;
        self.send(&url, &Request { method: "POST", headers, content })
    }

    /// A bucket keeps the parts, and charges for them, until it is told this. It is tried once.
    pub fn abort(&self, name: &str, upload: &Multipart) {
        let url = self.address(Method::Delete, name, &[("uploadId", &upload.id)]);
        let _ = url.and_then(|url| self.send(&url, &Request::bare("DELETE")));
    }
}
