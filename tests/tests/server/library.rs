use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use lamina_tests::media::{numbers, probe};
use lamina_tests::server::{Server, file, until};
use serde_json::{Value, json};

fn paths(page: &Value) -> Vec<String> {
    page.as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap().into()).collect()
}

#[test]
fn the_folder_is_listed_searched_and_paged() {
    let server = Server::start();
    server.plain_counter(0..50);
    fs::create_dir(server.media("Año #1 & co")).unwrap();
    for n in 0..25 {
        fs::hard_link(server.media("0-50.mov"), server.media(&format!("Año #1 & co/{n:02}.mov"))).unwrap();
    }
    fs::write(server.media(".hidden"), "").unwrap();
    fs::write(server.media("broken.mp4"), "").unwrap();
    std::os::unix::fs::symlink("../log", server.media("link.mp4")).unwrap();

    let all = server.get("/v1/media");
    assert_eq!(paths(&all).len(), 27);
    assert_eq!(
        (&all[1]["duration_s"], &all[1]["video"]["rate"], &all[1]["audio"][0]["channels"]),
        (&json!(2.0), &json!("25"), &json!(2))
    );
    assert_eq!((&all[26]["error"], &all[26]["thumbnail"]), (&json!("the file is empty"), &Value::Null));
    let thumbnail = server.root.path().join("a.jpg");
    fs::write(&thumbnail, server.ok("GET", all[1]["thumbnail"].as_str().unwrap(), Value::Null).body).unwrap();
    assert_eq!((numbers(&thumbnail), &probe(&thumbnail)[0]["width"]), (vec![5], &json!(320)));

    let (mut next, mut found) = (Some("/v1/media?limit=10&search=a%C3%91o+%26".to_owned()), Vec::new());
    while let Some(url) = next {
        let page = server.ok("GET", &url, Value::Null);
        found.push(paths(&page.json()));
        next = page
            .headers
            .get("link")
            .map(|link| link.to_str().unwrap().split(['<', '>']).nth(1).unwrap().into());
    }
    assert_eq!((found.len(), found.concat()), (3, paths(&all)[1..26].to_vec()));

    // What is cached gives way to a changed file.
    fs::copy(server.media("0-50.mov"), server.media("broken.mp4")).unwrap();
    assert_eq!(server.get("/v1/media/broken.mp4")["duration_s"], 2.0);
    server.refuses("GET", "/v1/media?limit=0", Value::Null, 422, "limit");
    server.refuses("GET", "/v1/media/link.mp4", Value::Null, 422, "outside");
}

#[test]
fn a_tag_that_is_not_utf8_stays_out_of_the_json() {
    let server = Server::start();
    server.make("a.mkv", "-f lavfi -i sine=d=1 -metadata:s:a language=xyzzy -write_crc32 0", &[]);
    let mut bytes = fs::read(server.media("a.mkv")).unwrap();
    let at = bytes.windows(5).position(|tag| tag == b"xyzzy").unwrap();
    bytes[at] = 0xe7;
    fs::write(server.media("a.mkv"), bytes).unwrap();
    assert_eq!(server.get("/v1/media")[0]["audio"][0]["language"], "\u{fffd}yzzy");
}

#[test]
fn an_upload_appears_whole_or_not_at_all() {
    let server = Server::with_channel();
    server.plain_counter(7..9);
    // Larger than any JSON body may be.
    let clip = [fs::read(server.media("7-9.mov")).unwrap(), vec![0; 3 << 20]].concat();
    let count = || fs::read_dir(server.media("")).unwrap().count();
    let mut broken = TcpStream::connect(&server.address).unwrap();
    write!(
        broken,
        "PUT /v1/media/new/half.mov HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\nhalf"
    )
    .unwrap();
    until("the upload to begin", || count() == 2);
    assert_eq!(paths(&server.get("/v1/media")), ["7-9.mov"]);
    drop(broken);
    until("it to be cleared away", || count() == 1);

    let url = "/v1/media/new/http:%25d.mov";
    assert_eq!([server.send("PUT", url, &clip).status, server.send("PUT", url, &clip).status], [201, 200]);
    server.play(file("new/http:%d.mov"));
    assert_eq!(numbers(&server.record(2)), [7, 8]);
    for path in ["/v1/media/..%2Fout.mov", "/v1/media/%2Ftmp%2Fout.mov", "/v1/media/new", "/v1/media/.hidden"]
    {
        assert_eq!(server.send("PUT", path, b"x").status, 422, "{path}");
    }
}

