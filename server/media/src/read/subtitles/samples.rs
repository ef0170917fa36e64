//! Files with subtitles, for tests. FFmpeg makes them, from text or from the simplest teletext and PGS.

use std::fs;
use std::path::Path;
use std::process::Command;

use crc::{CRC_32_MPEG_2, Crc};
use lamina_model::subtitles::ShownSubtitles;

/// With a picture of so many seconds as its first input.
pub fn make(folder: &Path, name: &str, seconds: u32, arguments: &str) -> Vec<u8> {
    let arguments = format!("-v error -f lavfi -i color=gray:64x48:25:{seconds} {arguments} -g 25 -y {name}");
    let mut ffmpeg = Command::new("ffmpeg");
    assert!(ffmpeg.args(arguments.split_whitespace()).current_dir(folder).status().unwrap().success());
    fs::read(folder.join(name)).unwrap()
}

/// Each language with its words, or with where its pictures are.
pub fn in_words(tracks: &[ShownSubtitles]) -> String {
    let track = |track: &ShownSubtitles| {
        let cues = track.cues.iter().map(|cue| format!("{} {}", cue.text, cue.settings).trim().to_owned());
        let pictures = track.pictures.iter().map(|it| format!("{:?} at {:?}", it.size, it.position));
        let language = track.language.as_ref().map_or("und", |language| language.code());
        format!("{language}:{}", Vec::from_iter(cues.chain(pictures)).join("+"))
    };
    Vec::from_iter(tracks.iter().map(track)).join("|")
}

/// Each frame on which they change.
pub fn changes(frames: impl Iterator<Item = (i64, Vec<ShownSubtitles>)>) -> String {
    let mut all = Vec::from_iter(frames.map(|(number, tracks)| (number, in_words(&tracks))));
    all.dedup_by(|next, first| next.1 == first.1);
    Vec::from_iter(all.iter().map(|(number, words)| format!("{number} {words}"))).join(", ")
}

/// A red box of 8 by 2 at (100, 500) on a screen of 720 by 576, from one time to another in ms.
pub fn pgs(start_ms: u32, end_ms: u32) -> Vec<u8> {
    let segment = |ms: u32, kind: u8, body: &[u8]| {
        [&b"PG"[..], &(ms * 90).to_be_bytes(), &[0, 0, 0, 0, kind, 0, body.len() as u8], body].concat()
    };
    let composition = |objects: u8| [2, 208, 2, 64, 0x10, 0, 0, 0x80, 0, 0, objects];
    let clear = |ms| [segment(ms, 0x16, &composition(0)), segment(ms, 0x80, &[])].concat();
    [
        clear(0),
        segment(start_ms, 0x16, &[&composition(1)[..], &[0, 0, 0, 0, 0, 100, 1, 244]].concat()),
        segment(start_ms, 0x14, &[0, 0, 1, 81, 240, 90, 255]),
        segment(start_ms, 0x15, &[0, 0, 0, 0xc0, 0, 0, 14, 0, 8, 0, 2, 0, 0x88, 1, 0, 0, 0, 0x88, 1, 0, 0]),
        segment(start_ms, 0x80, &[]),
        clear(end_ms),
    ]
    .concat()
}

/// A transport stream of teletext alone. Each of `pages` has its language, its type and its number in magazine 8.
/// Each of `sent` has its frame, its page, its row and its text.
pub fn teletext(pages: &[(&str, u8, u8)], sent: &[(u64, u8, u8, &str)]) -> Vec<u8> {
    let packet = |pid: u16, count: usize, payload: &[u8]| {
        let mut bytes =
            [&[0x47, 0x40 | (pid >> 8) as u8, pid as u8, 0x10 | count as u8 & 15], payload].concat();
        bytes.resize(188, 0xff);
        bytes
    };
    let section = |table: u8, body: &[u8]| {
        let bytes = [&[table, 0xb0, body.len() as u8 + 9, 0, 1, 0xc1, 0, 0], body].concat();
        [&[0][..], &bytes, &Crc::<u32>::new(&CRC_32_MPEG_2).checksum(&bytes).to_be_bytes()].concat()
    };
    let entries =
        pages.iter().flat_map(|(language, kind, page)| [language.as_bytes(), &[kind << 3, *page]].concat());
    let length = 5 * pages.len() as u8;
    let program =
        [0xff, 0xff, 0xf0, 0, 6, 0xe1, 0, 0xf0, length + 2, 0x56, length].into_iter().chain(entries);
    let mut bytes = packet(0, 0, &section(0, &[0, 1, 0xf0, 0]));
    bytes.extend(packet(0x1000, 0, &section(2, &Vec::from_iter(program))));
    // FFmpeg counts from the first packet, so one is sent on frame 0.
    for (count, &(frame, page, row, text)) in [(0, 0x99, 22, "")].iter().chain(sent).enumerate() {
        let ticks = 90_000 + frame * 3600;
        let pts =
            [0x21, (ticks >> 22) as u8, (ticks >> 14) as u8 | 1, (ticks >> 7) as u8, (ticks << 1) as u8 | 1];
        let mut pes = [&[0, 0, 1, 0xbd, 0, 178, 0x84, 0x80, 0x24][..], &pts, &[0xff; 31], &[0x10]].concat();
        // It erases the page, and marks it as a subtitle without a header row. The next header ends it.
        let header = |page: u8| [page & 15, page >> 4, 0, 8, 0, 8, 1, 0];
        pes.extend(teletext_row(0, &header(page), ""));
        pes.extend(teletext_row(
            row,
            &[],
            &if text.is_empty() { String::new() } else { format!("\x0b\x0b{text}\x0a\x0a") },
        ));
        pes.extend(teletext_row(0, &header(0xff), ""));
        bytes.extend(packet(0x100, count, &pes));
    }
    bytes
}

fn teletext_row(row: u8, nibbles: &[u8], text: &str) -> Vec<u8> {
    const HAMMING: [u8; 16] =
        [0x15, 0x02, 0x49, 0x5e, 0x64, 0x73, 0x38, 0x2f, 0xd0, 0xc7, 0x8c, 0x9b, 0xa1, 0xb6, 0xfd, 0xea];
    let coded = [(row & 1) << 3, row >> 1].into_iter().chain(nibbles.iter().copied());
    let letters =
        text.bytes().chain([b' '; 40]).map(|it| it | u8::from(it.count_ones().is_multiple_of(2)) << 7);
    let line = coded.map(|nibble| HAMMING[usize::from(nibble)]).chain(letters).take(42).map(u8::reverse_bits);
    [0x03, 0x2c, 0xe7, 0xe4].into_iter().chain(line).collect()
}
