//! OMT, to and from its reference library, which listens on every interface and so gets a network of its own.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use lamina_tests::network::has_own_network;
use lamina_tests::server::{Process, Server, color, until};
use rustix::process::Signal;
use serde_json::{Value, json};

struct Peer(#[expect(dead_code, reason = "it ends as it is dropped")] Process, Arc<Mutex<Value>>);

impl Peer {
    fn start(server: &Server, arguments: &str) -> Self {
        let folder = env!("CARGO_MANIFEST_DIR");
        let mut python = Command::new(format!("{folder}/../target/tools/bin/python"));
        python
            .arg(format!("{folder}/tests/server/omt_peer.py"))
            .args(arguments.split(' '))
            .env("HOME", server.root.path());
        let mut child = python.stdout(Stdio::piped()).spawn().expect("`make test` installs it");
        let (lines, known) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), Arc::<Mutex<Value>>::default());
        let latest = known.clone();
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .filter_map(|line| line.parse().ok())
                .for_each(|line| *latest.lock().unwrap() = line)
        });
        Self(Process(child), known)
    }

    fn knows(&self) -> Value {
        self.1.lock().unwrap().clone()
    }
}

#[test]
fn the_reference_library_sends_and_receives_with_alpha_sound_and_tally() {
    if !has_own_network() {
        return;
    }
    let server = Server::start();
    // The second has no side that is a whole number of blocks.
    for (format, size, kind, flags) in [
        (json!("576i50"), [720, 576], "fields", 3),
        (json!({"width": 202, "height": 100, "rate": "25"}), [202, 100], "deep", 2),
    ] {
        let source = json!({"type": "omt", "address": "127.0.0.1:6400"});
        let outputs =
            json!({"out": {"type": "omt", "name": "Program", "alpha": true, "listen": "127.0.0.1:7000"}});
        server.ok(
            "PUT",
            "/v1/channels/one",
            json!({"format": format, "audio_channels": 4, "layers": {}, "outputs": outputs}),
        );
        server.ok("PUT", "layers/1/next", json!({"source": source}));
        let sender = Peer::start(&server, &format!("send {} {} {kind}", size[0], size[1]));
        until("it to be in preview", || sender.knows() == json!({"program": false, "preview": true}));
        server.ok("PUT", "layers/1", json!({"source": source, "fit": "stretch"}));
        until("it to be on program", || sender.knows()["program"] == true);

        let receiver = Peer::start(&server, "receive omt://127.0.0.1:7000 whole");
        // A channel of this size has another matrix than the sender, and turns its colors into that.
        let is_close = |errors: &Vec<Value>| {
            errors.iter().zip([2.0, 2.5, 2.5, 0.1]).all(|(error, most)| error.as_f64() < Some(most))
        };
        until("the picture", || receiver.knows()["errors"].as_array().is_some_and(is_close));
        until("the sound", || receiver.knows()["peaks"] == json!([0.1, 0.05, 0.0, 0.025]));
        assert_eq!(receiver.knows()["picture"], json!({"size": size, "flags": flags, "rate": 25.0}));
        until("its tally", || {
            server.status("outputs/out")["receivers"] == json!({"count": 1, "tally": "program", "port": 7000})
        });
        let video = server.status("layers/1")["feed"]["video"].take();
        assert_eq!(
            (&video["codec"], &video["alpha"], &video["interlaced"]),
            (&json!("vmx"), &json!(true), &json!(kind == "fields"))
        );
    }
    let small = Peer::start(&server, "receive omt://127.0.0.1:7000 preview");
    until("a preview", || small.knows()["picture"]["size"] == json!([26, 12]));
}

#[test]
fn a_sender_is_discovered_by_its_name_and_followed_through_an_edit_and_a_restart() {
    if !has_own_network() {
        return;
    }
    let (mut studio, server) = (Server::start(), Server::start());
    let outputs = json!({"out": {"type": "omt", "name": "Cam 1.5 <é>"}});
    studio.channel(
        "25",
        json!({"clock": "realtime", "layers": {"1": {"source": color("#00ff00")}}, "outputs": outputs}),
    );
    studio.refuses(
        "PUT",
        "outputs/other",
        json!({"type": "omt", "name": "cam 1.5 <é>"}),
        409,
        "already has that source_name",
    );
    studio.refuses("PUT", "outputs/other", json!({"type": "omt", "name": "a", "bus": "none"}), 422, "bus");
    server.channel("25", json!({"clock": "realtime"}));
    server.play(
        json!({"type": "omt", "name": "cam 1.5 <é>", "fallback": color("#ff0000"), "fallback_after_s": 0.2}),
    );
    let shows = |index: usize| until("that color", || server.mix()[1000][index] > 0.9);
    shows(1);
    let listed = server.get("/v1/network-sources");
    assert!(
        listed[0]["name"].as_str().unwrap().ends_with(" (Cam 1.5 <é>)") && listed[0]["type"] == "omt",
        "{listed}"
    );

    let connections = || server.status("layers/1")["feed"]["connections"].take();
    let before = connections();
    studio.ok(
        "PUT",
        "outputs/out",
        lamina_tests::server::with(studio.get("outputs/out"), json!({"alpha": true})),
    );
    until("alpha", || server.status("layers/1")["feed"]["video"]["alpha"] == true);
    assert_eq!(connections(), before);

    let root = studio.stop(Signal::TERM);
    shows(0);
    studio = Server::start_in(root, &[]);
    shows(1);
    assert_eq!(studio.get("outputs/out")["source_name"], "Cam 1.5 <é>");
}

#[test]
fn nonsense_from_either_end_harms_only_its_own_connection() {
    let (server, other) = (Server::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let outputs = json!({"out": {"type": "omt", "name": "Program", "listen": "127.0.0.1:0"}});
    server.channel("25", json!({"clock": "realtime", "outputs": outputs}));
    server.play(json!({"type": "omt", "address": other.local_addr().unwrap().to_string()}));
    let mut connection = other.accept().unwrap().0;
    connection.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    until("the reason", || server.status("layers/1")["error"] == "it does not speak OMT");

    until("it to listen", || server.status("outputs/out")["state"] == "running");
    let address = format!("127.0.0.1:{}", server.status("outputs/out")["receivers"]["port"]);
    let huge = [&[1, 1][..], &[0; 10], &[255; 4]].concat();
    let _strangers = [&huge[..], &[7; 100], &[]].map(|bytes| {
        TcpStream::connect(&address).and_then(|mut it| it.write_all(bytes).map(|()| it)).unwrap()
    });
    server.play(json!({"type": "omt", "address": address}));
    until("the feed", || server.status("layers/1")["state"] == "playing");
}
