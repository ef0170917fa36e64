//! A constant-rate multiplex. Each packet's place in it is its time, so the PCR is exact, and the clock and the
//! tables go on even if the encoder is late.

use std::collections::VecDeque;

use lamina_model::time::Span;

use super::packets::{NULL, SIZE, TsPacket, clock_only, pid, set_clock};

const CLOCK_HZ: i64 = 27_000_000;
/// Analyzers allow 40 ms.
const CLOCK_EVERY: Span = Span::millis(30);
/// A decoder's buffer for sound is small.
const SOUND_LEAD: Span = Span::millis(80);
/// Beyond this, it is not going to catch up.
const MOST_BACKLOG: Span = Span::millis(3000);
/// Frames that were skipped for longer than this are not filled with null packets.
const MOST_GAP: Span = Span::millis(15_000);

/// The queues, in the order that they are served.
const SOUND: usize = 0;
const SUBTITLES: usize = 1;
const PICTURES: usize = 2;

pub struct ConstantRate {
    rate: u32,
    /// How long before it is decoded a picture may be sent.
    delay: Span,
    video_pid: u16,
    /// The time of the first packet since the clock was set, and how many have gone.
    origin: Option<(Span, i64)>,
    /// How often the clock has been set.
    pub starts: u64,
    is_discontinuous: bool,
    clock_at: Span,
    video_counter: u8,
    ahead: VecDeque<TsPacket>,
    /// Each packet is with the time from which it may go.
    queues: [VecDeque<(Span, TsPacket)>; 3],
    newest: Span,
}

impl ConstantRate {
    pub fn new(rate: u32, delay: Span, video_pid: u16) -> Self {
        let (origin, starts, is_discontinuous, clock_at, ahead, queues, newest) = Default::default();
        Self {
            rate,
            delay,
            video_pid,
            origin,
            starts,
            is_discontinuous,
            clock_at,
            video_counter: 15,
            ahead,
            queues,
            newest,
        }
    }

    /// Takes over the clock of the one that it replaces, and whatever that has not sent.
    pub fn go_on_from(&mut self, old: Self) {
        let origin = if old.rate == self.rate { old.origin } else { old.origin.map(|_| (old.now(), 0)) };
        *self = Self { rate: self.rate, delay: self.delay, video_pid: self.video_pid, origin, ..old };
    }

    /// All that it has not sent, without its clock.
    pub fn into_unsent(self) -> Vec<u8> {
        let mut queued = Vec::from_iter(self.queues.into_iter().flatten());
        queued.sort_by_key(|(from, _)| *from);
        self.ahead.into_iter().chain(queued.into_iter().map(|(_, packet)| packet)).flatten().collect()
    }

    pub fn has_begun(&self) -> bool {
        self.origin.is_some()
    }

    /// How long the packets since the clock was set take.
    pub fn elapsed(&self) -> Span {
        Span::ticks(self.origin.map_or(0, |(_, sent)| sent), 8 * SIZE as i64, self.rate.into())
    }

    /// The time of the next packet.
    pub fn now(&self) -> Span {
        self.origin.unwrap_or_default().0 + self.elapsed()
    }

    pub fn has_queued(&self) -> bool {
        self.queues.iter().any(|queue| !queue.is_empty())
    }

    pub fn is_behind_input(&self) -> bool {
        self.now() < self.newest
    }

    /// `time` is when they are decoded.
    pub fn push(
        &mut self,
        packets: Vec<TsPacket>,
        time: Span,
        is_video: bool,
        margin: Span,
    ) -> Result<(), String> {
        let from = time - if is_video { self.delay } else { SOUND_LEAD };
        if is_video && (!self.has_begun() || time < self.now() || time - self.now() > MOST_GAP) {
            // What is queued may be older still.
            let oldest = self.queues[PICTURES].front().map(|(from, _)| *from).filter(|_| time < self.now());
            self.is_discontinuous = self.has_begun();
            (self.origin, self.starts) = (Some((oldest.unwrap_or(from) - margin, 0)), self.starts + 1);
            self.clock_at = self.now() - CLOCK_EVERY;
        }
        if is_video {
            self.newest = from;
        }
        self.queues[if is_video { PICTURES } else { SOUND }]
            .extend(packets.into_iter().map(|packet| (from, packet)));
        let backlog = Span::ticks(self.queues[PICTURES].len() as i64, 8 * SIZE as i64, self.rate.into());
        if backlog > MOST_BACKLOG {
            return Err(
                "the encoder makes more than mux_rate holds; raise that, or use a smaller picture".into()
            );
        }
        Ok(())
    }

    /// One track's, which are spread out to the `bitrate` that is set aside for it, and that a receiver can take.
    pub fn push_subtitles(&mut self, packets: Vec<TsPacket>, time: Span, bitrate: u32) {
        let (queue, gap) = (&mut self.queues[SUBTITLES], Span::ticks(8 * SIZE as i64, 1, bitrate.into()));
        let last = queue.iter().rfind(|(_, queued)| Some(pid(queued)) == packets.first().map(pid));
        let mut from = last.map_or(time - self.delay, |(last, _)| (*last + gap).max(time - self.delay));
        for packet in packets {
            queue.insert(queue.partition_point(|(other, _)| *other <= from), (from, packet));
            from += gap;
        }
    }

    /// Before all else but the clock.
    pub fn put_ahead(&mut self, packets: impl IntoIterator<Item = TsPacket>) {
        self.ahead.extend(packets);
    }

    pub fn next_packet(&mut self) -> TsPacket {
        let (now, (origin, sent)) = (self.now(), self.origin.unwrap_or_default());
        let due = self.queues.iter().position(|queue| queue.front().is_some_and(|(from, _)| *from <= now));
        // The very first are the tables, so that a receiver knows whose clock it is.
        let mut packet = if now - self.clock_at >= CLOCK_EVERY
            && (self.is_discontinuous || self.ahead.is_empty() || sent > 8)
        {
            clock_only(self.video_pid, self.video_counter, std::mem::take(&mut self.is_discontinuous))
        } else if let Some(packet) = self.ahead.pop_front() {
            packet
        } else if let Some((_, packet)) = due.and_then(|queue| self.queues[queue].pop_front()) {
            if due == Some(PICTURES) {
                self.video_counter = packet[3];
            }
            packet
        } else {
            NULL
        };
        let since = i128::from(sent) * 8 * SIZE as i128 * i128::from(CLOCK_HZ) / i128::from(self.rate);
        if set_clock(&mut packet, origin.to_mpeg_ticks() * 300 + since as i64) {
            self.clock_at = now;
        }
        self.origin = Some((origin, sent + 1));
        packet
    }
}
