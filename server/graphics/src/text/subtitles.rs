//! Draws what a subtitle track has up, for a picture of some size: text in white on a dark box, and bitmaps as they are.

use lamina_model::captions::Cue;
use lamina_model::cue_layout::Line;
use lamina_model::picture::Alpha;
use lamina_model::settings::{Rgba, TextBackground, TextSource};
use lamina_model::subtitles::{ShownSubtitles, SubtitlePicture};
use resvg::tiny_skia::Rect;

use super::Typesetter;
use crate::Bitmap;

/// Of each side, by EBU R 95.
const UNSAFE_SHARE: f32 = 0.05;
const BOX: Rgba = Rgba([0, 0, 0, 200]);
/// More than any real subtitle has, which bounds the time for one that is broken.
const MOST_PARTS: usize = 32;

pub struct SubtitlePainter {
    typesetter: Typesetter,
    size: [u32; 2],
    /// The same in square pixels, in which text is laid out.
    canvas: [f32; 2],
    is_interlaced: bool,
}

impl SubtitlePainter {
    /// `shape` is the picture's width over its height, as it is shown.
    pub fn new(size: [u32; 2], shape: f64, is_interlaced: bool) -> Result<Self, String> {
        let height = f64::from(size[1]);
        let width = (height * shape).round().clamp(1.0, 16_384.0);
        // A line of 42 letters fits.
        let size_px = (height / 20.0).min(width / 27.0);
        let background =
            TextBackground { color: BOX, padding_px: size_px / 5.0, ..TextBackground::default() };
        let style = TextSource { size_px: Some(size_px), background, ..TextSource::default() };
        let typesetter = Typesetter::new(&style, size[1], Vec::new)?;
        Ok(Self { typesetter, size, canvas: [width as f32, height as f32], is_interlaced })
    }

    /// Premultiplied, and from the top down. They share no rows, and begin on a multiple of 4 rows and of 2 columns, so
    /// that each has whole chroma samples in both fields.
    pub fn draw(&mut self, shown: &ShownSubtitles) -> Vec<Bitmap> {
        let mut boxes = Vec::new();
        let mut parts = Vec::from_iter(shown.pictures.iter().take(MOST_PARTS).filter_map(|picture| {
            let (width, height) = picture.screen;
            Some(self.fitted(premultiplied(picture)?, [width as f32, height as f32]))
        }));
        for cue in shown.cues.iter().take(MOST_PARTS) {
            let text = self.text(cue, &mut boxes);
            parts.extend(text.map(|text| self.fitted(text, self.canvas)));
        }
        self.bands(&parts)
    }

    /// It keeps clear of the `boxes` before it, and adds its own.
    fn text(&mut self, cue: &Cue, boxes: &mut Vec<Rect>) -> Option<Bitmap> {
        let (place, [width, height], typesetter) = (cue.place(), self.canvas, &mut self.typesetter);
        let (safe, padding) = (self.canvas.map(|side| (side * UNSAFE_SHARE).round()), typesetter.margin());
        typesetter.style.align = place.align;
        let room = (width - 2.0 * safe[0]).min(width * place.width.max(0.25) as f32) - 2.0 * padding;
        let layout = typesetter.lay_out_runs(&cue.runs(), [Some(room.max(1.0)), Some(height / 2.0)]);
        if layout.glyphs.is_empty() {
            return None;
        }
        let size = layout.size.map(|side| side.ceil() + 2.0 * padding);
        let (line, share) = (
            typesetter.size_px * typesetter.style.line_height as f32,
            typesetter.share_across(layout.is_right_to_left),
        );
        let left = place.across.map_or(share, |across| across as f32) * width - share * size[0];
        let top = match place.line {
            Line::FromTop(free) => safe[1] + free as f32 * line,
            Line::FromBottom(free) => height - safe[1] - free as f32 * line - size[1],
            Line::At(down, above) => down as f32 * height - above as f32 * size[1],
        };
        let inside = |at: f32, axis: usize| {
            at.min(self.canvas[axis] - safe[axis] - size[axis]).max(safe[axis]).round()
        };
        let (left, top) = (inside(left, 0), inside(top, 1));
        let at = |top| Rect::from_xywh(left, top, size[0], size[1]);
        let is_clear = |own: &Rect| {
            boxes
                .iter()
                .filter_map(|other| other.intersect(own))
                .all(|both| both.width() * both.height() == 0.0)
        };
        let beside = boxes.iter().flat_map(|other| [other.top() - size[1], other.bottom()]);
        let clear = beside.chain([top]).filter_map(|top| at(inside(top, 1))).filter(is_clear);
        let own = clear.min_by_key(|own| (own.top() - top).abs() as u32).or(at(top))?;
        boxes.push(own);
        // With room for letters that lean out.
        let area = own.outset(padding, padding)?.round_out()?;
        typesetter.paint(area, Some(own), &[(&layout, [own.left() + padding, own.top() + padding])])
    }

