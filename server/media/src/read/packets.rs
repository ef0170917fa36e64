//! Lets each track of a file be read at its own pace, however the file interleaves them, and finds the
//! packets from which a position can be decoded.

use std::collections::VecDeque;

use lamina_model::settings::AudioTrack;
use lamina_model::time::{SourceTime, Span};

use super::MediaFile;
use super::demux::Demuxer;
use super::tracks::Coded;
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
/// In search of a subtitle that is already up, a file is read from about this many bytes earlier, within these times.
const SUBTITLE_RUN_UP_BYTES: f64 = 32e6;
const SUBTITLE_RUN_UP: [Span; 2] = [Span::millis(10_000), Span::millis(120_000)];
/// FFmpeg reads an MP4's tracks up to a second out of order.
const SUBTITLES_LAG: Span = Span::millis(1200);

pub(super) enum Next {
    Packet(Coded),
    /// None near enough to be worth reading on for.
    NotYet,
    End,
}

pub(super) struct Packets {
    pub demuxer: Demuxer,
    /// By slot. More are added if more sound tracks appear.
    queues: Vec<VecDeque<Coded>>,
    leaves_out_sound: bool,
    queued_bytes: usize,
    /// The time of the last packet read.
    read_to: SourceTime,
    is_at_end: bool,
    /// Reading ahead would wait.
    is_growing: bool,
}

impl Packets {
    /// Positioned so that all from `start` on can be decoded.
    pub fn open(
        file: &MediaFile,
        audio_track: Option<&AudioTrack>,
        start: SourceTime,
    ) -> Result<Self, Error> {
        let fresh = || Demuxer::from_file(file, audio_track).map(|it| Self::new(it, file.growth.is_some()));
        let (mut packets, from) = (fresh()?, start - RUN_UP);
        if from <= SourceTime::ZERO {
            return Ok(packets);
        }
        let share =
            packets.demuxer.duration.map_or(0.0, |duration| (from.seconds() / duration.seconds()).min(1.0));
        let skims = file.growth.is_some()
            || (packets.demuxer.may_jump() && file.len() as f64 * share <= MOST_SKIMMED_BYTES);
        let run_up = packets.subtitle_run_up(file.len());
        let tries = BACK_OFF_MS.map(|ms| from - run_up - Span::millis(ms));
        for earlier in tries.into_iter().filter(|&time| !skims && time > SourceTime::ZERO) {
            if packets.demuxer.seek(earlier) && packets.skim(from)? {
                return Ok(packets);
            }
            packets = fresh()?;
        }
        packets.skim(from)?;
        Ok(packets)
    }

    fn subtitle_run_up(&self, file_bytes: u64) -> Span {
        let [least, most] = SUBTITLE_RUN_UP;
        let by_size = self.demuxer.duration.map(|whole| whole * (SUBTITLE_RUN_UP_BYTES / file_bytes as f64));
        if self.demuxer.needs_run_up_for_subtitles() {
            by_size.unwrap_or(least).clamp(least, most)
        } else {
            Span::ZERO
        }
    }

    fn new(demuxer: Demuxer, is_growing: bool) -> Self {
        let queues = vec![VecDeque::new(); demuxer.slots()];
        Self {
            demuxer,
            queues,
            leaves_out_sound: false,
            queued_bytes: 0,
            read_to: SourceTime::ZERO,
            is_at_end: false,
            is_growing,
        }
    }

    /// Reads up to `time` without decoding, keeping the first track from its last key frame on.
    /// Says whether there was one.
    fn skim(&mut self, time: SourceTime) -> Result<bool, Error> {
        let (mut has_key, first) = (false, self.demuxer.tracks[0].slot);
        while let Some(track) = self.read()? {
            let coded = self.queues[track].back().expect("just queued");
            let is_start = coded.time().is_some_and(|shown| shown <= time)
                && (coded.packet.is_key() || !coded.track.is_video);
            if is_start || self.queued_bytes > MOST_QUEUED_BYTES {
                while self.queues[track].len() > 1 {
                    self.pop(track);
                }
                has_key |= track == first && is_start;
                self.demuxer.subtitles().inspect(|queue| queue.forget_before(time));
            }
            // Past `time` on the first track, or so far past on another that the first must have ended.
            if self.read_to > time && (track == first || self.read_to - time > MOST_LEAD) {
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

    /// Reads on until every subtitle that begins before `time` has come.
    pub fn read_subtitles_to(&mut self, time: SourceTime) -> Result<(), Error> {
        while self.demuxer.has_subtitles()
            && !self.is_growing
            && self.read_to < time + SUBTITLES_LAG
            && self.queued_bytes < MOST_QUEUED_BYTES / 2
            && self.read()?.is_some()
        {}
        Ok(())
    }

    /// The one that [`next`](Self::next) will give.
    pub fn peek(&mut self, track: usize) -> Result<Option<Coded>, Error> {
        let Next::Packet(coded) = self.next(track, None)? else { return Ok(None) };
        self.queued_bytes += coded.packet.size();
        self.queues[track].push_front(coded.clone());
        Ok(Some(coded))
    }

    /// As many as there have been at once.
    pub fn sound_tracks(&self) -> usize {
        self.queues.len() - 1
    }

    pub fn leave_out_sound(&mut self) {
        self.leaves_out_sound = true;
        self.queues.truncate(1);
        self.queued_bytes = self.queues[0].iter().map(|coded| coded.packet.size()).sum();
    }

    fn pop(&mut self, track: usize) -> Option<Coded> {
        self.queues[track].pop_front().inspect(|coded| self.queued_bytes -= coded.packet.size())
    }

    /// Queues one more packet, and says on which track.
    fn read(&mut self) -> Result<Option<usize>, Error> {
        while !self.is_at_end {
            let Some(coded) = self.demuxer.read()? else { break };
            let track = coded.track.slot;
            if coded.track.is_video || !self.leaves_out_sound {
                self.read_to = coded.decode_time().unwrap_or(self.read_to);
                self.queued_bytes += coded.packet.size();
                self.queues.resize_with(self.queues.len().max(track + 1), VecDeque::new);
                self.queues[track].push_back(coded);
                return Ok(Some(track));
            }
        }
        self.is_at_end = true;
        Ok(None)
    }
}
