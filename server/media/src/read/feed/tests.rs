//! Feeds whose tracks appear, go and change, from a web server on loopback. No clock is involved.

mod subtitles;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::thread;

use lamina_model::language::Language;
use lamina_model::settings::{Source, parse};
use lamina_model::sound::OtherTrack;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

const FRAME: Span = Span::millis(40);
const H264: &str = "-c:v libx264 -preset veryfast -g 25";
const FMP4: &str = "-hls_segment_type fmp4";

/// Two seconds of a picture of this width and a tone of this pitch. 0 leaves either out.
fn encode(folder: &Path, name: &str, (width, hz): (u32, u32), options: &str) -> Vec<u8> {
    let picture = format!("-f lavfi -i testsrc2={width}x48:25:2");
    let sound = format!("-f lavfi -i sine={hz}:r=48000:d=2");
    let inputs =
        [(width, picture), (hz, sound)].map(|(wanted, input)| if wanted > 0 { input } else { String::new() });
    let arguments = format!("-v error {} {options} -y {name}", inputs.join(" "));
    assert!(
        Command::new("ffmpeg")
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .status()
            .unwrap()
            .success()
    );
    fs::read(folder.join(name)).unwrap()
}

/// The lines of a playlist for them, in segments of a second, after a discontinuity.
fn segments(folder: &Path, name: &str, content: (u32, u32), options: &str) -> String {
    let options = format!("{H264} -hls_time 0.99 -hls_fmp4_init_filename {name}.mp4 {options}");
    after_a_discontinuity(
        &String::from_utf8(encode(folder, &format!("{name}.m3u8"), content, &options)).unwrap(),
    )
}

fn after_a_discontinuity(playlist: &str) -> String {
    let is_of_whole = |line: &str| {
        ["#EXTM3U", "VERSION", "TARGET", "SEQUENCE", "ENDLIST", "PLAYLIST-TYPE"]
            .iter()
            .any(|tag| line.contains(tag))
    };
    playlist
        .lines()
        .filter(|line| !is_of_whole(line))
        .fold("#EXT-X-DISCONTINUITY\n".into(), |all, line| all + line + "\n")
}

fn playlist(sequence: u32, lines: &str) -> Vec<u8> {
    format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:{sequence}\n{lines}").into()
}

fn whole(parts: &[&str]) -> Vec<u8> {
    playlist(0, &(parts.concat() + "#EXT-X-ENDLIST\n"))
}

#[derive(Default)]
struct Played {
    pictures: Vec<(SourceTime, u32)>,
    /// The luma of them all.
    pixels: Vec<u8>,
    /// From time zero on.
    samples: Vec<f32>,
    faults: Vec<String>,
    subtitles: SubtitleQueue,
}

impl Played {
    /// In the middle of each second.
    fn pitches(&self) -> Vec<usize> {
        let pitch = |part: &[f32]| part.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        self.samples
            .chunks(48_000)
            .filter_map(|second| second.get(12_000..36_000))
            .map(|it| (pitch(it) + 25) / 50 * 100)
            .collect()
    }

    /// Those of each two seconds. No frame is missing, and none is out of place.
    #[track_caller]
    fn assert_widths(&self, widths: &[u32]) {
        let first = self.pictures[0].0;
        let expected = (0..).zip(widths.iter().flat_map(|&width| [width; 50]));
        assert_eq!(
            self.pictures,
            Vec::from_iter(expected.map(|(n, width)| (first + FRAME * f64::from(n), width)))
        );
    }
}

/// `/feed` is each of `replies` in turn, and then the last. All else is from the folder.
fn play(folder: &TempDir, replies: &[Vec<u8>], more: Value) -> Played {
    play_track(folder, replies, more, None)
}

