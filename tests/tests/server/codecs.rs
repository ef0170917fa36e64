//! Every codec and container, and what an output can make of the picture and the sound.

use lamina_tests::media::{assert_near, ffmpeg, level_db, numbers, probe, sound};
use lamina_tests::server::{Server, color, lossless, with};
use lamina_tests::sync::{assert_in_sync, frames, time};
use serde_json::{Value, json};

/// Records all these at once.
fn record(server: &Server, count: usize, outputs: &[Value]) {
    for (name, output) in outputs.iter().enumerate() {
        server.ok("PUT", &format!("outputs/{name}"), with(json!({"type": "file"}), output.clone()));
    }
    server.step(count);
    (0..outputs.len()).for_each(|name| drop(server.ok("DELETE", &format!("outputs/{name}"), Value::Null)));
}

#[test]
fn every_container_keeps_every_frame_and_its_sync() {
    let cases = [
        ("mp4", "h264 aac, hevc ac3, av1 opus"),
        ("mov", "h264 aac, prores pcm, dnxhr ac3, mpeg2 aac, hevc pcm"),
        ("mkv", "h264 aac, ffv1 pcm, mpeg2 mp2, av1 opus, hevc ac3, prores pcm, dnxhr pcm"),
        ("ts", "h264 aac, mpeg2 mp2, hevc ac3, h264 opus, h264 pcm"),
        ("mxf", "mpeg2 pcm, dnxhr pcm, prores pcm, h264 pcm"),
    ];
    let server = Server::with_channel();
    let (source, mut outputs) = (server.flash_and_beep(), Vec::new());
    for (container, pairs) in cases {
        outputs.extend(pairs.split(", ").map(|pair| {
            let (video, audio) = pair.split_once(' ').unwrap();
            let path = format!("{video}-{audio}.{container}");
            json!({"path": path, "video": {"codec": video, "preset": "superfast"}, "audio": {"codec": audio}})
        }));
    }
    // They start at zero, wherever the channel is.
    server.step(7);
    server.play(source);
    record(&server, 50, &outputs);
    for output in outputs {
        let (name, codec) = (output["path"].as_str().unwrap(), output["video"]["codec"].as_str().unwrap());
        let path = server.recording(name);
        let pictures = frames(&path, "v");
        assert!(probe(&path)[0]["codec_name"].as_str().unwrap().starts_with(&codec[..4.min(codec.len())]));
        assert_eq!(pictures.len(), 50, "{name}");
        assert!(time(&pictures[0]).abs() < if name.ends_with(".ts") { 1.0 } else { 1e-3 }, "{name}");
        let lead = time(&pictures[0]) - time(&frames(&path, "a")[0]);
        assert!(lead.abs() < 0.007 || name.ends_with(".ts"), "{name}: sound starts {lead} s before");
        assert_in_sync(&path, 2, name);
    }
}

#[test]
fn depth_chroma_size_scan_and_transfer_are_tagged_truly() {
    let server = Server::start();
    server.channel("25", json!({"format": "1080i50"}));
    server.play(color("#cc6633"));
    let cases = [
        ("a.ts", json!({"width": 720, "height": 576, "codec": "mpeg2"}), "yuv420p tt bt470bg bt709 64:45"),
        ("b.ts", json!({"height": 180, "depth": 10, "chroma": "4:2:2"}), "yuv422p10le tt bt709 bt709 1:1"),
        ("c.ts", json!({"height": 180, "progressive": true}), "yuv420p progressive bt709 bt709 1:1"),
        (
            "d.ts",
            json!({"height": 180, "progressive": true, "codec": "hevc", "transfer": "pq"}),
            "yuv420p10le - bt2020nc smpte2084 1:1",
        ),
        ("e.ts", json!({"height": 180, "transfer": "hlg"}), "yuv420p10le tt bt2020nc arib-std-b67 1:1"),
        ("f.mov", json!({"height": 180, "codec": "prores"}), "yuv422p10le - bt709 bt709 1:1"),
    ];
    record(&server, 4, &cases.each_ref().map(|(path, video, _)| json!({"path": path, "video": video})));
    for (name, _, expected) in cases {
        let (path, tags) =
            (server.recording(name), "pix_fmt field_order color_space color_transfer sample_aspect_ratio");
        let video = &probe(&path)[0];
        for (tag, expected) in
            tags.split(' ').zip(expected.split(' ')).filter(|(_, expected)| *expected != "-")
        {
            assert_eq!(
                video[tag].as_str().unwrap_or_default().replace("smpte170m", "bt470bg"),
                expected,
                "{name} {tag}"
            );
        }
        if video["color_transfer"] == "bt709" {
            let pixel = ffmpeg(
                "-i {} -frames:v 1 -vf format=gbrp10,scale=2:2,format=rgb24 -f rawvideo -",
                &path,
                &[],
            );
            assert_near([0, 1, 2].map(|c| f32::from(pixel[c])), [204.0, 102.0, 51.0], 3.0, name);
        }
    }
}

