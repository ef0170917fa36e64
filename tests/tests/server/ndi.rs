//! NDI from one channel to another, through a fake runtime or the real one.

use std::fs;
use std::process::Command;

use lamina_tests::network::has_own_network;
use lamina_tests::server::{Server, color, until, with};
use serde_json::json;

fn connect(server: &Server) {
    let tone = with(server.tones("tone.wav", "9", 1.0, ""), json!({"loop": true}));
    let (layers, outputs) = (
        json!({"1": {"source": color("#c04020")}, "2": {"source": tone}}),
        json!({"out": {"type": "ndi", "name": "Program"}}),
    );
    server.ok(
        "PUT",
        "/v1/channels/camera",
        json!({"format": "320x180p25", "layers": layers, "outputs": outputs}),
    );
    server.channel("25", json!({"clock": "realtime"}));
    server.play(json!({"type": "ndi", "name": "Program"}));
}

fn check_round_trip(server: &Server) {
    let shows = |wanted: [f32; 4]| {
        until("that color", || {
            server.mix()[1000].iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.02)
        })
    };
    shows([0.753, 0.251, 0.125, 1.0]);
    let is_heard = |peak: f64| (peak + 20.0).abs() < 0.2;
    until("the tone", || server.get("meters")["master"]["peak_db"][1].as_f64().is_some_and(is_heard));
    until("tally", || server.status("/v1/channels/camera/outputs/out")["receivers"]["tally"] == "program");
    let listed = server.get("/v1/network-sources");
    assert!(
        listed[0]["type"] == "ndi" && listed[0]["name"].as_str().unwrap().ends_with(" (Program)"),
        "{listed}"
    );

    server.ok("PATCH", "/v1/channels/camera/outputs/out", json!({"alpha": true}));
    server.ok("PUT", "/v1/channels/camera/layers/1", json!({"source": color("#ffffff80")}));
    shows([0.5; 4]);
}

#[test]
fn a_missing_runtime_is_named_and_is_used_once_it_is_there() {
    if !has_own_network() {
        return;
    }
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().to_str().unwrap().to_owned();
    let server =
        Server::start_with(root, &[], &[("NDI_RUNTIME_DIR_V6", &folder), ("NDI_RUNTIME_DIR_V5", &folder)]);
    connect(&server);
    for path in ["layers/1", "/v1/channels/camera/outputs/out"] {
        until("the reason", || {
            server.status(path)["error"].to_string().contains("the NDI runtime is not installed")
        });
    }
    fs::write(format!("{folder}/fake.c"), include_str!("fake_ndi.c")).unwrap();
    let build = "cc -shared -fPIC fake.c -o fake.so && mv fake.so libndi.so.6";
    assert!(Command::new("sh").args(["-c", build]).current_dir(&folder).status().unwrap().success());
    check_round_trip(&server);
}

#[test]
#[ignore = "needs NDI's own runtime; `make test-ndi` runs it"]
fn the_real_runtime_carries_picture_sound_alpha_and_tally() {
    let server = Server::start();
    connect(&server);
    check_round_trip(&server);
}
