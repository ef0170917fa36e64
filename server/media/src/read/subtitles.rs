//! Sidecar subtitles. FFmpeg's demuxers know the formats' many dialects.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use ffmpeg_next::format::context::StreamIo;
use ffmpeg_next::{Dictionary, Packet};
use lamina_model::captions::{Subtitle, Subtitles, webvtt_text};
use lamina_model::text::decode;
use lamina_model::time::SourceTime;

use super::open::{Bytes, format_named, open};
use super::span;
use crate::Error;
use crate::error::Doing;

const MOST_BYTES: u64 = 20 << 20;

pub fn read_subtitles(path: &Path) -> Result<Subtitles, Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_webvtt = extension == "vtt";
    if !(is_webvtt || extension == "srt")
        || !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES)
    {
        return Err(Error::new(format!("it must be a .srt or .vtt file of at most {} MB", MOST_BYTES >> 20)));
    }
    let text = decode(&fs::read(path).map_err(Error::new)?).map_err(Error::new)?;
    let reader = Bytes::Reader(StreamIo::from_read_seek(Cursor::new(text)).doing("opening it")?);
    let format = format_named(if is_webvtt { c"webvtt" } else { c"srt" })
        .ok_or(Error::new("this FFmpeg cannot read it"))?;
    let mut input = open(reader, c"subtitles", Some(format), Dictionary::new()).doing("reading it")?;
    let time_base = input.stream(0).map_or((1, 1000).into(), |stream| stream.time_base());
    let (mut subtitles, mut packet) = (Vec::new(), Packet::empty());
    while packet.read(&mut input).is_ok() {
        let packet = std::mem::replace(&mut packet, Packet::empty());
        let start = SourceTime::at(span(packet.pts().unwrap_or_default(), time_base));
        let text = String::from_utf8_lossy(packet.data().unwrap_or_default());
        let (end, text) = (start + span(packet.duration(), time_base), webvtt_text(&text, is_webvtt));
        subtitles.extend((!text.is_empty()).then_some(Subtitle { start, end, text }));
    }
    if subtitles.is_empty() {
        return Err(Error::new("it has no cues; each needs a line like 00:00:01,000 --> 00:00:02,500"));
    }
    Ok(subtitles.into())
}
