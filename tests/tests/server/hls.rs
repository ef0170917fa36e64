use std::fs;
use std::path::PathBuf;
use std::process::Command;

use lamina_tests::media::{assert_near, ffmpeg, level_db, numbers, probe, sound, tones_in, track};
use lamina_tests::server::{Server, color, with};
use lamina_tests::sync::{assert_in_sync, frames};
use rustix::process::Signal;
use serde_json::{Value, json};

pub fn text(server: &Server, name: &str) -> String {
    String::from_utf8(server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body).unwrap()
}

pub fn names(playlist: &str) -> Vec<&str> {
    playlist.lines().filter(|line| !line.starts_with('#')).collect()
}

pub fn values<'a>(playlist: &'a str, tag: &str) -> Vec<&'a str> {
    playlist.lines().filter_map(|line| line.strip_prefix(tag)).collect()
}

/// Joins segments of a playlist, after its header if it has one.
pub fn download(server: &Server, playlist: &str, segments: &[&str]) -> PathBuf {
    let header = values(playlist, "#EXT-X-MAP:URI=").into_iter().map(|name| name.trim_matches('"'));
    let get = |name| server.ok("GET", &format!("outputs/web/{name}"), Value::Null).body;
    fs::write(server.media("got"), header.chain(segments.iter().copied()).flat_map(get).collect::<Vec<_>>())
        .unwrap();
    server.media("got")
}

/// Joins a file of pictures with a rendition of sound, as a player does.
fn with_sound(server: &Server, pictures: PathBuf, rendition: &str) -> PathBuf {
    let (pictures, playlist) = (fs::read(pictures).unwrap(), text(server, rendition));
    let sound = download(server, &playlist, &names(&playlist));
    let both = ffmpeg("-copyts -i - -i {} -c copy -f nut -", &sound, &pictures);
    fs::write(&sound, both).unwrap();
    sound
}

#[test]
fn a_ladder_is_aligned_bounded_and_in_sync() {
    let server = Server::start();
    let source = server.flash_and_beep();
    for segments in ["ts", "fmp4"] {
        server.channel("25", json!({"epoch": "2026-01-01T00:00:00Z"}));
        server.play(source.clone());
        let ladder = json!([{}, {"height": 90, "bitrate": 100_000}]);
        let output =
            json!({"type": "hls", "segments": segments, "renditions": ladder, "segment_s": 1, "window": 3});
        server.ok("PUT", "outputs/web", output);
        server.refuses("GET", "outputs/web/index.m3u8", Value::Null, 503, "try again");
        server.step(25 * 12 + 10);
        let index = text(&server, "index.m3u8");
        assert!(index.contains("RESOLUTION=160x90") && index.contains("CODECS=\"avc1."), "{index}");
        for (name, width) in names(&index).into_iter().zip([320, 160]) {
            let playlist = text(&server, name);
            let times = [9, 10, 11].map(|second| format!("2026-01-01T00:00:{second:02}.000Z"));
            assert_eq!(values(&playlist, "#EXT-X-PROGRAM-DATE-TIME:"), times);
            for segment in names(&playlist) {
                let pictures = frames(&download(&server, &playlist, &[segment]), "v");
                assert!(pictures.len() == 25 && pictures[0]["key_frame"] == 1, "{segment}");
            }
            let mut path = download(&server, &playlist, &names(&playlist));
            assert_eq!(probe(&path)[0]["width"], width);
            if segments == "fmp4" {
                path = with_sound(&server, path, "audio0.m3u8");
            }
            assert_in_sync(&path, 3, segments);
            for (file, caching) in [(name, "max-age=1"), (names(&playlist)[0], "immutable")] {
                let reply = server.ok("GET", &format!("outputs/web/{file}"), Value::Null);
                assert!(reply.headers["cache-control"].to_str().unwrap().ends_with(caching));
            }
        }
        let files = fs::read_dir(server.root.path().join("hls/one/web")).unwrap().count();
        assert!(files <= 7 * 4 + 4, "{files}");
    }
}

