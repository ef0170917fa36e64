//! Files that are away, or whose opening hangs as on a share that has stopped answering.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use lamina_tests::amcp::Client;
use lamina_tests::network::free_port;
use lamina_tests::pair::{Pair, await_step};
use lamina_tests::server::{Server, color, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

/// A lease makes others wait to open the file, until it is dropped.
struct Hang(Child);

impl Hang {
    fn new(path: &Path) -> Self {
        let script = "import fcntl, os, signal, sys, time
signal.signal(signal.SIGIO, signal.SIG_IGN)
file = os.open(sys.argv[1], os.O_RDWR)
for _ in range(200):
    try:
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        print('leased', flush=True)
        sys.stdin.read()
        break
    except BlockingIOError:
        time.sleep(0.05)";
        let mut python = Command::new("python3");
        let mut holder = python
            .args(["-c", script])
            .arg(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let said = BufReader::new(holder.stdout.take().unwrap()).lines().next();
        let hang = Self(holder);
        assert_eq!(said.unwrap().unwrap(), "leased");
        hang
    }

    fn await_opener(&self) {
        let is_its = |line: &str| line.contains("BREAKING") && line.contains(&format!(" {} ", self.0.id()));
        until("the file to be opened", || fs::read_to_string("/proc/locks").unwrap().lines().any(is_its));
    }
}

impl Drop for Hang {
    fn drop(&mut self) {
        // It ends when its input does.
        self.0.wait().unwrap();
    }
}

#[test]
fn at_a_start_only_the_layer_waits_whose_file_hangs_or_is_away() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    for (layer, numbers) in [(1, 0..10), (2, 10..20), (3, 20..30), (4, 10..20)] {
        let source = with(server.plain_counter(numbers), json!({"loop": true}));
        server.ok("PUT", &format!("layers/{layer}"), json!({"source": source}));
    }
    let (hung, away, aside) = (server.media("10-20.mov"), server.media("20-30.mov"), server.media("aside"));
    let root = server.stop(Signal::KILL);
    let hang = Hang::new(&hung);
    fs::rename(&away, &aside).unwrap();
    let server = Server::start_in(root, &[]);
    let state = |layer: u32| server.status(&format!("layers/{layer}"))["state"].clone();
    until("the first layer", || state(1) == "playing");
    assert_eq!([2, 3].map(state), ["failed", "failed"]);
    server.ok("PATCH", "layers/2", json!({"opacity": 0.5}));
    server.ok("PUT", "layers/4", json!({"source": color("#ff0000")}));

    drop(hang);
    fs::rename(aside, away).unwrap();
    until("the others", || [2, 3].map(state) == ["playing", "playing"]);
    assert_eq!(server.get("layers/2")["opacity"], 0.5);
    assert_eq!(server.get("layers/4")["source"]["type"], "color");
}

#[test]
fn a_feed_is_restored_without_its_fallback_which_comes_when_its_file_does() {
    let server = Server::with_channel();
    let slate = with(server.plain_counter(0..10), json!({"loop": true}));
    let feed = json!({"type": "stream", "url": format!("udp://127.0.0.1:{}", free_port()), "fallback": slate, "fallback_after_s": 0});
    server.play(feed.clone());
    let (away, aside) = (server.media("0-10.mov"), server.media("aside"));
    let root = server.stop(Signal::TERM);
    fs::rename(&away, &aside).unwrap();
    let server = Server::start_in(root, &[]);
    let status = server.status("layers/1");
    assert_eq!(status["state"], "connecting");
    assert!(status["error"].as_str().unwrap().starts_with("fallback: "), "{status}");
    server.refuses("PUT", "layers/2", json!({"source": feed}), 422, "0-10.mov");

    fs::rename(aside, away).unwrap();
    until("the fallback", || {
        server.step(5);
        server.status("layers/1")["feed"]["showing_fallback"] == true
    });
}

#[test]
fn a_change_that_hangs_locks_nothing_and_never_lands_once_it_is_overtaken() {
    let server = Server::with_channel();
    let clip = json!({"source": server.plain_counter(0..10)});
    let green = json!({"source": color("#00ff00")});
    for (hanging, method, path) in [
        ("layers/1/next", "DELETE", "layers/1"),
        ("layers/1/next", "PUT", "layers/1/next"),
        ("layers/1", "PUT", "layers/1"),
    ] {
        server.play(color("#ff0000"));
        let hang = Hang::new(&server.media("0-10.mov"));
        std::thread::scope(|scope| {
            let first = scope.spawn(|| server.request("PUT", hanging, clip.clone()).status);
            hang.await_opener();
            server.ok("PATCH", "layers/1", json!({"opacity": 0.5}));
            server.ok(method, path, if method == "PUT" { green.clone() } else { Value::Null });
            // While its file still hangs.
            assert_eq!(first.join().unwrap(), 409);
        });
        drop(hang);
        assert!(!server.get("layers").to_string().contains("0-10.mov"));
    }
}

#[test]
fn a_change_whose_client_has_timed_out_never_lands() {
    let server = Server::with_channel();
    let clip = json!({"source": server.plain_counter(0..10)});
    let hang = Hang::new(&server.media("0-10.mov"));
    let client = server.begin("PUT", "layers/1", &clip.to_string());
    hang.await_opener();
    // This one waits a second behind it, and would not cancel it.
    server.ok("PUT", "layers/1/next", json!({"source": color("#ff0000")}));
    drop(client);
    server.ok("PATCH", "layers/1", json!({"opacity": 0.5}));
    drop(hang);
    server.ok("PUT", "layers/2", clip);
    assert_eq!(server.get("layers/1")["source"], Value::Null);
}

#[test]
fn a_standby_that_is_stuck_on_a_file_is_not_in_step() {
    let pair = Pair::default();
    let (main, backup) = (pair.start("main", None), pair.start("backup", None));
    main.channel("25", json!({}));
    let clip = main.plain_counter(0..10);
    await_step(&main, &backup);
    // The standby gets media of its own, so that only its copy hangs.
    let own = backup.root.path().join("media");
    fs::remove_file(&own).and_then(|()| fs::create_dir(&own)).unwrap();
    fs::copy(main.media("0-10.mov"), own.join("0-10.mov")).unwrap();
    let backup = pair.start("backup", Some(backup.stop(Signal::TERM)));
    await_step(&main, &backup);
    let hang = Hang::new(&own.join("0-10.mov"));
    main.play(clip);
    assert_eq!(main.get("/v1/pair")["in_step"], false);
    until("the standby to say why", || main.get("/v1/pair")["error"].to_string().contains("still opening"));
    main.refuses("POST", "/v1/pair/handover", Value::Null, 409, "still opening");
    drop(hang);
    await_step(&main, &backup);
}

#[test]
fn a_schedule_is_joined_and_a_feed_airs_though_their_other_files_hang() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    let (never_measured, port) = (server.plain_counter(0..10), free_port());
    let _hang = Hang::new(&server.media("0-10.mov"));
    let feed =
        json!({"type": "stream", "url": format!("udp://127.0.0.1:{port}"), "fallback": never_measured});
    server.ok("PUT", "/v1/channels/two", json!({"format": server.get("")["format"], "outputs": {"tx": {"type": "stream", "url": feed["url"]}}}));
    let start = jiff::Timestamp::now() - std::time::Duration::from_secs(60);
    let events = json!([{"start": start, "source": never_measured}, {"id": "live", "duration_s": 3600, "source": feed}]);
    server.ok("PUT", "schedule", json!({"events": events}));
    until("the feed", || server.status("layers/10")["feed"]["connections"] == 1);
    // The kernel ends a lease after 45 s.
    assert!(
        server.status("layers/10")["error"].as_str().is_some_and(|error| error.contains("not opened yet"))
    );
}

