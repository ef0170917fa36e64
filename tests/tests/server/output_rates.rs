use std::fs;

use lamina_tests::media::{H264, numbers, probe, sound};
use lamina_tests::network::{broadcast_errors, cues};
use lamina_tests::server::{Server, file, until, with};
use lamina_tests::sync::{frames, key_frames, time};
use serde_json::{Value, json};

fn delete_all(server: &Server) {
    for output in server.get("outputs").as_array().unwrap() {
        server.ok("DELETE", &format!("outputs/{}", output["name"].as_str().unwrap()), Value::Null);
    }
}

#[test]
fn an_output_at_half_the_rate_has_every_second_frame_in_each_container() {
    let server = Server::start();
    server.channel("50", json!({}));
    server.play(server.counter("a.mov", 0..70, "50", &format!("{H264} -c:a pcm_s16le")));
    // They begin between two of their own frames.
    server.step(1);
    let half = json!({"rate": 25, "key_interval_s": 0.5, "b_frames": 2});
    for name in ["a.mp4", "a.mxf", "a.mkv"] {
        server.ok("PUT", &format!("outputs/{}", &name[2..]), with(file(name), json!({"video": half})));
    }
    let transport = json!({"video": half, "mux_rate": 1_000_000, "scte35": true});
    server.ok("PUT", "outputs/ts", with(file("a.ts"), transport));
    server.ok("PUT", "outputs/whole", file("whole.mp4"));
    let bitrate =
        |name| server.status(&format!("outputs/{name}"))["encoders"][0]["bitrate"].as_u64().unwrap();
    assert!(bitrate("mp4") < bitrate("whole"));
    server.step(30);
    server.ok("POST", "splices", json!({"type": "splice_out", "at_frame": 33}));
    server.step(31);
    delete_all(&server);

    assert_eq!(numbers(&server.recording("whole.mp4")), Vec::from_iter(1..62));
    for name in ["a.mp4", "a.mxf", "a.mkv", "a.ts"] {
        let path = server.recording(name);
        assert_eq!(numbers(&path), Vec::from_iter((2..62).step_by(2)), "{name}");
        assert_eq!(probe(&path)[0]["r_frame_rate"], "25/1", "{name}");
        let times = Vec::from_iter(frames(&path, "v").iter().map(time));
        assert!(times.windows(2).all(|pair| (pair[1] - pair[0] - 0.04).abs() < 1e-4), "{name}: {times:?}");
        // The channel's frames 2, 24 and 48, and 34 for the splice on 33.
        assert_eq!(key_frames(&path), [0, 11, 16, 23], "{name}");
    }
    assert_eq!(sound::<2>(&server.recording("a.mxf"))[0].len(), 30 * 1920);
    let path = server.recording("a.ts");
    assert_eq!(broadcast_errors(&fs::read(&path).unwrap(), 1_000_000), [""; 0]);
    let cue = &cues(&path)[0];
    assert!(
        (cue["command"]["pts_time"].as_f64().unwrap() - time(&frames(&path, "v")[16])).abs() < 1e-4,
        "{cue}"
    );
}

#[test]
fn renditions_of_different_rates_are_cut_on_the_same_frames() {
    let server = Server::start();
    server.channel("60", json!({}));
    server.play(server.counter("a.mov", 0..130, "60", &format!("{H264} -c:a pcm_s16le")));
    server.step(1);
    let renditions = json!([{"height": 90}, {"height": 72, "rate": 30}, {"height": 36, "rate": 20}]);
    server.ok("PUT", "outputs/web", json!({"type": "hls", "segment_s": 1, "renditions": renditions}));
    server.step(24);
    server.ok("POST", "splices", json!({"type": "splice_out", "at_frame": 25}));
    server.step(105);
    let listed = |name: &str| {
        let reply = server.request("GET", &format!("outputs/web/{name}"), Value::Null);
        let text = String::from_utf8(reply.body).unwrap();
        let names =
            text.lines().filter(|line| reply.status == 200 && !line.is_empty() && !line.starts_with('#'));
        Vec::from_iter(names.map(String::from))
    };
    until("three segments", || listed("index.m3u8").first().is_some_and(|name| listed(name).len() == 3));
    for (playlist, step) in listed("index.m3u8").iter().zip([1, 2, 3]) {
        for (segment, wanted) in listed(playlist).iter().zip([6..30, 30..60, 60..120]) {
            let path = server.media("segment.ts");
            fs::write(&path, server.ok("GET", &format!("outputs/web/{segment}"), Value::Null).body).unwrap();
            assert_eq!(numbers(&path), Vec::from_iter(wanted.step_by(step)), "{segment}");
        }
    }
}