#[test]
fn fill_and_key_are_in_step_and_prores_holds_both() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/1", json!({"source": server.plain_counter(0..10)}));
    let part = |path: &str, picture: &str| {
        with(lossless(path), json!({"video": {"codec": "ffv1", "picture": picture}}))
    };
    record(&server, 10, &[part("counter.mkv", "fill")]);
    assert_eq!(numbers(&server.recording("counter.mkv")), (0..10).collect::<Vec<_>>());

    server.ok("PUT", "layers/1", json!({"source": color("#ffffff"), "opacity": 0.4}));
    let both = json!({"path": "both.mov", "video": {"codec": "prores", "profile": "4444"}});
    record(&server, 2, &[part("fill.mkv", "fill"), part("key.mkv", "key"), both]);
    for (name, expected) in
        [("fill.mkv", [102.0, 255.0]), ("key.mkv", [102.0, 255.0]), ("both.mov", [255.0, 102.0])]
    {
        let pixels = ffmpeg("-i {} -pix_fmt rgba -f rawvideo -", &server.recording(name), &[]);
        assert_eq!(pixels.len(), 2 * 320 * 180 * 4);
        assert_near([pixels[1], pixels[3]].map(f32::from), expected, 2.0, name);
    }
}

#[test]
fn tracks_take_their_own_audio_channels() {
    let server = Server::with_channel();
    server.play(server.make("left.wav", "-f lavfi -i aevalsrc=0.1*sin(2*PI*1000*t)|0:s=48000:d=2", &[]));
    let tracks = json!([{"channels": [1, 0], "language": "fra"}, {"channels": [0]}]);
    record(&server, 25, &[json!({"path": "a.ts", "audio": {"tracks": tracks}})]);
    let (path, first) = (server.recording("a.ts"), server.media("first.wav"));
    let streams = probe(&path);
    assert_eq!([&streams[1]["channels"], &streams[2]["channels"]], [2, 1]);
    assert_eq!(streams[1]["tags"]["language"], "fra");
    ffmpeg(&format!("-i {{}} -map 0:a:0 {}", first.display()), &path, &[]);
    let [left, right] = sound::<2>(&first).map(|samples| level_db(&samples[4800..43_200]));
    assert!(left < -60.0 && (right + 20.0).abs() < 0.5, "{left} and {right}");
}

#[test]
fn the_status_names_the_encoder_and_equal_streams_share_one() {
    let server = Server::with_channel();
    let encoder = |name: &str, video: Value| {
        let url = format!("udp://127.0.0.1:{}", lamina_tests::network::free_port());
        server.ok("PUT", name, json!({"type": "stream", "url": url, "video": video}));
        server.status(name)["encoders"][0].take()
    };
    let [a, b] = ["outputs/a", "outputs/b"].map(|name| encoder(name, json!({})));
    let c = encoder("outputs/c", json!({"encoder": "software"}));
    assert!(a["id"] == b["id"] && a["id"] != c["id"] && c["name"] == "libx264", "{a} {b} {c}");
    if a["name"] == "libx264" {
        assert!(a["reason"].as_str().unwrap().contains("nvenc"), "{a}");
        let named = json!({"type": "file", "path": "a.mp4", "video": {"encoder": "nvenc"}});
        server.refuses("PUT", "outputs/d", named, 422, "nvenc");
    }
}

#[test]
fn settings_that_cannot_work_together_are_refused_with_the_remedy() {
    let server = Server::with_channel();
    let udp = |more| with(json!({"type": "stream", "url": "udp://127.0.0.1:9"}), more);
    let file = |path: &str, more| with(json!({"type": "file", "path": path}), more);
    for (output, words) in [
        (file("a.mp4", json!({"video": {"codec": "prores"}})), "use h264, hevc or av1"),
        (file("a.mp4", json!({"video": {"width": 301}})), "set it to 302"),
        (file("a.mp4", json!({"video": {"picture": "with_alpha"}})), "send fill and key"),
        (file("a.mp4", json!({"mux_rate": 1_000_000})), "leave it out"),
        (file("a.mxf", json!({"audio": {"codec": "aac"}})), "use pcm"),
        (file("a.ts", json!({"keep_s": 60})), "needs segment_s"),
        (udp(json!({"mux_rate": 1_000_000, "video": {"bitrate": 1_000_000}})), "use at least"),
        (udp(json!({"ts": {"video_pid": 257}})), "give each its own"),
        (file(".a.mp4", json!({})), "starts with a dot"),
        (
            udp(json!({"audio": {"codec": "ac3", "bitrate": 32_000, "tracks": [{"channels": [0, 1, 0]}]}})),
            "at least 48000",
        ),
        (udp(json!({"fec": {}})), "rtp://"),
        (udp(json!({"audio": {"tracks": [{"channels": [0, 2]}]}})), "use 0 to 1"),
        (udp(json!({"video": {"codec": "mpeg2", "depth": 10}})), "use 8"),
        (json!({"type": "hls", "renditions": [{"height": 91}]}), "renditions[0].height"),
    ] {
        server.refuses("PUT", "outputs/a", output, 422, words);
    }
    assert_eq!(server.get("/v1/recordings"), json!([]));
}
