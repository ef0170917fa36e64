//! Every way of decoding, against FFmpeg's own pictures. With `LAMINA_DEVICE=gpu` these reach the hardware.

use std::fs;
use std::path::Path;

use lamina_tests::media::ffmpeg;
use lamina_tests::server::{Server, color, file, with};
use serde_json::{Value, json};

const PICTURE: &str = "-f lavfi -i testsrc2=320x180:25:0.48 -colorspace bt709";
const X265: &str = "-c:v libx265 -x265-params log-level=none";

fn start(decode_with: &str) -> Server {
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--decode-with", decode_with]);
    server.channel("25", json!({}));
    server
}

fn luma(path: &Path) -> Vec<u8> {
    let planes = ffmpeg(
        "-flags unaligned -i {} -an -fps_mode passthrough -vf extractplanes=y -f rawvideo -",
        path,
        &[],
    );
    // The channel keeps clear of the two reserved codes.
    planes.into_iter().map(|code| code.clamp(1, 254)).collect()
}

#[test]
fn every_way_gives_the_same_pixels_and_says_which_it_is() {
    let servers = ["software", "via_host", "auto"].map(start);
    let cropped = "-vf pad=384:192:32:4 -c:v libx264 -x264-params crop-rect=32,4,32,8";
    // Each with the best way that it can take, and whether its luma reaches the output unchanged.
    let cases = [
        ("high.mp4", "-c:v libx264 -bf 3", "device", true),
        ("main.mp4", X265, "device", true),
        ("vp9.webm", "-c:v libvpx-vp9 -cpu-used 8", "device", true),
        ("deep.mp4", &format!("-pix_fmt yuv420p10le {X265}"), "device", false),
        ("full.mp4", "-pix_fmt yuvj420p -c:v libx264", "device", false),
        ("fields.ts", "-pix_fmt yuvj420p -c:v libx264 -flags ildct+ilme -top 1", "host", false),
        ("cropped.mp4", cropped, "host", true),
        ("wide.mp4", "-pix_fmt yuv422p -c:v libx264", "software", true),
        ("old.ts", "-c:v mpeg2video -bf 2", "software", true),
        ("tiny.mp4", "-s 16x8 -c:v libx264", "software", false),
        ("edit.mov", "-c:v prores_aw", "software", false),
    ];
    for (name, encoding, best, keeps_luma) in cases {
        servers[0].make(name, &format!("{PICTURE} {encoding}"), &[]);
        let original = fs::read(servers[0].media(name)).unwrap();
        let tapes = servers.each_ref().map(|server| {
            fs::write(server.media(name), &original).unwrap();
            server.play(file(name));
            let (tape, offered) = (server.record(12), server.get("/v1/system")["decoding"].take());
            let expected = match (best, offered.as_str().unwrap()) {
                ("software", _) => "software",
                ("host", "nvdec") => "nvdec_via_host",
                (_, offered) => offered,
            };
            let status = server.status("layers/1");
            assert_eq!((&status["decoding"], &status["error"]), (&json!(expected), &Value::Null), "{name}");
            if keeps_luma {
                assert!(luma(&tape) == luma(&server.media(name)), "{name} in {expected}");
            }
            (ffmpeg("-i {} -an -f rawvideo -", &tape, &[]), server.mix())
        });
        assert!(tapes[0] == tapes[1] && tapes[0] == tapes[2], "{name}");
    }
}

#[test]
fn software_takes_over_where_a_stream_leaves_the_hardware_and_loses_no_frame() {
    let server = start("auto");
    let part = |name: &str, pixels: &str, offset: &str| {
        server.make(
            name,
            &format!("{PICTURE} -pix_fmt {pixels} -c:v libx264 -output_ts_offset {offset}"),
            &[],
        );
        (fs::read(server.media(name)).unwrap(), luma(&server.media(name)))
    };
    let (first, second) = (part("a.ts", "yuv420p", "10"), part("b.ts", "yuv444p", "10.48"));
    fs::write(server.media("joined.ts"), [first.0, second.0].concat()).unwrap();
    server.play(file("joined.ts"));
    assert!(luma(&server.record(24)) == [first.1, second.1].concat());
    assert_eq!(server.status("layers/1")["decoding"], "software");
}

#[test]
fn a_hidden_or_unchanged_picture_costs_the_device_nothing() {
    let server = start("software");
    let clip = server.make("clip.mp4", &format!("{PICTURE} -c:v libx264"), &[]);
    let rect = |side: f64| json!({"x": 0.25, "y": 0.25, "width": side, "height": side});
    let scales = |layers: Value| {
        server.channel("25", json!({"layers": layers}));
        // The mean of a kernel that has stopped falls away within these frames.
        server.ok("PATCH", "layers/9", json!({"opacity": 0.9, "tween": {"frames": 400}}));
        server.step(400);
        !server.status("")["kernel_ms"]["scale"].is_null()
    };
    let fading = json!({"source": color("#ffffff"), "opacity": 0.1});
    let inset = json!({"source": with(clip.clone(), json!({"loop": true})), "rect": rect(0.25)});
    let cover = |side| json!({"source": color("#000080"), "rect": rect(side)});
    assert!(scales(json!({"1": inset, "2": cover(0.2), "9": fading})));
    assert!(!scales(json!({"1": inset, "2": cover(0.5), "9": fading})));
    assert!(!scales(json!({"1": {"source": clip, "rect": rect(0.25)}, "9": fading})));
}
