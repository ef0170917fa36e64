//! HLS as a feed. The playlists are followed here, and FFmpeg is given the segments: its own demuxer cannot follow the changes
//! that inserted adverts and restarted encoders bring.

mod other_rendition;
mod picture;
mod playlist;
mod renditions;
mod sample_aes;
mod segments;
mod subtitles;

use std::collections::BTreeMap;

use ffmpeg_next::media::Type;
use lamina_model::settings::AudioTrack;
use lamina_model::sound::OtherTrack;
use lamina_model::time::{SourceTime, Span};
use m3u8_rs::{AlternativeMedia, AlternativeMediaType, MasterPlaylist, VariantStream};
use url::Url;

use self::other_rendition::OtherRendition;
use self::playlist::Playlist;
use self::renditions::Renditions;
use self::segments::Segments;
use self::subtitles::SubtitleRenditions;
use super::network::probe_options;
use super::web::Client;
use super::{Kind, Opened};
use crate::Error;
use crate::read::choice::{Choice, no_such_track};
use crate::read::demux::Demuxer;
use crate::read::languages::{choose_others, is_same_language, language_of};
use crate::read::parts::Parts;

pub(super) fn is_playlist(start: &[u8]) -> bool {
    playlist::trimmed(start).starts_with(b"#EXT")
}

/// One with an end is played from `start`, and is not opened if that is `None`.
pub(super) fn open(
    mut client: Client,
    (text, url): (&[u8], Url),
    choice: Choice,
    start: Option<Span>,
) -> Result<Opened, Error> {
    let (mut choice, mut sound, mut others, mut texts) = (choice, None, Vec::new(), Vec::new());
    let main = match m3u8_rs::is_master_playlist(text) {
        false => Playlist::parse(text, url.clone())?,
        true => {
            let master = m3u8_rs::parse_master_playlist_res(playlist::trimmed(text))
                .map_err(|_| playlist::unreadable())?;
            let variant = variant(&master, choice.program.take())?;
            texts = subtitles::choose(&master, variant, &url);
            let group = sound_group(&master, variant);
            let chosen = sound_rendition(&group, &mut choice)?;
            others = chosen.map(|chosen| other_renditions(group, chosen, &url)).unwrap_or_default();
            let apart = chosen.and_then(|chosen| chosen.uri.as_ref()).filter(|uri| **uri != variant.uri);
            let mut load = |uri: &str| Playlist::load(&mut client, playlist::join(&url, uri)?);
            match apart {
                Some(uri) if has_only_sound(variant) => load(uri)?,
                apart => {
                    sound = apart.map(|uri| load(uri)).transpose()?;
                    load(&variant.uri)?
                }
            }
        }
    };
    let kind = Kind {
        is_finite: main.has_ended,
        is_segmented: true,
        is_pulled: true,
        follows_changes: true,
        claimed_length: None,
    };
    let (first, at) = match (main.has_ended, start) {
        (false, _) => (main.live_start(), Span::ZERO),
        (true, Some(start)) => main.find(start),
        (true, None) => return Err(Error::new("its playlist has ended")),
    };
    let sound = sound.map(|sound| (sound.beside(&main, first, at), sound));
    // A gap in one rendition alone would put the two out of step.
    let may_skip = sound.is_none() && (others.is_empty() || !choice.other_tracks.are_wanted());
    let leaves_out = sound.as_ref().map(|_| Type::Audio);
    // They take the place of any that come with the picture.
    let queue = choice.subtitles.take_if(|_| !texts.is_empty());
    let subtitles = queue.map(|queue| SubtitleRenditions::new(&client, texts, queue, kind.is_finite));
    let mut picture = demuxer(&client, (main, first), may_skip, Choice { leaves_out, ..choice.clone() })?;
    if at > Span::ZERO {
        picture.start_at(SourceTime::at(at));
    }
    if sound.is_none() && others.is_empty() && subtitles.is_none() {
        return Ok((Box::new(picture), kind));
    }
    let others = others.into_iter().map(|other| OtherRendition::new(client.clone(), other));
    let others = (others.collect(), choice.other_tracks.clone());
    let sound = sound.map(|(first, sound)| sound_demuxer(&client, (sound, first), choice)).transpose()?;
    Ok((Box::new(Renditions::new(picture, sound, others, subtitles)), kind))
}

