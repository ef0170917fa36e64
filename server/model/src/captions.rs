//! Re-paces CEA-608 and 708 captions.
//!
//! Captions are a byte stream at a fixed rate that rides on frames, in triplets. So they are queued apart from
//! the pictures, which may be dropped or repeated, and dealt out again at the rate that each output frame has room for.

mod channels;
mod erase;
mod letters;
mod pop_on;
mod rows;

use std::collections::VecDeque;

pub use self::channels::CaptionChannels;
use self::erase::{PACKET_START, Written};
pub use self::pop_on::PopOn;
use crate::time::Rate;

const TRIPLETS_PER_SECOND: f64 = 600.0;
const MOST_IN_FRAME: usize = 31;
/// About 10 s of each. A source that is played fast overflows them, and the oldest go.
const MOST_QUEUED: [usize; 3] = [300, 300, 6000];
const VALID: u8 = 4;
const NO_TEXT: [u8; 2] = [0x80, 0x80];
const PADDING: [u8; 3] = [0xfa, 0, 0];
/// Streams try to connect at least every 5 s.
const REPEAT_ERASE_S: u64 = 10;

#[derive(Default)]
pub struct CaptionPacer {
    /// Line 21's two fields, then 708.
    queues: [VecDeque<[u8; 3]>; 3],
    /// Each field's last control code, if its repeat may still come.
    awaited: [Option<[u8; 3]>; 2],
    /// They go ahead of the queues.
    erasures: [VecDeque<[u8; 3]>; 3],
    origin: u64,
    written: Written,
    /// A source that is joined in the middle of a 708 packet is passed on from its next.
    awaits_packet: bool,
    /// Of the last 708 packet that went out.
    sequence: u8,
    frames: u64,
    has_begun: bool,
    /// Receivers may still show a caption from before a restart, and no source has written since.
    may_be_stale: bool,
}

impl CaptionPacer {
    /// It begins with an erase, and repeats that for streams that are still connecting, until a source writes.
    pub fn for_stream() -> Self {
        Self {
            erasures: Written::usual().erase(0).map(VecDeque::from),
            may_be_stale: true,
            ..Self::default()
        }
    }

    /// Before each frame's triplets. When they come from elsewhere than the last, all that those put up is erased.
    pub fn set_origin(&mut self, origin: u64) {
        if std::mem::replace(&mut self.origin, origin) == origin {
            return;
        }
        (self.queues, self.awaited, self.awaits_packet) = (Default::default(), [None; 2], true);
        let erasures = self.written.erase(self.sequence);
        self.send_first(erasures);
    }

    fn send_first(&mut self, erasures: [Vec<[u8; 3]>; 3]) {
        for (waiting, new) in self.erasures.iter_mut().zip(erasures) {
            // While the last is still going out, nothing has got past it.
            if waiting.is_empty() {
                waiting.extend(new);
            }
        }
    }

    pub fn push(&mut self, triplets: &[u8]) {
        for &triplet @ [kind, first, second] in triplets.as_chunks::<3>().0 {
            self.has_begun = true;
            let index = usize::from(kind & 3).min(2);
            if kind & VALID == 0 || (index < 2 && [first | 0x80, second | 0x80] == NO_TEXT) {
                continue;
            }
            self.may_be_stale = false;
            self.awaits_packet &= kind & 3 != PACKET_START;
            match index {
                2 if self.awaits_packet => continue,
                2 => self.written.note_708(triplet),
                field => self.written.note_608(field, first),
            }
            // A control code is sent twice, and would act twice if padding came between. So its repeat is made here.
            let is_control = index < 2 && first & 0x70 == 0x10;
            if index < 2 && std::mem::take(&mut self.awaited[index]) == Some(triplet) {
                continue;
            } else if is_control {
                self.awaited[index] = Some(triplet);
            }
            let queue = &mut self.queues[index];
            queue.extend(std::iter::repeat_n(triplet, 1 + usize::from(is_control)));
            queue.drain(..queue.len().saturating_sub(MOST_QUEUED[index]));
        }
    }

    /// The next frame's triplets. Until there have been captions, it is empty unless it erases.
    pub fn next_frame(&mut self, rate: Rate) -> Vec<u8> {
        // Line 21 takes turns between its fields, 60 times a second or at the 1001 rate.
        let nominal = rate.per_second().round().max(1.0);
        let [first, end] =
            [self.frames, self.frames + 1].map(|frames| (frames as f64 * 60.0 / nominal) as u64);
        let second = self.frames / nominal as u64;
        if self.may_be_stale && self.frames.is_multiple_of(nominal as u64) && second <= REPEAT_ERASE_S {
            self.send_first(Written::usual().erase(self.sequence));
        }
        self.frames += 1;
        if !self.has_begun && self.erasures.iter().all(VecDeque::is_empty) {
            return Vec::new();
        }
        let count = ((TRIPLETS_PER_SECOND / nominal) as usize).clamp(2, MOST_IN_FRAME);
        let line_21 = (first..end).take(count).map(|turn| {
            let field = (turn % 2) as u8;
            self.pop(field.into()).unwrap_or([0xfc | field, NO_TEXT[0], NO_TEXT[1]])
        });
        let mut triplets: Vec<_> = line_21.collect();
        triplets.resize_with(count, || self.pop(2).unwrap_or(PADDING));
        triplets.concat()
    }

