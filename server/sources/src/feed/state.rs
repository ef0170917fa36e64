//! What a feed's workers hand to its players.

use std::sync::Arc;
use std::time::Instant;

use lamina_engine::{Reception, Tap};
use lamina_gpu::Picture;
use lamina_media::{FeedCue, OtherTracks, SubtitleQueue};
use lamina_model::settings::{StreamSource, Tally};
use lamina_model::sound::Sound;
use lamina_model::status::{DecodePath, FeedStatus};
use lamina_model::time::{SourceTime, Span};

use super::buffer::{Bounds, FeedBuffer};

const PICTURES: Bounds = Bounds { ahead: 8, behind: [2, 16] };

/// About 40 s of AAC ahead, which is more than an HLS playlist starts with. Players take sound half a second early.
const SOUNDS: Bounds = Bounds { ahead: 2048, behind: [256, 256] };

/// For captions and cues.
const DATA: Bounds = Bounds { ahead: 64, behind: [0, 64] };

/// What one connection brings.
#[derive(Clone)]
pub(super) struct Buffers {
    pub pictures: Arc<FeedBuffer<(SourceTime, Picture)>>,
    pub sounds: Arc<FeedBuffer<Sound>>,
    pub captions: Arc<FeedBuffer<(SourceTime, Vec<u8>)>>,
    pub cues: Arc<FeedBuffer<FeedCue>>,
    pub subtitles: SubtitleQueue,
}

impl Buffers {
    pub fn new(subtitles: SubtitleQueue) -> Self {
        Self {
            subtitles,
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
    pub other_tracks: OtherTracks,
    pub reception: Reception,
    /// Of the newest connection.
    pub buffers: Option<Buffers>,
    /// It is from `backup_url`, and has not ended.
    pub backup_is_on: bool,
    /// Whether its first connection was finite, once there has been one. Such a feed is not shared.
    pub began_finite: Option<bool>,
    /// Where a player last was on it, and when.
    pub playhead: Option<(SourceTime, Instant)>,
    pub status: FeedStatus,
    pub decoding: Option<DecodePath>,
    /// One for each player that has played.
    pub tallies: Vec<Tally>,
    /// The channel and the layer of each player, and since when it has played.
    pub users: Vec<Arc<(String, Tap, Instant)>>,
    /// What each of those layers asks for, in the order in which they put it on air.
    pub latencies: Vec<(String, Option<u32>, Span)>,
}

impl FeedState {
    pub fn add_wish(&self, of_user: &OtherTracks) {
        if of_user.are_wanted() {
            self.other_tracks.set_wanted(true);
        }
    }

    pub fn new(source: &StreamSource) -> Self {
        Self {
            reception: Reception { latency: Some(source.latency()), ..Reception::default() },
            status: FeedStatus { waiting_for_caller: source.url.listens(), ..FeedStatus::default() },
            ..Self::default()
        }
    }

    pub fn ask_for_latency(&mut self, (channel, layer): (&str, Option<u32>), latency: Span) {
        match self.latencies.iter_mut().find(|asked| asked.0 == channel && asked.1 == layer) {
            Some(asked) => asked.2 = latency,
            None => self.latencies.push((channel.into(), layer, latency)),
        }
        self.choose_latency();
    }

    /// The layer that has shown it longest decides, so that one which joins disturbs nothing on air.
    pub fn choose_latency(&mut self) {
        let users = &self.users;
        self.latencies
            .retain(|asked| users.iter().any(|user| user.0 == asked.0 && user.1.layer() == asked.1));
        self.reception.latency = self.latencies.first().map(|asked| asked.2).or(self.reception.latency);
    }

    pub fn tally(&self) -> Tally {
        self.tallies.iter().copied().max().unwrap_or_default()
    }

    pub fn latency(&self) -> Span {
        self.reception.latency.unwrap_or_default()
    }
}