/// From the segment `first` on.
fn demuxer(
    client: &Client,
    (playlist, first): (Playlist, u64),
    may_skip: bool,
    choice: Choice,
) -> Result<Demuxer, Error> {
    let parts = Parts::new(Segments::new(client.clone(), playlist, first, may_skip), false);
    Demuxer::from_feed(parts.input(probe_options(), true)?, Some(parts), choice, false)
}

fn sound_demuxer(client: &Client, from: (Playlist, u64), choice: Choice) -> Result<Demuxer, Error> {
    demuxer(
        client,
        from,
        false,
        Choice { is_feed: true, leaves_out: Some(Type::Video), subtitles: None, ..choice },
    )
}

/// The largest, unless one is `wanted` by its place.
fn variant(master: &MasterPlaylist, wanted: Option<u16>) -> Result<&VariantStream, Error> {
    let mut variants = master.variants.iter().filter(|variant| !variant.is_i_frame);
    let size = |variant: &&VariantStream| {
        (variant.resolution.map(|it| it.width.saturating_mul(it.height)), variant.bandwidth)
    };
    match wanted {
        None => variants.max_by_key(size).ok_or(Error::new("its playlist has no rendition")),
        Some(wanted) => {
            variants.nth(wanted.into()).ok_or_else(|| Error::new(format!("it has no program {wanted}")))
        }
    }
}

fn has_only_sound(variant: &VariantStream) -> bool {
    let is_sound = |codec: &str| {
        ["mp4a", "ac-3", "ec-3", "opus", "Opus"].iter().any(|name| codec.trim().starts_with(name))
    };
    variant.resolution.is_none()
        && variant.codecs.as_ref().is_some_and(|codecs| codecs.split(',').all(is_sound))
}

/// The best first, each with its place in the playlist.
fn sound_group<'a>(
    master: &'a MasterPlaylist,
    variant: &VariantStream,
) -> Vec<(usize, &'a AlternativeMedia)> {
    let is_in_group = |it: &&AlternativeMedia| {
        it.media_type == AlternativeMediaType::Audio && variant.audio.as_ref() == Some(&it.group_id)
    };
    let mut group = Vec::from_iter(master.alternatives.iter().filter(is_in_group).enumerate());
    group.sort_by_key(|(_, it)| (purpose(it).is_description, !it.default, !it.autoselect));
    group
}

fn purpose(rendition: &AlternativeMedia) -> OtherTrack {
    OtherTrack {
        language: rendition.language.as_deref().and_then(language_of),
        has_main_language: false,
        is_description: rendition.characteristics.as_ref().is_some_and(|it| it.contains("describes-video")),
        is_narration: false,
    }
}

/// If any has a playlist of its own. Where it is chosen here, the demuxer is left no choice.
fn sound_rendition<'a>(
    group: &[(usize, &'a AlternativeMedia)],
    choice: &mut Choice,
) -> Result<Option<&'a AlternativeMedia>, Error> {
    if group.iter().all(|(_, it)| it.uri.is_none()) {
        return Ok(None);
    }
    let language = |it: &AlternativeMedia| it.language.clone().unwrap_or("und".into());
    let wanted = choice.audio_track.take();
    let is_it = |&&(place, it): &&(usize, &AlternativeMedia)| match &wanted {
        None => true,
        Some(AudioTrack::Index(index)) => place == *index,
        // `pt-BR` is not `pt-PT`, but either will do for `pt`.
        Some(AudioTrack::Language(tag)) if tag.contains('-') => language(it).eq_ignore_ascii_case(tag),
        Some(AudioTrack::Language(tag)) => is_same_language(&language(it), tag),
    };
    let Some(&(_, chosen)) = group.iter().find(is_it) else {
        let in_order = BTreeMap::from_iter(group.iter().copied()).into_values();
        return Err(no_such_track(&wanted.expect("the group has some"), in_order.map(language)));
    };
    choice.language = chosen.language.clone();
    Ok(Some(chosen))
}

fn other_renditions(
    group: Vec<(usize, &AlternativeMedia)>,
    main: &AlternativeMedia,
    base: &Url,
) -> Vec<(OtherTrack, Url)> {
    let located =
        |(_, it): (_, &AlternativeMedia)| Some((purpose(it), playlist::join(base, it.uri.as_ref()?).ok()?));
    choose_others(purpose(main), group.into_iter().filter_map(located))
}
