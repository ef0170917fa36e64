//! Takes wraps and jumps out of the timestamps of formats that have them, such as transport streams.
//!
//! The first track leads: after a jump it goes on from where it was, and the others take the same offset,
//! so that picture and sound stay together however many jumps there are.

use ffmpeg_next::Packet;

/// A gap up to this long is lost data, and is kept.
const MOST_GAP_S: f64 = 2.0;
/// Decoding times never go back, but some streams carry only presentation times, which do.
const MOST_STEP_BACK_S: f64 = 0.3;
/// How many packets may wait for the leading track to jump as well.
const MOST_HELD: usize = 256;

pub(super) struct Clock {
    seconds_per_tick: f64,
    /// After how many ticks timestamps wrap, if they do.
    wrap: Option<i64>,
    /// Added to the input's timestamps.
    offset: i64,
    /// Where the next packet should be, on the unbroken timeline.
    expected: i64,
    has_begun: bool,
}

impl Clock {
    pub fn new(seconds_per_tick: f64, wrap_bits: i32, start_s: f64) -> Self {
        let wrap = (1..62).contains(&wrap_bits).then(|| 1 << wrap_bits);
        Self {
            seconds_per_tick,
            wrap,
            offset: 0,
            expected: (start_s / seconds_per_tick) as i64,
            has_begun: false,
        }
    }

    fn unwrapped(&self, difference: i64) -> i64 {
        self.wrap.map_or(difference, |wrap| (difference.wrapping_add(wrap / 2)).rem_euclid(wrap) - wrap / 2)
    }

    /// How far `time` lands from where it should, with this offset.
    fn miss(&self, time: i64, offset: i64) -> i64 {
        self.unwrapped(time.wrapping_add(offset).wrapping_sub(self.expected))
    }

    fn fits(&self, time: i64, offset: i64, back_s: f64) -> bool {
        (-back_s..=MOST_GAP_S).contains(&(self.miss(time, offset) as f64 * self.seconds_per_tick))
    }

    fn restamp(&mut self, packet: &mut Packet, time: i64) {
        let fixed = self.expected.saturating_add(self.miss(time, self.offset));
        let shift = |other: i64| fixed.saturating_add(self.unwrapped(other.wrapping_sub(time)));
        let (pts, dts) = (packet.pts().map(shift), packet.dts().map(shift));
        packet.set_pts(pts);
        packet.set_dts(dts);
        (self.expected, self.has_begun) = (fixed.saturating_add(packet.duration().max(1)), true);
    }
}

pub(super) struct Stitcher {
    clocks: Vec<Clock>,
    held: Vec<(usize, Packet)>,
    /// How often the leading track has jumped.
    pub jumps: u64,
}

impl Stitcher {
    pub fn new(clocks: Vec<Clock>) -> Self {
        Self { clocks, held: Vec::new(), jumps: 0 }
    }

    /// Hands on this packet and any that waited for it, or holds it.
    pub fn push(&mut self, track: usize, packet: Packet, out: &mut impl Extend<(usize, Packet)>) {
        let jumps = self.jumps;
        let must_queue = self.held.iter().any(|(held, _)| *held == track);
        let result = if must_queue { Err(packet) } else { self.place(track, packet, track == 0) };
        match result {
            Ok(packet) => out.extend([(track, packet)]),
            Err(packet) => self.held.push((track, packet)),
        }
        if self.jumps != jumps || self.held.len() > MOST_HELD {
            self.flush(out);
        }
    }

    pub fn flush(&mut self, out: &mut impl Extend<(usize, Packet)>) {
        for (track, packet) in std::mem::take(&mut self.held) {
            out.extend(self.place(track, packet, true).ok().map(|packet| (track, packet)));
        }
    }

    /// Gives the packet back if it has jumped, unless it may decide on an offset by itself.
    fn place(&mut self, track: usize, mut packet: Packet, decides: bool) -> Result<Packet, Packet> {
        let Some(time) = packet.dts().or(packet.pts()) else { return Ok(packet) };
        let leader = &self.clocks[0];
        let (shared_s, leader_at_s) =
            [leader.offset, leader.expected].map(|t| t as f64 * leader.seconds_per_tick).into();
        let clock = &mut self.clocks[track];
        let shared = (shared_s / clock.seconds_per_tick).round() as i64;
        let continues = clock.has_begun && clock.fits(time, clock.offset, MOST_STEP_BACK_S);
        // A track that was merely silent for a while comes back near the leader.
        let lands_s = clock.expected.saturating_add(clock.miss(time, shared)) as f64 * clock.seconds_per_tick;
        let joins_leader = track != 0
            && (lands_s - leader_at_s).abs() < MOST_GAP_S
            && clock.miss(time, shared) as f64 * clock.seconds_per_tick > -MOST_GAP_S / 2.0;
        match () {
            () if continues => {}
            () if !clock.has_begun || joins_leader => clock.offset = shared,
            () if decides => {
                clock.offset = clock.offset.wrapping_sub(clock.miss(time, clock.offset));
                self.jumps += u64::from(track == 0);
            }
            () => return Err(packet),
        }
        clock.restamp(&mut packet, time);
        Ok(packet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: i64 = 3600;

    /// Sound leads or lags the picture in the multiplex, and is always 7 ticks after it in time.
    #[test]
    fn picture_and_sound_stay_together_through_wraps_and_jumps() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let start = (1 << 33) - random.i64(0..500) * FRAME;
            let mut stamps = vec![start];
            for n in 1..1000 {
                let jump =
                    if n % 100 == 0 { random.i64(900_000..1 << 31) * [-1, 1][random.usize(..2)] } else { 0 };
                stamps.push(stamps[n - 1] + FRAME + jump);
            }
            let clock = || Clock::new(1.0 / 90_000.0, 33, start as f64 / 90_000.0);
            let (mut stitcher, mut out) = (Stitcher::new(vec![clock(), clock()]), Vec::new());
            let lead = random.isize(-10..=10);
            for n in 10..990 {
                for (track, stamp) in [(0, stamps[n]), (1, stamps[n.wrapping_add_signed(lead)] + 7)] {
                    let mut packet = Packet::empty();
                    packet.set_dts(Some(stamp.rem_euclid(1 << 33)));
                    packet.set_duration(FRAME);
                    stitcher.push(track, packet, &mut out);
                }
            }
            for (track, first) in [(0, start + 10 * FRAME), (1, start + (10 + lead as i64) * FRAME + 7)] {
                let times: Vec<_> =
                    out.iter().filter(|(t, _)| *t == track).map(|(_, p)| p.dts().unwrap()).collect();
                assert_eq!(times, (0..980).map(|n| first + n * FRAME).collect::<Vec<_>>());
            }
        }
    }
}
