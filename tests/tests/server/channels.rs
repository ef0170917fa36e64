use lamina_tests::media::{assert_near, ffmpeg, floats, numbers, sound};
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, lossless, until, with};
use serde_json::{Value, json};

#[test]
fn a_channel_is_made_read_back_and_removed() {
    let server = Server::start();
    assert_eq!(server.get("/v1/channels"), json!([]));
    assert_eq!(server.request("PUT", "", json!({"format": "720p59.94", "clock": "manual"})).status, 201);
    server.play(server.plain_counter(0..5));
    server.ok("PUT", "outputs/tx", json!({"type": "stream", "url": "udp://127.0.0.1:9"}));
    let channel = server.get("");
    assert_eq!((&channel["blend_space"], &channel["status"]["frame"]), (&json!("gamma"), &json!(0)));

    // What was read can be sent back, and omitted parts are left alone.
    assert_eq!(server.request("PUT", "", channel.clone()).status, 200);
    server.ok("PUT", "", json!({"format": "720p59.94", "clock": "manual"}));
    assert_eq!(server.get("/v1/channels"), json!([channel]));
    assert_eq!(server.request("DELETE", "", Value::Null).status, 204);
    server.refuses("GET", "", Value::Null, 404, "one");
}

#[test]
fn a_document_lands_whole_and_disturbs_only_what_differs() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..20));
    server.step(3);
    let layers =
        json!({"2": {"source": color("#ffffff")}, "3": {"source": {"type": "file", "path": "absent.mp4"}}});
    server.refuses("PATCH", "", json!({"layers": layers}), 422, "layers.3.source.path");
    let outputs = json!({"a": lossless("new/a.mkv"), "b": lossless("../b.mkv")});
    server.refuses("PATCH", "", json!({"outputs": outputs}), 422, "outputs.b.path");
    assert!(!server.recording("new").exists());

    server.ok("PATCH", "", json!({"blend_space": "linear", "layers": {"0": {"source": color("#808080")}}}));
    assert_eq!(numbers(&server.record(2)), [3, 4]);
    assert_eq!(server.get("layers").as_array().unwrap().len(), 2);
}

#[test]
fn sample_counts_are_exact_at_1001_rates() {
    let server = Server::start();
    for (rate, frames, samples) in
        [("30000/1001", 50, 80_080), ("60000/1001", 5, 4004), ("24000/1001", 3, 6006)]
    {
        server.channel(rate, json!({}));
        assert_eq!(sound::<2>(&server.record(frames))[0].len(), samples);
    }
}

#[test]
fn the_format_changes_on_air_but_not_under_a_recording() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..20));
    server.ok("PUT", "outputs/tape", lossless("a.mkv"));
    server.step(2);
    let faster = json!({"format": {"width": 161, "height": 91, "rate": "50"}});
    server.refuses("PATCH", "", faster.clone(), 409, "tape");
    server.ok("DELETE", "outputs/tape", Value::Null);
    server.ok("PATCH", "", faster);
    assert_eq!(numbers(&server.record(4)), [2, 2, 3, 3]);
    assert_eq!(server.mix().len(), 161 * 91);
}

#[test]
fn real_time_counts_frames_from_the_epoch() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime", "epoch": "2020-01-01T00:00:00Z"}));
    let since_2020 = || (std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() - 1_577_836_800.0) * 25.0;
    let applied =
        server.ok("PUT", "layers/1", json!({"source": color("#ff0000")})).json()["status"]["applied_frame"]
            .as_f64()
            .unwrap();
    assert!(applied > since_2020() - 2500.0 && applied < since_2020() + 2.0);
    // The reply comes once it is on air.
    assert_eq!(server.mix()[0], [1.0, 0.0, 0.0, 1.0]);
    until("frames to be made", || server.status("")["frame"].as_f64().unwrap() > applied + 10.0);
    server.refuses("POST", "step", json!({}), 409, "manual");
    server.refuses("PATCH", "", json!({"epoch": "2999-01-01T00:00:00Z"}), 422, "epoch");
}

