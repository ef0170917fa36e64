//! Outputs that are switched off, and on again.

use std::net::UdpSocket;

use lamina_tests::media::numbers;
use lamina_tests::network::free_port;
use lamina_tests::server::{Server, lossless, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

/// The numbers of the first segment that is listed, and of the next to come.
fn sequence(server: &Server) -> (usize, usize) {
    let text = |name: &str| {
        String::from_utf8(server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body).unwrap()
    };
    let playlist = text(text("index.m3u8").lines().find(|line| line.ends_with(".m3u8")).unwrap());
    let first =
        playlist.lines().find_map(|line| line.strip_prefix("#EXT-X-MEDIA-SEQUENCE:")?.parse().ok()).unwrap();
    (first, first + playlist.matches("#EXTINF").count())
}

#[test]
fn an_output_that_is_off_keeps_its_settings_holds_nothing_and_goes_on_afterward() {
    let (server, port) = (Server::start(), free_port());
    server.channel("10", json!({}));
    server.play(server.counter("count.mov", 0..60, "10", "-c:v mjpeg -an"));
    let listener = json!({"type": "stream", "url": format!("srt://127.0.0.1:{port}?mode=listener")});
    server.ok("PUT", "outputs/tx", listener.clone());
    server.ok("PUT", "outputs/tape", with(lossless("100%d.mkv"), json!({"overwrite": true})));
    server.ok("PUT", "outputs/web", json!({"type": "hls", "segment_s": 0.5}));
    until("the listener", || server.status("outputs/tx")["waiting_for_caller"] == true);
    let switch = |server: &Server, enabled: bool| {
        let patch = |name| json!({"method": "PATCH", "path": format!("outputs/{name}"), "body": {"enabled": enabled}});
        server.ok("POST", "batches", json!({"requests": (["tx", "tape", "web"].map(patch))}));
    };
    server.step(16);
    let (_, next) = sequence(&server);
    switch(&server, false);
    server.step(4);
    until("the port", || UdpSocket::bind(("127.0.0.1", port)).is_ok());
    assert_eq!(
        server.metric(r#"lamina_output_state{channel="one",output="web",state="disabled"}"#),
        Some(1.0)
    );
    server.refuses("GET", "outputs/web/index.m3u8", Value::Null, 404, "is switched off");
    server.ok("PUT", "outputs/other", listener);
    server.refuses("PATCH", "outputs/tx", json!({"enabled": true}), 409, "already listens");
    server.ok("DELETE", "outputs/other", Value::Null);
    server.refuses("PATCH", "outputs/tape", json!({"path": "../up.mkv"}), 422, "outside");
    server.refuses("PATCH", "outputs/web", json!({"video": {"codec": "ffv1"}}), 422, "cannot hold");
    server.refuses(
        "PATCH",
        "outputs/tape",
        json!({"path": "%j.mkv", "path_time_zone": "UTC"}),
        422,
        "%Y, %m",
    );
    // A recording that runs would refuse this.
    server.ok("PATCH", "", json!({"audio_channels": 4}));

    let settings = server.get("/v1/state")["channels"]["one"]["outputs"].take();
    let server = server.restart(Signal::TERM, &[]);
    assert_eq!(server.get("/v1/state")["channels"]["one"]["outputs"], settings);
    for output in server.get("outputs").as_array().unwrap() {
        let status = &output["status"];
        assert_eq!(
            json!([status["state"], status["encoders"], status["error"]]),
            json!(["disabled", [], null])
        );
    }
    switch(&server, true);
    server.step(12);
    assert!(next > 0 && sequence(&server).0 >= next);
    server.ok("DELETE", "outputs/tape", Value::Null);
    assert_eq!(numbers(&server.recording("100%d.mkv")), Vec::from_iter(0..16));
    assert_eq!(numbers(&server.recording("100%d-2.mkv")).len(), 12);
}
