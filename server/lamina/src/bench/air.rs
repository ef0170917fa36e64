//! Channels in real time: each a wall of looping files, encoded and sent to a socket of the benchmark's own.

use std::net::UdpSocket;
use std::thread;
use std::time::Duration;

use lamina_model::status::ChannelReport;
use serde::Serialize;
use serde_json::json;

use super::studio::{Layout, Paths, Studio, quick_h264, resident_mb};
use super::{Report, Size};

const HEADING: &str = "size   channels  layers  seconds  late  starved  dropped  memory MB  decoding";
/// The search ends here, and when it is this close.
const MOST_LAYERS: usize = 256;
const PRECISION: usize = 16;

#[derive(Serialize)]
struct Row {
    size: Size,
    channels: usize,
    layers: usize,
    /// It stops at the first second with a fault.
    seconds: u64,
    late_frames: u64,
    starved_frames: u64,
    dropped_frames: u64,
    memory_mb: u64,
    decoding: Paths,
}

pub fn run(studio: &Studio, channels: usize, counts: &[usize], report: &mut Report) -> anyhow::Result<()> {
    report.line(HEADING)?;
    for &layers in counts {
        report.has_failed |= !holds(studio, channels, layers, report)?;
    }
    Ok(())
}

pub fn capacity(studio: &Studio, counts: &[usize], report: &mut Report) -> anyhow::Result<()> {
    report.line(HEADING)?;
    let most_layers = search(MOST_LAYERS, |layers| holds(studio, 1, layers, report))?;
    let mut found = vec![(1, most_layers)];
    for &layers in counts.iter().filter(|&&layers| layers <= most_layers) {
        found.push((
            search(MOST_LAYERS / layers, |channels| holds(studio, channels, layers, report))?,
            layers,
        ));
    }
    for (channels, layers) in found {
        report.line(format!(
            "This machine holds {channels} channel(s) of {layers} layer(s) at {}50.",
            studio.size.name()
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

fn holds(studio: &Studio, channels: usize, layers: usize, report: &mut Report) -> anyhow::Result<bool> {
    let sink = UdpSocket::bind("127.0.0.1:0")?;
    let output =
        json!({"type": "stream", "url": format!("udp://{}", sink.local_addr()?), "video": quick_h264()});
    let mut on_air = Vec::new();
    for channel in 0..channels {
        let layers = studio.layers(Layout::Wall, channel * layers, layers)?;
        on_air.push(
            studio.channel(&channel.to_string(), json!({"layers": layers, "outputs": {"out": output}}))?,
        );
    }
    let (mut seconds, mut reports) = (0, Vec::new());
    while seconds < studio.seconds && faults(&reports) == [0; 3] {
        thread::sleep(Duration::from_secs(1));
        reports = on_air.iter().map(|channel| channel.report()).collect::<Result<_, _>>()?;
        seconds += 1;
    }
    let (memory_mb, decoding, size) = (resident_mb()?, Paths::of(&reports)?, studio.size);
    on_air.iter().try_for_each(|channel| studio.close(channel))?;

    let [late_frames, starved_frames, dropped_frames] = faults(&reports);
    let counts =
        format!("{channels:8}{layers:8}{seconds:9}{late_frames:6}{starved_frames:9}{dropped_frames:9}");
    report.line(format!("{:7}{counts}{memory_mb:11}  {decoding}", size.name()))?;
    report.row(
        "air",
        Row {
            size,
            channels,
            layers,
            seconds,
            late_frames,
            starved_frames,
            dropped_frames,
            memory_mb,
            decoding,
        },
    );
    Ok(faults(&reports) == [0; 3])
}

/// Frames that were late, that a decoder was too slow for, and that an encoder was too slow for.
fn faults(reports: &[ChannelReport]) -> [u64; 3] {
    let layers = reports.iter().flat_map(|report| report.layers.values());
    let outputs = reports.iter().flat_map(|report| report.outputs.values());
    [
        reports.iter().map(|report| report.status.late_frames).sum(),
        layers.filter_map(|layer| layer.status.source.starved_frames).sum(),
        outputs.map(|output| output.status.dropped_frames).sum(),
    ]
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
