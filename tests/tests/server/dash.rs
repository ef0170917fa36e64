//! The same segments as DASH.

use std::fs;
use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lamina_tests::media::{command, ffmpeg, numbers};
use lamina_tests::pair::Pair;
use lamina_tests::server::{Server, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::hls::{names, text, values};
use crate::schedules::EPOCH;

fn output(more: Value) -> Value {
    with(json!({"type": "hls", "segments": "fmp4", "segment_s": 1, "window": 20}), more)
}

/// Of each element of that name.
fn attributes(mpd: &str, element: &str, name: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(mpd).expect(mpd);
    let elements = document.descendants().filter(|node| node.has_tag_name(element));
    elements.filter_map(|node| node.attribute(name).map(String::from)).collect()
}

/// A representation in the last period.
struct Representation {
    header: String,
    timescale: u64,
    /// Each one's name, start and end.
    segments: Vec<(String, u64, u64)>,
}

impl Representation {
    fn new(mpd: &str, id: &str) -> Self {
        let document = roxmltree::Document::parse(mpd).expect(mpd);
        let is_it =
            |node: &roxmltree::Node| node.has_tag_name("Representation") && node.attribute("id") == Some(id);
        let template = document.descendants().rfind(is_it).expect(mpd).first_element_child().unwrap();
        let number =
            |node: roxmltree::Node, name: &str| node.attribute(name).map(|text| text.parse::<u64>().unwrap());
        let (mut segments, mut time) = (Vec::new(), 0);
        for entry in template.descendants().filter(|node| node.has_tag_name("S")) {
            time = number(entry, "t").unwrap_or(time);
            for _ in 0..=number(entry, "r").unwrap_or(0) {
                let name = template.attribute("media").unwrap().replace("$Time$", &time.to_string());
                segments.push((name, time, time + number(entry, "d").unwrap()));
                time += number(entry, "d").unwrap();
            }
        }
        let header = template.attribute("initialization").unwrap().into();
        Self { header, timescale: number(template, "timescale").unwrap(), segments }
    }

    fn names(&self) -> Vec<&str> {
        self.segments.iter().map(|(name, ..)| &**name).collect()
    }

    fn download(&self, server: &Server) -> PathBuf {
        let get = |name| server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body;
        let bytes = Vec::from_iter([&*self.header].into_iter().chain(self.names()).flat_map(get));
        fs::write(server.media("got.mp4"), bytes).unwrap();
        server.media("got.mp4")
    }

    /// Checks that each segment starts with a packet of the time that the MPD gives, by FFmpeg's reading.
    fn assert_exact(&self, server: &Server) {
        let probed =
            command("ffprobe", "-show_entries packet=pts,pos -of json {}", &self.download(server)).output();
        let probed: Value = serde_json::from_slice(&probed.unwrap().stdout).unwrap();
        let size = |name: &str| server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body.len();
        let mut position = size(&self.header);
        for (name, start, _) in &self.segments {
            let is_in =
                |packet: &&Value| packet["pos"].as_str().unwrap().parse::<usize>().unwrap() >= position;
            assert_eq!(
                probed["packets"].as_array().unwrap().iter().find(is_in).expect(name)["pts"],
                *start,
                "{name}"
            );
            position += size(name);
        }
    }
}

#[test]
fn ffmpeg_plays_every_frame_at_the_live_edge() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..110));
    server.ok("PUT", "outputs/web", output(json!({"subtitles": [{"language": "eng"}]})));
    // FFmpeg reads two segments of subtitles before it begins.
    server.step(55);
    let (url, path) = (server.url("outputs/web/index.mpd"), server.media("played.mkv"));
    let arguments = format!("-analyzeduration 500000 -i {url} -map 0:v:0 -frames:v 70 -c copy {{}}");
    std::thread::scope(|scope| {
        let player = scope.spawn(|| ffmpeg(&arguments, &path, &[]));
        until("FFmpeg to begin", || path.exists() || player.is_finished());
        server.step(55);
    });
    assert_eq!(numbers(&path), Vec::from_iter(0..70));
}

