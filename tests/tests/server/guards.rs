//! Limits, and the hosts that streams may reach. Every server here is the test's own, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use lamina_tests::peers::web;
use lamina_tests::server::{Server, color, file, until};
use serde_json::{Value, json};

fn start(flags: &str) -> Server {
    Server::start_in(tempfile::tempdir().unwrap(), &flags.split(' ').collect::<Vec<_>>())
}

#[test]
fn each_limit_is_named_and_changes_nothing() {
    let server = start(
        "--max-channels 1 --max-layers 1 --max-outputs 0 --max-clients 1 --max-picture-px 400 --max-body-mb 1 --max-document-mb 2 --max-upload-gb 1",
    );
    server.channel("25", json!({}));
    server.play(color("#ff0000"));
    server.make("wide.png", "-f lavfi -i color=s=402x20 -frames:v 1", &[]);
    let (before, watching) = (server.get("/v1/state"), server.events(""));
    for (method, path, body, status, setting) in [
        (
            "PUT",
            "/v1/channels/two",
            json!({"format": {"width": 64, "height": 36, "rate": "25"}}),
            409,
            "max_channels",
        ),
        ("PUT", "layers/2", json!({}), 409, "max_layers"),
        ("PATCH", "", json!({"layers": {"2": {}}}), 409, "max_layers"),
        ("POST", "batches", json!({"requests": [{"method": "PUT", "path": "layers/2"}]}), 409, "max_layers"),
        ("PUT", "outputs/web", json!({"type": "hls"}), 409, "max_outputs"),
        ("GET", "stream.ts", Value::Null, 429, "max_clients"),
        ("PATCH", "", json!({"format": "720p50"}), 422, "max_picture_px"),
        ("PUT", "layers/1", json!({"source": file("wide.png")}), 422, "max_picture_px"),
        ("PUT", "layers/1", json!({"padding": "x".repeat(20 << 20)}), 413, "max_body_mb"),
        ("PUT", "schedule", json!({"padding": "x".repeat(2 << 20)}), 413, "max_document_mb"),
    ] {
        server.refuses(method, path, body, status, setting);
    }
    // Before any of it has been sent.
    let mut upload = TcpStream::connect(&server.address).unwrap();
    write!(upload, "PUT /v1/media/a.mov HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 2000000000\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(upload).unwrap().contains("max_upload_gb"));
    assert_eq!(server.get("/v1/state"), before);
    drop(watching);
    until("the seat to be free", || server.metric("lamina_clients") == Some(0.0));
}

#[test]
fn a_channel_that_would_not_fit_in_the_devices_memory_is_refused() {
    start("--max-device-memory-mb 16").refuses(
        "PUT",
        "",
        json!({"format": "2160p50"}),
        409,
        "max_device_memory_mb",
    );
}

#[test]
fn a_feed_is_not_led_to_a_host_that_is_not_listed() {
    let server = start("--stream-hosts 127.0.0.1");
    server.channel("25", json!({"clock": "realtime"}));
    let [listed, other] = ["127.0.0.1:0", "127.0.0.2:0"].map(|address| TcpListener::bind(address).unwrap());
    let [listed_at, other_at] = [&listed, &other].map(|listener| listener.local_addr().unwrap());
    server.refuses(
        "PUT",
        "layers/1",
        json!({"source": {"type": "stream", "url": format!("http://{other_at}/a.ts")}}),
        422,
        "stream_hosts",
    );
    server.refuses(
        "PUT",
        "outputs/tx",
        json!({"type": "stream", "url": format!("rtmp://{other_at}/a/key")}),
        422,
        "stream_hosts",
    );

    server.play(json!({"type": "stream", "url": format!("http://{listed_at}/a.ts")}));
    let (mut client, _) = listed.accept().unwrap();
    BufReader::new(&client).lines().take_while(|line| !line.as_ref().unwrap().is_empty()).for_each(drop);
    write!(client, "HTTP/1.1 302 Found\r\nLocation: http://{other_at}/a.ts\r\nContent-Length: 0\r\n\r\n")
        .unwrap();
    until("the refusal", || server.log().contains("127.0.0.2 is not in the server's stream_hosts"));
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err());
}

#[test]
fn nor_is_it_led_there_through_a_proxy() {
    for scheme in ["http", "https"] {
        let (proxy, asked) = web(format!("302 Found\r\nLocation: {scheme}://127.0.0.3/a.ts"), String::new());
        let environment = [("http_proxy", &*format!("http://{proxy}")), ("no_proxy", "")];
        let flags = ["--stream-hosts", "127.0.0.1,127.0.0.2"];
        let server = Server::start_with(tempfile::tempdir().unwrap(), &flags, &environment);
        server.channel("25", json!({}));
        server.play(json!({"type": "stream", "url": "http://127.0.0.2/a.ts"}));
        until("the refusal", || server.log().contains("127.0.0.3 is not in the server's stream_hosts"));
        let asked = asked.lock().unwrap().clone();
        assert!(
            !asked.is_empty() && asked.iter().all(|line| line.starts_with("GET http://127.0.0.2")),
            "{asked:?}"
        );
    }
}
