//! HLS that is pushed to an origin, and recordings that are uploaded.

mod origins;

use std::collections::BTreeSet;
use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering;

use lamina_tests::media::numbers;
use lamina_tests::network::free_port;
use lamina_tests::pair::await_step;
use lamina_tests::server::{Server, lossless, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use self::origins::{gate, named_in, nginx, store};
use crate::pair::both;
use crate::week::bucket::{Minio, SECRET};

fn pushed(url: &str) -> Value {
    json!({"type": "hls", "segment_s": 0.5, "window": 3, "url": url})
}

fn tiny(rate: &str) -> Value {
    json!({"format": {"width": 64, "height": 36, "rate": rate}})
}

fn await_error(server: &Server, output: &str, words: &str) -> Value {
    let mut status = Value::Null;
    until(words, || {
        status = server.status(output);
        status["push"]["error"].as_str().is_some_and(|error| error.contains(words))
    });
    status
}

/// Until the origin has the playlist that the server has, and gives the files in it.
fn await_playlist(server: &Server, read: impl Fn(&str) -> Option<Vec<u8>>) -> Vec<String> {
    let mut names = Vec::new();
    until("the origin to catch up", || {
        let Some(index) = read("index.m3u8") else { return false };
        let name = named_in(str::from_utf8(&index).unwrap()).pop().unwrap();
        let own = server.request("GET", &format!("outputs/web/{name}"), Value::Null).body;
        names = named_in(&String::from_utf8_lossy(&own));
        let status = server.status("outputs/web");
        read(&name) == Some(own) && status["state"] == "running" && status["push"]["lag_s"] == 0.0
    });
    names
}

fn segments_in(folder: &Path) -> BTreeSet<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".ts")).collect()
}

