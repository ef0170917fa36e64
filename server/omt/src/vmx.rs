//! VMX, which codes each picture by itself, in slices of 16 rows.
//!
//! After a short header come all the slices' DC streams, and then their AC streams, each behind its length. In a stream,
//! the planes follow each other, each from a new byte. The DC streams alone are a preview at an eighth of the size.

mod bits;
mod blocks;

use std::thread;

use lamina_model::picture::{PictureFormat, Plane};

use self::bits::{Reader, Writer};
use self::blocks::{Quantizer, decode_plane, encode_plane};

const SLICE_ROWS: usize = 16;
const PROGRESSIVE: u8 = 1;
const INTERLACED: u8 = 2;
/// It is followed by how far DC values are shifted, and then by a plain header.
const EXTENDED: u8 = 3;
/// The quantizer's scales. A header has 100 less one of them.
const SCALES: [u8; 25] =
    [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 32, 36, 40, 44, 48, 52, 56, 64];
/// The part of those that it encodes with, and where it begins.
const USED_SCALES: std::ops::RangeInclusive<usize> = 1..=21;
const FIRST_SCALE: usize = 7;
/// 200 Mbit/s at 1080p60, as OMT's medium quality has.
const BYTES_PER_PIXEL: f64 = 0.2;
const PIXELS_PER_THREAD: u32 = 500_000;

/// Each field has its own half of the slices, at the only heights where those come out even.
fn has_fields(format: &PictureFormat, is_interlaced: bool) -> bool {
    is_interlaced && matches!(format.height, 480 | 576 | 1080)
}

fn slice_count(format: &PictureFormat) -> usize {
    (format.height as usize).div_ceil(SLICE_ROWS)
}

/// For each slice, its rows of each plane. `rows` gives all of a plane's.
fn slices<Row, Rows: Iterator<Item = Row>>(
    format: &PictureFormat,
    has_fields: bool,
    mut rows: impl FnMut(Plane) -> Rows,
) -> Vec<[Vec<Row>; 4]> {
    let count = slice_count(format);
    let mut slices = Vec::from_iter((0..count).map(|_| <[Vec<Row>; 4]>::default()));
    for (index, plane) in format.planes().enumerate() {
        for (y, row) in rows(plane).enumerate() {
            let slice = if has_fields { y % 2 * count / 2 + y / 2 / SLICE_ROWS } else { y / SLICE_ROWS };
            slices[slice][index].push(row);
        }
    }
    slices
}

fn in_parallel<Job: Send, Done: Send>(
    format: &PictureFormat,
    jobs: &mut [Job],
    work: impl Fn(&mut Job) -> Done + Sync,
) -> Vec<Done> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = ((format.width * format.height / PIXELS_PER_THREAD) as usize).clamp(1, cores);
    let (run, mut parts) = (
        |part: &mut [Job]| Vec::from_iter(part.iter_mut().map(&work)),
        jobs.chunks_mut(jobs.len().div_ceil(threads)),
    );
    thread::scope(|scope| {
        let own = parts.next().expect("a picture has a slice");
        let others = Vec::from_iter(parts.map(|part| scope.spawn(move || run(part))));
        run(own)
            .into_iter()
            .chain(others.into_iter().flat_map(|other| other.join().expect("it does not panic")))
            .collect()
    })
}

