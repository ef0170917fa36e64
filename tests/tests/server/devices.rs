//! Two devices, which PoCL makes of one CPU.

use lamina_tests::media::{number, numbers};
use lamina_tests::server::{Server, file, lossless, with};
use serde_json::{Value, json};

use crate::schedules::EPOCH;

fn start() -> Server {
    let two = [("POCL_DEVICES", "pthread pthread"), ("LAMINA_DEVICE", "cpu")];
    Server::start_with(tempfile::tempdir().unwrap(), &[], &two)
}

#[test]
fn a_channel_moves_to_another_device_and_loses_no_frame() {
    let server = start();
    server.channel("25", json!({"epoch": EPOCH}));
    let move_to = |device: &str| {
        assert_eq!(server.ok("PATCH", "", json!({"device": device})).json()["status"]["device"], device)
    };
    server.play(server.plain_counter(0..50));
    server.ok("PUT", "layers/1/next", json!({"source": server.plain_counter(100..150)}));
    let items = [server.plain_counter(200..202), server.plain_counter(210..220)];
    let put = json!({"method": "PUT", "path": "layers/1", "body": {"source": {"type": "playlist", "items": items}}});
    server.ok("POST", "batches", json!({"at_frame": 6, "requests": [put]}));
    let event = json!({"start": "2027-03-04T18:00:00.48Z", "source": file("0-50.mov")});
    server.ok("PUT", "schedule", json!({"events": [event]}));
    server.ok("PUT", "outputs/all", lossless("all.mkv"));
    server.step(2);
    move_to("cpu:1");
    assert_eq!(number(&server.mix()), 1);
    server.step(2);
    server.post("layers/1/take");
    server.step(5);
    server.post("layers/1/pause");
    move_to("cpu:0");
    server.step(1);
    server.post("layers/1/resume");
    server.step(4);
    move_to("cpu:1");
    server.step(2);
    assert_eq!((number(&server.mix()), server.status("")["error"].take()), (3, Value::Null));
    server.ok("DELETE", "outputs/all", Value::Null);
    assert_eq!(
        numbers(&server.recording("all.mkv")),
        [0, 1, 2, 3, 100, 101, 200, 201, 210, 211, 211, 212, 0, 1, 2, 3]
    );
}

#[test]
fn a_channel_stays_on_the_device_that_it_names() {
    let server = start();
    let devices = server.get("/v1/system")["devices"].take();
    assert!(devices.as_array().unwrap().iter().any(|device| device["id"] == "cpu:1"), "{devices}");
    server.channel("25", json!({"device": "cpu:1"}));
    server.play(server.plain_counter(0..10));
    server.step(4);
    assert_eq!((server.status("")["device"].take(), number(&server.mix())), (json!("cpu:1"), 3));

    server.ok("PUT", "", json!({"format": "576i50", "clock": "manual"}));
    assert_eq!(server.get("")["device"], "cpu:1");
    server.refuses("PUT", "/v1/channels/two", json!({"device": "gpu:7"}), 422, "cpu:1");

    let route = json!({"source": {"type": "route", "channel": "one"}});
    let small = json!({"format": "576i50", "clock": "manual"});
    server.ok("PUT", "/v1/channels/two", small.clone());
    server.refuses("PUT", "/v1/channels/two/layers/1", route.clone(), 422, "one device");
    server.ok("PUT", "/v1/channels/three", with(small, json!({"device": "cpu:1", "layers": {"1": route}})));
    server.refuses("PATCH", "", json!({"device": "cpu:0"}), 409, "channel `three` shows this one");
    server.refuses("PATCH", "/v1/channels/three", json!({"device": "cpu:0"}), 422, "one device");

    // The route finds the channel again, whose pictures it can no longer read.
    server.ok("DELETE", "", Value::Null);
    server.channel("25", json!({}));
    server.play(server.plain_counter(0..10));
    for _ in 0..3 {
        server.step(1);
        server.ok("POST", "/v1/channels/three/step", json!({}));
    }
    assert!(server.status("/v1/channels/three")["error"].as_str().unwrap().contains("another device"));
}