#[test]
fn a_file_that_hangs_holds_up_no_amcp_command_but_its_own() {
    let flags = ["--amcp", "127.0.0.1:0", "--amcp-channels", "one=1", "--osc-port", "0"];
    let server = Server::start_in(tempfile::tempdir().unwrap(), &flags);
    server.channel("25", json!({}));
    server.plain_counter(0..10);
    let (mut client, hang) = (Client::of(&server), Hang::new(&server.media("0-10.mov")));
    client.send("REQ a PLAY 1-1 0-10");
    client.send("REQ b PLAY 1-2 #FF00FF00");
    assert_eq!(client.line(), "RES b 202 PLAY OK");
    client.send("REQ c CLEAR 1-1");
    let first = client.line();
    drop(hang);
    let mut replies = [first, client.line()];
    replies.sort();
    assert!(replies[0].starts_with("RES a 50") && replies[1] == "RES c 202 CLEAR OK", "{replies:?}");
    assert_eq!(server.send("GET", "layers/1", &[]).status, 404);
}

#[test]
fn an_override_a_batch_or_a_document_that_hangs_never_lands_late() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime", "schedule": {"filler": color("#0000ff")}}));
    let clips = [0, 10, 20].map(|first| json!({"source": server.plain_counter(first..first + 10)}));
    let hangs = ["0-10.mov", "10-20.mov", "20-30.mov"].map(|name| Hang::new(&server.media(name)));
    let batch = json!({"requests": [{"method": "PUT", "path": "layers/1", "body": clips[1]}]});
    let clients = [
        server.begin("POST", "batches", &batch.to_string()),
        server.begin("PATCH", "", &json!({"layers": {"2": clips[2]}}).to_string()),
    ];
    std::thread::scope(|scope| {
        let first = scope.spawn(|| server.request("POST", "schedule/override", clips[0].clone()).status);
        hangs.iter().for_each(Hang::await_opener);
        // This one waits a second behind the document.
        server.ok(
            "PUT",
            "outputs/tx",
            json!({"type": "stream", "url": format!("udp://127.0.0.1:{}", free_port())}),
        );
        drop(clients);
        server.post("schedule/hold");
        assert_eq!(first.join().unwrap(), 409);
    });
    server.ok("PATCH", "", json!({"volume_db": -1}));
    server.ok("PUT", "layers/1/next", json!({"source": color("#ff0000")}));
    drop(hangs);
    server.ok("PUT", "layers/3/next", clips[1].clone());
    assert_eq!(server.get("layers/1")["source"], Value::Null);
    assert_eq!(server.send("GET", "layers/2", &[]).status, 404);
    assert_eq!(server.status("schedule")["mode"], "hold");
}

