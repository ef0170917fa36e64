//! Tokens, signed URLs, web pages, TLS and the audit log.

use std::fs;
use std::path::Path;
use std::process::Command;

use lamina_tests::server::{Server, color, run, until};
use rustix::process::Signal;
use serde_json::{Value, json};

const ADMIN: &str = "correct horse";

fn guarded(flags: &[&str]) -> Server {
    let mut server = Server::start_with(
        tempfile::tempdir().unwrap(),
        flags,
        &[("LAMINA_TOKEN", ADMIN), ("LAMINA_TLS_CERT", "")],
    );
    server.token = Some(ADMIN.into());
    server.channel("25", json!({}));
    server
}

fn make_token(server: &Server, name: &str, rights: Value) -> Option<String> {
    server.ok("PUT", &format!("/v1/tokens/{name}"), rights).json()["status"]["secret"]
        .as_str()
        .map(Into::into)
}

fn signed(server: &Server, path: &str) -> String {
    server.ok("POST", "/v1/signed-urls", json!({"path": path})).json()["url"].as_str().unwrap().into()
}

#[test]
fn every_route_but_the_probes_needs_the_token() {
    let mut server = guarded(&[]);
    let description = String::from_utf8(server.ok("GET", "/openapi.yaml", Value::Null).body).unwrap();
    let paths: Vec<_> =
        description.lines().filter_map(|line| line.strip_prefix("  /")?.strip_suffix(':')).collect();
    assert!(paths.len() > 50);
    for token in [None, Some("correct"), Some("")] {
        server.token = token.map(Into::into);
        for path in &paths {
            let status = server.send("GET", &format!("/{}", path.replace(['{', '}'], "")), &[]).status;
            assert_eq!(
                status,
                if ["healthz", "readyz", "openapi.yaml", "openapi.json"].contains(path) { 200 } else { 401 },
                "{path}"
            );
        }
    }
    assert_eq!(server.send("DELETE", "", &[]).headers["www-authenticate"], "Bearer");
}

#[test]
fn a_token_keeps_to_its_role_and_channels_and_ends_when_removed() {
    let mut server = guarded(&[]);
    server.ok(
        "PUT",
        "/v1/channels/two",
        json!({"clock": "manual", "format": {"width": 64, "height": 36, "rate": "25"}}),
    );
    let [viewer, desk] =
        [("viewer", json!({"role": "viewer"})), ("desk", json!({"role": "operator", "channels": ["one"]}))]
            .map(|(name, rights)| make_token(&server, name, rights));
    // Put back, it keeps its secret and does not tell it.
    assert_eq!(make_token(&server, "desk", server.get("/v1/tokens/desk")), None);

    let both =
        ["one", "two"].map(|name| json!({"method": "PUT", "path": format!("/v1/channels/{name}/layers/9")}));
    server.ok("POST", "/v1/batches", json!({"at_frame": 100, "requests": both}));

    server.token = viewer;
    assert_eq!(server.get("/v1/channels").as_array().unwrap().len(), 2);
    server.refuses("PUT", "layers/1", json!({}), 403, "needs the role operator");

    server.token = desk.clone();
    let mut events = server.events("");
    assert_eq!(events.next().unwrap()["channels"].as_array().unwrap().len(), 1);
    assert_eq!(server.get("/v1/channels").as_array().unwrap().len(), 1);
    server.refuses("DELETE", "", Value::Null, 403, "needs the role admin");
    server.refuses("DELETE", "batches/1", Value::Null, 403, "also changes");
    let route = json!({"source": {"type": "route", "channel": "two"}});
    for (method, path, body) in [
        ("GET", "/v1/channels/two/snapshot.png", Value::Null),
        ("PUT", "layers/1", route.clone()),
        ("PUT", "schedule", json!({"events": [route]})),
        ("POST", "/v1/signed-urls", json!({"path": "/v1/channels/two/stream.ts"})),
        ("POST", "batches", json!({"requests": [{"method": "PUT", "path": "/v1/channels/two/layers/1"}]})),
    ] {
        server.refuses(method, path, body, 403, "limited to the channels one");
    }
    server.play(color("#ff0000"));
    assert_eq!(events.next().unwrap()["type"], "layer_changed");

    server.token = Some(ADMIN.into());
    server.ok("PUT", "/v1/channels/two/layers/1", json!({}));
    server.ok("DELETE", "layers/1", Value::Null);
    assert!(
        events
            .by_ref()
            .inspect(|event| assert_eq!(event["channel"], "one"))
            .any(|event| event["type"] == "layer_removed")
    );
    server.ok("DELETE", "/v1/tokens/desk", Value::Null);
    server.play(color("#00ff00"));
    assert_eq!(events.next(), None);
    server.token = desk;
    server.refuses("GET", "", Value::Null, 401, "has been removed");
}

