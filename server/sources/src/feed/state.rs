//! What a feed's workers hand to its players.

use std::sync::Arc;
use std::time::Instant;

use lamina_engine::{Reception, Tap};
use lamina_gpu::Picture;
use lamina_model::scte35::Section;
use lamina_model::settings::Tally;
use lamina_model::sound::Sound;
use lamina_model::status::{DecodePath, FeedStatus};
use lamina_model::time::SourceTime;

use super::buffer::{Bounds, FeedBuffer};

const PICTURES: Bounds = Bounds { ahead: 8, behind: [2, 16] };

/// About 40 s of AAC ahead, which is more than an HLS playlist starts with. Players take sound half a second early.
const SOUNDS: Bounds = Bounds { ahead: 2048, behind: [256, 256] };

/// For captions and cues.
const DATA: Bounds = Bounds { ahead: 64, behind: [0, 64] };

pub(super) type FeedCue = (Option<SourceTime>, Section);

/// What one connection brings.
#[derive(Clone)]
pub(super) struct Buffers {
    pub pictures: Arc<FeedBuffer<(SourceTime, Picture)>>,
    pub sounds: Arc<FeedBuffer<Sound>>,
    pub captions: Arc<FeedBuffer<(SourceTime, Vec<u8>)>>,
    pub cues: Arc<FeedBuffer<FeedCue>>,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            pictures: FeedBuffer::new(PICTURES),
            sounds: FeedBuffer::new(SOUNDS),
            captions: FeedBuffer::new(DATA),
            cues: FeedBuffer::new(DATA),
        }
    }
}

/// What the workers post for the players. Nobody holds its lock for longer than a copy takes.
#[derive(Default)]
pub(super) struct FeedState {
    pub reception: Reception,
    /// Of the newest connection.
    pub buffers: Option<Buffers>,
    /// It is from `backup_url`, and has not ended.
    pub backup_is_on: bool,
    /// Where a player last was on it, and when.
    pub playhead: Option<(SourceTime, Instant)>,
    pub status: FeedStatus,
    pub decoding: Option<DecodePath>,
    /// One for each player that has played.
    pub tallies: Vec<Tally>,
    /// The channel and the layer of each player, and since when it has played.
    pub users: Vec<Arc<(String, Tap, Instant)>>,
}
