use lamina_tests::media::{assert_near, level_db, number, numbers, sound};
use lamina_tests::server::{Server, color, until, with};
use serde_json::{Value, json};

const OTHER: &str = "/v1/channels/other";

fn route(channel: &str, more: Value) -> Value {
    with(json!({"type": "route", "channel": channel}), more)
}

fn with_other(settings: Value) -> Server {
    let server = Server::with_channel();
    server.ok(
        "PUT",
        OTHER,
        with(json!({"format": {"width": 640, "height": 360, "rate": 25}, "clock": "manual"}), settings),
    );
    server
}

#[test]
fn a_channel_a_layer_and_a_cue_can_each_be_shown_elsewhere() {
    let server = with_other(json!({"blend_space": "linear", "audio_channels": 6}));
    let step_both = || {
        server.ok("POST", &format!("{OTHER}/step"), json!({})).status == 200
            && server.ok("POST", "step", json!({})).status == 200
    };
    server.ok(
        "PUT",
        &format!("{OTHER}/layers/1"),
        json!({"source": server.plain_counter(10..60), "volume_db": -6}),
    );
    server.ok("PUT", &format!("{OTHER}/layers/2"), json!({"source": color("#ffffff80")}));
    server.ok("PUT", &format!("{OTHER}/layers/1/next"), json!({"source": server.plain_counter(100..110)}));
    for (more, shown, db) in [
        (json!({}), 255, -26.0),
        (json!({"layer": 1}), 10 + 19, -20.0),
        (json!({"layer": 1, "cued": true}), 100, -200.0),
    ] {
        server.play(route("other", more));
        assert!((0..10).all(|_| step_both()));
        assert_eq!(number(&server.mix()), shown);
        assert_near(
            [server.get("meters")["master"]["peak_db"][0].as_f64().unwrap() as f32],
            [db],
            0.1,
            "sound",
        );
    }
    // Half of white's light, as a signal.
    server.play(route("other", json!({})));
    step_both();
    assert_near([server.mix()[5][1]], [0.7504], 2e-3, "linear to gamma");
}

#[test]
fn a_layer_routed_within_its_channel_is_one_frame_later() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/0", json!({"source": server.plain_counter(1..30), "opacity": 0, "mute": true}));
    server.play(route("one", json!({"layer": 0})));
    let tape = server.record(6);
    assert_eq!(numbers(&tape), [0, 1, 2, 3, 4, 5]);
    let [left, _] = sound(&tape);
    assert_near([level_db(&left[..1920]).max(-99.0), level_db(&left[1920..])], [-99.0, -20.0], 0.05, "sound");
}

#[test]
fn a_loop_of_routes_is_refused() {
    let server = with_other(json!({}));
    let put =
        |path: &str, source: Value, words| server.refuses("PUT", path, json!({"source": source}), 422, words);
    put("layers/1", route("one", json!({})), "loop of routes (one → one)");
    put("layers/1/next", route("one", json!({"layer": 1})), "loop of routes");
    put("layers/1", route("absent", json!({})), "source.channel: there is no channel `absent`");
    server.play(route("other", json!({})));
    put(&format!("{OTHER}/layers/5"), route("one", json!({})), "(other → one → other)");
    put(&format!("{OTHER}/layers/5"), route("one", json!({"layer": 1})), "loop");
    let chain = |n: u32| (format!("layers/{}", n + 1), json!({"source": route("one", json!({"layer": n}))}));
    (10..14).chain(15..19).map(chain).for_each(|(path, body)| drop(server.ok("PUT", &path, body)));
    server.refuses("PUT", &chain(14).0, chain(14).1, 422, "more than 8 routes");
    // Another layer of that channel is no loop, and neither is a route that has gone.
    server.ok("PUT", &format!("{OTHER}/layers/5"), json!({"source": route("one", json!({"layer": 2}))}));
    server.play(color("#000000"));
    server.ok("PUT", &format!("{OTHER}/layers/5"), json!({"source": route("one", json!({}))}));
}

#[test]
fn in_real_time_a_route_finds_its_channel_again() {
    let server = Server::start();
    server.channel("30000/1001", json!({"clock": "realtime"}));
    let other = |hex| json!({"format": "576i50", "layers": {"0": {"source": color(hex)}}});
    server.ok("PUT", OTHER, other("#ff0000"));
    server.ok("PUT", "layers/1", json!({"source": route("other", json!({})), "fit": "stretch"}));
    until("red", || server.mix()[0][0] > 0.99);
    server.ok("DELETE", OTHER, Value::Null);
    assert_eq!(server.status("layers/1")["state"], "lost");
    server.ok("PUT", OTHER, other("#00ff00"));
    until("green", || server.mix()[0][1] > 0.99 && server.status("layers/1")["state"] == "playing");
}
