//! What survives a restart.

use std::fs;
use std::time::Duration;

use lamina_tests::media::{number, numbers};
use lamina_tests::server::{Server, color, file, lossless, run, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

const SERVE: &str = "serve --listen 127.0.0.1:0 --data .";

fn playlist(server: &Server) -> Value {
    json!({"type": "playlist", "loop": true, "items": [server.plain_counter(0..30), server.plain_counter(30..70)]})
}

#[test]
fn everything_comes_back_after_a_crash() {
    let server = Server::with_channel();
    server.play(playlist(&server));
    server.ok("PUT", "layers/1/next", json!({"source": file("0-30.mov")}));
    server.ok("PUT", "outputs/tape", lossless("a.mkv"));
    let patch = json!({"method": "PATCH", "path": "layers/1", "body": {"opacity": 0}});
    server.ok("POST", "batches", json!({"at_frame": 44, "requests": [patch]}));
    server.step(40);
    server.ok(
        "PUT",
        "schedule",
        json!({"events": [{"start": "2200-01-01T00:00:00Z", "source": file("later.mov")}]}),
    );
    let mut before = server.get("/v1/state");

    let server = server.restart(Signal::KILL, &[]);
    server.ok("PUT", "/v1/state", before.clone());
    before["channels"]["one"]["outputs"]["tape"]["path"] = "a-2.mkv".into();
    assert_eq!(server.get("/v1/state"), before);
    server.step(6);
    server.ok("DELETE", "outputs/tape", Value::Null);
    assert_eq!(numbers(&server.recording("a-2.mkv")), [40, 41, 42, 43, 0, 0]);
}

#[test]
fn in_real_time_each_source_is_where_it_would_have_been() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    server.play(playlist(&server));
    server.ok("PUT", "layers/2", json!({"source": with(server.plain_counter(0..70), json!({"loop": true}))}));
    let began = ["layers/1", "layers/2"].map(|layer| server.status(layer)["applied_frame"].as_u64().unwrap());
    let server = server.restart(Signal::KILL, &[]);
    for (layer, began) in [(2, began[1]), (1, began[0])] {
        let name = format!("{layer}.mkv");
        let first = server.ok("PUT", "outputs/tape", lossless(&name)).json()["status"]["applied_frame"]
            .as_u64()
            .unwrap();
        until("frames", || server.status("")["frame"].as_u64().unwrap() > first + 40);
        server.ok("DELETE", "outputs/tape", Value::Null);
        server.ok("DELETE", &format!("layers/{layer}"), Value::Null);
        // A busy machine repeats pictures, but none can come early.
        let shown = numbers(&server.recording(&name)).into_iter().zip(first - began..);
        let behind: Vec<_> = shown.map(|(shown, due)| (due + 70 - shown as u64) % 70).collect();
        assert!(behind.contains(&0) && !behind.contains(&69), "layer {layer}: {behind:?}");
    }
}

#[test]
fn a_file_that_has_gone_fails_its_layer_alone() {
    let server = Server::with_channel();
    server.play(server.plain_counter(10..20));
    server.ok("PUT", "layers/2", json!({"source": server.plain_counter(20..30)}));
    fs::remove_file(server.media("20-30.mov")).unwrap();
    let server = server.restart(Signal::TERM, &[]);
    server.step(1);
    assert_eq!((number(&server.mix()), &server.status("layers/2")["state"]), (10, &json!("failed")));
    assert_eq!(server.get("layers/2")["source"]["path"], "20-30.mov");
}

#[test]
fn an_output_that_could_not_be_restored_is_tried_again() {
    let server = Server::with_channel();
    server.ok("PUT", "outputs/web", json!({"type": "hls"}));
    let root = server.stop(Signal::KILL);
    let folder = root.path().join("hls/one/web");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("index.json"), r#"{"version": 99}"#).unwrap();
    let server = Server::start_in(root, &[]);
    assert_eq!(server.status("outputs/web")["state"], "failed");
    fs::remove_dir_all(folder).unwrap();
    until("it to be opened", || server.status("outputs/web")["state"] != "failed");
}

