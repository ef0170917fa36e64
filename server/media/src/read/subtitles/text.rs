//! Reads packets that each hold one cue: SubRip, WebVTT, MP4 text and ASS.

use std::sync::LazyLock;

use ffmpeg_next::Packet;
use ffmpeg_next::codec::Id;
use html_escape::decode_html_entities;
use lamina_model::captions::Cue;
use regex::Regex;

use super::MOST_CUE_BYTES;
use super::decoder::Decoder;
use super::markup::Markup;
use super::place::{self, AssStyles};
use crate::Error;

/// WebVTT's classes and times within a cue, which SubRip's decoder would take for words.
static WEBVTT_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(<(?:[bciuv]|lang|ruby|rt))\.[^<>]*(>)|<[0-9:]+:[0-9]{2}\.[0-9]{3}>").expect("a pattern")
});
/// No tag begins with a digit, though that decoder thinks so.
static BEFORE_DIGIT: LazyLock<Regex> = LazyLock::new(|| Regex::new("<([0-9])").expect("a pattern"));
/// ASS's comments and drawings, which FFmpeg's encoder would take for words.
static NOT_WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{[^\\}][^}]*\}|\{\}|\{[^}]*\\p[1-9][^}]*\}[^{]*").expect("a pattern"));

enum Format {
    /// Its decoder reads WebVTT too, whose own would drop the `>>` that marks a new speaker.
    SubRip(Decoder),
    Mp4(Decoder),
    Ass(AssStyles),
}

pub(super) struct TextReader {
    format: Format,
    markup: Markup,
}

impl TextReader {
    pub fn new(codec: Id, extradata: &[u8]) -> Result<Self, Error> {
        let (format, header) = match codec {
            Id::ASS | Id::SSA => {
                let header = String::from_utf8_lossy(extradata).replace('\0', "");
                (Format::Ass(AssStyles::new(&header)), header)
            }
            Id::MOV_TEXT => (Format::Mp4(Decoder::open(codec, extradata, &[])?), String::new()),
            _ => (Format::SubRip(Decoder::open(Id::SUBRIP, &[], &[])?), String::new()),
        };
        Ok(Self { format, markup: Markup::new(&header).or_else(|_| Markup::new(""))? })
    }

    /// `None` if it has no words, or far too many.
    pub fn cue(&mut self, packet: &Packet) -> Result<Option<Cue>, ffmpeg_next::Error> {
        let Some(bytes) = packet.data().filter(|bytes| bytes.len() <= MOST_CUE_BYTES) else {
            return Ok(None);
        };
        let written = String::from_utf8_lossy(bytes);
        let (dialogue, settings) = match &mut self.format {
            Format::SubRip(decoder) => {
                let text = WEBVTT_ONLY.replace_all(&written, "$1$2");
                let decoded =
                    decoder.decode(&Packet::copy(BEFORE_DIGIT.replace_all(&text, "&lt;$1").as_bytes()))?;
                // The decoder leaves entities as they are.
                let dialogue =
                    decoded.and_then(|it| Some(decode_html_entities(&it.dialogue()?).into_owned()));
                (dialogue, place::of_packet(packet, &written))
            }
            Format::Mp4(decoder) => {
                (decoder.decode(packet)?.and_then(|it| it.dialogue()), place::of_packet(packet, &written))
            }
            Format::Ass(styles) => {
                let words = NOT_WORDS.replace_all(&written, "");
                (Some(words.into_owned()), styles.place(&written))
            }
        };
        let text = dialogue.map(|dialogue| self.markup.webvtt(&dialogue)).transpose()?;
        Ok(text.filter(|text| has_words(text)).map(|text| Cue { settings, text }))
    }
}

/// A style alone leaves tags around nothing.
fn has_words(webvtt: &str) -> bool {
    webvtt.split('<').any(|part| !part.rsplit('>').next().unwrap_or_default().trim().is_empty())
}