    fn fitted(&self, bitmap: Bitmap, screen: [f32; 2]) -> Bitmap {
        // An edge that is in only one field would flicker.
        let down = if self.is_interlaced { 1.5 } else { 1.0 };
        bitmap.stretched([0, 1].map(|axis| self.size[axis] as f32 / screen[axis]), [1.0, down])
    }

    fn bands(&self, parts: &[Bitmap]) -> Vec<Bitmap> {
        let extent = |part: &Bitmap| {
            [(0, 2), (1, 4)].map(|(axis, step): (usize, u32)| {
                let (start, end) = (part.at[axis].max(0), (part.at[axis] + part.size[axis] as i32).max(0));
                [start as u32 / step * step, (end as u32).next_multiple_of(step).min(self.size[axis])]
            })
        };
        let mut extents = Vec::from_iter(parts.iter().map(extent));
        extents.retain(|extent| extent.iter().all(|[start, end]| start < end));
        extents.sort_by_key(|[_, [top, _]]| *top);
        extents.dedup_by(|next, band| {
            let shares_rows = next[1][0] < band[1][1];
            if shares_rows {
                *band =
                    [0, 1].map(|axis| [band[axis][0].min(next[axis][0]), band[axis][1].max(next[axis][1])]);
            }
            shares_rows
        });
        let band = |[[left, right], [top, bottom]]: [[u32; 2]; 2]| {
            let places = (top..bottom).flat_map(|y| (left..right).map(move |x| [x as i32, y as i32]));
            let pixel = |place| parts.iter().fold([0; 4], |under, part| over(part.pixel(place), under));
            Bitmap {
                at: [left as i32, top as i32],
                size: [right - left, bottom - top],
                alpha: Alpha::Premultiplied,
                pixels: places.map(pixel).collect(),
            }
        };
        extents.into_iter().map(band).collect()
    }
}

fn times(code: u8, alpha: u8) -> u8 {
    ((u32::from(code) * u32::from(alpha) + 127) / 255) as u8
}

fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    if under[3] == 0 {
        return top;
    }
    [0, 1, 2, 3].map(|index| top[index].saturating_add(times(under[index], 255 - top[3])))
}

/// Just what shows of it, and is on its screen.
fn premultiplied(picture: &SubtitlePicture) -> Option<Bitmap> {
    let SubtitlePicture { screen, position: (x, y), size: (stride, _), pixels, palette } = picture;
    let (width, height) = (screen.0.checked_sub(*x)?.min(*stride), screen.1.checked_sub(*y)?);
    let color = |&index: &u8| {
        let [red, green, blue, alpha] = palette.get(usize::from(index)).copied().unwrap_or_default();
        [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
    };
    let rows = (width > 0).then(|| pixels.chunks_exact(*stride as usize).take(height as usize))?;
    let colors = Vec::from_iter(rows.flat_map(|row| row[..width as usize].iter().map(color)));
    Bitmap::trimmed([*x as i32, *y as i32], width, Alpha::Premultiplied, &colors)
}
