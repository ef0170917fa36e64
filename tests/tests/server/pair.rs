//! A main and a backup, with no Kubernetes.

use std::collections::BTreeSet;

use lamina_tests::amcp::Client;
use lamina_tests::media::{number, sound};
use lamina_tests::network::{Receiver, free_port};
use lamina_tests::pair::{Pair, await_step, busy_schedule, checksums, frame_in};
use lamina_tests::server::{Server, color, lossless, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::schedules::EPOCH;

pub fn both(settings: Value) -> (Pair, Server, Server) {
    let pair = Pair::default();
    let (main, backup) = (pair.start("main", None), pair.start("backup", None));
    main.channel("25", settings);
    (pair, main, backup)
}

/// Steps a frame at a time, until the two have made the same picture for the same frame several times running.
#[track_caller]
pub fn converge(main: &Server, backup: &Server, within_frames: usize) {
    let mut same = 0;
    for _ in 0..within_frames + 4 {
        await_step(main, backup);
        main.step(1);
        until("the frame", || backup.status("")["frame"] == main.status("")["frame"]);
        same = if main.mix() == backup.mix() { same + 1 } else { 0 };
        if same == 4 {
            return;
        }
    }
    let differing =
        main.mix().into_iter().zip(backup.mix()).enumerate().filter(|(_, (own, copy))| own != copy);
    println!("{:?}", Vec::from_iter(differing.take(5)));
    panic!("they differ:\n{}\n{}", main.get("")["layers"], backup.get("")["layers"]);
}

#[test]
fn two_servers_make_the_same_thousand_frames_of_a_schedule() {
    let (_pair, main, backup) = both(json!({"epoch": EPOCH}));
    main.ok("PUT", "schedule", busy_schedule(&main, EPOCH.parse().unwrap()));
    main.ok("PUT", "outputs/tape", lossless("tape.mkv"));
    await_step(&main, &backup);
    main.step(1000);
    main.ok("DELETE", "outputs/tape", Value::Null);
    await_step(&main, &backup);
    let [main, backup] = [main, backup].map(|server| server.stop(Signal::TERM));
    let [own, copy] = [&main, &backup].map(|root| root.path().join("recordings/tape.mkv"));
    let pictures = checksums(&own);
    assert!(pictures.len() == 1000 && BTreeSet::from_iter(&pictures).len() > 400);
    assert_eq!(pictures, checksums(&copy));
    assert!(sound::<2>(&own) == sound::<2>(&copy));
}

#[test]
fn a_standby_joins_whatever_is_under_way_where_it_has_got_to() {
    let pair = Pair::default();
    let main = pair.start("main", None);
    main.channel("25", json!({"epoch": EPOCH}));
    let [one, two] = [0..100, 100..200].map(|numbers| main.plain_counter(numbers));
    let event = json!({"id": "later", "start": "2027-03-04T19:00:00Z", "source": two});
    main.ok("PUT", "schedule", json!({"layer": 0, "filler": one, "events": [event]}));
    let playlist = json!({"type": "playlist", "items": [one, two], "loop": true, "shuffle": true});
    main.ok("PUT", "layers/1", json!({"source": playlist, "rect": {"width": 0.4, "height": 0.4}}));
    main.ok("PUT", "layers/2", json!({"source": with(two.clone(), json!({"loop": true})), "rect": {"x": 0.5, "width": 0.4, "height": 0.4}}));
    main.ok("PATCH", "layers/2", json!({"rect": {"y": 0.5}, "tween": {"frames": 500}}));
    let crawl = json!({"type": "text", "text": "First", "scroll": {"speed_px_s": 333}});
    main.ok("PUT", "layers/3", json!({"source": crawl, "rect": {"y": 0.8, "height": 0.2}}));
    main.step(30);
    main.ok("PATCH", "layers/3", json!({"source": {"text": "And then another"}}));
    main.step(100);
    let backup = pair.start("backup", None);
    converge(&main, &backup, 10);

    let slow_mix = json!({"type": "mix", "frames": 200});
    let later = json!({"method": "PATCH", "path": "layers/1", "body": {"opacity": 0.5}});
    for (method, path, body) in [
        ("POST", "layers/2/seek", json!({"position_s": 0.4})),
        ("POST", "layers/2/pause", Value::Null),
        ("POST", "layers/2/resume", Value::Null),
        ("PUT", "layers/2/next", json!({"source": one, "transition": slow_mix})),
        ("POST", "layers/2/take", Value::Null),
        ("POST", "batches", json!({"at_frame": 175, "requests": [later]})),
        ("PATCH", "layers/3", json!({"source": {"text": "A third"}})),
        ("POST", "schedule/take", Value::Null),
        ("POST", "schedule/override", json!({"source": one})),
        ("POST", "schedule/rejoin", Value::Null),
        ("DELETE", "layers/1", json!({"transition": slow_mix})),
    ] {
        println!("{method} {path}");
        main.ok(method, path, body);
        converge(&main, &backup, 10);
    }
    main.ok("DELETE", "", Value::Null);
    await_step(&main, &backup);
}

#[test]
fn a_standby_points_to_the_main_says_what_it_lacks_and_catches_up_after_restarts() {
    let (pair, main, backup) = both(json!({}));
    let secret = format!("rtmp://127.0.0.1:{}/live/hush", free_port());
    main.ok("PUT", "outputs/tx", json!({"type": "stream", "url": secret}));
    main.play(main.plain_counter(0..100));
    await_step(&main, &backup);
    let refusal = backup.request("PUT", "layers/1", json!({"source": color("#ff0000")}));
    let peer = backup.get("/v1/pair")["peer_url"].as_str().unwrap().to_owned();
    assert_eq!(
        (refusal.status, refusal.headers["location"].to_str().unwrap()),
        (409, &*format!("{peer}/v1/channels/one/layers/1"))
    );
    assert!(
        backup.get("/v1/pair")["clock_offset_ms"].is_f64()
            && backup.metric("lamina_pair_active") == Some(0.0)
    );
    assert!(lamina_tests::server::run(backup.root.path(), "export --data .").1.contains(&secret));
    assert!(!backup.log().contains("hush"));

    let root = backup.stop(Signal::KILL);
    main.step(30);
    main.ok("PATCH", "layers/1", json!({"opacity": 0.9}));
    std::fs::remove_file(root.path().join("media")).unwrap();
    std::fs::write(root.path().join("replaced-state.json"), "earlier").unwrap();
    let backup = pair.start("backup", Some(root));
    until("the reason", || {
        main.get("/v1/pair")["error"].as_str().is_some_and(|error| error.contains("0-100.mov"))
    });
    backup.refuses("POST", "/v1/pair/promote", Value::Null, 409, "0-100.mov");
    assert_eq!(backup.send("GET", "/readyz", &[]).status, 503);
    assert!(
        std::fs::read_to_string(backup.root.path().join("replaced-state.json"))
            .unwrap()
            .contains("\"opacity\":1")
    );
    assert_eq!(std::fs::read(backup.root.path().join("replaced-state-2.json")).unwrap(), b"earlier");
    std::fs::copy(main.media("0-100.mov"), backup.media("0-100.mov")).unwrap();
    until("it to be tried again", || backup.status("layers/1")["state"] != "failed");
    converge(&main, &backup, 0);
    assert_eq!(number(&backup.mix()), 33);

    let main = pair.start("main", Some(main.stop(Signal::KILL)));
    main.ok("POST", "layers/1/seek", json!({"position_s": 3}));
    converge(&main, &backup, 10);
    assert_eq!(backup.status("outputs/tx")["state"], "standby");
}

fn frames(receiver: &Receiver) -> Vec<u64> {
    receiver.datagrams().concat().chunks(188).filter_map(frame_in).collect()
}

fn await_more(receiver: &Receiver) {
    let count = frames(receiver).len();
    until("more pictures", || frames(receiver).len() > count + 10);
}

#[test]
fn one_server_sends_at_a_time_through_a_handover_and_a_promotion() {
    let (pair, main, backup) = both(json!({"clock": "realtime"}));
    let [only, first, second] = [0; 3].map(Receiver::on);
    main.play(json!({"type": "bars"}));
    main.ok("PUT", "outputs/only", json!({"type": "stream", "url": only.url()}));
    main.ok(
        "PUT",
        "outputs/both",
        json!({"type": "stream", "url": first.url(), "sent_by": "both", "backup_server_url": second.url()}),
    );
    main.ok(
        "PUT",
        "outputs/waits",
        json!({"type": "stream", "url": format!("srt://127.0.0.1:{}?mode=listener", free_port())}),
    );
    await_step(&main, &backup);
    [&only, &first, &second].into_iter().for_each(await_more);
    assert_eq!(backup.status("outputs/only")["bytes_sent"], 0);

    let agreed = main.post("/v1/pair/handover")["frames"]["one"].as_u64().unwrap();
    await_more(&only);
    let sent = frames(&only);
    assert!(sent.is_sorted_by(|one, next| one < next) && sent.contains(&agreed), "{agreed} in {sent:?}");
    until("both to stand by", || {
        ["outputs/only", "outputs/waits"].iter().all(|path| main.status(path)["state"] == "standby")
    });
    backup.ok("PATCH", "layers/1", json!({"opacity": 0.5}));
    await_step(&backup, &main);

    let root = backup.stop(Signal::KILL);
    assert_eq!(main.post("/v1/pair/promote")["sending"], true);
    main.ok("PATCH", "layers/1", json!({"opacity": 0.25}));
    await_more(&only);
    // It was active when it stopped.
    let backup = pair.start("backup", Some(root));
    await_step(&main, &backup);
    assert_eq!(
        (&backup.get("layers/1")["opacity"], &backup.status("outputs/only")["bytes_sent"]),
        (&json!(0.25), &json!(0))
    );
    assert!(frames(&only).is_sorted_by(|one, next| one < next));
}

#[test]
fn what_a_timed_batch_has_done_on_the_standby_is_not_undone_by_older_news() {
    let (_pair, main, backup) = both(json!({"clock": "realtime"}));
    main.play(color("#ff0000"));
    let first = main.status("")["frame"].as_u64().unwrap() + 100;
    for number in 0..8 {
        let put = json!({"method": "PUT", "path": format!("outputs/{number}"), "body": lossless(&format!("{number}.mkv"))});
        main.ok(
            "POST",
            "batches",
            json!({"at_frame": first + 2 * number, "requests": [put], "apply_late": true}),
        );
    }
    // Each change makes news of its own frame.
    until("the last", || {
        main.ok("PATCH", "layers/1", json!({"rotation_deg": fastrand::u8(..)}));
        main.request("GET", "outputs/7", Value::Null).status == 200
    });
    await_step(&main, &backup);
    until("the files", || (0..8).all(|name| backup.status(&format!("outputs/{name}"))["file"].is_string()));
    assert_eq!(std::fs::read_dir(backup.recording("")).unwrap().count(), 8);
}

#[test]
fn both_servers_give_an_hls_segment_the_same_number_and_name() {
    let pair = Pair::default();
    let main = pair.start("main", None);
    main.channel("25", json!({"clock": "realtime", "epoch": "2026-01-01T00:00:00Z"}));
    main.ok("PUT", "outputs/web", json!({"type": "hls", "segment_s": 1, "segments": "fmp4"}));
    // Each name with its number.
    let listed = |server: &Server| {
        let text = String::from_utf8(server.request("GET", "outputs/web/0.m3u8", Value::Null).body).unwrap();
        let first = text.lines().find_map(|line| line.strip_prefix("#EXT-X-MEDIA-SEQUENCE:")?.parse().ok());
        BTreeSet::from_iter(
            text.lines().filter(|line| line.ends_with(".m4s")).map(String::from).zip(first.unwrap_or(0u64)..),
        )
    };
    let lead = |server: &Server| {
        let (name, number) = listed(server).pop_last()?;
        // A stream's clock is 10 s ahead of its channel's.
        number.checked_sub(name.split('-').nth(1)?.parse::<u64>().ok()? / 12_800 - 10)
    };
    until("a number that is the count of seconds", || lead(&main) == Some(0));
    let frame = (main.status("")["frame"].as_u64().unwrap() / 25 + 3) * 25 + 10;
    main.ok("POST", "splices", json!({"type": "splice_out", "at_frame": frame}));
    until("a segment more", || lead(&main) == Some(1));
    let backup = pair.start("backup", None);
    until("the same segments", || listed(&main).intersection(&listed(&backup)).count() >= 2);
    let (name, _) = listed(&backup).pop_last().unwrap();
    let playlist = crate::hls::text(&main, "0.m3u8");
    for name in [crate::hls::values(&playlist, "#EXT-X-MAP:URI=")[0].trim_matches('"'), &name] {
        assert!(backup.ok("GET", &format!("outputs/web/{name}"), Value::Null).body.len() > 500);
    }
    let main = pair.start("main", Some(main.stop(Signal::KILL)));
    let before = listed(&main).pop_last();
    until("the next segment", || listed(&main).pop_last() > before);
    assert_eq!(lead(&main), Some(1));
}

#[test]
fn a_standby_loads_a_page_again_and_its_own_file_removes_nothing() {
    let (pair, root) = (Pair::default(), tempfile::tempdir().unwrap());
    let main = pair.start("main", None);
    std::os::unix::fs::symlink(main.media(""), root.path().join("media")).unwrap();
    std::fs::write(root.path().join("lamina.toml"), "log = 'info'").unwrap();
    let backup = pair.start("backup", Some(root));
    std::fs::write(
        main.media("a.html"),
        "<script>function next() { document.body.style.background = 'red' }</script><body>",
    )
    .unwrap();
    let (format, page) =
        (json!({"width": 320, "height": 180, "rate": "25"}), json!({"type": "html", "path": "a.html"}));
    main.ok(
        "PUT",
        "/v1/declared/one",
        json!({"format": format, "clock": "manual", "layers": {"1": {"source": page}}}),
    );
    converge(&main, &backup, 10);
    main.post("layers/1/graphic/next");
    converge(&main, &backup, 10);
    assert_eq!(backup.mix()[0], [1.0, 0.0, 0.0, 1.0]);
    main.play(page);
    converge(&main, &backup, 10);
    let _media = main.stop(Signal::KILL);
    assert_eq!(
        pair.start("backup", Some(backup.stop(Signal::KILL))).get("layers/1")["source"]["type"],
        "html"
    );
}

#[test]
fn a_declaration_changes_only_what_has_changed_in_it() {
    let server = Server::start();
    let declare = |layers: Value| {
        server.request(
            "PUT",
            "/v1/declared/one",
            json!({"format": "576i50", "clock": "manual", "layers": layers}),
        )
    };
    let red = json!({"source": color("#ff0000")});
    assert_eq!(declare(json!({"1": red, "2": red})).status, 204);
    server.ok("PATCH", "", json!({"layers": {"1": {"opacity": 0.5}, "2": {"opacity": 0.5}}}));
    declare(json!({"1": red, "2": {"opacity": 0.25}}));
    assert_eq!(declare(json!({"1": {"source": {"type": "file", "path": "gone.mp4"}}})).status, 422);
    assert_eq!(["layers/1", "layers/2"].map(|layer| server.get(layer)["opacity"].take()), [0.5, 0.25]);
    server.ok("DELETE", "/v1/declared/one", Value::Null);
    assert_eq!(server.request("GET", "", Value::Null).status, 404);
    server.refuses("GET", "/v1/pair/state", Value::Null, 409, "in no pair");
}

#[test]
fn a_change_is_acknowledged_once_the_standby_has_it_or_is_out_of_step() {
    let (_pair, main, backup) = both(json!({"clock": "realtime"}));
    let (clip, mut client) = (main.plain_counter(0..10), Client::of(&main));
    await_step(&main, &backup);
    let is_in_step = || main.get("/v1/pair")["in_step"] == true;
    for layer in 1..=8 {
        match layer % 2 {
            0 => drop(main.ok("PUT", &format!("layers/{layer}"), json!({"source": clip}))),
            _ => client.ok(&format!("PLAY 1-{layer} 0-10")),
        }
        let has_it = backup.request("GET", &format!("layers/{layer}"), Value::Null).status == 200;
        assert!(has_it || !is_in_step(), "layer {layer}");
    }
    await_step(&main, &backup);
    backup.process.signal(Signal::STOP);
    main.ok("DELETE", "layers/1", Value::Null);
    assert!(!is_in_step());
    backup.process.signal(Signal::CONT);
    await_step(&main, &backup);
}

#[test]
fn tokens_and_signed_urls_follow_even_if_the_standby_was_away() {
    let (pair, main, backup) = both(json!({}));
    await_step(&main, &backup);
    let make = |name: &str| {
        let made = main.ok("PUT", &format!("/v1/tokens/{name}"), json!({"role": "viewer"})).json();
        made["status"]["secret"].as_str().unwrap().to_owned()
    };
    let status = |server: &mut Server, secret: Option<&str>, path: &str| {
        let own = std::mem::replace(&mut server.token, secret.map(String::from));
        let status = server.send("GET", path, &[]).status;
        server.token = own;
        status
    };
    let (first, mut backup) = (make("first"), backup);
    let signed = main.ok("POST", "/v1/signed-urls", json!({"path": "/v1/channels"})).json();
    await_step(&main, &backup);
    assert_eq!(status(&mut backup, Some(&first), "/v1/me"), 200);
    assert_eq!(status(&mut backup, None, signed["url"].as_str().unwrap()), 200);
    backup.refuses("DELETE", "/v1/tokens/first", Value::Null, 409, "on standby");

    let root = backup.stop(Signal::KILL);
    main.ok("DELETE", "/v1/tokens/first", Value::Null);
    let second = make("second");
    let mut backup = pair.start("backup", Some(root));
    await_step(&main, &backup);
    assert_eq!([&first, &second].map(|secret| status(&mut backup, Some(secret), "/v1/me")), [401, 200]);
}

#[test]
fn a_standby_that_joins_late_has_a_series_at_the_same_episode() {
    let pair = Pair::default();
    let main = pair.start("main", None);
    main.channel("25", json!({"epoch": EPOCH}));
    let episodes = [0..25, 50..75, 100..125].map(|numbers| main.plain_counter(numbers));
    let series = json!({"type": "playlist", "resume": true, "items": episodes});
    let event = json!({"repeat": {"time": "00:00", "every_s": 1}, "duration_s": 1, "source": series});
    main.ok("PUT", "schedule", json!({"events": [event]}));
    main.step(30);
    let backup = pair.start("backup", None);
    converge(&main, &backup, 10);
    main.step(25);
    converge(&main, &backup, 10);
}
