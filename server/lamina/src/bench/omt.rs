//! From OMT in to OMT out. One channel plays a file with a patch that turns white or black now and then, and a second takes
//! its OMT and sends that on. A receiver on each notes when a picture has wholly arrived.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use lamina_control::Channel;
use lamina_edits::{Condition, Request, parse_edit};
use lamina_model::packets::{Coding, FeedPacket, PacketSource};
use lamina_model::settings::Fields;
use serde_json::{Map, Value, json};

use super::Report;
use super::studio::{Layout, RATE, Studio};

const SETTLE: Duration = Duration::from_secs(2);
const BETWEEN_CHANGES: Duration = Duration::from_millis(487);

pub fn run(studio: &Studio, report: &mut Report) -> anyhow::Result<()> {
    let color = |color: &str| json!({"type": "color", "color": color});
    let start = |name: &str, layers: Value| -> anyhow::Result<_> {
        let channel = studio.channel(name, json!({"layers": layers, "outputs": {"out": {"type": "omt", "name": name, "listen": "127.0.0.1:0"}}}))?;
        thread::sleep(SETTLE);
        let port = channel
            .output("out")?
            .status
            .receivers
            .and_then(|receivers| receivers.port)
            .context("the output has not begun")?;
        Ok((channel, SocketAddr::from(([127, 0, 0, 1], port))))
    };
    let mut layers = studio.layers(Layout::Wall, 0, 1)?;
    layers.insert("1".into(), json!({"source": color("#000000"), "rect": {"width": 0.1, "height": 0.1}}));
    let (camera, first) = start("camera", layers.into())?;
    let (mixer, second) =
        start("mixer", json!({"0": {"source": {"type": "omt", "address": first.to_string()}}}))?;

    let (changes, is_over) = (2 * studio.seconds as usize, &AtomicBool::default());
    let change = |channel: &Channel, to| {
        let body = Fields(Map::from_iter([("source".into(), color(to))]));
        channel.edit(Request::new(parse_edit("PATCH", &["layers", "1"], body)?, Condition::default()))?;
        thread::sleep(BETWEEN_CHANGES);
        anyhow::Ok(())
    };
    let (changed, [sent, mixed]) = thread::scope(|scope| {
        let taps = [first, second].map(|address| scope.spawn(move || tap(address, is_over)));
        thread::sleep(SETTLE);
        let changed =
            ["#ffffff", "#000000"].into_iter().cycle().take(changes).try_for_each(|to| change(&camera, to));
        is_over.store(true, Ordering::Relaxed);
        (changed, taps.map(|tap| tap.join().expect("it does not panic").map_err(|error| anyhow!(error))))
    });
    changed.and(studio.close(&mixer)).and(studio.close(&camera))?;
    let (sent, mixed) = (sent?, mixed?);
    ensure!(
        [sent.len(), mixed.len()] == [changes; 2],
        "{} of {changes} changes came out; is it too slow for real time?",
        mixed.len()
    );

    let mut delays =
        Vec::from_iter(sent.iter().zip(&mixed).map(|(from, to)| (*to - *from).as_secs_f64() * RATE as f64));
    delays.sort_by(f64::total_cmp);
    let (median, worst) = (delays[changes / 2], delays[changes - 1]);
    report.line("size   median frames  worst frames")?;
    report.line(format!("{:7}{median:13.2}{worst:14.2}", studio.size.name()))?;
    report.row("omt", json!({"size": studio.size, "median_frames": median, "worst_frames": worst}));
    Ok(())
}

/// When each picture came in which the patch has changed.
fn tap(address: SocketAddr, is_over: &AtomicBool) -> Result<Vec<Instant>, String> {
    let mut receiver = lamina_omt::Receiver::connect(&[address])?;
    let (decode, mut picture) = (receiver.decoder().expect("OMT has one"), Vec::new());
    let (mut changes, mut was_white) = (Vec::new(), false);
    while !is_over.load(Ordering::Relaxed) {
        let Some(FeedPacket { coding: Coding::Studio(_, format), bytes, .. }) =
            receiver.next(BETWEEN_CHANGES)?
        else {
            continue;
        };
        let (arrival, luma) = (Instant::now(), format.picture.planes().next().expect("there is one"));
        picture.resize(format.picture.byte_len(), 0);
        decode(&bytes, &format.picture, &mut picture)?;
        if std::mem::replace(&mut was_white, picture[luma.row(8)][8] > 128) != was_white {
            changes.push(arrival);
        }
    }
    Ok(changes)
}
