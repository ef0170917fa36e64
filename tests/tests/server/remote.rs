use std::fs;
use std::sync::atomic::Ordering;

use lamina_tests::media::{H264, numbers};
use lamina_tests::origin::Origin;
use lamina_tests::peers::{make_certificate, tls};
use lamina_tests::server::{Server, color, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

const EPOCH: &str = "2027-03-04T00:00:00Z";
const SECRET: &str = "not-to-be-shown";

fn remote(url: impl ToString) -> Value {
    json!({"type": "file", "url": url.to_string()})
}

/// It serves the media folder.
fn origin(server: &Server) -> Origin {
    Origin::start(server.media(""))
}

#[test]
fn a_remote_file_outlasts_its_server_and_a_restart_and_a_new_version_is_noticed() {
    let server = Server::with_channel();
    let origin = origin(&server);
    server.counter("show.mp4", 0..20, "25", H264);
    let show = with(
        remote(format!("http://{}/show.mp4?sig={SECRET}", origin.address)),
        json!({"in_s": 0.4, "loop": true}),
    );
    server.play(show.clone());
    assert_eq!(numbers(&server.record(12)), [10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 10, 11]);
    server.ok("PUT", "layers/1", server.get("layers/1"));
    assert!(!server.get("").to_string().contains(SECRET));

    server.counter("show.mp4", 100..130, "25", H264);
    server.play(color("#000000"));
    server.play(show.clone());
    assert_eq!(numbers(&server.record(21))[18..], [128, 129, 110]);

    origin.is_down.store(true, Ordering::Relaxed);
    server.play(color("#000000"));
    let server = server.restart(Signal::TERM, &[]);
    server.play(show);
    server.ok("PUT", "outputs/after", lamina_tests::server::lossless("after.mkv"));
    server.step(2);
    server.ok("DELETE", "outputs/after", Value::Null);
    assert_eq!(numbers(&server.recording("after.mkv")), [110, 111]);
    assert!(!server.log().contains(SECRET));
}

#[test]
fn what_is_due_is_fetched_ahead_and_airs_with_its_server_down() {
    let server = Server::start();
    server.channel("25", json!({"epoch": EPOCH}));
    let origin = origin(&server);
    // Far more than is read to measure it.
    server.counter("long.mov", 0..100, "25", "-pix_fmt rgb24 -c:v rawvideo -c:a pcm_s16le");
    let (size, film) = (
        fs::metadata(server.media("long.mov")).unwrap().len(),
        remote(format!("http://{}/long.mov", origin.address)),
    );
    server.ok("PUT", "schedule", json!({"events": [{"start": "2027-03-04T06:00:00Z", "source": film}]}));
    until("all of it", || server.metric("lamina_cache_bytes") == Some(size as f64));
    origin.is_down.store(true, Ordering::Relaxed);
    server.play(film);
    assert_eq!(numbers(&server.record(100)), Vec::from_iter(0..100));
}

#[test]
fn a_file_that_is_needed_at_once_plays_while_it_loads() {
    let server = Server::with_channel();
    let origin = origin(&server);
    // Its index is at its end.
    server.counter("long.mov", 0..250, "25", "-pix_fmt rgb24 -c:v rawvideo -c:a pcm_s16le");
    origin.held_from.store(fs::metadata(server.media("long.mov")).unwrap().len() * 3 / 4, Ordering::Relaxed);
    server.play(remote(format!("http://{}/long.mov", origin.address)));
    assert_eq!(numbers(&server.record(10)), Vec::from_iter(0..10));
    origin.held_from.store(u64::MAX, Ordering::Relaxed);
    assert_eq!(numbers(&server.record(240)), Vec::from_iter(10..250));
}

#[test]
fn a_remote_file_that_cannot_be_had_is_refused_with_the_cause() {
    let root = tempfile::tempdir().unwrap();
    make_certificate(root.path(), "own", "IP:127.0.0.1", None);
    let server = Server::start_in(root, &["--stream-hosts", "127.0.0.1", "--max-cache-gb", "0.0001"]);
    server.channel("25", json!({}));
    let address = origin(&server).address;
    let (secure, _) = tls(server.root.path(), "own", address.to_string());
    server.plain_counter(0..50);
    fs::write(server.media("notes.mp4"), "not a film").unwrap();
    for (url, words) in [
        (format!("http://{address}/absent.mp4"), "404"),
        (format!("http://{address}/notes.mp4"), "cannot be played"),
        (format!("http://{address}/0-50.mov"), "max_cache_gb"),
        (format!("https://{secure}/0-50.mov"), "certificate"),
        (format!("http://127.0.0.2:{}/0-50.mov", address.port()), "stream_hosts"),
    ] {
        server.refuses("PUT", "layers/1", json!({"source": remote(url)}), 422, words);
    }
}

#[test]
fn a_private_authority_is_trusted_for_remote_files() {
    let root = tempfile::tempdir().unwrap();
    make_certificate(root.path(), "authority", "DNS:authority", None);
    make_certificate(root.path(), "own", "IP:127.0.0.1", Some("authority"));
    let authority = root.path().join("authority.crt");
    let server = Server::start_in(root, &["--stream-ca", authority.to_str().unwrap()]);
    server.channel("25", json!({}));
    let (secure, _) = tls(server.root.path(), "own", origin(&server).address.to_string());
    server.plain_counter(5..8);
    server.play(remote(format!("https://{secure}/5-8.mov")));
    assert_eq!(numbers(&server.record(3)), [5, 6, 7]);
}

#[test]
fn a_key_and_a_mask_may_be_remote_too_unless_their_urls_have_secrets() {
    let server = Server::with_channel();
    let address = origin(&server).address;
    server.counter("key.mp4", 5..8, "25", H264);
    let white = server.counter("white.mp4", 255..256, "25", H264);
    let (key, mask) = (format!("http://{address}/key.mp4"), format!("http://{address}/white.mp4"));
    server.play(with(white.clone(), json!({"key_path": key})));
    assert_eq!(numbers(&server.record(3)), [5, 6, 7]);
    let wipe =
        |mask| json!({"source": white, "transition": {"type": "wipe", "frames": 2, "mask_path": mask}});
    server.ok("PUT", "layers/1/next", wipe(mask.clone()));
    server.refuses("PUT", "layers/1/next", wipe(format!("{mask}?sig={SECRET}")), 422, "keeps secrets");
}
