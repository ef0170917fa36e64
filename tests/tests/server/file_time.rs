//! Which frame of a file airs when.

use std::fs;
use std::io::Write;

use lamina_tests::media::{
    H264, RAMP, assert_near, ffmpeg, level_db, number, numbers, pitch_hz, probe, sound,
};
use lamina_tests::server::{HEIGHT, Server, WIDTH, file, until, with};
use serde_json::json;

const CONTAINERS: [(&str, &str); 10] = [
    ("a.mp4", H264),
    ("a.mkv", H264),
    ("a.ts", H264),
    ("a.flv", H264),
    ("h264.avi", "-pix_fmt yuv420p -c:v libx264 -g 12 -bf 2 -c:a pcm_s16le"),
    ("mpeg4.avi", "-pix_fmt yuv420p -c:v mpeg4 -q:v 2 -bf 2 -c:a pcm_s16le"),
    ("refresh.mp4", "-pix_fmt yuv420p -c:v libx264 -g 25 -x264-params intra-refresh=1:scenecut=0"),
    ("a.mpg", "-pix_fmt yuv420p -c:v mpeg2video -q:v 2 -g 15 -bf 2"),
    ("a.avi", "-pix_fmt yuvj420p -c:v mjpeg -c:a pcm_s16le"),
    ("a.mxf", "-pix_fmt yuv422p -c:v mpeg2video -q:v 2 -g 12 -bf 2"),
];

#[test]
fn every_frame_airs_once_and_cuts_are_exact_in_any_container() {
    let server = Server::start();
    server.channel("30000/1001", json!({}));
    let frame_s = 1001.0 / 30_000.0;
    for (name, encoding) in CONTAINERS {
        let source = server.counter(name, 0..100, "30000/1001", encoding);
        server.play(with(source.clone(), json!({"on_end": "clear"})));
        assert_eq!(numbers(&server.record(102)), (0..100).chain([0, 0]).collect::<Vec<_>>(), "{name}");
        assert_eq!(server.status("layers/1")["error"], json!(null), "{name}");

        server.play(with(source, json!({"in_s": 67.4 * frame_s, "out_s": 78.6 * frame_s, "loop": true})));
        let tape = server.record(30);
        assert_eq!(numbers(&tape), (67..79).cycle().take(30).collect::<Vec<_>>(), "{name}");
        assert!(
            sound::<2>(&tape)[0][RAMP..].chunks_exact(480).all(|part| level_db(part) > -21.5),
            "{name} has a gap"
        );
    }
}

#[test]
fn frames_are_chosen_by_their_timestamps() {
    let server = Server::with_channel();
    server.play(server.counter("fast.mp4", 0..60, "60", H264));
    assert_eq!(numbers(&server.record(20)), (0..20).map(|n| n * 60 / 25).collect::<Vec<_>>());
    let variable = format!("-vf select='lt(n,5)+not(mod(n,10))' -fps_mode vfr {H264}");
    server.play(server.counter("variable.mkv", 0..31, "25", &variable));
    assert_eq!(
        numbers(&server.record(31)),
        (0..31).map(|n| if n < 10 { n.min(4) } else { n / 10 * 10 }).collect::<Vec<_>>()
    );
    server.play(server.counter("edited.mp4", 0..30, "25", &format!("{H264} -output_ts_offset -0.28")));
    assert_eq!(numbers(&server.record(23)), (7..30).collect::<Vec<_>>());
}

#[test]
fn wraps_and_jumps_are_followed_and_can_be_sought_through() {
    let server = Server::with_channel();
    let mut joined = Vec::new();
    for (part, offset_s) in [95_441.8, 3000.0, 10.0].into_iter().enumerate() {
        server.counter(
            "part.ts",
            part * 25..part * 25 + 25,
            "25",
            &format!("{H264} -output_ts_offset {offset_s}"),
        );
        joined.extend(fs::read(server.media("part.ts")).unwrap());
    }
    fs::write(server.media("joined.ts"), joined).unwrap();
    server.play(file("joined.ts"));
    assert_eq!(numbers(&server.record(75)), (0..75).collect::<Vec<_>>());
    assert_near([server.status("layers/1")["duration_s"].as_f64().unwrap() as f32], [3.0], 0.05, "length");
    server.ok("POST", "layers/1/seek", json!({"position_s": 2.2}));
    assert_eq!(numbers(&server.record(3)), [55, 56, 57]);
}

#[test]
fn a_gap_in_the_picture_or_one_bad_stamp_keeps_sync() {
    let server = Server::with_channel();
    let gap = "-vf select='not(between(n,10,89))' -fps_mode vfr -pix_fmt yuv420p -c:v libx264 -bf 0";
    server.play(server.counter("gap.ts", 0..100, "25", gap));
    assert_eq!(numbers(&server.record(100))[89..92], [9, 90, 91]);
    for ticks in [1 << 17, 1 << 26] {
        let stray = format!("{H264} -bsf:v setts=pts='PTS+{ticks}*eq(N\\,12)':dts=DTS");
        server.play(server.counter("stray.ts", 0..100, "25", &stray));
        assert_eq!(numbers(&server.record(100))[70..], (70..100).collect::<Vec<_>>(), "{ticks}");
    }
}

