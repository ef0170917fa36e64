//! The mix in double precision, a pixel at a time, straight from the definitions. It shares the product's
//! descriptions of pictures and layers, but none of its maths, constants or geometry.

mod color;
mod sample;

use lamina_model::color::Transfer;
use lamina_model::format::Raster;
use lamina_model::picture::{Alpha, Field, PictureFormat};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::Fit;

use self::color::{Encoding, convert, to_rgb, to_ycbcr};
pub use self::sample::Planes;
use self::sample::{catmull_rom, filter, non_ringing};

/// Premultiplied RGBA.
pub type Pixel = [f64; 4];

/// A picture's codes, and what they mean.
#[derive(Clone)]
pub struct Source {
    pub format: PictureFormat,
    pub planes: Planes,
}

/// The frame, top row first, in the blend space. There is a scene for each field.
pub fn mix(scenes: &[Scene<&Source>], raster: &Raster) -> Vec<Pixel> {
    let pixel = |x: u32, y: u32| {
        let is_second = raster.first_field.is_some_and(|first| (first == Field::Top) == (y % 2 == 1));
        scenes[usize::from(is_second)].layers.iter().fold([0.0; 4], |under: Pixel, layer| {
            let at = (f64::from(x), f64::from(y));
            let top = match layer.content {
                Content::Color(color) => {
                    let [r, g, b, a] = color.0.map(|code| f64::from(code) / 255.0);
                    let share = a * coverage(area(layer, raster), at);
                    premultiply(convert([r, g, b], Encoding::SDR, Encoding::blend(raster)), 1.0)
                        .map(|v| v * share)
                }
                Content::Picture(source) => place(source, layer, raster, at),
                Content::Blend { from, to, progress } => {
                    let (from, to) = (place(from, layer, raster, at), place(to, layer, raster, at));
                    [0, 1, 2, 3].map(|c| (1.0 - progress) * from[c] + progress * to[c])
                }
            }
            .map(|value| value * layer.opacity);
            [0, 1, 2, 3].map(|c| top[c] + under[c] * (1.0 - top[3]))
        })
    };
    (0..raster.height).flat_map(|y| (0..raster.width).map(move |x| pixel(x, y))).collect()
}

/// Unrounded Y′, Cb and Cr codes of the mix over black, as left-sited 4:2:0.
pub fn pack(mix: &[Pixel], raster: &Raster) -> [Vec<f64>; 3] {
    let (width, height) = (raster.width as usize, raster.height as usize);
    let codes = |&[r, g, b, _]: &Pixel| {
        let signal = convert([r, g, b], Encoding::blend(raster), Encoding::signal(raster.color));
        to_ycbcr(signal, raster.color.matrix, raster.depth)
    };
    let full: Vec<[f64; 3]> = mix.iter().map(codes).collect();
    let chroma = |plane: usize| {
        let sample = |x: usize, y: usize| {
            let rows = match raster.first_field {
                None => [(2 * y, 0.5), (2 * y + 1, 0.5)],
                Some(_) if y.is_multiple_of(2) => [(2 * y, 0.75), (2 * y + 2, 0.25)],
                Some(_) => [(2 * y - 1, 0.25), (2 * y + 1, 0.75)],
            };
            let columns = [((2 * x).saturating_sub(1), 0.25), (2 * x, 0.5), (2 * x + 1, 0.25)];
            let taps = rows.into_iter().flat_map(|row| columns.map(|column| (row, column)));
            taps.map(|((y, a), (x, b))| a * b * full[y.min(height - 1) * width + x.min(width - 1)][plane])
                .sum()
        };
        (0..height.div_ceil(2)).flat_map(|y| (0..width.div_ceil(2)).map(move |x| sample(x, y))).collect()
    };
    let step = f64::from(1 << (raster.depth - 8));
    [full.iter().map(|codes| codes[0]).collect(), chroma(1), chroma(2)]
        .map(|plane: Vec<f64>| plane.into_iter().map(|code| code.clamp(step, 255.0 * step - 1.0)).collect())
}

/// Left, top, width and height, in pixels.
type Area = [f64; 4];

fn area(layer: &SceneLayer<&Source>, raster: &Raster) -> Area {
    let (width, height) = (f64::from(raster.width), f64::from(raster.height));
    [layer.rect.x * width, layer.rect.y * height, layer.rect.width * width, layer.rect.height * height]
}

fn coverage([left, top, width, height]: Area, (x, y): (f64, f64)) -> f64 {
    let overlap = |at: f64, from: f64, size: f64| ((at + 1.0).min(from + size) - at.max(from)).max(0.0);
    overlap(x, left, width) * overlap(y, top, height)
}

fn premultiply([r, g, b]: [f64; 3], alpha: f64) -> Pixel {
    [r * alpha, g * alpha, b * alpha, alpha]
}

fn place(source: &Source, layer: &SceneLayer<&Source>, raster: &Raster, at: (f64, f64)) -> Pixel {
    let format = &source.format;
    let rect @ [left, top, width, height] = area(layer, raster);
    let squeeze = format.pixel_aspect * f64::from(raster.pixel_aspect.1) / f64::from(raster.pixel_aspect.0);
    let natural = (f64::from(format.width) * squeeze, f64::from(format.height));
    let (across, down) = (width / natural.0, height / natural.1);
    let size = match layer.fit {
        Fit::Stretch => (width, height),
        Fit::Contain => (natural.0 * across.min(down), natural.1 * across.min(down)),
        Fit::Cover => (natural.0 * across.max(down), natural.1 * across.max(down)),
    };
    let whole = [left + (width - size.0) / 2.0, top + (height - size.1) / 2.0, size.0, size.1];
    let share = coverage(if layer.fit == Fit::Cover { rect } else { whole }, at);
    if share < 1e-9 {
        return [0.0; 4];
    }

    let step = (f64::from(format.width) / size.0, f64::from(format.height) / size.1);
    let center = ((at.0 + 0.5 - whole[0]) * step.0 - 0.5, (at.1 + 0.5 - whole[1]) * step.1 - 0.5);
    let (from, to) = (Encoding::signal(format.color), Encoding::blend(raster));
    let unscaled = |x: usize, y: usize, by_field: bool| {
        let (codes, alpha) = source.planes.at(format, x, y, by_field);
        let rgb = to_rgb(codes, format);
        match format.alpha {
            Alpha::Premultiplied if from == to => [rgb[0], rgb[1], rgb[2], alpha],
            Alpha::Premultiplied => premultiply(convert(rgb.map(|v| v / alpha.max(1e-6)), from, to), alpha),
            _ => premultiply(convert(rgb, from, to), alpha),
        }
    };
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
    let is_plain =
        from.primaries == to.primaries && from.transfer == Transfer::Sdr && to.transfer == Transfer::Sdr;
    let pixel = if [center.0, center.1].into_iter().all(is_whole)
        && (step.0 - 1.0).abs() + (step.1 - 1.0).abs() < 1e-9
    {
        let by_field = raster.first_field.is_some() && format.field.is_some() && is_plain;
        unscaled(center.0.round() as usize, center.1.round() as usize, by_field)
    } else if format.alpha != Alpha::Opaque || (is_plain && to.linear && step.0.max(step.1) > 1.0) {
        let size = (format.width as usize, format.height as usize);
        filter(non_ringing, center, step, size, |x, y| unscaled(x, y, false))
    } else {
        premultiply(
            convert(to_rgb(source.planes.scaled(format, catmull_rom, center, step), format), from, to),
            1.0,
        )
    };
    pixel.map(|value| value * share)
}
