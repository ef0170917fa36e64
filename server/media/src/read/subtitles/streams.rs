//! Which subtitle tracks an input has. In a transport stream, one stream may carry several.

use ffmpeg_next::codec::{self, Id};
use ffmpeg_next::ffi;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::format::stream::{Disposition, Stream};
use lamina_model::language::Language;
use lamina_model::status::SubtitleFacts;

use super::MOST_TRACKS;
use crate::read::languages::language_of;
use crate::read::tracks::{language, raw, tag};

const TEXT: [Id; 6] = [Id::SUBRIP, Id::TEXT, Id::WEBVTT, Id::MOV_TEXT, Id::ASS, Id::SSA];
const PICTURES: [Id; 3] = [Id::DVB_SUBTITLE, Id::HDMV_PGS_SUBTITLE, Id::DVD_SUBTITLE];
/// Teletext's types of page.
const SUBTITLE_PAGE: u8 = 2;
const HARD_OF_HEARING_PAGE: u8 = 5;
/// A descriptor's length is one byte.
const MOST_DESCRIPTOR_BYTES: usize = 255;

#[derive(Clone, PartialEq)]
pub(super) struct SubtitleStream {
    pub index: usize,
    pub codec: Id,
    pub language: Option<Language>,
    /// For teletext and DVB, its own entry of the descriptor.
    pub extradata: Vec<u8>,
    /// It shares its stream with others.
    pub is_shared: bool,
    is_forced: bool,
    is_hard_of_hearing: bool,
    is_default: bool,
}

impl SubtitleStream {
    /// Each of its packets is one cue, with its length.
    pub fn is_text(&self) -> bool {
        TEXT.contains(&self.codec)
    }
}

pub(in crate::read) fn facts(input: &Input) -> Vec<SubtitleFacts> {
    let facts = |track: SubtitleStream| SubtitleFacts {
        codec: track.codec.name().into(),
        language: track.language,
        forced: track.is_forced,
        hard_of_hearing: track.is_hard_of_hearing,
    };
    input.streams().flat_map(|stream| tracks_of(&stream)).map(facts).collect()
}

/// The best of each language, the preferred first. Text is better than pictures, since every output can carry it.
pub(super) fn choose<'a>(streams: impl Iterator<Item = Stream<'a>>) -> Vec<SubtitleStream> {
    let (mut all, mut chosen) =
        (Vec::from_iter(streams.flat_map(|it| tracks_of(&it))), Vec::<SubtitleStream>::new());
    all.sort_by_key(|it| {
        (
            it.language.is_none(),
            it.is_forced,
            it.is_hard_of_hearing,
            PICTURES.contains(&it.codec),
            !it.is_default,
        )
    });
    for track in all {
        if chosen.len() < MOST_TRACKS && chosen.iter().all(|other| other.language != track.language) {
            chosen.push(track);
        }
    }
    chosen
}

fn tracks_of(stream: &Stream) -> Vec<SubtitleStream> {
    let codec = stream.parameters().id();
    let is_known = TEXT.contains(&codec) || PICTURES.contains(&codec) || codec == Id::DVB_TELETEXT;
    if !is_known || codec::decoder::find(codec).is_none() {
        return Vec::new();
    }
    let (tags, disposition) = (language(stream), stream.disposition());
    // Many files say it only in a track's title.
    let title = tag(&stream.metadata(), c"title").unwrap_or_default().to_lowercase();
    let whole = SubtitleStream {
        index: stream.index(),
        codec,
        language: language_of(&tags),
        extradata: Vec::new(),
        is_shared: false,
        is_forced: disposition.contains(Disposition::FORCED) || title.contains("forced"),
        is_hard_of_hearing: disposition.contains(Disposition::HEARING_IMPAIRED) || title.contains("sdh"),
        is_default: disposition.contains(Disposition::DEFAULT),
    };
    // FFmpeg puts a descriptor's languages into one tag, and the rest of each entry into the extradata.
    let entries = |bytes| tags.split(',').zip(extradata(stream).chunks_exact(bytes));
    let of_entry = |tag, entry: &[u8], is_hard_of_hearing| SubtitleStream {
        language: language_of(tag),
        extradata: entry.into(),
        is_shared: tags.contains(','),
        is_hard_of_hearing,
        ..whole.clone()
    };
    match codec {
        Id::DVB_TELETEXT => entries(2)
            .filter(|(_, entry)| matches!(entry[0] >> 3, SUBTITLE_PAGE | HARD_OF_HEARING_PAGE))
            .map(|(tag, entry)| of_entry(tag, entry, entry[0] >> 3 == HARD_OF_HEARING_PAGE))
            .collect(),
        Id::DVB_SUBTITLE if entries(5).next().is_some() => {
            entries(5).map(|(tag, entry)| of_entry(tag, entry, entry[4] >> 4 == 2)).collect()
        }
        _ => vec![SubtitleStream { extradata: extradata(stream).into(), ..whole }],
    }
}

pub(super) fn extradata<'a>(stream: &'a Stream) -> &'a [u8] {
    let &ffi::AVCodecParameters { extradata, extradata_size, .. } = raw(stream);
    if extradata.is_null() {
        return &[];
    }
    // SAFETY: it has that many bytes, for as long as the stream is not read from.
    unsafe { std::slice::from_raw_parts(extradata, extradata_size.max(0) as usize) }
}

/// FFmpeg passes over a new descriptor that has more entries than the stream's first, unless there is room for them.
pub(super) fn make_room_for_entries(input: &mut Input) {
    for index in 0..input.nb_streams() as usize {
        let mut stream = input.stream_mut(index).expect("within the count");
        if !matches!(stream.parameters().id(), Id::DVB_TELETEXT | Id::DVB_SUBTITLE) {
            continue;
        }
        // SAFETY: the stream is live, and frees the padded buffer that takes the place of its own.
        unsafe {
            let parameters = &mut *(*stream.as_mut_ptr()).codecpar;
            let size @ 1..MOST_DESCRIPTOR_BYTES = parameters.extradata_size as usize else { continue };
            let room = ffi::av_mallocz(MOST_DESCRIPTOR_BYTES + ffi::AV_INPUT_BUFFER_PADDING_SIZE as usize);
            if !room.is_null() {
                room.cast::<u8>().copy_from_nonoverlapping(parameters.extradata, size);
                ffi::av_free(std::mem::replace(&mut parameters.extradata, room.cast()).cast());
                parameters.extradata_size = MOST_DESCRIPTOR_BYTES as i32;
            }
        }
    }
}
