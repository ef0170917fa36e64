use lamina_tests::media::{assert_near, numbers};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, with};
use serde_json::{Value, json};

/// The red at the middle of each quarter of a row, on each of the next frames.
fn quarters(server: &Server, frames: usize) -> Vec<[f32; 4]> {
    let frame = |_| {
        server.step(1);
        let mix = server.mix();
        [1, 3, 5, 7].map(|eighth| (mix[HEIGHT / 2 * WIDTH + eighth * WIDTH / 8][0] * 20.0).round() / 20.0)
    };
    (0..frames).map(frame).collect()
}

fn gray_clip(server: &Server, name: &str, frames: &[[u8; 4]]) -> Value {
    let pixels: Vec<u8> =
        frames.iter().flat_map(|frame| (0..WIDTH * HEIGHT).map(|n| frame[n % WIDTH * 4 / WIDTH])).collect();
    server.make(name, &format!("-f rawvideo -pix_fmt gray -s {WIDTH}x{HEIGHT} -i - -c:v png"), &pixels)
}

#[test]
fn each_transition_shows_what_it_should_on_each_frame() {
    let server = Server::with_channel();
    let (old, new) = (
        gray_clip(&server, "old.png", &[[0, 51, 0, 102]]),
        gray_clip(&server, "new.png", &[[153, 204, 153, 255]]),
    );
    gray_clip(&server, "mask.png", &[[200, 20, 230, 60]]);
    for (transition, half_way) in [
        (json!({"type": "mix"}), [0.3, 0.5, 0.3, 0.7]),
        (json!({"type": "mix", "easing": "ease_in_quad"}), [0.15, 0.35, 0.15, 0.55]),
        (json!({"type": "dip", "color": "#800000"}), [0.5; 4]),
        (json!({"type": "wipe"}), [0.6, 0.8, 0.0, 0.4]),
        (json!({"type": "wipe", "direction": "left"}), [0.0, 0.2, 0.6, 1.0]),
        (json!({"type": "wipe", "softness": 0.75}), [0.6, 0.6, 0.2, 0.4]),
        (json!({"type": "wipe", "mask_path": "mask.png"}), [0.0, 0.8, 0.0, 1.0]),
        (json!({"type": "push"}), [0.6, 1.0, 0.0, 0.2]),
        (json!({"type": "slide", "direction": "left"}), [0.0, 0.2, 0.6, 0.8]),
    ] {
        server.play(old.clone());
        server.ok(
            "PUT",
            "layers/1",
            json!({"source": new, "transition": with(transition.clone(), json!({"frames": 2}))}),
        );
        assert_eq!(quarters(&server, 2), [half_way, [0.6, 0.8, 0.6, 1.0]], "{transition}");
    }
}

#[test]
fn a_seam_between_pixels_stays_opaque_and_inside_the_layer() {
    let server = Server::with_channel();
    let inset = |hex| json!({"source": color(hex), "rect": {"x": 0.25, "width": 0.5}});
    for kind in ["wipe", "push", "slide"] {
        server.ok("PUT", "layers/1", inset("#ff0000"));
        server.ok(
            "PUT",
            "layers/1",
            with(inset("#0000ff"), json!({"transition": {"type": kind, "frames": 7}})),
        );
        server.step(3);
        let row = &server.mix()[..WIDTH];
        assert!(
            row.iter()
                .enumerate()
                .all(|(x, pixel)| (pixel[3] - f32::from((80..240).contains(&x))).abs() < 1e-4)
        );
        assert_near([row.iter().map(|pixel| pixel[2]).sum()], [160.0 * 3.0 / 7.0], 1e-2, kind);
    }
}

#[test]
fn a_stinger_plays_over_the_change_which_a_matte_can_shape() {
    let server = Server::with_channel();
    let white_bar = |n: usize| {
        (0..WIDTH * HEIGHT)
            .flat_map(move |at| [255, 255, 255, if at % WIDTH * 4 / WIDTH == n { 255 } else { 0 }])
    };
    let pixels: Vec<u8> = (0..3).flat_map(white_bar).collect();
    server.make(
        "sting.mov",
        &format!("-f rawvideo -pix_fmt rgba -s {WIDTH}x{HEIGHT} -i - -c:v png"),
        &pixels,
    );
    gray_clip(&server, "matte.mov", &[[0; 4], [255, 0, 0, 0], [255, 255, 0, 128]]);
    for (fields, seen) in [
        (
            json!({"cut_frame": 2}),
            [[1.0, 0.2, 0.2, 0.2], [0.2, 1.0, 0.2, 0.2], [0.6, 0.6, 1.0, 0.6], [0.6; 4]],
        ),
        (
            json!({"matte_path": "matte.mov"}),
            [[1.0, 0.2, 0.2, 0.2], [0.6, 1.0, 0.2, 0.2], [0.6, 0.6, 1.0, 0.4], [0.6; 4]],
        ),
    ] {
        server.play(color("#330000"));
        let transition = with(json!({"type": "stinger", "path": "sting.mov"}), fields);
        server.ok("PUT", "layers/1/next", json!({"source": color("#990000"), "transition": transition}));
        assert_eq!(
            server.post("layers/1/take")["status"]["transition"],
            json!({"frames_done": 0, "frames": 3})
        );
        assert_eq!(quarters(&server, 4), seen);
    }
}

#[test]
fn a_removed_layer_fades_out_and_can_be_brought_back() {
    let server = Server::with_channel();
    let mix = json!({"transition": {"type": "mix", "frames": 4}});
    server.play(color("#cc0000"));
    server.ok("DELETE", "layers/1", mix.clone());
    server.refuses("PATCH", "layers/1", json!({}), 404, "no layer 1");
    assert_eq!(quarters(&server, 2), [[0.6; 4], [0.4; 4]]);
    assert_eq!(
        server.request("PUT", "layers/1", with(mix.clone(), json!({"source": color("#cc0000")}))).status,
        201
    );
    assert_eq!(quarters(&server, 4), [[0.5; 4], [0.6; 4], [0.7; 4], [0.8; 4]]);
    server.ok("PATCH", "layers/1", json!({"source": {"color": "#660000"}, "tween": {"frames": 2}}));
    assert_eq!(quarters(&server, 2), [[0.6; 4], [0.4; 4]]);
    server.ok("PATCH", "layers/1", with(mix, json!({"source": null})));
    assert_eq!(quarters(&server, 5), [[0.3; 4], [0.2; 4], [0.1; 4], [0.0; 4], [0.0; 4]]);
}

#[test]
fn a_cue_follows_on_without_losing_a_frame() {
    let server = Server::with_channel();
    let next = json!({"source": server.plain_counter(100..110), "auto": true});
    server.play(with(server.plain_counter(0..10), json!({"out_s": 0.2})));
    server.ok("PUT", "layers/1/next", next.clone());
    assert_eq!(numbers(&server.record(7)), [0, 1, 2, 3, 4, 100, 101]);
    server.ok("PUT", "layers/1/next", with(next, json!({"transition": {"type": "mix", "frames": 3}})));
    server.step(20);
    assert_eq!(server.status("layers/1")["applied_frame"], 5 + 10 - 3);
}
