//! SIGHUP.

use std::fs;

use lamina_tests::server::{Server, run, until};
use rustix::process::Signal;
use serde_json::{Value, json};

const SMALL: &str = "clock = 'manual'\nformat = { width = 64, height = 36, rate = 25 }\n";

fn file(settings: &str, channel: &str) -> String {
    format!("{settings}\n[channels.one]\n{SMALL}layers.1.source.type = 'bars'\n{channel}")
}

/// Gives what was logged.
fn reload(server: &Server, bytes: &[u8]) -> String {
    let before = server.log().len();
    fs::write(server.root.path().join("a.toml"), bytes).unwrap();
    server.process.signal(Signal::HUP);
    until("the reload", || server.log()[before..].contains("reloaded"));
    server.log()[before..].into()
}

#[test]
fn a_reload_touches_only_what_changed_and_a_bad_file_nothing() {
    let root = tempfile::tempdir().unwrap();
    fs::write(
        root.path().join("a.toml"),
        file("", &format!("layers.2.opacity = 0.5\n[channels.gone]\n{SMALL}")),
    )
    .unwrap();
    let mut server = Server::start_in(root, &["--config", "a.toml"]);
    server.step(5);
    server.ok("PUT", "layers/3", json!({}));
    let (state, kept) = (server.get("/v1/state"), server.get("layers/1"));
    fs::write(server.media("junk.mp4"), "junk").unwrap();
    for (bad, words) in [
        ("layers.2.opacity = 7".to_owned(), "a.toml:6"),
        (
            format!("[channels.new]\n{SMALL}layers.1.source = {{ type = 'file', path = 'junk.mp4' }}"),
            "junk.mp4",
        ),
    ] {
        let log = reload(&server, file("token = 'new'", &bad).as_bytes());
        assert!(log.contains("not reloaded") && log.contains(words), "{log}");
        assert_eq!(server.get("/v1/state"), state);
    }

    assert!(reload(&server, b"").contains("the file is empty"));
    let good =
        file("token = 'new'\nmax_channels = 2", &format!("layers.2.opacity = 0.25\n[channels.new]\n{SMALL}"));
    let from_notepad: Vec<u8> =
        format!("\u{feff}{}", good.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(reload(&server, &from_notepad).contains("is reloaded"));
    server.refuses("GET", "", Value::Null, 401, "token");
    server.token = Some("new".into());
    let state = server.get("/v1/state");
    assert_eq!(Vec::from_iter(state["channels"].as_object().unwrap().keys()), ["new", "one"]);
    assert_eq!((server.get("layers/1"), server.get("layers/2")["opacity"].as_f64()), (kept, Some(0.25)));
    server.get("layers/3");

    let mut server = server.restart(Signal::KILL, &["--config", "a.toml"]);
    server.token = Some("new".into());
    assert_eq!(server.get("/v1/state"), state);
}

#[test]
fn imported_events_and_the_as_run_log_outlast_changes_to_the_file() {
    let (root, flags) = (tempfile::tempdir().unwrap(), ["--config", "a.toml"]);
    let filler =
        |color: &str| file("", &format!("schedule.filler = {{ type = 'color', color = '{color}' }}"));
    fs::write(root.path().join("a.toml"), filler("#ff0000")).unwrap();
    let server = Server::start_in(root, &flags);
    server.ok("POST", "schedule/events", json!({"title": "Billed", "source": {"type": "bars"}}));
    server.step(3);
    reload(&server, filler("#0000ff").as_bytes());
    let schedule = server.get("schedule");
    assert_eq!(
        (&schedule["filler"]["color"], &schedule["events"][0]["title"]),
        (&json!("#0000ff"), &json!("Billed"))
    );
    server.step(2);
    // Reading it stores it.
    server.get("as-run");

    let root = server.stop(Signal::KILL);
    fs::write(root.path().join("a.toml"), "# Studio 2\n").unwrap();
    let (has_run, said) = run(root.path(), "serve --config a.toml --data .");
    assert!(!has_run && said.contains("the file is empty"), "{said}");
    fs::write(root.path().join("a.toml"), "[channels]").unwrap();
    let server = Server::start_in(root, &flags);
    server.refuses("GET", "", Value::Null, 404, "no channel");
    let log = || {
        let brief = |entry: &Value| json!([entry["title"], entry["frames"], entry["on_air"]]);
        server.get("as-run").as_array().unwrap().iter().map(brief).collect::<Value>()
    };
    assert_eq!(log(), json!([["Billed", 5, false]]));

    let again = json!({"events": [{"title": "Again", "source": {"type": "bars"}}]});
    server.channel("25", json!({"schedule": again}));
    server.step(2);
    server.refuses("DELETE", "as-run", Value::Null, 422, "until");
    server.ok("DELETE", "", Value::Null);
    assert_eq!(log(), json!([["Billed", 5, false], ["Again", 2, false]]));
    assert!(String::from_utf8_lossy(&server.ok("GET", "as-run.csv", Value::Null).body).contains("Again"));
    let logs = server.get("/v1/as-run");
    assert_eq!((&logs[0]["channel"], &logs[0]["channel_removed"]), (&json!("one"), &json!(true)));
    server.ok("DELETE", "as-run", Value::Null);
    assert_eq!(server.get("/v1/as-run"), json!([]));
    server.refuses("GET", "as-run", Value::Null, 404, "no as-run log");
}
