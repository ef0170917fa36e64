//! A path or a URL, as another program wrote it.

use percent_encoding::percent_decode_str;

use crate::{Options, cite};

const STILLS: [&str; 8] = ["bmp", "jpeg", "jpg", "png", "tga", "tif", "tiff", "webp"];

pub enum Source {
    /// Below the media folder.
    File(String),
    Stream(String),
}

impl Source {
    pub fn parse(column: &str, text: &str, options: &Options) -> Result<Self, String> {
        let (path, cited) = match split_scheme(text) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file") => {
                let path = path_of_url(rest).ok_or_else(|| {
                    format!("{column} is a file URL that is not in UTF-8; write it as a path")
                })?;
                (path, format!("{column}, a file URL,"))
            }
            Some(_) => return Ok(Self::Stream(text.into())),
            None => (text.into(), cite(column, text)),
        };
        let path = path.replace('\\', "/");
        let path = options.strip_prefix.as_deref().and_then(|prefix| below(&path, prefix)).unwrap_or(&path);
        let names: Vec<_> = path.split('/').filter(|name| !["", "."].contains(name)).collect();
        let fault = if path.contains("://") {
            "is neither a path nor a URL; remove what comes before the URL"
        } else if path.starts_with('/') || has_drive(path) || names.contains(&"..") {
            "is not relative to the media folder; give `strip_prefix` the part that stands for that folder"
        } else if names.is_empty() || path.contains(char::is_control) {
            "does not name a file; write one path, like news/open.mp4"
        } else {
            return Ok(Self::File(names.join("/")));
        };
        Err(format!("{cited} {fault}"))
    }

    /// Whether it has no length of its own.
    pub fn is_endless(&self) -> bool {
        match self {
            Self::Stream(_) => true,
            Self::File(path) => {
                path.rsplit_once('.').is_some_and(|(_, end)| STILLS.contains(&&*end.to_ascii_lowercase()))
            }
        }
    }
}

pub fn split_scheme(text: &str) -> Option<(&str, &str)> {
    // One letter is a drive.
    text.split_once("://").filter(|(scheme, _)| {
        scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-".contains(c))
    })
}

/// From what follows `file://`.
fn path_of_url(rest: &str) -> Option<String> {
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let rest = rest.strip_prefix("localhost").filter(|rest| rest.starts_with('/')).unwrap_or(&rest);
    Some(match rest.strip_prefix('/') {
        Some(path) if has_drive(path) => path.into(),
        None if !has_drive(rest) => format!("//{rest}"),
        _ => rest.into(),
    })
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// Only whole names match, so that `/media` leaves `/media2` alone. Letter case means nothing on Windows.
fn below<'a>(path: &'a str, prefix: &str) -> Option<&'a str> {
    let prefix = prefix.replace('\\', "/");
    let is_windows = has_drive(&prefix) || prefix.starts_with("//");
    let folder = prefix.trim_end_matches('/');
    let (front, rest) = path.split_at_checked(folder.len())?;
    let matches = front == folder || is_windows && front.to_lowercase() == folder.to_lowercase();
    (matches && !prefix.is_empty() && rest.starts_with('/')).then(|| rest.trim_start_matches('/'))
}
