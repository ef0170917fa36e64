//! What a rendition hands in: a whole segment, or with low latency a part of one.

use std::ops::Range;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::layout::Track;
use super::marks::Tags;

pub(super) struct Piece {
    /// The first frame of its segment.
    pub segment: u64,
    pub frames: Range<u64>,
    pub ends_segment: bool,
    /// Its segment's, if it is the first piece.
    pub tags: Tags,
    pub chunks: Vec<Chunk>,
}

/// One track's share.
#[derive(Clone)]
pub(super) struct Chunk {
    pub track: Track,
    pub header: Option<Arc<[u8]>>,
    pub bytes: Arc<[u8]>,
    /// The segment so far, for WebVTT, whose parts cannot be joined.
    pub whole: Option<Arc<[u8]>>,
    /// Its timestamps in MP4, and otherwise its frames.
    pub span: Range<u64>,
    /// A player can start with it.
    pub is_independent: bool,
}

impl Chunk {
    pub fn new(track: Track, bytes: Vec<u8>, span: Range<u64>) -> Self {
        Self { track, header: None, bytes: bytes.into(), whole: None, span, is_independent: true }
    }
}

pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// It follows from the bytes, so a restart or the other server of a pair gives the same header the same name.
pub(super) fn header_name(track: &str, bytes: &[u8]) -> String {
    format!("{:x}-init-{track}.mp4", fingerprint(bytes))
}
