//! The kernels against the f64 reference, in every shape. `LAMINA_DEVICE` chooses the device.

mod analysis;
mod decoded;
mod drawings;
mod effects;
mod motion;
mod packing;
mod rig;

use fastrand::Rng;
use lamina_gpu::Product;
use lamina_model::color::{Colorimetry, Matrix, Primaries, Transfer};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::picture::{Alpha, Components, Field, PictureFormat, Samples};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Fit, Layer, Rect, Rgba};
use lamina_tests::reference::Source;
use rig::{SDR, assert_matches, codes, devices, floats, noise, random_format, raster, render, source};

fn at_pixels(raster: &Raster, x: f64, y: f64, width: f64, height: f64) -> Rect {
    let (across, down) = (f64::from(raster.width), f64::from(raster.height));
    Rect { x: x / across, y: y / down, width: width / across, height: height / down }
}

/// At 1:1 or scaled, on whole pixels or between them, and often partly outside.
fn random_layer<'a>(
    random: &mut Rng,
    raster: &Raster,
    sources: &'a [Source],
    most_opacity: f64,
) -> SceneLayer<&'a Source> {
    let mut any = || &sources[random.usize(..sources.len())];
    let (from, to) = (any(), any());
    let mut pixels = |from: i32, to: u32| f64::from(random.i32(from * 8..to as i32 * 8)) / 8.0;
    let (x, y) = (pixels(-12, raster.width), pixels(-12, raster.height));
    let scaled = at_pixels(raster, x, y, pixels(2, 120), pixels(2, 80));
    let unscaled =
        at_pixels(raster, x.floor(), y.floor(), from.format.width.into(), from.format.height.into());
    let fit = [Fit::Contain, Fit::Cover, Fit::Stretch][random.usize(..3)];
    let (rect, fit) = if random.bool() { (scaled, fit) } else { (unscaled, Fit::Stretch) };
    let content = match random.u8(..6) {
        0 => Content::Color(Rgba(random.u32(..).to_be_bytes())),
        1 => Content::Blend { from, to, progress: random.f64() },
        _ => Content::Picture(from),
    };
    let opacity = most_opacity * if random.bool() { 1.0 } else { random.f64() };
    SceneLayer::new(content, Layer { rect, fit, opacity, ..Layer::default() })
}

fn random_scenes<'a>(
    random: &mut Rng,
    raster: &Raster,
    sources: &'a [Source],
    layers: usize,
) -> Vec<Scene<&'a Source>> {
    // So that the farthest of many still shows.
    let most_opacity = if layers > 30 { 0.3 } else { 1.0 };
    let scene = |_| Scene {
        layers: (0..layers).map(|_| random_layer(random, raster, sources, most_opacity)).collect(),
    };
    raster.fields().into_iter().map(scene).collect()
}

