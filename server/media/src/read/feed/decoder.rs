//! Decodes a connection's pictures, on another thread than the one that reads it.

use std::sync::Arc;

use lamina_model::settings::Reading;
use lamina_model::status::VideoFacts;
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use crate::Error;
use crate::read::codec::Lookahead;
use crate::read::tracks::{Coded, Track};
use crate::read::video::VideoDecoder;
use crate::read::{DecodedPicture, Decoding};

/// Far more than any decoder holds back.
const MOST_BARREN_PACKETS: u32 = 60;

pub struct VideoPacket(pub(super) Coded);

impl VideoPacket {
    pub(in crate::read) fn new(track: &Arc<Track>, packet: ffmpeg_next::Packet) -> Self {
        Self(Coded::new(track, packet))
    }

    pub fn is_key_frame(&self) -> bool {
        self.0.packet.is_key()
    }
}

/// What the decoder tells its connection.
#[derive(Default)]
pub(super) struct Progress {
    /// [`VideoDecoder::delay`].
    pub delay: Span,
    /// While no picture comes of its packets.
    pub fault: Option<Error>,
}

pub struct FeedDecoder {
    /// From the first packet on.
    video: Option<VideoDecoder>,
    reading: Reading,
    decoding: Decoding,
    barren_packets: u32,
    pub(super) progress: Arc<Mutex<Progress>>,
}

impl FeedDecoder {
    pub(in crate::read) fn new(reading: Reading, decoding: Decoding) -> Self {
        Self { video: None, reading, decoding, barren_packets: 0, progress: Arc::default() }
    }

    /// `None` ends the stream, and gives the pictures that are held back.
    pub fn decode(
        &mut self,
        packet: Option<&VideoPacket>,
    ) -> Result<Vec<(SourceTime, DecodedPicture)>, Error> {
        let coded = packet.map(|packet| &packet.0);
        if let (None, Some(Coded { track, packet, .. })) = (&self.video, coded) {
            self.video = Some(VideoDecoder::new(
                track,
                &self.reading,
                (&self.decoding, Lookahead::Least),
                Some(packet),
            )?);
        }
        let Some(video) = &mut self.video else { return Ok(Vec::new()) };
        video.send(coded)?;
        let pictures =
            Vec::from_iter(std::iter::from_fn(|| video.receive()).map(|timed| (timed.time, timed.picture)));
        self.barren_packets = if pictures.is_empty() { self.barren_packets.saturating_add(1) } else { 0 };
        let fault = || video.fault.clone().unwrap_or(Error::new("its picture cannot be decoded"));
        *self.progress.lock() =
            Progress { delay: video.delay(), fault: (self.barren_packets > MOST_BARREN_PACKETS).then(fault) };
        Ok(pictures)
    }

    pub fn facts(&self, picture: &DecodedPicture) -> Option<VideoFacts> {
        self.video.as_ref().map(|video| video.facts(&picture.format()))
    }
}
