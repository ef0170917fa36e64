//! Low-Latency HLS, by RFC 8216bis.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use lamina_tests::media::numbers;
use lamina_tests::server::{Server, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::hls::{download, names, text, values};

fn output(more: Value) -> Value {
    with(json!({"type": "hls", "low_latency": true, "subtitles": [{"language": "eng"}]}), more)
}

/// Of each tag of that name.
fn uris<'a>(playlist: &'a str, tag: &str) -> Vec<&'a str> {
    values(playlist, tag).into_iter().map(|rest| rest.split('"').nth(1).unwrap()).collect()
}

/// A request whose reply is read later.
struct Waiting(TcpStream);

impl Waiting {
    fn new(server: &Server, file: &str) -> Self {
        let mut client = TcpStream::connect(&server.address).unwrap();
        let url = server.url(&format!("outputs/web/{file}"));
        write!(client, "GET {url} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", server.address)
            .unwrap();
        Self(client)
    }

    fn is_held(&self) -> bool {
        self.0.set_read_timeout(Some(Duration::from_millis(50))).unwrap();
        self.0.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    /// Its status and body.
    fn reply(mut self) -> (String, Vec<u8>) {
        let mut bytes = Vec::new();
        self.0.set_read_timeout(None).and_then(|()| self.0.read_to_end(&mut bytes)).unwrap();
        let body = bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&bytes[9..12]).into(), bytes.split_off(body))
    }
}

#[test]
fn a_request_waits_for_its_part_in_every_rendition() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..120));
    server.ok("PUT", "outputs/web", output(json!({})));
    server.step(64);
    let playlists = ["0.m3u8", "audio0.m3u8", "subtitles-eng.m3u8"];
    let waiting = playlists.map(|name| {
        let playlist = text(&server, name);
        assert!(playlist.contains("CAN-BLOCK-RELOAD=YES,PART-HOLD-BACK=1.201"), "{playlist}");
        assert_eq!(values(&playlist, "#EXT-X-PART-INF:PART-TARGET="), ["0.40000"]);
        let reports = playlists.iter().filter(|other| **other != name);
        let reports = reports.map(|other| format!("URI=\"{other}\",LAST-MSN=1,LAST-PART=0"));
        let mut listed = values(&playlist, "#EXT-X-RENDITION-REPORT:");
        listed.sort();
        assert_eq!(listed, Vec::from_iter(reports));
        let hint = uris(&playlist, "#EXT-X-PRELOAD-HINT:")[0].to_owned();
        (Waiting::new(&server, &format!("{name}?_HLS_msn=1&_HLS_part=1")), Waiting::new(&server, &hint), hint)
    });
    // The second is past the end of its segment, so it stands for the next one's first.
    let [whole, next] =
        ["_HLS_msn=1", "_HLS_msn=1&_HLS_part=5"].map(|it| Waiting::new(&server, &format!("0.m3u8?{it}")));
    assert!(waiting.iter().all(|(playlist, part, _)| playlist.is_held() && part.is_held()));
    server.step(10);
    for (playlist, part, hint) in waiting {
        let playlist = String::from_utf8(playlist.reply().1).unwrap();
        assert_eq!(uris(&playlist, "#EXT-X-PART:").last(), Some(&&*hint));
        assert_eq!(part.reply().1, server.ok("GET", &format!("outputs/web/{hint}"), Value::Null).body);
    }
    assert!(whole.is_held());
    server.step(30);
    assert_eq!(names(&String::from_utf8(whole.reply().1).unwrap()).len(), 2);
    assert!(next.is_held());
    server.step(10);
    let playlist = String::from_utf8(next.reply().1).unwrap();
    let parts = uris(&playlist, "#EXT-X-PART:");
    assert_eq!(numbers(&download(&server, &playlist, &parts)), Vec::from_iter(0..110));
    let [from_parts, from_segments] = [&parts[..10], &names(&playlist)]
        .map(|files| std::fs::read(download(&server, &playlist, files)).unwrap());
    assert!(from_parts == from_segments && playlist.matches("INDEPENDENT=YES").count() == 3, "{playlist}");

    for (query, words) in [
        ("_HLS_msn=4", "_HLS_msn"),
        ("_HLS_msn=-1", "whole numbers"),
        ("_HLS_part=1", "needs _HLS_msn"),
        ("_HLS_msn=2&_HLS_part=11", "_HLS_part"),
    ] {
        server.refuses("GET", &format!("outputs/web/0.m3u8?{query}"), Value::Null, 400, words);
    }
    for (more, words) in [
        (json!({"segments": "ts"}), "fmp4"),
        (json!({"segment_s": 10}), "at most 6"),
        (json!({"video": {"b_frames": 2}}), "b_frames"),
    ] {
        server.refuses("PUT", "outputs/web", output(more), 422, words);
    }
}

#[test]
fn a_segment_ends_with_the_parts_that_it_had_at_a_crash() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..50));
    server.ok("PUT", "outputs/web", output(json!({"segment_s": 1})));
    server.step(47);
    assert_eq!(uris(&text(&server, "0.m3u8"), "#EXT-X-PART:").len(), 3 + 2);
    let server = server.restart(Signal::KILL, &[]);
    let playlist = text(&server, "0.m3u8");
    assert_eq!(values(&playlist, "#EXTINF:"), ["1.00000,", "0.72000,"]);
    // The manual clock stands still, so this part never comes.
    let late = Waiting::new(&server, "0.m3u8?_HLS_msn=2&_HLS_part=0");
    assert_eq!(numbers(&download(&server, &playlist, &names(&playlist))), Vec::from_iter(0..43));
    assert_eq!(late.reply().0, "503");
    server.step(12);
    let after = text(&server, "0.m3u8?_HLS_msn=1&_HLS_part=2");
    assert!(after.contains(&format!("{}\n#EXT-X-DISCONTINUITY\n", names(&playlist)[1])), "{after}");
}
