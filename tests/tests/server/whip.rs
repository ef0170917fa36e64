//! WHIP from FFmpeg's own encoder, and the offers that are refused. Browsers are in the console's tests.

use std::net::UdpSocket;
use std::process::{Command, Stdio};

use lamina_tests::media::number;
use lamina_tests::server::{Process, Server, until, with};
use serde_json::{Value, json};

use crate::feeds::start;

const SDP: &[(&str, &str)] = &[("Content-Type", "application/sdp")];

fn offer(direction: &str, codec: &str) -> String {
    let fingerprint = ["AB"; 32].join(":");
    let lines = format!(
        "v=0|o=- 1 2 IN IP4 127.0.0.1|s=-|t=0 0|a=group:BUNDLE 0|m=video 9 UDP/TLS/RTP/SAVPF 96|c=IN IP4 0.0.0.0|a=ice-ufrag:abcd|\
a=ice-pwd:abcdefghijklmnopqrstuvwx|a=fingerprint:sha-256 {fingerprint}|a=setup:actpass|a=mid:0|a={direction}|a=rtcp-mux|a=rtpmap:96 {codec}/90000|"
    );
    lines.replace('|', "\r\n")
}

#[test]
fn ffmpeg_publishes_to_a_signed_url_while_strangers_send_nonsense() {
    let mut server = start();
    server.play(json!({"type": "whip", "name": "cam"}));
    let made = server.ok("PUT", "/v1/tokens/admin", json!({"role": "admin"})).json();
    server.token = made["status"]["secret"].as_str().map(String::from);
    let signed = server.ok("POST", "/v1/signed-urls", json!({"path": "/v1/whip/cam"})).json();
    let mut ffmpeg = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/ffmpeg/bin/ffmpeg"));
    ffmpeg.args("-v error -re -stream_loop 60 -i".split(' ')).arg(server.media("100.mp4"));
    ffmpeg.args(
        "-c:v libx264 -profile:v baseline -tune zerolatency -g 25 -c:a libopus -ar 48000 -ac 2 -f whip"
            .split(' '),
    );
    let _encoder = Process(
        ffmpeg
            .arg(server.url(signed["url"].as_str().unwrap()))
            .stdin(Stdio::null())
            .spawn()
            .expect("`make test` installs it"),
    );
    until("its picture", || number(&server.mix()) > 100);

    let (stranger, mut random) = (UdpSocket::bind("127.0.0.1:0").unwrap(), fastrand::Rng::with_seed(1));
    for first in (0..=255).cycle().take(2000) {
        let rest = Vec::from_iter((0..random.usize(..200)).map(|_| random.u8(..)));
        stranger
            .send_to(
                &[&[first & 0x93, 1, 0, rest.len() as u8, 0x21, 0x12, 0xa4, 0x42][..], &rest].concat(),
                &server.address,
            )
            .unwrap();
    }
    let second = server.send_with("POST", "/v1/whip/cam", SDP, offer("sendonly", "VP8").as_bytes());
    assert_eq!(second.status, 409);
    let shown = number(&server.mix());
    until("it to play on", || number(&server.mix()) != shown);
    until("its sound", || {
        server.get("meters")["master"]["peak_db"][0].as_f64().is_some_and(|peak| (peak + 20.0).abs() < 1.0)
    });

    // A guest's bus leaves them out of a playlist too.
    server.ok("PATCH", "/v1/channels/one", json!({"buses": {"return": {"exclude_sources": ["cam"]}}}));
    server.play(json!({"type": "playlist", "items": [{"type": "whip", "name": "cam"}]}));
    until("it to be on one bus alone", || {
        let meters = server.get("meters");
        meters["master"]["peak_db"][0].as_f64() > Some(-21.0)
            && meters["buses"]["return"]["peak_db"][0] == -200.0
            && server.status("layers/1")["feed"]["audio"].is_object()
    });
    let feed = server.status("layers/1")["feed"].take();
    assert_eq!((&feed["video"]["codec"], &feed["audio"]["codec"]), (&json!("h264"), &json!("opus")));
}

