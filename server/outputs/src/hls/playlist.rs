//! Playlists, by RFC 8216 and its second edition.

use std::sync::Arc;

use super::layout::{Kind, Label, Layout, Sound, Track};
use super::listing::{Listing, Segment};

pub(super) const INDEX: &str = "index.m3u8";
/// In target durations.
const PARTS_LISTED_FOR: f64 = 3.0;

fn whole(layout: &Layout, lines: &[String]) -> String {
    format!("#EXTM3U\n#EXT-X-VERSION:{}\n{}\n", if layout.is_mp4 { 7 } else { 3 }, lines.join("\n"))
}

fn rendition(kind: &str, group: &str, Label { language, name }: &Label, rest: &str) -> String {
    format!("#EXT-X-MEDIA:TYPE={kind},GROUP-ID=\"{group}\",NAME=\"{name}\",LANGUAGE=\"{language}\",{rest}")
}

fn sound_attributes(layout: &Layout, sound: &Sound) -> String {
    let word = |is_so| if is_so { "YES" } else { "NO" };
    // A player cannot choose by itself between two that are alike.
    let mut alike = layout.sounds().map(|(_, other)| other).filter(|other| {
        (&other.label.language, other.is_description) == (&sound.label.language, sound.is_description)
    });
    let describes = ",CHARACTERISTICS=\"public.accessibility.describes-video\"";
    format!(
        "DEFAULT={},AUTOSELECT={},CHANNELS=\"{}\"{}",
        word(sound.is_default),
        word(alike.next() == Some(sound)),
        sound.channels,
        if sound.is_description { describes } else { "" }
    )
}

pub(super) fn multivariant(layout: &Layout) -> String {
    let mut lines = vec!["#EXT-X-INDEPENDENT-SEGMENTS".to_owned()];
    lines.extend(layout.hls_tracks().filter_map(|track| {
        let uri = format!("URI=\"{}\"", track.playlist()?);
        match &track.kind {
            Kind::Sound(sound) => {
                let attributes = format!("{},{uri}", sound_attributes(layout, sound));
                Some(rendition("AUDIO", "audio", &sound.label, &attributes))
            }
            Kind::WebVtt(label) => {
                Some(rendition("SUBTITLES", "text", label, &format!("AUTOSELECT=YES,{uri}")))
            }
            _ => None,
        }
    }));
    let captions = Vec::from_iter(layout.captions.iter().flat_map(|channels| channels.numbers()));
    lines.extend(captions.iter().map(|&number| {
        let language = layout.caption_language.as_deref().filter(|_| number == 1).unwrap_or("und");
        let label = Label { language: language.into(), name: format!("CC{number}") };
        let rest = format!("INSTREAM-ID=\"CC{number}\"{}", if number == 1 { ",AUTOSELECT=YES" } else { "" });
        rendition("CLOSED-CAPTIONS", "cc", &label, &rest)
    }));
    let caption_group = if captions.is_empty() { "NONE" } else { "\"cc\"" };
    // All have the same codec.
    let sound = layout.sounds().map(|(track, _)| track).max_by_key(|track| track.peak_bitrate);
    for (track, picture) in layout.pictures() {
        let played = || [track].into_iter().chain(sound);
        let peak: u64 = played().map(|track| track.peak_bitrate).sum();
        let mean: u64 = played().map(|track| track.bitrate).sum();
        let codecs = played().map(|track| track.codecs.clone()).collect::<Option<Vec<_>>>();
        let (width, rate) = (picture.shown_width(), picture.rate.per_second());
        let attributes = [
            Some(format!("BANDWIDTH={peak},AVERAGE-BANDWIDTH={mean}")),
            Some(format!("RESOLUTION={width}x{},FRAME-RATE={rate:.3}", picture.height)),
            codecs.map(|codecs| format!("CODECS=\"{}\"", codecs.join(","))),
            (picture.range != "SDR").then(|| format!("VIDEO-RANGE={}", picture.range)),
            sound.map(|_| "AUDIO=\"audio\"".into()),
            layout.offers_subtitles.then(|| "SUBTITLES=\"text\"".into()),
            layout.captions.map(|_| format!("CLOSED-CAPTIONS={caption_group}")),
        ];
        let attributes: Vec<_> = attributes.into_iter().flatten().collect();
        lines.push(format!("#EXT-X-STREAM-INF:{}", attributes.join(",")));
        lines.extend(track.playlist());
    }
    whole(layout, &lines)
}

