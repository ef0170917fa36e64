//! Scenes, the switcher and macros.

use lamina_tests::media::{assert_near, ffmpeg, level_db, number, numbers, sound};
use lamina_tests::network::free_port;
use lamina_tests::pair::{Pair, await_step};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, file, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

fn put_scene(server: &Server, name: &str, layers: Value) {
    server.ok("PUT", &format!("scenes/{name}"), json!({"layers": layers}));
}

fn take(server: &Server, name: &str, transition: Value) {
    server.ok("POST", &format!("scenes/{name}/take"), json!({"transition": transition}));
}

/// A color over these quarters of the width.
fn band(rgb: &str, first: u32, count: u32) -> Value {
    json!({"source": color(rgb), "rect": {"x": f64::from(first) / 4.0, "width": f64::from(count) / 4.0}})
}

/// The red at the middle of each quarter of a row, in the next frame.
fn quarters(server: &Server) -> [f32; 4] {
    server.step(1);
    let mix = server.mix();
    [1, 3, 5, 7].map(|eighth| mix[HEIGHT / 2 * WIDTH + eighth * WIDTH / 8][0])
}

fn layer_numbers(server: &Server) -> Value {
    server.get("layers").as_array().unwrap().iter().map(|layer| layer["number"].clone()).collect()
}

#[test]
fn a_transition_plays_over_the_whole_look_and_leaves_the_logo() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/90", band("#808080", 3, 1));
    put_scene(&server, "one", json!({"10": band("#ff0000", 0, 4), "20": band("#330000", 0, 1)}));
    put_scene(&server, "two", json!({"15": band("#cc0000", 0, 2), "30": band("#990000", 2, 2)}));
    for (kind, half_way) in [
        ("mix", [0.5, 0.9, 0.8, 0.5]),
        ("wipe", [0.8, 0.8, 1.0, 0.5]),
        ("push", [0.6, 0.6, 0.2, 0.5]),
        ("dip", [0.0, 0.0, 0.0, 0.5]),
    ] {
        take(&server, "one", Value::Null);
        assert_near(quarters(&server), [0.2, 1.0, 1.0, 0.5], 0.01, kind);
        take(&server, "two", json!({"type": kind, "frames": 2}));
        assert_eq!(layer_numbers(&server), json!([15, 30, 90]));
        assert_near(quarters(&server), half_way, 0.01, kind);
        assert_near(quarters(&server), [0.8, 0.8, 0.6, 0.5], 0.01, kind);
    }

    // A take during another goes on from the picture that has been reached.
    put_scene(&server, "none", json!({}));
    take(&server, "one", json!({"type": "mix", "frames": 2}));
    server.step(1);
    take(&server, "none", json!({"type": "mix", "frames": 4}));
    for share in [0.75, 0.5, 0.25, 0.0, 0.0] {
        assert_near(quarters(&server), [0.5 * share, 0.9 * share, 0.8 * share, 0.5], 0.01, "interrupted");
    }
}