#[test]
fn a_bad_offer_is_refused_with_its_cause_and_takes_nothing() {
    let server = Server::with_channel();
    assert!(UdpSocket::bind(&server.address).is_ok(), "the port is open before anybody has asked");
    server.play(json!({"type": "whip", "name": "cam"}));
    let post = |path: &str, offer: &str| server.send_with("POST", path, SDP, offer.as_bytes());
    let good = offer("sendonly", "VP8");
    for (path, offer, status, words) in [
        ("/v1/whip/other", &*good, 404, "no whip source is named `other`"),
        ("/v1/whip/cam", "hello", 422, "not the SDP"),
        ("/v1/whip/cam", &offer("sendonly", "AV1"), 422, "the offer cannot be used"),
        ("/v1/whip/cam", &offer("recvonly", "VP8"), 422, "it sends no"),
        ("whep", &offer("recvonly", "VP8"), 422, "takes neither H.264 nor Opus"),
        ("whep?height=5", &good, 422, "height"),
    ] {
        let reply = post(path, offer);
        assert!(
            reply.status == status && reply.json()["detail"].to_string().contains(words),
            "{words}: {}",
            reply.json()
        );
    }
    server.refuses("POST", "/v1/whip/cam", json!({}), 415, "application/sdp");

    for seed in 0..200 {
        let (mut random, mut damaged) = (fastrand::Rng::with_seed(seed), good.clone().into_bytes());
        let at = random.usize(..damaged.len());
        damaged.splice(at..(at + random.usize(..30)).min(damaged.len()), [random.u8(..128)]);
        let reply = server.send_with("POST", "/v1/whip/cam", SDP, &damaged);
        assert!(matches!(reply.status, 201 | 409 | 422), "seed {seed}: {}", reply.status);
        reply
            .headers
            .get("location")
            .inspect(|session| drop(server.send("DELETE", session.to_str().unwrap(), &[])));
    }
    until("the name to be free", || post("/v1/whip/cam", &good).status == 201);
}

#[test]
fn a_guest_has_a_bus_without_their_source_and_a_link_that_expires() {
    let server = Server::with_channel();
    let first = server.ok("PUT", "guests/anna", Value::Null).json();
    assert_eq!(server.get("/v1/channels/one")["buses"]["anna"]["exclude_sources"], json!(["anna"]));
    let light = |guest: &Value| {
        server.request("GET", guest["url"].as_str().unwrap().split_once('#').unwrap().1, Value::Null)
    };
    assert_eq!(light(&first).json(), json!({"tally": "off"}));
    let second = server.ok("PUT", "guests/anna", json!({"valid_for_s": 1})).json();
    assert_eq!(light(&first).status, 404);
    until("it to expire", || light(&second).status == 401);

    let guest = server.ok("PUT", "guests/anna", Value::Null).json();
    let layers = json!({"1": {"source": {"type": "whip", "name": "anna"}}});
    server.ok(
        "PUT",
        "/v1/channels/near",
        json!({"format": "320x180p25", "clock": "manual", "layers": layers}),
    );
    server.refuses("PUT", "/v1/channels/near/guests/anna", Value::Null, 409, "another channel has a guest");
    for (layer, tally) in [
        (json!({}), "program"),
        (json!({"opacity": 0}), "program"),
        (json!({"opacity": 0, "mute": true}), "off"),
    ] {
        server.ok("PUT", "layers/1", with(layer, json!({"source": {"type": "route", "channel": "near"}})));
        server.step(1);
        assert_eq!(light(&guest).json()["tally"], tally);
    }

    server.ok("PATCH", "/v1/channels/one", json!({"buses": {"music": {}}}));
    server.refuses("PUT", "guests/music", Value::Null, 409, "their own voice");
    server.ok("DELETE", "guests/anna", Value::Null);
    assert_eq!(
        (server.get("guests"), server.get("/v1/channels/one")["buses"].get("anna")),
        (json!([]), None)
    );
    server.ok(
        "PATCH",
        "/v1/channels/one",
        json!({"buses": {"music": {"exclude_sources": ["music"], "volume_db": -6}}}),
    );
    server.ok("PUT", "guests/music", Value::Null);
    server.ok("DELETE", "guests/music", Value::Null);
    assert_eq!(server.get("/v1/channels/one")["buses"]["music"]["volume_db"], -6.0);
}
