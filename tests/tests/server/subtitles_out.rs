use std::fs;
use std::path::Path;

use lamina_tests::media::{command, ffmpeg, probe};
use lamina_tests::network::{Receiver, broadcast_errors};
use lamina_tests::server::{Server, color, file, lossless, with};
use lamina_tests::sync::{frames, time};
use serde_json::{Value, json};

/// The size that pictures are looked at in.
const SIZE: [usize; 2] = [320, 180];

/// Its first frame, the frame after its last, and its text.
type Cue<'a> = (usize, usize, &'a str);

/// A gray clip with a track for each language.
fn film(server: &Server, tracks: &[(&str, &[Cue])]) -> Value {
    let (mut inputs, mut maps) = (String::new(), String::new());
    for (index, (language, cues)) in tracks.iter().enumerate() {
        let stamp = |frame: usize| format!("00:00:{:02},{:03}", frame / 25, frame % 25 * 40);
        let cue = |&(start, end, text)| format!("1\n{} --> {}\n{text}\n\n", stamp(start), stamp(end));
        let path = server.media(&format!("{language}.srt"));
        fs::write(&path, String::from_iter(cues.iter().map(cue))).unwrap();
        inputs += &format!(" -i {}", path.display());
        maps += &format!(" -map {} -metadata:s:s:{index} language={language}", index + 1);
    }
    server.make(
        "film.mkv",
        &format!("-f lavfi -i color=0x404040:64x36:25:9{inputs} -map 0{maps} -c:s copy"),
        &[],
    )
}

/// The luma of each frame that a filter graph gives.
fn pictures(path: &Path, filter: &str) -> Vec<Vec<u8>> {
    let [width, height] = SIZE;
    let graph = format!("{filter}scale={width}:{height},format=gray");
    let arguments =
        format!("-copyts -i {{}} -filter_complex {graph} -an -fps_mode passthrough -f rawvideo -");
    ffmpeg(&arguments, path, &[]).chunks(width * height).map(Vec::from).collect()
}

/// Left, top, right and bottom of what is much brighter than the clip.
fn lit(picture: &[u8]) -> Option<[usize; 4]> {
    let bright = || (0..picture.len()).filter(|&at| picture[at] > 110);
    let (columns, rows) = (|| bright().map(|at| at % SIZE[0]), || bright().map(|at| at / SIZE[0]));
    Some([columns().min()?, rows().min()?, columns().max()?, rows().max()?])
}

fn lit_frames(pictures: &[Vec<u8>]) -> Vec<usize> {
    (0..pictures.len()).filter(|&frame| lit(&pictures[frame]).is_some()).collect()
}

#[track_caller]
fn assert_same_place(found: &[u8], wanted: &[u8], case: &str) {
    let (found, wanted) = (lit(found).unwrap(), lit(wanted).unwrap());
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 5), "{case}: {found:?}, not {wanted:?}");
}

fn record(server: &Server, frames: usize, outputs: &[Value]) {
    let name = |index| format!("outputs/{index}");
    outputs
        .iter()
        .enumerate()
        .for_each(|(index, output)| drop(server.ok("PUT", &name(index), output.clone())));
    server.step(frames);
    (0..outputs.len()).for_each(|index| drop(server.ok("DELETE", &name(index), Value::Null)));
}

fn burnt(name: &str, video: Value) -> Value {
    with(lossless(name), json!({"video": with(json!({"codec": "ffv1", "burn_subtitles": "eng"}), video)}))
}