/// One that `is_static` is for an origin that cannot hold a request, so it has no parts.
pub(super) fn media(listing: &Listing, track: &Track, is_static: bool) -> Option<String> {
    let (layout, segments) = (listing.layout()?, listing.listed());
    let (first, part_s) = (segments.first()?, layout.part_s.filter(|_| !is_static));
    let longest = segments.iter().map(|segment| segment.duration_s.round() as u64).max();
    let mut lines = vec![format!("#EXT-X-TARGETDURATION:{}", layout.target_s.max(longest.unwrap_or(0)))];
    if let Some(part_s) = part_s {
        // Just over three parts, however they are rounded.
        let hold_back_s = 3.0 * part_s + 0.001;
        lines.push(format!("#EXT-X-SERVER-CONTROL:CAN-BLOCK-RELOAD=YES,PART-HOLD-BACK={hold_back_s:.5}"));
        lines.push(format!("#EXT-X-PART-INF:PART-TARGET={part_s:.5}"));
    }
    lines.push(format!("#EXT-X-MEDIA-SEQUENCE:{}", first.sequence));
    lines.push(format!("#EXT-X-DISCONTINUITY-SEQUENCE:{}", first.discontinuities));
    let recent = listing.count_within(PARTS_LISTED_FOR * layout.target_s as f64);
    let open = listing.open.iter().filter(|_| part_s.is_some());
    for (index, segment) in segments.iter().map(Arc::as_ref).chain(open).enumerate() {
        let period = listing.period(segment)?;
        let number = period.layout.tracks.iter().position(|its| its.id == track.id)?;
        let track = &period.layout.tracks[number];
        lines.extend(segment.is_discontinuous.then(|| "#EXT-X-DISCONTINUITY".into()));
        if let Some(header) = track.header.as_ref().filter(|_| index == 0 || segment.is_discontinuous) {
            lines.push(format!("#EXT-X-MAP:URI=\"{header}\""));
        }
        lines.push(format!("#EXT-X-PROGRAM-DATE-TIME:{:.3}", segment.start));
        if !matches!(track.kind, Kind::WebVtt(_)) {
            // A range stays listed for as long as any of its segments is (6.2.1).
            lines.extend(if index == 0 { listing.open_ranges(segments.len()) } else { Vec::new() });
            lines.extend(segment.tags.iter().cloned());
        }
        for part in segment.parts.iter().filter(|_| part_s.is_some() && index + recent >= segments.len()) {
            let (chunk, name) = (part.chunks.get(number)?, period.part_name(segment, track, part.frame));
            let mark = match chunk.is_independent {
                // Its encoder was behind, and shed all its pictures.
                _ if chunk.bytes.is_empty() => ",GAP=YES",
                true => ",INDEPENDENT=YES",
                false => "",
            };
            lines.push(format!("#EXT-X-PART:DURATION={:.5},URI=\"{name}\"{mark}", part.duration_s));
        }
        if index < segments.len() {
            lines.push(format!("#EXTINF:{:.5},", segment.duration_s));
            lines.push(period.file_name(segment, track, segment.spans.get(number)?.start));
        }
    }
    if part_s.is_some() {
        let hint = next_part(listing, track);
        lines.extend(hint.map(|name| format!("#EXT-X-PRELOAD-HINT:TYPE=PART,URI=\"{name}\"")));
        let others = layout.hls_tracks().filter(|other| other.id != track.id).filter_map(Track::playlist);
        let last = listing.all().next_back()?;
        lines.extend(others.map(|name| rendition_report(&name, last)));
    }
    Some(whole(layout, &lines))
}

/// `None` after a restart, until the new run has made one.
pub(super) fn next_part(listing: &Listing, track: &Track) -> Option<String> {
    let last = listing.all().next_back().filter(|last| !last.parts.is_empty())?;
    Some(listing.period(last)?.part_name(last, track, last.end()))
}

/// All renditions get each part at once.
fn rendition_report(playlist: &str, last: &Segment) -> String {
    let part = last.parts.len().checked_sub(1).map(|part| format!(",LAST-PART={part}")).unwrap_or_default();
    format!("#EXT-X-RENDITION-REPORT:URI=\"{playlist}\",LAST-MSN={}{part}", last.sequence)
}
