//! Text, crawls, gradients and SVG.

use std::fs;

use lamina_tests::media::assert_near;
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, file, with};
use serde_json::{Value, json};

use crate::schedules;

fn text(more: Value) -> Value {
    with(json!({"type": "text", "size_px": 30}), more)
}

pub fn next_mix(server: &Server) -> Vec<[f32; 4]> {
    server.step(1);
    server.mix()
}

/// How much shows, and where its middle is.
fn mass(mix: &[[f32; 4]]) -> (f32, [f32; 2]) {
    let sum = |weight: &dyn Fn(usize) -> usize| {
        mix.iter().enumerate().map(|(index, pixel)| f64::from(pixel[3]) * weight(index) as f64).sum::<f64>()
    };
    (
        sum(&|_| 1) as f32,
        [sum(&|index| index % WIDTH), sum(&|index| index / WIDTH)]
            .map(|moment| (moment / sum(&|_| 1)) as f32),
    )
}

#[test]
fn white_text_leaves_no_trace_on_white_in_either_blend_space() {
    let server = Server::start();
    for blend_space in ["gamma", "linear"] {
        server.channel("25", json!({"blend_space": blend_space}));
        server.ok("PUT", "layers/2", json!({"source": text(json!({"text": "Zoë <b>"})), "rect": {"x": 0.013, "width": 0.777}, "rotation_deg": 5}));
        assert!(mass(&next_mix(&server)).0 > 200.0);
        server.play(color("#ffffff"));
        assert!(next_mix(&server).iter().flatten().all(|&value| value > 0.995), "{blend_space}");
    }
}

#[test]
fn text_keeps_its_size_in_a_new_rect_and_emoji_have_color() {
    let server = Server::with_channel();
    server.play(text(json!({"text": "Hi"})));
    let (whole, _) = mass(&next_mix(&server));
    server.ok("PATCH", "layers/1", json!({"rect": {"x": 0.5, "width": 0.5}}));
    let (half, [x, _]) = mass(&next_mix(&server));
    assert_near([half / whole, x / 240.0], [1.0, 1.0], 0.02, "moved");
    server.ok("PATCH", "layers/1", json!({"source": {"text": "😀"}}));
    assert!(next_mix(&server).iter().filter(|[red, _, blue, _]| red - blue > 0.5).count() > 300);
}

#[test]
fn a_crawl_and_a_roll_move_by_parts_of_a_pixel_through_a_change_of_text() {
    let server = Server::with_channel();
    for (kind, word, step) in
        [("crawl", "News", [-3.3, 0.0]), ("crawl", "שלום", [3.3, 0.0]), ("roll", "News", [0.0, -3.3])]
    {
        server.play(text(json!({"text": word, "scroll": {"type": kind, "speed_px_s": 82.5, "gap_px": 400}})));
        server.step(30);
        let mut before = mass(&server.mix());
        server.ok("PATCH", "layers/1", json!({"source": {"text": "Something much longer"}}));
        for _ in 0..8 {
            let now = mass(&next_mix(&server));
            assert_near(
                [now.1[0] - before.1[0], now.1[1] - before.1[1], now.0 / before.0],
                [step[0], step[1], 1.0],
                0.01,
                word,
            );
            before = now;
        }
        server.step(if kind == "crawl" { 190 } else { 135 });
        assert!(mass(&server.mix()).0 > 1.5 * before.0, "{word}");
    }
}

#[test]
fn a_clock_and_the_titles_change_on_their_frame() {
    let server = schedules::start();
    let event = |second: u32, title| json!({"start": format!("2027-03-04T18:00:0{second}Z"), "title": title, "source": color("#00000000")});
    server.ok("PUT", "schedule", json!({"layer": 0, "events": [event(0, "One"), event(1, "Two"), event(2, "Three"), event(3, "Four")]}));
    let shows = |source: Value| {
        server.ok("PUT", "/v1/channels/plain", json!({"clock": "manual", "format": server.get("")["format"], "layers": {"1": {"source": text(source)}}}));
        server.post("/v1/channels/plain/step");
        server.ok("GET", "/v1/channels/plain/snapshot.f32", Value::Null).body
            == server.ok("GET", "snapshot.f32", Value::Null).body
    };
    for (value, steps, words) in [
        (json!({"type": "now"}), 25, ["One", "Two"]),
        (json!({"type": "next"}), 24, ["Three", "Four"]),
        (json!({"type": "clock", "time_zone": "Asia/Tokyo"}), 24, ["03:00:02", "03:00:03"]),
    ] {
        server.play(text(json!({"value": value})));
        for (steps, word) in [steps, 1].into_iter().zip(words) {
            server.step(steps);
            assert!(shows(json!({"text": word})), "{word}");
        }
    }
}

