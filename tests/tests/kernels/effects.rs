//! Every mixer operation against the reference: each alone, and then all together at random.

use std::sync::Arc;

use fastrand::Rng;
use lamina_gpu::Product;
use lamina_model::format::Raster;
use lamina_model::lut::{Lut, Table};
use lamina_model::picture::{Alpha, Components, Field, PictureFormat, Samples};
use lamina_model::scene::{Content, Level, Mask, Routed, Scene, SceneLayer, Shot};
use lamina_model::settings::{Blend, Direction, Layer, MatteBy, Rect, Rgba, Tweenable, parse, patched};
use lamina_tests::reference::Source;
use serde_json::{Value, json};

use crate::rig::{
    EFFECT, MANY_EFFECTS, assert_matches, devices, floats, noise, random_format, raster, render, source,
};

fn look(fields: Value) -> Layer {
    parse(fields).unwrap()
}

fn rgb(width: u32, height: u32, alpha: Alpha, code: impl FnMut(usize, usize, usize) -> f64) -> Source {
    let mut format =
        PictureFormat { alpha, ..PictureFormat::new(width, height, Components::Rgb, Samples::Bits(8)) };
    format.color.range = lamina_model::color::Range::Full;
    source(format, code)
}

/// Pictures of many kinds, then the entries of a LUT.
fn materials(random: &mut Rng) -> Vec<Source> {
    let mut sources: Vec<_> = (0..2).map(|_| noise(random_format(random), random)).collect();
    sources.push(rgb(50, 30, Alpha::Straight, |_, _, _| random.u8(20..235).into()));
    sources.push(source(lamina_kernels::lut_format(7 + 125), |_, _, _| f64::from(random.f32() * 0.5 + 0.25)));
    sources
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

/// Between pixels, but never so near one that the product snaps to it.
fn random_rect(random: &mut Rng, raster: &Raster) -> Rect {
    let (across, down) = (f64::from(raster.width), f64::from(raster.height));
    let mut pixels = |low: f64, high: f64| (between(random, low, high) * 8.0).round() / 8.0;
    Rect {
        x: pixels(-10.0, across / 2.0) / across,
        y: pixels(-8.0, down / 2.0) / down,
        width: pixels(12.0, across) / across,
        height: pixels(12.0, down) / down,
    }
}

const OPERATIONS: usize = 17;

fn operation(index: usize, random: &mut Rng, raster: &Raster) -> Value {
    let (yes, clip, color) = (random.bool(), random_rect(random, raster), Rgba(random.u32(..).to_be_bytes()));
    let mut any = |low, high| between(random, low, high);
    let mut near = |x: f64, y: f64| json!({"x": x + any(-0.2, 0.2), "y": y + any(-0.2, 0.2)});
    let pin = json!({"top_left": near(0., 0.), "top_right": near(1., 0.), "bottom_right": near(1., 1.), "bottom_left": near(0., 1.)});
    let mut each =
        |low, high| json!({"red": any(low, high), "green": any(low, high), "blue": any(low, high)});
    let wheels = json!({"lift": each(-0.2, 0.2), "gamma": each(0.6, 1.3), "gain": each(0.7, 1.3)});
    let softness = any(0.2, 0.6);
    match index {
        0 => {
            json!({"crop": {"left": any(0., 0.4), "top": any(0., 0.4), "right": any(0., 0.4), "bottom": any(0., 0.4)}})
        }
        1 => json!({"flip": {"horizontal": yes, "vertical": !yes || softness > 0.4}}),
        2 => json!({"clip": clip}),
        3 => json!({"rotation_deg": any(-400., 400.), "anchor": {"x": any(0.2, 0.8), "y": any(0.2, 0.8)}}),
        4 => json!({"corner_pin": pin}),
        5 => json!({"corner_radius_px": any(0., 20.)}),
        6 => json!({"border": {"width_px": any(0., 8.), "color": color}, "corner_radius_px": any(0., 12.)}),
        7 => {
            json!({"shadow": {"x_px": any(-9., 9.), "y_px": any(-9., 9.), "blur_px": if yes { any(1., 7.) } else { 0. }, "color": color}})
        }
        8 => json!({"blur_px": if yes { any(0.6, 3.) } else { any(3., 14.) }}),
        9 => {
            json!({"key": {"type": "chroma", "color": if yes { "#20c040" } else { "#1030e0" }, "tolerance": any(0.2, 0.7), "softness": softness, "spill": any(0., 1.)}})
        }
        10 => {
            json!({"key": {"type": "luma", "low": any(0.3, 0.5), "high": any(0.5, 0.7), "softness": softness, "invert": yes}})
        }
        11 => {
            json!({"key": {"type": "difference", "plate_layer": 1, "tolerance": any(0., 0.3), "softness": softness}})
        }
        12 => {
            json!({"grade": {"brightness": any(0.5, 1.5), "contrast": any(0.5, 1.5), "saturation": any(0., 2.), "hue_deg": any(-180., 180.), "invert": yes}})
        }
        13 => {
            json!({"grade": {"levels": {"input_black": any(0., 0.2), "input_white": any(0.7, 1.), "gamma": any(0.5, 1.3), "output_black": any(0., 1.), "output_white": any(0., 1.)}}})
        }
        14 => json!({"grade": wheels}),
        15 => json!({"grade": {"lut_path": "a.cube", "lut_amount": any(0.5, 1.)}}),
        _ => json!({"opacity": any(0., 1.)}),
    }
}

fn random_shot<'a>(
    random: &mut Rng,
    raster: &Raster,
    sources: &'a [Source],
    operations: &[usize],
) -> SceneLayer<&'a Source> {
    let fit = ["contain", "cover", "stretch"][random.usize(..3)];
    let mut look = look(json!({"rect": random_rect(random, raster), "fit": fit}));
    for &index in operations {
        look = patched(&look, operation(index, random, raster)).unwrap();
    }
    let [first, second] = [0; 2].map(|_| &sources[random.usize(..3)]);
    let content = match random.u8(..8) {
        0 => Content::Color(Rgba(random.u32(..).to_be_bytes())),
        1 => Content::Blend { from: first, to: first, progress: random.f64() },
        2 => Content::Keyed {
            fill: Box::new(Content::Picture(first)),
            key: Box::new(Content::Picture(second)),
            is_premultiplied: false,
        },
        _ => Content::Picture(first),
    };
    let table = |size| Table { size, low: [-0.1, 0.0, 0.1], high: [1.0, 0.9, 1.2] };
    let (curve, cube) = [(7, 5), (0, 5), (7, 0)][random.usize(..3)];
    let lut = look.grade.lut_path.as_ref().map(|_| Lut {
        curve: table(curve),
        cube: table(cube),
        entries: &sources[3],
    });
    SceneLayer::Shot(Box::new(Shot { content, look, plate: Some(Content::Picture(second)), lut }))
}

