//! A schedule under overrides, skips, edits and restarts.

use std::fs;

use lamina_tests::media::numbers;
use lamina_tests::server::{Server, color, file, run, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::schedules::{EPOCH, at, event, log, start};

fn request(offset_s: f64, method: &str, path: &str, body: Value) -> Value {
    json!({"offset_s": offset_s, "requests": [{"method": method, "path": path, "body": body}]})
}

fn put(offset_s: f64, layer: u32, source: Value) -> Value {
    request(offset_s, "PUT", &format!("layers/{layer}"), json!({"source": source}))
}

fn layers(server: &Server) -> Vec<(u64, Value)> {
    let brief = |layer: &Value| (layer["number"].as_u64().unwrap(), layer["source"]["type"].clone());
    server.get("layers").as_array().unwrap().iter().map(brief).filter(|(number, _)| *number != 10).collect()
}

#[test]
fn an_override_delays_secondary_events_and_shows_none_that_is_over() {
    let server = start();
    let caption = server.plain_counter(200..210);
    let secondary = json!([
        put(0.2, 20, caption.clone()),
        request(0.4, "DELETE", "layers/20", json!({})),
        put(0.6, 5, color("#ffffff")),
        put(2.0, 21, caption),
    ]);
    server.ok(
        "PUT",
        "schedule",
        json!({"events": [with(event(&server, "a", Some(0), 0..60), json!({"secondary": secondary}))]}),
    );
    server.step(2);
    server.ok("POST", "schedule/override", json!({"source": server.plain_counter(100..145)}));
    server.step(45);
    assert_eq!(layers(&server), []);
    assert_eq!(numbers(&server.record(5)), [47, 48, 49, 200, 201]);
    assert_eq!(layers(&server), [(5, json!("color")), (21, json!("file"))]);
    assert_eq!(server.status("schedule")["last_error"], Value::Null);
}

#[test]
fn a_skip_leaves_what_lasts_and_starts_nothing_that_passes() {
    let server = start();
    let (promo, logo) = (
        server.plain_counter(200..210),
        server.make("logo.png", "-f lavfi -i color=s=16x16 -frames:v 1", b""),
    );
    let recording = json!({"type": "file", "path": "never.mkv"});
    let secondary = json!([
        put(0.0, 1, color("#ffffff")),
        put(0.0, 2, color("#ffffff")),
        request(1.0, "DELETE", "layers/1", json!({})),
        put(1.0, 2, promo.clone()),
        put(1.0, 3, logo),
        put(1.0, 20, promo.clone()),
        request(1.0, "PUT", "layers/21/next", json!({"source": promo})),
        request(1.2, "POST", "layers/21/take", json!({})),
        request(1.0, "PUT", "layers/22/next", json!({"source": promo, "auto": true})),
        request(1.0, "PUT", "outputs/clip", recording),
        request(1.2, "DELETE", "outputs/clip", json!({})),
    ]);
    let events = [
        with(event(&server, "a", Some(0), 0..60), json!({"secondary": secondary})),
        event(&server, "b", None, 100..110),
    ];
    server.ok("PUT", "schedule", json!({"events": events}));
    server.step(2);
    server.post("schedule/skip");
    assert_eq!(numbers(&server.record(3)), [100, 101, 102]);
    assert_eq!(layers(&server), [(2, Value::Null), (3, json!("file"))]);
    assert!(!server.recording("never.mkv").exists());
    assert_eq!(server.status("schedule")["last_error"], Value::Null);
}

#[test]
fn a_closing_secondary_event_stops_the_stream_though_its_logo_has_gone() {
    let server = start();
    server.ok("PUT", "outputs/web", json!({"type": "hls"}));
    let requests = ["layers/20", "outputs/web"].map(|path| json!({"method": "DELETE", "path": path}));
    let secondary = json!({"secondary": [{"from": "end", "requests": requests}]});
    server.ok("PUT", "schedule", json!({"events": [with(event(&server, "a", Some(0), 0..4), secondary)]}));
    server.step(6);
    server.refuses("GET", "outputs/web", Value::Null, 404, "web");
}

#[test]
fn next_is_what_a_take_starts() {
    let server = start();
    let timed = |id, start: Option<u32>, seconds: Option<u32>| json!({"id": id, "start": start.map(at), "duration_s": seconds, "source": {"type": "bars"}});
    let events = [
        timed("first", Some(0), Some(1)),
        timed("beneath", None, Some(1)),
        timed("endless", None, None),
        timed("too long", None, Some(600)),
        timed("no time", None, Some(1)),
        timed("evening", Some(1000), Some(1)),
    ];
    server.ok("PUT", "schedule", json!({"events": events}));
    server.step(2);
    server.ok("POST", "schedule/override", json!({"source": color("#000080")}));
    server.step(30);
    for expected in ["endless", "too long", "evening"] {
        assert_eq!(server.get("schedule/now")["next"]["id"], expected);
        server.post("schedule/take");
        server.step(2);
        assert_eq!(server.get("schedule/now")["now"]["id"], expected);
    }
    let unaired = [json!(["beneath", 0, "taken"]), json!(["no time", 0, "taken"])];
    assert!(unaired.iter().all(|entry| log(&server, "").contains(entry)), "{:?}", log(&server, ""));
}

#[test]
fn the_plan_stays_when_what_has_aired_is_removed_in_the_api_or_the_file() {
    let server = start();
    let configure = |server: &Server, ids: &[&str]| {
        let event = |id: &&str| format!("{{id = '{id}', duration_s = 1, source = {{type = 'bars'}}}},");
        let events = format!(
            "{{id = 'a', start = '{EPOCH}', duration_s = 1, source = {{type = 'bars'}}}}, {}",
            String::from_iter(ids.iter().map(event))
        );
        let path = server.root.path().join("lamina.toml");
        fs::write(&path, format!("[channels.one]\nclock = 'manual'\nformat = {{width = 160, height = 90, rate = '25'}}\nschedule.events = [{events}]")).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let path = configure(&server, &["b", "c", "d", "e"]);
    let server = server.restart(Signal::TERM, &["--config", &path]);
    server.step(80);
    let ahead = |server: &Server| server.get(&format!("schedule/programs?from={}", at(80)));
    let planned = ahead(&server);
    assert_eq!(planned[1]["start"], "2027-03-04T18:00:04Z");
    server.ok("DELETE", "schedule/events/b", Value::Null);
    assert_eq!(ahead(&server), planned);
    configure(&server, &["d", "e"]);
    let server = server.restart(Signal::KILL, &["--config", &path]);
    assert_eq!(ahead(&server), planned);
    server.post("schedule/rejoin");
    server.step(2);
    assert_eq!(server.status("schedule")["on_air"]["id"], "d");
}

#[test]
fn two_repeats_at_one_time_are_refused_unless_they_were_stored() {
    let server = start();
    let daily =
        |id| json!({"id": id, "repeat": {"time": "20:00"}, "duration_s": 60, "source": {"type": "bars"}});
    server.refuses(
        "PUT",
        "schedule",
        json!({"events": [daily("news"), daily("film")]}),
        422,
        "same time as events[0]",
    );
    server.ok("PUT", "schedule", json!({"events": [daily("news")]}));
    server.refuses("POST", "schedule/events", daily("film"), 422, "repeat: starts at the same time");

    let mut state = server.get("/v1/state");
    state["channels"]["one"]["schedule"]["events"] = json!([daily("news"), daily("film")]);
    server.ok("PUT", "/v1/state", state);
    let server = server.restart(Signal::TERM, &[]);
    server.ok("PATCH", "schedule/events/film", json!({"title": "The film"}));
    let finding = &server.get("schedule/check")[0];
    assert_eq!([&finding["id"], &finding["kind"]], ["news", "overlap"]);

    let event = "{repeat.time = '20:00', source.type = 'bars'}";
    fs::write(
        server.root.path().join("two.toml"),
        format!("[channels.two]\nschedule.events = [{event}, {event}]"),
    )
    .unwrap();
    let (has_started, said) =
        run(server.root.path(), "serve --listen 127.0.0.1:0 --data other --config two.toml");
    assert!(!has_started && said.contains("same time"), "{said}");
}

#[test]
fn the_log_has_every_frame_and_every_event_across_a_crash() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    let short = |id| json!({"id": id, "duration_s": 0.04, "source": {"type": "bars"}});
    let mut events =
        vec![json!({"id": "first", "duration_s": 1, "source": {"type": "bars"}}), short("x"), short("y")];
    events.push(json!({"id": "last", "source": file("gone.mov"), "duration_s": 600}));
    server.ok("PUT", "schedule", json!({"events": events}));
    until("the first event", || server.status("schedule")["on_air"]["id"] != Value::Null);
    server.get("as-run");
    let root = server.stop(Signal::KILL);
    std::thread::sleep(std::time::Duration::from_millis(1200));
    let server = Server::start_in(root, &[]);
    until("the last event", || log(&server, "").contains(&json!(["last", 0, "failed"])));
    let entries = server.get("as-run");
    let entries = entries.as_array().unwrap();
    assert!(["x", "y"].iter().all(|id| entries.iter().any(|entry| entry["id"] == *id)), "{entries:?}");
    assert!(entries.iter().any(|entry| entry["kind"] == "gap" && entry["reason"] == "interrupted"));
    let frames =
        entries.iter().map(|entry| ["start_frame", "frames"].map(|field| entry[field].as_u64().unwrap()));
    let aired = Vec::from_iter(frames.filter(|[_, frames]| *frames > 0));
    assert!(aired.windows(2).all(|pair| pair[0][0] + pair[0][1] == pair[1][0]), "{entries:?}");
}
