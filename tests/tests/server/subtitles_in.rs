use std::fs;

use lamina_tests::origin::Origin;
use lamina_tests::server::{Server, until, with};
use serde_json::{Value, json};

use crate::hls::{names, text};

/// Two seconds, with English and French inside it: "One" from frame 10 to 30, and "Two" from 30 to 40.
fn film(server: &Server) -> Value {
    let cues = b"1\n00:00:00,400 --> 00:00:01,200\nOne\n\n2\n00:00:01,200 --> 00:00:01,600\nTwo\n";
    let tracks = "-map 0 -map 1 -map 1 -c:s srt -metadata:s:s:0 language=eng -metadata:s:s:1 language=fre";
    server.make("film.mkv", &format!("-f lavfi -i color=gray:64x36:25:2 -f srt -i - -g 5 {tracks}"), cues)
}

fn channel(languages: &[&str]) -> Server {
    let server = Server::with_channel();
    let subtitles = Vec::from_iter(languages.iter().map(|language| json!({"language": language})));
    let video = json!({"width": 64, "height": 36});
    server.ok("PUT", "outputs/web", json!({"type": "hls", "video": video, "subtitles": subtitles}));
    server
}

/// Each subtitle of a rendition, after its first frame and the frame after its last.
fn aired(server: &Server, tag: &str) -> String {
    let index = text(server, "index.m3u8");
    let is_it =
        |line: &&str| line.contains("TYPE=SUBTITLES") && line.contains(&format!("LANGUAGE=\"{tag}\""));
    let uri = index.lines().find(is_it).and_then(|line| line.split("URI=\"").nth(1)?.split('"').next());
    let frame = |time: &str| {
        (time[..12].split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse::<f64>().unwrap()) * 25.0)
            .round()
    };
    let mut cues = Vec::<(f64, f64, String)>::new();
    for segment in names(&text(server, uri.expect(&index))) {
        for cue in text(server, segment).split("\n\n").filter(|block| block.contains(" --> ")) {
            let (times, words) = cue.trim().split_once('\n').unwrap();
            let (start, end) = (frame(times), frame(times.split_once(" --> ").unwrap().1));
            match cues.last_mut() {
                Some(last) if last.1 == start && last.2 == words => last.1 = end,
                _ => cues.push((start, end, words.into())),
            }
        }
    }
    Vec::from_iter(cues.iter().map(|(start, end, words)| format!("{start}-{end} {words}"))).join(", ")
}

#[test]
fn subtitles_follow_trims_loops_speed_and_lists_and_a_sidecar_wins() {
    let server = channel(&["eng", "fra"]);
    let film = film(&server);
    let french = "<tt xml:lang='en'><body><div><p begin='0.2s' end='1s'>Un</p></div></body></tt>";
    fs::write(server.media("film.fra.ttml"), french).unwrap();
    fs::write(server.media("film.de.scc"), "Scenarist_SCC V1.0\n\nsoon 942c").unwrap();
    let listed = server.get("/v1/media/film.mkv")["subtitles"].take();
    assert_eq!((&listed[0]["codec"], &listed[1]["language"]), (&json!("subrip"), &json!("fra")));

    server.play(with(film.clone(), json!({"in_s": 0.8, "out_s": 1.4, "loop": true})));
    server.step(30);
    let error = server.status("layers/1")["error"].to_string();
    assert!(error.contains("film.de.scc") && error.contains("line 3"), "{error}");
    server.refuses("DELETE", "/v1/media/film.fra.ttml", Value::Null, 409, "");
    let events = json!({"events": [{"source": film}]});
    let found = server.ok("POST", "schedule/check", events).json().to_string();
    assert!(found.contains(r#""kind":"subtitles""#) && found.contains("film.de.scc"), "{found}");

    server.play(with(film.clone(), json!({"speed": 2})));
    server.step(30);
    // One whose language is not known serves the first language, in place of the film's own.
    fs::write(server.media("other.srt"), "1\n00:00:00,000 --> 00:00:09,000\nOther\n").unwrap();
    let items = [json!({"out_s": 0.6}), json!({"in_s": 1.4, "subtitles_path": "other.srt"})];
    let items = items.map(|fields| with(film.clone(), fields));
    server.play(json!({"type": "playlist", "items": items}));
    server.step(100);
    let english = "0-10 One, 10-15 Two, 15-25 One, 25-30 Two, 35-45 One, 45-50 Two, 70-75 One, 75-90 Other";
    assert_eq!(aired(&server, "en"), english);
    assert_eq!(aired(&server, "fr"), "0-5 Un, 15-20 Un, 33-43 Un, 65-75 Un, 75-80 Two");
}

#[test]
fn a_label_wins_over_an_unlabeled_sidecar_and_keeps_its_script() {
    let server = channel(&["fra", "zh-Hans", "zh-Hant"]);
    let film = film(&server);
    for (name, words) in [("film.srt", "Other"), ("film.zh-Hans.srt", "汉"), ("film.zh-Hant.srt", "漢")] {
        fs::write(server.media(name), format!("1\n00:00:00,000 --> 00:00:01,000\n{words}\n")).unwrap();
    }
    server.play(film);
    server.step(60);
    let all = ["fr", "zh-Hans", "zh-Hant"].map(|tag| aired(&server, tag));
    assert_eq!(all, ["10-30 One, 30-40 Two", "0-25 汉", "0-25 漢"]);
}

#[test]
fn a_feed_and_its_fallback_bring_their_subtitles() {
    let server = channel(&["fra"]);
    let (film, origin) = (film(&server), Origin::start(server.media("")));
    let feed = |name| json!({"type": "stream", "url": format!("http://{}/{name}", origin.address)});
    server.play(with(feed("missing.mkv"), json!({"fallback": film, "fallback_after_s": 0})));
    server.step(50);
    server.play(feed("film.mkv"));
    until("the feed has connected", || server.status("layers/1")["feed"]["connections"] == 1);
    until("the feed has ended", || {
        server.step(1);
        server.status("layers/1")["state"] == "ended"
    });
    server.step(60);
    let aired = aired(&server, "fr");
    let of_feed = aired.strip_prefix("10-30 One, 30-40 Two, ").expect(&aired);
    assert_eq!(of_feed.replace(|it: char| !it.is_alphabetic(), ""), "OneTwo", "{aired}");
}
