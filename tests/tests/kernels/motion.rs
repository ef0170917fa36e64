//! Pictures between two, along their motion.

use fastrand::Rng;
use lamina_gpu::Product;
use lamina_model::picture::{Components, PictureFormat, Samples};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::Layer;
use lamina_tests::reference::{self, Source};

use crate::rig::{devices, floats, random_format, raster, render, source};

/// Waves of many lengths, moved by so many pixels.
fn waves(format: PictureFormat, seed: u64, [across, down]: [f64; 2]) -> Source {
    let random = &mut Rng::with_seed(seed);
    let waves = [0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 0.8, 1.0]
        .map(|rate| (rate, (random.f64() * 6.3).sin_cos(), random.f64() * 6.3));
    source(format, |plane, x, y| {
        let (steps, is_chroma) =
            (format.subsampling(plane), matches!(plane, 1 | 2) && format.components.is_ycbcr());
        let (x, y) = ((x as u32 * steps.0) as f64 - across, (y as u32 * steps.1) as f64 - down);
        let sum: f64 = waves
            .iter()
            .map(|(rate, (sin, cos), phase)| (rate * (x * cos + y * sin) + phase + plane as f64).sin())
            .sum();
        ((0.5 + sum * if is_chroma { 0.01 } else { 0.06 }) * format.alpha_span()).round()
    })
}

/// The RMS of the difference between each device's mix and the reference's, in 8-bit codes.
fn errors(found: Content<&Source>, expected: Content<&Source>, format: PictureFormat) -> Vec<f64> {
    let raster = raster(format.width, format.height, false);
    let [found, expected] =
        [found, expected].map(|content| [Scene { layers: vec![SceneLayer::new(content, Layer::default())] }]);
    let expected = reference::mix(&expected, &raster).concat();
    let error = |device| {
        let found = floats(&render(device, &found, &raster, Product::Mix)).concat();
        255.0
            * (found.iter().zip(&expected).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / found.len() as f64)
                .sqrt()
    };
    devices().iter().map(error).collect()
}

#[test]
fn every_format_matches_the_reference() {
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        let format = PictureFormat { pixel_aspect: 1.0, ..random_format(random) };
        let [from, to] = [[0.0; 2], [random.f64() * 6.0 - 3.0, random.f64() * 4.0 - 2.0]]
            .map(|by| waves(format, seed, by));
        let moving = Content::Moving { from: &from, to: &to, progress: 0.1 + 0.8 * random.f64() };
        // Where two vectors are equally good, rounding may choose either.
        let errors = errors(moving.clone(), moving, format);
        assert!(errors.iter().all(|&error| error < 0.2), "seed {seed}, {format:?}: {errors:?}");
    }
}

#[test]
fn a_pan_is_followed_and_a_cut_is_blended() {
    let format = PictureFormat::new(128, 72, Components::YCbCr420, Samples::Bits(8));
    let [from, between, to] = [0.0, 0.25, 1.0].map(|share| waves(format, 1, [8.0 * share, -4.0 * share]));
    let [moved, blended] = [
        Content::Moving { from: &from, to: &to, progress: 0.25 },
        Content::Blend { from: &from, to: &to, progress: 0.25 },
    ]
    .map(|content| errors(content, Content::Picture(&between), format));
    assert!(
        moved.iter().zip(&blended).all(|(moved, blended)| *moved < blended / 10.0),
        "{moved:?} and {blended:?}"
    );

    let other = crate::rig::noise(format, &mut Rng::with_seed(2));
    let cut = errors(
        Content::Moving { from: &from, to: &other, progress: 0.5 },
        Content::Blend { from: &from, to: &other, progress: 0.5 },
        format,
    );
    assert!(cut.iter().all(|&error| error < 1.0), "{cut:?}");
}
