//! Keys, mattes, LUTs and their files.

use std::fs;

use lamina_tests::media::{assert_near, number, numbers};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, with};
use serde_json::{Value, json};

const LEFT: usize = HEIGHT / 2 * WIDTH + WIDTH / 4;
const RIGHT: usize = LEFT + WIDTH / 2;

fn halves(server: &Server, name: &str, left: [u8; 3], right: [u8; 3]) -> Value {
    let pixels: Vec<u8> = (0..32 * 18).flat_map(|n| if n % 32 < 16 { left } else { right }).collect();
    server.make(name, "-f rawvideo -pix_fmt rgb24 -s 32x18 -i -", &pixels)
}

#[track_caller]
fn assert_halves(server: &Server, left: [f32; 4], right: [f32; 4]) {
    server.step(1);
    let mix = server.mix();
    assert_near(mix[LEFT], left, 2e-3, "left");
    assert_near(mix[RIGHT], right, 2e-3, "right");
}

#[test]
fn keys_remove_what_they_are_told_to_and_can_show_it() {
    let server = Server::with_channel();
    let (red, clear) = ([1.0, 0.0, 0.0, 1.0], [0.0; 4]);
    server.play(halves(&server, "shot.png", [0, 160, 60], [255, 0, 0]));
    server.ok("PUT", "layers/7", json!({"source": halves(&server, "plate.png", [0, 160, 60], [0, 0, 255])}));
    server.ok("PATCH", "layers/1", json!({"key": {"type": "difference", "plate_layer": 7}}));
    assert_halves(&server, clear, red);
    server.ok("DELETE", "layers/7", Value::Null);
    for key in [
        json!({"plate_layer": null, "plate_path": "plate.png"}),
        json!({"type": "chroma"}),
        json!({"type": "luma", "high": 0.3}),
    ] {
        server.ok("PATCH", "layers/1", json!({"key": key}));
        assert_halves(&server, clear, red);
    }
    server.ok("PATCH", "layers/1", json!({"show_matte": true}));
    assert_halves(&server, [0.0, 0.0, 0.0, 1.0], [1.0; 4]);
}

#[test]
fn a_layer_that_is_a_matte_is_not_shown_itself() {
    let server = Server::with_channel();
    server.ok("PUT", "layers/1", json!({"source": color("#0000ff"), "matte": {"layer": 2}}));
    assert_halves(&server, [0.0; 4], [0.0; 4]);
    server.ok("PUT", "layers/2", json!({"source": color("#333333"), "rect": {"width": 0.5}}));
    assert_halves(&server, [0.0, 0.0, 0.2, 0.2], [0.0; 4]);
    server.ok("PATCH", "layers/1", json!({"matte": {"by": "alpha", "invert": true}}));
    assert_halves(&server, [0.0; 4], [0.0, 0.0, 1.0, 1.0]);
    server.ok(
        "PATCH",
        "layers/1",
        json!({"source": color("#ff0000"), "transition": {"type": "dip", "frames": 2}}),
    );
    assert_halves(&server, [0.0; 4], [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_key_file_keeps_step_through_a_late_start_a_seek_and_a_loop() {
    let server = Server::with_channel();
    server.play(with(server.plain_counter(0..20), json!({"loop": true})));
    server.plain_counter(100..120);
    server.step(5);
    server.ok("PATCH", "layers/1", json!({"source": {"key_path": "100-120.mov"}, "show_matte": true}));
    assert_eq!(numbers(&server.record(3)), [105, 106, 107]);
    server.ok("POST", "layers/1/seek", json!({"position_s": 0.72}));
    assert_eq!(numbers(&server.record(4)), [118, 119, 100, 101]);
    server.ok("PATCH", "layers/1", json!({"show_matte": false}));
    server.step(5);
    assert_eq!(number(&server.mix()), 6 & 106);
}

#[test]
fn a_lut_is_applied_kept_across_takes_and_dropped() {
    let server = Server::with_channel();
    // Red becomes green, green blue, and blue red.
    let entries: String = (0..8).map(|n| format!("{} {} {}\r\n", n >> 2, n & 1, n >> 1 & 1)).collect();
    let reply = server.send("PUT", "/v1/media/turn.cube", format!("LUT_3D_SIZE 2\r\n{entries}").as_bytes());
    assert_eq!((reply.status, &reply.json()["error"]), (201, &Value::Null));
    server.ok("PUT", "layers/1", json!({"source": color("#cc6633"), "grade": {"lut_path": "turn.cube"}}));
    assert_halves(&server, [0.2, 0.8, 0.4, 1.0], [0.2, 0.8, 0.4, 1.0]);
    server.ok("PUT", "layers/1/next", json!({"source": color("#ff0000"), "rect": {"width": 0.5}}));
    server.post("layers/1/take");
    assert_halves(&server, [0.0, 1.0, 0.0, 1.0], [0.0; 4]);
    server.ok("PATCH", "layers/1", json!({"grade": {"lut_path": null}}));
    assert_halves(&server, [1.0, 0.0, 0.0, 1.0], [0.0; 4]);
}

#[test]
fn bad_mixer_settings_are_refused_and_change_nothing() {
    let server = Server::with_channel();
    server.play(halves(&server, "still.png", [0; 3], [255; 3]));
    server.plain_counter(0..5);
    fs::write(server.media("bad.cube"), "LUT_3D_SIZE 2\n0 0 0\n0 zero 0\n").unwrap();
    let sting =
        |fields| json!({"source": color("#ff0000"), "transition": with(json!({"type": "stinger"}), fields)});
    let before = server.get("");
    for (patch, words) in [
        (json!({"grade": {"lut_path": "bad.cube"}}), "grade.lut_path: `bad.cube` is a broken LUT: line 3"),
        (json!({"grade": {"lut_path": "../log"}}), "outside the media folder"),
        (json!({"grade": {"gamma": {"red": 0}}}), "grade.gamma.red: 0 is out of range"),
        (json!({"corner_pin": {"top_left": {"x": 1, "y": 1}}}), "corner_pin: the corners cross"),
        (json!({"corner_pin": {"top_left": {"x": 0.5, "y": 0.5}}}), "convex"),
        (json!({"crop": {"left": 0.5, "right": 0.5}}), "crop: left and right"),
        (json!({"key": {"type": "chroma", "color": "#808080"}}), "key.color: is too near gray"),
        (json!({"key": {"type": "difference", "plate_path": "gone.png"}}), "key.plate_path: `gone.png`"),
        (json!({"matte": {"layer": 1}}), "matte.layer: 1 is this layer itself"),
        (json!({"source": {"key_path": "gone.mov"}}), "source.key_path: `gone.mov`"),
        (json!({"opacity": 0, "tween": {"frames": 5, "easing": "wobble"}}), "tween.easing"),
        (json!({"opacity": 0, "transition": {"type": "mix"}}), "use a tween"),
        (sting(json!({"path": "gone.mov"})), "transition.path: `gone.mov`"),
        (sting(json!({"path": "still.png"})), "must be a clip"),
        (sting(json!({"path": "0-5.mov", "cut_frame": 5})), "transition.cut_frame"),
    ] {
        server.refuses("PATCH", "layers/1", patch, 422, words);
    }
    assert_eq!(server.get(""), before);
}
