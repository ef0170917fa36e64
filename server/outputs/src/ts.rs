//! Transport streams. FFmpeg's muxer makes the packets and the tables. When they go out is decided here, since it
//! cannot carry SCTE-35, and at a constant rate it writes nothing, not even a clock, until it is next fed.

pub(crate) mod constant;
pub(crate) mod continuity;
pub(crate) mod packets;

use std::collections::BTreeMap;

use lamina_media::{Muxer, Packet, Streams, Timing};
use lamina_model::encoding::{Encoding, KeyFrames};
use lamina_model::settings::Transport;
use lamina_model::time::{Rate, Span};

use self::constant::ConstantRate;
use self::packets::{Tables, TsPacket};
use crate::sink::{SideData, error_text};

/// A stream is on channel time, from far enough in that no clock is ever negative.
pub(crate) const STREAM_TIMING: Timing = Timing { zero: 0, lead: Span::millis(10_000) };
/// TR 101 290 allows 500 ms.
const TABLES_EVERY: Span = Span::millis(100);
/// The start of a break is repeated until its frame, as SCTE 67 advises, in case a packet is lost.
const REPEAT_EVERY: Span = Span::millis(1000);
/// Well over what can be pending.
const MOST_TOLD: usize = 4096;

/// A frame's timestamp in a stream, before it wraps.
pub fn stream_pts(rate: Rate, frame: u64) -> i64 {
    (rate.span(frame as i64) + STREAM_TIMING.lead).to_mpeg_ticks()
}

pub(crate) struct TransportStream {
    muxer: Muxer,
    pub tables: Tables,
    rate: Rate,
    key_frames: KeyFrames,
    subtitle_bitrate: u32,
    /// From channel time to the stream's.
    shift: Span,
    /// They wait for the first tables, without which no receiver would find them.
    cues: Vec<Vec<u8>>,
    /// The ids of the latest, each with the frame that it was last sent with.
    told: BTreeMap<u64, u64>,
    pub constant: Option<ConstantRate>,
    tables_at: Span,
}

impl TransportStream {
    pub fn new(
        streams: &Streams,
        encoding: &Encoding,
        settings: &Transport,
        timing: Timing,
    ) -> Result<Self, String> {
        let (rate, delay) = (encoding.packing.raster.rate, Span::millis(encoding.delay_ms().into()));
        Ok(Self {
            muxer: Muxer::transport(streams, &settings.names, timing, encoding.delay_ms())
                .map_err(error_text)?,
            tables: Tables::new(settings),
            rate,
            key_frames: encoding.key_frames,
            subtitle_bitrate: encoding.subtitle_bitrate(),
            shift: timing.lead - rate.span(timing.zero as i64),
            cues: Vec::new(),
            told: BTreeMap::new(),
            constant: settings.mux_rate.map(|rate| ConstantRate::new(rate, delay, settings.names.video_pid)),
            tables_at: Span::ZERO,
        })
    }

    pub fn side_data(&mut self, side_data: &SideData) {
        let pts = |frame: u64| (self.rate.span(frame as i64) + self.shift).to_mpeg_ticks();
        let now = side_data.frame;
        for splice in &side_data.announced {
            let repeats =
                splice.section.is_out == Some(true) && splice.section.time().is_some() && now < splice.frame;
            let is_due =
                |last: &u64| repeats && self.rate.span(now.saturating_sub(*last) as i64) >= REPEAT_EVERY;
            if self.told.get(&splice.id).is_none_or(is_due) {
                self.told.insert(splice.id, now);
                self.cues.push(splice.section.at(pts(self.key_frames.next_possible(splice.frame))));
            }
        }
        while self.told.len() > MOST_TOLD {
            self.told.pop_first();
        }
    }

    /// At a variable rate, returns its bytes, which for a key frame begin with the tables. At a constant rate it is
    /// queued, with `margin` in hand against later ones being late.
    pub fn push(&mut self, packet: Packet, margin: Span) -> Result<Vec<u8>, String> {
        let (time, is_video, is_key) =
            (packet.decode_time() + self.shift, packet.is_video(), packet.is_key_frame());
        let is_subtitle = packet.is_subtitle();
        self.muxer.write(packet).map_err(error_text)?;
        let packets: Vec<TsPacket> = self.tables.learn(&self.muxer.take());
        if let Some(constant) = &mut self.constant {
            match is_subtitle {
                true => constant.push_subtitles(packets, time, self.subtitle_bitrate),
                false => constant.push(packets, time, is_video, margin)?,
            }
            return Ok(Vec::new());
        }
        let mut ahead = Vec::new();
        if is_key || (!is_subtitle && time - self.tables_at >= TABLES_EVERY) {
            (ahead, self.tables_at) = (self.tables.all(), time);
        }
        ahead.extend(self.cues.drain(..).flat_map(|section| self.tables.cue(&section)));
        Ok([ahead, packets].concat().into_flattened())
    }

    /// At a constant rate, the next packets, as long as `wanted` says. Nothing until there has been a picture.
    pub fn pull(&mut self, mut wanted: impl FnMut(&ConstantRate) -> bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(constant) =
            self.constant.as_mut().filter(|constant| constant.has_begun() && wanted(constant))
        {
            if (constant.now() - self.tables_at).abs() >= TABLES_EVERY {
                self.tables_at = constant.now();
                constant.put_ahead(self.tables.all());
            }
            constant.put_ahead(self.cues.drain(..).flat_map(|section| self.tables.cue(&section)));
            bytes.extend(constant.next_packet());
        }
        bytes
    }

    /// For a stream that is made as fast as its pictures come. `None` ends it.
    pub fn write(&mut self, packet: Option<Packet>) -> Result<Vec<u8>, String> {
        let Some(packet) = packet else { return Ok(self.pull(ConstantRate::has_queued)) };
        Ok([self.push(packet, Span::ZERO)?, self.pull(ConstantRate::is_behind_input)].concat())
    }
}
