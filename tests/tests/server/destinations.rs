//! Streams to other people's programs, which come and go.

use std::fs::{self, File};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lamina_tests::media::{command, numbers};
use lamina_tests::network::{Receiver, broadcast_errors, count_pictures, free_port};
use lamina_tests::server::{Process, Server, color, until, with};
use lamina_tests::sync::{assert_in_sync, frames, time};
use rustix::process::Signal;
use serde_json::{Value, json};

fn on_air() -> Server {
    let server = Server::start();
    let counter = with(server.plain_counter(0..250), json!({"loop": true}));
    server.channel("25", json!({"clock": "realtime"}));
    server.play(counter);
    server
}

fn stream(url: &str) -> Value {
    json!({"type": "stream", "url": url})
}

pub fn srt_live_transmit(from: &str, to: &Path) -> Process {
    let mut command = Command::new("srt-live-transmit");
    command.args(["-q", from, "file://con"]).stdout(File::create(to).unwrap()).stderr(Stdio::null());
    Process(command.spawn().unwrap())
}

/// It records stream `live/key`, to the path that is returned.
pub fn nginx(server: &Server, port: u16) -> (Process, PathBuf) {
    let root = server.root.path();
    let config = format!(
        "load_module /usr/lib/nginx/modules/ngx_rtmp_module.so; daemon off; master_process off; pid nginx.pid; events {{}}
         rtmp {{ access_log off; server {{ listen 127.0.0.1:{port}; application live {{ live on; record all; record_path {}; }} }} }}",
        root.display()
    );
    fs::write(root.join("nginx.conf"), config).unwrap();
    let mut command = Command::new("/usr/sbin/nginx");
    let process =
        Process(command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(root).spawn().unwrap());
    until("nginx", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    (process, root.join("key.flv"))
}

/// From its first byte on, which shows that it began with a key frame.
fn wait_until_it_plays(path: &Path) {
    until("pictures", || frames(path, "v").len() > 12);
    assert_eq!(frames(path, "v")[0]["key_frame"], 1);
    let shown = numbers(path);
    assert!(shown[..10].windows(2).all(|pair| pair[0] != pair[1]), "{shown:?}");
}

#[test]
fn srt_calls_and_listens_with_a_passphrase() {
    let (server, secret) = (on_air(), "passphrase=open-sesame-1");
    for (ours, theirs) in [("streamid=a", "mode=listener"), ("mode=listener", "mode=caller")] {
        let (url, path) = (format!("srt://127.0.0.1:{}?{secret}", free_port()), server.media("got.ts"));
        let reply = server.ok("PUT", "outputs/tx", stream(&format!("{url}&{ours}")));
        assert!(!String::from_utf8_lossy(&reply.body).contains("sesame"));
        for _ in 0..2 {
            let _peer = srt_live_transmit(&format!("{url}&{theirs}"), &path);
            wait_until_it_plays(&path);
        }
        let status = server.status("outputs/tx");
        assert!(status["connections"].as_u64() >= Some(2) && status["last_error"].is_string(), "{status}");
    }
}

#[test]
fn rist_and_rtp_reach_ffmpeg() {
    let server = on_air();
    for (scheme, listens) in [("rist", "@"), ("rtp", "")] {
        let (port, path) = (free_port(), server.media(&format!("{scheme}.ts")));
        let arguments = format!(
            "-analyzeduration 1M -i {scheme}://{listens}127.0.0.1:{port} -c copy -flush_packets 1 {{}}"
        );
        let _peer = Process(command("ffmpeg", &arguments, &path).stderr(Stdio::null()).spawn().unwrap());
        server.ok("PUT", "outputs/tx", stream(&format!("{scheme}://127.0.0.1:{port}")));
        wait_until_it_plays(&path);
    }
}

#[test]
fn rtmp_keeps_sync_through_nginx() {
    let (server, port) = (Server::with_channel(), free_port());
    let (_nginx, path) = nginx(&server, port);
    server.play(server.flash_and_beep());
    server.ok("PUT", "outputs/tx", stream(&format!("rtmp://127.0.0.1:{port}/live/key")));
    server.step(100);
    until("pictures", || frames(&path, "v").len() >= 90);
    assert_in_sync(&path, 3, "RTMP");
}

#[test]
fn rtmp_crosses_its_24_bit_boundary() {
    let (server, port) = (Server::start(), free_port());
    let (_nginx, path) = nginx(&server, port);
    server.channel("1", json!({"format": {"width": 32, "height": 32, "rate": "1"}}));
    server.play(color("#336699"));
    let url = format!("rtmp://127.0.0.1:{port}/live/key");
    server.ok("PUT", "outputs/tx", with(stream(&url), json!({"audio": {"tracks": []}})));
    // The boundary is at 16,777 s.
    (0..17).for_each(|_| server.step(1000));
    assert_eq!(server.status("outputs/tx")["connections"], 1);
    until("pictures", || frames(&path, "v").len() >= 16_900);
    let times: Vec<_> = frames(&path, "v").iter().map(time).collect();
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] == 1.0));
}

#[test]
fn one_stalled_and_one_killed_twenty_times_cost_a_third_nothing() {
    let (server, receiver, mux_rate) = (on_air(), Receiver::on(0), 1_000_000);
    let video = json!({"video": {"bitrate": 300_000, "key_interval_s": 0.2}});
    let add = |name, output| server.ok("PUT", name, with(output, video.clone()));
    add("outputs/well", with(stream(&receiver.url()), json!({"mux_rate": mux_rate})));

    let (srt, port) = (format!("srt://127.0.0.1:{}", free_port()), free_port());
    let stalled = srt_live_transmit(&format!("{srt}?mode=listener"), &server.media("stalled.ts"));
    add("outputs/stalled", stream(&srt));
    until("the first to connect", || server.status("outputs/stalled")["state"] == "running");
    stalled.signal(Signal::STOP);

    add("outputs/killed", stream(&format!("rtmp://127.0.0.1:{port}/live/key")));
    for connections in 1..=21 {
        let _nginx = nginx(&server, port);
        until("the second to connect", || server.status("outputs/killed")["connections"] == connections);
    }
    let (status, got) = (server.status("outputs/well"), receiver.datagrams().concat());
    assert_eq!(status["encoders"], server.status("outputs/killed")["encoders"]);
    assert!(
        status["dropped_packets"] == 0 && status["connections"] == 1 && count_pictures(&got) > 50,
        "{status}"
    );
    let errors = broadcast_errors(&got, mux_rate);
    assert!(!errors.iter().any(|error| error.to_lowercase().contains("continuity")), "{errors:?}");
}
