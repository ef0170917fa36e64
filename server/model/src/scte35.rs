//! SCTE-35 `splice_info_section`s: making them, and reading enough of others' to place them and pass them on.

use crc::{CRC_32_MPEG_2, Crc};

use crate::settings::{Segmentation, Splice, SpliceKind};

pub const TICKS_PER_SECOND: f64 = 90_000.0;
const TIME_MASK: u64 = (1 << 33) - 1;
const SPLICE_INSERT: u8 = 5;
const TIME_SIGNAL: u8 = 6;
const SEGMENTATION_TAG: u8 = 2;
/// Where the command's type is; its fields follow.
const COMMAND: usize = 13;
/// The segmentation types that start a break, an advertisement or a placement opportunity. Each ends with the next.
const BREAK_STARTS: [u8; 5] = [0x22, 0x30, 0x32, 0x34, 0x36];

/// Appends the CRC that every MPEG section ends with.
pub fn sealed(mut section: Vec<u8>) -> Vec<u8> {
    section.extend(Crc::<u32>::new(&CRC_32_MPEG_2).checksum(&section).to_be_bytes());
    section
}

/// A whole, sound section, and what it says.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    bytes: Vec<u8>,
    /// Where its time is written. Without one, it means now.
    time_at: Option<usize>,
    pub kind: SpliceKind,
    /// Whether it starts a break or ends one. A time signal may do neither.
    pub is_out: Option<bool>,
    pub event_id: u32,
    pub duration_s: Option<f64>,
    pub auto_return: bool,
    /// It calls off an earlier one of the same event.
    pub is_cancel: bool,
}

fn five_bytes(flags: u8, value: u64) -> [u8; 5] {
    let [.., top, a, b, c, d] = value.to_be_bytes();
    [flags | top, a, b, c, d]
}

