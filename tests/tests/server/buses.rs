//! Buses through the API: to outputs, routes and listeners, over a restart, and on a standby.

use std::io::Read;

use lamina_tests::amcp::Client;
use lamina_tests::media::{level_db, probe, sound, tones_in};
use lamina_tests::pair::await_step;
use lamina_tests::server::{Server, lossless, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::pair::both;

fn buses() -> Value {
    json!({"buses": {"guest": {"exclude_layers": [2], "layout": "mono"}, "talk": {"sends_only": true}}})
}

/// Music that ducks under a guest, and a producer who is not on air.
fn put_show(server: &Server) {
    let tone = |digit| with(server.tones(&format!("{digit}.wav"), digit, 1.0, ""), json!({"loop": true}));
    let sends = json!({"guest": {"pre_fader": true}, "talk": {"pre_fader": true}});
    let layers = json!({
        "1": {"source": tone("1"), "duck": {"by_layers": [2]}},
        "2": {"source": tone("2"), "gate": {}, "high_pass_hz": 40},
        "3": {"source": tone("3"), "mute": true, "sends": sends}});
    server.ok("PATCH", "", json!({"layers": layers}));
}

#[test]
fn a_mix_minus_reaches_outputs_routes_and_listeners_and_outlives_a_crash() {
    let server = Server::start();
    server.channel("25", with(buses(), json!({"format": "576i50"})));
    put_show(&server);
    let route = json!({"source": {"type": "route", "channel": "one", "bus": "guest"}});
    server.ok(
        "PUT",
        "/v1/channels/return",
        json!({"clock": "manual", "format": "64x36p25", "layers": {"1": route}}),
    );
    let server = server.restart(Signal::KILL, &[]);
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let mut listeners = [
        "sound.wav?bus=talk",
        "layers/2/sound.wav",
        "layers/3/sound.wav",
        "layers/3/sound.wav?pre_fader=true",
        "/v1/channels/return/sound.wav",
    ]
    .map(|path| agent.get(server.url(path)).call().unwrap().into_body().into_reader());
    assert_eq!(
        server.record_buses(10, ["main", "guest", "talk"]).map(|bus| tones_in(&bus[9600..])),
        ["12", "13", "3"]
    );
    let meters = server.get("meters");
    assert_eq!(
        (&meters["buses"]["talk"]["peak_db"], &meters["ducking_db"]),
        (&json!([-20.0, -20.0]), &json!({"1": 12.0}))
    );
    for _ in 0..5 {
        server.step(1);
        server.ok("POST", "/v1/channels/return/step", json!({}));
    }
    let heard = listeners.each_mut().map(|listener| {
        let mut bytes = [0; 44 + 4 * 9600];
        listener.read_exact(&mut bytes).unwrap();
        tones_in(&Vec::from_iter(
            bytes[44 + 4 * 4800..]
                .chunks(4)
                .map(|pair| f32::from(i16::from_le_bytes([pair[0], pair[1]])) / 32768.0),
        ))
    });
    assert_eq!(heard, ["3", "2", "", "3", "13"]);
}

#[test]
fn a_standby_has_the_same_buses_through_batches_and_changes_of_layout() {
    let (_pair, main, backup) = both(buses());
    put_show(&main);
    let url = format!("udp://127.0.0.1:{}", lamina_tests::network::free_port());
    main.ok(
        "PUT",
        "outputs/tx",
        json!({"type": "stream", "url": url, "audio": {"tracks": [{"bus": "guest"}]}}),
    );
    let requests = json!([
        {"method": "PATCH", "path": "layers/2", "body": {"sends": {"new": {"volume_db": -9}}, "tween": {"frames": 40}}},
        {"method": "PATCH", "path": "", "body": {"buses": {"new": {}, "talk": {"volume_db": -20}}, "tween": {"frames": 40}}}]);
    let without_guest = json!({"format": "64x36p50", "buses": {"guest": null}, "outputs": {"tx": null}, "layers": {"3": {"sends": {"guest": null}}}});
    for (method, path, body) in [
        ("POST", "batches", json!({"requests": requests})),
        ("PATCH", "", json!({"buses": {"guest": {"layout": "5.1"}}})),
        ("PATCH", "", without_guest),
    ] {
        main.ok(method, path, body);
        await_step(&main, &backup);
        main.step(20);
        await_step(&main, &backup);
        let [own, copy] = [&main, &backup].map(|server| {
            (server.get("")["buses"].take(), server.get("meters")["buses"]["talk"]["peak_db"].take())
        });
        assert_eq!(own, copy, "{method} {path}");
    }
}

#[test]
fn what_names_a_missing_bus_or_closes_a_loop_is_refused_and_changes_nothing() {
    let server = Server::start();
    server.channel("25", with(buses(), json!({"layers": {"1": {"duck": {"by_layers": [2]}, "sends": {"talk": {}}}, "2": {"duck": {"by_layers": [3]}}}})));
    let route = |bus| json!({"source": {"type": "route", "channel": "one", "bus": bus}});
    server.ok("PATCH", "", json!({"buses": {"aux": {}}}));
    server.ok(
        "PUT",
        "/v1/channels/return",
        json!({"clock": "manual", "format": "64x36p25", "layers": {"1": route("aux")}}),
    );
    let tape = |track| json!({"type": "file", "path": "a.mkv", "audio": {"tracks": [track]}});
    server.ok("PUT", "outputs/tape", tape(json!({"bus": "guest"})));
    let (before, many) =
        (server.get("/v1/state"), Value::from_iter((0..30).map(|n| (format!("b{n}"), json!({})))));
    let batch = |body| json!({"requests": [{"method": "PATCH", "path": "", "body": body}]});
    for (method, path, body, words) in [
        ("PUT", "layers/3", json!({"sends": {"gone": {}}}), "no bus `gone`"),
        ("PUT", "layers/3/next", json!({"source": {"type": "bars"}, "sends": {"gone": {}}}), "no bus `gone`"),
        ("PUT", "layers/3", json!({"duck": {"by_layers": [1]}}), "loop of ducking (layer 1 by 2 by 3 by 1)"),
        ("PUT", "layers/3", json!({"duck": {"by_layers": [3]}}), "loop of ducking"),
        ("PUT", "layers/3", route("talk"), "loop of routes"),
        ("PUT", "/v1/channels/return/layers/2", route("gone"), "no bus `gone`"),
        ("PUT", "outputs/b", tape(json!({"bus": "gone"})), "audio.tracks[0].bus"),
        ("PUT", "outputs/b", tape(json!({"bus": "guest", "channels": [1]})), "no audio channel 1"),
        ("GET", "sound.wav?bus=gone", Value::Null, "no bus `gone`"),
        ("PATCH", "", json!({"buses": {"talk": null}}), "layer 1 of channel `one` sends to `talk`"),
        ("PATCH", "", json!({"buses": {"aux": null}}), "layer 1 of channel `return` routes `aux`"),
        ("PATCH", "", json!({"buses": {"guest": null}}), "output `tape` takes `guest`"),
        ("POST", "batches", batch(json!({"buses": {"aux": null}})), "routes `aux`"),
        ("POST", "batches", batch(json!({"buses": {"guest": {"layout": "stereo"}}})), "output `tape`"),
        ("PATCH", "", json!({"buses": many}), "at most 32"),
        ("PATCH", "", json!({"buses": {"main": {}}}), "buses.main"),
        ("PATCH", "", json!({"buses": {"aux": {"layout": "5.1", "audio_channels": 2}}}), "needs 6"),
        ("PATCH", "", json!({"buses": {"aux": {"language": "fr"}}}), "buses.aux.language"),
        ("PATCH", "", json!({"buses": {"aux": {"volume_db": 41}}}), "buses.aux.volume_db"),
    ] {
        server.refuses(method, path, body, 422, words);
    }
    server.refuses("PATCH", "", json!({"buses": {"guest": {"layout": "stereo"}}}), 409, "is recording");
    assert_eq!(server.get("/v1/state"), before);
    // Each of these is judged as a whole.
    server.ok(
        "PATCH",
        "",
        json!({"layers": {"1": {"duck": null}, "0": {}, "2": {"duck": {"by_layers": [1]}}}}),
    );
    server.ok("PATCH", "", json!({"layers": {"1": {"duck": {"by_layers": [2]}}, "2": {"duck": null}}}));

    server.ok("PATCH", "", json!({"buses": {"later": {}}}));
    let send = json!({"method": "PATCH", "path": "layers/1", "body": {"sends": {"later": {}}}});
    server.ok("POST", "batches", json!({"at_frame": 500, "requests": [send]}));
    server.refuses("PATCH", "", json!({"buses": {"later": null}}), 422, "sends to `later`");
}

#[test]
fn a_schedule_a_playlist_or_an_import_that_names_a_missing_bus_is_refused() {
    let server = Server::start();
    let mix = json!({"clock": "manual", "format": "64x36p25", "buses": {"aux": {}}});
    server.ok("PUT", "/v1/channels/mix", mix);
    let (bars, route) =
        (json!({"type": "bars"}), |bus| json!({"type": "route", "channel": "mix", "bus": bus}));
    let list = |items| json!({"source": {"type": "playlist", "items": items}});
    server.channel("25", with(buses(), json!({"layers": {"1": list(json!([bars]))}})));
    let event = |source: &Value, requests: Value| json!({"start": "2099-01-01T00:00:00Z", "duration_s": 9, "source": source, "secondary": [{"requests": requests}]});
    let ask = |method: &str, path: &str, body| json!({"method": method, "path": path, "body": body});
    let send = |bus: &str| ask("PATCH", "layers/1", json!({"sends": {bus: {}, "removed": null}}));
    let make = ask("PATCH", "", json!({"buses": {"made": {}}}));
    let schedule = |event: Value| json!({"events": [event]});
    server.ok("PUT", "schedule", schedule(event(&route("aux"), json!([send("talk"), make, send("made")]))));

    let before = server.get("/v1/state");
    let import = |pointer: &str, value| {
        let mut state = before.clone();
        *state.pointer_mut(pointer).unwrap() = value;
        state
    };
    let routed = event(&route("gone"), json!([send("talk")]));
    let asking = |request| schedule(event(&bars, json!([request])));
    let later = ask("PATCH", "/v1/channels/one/layers/1", json!({"sends": {"gone": {}}}));
    for (method, path, body) in [
        ("PUT", "schedule", schedule(routed.clone())),
        ("PUT", "schedule", json!({"filler": route("gone"), "events": []})),
        ("PUT", "schedule", asking(send("gone"))),
        ("PUT", "schedule", asking(ask("PUT", "layers/2", json!({"source": route("gone")})))),
        ("PUT", "schedule", asking(ask("PATCH", "layers/1", json!({"source": route("gone")})))),
        ("POST", "schedule/events", with(routed.clone(), json!({"start": "2099-01-02T00:00:00Z"}))),
        ("POST", "schedule/override", json!({"source": route("gone")})),
        ("PATCH", "", json!({"schedule": schedule(routed.clone())})),
        ("PUT", "layers/2", list(json!([bars, route("gone")]))),
        ("POST", "layers/1/items", route("gone")),
        ("PUT", "/v1/state", import("/channels/one/schedule", schedule(routed))),
        ("PUT", "/v1/state", import("/channels/one/layers/1/sends", json!({"gone": {}}))),
        ("PUT", "/v1/state", import("/channels/one/layers/1/source", route("gone"))),
        ("PUT", "/v1/state", import("/batches", json!([{"at_frame": 500, "requests": [later]}]))),
    ] {
        server.refuses(method, path, body, 422, "no bus `gone`");
    }
    server.refuses("PATCH", "", json!({"buses": {"talk": null}}), 422, "`talk` in events[0].secondary[0]");
    server.refuses(
        "PATCH",
        "/v1/channels/mix",
        json!({"buses": {"aux": null}}),
        422,
        "`aux` in events[0].source",
    );
    assert_eq!(server.get("/v1/state"), before);
    Server::start().ok("PUT", "/v1/state", before.clone());
    server.ok("PATCH", "", json!({"buses": {"talk": null}, "schedule": null}));
}

#[test]
fn six_plain_channels_lose_none_to_an_lfe() {
    let server = Server::start();
    server.channel("25", json!({"audio_channels": 6, "audio_layout": "plain"}));
    server.ok("PUT", "layers/1", json!({"source": {"type": "bars"}}));
    for codec in ["aac", "opus"] {
        let name = format!("{codec}.mkv");
        server.ok("PUT", "outputs/tape", json!({"type": "file", "path": name, "audio": {"codec": codec}}));
        server.step(10);
        server.ok("DELETE", "outputs/tape", Value::Null);
        let levels =
            sound::<6>(&server.recording(&name)).map(|channel| level_db(&channel[4800..14_400]).round());
        assert_eq!(
            (levels, &probe(&server.recording(&name))[1]["channels"]),
            ([-20.0; 6], &json!(6)),
            "{codec}"
        );
    }
    server.refuses(
        "PUT",
        "outputs/tape",
        with(lossless("a.mkv"), json!({"audio": {"codec": "ac3"}})),
        422,
        "choose them",
    );
    assert_eq!(server.get("meters")["loudness"]["momentary_lufs"].as_f64().map(f64::round), Some(-20.0));
}

#[test]
fn a_sound_filter_in_amcp_lasts_as_long_as_its_clip() {
    let server = Server::start_in(
        tempfile::tempdir().unwrap(),
        &["--amcp", "127.0.0.1:0", "--amcp-channels", "one=1", "--osc-port", "0"],
    );
    server.channel("25", json!({}));
    server.make("a.wav", "-f lavfi -i aevalsrc=0.1*sin(2*PI*100*t)|0.1*sin(2*PI*200*t):s=48000:d=2", &[]);
    let mut client = Client::of(&server);
    client.ok("MIXER 1-1 VOLUME 0.5");
    for (line, expected) in [
        ("PLAY 1-1 a AF \"pan=stereo|c0=c1|c1=c0,volume=-4dB\"", [("2", -30.0), ("1", -30.0)]),
        ("PLAY 1-1 a", [("1", -26.0), ("2", -26.0)]),
    ] {
        client.ok(line);
        let heard = sound::<2>(&server.record(5))
            .map(|side| (tones_in(&side[4800..]), level_db(&side[4800..]).round()));
        assert_eq!(heard, expected.map(|(tone, db)| (tone.to_owned(), db)), "{line}");
    }
}
