//! Devices in every shape, test pictures, and the comparison.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use lamina_gpu::{Compositor, Device, Options, Picture, Product, Shape};
use lamina_model::color::{Colorimetry, Matrix, Range};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::lut::Lut;
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples, Siting};
use lamina_model::scene::{Content, Drawing, Level, Mask, Routed, Scene, SceneLayer, Shot, Tile};
use lamina_model::settings::Channel;
use lamina_tests::reference::{self, Pixel, Planes, Source};

const SHAPES: [Shape; 3] = [Shape::Gpu, Shape::Lanes8, Shape::Lanes16];

/// Errors in the mix are relative to white, or to the value itself above that.
#[derive(Clone, Copy)]
pub struct Limits {
    peak: f64,
    rms: f64,
    /// Rounding and dither take up to 0.97 codes.
    peak_codes: Option<f64>,
}

/// The peak allows for edges within 0.002 px of a pixel's, which the product snaps to it.
pub const SDR: Limits = Limits { peak: 2e-3, rms: 5e-5, peak_codes: Some(1.3) };
/// Where a color just leaves the gamut, the SDR curve's infinite slope at black magnifies any rounding.
pub const HDR: Limits = Limits { peak: 2e-2, rms: 4e-4, peak_codes: Some(2.5) };
/// The product's Gaussian ends at 3.5 standard deviations. Packing is tested without effects, since in linear
/// light it would magnify that tail.
pub const EFFECT: Limits = Limits { peak: 2e-3, rms: 2e-4, peak_codes: None };
/// Keys and contrast steepen whatever error came before them.
pub const MANY_EFFECTS: Limits = Limits { peak: 8e-3, rms: 3e-4, peak_codes: None };

pub fn devices() -> &'static [Device] {
    static DEVICES: LazyLock<Vec<Device>> = LazyLock::new(|| {
        let wanted = std::env::var("LAMINA_DEVICE").unwrap_or("auto".into());
        let info = lamina_gpu::choose(&lamina_gpu::devices(), &wanted).unwrap();
        // A GPU is only ever given its own shape, and Mesa's software device stands in for one.
        let is_gpu = info.kind == lamina_gpu::DeviceKind::Gpu || info.platform == "rusticl";
        let shapes = if is_gpu { &SHAPES[..1] } else { &SHAPES };
        shapes
            .iter()
            .map(|&shape| Device::open(info.clone(), &Options { cache: None, shape: Some(shape) }).unwrap())
            .collect()
    });
    &DEVICES
}

pub fn raster(width: u32, height: u32, linear_blend: bool) -> Raster {
    Raster { width, height, linear_blend, ..Channel::default().raster() }
}

pub fn random_format(random: &mut Rng) -> PictureFormat {
    use Components::*;
    let components = random.choice([Gray, Rgb, YCbCr444, YCbCr422, YCbCr420, YCbCr420]).unwrap();
    let samples = Samples::Bits(random.choice([8, 8, 10, 12, 16]).unwrap());
    let matrix = random.choice([Matrix::Bt601, Matrix::Bt709, Matrix::Bt2020, Matrix::Ycgco]).unwrap();
    let range = random.choice([Range::Limited, Range::Full]).unwrap();
    PictureFormat {
        alpha: random.choice([Alpha::Opaque, Alpha::Opaque, Alpha::Straight, Alpha::Premultiplied]).unwrap(),
        color: Colorimetry { matrix, range, ..Colorimetry::BT709 },
        siting: Siting {
            x: random.choice([0.0, 0.5, 1.0]).unwrap(),
            y: random.choice([0.0, 0.5, 1.0]).unwrap(),
        },
        pixel_aspect: random.choice([1.0, 1.0, 1.5]).unwrap(),
        ..PictureFormat::new(random.u32(1..90), random.u32(1..40), components, samples)
    }
}

pub fn source(format: PictureFormat, mut code: impl FnMut(usize, usize, usize) -> f64) -> Source {
    let planes = format.planes().enumerate().map(|(index, plane)| {
        (
            plane.width,
            (0..plane.width * plane.height).map(|n| code(index, n % plane.width, n / plane.width)).collect(),
        )
    });
    Source { format, planes: Planes(planes.collect()) }
}

pub fn noise(format: PictureFormat, random: &mut Rng) -> Source {
    let is_premultiplied = format.alpha == Alpha::Premultiplied;
    source(format, |plane, _, _| {
        let (least, most) = match plane {
            // Premultiplied color cannot be much brighter than its alpha.
            _ if plane == format.color_planes() => (if is_premultiplied { 0.6 } else { 0.0 }, 1.0),
            1 | 2 if format.components.is_ycbcr() => (0.42, 0.58),
            _ => (0.2, if is_premultiplied { 0.5 } else { 0.85 }),
        };
        ((least + random.f64() * (most - least)) * format.alpha_span()).round()
    })
}

pub fn upload(device: &Device, Source { format, planes }: &Source) -> Picture {
    let fill = |bytes: &mut [u8]| {
        // Padding holds NaN or the highest code, which must never show.
        bytes.fill(0xff);
        for (plane, (width, codes)) in format.planes().zip(&planes.0) {
            for (y, row) in codes.chunks(*width).enumerate() {
                for (to, &code) in bytes[plane.row(y)].chunks_mut(format.samples.bytes()).zip(row) {
                    match to.len() {
                        1 => to[0] = code as u8,
                        2 => to.copy_from_slice(&(code as u16).to_ne_bytes()),
                        _ => to.copy_from_slice(&(code as f32).to_ne_bytes()),
                    }
                }
            }
        }
    };
    device.picture(*format, fill).unwrap()
}