#[test]
fn random_scenes_match_the_reference_at_any_size() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let raster = raster(random.u32(1..140), random.u32(1..40), random.bool());
        let mut sources: Vec<_> = (0..3).map(|_| noise(random_format(random), random)).collect();
        // Ordinary video has a path of its own.
        let components = if random.bool() { Components::YCbCr420 } else { Components::YCbCr422 };
        let (width, height) = (random.u32(60..130), random.u32(20..50));
        sources.push(noise(PictureFormat::new(width, height, components, Samples::Bits(8)), random));
        let layers = random.usize(..7);
        assert_matches(
            &random_scenes(random, &raster, &sources, layers),
            &raster,
            SDR,
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn more_layers_than_slots_chain_passes() {
    for (seed, layers) in [(1, 31), (2, 33), (3, 64), (4, 120)] {
        let random = &mut Rng::with_seed(seed);
        let raster = raster(37, 20, seed % 2 == 0);
        let sources: Vec<_> = (0..3).map(|_| noise(random_format(random), random)).collect();
        let scenes = random_scenes(random, &raster, &sources, layers);
        assert_matches(&scenes, &raster, SDR, &format!("{layers} layers"));
    }
}

#[test]
fn each_field_has_its_own_scene() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let first_field = Some(if random.bool() { Field::Top } else { Field::Bottom });
        let raster = Raster { first_field, pixel_aspect: (16, 15), ..raster(70, 40, random.bool()) };
        let mut sources: Vec<_> = (0..2).map(|_| noise(random_format(random), random)).collect();
        sources.push(noise(
            PictureFormat { field: first_field.filter(|_| seed % 2 == 0), ..raster.packed() },
            random,
        ));
        let layers = if seed == 0 { 40 } else { 4 };
        assert_matches(
            &random_scenes(random, &raster, &sources, layers),
            &raster,
            SDR,
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn sdr_hlg_and_pq_convert_to_each_other() {
    let color = |transfer| match transfer {
        Transfer::Sdr => Colorimetry::BT709,
        _ => Colorimetry {
            matrix: Matrix::Bt2020,
            primaries: Primaries::Bt2020,
            transfer,
            ..Colorimetry::BT709
        },
    };
    let all = [Transfer::Sdr, Transfer::Hlg, Transfer::Pq];
    for (seed, (from, to)) in all.into_iter().flat_map(|from| all.map(|to| (from, to))).enumerate() {
        for (linear, peak_nits) in [(false, 1000), (true, 4000)] {
            let random = &mut Rng::with_seed(seed as u64);
            let raster = Raster {
                color: color(to),
                depth: if to == Transfer::Sdr { 8 } else { 10 },
                ..raster(45, 21, linear)
            };
            let color = Colorimetry { peak_nits, ..color(from) };
            let sources: Vec<_> =
                (0..3).map(|_| noise(PictureFormat { color, ..random_format(random) }, random)).collect();
            let case = format!("{from:?} on {to:?}, linear {linear}");
            assert_matches(&random_scenes(random, &raster, &sources, 5), &raster, rig::HDR, &case);
        }
    }
}

#[test]
fn an_unscaled_picture_keeps_its_luma_codes() {
    for (linear, first_field) in [(false, None), (true, None), (false, Some(Field::Top))] {
        let raster = Raster { first_field, ..raster(131, 36, linear) };
        let mut random = Rng::with_seed(1);
        let picture = source(raster.packed(), |plane, _, _| {
            if plane == 0 { random.u8(1..255) } else { random.u8(100..156) }.into()
        });
        let scene = Scene { layers: vec![SceneLayer::new(Content::Picture(&picture), Layer::default())] };
        for device in devices() {
            let packed = render(
                device,
                &vec![scene.clone(); raster.fields().len()],
                &raster,
                Product::Packed(&[Packing::plain(&raster)]),
            );
            assert_eq!(codes(&packed)[0], picture.planes.0[0].1, "linear {linear}");
        }
    }
}

#[test]
fn dither_keeps_the_mean_of_a_level_between_codes() {
    let raster = raster(64, 64, false);
    for opacity in [0.1, 0.3, 0.501, 0.77] {
        let scene = Scene {
            layers: vec![SceneLayer::new(
                Content::Color(Rgba([255; 4])),
                Layer { opacity, ..Layer::default() },
            )],
        };
        for device in devices() {
            let luma = &codes(&render(
                device,
                std::slice::from_ref(&scene),
                &raster,
                Product::Packed(&[Packing::plain(&raster)]),
            ))[0];
            assert!((luma.iter().sum::<f64>() / 4096.0 - 16.0 - 219.0 * opacity).abs() < 0.035);
        }
    }
}

#[test]
fn nan_packs_as_black_and_infinities_saturate() {
    for (value, luma) in [(f64::NAN, 16.0), (1.0, 254.0), (-1.0, 1.0)] {
        let raster = raster(33, 5, false);
        let picture = source(PictureFormat::new(33, 5, Components::Gray, Samples::Float), |_, _, _| value);
        for device in devices() {
            // An infinite sample would meet a zero in the matrix, and be NaN before it is packed.
            let layer = SceneLayer::new(
                Content::Picture(&picture),
                Layer { opacity: f64::INFINITY, ..Layer::default() },
            );
            let scene = Scene { layers: vec![layer] };
            let [y, cb, cr] =
                codes(&render(device, &[scene], &raster, Product::Packed(&[Packing::plain(&raster)])))
                    .try_into()
                    .unwrap();
            assert!(y.iter().all(|&code| code == luma), "{value} gave {}", y[0]);
            assert!(cb.iter().chain(&cr).all(|&code| code == 128.0));
        }
    }
}

#[test]
fn fine_stripes_do_not_alias_when_small() {
    for (alpha, size) in [(Alpha::Opaque, 0.5), (Alpha::Opaque, 0.125), (Alpha::Straight, 0.125)] {
        let raster = raster(256, 16, false);
        let format =
            PictureFormat { alpha, ..PictureFormat::new(256, 16, Components::Gray, Samples::Bits(8)) };
        let stripes =
            source(
                format,
                |plane, x, _| {
                    if plane == 0 { (125.5 + 109.0 * (x as f64 * 2.9).sin()).round() } else { 255.0 }
                },
            );
        let rect = Rect { width: size, height: size, ..Rect::default() };
        for device in devices() {
            let scene = Scene {
                layers: vec![SceneLayer::new(Content::Picture(&stripes), Layer { rect, ..Layer::default() })],
            };
            let row =
                &floats(&render(device, &[scene], &raster, Product::Mix))[3..(256.0 * size) as usize - 3];
            assert!(row.iter().all(|pixel| (pixel[1] - 0.5).abs() < 0.015), "{alpha:?} at {size}");
        }
    }
}

#[test]
fn video_mixed_in_its_own_codes_matches_the_reference() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let first_field = (seed % 3 == 0).then_some(Field::Top);
        let (width, depth) = (random.u32(30..70) * 4, if seed % 5 == 0 { 10 } else { 8 });
        let raster = Raster { first_field, depth, ..raster(width, 24, seed % 4 == 0) };
        let format =
            PictureFormat { samples: Samples::Bits(8), padding: (random.u32(..130), 10), ..raster.packed() };
        let sources: Vec<_> = (0..3).map(|_| noise(format, random)).collect();
        let mut layer = |index: usize| {
            let (from, to) = (&sources[index % 3], &sources[(index + 1) % 3]);
            let content = if random.bool() {
                Content::Picture(from)
            } else {
                Content::Blend { from, to, progress: 0.3 }
            };
            match index {
                // Without these, all slots are alike.
                1.. if seed % 2 == 1 => random_layer(random, &raster, &sources, 1.0),
                _ => SceneLayer::new(content, Layer { opacity: random.f64(), ..Layer::default() }),
            }
        };
        let scene = Scene { layers: (0..1 + seed as usize % 9).map(&mut layer).collect() };
        assert_matches(&vec![scene; raster.fields().len()], &raster, SDR, &format!("seed {seed}"));
    }
}