#[test]
fn a_shared_source_glides_and_plays_on_with_its_sound_whole() {
    let server = Server::with_channel();
    let clip = server.plain_counter(0..100);
    server.make("sting.mov", "-f lavfi -i color=c=black@0:s=64x36:r=25:d=0.24,format=rgba -c:v png", &[]);
    put_scene(&server, "low", json!({"10": {"source": clip}, "11": {"source": color("#ff000000")}}));
    put_scene(&server, "high", json!({"20": {"source": clip}, "10": {"source": color("#0000ff")}}));
    take(&server, "low", Value::Null);
    let transitions = [
        json!({"type": "cut"}),
        json!({"type": "mix", "frames": 8}),
        json!({"type": "stinger", "path": "sting.mov"}),
        json!({"type": "move", "frames": 3}),
    ];
    let step = |(transition, name): (&Value, &str)| {
        [
            json!({"wait_frames": 5}),
            json!({"method": "POST", "path": format!("scenes/{name}/take"), "body": {"transition": transition}}),
        ]
    };
    let steps = Vec::from_iter(transitions.iter().zip(["high", "low", "high", "low"]).flat_map(step));
    server.ok("PUT", "macros/around", json!({"steps": steps}));
    let frames = server.post("macros/around/run")["batches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|batch| batch["status"]["applied_frame"].clone())
        .collect::<Value>();
    assert_eq!(frames, json!([5, 10, 15, 20]));
    let recording = server.record(30);
    assert_eq!(numbers(&recording), Vec::from_iter(0..30));
    let [left, _] = sound(&recording);
    left.chunks(48).for_each(|period| assert_near([level_db(period)], [-20.0], 0.05, "the sound"));

    // A layer that is not the scene's keeps its source, and the scene's is in step with it.
    server.ok("PUT", "layers/5", json!({"source": server.plain_counter(0..40)}));
    server.step(7);
    put_scene(&server, "copy", json!({"30": {"source": server.plain_counter(0..40)}}));
    take(&server, "copy", Value::Null);
    server.step(1);
    assert_eq!((number(&server.mix()), layer_numbers(&server)), (7, json!([5, 30])));

    server.ok("DELETE", "layers/5", Value::Null);
    put_scene(&server, "left", json!({"10": band("#ff0000", 0, 1)}));
    put_scene(&server, "right", json!({"12": band("#ff0000", 3, 1)}));
    take(&server, "left", Value::Null);
    take(&server, "right", json!({"type": "move", "frames": 3, "easing": "linear"}));
    for place in 1..4 {
        assert_near(quarters(&server), std::array::from_fn(|n| f32::from(n == place)), 0.01, "a move");
    }
}

#[test]
fn a_preview_is_composed_off_air_and_what_cannot_be_opened_changes_nothing() {
    let server = Server::with_channel();
    let seen = |path: &str| {
        let jpeg = server.ok("GET", path, Value::Null).body;
        let rgb =
            ffmpeg("-i - -vf scale=8:2:flags=neighbor -pix_fmt rgb24 -f rawvideo -", "".as_ref(), &jpeg);
        [0, 2, 4, 6].map(|column| f32::from(rgb[3 * column]) / 255.0)
    };
    server.ok("PUT", "layers/10", band("#ff0000", 0, 4));
    assert_eq!(server.request("POST", "scenes/full/save", Value::Null).status, 201);
    server.ok("PUT", "layers/90", band("#808080", 3, 1));
    take(&server, "full", Value::Null);
    put_scene(&server, "box", json!({"20": band("#cc0000", 0, 1)}));
    assert_near(seen("scenes/box/preview.jpg"), [0.8, 0.0, 0.0, 0.5], 0.03, "off air");
    server.refuses("POST", "switcher/take", Value::Null, 409, "no scene is in preview");
    server.ok("PUT", "switcher", json!({"preview": "box"}));
    server.ok("PATCH", "scenes/box", json!({"layers": {"20": {"rect": {"x": 0.25}}}}));
    assert_near(seen("switcher/preview.jpg"), [0.0, 0.8, 0.0, 0.5], 0.03, "in preview");
    assert_near(quarters(&server), [1.0, 1.0, 1.0, 0.5], 0.01, "on air");

    put_scene(&server, "broken", json!({"10": band("#00ff00", 0, 4), "30": {"source": file("gone.mov")}}));
    server.ok("PUT", "macros/bad", json!({"steps": [{"method": "POST", "path": "switcher/take"}, {"wait_frames": 2}, {"method": "POST", "path": "scenes/broken/take"}]}));
    let before = server.get("/v1/state");
    for (method, path, body) in [
        ("POST", "scenes/broken/take", Value::Null),
        ("GET", "scenes/broken/preview.jpg", Value::Null),
        ("PUT", "switcher", json!({"preview": "broken"})),
        ("PATCH", "scenes/box", json!({"layers": {"30": {"source": file("gone.mov")}}})),
        ("POST", "macros/bad/run", Value::Null),
    ] {
        server.refuses(method, path, body, 422, "layers.30.source.path");
    }
    server.refuses(
        "PUT",
        "macros/typo",
        json!({"steps": [{"method": "POST", "path": "scene/box/take"}]}),
        422,
        "steps[0]",
    );
    assert_eq!(server.get("/v1/state"), before);

    let taken = server.post("switcher/take");
    assert_eq!((&taken["program"], &taken["preview"]), (&json!("box"), &json!("full")));
    assert_near(quarters(&server), [0.0, 0.8, 0.0, 0.5], 0.01, "taken");
    until("the scene before to be in preview", || seen("switcher/preview.jpg")[0] > 0.9);
}

#[test]
fn scenes_are_stored_exported_and_taken_by_a_schedule_and_at_a_timecode() {
    let mut server = Server::start();
    server.channel("25", json!({"epoch": "2027-01-01T11:00:00Z"}));
    let feed =
        json!({"type": "stream", "url": format!("srt://127.0.0.1:{}?passphrase=never-shown-1", free_port())});
    server.ok("PUT", "scenes/feed", json!({"layers": {"20": {"source": feed}}, "keep_feeds": false}));
    put_scene(&server, "squeezed", json!({"10": {"rect": {"width": 0.5}}, "20": band("#800000", 2, 2)}));
    put_scene(&server, "full", json!({"10": {}}));
    let secondary =
        json!([{"offset_s": 0.08, "requests": [{"method": "POST", "path": "scenes/squeezed/take"}]}]);
    server.ok("PUT", "schedule", json!({"events": [{"source": color("#ff0000"), "start": "2027-01-01T11:00:00Z", "duration_s": 60, "secondary": secondary}]}));
    let at = |label: &str| json!({"at_timecode": label, "time_zone": "Europe/Berlin", "requests": [{"method": "POST", "path": "scenes/full/take"}]});
    assert_eq!(server.ok("POST", "batches", at("12:00:00:04")).json()["status"]["applied_frame"], 4);
    server.refuses("POST", "batches", at("12:00:00:25"), 422, "at_timecode");
    server.step(2);
    assert_near(quarters(&server), [1.0, 1.0, 0.5, 0.5], 0.01, "by the schedule");
    server.ok("PUT", "switcher", json!({"preview": "feed"}));

    server = server.restart(Signal::KILL, &[]);
    let switcher = server.get("switcher");
    assert_eq!((&switcher["program"], &switcher["preview"]), (&json!("squeezed"), &json!("feed")));
    server.step(4);
    assert_near(quarters(&server), [1.0; 4], 0.01, "by the batch");
    assert_eq!(layer_numbers(&server), json!([10]));

    let (state, scene) = (server.get("/v1/state"), server.get("scenes/feed"));
    assert!(!format!("{state}{scene}").contains("never-shown"));
    server.ok("PUT", "scenes/feed", scene);
    server.ok("DELETE", "scenes/full", Value::Null);
    server.ok("PUT", "/v1/state", state.clone());
    assert_eq!(server.get("/v1/state"), state);
    server.ok("PUT", "", with(server.get(""), json!({"volume_db": -3})));
    assert_eq!(server.get("scenes").as_array().unwrap().len(), 3);
}

#[test]
fn a_standby_follows_scenes_and_keeps_their_feeds() {
    let pair = Pair::default();
    let (main, backup) = (pair.start("main", None), pair.start("backup", None));
    await_step(&main, &backup);
    main.channel("25", json!({"clock": "realtime"}));
    let clip = with(main.plain_counter(0..40), json!({"loop": true}));
    let feed = json!({"type": "stream", "url": format!("srt://127.0.0.1:{}", free_port())});
    put_scene(&main, "one", json!({"10": {"source": clip}, "20": {"source": feed}}));
    put_scene(&main, "two", json!({"30": {"source": clip}}));
    take(&main, "one", Value::Null);
    main.ok("PUT", "switcher", json!({"preview": "two"}));
    main.ok("POST", "switcher/take", json!({"transition": {"type": "move", "frames": 5}}));
    await_step(&main, &backup);
    until("the same switcher", || backup.get("switcher") == main.get("switcher"));
    assert_eq!(layer_numbers(&backup), json!([30]));

    // This layer, the scene in preview and the one that is kept all share a connection.
    main.ok("PUT", "layers/40", json!({"source": feed}));
    for server in [&main, &backup] {
        until("the feed to be shared", || {
            server.request("GET", "layers/40", Value::Null).json()["status"]["feed"]["layers"] == 3
        });
    }
}

#[test]
fn a_take_restores_what_was_replaced_and_clears_a_scene_that_was_never_taken() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/2", band("#ff0000", 0, 1));
    server.post("scenes/saved/save");
    put_scene(&server, "red", json!({"1": band("#ff0000", 2, 2)}));
    take(&server, "red", Value::Null);
    assert_eq!(layer_numbers(&server), json!([1]));
    server.ok("PUT", "layers/1", band("#0000ff", 2, 2));
    take(&server, "red", Value::Null);
    assert_eq!(quarters(&server), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_squeeze_back_ends_with_its_scene_and_a_skipped_event_starts_no_clip() {
    let server = Server::with_channel();
    put_scene(&server, "squeeze", json!({"10": {"rect": {"width": 0.5}}}));
    put_scene(&server, "none", json!({}));
    put_scene(&server, "promo", json!({"20": {"source": server.plain_counter(0..100)}}));
    let event = |scene: &str| {
        let secondary = json!([{"offset_s": 5, "requests": [{"method": "POST", "path": format!("scenes/{scene}/take")}]}]);
        json!({"source": color("#ff0000"), "duration_s": 60, "secondary": secondary})
    };
    server.ok("PUT", "schedule", json!({"layer": 10, "events": [event("promo"), event("typo")]}));
    assert!(server.get("schedule/check").to_string().contains("there is no scene `typo`"));
    take(&server, "squeeze", Value::Null);
    assert_eq!(quarters(&server), [1.0, 1.0, 0.0, 0.0]);
    take(&server, "none", Value::Null);
    assert_eq!(quarters(&server), [1.0; 4]);

    server.post("schedule/skip");
    server.step(2);
    assert_eq!((quarters(&server), server.get("switcher")["program"].take()), ([1.0; 4], json!("promo")));
}

#[test]
fn a_macro_that_is_run_again_is_not_cut_short_by_its_first_run() {
    let server = Server::with_channel();
    let steps = json!([{"method": "PUT", "path": "layers/1", "body": band("#ff0000", 0, 4)}, {"wait_frames": 10}, {"method": "DELETE", "path": "layers/1"}]);
    server.ok("PUT", "macros/flash", json!({"steps": steps}));
    for frames in [5, 9] {
        server.post("macros/flash/run");
        server.step(frames);
    }
    assert_eq!([quarters(&server), quarters(&server)], [[1.0; 4], [0.0; 4]]);
}
