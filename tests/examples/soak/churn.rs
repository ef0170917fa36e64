//! All that comes and goes: clips, feeds, outputs and clients. Each has a thread, and a period that divides the cycle.

use std::collections::BTreeSet;
use std::io::Read;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::thread::Scope;
use std::time::Duration;

use jiff::Timestamp;
use lamina_tests::media::{H264, command};
use lamina_tests::network::{Receiver, free_port};
use lamina_tests::server::{Process, Server, color, file, with};
use serde_json::{Value, json};

use crate::run::{CYCLE_S, Run};

const CYCLE: f64 = CYCLE_S as f64;
const CLIPS: [(&str, &str); 5] = [
    ("h264.mp4", "-t 2 -c:v libx264 -preset veryfast -c:a aac"),
    ("mpeg2.ts", "-t 2 -r 30 -c:v mpeg2video -c:a mp2"),
    ("prores.mov", "-t 1 -s 160x90 -c:v prores_ks -pix_fmt yuva444p10le -c:a pcm_s16le"),
    ("mpeg4.mkv", "-t 2 -s 256x144 -c:v mpeg4 -c:a flac -ar 44100"),
    ("still.png", "-frames:v 1"),
];
const FEED: &str = "feed.mp4";

/// Makes the media, and puts the channel on air with what stays.
pub fn prepare(server: &Server) {
    let inputs = "-f lavfi -i testsrc2=s=320x180:r=25 -f lavfi -i sine=r=48000";
    for (name, encoding) in CLIPS {
        server.make(name, &format!("{inputs} {encoding}"), &[]);
    }
    server.make(FEED, &format!("{inputs} -t {CYCLE} {H264} -crf 30 -c:a aac"), &[]);

    let items = CLIPS.map(|(name, _)| file(name));
    let playlist = json!({"type": "playlist", "items": items, "loop": true, "still_s": 1,
        "transition": {"type": "mix", "frames": 5}});
    let layers = json!({"1": {"source": clip(0)}, "2": inset(0, playlist), "10": inset(1, Value::Null),
        "20": inset(2, Value::Null), "30": inset(5, color("#ff800080"))});
    server.channel("25", json!({"clock": "realtime", "layers": layers}));
    server.ok("PUT", "schedule", json!({"filler": clip(0)}));
}

pub fn start<'scope>(scope: &'scope Scope<'scope, '_>, run: &'scope Run) {
    let [udp_in, srt_in, rtmp_in, udp_out, srt_out, rtmp_out] = addresses();
    scope.spawn(|| clips(run));
    scope.spawn(|| schedule(run));
    scope.spawn(move || feed(run, 0, &format!("udp://{udp_in}"), "", "mpegts -pkt_size 1316"));
    scope.spawn(move || feed(run, 1, &format!("srt://{srt_in}"), "?mode=listener", "mpegts"));
    scope.spawn(move || feed(run, 2, &format!("rtmp://{rtmp_in}/live/key"), "?mode=listener", "flv"));
    scope.spawn(move || udp(run, udp_out.port()));
    scope.spawn(move || stream(run, "srt", &format!("srt://{srt_out}"), "-mode listener"));
    scope.spawn(move || stream(run, "rtmp", &format!("rtmp://{rtmp_out}/live/key"), "-listen 1"));
    scope.spawn(|| hls(run));
    scope.spawn(|| recording(run));
    for path in ["stream.ts", "/v1/events?meters=true"] {
        // At times there is none, so the viewers' encoder stops and starts too.
        scope.spawn(move || reader(run, path, 5.0, 3.0));
        scope.spawn(move || reader(run, path, 10.0, 6.0));
        scope.spawn(move || stalled_reader(run, path));
    }
}

/// On loopback, and all different.
fn addresses<const N: usize>() -> [SocketAddr; N] {
    let mut ports = BTreeSet::new();
    while ports.len() < N {
        ports.insert(free_port());
    }
    std::array::from_fn(|_| ([127, 0, 0, 1], ports.pop_first().expect("enough")).into())
}

fn clip(number: usize) -> Value {
    file(CLIPS[number % CLIPS.len()].0)
}

/// In one of six places.
fn inset(place: usize, source: Value) -> Value {
    let (x, y) = ((place % 3) as f64 / 3.0, (place / 3) as f64 / 2.0);
    json!({"source": source, "rect": {"x": x, "y": y, "width": 0.3, "height": 0.3}})
}

/// Killed when dropped, so that it dies without a goodbye.
fn ffmpeg(arguments: &str, path: &Path) -> Process {
    let mut command = command("ffmpeg", arguments, path);
    Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("ffmpeg"))
}

fn clips(run: &Run) {
    run.every(0.5, |round, _| {
        let transition = json!({"type": (["cut", "mix", "wipe", "push"][round % 4])});
        let transition = if round % 4 == 0 { transition } else { with(transition, json!({"frames": 6})) };
        let layer = json!({"source": with(clip(round), json!({"loop": true})), "transition": transition});
        if round % 2 == 0 {
            run.send("PUT", "layers/1", layer);
        } else {
            run.send("PUT", "layers/1/next", layer);
            run.send("POST", "layers/1/take", Value::Null);
        }
    });
}

