//! Pictures made along the motion of two others that are already on the device, and packed there.

use lamina_gpu::{Compositor, Device, Product};
use lamina_model::encoding::Packing;
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Channel, Layer, parse};
use serde_json::json;

use super::{Report, Size, mix};

/// More than the device remembers, so that each frame's flow is found afresh.
const PICTURES: usize = 16;

pub fn run(device: &Device, sizes: &[Size], report: &mut Report) -> anyhow::Result<()> {
    device.build_motion_kernels()?;
    report.line("size   ms a frame, with a new flow for each")?;
    for &size in sizes {
        let raster = parse::<Channel>(json!({"format": size.format()}))?.raster();
        let format = raster.packed();
        // Ripples that pan, and whose lower half goes the other way.
        let picture = |number: usize| {
            device.picture(format, |bytes| {
                for plane in format.planes() {
                    for y in 0..plane.height {
                        let shift = number as f32 * if y < plane.height / 2 { 3.0 } else { -2.0 };
                        let ripple = |x: f32| {
                            (x * 0.05 + (y as f32 * 0.04).sin() * 3.0).sin()
                                + (x * 0.21 - y as f32 * 0.17).sin()
                        };
                        (0..)
                            .zip(&mut bytes[plane.row(y)])
                            .for_each(|(x, code)| *code = (128.0 + 30.0 * ripple(x as f32 + shift)) as u8);
                    }
                }
            })
        };
        let pictures = (0..PICTURES).map(picture).collect::<Result<Vec<_>, _>>()?;
        let (mut compositor, mut pairs) = (Compositor::new(device)?, pictures.windows(2).cycle());
        let ms = mix::time(device, &mut || {
            let pair = pairs.next().expect("they never end");
            let content = Content::Moving { from: pair[0].clone(), to: pair[1].clone(), progress: 0.5 };
            let scene = Scene { layers: vec![SceneLayer::new(content, Layer::default())] };
            compositor.render(&[scene], &raster, Product::Packed(&[Packing::plain(&raster)]))
        })?;
        report.line(format!("{:7}{ms:10.3}", size.name()))?;
        report.row("motion", json!({"size": size, "lamina_ms": ms}));
    }
    Ok(())
}
