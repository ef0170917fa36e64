//! Where files are pushed to.

use serde::{Deserialize, Serialize};

use super::{FileUrl, S3Path};

/// A web server's is a folder even without a slash at its end. Its secrets are masked as a stream's are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct FolderUrl(pub FileUrl);

impl FolderUrl {
    /// The same for all URLs of one folder, whatever their credentials. It may hold a secret, and must never be shown.
    pub fn identity(&self) -> String {
        match &self.0 {
            FileUrl::S3(path) => path.to_string(),
            FileUrl::Web(url) => {
                let (port, path) = (url.address().port(), url.address().path().trim_end_matches('/'));
                format!("{}:{}{path}", url.host(), port.unwrap_or_default())
            }
        }
    }

    /// Of a file in it, as it may be shown.
    pub fn shown_with(&self, name: &str) -> String {
        format!("{}/{name}", self.0.plain().trim_end_matches('/'))
    }

    pub(super) fn unmask(&mut self, before: Option<&Self>) -> Result<(), String> {
        let FileUrl::Web(url) = &mut self.0 else { return Ok(()) };
        url.unmask(before.and_then(|before| before.0.web()).as_slice())
    }
}

impl TryFrom<String> for FolderUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let url = Self(match S3Path::parse(&text).transpose()? {
            Some(path) => FileUrl::S3(path.as_folder()),
            None if text.trim().to_ascii_lowercase().starts_with("http") => FileUrl::Web(text.try_into()?),
            None => return Err("is not a folder's URL; start it with https://, http:// or s3://".into()),
        });
        let identity = url.identity().to_ascii_lowercase();
        if [".m3u8", ".mpd"].iter().any(|ending| identity.trim_end_matches('/').ends_with(ending)) {
            return Err("names a playlist; give its folder, like https://origin.example/live/".into());
        }
        Ok(url)
    }
}

impl From<FolderUrl> for String {
    fn from(url: FolderUrl) -> Self {
        url.0.into()
    }
}
