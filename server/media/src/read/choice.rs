//! Which of an input's streams to play.

use ffmpeg_next::format::context::Input;
use ffmpeg_next::format::stream::{Disposition, Stream};
use ffmpeg_next::media::Type;
use ffmpeg_next::{codec, ffi};
use lamina_model::settings::AudioTrack;
use lamina_model::sound::OtherTrack;

use super::languages::{DESCRIPTION_CODES, OtherTracks, choose_others, is_same_language, language_of};
use super::subtitles::SubtitleQueue;
use super::tags::Declared;
use super::tracks::{Track, is_video, language, raw};
use crate::Error;

/// More mono tracks than any layer's `audio_map` can name are not decoded.
const MOST_MONO_TRACKS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Choice {
    /// A feed is played from one program, and brings cues.
    pub is_feed: bool,
    pub program: Option<u16>,
    pub audio_track: Option<AudioTrack>,
    pub leaves_out: Option<Type>,
    /// Of the sound, if it is known from elsewhere.
    pub language: Option<String>,
    pub other_tracks: OtherTracks,
    /// Where its subtitles go, if they are wanted.
    pub subtitles: Option<SubtitleQueue>,
}

impl Choice {
    /// The video track, if there is one, then those of the main sound, and then the other sound tracks.
    pub fn tracks(&self, input: &Input, declared: &[Declared]) -> Result<Vec<Track>, Error> {
        let among = if self.is_feed { self.streams_of_program(input)? } else { None };
        let streams = || {
            input.streams().filter(|stream| {
                among.as_ref().is_none_or(|among| among.contains(&stream.index()))
                    && Some(stream.parameters().medium()) != self.leaves_out
            })
        };
        let all = Vec::from_iter(streams().filter(|stream| stream.parameters().medium() == Type::Audio));
        let main = self.sounds(&all)?;
        let others = other_sounds(&all, &main).into_iter().map(|(other, streams)| (Some(other), streams));
        let mut tracks =
            Vec::from_iter(largest(streams()).map(|stream| Track::new(input, &stream, declared)));
        let mut slots = 1..;
        for (other, streams) in [(None, main)].into_iter().chain(others) {
            for ((place, stream), slot) in streams.iter().enumerate().zip(&mut slots) {
                let track = Track::new(input, stream, declared);
                let (among_mono, language) =
                    ((streams.len() > 1).then_some(place), self.language.clone().or(track.language));
                tracks.push(Track { slot, among_mono, other, language, ..track });
            }
        }
        if tracks.is_empty() { Err(Error::new("it has neither picture nor sound")) } else { Ok(tracks) }
    }

    fn sounds<'a>(&self, all: &'a [Stream<'a>]) -> Result<Vec<&'a Stream<'a>>, Error> {
        let Some(wanted) = &self.audio_track else {
            return Ok(all
                .iter()
                .min_by_key(rank)
                .map(|first| with_its_mono_tracks(first, all))
                .unwrap_or_default());
        };
        let chosen = match wanted {
            AudioTrack::Index(index) => all.get(*index),
            AudioTrack::Language(tag) => {
                all.iter().filter(|stream| is_same_language(&language(stream), tag)).min_by_key(rank)
            }
        };
        Ok(vec![chosen.ok_or_else(|| no_such_track(wanted, all.iter().map(language)))?])
    }

    /// Of the wanted program, or of the first with a picture. `None` if there are no programs.
    fn streams_of_program(&self, input: &Input) -> Result<Option<Vec<usize>>, Error> {
        let programs = programs(input);
        let Some(wanted) = self.program else {
            // HLS lists its renditions as programs; the best of them all is wanted.
            let pictures = match input.format().name() {
                "hls" => Vec::from_iter(largest(input.streams())),
                _ => input.streams().filter(is_video).collect(),
            };
            let has_one = |streams: &Vec<usize>| pictures.iter().any(|it| streams.contains(&it.index()));
            return Ok(programs.into_iter().map(|(_, streams)| streams).find(has_one));
        };
        let numbers = Vec::from_iter(programs.iter().map(|(number, _)| *number));
        let found = programs.into_iter().find(|(number, _)| *number == wanted);
        found
            .map(|(_, streams)| Some(streams))
            .ok_or_else(|| Error::new(format!("it has no program {wanted}; it has {numbers:?}")))
    }
}