#[test]
fn the_sequence_goes_on_after_a_crash() {
    let server = Server::with_channel();
    server.play(color("#336699"));
    server.ok("PUT", "outputs/web", json!({"type": "hls", "segment_s": 1, "window": 3}));
    server.step(25 * 5 + 10);
    let before = text(&server, "0.m3u8");
    assert_eq!(values(&before, "#EXT-X-MEDIA-SEQUENCE:"), ["2"]);

    let server = server.restart(Signal::KILL, &[]);
    // The crash may have come before its count of frames was stored, so its next segment may end on any.
    for _ in (0..60).take_while(|_| values(&text(&server, "0.m3u8"), "#EXT-X-MEDIA-SEQUENCE:") == ["2"]) {
        server.step(1);
    }
    let after = text(&server, "0.m3u8");
    assert_eq!(values(&after, "#EXT-X-MEDIA-SEQUENCE:"), ["3"]);
    assert_eq!(names(&after)[..2], names(&before)[1..]);
    assert!(after.contains(&format!("{}\n#EXT-X-DISCONTINUITY\n", names(&before)[2])), "{after}");
    assert_eq!(frames(&download(&server, &after, &names(&after)[..1]), "v").len(), 25);
}

#[test]
fn a_break_starts_and_ends_a_segment() {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..250));
    server.ok("PUT", "outputs/web", json!({"type": "hls"}));
    let splice =
        server.ok("POST", "splices", json!({"type": "splice_out", "at_frame": 60, "duration_s": 3})).json();
    server.step(210);
    let playlist = text(&server, "0.m3u8");
    let first = |name: &&str| numbers(&download(&server, &playlist, &[name]))[0];
    assert_eq!(names(&playlist).iter().map(first).collect::<Vec<_>>(), [0, 50, 60, 100, 135, 150]);
    let segments: Vec<_> = playlist.split_inclusive(".ts\n").collect();
    let section = format!("SCTE35-OUT={}", splice["section"].as_str().unwrap());
    for (index, tag) in
        [(2, &*section), (2, "#EXT-X-CUE-OUT:DURATION=3"), (3, "CUE-OUT-CONT"), (4, "#EXT-X-CUE-IN")]
    {
        assert!(segments[index].contains(tag), "{tag}: {playlist}");
    }
}

/// Each `CUE` tag's name, with the first frame of its segment.
fn cue_tags(playlist: &str) -> Vec<String> {
    let tags = playlist.split_inclusive(".ts\n").flat_map(|segment| {
        let frame = names(segment)[0].split('-').nth(1).unwrap();
        values(segment, "#EXT-X-CUE-")
            .into_iter()
            .map(move |tag| format!("{frame} {}", tag.split(':').next().unwrap()))
    });
    tags.collect()
}

#[test]
fn breaks_nest_and_outlast_a_change_of_settings() {
    let server = Server::with_channel();
    server.ok("PUT", "outputs/web", json!({"type": "hls", "window": 20}));
    for (frame, type_id, event) in [(50, 52, 1), (75, 48, 2), (125, 49, 2), (250, 53, 1), (300, 52, 3)] {
        let duration_s = (frame == 300).then_some(1);
        let segmentation = json!([{"type_id": type_id, "event_id": event, "duration_s": duration_s}]);
        server.ok(
            "POST",
            "splices",
            json!({"type": "time_signal", "at_frame": frame, "segmentation": segmentation}),
        );
    }
    server.step(160);
    server.ok("PUT", "outputs/web", json!({"type": "hls", "window": 21}));
    server.step(200);
    let playlist = text(&server, "0.m3u8");
    let expected = "50 OUT, 75 OUT-CONT, 100 OUT-CONT, 125 OUT-CONT, 200 OUT-CONT, 250 IN, 300 OUT, 325 IN";
    assert_eq!(cue_tags(&playlist).join(", "), expected);
    let ends =
        values(&playlist, "#EXT-X-DATERANGE:ID=").into_iter().filter(|range| range.contains("SCTE35-IN"));
    assert_eq!(ends.map(|range| range.split('"').nth(1).unwrap()).collect::<Vec<_>>(), ["2-75", "1-50"]);
}

