//! Decodes a connection's pictures, on another thread than the one that reads it.

use std::sync::Arc;

use lamina_model::color::ColorTags;
use lamina_model::packets::{Decode, StudioFormat};
use lamina_model::picture::{Field, Orientation, PictureFormat};
use lamina_model::settings::{Reading, Scan};
use lamina_model::status::{DecodePath, VideoFacts};
use lamina_model::time::{SourceTime, Span};
use parking_lot::Mutex;

use crate::Error;
use crate::read::codec::Lookahead;
use crate::read::fields::{Fields, TimedPicture};
use crate::read::tracks::{Coded, Track};
use crate::read::video::VideoDecoder;
use crate::read::{DecodedFrame, DecodedPicture, Decoding};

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
    /// In its place, for pictures that their protocol decodes: their track, and those that wait to be split into fields.
    studio: Option<(Arc<Track>, Fields)>,
    reading: Reading,
    decoding: Decoding,
    barren_packets: u32,
    pub(super) progress: Arc<Mutex<Progress>>,
}

impl FeedDecoder {
    pub(in crate::read) fn new(reading: Reading, decoding: Decoding) -> Self {
        Self { video: None, studio: None, reading, decoding, barren_packets: 0, progress: Arc::default() }
    }

    /// `None` ends the stream, and gives the pictures that are held back.
    pub fn decode(
        &mut self,
        packet: Option<&VideoPacket>,
    ) -> Result<Vec<(SourceTime, DecodedPicture)>, Error> {
        let coded = packet.map(|packet| &packet.0);
        if let Some((coded, studio)) = coded.and_then(|coded| Some((coded, coded.track.studio?))) {
            return self.decode_studio(coded, studio);
        }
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

    fn decode_studio(
        &mut self,
        coded: &Coded,
        (studio, decode): (StudioFormat, Decode),
    ) -> Result<Vec<(SourceTime, DecodedPicture)>, Error> {
        let (given, mut outcome) = (studio.picture, Ok(()));
        let tags = ColorTags { matrix: Some(given.color.matrix), ..ColorTags::default() };
        let format = PictureFormat {
            color: self.reading.colorimetry.or(tags).fill_in(
                given.width,
                given.height,
                given.components.is_ycbcr(),
            ),
            ..given
        };
        let buffers =
            self.decoding.buffers.as_deref().ok_or(Error::new("there is no device to decode for"))?;
        let mut write =
            |picture: &mut [u8]| outcome = decode(coded.packet.data().unwrap_or_default(), &format, picture);
        let stored = buffers.fill(format, &mut write).map_err(Error::new)?;

        let (track, fields) = self.studio.get_or_insert_with(|| (coded.track.clone(), Fields::default()));
        if !Arc::ptr_eq(&std::mem::replace(track, coded.track.clone()), track) {
            fields.end();
        }
        let (time, end) = (coded.time().unwrap_or(SourceTime::ZERO), coded.end().unwrap_or(SourceTime::ZERO));
        let first_field = match self.reading.scan {
            Scan::Auto => studio.is_interlaced.then_some(Field::Top),
            Scan::Progressive => None,
            Scan::TopFirst => Some(Field::Top),
            Scan::BottomFirst => Some(Field::Bottom),
        };
        if outcome.is_ok() {
            let frame = DecodedFrame { format, planes: None, stored: stored.into() }.into();
            let picture = DecodedPicture {
                frame,
                field: None,
                orientation: Orientation::default(),
                captions: Vec::new(),
                path: DecodePath::Software,
            };
            fields.push(TimedPicture { time, end, frame_middle: None, picture }, first_field);
        }
        // A frame waits for the next to be deinterlaced.
        let delay = if first_field.is_some() { end - time } else { Span::ZERO };
        *self.progress.lock() = Progress { delay, fault: outcome.err().map(Error::new) };
        Ok(fields.ready.drain(..).map(|timed| (timed.time, timed.picture)).collect())
    }

    pub fn facts(&self, picture: &DecodedPicture) -> Option<VideoFacts> {
        let of_studio = self.studio.as_ref().map(|(track, _)| track.video_facts(&picture.format()));
        of_studio.or_else(|| self.video.as_ref().map(|video| video.facts(&picture.format())))
    }
}