/// The same, but with a test for another track, which is asked for only from that second on.
fn play_track(folder: &TempDir, replies: &[Vec<u8>], more: Value, other: Option<(TrackTest, f64)>) -> Played {
    let other_tracks = OtherTracks::default();
    crate::init().unwrap();
    let (web, folder, mut replies) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), folder.path().to_owned(), replies.to_vec());
    let mut source = json!({"type": "stream", "url": format!("http://{}/feed", web.local_addr().unwrap())});
    source.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    thread::spawn(move || {
        let mut hanging = Vec::new();
        for mut client in web.incoming().flatten() {
            let head = Vec::from_iter(
                BufReader::new(&client).lines().map_while(Result::ok).take_while(|it| !it.is_empty()),
            );
            let body = match head[0].split([' ', '/']).nth(2).unwrap() {
                "feed" if replies.len() > 1 => Ok(replies.remove(0)),
                "feed" => Ok(replies[0].clone()),
                "hangs" => {
                    hanging.push(client);
                    fs::write(folder.join("hung"), hanging.len().to_string()).unwrap();
                    continue;
                }
                name => fs::read(folder.join(name)),
            };
            let status = if body.is_ok() { "200 OK" } else { "404 Not Found" };
            let _ = client
                .write_all(&[format!("HTTP/1.0 {status}\r\n\r\n").into(), body.unwrap_or_default()].concat());
        }
    });
    let Ok(Source::Stream(source)) = parse(source) else { panic!("not a stream") };
    let opened = Connection::open(
        (&source.url, &source),
        Some(Span::ZERO),
        (&Decoding::default(), &other_tracks),
        &Arc::default(),
    );
    let ((mut connection, mut decoder), mut played) = (opened.unwrap(), Played::default());
    let mut pixels = Vec::new();
    let mut decode = |packet: Option<&VideoPacket>| {
        let pictures = decoder.decode(packet).unwrap();
        for (_, picture) in &pictures {
            let luma = &picture.frame.planes.as_ref().unwrap().frame;
            pixels.extend(luma.data(0).chunks(luma.stride(0)).flat_map(|row| &row[..luma.width() as usize]));
        }
        Vec::from_iter(pictures.into_iter().map(|(time, picture)| (time, picture.format().width)))
    };
    while let Some(arrival) = connection.read().unwrap() {
        played.pictures.extend(arrival.video.iter().flat_map(|packet| decode(Some(packet))));
        other_tracks
            .set_wanted(other.zip(connection.now).is_some_and(|((_, from_s), now)| now.seconds() >= from_s));
        let is_it = |sound: &&Sound| other.is_none_or(|(is_it, _)| sound.track.is_some_and(is_it));
        for sound in
            arrival.sounds.iter().filter(is_it).filter(|sound| sound.start >= 0 && !sound.samples.is_empty())
        {
            played.samples.resize(sound.start as usize, 0.0);
            played.samples.extend(sound.samples.iter().step_by(sound.speakers.len()));
        }
        played.faults.extend(connection.fault());
    }
    played.pictures.extend(decode(None));
    played.faults.dedup();
    Played { pixels, subtitles: connection.subtitles.clone(), ..played }
}

#[test]
fn a_transport_stream_may_change_its_codecs_and_its_pids() {
    let folder = TempDir::new().unwrap();
    let parts = [
        ((64, 400), "-c:v mpeg2video -c:a mp2".into()),
        ((80, 600), format!("{H264} -c:a aac")),
        ((96, 800), format!("{H264} -c:a ac3 -mpegts_start_pid 400")),
        ((112, 0), format!("{H264} -bf 0 -mpegts_service_id 9 -mpegts_pmt_start_pid 99")),
        ((128, 1000), "-c:v libx265 -x265-params log-level=none -c:a mp2".into()),
    ];
    let bytes = parts.map(|(content, options)| encode(folder.path(), "a.ts", content, &options)).concat();
    let played = play(&folder, &[bytes], json!({}));
    played.assert_widths(&[64, 80, 96, 112, 128]);
    assert_eq!(played.pitches(), [400, 400, 600, 600, 800, 800, 0, 0, 1000, 1000]);
    assert_eq!(played.faults, [""; 0]);
}

