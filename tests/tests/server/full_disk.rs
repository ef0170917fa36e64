//! Full disks, without the privilege to mount one. A limit on the size of the server's files makes its writes fail, and
//! an injected fault has it measure no room.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use lamina_tests::amcp::Client;
use lamina_tests::media::{number, numbers};
use lamina_tests::server::{Server, color, lossless, program, run, until, with};
use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};
use serde_json::{Value, json};
use tempfile::TempDir;

const NOT_STORED: &str = "lamina-not-stored";

fn limit_files(server: &Server, bytes: Option<u64>) {
    let limit = Rlimit { current: bytes, maximum: None };
    prlimit(Some(Pid::from_child(&server.process.0)), Resource::Fsize, limit).unwrap();
}

/// There is no room for SQLite's shared index either. The log goes through a process with no limit.
fn start_with_no_room(root: TempDir) -> Server {
    let mut shell = Command::new("bash");
    shell.args(["-c", r#"exec > >(cat) 2>&1; ulimit -S -f 1; exec "$0" "$@""#]).arg(program().get_program());
    // With these, certificates go into a file in memory, which the limit would hit and a full disk does not.
    shell.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR");
    Server::start_as(shell, root, &[], &[])
}

fn with_faults(flags: &[&str]) -> Server {
    Server::start_with(tempfile::tempdir().unwrap(), flags, &[("LAMINA_FAULTS", ".")])
}

fn set_room(server: &Server, has_room: bool) {
    let fault = server.root.path().join("no room");
    if has_room { fs::remove_file(fault) } else { fs::write(fault, "") }.unwrap()
}

fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn is_stored(server: &Server) -> bool {
    server.get("/v1/system")["store_error"].is_null()
}

#[test]
fn a_change_that_cannot_be_stored_succeeds_and_says_so() {
    let flags = ["--amcp", "127.0.0.1:0", "--amcp-channels", "one=1", "--osc-port", "0"];
    let server = Server::start_in(tempfile::tempdir().unwrap(), &flags);
    server.channel("25", json!({"layers": {"2": {}}}));
    let (mut amcp, events) = (Client::of(&server), server.events(""));
    let mut alarms =
        events.filter(|event| event["type"] == "alarms_changed").map(|event| event["resource"].clone());
    let audit = || fs::read_to_string(server.root.path().join("audit.log")).unwrap();
    until("the audit log", || !audit().is_empty());
    // Part of a line fits.
    limit_files(&server, Some(audit().len() as u64 + 10));

    let put = server.request("PUT", "layers/1", json!({"source": color("#ff0000")}));
    let deleted = server.request("DELETE", "layers/2", Value::Null);
    assert_eq!((put.status, deleted.status), (201, 204));
    assert!([put, deleted].iter().all(|reply| reply.headers[NOT_STORED].to_str().unwrap().contains("full")));
    assert!(!server.request("DELETE", "layers/2", Value::Null).headers.contains_key(NOT_STORED));
    assert_eq!(amcp.ask("MIXER 1-1 OPACITY 0.5").0, "202 MIXER OK NOT STORED");
    assert_eq!(amcp.item("MIXER 1-1 OPACITY"), "0.5");
    assert_eq!(
        [alarms.next().unwrap(), server.status("")["alarms"].take()],
        [["not_stored"]; 2].map(|all| json!(all))
    );
    let metrics = ["lamina_state_stored", r#"lamina_alarm{channel="one",alarm="not_stored"}"#];
    assert_eq!(metrics.map(|series| server.metric(series)), [Some(0.0), Some(1.0)]);

    limit_files(&server, None);
    assert_eq!(alarms.next().unwrap(), json!([]));
    assert_eq!(metrics.map(|series| server.metric(series)), [Some(1.0), Some(0.0)]);
    until("the audit log to catch up", || audit().contains("OPACITY"));
    let methods = Vec::from_iter(audit().lines().map(|line| line.parse::<Value>().unwrap()["method"].take()));
    assert_eq!(methods, ["PUT", "PUT", "DELETE", "AMCP"]);
    let server = server.restart(Signal::KILL, &[]);
    assert_eq!(server.get("layers").as_array().unwrap().len(), 1);
    assert_eq!(server.get("layers/1")["opacity"], 0.5);
    assert!(!server.ok("DELETE", "layers/1", Value::Null).headers.contains_key(NOT_STORED));
}

#[test]
fn after_a_crash_it_goes_on_air_with_no_room_and_stores_later() {
    let server = Server::with_channel();
    let event = |id: &str, numbers| json!({"id": id, "source": server.plain_counter(numbers)});
    server.ok("PUT", "schedule", json!({"events": [event("a", 0..10), event("b", 10..40)]}));
    server.step(5);
    let log = |server: &Server| {
        let entries = server.get("as-run");
        Vec::from_iter(entries.as_array().unwrap().iter().map(|entry| json!([entry["id"], entry["frames"]])))
    };
    assert_eq!(log(&server), [json!(["a", 5])]);
    let root = server.stop(Signal::KILL);
    fs::remove_file(root.path().join("tokens.json")).unwrap();

    let server = start_with_no_room(root);
    server.step(10);
    assert_eq!(number(&server.mix()), 14);
    let whole = [json!(["a", 5]), json!(["a", 5]), json!(["b", 5])];
    assert_eq!(log(&server), whole);
    assert!(!is_stored(&server));
    server.refuses("DELETE", "as-run?until=2200-01-01T00:00:00Z", Value::Null, 409, "free some space");

    limit_files(&server, None);
    until("it to be stored", || is_stored(&server) && server.root.path().join("tokens.json").exists());
    assert!(run(server.root.path(), "export --data .").0, "other programs can read it again");
    assert_eq!(log(&server.restart(Signal::KILL, &[]))[..3], whole);
}

#[test]
fn a_recording_waits_for_room_and_prunes_meanwhile() {
    let server = with_faults(&[]);
    server.channel("25", json!({"epoch": "2026-01-01T06:00:00Z"}));
    server.play(server.plain_counter(0..250));
    server.ok("PUT", "outputs/one", lossless("a.mkv"));
    server.ok("PUT", "outputs/log", with(lossless("log.mkv"), json!({"segment_s": 1, "keep_s": 2})));
    server.step(50);
    set_room(&server, false);
    server.step(100);
    assert!(server.status("outputs/one")["error"].as_str().unwrap().contains("reserve"));
    assert_eq!(names(server.recording("")), ["a.mkv"]);

    set_room(&server, true);
    server.step(75);
    let status = server.status("outputs/one");
    assert_eq!([&status["state"], &status["file"]], ["running", "a-2.mkv"]);
    assert!(!server.ok("DELETE", "outputs/one", Value::Null).headers.contains_key(NOT_STORED));
    let [before, after] = ["a.mkv", "a-2.mkv"].map(|name| numbers(&server.recording(name)));
    assert!(before.len() >= 45 && before.iter().copied().eq(0..before.len()), "{before:?}");
    assert!(after[0] <= 175 && after.iter().copied().eq(after[0]..225), "{after:?}");

    // A start does not refuse it either.
    set_room(&server, false);
    let server = Server::start_with(server.stop(Signal::KILL), &[], &[("LAMINA_FAULTS", ".")]);
    server.step(10);
    assert_eq!(server.status("outputs/log")["state"], "failed");
    set_room(&server, true);
    server.step(50);
    assert_eq!(server.status("outputs/log")["state"], "running");
    set_room(&server, false);
    server.step(10);
    let ended = server.ok("DELETE", "outputs/log", Value::Null);
    assert!(ended.headers[NOT_STORED].to_str().unwrap().contains("a recording is not complete"));
}

#[test]
fn hls_and_recordings_go_on_after_writes_have_failed() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..250));
    server.ok("PUT", "outputs/web", json!({"type": "hls", "segments": "fmp4", "segment_s": 1}));
    server.ok("PUT", "outputs/tape", lossless("a.mkv"));
    server.step(60);
    let hls = server.root.path().join("hls/one/web");
    let files =
        || Vec::from_iter(names(&hls).into_iter().map(|name| (fs::read(hls.join(&name)).unwrap(), name)));
    let (before, state) = (files(), |name: &str| server.status(&format!("outputs/{name}"))["state"].take());
    limit_files(&server, Some(0));
    for _ in 0..4 {
        server.step(40);
        assert_eq!([state("web"), state("tape")], ["connecting", "failed"]);
    }
    assert!(files() == before, "{:?}", names(&hls));
    assert_eq!(names(server.recording("")), ["a.mkv"]);

    limit_files(&server, None);
    until("them to go on", || {
        server.step(25);
        [state("web"), state("tape")] == ["running"; 2]
    });
    let playlist = |name: &str| {
        String::from_utf8(server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body).unwrap()
    };
    assert!(playlist(playlist("index.m3u8").lines().last().unwrap()).contains("#EXT-X-DISCONTINUITY\n"));
    assert_eq!(names(server.recording("")), ["a-2.mkv", "a.mkv"]);
}

