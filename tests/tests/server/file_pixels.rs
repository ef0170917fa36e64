//! A file's colors, alpha and shape. Every picture is four flat quadrants.

use std::fs;

use lamina_tests::media::{assert_near, ffmpeg, probe};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, file, with};
use serde_json::{Value, json};

const QUADRANTS: [[u8; 4]; 4] =
    [[200, 40, 40, 255], [40, 180, 60, 0], [50, 70, 200, 255], [190, 190, 190, 128]];

fn quadrants(server: &Server, name: &str, (width, height): (usize, usize), encoding: &str) -> Value {
    let pixel =
        |n: usize| QUADRANTS[usize::from(n / width >= height / 2) * 2 + usize::from(n % width >= width / 2)];
    let pixels: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    server.make(name, &format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -i - {encoding}"), &pixels)
}

/// The middle of each quadrant of a picture that fills the frame, from 0 to 255.
fn shown(server: &Server, source: Value) -> [[f32; 4]; 4] {
    server.ok("PUT", "layers/1", json!({"source": source, "fit": "stretch"}));
    server.step(1);
    let mix = server.mix();
    [(1, 1), (3, 1), (1, 3), (3, 3)]
        .map(|(x, y)| mix[y * HEIGHT / 4 * WIDTH + x * WIDTH / 4].map(|value| value * 255.0))
}

#[track_caller]
fn assert_shows(server: &Server, source: Value, has_alpha: bool, case: &str) {
    for (found, [r, g, b, a]) in
        shown(server, source).into_iter().zip(QUADRANTS.map(|codes| codes.map(f32::from)))
    {
        let a = if has_alpha { a / 255.0 } else { 1.0 };
        assert_near(found, [r * a, g * a, b * a, 255.0 * a], 6.0, case);
    }
}

#[test]
fn any_pixel_format_shows_its_colors() {
    let server = Server::with_channel();
    let opaque = "yuv420p yuv422p10le yuv444p12le yuv420p16be nv12 nv21 uyvy422 yuyv422 rgb24 bgr0 gbrp10le rgb48be yuv411p yuv410p yuv440p";
    for (formats, has_alpha) in [(opaque, false), ("rgba argb rgba64be yuva420p yuva444p10le gbrap", true)] {
        for format in formats.split(' ') {
            let source = quadrants(&server, "a.nut", (67, 45), &format!("-pix_fmt {format} -c:v rawvideo"));
            assert_shows(&server, source, has_alpha, format);
        }
    }
}

#[test]
fn sixteen_bits_keep_their_precision() {
    let server = Server::with_channel();
    let ramp: Vec<u8> = (0..WIDTH * HEIGHT).flat_map(|n| (n as u16).to_le_bytes()).collect();
    server.play(server.make(
        "a.png",
        &format!("-f rawvideo -pix_fmt gray16le -s {WIDTH}x{HEIGHT} -i -"),
        &ramp,
    ));
    server.step(1);
    assert!(server.mix().iter().enumerate().all(|(n, pixel)| (pixel[1] * 65_535.0 - n as f32).abs() < 0.1));
}

#[test]
fn alpha_comes_through_every_format_that_has_it() {
    let server = Server::with_channel();
    for (name, encoding) in [
        ("prores.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le"),
        ("animation.mov", "-c:v qtrle"),
        ("vp8.webm", "-c:v libvpx -auto-alt-ref 0 -pix_fmt yuva420p -crf 4 -b:v 10M"),
        ("vp9.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p -lossless 1"),
        ("a.png", ""),
        ("a.tga", ""),
        ("a.tiff", ""),
        ("a.webp", "-lossless 1"),
        ("lossy.webp", "-quality 100 -pix_fmt yuva420p"),
    ] {
        assert_shows(&server, quadrants(&server, name, (64, 48), encoding), true, name);
    }
    let premultiplied = quadrants(&server, "b.png", (64, 48), "-vf premultiply=inplace=1");
    assert_shows(&server, with(premultiplied, json!({"alpha": "premultiplied"})), true, "premultiplied");
    let gif = shown(
        &server,
        quadrants(&server, "a.gif", (64, 48), "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"),
    );
    assert_near(gif[0], [200.0, 40.0, 40.0, 255.0], 1.0, "GIF");
    assert_eq!(gif[1], [0.0; 4]);
}

#[test]
fn matrix_and_range_follow_the_tags_then_the_size_then_the_override() {
    let server = Server::with_channel();
    let encode = |size, matrix: &str, range: &str, tags: &str| {
        let filter = format!(
            "scale=out_color_matrix={matrix}:out_range={range},format=yuv420p,setparams={tags}:color_primaries=bt709"
        );
        quadrants(&server, "a.mkv", size, &format!("-vf {filter} -c:v ffv1"))
    };
    for (matrix, range) in [("bt709", "pc"), ("smpte170m", "tv"), ("bt2020nc", "tv")] {
        let source = encode(
            (64, 48),
            matrix.trim_end_matches("nc"),
            range,
            &format!("colorspace={matrix}:range={range}"),
        );
        assert_shows(&server, source, false, matrix);
    }
    let untagged = "colorspace=unknown:range=unknown";
    assert_shows(&server, encode((1280, 48), "bt709", "tv", untagged), false, "untagged HD");
    assert_shows(&server, encode((720, 576), "bt601", "tv", untagged), false, "untagged SD");
    let mistagged = encode((64, 48), "bt709", "pc", "colorspace=smpte170m:range=tv");
    assert_shows(
        &server,
        with(mistagged, json!({"colorimetry": {"matrix": "bt709", "range": "full"}})),
        false,
        "override",
    );
    assert_shows(&server, quadrants(&server, "a.jpg", (1280, 48), "-q:v 1"), false, "JPEG");
}

#[test]
fn hdr_is_tone_mapped_and_sdr_is_placed_at_reference_white() {
    let server = Server::start();
    for (transfer, tag, reference_white) in [("hlg", "arib-std-b67", 721u16), ("pq", "smpte2084", 573)] {
        server.channel("25", json!({"transfer": transfer}));
        server.play(color("#ffffff"));
        let tape = server.record(1);
        let video = &probe(&tape)[0];
        assert_eq!(
            [&video["pix_fmt"], &video["color_transfer"], &video["color_primaries"]],
            ["yuv420p10le", tag, "bt2020"]
        );
        let codes = ffmpeg("-i {} -an -f rawvideo -", &tape, &[]);
        assert!(u16::from_le_bytes([codes[0], codes[1]]).abs_diff(reference_white) <= 1, "{transfer}");

        fs::copy(tape, server.media("white.mkv")).unwrap();
        assert_near(shown(&server, file("white.mkv"))[0], [255.0; 4], 3.0, transfer);
        // BT.2390 brings 203 of 1000 nits to 90 % of SDR's signal.
        server.channel("25", json!({}));
        // This ProRes is tagged in its container alone.
        let tags = format!("-color_trc {tag} -color_primaries bt2020 -colorspace bt2020nc");
        let prores = format!(
            "-i {} -an -c:v prores_ks -bsf:v prores_metadata=color_trc=unknown {tags}",
            server.media("white.mkv").display()
        );
        for source in [file("white.mkv"), server.make("white.mov", &prores, &[])] {
            assert_near(shown(&server, source)[0], [230.0, 230.0, 230.0, 255.0], 2.0, transfer);
        }
    }
}

#[test]
fn rotation_and_pixel_aspect_give_the_right_shape() {
    let server = Server::with_channel();
    for (turn, degrees, format) in [
        ("transpose=clock", 90, "yuv420p"),
        ("hflip,vflip", 180, "yuv420p"),
        ("transpose=cclock", 270, "yuv422p"),
    ] {
        quadrants(&server, "stored.mp4", (48, 96), &format!("-vf setsar=2,{turn} -pix_fmt {format} -crf 1"));
        let source = server.make(
            "a.mp4",
            &format!("-i {} -c copy -metadata:s:v rotate={degrees}", server.media("stored.mp4").display()),
            &[],
        );
        assert_shows(&server, source.clone(), false, turn);
        server.play(source);
        server.step(1);
        assert_eq!(server.mix()[..WIDTH].iter().filter(|pixel| pixel[3] > 0.5).count(), HEIGHT, "{turn}");
    }
}

#[test]
fn size_and_format_may_change_in_mid_stream() {
    let server = Server::with_channel();
    let mut joined = Vec::new();
    for (size, format) in [((64, 36), "yuv420p"), ((160, 90), "yuv422p10le"), ((90, 90), "yuv444p")] {
        quadrants(&server, "part.ts", size, &format!("-vf loop=19:1 -pix_fmt {format} -c:v libx264 -crf 1"));
        joined.extend(fs::read(server.media("part.ts")).unwrap());
    }
    fs::write(server.media("joined.ts"), joined).unwrap();
    server.play(file("joined.ts"));
    for width in [WIDTH, WIDTH, HEIGHT] {
        server.step(20);
        let row: Vec<_> = server.mix()[..WIDTH].iter().copied().filter(|pixel| pixel[3] > 0.5).collect();
        assert_eq!(row.len(), width);
        assert_near(row[10].map(|value| value * 255.0), [200.0, 40.0, 40.0, 255.0], 4.0, "color");
    }
}

#[test]
fn an_oversized_picture_is_refused() {
    let server = Server::with_channel();
    let source = server.make("wide.png", "-f lavfi -i color=s=16386x2 -frames:v 1", &[]);
    server.refuses("PUT", "layers/1", json!({"source": source}), 422, "at most 16384");
    server.play(server.make("widest.png", "-f lavfi -i color=white:s=16384x2 -frames:v 1", &[]));
    server.step(1);
    assert!(server.mix()[HEIGHT / 2 * WIDTH][3] > 0.0);
}
