//! The files of the library.

use serde::Serialize;
use utoipa::ToSchema;

use super::{AudioFacts, VideoFacts};
use crate::settings::FileFacts;

/// A file in the media folder.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MediaReport {
    /// As a `file` source names it. For a remote file, this is its `url`.
    pub path: String,
    pub size_bytes: u64,
    /// For a remote file, when it was last fetched.
    #[schema(value_type = String, format = DateTime)]
    pub modified: jiff::Timestamp,
    #[serde(flatten)]
    pub facts: MediaFacts,
    #[serde(flatten)]
    pub stored: FileFacts,
    /// Where to get a small JPEG of it, if it has a picture.
    pub thumbnail: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct MediaFacts {
    /// Null for a still picture.
    pub duration_s: Option<f64>,
    pub video: Option<VideoFacts>,
    /// Every sound track, as `audio_track` numbers them.
    pub audio: Vec<AudioFacts>,
    /// Every subtitle track that can be read. A teletext page counts as one.
    pub subtitles: Vec<SubtitleFacts>,
    /// Why it cannot be played.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct SubtitleFacts {
    /// Like `subrip` or `dvb_teletext`. For a file of subtitles, its extension.
    pub codec: String,
    pub language: Option<crate::language::Language>,
    /// It has only what is spoken or written in another language.
    pub forced: bool,
    pub hard_of_hearing: bool,
}

/// An object in a bucket.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BucketFile {
    /// As a `file` source names it.
    pub url: String,
    pub size_bytes: u64,
    #[schema(value_type = String, format = DateTime)]
    pub modified: jiff::Timestamp,
    /// How much of it is in this server's cache.
    pub cached_bytes: u64,
    #[serde(flatten)]
    pub stored: FileFacts,
}
