//! One plane of a slice, as two rows of 8 × 8 blocks in the orthonormal cosine transform. Coefficients are in the codes of
//! 8 bits, whatever the picture's depth.

use std::array::from_fn;
use std::f32::consts::PI;

use multiversion::multiversion;

use super::bits::{Reader, Writer};

type Row = [f32; 8];

/// In sixteenths. It is nearly MPEG-2's.
const WEIGHTS: [[u8; 8]; 8] = [
    [16, 16, 19, 22, 26, 27, 29, 34],
    [16, 16, 22, 24, 27, 29, 34, 37],
    [19, 22, 26, 27, 29, 34, 34, 38],
    [22, 22, 26, 27, 29, 34, 37, 40],
    [22, 26, 27, 29, 32, 35, 40, 48],
    [26, 27, 29, 32, 35, 40, 48, 58],
    [26, 27, 29, 34, 38, 46, 56, 69],
    [27, 29, 35, 38, 46, 56, 69, 83],
];
/// Adding it rounds a float into its low bits, which vectorizes as a cast does not.
const ROUNDER: f32 = 12_582_912.0;

pub struct Quantizer {
    steps: [Row; 8],
    dc_step: f32,
    /// For each frequency, its wave.
    waves: [Row; 8],
    /// The places in a block, in zigzag order.
    order: [u8; 64],
}

impl Quantizer {
    pub fn new(scale: u8, dc_shift: u8) -> Self {
        let wave = |rate: usize, x: usize| {
            ((2 * x + 1) as f32 * rate as f32 * PI / 16.0).cos()
                * if rate == 0 { 0.125f32.sqrt() } else { 0.5 }
        };
        let mut order = from_fn(|place| place as u8);
        order.sort_by_key(|place| {
            let (y, x) = (place / 8, place % 8);
            (x + y, if (x + y) % 2 == 0 { x } else { y })
        });
        let steps = WEIGHTS.map(|row| row.map(|weight| f32::from(weight) * f32::from(scale) / 16.0));
        Self {
            steps,
            dc_step: f32::from(1u16 << dc_shift),
            waves: from_fn(|rate| from_fn(|x| wave(rate, x))),
            order,
        }
    }
}

/// Luma and alpha are coded around their middle, and chroma as it is.
fn offset(plane: usize) -> f32 {
    if matches!(plane, 1 | 2) { 0.0 } else { 128.0 }
}

#[inline(always)]
fn add_times(sum: &mut Row, row: &Row, factor: f32) {
    for x in 0..8 {
        sum[x] += row[x] * factor;
    }
}

#[inline(always)]
fn product(left: &[Row; 8], right: &[Row; 8]) -> [Row; 8] {
    let mut all = [[0.0; 8]; 8];
    for y in 0..8 {
        for x in 0..8 {
            add_times(&mut all[y], &right[x], left[y][x]);
        }
    }
    all
}

#[inline(always)]
fn round(value: f32) -> i32 {
    (value + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
}

/// `None` if a stream ends too soon. Rows have room for whole blocks, and the last slice may lack some.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn decode_plane(
    readers: &mut [Reader; 2],
    quantizer: &Quantizer,
    plane: (usize, usize),
    is_deep: bool,
    rows: &mut [&mut [u8]],
) -> Option<()> {
    let ([dc_stream, ac_stream], (plane, width)) = (readers, plane);
    let columns: [Row; 8] = from_fn(|x| from_fn(|rate| quantizer.waves[rate][x]));
    let (gain, most) = if is_deep { (4.0, 1023.0) } else { (1.0, 255.0) };
    let (mut dc, mut dc_left, mut place) = (0i32, 0, 0);
    for (top, left) in [0, 8].into_iter().flat_map(|top| (0..width).step_by(8).map(move |left| (top, left))) {
        if dc_left == 0 {
            let change;
            (change, dc_left) = dc_stream.next()?;
            dc = dc.wrapping_add(change);
        }
        dc_left -= 1;
        // Each coefficient goes straight through the transform along its row.
        let (mut halfway, mut has_detail) = ([[0.0; 8]; 8], false);
        while place < 64 {
            let (value, count) = ac_stream.next()?;
            if value != 0 && place > 0 {
                let (y, x) =
                    (usize::from(quantizer.order[place] >> 3 & 7), usize::from(quantizer.order[place] & 7));
                add_times(&mut halfway[y], &quantizer.waves[x], value as f32 * quantizer.steps[y][x]);
                has_detail = true;
            }
            place += count;
        }
        place -= 64;
        let (detail, mean) = (
            if has_detail { product(&columns, &halfway) } else { halfway },
            dc as f32 * quantizer.dc_step / 8.0 + offset(plane),
        );
        for (row, detail) in rows.iter_mut().skip(top).zip(&detail) {
            let mut codes = [0; 8];
            for x in 0..8 {
                codes[x] = round(((detail[x] + mean) * gain).clamp(0.0, most));
            }
            if is_deep {
                row[2 * left..][..16]
                    .copy_from_slice(codes.map(|code| (code as u16).to_ne_bytes()).as_flattened());
            } else {
                row[left..][..8].copy_from_slice(&codes.map(|code| code as u8));
            }
        }
    }
    dc_stream.end_plane();
    ac_stream.end_plane();
    Some(())
}

/// The last row and column fill up their blocks.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn encode_plane(writers: &mut [Writer; 2], quantizer: &Quantizer, plane: usize, rows: &[&[u8]]) {
    let ([dc_stream, ac_stream], width, mut dc) = (writers, rows[0].len(), 0);
    let columns: [Row; 8] = from_fn(|x| from_fn(|rate| quantizer.waves[rate][x]));
    let mut factors = quantizer.steps.map(|row| row.map(f32::recip));
    factors[0][0] = quantizer.dc_step.recip();
    for (top, left) in [0, 8].into_iter().flat_map(|top| (0..width).step_by(8).map(move |left| (top, left))) {
        let mut block = [[0.0; 8]; 8];
        for (y, values) in block.iter_mut().enumerate() {
            let row = &rows[(top + y).min(rows.len() - 1)][left..];
            let codes: [u8; 8] =
                row.first_chunk().copied().unwrap_or_else(|| from_fn(|x| row[x.min(row.len() - 1)]));
            for x in 0..8 {
                values[x] = f32::from(codes[x]) - offset(plane);
            }
        }
        let (coefficients, mut levels) = (product(&product(&quantizer.waves, &block), &columns), [[0; 8]; 8]);
        for y in 0..8 {
            for x in 0..8 {
                levels[y][x] = round(coefficients[y][x] * factors[y][x]);
            }
        }
        let (levels, mut ordered, mut nonzero) = (levels.as_flattened(), [0; 64], 0u64);
        dc_stream.push(levels[0] - std::mem::replace(&mut dc, levels[0]));
        // The reference decoder takes no longer runs in this stream.
        dc_stream.end_run();
        for (level, &place) in ordered.iter_mut().zip(&quantizer.order).skip(1) {
            *level = levels[usize::from(place & 63)];
        }
        for (place, &level) in ordered.iter().enumerate() {
            nonzero |= u64::from(level != 0) << place;
        }
        let mut done = 0;
        while nonzero != 0 {
            let place = nonzero.trailing_zeros();
            ac_stream.zeros += place - done;
            ac_stream.push(ordered[place as usize & 63]);
            (done, nonzero) = (place + 1, nonzero & (nonzero - 1));
        }
        ac_stream.zeros += 64 - done;
    }
    dc_stream.end_plane();
    ac_stream.end_plane();
}