#[test]
fn a_rate_that_cannot_work_is_refused_with_those_that_do() {
    let server = Server::start();
    server.channel("50", json!({}));
    let refuses = |output, words| server.refuses("PUT", "outputs/out", output, 422, words);
    let at = |name, video: Value| with(file(name), json!({"video": video}));
    refuses(at("a.mp4", json!({"rate": 30})), "use 50, 25, 50/3, 25/2");
    refuses(at("a.mxf", json!({"rate": 10})), "mpeg2 can have; use 50 or 25");
    refuses(json!({"type": "hls", "renditions": [{}, {"rate": 100}]}), "renditions[1].rate");
    refuses(json!({"type": "hls", "segment_s": 0.5, "video": {"rate": 1}}), "segment_s");

    server.channel("25", json!({"format": "576i50"}));
    refuses(at("a.ts", json!({"rate": 50})), "counts frames, not fields");
    refuses(at("a.ts", json!({"rate": 12.5, "progressive": false})), "video.progressive");
    server.ok("PUT", "outputs/a", at("a.ts", json!({"height": 72, "rate": 25, "progressive": true})));
    server.ok("PUT", "outputs/b", at("b.ts", json!({"height": 72, "rate": 12.5})));
    server.step(12);
    delete_all(&server);
    for (name, rate) in [("a.ts", "25/1"), ("b.ts", "25/2")] {
        let picture = probe(&server.recording(name))[0].take();
        assert_eq!([&picture["avg_frame_rate"], &picture["field_order"]], [rate, "progressive"]);
    }
}

#[test]
fn mov_and_mxf_have_the_time_of_day_of_their_first_frame() {
    let server = Server::start();
    let timecode = |name: &str| {
        let arguments = "-show_entries format_tags=timecode:stream_tags=timecode -of default=nw=1:nk=1 {}";
        let found = lamina_tests::media::command("ffprobe", arguments, &server.recording(name)).output();
        String::from_utf8(found.unwrap().stdout).unwrap().lines().next().unwrap_or_default().to_owned()
    };
    server.channel("60000/1001", json!({"epoch": "2027-01-01T10:00:00Z"}));
    server.step(4);
    server.ok("PUT", "outputs/mxf", file("a.mxf"));
    server.ok("PUT", "outputs/mov", with(file("a.mov"), json!({"video": {"rate": 29.97}})));
    server.step(4);
    delete_all(&server);
    // Drop-frame timecode is 36 ms ahead of the clock by ten.
    assert_eq!(["a.mxf", "a.mov"].map(timecode), ["10:00:00;06", "10:00:00;03"]);

    server.channel("25", json!({"epoch": "2027-01-01T22:59:59Z"}));
    server.step(20);
    server.ok("PUT", "outputs/mov", with(file("b.mov"), json!({"segment_s": 60})));
    server.ok("PUT", "schedule", json!({"time_zone": "Europe/Berlin"}));
    server.step(10);
    delete_all(&server);
    let names = ["b-20270101T225959Z.mov", "b-20270101T230000Z.mov"];
    assert_eq!(names.map(timecode), ["23:59:59:20", "00:00:00:00"]);
}
