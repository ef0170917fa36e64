//! Puts one track's packets into its container.

use std::ops::Range;
use std::sync::Arc;

use lamina_media::{Muxer, Packet, Streams, take_header, timescale_of};
use lamina_model::encoding::Encoding;
use lamina_model::settings::{Ac3Signaling, Transport, TransportNames};

use super::layout::{Kind, Track};
use super::piece::{Chunk, header_name};
use crate::sink::error_text;
use crate::ts::packets::Tables;
use crate::ts::{STREAM_TIMING, TransportStream};

enum Format {
    Ts(Box<TransportStream>),
    /// It has no key frames to put the tables before.
    SoundTs(Muxer, Tables),
    Mp4(Muxer),
}

pub(super) struct TrackWriter {
    track: Track,
    streams: Streams,
    format: Format,
    header: Option<Arc<[u8]>>,
    bytes: Vec<u8>,
}

impl TrackWriter {
    pub fn new(
        mut track: Track,
        streams: Streams,
        encoding: &Encoding,
        is_mp4: bool,
    ) -> Result<Self, String> {
        // Apple's players know no other way, at any frame rate.
        let names = TransportNames { ac3_signaling: Some(Ac3Signaling::Atsc), ..Default::default() };
        let mut transport = Transport { names, ..Transport::default() };
        let format = if is_mp4 {
            Format::Mp4(Muxer::fragments(&streams, STREAM_TIMING).map_err(error_text)?)
        } else if matches!(track.kind, Kind::Sound(_)) {
            // The first stream has the picture's PID.
            transport.names.video_pid = transport.names.audio_pid;
            let muxer = Muxer::transport(&streams, &transport.names, STREAM_TIMING, encoding.delay_ms());
            Format::SoundTs(muxer.map_err(error_text)?, Tables::new(&transport))
        } else {
            Format::Ts(Box::new(TransportStream::new(&streams, encoding, &transport, STREAM_TIMING)?))
        };
        if !is_mp4 {
            track.codecs = streams.codec_names(None);
        }
        Ok(Self { track, streams, format, header: None, bytes: Vec::new() })
    }

    pub fn write(&mut self, packet: Packet) -> Result<(), String> {
        match &mut self.format {
            Format::Ts(stream) => self.bytes.extend(stream.write(Some(packet))?),
            Format::SoundTs(muxer, _) | Format::Mp4(muxer) => muxer.write(packet).map_err(error_text)?,
        }
        Ok(())
    }

    /// All that has been written since the last cut. For MP4, `span` gives its timestamps in the track's timescale.
    pub fn cut(&mut self, frames: Range<u64>, span: impl FnOnce(u32) -> Range<u64>) -> Result<Chunk, String> {
        let (bytes, span) = match &mut self.format {
            Format::Ts(_) => (std::mem::take(&mut self.bytes), frames),
            Format::SoundTs(muxer, tables) => {
                let packets = tables.learn(&muxer.take());
                ([tables.all(), packets].concat().into_flattened(), frames)
            }
            Format::Mp4(muxer) => {
                muxer.flush().map_err(error_text)?;
                let mut bytes = muxer.take();
                if let Some(header) = take_header(&mut bytes) {
                    self.track.codecs = self.streams.codec_names(Some(&header));
                    self.track.timescale = timescale_of(&header).ok_or("the muxer's header has no track")?;
                    self.track.header = Some(header_name(&self.track.id, &header));
                    self.header = Some(header.into());
                }
                (bytes, span(self.track.timescale))
            }
        };
        Ok(Chunk { header: self.header.clone(), ..Chunk::new(self.track.clone(), bytes, span) })
    }
}
