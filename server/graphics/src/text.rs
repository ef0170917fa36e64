//! Shapes text and lays it out.

mod fonts;
mod paint;
mod strip;
mod subtitles;
mod wording;

use std::path::PathBuf;

use cosmic_text::{Buffer, CacheKey, CacheKeyFlags, Metrics, Shaping, SwashCache, Wrap};
use lamina_model::cue_layout::TextRun;
use lamina_model::settings::{Align, TextSource, VerticalAlign};
use resvg::tiny_skia::Rect;

use self::fonts::Fonts;
pub(crate) use self::fonts::{BUILT_IN_FAMILY, system_fonts};
pub use self::fonts::{font_families, gives_font_family, is_font_file};
pub use self::strip::{Strip, Window};
pub use self::subtitles::SubtitlePainter;
pub use self::wording::Wording;
use crate::Bitmap;

const SMALLEST_PX: f32 = 4.0;

/// Draws any text in one style.
pub struct Typesetter {
    style: TextSource,
    size_px: f32,
    fonts: Fonts,
    shapes: SwashCache,
}

struct Glyph {
    key: CacheKey,
    /// Of its origin, on the baseline.
    at: [f32; 2],
    is_emoji: bool,
}

/// Lines, aligned with each other.
#[derive(Default)]
struct Layout {
    glyphs: Vec<Glyph>,
    size: [f32; 2],
    is_right_to_left: bool,
}

impl Typesetter {
    /// `own_fonts` gives the files to look for its font in, if the system lacks it.
    pub fn new(
        style: &TextSource,
        channel_height: u32,
        own_fonts: impl FnOnce() -> Vec<PathBuf>,
    ) -> Result<Self, String> {
        let size_px = (style.size_px.unwrap_or(f64::from(channel_height) / 15.0) as f32).max(SMALLEST_PX);
        Ok(Self {
            fonts: Fonts::find(style, own_fonts)?,
            style: TextSource { text: String::new(), ..style.clone() },
            size_px,
            shapes: SwashCache::new(),
        })
    }

    /// In an area of this size. `None` if nothing shows.
    pub fn draw(&mut self, text: &str, size: [u32; 2]) -> Option<Bitmap> {
        let (margin, whole) = (self.margin(), size.map(|side| side as f32));
        let room = whole.map(|side| (side - 2.0 * margin).max(1.0));
        let layout = self.lay_out(text, room.map(Some));
        let shares = [self.share_across(layout.is_right_to_left), self.share_down()];
        // On whole pixels, which keeps the baseline and the box sharp.
        let [left, top] =
            [0, 1].map(|axis| (margin + (room[axis] - layout.size[axis]) * shares[axis]).round());
        let (whole, block) = (
            Rect::from_xywh(0.0, 0.0, whole[0], whole[1])?,
            Rect::from_xywh(left, top, layout.size[0].ceil(), layout.size[1].ceil())?,
        );
        let background = match self.style.background.fill {
            true => Some(whole),
            false => block
                .outset(margin, margin)
                .filter(|_| !layout.glyphs.is_empty())
                .and_then(|padded| padded.intersect(&whole)),
        };
        let reach = margin + self.size_px + self.shadow_reach();
        let area =
            if self.style.background.fill { whole } else { block.outset(reach, reach)?.intersect(&whole)? };
        self.paint(area.round_out()?, background, &[(&layout, [left, top])])
    }

    fn margin(&self) -> f32 {
        (self.style.background.padding_px + self.style.outline.width_px).ceil() as f32
    }

    /// How much of the spare room goes before a line.
    fn share_across(&self, is_right_to_left: bool) -> f32 {
        match (self.style.align, is_right_to_left) {
            (Align::Center, _) => 0.5,
            (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
            _ => 1.0,
        }
    }

    fn share_down(&self) -> f32 {
        match self.style.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        }
    }

    /// A side with no room has no limit.
    fn lay_out(&mut self, text: &str, room: [Option<f32>; 2]) -> Layout {
        self.lay_out_runs(&[TextRun { text: text.replace("\r\n", "\n"), ..TextRun::default() }], room)
    }