/// Into a buffer that is laid out as `format` says, with 8 or 10 bits.
pub fn decode(bytes: &[u8], format: &PictureFormat, picture: &mut [u8]) -> Result<(), String> {
    let damaged = || "its VMX picture is damaged".to_owned();
    let (dc_shift, plain) = match bytes {
        [EXTENDED, shift @ ..16, plain @ ..] => (*shift, plain),
        plain => (0, plain),
    };
    let &[scan @ (PROGRESSIVE | INTERLACED), quality, count, ref streams @ ..] = plain else {
        return Err(damaged());
    };
    let mut rest = streams;
    let mut next_stream = || {
        let (length, after) = rest.split_first_chunk()?;
        let stream;
        (stream, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(stream)
    };
    let streams = (0..2 * slice_count(format)).map(|_| next_stream()).collect::<Option<Vec<_>>>();
    let streams = streams.filter(|_| count == slice_count(format) as u8).ok_or_else(damaged)?;
    let scale = SCALES.into_iter().find(|&scale| scale >= 100u8.saturating_sub(quality)).unwrap_or(1);
    let quantizer = Quantizer::new(scale, dc_shift);

    let (mut rest, mut passed) = (picture, 0);
    let slices = slices(format, has_fields(format, scan == INTERLACED), |plane| {
        let (own, end) =
            (std::mem::take(&mut rest).split_at_mut(plane.offset - passed).1, plane.stride * plane.height);
        let own = own.split_at_mut(end);
        (rest, passed) = (own.1, plane.offset + end);
        own.0.chunks_mut(plane.stride)
    });
    let mut jobs =
        Vec::from_iter(slices.into_iter().zip(streams.iter().zip(&streams[slice_count(format)..])));
    let decoded = in_parallel(format, &mut jobs, |(rows, (dc, ac))| {
        let mut readers = [Reader::new(dc), Reader::new(ac)];
        format.planes().zip(rows).enumerate().try_for_each(|(index, (plane, rows))| {
            decode_plane(&mut readers, &quantizer, (index, plane.width), format.samples.bytes() == 2, rows)
        })
    });
    decoded.into_iter().collect::<Option<()>>().ok_or_else(damaged)
}

/// It steers its quality by the size of the picture before.
pub struct Encoder {
    scale: usize,
}

impl Default for Encoder {
    fn default() -> Self {
        Self { scale: FIRST_SCALE }
    }
}

impl Encoder {
    /// From 4:2:2 in 8 bits. Also gives how many of the bytes are the preview.
    pub fn encode(
        &mut self,
        picture: &[u8],
        format: &PictureFormat,
        is_interlaced: bool,
    ) -> (Vec<u8>, usize) {
        let (scale, has_fields) = (SCALES[self.scale], has_fields(format, is_interlaced));
        let quantizer = Quantizer::new(scale, 0);
        let mut slices = slices(format, has_fields, |plane| {
            picture[plane.offset..]
                .chunks(plane.stride)
                .take(plane.height)
                .map(move |row| &row[..plane.width])
        });
        let streams = in_parallel(format, &mut slices, |planes| {
            let mut writers = <[Writer; 2]>::default();
            planes
                .iter()
                .enumerate()
                .filter(|(_, rows)| !rows.is_empty())
                .for_each(|(index, rows)| encode_plane(&mut writers, &quantizer, index, rows));
            writers.map(|writer| writer.bytes)
        });
        let mut bytes =
            vec![if has_fields { INTERLACED } else { PROGRESSIVE }, 100 - scale, streams.len() as u8];
        let [preview_length, length] = [0, 1].map(|kind| {
            for stream in streams.iter().map(|both| &both[kind]) {
                bytes.extend((stream.len() as u32).to_le_bytes());
                bytes.extend_from_slice(stream);
            }
            bytes.len()
        });
        // Small pictures have more detail in each pixel, and cost little in any case.
        let wanted = BYTES_PER_PIXEL * f64::from((format.width * format.height).max(720 * 576));
        self.scale = match length as f64 / wanted {
            ..0.9 => self.scale - 1,
            1.05.. => self.scale + 1,
            _ => self.scale,
        }
        .clamp(*USED_SCALES.start(), *USED_SCALES.end());
        (bytes, preview_length)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use lamina_model::picture::{Alpha, Components, Samples};

    use super::*;

    fn waves(random: &mut Rng) -> (PictureFormat, Vec<u8>) {
        let height = if random.bool() { 480 } else { random.u32(16..80) };
        let alpha = if random.bool() { Alpha::Straight } else { Alpha::Opaque };
        let format = PictureFormat {
            alpha,
            ..PictureFormat::new(2 * random.u32(8..40), height, Components::YCbCr422, Samples::Bits(8))
        };
        let mut picture = vec![0; format.byte_len()];
        for (plane, y) in format.planes().flat_map(|plane| (0..plane.height).map(move |y| (plane, y))) {
            let wave =
                |x: usize| (128.0 + 100.0 * ((plane.offset + x) as f64 * 0.2 + y as f64 * 0.1).sin()) as u8;
            picture[plane.row(y)][..plane.width].iter_mut().enumerate().for_each(|(x, code)| *code = wave(x));
        }
        (format, picture)
    }

    #[test]
    fn any_size_comes_back_nearly_as_it_was() {
        for seed in 0..40 {
            let random = &mut Rng::with_seed(seed);
            let (format, picture) = waves(random);
            let (bytes, _) = Encoder { scale: 1 }.encode(&picture, &format, random.bool());
            let mut decoded = vec![0; picture.len()];
            decode(&bytes, &format, &mut decoded).unwrap();
            let rows = format
                .planes()
                .flat_map(|plane| (0..plane.height).map(move |y| plane.row(y).take(plane.width)));
            let worst = rows.flatten().map(|at| picture[at].abs_diff(decoded[at])).max();
            assert!(worst < Some(7), "seed {seed}: {worst:?}");
        }
    }

    #[test]
    fn damage_is_refused_or_decoded_and_never_panics() {
        for seed in 0..300 {
            let random = &mut Rng::with_seed(seed);
            let (format, mut picture) = waves(random);
            let (mut bytes, _) = Encoder::default().encode(&picture, &format, false);
            assert!(decode(&bytes[..random.usize(..bytes.len())], &format, &mut picture).is_err());
            for _ in 0..random.usize(1..20) {
                let at = random.usize(..bytes.len());
                bytes[at] = random.u8(..) >> random.u8(..8);
            }
            let _ = decode(&bytes, &format, &mut picture);
        }
    }
}
