use std::fs;
use std::io::Read;

use lamina_tests::media::{assert_near, ffmpeg, level_db, numbers, pitch_hz, probe, sound};
use lamina_tests::server::{Server, WIDTH, color, until};
use serde_json::{Value, json};

use crate::graphics::next_mix;

struct Preview {
    size: [usize; 2],
    pixels: Vec<u8>,
}

impl Preview {
    fn of(server: &Server, path: &str) -> Self {
        let file = server.root.path().join("preview.jpg");
        fs::write(&file, server.ok("GET", path, Value::Null).body).unwrap();
        let size = ["width", "height"].map(|side| probe(&file)[0][side].as_u64().unwrap() as usize);
        Self {
            size,
            pixels: ffmpeg("-i {} -sws_flags accurate_rnd -pix_fmt rgb24 -f rawvideo -", &file, &[]),
        }
    }

    fn at(&self, x: usize, y: usize) -> [f32; 3] {
        [0, 1, 2].map(|part| self.pixels[3 * (y * self.size[0] + x) + part].into())
    }
}

#[test]
fn a_preview_is_the_mix_made_small_in_every_format() {
    let server = Server::start();
    for (settings, size) in [
        (json!({"format": "1080p25"}), [320, 180]),
        (json!({"format": "576i50", "blend_space": "linear"}), [240, 180]),
        (json!({"format": {"width": 90, "height": 161, "rate": 25}}), [90, 160]),
    ] {
        server.channel("25", settings);
        let lines = server.mix().len().isqrt() as f64;
        let border = json!({"width_px": lines / 8.0, "color": "#2060e0"});
        server.ok("PUT", "layers/1", json!({"source": color("#e08020"), "border": border}));
        server.step(1);
        until("the new channel's", || Preview::of(&server, "preview.jpg").size == size);
        let preview = Preview::of(&server, "preview.jpg");
        assert_near(preview.at(size[0] / 2, size[1] / 2), [224.0, 128.0, 32.0], 4.0, "inside");
        assert_near(preview.at(size[0] / 2, 4), [32.0, 96.0, 224.0], 4.0, "the border");
    }
    server.channel("25", json!({"transfer": "pq"}));
    server.play(color("#808080"));
    server.step(1);
    until("HDR as SDR", || {
        Preview::of(&server, "preview.jpg?height=90").at(9, 9).iter().all(|code| (code - 128.0).abs() < 16.0)
    });
    server.refuses(
        "GET",
        "preview.jpg?height=91",
        Value::Null,
        422,
        "height: 91 is not one of [90, 180, 360, 540]",
    );
}

#[test]
fn previews_follow_a_layer_and_its_cue() {
    let server = Server::with_channel();
    let shown = |path| {
        Preview::of(&server, path);
        numbers(&server.root.path().join("preview.jpg"))[0]
    };
    server.refuses("GET", "layers/1/preview.jpg", Value::Null, 404, "layer 1");
    server.ok("PUT", "layers/1", json!({"source": server.plain_counter(10..30), "opacity": 0}));
    server.refuses("GET", "layers/1/next/preview.jpg", Value::Null, 404, "nothing is cued");
    server.ok("PUT", "layers/1/next", json!({"source": server.plain_counter(100..110)}));
    server.step(3);
    assert_eq!(["preview.jpg", "layers/1/preview.jpg", "layers/1/next/preview.jpg"].map(shown), [0, 12, 100]);
    server.step(1);
    until("the next frame", || shown("layers/1/preview.jpg") == 13);
}

#[test]
fn text_keeps_its_shape_in_a_preview() {
    let server = Server::start();
    server.channel("25", json!({"format": {"width": 320, "height": 180, "rate": 25}}));
    let text = json!({"type": "text", "text": " ", "background": {"color": "#ffffff", "fill": true}});
    server.ok("PUT", "layers/1", json!({"source": text, "rect": {"width": 0.5, "height": 0.1}}));
    server.ok("PUT", "layers/1/next", json!({"source": text, "rect": {"width": 0.5, "height": 0.2}}));
    server.step(1);
    for (path, lines) in [("layers/1/preview.jpg", 36), ("layers/1/next/preview.jpg", 36)] {
        let preview = Preview::of(&server, path);
        assert_eq!((0..180).filter(|&y| preview.at(8, y)[0] > 128.0).count(), lines, "{path}");
    }
}

