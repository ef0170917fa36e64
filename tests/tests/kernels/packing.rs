//! What outputs make of the mix besides the channel's own 4:2:0.

use fastrand::Rng;
use lamina_gpu::Product;
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::picture::{Components, Field};
use lamina_model::settings::Picture;
use lamina_tests::reference;

use crate::random_scenes;
use crate::rig::{codes, devices, noise, random_format, raster, render};

#[test]
fn every_chroma_depth_and_part_matches_the_reference() {
    use {Components::*, Picture::*};
    let parts = [OverBlack, Fill, Key].into_iter();
    let cases = parts.flat_map(|part| [YCbCr420, YCbCr422, YCbCr444].map(|components| (part, components)));
    for (seed, (picture, components)) in
        cases.chain([(WithAlpha, YCbCr422), (WithAlpha, YCbCr444)]).cycle().take(40).enumerate()
    {
        let random = &mut Rng::with_seed(seed as u64);
        let first_field = random.choice([None, None, Some(Field::Top), Some(Field::Bottom)]).unwrap();
        let channel = Raster { first_field, ..raster(random.u32(1..40) * 2, 20, false) };
        let sources: Vec<_> = (0..2).map(|_| noise(random_format(random), random)).collect();
        let scenes = random_scenes(random, &channel, &sources, 3);
        let raster = Raster { depth: random.choice([8, 10]).unwrap(), ..channel };
        let packing = Packing { raster, components, picture, stays_on: None };
        let expected = reference::pack(&reference::mix(&scenes, &channel), &channel, &packing);
        for device in devices() {
            let found = codes(&render(device, &scenes, &channel, Product::Packed(&[packing])));
            assert!(found.iter().map(Vec::len).eq(expected.iter().map(Vec::len)));
            // Straight color means nothing where there is nothing.
            let is_seen = |n: usize| expected.get(3).is_none_or(|alpha| alpha[n] > 40.0);
            for (found, expected) in found.iter().zip(&expected) {
                let errors = (0..found.len()).filter(|&n| is_seen(n)).map(|n| (found[n] - expected[n]).abs());
                let peak = errors.fold(0.0, f64::max);
                assert!(peak < 1.5, "seed {seed}, {picture:?} {components:?}: off by {peak}");
            }
        }
    }
}