#[test]
fn a_flash_and_a_beep_stay_together() {
    let server = Server::with_channel();
    // Both are at 1 s, though one stream starts later than the other.
    for (name, codec, video_s, audio_s) in [
        ("a.mp4", "aac", 0.0, 0.0),
        ("b.ts", "mp2", 0.4, 0.0),
        ("c.mkv", "flac", 0.0, 0.3),
        ("d.mov", "libmp3lame -ar 44100", 0.0, 0.0),
    ] {
        let flash = format!(
            "-f lavfi -i color=s=64x36:r=25:d=2,geq=lum='16+219*gte(T,1)':cb=128:cr=128,trim={video_s}"
        );
        let beep =
            format!("-f lavfi -i aevalsrc='0.5*gte(t,1)*sin(2*PI*1000*t)':s=48000:d=2,atrim={audio_s}");
        server.play(server.make(
            name,
            &format!("-copyts {flash} {beep} -fps_mode passthrough {H264} -c:a {codec}"),
            &[],
        ));
        let tape = server.record(40);
        let flash_ms = numbers(&tape).iter().position(|&number| number == 255).unwrap() as f32 * 40.0;
        let is_beep = |&(at, sample): &(usize, &f32)| at >= RAMP && sample.abs() > 0.25;
        let beep_ms = sound::<2>(&tape)[0].iter().enumerate().find(is_beep).unwrap().0 as f32 / 48.0;
        // A late picture starts between the channel's frames, and shows on the next.
        let late_ms = if video_s > 0.0 { 40.0 } else { 2.0 };
        assert!((-2.0..late_ms).contains(&(flash_ms - beep_ms)), "{name}: {flash_ms} and {beep_ms} ms");
    }
}

#[test]
fn speed_changes_on_air_with_the_sound_at_its_pitch() {
    let server = Server::with_channel();
    server.play(with(server.plain_counter(0..200), json!({"speed": 0.25, "retime": "blend"})));
    for expected in [0.0, 0.25, 0.5, 0.75] {
        server.step(1);
        assert_near([server.mix()[HEIGHT / 2 * WIDTH + WIDTH / 16][1]], [expected], 0.02, "blend");
    }
    server.ok("PATCH", "layers/1", json!({"source": {"speed": 8}}));
    let tape = server.record(20);
    assert_eq!(numbers(&tape), (0..20).map(|n| 1 + 8 * n).collect::<Vec<_>>());
    let [left, _] = sound(&tape);
    assert_near([pitch_hz(&left) / 100.0, level_db(&left)], [10.0, -20.0], 0.1, "pitch and level");
}