/// The least is the best.
fn rank(stream: &&Stream) -> (bool, bool, bool) {
    (!can_decode(stream), is_description(stream) || is_commentary(stream), !is_default(stream))
}

fn can_decode(stream: &Stream) -> bool {
    codec::decoder::find(stream.parameters().id()).is_some()
}

/// Mono tracks of one kind are the channels of one sound. Those in other languages are alternatives.
fn with_its_mono_tracks<'a>(first: &'a Stream<'a>, all: &'a [Stream<'a>]) -> Vec<&'a Stream<'a>> {
    let is_mono = |stream: &Stream| raw(stream).ch_layout.nb_channels == 1;
    let kind = |stream| (is_mono(stream), language(stream), is_description(stream), is_commentary(stream));
    match is_mono(first) {
        true => all.iter().filter(|stream| kind(stream) == kind(first)).take(MOST_MONO_TRACKS).collect(),
        false => vec![first],
    }
}

fn other_sounds<'a>(all: &'a [Stream<'a>], main: &[&Stream]) -> Vec<(OtherTrack, Vec<&'a Stream<'a>>)> {
    let purpose = |stream: &Stream| OtherTrack {
        language: language_of(&language(stream)),
        has_main_language: false,
        is_description: is_description(stream),
        is_narration: is_description(stream) && is_dependent(stream),
    };
    let Some(first) = main.first() else { return Vec::new() };
    let mut candidates =
        Vec::from_iter(all.iter().filter(|stream| can_decode(stream) && !is_commentary(stream)));
    candidates.sort_by_key(rank);
    let chosen =
        choose_others(purpose(first), candidates.into_iter().map(|stream| (purpose(stream), stream)));
    chosen.into_iter().map(|(track, first)| (track, with_its_mono_tracks(first, all))).collect()
}

/// Each one's number and streams.
pub(super) fn programs(input: &Input) -> Vec<(u16, Vec<usize>)> {
    // SAFETY: reads the arrays of an open input, within their counts.
    unsafe {
        let context = &*input.as_ptr();
        let programs = (0..context.nb_programs as usize).map(|index| &**context.programs.add(index));
        programs
            .map(|program| {
                let streams =
                    (0..program.nb_stream_indexes as usize).map(|n| *program.stream_index.add(n) as usize);
                (program.id as u16, streams.collect())
            })
            .collect()
    }
}

/// The first such picture. A lesser one is a preview or a lower rendition.
fn largest<'a>(streams: impl Iterator<Item = Stream<'a>>) -> Option<Stream<'a>> {
    streams
        .filter(is_video)
        .min_by_key(|s| (-i64::from(raw(s).width) * i64::from(raw(s).height), !is_default(s)))
}

fn is_default(stream: &Stream) -> bool {
    stream.disposition().contains(Disposition::DEFAULT)
}

fn is_description(stream: &Stream) -> bool {
    stream.disposition().intersects(Disposition::VISUAL_IMPAIRED | Disposition::DESCRIPTIONS)
        || DESCRIPTION_CODES.contains(&&*language(stream).to_lowercase())
}

/// It is to be mixed with another.
fn is_dependent(stream: &Stream) -> bool {
    // SAFETY: reads a field of a live stream.
    unsafe { (*stream.as_ptr()).disposition & ffi::AV_DISPOSITION_DEPENDENT != 0 }
}

/// Or a mix for the hard of hearing.
fn is_commentary(stream: &Stream) -> bool {
    stream.disposition().intersects(Disposition::HEARING_IMPAIRED | Disposition::COMMENT)
}

/// Given the languages of those that there are.
pub(super) fn no_such_track(wanted: &AudioTrack, languages: impl Iterator<Item = String>) -> Error {
    let wanted = match wanted {
        AudioTrack::Index(index) => index.to_string(),
        AudioTrack::Language(tag) => format!("{tag:?}"),
    };
    let listed = Vec::from_iter(languages.enumerate().map(|(n, language)| format!("{n} ({language})")));
    let has = if listed.is_empty() { "none".into() } else { listed.join(", ") };
    Error::new(format!("it has no such audio_track as {wanted}; it has {has}"))
}
