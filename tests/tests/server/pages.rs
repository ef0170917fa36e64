//! Web pages and templates, in a real Chromium. A page tells what it has seen through its console's errors.

use std::fs;
use std::process::Command;

use lamina_tests::media::assert_near;
use lamina_tests::peers::web;
use lamina_tests::server::{HEIGHT, Server, WIDTH, color, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::graphics::next_mix;
use crate::schedules;

const TELLS_ITS_CALLS: &str = "<script>
    const tell = (name) => (...values) => console.error(`${name} ${Date.now()} ${JSON.stringify(values)}`);
    const play = tell('play'), stop = tell('stop'), next = tell('next'), update = tell('update');
    window.board = {flash: tell('flash')};
    function hang() { for (;;); }
    function show() { document.body.style.background = 'red'; }</script>";

fn page(server: &Server, text: &str, more: Value) {
    fs::write(server.media("a page.html"), text).unwrap();
    server.play(with(json!({"type": "html", "path": "a page.html"}), more));
}

fn told(server: &Server) -> Vec<String> {
    serde_json::from_value(server.status("layers/1")["page"]["console_errors"].take()).unwrap()
}

fn call(server: &Server, action: &str, body: Value) -> Value {
    server.ok("POST", &format!("layers/1/graphic/{action}"), body).json()
}

fn copy_in(server: &Server, from: &str) {
    let from = format!("{}/../{from}", env!("CARGO_MANIFEST_DIR"));
    assert!(
        Command::new("cp").args(["-r", &from]).arg(server.media("")).status().unwrap().success(),
        "`make test` installs it"
    );
}

/// How many pixels of each quarter's middle row show.
fn bars(server: &Server) -> [usize; 4] {
    let mix = next_mix(server);
    [1, 3, 5, 7].map(|eighth| {
        mix[eighth * HEIGHT / 8 * WIDTH..][..WIDTH].iter().filter(|pixel| pixel[3] > 0.25).count()
    })
}

#[test]
fn animations_frame_callbacks_timers_and_dates_all_step_with_the_channel() {
    let server = schedules::start();
    let text = "<body style=margin:0><style>div { height: 25vh; width: 0; background: #ff000080 } @keyframes grow { to { width: 250px } }</style>
        <div style='animation: grow 1s linear forwards'></div><div id=a></div><div id=b></div><div id=c></div><script>
        const grow = (bar, ms) => bar.style.width = Math.min(ms, 1000) / 4 + 'px', start = Date.parse('2027-03-04T18:00:00Z');
        requestAnimationFrame(function again(ms) { grow(a, ms); grow(c, new Date() - start); if (ms < 1000) requestAnimationFrame(again) });
        let count = 0, timer = setInterval(() => { grow(b, ++count * 8); if (count == 125) clearInterval(timer) }, 8);
        setTimeout(() => b.style.width = '7px', 3000)</script>";
    page(&server, text, json!({}));
    for frame in 0..12 {
        assert_eq!(bars(&server), [frame * 10; 4]);
    }
    assert_near(server.mix()[0], [0.5, 0.0, 0.0, 0.5], 0.005, "premultiplied");
    // A page at rest still wakes on its timer's frame.
    server.step(62);
    assert_eq!([bars(&server), bars(&server)], [[250; 4], [250, 250, 7, 250]]);
}

#[test]
fn a_caspar_template_gets_its_calls_as_values_and_its_data_back_after_a_crash() {
    let server = schedules::start();
    let tricky = "'\"</script>\\ ${a} <&é";
    page(&server, TELLS_ITS_CALLS, json!({"data": {"a": 1}, "playing": false}));
    for (action, body) in [
        ("play", json!({})),
        ("next", json!({})),
        ("update", json!({"data": {"b": tricky}})),
        ("invoke", json!({"name": "board.flash", "args": [1, "x"]})),
        ("stop", json!({})),
    ] {
        call(&server, action, body);
        server.step(1);
    }
    let line =
        |name: &str, frame: u64, values: Value| format!("{name} {} {values}", 1_804_183_200_000 + 40 * frame);
    let [first, second, both] = [json!({"a": 1}), json!({"b": tricky}), json!({"a": 1, "b": tricky})]
        .map(|data| json!([data.to_string()]));
    let none = || json!([]);
    assert_eq!(
        told(&server),
        [
            line("update", 0, first),
            line("play", 0, none()),
            line("next", 1, none()),
            line("update", 2, second),
            line("flash", 3, json!([1, "x"])),
            line("stop", 4, none())
        ]
    );

    let server = server.restart(Signal::KILL, &[]);
    assert!(matches!(&told(&server)[..], [only] if only.ends_with(&both.to_string())), "{:?}", told(&server));
    server.ok("PATCH", "layers/1", json!({"source": {"data_format": "xml", "data": {"a": null, "b": "<&"}}}));
    assert!(
        told(&server)[0]
            .contains(r#"<templateData><componentData id=\"b\"><data id=\"text\" value=\"&lt;&amp;\"/>"#),
        "{:?}",
        told(&server)
    );
    assert_eq!(call(&server, "remove", json!({}))["source"], Value::Null);
    server.refuses("POST", "layers/1/graphic/play", json!({}), 409, "has no template");
}

#[test]
fn in_real_time_a_call_is_made_for_the_frame_that_is_promised() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    page(&server, &TELLS_ITS_CALLS.replace("Date.now()", "performance.now()"), json!({"playing": false}));
    let status = server.status("layers/1");
    let (first, ahead) = (status["applied_frame"].as_u64().unwrap(), &status["page"]["frames_ahead"]);
    assert_eq!(ahead, 4);
    let batch = |action: &str, at: Option<u64>| {
        let requests = json!([{"method": "POST", "path": format!("layers/1/graphic/{action}")}]);
        server.ok("POST", "batches", json!({"at_frame": at, "requests": requests})).json()["status"]["applied_frame"].take()
    };
    let frames = [
        call(&server, "play", json!({}))["status"]["applied_frame"].take(),
        batch("next", None),
        batch("stop", server.status("")["frame"].as_u64().map(|frame| frame + 50)),
    ];
    let [play, next, stop] = frames.map(|frame| frame.as_u64().unwrap());
    let start = server.get("")["epoch"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap()
        + std::time::Duration::from_millis((stop + 25) * 40);
    let secondary =
        json!([{"offset_s": 0.4, "requests": [{"method": "POST", "path": "layers/1/graphic/play"}]}]);
    server.ok(
        "PUT",
        "schedule",
        json!({"layer": 0, "events": [{"start": start, "source": color("#000000"), "secondary": secondary}]}),
    );
    until("the calls", || told(&server).len() == 4);
    let found =
        Vec::from_iter(told(&server).iter().map(|line| {
            first + (line.split(' ').nth(1).unwrap().parse::<f64>().unwrap() / 40.0).round() as u64
        }));
    assert_eq!(found, [play, next, stop, stop + 35]);
}

#[test]
fn an_ograf_graphic_goes_through_all_its_actions_and_keeps_to_its_schema() {
    let server = Server::with_channel();
    copy_in(&server, "templates/scoreboard");
    let (path, shown) = ("scoreboard/scoreboard.ograf.json", |frames| {
        server.step(frames);
        server.mix().iter().map(|pixel| pixel[3]).sum::<f32>()
    });
    assert_eq!(server.get("/v1/templates")[0]["actions"][0]["id"], "goal");
    server.play(json!({"type": "html", "path": path, "playing": false}));
    assert_eq!(shown(2), 0.0);
    call(&server, "play", json!({}));
    let (opening, open) = (shown(3), shown(15));
    call(&server, "next", json!({"skip_animation": true}));
    let with_note = shown(1);
    call(&server, "update", json!({"data": {"home": "A long name"}}));
    let longer = shown(1);
    assert!(
        [0.0, opening, open, with_note, longer].is_sorted_by(|less, more| less + 10.0 < *more),
        "{opening} {open} {with_note} {longer}"
    );
    let before = server.mix();
    call(&server, "invoke", json!({"name": "goal", "args": [{"team": "away"}]}));
    assert!(next_mix(&server) != before);
    for (action, body, words) in [
        ("update", json!({"data": {"homeScore": -1}}), "data.homeScore: breaks the template's schema"),
        ("invoke", json!({"name": "foul"}), "which are: goal"),
        ("invoke", json!({"name": "goal"}), "team"),
    ] {
        server.refuses("POST", &format!("layers/1/graphic/{action}"), body, 422, words);
    }
    call(&server, "stop", json!({}));
    assert_eq!((shown(20), told(&server)), (0.0, Vec::new()));

    let late = "export default class extends HTMLElement { load() { return new Promise((_, fail) => setTimeout(fail, 100, 'no feed')) } }";
    fs::write(server.media("scoreboard/scoreboard.mjs"), late).unwrap();
    server.play(json!({"type": "html", "path": path, "playing": false}));
    server.step(5);
    assert_eq!(server.status("layers/1")["error"], "it cannot be loaded: no feed");

    fs::write(server.media("cut.ograf.json"), r#"{"name": "a"}"#).unwrap();
    fs::write(server.media("scoreboard/scoreboard.mjs"), "export default (").unwrap();
    for (path, words) in [
        ("absent.html", "`absent.html` is not in the media folder"),
        ("cut.ograf.json", "missing field `main`"),
        (path, "SyntaxError"),
    ] {
        server.refuses("PUT", "layers/2", json!({"source": {"type": "html", "path": path}}), 422, words);
    }
}

#[test]
fn a_lottie_animation_renders_the_same_twice() {
    let server = schedules::start();
    copy_in(&server, "node_modules/lottie-web/build/player/lottie_svg.js");
    let (fixed, easing) = (|value: Value| json!({"a": 0, "k": value}), json!({"x": 0.5, "y": 0.5}));
    let moves =
        json!({"a": 1, "k": [{"t": 0, "s": [0, 22], "i": easing, "o": easing}, {"t": 25, "s": [250, 22]}]});
    let shapes = json!([{"ty": "rc", "s": fixed(json!([600, 20])), "p": fixed(json!([-300, 0])), "r": fixed(json!(0))}, {"ty": "fl", "c": fixed(json!([1, 0, 0, 1])), "o": fixed(json!(100))}]);
    let layer = json!({"ty": 4, "ip": 0, "op": 26, "st": 0, "ks": {"p": moves}, "shapes": shapes});
    fs::write(
        server.media("bar.json"),
        json!({"v": "5.7.0", "fr": 25, "ip": 0, "op": 26, "w": 320, "h": 180, "layers": [layer]}).to_string(),
    )
    .unwrap();
    let text = "<body style=margin:0><script src=lottie_svg.js></script><script>
        function play() { lottie.loadAnimation({container: document.body, path: 'bar.json', loop: false}) }</script>";
    let [first, second] = [(); 2].map(|()| {
        page(&server, text, json!({}));
        Vec::from_iter((0..10).map(|_| (bars(&server)[0], server.mix())))
    });
    assert_eq!(
        Vec::from_iter(first.iter().map(|(width, _)| *width)),
        Vec::from_iter((0..10).map(|frame| frame * 10)),
        "{:?}",
        told(&server)
    );
    assert!(first == second);
}

#[test]
fn a_page_reaches_the_media_folder_but_no_other_file_and_not_the_api() {
    let server = Server::start_in(tempfile::tempdir().unwrap(), &["--cors-origins", "*"]);
    server.channel("25", json!({}));
    fs::write(server.media("own.txt"), "mine").unwrap();
    std::os::unix::fs::symlink("../log", server.media("link.txt")).unwrap();
    let urls = json!([
        "own.txt",
        "link.txt",
        "..%2Flog",
        format!("file://{}/log", server.root.path().display()),
        server.url("/v1/channels")
    ]);
    let text = format!(
        "<script>Promise.all({urls}.map(url => fetch(url).then(reply => reply.ok, () => false))).then(all => console.error('got ' + all))</script>"
    );
    page(&server, &text, json!({}));
    server.step(2);
    assert!(told(&server).contains(&"got true,false,false,false,false".into()), "{:?}", told(&server));
    server.refuses(
        "PUT",
        "layers/2",
        json!({"source": {"type": "html", "url": server.url("/healthz")}}),
        422,
        "own API",
    );

    // Any other server will do.
    let other = Server::start_with(tempfile::tempdir().unwrap(), &["--chromium", "absent"], &[]);
    server.play(json!({"type": "html", "url": other.url("/healthz")}));
    assert!(next_mix(&server).iter().any(|pixel| pixel[3] > 0.0));
    other.channel("25", json!({}));
    other.refuses(
        "PUT",
        "layers/1",
        json!({"source": {"type": "html", "url": server.url("/healthz")}}),
        422,
        "the setting chromium",
    );
}

#[test]
fn a_page_that_hangs_fails_alone_and_comes_back_with_its_data() {
    let server = Server::with_channel();
    page(&server, TELLS_ITS_CALLS, json!({"data": "<a/>"}));
    call(&server, "invoke", json!({"name": "show"}));
    assert_eq!(next_mix(&server)[0], [1.0, 0.0, 0.0, 1.0]);
    call(&server, "invoke", json!({"name": "hang"}));
    assert_eq!(next_mix(&server)[0], [0.0; 4]);
    assert_eq!(server.status("layers/1")["error"], "the page has hung for 10 s");
    call(&server, "update", json!({"data": "<b/>"}));
    server.step(25);
    let status = server.status("layers/1");
    assert_eq!(json!([status["state"], status["page"]["restarts"]]), json!(["playing", 1]));
    assert!(
        matches!(&told(&server)[..], [update, play] if update.contains("<b/>") && play.starts_with("play"))
    );
}

#[test]
fn a_page_that_reloads_or_defines_its_functions_late_still_gets_its_data_and_plays() {
    let server = Server::with_channel();
    let text = "<script>setTimeout(() => { window.update = console.error; window.play = () => document.body.style.background = 'red' }, 50);
        class Board { static again() { location.reload() } }</script><body>";
    page(&server, text, json!({"data": {"a": 1, "b": 2}}));
    server.step(3);
    assert_eq!(next_mix(&server)[0], [1.0, 0.0, 0.0, 1.0]);
    call(&server, "update", json!({"data": r#"{"b": 3}"#}));
    call(&server, "invoke", json!({"name": "Board.again"}));
    until("the page", || {
        next_mix(&server)[0][0] == 1.0 && told(&server).last().unwrap() == r#"{"a":1,"b":3}"#
    });
}

#[test]
fn svg_animations_and_every_way_to_ask_the_time_follow_the_channel() {
    let server = schedules::start();
    let text = "<body style=margin:0><svg width=320 height=170><rect height=40><animate attributeName=width from=0 to=250 dur=1s /></rect>
        <rect y=50 height=40><animate id=a begin=indefinite attributeName=width from=0 to=250 dur=1s /></rect></svg><script>
        setTimeout(() => a.beginElement(), 80);
        console.error(Intl.DateTimeFormat('en', {year: 'numeric'}).formatToParts()[0].value, Temporal.Now.plainDateISO('UTC').day)</script>";
    page(&server, text, json!({}));
    for frame in 0..6_usize {
        assert_eq!(bars(&server), [frame * 10, frame.saturating_sub(2) * 10, 0, 0]);
    }
    assert_eq!(told(&server), ["2027 4"]);
}

#[test]
fn a_batch_calls_the_page_that_it_takes_and_dates_catch_up_in_real_time() {
    let server = Server::start();
    server.channel("25", json!({"clock": "realtime"}));
    fs::write(
        server.media("new.html"),
        format!("{TELLS_ITS_CALLS}<script>setInterval(() => document.body.append('.'), 40)</script><body>"),
    )
    .unwrap();
    page(&server, "<p>It has no play to call.", json!({}));
    server.ok(
        "PUT",
        "layers/1/next",
        json!({"source": {"type": "html", "path": "new.html", "playing": false}}),
    );
    let requests =
        ["take", "graphic/play"].map(|path| json!({"method": "POST", "path": format!("layers/1/{path}")}));
    let at_frame = server.status("")["frame"].as_u64().unwrap() + 12;
    server.ok("POST", "batches", json!({"at_frame": at_frame, "requests": requests}));
    until("the call", || {
        let told = told(&server);
        assert!(told.iter().all(|line| line.starts_with("play")), "the outgoing page was called: {told:?}");
        !told.is_empty()
    });
    let epoch_ms =
        server.get("")["epoch"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond();
    until("the date", || {
        let frame = call(&server, "next", json!({}))["status"]["applied_frame"].as_i64().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(400));
        let date_ms = told(&server).last().unwrap().split(' ').nth(1).unwrap().parse::<i64>().unwrap();
        (date_ms - epoch_ms - 40 * frame).abs() <= 2
    });
}

#[test]
fn a_page_leaves_nothing_behind_when_the_server_is_killed() {
    let temporary = tempfile::tempdir().unwrap();
    let path = temporary.path().to_str().unwrap();
    // As one that was killed together with all its processes leaves it.
    fs::create_dir(temporary.path().join("lamina-page-old")).unwrap();
    fs::write(temporary.path().join("lamina-page-old/lamina.lock"), "").unwrap();
    let folders = || fs::read_dir(path).unwrap().count();
    let server = Server::start_with(tempfile::tempdir().unwrap(), &[], &[("TMPDIR", path)]);
    until("the old folder to go", || folders() == 0);
    server.channel("25", json!({}));
    page(&server, TELLS_ITS_CALLS, json!({}));
    let processes = || {
        let is_its = |entry: &fs::DirEntry| {
            let text =
                ["cmdline", "environ"].map(|name| fs::read(entry.path().join(name)).unwrap_or_default());
            String::from_utf8_lossy(&text.concat()).contains(&format!("{path}/lamina-page-"))
        };
        Vec::from_iter(fs::read_dir("/proc").unwrap().flatten().filter(is_its).map(|entry| entry.file_name()))
    };
    assert!(folders() == 1 && processes().len() > 1);
    let _root = server.stop(Signal::KILL);
    until("it all to go", || folders() == 0 && processes().is_empty());
}

#[test]
fn a_secret_in_the_path_of_a_page_is_asked_for_and_never_shown() {
    let (address, asked) = web("200 OK".into(), "<script>console.error(location.href)</script>".into());
    let server = Server::with_channel();
    server.play(json!({"type": "html", "url": format!("http://{address}/${{secret:hush}}/a.html")}));
    server.step(2);
    assert!(told(&server).contains(&format!("http://{address}/***/a.html")), "{:?}", told(&server));
    assert!(asked.lock().unwrap().iter().any(|request| request.contains("/hush/a.html")));
    assert!(!server.get("").to_string().contains("hush") && !server.log().contains("hush"));
}
