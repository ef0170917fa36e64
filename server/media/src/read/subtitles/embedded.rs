//! Decodes the subtitle tracks of an input into a queue. A packet that cannot be decoded is passed over.

use std::ops::Range;
use std::sync::Arc;

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::media::Type;
use ffmpeg_next::{Packet, ffi};
use lamina_model::captions::Cue;
use lamina_model::language::Language;
use lamina_model::time::{SourceTime, Span};

use super::decoder::Decoder;
use super::markup::Markup;
use super::place;
use super::queue::{Content, SubtitleQueue};
use super::streams::{SubtitleStream, choose, make_room_for_entries};
use super::text::TextReader;
use crate::Error;
use crate::read::choice::programs;

/// For a subtitle that has no end of its own, in case the packet that erases it is lost.
const LASTS_AT_MOST: Span = Span::millis(60_000);

enum Reader {
    Text(TextReader),
    Teletext(Decoder, Markup),
    Pictures(Decoder),
}

pub(in crate::read) struct Embedded {
    pub queue: SubtitleQueue,
    /// One whose decoder does not open has no reader.
    tracks: Vec<(SubtitleStream, Option<Reader>)>,
    /// How many streams the input had when they were chosen.
    streams: u32,
    /// A transport stream's tables may describe its subtitles anew at any time.
    may_change: bool,
}

impl Embedded {
    pub fn new(queue: SubtitleQueue) -> Self {
        Self { queue, tracks: Vec::new(), streams: 0, may_change: false }
    }

    pub fn has_tracks(&self) -> bool {
        !self.tracks.is_empty()
    }

    pub fn reads(&self, stream: usize) -> bool {
        self.tracks.iter().any(|(track, _)| track.index == stream)
    }

    pub fn may_have_changed(&self, input: &Input) -> bool {
        self.may_change || self.streams != input.nb_streams()
    }

    /// From `now` on. A track that stays as it was keeps its decoder, and what it has up.
    pub fn choose_tracks(&mut self, input: &mut Input, program: Option<u16>, now: SourceTime) {
        self.streams = input.nb_streams();
        self.may_change = input.format().name() == "mpegts"
            && input.streams().any(|stream| stream.parameters().medium() == Type::Subtitle);
        if self.may_change {
            make_room_for_entries(input);
        }
        let among = programs(input).into_iter().find(|(number, _)| Some(*number) == program);
        let is_ours = |index| among.as_ref().is_none_or(|(_, streams)| streams.contains(&index));
        let chosen = choose(input.streams().filter(|stream| is_ours(stream.index())));
        let mut old = std::mem::take(&mut self.tracks);
        for track in chosen {
            let mut stream = input.stream_mut(track.index).expect("just seen");
            // SAFETY: sets a field of a live stream that the caller is meant to set.
            unsafe { (*stream.as_mut_ptr()).discard = ffi::AVDiscard::AVDISCARD_DEFAULT };
            let is_same = |(known, _): &(SubtitleStream, _)| {
                (known.codec, known.language, &known.extradata)
                    == (track.codec, track.language, &track.extradata)
            };
            let kept = old.iter().position(is_same).map(|place| old.swap_remove(place).1);
            let reader = kept.unwrap_or_else(|| Reader::open(&track).ok());
            self.tracks.push((track, reader));
        }
        old.iter().for_each(|(gone, _)| self.queue.erase(gone.language, now));
        self.queue.set_tracks(now, self.tracks.iter().map(|(track, _)| track.language).collect());
    }

    /// Nothing that has been read so far holds after this time.
    pub fn break_off(&mut self, time: SourceTime) {
        self.tracks.drain(..).for_each(|(track, _)| self.queue.erase(track.language, time));
    }

    pub fn decode(&mut self, packet: &Packet, time: SourceTime, length: Option<Span>) {
        let queue = &self.queue;
        for (track, reader) in self.tracks.iter_mut().filter(|(track, _)| track.index == packet.stream()) {
            let Some(Ok(Some((contents, times)))) = reader.as_mut().map(|reader| reader.read(packet)) else {
                continue;
            };
            // Only a cue's is to be trusted. Teletext's packets claim the length of a frame.
            let length = length.filter(|_| track.is_text());
            let times = times.unwrap_or(Span::ZERO..length.unwrap_or(LASTS_AT_MOST));
            let during = time + times.start..time + times.end;
            // Only cues with a length may overlap. Anything else is all that is on the screen.
            if length.is_none() {
                queue.erase(track.language, during.start);
            }
            contents.into_iter().for_each(|content| queue.add(track.language, during.clone(), content));
        }
    }
}

/// With its times from its packet's on, if it has its own.
type Read = (Vec<Content>, Option<Range<Span>>);

impl Reader {
    fn open(track: &SubtitleStream) -> Result<Self, Error> {
        let SubtitleStream { codec, ref extradata, .. } = *track;
        Ok(match codec {
            _ if track.is_text() => Self::Text(TextReader::new(codec, extradata)?),
            Id::DVB_TELETEXT => {
                let magazine = Some(extradata[0] & 7).filter(|&number| number > 0).unwrap_or(8);
                let page = format!("{magazine}{:02x}", extradata[1]);
                let region = teletext_region(track.language);
                let options = [("txt_page", &*page), ("txt_format", "ass"), ("txt_default_region", region)];
                Self::Teletext(Decoder::open(codec, &[], &options)?, Markup::new("")?)
            }
            // Otherwise it takes every page, whatever number the descriptor gives it.
            _ if track.is_shared => {
                Self::Pictures(Decoder::open(codec, extradata, &[("dvb_substream", "0")])?)
            }
            _ => Self::Pictures(Decoder::open(codec, extradata, &[])?),
        })
    }

    /// `None` if the packet changes nothing.
    fn read(&mut self, packet: &Packet) -> Result<Option<Read>, ffmpeg_next::Error> {
        Ok(match self {
            Self::Text(reader) => Some((Vec::from_iter(reader.cue(packet)?.map(Content::Text)), None)),
            Self::Teletext(decoder, markup) => {
                let Some(page) = decoder.decode(packet)? else { return Ok(None) };
                let Some(dialogue) = page.dialogue() else { return Ok(Some((Vec::new(), None))) };
                let cue =
                    Cue { settings: place::of_rows(&dialogue), text: markup.webvtt_of_rows(&dialogue)? };
                Some((Vec::from_iter((!cue.text.is_empty()).then_some(Content::Text(cue))), None))
            }
            Self::Pictures(decoder) => decoder.decode(packet)?.map(|page| {
                (page.pictures().map(|picture| Content::Picture(Arc::new(picture))).collect(), page.times())
            }),
        })
    }
}

/// A page names its alphabet only within a group of eight, by table 32 of ETSI EN 300 706, and seldom the group.
fn teletext_region(language: Option<Language>) -> &'static str {
    match language.as_ref().map_or("", Language::code) {
        "pol" | "ces" | "slk" => "8",
        "tur" => "16",
        "hrv" | "slv" | "srp" | "bos" | "ron" => "24",
        "rus" | "bul" | "ukr" | "est" | "lav" | "lit" => "32",
        "ell" => "48",
        "ara" => "64",
        "heb" => "80",
        _ => "0",
    }
}