#[test]
fn hls_follows_adverts_of_any_kind() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("key"), [7; 16]).unwrap();
    fs::write(folder.path().join("key.txt"), "key\nkey\n").unwrap();
    let parts = [
        segments(folder.path(), "slate", (64, 0), ""),
        segments(folder.path(), "pids", (80, 400), "-hls_segment_options mpegts_start_pid=400"),
        segments(folder.path(), "one", (96, 600), FMP4),
        segments(folder.path(), "other", (112, 800), &format!("{FMP4} -ar 44100 -bf 0"))
            .replace("#EXT-X-DISCONTINUITY\n", ""),
    ];
    let played = play(&folder, &[whole(&parts.each_ref().map(|part| &part[..]))], json!({}));
    played.assert_widths(&[64, 80, 96, 112]);
    assert_eq!(played.pitches(), [0, 0, 400, 400, 600, 600, 800, 800]);

    let encrypted = segments(folder.path(), "secret", (64, 400), "-hls_key_info_file key.txt");
    let played = play(&folder, &[whole(&[&encrypted, "#EXT-X-KEY:METHOD=NONE\n", &parts[1]])], json!({}));
    played.assert_widths(&[64, 80]);
}

/// Shaka Packager's playlist of one track of this file, in the container of this extension, under SAMPLE-AES.
fn under_sample_aes(folder: &Path, file: &str, track: &str, extension: &str) -> String {
    let (name, key) = (format!("{file}-{track}"), Vec::from_iter(file.bytes().cycle().take(16)));
    fs::write(folder.join(format!("{file}.key")), &key).unwrap();
    let (key, init) = (
        String::from_iter(key.iter().map(|byte| format!("{byte:02x}"))),
        format!(",init_segment={name}.mp4"),
    );
    let arguments = format!(
        "in={file},stream={track},segment_template={name}$Number$.{extension},playlist_name={name}.m3u8{} --quiet \
         --segment_duration 1 --clear_lead 0 --protection_scheme cbcs --enable_raw_key_encryption --keys key_id={key}:key={key} \
         --hls_key_uri {file}.key --hls_master_playlist_output all.m3u8",
        if extension == "m4s" { &init } else { "" }
    );
    let packager = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../node_modules/shaka-packager/index.js");
    Command::new("node")
        .arg(packager)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    let lines = after_a_discontinuity(&fs::read_to_string(folder.join(format!("{name}.m3u8"))).unwrap());
    assert!(lines.contains("METHOD=SAMPLE-AES"), "{lines}");
    lines
}

#[test]
fn hls_under_sample_aes_is_as_it_was_in_the_clear_through_any_change() {
    let folder = TempDir::new().unwrap();
    let parts = [
        ((64, 400), "aac", ["ts", "aac"]),
        ((80, 600), "ac3 -ar 44100", ["ts", "ts"]),
        ((96, 800), "eac3", ["ts", "ec3"]),
        ((112, 1000), "aac", ["m4s", "m4s"]),
    ];
    let [mut clear, mut picture, mut sound] = [(); 3].map(|()| String::new());
    for (content, codec, [of_picture, of_sound]) in parts {
        let file = format!("{}.mp4", content.0);
        encode(
            folder.path(),
            &file,
            content,
            &format!("{H264} -bf 0 -qp 1 -x264-params cabac=0 -c:a {codec} -movflags faststart"),
        );
        clear += &format!("#EXT-X-DISCONTINUITY\n#EXTINF:2,\n{file}\n");
        picture += &under_sample_aes(folder.path(), &file, "video", of_picture);
        sound += &under_sample_aes(folder.path(), &file, "audio", of_sound);
    }
    let [clear, picture, sound] =
        [clear, picture, sound].map(|lines| play(&folder, &[whole(&[&lines])], json!({})));
    picture.assert_widths(&[64, 80, 96, 112]);
    assert!(picture.pixels == clear.pixels);
    assert_eq!(sound.pitches()[..8], [400, 400, 600, 600, 800, 800, 1000, 1000]);
}

#[test]
fn hls_goes_on_when_its_sequence_starts_again_but_not_from_a_stale_playlist() {
    let folder = TempDir::new().unwrap();
    let [before, after] =
        [("before", 64), ("after", 80)].map(|(name, width)| segments(folder.path(), name, (width, 400), ""));
    let (stale, after) =
        (before.split_inclusive(".ts\n").next().unwrap(), after.replace("#EXT-X-DISCONTINUITY\n", ""));
    let replies = [playlist(500, &before), playlist(500, stale), playlist(0, ""), whole(&[&after])];
    play(&folder, &replies, json!({})).assert_widths(&[64, 80]);
}