fn ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND).round() as u64
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Section {
    /// Its time is filled in for each stream, by [`Self::at`].
    pub fn new(splice: &Splice, event_id: u32) -> Self {
        let time = five_bytes(0xfe, 0);
        let command = match splice.kind {
            SpliceKind::TimeSignal => [&[TIME_SIGNAL][..], &time].concat(),
            kind => {
                let flags = 0x4f
                    | u8::from(kind == SpliceKind::SpliceOut) << 7
                    | u8::from(splice.duration_s.is_some()) << 5;
                let returns = u8::from(splice.auto_return != Some(false)) << 7;
                let duration = Vec::from_iter(
                    splice.duration_s.into_iter().flat_map(|s| five_bytes(returns | 0x7e, ticks(s))),
                );
                // Program 1, and no count of avails.
                [
                    &[SPLICE_INSERT][..],
                    &event_id.to_be_bytes(),
                    &[0x7f, flags],
                    &time,
                    &duration,
                    &[0, 1, 0, 0],
                ]
                .concat()
            }
        };
        let descriptors: Vec<u8> =
            splice.segmentation.iter().flat_map(|segment| descriptor(segment, event_id)).collect();
        Self::around(&command, &descriptors)
    }

    /// Ends the break that an insert has started.
    pub fn splice_in(event_id: u32) -> Self {
        let (at_frame, at, duration_s, auto_return, segmentation) = Default::default();
        let (kind, preroll_s) = (SpliceKind::SpliceIn, 0.0);
        let splice =
            Splice { kind, at_frame, at, preroll_s, duration_s, auto_return, event_id: None, segmentation };
        Self::new(&splice, event_id)
    }

    /// Calls off an insert that has been sent.
    pub fn cancel(event_id: u32) -> Self {
        Self::around(&[&[SPLICE_INSERT][..], &event_id.to_be_bytes(), &[0xff]].concat(), &[])
    }

    fn around(command: &[u8], descriptors: &[u8]) -> Self {
        let length = (10 + command.len() + 2 + descriptors.len() + 4) as u16;
        // No encryption, no adjustment, and every tier.
        let fixed = [0, 0, 0, 0, 0, 0, 0xff, 0xff, 0xf0, (command.len() - 1) as u8];
        let lengths = [0x3000 | length, descriptors.len() as u16].map(u16::to_be_bytes);
        let bytes = sealed([&[0xfc][..], &lengths[0], &fixed, command, &lengths[1], descriptors].concat());
        Self::read(&bytes).expect("it was just written")
    }

    /// `None` for one that is broken or encrypted, or that marks no place in the whole program, such as a heartbeat.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let bytes = bytes
            .get(..3 + (number(bytes.get(1..3)?) & 0xfff) as usize)
            .filter(|bytes| bytes.len() > COMMAND + 6)?;
        // No field may reach into the CRC, which changes when the section is passed on.
        let body = &bytes[..bytes.len() - 4];
        if bytes[0] != 0xfc || bytes[4] & 0x80 != 0 || sealed(body.into()) != bytes {
            return None;
        }
        let mut section = Self {
            bytes: bytes.into(),
            time_at: None,
            kind: SpliceKind::TimeSignal,
            is_out: None,
            event_id: 0,
            duration_s: None,
            auto_return: false,
            is_cancel: false,
        };
        match bytes[COMMAND] {
            SPLICE_INSERT => section.read_insert(body, COMMAND + 1)?,
            TIME_SIGNAL => {
                let descriptors = section.read_time(body, COMMAND + 1)? + 2;
                section.read_descriptors(body.get(descriptors..)?);
            }
            _ => return None,
        }
        Some(section)
    }

    /// Returns where the next field is.
    fn read_time(&mut self, bytes: &[u8], at: usize) -> Option<usize> {
        self.time_at = (bytes.get(at)? & 0x80 != 0).then_some(at);
        Some(at + if self.time_at.is_some() { 5 } else { 1 }).filter(|&next| next <= bytes.len())
    }

    fn read_insert(&mut self, bytes: &[u8], at: usize) -> Option<()> {
        (self.kind, self.event_id) = (SpliceKind::SpliceOut, number(bytes.get(at..at + 4)?) as u32);
        self.is_cancel = bytes.get(at + 4)? & 0x80 != 0;
        if self.is_cancel {
            return Some(());
        }
        let flags = bytes.get(at + 5).filter(|flags| *flags & 0x40 != 0)?;
        self.is_out = Some(flags & 0x80 != 0);
        self.kind = if flags & 0x80 != 0 { SpliceKind::SpliceOut } else { SpliceKind::SpliceIn };
        let next = if flags & 0x10 == 0 { self.read_time(bytes, at + 6)? } else { at + 6 };
        if flags & 0x20 != 0 {
            let field = number(bytes.get(next..next + 5)?);
            (self.duration_s, self.auto_return) =
                (Some((field & TIME_MASK) as f64 / TICKS_PER_SECOND), field >> 39 == 1);
        }
        Some(())
    }

    /// The first that starts a break speaks for all; else the first that ends one, or the very first.
    fn read_descriptors(&mut self, mut rest: &[u8]) {
        let mut found = Vec::new();
        while let Some((one, after)) =
            rest.get(1).and_then(|&length| rest.split_at_checked(2 + usize::from(length)))
        {
            found.extend(read_segmentation(one));
            rest = after;
        }
        let rank =
            |is_out: Option<bool>| [Some(true), Some(false), None].iter().position(|known| *known == is_out);
        if let Some(best) = found.into_iter().min_by_key(|(_, is_out, _)| rank(*is_out)) {
            (self.event_id, self.is_out, self.duration_s) = best;
        }
    }

    /// After how long the break that it starts ends by itself, if it does.
    pub fn returns_after_s(&self) -> Option<f64> {
        let returns = self.is_out == Some(true) && (self.auto_return || self.kind == SpliceKind::TimeSignal);
        self.duration_s.filter(|&seconds| returns && seconds > 0.0)
    }

    /// As [`hex`] writes it.
    pub fn from_hex(text: &str) -> Option<Self> {
        Self::read(&hex::decode(text.strip_prefix("0x")?).ok()?)
    }

    /// On its own stream's 90 kHz clock.
    pub fn time(&self) -> Option<u64> {
        self.time_at.map(|at| (number(&self.bytes[at..at + 5]) + number(&self.bytes[4..9])) & TIME_MASK)
    }

    /// Its bytes, for a stream in which its frame has this timestamp.
    pub fn at(&self, pts: i64) -> Vec<u8> {
        let mut bytes = self.bytes[..self.bytes.len() - 4].to_vec();
        bytes[4..9].fill(0);
        if let Some(at) = self.time_at {
            bytes[at..at + 5].copy_from_slice(&five_bytes(0xfe, pts as u64 & TIME_MASK));
        }
        sealed(bytes)
    }
}