#[test]
fn a_file_in_use_is_neither_deleted_nor_replaced() {
    let server = Server::with_channel();
    let clip = server.plain_counter(0..2);
    let feed = json!({"type": "stream", "url": "srt://127.0.0.1:9", "fallback": clip});
    for (path, source) in [("layers/1", &clip), ("layers/1/next", &clip), ("layers/1", &feed)] {
        server.ok("PUT", path, json!({"source": source}));
        server.step(5);
        server.refuses("DELETE", "/v1/media/0-2.mov", Value::Null, 409, "in use");
        server.refuses("PUT", "/v1/media/0-2.mov", json!({}), 409, "in use");
        server.ok("DELETE", "layers/1", Value::Null);
    }
    assert_eq!(server.request("DELETE", "/v1/media/0-2.mov", Value::Null).status, 204);
    server.refuses("DELETE", "/v1/media/0-2.mov", Value::Null, 404, "0-2.mov");
}

#[test]
fn a_file_that_is_still_to_air_is_deleted_only_by_force() {
    let server = crate::schedules::start();
    server.plain_counter(0..50);
    let clip = |name: &str| {
        fs::hard_link(server.media("0-50.mov"), server.media(name)).map(|()| file(name)).unwrap()
    };
    let write = |name: &str, text: &str| fs::write(server.media(name), text).unwrap();
    ["idents", "page", "run"].into_iter().for_each(|folder| fs::create_dir(server.media(folder)).unwrap());
    clip("idents/a.mov");
    write("page/a.html", "<link rel=stylesheet href=a.css>");
    write("page/a.css", "body { background: url('../my logo.png') }");
    for name in
        ["my logo.png", "face.png", "a.ttf", "a.cube", "event.srt", "run/1.png", "run/2.png", "spare.png"]
    {
        write(name, "");
    }
    let items = Vec::from_iter((1..=8).map(|n| clip(&format!("{n}.mov"))));
    server.play(json!({"type": "playlist", "items": items}));
    server.ok(
        "PUT",
        "layers/2/next",
        json!({"source": {"type": "playlist", "items": [file("0-50.mov"), clip("cued.mov")]}}),
    );
    let put = |body: Value| json!({"method": "PUT", "path": "layers/3", "body": body});
    server.ok(
        "POST",
        "batches",
        json!({"at_frame": 9000, "requests": [put(json!({"source": clip("batch.mov")}))]}),
    );
    let requests = [
        put(json!({"source": {"type": "html", "path": "page/a.html", "data": {"photo": "/face.png"}}})),
        put(
            json!({"source": {"type": "text", "text": "a", "font": "a.ttf"}, "grade": {"lut_path": "a.cube"}}),
        ),
        put(json!({"source": {"type": "file", "path": "run/1.png", "sequence": {"rate": "25"}}})),
    ];
    let events = json!([
        {"start": "2027-03-04T17:00:00Z", "source": clip("over.mov")},
        {"repeat": {"time": "12:00", "until": "2027-03-04"}, "source": clip("ended.mov")},
        {"repeat": {"time": "13:00"}, "source": {"type": "stream", "url": "srt://127.0.0.1:9", "fallback": clip("fallback.mov")}},
        {"start": "2027-03-05T17:00:00Z", "title": "Film", "source": clip("event.mov"), "secondary": [{"requests": requests}],
         "transition": {"type": "stinger", "path": clip("sting.mov")["path"]}, "breaks": [{"at_s": 1, "items": [clip("spot.mov")]}]},
        {"source": clip("follows.mov")}]);
    server.ok(
        "PUT",
        "schedule",
        json!({"filler": {"type": "playlist", "watch": "idents"}, "events": events}),
    );
    server.step(110);
    server.ok(
        "POST",
        "schedule/override",
        json!({"source": {"type": "playlist", "items": [file("0-50.mov"), clip("flash.mov")]}}),
    );

    for (name, words) in [
        ("8.mov", "channel `one` needs it for item 8 of the playlist on layer 1"),
        ("cued.mov", "the cue of layer 2"),
        ("batch.mov", "channel `one` needs it for the pending batch 1"),
        ("idents/a.mov", "filler"),
        ("flash.mov", "override"),
        ("fallback.mov", "repeated at 13:00:00 (source.fallback)"),
        ("event.mov", "the scheduled event \"Film\" at 2027-03-05T17:00:00Z"),
        ("event.srt", "Film"),
        ("follows.mov", "follows"),
        ("sting.mov", "(transition)"),
        ("spot.mov", "(breaks[0].items[0])"),
        ("my%20logo.png", "secondary[0].requests[0]"),
        ("face.png", "source.data"),
        ("a.ttf", "font"),
        ("a.cube", "lut_path"),
        ("run/2.png", "requests[2]"),
    ] {
        server.refuses("DELETE", &format!("/v1/media/{name}"), Value::Null, 409, words);
    }
    for name in ["1.mov", "over.mov", "ended.mov", "spare.png", "8.mov?force=true", "3.mov?force=true"] {
        server.ok("DELETE", &format!("/v1/media/{name}"), Value::Null);
    }
    assert!(!server.media("8.mov").exists() && server.media("7.mov").exists());
}

