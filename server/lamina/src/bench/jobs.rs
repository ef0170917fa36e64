//! Whole jobs on the manual clock, which runs as fast as it can and drops nothing.
//!
//! Those without an encoder are timed once they are under way. Insets are timed from opening the files until the
//! recording is complete.

use std::time::Instant;

use anyhow::ensure;
use lamina_model::status::LayerState;
use serde::Serialize;
use serde_json::json;

use super::studio::{Layout, Paths, RATE, Studio, quick_h264, resident_mb, step};
use super::{Report, Size};

/// More than the sources have decoded ahead.
const RUN_UP: u64 = 25;
const RECORDING: &str = "out.ts";

#[derive(Serialize)]
struct Row {
    case: Layout,
    size: Size,
    layers: usize,
    frames: u64,
    fps: f64,
    memory_mb: u64,
    decoding: Paths,
}

pub fn run(
    studio: &Studio,
    layout: Layout,
    (counts, runs): (&[usize], u8),
    report: &mut Report,
) -> anyhow::Result<()> {
    report.line("size   layers  frames       fps  memory MB  decoding")?;
    for &layers in counts {
        let mut runs = (0..runs).map(|_| run_once(studio, layout, layers)).collect::<Result<Vec<_>, _>>()?;
        // Later runs find the memory of earlier ones in the pools.
        let memory_mb = runs[0].memory_mb;
        runs.sort_by(|a, b| a.fps.total_cmp(&b.fps));
        let row = Row { memory_mb, ..runs.remove(runs.len() / 2) };
        let Row { frames, fps, decoding, .. } = &row;
        report.line(format!(
            "{:7}{layers:6}{frames:8}{fps:10.1}{memory_mb:11}  {decoding}",
            studio.size.name()
        ))?;
        report.row("jobs", row);
    }
    Ok(())
}

fn run_once(studio: &Studio, layout: Layout, layers: usize) -> anyhow::Result<Row> {
    let mut document = json!({"clock": "manual", "layers": studio.layers(layout, 0, layers)?});
    let (frames, records) = (studio.seconds * RATE, layout == Layout::Insets);
    if records {
        document["outputs"] =
            json!({"out": {"type": "file", "path": RECORDING, "overwrite": true, "video": quick_h264()}});
    }
    let mut began = Instant::now();
    let channel = studio.channel("bench", document)?;
    if !records {
        step(&channel, RUN_UP)?;
        began = Instant::now();
    }
    step(&channel, frames)?;
    let (mut took, made, memory_mb) = (began.elapsed(), channel.report()?, resident_mb()?);
    studio.close(&channel)?;
    if records {
        took = began.elapsed();
        let recorded = studio.read_pictures(RECORDING, drop)?.len() as u64;
        ensure!(recorded == frames, "the recording has {recorded} frames of {frames}");
    }
    let plays_on = made.layers.values().all(|layer| layer.status.source.state == LayerState::Playing);
    ensure!(plays_on, "the clip is shorter than {} s; give a longer one, or fewer --seconds", studio.seconds);
    let is_whole = made.layers.values().all(|layer| layer.status.source.starved_frames == Some(0));
    ensure!(is_whole && made.status.late_frames == 0, "frames were repeated");
    let (fps, decoding) = (frames as f64 / took.as_secs_f64(), Paths::of([&made])?);
    Ok(Row { case: layout, size: studio.size, layers, frames, fps, memory_mb, decoding })
}
