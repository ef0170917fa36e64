//! The frames of a connection. Each has a header of 16 bytes, and pictures and sound have a further one. All is little-endian.

use std::io::{ErrorKind, Read};

use lamina_model::color::Matrix;
use lamina_model::packets::{Coding, FeedPacket, StudioFormat, interleave};
use lamina_model::picture::{Alpha, Samples};
use lamina_model::settings::Tally;
use lamina_model::time::{SAMPLE_RATE, Span};

const VERSION: u8 = 1;
const HEADER_BYTES: usize = 16;
const METADATA: u8 = 1;
const VIDEO: u8 = 2;
const AUDIO: u8 = 4;
const TICKS_PER_SECOND: i64 = 10_000_000;
const VMX: i32 = i32::from_le_bytes(*b"VMX1");
const PLANAR_FLOATS: i32 = i32::from_le_bytes(*b"FPA1");
const MOST_CHANNELS: i32 = 32;

const INTERLACED: i32 = 1;
const ALPHA: i32 = 2;
const PREMULTIPLIED: i32 = 4;
const PREVIEW: i32 = 8;
const HIGH_BIT_DEPTH: i32 = 16;

// Commands are compared as they stand, and so must not end in a NUL as other metadata does.
pub const SUBSCRIBE_VIDEO: &str = r#"<OMTSubscribe Video="true" />"#;
pub const SUBSCRIBE_AUDIO: &str = r#"<OMTSubscribe Audio="true" />"#;
pub const SUBSCRIBE_METADATA: &str = r#"<OMTSubscribe Metadata="true" />"#;
pub const PREVIEW_ON: &str = r#"<OMTSettings Preview="true" />"#;
pub const PREVIEW_OFF: &str = r#"<OMTSettings Preview="false" />"#;