#[test]
fn a_growing_file_plays_on() {
    let server = Server::with_channel();
    for name in ["whole.ts", "whole.mkv"] {
        let whole = fs::read(server.media(
            server.counter(name, 0..200, "25", &format!("{H264} -c:a mp2"))["path"].as_str().unwrap(),
        ))
        .unwrap();
        let growing = name.replace("whole", "growing");
        fs::write(server.media(&growing), &whole[..whole.len() / 2]).unwrap();
        server.play(with(file(&growing), json!({"growing": true})));
        server.step(150);
        let reached = number(&server.mix());
        assert!(
            (50..110).contains(&reached) && server.status("layers/1")["state"] == "playing",
            "{name}: {reached}"
        );
        fs::File::options()
            .append(true)
            .open(server.media(&growing))
            .unwrap()
            .write_all(&whole[whole.len() / 2..])
            .unwrap();
        assert_eq!(numbers(&server.record(50)), (reached + 1..=reached + 50).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn a_damaged_file_plays_what_there_is_and_says_so() {
    let server = Server::with_channel();
    server.counter("a.mp4", 0..100, "25", &format!("{H264} -movflags +faststart"));
    let whole = fs::read(server.media("a.mp4")).unwrap();
    let mut holed = whole.clone();
    holed[whole.len() / 2..][..3000].fill(0xa5);
    for (bytes, words) in [(&whole[..whole.len() / 2], "truncated"), (&holed, "damaged")] {
        fs::write(server.media("b.mp4"), bytes).unwrap();
        server.play(file("b.mp4"));
        assert_eq!(numbers(&server.record(20)), (0..20).collect::<Vec<_>>());
        until("the end", || {
            server.step(25);
            server.status("layers/1")["state"] == "ended"
        });
        assert!(server.status("layers/1")["error"].as_str().unwrap().contains(words));
    }
    fs::write(server.media("b.mp4"), &whole[..20]).unwrap();
    server.refuses("PUT", "layers/1", json!({"source": file("b.mp4")}), 422, "b.mp4");
}

#[test]
fn a_sequence_plays_only_when_asked_for() {
    let server = Server::with_channel();
    fs::create_dir(server.media("100%")).unwrap();
    server.counter("a.mov", 0..12, "25", "-c:v png");
    ffmpeg(
        &format!("-i {{}} -start_number 8 -pix_fmt bgr24 {}", server.media("100%%/f%02d.tga").display()),
        &server.media("a.mov"),
        &[],
    );
    server.play(file("100%/f09.tga"));
    assert_eq!(numbers(&server.record(3)), [1, 1, 1]);
    server
        .play(with(file("100%/f09.tga"), json!({"sequence": {"rate": "25/2"}, "loop": true, "in_s": 0.64})));
    assert_eq!(numbers(&server.record(8)), [9, 9, 10, 10, 11, 11, 9, 9]);
    server.refuses(
        "PUT",
        "layers/1",
        json!({"source": file("100%/f%02d.tga")}),
        422,
        "is not in the media folder",
    );
}

#[test]
fn interlaced_motion_is_deinterlaced_to_field_rate() {
    let server = Server::start();
    server.channel("50", json!({}));
    for (order, flags, scan) in
        [("tff", ",format=yuv422p", "auto"), ("bff", "", "auto"), ("bff", ",setfield=prog", "bottom_first")]
    {
        // HuffYUV has no flags of its own, so only the container tells.
        let codec = if order == "tff" { "huffyuv" } else { "ffv1" };
        // An edge that moves 8 pixels with each field.
        let edge = format!("color=s={WIDTH}x{HEIGHT}:r=50:d=0.6,geq=lum='16+219*lt(X,8*N+8)':cb=128:cr=128");
        let source = server.make(
            "a.mkv",
            &format!("-f lavfi -i {edge} -vf interlace={order}:off{flags} -c:v {codec}"),
            &[],
        );
        server.play(with(source, json!({"scan": scan})));
        let luma = ffmpeg("-i {} -an -vf extractplanes=y -f rawvideo -", &server.record(30), &[]);
        for (index, row) in luma.chunks(WIDTH).enumerate() {
            let edge = row.iter().filter(|&&code| code > 128).count();
            assert_eq!(edge, 8 * (index / HEIGHT) + 8, "{order} {scan}, row {}", index % HEIGHT);
        }
    }
}

#[test]
fn an_interlaced_channel_keeps_fields_intact_and_in_order() {
    let server = Server::start();
    server.ok("PUT", "", json!({"format": "576i50", "clock": "manual"}));
    let luma = |path: &std::path::Path| ffmpeg("-i {} -an -vf extractplanes=y -f rawvideo -", path, &[]);
    let moving = "-f lavfi -i testsrc2=720x576:50:0.8 -vf interlace,setsar=16/15 -pix_fmt yuv420p -c:v ffv1";
    // Between two fields, the in point still goes to a whole frame.
    server.play(with(server.make("moving.mkv", moving, &[]), json!({"in_s": 0.059})));
    let original: Vec<_> =
        luma(&server.media("moving.mkv")).into_iter().map(|code| code.clamp(1, 254)).collect();
    assert!(luma(&server.record(19)) == original[720 * 576..]);

    for (format, aspect, rate, order, shape) in
        [("576i50", "16:9", "50", "tt", "64:45"), ("480i59.94", "4:3", "60000/1001", "bb", "8:9")]
    {
        server.ok("PUT", "", json!({"format": format, "aspect": aspect, "clock": "manual"}));
        server.ok(
            "PUT",
            "layers/1",
            json!({"source": server.counter("p.mp4", 0..20, rate, H264), "fit": "stretch"}),
        );
        let name = format!("{format}.ts");
        server.ok("PUT", "outputs/tape", json!({"type": "file", "path": name}));
        server.step(10);
        server.ok("DELETE", "outputs/tape", json!(null));
        let video = &probe(&server.recording(&name))[0];
        assert_eq!([&video["field_order"], &video["sample_aspect_ratio"]], [order, shape]);
        ffmpeg(
            &format!(
                "-i {} -an -vf separatefields -r {rate} -c:v ffv1 -y {{}}",
                server.recording(&name).display()
            ),
            &server.media("fields.mkv"),
            &[],
        );
        assert_eq!(numbers(&server.media("fields.mkv")), (0..20).collect::<Vec<_>>(), "{format}");
    }
}

#[test]
fn a_channel_that_is_far_slower_than_its_file_shows_the_frames_that_are_due() {
    let server = Server::start();
    server.channel("1/2", json!({}));
    server.play(server.plain_counter(0..160));
    assert_eq!(numbers(&server.record(4)), [0, 50, 100, 150]);
}