#[test]
fn no_acknowledged_change_is_lost_to_a_kill() {
    let (mut server, mut random) = (Server::start(), fastrand::Rng::with_seed(9));
    server.channel("25", json!({"clock": "realtime"}));
    server.ok("PUT", "schedule", json!({}));
    let mut acknowledged = Vec::new();
    for round in 0..std::env::var("LAMINA_KILLS").map_or(5, |kills| kills.parse().unwrap()) {
        let changes = [
            |n: u32| (format!("layers/{}", 100 + n % 8), json!({"volume_db": -f64::from(n) / 1e6})),
            |n| (format!("schedule/events/{n}"), json!({"source": {"type": "bars"}})),
        ];
        let pause = Duration::from_micros(random.u64(..300_000));
        let done = std::thread::scope(|scope| {
            let server = &server;
            let clients = changes.map(|change| {
                let accepted = move |(path, body): &(String, Value)| server.accepts("PUT", path, body);
                scope.spawn(move || (round * 1000 + 1..).map(change).take_while(accepted).collect::<Vec<_>>())
            });
            std::thread::sleep(pause);
            server.process.signal(Signal::KILL);
            clients.map(|client| client.join().unwrap())
        });
        server = server.restart(Signal::KILL, &[]);
        let [layers, events] = done;
        for (path, body) in layers {
            // A later change to the same layer is lower.
            assert!(server.get(&path)["volume_db"].as_f64() <= body["volume_db"].as_f64(), "{path}");
        }
        acknowledged.extend(events.into_iter().map(|(path, _)| path));
        let stored = server.get("schedule/events");
        let stored: Vec<_> =
            stored.as_array().unwrap().iter().map(|event| event["id"].as_str().unwrap()).collect();
        assert!(
            acknowledged.iter().all(|path| stored.contains(&path.rsplit('/').next().unwrap())),
            "round {round}"
        );
    }
    assert!(!acknowledged.is_empty());
}