#[test]
fn a_signed_url_plays_hls_and_does_nothing_else() {
    let mut server = guarded(&[]);
    server.ok("PUT", "outputs/web", json!({"type": "hls"}));
    server.step(200);
    let url = signed(&server, "/v1/channels/one/outputs/web/index.m3u8");
    until("a segment", || server.send("GET", "outputs/web/index.m3u8", &[]).status == 200);
    assert_eq!(
        server.send("GET", "outputs/web/index.m3u8", &[]).headers["cache-control"],
        "private, max-age=1"
    );
    let of_channel = signed(&server, "/v1/channels/one");
    server.token = None;
    assert!(
        Command::new("ffmpeg")
            .args(["-v", "error", "-i", &server.url(&url), "-frames:v", "1", "-f", "null", "-"])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(server.send("GET", &url, &[]).headers["access-control-allow-origin"], "*");
    server.refuses(
        "GET",
        &url.replace("outputs/web/index.m3u8", "snapshot.png"),
        Value::Null,
        401,
        "not for this URL",
    );
    server.refuses("DELETE", &of_channel, Value::Null, 403, "can only be read");
    let server = Server::start_with(server.stop(Signal::TERM), &[], &[("LAMINA_TOKEN", ADMIN)]);
    assert_eq!(server.get(&of_channel)["name"], "one");
}

#[test]
fn the_first_token_is_printed_once_and_stored_hashed() {
    let root = tempfile::tempdir().unwrap();
    let (started, said) = run(root.path(), "serve --listen 0.0.0.0:0 --data .");
    assert!(!started && said.contains("needs a token"), "{said}");
    let server = Server::start_in(root, &["--make-token"]);
    let token = server.log().split_whitespace().find(|word| word.starts_with("lamina_")).unwrap().to_owned();
    let mut server = server.restart(Signal::TERM, &["--make-token"]);
    assert!(
        !(server.log() + &fs::read_to_string(server.root.path().join("tokens.json")).unwrap())
            .contains("lamina_")
    );
    server.refuses("GET", "/v1/me", Value::Null, 401, "needs a token");
    server.token = Some(token);
    server.refuses("DELETE", "/v1/tokens/admin", Value::Null, 409, "no admin");
    server.token =
        run(server.root.path(), "token wall --role viewer --data .").1.lines().next().map(Into::into);
    until("the new token", || server.send("GET", "/v1/me", &[]).status == 200);
    assert_eq!(server.get("/v1/me"), json!({"name": "wall", "role": "viewer", "channels": null}));
}

#[test]
fn without_a_token_other_web_pages_are_kept_out() {
    let server = Server::start_in(
        tempfile::tempdir().unwrap(),
        &["--cors-origins", "https://panel.example", "--host-names", "playout.example"],
    );
    let own = format!("http://{}", server.address);
    for (headers, status) in [
        (&[("origin", "https://other.example")][..], 403),
        (&[("origin", "null")], 403),
        (&[("origin", "http://127.0.0.1:1")], 403),
        (&[("host", "other.example"), ("origin", "http://other.example")], 403),
        (&[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "image")], 403),
        (&[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")], 200),
        (&[("origin", &own)], 200),
        (&[("host", "Playout.example:9400")], 200),
        (&[("host", "[::1]:9400")], 200),
    ] {
        let reply = server.send_with("GET", "/v1/channels", headers, &[]);
        assert_eq!(
            (reply.status, reply.headers.get("access-control-allow-origin")),
            (status, None),
            "{headers:?}"
        );
    }
    let asks = [("origin", "https://panel.example"), ("access-control-request-method", "PUT")];
    assert_eq!(server.send_with("OPTIONS", "", &asks, &[]).headers["access-control-allow-methods"], "PUT");
    assert_eq!(
        server.send_with("GET", "/v1/channels", &asks[..1], &[]).headers["access-control-allow-origin"],
        "https://panel.example"
    );
}

#[test]
fn without_a_token_hls_is_for_listed_pages_and_signed_urls() {
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--cors-origins", "https://panel.example"]);
    server.channel("25", json!({"outputs": {"web": {"type": "hls"}}}));
    server.step(60);
    let playlist = "/v1/channels/one/outputs/web/index.m3u8";
    until("a segment", || server.send("GET", playlist, &[]).status == 200);
    let (url, from_afar) = (signed(&server, playlist), ("sec-fetch-site", "cross-site"));
    for (path, headers, expected) in [
        (playlist, &[("origin", "https://other.example")][..], (403, None, Some("same-origin"))),
        (playlist, &[from_afar, ("referer", "https://other.example/")], (403, None, Some("same-origin"))),
        // A video element in a page that is on plain HTTP.
        (playlist, &[], (200, None, Some("same-origin"))),
        (playlist, &[from_afar, ("referer", "https://panel.example/")], (200, None, None)),
        (
            playlist,
            &[("origin", "https://panel.example"), ("referer", "https://panel.example/")],
            (200, Some("https://panel.example"), None),
        ),
        (&url, &[("origin", "https://other.example")], (200, Some("*"), None)),
    ] {
        let reply = server.send_with("GET", path, headers, &[]);
        let header = |name: &str| reply.headers.get(name).map(|value| value.to_str().unwrap());
        let found =
            (reply.status, header("access-control-allow-origin"), header("cross-origin-resource-policy"));
        assert_eq!(found, expected, "{headers:?}");
    }
}

#[test]
fn a_viewers_token_may_be_a_setting_and_what_it_signs_ends_on_time() {
    let mut server = guarded(&["--viewer-token", "only looking"]);
    server.ok("PATCH", "", json!({"clock": "realtime"}));
    server.token = Some("only looking".into());
    assert_eq!(server.metric("lamina_clients"), Some(0.0));
    server.refuses("DELETE", "", Value::Null, 403, "the token has viewer");
    let grant = json!({"path": "/v1/channels/one/sound.wav", "valid_for_s": 1});
    // It may have expired before it is used.
    until("a stream that ends", || {
        let url = server.ok("POST", "/v1/signed-urls", grant.clone()).json()["url"].take();
        server.send("GET", url.as_str().unwrap(), &[]).status == 200
    });
}

#[test]
fn a_url_in_the_wrong_field_keeps_its_key_to_itself() {
    let (server, url) = (guarded(&["--log", "debug"]), "rtmp://127.0.0.1:1/live/s3cret");
    let file = json!({"type": "file", "path": url});
    let later = json!([{"offset_s": 60, "requests": [{"method": "PUT", "path": "layers/2", "body": {"source": file}}]}]);
    server.refuses("PUT", "layers/1", json!({"source": file}), 422, "is a URL, and not a file");
    let mut said = String::new();
    for (path, body) in [
        ("layers/1", json!({"source": {"type": url}})),
        ("layers/1", json!({"source": {"type": "color", "color": url}})),
        ("layers/1", json!({"source": {"type": "route", "channel": url}})),
        ("layers/1", json!({"source": {"type": "html", "path": url}})),
        ("layers/1", json!({"source": {"type": "playlist", "watch": url}})),
        ("layers/1", json!({"grade": {"lut_path": url}})),
        ("layers/1", json!({url: 1})),
        ("outputs/tx", file.clone()),
        ("outputs/tx", json!({"type": "file", "path": format!("{url}.ts")})),
        (
            "layers/3",
            json!({"source": {"type": "playlist", "items": [{"type": "bars", "duration_s": 1}, file]}}),
        ),
        (
            "schedule",
            json!({"events": [{"source": file, "duration_s": 1}, {"source": color("#ff0000"), "duration_s": 99, "secondary": later}]}),
        ),
    ] {
        let reply = server.request("PUT", path, body);
        said += &String::from_utf8_lossy(&reply.body);
        assert!(reply.status < 300 || path != "schedule", "{said}");
    }
    server.step(50);
    for path in ["", "schedule", "as-run", "/v1/state"] {
        said += &server.get(path).to_string();
    }
    let root = server.stop(Signal::TERM);
    said.extend(["audit.log", "log"].map(|name| fs::read_to_string(root.path().join(name)).unwrap()));
    assert!(!said.contains("s3cret"), "{said}");
}

#[test]
fn the_audit_log_says_who_changed_what_and_keeps_no_secret() {
    let mut server = guarded(&["--log", "debug"]);
    let desk = make_token(&server, "desk", json!({"role": "operator"})).unwrap();
    server.token = Some(desk.clone());
    let url = format!("rtmp://127.0.0.1:{}/live/", lamina_tests::network::free_port());
    server.ok("PUT", "outputs/tx", json!({"type": "stream", "url": format!("{url}s3cret")}));
    server.refuses("PUT", "outputs/tx", json!({"type": "stream", "key": "s3cret"}), 422, "key");
    server.refuses("PUT", "", json!({"key": "s3cret"}), 403, "admin");
    server.ok("PUT", "outputs/step", json!({"type": "hls"}));
    until("a failed call", || server.status("outputs/tx")["last_error"].is_string());
    let root = server.stop(Signal::TERM);
    let [audit, log] = ["audit.log", "log"].map(|name| fs::read_to_string(root.path().join(name)).unwrap());
    assert!(
        ["s3cret", &desk, ADMIN].iter().all(|secret| !audit.contains(secret) && !log.contains(secret)),
        "{audit}{log}"
    );
    let lines =
        audit.lines().map(|line| line.parse::<Value>().unwrap()).filter(|line| line["token"] == "desk");
    let told: Vec<_> =
        lines.map(|line| json!([line["from"], line["path"], line["status"], line["body"]["url"]])).collect();
    assert_eq!(
        told,
        [
            json!(["127.0.0.1", "/v1/channels/one/outputs/tx", 201, format!("{url}***")]),
            json!(["127.0.0.1", "/v1/channels/one/outputs/step", 201, null])
        ]
    );
}

#[test]
fn https_follows_its_certificate() {
    let root = tempfile::tempdir().unwrap();
    let succeeds = |folder: &Path, line: &str| {
        let mut words = line.split(' ');
        Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap().status.success()
    };
    for name in ["old", "new"] {
        let make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -addext subjectAltName=IP:127.0.0.1";
        assert!(succeeds(
            root.path(),
            &format!("{make} -subj /CN={name} -keyout {name}.key -out {name}.crt")
        ));
    }
    let install = |folder: &Path, name: &str| {
        fs::copy(folder.join(name), folder.join(format!("own{}", &name[3..]))).unwrap()
    };
    install(root.path(), "old.crt");
    install(root.path(), "old.key");
    let server = Server::start_in(root, &["--tls-cert", "own.crt", "--tls-key", "own.key"]);
    let root = server.root.path();
    let is_trusted = |name| {
        succeeds(
            root,
            &format!("curl -fs --noproxy * --cacert {name}.crt https://{}/v1/system", server.address),
        )
    };
    assert!(is_trusted("old") && !is_trusted("new"));
    install(root, "new.crt");
    until("a warning", || server.log().contains("is not a usable key"));
    assert!(is_trusted("old"));
    install(root, "new.key");
    until("the new certificate", || is_trusted("new"));
}