fn upload_content(device: &Device, content: &Content<&Source>) -> Content<Picture> {
    match content {
        Content::Color(color) => Content::Color(*color),
        Content::Picture(source) => Content::Picture(upload(device, source)),
        Content::Blend { from, to, progress } => {
            Content::Blend { from: upload(device, from), to: upload(device, to), progress: *progress }
        }
        Content::Moving { from, to, progress } => {
            device.build_motion_kernels().unwrap();
            Content::Moving { from: upload(device, from), to: upload(device, to), progress: *progress }
        }
        Content::Keyed { fill, key, is_premultiplied } => {
            let [fill, key] = [fill, key].map(|part| Box::new(upload_content(device, part)));
            Content::Keyed { fill, key, is_premultiplied: *is_premultiplied }
        }
        Content::Drawing(drawing) => {
            let tiles = drawing.tiles.iter().map(|&Tile { picture, at, weight }| Tile {
                picture: upload(device, picture),
                at,
                weight,
            });
            Drawing::of(drawing.size, drawing.aspect, tiles).unwrap()
        }
        Content::Routed(Routed(routed)) => {
            Content::Routed(Routed(Arc::new((upload_scene(device, &routed.0), routed.1))))
        }
    }
}

fn upload_layer(device: &Device, layer: &SceneLayer<&Source>) -> SceneLayer<Picture> {
    let inner = |layer| upload_layer(device, layer);
    match layer {
        SceneLayer::Shot(shot) => SceneLayer::Shot(Box::new(Shot {
            content: upload_content(device, &shot.content),
            look: shot.look.clone(),
            plate: shot.plate.as_ref().map(|plate| upload_content(device, plate)),
            lut: shot.lut.as_ref().map(|lut| Lut {
                curve: lut.curve,
                cube: lut.cube,
                entries: upload(device, lut.entries),
            }),
        })),
        SceneLayer::Sum(parts) => {
            SceneLayer::Sum(parts.iter().map(|(weight, part)| (*weight, inner(part))).collect())
        }
        SceneLayer::Stack(layers) => SceneLayer::Stack(layers.iter().map(inner).collect()),
        SceneLayer::Alpha(layer) => SceneLayer::Alpha(Box::new(inner(layer))),
        SceneLayer::Masked(layer, mask) => {
            let level = match &mask.level {
                Level::Ramp(area, direction) => Level::Ramp(*area, *direction),
                Level::Of(matte, by) => Level::Of(inner(matte), *by),
            };
            inner(layer).masked(Mask { level, none_at: mask.none_at, all_at: mask.all_at })
        }
    }
}

fn upload_scene(device: &Device, scene: &Scene<&Source>) -> Scene<Picture> {
    Scene { layers: scene.layers.iter().map(|layer| upload_layer(device, layer)).collect() }
}

pub fn render(device: &Device, scenes: &[Scene<&Source>], raster: &Raster, product: Product) -> Picture {
    let scenes: Vec<_> = scenes.iter().map(|scene| upload_scene(device, scene)).collect();
    let rendered =
        Compositor::new(device).unwrap().render(&scenes, raster, product).unwrap().finish().unwrap();
    assert!(rendered.layer_error.is_none());
    rendered.pictures[0].clone()
}

pub fn codes(picture: &Picture) -> Vec<Vec<f64>> {
    let sample = |bytes: &[u8]| match *bytes {
        [code] => f64::from(code),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        _ => f32::from_ne_bytes(bytes.try_into().unwrap()).into(),
    };
    let plane = |plane: lamina_model::picture::Plane| {
        let row = |y| {
            picture.as_ref()[plane.row(y)]
                .chunks(picture.format().samples.bytes())
                .take(plane.width)
                .map(sample)
        };
        (0..plane.height).flat_map(row).collect()
    };
    picture.format().planes().map(plane).collect()
}

pub fn floats(picture: &Picture) -> Vec<Pixel> {
    let planes = codes(picture);
    (0..planes[0].len()).map(|n| [0, 1, 2, 3].map(|plane| planes[plane][n])).collect()
}

fn peak_and_rms(errors: impl Iterator<Item = f64>) -> (f64, f64) {
    let errors: Vec<f64> =
        errors.map(|error| if error.is_nan() { f64::INFINITY } else { error.abs() }).collect();
    let mean_square = errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64;
    (errors.into_iter().fold(0.0, f64::max), mean_square.sqrt())
}

pub fn assert_matches(scenes: &[Scene<&Source>], raster: &Raster, limits: Limits, case: &str) {
    let mix = reference::mix(scenes, raster);
    let packed = reference::pack(&mix, raster, &Packing::plain(raster)).concat();
    for (device, shape) in devices().iter().zip(SHAPES) {
        let found = floats(&render(device, scenes, raster, Product::Mix)).concat();
        let (peak, rms) =
            peak_and_rms(found.iter().zip(mix.concat()).map(|(a, b)| (a - b) / b.abs().max(1.0)));
        assert!(
            peak < limits.peak && rms < limits.rms,
            "{case}, {shape:?}: the mix is off by {peak}, RMS {rms}"
        );

        let Some(peak_codes) = limits.peak_codes else { continue };
        let found =
            codes(&render(device, scenes, raster, Product::Packed(&[Packing::plain(raster)]))).concat();
        let (peak, rms) = peak_and_rms(found.iter().zip(&packed).map(|(a, b)| a - b));
        // They average 0.4 codes, give or take what chance does to a small picture.
        let most_rms = 0.5 + 1.0 / (found.len() as f64).sqrt();
        assert!(peak < peak_codes && rms < most_rms, "{case}, {shape:?}: codes are off by {peak}, RMS {rms}");
    }
}