#[test]
fn a_cue_that_hangs_at_a_start_keeps_nothing_off_air_and_comes_when_it_can() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    server.play(with(server.plain_counter(0..10), json!({"loop": true})));
    server.ok("PUT", "layers/1/next", json!({"source": server.plain_counter(10..20)}));
    let (path, root) = (server.media("10-20.mov"), server.stop(Signal::KILL));
    let hang = Hang::new(&path);
    let server = Server::start_in(root, &[]);
    until("the layer", || server.status("layers/1")["state"] == "playing");
    assert_eq!(server.status("layers/1/next")["state"], "failed");
    server.ok("PATCH", "layers/1", json!({"opacity": 0.5}));
    drop(hang);
    until("the cue", || server.status("layers/1/next")["state"] == "paused");
}

#[test]
fn secondary_events_behind_a_file_that_hangs_land_even_after_a_crash() {
    let server = Server::start();
    let put = |layer: u32, source: Value| json!({"requests": [{"method": "PUT", "path": format!("layers/{layer}"), "body": {"source": source}}]});
    let secondary = [put(1, server.plain_counter(0..10)), put(2, color("#ff0000"))];
    let _hang = Hang::new(&server.media("0-10.mov"));
    let events = json!([{"duration_s": 3600, "source": color("#0000ff"), "secondary": secondary}]);
    server.channel("25", json!({"clock": "realtime", "schedule": {"events": events}}));
    until("the event", || server.status("schedule")["on_air"]["frames"].as_u64() > Some(5));
    server.get("as-run");
    let server = server.restart(Signal::KILL, &[]);
    until("the second", || server.send("GET", "layers/2", &[]).status == 200);
    assert_eq!(server.send("GET", "layers/1", &[]).status, 404);
}
