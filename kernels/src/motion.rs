//! The program that interpolates along the motion, and its parameters. It is built only for a server that uses it.

use bytemuck::{Pod, Zeroable};
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};

use crate::layout::PlaneLayout;
use crate::shape::{Grid, Shape};

/// Motion is followed in a picture that is shrunk by a whole number until its longer side is no more than this.
const MOST_SIDE: u32 = 960;
/// Around each image of a pyramid, for the patches and their gradients.
const BORDER: i32 = 12;

pub fn program(shape: Shape) -> String {
    let constants = format!("#define GPU {}\n#define BORDER {BORDER}\n", i32::from(shape == Shape::Gpu));
    [&constants, include_str!("../cl/flow.cl"), include_str!("../cl/interpolate.cl")].concat()
}

/// It is the same for every picture, so one trial warms a kernel for all. `depth` is 2 for both pictures, or the planes.
pub fn grid(shape: Shape, depth: usize) -> Grid {
    match shape {
        Shape::Gpu => Grid { global: [256, 256, depth], local: [32, 4, 1] },
        _ => Grid { global: [1, 64, depth], local: [1; 3] },
    }
}

/// One size of both pyramids. Pairs are for the first picture and the second.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Level {
    /// Where each image's first sample is, in floats.
    image: [i32; 2],
    stride: i32,
    width: i32,
    height: i32,
    /// Where each picture's results are, in patches.
    patches: [i32; 2],
    /// Of patches.
    columns: i32,
    rows: i32,
}

/// How both pictures and the result are laid out.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Planes {
    layout: PlaneLayout,
    /// For each plane, in pixels: from one sample to the next, and where the first is.
    across: [i32; 4],
    down: [i32; 4],
    first_x: [f32; 4],
    first_y: [f32; 4],
    /// A sample has two bytes.
    is_wide: i32,
    is_rgb: i32,
    /// 0 if there is none.
    alpha_plane: i32,
    is_straight: i32,
    /// The codes of brightness.
    black: f32,
    span: f32,
    most_code: f32,
    /// How many pixels, across and down, make a sample of the largest image.
    shrink: i32,
}

pub struct Plan {
    pub planes: Planes,
    /// The largest first.
    pub levels: Vec<Level>,
    /// For the images, for the patches, and for the cells.
    pub bytes: [usize; 3],
}

impl Plan {
    /// `None` for floats.
    pub fn new(format: &PictureFormat) -> Option<Self> {
        let Samples::Bits(depth) = format.samples else { return None };
        let (shrink, steps) = (
            format.width.max(format.height).div_ceil(MOST_SIDE),
            [0, 1, 2, 3].map(|plane| format.subsampling(plane)),
        );
        let first = |step: u32, siting: f64| if step > 1 { siting as f32 } else { 0.0 };
        let planes = Planes {
            layout: PlaneLayout::of(format),
            across: steps.map(|(across, _)| across as i32),
            down: steps.map(|(_, down)| down as i32),
            first_x: steps.map(|(across, _)| first(across, format.siting.x)),
            first_y: steps.map(|(_, down)| first(down, format.siting.y)),
            is_wide: (depth > 8).into(),
            is_rgb: (format.components == Components::Rgb).into(),
            alpha_plane: if format.alpha == Alpha::Opaque { 0 } else { format.color_planes() as i32 },
            is_straight: (format.alpha == Alpha::Straight).into(),
            black: format.levels(0).zero as f32,
            span: format.levels(0).span as f32,
            most_code: format.alpha_span() as f32,
            shrink: shrink as i32,
        };
        let halved = |&[width, height]: &[u32; 2]| {
            (width.max(height) > 32 && width.min(height) >= 16)
                .then(|| [width, height].map(|side| side.div_ceil(2)))
        };
        let (mut samples, mut patches) = (0, 0);
        let level = |size: [u32; 2]| {
            let ([width, height], [columns, rows]) =
                (size.map(|side| side as i32), size.map(|side| side.div_ceil(4) as i32));
            let (stride, count) = (width + 2 * BORDER, (width + 2 * BORDER) * (height + 2 * BORDER));
            let (image, own) = (samples + BORDER * stride + BORDER, patches);
            (samples, patches) = (samples + 2 * count, patches + 2 * columns * rows);
            Level {
                image: [image, image + count],
                stride,
                width,
                height,
                patches: [own, own + columns * rows],
                columns,
                rows,
            }
        };
        let largest = [format.width, format.height].map(|side| side.div_ceil(shrink));
        let levels = Vec::from_iter(std::iter::successors(Some(largest), halved).map(level));
        let bytes =
            [4 * samples, 16 * patches, 16 * levels[0].columns * levels[0].rows].map(|bytes| bytes as usize);
        Some(Self { planes, levels, bytes })
    }
}