#[test]
fn hls_passes_over_a_segment_that_is_missing_or_is_a_web_page() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("page"), "<html>").unwrap();
    let [before, after] =
        [("before", 64), ("after", 80)].map(|(name, width)| segments(folder.path(), name, (width, 400), ""));
    play(&folder, &[whole(&[&before, "#EXTINF:1,\ngone\n#EXTINF:1,\npage\n", &after])], json!({}))
        .assert_widths(&[64, 80]);
}

#[test]
fn hls_takes_the_default_sound_and_others_when_wanted_and_keeps_them_with_the_picture() {
    let folder = TempDir::new().unwrap();
    for (name, [first, second]) in [
        ("v", [(64, 0), (80, 0)]),
        ("ad", [(0, 200); 2]),
        ("de", [(0, 400); 2]),
        ("en", [(0, 600), (0, 800)]),
    ] {
        let parts = [(1, first), (2, second)]
            .map(|(n, content)| segments(folder.path(), &format!("{name}{n}"), content, FMP4));
        fs::write(folder.path().join(name), whole(&[&parts[0], &parts[1]])).unwrap();
    }
    let sound = |name, more| {
        format!("#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID=\"a\",NAME=\"{name}\",URI=\"{name}\",{more}\n")
    };
    let master = [
        "#EXTM3U\n".into(),
        sound("ad", "LANGUAGE=\"de\",CHARACTERISTICS=\"public.accessibility.describes-video\""),
        sound("de", "LANGUAGE=\"de-AT\""),
        sound("en", "LANGUAGE=\"en\",DEFAULT=YES"),
        "#EXT-X-STREAM-INF:BANDWIDTH=9,RESOLUTION=32x24,AUDIO=\"a\"\nsmall\n".into(),
        "#EXT-X-STREAM-INF:BANDWIDTH=5,RESOLUTION=64x48,AUDIO=\"a\"\nv\n".into(),
    ];
    let master = [master.concat().into_bytes()];
    let played = play(&folder, &master, json!({}));
    played.assert_widths(&[64, 80]);
    assert_eq!(played.pitches(), [600, 600, 800, 800]);
    assert_eq!(play(&folder, &master, json!({"audio_track": "de"})).pitches(), [400; 4]);

    let german = |track: OtherTrack| track.language == Language::of("ger") && !track.is_description;
    assert_eq!(play_track(&folder, &master, json!({}), Some((german, 0.0))).pitches(), [400; 4]);
    // The description's playlist is gone, which costs the others nothing.
    fs::remove_file(folder.path().join("ad")).unwrap();
    let played = play_track(&folder, &master, json!({}), Some((german, 1.2)));
    played.assert_widths(&[64, 80]);
    assert_eq!((played.pitches(), played.faults), (vec![0, 400, 400, 400], vec![]));

    // Nor is a segment of it that never comes waited for until its request gives up, and is made again.
    fs::write(
        folder.path().join("ad"),
        "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nhangs\n#EXT-X-ENDLIST",
    )
    .unwrap();
    assert_eq!(play_track(&folder, &master, json!({}), Some((german, 0.0))).pitches(), [400; 4]);
    assert_eq!(fs::read_to_string(folder.path().join("hung")).unwrap(), "1");
}

#[test]
fn hls_places_sound_without_a_container_by_its_tag() {
    let folder = TempDir::new().unwrap();
    // The picture starts at 1.4 s, and so the sound a second into it.
    let tag = [
        &b"ID3\x04\0\0\0\0\0\x3fPRIV\0\0\0\x35\0\0com.apple.streaming.transportStreamTimestamp\0"[..],
        &216_000u64.to_be_bytes(),
    ];
    let sound = encode(folder.path(), "a.aac", (0, 400), "");
    fs::write(folder.path().join("a.aac"), [tag.concat(), sound].concat()).unwrap();
    fs::write(folder.path().join("a"), whole(&["#EXTINF:2,\na.aac\n"])).unwrap();
    fs::write(folder.path().join("v"), whole(&[&segments(folder.path(), "v", (64, 0), "-bf 0")])).unwrap();
    let master = "#EXTM3U\n#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID=\"a\",NAME=\"a\",URI=\"a\"\n#EXT-X-STREAM-INF:BANDWIDTH=1,AUDIO=\"a\"\nv\n";
    assert_eq!(play(&folder, &[master.into()], json!({})).pitches(), [0, 400, 400]);
}