/// The doubled sign is part of the protocol.
pub fn tally_command(tally: Tally) -> String {
    format!(r#"<OMTTally Preview="{}" Program=="{}" />"#, tally == Tally::Preview, tally == Tally::Program)
}

pub fn tally_of(command: &str) -> Option<Tally> {
    let flags = command.strip_prefix("<OMTTally ")?;
    Some(match (flags.contains(r#"Program=="true""#), flags.contains(r#"Preview="true""#)) {
        (true, _) => Tally::Program,
        (_, true) => Tally::Preview,
        _ => Tally::Off,
    })
}

pub enum Frame {
    Metadata(String),
    Packet(FeedPacket),
}

/// Takes frames out of a connection whose reads may time out.
pub struct FrameReader {
    bytes: Vec<u8>,
    most_bytes: usize,
}

impl FrameReader {
    pub fn new(most_bytes: usize) -> Self {
        Self { bytes: Vec::new(), most_bytes }
    }

    /// `None` if it has not all come yet.
    pub fn read(&mut self, mut from: impl Read) -> Result<Option<Frame>, String> {
        loop {
            let length = match self.bytes.first_chunk::<HEADER_BYTES>() {
                None => HEADER_BYTES,
                Some(&[VERSION, METADATA | VIDEO | AUDIO, .., a, b, c, d]) => {
                    HEADER_BYTES + u32::from_le_bytes([a, b, c, d]) as usize
                }
                Some(_) => return Err("it does not speak OMT".into()),
            };
            if length > self.most_bytes {
                return Err(format!("it sends a frame of {length} bytes, which is too large"));
            } else if length == self.bytes.len() {
                return parse(std::mem::take(&mut self.bytes)).map(Some);
            }
            self.bytes.reserve_exact(length - self.bytes.len());
            match from.by_ref().take((length - self.bytes.len()) as u64).read_to_end(&mut self.bytes) {
                Ok(0) => return Err("it has hung up".into()),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                read => read.map_err(|error| error.to_string())?,
            };
        }
    }
}

fn words<const N: usize>(bytes: &[u8]) -> Result<([i32; N], &[u8]), String> {
    let (head, rest) = bytes.split_at_checked(4 * N).ok_or("one of its frames is cut short")?;
    Ok((std::array::from_fn(|index| i32::from_le_bytes(head.as_chunks().0[index])), rest))
}

fn parse(bytes: Vec<u8>) -> Result<Frame, String> {
    let (header, body) = bytes.split_at(HEADER_BYTES);
    if header[1] == METADATA {
        return Ok(Frame::Metadata(String::from_utf8_lossy(body).trim_end_matches('\0').into()));
    }
    let ticks = i64::from_le_bytes(header[2..10].try_into().expect("eight bytes"));
    let body = &body[..body.len().saturating_sub(u16::from_le_bytes([header[10], header[11]]).into())];
    let (coding, bytes) = if header[1] == VIDEO { parse_picture(body) } else { parse_sound(body) }?;
    Ok(Frame::Packet(FeedPacket {
        stamp: Span::ticks(ticks, 1, TICKS_PER_SECOND),
        coding,
        is_key: true,
        bytes,
    }))
}

fn parse_picture(body: &[u8]) -> Result<(Coding, Vec<u8>), String> {
    let ([VMX, width, height, num, den, aspect, flags, matrix], coded) = words(body)? else {
        return Err("its picture is not in VMX".into());
    };
    let mut format = StudioFormat::described([width, height], [num, den], f32::from_bits(aspect as u32))?;
    format.is_interlaced = flags & INTERLACED != 0;
    format.picture.samples = Samples::Bits(if flags & HIGH_BIT_DEPTH == 0 { 8 } else { 10 });
    format.picture.alpha = match flags & (ALPHA | PREMULTIPLIED) {
        0 | PREMULTIPLIED => Alpha::Opaque,
        ALPHA => Alpha::Straight,
        _ => Alpha::Premultiplied,
    };
    format.picture.color.matrix = match matrix {
        601 => Matrix::Bt601,
        709 => Matrix::Bt709,
        _ => format.picture.color.matrix,
    };
    Ok((Coding::Studio("vmx", format), coded.into()))
}

fn parse_sound(body: &[u8]) -> Result<(Coding, Vec<u8>), String> {
    let (
        [
            PLANAR_FLOATS,
            sample_rate @ 8000..=384_000,
            samples @ 1..=384_000,
            channels @ 1..=MOST_CHANNELS,
            active,
            _,
        ],
        mut rest,
    ) = words(body)?
    else {
        return Err("its sound is in a format that cannot be played".into());
    };
    // Silent audio channels are left out.
    let channel = |index| match active >> index & 1 {
        0 => Ok(None),
        _ => rest.split_off(..4 * samples as usize).map(Some).ok_or("its sound is cut short"),
    };
    let planes = (0..channels).map(channel).collect::<Result<Vec<_>, _>>()?;
    Ok((
        Coding::Pcm { sample_rate: sample_rate as u32, channels: planes.len() },
        interleave(&planes, samples as usize),
    ))
}

fn frame(kind: u8, stamp: Span, words: &[i32], data: &[u8]) -> Vec<u8> {
    let words = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let (ticks, length) = (stamp.to_ticks(TICKS_PER_SECOND), (words.len() + data.len()) as u32);
    [&[VERSION, kind][..], &ticks.to_le_bytes(), &[0; 2], &length.to_le_bytes(), &words, data].concat()
}

pub fn metadata(text: &str) -> Vec<u8> {
    frame(METADATA, Span::ZERO, &[], text.as_bytes())
}

pub fn picture(stamp: Span, format: &StudioFormat, coded: &[u8], is_preview: bool) -> Vec<u8> {
    let ([num, den], picture) =
        (format.rate.map_or([0, 1], |rate| [rate.num() as i32, rate.den() as i32]), &format.picture);
    let flags = [(format.is_interlaced, INTERLACED), (format.has_alpha(), ALPHA), (is_preview, PREVIEW)];
    let flags = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum();
    let (aspect, matrix) = (
        (picture.display_aspect() as f32).to_bits() as i32,
        if picture.color.matrix == Matrix::Bt601 { 601 } else { 709 },
    );
    frame(
        VIDEO,
        stamp,
        &[VMX, picture.width as i32, picture.height as i32, num, den, aspect, flags, matrix],
        coded,
    )
}

pub fn sound(stamp: Span, channels: &[Vec<f32>]) -> Vec<u8> {
    let data = Vec::from_iter(channels.iter().flatten().flat_map(|sample| sample.to_le_bytes()));
    let (count, samples) = (channels.len() as i32, channels[0].len() as i32);
    frame(AUDIO, stamp, &[PLANAR_FLOATS, SAMPLE_RATE as i32, samples, count, (1 << count) - 1, 0], &data)
}