#[test]
fn an_svg_is_sharp_at_any_size_and_a_gradient_has_no_dark_middle() {
    let server = Server::with_channel();
    fs::write(server.media("half.svg"), r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="1" height="2" fill="red"/></svg>"#).unwrap();
    server.ok("PUT", "layers/1", json!({"source": file("half.svg"), "rect": {"height": 0.1}}));
    server.ok("PATCH", "layers/1", json!({"rect": {"height": 1}, "flip": {"horizontal": true}}));
    let row = next_mix(&server)[HEIGHT / 2 * WIDTH..][..WIDTH].to_vec();
    assert_near([159, 160, 249, 250].map(|x| row[x][0]), [0.0, 1.0, 1.0, 0.0], 0.01, "edges");
    assert_eq!(server.get("/v1/media/half.svg")["video"]["codec"], "svg");
    server.ok("GET", "/v1/media-thumbnails/half.svg", Value::Null);
    server.play(json!({"type": "playlist", "items": [file("half.svg"), {"type": "gradient", "colors": ["#ff0000", "#00000000"]}], "still_s": 0.08}));
    server.step(3);
    assert_near(server.mix()[WIDTH / 2], [0.5, 0.0, 0.0, 0.5], 0.005, "gradient");
}

#[test]
fn fonts_come_from_the_media_folder_and_bad_input_is_named() {
    let server = Server::with_channel();
    fs::copy("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", server.media("own.ttf")).unwrap();
    let [usual, own] = [Value::Null, json!("own.ttf")].map(|font| {
        server.play(text(json!({"text": "Hi", "font": font})));
        next_mix(&server)
    });
    assert!(usual != own);
    let svg =
        |inside: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>"#);
    let huge = r##"<pattern id="a" width="2000" height="2000" patternUnits="userSpaceOnUse"><rect width="2000" height="2000"/></pattern><rect width="9" height="9" fill="url(#a)"/>"##;
    for (name, content) in [
        ("junk.ttf", "junk".into()),
        ("cut.svg", svg("<g>")),
        ("link.svg", svg(r#"<image href="../log" width="9" height="9"/>"#)),
        ("huge.svg", svg(huge)),
    ] {
        fs::write(server.media(name), content).unwrap();
    }
    for (source, words) in [
        (text(json!({"font": "Nonesuch"})), "`Nonesuch` is not a font"),
        (text(json!({"font": "junk.ttf"})), "`junk.ttf` is not a TrueType"),
        (text(json!({"font": "../own.ttf"})), "outside"),
        (text(json!({"value": {"type": "clock", "format": "%"}})), "source.value.format"),
        (file("cut.svg"), "`cut.svg` cannot be played: it is a broken SVG"),
        (file("link.svg"), "links to other files"),
        (file("huge.svg"), "too much time or memory"),
    ] {
        server.refuses("PUT", "layers/1", json!({"source": source}), 422, words);
    }
    assert!(next_mix(&server) == own);
}

#[test]
fn a_crawl_takes_the_rect_that_it_airs_in_and_the_direction_of_its_first_text() {
    let server = Server::with_channel();
    let (crawl, rect) = (|word| text(json!({"text": word, "scroll": {}})), json!({"height": 0.3}));
    let after_a_second = || {
        server.step(25);
        server.mix()
    };
    server.ok("PUT", "layers/1", json!({"source": crawl("שלום"), "rect": rect}));
    let wanted = after_a_second();
    assert!(mass(&wanted).0 > 100.0);

    server.play(color("#000000"));
    server.ok("PUT", "layers/1/next", json!({"source": crawl("שלום")}));
    server.ok("PATCH", "layers/1", json!({"rect": rect}));
    server.post("layers/1/take");
    assert!(after_a_second() == wanted);

    server.ok("PUT", "layers/1", json!({"source": crawl(""), "rect": rect}));
    server.step(3);
    server.ok("PATCH", "layers/1", json!({"source": {"text": "שלום"}}));
    assert!(after_a_second() == wanted);
}

#[test]
fn the_check_before_air_finds_missing_fonts_and_templates_and_bad_data() {
    let server = schedules::start();
    fs::write(
        server.media("a.html"),
        r#"<script type="application/json+gdd">{"required": ["name"]}</script>"#,
    )
    .unwrap();
    let page = |path, data| json!({"type": "html", "path": path, "data": data});
    let sources = [
        page("b.html", json!({})),
        text(json!({"font": "Nonesuch"})),
        page("a.html", json!({"a": 1})),
        page("a.html", json!({"name": 1})),
    ];
    let events = sources.map(|source| json!({"source": source, "duration_s": 1}));
    let found = server.ok("POST", "schedule/check", json!({"events": events})).json();
    let kinds = Vec::from_iter(found.as_array().unwrap().iter().map(|finding| &finding["kind"]));
    assert_eq!(kinds, ["missing", "unplayable", "unplayable", "gap"]);
}
