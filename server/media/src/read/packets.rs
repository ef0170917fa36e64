//! Lets each track of a file be read at its own pace, however the file interleaves them, and finds the
//! packets from which a position can be decoded.

use std::collections::VecDeque;

use ffmpeg_next::Packet;
use lamina_model::settings::AudioTrack;
use lamina_model::time::{SourceTime, Span};

use super::MediaFile;
use super::demux::Demuxer;
use crate::Error;

/// How far to read past the other tracks in search of one. FFmpeg's muxers interleave within 10 s.
const MOST_LEAD: Span = Span::millis(10_000);
const MOST_QUEUED_BYTES: usize = 128 << 20;
/// Sound decoders need a run-up, as does the deinterlacer.
const RUN_UP: Span = Span::millis(250);
/// Formats without an index land anywhere, so each try starts this much earlier.
const BACK_OFF_MS: [i64; 4] = [0, 2_000, 10_000, 60_000];
/// Up to about this far in, a file whose timestamps may jump is read from its start, which is exact and quick enough.
const MOST_SKIMMED_BYTES: f64 = 512e6;

pub(super) enum Next {
    Packet(Packet),
    /// None near enough to be worth reading on for.
    NotYet,
    End,
}

pub(super) struct Packets {
    pub demuxer: Demuxer,
    queues: Vec<VecDeque<Packet>>,
    queued_bytes: usize,
    /// The time of the last packet read.
    read_to: SourceTime,
    is_at_end: bool,
}

impl Packets {
    /// Positioned so that all from `start` on can be decoded.
    pub fn open(
        file: &MediaFile,
        audio_track: Option<&AudioTrack>,
        start: SourceTime,
    ) -> Result<Self, Error> {
        let fresh = || Demuxer::from_file(file, audio_track).map(Self::new);
        let (mut packets, from) = (fresh()?, start - RUN_UP);
        if from <= SourceTime::ZERO {
            return Ok(packets);
        }
        let share =
            packets.demuxer.duration.map_or(0.0, |duration| (from.seconds() / duration.seconds()).min(1.0));
        let skims = file.growth.is_some()
            || (packets.demuxer.may_jump() && file.len() as f64 * share <= MOST_SKIMMED_BYTES);
        let tries = BACK_OFF_MS.map(|ms| from - Span::millis(ms));
        for earlier in tries.into_iter().filter(|&time| !skims && time > SourceTime::ZERO) {
            if packets.demuxer.seek(earlier) && packets.skim(from)? {
                return Ok(packets);
            }
            packets = fresh()?;
        }
        packets.skim(from)?;
        Ok(packets)
    }

    fn new(demuxer: Demuxer) -> Self {
        let queues = vec![VecDeque::new(); demuxer.tracks.len()];
        Self { demuxer, queues, queued_bytes: 0, read_to: SourceTime::ZERO, is_at_end: false }
    }

    /// Reads up to `time` without decoding, keeping the first track from its last key frame on.
    /// Says whether there was one.
    fn skim(&mut self, time: SourceTime) -> Result<bool, Error> {
        let mut has_key = false;
        while let Some(track) = self.read()? {
            let packet = self.queues[track].back().expect("just queued");
            let shown = packet.pts().or(packet.dts()).map(|timestamp| self.demuxer.time(track, timestamp));
            let is_start = shown.is_some_and(|shown| shown <= time)
                && (packet.is_key() || !self.demuxer.tracks[track].is_video);
            if is_start || self.queued_bytes > MOST_QUEUED_BYTES {
                while self.queues[track].len() > 1 {
                    self.pop(track);
                }
                has_key |= track == 0 && is_start;
            }
            // Past `time` on the first track, or so far past on another that the first must have ended.
            if self.read_to > time && (track == 0 || self.read_to - time > MOST_LEAD) {
                break;
            }
        }
        Ok(has_key)
    }

    /// The next packet of a track. With `needed_by`, the search gives up well after that time.
    pub fn next(&mut self, track: usize, needed_by: Option<SourceTime>) -> Result<Next, Error> {
        loop {
            if let Some(packet) = self.pop(track) {
                return Ok(Next::Packet(packet));
            }
            let too_far = needed_by.is_some_and(|time| self.read_to - time > MOST_LEAD);
            if !self.is_at_end && (too_far || self.queued_bytes > MOST_QUEUED_BYTES) {
                return Ok(Next::NotYet);
            }
            if self.read()?.is_none() {
                return Ok(Next::End);
            }
        }
    }

    pub fn keep_only_first_track(&mut self) {
        self.demuxer.tracks.truncate(1);
    }

    fn pop(&mut self, track: usize) -> Option<Packet> {
        self.queues[track].pop_front().inspect(|packet| self.queued_bytes -= packet.size())
    }

    /// Queues one more packet, and says on which track.
    fn read(&mut self) -> Result<Option<usize>, Error> {
        let read = if self.is_at_end { None } else { self.demuxer.read()? };
        let Some((track, packet)) = read else {
            self.is_at_end = true;
            return Ok(None);
        };
        // The demuxer may have had packets in hand when their track was given up.
        if track >= self.demuxer.tracks.len() {
            return self.read();
        }
        if let Some(timestamp) = packet.dts().or(packet.pts()) {
            self.read_to = self.demuxer.time(track, timestamp);
        }
        self.queued_bytes += packet.size();
        self.queues[track].push_back(packet);
        Ok(Some(track))
    }
}
