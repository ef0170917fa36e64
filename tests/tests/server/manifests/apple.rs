//! What the HLS Authoring Specification for Apple Devices requires of playlists beyond the RFC, by its items. The manual
//! lists those that Lamina leaves to the settings or to a CDN, and those that it does not meet.

use std::collections::BTreeMap;
use std::process::Command;

use lamina_tests::server::Server;

use super::Faults;
use super::playlist::Playlist;

/// At the highest rate that is checked.
const FRAME_S: f64 = 1001.0 / 30_000.0;

pub fn check_multivariant(index: &Playlist, faults: &mut Faults) {
    faults.require("Apple 9.12: independent segments", index.has("EXT-X-INDEPENDENT-SEGMENTS"));
    for tag in index.all("EXT-X-STREAM-INF") {
        faults.require("Apple 9.1: CODECS", tag.has_all("CODECS"));
        faults.require("Apple 9.2: RESOLUTION", tag.has_all("RESOLUTION"));
        faults.require(
            "Apple 9.14: AVERAGE-BANDWIDTH",
            tag.number("AVERAGE-BANDWIDTH") <= tag.number("BANDWIDTH"),
        );
        faults.require("Apple 9.15: FRAME-RATE", tag.number("FRAME-RATE") > 0.0);
        faults.require("Apple 4.4: captions are declared", tag.has_all("CLOSED-CAPTIONS"));
    }
    for tag in index.all("EXT-X-MEDIA") {
        faults.require("Apple 8.10: LANGUAGE", tag.has_all("LANGUAGE"));
        if tag.get("TYPE") == Some("AUDIO") {
            faults.require("Apple 9.7: other sound has its own stream", tag.has_all("URI"));
        }
    }
}

pub fn check_media(playlist: &Playlist, faults: &mut Faults) {
    faults.require("Apple 8.4: dates", playlist.segments.iter().all(|it| it.start().is_some()));
    faults.require("Apple 8.17: DISCONTINUITY-SEQUENCE", playlist.has("EXT-X-DISCONTINUITY-SEQUENCE"));
    let are_short = playlist.segments.iter().all(|it| it.duration_s <= playlist.target_s() + 0.5);
    faults.require("Apple 7.7: none is 0.5 s over the target", are_short);
    for run in playlist.segments.chunk_by(|_, next| !next.is_discontinuous()) {
        let mut reached = run[0].start().unwrap_or_default();
        for segment in run {
            let is_on_time = segment.start().is_some_and(|start| (start - reached).abs() < FRAME_S);
            faults.require("Apple 8.13: a gap is a discontinuity, and by 8.1 durations add up", is_on_time);
            reached += segment.duration_s;
        }
    }
    if let Some((part, control)) = playlist.one("EXT-X-PART-INF").zip(playlist.one("EXT-X-SERVER-CONTROL")) {
        let is_enough = control.number("PART-HOLD-BACK") >= 3.0 * part.number("PART-TARGET");
        faults.require("Apple 14.3: three parts are held back", is_enough);
    }
}

pub fn check_renditions(all: &BTreeMap<&str, Playlist>, faults: &mut Faults) {
    let durations = Vec::from_iter(all.values().map(Playlist::duration_s));
    let are_alike = durations.iter().all(|it| (it - durations[0]).abs() < FRAME_S);
    faults.require("Apple 8.3: all renditions last as long, and by 5.5 subtitles too", are_alike);
}

pub fn check_webvtt(text: &str, faults: &mut Faults) {
    faults.require("Apple 5.3: a timestamp map", text.starts_with("WEBVTT\nX-TIMESTAMP-MAP="));
}

pub fn check_delivery(server: &Server, playlist: &str, faults: &mut Faults) {
    let plain = server.send_with("GET", playlist, &[("accept-encoding", "gzip;q=0")], &[]);
    let mut curl = Command::new("curl");
    curl.args(["-sf", "--noproxy", "*", "--compressed", "-w", "%header{content-encoding}"]);
    let unpacked = curl.arg(server.url(playlist)).output().expect("curl").stdout;
    let is_gzipped = unpacked.strip_suffix(b"gzip") == Some(&plain.body);
    faults.require(
        "Apple 10.1: gzip, if it is accepted",
        is_gzipped && plain.headers["vary"] == "accept-encoding",
    );
    faults.require(
        "Apple 10.4: the MIME type",
        plain.headers["content-type"] == "application/vnd.apple.mpegurl",
    );
}
