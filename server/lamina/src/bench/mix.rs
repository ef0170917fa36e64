//! The server's own compositor beside the multi-pass baseline, on the same pictures.
//!
//! Both mix 8-bit 4:2:0 layers that are already on the device, and pack the result there. Transfers and builds are
//! left out. The time is wall time, so it includes the driver's work.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Context;
use lamina_gpu::{Baseline, Compositor, Device, Picture, Product, Rendering};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Channel, Layer, parse};
use serde_json::json;

use super::studio::Layout;
use super::{Report, Size, busy, check};

/// Deep enough that the device never waits for the host to notice a finished frame.
const IN_FLIGHT: usize = 16;
const RUNS: usize = 3;
const RUN_FOR: Duration = Duration::from_millis(300);
const WALL_LAYERS: usize = 16;

pub fn run(
    device: &Device,
    (sizes, counts): (&[Size], &[usize]),
    has_baseline: bool,
    report: &mut Report,
) -> anyhow::Result<()> {
    report.line("size   scene  layers  blend    Lamina ms  baseline ms  speedup")?;
    for &size in sizes {
        let stacks = counts.iter().map(|&layers| ("stack", Some(Layout::Stack), layers));
        for (scene, layout, layers) in
            stacks.chain([("wall", Some(Layout::Wall), WALL_LAYERS), ("busy", None, 4)])
        {
            for blend in ["gamma", "linear"] {
                let raster =
                    parse::<Channel>(json!({"format": size.format(), "blend_space": blend}))?.raster();
                let (lamina_ms, baseline_ms) = match layout {
                    Some(layout) => compare(device, &raster, (layout, layers), has_baseline)?,
                    None => (time_busy_scene(device, &raster)?, None),
                };
                let speedup = baseline_ms.map(|baseline_ms| baseline_ms / lamina_ms);
                let versus = baseline_ms.zip(speedup).map(|(ms, times)| format!("{ms:13.3}{times:8.1}x"));
                let versus = versus.unwrap_or_default();
                report.line(format!(
                    "{:7}{scene:7}{layers:6}  {blend:7}{lamina_ms:11.3}{versus}",
                    size.name()
                ))?;
                let row = json!({
                    "size": size, "scene": scene, "layers": layers, "blend_space": blend,
                    "lamina_ms": lamina_ms, "baseline_ms": baseline_ms, "speedup": speedup,
                });
                report.row("mix", row);
            }
        }
    }
    Ok(())
}

/// Milliseconds a frame, for Lamina and, if its images fit the device, for the baseline.
fn compare(
    device: &Device,
    raster: &Raster,
    (layout, layers): (Layout, usize),
    has_baseline: bool,
) -> anyhow::Result<(f64, Option<f64>)> {
    let looks =
        (0..layers).map(|layer| parse(layout.place(layer, layers))).collect::<Result<Vec<Layer>, _>>()?;
    let picture = |layer: usize| match layout {
        Layout::Stack => check::noise(device, raster, layer as u64),
        _ => check::ramp(device, raster, layer as u64),
    };
    // A picture that was scaled for the frame before is not scaled again, so a wall has two sets that take turns.
    let sets = if layout == Layout::Stack { 1 } else { 2 };
    let pictures = (0..sets * layers).map(picture).collect::<Result<Vec<Picture>, _>>()?;
    let sets: Vec<Vec<_>> =
        pictures.chunks(layers).map(|set| set.iter().cloned().zip(looks.clone()).collect()).collect();

    let checked_time = |render: &mut dyn FnMut(usize) -> Result<Rendering, lamina_gpu::Error>| {
        let mut in_turn = (0..sets.len()).cycle();
        let mut render = || render(in_turn.next().expect("they never end"));
        check::compare(&render()?.finish()?.pictures[0], &sets[0], raster.linear_blend)?;
        time(device, &mut render)
    };
    let layer =
        |(picture, look): &(Picture, Layer)| SceneLayer::new(Content::Picture(picture.clone()), look.clone());
    let scenes: Vec<_> = sets.iter().map(|set| [Scene { layers: set.iter().map(layer).collect() }]).collect();
    let (mut compositor, packings) = (Compositor::new(device)?, [Packing::plain(raster)]);
    let lamina_ms =
        checked_time(&mut |set| compositor.render(&scenes[set], raster, Product::Packed(&packings)))
            .context("Lamina's mix")?;
    if !has_baseline || !Baseline::can_mix(device, raster, layers) {
        return Ok((lamina_ms, None));
    }
    let baseline = Baseline::new(device, raster, layers)?;
    Ok((lamina_ms, Some(checked_time(&mut |set| baseline.render(&sets[set])).context("the baseline's mix")?)))
}

fn time_busy_scene(device: &Device, raster: &Raster) -> anyhow::Result<f64> {
    let scenes = [[busy::scene(device, raster, 0)?], [busy::scene(device, raster, 1)?]];
    let (mut compositor, mut in_turn) = (Compositor::new(device)?, scenes.iter().cycle());
    time(device, &mut || {
        compositor.render(
            in_turn.next().expect("they never end"),
            raster,
            Product::Packed(&[Packing::plain(raster)]),
        )
    })
}

/// The median of a few runs, once the pool has all the buffers that they need.
pub fn time(
    device: &Device,
    render: &mut dyn FnMut() -> Result<Rendering, lamina_gpu::Error>,
) -> anyhow::Result<f64> {
    let mut run = |frames: usize| {
        let (began, mut in_flight) = (Instant::now(), VecDeque::new());
        for _ in 0..frames {
            in_flight.push_back(render()?);
            if in_flight.len() > IN_FLIGHT {
                in_flight.pop_front().map_or(Ok(()), Rendering::discard)?;
            }
        }
        in_flight.into_iter().try_for_each(Rendering::discard).map(|()| began.elapsed() / frames as u32)
    };
    let mut frame_time = run(1)?;
    let (mut times, mut pooled) = (Vec::new(), 0);
    // A frame that takes seconds is steady enough as it is.
    while times.len() < RUNS && frame_time < RUN_FOR * 3 {
        frame_time = run(RUN_FOR.div_duration_f64(frame_time).ceil() as usize)?;
        let memory = device.memory_use();
        if memory.in_use + memory.spare > pooled {
            pooled = memory.in_use + memory.spare;
        } else {
            times.push(frame_time);
        }
    }
    times.sort();
    Ok(times.get(RUNS / 2).unwrap_or(&frame_time).as_secs_f64() * 1e3)
}