#[test]
fn each_operation_matches_the_reference() {
    for (index, seed) in (0..OPERATIONS).flat_map(|index| (0..8).map(move |seed| (index, seed))) {
        let random = &mut Rng::with_seed(seed * 100 + index as u64);
        let pixel_aspect = if seed % 4 == 3 { (4, 3) } else { (1, 1) };
        let (raster, sources) = (Raster { pixel_aspect, ..raster(67, 38, seed % 2 == 1) }, materials(random));
        let scene = Scene { layers: vec![random_shot(random, &raster, &sources, &[index])] };
        assert_matches(&[scene], &raster, EFFECT, &format!("operation {index}, seed {seed}"));
    }
}

#[test]
fn every_blend_mode_matches_the_reference() {
    let random = &mut Rng::with_seed(1);
    // Black, white and grays are where the formulas have their special cases.
    let mut code = |_, x: usize, y: usize| match (x, y) {
        (..6, _) => [0.0, 255.0, 128.0][y % 3],
        _ => random.choice([0, 255, random.clone().u8(..), 77, 178]).unwrap().into(),
    };
    let [under, top] = [0; 2].map(|_| rgb(48, 24, Alpha::Straight, &mut code));
    for &blend in Blend::ALL {
        let layers = vec![
            SceneLayer::new(Content::Picture(&under), Layer::default()),
            SceneLayer::new(
                Content::Picture(&top),
                Layer {
                    blend,
                    opacity: 0.9,
                    flip: look(json!({"flip": {"vertical": true}})).flip,
                    ..Layer::default()
                },
            ),
        ];
        assert_matches(&[Scene { layers }], &raster(48, 24, false), EFFECT, &format!("{blend:?}"));
    }
}

