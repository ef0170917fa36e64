use lamina_tests::network::free_port;
use lamina_tests::server::{Server, color, until};
use rustix::process::Signal;
use serde_json::{Value, json};

const OTHER: &str = "/v1/channels/other";
const RED: [u8; 3] = [205, 30, 35];
const GREEN: [u8; 3] = [20, 135, 70];
const GRAY: [u8; 3] = [46, 50, 58];
const AMBER: [u8; 3] = [245, 180, 40];
const METER: [u8; 3] = [50, 200, 110];

fn wall(sources: &[Value]) -> Value {
    json!({"type": "multiviewer", "columns": 2, "tiles": Vec::from_iter(sources.iter().map(|source| json!({"source": source})))})
}

fn route(layer: Option<u32>, cued: bool) -> Value {
    json!({"type": "route", "channel": "other", "layer": layer, "cued": cued})
}

/// How many pixels of each quarter have this color.
fn count(server: &Server, color: [u8; 3]) -> [usize; 4] {
    let mut counts = [0; 4];
    for (index, pixel) in server.mix().into_iter().enumerate() {
        let is_it = (0..3).all(|part| (pixel[part] * 255.0 - f32::from(color[part])).abs() < 2.0);
        counts[index / 640 / 180 * 2 + index % 640 / 320] += usize::from(is_it);
    }
    counts
}

fn shows(server: &Server, color: [u8; 3]) -> [bool; 4] {
    count(server, color).map(|count| count > 50)
}

fn start() -> Server {
    let server = Server::start();
    server.channel("25", json!({"format": {"width": 640, "height": 360, "rate": 25}}));
    server
}

fn make_other(server: &Server) {
    let layers = json!({"1": {"source": {"type": "bars"}}, "2": {"source": color("#0040ff")}});
    let format = json!({"width": 320, "height": 180, "rate": 25});
    server.ok(
        "PUT",
        OTHER,
        json!({"format": format, "clock": "manual", "alarm_after_s": 1, "layers": layers}),
    );
}

fn step_both(server: &Server, frames: usize) {
    for _ in 0..frames {
        server.ok("POST", &format!("{OTHER}/step"), json!({}));
        server.step(1);
    }
}

#[test]
fn each_tile_has_its_picture_label_meters_tally_and_alarms() {
    let server = start();
    make_other(&server);
    server.ok("PUT", &format!("{OTHER}/layers/1/next"), json!({"source": color("#ff00c0")}));
    server.play(wall(&[
        route(None, false),
        route(Some(1), false),
        route(Some(1), true),
        route(Some(7), false),
    ]));
    step_both(&server, 3);
    assert_eq!(count(&server, [0, 64, 255]).map(|count| count > 40_000), [true, false, false, false]);
    assert_eq!(count(&server, [255, 0, 192]).map(|count| count > 40_000), [false, false, true, false]);
    assert_eq!(shows(&server, GRAY), [true, false, false, true]);
    assert_eq!(shows(&server, RED), [false, true, false, false]);
    assert_eq!(shows(&server, GREEN), [false, false, true, false]);
    assert!(count(&server, [255; 3]).iter().all(|&letters| letters > 5));
    assert_eq!(shows(&server, AMBER), [false, false, false, true]);
    // The tone is at −20 dB, which is two thirds of the way up two bars of 6 × 154.
    let lit = count(&server, METER);
    assert!(lit[..2].iter().all(|lit| lit.abs_diff(1232) < 24) && lit[2..] == [0, 0], "{lit:?}");
    assert_eq!(server.get("meters")["master"]["peak_db"][0], -200.0);

    server.ok("PUT", &format!("{OTHER}/outputs/tape"), json!({"type": "file", "path": "a.ts"}));
    server.ok("PATCH", &format!("{OTHER}/layers/1"), json!({"opacity": 0, "mute": true}));
    step_both(&server, 30);
    assert_eq!(shows(&server, RED), [true, false, false, false]);
    assert_eq!(shows(&server, AMBER), [true, false, false, true]);
    assert_eq!(shows(&server, METER), [false, true, false, false]);
}

#[test]
fn a_channel_that_is_gone_loses_only_its_tile_even_across_a_restart() {
    let server = start();
    make_other(&server);
    let mut source = wall(&[route(None, false), json!({"type": "route", "channel": "one", "layer": 0})]);
    source["tiles"][1]["tally"] = "preview".into();
    server.ok("PUT", "layers/0", json!({"source": color("#000000")}));
    server.play(source);
    step_both(&server, 2);
    server.ok("DELETE", OTHER, Value::Null);
    let server = server.restart(Signal::TERM, &[]);
    server.step(1);
    assert_eq!(server.status("layers/1")["error"], "tile \"other\": there is no channel `other`");
    assert_eq!(shows(&server, AMBER), [true, false, false, false]);
    assert_eq!(shows(&server, GREEN), [false, true, false, true]);
    make_other(&server);
    step_both(&server, 2);
    assert_eq!(shows(&server, AMBER), [false; 4]);
    assert_eq!(shows(&server, [0, 64, 255]), [true, false, true, false]);
}

#[test]
fn a_feed_shows_where_else_it_is_used_and_keeps_its_secret() {
    let server = start();
    let url = format!("srt://127.0.0.1:{}?mode=listener&passphrase=open-sesame-1", free_port());
    let feed = json!({"type": "stream", "url": url});
    server.ok("PUT", "layers/9", json!({"source": wall(std::slice::from_ref(&feed))}));
    let tally = |color| {
        server.step(2);
        shows(&server, color)[0]
    };
    assert!(tally(GRAY) && tally(AMBER));
    server.ok("PUT", "layers/1/next", json!({"source": feed}));
    assert!(tally(GREEN));
    server.post("layers/1/take");
    assert!(tally(RED));

    let mut masked = server.get("layers/9");
    assert!(!masked.to_string().contains("sesame"));
    masked["source"]["tiles"][0]["label"] = "Studio".into();
    server.ok("PUT", "layers/9", masked);
    // It still shares the connection, so its passphrase is the same.
    assert!(tally(RED));
    server.ok("DELETE", "layers/1", Value::Null);
    until("no tally", || tally(GRAY));
}

#[test]
fn a_bad_multiviewer_is_refused() {
    let server = start();
    let refuses =
        |source: Value, words| server.refuses("PUT", "layers/1", json!({"source": source}), 422, words);
    refuses(wall(&[]), "source.tiles: needs 1 to 64");
    refuses(wall(&[color("#000000")]), "source.tiles[0].source: must be a route or a stream");
    refuses(
        wall(&[route(None, false), json!({"type": "route", "channel": "one"})]),
        "source.tiles[1].source.channel: would make a loop",
    );
    refuses(wall(&vec![route(None, false); 64]), "source.tiles: would each be under 32 pixels");
}
