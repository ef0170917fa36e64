//! Color bars: 75 % bars over a ramp, and white and black with a black-level (PLUGE) patch.

use lamina_gpu::{Device, Error, Picture};
use lamina_model::color::apply;
use lamina_model::format::Raster;
use lamina_model::picture::{Components, PictureFormat, Samples};

/// White, yellow, cyan, green, magenta, red, blue and black.
const BARS: [[f64; 3]; 8] = [
    [1., 1., 1.],
    [1., 1., 0.],
    [0., 1., 1.],
    [0., 1., 0.],
    [1., 0., 1.],
    [1., 0., 0.],
    [0., 0., 1.],
    [0., 0., 0.],
];
const PATCHES: [f64; 8] = [1.0, 1.0, 0.0, 0.0, -0.02, 0.0, 0.02, 0.0];

/// R′G′B′ at a point, in fractions of the picture.
fn color_at(x: f64, y: f64) -> [f64; 3] {
    let column = (x * 8.0) as usize;
    match y {
        ..0.75 => BARS[column].map(|on| on * 0.75),
        ..0.85 => [x; 3],
        _ => [PATCHES[column]; 3],
    }
}

pub(crate) fn draw(device: &Device, raster: &Raster) -> Result<Picture, Error> {
    let format = PictureFormat {
        pixel_aspect: raster.packed().pixel_aspect,
        // 16 bits, so that every channel's own matrix gets its exact codes.
        ..PictureFormat::new(raster.width, raster.height, Components::YCbCr444, Samples::Bits(16))
    };
    let to_ycbcr = format.color.matrix.to_ycbcr();
    device.picture(format, |bytes| {
        for (index, plane) in format.planes().enumerate() {
            let levels = format.levels(index);
            for y in 0..plane.height {
                let row = &mut bytes[plane.row(y)].as_chunks_mut::<2>().0[..plane.width];
                for (x, sample) in row.iter_mut().enumerate() {
                    let rgb = color_at(
                        (x as f64 + 0.5) / plane.width as f64,
                        (y as f64 + 0.5) / plane.height as f64,
                    );
                    *sample = ((levels.zero + apply(&to_ycbcr, rgb)[index] * levels.span + 0.5) as u16)
                        .to_ne_bytes();
                }
            }
        }
    })
}