/// As transitions and mattes make them.
fn random_layer<'a>(
    random: &mut Rng,
    raster: &Raster,
    sources: &'a [Source],
    depth: u32,
) -> SceneLayer<&'a Source> {
    let inner = |random: &mut Rng| random_layer(random, raster, sources, depth - 1);
    match if depth == 0 { 9 } else { random.u8(..9) } {
        0 => {
            let progress = random.f64();
            SceneLayer::Sum(vec![(1.0 - progress, inner(random)), (progress, inner(random))])
        }
        1 => SceneLayer::Stack(vec![inner(random), inner(random)]),
        2 => {
            let direction =
                random.choice([Direction::Left, Direction::Right, Direction::Up, Direction::Down]).unwrap();
            let level = Level::Ramp(random_rect(random, raster), direction);
            inner(random).masked(Mask { level, none_at: 0.7, all_at: 0.4 })
        }
        3 => {
            let level = Level::Of(inner(random), if random.bool() { MatteBy::Luma } else { MatteBy::Alpha });
            let none_at = f64::from(random.bool());
            inner(random).masked(Mask { level, none_at, all_at: 1.0 - none_at })
        }
        4 => {
            let theirs =
                Raster { pixel_aspect: (4, 3), ..crate::rig::raster(random.u32(30..80), 31, random.bool()) };
            let background = random
                .bool()
                .then(|| SceneLayer::new(Content::Color(Rgba([90, 60, 70, 255])), Layer::default()));
            let layers =
                background.into_iter().chain([random_shot(random, &theirs, sources, &[3])]).collect();
            let content = Content::Routed(Routed(Arc::new((Scene { layers }, theirs))));
            SceneLayer::new(content, Layer { rect: random_rect(random, raster), ..Layer::default() })
        }
        _ => {
            let operations: Vec<_> = (0..random.usize(..5)).map(|_| random.usize(..OPERATIONS)).collect();
            let mut layer = random_shot(random, raster, sources, &operations);
            // The modes with no steep places, where rounding would be magnified.
            let modes =
                [Blend::Multiply, Blend::Screen, Blend::Overlay, Blend::Difference, Blend::Luminosity];
            if let (SceneLayer::Shot(shot), 0) = (&mut layer, random.u8(..4)) {
                shot.look.blend = random.choice(modes).unwrap();
            }
            layer
        }
    }
}

#[test]
fn random_scenes_with_effects_match_the_reference() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let first_field = (seed % 5 == 0).then_some(Field::Top);
        let raster =
            Raster { first_field, ..raster(random.u32(30..80), 4 * random.u32(6..11), random.bool()) };
        let sources = materials(random);
        let scene = |_| Scene {
            layers: (0..random.usize(1..8)).map(|_| random_layer(random, &raster, &sources, 2)).collect(),
        };
        let scenes: Vec<_> = raster.fields().into_iter().map(scene).collect();
        assert_matches(&scenes, &raster, MANY_EFFECTS, &format!("seed {seed}"));
    }
}

#[test]
fn a_shaped_fill_and_its_matte_match_the_reference() {
    let random = &mut Rng::with_seed(3);
    let (fill, key) = (
        rgb(40, 20, Alpha::Opaque, |_, _, _| random.u8(..90).into()),
        rgb(20, 10, Alpha::Opaque, |_, x, _| 90.0 + 8.0 * x as f64),
    );
    let content = Content::Keyed {
        fill: Box::new(Content::Picture(&fill)),
        key: Box::new(Content::Picture(&key)),
        is_premultiplied: true,
    };
    let layer = SceneLayer::new(content, Layer::default());
    for (layer, linear) in
        [(layer.clone(), false), (layer.clone(), true), (SceneLayer::Alpha(Box::new(layer)), false)]
    {
        assert_matches(&[Scene { layers: vec![layer] }], &raster(40, 20, linear), EFFECT, "shaped");
    }
}

#[test]
fn no_settings_put_nan_into_the_mix() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (raster, sources) = (raster(33, 18, random.bool()), materials(random));
        let mut wild = || {
            let SceneLayer::Shot(mut shot) =
                random_shot(random, &raster, &sources, &[9 + seed as usize % 3, 15])
            else {
                unreachable!()
            };
            shot.look.blend = *random.choice(Blend::ALL).unwrap();
            // As an overshooting tween would leave them: at the ends of their ranges, and not checked together.
            for mut parameter in shot.look.parameters() {
                let to = random.choice([0.0, 1e-9, 1e-3, 1.0, -1e12, 1e12]).filter(|_| random.u8(..8) == 0);
                to.into_iter().for_each(|to| {
                    parameter.wind_back(lamina_model::settings::ParameterValue::Number(to), 0.0)
                });
            }
            SceneLayer::Shot(shot)
        };
        let scene = Scene { layers: vec![wild(), wild(), wild()] };
        for device in devices() {
            let mix = floats(&render(device, std::slice::from_ref(&scene), &raster, Product::Mix));
            assert!(
                mix.iter()
                    .all(|pixel| pixel.iter().all(|value| value.is_finite())
                        && (-1e-3..1.001).contains(&pixel[3])),
                "seed {seed}"
            );
        }
    }
}