#[test]
fn the_sound_comes_whole_as_stereo_and_ends_with_its_channel() {
    let server = Server::start();
    server.channel("25", json!({"audio_channels": 6}));
    server.ok("PUT", "layers/1", json!({"source": {"type": "bars"}, "audio_map": [0]}));
    let mut listener = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build())
        .get(server.url("sound.wav"))
        .call()
        .unwrap();
    server.step(25);
    server.ok("DELETE", "", Value::Null);
    let (mut wav, file) = (Vec::new(), server.root.path().join("heard.wav"));
    listener.body_mut().as_reader().read_to_end(&mut wav).unwrap();
    fs::write(&file, wav).unwrap();
    let [left, right] = sound(&file);
    assert_eq!(left.len(), 48_000);
    assert_near(
        [pitch_hz(&left), level_db(&left), level_db(&right).max(-99.0)],
        [1000.0, -20.0, -99.0],
        1.1,
        "the tone",
    );
}

#[test]
fn the_console_needs_no_token_and_its_pictures_do() {
    let server = Server::start_with(
        tempfile::tempdir().unwrap(),
        &[],
        &[("LAMINA_TOKEN", "a-long-enough-secret-for-tests")],
    );
    for path in ["/", "/console/main.js", "/console/main.css", "/console/icon.svg"] {
        let policy = server.ok("GET", path, Value::Null).headers["content-security-policy"].clone();
        assert!(policy.to_str().unwrap().starts_with("default-src 'self';"));
    }
    let (document, yaml) = (server.get("/openapi.json"), server.ok("GET", "/openapi.yaml", Value::Null).body);
    assert_eq!(document["info"]["title"], "Lamina");
    assert!(
        yaml_serde::from_slice::<Value>(&yaml).unwrap() == document,
        "the YAML reads as another document"
    );
    server.refuses("GET", "/console/../v1/channels", Value::Null, 404, "no route");
    for path in ["preview.jpg", "sound.wav"] {
        server.refuses("GET", path, Value::Null, 401, "needs a token");
    }
}

#[test]
fn a_cue_previews_in_its_place_and_a_template_as_it_will_be_once_it_is_in() {
    let server = Server::with_channel();
    let is_lit = |[left, right]: [bool; 2]| {
        until("the preview", || {
            let preview = Preview::of(&server, "layers/1/next/preview.jpg");
            [40, 280].map(|x| preview.at(x, 90)[0] > 200.0) == [left, right]
        })
    };
    server.ok("PUT", "layers/1", json!({"rect": {"width": 0.5}}));
    server.ok("PUT", "layers/1/next", json!({"source": color("#ffffff")}));
    is_lit([true, false]);
    // It comes in, and goes out again by itself.
    let page = "<style>@keyframes show { 15%, 60% { width: 320px } 75% { width: 0 } }</style><body style=margin:0>
        <div id=bar style='width: 0; height: 100vh; background: #fff'></div><script>play = () => bar.style.animation = 'show 2.6667s linear'</script>";
    fs::write(server.media("a.html"), page).unwrap();
    let rect = json!({"x": 0.5, "width": 0.5});
    server.ok("PUT", "layers/1/next", json!({"source": {"type": "html", "path": "a.html"}, "rect": rect}));
    is_lit([false, true]);
    server.step(30);
    server.post("layers/1/take");
    let widths = [(); 3]
        .map(|()| next_mix(&server)[90 * WIDTH..][..WIDTH].iter().filter(|pixel| pixel[3] > 0.5).count());
    assert_eq!(widths, [0, 16, 32]);
}
