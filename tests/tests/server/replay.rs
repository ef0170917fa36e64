//! Replay buffers, and what plays from them.

use lamina_tests::media::{assert_near, level_db, number, numbers, pitch_hz, probe, sound};
use lamina_tests::server::{Server, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

const EPOCH: &str = "2027-01-01T12:00:00Z";

fn at(frame: u64) -> String {
    (EPOCH.parse::<jiff::Timestamp>().unwrap() + std::time::Duration::from_millis(40 * frame)).to_string()
}

/// Its frames count from `first`.
fn camera(server: &Server, name: &str, first: usize, keep_s: u32) {
    let outputs = json!({"kept": {"type": "replay", "keep_s": keep_s}});
    let layers = json!({"1": {"source": server.plain_counter(first..first + 100)}});
    let channel = json!({"format": "320x180p25", "clock": "manual", "epoch": EPOCH, "layers": layers, "outputs": outputs});
    server.ok("PUT", &format!("/v1/channels/{name}"), channel);
    server.ok("POST", &format!("/v1/channels/{name}/step"), json!({"frames": 75}));
}

fn shown(server: &Server, frames: usize) -> Vec<usize> {
    let next = |_| {
        server.step(1);
        number(&server.mix())
    };
    (0..frames).map(next).collect()
}

fn change(server: &Server, source: Value) {
    server.ok("PATCH", "layers/1", json!({"source": source}));
}

#[test]
fn a_replay_changes_its_speed_its_direction_and_its_angle_and_survives_a_restart() {
    let mut server = Server::with_channel();
    camera(&server, "near", 0, 60);
    camera(&server, "far", 100, 60);
    server.play(json!({"type": "replay", "channel": "near", "back_s": 2, "speed": 0.5}));
    let recording = server.record(20);
    assert_eq!(numbers(&recording), Vec::from_iter((0..20).map(|n| 25 + n / 2)));
    let [left, _] = sound(&recording);
    assert_near(
        [level_db(&left[4800..]), pitch_hz(&left[4800..]) / 10.0],
        [-20.0, 100.0],
        0.6,
        "slowed sound",
    );

    change(&server, json!({"speed": 2}));
    assert_eq!(shown(&server, 3), [35, 37, 39]);
    change(&server, json!({"speed": -1}));
    assert_eq!(shown(&server, 12), Vec::from_iter((30..42).rev()));
    change(&server, json!({"channel": "far", "speed": 1}));
    assert_eq!(shown(&server, 2), [129, 130]);
    for (frames, expected) in [(-1, 129), (-20, 109), (3, 112), (1000, 174), (-10, 164)] {
        server.ok("POST", "layers/1/jog", json!({"frames": frames}));
        assert_eq!(shown(&server, 2), [expected; 2]);
    }
    server.post("layers/1/resume");
    assert_eq!(shown(&server, 2), [164, 165]);
    assert_eq!(server.status("layers/1")["replay"], json!({"at": at(65), "behind_s": 0.4}));

    server = server.restart(Signal::TERM, &[]);
    assert_eq!(shown(&server, 11), [166, 167, 168, 169, 170, 171, 172, 173, 174, 174, 174]);
    server.ok("POST", "/v1/channels/far/step", json!({"frames": 5}));
    assert_eq!(shown(&server, 2), [175, 176]);
}

#[test]
fn highlights_are_marked_played_in_a_list_and_exported() {
    let server = Server::with_channel();
    camera(&server, "near", 0, 60);
    let first = server.ok("POST", "highlights", json!({"channel": "near", "back_s": 1.2})).json();
    assert_eq!((&first["name"], &first["source"]["from"]), (&json!("1"), &json!(at(45))));
    server.refuses("POST", "highlights/1/out", json!({"back_s": 2}), 422, "must be later than from");
    server.ok("POST", "highlights/1/out", json!({"back_s": 1}));
    server.ok("POST", "highlights", json!({"channel": "near", "back_s": 0.12, "out": true}));
    let items =
        Vec::from_iter(server.get("highlights").as_array().unwrap().iter().map(|it| it["source"].clone()));
    server.play(json!({"type": "playlist", "items": items}));
    assert_eq!(shown(&server, 8), [45, 46, 47, 48, 49, 72, 73, 74]);

    server.play(with(server.get("highlights/1")["source"].take(), json!({"speed": 0.5})));
    assert_eq!(server.status("layers/1")["time_left_s"], 0.4);
    assert_eq!(shown(&server, 12)[8..], [49; 4]);
    assert_eq!(server.status("layers/1")["state"], "ended");

    for (name, codec) in [("goal.mp4", "aac"), ("goal.mov", "pcm_s24le")] {
        let export = json!({"path": name, "from": at(22), "until": at(60)});
        server.ok("POST", "/v1/channels/near/outputs/kept/export", export.clone());
        assert_eq!(numbers(&server.recording(name)), Vec::from_iter(20..60));
        assert_eq!(probe(&server.recording(name))[1]["codec_name"], codec);
        assert_near([level_db(&sound::<2>(&server.recording(name))[0][4800..72_000])], [-20.0], 0.3, name);
        server.refuses("POST", "/v1/channels/near/outputs/kept/export", export, 409, name);
    }
}

#[test]
fn a_buffer_is_bounded_and_says_what_it_holds() {
    let server = Server::with_channel();
    camera(&server, "near", 0, 1);
    let replay = |more: Value| json!({"source": with(json!({"type": "replay", "channel": "near"}), more)});
    assert_eq!(
        server.status("/v1/channels/near/outputs/kept")["kept"],
        json!({"from": at(25), "until": at(75)})
    );
    let holds = "holds 2.00 s, from 2027-01-01T12:00:01.000Z until 2027-01-01T12:00:03.000Z";
    server.refuses("PUT", "layers/1", replay(json!({"back_s": 2.1})), 422, holds);
    server.refuses("PUT", "layers/1", replay(json!({"from": at(80)})), 422, holds);
    server.refuses("POST", "highlights", json!({"channel": "near", "back_s": 9}), 422, holds);
    server.refuses("PUT", "layers/1", replay(json!({"back_s": 1, "output": "other"})), 422, "kept");
    server.refuses(
        "PUT",
        "layers/1",
        replay(json!({"back_s": 1, "channel": "one"})),
        422,
        "no replay buffer",
    );

    // What was not recorded is played through, with the picture held.
    for enabled in [false, true] {
        server.ok("PATCH", "/v1/channels/near/outputs/kept", json!({"enabled": enabled}));
        server.ok("POST", "/v1/channels/near/step", json!({"frames": 3}));
    }
    server.ok("PUT", "layers/1", replay(json!({"from": at(73)})));
    assert_eq!(shown(&server, 7), [73, 74, 74, 74, 74, 78, 79]);
}

#[test]
fn a_replay_plays_across_all_the_parts_of_its_buffer() {
    let server = Server::with_channel();
    camera(&server, "near", 0, 10);
    server.ok("POST", "/v1/channels/near/step", json!({"frames": 20}));
    server.play(json!({"type": "replay", "channel": "near", "from": at(0), "speed": 4}));
    assert_eq!(shown(&server, 23), Vec::from_iter((0..23).map(|n| 4 * n)));

    server.ok(
        "PUT",
        "scenes/goal",
        json!({"layers": {"1": {"source": {"type": "replay", "channel": "near", "back_s": 1}}}}),
    );
    for _ in 0..2 {
        server.post("scenes/goal/take");
        assert_eq!(shown(&server, 3), [70, 71, 72]);
    }
}

#[test]
fn an_interlaced_camera_is_replayed_field_by_field_in_real_time() {
    let server = Server::with_channel();
    let clip = server.counter("fields.mov", 1..251, "50", "-c:v png -c:a pcm_s16le");
    let outputs = json!({"kept": {"type": "replay"}});
    let channel = json!({"format": "576i50", "aspect": "16:9", "clock": "manual", "epoch": EPOCH, "layers": {"1": {"source": clip}}, "outputs": outputs});
    server.ok("PUT", "/v1/channels/near", channel);
    server.ok("POST", "/v1/channels/near/step", json!({"frames": 12}));
    server.play(json!({"type": "replay", "channel": "near", "from": at(3), "speed": 0.5}));
    // The last bit flickers with the fields, and so looks like a still picture.
    assert_eq!(Vec::from_iter(shown(&server, 6).iter().map(|number| number / 2)), [3, 4, 4, 5, 5, 6]);

    server.channel("25", json!({"clock": "realtime"}));
    server.play(json!({"type": "replay", "channel": "near", "from": at(9), "until": at(6 + 4), "speed": -1}));
    until("it to be back at the start", || number(&server.mix()) < 3);
}