fn descriptor(segment: &Segmentation, event_id: u32) -> Vec<u8> {
    let upid = segment.upid_bytes().unwrap_or_default();
    let duration =
        Vec::from_iter(segment.duration_s.into_iter().flat_map(|seconds| five_bytes(0, ticks(seconds))));
    // For the whole program, with no restrictions on delivery.
    let flags = [0x7f, 0xbf | u8::from(segment.duration_s.is_some()) << 6];
    let has_sub_segments = matches!(segment.type_id, 0x30 | 0x32 | 0x34 | 0x36 | 0x38 | 0x3a | 0x44 | 0x46);
    let numbers = [segment.type_id, segment.segment_num, segment.segments_expected, 0, 0];
    let (id, numbers) = (
        segment.event_id.unwrap_or(event_id).to_be_bytes(),
        &numbers[..if has_sub_segments { 5 } else { 3 }],
    );
    let body = [&b"CUEI"[..], &id, &flags, &duration, &[segment.upid_type, upid.len() as u8], &upid, numbers]
        .concat();
    [&[SEGMENTATION_TAG, body.len() as u8], &body[..]].concat()
}

/// Its event, whether it starts or ends a break, and its duration.
fn read_segmentation(descriptor: &[u8]) -> Option<(u32, Option<bool>, Option<f64>)> {
    let (head, rest) = descriptor.split_at_checked(12)?;
    if head[0] != SEGMENTATION_TAG || &head[2..6] != b"CUEI" || head[10] & 0x80 != 0 || head[11] & 0x80 == 0 {
        return None;
    }
    let (duration, rest) = rest.split_at_checked(if head[11] & 0x40 != 0 { 5 } else { 0 })?;
    let type_id = *rest.get(2 + usize::from(*rest.get(1)?))?;
    let is_out = BREAK_STARTS.contains(&(type_id & !1)).then_some(type_id & 1 == 0);
    Some((
        number(&head[6..10]) as u32,
        is_out,
        (!duration.is_empty()).then(|| number(duration) as f64 / TICKS_PER_SECOND),
    ))
}

pub fn hex(bytes: &[u8]) -> String {
    format!("0x{}", hex::encode_upper(bytes))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::settings::parse;

    #[test]
    fn what_is_written_reads_back_at_any_time() {
        let segmentation = json!([{"type_id": 17}, {"type_id": 52, "event_id": 9, "duration_s": 60, "upid_type": 15, "upid": "urn:a"}]);
        for (splice, expected) in [
            (json!({"type": "splice_out", "duration_s": 30}), (Some(true), 7, Some(30.0), true)),
            (json!({"type": "splice_in"}), (Some(false), 7, None, false)),
            (
                json!({"type": "time_signal", "segmentation": segmentation}),
                (Some(true), 9, Some(60.0), false),
            ),
        ] {
            let read = Section::read(&Section::new(&parse(splice).unwrap(), 7).at((3 << 32) + 5)).unwrap();
            assert_eq!((read.is_out, read.event_id, read.duration_s, read.auto_return), expected);
            assert_eq!(read.time(), Some((1 << 32) + 5));
        }
    }

    #[test]
    fn an_insert_that_is_cut_short_is_refused() {
        let good = Section::new(&parse(json!({"type": "splice_out", "duration_s": 30})).unwrap(), 1).bytes;
        // Its type, event, two bytes of flags, time and duration.
        let needed = COMMAND + 1 + 4 + 2 + 5 + 5;
        for length in COMMAND..=needed {
            let mut bytes = good[..length].to_vec();
            bytes[2] = length as u8 + 1;
            assert_eq!(Section::read(&sealed(bytes)).is_some(), length == needed, "{length}");
        }
    }

    #[test]
    fn no_section_makes_it_panic() {
        let mut random = fastrand::Rng::with_seed(1);
        let splice = json!({"type": "splice_out", "duration_s": 1, "segmentation": [{"type_id": 52, "duration_s": 1}]});
        let good = Section::new(&parse(splice).unwrap(), 1).bytes;
        for _ in 0..50_000 {
            let mut bytes = good[..random.usize(14..good.len() - 3)].to_vec();
            (bytes[2], bytes[COMMAND]) = (bytes.len() as u8 + 1, random.u8(5..=6));
            for _ in 0..3 {
                let at = random.usize(COMMAND..bytes.len());
                bytes[at] = random.u8(..);
            }
            if let Some(section) = Section::read(&sealed(bytes)) {
                assert_eq!(Section::read(&section.at(5)).unwrap().time(), section.time().map(|_| 5));
            }
        }
    }
}