#[test]
fn a_store_in_use_newer_or_damaged_is_refused_and_left_alone() {
    let server = Server::with_channel();
    assert!(run(server.root.path(), SERVE).1.contains("in use by another Lamina server"));
    let root = server.stop(Signal::TERM);
    let path = root.path().join("lamina.db");
    let sound = fs::read(&path).unwrap();
    // SQLite's header has the user's version at byte 60.
    for (range, words) in
        [(63..64, "from a newer release"), (0..16, "is damaged"), (4096..8192, "is damaged")]
    {
        let mut bytes = sound.clone();
        bytes[range].fill(99);
        fs::write(&path, &bytes).unwrap();
        let (started, said) = run(root.path(), SERVE);
        assert!(!started && said.contains(words), "{said}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
    fs::write(&path, sound).unwrap();
    Server::start_in(root, &[]).get("");
}

#[test]
fn the_configuration_file_wins_only_where_it_has_changed() {
    let root = tempfile::tempdir().unwrap();
    let (path, flags) = (root.path().join("a.toml"), ["--config", "a.toml"]);
    let config = |opacity| {
        format!("[channels.one]\nclock = 'manual'\nlayers.1.opacity = 0.1\nlayers.2.opacity = {opacity}")
    };
    fs::write(&path, config("0.2")).unwrap();
    let server = Server::start_in(root, &flags);
    server.ok("PATCH", "", json!({"layers": {"1": {"opacity": 1}, "2": {"opacity": 1}, "3": {}}}));
    fs::write(&path, config("0.5")).unwrap();
    let server = server.restart(Signal::TERM, &flags);
    assert_eq!(
        [1, 2, 3].map(|layer| server.get(&format!("layers/{layer}"))["opacity"].take()),
        [1.0, 0.5, 1.0]
    );
}

#[test]
fn the_state_moves_to_another_server_as_one_document() {
    let (server, other) = (Server::with_channel(), Server::start());
    server.play(color("#336699"));
    let feed = json!({"type": "stream", "url": "srt://127.0.0.1:9?passphrase=open-sesame-1"});
    server.ok("PUT", "schedule", json!({"events": [{"start": "2200-01-01T00:00:00Z", "source": feed}]}));
    let masked = server.get("/v1/state");
    server.ok("PUT", "/v1/state", masked.clone());
    let (_, whole) = run(server.root.path(), "export --data .");
    assert!(whole.contains("open-sesame") && !masked.to_string().contains("open-sesame"));

    other.ok("PUT", "/v1/channels/old", json!({"clock": "manual"}));
    let mut bad: Value = whole.parse().unwrap();
    bad["channels"]["one"]["layers"]["1"]["source"] = file("gone.mov");
    other.refuses("PUT", "/v1/state", bad, 422, "channels.one.layers.1.source");
    other.refuses("PUT", "/v1/state", json!({"version": 2}), 422, "newer release");
    assert_eq!(Vec::from_iter(other.get("/v1/state")["channels"].as_object().unwrap().keys()), ["old"]);
    assert_eq!(other.ok("PUT", "/v1/state", whole.parse().unwrap()).json(), masked);
}

#[test]
fn an_import_whose_batch_is_refused_changes_nothing() {
    let server = Server::with_channel();
    server.play(color("#336699"));
    fs::write(server.media("broken.mov"), "not a clip").unwrap();
    let request = |method: &str, path: &str, body| json!({"method": method, "path": format!("/v1/channels/{path}"), "body": body});
    let batch = |frame: u64, request: Value| json!({"at_frame": frame, "requests": [request]});
    server.ok("POST", "/v1/batches", batch(9, request("PATCH", "one/layers/1", json!({"opacity": 0}))));
    let before = server.get("/v1/state");
    let cue = batch(5, request("PUT", "new/layers/1/next", json!({"source": color("#ffffff")})));
    let state =
        |last| json!({"version": 1, "channels": {"new": {"clock": "manual"}}, "batches": [cue, last]});
    let take = |frame| batch(frame, request("POST", "new/layers/1/take", json!({})));
    for (last, status, words) in [
        (take(4), 409, "batches[1]: requests[0]: channel `new` has no layer 1"),
        (batch(6, request("DELETE", "one/layers/1", json!({}))), 409, "the document has no channel `one`"),
        (
            batch(6, request("PUT", "new/layers/2", json!({"source": file("broken.mov")}))),
            422,
            "batches[1].requests[0].body.source",
        ),
    ] {
        server.refuses("PUT", "/v1/state", state(last), status, words);
        assert_eq!(server.get("/v1/state"), before);
    }
    let after = server.ok("PUT", "/v1/state", state(take(6))).json();
    assert_eq!(after["batches"].as_array().unwrap().len(), 2);
    assert_eq!(server.restart(Signal::KILL, &[]).get("/v1/state"), after);
}

#[test]
fn the_blend_contrast_is_refused_and_one_that_was_stored_opens_as_hue() {
    let server = Server::with_channel();
    server.refuses("PUT", "layers/1", json!({"blend": "contrast"}), 422, "`hue`");
    server.ok("PUT", "layers/1", json!({"blend": "multiply"}));
    let mut exported = server.get("/v1/state");
    let root = server.stop(Signal::TERM);
    // The two names are of one length, so the store stays sound.
    let mut bytes = fs::read(root.path().join("lamina.db")).unwrap();
    while let Some(at) = bytes.windows(8).position(|word| word == b"multiply") {
        bytes[at..at + 8].copy_from_slice(b"contrast");
    }
    fs::write(root.path().join("lamina.db"), bytes).unwrap();
    let server = Server::start_in(root, &[]);
    assert_eq!(server.get("layers/1")["blend"], "hue");
    exported["channels"]["one"]["layers"] = json!({"2": {"blend": "contrast"}});
    server.ok("PUT", "/v1/state", exported);
    assert_eq!(server.get("layers/2")["blend"], "hue");
}
