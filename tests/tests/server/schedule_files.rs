//! Schedules as files: imported, checked and rendered.

use std::fs;

use lamina_tests::media::numbers;
use lamina_tests::server::{Server, run};
use serde_json::{Value, json};

use crate::schedules::{EPOCH, start};

const FAULTY: &str = "Thursday\n\nStart;Title;File;Out\n2027-03-04 18:00:00;A;0-50.mov;\n2027-03-04 18:00:01;B;0-50.mov;9\n\
                      2027-03-04 18:01:00;C;gone.mov;\n;D;broken.mov;\n";

fn titles(server: &Server) -> Vec<Value> {
    server.get("schedule/events").as_array().unwrap().iter().map(|event| event["title"].clone()).collect()
}

#[test]
fn an_import_replaces_its_own_stretch_and_names_rows() {
    let server = start();
    server.ok("PUT", "schedule", json!({"time_zone": "Europe/Berlin", "filler": {"type": "bars"}}));
    let import = |query: &str, sheet: &str| {
        server.send("POST", &format!("schedule/import{query}"), sheet.as_bytes()).json()
    };
    import("", "start,title,file\n2027-03-04 19:00,A,a.mp4\n,B,b.mp4\n");
    import("?date=2027-03-05&rate=25", "start,title,file\n19:00,C,a.mp4\n");
    let after = import("", "start,title,file\n2027-03-04 19:00,D,a.mp4\n");
    assert_eq!((&after["events"][1]["start"], &after["filler"]["type"]), (&json!(EPOCH), &json!("bars")));
    for (query, sheet, words) in [
        ("", "start,file\n03/04/2027 19:00,a.mp4", "row 2: "),
        ("", "id,file\nx,a.mp4\n\nx,b.mp4", "row 4: id: is the same as that of row 2"),
        ("?zone=UTC", "file\na.mp4", "zone"),
    ] {
        let refused = import(query, sheet);
        assert!(refused["detail"].as_str().unwrap().contains(words), "{refused}");
    }
    assert_eq!(titles(&server), ["C", "D"]);
    import("?mode=replace", "#EXTINF:1,E\na.mp4");
    import("", "#EXTINF:1,E\na.mp4");
    assert_eq!(titles(&server), ["E", "E"]);
}

#[test]
fn the_check_finds_each_fault_with_its_time_and_row() {
    let server = start();
    server.plain_counter(0..50);
    fs::write(server.media("broken.mov"), "not a film").unwrap();
    let findings = server.send("POST", "schedule/check?time_zone=UTC", FAULTY.as_bytes()).json();
    let brief =
        |finding: &Value| json!([finding["kind"], finding["row"], finding["at"].as_str().unwrap()[14..19]]);
    let expected = json!([
        ["overlap", 4, "00:01"],
        ["trim", 5, "00:01"],
        ["gap", 5, "00:03"],
        ["missing", 6, "01:00"],
        ["unplayable", 7, "01:05"],
        ["gap", 7, "01:10"]
    ]);
    assert_eq!(findings.as_array().unwrap().iter().map(brief).collect::<Value>(), expected);
    server.refuses("GET", "schedule/check", Value::Null, 404, "no schedule");

    let news = json!({"repeat": {"time": "19:00:01"}, "source": {"type": "bars"}, "duration_s": 60});
    server.ok("PUT", "schedule", json!({"time_zone": "Europe/Berlin", "events": [news]}));
    let findings = server.send("POST", "schedule/check", b"start,file\n2027-03-04 19:00,0-50.mov").json();
    assert_eq!(brief(&findings[0]), json!(["overlap", 2, "00:01"]));

    fs::write(server.root.path().join("a.csv"), FAULTY).unwrap();
    let (passed, said) = run(server.root.path(), "check a.csv --time-zone Europe/Berlin --media media");
    assert!(
        !passed
            && said.contains("2027-03-04 18:01:00+01:00, row 6: missing: ")
            && said.contains("3 fault(s)"),
        "{said}"
    );
}

#[test]
fn a_stretch_is_rendered_to_a_file() {
    let server = start();
    server.plain_counter(0..50);
    server.plain_counter(100..105);
    let folder = server.root.path();
    fs::write(folder.join("a.csv"), "start,file\n2027-03-04 18:00,0-50.mov\n,100-105.mov").unwrap();
    let (_, schedule) = run(folder, "import a.csv --time-zone UTC");
    server.ok("PUT", "schedule", schedule.parse().unwrap());
    let render = "render --data . --channel one --from 2027-03-04T18:00:01.88Z --duration 0.24 -o a.mp4";
    let (passed, said) = run(folder, render);
    assert!(passed, "{said}");
    assert!(run(folder, render).1.contains("--overwrite"));
    assert_eq!(numbers(&folder.join("a.mp4")), [47, 48, 49, 100, 101, 102]);
}