/// With its timestamps later by this much.
fn flv_tags(flv: &[u8], later_ms: u32) -> Vec<u8> {
    let (mut tags, mut at) = (flv[13..].to_vec(), 0);
    while at < tags.len() {
        let [size, ms] = [1, 4].map(|field| {
            u32::from_be_bytes([0, tags[at + field], tags[at + field + 1], tags[at + field + 2]])
        });
        tags[at + 4..at + 7].copy_from_slice(&(ms + later_ms).to_be_bytes()[1..]);
        at += size as usize + 15;
    }
    tags
}

#[test]
fn flv_tracks_may_begin_late_and_change() {
    let folder = TempDir::new().unwrap();
    let h264 = format!("{H264} -bf 0 -c:a aac");
    let [picture, sound, both, old] =
        [((64, 0), &h264[..]), ((0, 400), &h264), ((80, 600), &h264), ((96, 800), "-c:v flv1 -c:a mp3")]
            .map(|(content, options)| encode(folder.path(), "a.flv", content, options));
    for (first, widths, pitch) in [(picture, &[64, 80, 96][..], 0), (sound, &[80, 96], 400)] {
        let played =
            play(&folder, &[[first, flv_tags(&both, 2000), flv_tags(&old, 4000)].concat()], json!({}));
        assert!(
            played.pictures.iter().map(|(_, width)| *width).eq(widths.iter().flat_map(|&width| [width; 50]))
        );
        assert_eq!(played.pitches(), [pitch, pitch, 600, 600, 800, 800]);
    }
}

#[test]
fn enhanced_flv_brings_hevc_and_av1() {
    let folder = TempDir::new().unwrap();
    for (name, record, options) in [
        ("hvc1", "hvcC", "-c:v libx265 -x265-params log-level=none"),
        ("av01", "av1C", "-c:v libaom-av1 -cpu-used 8"),
    ] {
        let mp4 = encode(folder.path(), "a.mp4", (64, 0), options);
        let listing =
            ["-v", "error", "-show_entries", "packet=pts_time,size,pos,flags", "-of", "csv=p=0", "a.mp4"];
        let packets = Command::new("ffprobe").args(listing).current_dir(&folder).output().unwrap().stdout;
        let at = mp4.windows(4).position(|it| it == record.as_bytes()).unwrap();
        let length = u32::from_be_bytes(mp4[at - 4..at].try_into().unwrap()) as usize;
        let mut flv = b"FLV\x01\x01\0\0\0\x09\0\0\0\0".to_vec();
        let mut tag = |ms: u32, first: u8, rest: &[u8]| {
            let [size, ms] = [rest.len() as u32 + 5, ms].map(u32::to_be_bytes);
            flv.extend(
                [&[9], &size[1..], &ms[1..], &[0, 0, 0, 0, first], name.as_bytes(), rest, &[0; 4]].concat(),
            );
        };
        tag(0, 0x90, &mp4[at + 4..at - 4 + length]);
        for (ms, line) in (0..).step_by(40).zip(String::from_utf8(packets).unwrap().split_whitespace()) {
            let [time, size, position] =
                [0, 1, 2].map(|n| line.split(',').nth(n).unwrap().parse::<f64>().unwrap());
            let delay = ((time * 1e3).round() as u32 + 80 - ms).to_be_bytes();
            let frame =
                [&delay[if name == "hvc1" { 1 } else { 4 }..], &mp4[position as usize..][..size as usize]]
                    .concat();
            tag(ms, if line.contains('K') { 0x91 } else { 0xa1 }, &frame);
        }
        play(&folder, &[flv], json!({})).assert_widths(&[64]);
    }
}

#[test]
fn a_track_that_stops_is_named() {
    let folder = TempDir::new().unwrap();
    for (dropped, fault) in
        [("v", "sound comes, but no picture"), ("a", "it has a sound track, but no sound comes")]
    {
        let options =
            format!("-vf loop=1:50 -af aloop=1:96000 {H264} -bsf:{dropped} noise=amount=0:drop=gt(n\\,20)");
        let bytes = encode(folder.path(), "a.ts", (64, 400), &options);
        assert_eq!(play(&folder, &[bytes], json!({})).faults, [fault]);
    }
}

type TrackTest = fn(OtherTrack) -> bool;