#[test]
fn subtitles_are_burnt_into_one_output_on_their_own_frames() {
    let server = Server::with_channel();
    let long = "This line is far too long for the width of the picture, so it has to be broken in two";
    let cues = [(2, 4, "Good evening"), (4, 5, "<i>Good evening</i>"), (6, 7, r"{\an7}שלום"), (7, 8, long)];
    server.play(film(&server, &[("fra", &[(0, 9, "Bonsoir")]), ("eng", &cues)]));
    let outputs = [
        burnt("plain.mkv", json!({})),
        lossless("clean.mkv"),
        burnt("anamorphic.mkv", json!({"width": 360, "height": 360, "depth": 10, "chroma": "4:2:2"})),
        burnt("alpha.mkv", json!({"picture": "with_alpha"})),
        burnt("absent.mkv", json!({"burn_subtitles": "deu"})),
    ];
    record(&server, 10, &outputs);
    let shown = |name| pictures(&server.recording(name), "");
    let plain = shown("plain.mkv");
    assert_eq!(lit_frames(&plain), [2, 3, 4, 6, 7]);
    assert_eq!([lit_frames(&shown("clean.mkv")), lit_frames(&shown("absent.mkv"))], [[0; 0]; 2]);
    let places = [2, 6, 7].map(|frame| lit(&plain[frame]).unwrap());
    assert!(
        matches!(
            places,
            [
                [125..135, 157..165, 185..195, 165..172],
                [16..24, 9..16, ..60, _],
                [16..40, 145..153, 280..304, _]
            ]
        ),
        "{places:?}"
    );
    assert!(plain[2] == plain[3] && plain[4] != plain[3], "italics");
    assert!(plain[2].iter().min() < Some(&25), "a box");
    for name in ["anamorphic.mkv", "alpha.mkv"] {
        assert_same_place(&shown(name)[2], &plain[2], name);
    }
}

#[test]
fn burnt_subtitles_are_at_reference_white_in_hdr_and_in_both_fields() {
    let server = Server::start();
    server.channel("25", json!({"format": "576i50"}));
    server.play(film(&server, &[("eng", &[(0, 9, "<b>HELLO █</b>")])]));
    server.ok("PUT", "layers/2", json!({"source": color("#0000ff")}));
    record(&server, 1, &[burnt("pq.mkv", json!({"width": 640, "height": 360, "transfer": "pq"}))]);
    let bytes = ffmpeg("-i {} -an -f rawvideo -", &server.recording("pq.mkv"), &[]);
    let codes = Vec::from_iter(bytes.as_chunks().0.iter().map(|code| u16::from_le_bytes(*code)));
    let (luma, chroma) = codes.split_at(640 * 360);
    for field in 0..2 {
        // 58 % of PQ, with no trace of the blue behind it.
        assert_eq!(luma.chunks(640).skip(field).step_by(2).flatten().max(), Some(&573));
        assert_eq!(chroma[..320 * 180].chunks(320).skip(field).step_by(2).flatten().min(), Some(&512));
    }
}

/// The frame of each page of a track, with how many regions it has.
fn pages(path: &Path, track: usize) -> Vec<(usize, u64)> {
    let arguments = format!("-select_streams s:{track} -show_frames -of json {{}}");
    let found: Value =
        serde_json::from_slice(&command("ffprobe", &arguments, path).output().unwrap().stdout).unwrap();
    let start = time(&frames(path, "v")[0]);
    let page = |page: &Value| {
        let seconds = page["pts"].as_f64().unwrap() / 1e6 - start;
        ((seconds * 25.0).round() as usize, page["num_rects"].as_u64().unwrap())
    };
    found["frames"].as_array().unwrap().iter().map(page).collect()
}