#[test]
fn a_step_stops_when_its_client_leaves() {
    let server = Server::with_channel();
    let client = server.begin("POST", "step", r#"{"frames": 100000000}"#);
    until("frames", || server.status("")["frame"] != 0);
    drop(client);
    server.step(1);
    assert!(server.status("")["frame"].as_u64() < Some(100_000_000));
}

#[test]
fn ever_taller_channels_start_beside_a_busy_one() {
    // PoCL loads a kernel again for a grid that is larger than ever before, and then aborts only now and then.
    let logs_loads = [("LD_DEBUG", "files"), ("LD_DEBUG_OUTPUT", "loads")];
    let server = Server::start_with(tempfile::tempdir().unwrap(), &["--device", "cpu"], &logs_loads);
    let kernel_loads = || {
        let log =
            std::fs::read_to_string(server.root.path().join(format!("loads.{}", server.process.0.id())));
        log.unwrap()
            .lines()
            .filter(|line| line.contains("opening file") && line.contains("smallgrid"))
            .count()
    };
    let at_the_start = kernel_loads();
    assert!(at_the_start > 0);
    let layers =
        json!({"1": {"source": with(server.plain_counter(0..50), json!({"loop": true})), "fit": "stretch"}});
    let channel = |width: u32, height: u32| json!({"format": {"width": width, "height": height, "rate": 25}, "clock": "manual", "layers": layers});
    server.ok("PUT", "", channel(4000, 100));
    let _busy = server.begin("POST", "step", r#"{"frames": 100000000}"#);
    for height in (102..160).step_by(2) {
        server.ok("PUT", "/v1/channels/two", channel(64, height));
        let status = server.post("/v1/channels/two/step");
        assert!(status["error"].is_null() && status["kernel_ms"]["scale"].is_f64());
    }
    assert_eq!(kernel_loads(), at_the_start);
}

#[test]
fn bars_follow_a_change_of_format() {
    let server = Server::with_channel();
    server.play(json!({"type": "bars"}));
    server.ok("PUT", "", json!({"format": {"width": 90, "height": 90, "rate": "25"}, "clock": "manual"}));
    server.step(1);
    assert!(server.mix().iter().all(|pixel| pixel[3] == 1.0));
    server.ok("PATCH", "", json!({"layers": null}));
    assert_eq!(server.get("layers"), json!([]));
}

#[test]
fn snapshots_agree_in_every_form() {
    let server = Server::start();
    for (space, power) in [("gamma", 1.0), ("linear", 2.4)] {
        server.channel("25", json!({"blend_space": space}));
        assert_eq!(server.mix(), [[0.0; 4]; WIDTH * HEIGHT]);
        server.play(color("#c0804080"));
        server.step(1);
        let times = server.status("")["kernel_ms"].take();
        assert!(times["combine_8"].as_f64().or(times["combine_32"].as_f64()).unwrap() > 0.0);
        let decode = |name: &str, pixels: &str| {
            std::fs::write(server.media(name), server.ok("GET", name, Value::Null).body).unwrap();
            ffmpeg(&format!("-i {{}} -pix_fmt {pixels} -f rawvideo -"), &server.media(name), &[])
        };
        let (alpha, straight) = (128.0 / 255.0f32, [192.0, 128.0, 64.0f32]);
        let [r, g, b] = straight.map(|code| (code / 255.0).powf(power) * alpha);
        let mix = server.mix()[0];
        assert_near(mix, [r, g, b, alpha], 1e-5, space);
        assert_eq!(decode("snapshot.png", "rgba")[..4], [192, 128, 64, 128]);
        let over_black = straight.map(|code| code * alpha.powf(1.0 / power));
        assert_near([0, 1, 2].map(|c| decode("snapshot.jpg", "rgb24")[c].into()), over_black, 2.0, space);
        let planes = floats(&decode("snapshot.exr", "gbrapf32le"));
        assert_eq!([2, 0, 1, 3].map(|plane| planes[plane * WIDTH * HEIGHT]), mix);
    }
}

#[test]
fn the_usual_blend_follows_a_change_of_transfer_and_a_chosen_one_stays() {
    let server = Server::with_channel();
    let blend = |patch| server.ok("PATCH", "", patch).json()["blend_space"].clone();
    assert_eq!([blend(json!({"transfer": "hlg"})), blend(json!({"transfer": "sdr"}))], ["linear", "gamma"]);
    assert_eq!(blend(json!({"transfer": "hlg", "blend_space": "gamma"})), "gamma");
    assert_eq!(blend(json!({"transfer": "pq"})), "gamma");
}
