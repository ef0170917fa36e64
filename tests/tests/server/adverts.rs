//! Breaks, rules, the guide and the alarms of a channel that lives on adverts.

use std::io::Write;
use std::ops::Range;

use lamina_tests::media::numbers;
use lamina_tests::network::cues;
use lamina_tests::peers::web_with;
use lamina_tests::server::{Server, color, file, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::schedules::{EPOCH, at, event, start};

fn runs<const N: usize>(runs: [Range<usize>; N]) -> Vec<usize> {
    runs.into_iter().flatten().collect()
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

fn with_facts(server: &Server, numbers: Range<usize>, facts: Value) -> Value {
    let source = server.plain_counter(numbers);
    server.ok("PATCH", &format!("/v1/media/{}", source["path"].as_str().unwrap()), facts);
    source
}

/// Each cue's segmentation type.
fn segmentation_types(server: &Server, name: &str) -> Vec<Value> {
    let type_of = |cue: &Value| cue["descriptors"][0]["segmentation_type_id"].clone();
    let mut types = Vec::from_iter(cues(&server.recording(name)).iter().map(type_of));
    types.dedup();
    types
}

#[test]
fn a_break_is_taken_now_and_left_early() {
    let server = start();
    server.ok("PUT", "schedule", json!({"events": [event(&server, "show", Some(0), 0..50)]}));
    server.ok("PUT", "outputs/cues", with(file("cues.ts"), json!({"scte35": true})));
    server.refuses("POST", "schedule/return", Value::Null, 409, "no break");
    server.step(5);
    server.ok("POST", "schedule/break", json!({"duration_s": 30, "items": [server.plain_counter(100..120)]}));
    assert_eq!(numbers(&server.record(6)), Vec::from_iter(100..106));
    assert_eq!(server.metric("lamina_schedule_in_break{channel=\"one\"}"), Some(1.0));
    server.post("schedule/return");
    assert_eq!(numbers(&server.record(10)), Vec::from_iter(5..15));
    server.ok("DELETE", "outputs/cues", Value::Null);
    assert_eq!(segmentation_types(&server, "cues.ts"), [0x22, 0x23]);
}

#[test]
fn a_break_is_filled_with_spots_that_fit_and_then_the_slate() {
    let server = start();
    let spots = [server.plain_counter(100..104), server.plain_counter(150..170)];
    let show =
        with(event(&server, "show", Some(0), 0..10), json!({"breaks": [{"at_s": 0.2, "duration_s": 0.4}]}));
    let (spots, slate) = (json!({"type": "playlist", "items": spots}), server.plain_counter(200..204));
    server.ok("PUT", "schedule", json!({"spots": spots, "slate": slate, "events": [show]}));
    assert_eq!(numbers(&server.record(20)), runs([0..5, 100..104, 200..204, 200..202, 5..10]));
}

#[test]
fn a_logo_hides_from_the_first_frame_of_a_spliced_break_to_its_last() {
    let server = start();
    server.play(server.plain_counter(0..10));
    server.ok("PUT", "layers/20", json!({"source": color("#ffffff"), "hide_in_breaks": true}));
    server.ok("POST", "splices", json!({"type": "splice_out", "at_frame": 2, "duration_s": 0.12}));
    assert_eq!(numbers(&server.record(7)), [255, 255, 2, 3, 4, 255, 255]);
}

#[test]
fn a_series_resumes_through_a_restart_as_the_guide_has_said() {
    let server = start();
    let episode = |number: usize| {
        let facts = json!({"title": format!("Part <{number}>"), "series": "Tom & Co", "season": 2, "episode": number,
            "rating": "TV-G", "image": "https://example.com/a.png?b&c", "breaks": [{"at_s": 0.2, "duration_s": 0.2}]});
        with_facts(&server, 20 * number..20 * number + 10, facts)
    };
    let series = json!({"type": "playlist", "resume": true, "whole_items": true, "items": [episode(1), episode(2), episode(3)]});
    let block = json!({"title": "Block", "repeat": {"time": "18:00", "every_s": 1}, "source": series});
    server.ok("PUT", "schedule", json!({"filler": server.plain_counter(200..210), "events": [block]}));
    let period = format!("?from={EPOCH}&until={}", at(100));
    let guide = server.get(&format!("schedule/programs{period}"));
    assert_eq!(each(&guide, "episode"), json!([1, 2, 3, 1]));
    assert_eq!(guide[0]["end"], "2027-03-04T18:00:00.6Z");
    let later = server.get(&format!("schedule/programs?from={}&until={}", at(50), at(100)));
    assert_eq!(each(&later, "episode"), json!([3, 1]));
    let xml = String::from_utf8(server.ok("GET", &format!("xmltv{period}"), Value::Null).body).unwrap();
    let expected = concat!(
        "<title>Tom &amp; Co</title><sub-title>Part &lt;1&gt;</sub-title>",
        r#"<icon src="https://example.com/a.png?b&amp;c"/><episode-num system="xmltv_ns">1.0.</episode-num>"#,
        r#"<episode-num system="onscreen">S02E01</episode-num><rating><value>TV-G</value></rating>"#,
    );
    assert!(String::from_iter(xml.lines().map(str::trim)).contains(expected), "{xml}");

    assert_eq!(numbers(&server.record(45))[..26], runs([20..25, 200..205, 25..30, 200..210, 40..41]));
    std::fs::remove_file(server.recording("0.mkv")).unwrap();
    let server = server.restart(Signal::TERM, &[]);
    let shown = numbers(&server.record(40));
    assert_eq!([shown[5], shown[30]], [60, 20]);
    let mut log = server.get("as-run");
    let entries = log.as_array_mut().unwrap();
    entries.retain(|entry| entry["kind"] == "event");
    entries.dedup_by_key(|entry| entry["title"].clone());
    assert_eq!([each(&log, "title"), each(&log, "start")], [each(&guide, "title"), each(&guide, "start")]);
}

#[test]
fn a_playlist_alone_has_a_guide_without_its_adverts_and_a_log() {
    let server = start();
    let items = [
        with_facts(&server, 0..10, json!({"title": "First"})),
        with(server.plain_counter(100..105), json!({"title": "Soap", "advert": true})),
        with(server.plain_counter(20..30), json!({"title": "Second"})),
    ];
    server.play(json!({"type": "playlist", "items": items}));
    server.step(3);
    let guide = server.get("schedule/programs");
    assert_eq!(each(&guide, "title"), json!(["First", "Second"]));
    assert_eq!(each(&guide, "end"), json!(["2027-03-04T18:00:00.6Z", "2027-03-04T18:00:01Z"]));
    let all = server.get("schedule/programs?adverts=true");
    assert_eq!(each(&all, "title"), json!(["First", "Soap", "Second"]));
    assert_eq!([&all[0]["end"], &all[1]["start"]], ["2027-03-04T18:00:00.4Z"; 2]);
    server.step(17);
    let log = server.restart(Signal::TERM, &[]).get("as-run");
    assert_eq!(
        [each(&log, "title"), each(&log, "frames")],
        [json!(["First", "Soap", "Second"]), json!([10, 5, 5])]
    );
}

#[test]
fn a_schedules_alarms_stand_for_as_long_as_their_causes() {
    let server = start();
    let alarms_are =
        |expected: Value| until(&expected.to_string(), || server.status("")["alarms"] == expected);
    let gone = json!({"id": "gone", "start": at(5), "duration_s": 60, "source": file("gone.mov")});
    server.ok("PUT", "schedule", json!({"filler": server.plain_counter(200..210), "events": [gone]}));
    alarms_are(json!(["missing_media", "schedule_ending"]));
    assert_eq!(server.status("schedule")["runs_out_at"], "2027-03-04T18:01:00.2Z");
    assert!(server.status("schedule")["missing_files"][0].as_str().unwrap().contains("gone.mov"));
    let mut events = server.events("");
    server.step(30);
    let told = events.find(|event| event["type"] == "alarms_changed").unwrap();
    assert_eq!(told["resource"], json!(["missing_media", "stand_in", "schedule_ending"]));
    assert_eq!(server.metric("lamina_alarm{channel=\"one\",alarm=\"stand_in\"}"), Some(1.0));

    let daily = json!({"repeat": {"time": "18:00"}, "source": server.plain_counter(0..100)});
    server.ok("PUT", "schedule", json!({"events": [daily]}));
    server.step(2);
    alarms_are(json!([]));
}

#[test]
fn the_check_finds_a_block_in_which_nothing_fits_and_missing_spots() {
    let server = start();
    let block = json!({"type": "playlist", "whole_items": true, "items": [server.plain_counter(0..50)]});
    let spots = json!({"type": "playlist", "items": [file("gone.mov")]});
    let events = [json!({"id": "block", "start": at(25), "duration_s": 1, "source": block})];
    let found = server.ok("POST", "schedule/check", json!({"spots": spots, "events": events})).json();
    assert_eq!([&found[0]["id"], &found[0]["kind"], &found[1]["id"]], ["spots", "missing", "block"]);
    assert!(found[1]["detail"].as_str().unwrap().contains("does not fit"), "{found}");
}

#[test]
fn a_channel_that_routes_another_passes_its_cues_on_or_breaks_on_them() {
    let server = Server::start();
    let format = json!({"width": 64, "height": 36, "rate": "25"});
    server.ok("PUT", "", json!({"format": format, "layers": {"1": {"source": color("#ff0000")}}}));
    let route = |more: Value| with(json!({"type": "route", "channel": "one"}), more);
    let layers = json!({"1": {"source": route(json!({"pass_scte35": true}))}});
    let outputs = json!({"web": {"type": "hls", "segment_s": 0.5, "window": 100}});
    server.ok("PUT", "/v1/channels/relay", json!({"format": format, "layers": layers, "outputs": outputs}));
    server.ok("PUT", "/v1/channels/region", json!({"format": format}));
    let events = [json!({"source": route(json!({"break_on_cues": true}))})];
    server.ok("PUT", "/v1/channels/region/schedule", json!({"slate": color("#0000ff"), "events": events}));
    let region = || server.status("/v1/channels/region/schedule");
    until("the route", || region()["on_air"]["kind"] == "event");

    server.ok("POST", "splices", json!({"type": "splice_out", "preroll_s": 0.4}));
    until("the local break", || region()["in_break"] == true);
    server.ok("POST", "splices", json!({"type": "splice_in", "preroll_s": 0.4}));
    until("its end", || region()["in_break"] == false);
    until("both cues", || {
        let listed = server.request("GET", "/v1/channels/relay/outputs/web/0.m3u8", Value::Null).body;
        ["SCTE35-OUT", "SCTE35-IN"].iter().all(|tag| String::from_utf8_lossy(&listed).contains(tag))
    });
}

#[test]
fn the_check_finds_remote_files_that_are_missing_or_too_large_for_the_cache() {
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--max-cache-gb", "0.001"]);
    server.channel("25", json!({"epoch": EPOCH}));
    server.plain_counter(0..200);
    let bytes = std::fs::read(server.media("0-200.mov")).unwrap();
    let origin = web_with(move |head, client| match head[0].contains("/large.mov") {
        true => {
            write!(client, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", bytes.len())
                .and(client.write_all(&bytes))
        }
        false => write!(client, "HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"),
    });
    let remote = |name: &str, frame| json!({"id": name, "start": at(frame), "duration_s": 1, "source": {"type": "file", "url": format!("http://{origin}/{name}.mov")}});
    let found = server
        .ok("POST", "schedule/check", json!({"events": [remote("gone", 25), remote("large", 50)]}))
        .json();
    let has = |id: &str, kind: &str| {
        found.as_array().unwrap().iter().any(|it| it["id"] == id && it["kind"] == kind)
    };
    assert!(has("gone", "missing") && has("large", "late") && !has("gone", "late"), "{found}");
}