#[test]
fn dvb_subtitles_are_made_of_text_and_of_bitmaps() {
    let (server, receiver) = (Server::with_channel(), Receiver::on(0));
    let french = [(5, 9, "En bas"), (5, 9, r"{\an8}En haut")];
    server.play(film(&server, &[("eng", &[(10, 70, "Good evening")]), ("fra", &french)]));
    let tracks = json!({"subtitles": [{"language": "eng"}, {"language": "fr"}, {"language": "deu"}]});
    let stream = json!({"type": "stream", "url": receiver.url(), "mux_rate": 1_500_000});
    server.ok("PUT", "outputs/live", with(stream, tracks.clone()));
    let tape = with(file("a.ts"), json!({"video": {"key_interval_s": 1, "b_frames": 2}}));
    record(&server, 80, &[with(tape, tracks.clone()), burnt("text.mkv", json!({}))]);
    server.step(15);
    let (sent, live) = (receiver.stream_of(90), server.media("live.ts"));
    server.ok("DELETE", "outputs/live", Value::Null);
    // ISO/IEC 13818-1 asks for a PTS every 700 ms only of video and audio, but this analyzer asks it of every PID.
    let mut errors = broadcast_errors(&sent, 1_500_000);
    errors.retain(|error| !error.contains("exceeds limit 700 ms on PID 0x019"));
    assert_eq!(errors, [""; 0]);
    fs::write(&live, sent).unwrap();
    for path in [&server.recording("a.ts"), &live] {
        let streams = probe(path);
        let declared = [2, 3, 4].map(|index| {
            ["/codec_name", "/id", "/tags/language"]
                .map(|field| streams[index].pointer(field).unwrap().clone())
        });
        assert_eq!(
            declared,
            [
                ["dvb_subtitle", "0x190", "eng"],
                ["dvb_subtitle", "0x191", "fra"],
                ["dvb_subtitle", "0x192", "deu"]
            ]
        );
        // What is up, or that nothing is, is said again on a key frame.
        assert_eq!(pages(path, 0), [(0, 0), (10, 1), (50, 1), (70, 0)]);
        assert_eq!(pages(path, 1), [(0, 0), (5, 2), (9, 0), (50, 0)]);
    }
    let text = &pictures(&server.recording("text.mkv"), "")[20];
    assert_same_place(&pictures(&live, "[0:v][0:s:0]overlay,")[20], text, "decoded");

    fs::copy(server.recording("a.ts"), server.media("a.ts")).unwrap();
    server.play(file("a.ts"));
    let larger = with(file("b.ts"), json!({"video": {"width": 720, "height": 576, "preset": "ultrafast"}}));
    record(&server, 14, &[with(larger, tracks), burnt("bitmap.mkv", json!({}))]);
    let from_bitmaps = pictures(&server.recording("bitmap.mkv"), "");
    assert_eq!(lit_frames(&from_bitmaps), [10, 11, 12, 13]);
    assert_same_place(&from_bitmaps[12], text, "burnt bitmap");
    assert_same_place(
        &pictures(&server.recording("b.ts"), "[0:v][0:s:0]overlay,")[12],
        text,
        "scaled bitmap",
    );
}

fn captions_as_webvtt(path: &Path, options: &str) -> String {
    let arguments =
        format!("{options} -f lavfi -i movie={}[out0+subcc] -map 0:s -f webvtt -", path.display());
    String::from_utf8(ffmpeg(&arguments, path, &[])).unwrap()
}

/// Each caption's first frame, the frame after its last, and its text.
fn captions(path: &Path) -> Vec<(usize, usize, String)> {
    let frame = |stamp: &str| (stamp[3..].parse::<f64>().unwrap() * 25.0).round() as usize;
    let cue = |block: &str| {
        let (times, text) = block.trim().split_once('\n')?;
        let (start, end) = times.split_once(" --> ")?;
        Some((
            frame(start),
            frame(end),
            Vec::from_iter(text.replace(r"\h", "").lines().map(str::trim)).join("|"),
        ))
    };
    captions_as_webvtt(path, "-real_time 0").split("\n\n").filter_map(cue).collect()
}

