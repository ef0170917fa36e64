//! A file's sound tracks and channels.

use std::fs;

use lamina_tests::media::{TONE, assert_near, level_db, pitch_hz, sound};
use lamina_tests::server::{Server, file, lossless, with};
use serde_json::{Value, json};

/// Tones of 100 Hz, 200 Hz and so on, as separate mono inputs.
fn tones(count: usize) -> String {
    let inputs = (1..=count).map(|n| format!("-f lavfi -i aevalsrc=0.1*sin(2*PI*{n}00*t):s=48000:d=2 "));
    inputs.chain((0..count).map(|n| format!("-map {n} "))).collect()
}

fn pitches<const CHANNELS: usize>(server: &Server) -> [f32; CHANNELS] {
    sound::<CHANNELS>(&server.record(25)).map(|samples| (pitch_hz(&samples) / 100.0).round())
}

#[test]
fn any_rate_and_layout_is_heard_at_its_level() {
    let server = Server::with_channel();
    for (name, tone, levels) in [
        ("mono.wav", format!("{TONE}:c=mono:s=8000"), [-20.0, -20.0]),
        ("cd.flac", format!("{TONE}|0:c=stereo:s=44100"), [-20.0, -120.0]),
        ("center.ac3", format!("0|0|{TONE}|0|0|0:c=5.1:s=48000"), [-23.0, -23.0]),
        ("rear.wav", format!("0|0|0|{TONE}|0|{TONE}:c=5.1:s=96000"), [-120.0, -23.0]),
    ] {
        server.play(server.make(name, &format!("-f lavfi -i aevalsrc={tone}:d=1"), &[]));
        assert_near(sound::<2>(&server.record(20)).map(|side| level_db(&side[4800..])), levels, 0.1, name);
    }
}

#[test]
fn rate_and_layout_may_change_in_mid_stream() {
    let server = Server::with_channel();
    let mut joined = Vec::new();
    for (tone, offset_s) in [(format!("{TONE}:c=stereo:s=48000"), 0), (format!("{TONE}:c=mono:s=32000"), 1)] {
        server.make(
            "part.ts",
            &format!("-f lavfi -i aevalsrc={tone}:d=1 -c:a aac -output_ts_offset {}", 10 + offset_s),
            &[],
        );
        joined.extend(fs::read(server.media("part.ts")).unwrap());
    }
    fs::write(server.media("joined.ts"), joined).unwrap();
    server.play(file("joined.ts"));
    let [_, right] = sound(&server.record(50));
    for part in [&right[9600..38_400], &right[57_600..86_400]] {
        assert_near([pitch_hz(part) / 100.0, level_db(part)], [10.0, -20.0], 0.3, "tone");
    }
}

#[test]
fn mono_tracks_go_in_order_and_a_layer_can_map_them() {
    let server = Server::with_channel();
    let source = server.make("a.mov", &format!("{} -c:a pcm_s16le", tones(4)), &[]);
    server.play(source.clone());
    assert_eq!(pitches(&server), [1.0, 2.0]);
    server.ok("PATCH", "layers/1", json!({"audio_map": [3, 2]}));
    assert_eq!(pitches(&server), [4.0, 3.0]);

    server.channel("25", json!({"audio_channels": 16}));
    server.play(source.clone());
    let mut map = vec![None; 16];
    map[15] = Some(1);
    server.ok("PUT", "layers/2", json!({"source": source, "audio_map": map}));
    assert_eq!(pitches(&server), [1., 2., 3., 4., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 2.]);
    server.refuses("PUT", "outputs/tape", json!({"type": "file", "path": "a.mp4"}), 422, "choose them");
}

#[test]
fn a_track_is_chosen_by_index_or_language() {
    let server = Server::with_channel();
    let languages = "-metadata:s:0 language=eng -metadata:s:1 language=fra -metadata:s:2 language=spa";
    let source = server.make("a.mkv", &format!("{} {languages} -c:a flac", tones(3)), &[]);
    for (track, pitch) in [(json!(null), 1.0), (json!(2), 3.0), (json!("FRE"), 2.0)] {
        server.play(with(source.clone(), json!({"audio_track": track})));
        assert_eq!(pitches(&server), [pitch; 2]);
    }
    server.refuses(
        "PUT",
        "layers/1",
        json!({"source": with(source, json!({"audio_track": "deu"}))}),
        422,
        "1 (fra)",
    );
}

#[test]
fn cover_art_is_not_video_and_the_longer_stream_sets_the_length() {
    let server = Server::with_channel();
    let inputs =
        format!("-f lavfi -i color=red:s=64x36:d=0.04 -f lavfi -i aevalsrc={TONE}:s=48000:d=1 -map 0 -map 1");
    for (name, encoding, alpha) in
        [("a.mp3", "-c:v png -disposition:v attached_pic", 0.0), ("a.mp4", "", 1.0)]
    {
        server.play(server.make(name, &format!("{inputs} {encoding}"), &[]));
        let tape = server.record(25);
        assert_near([level_db(&sound::<2>(&tape)[0][43_200..])], [-20.0], 0.6, name);
        assert_eq!((server.mix()[0][3], &server.status("layers/1")["state"]), (alpha, &json!("playing")));
        server.step(1);
        assert_eq!(server.status("layers/1")["state"], "ended", "{name}");
    }
}

#[test]
fn no_cut_in_a_playlist_or_a_schedule_clicks() {
    let server = Server::start();
    server.channel("30000/1001", json!({"epoch": "2027-03-04T18:00:00Z"}));
    // It moves 0.0065 a sample at most, and is silent only at its own start and end.
    let hum = |name, seconds| {
        server.make(name, &format!("-f lavfi -i aevalsrc=0.5*sin(2*PI*100*t):s=48000:d={seconds}"), &[])
    };
    let (long, short) = (hum("long.wav", 9.0), hum("short.wav", 0.1));
    let lasting = |duration_s: f64| with(long.clone(), json!({"duration_s": duration_s}));
    let list = json!({"type": "playlist", "items": [lasting(0.1025), short, lasting(0.0575)]});
    let breaks =
        json!([{"at_s": 0.1025, "items": [short]}, {"at_s": 0.2075, "duration_s": 0.1025, "items": [long]}]);
    let events = json!([
        {"source": long, "breaks": breaks, "duration_s": 0.3025},
        {"source": list},
        {"source": with(long.clone(), json!({"in_s": 0.0025}))},
        {"start": "2027-03-04T18:00:01.1Z", "source": long},
        {"source": long}, {"source": long}
    ]);
    server.ok("PUT", "schedule", json!({"events": events}));
    server.ok("PUT", "outputs/tape", lossless("tape.mkv"));
    server.step(40);
    for (action, body) in [
        ("take", json!({})),
        ("override", json!({"source": long})),
        ("rejoin", json!({})),
        ("skip", json!({})),
    ] {
        server.ok("POST", &format!("schedule/{action}"), body);
        server.step(4);
    }
    server.ok("DELETE", "schedule", Value::Null);
    server.play(list);
    server.step(12);
    server.play(with(long, json!({"in_s": 0.0025, "out_s": 0.1075})));
    server.step(6);
    server.ok("DELETE", "outputs/tape", Value::Null);
    let [left, _] = sound(&server.recording("tape.mkv"));
    let click = left.windows(2).position(|pair| (pair[1] - pair[0]).abs() > 0.02);
    assert_eq!(click, None);
    assert!(left[..48_000].chunks(2400).all(|part| level_db(part) > -9.0));
}