fn schedule(run: &Run) {
    run.every(CYCLE, |_, due_s| {
        let mut events: Vec<_> = (0..8).map(|n| json!({"source": clip(n), "duration_s": 2})).collect();
        events[0]["start"] = json!(Timestamp::now() + Duration::from_secs(2));
        run.send("PUT", "schedule", json!({"filler": clip(0), "events": events}));
        if run.wait_until(due_s + 3.0) {
            run.expect_state("layers/10", "playing");
            run.expect_state("layers/2", "playing");
        }
    });
}

/// The sender dies in each cycle, and stays away until the feed is lost.
fn feed(run: &Run, number: usize, url: &str, listening: &str, format: &str) {
    let path = format!("layers/{}", 20 + number);
    let source = json!({"type": "stream", "url": format!("{url}{listening}"),
        "fallback": {"type": "bars"}, "fallback_after_s": 1});
    run.send("PUT", &path, inset(2 + number, source));
    run.every(CYCLE, |_, due_s| {
        // So that the server is listening, and the senders do not all start at once.
        run.wait_until(due_s + 1.0 + number as f64);
        let sender = ffmpeg(&format!("-re -i {{}} -c copy -f {format} {url}"), &run.server.media(FEED));
        if run.wait_until(due_s + 12.0) {
            run.expect_state(&path, "playing");
        }
        drop(sender);
        if run.wait_until(due_s + 19.0) {
            run.expect_state(&path, "lost");
        }
    });
}

/// In each cycle, adds an output at `from_s`, calls `during` with that time, and removes the output 15 s later.
fn output(run: &Run, name: &str, from_s: f64, settings: Value, during: impl Fn(&str, f64)) {
    let path = format!("outputs/{name}");
    // So that two cores are enough for all of them.
    let settings = with(settings, json!({"video": {"preset": "ultrafast"}}));
    run.every(CYCLE, |_, due_s| {
        run.wait_until(due_s + from_s);
        run.send("PUT", &path, settings.clone());
        during(&path, due_s + from_s);
        run.wait_until(due_s + from_s + 15.0);
        run.send("DELETE", &path, Value::Null);
    });
}

fn udp(run: &Run, port: u16) {
    let settings = json!({"type": "stream", "url": format!("udp://127.0.0.1:{port}"), "mux_rate": 1_000_000});
    output(run, "udp", 0.5, settings, |_, added_s| {
        let receiver = Receiver::on(port);
        if run.wait_until(added_s + 8.0) {
            run.check(!receiver.datagrams().is_empty(), "nothing came over UDP");
        }
    });
}

/// A peer dies, another comes, and that dies just before the output is removed.
fn stream(run: &Run, name: &str, url: &str, listening: &str) {
    let peer = || ffmpeg(&format!("{listening} -i {url} -c copy -f null -"), Path::new(""));
    output(run, name, 1.5, json!({"type": "stream", "url": url}), |path, added_s| {
        let first = peer();
        if run.wait_until(added_s + 6.0) {
            run.expect_state(path, "running");
        }
        drop(first);
        run.wait_until(added_s + 8.0);
        let _second = peer();
        run.wait_until(added_s + 14.0);
    });
}

fn hls(run: &Run) {
    let settings =
        json!({"type": "hls", "segment_s": 1, "window": 3, "renditions": [{"height": 180}, {"height": 90}]});
    output(run, "hls", 2.5, settings, |path, added_s| {
        // As a player does: from the index to a rendition, and on to its latest segment.
        let last_named = |name: &str| {
            let list = run.text(&format!("{path}/{name}"), false);
            list.lines().rfind(|line| !line.is_empty() && !line.starts_with('#')).map(String::from)
        };
        for _ in (6..14).take_while(|&after_s| run.wait_until(added_s + f64::from(after_s))) {
            match last_named("index.m3u8").and_then(|rendition| last_named(&rendition)) {
                Some(segment) => drop(run.send("GET", &format!("{path}/{segment}"), Value::Null)),
                None => return run.fail("HLS lists no segment"),
            }
        }
    });
}

fn recording(run: &Run) {
    // Always the one file, so that the disk does not fill.
    output(
        run,
        "tape",
        3.5,
        json!({"type": "file", "path": "tape.mp4", "overwrite": true}),
        |path, added_s| {
            if run.wait_until(added_s + 14.0) {
                run.expect_state(path, "running");
            }
        },
    );
}

fn reader(run: &Run, path: &str, period_s: f64, stay_s: f64) {
    run.every(period_s, |_, due_s| {
        let Some(mut body) = run.open(path) else { return };
        let mut buffer = [0; 16384];
        while run.now_s() < due_s + stay_s {
            match body.read(&mut buffer) {
                Ok(0) => return run.fail(&format!("{path} ended")),
                Ok(_) => {}
                Err(error) => return run.fail(&format!("{path}: {error}")),
            }
        }
    });
}

fn stalled_reader(run: &Run, path: &str) {
    run.every(CYCLE, |_, due_s| {
        let _unread = run.open(path);
        run.wait_until(due_s + 12.0);
    });
}