#[test]
fn webdav_gets_hls_and_recordings_through_a_refusal_an_outage_and_a_restart() {
    let (root, port, server) = (tempfile::tempdir().unwrap(), free_port(), Server::start());
    let (origin, folder) = (nginx(root.path(), port), root.path().join("www/live/one"));
    let url = |password: &str, folder: &str| format!("http://me:{password}@127.0.0.1:{port}/{folder}");
    let read = |name: &str| fs::read(folder.join(name)).ok();
    server.channel("10", json!({}));
    server.play(with(server.counter("count.mov", 0..60, "10", "-c:v mjpeg -an"), json!({"loop": true})));
    server.ok("PUT", "outputs/web", pushed(&url("wrong-word", "live/one")));
    server.ok(
        "PUT",
        "outputs/tape",
        json!({"type": "file", "path": "a b/take.mp4", "upload_url": url("wrong-word", "kept/")}),
    );
    server.step(10);
    let status = await_error(&server, "outputs/web", "401 Unauthorized");
    assert_eq!([&status["state"], &status["error"]], [&json!("connecting"), &status["push"]["error"]]);
    server.refuses("PUT", "outputs/twin", pushed(&url("other", "live/one/")), 409, "already pushes there");
    server.refuses("PUT", "outputs/twin", pushed(&url("***", "two")), 422, "masked");
    server.refuses("PUT", "outputs/twin", pushed(&url("a", "two/index.m3u8")), 422, "give its folder");

    // The file that waits follows its output's new password, and leaves alone the one that has its name.
    server.ok("PATCH", "outputs/tape", json!({"enabled": false}));
    await_error(&server, "outputs/tape", "401 Unauthorized");
    server.refuses("DELETE", "/v1/recordings/a%20b/take.mp4", Value::Null, 409, "still to be uploaded");
    let kept = root.path().join("www/kept/a b");
    fs::create_dir_all(&kept).and_then(|()| fs::write(kept.join("take.mp4"), "older")).unwrap();
    server.ok("PATCH", "outputs/tape", json!({"upload_url": url("open%40sesame", "kept")}));
    until("the upload", || server.get("/v1/recordings")[0]["upload"]["state"] == "uploaded");
    assert_eq!(server.get("/v1/recordings")[0]["upload"]["url"], url("***", "kept/a b/take-2.mp4"));
    assert_eq!(numbers(&kept.join("take-2.mp4")), Vec::from_iter(0..10));
    assert_eq!(fs::read(kept.join("take.mp4")).unwrap(), b"older");

    server.ok("PATCH", "outputs/web", json!({"url": url("open%40sesame", "live/one")}));
    server.ok("PATCH", "outputs/web", json!({"scte35": false}));
    assert_eq!(server.get("outputs/web")["url"], url("***", "live/one"));
    server.step(20);
    await_playlist(&server, read);

    // It loses its folder, and no request fails.
    fs::rename(&folder, root.path().join("lost")).unwrap();
    server.step(5);
    let names = await_playlist(&server, read);
    assert!(names.iter().all(|name| read(name).is_some()), "{names:?}");

    // It comes back empty.
    drop(origin);
    fs::remove_dir_all(root.path().join("www")).unwrap();
    server.step(50);
    await_error(&server, "outputs/web", "cannot be reached");
    assert!(server.metric(r#"lamina_push_lag_seconds{channel="one",output="web"}"#).unwrap() > 0.0);
    let _origin = nginx(root.path(), port);
    let names = await_playlist(&server, read);
    let before = segments_in(&folder);
    assert_eq!(before, BTreeSet::from_iter(names.clone()), "only what is still listed is caught up on");
    fs::write(server.media("pushed.ts"), Vec::from_iter(names.iter().flat_map(|name| read(name).unwrap())))
        .unwrap();
    let shown = numbers(&server.media("pushed.ts"));
    assert!(shown.len() >= 15 && shown.windows(2).all(|pair| (pair[0] + 1) % 60 == pair[1]), "{shown:?}");
    assert!(!["sesame", "wrong-word"].iter().any(|secret| server.log().contains(secret)));

    fs::write(folder.join("another.ts"), "").unwrap();
    let server = server.restart(Signal::KILL, &[]);
    until("the earlier run's segments to go", || {
        server.step(10);
        await_playlist(&server, read);
        segments_in(&folder).is_disjoint(&before)
    });
    assert!(folder.join("another.ts").exists());
    let puts = fs::read_to_string(root.path().join("puts.log")).unwrap();
    for line in [
        "/live/one/index.m3u8 201 application/vnd.apple.mpegurl no-cache",
        ".ts 201 video/mp2t public, max-age=86400, immutable",
        "take-2.mp4 201 video/mp4",
    ] {
        assert!(puts.contains(line), "{line} is not in {puts}");
    }
}

/// With a signature, which curl makes.
fn ask_bucket(bucket: SocketAddr, method: &str, key: &str) -> Option<Vec<u8>> {
    let mut curl = Command::new("curl");
    curl.args(["-sf", "--noproxy", "*", "-X", method, "--aws-sigv4", "aws:amz:us-east-1:s3"]);
    curl.args(["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-u", &format!("lamina:{SECRET}")]);
    let answer = curl.arg(format!("http://{bucket}/station{key}")).output().unwrap();
    answer.status.success().then_some(answer.stdout)
}

fn push_to_bucket(bucket: SocketAddr) -> Server {
    until("the bucket", || ask_bucket(bucket, "PUT", "").is_some());
    let (address, allowed) = gate(bucket);
    let endpoint = format!("http://{address}");
    let environment = [
        ("AWS_ENDPOINT_URL", &*endpoint),
        ("AWS_ACCESS_KEY_ID", "lamina"),
        ("AWS_SECRET_ACCESS_KEY", SECRET),
    ];
    let start = |root| Server::start_with(root, &["--stream-hosts", "127.0.0.1"], &environment);
    let (server, read) = (start(tempfile::tempdir().unwrap()), |name: &str| {
        ask_bucket(bucket, "GET", &format!("/live/{name}"))
    });
    // Two seconds before midnight in Berlin.
    server.channel("10", with(tiny("10"), json!({"epoch": "2027-06-30T21:59:58Z"})));
    server.refuses("PUT", "outputs/web", pushed("http://127.0.0.2:1/live/"), 422, "stream_hosts");
    server.ok("PUT", "outputs/web", with(pushed("s3://station/live"), json!({"segments": "fmp4"})));
    server.step(10);
    let first = await_playlist(&server, read);
    assert!(read("index.mpd").is_some() && first.iter().all(|name| read(name).is_some()));

    allowed.store(0, Ordering::Relaxed);
    // Its encoder holds no frames back, so each file ends within the step.
    let log = json!({"path_time_zone": "Europe/Berlin", "segment_s": 1, "keep_s": 1, "upload_url": "s3://station/log/"});
    server.ok("PUT", "outputs/log", with(lossless("%Y-%m-%d/%H%M%S.mkv"), log));
    server.step(45);
    let (oldest, next) = ("2027-06-30/235959.mkv", "2027-07-01/000000.mkv");
    let status = await_error(&server, "outputs/log", "cannot be reached");
    assert!(status["state"] == "running" && status["push"]["waiting_files"] == 4, "{status}");
    assert_eq!(server.get("/v1/recordings")[0]["path"], oldest, "keep_s spares it");
    server.ok("DELETE", &format!("/v1/recordings/{next}?force=true"), Value::Null);
    server.ok("DELETE", "outputs/web", Value::Null);

    // The oldest becomes a file of three parts, and the origin fails in the second.
    let (path, root) = (server.recording(oldest), server.stop(Signal::TERM));
    let large = Vec::from_iter(0..251).repeat(70_000);
    fs::write(&path, &large).unwrap();
    allowed.store(10 << 20, Ordering::Relaxed);
    let server = start(root);
    until("the outage", || allowed.load(Ordering::Relaxed) <= 0);
    let root = server.stop(Signal::KILL);
    // That is too little to begin it again.
    allowed.store(12 << 20, Ordering::Relaxed);
    let server = start(root);
    let is_uploaded = |file: &Value| file["upload"]["state"] == "uploaded";
    until("the uploads", || server.get("/v1/recordings").as_array().unwrap().iter().all(is_uploaded));
    let uploaded = |name: &str| ask_bucket(bucket, "GET", &format!("/log/{name}"));
    assert!(uploaded(oldest) == Some(large) && uploaded(next).is_none());
    let last = "2027-07-01/000003.mkv";
    assert_eq!(uploaded(last).unwrap(), fs::read(server.recording(last)).unwrap());

    // Another output clears up the folder.
    server.ok("PUT", "outputs/web", pushed("s3://station/live/"));
    until("what has expired to go", || {
        server.step(10);
        await_playlist(&server, read);
        first.iter().all(|name| read(name).is_none()) && !server.recording("2027-06-30").exists()
    });
    assert!(read("index.mpd").is_none() && !server.log().contains(SECRET));
    server
}

#[test]
fn a_bucket_gets_cmaf_and_dated_recordings_through_outages_and_restarts() {
    let (address, stored) = store();
    let server = push_to_bucket(address);
    stored.lock().unwrap().refuses_deletes = true;
    let read = |name: &str| stored.lock().unwrap().files.get(&format!("/station/live/{name}")).cloned();
    until("a segment to expire", || {
        server.step(10);
        await_playlist(&server, read);
        server.status("outputs/web")["push"]["error"].is_string()
    });
    let status = await_error(&server, "outputs/web", "DELETE with 403 Forbidden: Not yours: ***");
    assert_eq!(status["state"], "running");
}

#[test]
#[ignore = "a long check, which needs MinIO: make test-s3"]
fn minio_gets_cmaf_and_dated_recordings_through_outages_and_restarts() {
    let minio = Minio::start();
    let server = push_to_bucket(minio.address);
    server.ok("PATCH", "outputs/web", json!({"url": "s3://absent/live/"}));
    server.step(10);
    await_error(&server, "outputs/web", "NoSuchBucket: The specified bucket does not exist");
}

#[test]
fn only_the_active_server_pushes_and_the_other_goes_on_after_a_handover() {
    let ((address, stored), (_pair, main, backup)) =
        (store(), both(with(tiny("10"), json!({"clock": "realtime"}))));
    let files = |folder: &str| {
        BTreeSet::from_iter(stored.lock().unwrap().files.keys().filter(|name| name.contains(folder)).cloned())
    };
    let log = json!({"type": "file", "path": "log.mkv", "segment_s": 1, "upload_url": format!("http://{address}/log/")});
    main.ok("PUT", "outputs/web", pushed(&format!("http://{address}/live/?key=hush")));
    main.ok("PUT", "outputs/log", log);
    await_step(&main, &backup);
    until("two recordings", || files("/log/").len() >= 2 && !files("/live/index").is_empty());
    let [web, log] = ["outputs/web", "outputs/log"].map(|output| backup.status(output));
    assert_eq!(
        json!([web["state"], web["push"]["bytes_sent"], log["push"]["bytes_sent"]]),
        json!(["standby", 0, 0])
    );

    main.post("/v1/pair/handover");
    until("the main to stand by", || main.status("outputs/web")["state"] == "standby");
    let (left, sent) = (files(".ts"), main.status("outputs/web")["push"]["bytes_sent"].take());
    until("the main's segments to go", || files(".ts").is_disjoint(&left));
    assert_eq!(main.status("outputs/web")["push"]["bytes_sent"], sent);
    assert_eq!(stored.lock().unwrap().missed, [""; 0]);

    backup.ok("PATCH", "outputs/log", json!({"enabled": false}));
    await_step(&backup, &main);
    assert_eq!(main.status("outputs/log")["state"], "disabled");
    until("the last uploads", || backup.status("outputs/log")["push"]["waiting_files"] == 0);
    let recorded = backup.get("/v1/recordings");
    let names =
        recorded.as_array().unwrap().iter().map(|file| format!("/log/{}", file["path"].as_str().unwrap()));
    assert!(files("/log/").is_superset(&names.collect()) && files("Z-2").is_empty(), "{:?}", files("/log/"));
}
