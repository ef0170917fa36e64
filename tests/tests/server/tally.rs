//! Tally, and how long a clip has left.

use lamina_tests::server::{Server, with};
use serde_json::{Value, json};

#[test]
fn a_camera_is_on_air_only_while_a_route_to_it_is() {
    let server = Server::with_channel();
    for name in ["near", "far"] {
        let camera = json!({"format": "320x180p25", "clock": "manual", "layers": {"1": {"source": {"type": "bars"}}}, "outputs": {"kept": {"type": "replay"}}});
        server.ok("PUT", &format!("/v1/channels/{name}"), camera);
        server.ok(
            "PUT",
            &format!("scenes/{name}"),
            json!({"layers": {"10": {"source": {"type": "route", "channel": name}}}}),
        );
    }
    let cameras = || {
        server.step(1);
        ["near", "far"].map(|name| {
            server.post(&format!("/v1/channels/{name}/step"));
            server.status(&format!("/v1/channels/{name}/layers/1"))["tally"].take()
        })
    };
    assert_eq!(cameras(), ["off", "off"]);
    server.post("scenes/near/take");
    server.ok("PUT", "switcher", json!({"preview": "far"}));
    assert_eq!(cameras(), ["program", "preview"]);
    let lamp = |source: &str, program: bool, preview: bool| json!({"source": source, "program": program, "preview": preview});
    assert_eq!(server.get("tally"), json!([lamp("far", false, true), lamp("near", true, false)]));

    // Both are on air while one mixes into the other.
    server.ok("POST", "switcher/take", json!({"transition": {"type": "mix", "frames": 2}}));
    assert_eq!(cameras(), ["program", "program"]);
    server.ok("PUT", "switcher", json!({"preview": null}));
    server.step(2);
    assert_eq!(cameras(), ["off", "program"]);
    server.ok("PATCH", "layers/10", json!({"opacity": 0}));
    assert_eq!((cameras(), server.get("tally")), (["off"; 2].map(Value::from), json!([])));
}

#[test]
fn a_text_counts_down_a_clip() {
    let server = Server::with_channel();
    let picture = |source: Value| {
        server.ok("PUT", "layers/2", json!({"source": source}));
        server.step(1);
        server.mix()
    };
    let expected = ["00:08", "00:07", ""].map(|text| picture(json!({"type": "text", "text": text})));
    server.ok(
        "PUT",
        "layers/1",
        json!({"source": with(server.plain_counter(0..100), json!({"speed": 0.5})), "opacity": 0}),
    );
    assert_eq!(server.status("layers/1")["time_left_s"], 8.0);
    assert!(picture(json!({"type": "text", "value": {"type": "time_left", "layer": 1}})) == expected[0]);
    for (frames, place) in [(24, 0), (1, 1)] {
        server.step(frames);
        assert!(server.mix() == expected[place], "after {frames}");
    }
    server.ok("DELETE", "layers/1", Value::Null);
    server.step(1);
    assert!(server.mix() == expected[2]);
}
