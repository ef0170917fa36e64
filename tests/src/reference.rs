//! The mix in double precision, a pixel at a time, straight from the definitions. It shares the product's
//! descriptions of pictures and layers, but none of its maths, constants or geometry.

mod blend;
mod color;
mod decoded;
mod effects;
mod geometry;
mod image;
mod motion;
mod sample;
mod shot;

use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::picture::{Components, Field, PictureFormat};
use lamina_model::scene::{Level, Mask, Scene, SceneLayer};
use lamina_model::settings::{Blend, Direction, MatteBy, Picture};

use self::color::{Encoding, convert, to_ycbcr};
pub use self::decoded::{deinterlace, turn};
use self::image::{Area, Image, over, plus, times};
pub use self::motion::interpolate;
pub use self::sample::Planes;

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
    let fields: Vec<_> = scenes.iter().map(|scene| Canvas::new(raster).scene(scene)).collect();
    let is_second = |y: i32| raster.first_field.is_some_and(|first| (first == Field::Top) == (y % 2 == 1));
    fields[0].map(|at, _| fields[usize::from(is_second(at.1))].at(at)).pixels
}

/// Unrounded Y′, Cb and Cr codes of a channel's mix, with left-sited chroma, and alpha if that is wanted.
pub fn pack(mix: &[Pixel], channel: &Raster, packing: &Packing) -> Vec<Vec<f64>> {
    let Packing { raster, components, picture, .. } = *packing;
    let (width, height) = (raster.width as usize, raster.height as usize);
    let codes = |&pixel: &Pixel| {
        let [r, g, b, a] = pixel;
        let signal = |rgb| convert(rgb, Encoding::blend(channel), Encoding::signal(raster.color));
        let signal = match picture {
            Picture::Key => [a; 3],
            Picture::WithAlpha => signal(straight(pixel)),
            Picture::OverBlack | Picture::Fill => signal([r, g, b]),
        };
        to_ycbcr(signal, raster.color.matrix, raster.depth)
    };
    let full: Vec<[f64; 3]> = mix.iter().map(codes).collect();
    let whole = |plane: usize| full.iter().map(|codes| codes[plane]).collect();
    let chroma = |plane: usize| {
        let sample = |x: usize, y: usize| {
            let rows = match raster.first_field {
                _ if components == Components::YCbCr422 => [(y, 0.5); 2],
                None => [(2 * y, 0.5), (2 * y + 1, 0.5)],
                Some(_) if y.is_multiple_of(2) => [(2 * y, 0.75), (2 * y + 2, 0.25)],
                Some(_) => [(2 * y - 1, 0.25), (2 * y + 1, 0.75)],
            };
            let columns = [((2 * x).saturating_sub(1), 0.25), (2 * x, 0.5), (2 * x + 1, 0.25)];
            let taps = rows.into_iter().flat_map(|row| columns.map(|column| (row, column)));
            taps.map(|((y, a), (x, b))| a * b * full[y.min(height - 1) * width + x.min(width - 1)][plane])
                .sum()
        };
        let rows = match components {
            Components::YCbCr444 => return whole(plane),
            Components::YCbCr422 => height,
            _ => height.div_ceil(2),
        };
        (0..rows).flat_map(|y| (0..width.div_ceil(2)).map(move |x| sample(x, y))).collect()
    };
    let step = f64::from(1 << (raster.depth - 8));
    let color = [whole(0), chroma(1), chroma(2)]
        .map(|plane: Vec<f64>| plane.into_iter().map(|code| code.clamp(step, 255.0 * step - 1.0)).collect());
    let alpha = mix.iter().map(|pixel| pixel[3] * (256.0 * step - 1.0)).collect();
    color.into_iter().chain((picture == Picture::WithAlpha).then_some(alpha)).collect()
}

fn premultiply([r, g, b]: [f64; 3], alpha: f64) -> Pixel {
    [r * alpha, g * alpha, b * alpha, alpha]
}

fn straight([r, g, b, a]: Pixel) -> [f64; 3] {
    [r, g, b].map(|value| if a > 0.0 { value / a } else { 0.0 })
}

#[derive(Clone, Copy)]
struct Canvas {
    raster: Raster,
    space: Encoding,
}

impl Canvas {
    fn new(raster: &Raster) -> Self {
        Self { raster: *raster, space: Encoding::blend(raster) }
    }

    fn frame(&self) -> Area {
        [0.0, 0.0, self.raster.width.into(), self.raster.height.into()]
    }

    fn empty(&self) -> Image {
        Image::new(self.frame(), |_| [0.0; 4])
    }

    fn scene(&self, scene: &Scene<&Source>) -> Image {
        self.stack(&scene.layers, &self.empty())
    }

    fn stack(&self, layers: &[SceneLayer<&Source>], backdrop: &Image) -> Image {
        layers.iter().fold(self.empty(), |stack, layer| {
            let under = stack.map(|at, pixel| over(pixel, backdrop.at(at)));
            self.layer(layer, &under).map(|at, pixel| over(pixel, stack.at(at)))
        })
    }

    /// As it is to go over `backdrop`.
    fn layer(&self, layer: &SceneLayer<&Source>, backdrop: &Image) -> Image {
        match layer {
            SceneLayer::Shot(shot) => shot::draw(shot, *self).map(|at, pixel| {
                let (pixel, under) = (times(pixel, shot.look.opacity), backdrop.at(at));
                if shot.look.blend == Blend::Normal {
                    return pixel;
                }
                let blended = blend::blend(shot.look.blend, straight(under), straight(pixel));
                plus(times(pixel, 1.0 - under[3]), premultiply(blended, pixel[3] * under[3]))
            }),
            SceneLayer::Sum(parts) => parts.iter().fold(self.empty(), |sum, (weight, part)| {
                self.layer(part, backdrop).map(|at, pixel| plus(sum.at(at), times(pixel, *weight)))
            }),
            SceneLayer::Stack(layers) => self.stack(layers, backdrop),
            SceneLayer::Masked(layer, mask) => {
                let shares = self.shares(mask);
                self.layer(layer, backdrop).map(|at, pixel| times(pixel, shares.at(at)[0]))
            }
            // Only for a layer that fills the frame.
            SceneLayer::Alpha(layer) => {
                self.layer(layer, backdrop).map(|_, [.., alpha]| [alpha, alpha, alpha, 1.0])
            }
        }
    }

    fn shares(&self, mask: &Mask<&Source>) -> Image {
        let share = |level: f64| [((level - mask.none_at) / (mask.all_at - mask.none_at)).clamp(0.0, 1.0); 4];
        match &mask.level {
            Level::Of(layer, by) => {
                let matte = Self { space: Encoding::SDR, ..*self }.layer(layer, &self.empty());
                matte.map(|_, [r, g, b, a]| {
                    share(if *by == MatteBy::Luma { effects::luma([r, g, b]) } else { a })
                })
            }
            Level::Ramp(rect, direction) => Image::new(self.frame(), |(x, y)| {
                let [left, top, width, height] = geometry::area(*rect, &self.raster);
                let (across, down) =
                    ((f64::from(x) + 0.5 - left) / width, (f64::from(y) + 0.5 - top) / height);
                share(match direction {
                    Direction::Right => across,
                    Direction::Left => 1.0 - across,
                    Direction::Down => down,
                    Direction::Up => 1.0 - down,
                })
            }),
        }
    }
}
