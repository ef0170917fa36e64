//! Two devices, which PoCL makes of one CPU.

use lamina_tests::media::number;
use lamina_tests::server::{Server, with};
use serde_json::{Value, json};

#[test]
fn a_channel_stays_on_the_device_that_it_names() {
    let two = [("POCL_DEVICES", "pthread pthread"), ("LAMINA_DEVICE", "cpu")];
    let server = Server::start_with(tempfile::tempdir().unwrap(), &[], &two);
    let devices = server.get("/v1/system")["devices"].take();
    assert!(devices.as_array().unwrap().iter().any(|device| device["id"] == "cpu:1"), "{devices}");
    server.channel("25", json!({"device": "cpu:1"}));
    server.play(server.plain_counter(0..10));
    server.step(4);
    assert_eq!((server.status("")["device"].take(), number(&server.mix())), (json!("cpu:1"), 3));

    server.ok("PUT", "", json!({"format": "576i50", "clock": "manual"}));
    assert_eq!(server.get("")["device"], "cpu:1");
    server.refuses("PATCH", "", json!({"device": "cpu:0"}), 409, "runs on cpu:1");
    server.refuses("PUT", "/v1/channels/two", json!({"device": "gpu:7"}), 422, "cpu:1");

    let route = json!({"source": {"type": "route", "channel": "one"}});
    let small = json!({"format": "576i50", "clock": "manual"});
    server.ok("PUT", "/v1/channels/two", small.clone());
    server.refuses("PUT", "/v1/channels/two/layers/1", route.clone(), 422, "one device");
    server.ok("PUT", "/v1/channels/three", with(small, json!({"device": "cpu:1", "layers": {"1": route}})));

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
