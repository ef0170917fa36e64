//! A drawing of tiles, beside the one picture that they add up to.

use fastrand::Rng;
use lamina_gpu::Product;
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};
use lamina_model::scene::{Content, Drawing, Scene, SceneLayer, Tile};
use lamina_model::settings::{Flip, Layer};
use lamina_tests::reference;

use crate::rig::{devices, floats, raster, render, source};

#[test]
fn tiles_land_in_their_places_and_are_cut_off_at_its_edge() {
    for seed in 0..20 {
        let (random, raster) = (&mut Rng::with_seed(seed), raster(48, 20, seed % 2 == 0));
        let (at, size) = ([random.i32(-9..40), random.i32(-5..15)], [random.u32(10..30), random.u32(6..12)]);
        let format = |width, height| PictureFormat {
            alpha: Alpha::Straight,
            ..PictureFormat::new(width, height, Components::Rgb, Samples::Bits(8))
        };
        let code = |plane: usize, x: i32, y: i32| {
            let is_inside = (0..size[0] as i32).contains(&x) && (0..size[1] as i32).contains(&y);
            if is_inside { f64::from(16 + (x * 37 + y * 11 + plane as i32 * 71) % 200) } else { 0.0 }
        };
        let part = source(format(size[0], size[1]), |plane, x, y| code(plane, x as i32, y as i32));
        let whole = source(format(48, 20), |plane, x, y| code(plane, x as i32 - at[0], y as i32 - at[1]));
        let look =
            Layer { flip: Flip { horizontal: random.bool(), vertical: random.bool() }, ..Layer::default() };
        let scenes = |content| [Scene { layers: vec![SceneLayer::new(content, look.clone())] }];
        let expected = reference::mix(&scenes(Content::Picture(&whole)), &raster);
        let drawing =
            Drawing::of([48, 20], None, [0.25, 0.75].map(|weight| Tile { picture: &part, at, weight }))
                .unwrap();
        for device in devices() {
            let found = floats(&render(device, &scenes(drawing.clone()), &raster, Product::Mix));
            assert!(
                found
                    .iter()
                    .flatten()
                    .zip(expected.iter().flatten())
                    .all(|(found, expected)| (found - expected).abs() < 1e-3),
                "seed {seed}"
            );
        }
    }
}
