//! EBU STL, by Tech 3264: a header, and then one or more blocks for each subtitle. FFmpeg has no reader for it.

use lamina_model::captions::Cue;
use lamina_model::language::Language;
use lamina_model::subtitles::{Subtitle, SubtitleTrack};
use lamina_model::time::{SourceTime, Span};
use textcode::{Iso6937, Iso8859_5, Iso8859_6, Iso8859_7, Iso8859_8, decode};

use super::styled::{self, Style};
use super::timecode::{Counting, count_from, program_start};
use super::{MOST_CUE_BYTES, place};

const HEADER_BYTES: usize = 1024;
const BLOCK_BYTES: usize = 128;
/// As extension block numbers. Those between are not for text.
const LAST_EXTENSION: u8 = 0xef;
const LAST_BLOCK: u8 = 0xff;
const NEW_ROW: u8 = 0x8a;
const UNUSED: u8 = 0x8f;
const TELETEXT_ROWS: u8 = 23;

/// By their codes, from 0x01 up.
const EUROPEAN: &str = "sqi bre cat hrv cym ces dan deu eng spa epo est eus fao fra fry gle gla glg isl ita sme \
                        lat lav ltz lit hun mlt nld nor oci pol por ron roh srp slk slv fin swe tur nld wln";
/// From 0x7f down.
const OTHERS: &str = "amh ara hye asm aze bam bel ben bul mya zho chv prs ful kat ell guj grn hau heb hin ind \
                      jpn kan kaz khm kor lao mkd mlg msa ron mar nde nep ori pap fas pan pus que rus rue hbs \
                      sna sin som srn swa tgk tam tat tel tha ukr urd uzb vie zul";

type CodeTable = fn(&[u8]) -> String;

pub(super) fn read(bytes: &[u8]) -> Result<SubtitleTrack, String> {
    let (header, rest) = (bytes.split_at_checked(HEADER_BYTES).filter(|(header, _)| &header[3..6] == b"STL"))
        .ok_or("it has no header of EBU STL; a Spruce STL file must be saved in another format")?;
    let field =
        |at: usize, length: usize| String::from_utf8_lossy(&header[at..at + length]).trim().to_owned();
    let (counting, table) = (counting(&field(3, 8))?, code_table(&field(12, 2))?);
    let is_teletext = matches!(header[11], b'1' | b'2');
    // A smaller number is that of the rows in one subtitle.
    let rows = field(253, 2).parse::<u8>().ok().filter(|&rows| rows >= 10 && !is_teletext);

    let (blocks, remainder) = rest.as_chunks::<BLOCK_BYTES>();
    // A line ending or DOS's end mark may follow.
    if remainder.len() > 2 {
        return Err(format!("it is cut short in block {}; copy it again", blocks.len() + 1));
    }
    let has_text =
        |block: &&[u8; BLOCK_BYTES]| matches!(block[3], 0..=LAST_EXTENSION | LAST_BLOCK) && block[15] != 1;
    let (blocks, mut subtitles) = (Vec::from_iter(blocks.iter().filter(has_text)), Vec::new());
    for blocks in blocks.chunk_by(|one, next| one[3] != LAST_BLOCK && one[1..3] == next[1..3]) {
        let first = blocks[0];
        let fault = |what: &str| format!("subtitle {} {what}", u16::from_le_bytes([first[1], first[2]]));
        let [start, end] = [5, 9].map(|at| {
            let parts @ [hours, minutes, seconds, frames] =
                [0, 1, 2, 3].map(|part| i64::from(first[at + part]));
            counting.time(parts).map(SourceTime::at).ok_or_else(|| {
                let (timecode, rate) =
                    (format!("{hours:02}:{minutes:02}:{seconds:02}:{frames:02}"), counting.numbers);
                fault(&format!("has {timecode}, which is no timecode at the header's {rate} frames a second"))
            })
        });
        let (start, end) = (start?, end?);
        let codes =
            Vec::from_iter(blocks.iter().flat_map(|it| &it[16..]).copied().filter(|&it| it != UNUSED));
        if end < start {
            return Err(fault("ends before it starts"));
        } else if codes.len() > MOST_CUE_BYTES {
            return Err(fault(&format!("is over {MOST_CUE_BYTES} bytes; split it")));
        }
        let settings = match (first[13], rows) {
            // Teletext has no row 0 for subtitles.
            (0, None) => String::new(),
            (row, rows) => place::at_height(f64::from(row) / f64::from(rows.unwrap_or(TELETEXT_ROWS))),
        };
        let cue = Cue { settings, text: text(&codes, table) };
        subtitles.extend((!cue.text.is_empty()).then_some(Subtitle { start, end, cue }));
    }
    let declared = counting.time([0, 2, 4, 6].map(|at| field(256 + at, 2).parse().unwrap_or(-1)));
    count_from(program_start(&subtitles, declared, counting.hour()), &mut subtitles);
    Ok(SubtitleTrack { language: language(&field(14, 2)), subtitles })
}

fn counting(format: &str) -> Result<Counting, String> {
    Ok(match format.get(3..5).and_then(|digits| digits.parse().ok()) {
        Some(29 | 30) => Counting::ntsc(true),
        Some(23) => Counting { numbers: 24, frame: Span::ticks(1, 1001, 24_000), drops_frames: false },
        Some(numbers @ (24 | 25 | 50)) => {
            Counting { numbers, frame: Span::ticks(1, 1, numbers), drops_frames: false }
        }
        _ => return Err(format!("its disk format code is {format:?}; save it as STL25.01 or STL30.01")),
    })
}

fn code_table(number: &str) -> Result<CodeTable, String> {
    Ok(match number {
        // This edition of ISO 6937 has the dollar where later ones have the euro.
        "00" | "" => |codes| decode::<Iso6937>(codes).replace('€', "$"),
        "01" => |codes| decode::<Iso8859_5>(codes),
        "02" => |codes| decode::<Iso8859_6>(codes),
        "03" => |codes| decode::<Iso8859_7>(codes),
        "04" => |codes| decode::<Iso8859_8>(codes),
        _ => return Err(format!("its character code table is {number:?}; save it with one from 00 to 04")),
    })
}

fn language(code: &str) -> Option<Language> {
    let code = usize::from_str_radix(code, 16).ok()?;
    let european = EUROPEAN.split(' ').nth(code.checked_sub(1)?);
    Language::of(european.or_else(|| OTHERS.split(' ').nth(0x7f_usize.checked_sub(code)?))?)
}

fn text(codes: &[u8], table: CodeTable) -> String {
    let is_control = |code: &u8| code & 0x7f < 0x20;
    let (mut style, mut runs) = (Style::default(), Vec::new());
    for run in codes.chunk_by(|one, next| !is_control(one) && !is_control(next)) {
        match run[0] {
            // Teletext's colors and boxes each take the place of a space.
            0..0x20 => runs.push((style, " ".into())),
            code @ (0x80 | 0x81) => style.is_italic = code == 0x80,
            code @ (0x82 | 0x83) => style.is_underlined = code == 0x82,
            NEW_ROW => runs.push((style, "\n".into())),
            0x84..0xa0 => {}
            _ => runs.push((style, table(run))),
        }
    }
    styled::webvtt(runs.iter().map(|(style, run)| (*style, run.as_str())))
}
