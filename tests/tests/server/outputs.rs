use std::fs;
use std::net::UdpSocket;
use std::thread;
use std::time::Duration;

use lamina_tests::media::{assert_near, ffmpeg, level_db, numbers, probe, sound};
use lamina_tests::server::{Server, until, with};
use serde_json::{Value, json};

#[test]
fn recordings_are_whole_and_tagged() {
    let server = Server::with_channel();
    let counter = server.plain_counter(0..30);
    for name in ["a.mp4", "a.ts", "shows/a.mkv"] {
        server.play(counter.clone());
        server.ok("PUT", "outputs/tape", json!({"type": "file", "path": name}));
        server.step(30);
        assert_eq!(server.status("outputs/tape")["state"], "running");
        server.ok("DELETE", "outputs/tape", Value::Null);
        let path = server.recording(name);
        assert_eq!(numbers(&path), (0..30).collect::<Vec<_>>());
        assert_near([level_db(&sound::<2>(&path)[0][4800..48_000])], [-20.0], 0.2, name);
        let video = &probe(&path)[0];
        let tags = ["color_space", "color_primaries", "color_transfer", "color_range", "r_frame_rate"]
            .map(|tag| &video[tag]);
        assert_eq!(tags, ["bt709", "bt709", "bt709", "tv", "25/1"], "{name}");
        server.refuses("PUT", "outputs/tape", json!({"type": "file", "path": name}), 409, "exists");
    }
}

#[test]
fn udp_carries_every_frame_in_whole_datagrams() {
    let server = Server::with_channel();
    let receiver = UdpSocket::bind("127.0.0.1:0").unwrap();
    receiver.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    server.play(with(server.plain_counter(0..100), json!({"loop": true})));
    let url = format!("udp://{}?ttl=1", receiver.local_addr().unwrap());
    server.ok("PUT", "outputs/tx", json!({"type": "stream", "url": url}));
    let stream = thread::scope(|scope| {
        scope.spawn(|| server.step(200));
        let mut datagram = [0; 2000];
        let mut receive = |_| {
            assert_eq!(receiver.recv(&mut datagram).unwrap(), 1316);
            datagram[..1316].to_vec()
        };
        (0..60).flat_map(&mut receive).collect::<Vec<u8>>()
    });
    fs::write(server.media("got.ts"), stream).unwrap();
    assert_eq!(numbers(&server.media("got.ts"))[..20], (0..20).collect::<Vec<_>>());
    assert_eq!(server.status("outputs/tx")["state"], "running");
}

#[test]
fn a_viewer_who_stops_reading_holds_up_nobody() {
    let server = Server::with_channel();
    let noise = "-f lavfi -i color=gray:320x180:25:1,noise=alls=80:allf=t -c:v ffv1";
    server.play(with(server.make("noise.mkv", noise, &[]), json!({"loop": true})));
    let stuck = server.begin("GET", "stream.ts", "");
    until("the viewer", || server.status("")["viewers"] == 1);
    // More than the sockets and the queue hold.
    server.step(3000);

    server.play(with(server.plain_counter(0..250), json!({"loop": true})));
    let capture = server.media("got.ts");
    thread::scope(|scope| {
        let watch = scope
            .spawn(|| ffmpeg(&format!("-i {} -t 3 -c copy {{}}", server.url("stream.ts")), &capture, &[]));
        until("the player", || {
            server.step(5);
            watch.is_finished()
        });
    });
    let shown = numbers(&capture);
    assert!(shown.len() >= 70 && shown.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 250), "{shown:?}");
    assert_near([level_db(&sound::<2>(&capture)[0][9600..96_000])], [-20.0], 0.5, "sound");
    drop(stuck);
    until("the viewers to be let go", || {
        server.step(1);
        server.status("")["viewers"] == 0
    });
}
