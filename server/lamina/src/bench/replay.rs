//! From the request for a replay until its first frame has been made, while the camera is being recorded.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use lamina_edits::{Condition, parse_edit};
use lamina_model::settings::Fields;
use serde_json::{Map, json};

use super::Report;
use super::studio::{Layout, Studio};

const RECORD_FIRST: Duration = Duration::from_secs(5);
/// No multiple of a frame, so that requests come at every phase of the tick.
const BETWEEN_REQUESTS: Duration = Duration::from_millis(487);

pub fn run(studio: &Studio, report: &mut Report) -> anyhow::Result<()> {
    let camera =
        json!({"layers": studio.layers(Layout::Wall, 0, 1)?, "outputs": {"kept": {"type": "replay"}}});
    let (camera, program) = (studio.channel("camera", camera)?, studio.channel("program", json!({}))?);
    thread::sleep(RECORD_FIRST);
    let mut delays = Vec::new();
    for count in 0..2 * studio.seconds {
        // At each distance from a key frame.
        let source =
            json!({"type": "replay", "channel": "camera", "back_s": 2.0 + count as f64 % 10.0 * 0.13});
        let (body, began) = (Fields(Map::from_iter([("source".into(), source)])), Instant::now());
        program.edit(lamina_edits::Request::new(
            parse_edit("PUT", &["layers", "1"], body)?,
            Condition::default(),
        ))?;
        let status = program.layer(1)?.status;
        while program.report()?.status.frame <= status.applied_frame {
            thread::sleep(Duration::from_millis(1));
        }
        delays.push(began.elapsed().as_secs_f64() * 1e3);
        let starved = program.layer(1)?.status.source.starved_frames;
        ensure!(
            starved == Some(0),
            "a replay began before its picture was there; is it too slow for real time?"
        );
        thread::sleep(BETWEEN_REQUESTS);
    }
    studio.close(&program).and(studio.close(&camera))?;
    delays.sort_by(f64::total_cmp);
    let (median, worst) = (delays[delays.len() / 2], delays[delays.len() - 1]);
    report.line("size   median ms  worst ms")?;
    report.line(format!("{:7}{median:9.1}{worst:10.1}", studio.size.name()))?;
    report.row("replay", json!({"size": studio.size, "median_ms": median, "worst_ms": worst}));
    Ok(())
}
