//! Alarms and metrics.

use std::fs;
use std::process::Command;

use lamina_tests::network::free_port;
use lamina_tests::server::{Server, lossless, until, with};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use serde_json::{Value, json};

/// `make test` puts it there.
const PROMTOOL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/tools/bin/promtool");
const MONITORING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../config/monitoring");

#[test]
fn alarms_rise_on_their_frame_and_clear_and_noise_is_no_motion() {
    let server = Server::start();
    server.channel("25", json!({"alarm_after_s": 1}));
    let mut changes = server.events("").filter(|event| event["type"] == "alarms_changed");
    let after = |frames| {
        server.step(frames);
        server.status("")["alarms"].take()
    };
    assert_eq!(
        [after(24), after(1), after(1)],
        [json!([]), json!(["black", "silence"]), json!(["black", "freeze", "silence"])]
    );
    assert_eq!(changes.next().unwrap()["resource"], json!(["black", "silence"]));
    assert_eq!(server.metric(r#"lamina_alarm{channel="one",alarm="black"}"#), Some(1.0));

    let noisy_still =
        "-f lavfi -i smptebars=s=320x180:d=2,noise=alls=4:allf=t -f lavfi -i sine=d=2 -g 10 -b:v 300k";
    server.play(server.make("still.mp4", noisy_still, &[]));
    assert_eq!([after(5), after(30)], [json!([]), json!(["freeze"])]);
    let small_motion =
        "-f lavfi -i color=gray:s=320x180:d=2[a];color=white:s=6x6[b];[a][b]overlay=x=t*25:y=50:shortest=1";
    server.play(server.make("moving.mp4", small_motion, &[]));
    assert_eq!(after(45), json!(["silence"]));
}

#[test]
fn a_full_device_shows_in_the_load_and_raises_an_alarm_until_it_has_room_again() {
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--device", "cpu"]);
    let has_alarm = || server.status("")["alarms"].as_array().unwrap().contains(&json!("high_load"));
    let device_load = || server.get("/v1/system")["load"]["cpu:0"]["device"].as_f64().unwrap();
    server.channel("25", json!({"format": "1080p50", "clock": "realtime"}));
    assert!(!has_alarm());

    // Each layer is drawn afresh for every frame, for as long as it turns.
    let layers =
        ["layers/1", "layers/2", "layers/3", "layers/4", "layers/5", "layers/6", "layers/7", "layers/8"];
    for layer in layers {
        server.ok("PUT", layer, json!({"source": {"type": "bars"}, "opacity": 0.5}));
        server.ok("PATCH", layer, json!({"rotation_deg": 180, "tween": {"frames": 10_000}}));
    }
    until("the alarm", || has_alarm() && device_load() > 0.85);
    assert!(server.metric(r#"lamina_load_ratio{device="cpu:0",of="cores"}"#) > Some(0.0));

    layers.into_iter().for_each(|layer| drop(server.ok("DELETE", layer, Value::Null)));
    until("its end", || !has_alarm() && device_load() < 0.5);
}

#[test]
fn a_source_for_which_the_cores_have_no_room_raises_the_alarm_before_it_has_made_any_load() {
    // The server inherits this, so the file is too much for it on any machine.
    let mut one_core = CpuSet::new();
    one_core.set(sched_getcpu());
    sched_setaffinity(None, &one_core).unwrap();
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--device", "cpu"]);
    server.channel("5", json!({"clock": "realtime"}));
    let source = server.make("fast.mp4", "-f lavfi -i color=s=1280x720:r=240 -frames:v 3", &[]);
    let mut has_alarm = server
        .events("")
        .filter(|event| event["type"] == "alarms_changed")
        .map(|event| event["resource"].as_array().unwrap().contains(&json!("high_load")));

    // On a busy machine it may be slow to open.
    let _request = server.begin("PUT", "layers/1/next", &json!({"source": source}).to_string());
    assert!(has_alarm.any(|stands| stands));
    assert!(has_alarm.any(|stands| !stands));
}

#[test]
fn prometheus_accepts_the_metrics_and_they_cover_the_dashboard_and_the_alerts() {
    let pair = lamina_tests::pair::Pair::default();
    let (server, _backup) = (pair.start("main", None), pair.start("backup", None));
    until("the backup", || server.metric("lamina_pair_in_step") == Some(1.0));
    let port = free_port();
    let layers = json!({"1": {"source": server.plain_counter(0..10)}, "2": {"source": {"type": "stream", "url": format!("udp://127.0.0.1:{port}")}}});
    let tape = with(lossless("a.mkv"), json!({"upload_url": format!("http://127.0.0.1:{}/", free_port())}));
    server.channel("25", json!({"clock": "realtime", "layers": layers, "outputs": {"tape": tape}}));
    until("frames", || {
        server.metric(r#"lamina_encode_seconds_count{channel="one",output="tape"}"#) > Some(5.0)
    });
    assert_eq!(
        server.metric(r#"lamina_output_state{channel="one",output="tape",state="running"}"#),
        Some(1.0)
    );
    let page = String::from_utf8(server.ok("GET", "/metrics", Value::Null).body).unwrap();
    fs::write(server.media("metrics"), &page).unwrap();
    for arguments in ["check metrics", "check config prometheus.yml", "test rules alerts.test.yml"] {
        let input = fs::File::open(server.media("metrics")).unwrap();
        let output = Command::new(PROMTOOL)
            .args(arguments.split(' '))
            .current_dir(MONITORING)
            .stdin(input)
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
    }
    let shipped = ["grafana.json", "alerts.yml"]
        .map(|name| fs::read_to_string(format!("{MONITORING}/{name}")).unwrap())
        .concat();
    for name in
        shipped.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with("lamina_"))
    {
        assert!(page.lines().any(|line| line.split(['{', ' ']).next() == Some(name)), "{name}");
    }
    server.ok("DELETE", "", Value::Null);
    assert_eq!(server.metric(r#"lamina_channel_up{channel="one"}"#), None);
}
