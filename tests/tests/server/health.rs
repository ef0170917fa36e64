//! Alarms and metrics.

use std::fs;
use std::process::Command;

use lamina_tests::network::free_port;
use lamina_tests::server::{Server, lossless, until};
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
fn prometheus_accepts_the_metrics_and_they_cover_the_dashboard_and_the_alerts() {
    let pair = lamina_tests::pair::Pair::default();
    let (server, _backup) = (pair.start("main", None), pair.start("backup", None));
    until("the backup", || server.metric("lamina_pair_in_step") == Some(1.0));
    let port = free_port();
    let layers = json!({"1": {"source": server.plain_counter(0..10)}, "2": {"source": {"type": "stream", "url": format!("udp://127.0.0.1:{port}")}}});
    server.channel(
        "25",
        json!({"clock": "realtime", "layers": layers, "outputs": {"tape": lossless("a.mkv")}}),
    );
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