#[test]
fn a_break_is_an_event_and_every_timeline_is_exact() {
    let server = Server::start();
    server.channel("50", json!({"epoch": EPOCH}));
    let renditions = json!([{"height": 36}, {"height": 18, "rate": "25"}]);
    fs::write(server.media("0-60.en.srt"), "1\n00:00:00,800 --> 00:00:01,200\nGood evening\n").unwrap();
    server.play(server.plain_counter(0..60));
    server.ok(
        "PUT",
        "outputs/web",
        output(json!({"renditions": renditions, "subtitles": [{"language": "eng"}]})),
    );
    let splice =
        |body: Value| server.ok("POST", "splices", body).json()["section"].as_str().unwrap()[2..].to_owned();
    let out = splice(json!({"type": "splice_out", "at_frame": 52, "duration_s": 30}));
    // The slower rendition has no such frame.
    splice(json!({"type": "splice_in", "at_frame": 77}));
    server.step(110);
    let mpd = text(&server, "index.mpd");
    let epoch: jiff::Timestamp = attributes(&mpd, "MPD", "availabilityStartTime")[0].parse().unwrap();
    assert_eq!(epoch, EPOCH.parse().unwrap());
    assert_eq!(attributes(&mpd, "Representation", "frameRate"), ["50", "25"]);
    assert_eq!(attributes(&mpd, "Event", "presentationTime"), ["93600", "140400"]);
    assert_eq!(attributes(&mpd, "Event", "duration"), ["2700000"]);
    let binary = mpd.split("<Binary>").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(hex::encode_upper(BASE64_STANDARD.decode(binary).unwrap()), out);
    for id in ["0", "1", "audio0", "text-eng"] {
        let own = Representation::new(&mpd, id);
        own.assert_exact(&server);
        assert!(own.segments.windows(2).all(|pair| pair[0].2 == pair[1].1), "{mpd}");
        // Sound ends up to a packet later.
        let ends = own.segments.iter().map(|(.., end)| end * 1000 / own.timescale - 10_000);
        let late = Vec::from_iter(ends.zip([1000, 1040, 1560, 2000]).map(|(end, cut)| end - cut));
        assert!(late.len() == 4 && late.iter().all(|&ms| ms <= if id == "audio0" { 21 } else { 0 }), "{mpd}");
        if id == "text-eng" {
            let said = fs::read(own.download(&server)).unwrap();
            assert_eq!(String::from_utf8_lossy(&said).matches("paylGood evening").count(), 3);
        } else {
            assert_eq!(names(&text(&server, &format!("{id}.m3u8"))), own.names());
        }
    }
}

#[test]
fn a_restart_leaves_a_gap_and_only_a_change_of_the_stream_starts_a_period() {
    let server = Server::with_channel();
    server.ok("PUT", "outputs/web", output(json!({})));
    server.step(60);
    // A change waits for the store, which keeps the count of frames with it.
    server.ok("PUT", "outputs/web", output(json!({"window": 21})));
    let before = text(&server, "index.mpd");
    let server = server.restart(Signal::KILL, &[]);
    assert_eq!(text(&server, "index.mpd"), before);
    server.step(45);
    let after = text(&server, "index.mpd");
    assert_eq!(attributes(&after, "Period", "id"), attributes(&before, "Period", "id"));
    for id in ["0", "audio0"] {
        let [old, new] = [&before, &after].map(|mpd| Representation::new(mpd, id));
        assert_eq!((&new.header, &new.segments[..2]), (&old.header, &old.segments[..]));
        assert!(new.segments[2].1 > new.segments[1].2, "{after}");
        new.assert_exact(&server);
    }
    let playlist = text(&server, "0.m3u8");
    let headers = values(&playlist, "#EXT-X-MAP:");
    assert!(headers.len() == 2 && headers[0] == headers[1], "{playlist}");

    server.ok("PUT", "outputs/web", output(json!({"video": {"height": 90}})));
    server.step(25);
    let changed = text(&server, "index.mpd");
    assert_eq!(attributes(&changed, "Period", "start"), ["PT0.000000S", "PT4.200000S"]);
    assert_eq!(attributes(&changed, "Representation", "height"), ["180", "90"]);
    let picture = Representation::new(&changed, "0");
    let offsets = attributes(&changed, "SegmentTemplate", "presentationTimeOffset");
    assert_eq!(offsets[2], picture.segments[0].1.to_string());
}

#[test]
fn a_standby_that_joins_later_has_the_same_period_and_segments() {
    let pair = Pair::default();
    let main = pair.start("main", None);
    let format = json!({"width": 64, "height": 36, "rate": "25"});
    let output =
        |height: u32| output(json!({"segment_s": 0.5, "low_latency": true, "video": {"height": height}}));
    main.ok("PUT", "", json!({"format": format, "outputs": {"web": output(36)}}));
    let mpd = |server: &Server| {
        let reply = server.request("GET", "outputs/web/index.mpd", Value::Null);
        (reply.status == 200).then(|| String::from_utf8(reply.body).unwrap())
    };
    until("a segment", || mpd(&main).is_some());
    main.ok("PUT", "outputs/web", output(18));
    let backup = pair.start("backup", None);
    let latest = |server: &Server| {
        let mpd = mpd(server)?;
        let tracks = ["0", "audio0"].map(|id| Representation::new(&mpd, id));
        let tracks = tracks.map(|mut track| (track.segments.pop(), track.header));
        Some((attributes(&mpd, "Period", "id").pop()?, attributes(&mpd, "Period", "start").pop()?, tracks))
    };
    until("the same", || latest(&backup).is_some_and(|own| Some(own) == latest(&main)));
    assert_ne!(latest(&backup).unwrap().1, "PT0.000000S");
    let time: jiff::Timestamp = text(&backup, "time").parse().unwrap();
    assert!(time.duration_until(jiff::Timestamp::now()).abs().as_secs() < 60);
}