#[test]
fn an_upload_that_must_not_replace_a_file_does_not_even_if_that_comes_meanwhile() {
    let server = Server::start();
    let upload = |name: &str| {
        server.send_with("PUT", &format!("/v1/media/{name}"), &[("If-None-Match", "*")], b"new").status
    };
    assert_eq!([upload("a.txt"), upload("a.txt")], [201, 412]);
    let replace =
        |name| server.send_with("PUT", &format!("/v1/media/{name}"), &[("If-Match", "*")], b"new").status;
    assert_eq!([replace("a.txt"), replace("absent.txt")], [200, 412]);

    let mut client = TcpStream::connect(&server.address).unwrap();
    let head =
        "PUT /v1/media/b.txt HTTP/1.1\r\nHost: localhost\r\nIf-None-Match: *\r\nContent-Length: 3\r\n\r\nne";
    client.write_all(head.as_bytes()).unwrap();
    until("the upload to begin", || fs::read_dir(server.media("")).unwrap().count() == 2);
    fs::write(server.media("b.txt"), "old").unwrap();
    client.write_all(b"w").unwrap();
    let mut status = [0; 12];
    client.read_exact(&mut status).unwrap();
    assert_eq!((&status, fs::read(server.media("b.txt")).unwrap()), (b"HTTP/1.1 412", b"old".into()));

    let token =
        || server.send_with("PUT", "/v1/tokens/desk", &[("If-Match", "*")], br#"{"role": "admin"}"#).status;
    assert_eq!(token(), 412);
}

#[test]
fn the_unopened_items_of_a_live_break_are_in_use_until_it_is_over() {
    let server = Server::with_channel();
    let first = server.plain_counter(0..25);
    fs::copy(server.media("0-25.mov"), server.media("last.mov")).unwrap();
    server.ok("PUT", "schedule", json!({"events": [{"source": {"type": "bars"}}]}));
    server.step(1);
    let items = Vec::from_iter(std::iter::repeat_n(first, 20).chain([file("last.mov")]));
    server.ok("POST", "schedule/break", json!({"items": items}));
    server.step(1);
    server.refuses("DELETE", "/v1/media/last.mov", Value::Null, 409, "the schedule's break (items[20]");
    server.post("schedule/return");
    server.step(1);
    server.ok("DELETE", "/v1/media/last.mov", Value::Null);
}