#[test]
fn subtitles_become_pop_on_captions_in_place_of_a_sources_own() {
    let server = Server::start();
    server.channel("50", json!({}));
    let long = "♪♪ Ça, señor, is a Größe of line that must be broken in two";
    let cues = [(5, 30, "Good <i>evening</i>"), (50, 75, long)];
    let beside = "1\n00:00:02,000 --> 00:00:03,200\nGuten Abend, meine Damen und Herren\n\n\
                  2\n00:00:03,200 --> 00:00:04,400\nDie Nachrichten\n";
    fs::write(server.media("film.deu.srt"), beside).unwrap();
    server.play(film(&server, &[("eng", &cues), ("fra", &[(5, 15, "Bonsoir")])]));
    let captioned =
        |name, language| with(file(name), json!({"video": {"caption_subtitles": language, "rate": 25}}));
    record(
        &server,
        260,
        &[captioned("eng.ts", "eng"), captioned("fra.ts", "fra"), captioned("deu.ts", "deu")],
    );
    // Those of a sidecar are known ahead, and so are on time.
    let found = captions(&server.recording("deu.ts"));
    assert!(matches!(found[..], [(50..=51, 80..=81, _), (80..=81, 110..=112, _)]), "{found:?}");
    assert_eq!([&found[0].2, &found[1].2], ["Guten Abend, meine Damen und|Herren", "Die Nachrichten"]);
    let found = captions(&server.recording("eng.ts"));
    let texts = Vec::from_iter(found.iter().map(|(.., text)| text));
    assert_eq!(texts, ["Good<i> evening</i>", "♪♪ Ça, señor, is a Größe of line|that must be broken in two"]);
    // Each of the clip's own is late by the time that it takes to load, and keeps its length.
    assert!(matches!(found[..], [(15..21, 40..47, _), (88..98, 113..124, _)]), "{found:?}");

    // The first clip has captions and English subtitles, and the second only the captions.
    for name in ["both.ts", "own.ts"] {
        fs::copy(server.recording("fra.ts"), server.media(name)).unwrap();
    }
    fs::copy(server.media("eng.srt"), server.media("both.eng.srt")).unwrap();
    let items = ["both.ts", "own.ts"].map(|name| with(file(name), json!({"duration_s": 1.4})));
    server.play(json!({"type": "playlist", "items": items}));
    record(&server, 150, &[captioned("again.ts", "eng")]);
    // A caption is half loaded when the first clip leaves. Only in this mode does FFmpeg obey the code that erases it.
    let aired = captions_as_webvtt(&server.recording("again.ts"), "-real_time 1");
    let words = aired.lines().skip(1).filter(|line| !line.is_empty() && !line.contains(" --> "));
    assert_eq!(Vec::from_iter(words.map(|line| line.replace(r"\h", ""))), [texts[0], "Bonsoir"]);
    let found = captions(&server.recording("again.ts"));
    assert!((35..=36).contains(&found[0].1), "it is erased as its clip leaves: {found:?}");
}

#[test]
fn subtitles_that_an_output_cannot_carry_are_refused() {
    let server = Server::with_channel();
    let tracks = |languages: &str| json!({"subtitles": Vec::from_iter(languages.split(' ').map(|language| json!({"language": language})))});
    let (ts, nine) = (|| file("a.ts"), "en fr de es it nl sv da fi");
    for (output, words) in [
        (
            with(json!({"type": "stream", "url": "rtmp://127.0.0.1:9/a/b"}), tracks("eng")),
            "video.burn_subtitles",
        ),
        (with(file("a.mp4"), tracks("eng")), "writes no subtitle tracks in MP4"),
        (with(json!({"type": "hls"}), tracks("fre eng fr")), "fra is listed twice"),
        (with(file("a.ts"), tracks("zh-Hans zh-Hant")), "cannot tell regions or scripts apart"),
        (with(ts(), tracks(nine)), "room for 8"),
        (with(with(ts(), tracks("eng")), json!({"ts": {"subtitle_pid": 257}})), "ts.subtitle_pid"),
        (with(with(ts(), tracks("eng fra")), json!({"mux_rate": 600_000})), "subtitles and tables"),
        (with(ts(), json!({"video": {"caption_subtitles": "en", "captions": false}})), "video.captions"),
        (burnt("a.mkv", json!({"caption_subtitles": "en"})), "ffv1 carries no captions"),
    ] {
        server.refuses("PUT", "outputs/out", output, 422, words);
    }
    // As many as the PMT holds.
    let fullest = json!({"scte35": true, "video": {"codec": "hevc"}, "audio": {"tracks": [{"language": "eng"}, {"language": "fra"}]}});
    record(&server, 2, &[with(with(ts(), tracks(&nine[3..])), fullest)]);
    assert_eq!(probe(&server.recording("a.ts")).as_array().unwrap().len(), 12);
}
