//! `lamina bench`: the server's own compositor beside the multi-pass baseline, on the same pictures.
//!
//! Both mix full-screen, half-transparent 8-bit 4:2:0 layers that are already on the device, and pack the
//! result there. Transfers and builds are left out. The time is wall time, so it includes the driver's work.

mod busy;
mod check;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{Args, ValueEnum};
use lamina_gpu::{Baseline, Compositor, Device, Picture, Product, Rendering};
use lamina_model::encoding::Packing;
use lamina_model::format::{Format, Raster};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{BlendSpace, Channel, Layer};
use serde::Serialize;

const OPACITY: f64 = 0.5;
/// Deep enough that the device never waits for the host to notice a finished frame.
const IN_FLIGHT: usize = 16;
const RUNS: usize = 3;
const RUN_FOR: Duration = Duration::from_millis(300);

#[derive(Args)]
pub struct Options {
    /// auto, gpu, cpu, or part of a device's name
    #[arg(long, env = "LAMINA_DEVICE", default_value = "auto")]
    device: String,
    /// Numbers of layers
    #[arg(long, value_delimiter = ',', default_value = "2,8,32", value_parser = clap::value_parser!(u8).range(1..=64))]
    layers: Vec<u8>,
    /// Picture sizes
    #[arg(long, value_delimiter = ',', default_value = "1080p,2160p")]
    size: Vec<Size>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Serialize, ValueEnum)]
enum Size {
    #[value(name = "720p")]
    #[serde(rename = "720p")]
    Hd,
    #[value(name = "1080p")]
    #[serde(rename = "1080p")]
    FullHd,
    #[value(name = "2160p")]
    #[serde(rename = "2160p")]
    UltraHd,
}

#[derive(Serialize)]
struct Row {
    size: Size,
    layers: usize,
    blend_space: BlendSpace,
    lamina_ms: f64,
    /// `None` if its images do not fit the device.
    baseline_ms: Option<f64>,
    speedup: Option<f64>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let info = lamina_gpu::choose(&lamina_gpu::devices(), &options.device)?;
    let device = Device::open(info.clone(), &lamina_gpu::Options::default())?;
    // With --json, the table shows progress on stderr.
    let mut table: Box<dyn Write> =
        if options.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    writeln!(table, "{} ({}), driver {}", info.name, info.kind.name(), info.driver)?;
    writeln!(table, "size   layers  blend    Lamina ms  baseline ms  speedup")?;
    let (mut rows, mut busy_rows) = (Vec::new(), Vec::new());
    for &size in &options.size {
        let name = size.to_possible_value().expect("none is hidden").get_name().to_owned();
        let format = Format::named(&format!("{name}50")).expect("a standard name");
        let spaces = [(BlendSpace::Gamma, "gamma"), (BlendSpace::Linear, "linear")].map(|(space, name)| {
            (
                space,
                name,
                Channel { format: format.clone(), blend_space: Some(space), ..Channel::default() }.raster(),
            )
        });
        for layers in options.layers.iter().map(|&layers| usize::from(layers)) {
            for (blend_space, blend, raster) in spaces {
                let (lamina_ms, baseline_ms) = compare(&device, &raster, layers)?;
                let speedup = baseline_ms.map(|baseline_ms| baseline_ms / lamina_ms);
                let versus = baseline_ms
                    .zip(speedup)
                    .map_or("    no memory".into(), |(ms, times)| format!("{ms:13.3}{times:8.1}x"));
                writeln!(table, "{name:7}{layers:6}  {blend:7}{lamina_ms:11.3}{versus}")?;
                rows.push(Row { size, layers, blend_space, lamina_ms, baseline_ms, speedup });
            }
        }
        for (blend_space, blend, raster) in spaces {
            let lamina_ms = time_busy_scene(&device, &raster)?;
            writeln!(table, "{name:7}  busy  {blend:7}{lamina_ms:11.3}")?;
            busy_rows
                .push(serde_json::json!({"size": size, "blend_space": blend_space, "lamina_ms": lamina_ms}));
        }
    }
    if options.json {
        let device = serde_json::json!({"name": info.name, "kind": info.kind.name(), "driver": info.driver});
        writeln!(
            io::stdout(),
            "{:#}",
            serde_json::json!({"device": device, "mix": rows, "busy": busy_rows})
        )?;
    }
    Ok(())
}

/// Milliseconds a frame, for Lamina and for the baseline.
fn compare(device: &Device, raster: &Raster, layers: usize) -> anyhow::Result<(f64, Option<f64>)> {
    let pictures = (0..layers as u64)
        .map(|seed| check::noise(device, raster, seed))
        .collect::<Result<Vec<Picture>, _>>()?;
    let layer = |picture: &Picture| {
        SceneLayer::new(Content::Picture(picture.clone()), Layer { opacity: OPACITY, ..Layer::default() })
    };
    let scenes = [Scene { layers: pictures.iter().map(layer).collect() }];
    let checked_time = |render: &mut dyn FnMut() -> Result<Rendering, lamina_gpu::Error>| {
        check::compare(&render()?.finish()?.pictures[0], &pictures, OPACITY, raster.linear_blend)?;
        time(render)
    };

    let mut compositor = Compositor::new(device)?;
    let lamina_ms =
        checked_time(&mut || compositor.render(&scenes, raster, Product::Packed(&[Packing::plain(raster)])))
            .context("Lamina's mix")?;
    if Baseline::memory_bytes(raster, layers) > device.info().memory_bytes / 2 {
        return Ok((lamina_ms, None));
    }
    let baseline = Baseline::new(device, raster, layers)?;
    Ok((
        lamina_ms,
        Some(checked_time(&mut || baseline.render(&pictures, OPACITY as f32)).context("the baseline's mix")?),
    ))
}

fn time_busy_scene(device: &Device, raster: &Raster) -> anyhow::Result<f64> {
    let scenes = [[busy::scene(device, raster, 0)?], [busy::scene(device, raster, 1)?]];
    let (mut compositor, mut in_turn) = (Compositor::new(device)?, scenes.iter().cycle());
    time(&mut || {
        compositor.render(
            in_turn.next().expect("they never end"),
            raster,
            Product::Packed(&[Packing::plain(raster)]),
        )
    })
}

/// The median of a few runs, after one to warm up.
fn time(render: &mut dyn FnMut() -> Result<Rendering, lamina_gpu::Error>) -> anyhow::Result<f64> {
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
    let mut times = Vec::new();
    // A frame that takes seconds is steady enough as it is.
    while times.len() <= RUNS && frame_time < RUN_FOR * 3 {
        frame_time = run(RUN_FOR.div_duration_f64(frame_time).ceil() as usize)?;
        times.push(frame_time);
    }
    times.get_mut(1..).unwrap_or_default().sort();
    Ok(times.get(1 + RUNS / 2).unwrap_or(&frame_time).as_secs_f64() * 1e3)
}