    fn pop(&mut self, index: usize) -> Option<[u8; 3]> {
        let triplet = self.erasures[index].pop_front().or_else(|| self.queues[index].pop_front())?;
        if triplet[0] & 3 == PACKET_START {
            self.sequence = triplet[1] >> 6;
        }
        Some(triplet)
    }
}

/// Ready for WebVTT.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// Its place, like `line:0`. Empty is the bottom center.
    pub settings: String,
    pub text: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_out_in_order_at_the_new_rates_own_count() {
        for (from, to, count) in
            [("29.97", "59.94", 10), ("59.94", "23.976", 25), ("29.97", "25", 24), ("25", "50", 12)]
        {
            let [from, to] = [from, to].map(|rate| rate.parse::<Rate>().unwrap());
            let (mut pacer, mut sent, mut got, mut given) =
                (CaptionPacer::default(), Vec::new(), Vec::new(), 0);
            for frame in 0..400 {
                while given < 200 && from.time_of(given) <= to.time_of(frame) {
                    // A doubled control code, then letters, on every other frame.
                    let pair = if given % 20 < 4 { [0x94, 0x20] } else { [0x40 + given as u8 % 32, 0x41] };
                    let triplets = [[0xfc, pair[0], pair[1]], [0xfe, given as u8, 1]];
                    sent.extend(triplets.into_iter().filter(|_| given % 2 == 0));
                    pacer.push(
                        &if given % 2 == 0 { triplets } else { [[0xfc, 0x80, 0x80], PADDING] }.concat(),
                    );
                    given += 1;
                }
                let triplets = pacer.next_frame(to);
                assert_eq!(triplets.len(), 3 * count);
                got.extend(
                    triplets.as_chunks::<3>().0.iter().filter(|t| **t != PADDING && t[1..] != NO_TEXT),
                );
            }
            for kind in [0xfc, 0xfe] {
                let of_kind =
                    |all: &[[u8; 3]]| all.iter().filter(|t| t[0] == kind).copied().collect::<Vec<_>>();
                assert_eq!(of_kind(&got), of_kind(&sent), "{from} to {to}");
            }
        }
    }

    #[test]
    fn each_channel_and_service_is_erased_before_the_next_source_is_heard_of() {
        let (mut pacer, rate) = (CaptionPacer::default(), "29.97".parse().unwrap());
        let mut play = |origin, triplets: &[[u8; 3]], frames| {
            pacer.set_origin(origin);
            pacer.push(&triplets.concat());
            let all = Vec::from_iter((0..frames).flat_map(|_| pacer.next_frame(rate)));
            let of = |kinds: &[u8]| {
                let triplets =
                    all.as_chunks::<3>().0.iter().filter(|t| kinds.contains(&t[0]) && t[1..] != NO_TEXT);
                Vec::from_iter(triplets.map(|t| format!("{:02x}{:02x}", t[1], t[2]))).join(" ")
            };
            [of(&[0xfc]), of(&[0xfd]), of(&[0xfe, 0xff])]
        };
        play(1, &[], 1);
        // Roll-up on CC1, CC2 and CC4, and a packet numbered 1 with a letter each for services 2 and 9.
        let roll_up = [[0xfc, 0x94, 0x25], [0xfc, 0x1c, 0x25], [0xfd, 0x9d, 0x25], [0xfd, 0xc1, 0xc2]];
        play(1, &[[0xff, 0x43, 0x41], [0xfe, b'A', 0xe1], [0xfe, 9, b'B']], 1);
        play(1, &roll_up, 4);
        assert_eq!(play(1, &[], 99), [""; 3]);
        // What is still queued is dropped, and so is the end of a packet whose start was missed.
        play(1, &[[0xfc, 0xc1, 0xc1]], 0);
        let expected = [
            "942c 942c 1c2c 1c2c 94ae 94ae 1cae 1cae 9420 9420",
            "9d2c 9d2c 9dae 9dae",
            "8343 8cff 8f00 c3e3 098c ff8f",
        ];
        assert_eq!(play(2, &[[0xfc, 0x94, 0x20], [0xfe, 1, 1]], 20), expected);
        assert_eq!(play(0, &[], 20), ["942c 942c 94ae 94ae", "", ""]);
        assert_eq!(play(3, &[], 20), [""; 3]);
    }

    #[test]
    fn a_stream_erases_what_was_put_up_before_it_began() {
        let rate = "25".parse().unwrap();
        // CC1, CC3 and service 1.
        let erases = |pacer: &mut CaptionPacer| {
            let second = Vec::from_iter((0..25).flat_map(|_| pacer.next_frame(rate)));
            let codes = [[0xfc, 0x94, 0x2c], [0xfd, 0x15, 0x2c], [0xfe, 0x8c, 0xff]];
            codes.iter().all(|code| second.as_chunks().0.contains(code))
        };
        let mut pacer = CaptionPacer::for_stream();
        assert!((0..=REPEAT_ERASE_S).all(|_| erases(&mut pacer)));
        assert!((0..99).all(|_| pacer.next_frame(rate).is_empty()));

        let mut pacer = CaptionPacer::for_stream();
        pacer.push(&[0xfc, 0xc1, 0xc1]);
        assert_eq!([erases(&mut pacer), erases(&mut pacer)], [true, false]);
    }
}
