//! A main and a backup on loopback, with one media folder.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::media::{H264, ffmpeg};
use crate::network::free_port;
use crate::server::{Server, until, with};

pub struct Pair {
    ports: [u16; 2],
    media: TempDir,
}

impl Default for Pair {
    fn default() -> Self {
        let port = free_port();
        Self { ports: [port, free_port()], media: tempfile::tempdir().expect("a folder") }
    }
}

impl Pair {
    /// `role` is `main` or `backup`. With a `root`, it starts again where it was, with any `lamina.toml` there.
    pub fn start(&self, role: &str, root: Option<TempDir>) -> Server {
        let root = root.unwrap_or_else(|| {
            let root = tempfile::tempdir().expect("a folder");
            std::os::unix::fs::symlink(&self.media, root.path().join("media")).expect("a link");
            root
        });
        let [main, backup] = self.ports;
        let flags = format!(
            "--pair-role {role} --listen 127.0.0.1:{} --main-url http://localhost:{main} --backup-url http://localhost:{backup} \
             --token shared --stream-hosts 127.0.0.1 --amcp 127.0.0.1:0 --amcp-channels one=1 --osc-port 0",
            if role == "main" { main } else { backup }
        );
        let file = root.path().join("lamina.toml").exists().then_some("--config=lamina.toml");
        let mut server = Server::start_in(root, &Vec::from_iter(flags.split(' ').chain(file)));
        server.token = Some("shared".into());
        server
    }
}

/// Until the standby says so, and has the same settings.
pub fn await_step(active: &Server, standby: &Server) {
    until("the two to be in step", || {
        [active, standby].iter().all(|server| server.get("/v1/pair")["in_step"] == true)
            && active.get("/v1/state") == standby.get("/v1/state")
    });
}

/// Over 40 s of clips at three rates, with each kind of transition, a secondary event and a gap for the filler.
pub fn busy_schedule(server: &Server, start: jiff::Timestamp) -> Value {
    let clips = [("25", 60), ("30000/1001", 70), ("24", 50)].map(|(rate, frames)| {
        server.counter(&format!("{frames}.mov"), frames..2 * frames, rate, &format!("{H264} -c:a pcm_s16le"))
    });
    let transitions = ["mix", "wipe", "push", "dip", "slide"];
    let event = |index: usize| json!({"id": format!("e{index}"), "source": clips[index % 3], "transition": {"type": transitions[index % 5], "frames": 12}});
    let mut events = Vec::from_iter((0..20).map(event));
    for (index, after_s) in [(0, 0), (10, 23)] {
        events[index] = with(event(index), json!({"start": start + std::time::Duration::from_secs(after_s)}));
    }
    let shrink = json!({"method": "PATCH", "path": "layers/10", "body": {"rect": {"width": 0.8}, "tween": {"frames": 90}}});
    events[3]["secondary"] = json!([{"offset_s": 0.5, "requests": [shrink]}]);
    json!({"events": events, "filler": server.plain_counter(0..40)})
}

/// Of each picture of a recording.
pub fn checksums(path: &Path) -> Vec<String> {
    let lines =
        String::from_utf8(ffmpeg("-i {} -an -fps_mode passthrough -f framemd5 -", path, &[])).expect("text");
    lines
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.rsplit(' ').next().map(String::from))
        .collect()
}

/// The channel's number for the picture that begins in a transport packet, at 25 frames a second.
pub fn frame_in(packet: &[u8]) -> Option<u64> {
    if crate::network::pid(packet) != 256 || packet[1] & 0x40 == 0 {
        return None;
    }
    let pts = &packet[if packet[3] & 0x20 != 0 { 5 + usize::from(packet[4]) } else { 4 } + 9..][..5];
    let [a, b, c, d, e] = std::array::from_fn(|index| u64::from(pts[index]));
    let ticks = (a >> 1 & 7) << 30 | b << 22 | (c >> 1) << 15 | d << 7 | e >> 1;
    // A stream's clock is 10 s ahead of its channel's.
    Some(ticks / 3600 - 250)
}
