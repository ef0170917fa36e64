//! Reduces a drawn subtitle to the 16 colors of a DVB region.

use std::collections::BTreeMap;

use lamina_graphics::Bitmap;
use lamina_model::subtitles::SubtitlePicture;

const COLORS: usize = 16;

/// Premultiplied, so that faint colors count as alike.
type Color = [u8; 4];

pub(crate) fn region(band: &Bitmap, screen: (u32, u32)) -> SubtitlePicture {
    let ([left, top], [width, height], pixels) = (band.at, band.size, band.pixels());
    let mut counts = BTreeMap::<Color, u64>::new();
    for run in pixels.chunk_by(Color::eq) {
        *counts.entry(run[0]).or_default() += run.len() as u64;
    }
    // Each next color is the one that mends the most error, so a bitmap with few keeps them exactly.
    let mut palette = vec![[0; 4]];
    while palette.len() < COLORS {
        let errors = counts.iter().map(|(&color, count)| (count * nearest(&palette, color).0, color));
        let Some((1.., color)) = errors.max() else { break };
        palette.push(color);
    }
    let indexed = |run: &[Color]| std::iter::repeat_n(nearest(&palette, run[0]).1, run.len());
    SubtitlePicture {
        screen,
        position: (left as u32, top as u32),
        size: (width, height),
        pixels: pixels.chunk_by(Color::eq).flat_map(indexed).collect(),
        palette: palette.iter().map(straight).collect(),
    }
}

/// Its squared distance, and its index.
fn nearest(palette: &[Color], color: Color) -> (u64, u8) {
    let distance =
        |other: &Color| other.iter().zip(color).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
    palette.iter().map(distance).zip(0..).min().unwrap_or_default()
}

fn straight(&[red, green, blue, alpha]: &Color) -> [u8; 4] {
    let whole = |code: u8| (u32::from(code) * 255 / u32::from(alpha.max(1))).min(255) as u8;
    [whole(red), whole(green), whole(blue), alpha]
}