#[test]
fn the_center_of_a_wide_channel_is_heard() {
    let server = Server::start();
    server.channel("25", json!({"audio_channels": 8}));
    server.play(server.make(
        "c.wav",
        "-f lavfi -i aevalsrc=0|0|0.1*sin(2*PI*1000*t)|0|0|0:c=5.1:s=48000:d=3",
        &[],
    ));
    server.ok("PUT", "outputs/web", json!({"type": "hls"}));
    server.step(60);
    let playlist = text(&server, "0.m3u8");
    let center = &sound::<6>(&download(&server, &playlist, &names(&playlist)))[2];
    assert_near([level_db(&center[4800..])], [-20.0], 0.5, "the center");
}

#[test]
fn a_sidecar_becomes_a_webvtt_rendition() {
    let server = Server::with_channel();
    // In Windows-1252.
    let cues = b"1\r\n00:00:01,000 --> 00:00:02,400\r\nFish & <i>chips</i>, \xa35\r\n\r\n\
                 2\r\n00:00:02 --> 00:00:03\r\n{\\an8}Above\r\n";
    fs::write(server.media("0-150.en.SRT"), cues).unwrap();
    let source = server.plain_counter(0..150);
    server.ok("PUT", "outputs/web", json!({"type": "hls", "subtitle_language": "en"}));
    server.step(10);
    server.play(source);
    server.step(100);
    assert!(text(&server, "index.m3u8").contains("TYPE=SUBTITLES"));
    let playlist = text(&server, "subtitles.m3u8");
    let [first, second] = [0, 1].map(|index| text(&server, names(&playlist)[index]));
    assert!(first.starts_with("WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:900000,LOCAL:00:00:00.000\n"), "{first}");
    assert!(first.contains("00:00:01.400 --> 00:00:02.000\nFish &amp; <i>chips</i>, £5\n"), "{first}");
    assert!(second.contains("00:00:02.000 --> 00:00:02.800\nFish"), "{second}");
    assert!(second.contains("00:00:02.400 --> 00:00:03.400 line:0\nAbove\n"), "{second}");
    server.refuses("DELETE", "/v1/media/0-150.en.SRT", Value::Null, 409, "");
}

#[test]
fn hevc_goes_in_fmp4_unless_told_otherwise() {
    let server = Server::with_channel();
    let hevc = json!({"codec": "hevc", "preset": "ultrafast"});
    for (segments, expected) in [(Value::Null, ".m4s"), (json!("ts"), ".ts")] {
        server.ok(
            "PUT",
            "outputs/web",
            json!({"type": "hls", "segment_s": 1, "segments": segments, "video": hevc}),
        );
        server.step(55);
        assert!(names(&text(&server, "0.m3u8"))[0].ends_with(expected));
    }
}