fn begin_upload(server: &Server, path: &str, length: &str, start: &str) -> TcpStream {
    let mut client = TcpStream::connect(&server.address).unwrap();
    write!(client, "PUT /v1/media/{path} HTTP/1.1\r\nHost: localhost\r\n{length}\r\n\r\n{start}").unwrap();
    client
}

fn status_line(mut client: TcpStream) -> String {
    let mut line = [0; 12];
    client.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line).into()
}

#[test]
fn an_upload_that_cannot_fit_is_refused_and_one_that_is_killed_leaves_nothing() {
    let server = with_faults(&["--max-upload-gb", "4000000000"]);
    let media = server.media("");
    let has_begun = || {
        fs::read_dir(&media)
            .unwrap()
            .flatten()
            .any(|part| part.metadata().is_ok_and(|facts| facts.len() == 4))
    };
    let disk = rustix::fs::statvfs(&media).unwrap();
    let over_half = format!("Content-Length: {}", disk.f_bavail * disk.f_frsize / 5 * 3);
    let first = begin_upload(&server, "new/a.mov", &over_half, "half");
    until("the first to begin", has_begun);
    assert_eq!(status_line(begin_upload(&server, "b.mov", &over_half, "")), "HTTP/1.1 413");
    drop(first);
    until("it to be cleared away", || names(&media).is_empty());

    let mut unknown = begin_upload(&server, "c.mov", "Transfer-Encoding: chunked", "4\r\nhalf\r\n");
    until("it to begin", has_begun);
    set_room(&server, false);
    unknown.write_all(b"4\r\nmore\r\n").unwrap();
    assert_eq!(status_line(unknown), "HTTP/1.1 413");
    assert!(names(&media).is_empty());
    server.refuses("PUT", "/v1/media/d.json", json!({}), 413, "`d.json` does not fit");

    set_room(&server, true);
    let _cut_short = begin_upload(&server, "new/a.mov", &over_half, "half");
    until("it to begin", has_begun);
    let _server = server.restart(Signal::KILL, &[]);
    until("it to be swept away", || names(&media).is_empty());
}
