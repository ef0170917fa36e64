//! Paints text that has been laid out: its background, shadow, outline and letters, in that order.

use cosmic_text::{Command, SwashContent};
use lamina_model::settings::{Rgba, Shadow};
use resvg::tiny_skia::*;

use super::{Glyph, Layout, Typesetter};
use crate::Bitmap;

/// Texts that shrink come in ever new sizes.
const MOST_SHAPES: usize = 4096;

fn ink(Rgba([red, green, blue, alpha]): Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn moved([x, y]: [f32; 2]) -> Transform {
    Transform::from_translate(x, y)
}

impl Typesetter {
    pub(super) fn shadow_reach(&self) -> f32 {
        let Shadow { x_px, y_px, blur_px, .. } = self.style.shadow;
        (x_px.abs().max(y_px.abs()) + 3.0 * blur_px).ceil() as f32
    }

    /// Just what falls in `area`. Each text comes with the place of its top left corner.
    pub(super) fn paint(
        &mut self,
        area: IntRect,
        background: Option<Rect>,
        texts: &[(&Layout, [f32; 2])],
    ) -> Option<Bitmap> {
        if self.shapes.outline_command_cache.len() + self.shapes.image_cache.len() > MOST_SHAPES {
            self.shapes = cosmic_text::SwashCache::new();
        }
        // Letters outside it may cast a shadow into it.
        let reach = self.shadow_reach() as i32;
        let letters = self.letters(area.make_outset(reach, reach)?, texts)?;
        let mut pixmap = Pixmap::new(area.width(), area.height())?;
        if let Some(path) =
            background.and_then(|rect| rounded(rect, self.style.background.corner_radius_px as f32))
        {
            pixmap.fill_path(
                &path,
                &ink(self.style.background.color),
                FillRule::Winding,
                moved([-area.x() as f32, -area.y() as f32]),
                None,
            );
        }
        let mut lay = |layer: &Pixmap, [x, y]: [i32; 2]| {
            pixmap.draw_pixmap(
                x - reach,
                y - reach,
                layer.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            )
        };
        let shadow = self.style.shadow;
        if shadow.is_cast() {
            lay(&shadow_of(&letters, shadow), [shadow.x_px, shadow.y_px].map(|px| px.round() as i32));
        }
        lay(&letters, [0; 2]);
        Bitmap::of([area.x(), area.y()], &pixmap)
    }

    fn letters(&mut self, area: IntRect, texts: &[(&Layout, [f32; 2])]) -> Option<Pixmap> {
        let (mut pixmap, mut path, mut pictures) =
            (Pixmap::new(area.width(), area.height())?, PathBuilder::new(), Vec::new());
        let (sides, reach) = ([area.width(), area.height()], 4.0 * self.size_px + self.margin());
        for (layout, [left, top]) in texts {
            for glyph in &layout.glyphs {
                let at = [left - area.x() as f32 + glyph.at[0], top - area.y() as f32 + glyph.at[1]];
                if at.iter().zip(sides).all(|(at, side)| (-reach..side as f32 + reach).contains(at))
                    && !self.trace(glyph, at, &mut path)
                {
                    pictures.extend(self.picture(glyph, at));
                }
            }
        }
        if let Some(path) = path.finish() {
            let outline = self.style.outline;
            if outline.width_px > 0.0 {
                let stroke = Stroke {
                    width: 2.0 * outline.width_px as f32,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixmap.stroke_path(&path, &ink(outline.color), &stroke, Transform::identity(), None);
            }
            pixmap.fill_path(&path, &ink(self.style.color), FillRule::Winding, Transform::identity(), None);
        }
        for (picture, [x, y]) in pictures {
            pixmap.draw_pixmap(x, y, picture.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
        Some(pixmap)
    }

    /// False if it is a picture.
    fn trace(&mut self, glyph: &Glyph, [x, y]: [f32; 2], path: &mut PathBuilder) -> bool {
        let Some(commands) =
            self.shapes.get_outline_commands(&mut self.fonts.system, glyph.key).filter(|_| !glyph.is_emoji)
        else {
            return false;
        };
        for command in commands {
            match command {
                Command::MoveTo(to) => path.move_to(x + to.x, y - to.y),
                Command::LineTo(to) => path.line_to(x + to.x, y - to.y),
                Command::QuadTo(by, to) => path.quad_to(x + by.x, y - by.y, x + to.x, y - to.y),
                Command::CurveTo(a, b, to) => {
                    path.cubic_to(x + a.x, y - a.y, x + b.x, y - b.y, x + to.x, y - to.y)
                }
                Command::Close => path.close(),
            }
        }
        true
    }

    fn picture(&mut self, glyph: &Glyph, [x, y]: [f32; 2]) -> Option<(Pixmap, [i32; 2])> {
        let (image, Rgba([red, green, blue, _])) =
            (self.shapes.get_image(&mut self.fonts.system, glyph.key).as_ref()?, self.style.color);
        let mut pixmap = Pixmap::new(image.placement.width, image.placement.height)?;
        for (index, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
            let [red, green, blue, alpha] = match image.content {
                SwashContent::Mask => [red, green, blue, *image.data.get(index)?],
                _ => *image.data.as_chunks().0.get(index)?,
            };
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        Some((
            pixmap,
            [(x + 0.5).floor() as i32 + image.placement.left, (y + 0.5).floor() as i32 - image.placement.top],
        ))
    }
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    /// How far a cubic curve's handles are from the corner, for a quarter circle.
    const HANDLE: f32 = 0.4477;
    let (radius, mut path) = (radius.min(rect.width() / 2.0).min(rect.height() / 2.0), PathBuilder::new());
    path.move_to(rect.left() + radius, rect.top());
    // Each with the way that the edge runs before it.
    for (x, y, dx, dy) in [
        (rect.right(), rect.top(), 1.0, 0.0),
        (rect.right(), rect.bottom(), 0.0, 1.0),
        (rect.left(), rect.bottom(), -1.0, 0.0),
        (rect.left(), rect.top(), 0.0, -1.0),
    ] {
        let (dx, dy) = (dx * radius, dy * radius);
        path.line_to(x - dx, y - dy);
        path.cubic_to(x - dx * HANDLE, y - dy * HANDLE, x - dy * HANDLE, y + dx * HANDLE, x - dy, y + dx);
    }
    path.close();
    path.finish()
}

fn shadow_of(
    letters: &Pixmap,
    Shadow { blur_px, color: Rgba([red, green, blue, most]), .. }: Shadow,
) -> Pixmap {
    let (mut alphas, mut width) = (
        Vec::from_iter(letters.pixels().iter().map(|pixel| f32::from(pixel.alpha()))),
        letters.width() as usize,
    );
    // Three box filters each way are close to a Gaussian.
    let radius = ((blur_px * blur_px + 0.25).sqrt() - 0.5).round() as usize;
    for _ in 0..if radius > 0 { 6 } else { 0 } {
        (alphas, width) = (blurred_and_turned(&alphas, width, radius), alphas.len() / width);
    }
    let mut shadow = letters.clone();
    for (pixel, alpha) in shadow.pixels_mut().iter_mut().zip(alphas) {
        *pixel =
            ColorU8::from_rgba(red, green, blue, (alpha * f32::from(most) / 255.0 + 0.5) as u8).premultiply();
    }
    shadow
}

/// Each row becomes a column.
fn blurred_and_turned(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let (mut turned, height) = (vec![0.0; values.len()], values.len() / width);
    for (y, row) in values.chunks_exact(width).enumerate() {
        let mut sum: f32 = row.iter().take(radius).sum();
        for x in 0..width {
            sum += row.get(x + radius).unwrap_or(&0.0);
            turned[x * height + y] = sum / (2 * radius + 1) as f32;
            sum -= x.checked_sub(radius).map_or(0.0, |leaving| row[leaving]);
        }
    }
    turned
}