fn draw(picture: &Source, raster: &Raster, fields: Value) -> Vec<Vec<[f64; 4]>> {
    let scene = [Scene { layers: vec![SceneLayer::new(Content::Picture(picture), look(fields))] }];
    devices().iter().map(|device| floats(&render(device, &scene, raster, Product::Mix))).collect()
}

#[test]
fn a_quarter_turn_and_a_flip_leave_pixels_untouched() {
    let random = &mut Rng::with_seed(4);
    let picture = rgb(32, 32, Alpha::Opaque, |_, _, _| random.u8(..).into());
    let code = |x: usize, y: usize| picture.planes.0[1].1[y * 32 + x] / 255.0;
    let raster = raster(32, 32, false);
    for (turned, flipped) in draw(&picture, &raster, json!({"rotation_deg": 90})).iter().zip(draw(
        &picture,
        &raster,
        json!({"flip": {"horizontal": true}}),
    )) {
        for (x, y) in (0..32 * 32).map(|n| (n % 32, n / 32)) {
            assert!(
                (turned[y * 32 + x][1] - code(y, 31 - x)).abs() < 1e-4
                    && (flipped[y * 32 + x][1] - code(31 - x, y)).abs() < 1e-4
            );
        }
    }
}

#[test]
fn a_zone_plate_does_not_alias_however_it_is_shrunk() {
    // Its frequency rises evenly, to half a cycle a pixel at the rim.
    let plate = rgb(512, 512, Alpha::Opaque, |_, x, y| {
        (127.5
            + 127.0
                * (((x as f64 - 255.5).powi(2) + (y as f64 - 255.5).powi(2)) * std::f64::consts::PI / 512.0)
                    .cos())
        .round()
    });
    let (raster, [from, to]) = (raster(512, 512, false), [7.0 / 16.0, 9.0 / 16.0]);
    let rect = json!({"x": from, "y": from, "width": 0.125, "height": 0.125});
    let corner = |x, y| json!({"x": x, "y": y});
    let pin = json!({"top_left": corner(from, from), "top_right": corner(to, from), "bottom_right": corner(to, to), "bottom_left": corner(from, to)});
    for fields in
        [json!({"rect": rect}), json!({"rect": rect, "rotation_deg": 30}), json!({"corner_pin": pin})]
    {
        for mix in draw(&plate, &raster, fields.clone()) {
            // What is left should end 4 pixels out; the filter takes as much again to fall off.
            let is_beyond =
                |n: &usize| (8.0..29.0).contains(&((n % 512) as f64 - 255.5).hypot((n / 512) as f64 - 255.5));
            let worst = (0..512 * 512).filter(is_beyond).map(|n| (mix[n][1] - 0.5).abs()).fold(0.0, f64::max);
            assert!(worst < 0.012, "{fields}: {worst}");
        }
    }
}

#[test]
fn a_slow_move_does_not_shimmer() {
    let line = rgb(24, 24, Alpha::Opaque, |_, x, _| if (11..13).contains(&x) { 200.0 } else { 60.0 });
    let raster = raster(48, 48, false);
    for (size, rotation_deg) in [(0.5, 0), (0.3, 0), (0.5, 20)] {
        let moments = |step: u32| {
            let shift = f64::from(step) / 8.0;
            let rect = json!({"x": 0.25 + shift / 48.0, "y": 0.25, "width": size, "height": size});
            let mix = draw(&line, &raster, json!({"rect": rect, "rotation_deg": rotation_deg})).remove(0);
            let light: f64 = mix.iter().map(|pixel| pixel[1]).sum();
            (
                light,
                mix.iter().enumerate().map(|(n, pixel)| (n % 48) as f64 * pixel[1]).sum::<f64>() / light
                    - shift,
            )
        };
        let (light, center) = moments(0);
        for (their_light, their_center) in (1..8).map(moments) {
            assert!(
                (their_light / light - 1.0).abs() < 0.005 && (their_center - center).abs() < 0.02,
                "{size}, {rotation_deg}: {their_light} for {light}, at {their_center} for {center}"
            );
        }
    }
}

#[test]
fn the_near_edge_of_a_steep_pin_is_sharp() {
    let (white, raster) = (rgb(8, 8, Alpha::Opaque, |_, _, _| 255.0), raster(64, 64, false));
    let pin = json!({"top_left": {"x": 0.4, "y": 0}, "top_right": {"x": 0.6, "y": 0}});
    for mix in draw(&white, &raster, json!({"rect": {"height": 0.75}, "fit": "stretch", "corner_pin": pin})) {
        assert!(mix[46 * 64 + 32][3] > 0.99 && mix[49 * 64 + 32][3] < 0.01);
    }
}
