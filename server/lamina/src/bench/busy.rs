//! A scene with much going on: two full-frame clips in a soft wipe, a full-frame chroma key graded through a LUT,
//! and a turned inset with rounded corners, a border and a shadow.

use anyhow::Context;
use lamina_gpu::{Device, Picture};
use lamina_model::format::Raster;
use lamina_model::lut::Lut;
use lamina_model::scene::{Content, Level, Mask, Scene, SceneLayer, Shot};
use lamina_model::settings::{Direction, Rect, parse};
use serde_json::{Value, json};

use super::check::noise;

const LUT_SIZE: usize = 33;

/// Each `frame` has its own pictures and progress, so that nothing can be kept from the one before.
pub fn scene(device: &Device, raster: &Raster, frame: u64) -> anyhow::Result<Scene<Picture>> {
    let shot = |layer: u64, look: Value, lut| -> anyhow::Result<_> {
        let content = Content::Picture(noise(device, raster, 4 * frame + layer)?);
        Ok(SceneLayer::Shot(Box::new(Shot { content, look: parse(look)?, plate: None, lut })))
    };
    let edge = 0.5 + frame as f64 * 0.01;
    let wiped = |layer, none_at, all_at| -> anyhow::Result<_> {
        let mask = Mask { level: Level::Ramp(Rect::default(), Direction::Right), none_at, all_at };
        Ok((1.0, shot(layer, json!({}), None)?.masked(mask)))
    };
    let keyed = json!({"key": {"type": "chroma"}, "grade": {"contrast": 1.1, "saturation": 1.2, "lut_path": "look.cube"}});
    let inset = json!({
        "rect": {"x": 0.5, "y": 0.1, "width": 0.4, "height": 0.4}, "rotation_deg": 10 + frame, "corner_radius_px": 24,
        "border": {"width_px": 6}, "shadow": {"x_px": 12, "y_px": 12, "blur_px": 12},
    });
    let layers = vec![
        SceneLayer::Sum(vec![wiped(0, edge - 0.1, edge)?, wiped(1, edge, edge - 0.1)?]),
        shot(2, keyed, Some(lut(device)?))?,
        shot(3, inset, None)?,
    ];
    Ok(Scene { layers })
}

fn lut(device: &Device) -> anyhow::Result<Lut<Picture>> {
    let level = |index: usize| ((index % LUT_SIZE) as f64 / (LUT_SIZE - 1) as f64).powf(0.9);
    let entry =
        |n: usize| format!("{} {} {}\n", level(n), level(n / LUT_SIZE), level(n / LUT_SIZE / LUT_SIZE));
    let entries: String = (0..LUT_SIZE.pow(3)).map(entry).collect();
    device.lut(Lut::parse(&format!("LUT_3D_SIZE {LUT_SIZE}\n{entries}"))?).context("the LUT")
}
