use std::fs;
use std::sync::Arc;

use lamina_model::settings::Reading;
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{SourceTime, Span};
use tempfile::TempDir;

use crate::read::subtitles::samples::{changes, make, pgs, teletext};
use crate::{Cut, MediaFile, Segment, probe};

fn open(folder: &TempDir, name: &str) -> MediaFile {
    crate::init().unwrap();
    let mut file = MediaFile::open(&folder.path().join(name), Arc::default()).unwrap();
    file.decode_subtitles();
    file
}

/// What is up on each frame from this one on. Nothing is reported as damaged.
fn frames(folder: &TempDir, name: &str, first: i64) -> Vec<(i64, Vec<ShownSubtitles>)> {
    let cut = Cut { start: SourceTime::at(Span::millis(40 * first)), end: None, picture_rules: true };
    let mut segment = Segment::open(&open(folder, name), &Reading::default(), cut).unwrap();
    let (mut frames, mut all) = (Vec::new(), Vec::new());
    while let Some(piece) = segment.next_piece().unwrap() {
        all.extend(piece.subtitles);
        let (_, up) = all.iter().rfind(|(from, _)| *from <= piece.start + Span::millis(1)).unwrap();
        frames.push(((piece.start.seconds() * 25.0).round() as i64, up.clone()));
    }
    assert_eq!(segment.take_damage(), None);
    frames
}

fn played(folder: &TempDir, name: &str, first: i64) -> String {
    changes(frames(folder, name, first).into_iter())
}

#[test]
fn text_is_exact_from_the_start_and_from_within_a_cue() {
    let folder = TempDir::new().unwrap();
    let cues =
        "1\n00:00:00,400 --> 00:00:04,200\nFish & <i>chips</i>\n\n2\n00:00:05,000 --> 00:00:05,040\nÉté\n";
    fs::write(folder.path().join("a.srt"), cues).unwrap();
    for (name, codec) in [("a.mkv", "srt"), ("b.mkv", "ass"), ("c.mkv", "webvtt"), ("d.mp4", "mov_text")] {
        make(folder.path(), name, 6, &format!("-i a.srt -c:s {codec} -metadata:s:s language=fre"));
        let rest = "fra:Fish &amp; <i>chips</i>, 105 fra:, 125 fra:Été, 126 fra:";
        assert_eq!(played(&folder, name, 0), format!("0 fra:, 10 {rest}"), "{codec}");
        assert_eq!(played(&folder, name, 100), format!("100 {rest}"), "{codec}");
    }
}

#[test]
fn the_full_track_of_each_language_is_played_and_all_are_listed() {
    let folder = TempDir::new().unwrap();
    let tracks = [("eng", "forced"), ("eng", "hearing_impaired"), ("eng", "0"), ("ger", "forced")];
    let (mut inputs, mut options) = (String::new(), "-map 0".to_owned());
    for (index, (language, kind)) in tracks.into_iter().enumerate() {
        let cue = format!("1\n00:00:00,000 --> 00:00:01,000\nTrack {index}\n");
        fs::write(folder.path().join(format!("{index}.srt")), cue).unwrap();
        inputs += &format!("-i {index}.srt ");
        options += &format!(
            " -map {} -metadata:s:s:{index} language={language} -disposition:s:{index} {kind}",
            index + 1
        );
    }
    make(folder.path(), "a.mkv", 1, &format!("{inputs}{options} -c:s srt"));
    assert_eq!(played(&folder, "a.mkv", 0), "0 eng:Track 2|deu:Track 3");
    let facts = probe(&open(&folder, "a.mkv")).unwrap().subtitles;
    let kinds = Vec::from_iter(facts.iter().map(|it| (&*it.codec, it.forced, it.hard_of_hearing)));
    let expected = [(true, false), (false, true), (false, false), (true, false)];
    assert_eq!(kinds, expected.map(|(forced, hard_of_hearing)| ("subrip", forced, hard_of_hearing)));
}

#[test]
fn bitmaps_keep_their_frames_their_place_and_their_color() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sup"), pgs(400, 2400)).unwrap();
    for (name, codec) in [("a.ts", "dvbsub"), ("b.mkv", "dvbsub"), ("c.mkv", "copy"), ("d.mkv", "dvdsub")] {
        make(
            folder.path(),
            name,
            3,
            &format!("-fix_sub_duration -i a.sup -map 0 -map 1 -c:s {codec} -metadata:s:s language=eng"),
        );
        assert_eq!(played(&folder, name, 0), "0 eng:, 10 eng:(8, 2) at (100, 500), 60 eng:", "{name}");
        let within = frames(&folder, name, 55);
        let picture = &within[0].1[0].pictures[0];
        let [red, green, blue, alpha] = picture.palette[usize::from(picture.pixels[15])];
        assert!(picture.screen == (720, 576) && red.min(alpha) > 240 && green.max(blue) < 15, "{picture:?}");
    }
}

#[test]
fn each_teletext_page_has_its_language_and_damage_harms_nothing_else() {
    let folder = TempDir::new().unwrap();
    let pages = [("eng", 1, 0x00), ("eng", 5, 0x87), ("eng", 2, 0x88), ("pol", 2, 0x89)];
    let sent = [
        (10, 0x88, 22, "Good  evening"),
        (12, 0x87, 22, "SIGHS"),
        (20, 0x89, 2, "Cze|^"),
        (60, 0x88, 22, ""),
    ];
    fs::write(folder.path().join("text.ts"), teletext(&pages, &sent)).unwrap();
    let mut bytes =
        make(folder.path(), "a.ts", 3, "-fix_teletext_pts 0 -f mpegts -i text.ts -map 0 -map 1 -c:s copy");
    let rest = "eng:Good evening|pol:Cześć line:0, 60 eng:|pol:Cześć line:0";
    assert_eq!(played(&folder, "a.ts", 0), format!("0 eng:|pol:, 10 eng:Good evening|pol:, 20 {rest}"));
    assert_eq!(played(&folder, "a.ts", 55), format!("55 {rest}"));

    let mut random = fastrand::Rng::with_seed(1);
    for packet in bytes.chunks_mut(188).filter(|packet| (packet[1] & 0x1f, packet[2]) == (1, 1)) {
        random.fill(&mut packet[13..]);
    }
    fs::write(folder.path().join("a.ts"), bytes).unwrap();
    assert_eq!(frames(&folder, "a.ts", 0).len(), 75);
}
