//! A sound track with segments of its own. A packet goes with the pictures during which it starts.

use std::collections::VecDeque;
use std::ops::Range;

use lamina_media::Packet;
use lamina_model::time::{Rate, SAMPLE_RATE};

use super::layout::ticks;
use super::piece::Chunk;
use super::writer::TrackWriter;

pub(super) struct SoundTrack {
    writer: TrackWriter,
    rate: Rate,
    queue: VecDeque<Packet>,
    /// Of the last chunk, in samples of the channel's time.
    end: Option<i64>,
}

impl SoundTrack {
    pub fn new(writer: TrackWriter, rate: Rate) -> Self {
        Self { writer, rate, queue: VecDeque::new(), end: None }
    }

    pub fn push(&mut self, packet: Packet) {
        self.queue.push_back(packet.alone());
    }

    fn samples(&self, frames: &Range<u64>) -> Range<i64> {
        self.rate.samples_before(frames.start) as i64..self.rate.samples_before(frames.end) as i64
    }

    /// Whether all the sound of these frames has come.
    pub fn covers(&self, frames: &Range<u64>) -> bool {
        let wanted = self.samples(frames);
        let last = self.queue.back().map(Packet::samples);
        last.is_some_and(|last| last.start >= wanted.start && last.end >= wanted.end)
    }

    /// For frames that it covers.
    pub fn cut(&mut self, frames: Range<u64>) -> Result<Chunk, String> {
        let wanted = self.samples(&frames);
        self.queue.retain(|packet| packet.samples().start >= wanted.start);
        // A splice can make a segment shorter than a packet, and players refuse an empty one.
        let count = self.queue.partition_point(|packet| packet.samples().start < wanted.end).max(1);
        let mut span = None::<Range<i64>>;
        for packet in self.queue.drain(..count.min(self.queue.len())) {
            // The muxer joins each fragment to the one before, even if sound was lost between them.
            span.get_or_insert(self.end.unwrap_or(packet.samples().start)..0).end = packet.samples().end;
            self.writer.write(packet)?;
        }
        let span = span.ok_or("a segment has no sound")?;
        self.end = Some(span.end);
        let lead = ticks(self.rate, 0, SAMPLE_RATE);
        self.writer.cut(frames, |_| lead + span.start as u64..lead + span.end as u64)
    }
}
