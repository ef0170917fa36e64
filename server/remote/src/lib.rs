//! The calls that Lamina makes to web servers itself: it fetches remote files into a cache, lists buckets, puts files
//! on origins, and posts to webhooks. Every call blocks, and keeps to `stream_hosts`.
//!
//! It may use `media`, `common` and `model`. It knows nothing of channels.

mod cache;
mod client;
mod download;
mod folder;
mod listing;
mod multipart;
mod object;
mod prefetch;
mod ranges;
mod refusal;
mod s3;
#[cfg(test)]
mod tests;
mod webhook;

pub use cache::{Cache, USUAL_CACHE_GB, name_in_cache};
pub use client::trust;
pub use download::RemoteFile;
pub use folder::{Content, FileFacts, Found, RemoteFolder, check_folder};
pub use multipart::Multipart;
pub use prefetch::DueFiles;
pub use s3::Listed;
pub use webhook::Poster;
