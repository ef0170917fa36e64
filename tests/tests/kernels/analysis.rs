//! What the alarms see of a picture.

use fastrand::Rng;
use lamina_gpu::{Analyzer, Product};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::Layer;

use crate::rig::{codes, devices, noise, raster, render};

#[test]
fn each_cell_has_the_mean_luma_and_difference_of_its_samples() {
    for (width, height, depth) in [(34, 20, 8), (642, 362, 8), (130, 74, 10)] {
        let (random, raster) = (
            &mut Rng::with_seed(width as u64),
            Raster { depth, ..raster(width as u32, height as u32, false) },
        );
        let sources = [(); 2].map(|()| noise(raster.packed(), random));
        for device in devices() {
            let [now, before] = sources.each_ref().map(|source| {
                let scene =
                    Scene { layers: vec![SceneLayer::new(Content::Picture(source), Layer::default())] };
                render(device, &[scene], &raster, Product::Packed(&[Packing::plain(&raster)]))
            });
            let cells = Analyzer::new(device).unwrap().begin(&now, &before).unwrap().finish().unwrap();
            let level = |code: &f64| (code / if depth == 10 { 4.0 } else { 1.0 } - 16.0) / 219.0;
            let [now, before] =
                [&now, &before].map(|picture| codes(picture)[0].iter().map(level).collect::<Vec<_>>());
            let mut expected = vec![[0.0; 2]; 64 * 36];
            for (x, y) in (0..512).flat_map(|x| (0..288).map(move |y| (x, y))) {
                let (pixel, cell) =
                    (y * height / 288 * width + x * width / 512, &mut expected[y / 8 * 64 + x / 8]);
                *cell = [cell[0] + now[pixel] / 64.0, cell[1] + (now[pixel] - before[pixel]).abs() / 64.0];
            }
            assert_eq!(cells.len(), expected.len());
            for (cell, [luma, difference]) in cells.iter().zip(expected) {
                assert!(
                    (f64::from(cell.luma) - luma).abs() + (f64::from(cell.difference) - difference).abs()
                        < 1e-5,
                    "{width}: {cell:?}"
                );
            }
        }
    }
}