    fn lay_out_runs(&mut self, runs: &[TextRun], room: [Option<f32>; 2]) -> Layout {
        let mut buffer = Buffer::new_empty(Metrics::new(1.0, 1.0));
        buffer.set_size(room[0], None);
        buffer.set_wrap(match (self.style.wrap, self.style.shrink && room[1].is_some()) {
            (false, _) => Wrap::None,
            (true, true) => Wrap::Word,
            (true, false) => Wrap::WordOrGlyph,
        });
        let spans = runs.iter().flat_map(|run| self.fonts.spans(run));
        buffer.set_rich_text(spans, &self.fonts.attributes(), Shaping::Advanced, None);
        let fits = |layout: &Layout| {
            room.iter().zip(layout.size).all(|(room, side)| room.is_none_or(|room| side <= room + 0.5))
        };
        let layout = self.place(&mut buffer, self.size_px);
        if !self.style.shrink || fits(&layout) {
            return layout;
        }
        let (mut small, mut large) = (SMALLEST_PX, self.size_px);
        while large > small * 1.01 {
            let middle = (small * large).sqrt();
            *(if fits(&self.place(&mut buffer, middle)) { &mut small } else { &mut large }) = middle;
        }
        self.place(&mut buffer, small)
    }

    fn place(&mut self, buffer: &mut Buffer, size_px: f32) -> Layout {
        buffer.set_metrics(Metrics::new(size_px, size_px * self.style.line_height as f32));
        buffer.shape_until_scroll(&mut self.fonts.system, false);
        let mut layout = Layout {
            is_right_to_left: buffer.layout_runs().next().is_some_and(|line| line.rtl),
            ..Layout::default()
        };
        layout.size = buffer
            .layout_runs()
            .fold([0.0; 2], |[width, _], line| [line.line_w.max(width), line.line_top + line.line_height]);
        for line in buffer.layout_runs() {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let shift = (layout.size[0] - line.line_w) * self.share_across(line.rtl) - left;
            layout.glyphs.extend(line.glyphs.iter().map(|glyph| {
                let flags = glyph.cache_key_flags | CacheKeyFlags::DISABLE_HINTING;
                let (key, ..) = CacheKey::new(
                    glyph.font_id,
                    glyph.glyph_id,
                    glyph.font_size,
                    (0.0, 0.0),
                    glyph.font_weight,
                    flags,
                );
                let at = [
                    glyph.x + shift + glyph.font_size * glyph.x_offset,
                    line.line_y.round() + glyph.y - glyph.font_size * glyph.y_offset,
                ];
                Glyph { key, at, is_emoji: glyph.metadata == fonts::EMOJI }
            }));
        }
        layout
    }
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::parse;
    use serde_json::{Value, json};

    use super::*;

    pub(super) fn typesetter(style: Value) -> Typesetter {
        Typesetter::new(&parse(style).unwrap(), 300, Vec::new).unwrap()
    }

    /// Left, top, right and bottom.
    fn bounds(text: &str, style: Value) -> [i32; 4] {
        let Bitmap { at, size, .. } = typesetter(style).draw(text, [300, 100]).unwrap();
        [at[0], at[1], at[0] + size[0] as i32, at[1] + size[1] as i32]
    }

    #[test]
    fn it_is_aligned_by_its_direction() {
        let style = json!({"align": "start", "vertical_align": "bottom"});
        assert!(matches!(bounds("Hg", style.clone()), [0..3, (70..), ..40, (97..)]));
        assert!(matches!(bounds("שלום", style), [(240..), _, (297..), _]));
    }

    #[test]
    fn long_text_wraps_shrinks_or_is_cut_off() {
        let text = "The quick brown fox jumps over the lazy dog";
        assert!(matches!(bounds(text, json!({})), [(1..), ..32, ..300, (68..)]));
        assert!(matches!(
            bounds(text, json!({"wrap": false, "background": {"padding_px": 10}})),
            [7..13, (38..), 287..293, ..62]
        ));
        assert!(matches!(bounds(text, json!({"wrap": false, "shrink": false})), [..5, _, (295..), _]));
    }

    #[test]
    fn a_windows_line_end_is_one_line_end() {
        assert_eq!(bounds("Tromsø\r\nOslo", json!({})), bounds("Tromsø\nOslo", json!({})));
    }

    #[test]
    fn arabic_letters_are_joined() {
        let mut typesetter = typesetter(json!({}));
        let mut glyphs = |text| {
            Vec::from_iter(typesetter.lay_out(text, [None; 2]).glyphs.iter().map(|glyph| glyph.key.glyph_id))
        };
        let (alone, joined) = (glyphs("ب")[0], glyphs("ببب"));
        assert!(alone > 0 && joined.len() == 3 && !joined.contains(&alone), "{joined:?}");
    }

    #[test]
    fn white_text_has_no_dark_fringe() {
        let pixels = typesetter(json!({"italic": true})).draw("Ag", [99, 99]).unwrap().pixels;
        assert!(
            pixels.iter().all(|pixel| *pixel == [pixel[3]; 4])
                && pixels.iter().any(|pixel| (50..200).contains(&pixel[3]))
        );
    }
}
