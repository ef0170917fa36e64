//! WebVTT in fragmented MP4, by ISO/IEC 14496-30. FFmpeg's muxer cannot write it.

use lamina_model::captions::Cue;
use lamina_model::language::Language;

pub(super) const TIMESCALE: u32 = 90_000;
const TRACK: u32 = 1;
const ONE: u32 = 0x1_0000;
const IDENTITY: [u32; 9] = [ONE, 0, 0, 0, ONE, 0, 0, 0, 0x4000_0000];

pub(super) struct Sample<'a> {
    pub duration: u32,
    pub cues: Vec<&'a Cue>,
}

fn boxed(kind: &[u8; 4], contents: &[&[u8]]) -> Vec<u8> {
    let contents = contents.concat();
    [&(contents.len() as u32 + 8).to_be_bytes()[..], kind, &contents].concat()
}

/// In most boxes the first is the version and the flags.
fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub(super) fn header(language: Option<Language>) -> Vec<u8> {
    let code = language.as_ref().map_or("und", Language::code);
    let language = code.bytes().fold(0, |packed, letter| packed << 5 | u32::from(letter & 31));
    let entry = boxed(b"wvtt", &[&words(&[0, 1]), &boxed(b"vttC", &[b"WEBVTT"])]);
    let empty = |kind, fields: usize| boxed(kind, &[&words(&vec![0; fields])]);
    let tables = [empty(b"stts", 2), empty(b"stsc", 2), empty(b"stsz", 3), empty(b"stco", 2)].concat();
    let stbl = boxed(b"stbl", &[&boxed(b"stsd", &[&words(&[0, 1]), &entry]), &tables]);
    let dinf = boxed(b"dinf", &[&boxed(b"dref", &[&words(&[0, 1]), &boxed(b"url ", &[&words(&[1])])])]);
    let mdhd = boxed(b"mdhd", &[&words(&[0, 0, 0, TIMESCALE, 0, language << 16])]);
    let hdlr = boxed(b"hdlr", &[&words(&[0, 0]), b"text", &words(&[0, 0, 0]), b"\0"]);
    let mdia = boxed(b"mdia", &[&mdhd, &hdlr, &boxed(b"minf", &[&empty(b"nmhd", 1), &dinf, &stbl])]);
    let tkhd = boxed(b"tkhd", &[&words(&[7, 0, 0, TRACK, 0, 0, 0, 0, 0, 0]), &words(&IDENTITY), &[0; 8]]);
    let times = words(&[0, 0, 0, TIMESCALE, 0, ONE, 0x100 << 16, 0, 0]);
    let mvhd = boxed(b"mvhd", &[&times, &words(&IDENTITY), &[0; 24], &words(&[TRACK + 1])]);
    let mvex = boxed(b"mvex", &[&boxed(b"trex", &[&words(&[0, TRACK, 1, 0, 0, 0])])]);
    let moov = boxed(b"moov", &[&mvhd, &boxed(b"trak", &[&tkhd, &mdia]), &mvex]);
    [boxed(b"ftyp", &[b"iso6", &[0; 4], b"iso6cmfccwvt"]), moov].concat()
}

/// Its samples follow each other from `start` on.
pub(super) fn fragment(number: u32, start: u64, samples: &[Sample]) -> Vec<u8> {
    const BASE_IS_MOOF: u32 = 0x2_0000;
    const HAS_OFFSET_DURATIONS_AND_SIZES: u32 = 0x301;
    const VERSION_1: u32 = 1 << 24;
    let data = Vec::from_iter(samples.iter().map(sample_data));
    let table = samples.iter().zip(&data).flat_map(|(sample, data)| [sample.duration, data.len() as u32]);
    let table = words(&Vec::from_iter(table));
    let moof = |offset: usize| {
        let head = words(&[HAS_OFFSET_DURATIONS_AND_SIZES, samples.len() as u32, offset as u32]);
        let tfhd = boxed(b"tfhd", &[&words(&[BASE_IS_MOOF, TRACK])]);
        let tfdt = boxed(b"tfdt", &[&words(&[VERSION_1]), &start.to_be_bytes()]);
        let traf = boxed(b"traf", &[&tfhd, &tfdt, &boxed(b"trun", &[&head, &table])]);
        boxed(b"moof", &[&boxed(b"mfhd", &[&words(&[0, number])]), &traf])
    };
    [moof(moof(0).len() + 8), boxed(b"mdat", &[&data.concat()])].concat()
}

fn sample_data(sample: &Sample) -> Vec<u8> {
    let cue = |Cue { settings, text }: &Cue| {
        let settings = if settings.is_empty() { Vec::new() } else { boxed(b"sttg", &[settings.as_bytes()]) };
        boxed(b"vttc", &[&settings, &boxed(b"payl", &[text.as_bytes()])])
    };
    if sample.cues.is_empty() {
        boxed(b"vtte", &[])
    } else {
        sample.cues.iter().copied().flat_map(cue).collect()
    }
}