#[test]
fn ac3_is_signaled_as_its_receivers_expect() {
    let (server, audio) = (Server::start(), json!({"codec": "ac3"}));
    // The stream's type, and whether it has DVB's descriptor.
    let signaling = |path: PathBuf| {
        let report = String::from_utf8(Command::new("tsinfo").arg(path).output().unwrap().stdout).unwrap();
        let (_, entry) = report.split_once("( 257) -> Stream type ").expect(&report);
        (entry[..2].to_owned(), entry.contains("DVB AC-3"))
    };
    for (index, (rate, named, expected)) in [
        ("25", None, "06"),
        ("30000/1001", None, "81"),
        ("25", Some("atsc"), "81"),
        ("60", Some("dvb"), "06"),
    ]
    .into_iter()
    .enumerate()
    {
        server.channel(rate, json!({}));
        let path = format!("{index}.ts");
        server.ok(
            "PUT",
            "outputs/tape",
            json!({"type": "file", "path": path, "audio": audio, "ts": {"ac3_signaling": named}}),
        );
        server.step(10);
        server.ok("DELETE", "outputs/tape", Value::Null);
        assert_eq!(
            signaling(server.recording(&path)),
            (expected.into(), expected == "06"),
            "{rate} {named:?}"
        );
    }
    server.channel("25", json!({}));
    server.ok("PUT", "outputs/web", json!({"type": "hls", "segment_s": 1, "audio": audio}));
    server.step(35);
    let playlist = text(&server, "0.m3u8");
    assert_eq!(signaling(download(&server, &playlist, &names(&playlist))), ("81".into(), false));
}

