//! The DASH manifest, by ISO/IEC 23009-1 and the DASH-IF's timing model. Time counts from the channel's epoch.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lamina_model::language::Language;

use super::layout::{Kind, Label, Layout, Picture, Sound, Timeline, Track, ticks};
use super::listing::{Listing, Period, Segment};
use super::piece::fingerprint;
use super::ranges;

pub(super) const INDEX: &str = "index.mpd";
/// It answers with the server's time.
pub(super) const TIME: &str = "time";
/// In segments. One is being made, and the rest let a player ride out a restart.
const DELAY: f64 = 4.0;
const EVENT_TIMESCALE: u32 = 90_000;
const CICP: &str = "urn:mpeg:mpegB:cicp";

/// No value here is free text, so none needs escaping.
fn element(name: &str, attributes: &str, children: impl IntoIterator<Item = String>) -> String {
    let inner = String::from_iter(children).lines().fold(String::new(), |all, line| all + "  " + line + "\n");
    let start = format!("<{name} {attributes}");
    match inner.is_empty() {
        true => format!("{}/>\n", start.trim_end()),
        false => format!("{}>\n{inner}</{name}>\n", start.trim_end()),
    }
}

fn descriptor(name: &str, scheme: &str, value: impl std::fmt::Display) -> String {
    element(name, &format!(r#"schemeIdUri="{scheme}" value="{value}""#), [])
}

fn role(value: &str) -> String {
    descriptor("Role", "urn:mpeg:dash:role:2011", value)
}

/// How many of the last segments it names. That is more than a playlist does if splices have made some short.
pub(super) fn listed_count(listing: &Listing) -> usize {
    let Some((layout, last)) = listing.layout().zip(listing.segments.last()) else { return 0 };
    let length = layout.timeline.map_or(0, |timeline| timeline.segment_frames);
    let from = last.end().saturating_sub(layout.window as u64 * length);
    // Earlier ones are on another timeline.
    let first = listing.periods.iter().rfind(|period| period.frame == 0).map_or(0, |period| period.id);
    listing.segments.iter().rev().take_while(|it| it.period >= first && it.end() > from).count()
}

/// One that `is_static` is for an origin that serves only files.
pub(super) fn manifest(listing: &Listing, is_static: bool) -> Option<String> {
    let (layout, last) = (listing.layout()?, listing.segments.last()?);
    let timeline = layout.timeline?;
    let segment_s = timeline.seconds(timeline.segment_frames);
    let count = listed_count(listing);
    let (mut periods, mut left, mut longest_s) = (Vec::new(), count, segment_s);
    for segments in listing.segments[listing.segments.len() - count..].chunk_by(|a, b| a.period == b.period) {
        periods.extend(period(listing.period(&segments[0])?, segments, &listing.open_ranges(left)));
        left -= segments.len();
        longest_s = segments.iter().fold(longest_s, |longest_s, segment| longest_s.max(segment.duration_s));
    }
    let published = format!("{:.3}", timeline.time_of(last.end()));
    let clock = match is_static {
        true => descriptor("UTCTiming", "urn:mpeg:dash:utc:http-head:2014", INDEX),
        false => descriptor("UTCTiming", "urn:mpeg:dash:utc:http-xsdate:2014", TIME),
    };
    let clocks = timeline.is_realtime.then_some(clock).into_iter();
    let clocks = clocks.chain([descriptor("UTCTiming", "urn:mpeg:dash:utc:direct:2014", &published)]);
    let window = layout.window as f64;
    let durations = [
        ("minimumUpdatePeriod", (segment_s / 2.0).min(2.0)),
        ("timeShiftBufferDepth", window * segment_s),
        ("suggestedPresentationDelay", DELAY.min(window - 0.5) * segment_s),
        ("minBufferTime", segment_s),
        // Sound is cut between its packets.
        ("maxSegmentDuration", longest_s + 0.05),
    ];
    let attributes = format!(
        r#"xmlns="urn:mpeg:dash:schema:mpd:2011" profiles="urn:mpeg:dash:profile:isoff-live:2011" type="dynamic" availabilityStartTime="{:.3}" publishTime="{published}" {}"#,
        timeline.epoch,
        durations.map(|(name, seconds)| format!(r#"{name}="PT{seconds:.3}S""#)).join(" ")
    );
    let root =
        (!periods.is_empty()).then(|| element("MPD", &attributes, periods.into_iter().chain(clocks)))?;
    Some(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}"))
}

/// The `ranges` were open before the first of these segments.
fn period(period: &Period, segments: &[Arc<Segment>], ranges: &[String]) -> Option<String> {
    let (layout, timeline) = (&period.layout, period.layout.timeline?);
    let representation = |track: &Track, attributes: &str| {
        let Track { id, peak_bitrate, codecs, .. } = track;
        let codecs = codecs.as_deref().unwrap_or_default();
        let attributes = format!(r#"id="{id}" bandwidth="{peak_bitrate}" codecs="{codecs}" {attributes}"#);
        element("Representation", &attributes, template(period, track, segments, timeline))
    };
    let rungs = layout.pictures().map(|(track, picture)| representation(track, &picture_attributes(picture)));
    let pictures = picture_descriptors(layout).into_iter().chain(rungs).collect();
    let mut sets = vec![(r#"contentType="video" mimeType="video/mp4""#.to_owned(), pictures)];
    for track in &layout.tracks {
        let (kind, Label { language, .. }, children) = match &track.kind {
            Kind::Sound(sound) => (
                r#"contentType="audio" mimeType="audio/mp4""#,
                &sound.label,
                [sound_descriptors(sound), vec![representation(track, r#"audioSamplingRate="48000""#)]]
                    .concat(),
            ),
            Kind::Wvtt(label) => (
                r#"contentType="text" mimeType="application/mp4""#,
                label,
                vec![name(label), role("subtitle"), representation(track, "")],
            ),
            _ => continue,
        };
        sets.push((format!(r#"{kind} lang="{language}""#), children));
    }
    let sets = sets.into_iter().enumerate().map(|(id, (attributes, children)): (_, (_, Vec<_>))| {
        let attributes = format!(r#"id="{id}" {attributes} segmentAlignment="true" startWithSAP="1""#);
        element("AdaptationSet", &attributes, children)
    });
    let tags = ranges.iter().chain(segments.iter().flat_map(|segment| &segment.tags));
    let Period { listed_run, frame, .. } = period;
    let attributes = format!(r#"id="{listed_run:x}-{frame}" start="PT{:.6}S""#, timeline.seconds(*frame));
    Some(element("Period", &attributes, events(tags, *frame, timeline).into_iter().chain(sets)))
}

fn name(label: &Label) -> String {
    format!("<Label>{}</Label>\n", label.name)
}

fn picture_attributes(picture: &Picture) -> String {
    let Picture { width, height, pixel_aspect: (across, down), rate, is_interlaced, .. } = picture;
    let scan = if *is_interlaced { "interlaced" } else { "progressive" };
    format!(r#"width="{width}" height="{height}" sar="{across}:{down}" frameRate="{rate}" scanType="{scan}""#)
}

fn picture_descriptors(layout: &Layout) -> Vec<String> {
    // By ISO/IEC 23091-2.
    let transfer = layout.pictures().next().and_then(|(_, picture)| match &*picture.range {
        "PQ" => Some(16),
        "HLG" => Some(18),
        _ => None,
    });
    let color = transfer.into_iter().flat_map(|transfer| {
        [("ColourPrimaries", 9), ("TransferCharacteristics", transfer), ("MatrixCoefficients", 9)]
            .map(|(name, value)| descriptor("SupplementalProperty", &format!("{CICP}:{name}"), value))
    });
    let channels = layout.captions.iter().flat_map(|channels| channels.numbers()).map(|number| {
        let language = layout.caption_language.as_deref().filter(|_| number == 1);
        let language = language.and_then(Language::of_tag);
        format!("CC{number}={}", language.as_ref().map_or("und", |language| language.code()))
    });
    let channels = Some(Vec::from_iter(channels).join(";")).filter(|channels| !channels.is_empty());
    let captions = channels.map(|it| descriptor("Accessibility", "urn:scte:dash:cc:cea-608:2015", it));
    color.chain(captions).chain([role("main")]).collect()
}

fn sound_descriptors(sound: &Sound) -> Vec<String> {
    let channels = "urn:mpeg:dash:23003:3:audio_channel_configuration:2011";
    let mut all = vec![descriptor("AudioChannelConfiguration", channels, sound.channels), name(&sound.label)];
    if sound.is_description {
        all.push(descriptor("Accessibility", "urn:tva:metadata:cs:AudioPurposeCS:2007", 1));
        all.push(role("description"));
    }
    all.push(role(if sound.is_default { "main" } else { "alternate" }));
    all
}

fn template(period: &Period, track: &Track, segments: &[Arc<Segment>], timeline: Timeline) -> Option<String> {
    let number = period.layout.tracks.iter().position(|its| its.id == track.id)?;
    let spans = Vec::from_iter(segments.iter().filter_map(|segment| segment.spans.get(number)));
    let alike = spans.chunk_by(|a, b| a.end == b.start && a.end - a.start == b.end - b.start);
    let mut end = None;
    let entries = alike.map(|alike| {
        let (first, repeats) = (alike[0], alike.len() - 1);
        let is_joined = end.replace(alike[repeats].end) == Some(first.start);
        let start = if is_joined { String::new() } else { format!(r#"t="{}" "#, first.start) };
        let repeats = if repeats == 0 { String::new() } else { format!(r#"r="{repeats}""#) };
        element("S", &format!(r#"{start}d="{}" {repeats}"#, first.end - first.start), [])
    });
    let attributes = format!(
        r#"timescale="{}" presentationTimeOffset="{}" initialization="{}" media="{}""#,
        track.timescale,
        ticks(timeline.rate, period.frame, track.timescale),
        track.header.as_ref()?,
        period.file_name(segments.first()?, track, "$Time$")
    );
    Some(element("SegmentTemplate", &attributes, [element("SegmentTimeline", "", entries)]))
}

/// By SCTE 214-1, for a period that starts on this frame. A break that began before it is told again, with what is left.
fn events<'a>(tags: impl Iterator<Item = &'a String>, start: u64, timeline: Timeline) -> Option<String> {
    let at = |frame| ticks(timeline.rate, frame, EVENT_TIMESCALE);
    let events = tags.filter_map(|tag| ranges::cue(tag)).filter_map(|cue| {
        // Tags have milliseconds, and splices are on frames.
        let since = Duration::try_from(cue.time.duration_since(timeline.epoch)).ok()?;
        let own = at((since.as_secs_f64() * timeline.rate.per_second()).round() as u64);
        let (time, missed) = (own.saturating_sub(at(start)), at(start).saturating_sub(own));
        let duration = cue.duration_s.map(|seconds| (seconds * f64::from(EVENT_TIMESCALE)).round() as u64);
        let duration = duration.map(|ticks| format!(r#"duration="{}""#, ticks.saturating_sub(missed)));
        let id = fingerprint(cue.id.as_bytes()) as u32;
        let attributes = format!(r#"id="{id}" presentationTime="{time}" {}"#, duration.unwrap_or_default());
        let binary = format!("<Binary>{}</Binary>\n", BASE64_STANDARD.encode(cue.section));
        let signal = element("Signal", r#"xmlns="http://www.scte.org/schemas/35/2016""#, [binary]);
        Some((time, element("Event", &attributes, [signal])))
    });
    let mut events = Vec::from_iter(events);
    events.sort_by_key(|(time, _)| *time);
    let attributes = format!(r#"schemeIdUri="urn:scte:scte35:2014:xml+bin" timescale="{EVENT_TIMESCALE}""#);
    (!events.is_empty()).then(|| element("EventStream", &attributes, events.into_iter().map(|(_, it)| it)))
}
