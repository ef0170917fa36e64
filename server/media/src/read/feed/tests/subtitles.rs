use std::time::Instant;

use super::*;
use crate::read::subtitles::samples::{changes, in_words, make, pgs, teletext};

fn shown(played: &Played) -> String {
    let at = |&(time, _): &(SourceTime, u32)| played.subtitles.shown_at(time + Span::millis(1));
    changes((0..).zip(played.pictures.iter().map(at)))
}

#[test]
fn subtitle_tracks_may_appear_change_and_go() {
    let folder = TempDir::new().unwrap();
    let with_pages = |pages: &[(&str, u8, u8)], sent: &[(u64, u8, u8, &str)]| {
        fs::write(folder.path().join("text.ts"), teletext(pages, sent)).unwrap();
        make(folder.path(), "a.ts", 2, "-fix_teletext_pts 0 -f mpegts -i text.ts -map 0 -map 1 -c:s copy")
    };
    fs::write(folder.path().join("a.sup"), pgs(400, 800)).unwrap();
    let dvb =
        "-fix_sub_duration -i a.sup -map 0 -map 1 -c:s dvbsub -metadata:s:s language=ger -streamid 1:300";
    let plain = make(folder.path(), "a.ts", 2, "");
    let parts = [
        plain.clone(),
        with_pages(&[("eng", 2, 0x88)], &[(10, 0x88, 22, "One"), (20, 0x88, 22, "")]),
        with_pages(&[("eng", 2, 0x88), ("fra", 2, 0x89)], &[(10, 0x89, 22, "Deux")]),
        make(folder.path(), "a.ts", 2, dvb),
        plain,
    ];
    let played = play(&folder, &[parts.concat()], json!({}));
    played.assert_widths(&[64; 5]);
    // The tables that begin a part come while the last pictures of the part before are still being read.
    let expected = [(45, ""), (55, "eng:"), (59, "eng:"), (60, "eng:One"), (69, "eng:One"), (70, "eng:")]
        .into_iter()
        .chain([(109, "eng:|fra:"), (110, "eng:|fra:Deux"), (159, "deu:"), (160, "deu:(8, 2) at (100, 500)")])
        .chain([(170, "deu:"), (205, "")]);
    for (frame, words) in expected {
        let tracks = played.subtitles.shown_at(played.pictures[frame].0 + Span::millis(1));
        assert_eq!(in_words(&tracks), words, "{frame} of {}", shown(&played));
    }
}

#[test]
fn webvtt_renditions_follow_the_picture_over_a_discontinuity() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    // Each part's first picture is stamped 1.4 s.
    let parts = ["a", "b"].map(|name| segments(folder.path(), name, (64, 0), "-bf 0"));
    write("picture.m3u8", &whole(&[&parts[0], &parts[1]]));
    write(
        "a.vtt",
        b"WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:126000,LOCAL:00:00:00.000\n\n00:00.400 --> 00:00.800\nOne\n",
    );
    write("b.vtt", b"WEBVTT\r\nX-TIMESTAMP-MAP=LOCAL:01:00:00.000,MPEGTS:126000\r\n\r\n01:00:01.000 --> 01:00:01.200\r\nTwo\r\n");
    write("none.vtt", b"WEBVTT\n");
    let [first, second] = ["a", "b"].map(|name| format!("#EXT-X-DISCONTINUITY\n#EXTINF:1.5,\n{name}.vtt\n"));
    write("en.m3u8", &whole(&[&first, "#EXTINF:0.5,\nnone.vtt\n", &second]));
    let rendition = |language, more| {
        format!("#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID=\"t\",NAME=\"a\",LANGUAGE=\"{language}\",{more}\n")
    };
    let master = [
        "#EXTM3U\n".into(),
        rendition("en", "FORCED=YES,URI=\"missing\""),
        rendition("en", "URI=\"en.m3u8\""),
        rendition("fr", "URI=\"hangs\""),
        "#EXT-X-STREAM-INF:BANDWIDTH=1,SUBTITLES=\"t\"\npicture.m3u8\n".into(),
    ];
    let played = play(&folder, &[master.concat().into()], json!({}));
    played.assert_widths(&[64; 2]);
    let deadline = Instant::now() + Duration::from_secs(5);
    while !shown(&played).contains("Two") && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(shown(&played), "0 eng:|fra:, 10 eng:One|fra:, 20 eng:|fra:, 75 eng:Two|fra:, 80 eng:|fra:");
}