#[test]
fn each_language_is_a_rendition_that_goes_on_over_items_that_lack_it() {
    let server = Server::start();
    server.channel("25", json!({"audio_channels": 4}));
    let tones = "0.1*sin(2*PI*300*t)|0.1*sin(2*PI*300*t)|0.1*sin(2*PI*700*t)|0.1*sin(2*PI*700*t)";
    let inputs = format!("-f lavfi -i color=black:64x36:25:1 -f lavfi -i aevalsrc={tones}:c=4c:s=48000:d=1");
    fs::write(server.media("film.fr.srt"), "1\n00:00:00,200 --> 00:00:00,600\nBonsoir\n").unwrap();
    server.play(server.make("film.mkv", &format!("{inputs} -c:v ffv1 -c:a pcm_s16le"), &[]));
    let track_of = |channels: [u8; 2], language| json!({"channels": channels, "language": language});
    let output = json!({
        "type": "hls", "segment_s": 1, "renditions": [{"height": 36}, {"height": 18}],
        "audio": {"tracks": [track_of([0, 1], "eng"), track_of([2, 3], "fre"), track_of([0, 1], "eng")]},
        "subtitles": [{"language": "eng"}, {"language": "fra"}],
    });
    server.ok("PUT", "outputs/web", output);
    server.step(25);
    server.play(color("#336699"));
    server.step(30);
    let index = text(&server, "index.m3u8");
    let expected = [
        r#""English",LANGUAGE="en",DEFAULT=YES,AUTOSELECT=YES,CHANNELS="2",URI="audio0.m3u8""#,
        r#""French",LANGUAGE="fr",DEFAULT=NO,AUTOSELECT=YES,CHANNELS="2",URI="audio1.m3u8""#,
        r#""English 2",LANGUAGE="en",DEFAULT=NO,AUTOSELECT=NO,CHANNELS="2",URI="audio2.m3u8""#,
    ];
    assert_eq!(values(&index, r#"#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="audio",NAME="#), expected);
    assert_eq!(index.matches(r#",mp4a.40.2",AUDIO="audio",SUBTITLES="text""#).count(), 2, "{index}");
    for (name, tone) in [("audio0.m3u8", "3"), ("audio1.m3u8", "7")] {
        let playlist = text(&server, name);
        let samples = track(&download(&server, &playlist, &names(&playlist)), 0);
        assert_eq!([tones_in(&samples[9600..]), tones_in(&samples[72_000..])], [tone, ""]);
        let second = probe(&download(&server, &playlist, &names(&playlist)[1..]));
        // The first packet that starts in it.
        assert_eq!(second[0]["start_time"], "11.002667");
    }
    let playlist = text(&server, "0.m3u8");
    assert_eq!(probe(&download(&server, &playlist, &names(&playlist))).as_array().unwrap().len(), 1);
    let cues = |name: &str| {
        let playlist = text(&server, name);
        Vec::from_iter(names(&playlist).iter().map(|name| text(&server, name).matches("-->").count()))
    };
    assert_eq!(["subtitles-eng.m3u8", "subtitles-fra.m3u8"].map(cues), [[0, 0], [1, 0]]);
    server.refuses("GET", "outputs/web/index.mpd", Value::Null, 404, "fmp4");
}

#[test]
fn a_folder_with_an_index_of_version_1_goes_on() {
    let server = Server::with_channel();
    server.step(75);
    let tag = "#EXT-X-CUE-OUT:DURATION=9.000";
    for (name, segments, extension, alias) in [("web", "ts", "ts", None), ("mp4", "fmp4", "m4s", Some(0xbb))]
    {
        let folder = server.root.path().join("hls/one").join(name);
        fs::create_dir_all(&folder).unwrap();
        let segment = |number: u64| {
            for file in [
                format!("{}-0.{extension}", number * 25),
                format!("{}-s.vtt", number * 25),
                "init-0.mp4".into(),
            ] {
                fs::write(folder.join(format!("aa-{file}")), &file).unwrap();
            }
            json!({
                "run": 0xaa, "alias": alias, "frame": number * 25, "frames": 25, "start": jiff::Timestamp::now(),
                "duration_s": 1.0, "tags": [tag], "sequence": 40 + number, "discontinuities": 2, "is_discontinuous": false,
            })
        };
        let variant = json!({
            "peak_bitrate": 900, "bitrate": 800, "width": 320, "height": 180, "rate": 25.0, "range": "SDR", "codecs": "avc1.64000c,mp4a.40.2",
        });
        let layout = json!({"is_mp4": segments == "fmp4", "variants": [variant], "subtitles": "en", "captions": 1, "target_s": 1, "window": 6});
        let index = json!({"version": 1, "last_run": 0xaa, "next_sequence": 42, "discontinuities": 2, "layout": layout});
        let index = with(index, json!({"segments": [segment(0), segment(1)], "ranges": [], "closings": []}));
        fs::write(folder.join("index.json"), index.to_string()).unwrap();
        let output = json!({"type": "hls", "segment_s": 1, "segments": segments, "subtitle_language": "en"});
        server.ok("PUT", &format!("outputs/{name}"), output);
    }
    let before = text(&server, "0.m3u8");
    assert_eq!((names(&before), before.matches(tag).count()), (vec!["aa-0-0.ts", "aa-25-0.ts"], 2));
    assert!(text(&server, "index.m3u8").contains("BANDWIDTH=900,AVERAGE-BANDWIDTH=800,RESOLUTION=320x180"));
    let mp4 = |file: &str| {
        String::from_utf8(server.ok("GET", &format!("outputs/mp4/{file}"), Value::Null).body).unwrap()
    };
    assert!(mp4("0.m3u8").contains("#EXT-X-MAP:URI=\"bb-init-0.mp4\""));
    assert_eq!(["bb-init-0.mp4", "bb-25-0.m4s"].map(mp4), ["init-0.mp4", "25-0.m4s"]);

    server.step(30);
    let server = server.restart(Signal::KILL, &[]);
    let after = text(&server, "0.m3u8");
    assert!(
        after.starts_with(&format!("{before}#EXT-X-DISCONTINUITY\n")) && names(&after).len() == 3,
        "{after}"
    );
    assert_eq!(names(&text(&server, "subtitles.m3u8"))[1], "aa-25-s.vtt");
    assert_eq!(["aa-25-0.ts", "aa-0-s.vtt"].map(|name| text(&server, name)), ["25-0.ts", "0-s.vtt"]);
    // Its sound is now apart from its picture, so only the numbers go on.
    let mp4 = String::from_utf8(server.ok("GET", "outputs/mp4/0.m3u8", Value::Null).body).unwrap();
    assert!(mp4.contains("SEQUENCE:42\n#EXT-X-DISCONTINUITY-SEQUENCE:2\n#EXT-X-DISCONTINUITY\n"), "{mp4}");
}
