//! Events and meters.

use lamina_tests::media::assert_near;
use lamina_tests::server::{Server, color};
use serde_json::{Value, json};

#[test]
fn the_state_comes_first_and_then_each_change_with_its_frame() {
    let server = Server::with_channel();
    server.play(color("#ff0000"));
    server.step(2);
    let mut events = server.events("");
    let state = events.next().unwrap();
    assert_eq!((&state["type"], &state["channels"]), (&json!("state"), &server.get("/v1/channels")));

    let clip = json!({"source": server.plain_counter(0..5), "transition": {"type": "mix", "frames": 3}});
    server.ok("PUT", "layers/1/next", clip);
    let requests = json!([{"method": "POST", "path": "layers/1/take"}]);
    server.ok("POST", "batches", json!({"at_frame": 4, "requests": requests}));
    server.step(10);
    server.ok("PATCH", "layers/1", json!({"opacity": 0, "tween": {"frames": 2}}));
    server.step(3);
    server.ok("DELETE", "layers/1", Value::Null);
    server.ok("PATCH", "", json!({"volume_db": -1}));
    server.ok("DELETE", "", Value::Null);
    let expected = [
        ("cue_changed", 2),
        ("batch_changed", 2),
        ("cue_removed", 4),
        ("layer_changed", 4),
        ("batch_changed", 4),
        ("clip_started", 4),
        ("transition_done", 6),
        ("clip_ended", 9),
        ("layer_changed", 12),
        ("tween_done", 13),
        ("layer_removed", 15),
        ("channel_changed", 15),
        ("channel_removed", 15),
    ];
    for ((kind, frame), event) in expected.into_iter().zip(events) {
        assert_eq!(json!([event["type"], event["channel"], event["frame"]]), json!([kind, "one", frame]));
    }
}

#[test]
fn a_lost_feed_is_an_event() {
    let server = Server::with_channel();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.play(json!({"type": "stream", "url": format!("http://{}/feed.ts", silent.local_addr().unwrap())}));
    let mut events = server.events("");
    events.next();
    server.step(130);
    let event = events.next().unwrap();
    assert_eq!(json!([event["type"], event["layer"], event["frame"]]), json!(["feed_lost", 1, 124]));
}

#[test]
fn a_client_that_falls_behind_is_given_the_state_again() {
    let server = Server::with_channel();
    let mut events = server.events("");
    events.next();
    // Far more than the queue and the sockets hold. Each has its own value, so a gap would show.
    for batch in 0..60 {
        let made = (0..250).map(|n| json!({"method": "PUT", "path": format!("layers/{}", n % 2), "body": {"delay_ms": (batch * 250 + n) as f64 / 4.0}}));
        server.ok("POST", "batches", json!({"requests": made.collect::<Vec<_>>()}));
    }
    let mut count = 0.0;
    for event in
        events.take_while(|event| event["type"] != "state").filter(|event| event["type"] == "layer_changed")
    {
        assert_eq!(event["resource"]["delay_ms"], count / 4.0);
        count += 1.0;
    }
    assert!(count < 15_000.0);
}

fn readings<const N: usize>(meters: &Value, pointers: [&str; N]) -> [f32; N] {
    pointers.map(|pointer| meters.pointer(pointer).unwrap().as_f64().unwrap() as f32)
}

#[test]
fn clients_of_the_meters_share_each_reading() {
    let server = Server::start();
    server.channel("1000", json!({"clock": "realtime"}));
    let clients = [(); 2].map(|()| server.events("?meters=true"));
    let [one, other] = clients.map(|events| {
        let readings = events.filter(|event| event["type"] == "meters").take(30);
        Vec::from_iter(readings.map(|event| event["frame"].as_u64().unwrap()))
    });
    assert!(one.iter().filter(|frame| other.contains(frame)).count() >= 15, "{one:?} {other:?}");
}

#[test]
fn meters_read_a_known_tone_and_the_limiter_holds_its_ceiling() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/1", json!({"source": {"type": "bars"}, "volume_db": -1}));
    server.ok("PATCH", "", json!({"volume_db": -2}));
    server.step(100);
    // EBU Tech 3341: 1 kHz at −23 dBFS on both sides is −23 LUFS.
    let meters = server.events("?meters=true").nth(1).unwrap()["resource"].take();
    let loudness = [
        "/loudness/momentary_lufs",
        "/loudness/short_term_lufs",
        "/loudness/integrated_lufs",
        "/loudness/true_peak_db",
    ];
    assert_near(readings(&meters, loudness), [-23.0; 4], 0.1, "loudness");
    assert_near(
        readings(&meters, ["/layers/1/peak_db/0", "/layers/1/rms_db/1", "/master/peak_db/1"]),
        [-21.0, -24.01, -23.0],
        0.02,
        "levels",
    );

    let noise = server.make(
        "noise.wav",
        "-f lavfi -i anoisesrc=a=0.5:r=48000:d=5:seed=1 -af lowpass=16000,tremolo=3:1",
        &[],
    );
    server.ok("PATCH", "", json!({"volume_db": 18, "limiter": {}}));
    server.step(1);
    server.ok("POST", "meters/reset", Value::Null);
    server.play(noise);
    server.step(100);
    let [true_peak, limiting] = readings(&server.get("meters"), ["/loudness/true_peak_db", "/limiting_db"]);
    assert!((-1.5..=-1.0).contains(&true_peak) && limiting > 10.0, "{true_peak} dBTP, {limiting} dB");
}
