use lamina_tests::media::{H264, RAMP, assert_near, level_db, number, numbers, sound};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, with};
use serde_json::{Value, json};

#[test]
fn a_loop_loses_no_frame_and_no_sample() {
    let server = Server::with_channel();
    for frames in [2, 13] {
        server.play(with(server.plain_counter(0..frames), json!({"loop": true})));
        let tape = server.record(60);
        assert_eq!(numbers(&tape), (0..60).map(|n| n % frames).collect::<Vec<_>>());
        for (n, sample) in sound::<2>(&tape)[0].iter().enumerate().skip(RAMP) {
            let tone = 0.1 * (std::f32::consts::TAU * (n % 48) as f32 / 48.0).sin();
            assert!((sample - tone).abs() < 1e-4, "sample {n}");
        }
    }
}

#[test]
fn a_loop_between_samples_neither_creeps_nor_clicks() {
    let server = Server::start();
    server.channel("30000/1001", json!({}));
    let steady = format!("-af aeval=0.25:c=same,apad=pad_len=99 {H264} -c:a pcm_s16le");
    server.play(with(
        server.counter("a.mov", 0..7, "30000/1001", &steady),
        json!({"loop": true, "out_s": 0.2}),
    ));
    let tape = server.record(200);
    assert_eq!(numbers(&tape), (0..200).map(|n| n % 6).collect::<Vec<_>>());
    assert!(sound::<2>(&tape)[0].iter().all(|&sample| sample == 0.25));
}

#[test]
fn cue_take_pause_seek_and_resume_are_exact() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..50));
    let cue = json!({"source": server.plain_counter(100..150), "volume_db": -6});
    assert_eq!(server.request("PUT", "layers/1/next", cue).status, 201);
    assert_eq!(numbers(&server.record(3)), [0, 1, 2]);
    assert_eq!(server.post("layers/1/take")["status"]["applied_frame"], 3);
    let tape = server.record(3);
    assert_eq!(numbers(&tape), [100, 101, 102]);
    assert_near([level_db(&sound::<2>(&tape)[1][RAMP..])], [-26.0], 0.05, "volume");
    server.refuses("POST", "layers/1/take", Value::Null, 409, "cued");

    server.post("layers/1/pause");
    assert_eq!(numbers(&server.record(2)), [102, 102]);
    let status = server.ok("POST", "layers/1/seek", json!({"position_s": 1.19})).json()["status"].take();
    assert_eq!(
        (&status["state"], &status["position_s"], &status["duration_s"]),
        (&json!("paused"), &json!(1.2), &json!(2.0))
    );
    let tape = server.record(2);
    assert_eq!((numbers(&tape), level_db(&sound::<2>(&tape)[0]) < -100.0), (vec![130, 130], true));
    server.post("layers/1/resume");
    assert_eq!(numbers(&server.record(2)), [130, 131]);

    server.refuses("POST", "layers/1/seek", json!({"position_s": 9}), 422, "lasts 2.000 s");
    server.ok("POST", "layers/1/seek", json!({"position_s": 1.92}));
    assert_eq!(numbers(&server.record(4)), [148, 149, 149, 149]);
    assert_eq!(server.status("layers/1")["state"], "ended");
}

#[test]
fn a_patch_lets_the_file_play_on() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..10));
    server.step(4);
    server.ok("PATCH", "layers/1", json!({"volume_db": -3}));
    assert_eq!(numbers(&server.record(2)), [4, 5]);
    server.ok("PATCH", "layers/1", json!({"source": {"loop": true}}));
    assert_eq!(numbers(&server.record(6)), [6, 7, 8, 9, 0, 1]);
    server.ok("PATCH", "layers/1", json!({"source": {"loop": false, "on_end": "clear"}}));
    server.step(8);
    assert_eq!(number(&server.mix()), 9);
    server.step(1);
    assert_eq!(server.mix()[0], [0.0; 4]);
    server.ok("PATCH", "layers/1", json!({"source": {"alpha": "premultiplied", "on_end": "hold"}}));
    assert_eq!(numbers(&server.record(2)), [9, 9]);
    server.ok("PATCH", "layers/1", json!({"source": null}));
    assert_eq!(
        (&server.status("layers/1")["state"], &server.get("layers/1")["volume_db"]),
        (&json!("empty"), &json!(-3.0))
    );
}

#[test]
fn fit_places_a_picture_and_alpha_shows_through() {
    let server = Server::with_channel();
    let square = server.make("a.png", "-f rawvideo -pix_fmt rgba -s 8x8 -i -", &[255, 0, 0, 51].repeat(64));
    server.ok("PUT", "layers/0", json!({"source": color("#0000ff")}));
    for (fit, columns) in [("contain", 115..205), ("cover", 80..240), ("stretch", 80..240)] {
        let rect = json!({"x": 0.25, "y": 0.5, "width": 0.5, "height": 0.5});
        server.ok("PUT", "layers/1", json!({"source": square, "fit": fit, "rect": rect}));
        server.step(100);
        for (n, &pixel) in server.mix().iter().enumerate() {
            let red = if n / WIDTH >= HEIGHT / 2 && columns.contains(&(n % WIDTH)) { 0.2 } else { 0.0 };
            assert_near(pixel, [red, 0.0, 1.0 - red, 1.0], 1e-4, fit);
        }
        assert_eq!(server.status("layers/1")["state"], "playing");
    }
}

#[test]
fn bars_have_their_colors_and_their_tone() {
    let server = Server::with_channel();
    server.play(json!({"type": "bars"}));
    assert_near(sound::<2>(&server.record(5)).map(|side| level_db(&side[RAMP..])), [-20.0; 2], 0.01, "tone");
    assert_near(server.mix()[WIDTH * 3 / 16], [0.75, 0.75, 0.0, 1.0], 1e-3, "yellow");
}

#[test]
fn a_file_that_breaks_on_air_affects_only_its_layer() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..200));
    let doomed = with(server.plain_counter(10..40), json!({"loop": true}));
    server.ok("PUT", "layers/0", json!({"source": doomed}));
    std::fs::File::options().write(true).open(server.media("10-40.mov")).unwrap().set_len(100).unwrap();
    assert_eq!(numbers(&server.record(100)), (0..100).collect::<Vec<_>>());
    let status = server.status("layers/0");
    assert!(status["state"] == "failed" && status["error"].is_string(), "{status}");
}
