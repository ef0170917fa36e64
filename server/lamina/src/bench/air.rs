//! Channels in real time: each a wall of looping files or a list of spots, encoded and sent to a socket of the benchmark's own.

use std::net::UdpSocket;
use std::thread;
use std::time::{Duration, Instant};

use lamina_model::status::ChannelReport;
use serde::Serialize;
use serde_json::json;

use super::studio::{Layout, Paths, Studio, cpu_seconds, quick_h264, resident_mb};
use super::{Report, Size};

const HEADING: &str = "format  channels  layers  seconds  late    held    shed  cores  memory MB  decoding";
/// So that a search stops a run soon after its first fault.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Until the server no longer takes its cores for busy with making the clip, or with the run before.
const REST: Duration = Duration::from_secs(3);
/// The search ends here, and when it is this close.
const MOST_LAYERS: usize = 256;
const PRECISION: usize = 16;

#[derive(Serialize)]
struct Row {
    size: Size,
    channels: usize,
    layers: usize,
    /// A search stops each run at its first fault.
    seconds: f64,
    #[serde(flatten)]
    faults: Faults,
    cores: f64,
    memory_mb: u64,
    decoding: Paths,
}

pub fn run(studio: &Studio, channels: usize, counts: &[usize], report: &mut Report) -> anyhow::Result<()> {
    report.line(HEADING)?;
    for &layers in counts {
        report.has_failed |= !holds(studio, (channels, layers), false, report)?;
    }
    Ok(())
}

pub fn capacity(studio: &Studio, counts: &[usize], report: &mut Report) -> anyhow::Result<()> {
    report.line(HEADING)?;
    let (mut most_layers, mut found) = (MOST_LAYERS, Vec::new());
    if !studio.has_spots {
        most_layers = search(MOST_LAYERS, |layers| holds(studio, (1, layers), true, report))?;
        found.push((1, most_layers));
    }
    for &layers in counts {
        if layers > most_layers {
            report.line(format!(
                "No channel of {layers} layers holds; give fewer with --layers to search for channels."
            ))?;
            continue;
        }
        found.push((
            search(MOST_LAYERS / layers, |channels| holds(studio, (channels, layers), true, report))?,
            layers,
        ));
    }
    found.dedup();
    for (channels, layers) in found {
        report.line(format!(
            "This machine holds {channels} channel(s) of {layers} layer(s) at {}.",
            format_name(studio)
        ))?;
        report.row("capacity", json!({"size": studio.size, "channels": channels, "layers": layers}));
    }
    Ok(())
}

/// The most that holds: by doubling until one fails, and then by halving the gap.
fn search(most: usize, mut holds: impl FnMut(usize) -> anyhow::Result<bool>) -> anyhow::Result<usize> {
    let (mut good, mut bad) = (0, most + 1);
    while bad - good > (good / PRECISION).max(1) {
        let next = if bad > most { (2 * good).clamp(1, most) } else { good.midpoint(bad) };
        *if holds(next)? { &mut good } else { &mut bad } = next;
    }
    Ok(good)
}

fn format_name(studio: &Studio) -> String {
    if studio.has_spots { studio.size.interlaced_format().into() } else { studio.size.name() + "50" }
}

fn holds(
    studio: &Studio,
    (channels, layers): (usize, usize),
    stops_at_fault: bool,
    report: &mut Report,
) -> anyhow::Result<bool> {
    thread::sleep(REST);
    // No two outputs may send to one address.
    let sinks = (0..channels).map(|_| UdpSocket::bind("127.0.0.1:0")).collect::<Result<Vec<_>, _>>()?;
    let mut on_air = Vec::new();
    for (channel, sink) in sinks.iter().enumerate() {
        let mut document = match studio.has_spots {
            true => json!({"format": studio.size.interlaced_format(), "layers": studio.spots(channel)?}),
            false => json!({"layers": studio.layers(Layout::Wall, channel * layers, layers)?}),
        };
        let url = format!("udp://{}", sink.local_addr()?);
        document["outputs"] = json!({"out": {"type": "stream", "url": url, "video": quick_h264()}});
        on_air.push(studio.channel(&channel.to_string(), document)?);
    }
    let (began, used, mut faults, mut reports) =
        (Instant::now(), cpu_seconds()?, Faults::default(), Vec::new());
    while began.elapsed().as_secs() < studio.seconds && (faults.are_none() || !stops_at_fault) {
        thread::sleep(LOOK_EVERY);
        reports = on_air.iter().map(|channel| channel.report()).collect::<Result<_, _>>()?;
        faults.read(&reports);
    }
    let seconds = began.elapsed().as_secs_f64();
    let cores = (cpu_seconds()? - used) / seconds;
    let (memory_mb, decoding, size) = (resident_mb()?, Paths::of(&reports)?, studio.size);
    on_air.iter().try_for_each(|channel| studio.close(channel))?;

    let Faults { late_frames, starved_frames, dropped_frames } = faults;
    let counts =
        format!("{channels:8}{layers:8}{seconds:9.0}{late_frames:6}{starved_frames:8}{dropped_frames:8}");
    report.line(format!("{:8}{counts}{cores:7.1}{memory_mb:11}  {decoding}", format_name(studio)))?;
    let holds = faults.are_none();
    report.row("air", Row { size, channels, layers, seconds, faults, cores, memory_mb, decoding });
    Ok(holds)
}

/// Frames that were late, that were held because a source was too slow, and that an encoder shed.
#[derive(Default, Serialize)]
struct Faults {
    late_frames: u64,
    starved_frames: u64,
    dropped_frames: u64,
}

impl Faults {
    fn read(&mut self, reports: &[ChannelReport]) {
        let layers = reports.iter().flat_map(|report| report.layers.values());
        let outputs = reports.iter().flat_map(|report| report.outputs.values());
        self.late_frames = reports.iter().map(|report| report.status.late_frames).sum();
        self.dropped_frames = outputs.map(|output| output.status.dropped_frames).sum();
        self.starved_frames = layers.filter_map(|layer| layer.status.source.starved_frames).sum();
    }

    fn are_none(&self) -> bool {
        self.late_frames + self.starved_frames + self.dropped_frames == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_comes_close_to_the_limit_and_never_passes_it() {
        for limit in 0..300 {
            let found = search(MOST_LAYERS, |count| Ok(count <= limit)).unwrap();
            let limit = limit.min(MOST_LAYERS);
            assert!(found <= limit && limit - found <= limit / PRECISION, "{found} for {limit}");
        }
    }
}
