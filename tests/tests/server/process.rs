use std::fs;

use lamina_tests::media::{level_db, numbers, sound};
use lamina_tests::server::{Server, lossless, until, with};
use rustix::process::{Pid, Signal, WaitOptions, waitpid};
use serde_json::{Value, json};

fn frame(server: &Server) -> u64 {
    server.status("")["frame"].as_u64().unwrap()
}

#[test]
fn the_configured_channel_airs_and_sigterm_completes_its_recording() {
    let root = tempfile::tempdir().unwrap();
    let config = "[channels.one]\nformat = { width = 320, height = 180, rate = 25 }\n\
                  layers.1.source = { type = 'bars' }\noutputs.tape = { type = 'file', path = 'a.mp4' }";
    fs::write(root.path().join("a.toml"), config).unwrap();
    let mut server = Server::start_in(root, &["--config", "a.toml"]);
    server.ok("GET", "/readyz", Value::Null);
    let first = frame(&server);
    until("frames", || frame(&server) > first + 20);
    server.process.signal(Signal::TERM);
    assert!(server.process.0.wait().unwrap().success());
    assert!(numbers(&server.recording("a.mp4")).len() >= 20);

    // The next start records beside it.
    let server = Server::start_in(server.root, &["--config", "a.toml"]);
    assert_eq!(server.get("outputs/tape")["path"], "a-2.mp4");
}

/// Its recording takes a while to finish.
fn recording_slowly() -> Server {
    let server = Server::with_channel();
    server.play(json!({"type": "bars"}));
    server.ok(
        "PUT",
        "outputs/tape",
        json!({"type": "file", "path": "a.mp4", "video": {"preset": "veryslow"}}),
    );
    server
}

#[test]
fn sigterm_waits_for_a_recording_that_is_being_finished() {
    let mut server = recording_slowly();
    server.step(60);
    let _unanswered = server.begin("DELETE", "", "");
    while server.request("GET", "", Value::Null).status != 404 {}
    server.process.signal(Signal::TERM);
    assert!(server.process.0.wait().unwrap().success());
    assert!(!numbers(&server.recording("a.mp4")).is_empty());
}

#[test]
fn a_stopping_server_never_says_that_its_channels_are_gone() {
    let mut server = recording_slowly();
    server.step(40);
    let agent: ureq::Agent =
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let ask = |path| {
        agent
            .get(server.url(path))
            .call()
            .and_then(|mut reply| Ok((reply.status().as_u16(), reply.body_mut().read_to_string()?)))
    };
    ask("").unwrap();
    server.process.signal(Signal::TERM);
    for (status, body) in
        ["", "/v1/channels", "outputs/tape"].into_iter().cycle().map_while(|path| ask(path).ok())
    {
        assert!(
            status == 503 && body.contains("stopping") || status == 200 && body.contains("tape"),
            "{status} {body}"
        );
    }
    assert!(server.process.0.wait().unwrap().success());
}

#[test]
fn after_an_overrun_it_stays_on_the_grid_with_its_sound_whole() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    server.play(json!({"type": "bars"}));
    let first = server.ok("PUT", "outputs/tape", lossless("a.mkv")).json()["status"]["applied_frame"]
        .as_u64()
        .unwrap();
    server.process.signal(Signal::STOP);
    waitpid(Some(Pid::from_child(&server.process.0)), WaitOptions::UNTRACED).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(800));
    server.process.signal(Signal::CONT);
    until("frames", || frame(&server) > first + 30);
    server.ok("DELETE", "outputs/tape", Value::Null);
    // Of the 20 frames that fell due, the last three are still in time to be mixed, and one may have been begun.
    until("late frames", || server.status("")["late_frames"].as_u64().unwrap() >= 16);
    let [left, _] = sound(&server.recording("a.mkv"));
    assert!(left.len() >= 30 * 1920 && left.chunks(48).all(|cycle| level_db(cycle) > -20.1));
}

#[test]
fn a_damaged_kernel_cache_is_rebuilt() {
    let Server { root, process, .. } = Server::start();
    drop(process);
    let cached = fs::read_dir(root.path().join("kernels")).unwrap().next().unwrap().unwrap().path();
    let log = root.path().join("log");
    let Server { root, process, .. } = Server::start_in(root, &[]);
    drop(process);
    assert!(!fs::read_to_string(&log).unwrap().contains("building"));

    fs::write(&cached, &fs::read(&cached).unwrap()[..1000]).unwrap();
    let server = Server::start_in(root, &[]);
    assert!(fs::read_to_string(&log).unwrap().contains("damaged") && fs::read(&cached).unwrap().len() > 1000);
    server.channel("25", json!({}));
    server.play(server.plain_counter(5..9));
    assert_eq!(numbers(&server.record(2)), [5, 6]);
}

#[test]
fn replaced_sources_leave_no_thread_or_file_behind() {
    let server = Server::with_channel();
    let count = |what: &str| fs::read_dir(format!("/proc/{}/{what}", server.process.0.id())).unwrap().count();
    let source = with(server.plain_counter(0..25), json!({"loop": true}));
    server.step(1);
    let before = (count("task"), count("fd"));
    for _ in 0..40 {
        server.play(source.clone());
        server.step(2);
    }
    server.ok("DELETE", "layers/1", Value::Null);
    until("workers to end", || count("task") <= before.0 + 2 && count("fd") <= before.1 + 1);
}

#[test]
fn the_allocator_keeps_to_its_limit_of_arenas() {
    const HEAP_BYTES: u64 = 64 << 20;
    let server = Server::with_channel();
    server.play(server.plain_counter(0..25));
    server.step(2);
    let maps = fs::read_to_string(format!("/proc/{}/maps", server.process.0.id())).unwrap();
    // Each but the first has an aligned heap, whose unused end is inaccessible.
    let is_end_of_heap = |line: &&str| {
        let (_, end) = line.split(' ').next().unwrap().split_once('-').unwrap();
        let is_aligned = u64::from_str_radix(end, 16).unwrap().is_multiple_of(HEAP_BYTES);
        is_aligned && line.contains(" ---p 00000000 00:00 0")
    };
    let arenas = 1 + maps.lines().filter(is_end_of_heap).count();
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!((2..=8 * (cores - 1).max(1)).contains(&arenas), "{arenas}");
}
