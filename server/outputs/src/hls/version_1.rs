//! Opens a folder whose index has version 1. Each rendition's segments there have picture and sound together.

use std::fs;
use std::path::Path;

use lamina_model::captions::CaptionChannels;
use lamina_model::time::Rate;
use serde::Deserialize;

use super::index::Stored;
use super::layout::{Kind, Label, Layout, Picture, SOLE_SUBTITLES, Track};
use super::listing::{Listing, Period, Segment};
use super::ranges::Closings;

#[derive(Deserialize)]
struct OldIndex {
    last_run: u64,
    next_sequence: u64,
    discontinuities: u64,
    layout: Option<OldLayout>,
    segments: Vec<Segment>,
    #[serde(default)]
    ranges: Vec<String>,
    #[serde(default)]
    closings: Closings,
}

#[derive(Deserialize)]
struct OldLayout {
    is_mp4: bool,
    variants: Vec<Variant>,
    /// Their language.
    subtitles: Option<String>,
    captions: Option<CaptionChannels>,
    target_s: u64,
    window: usize,
}

#[derive(Deserialize)]
struct Variant {
    peak_bitrate: u64,
    bitrate: u64,
    width: u32,
    height: u32,
    rate: f64,
    range: String,
    codecs: Option<String>,
}

/// `None` if it is damaged.
pub(super) fn migrate(json: serde_json::Value, folder: &Path) -> Option<Stored> {
    let OldIndex { last_run, next_sequence, discontinuities, layout, segments, ranges, closings } =
        serde_json::from_value(json).ok()?;
    let mut listing = Listing { next_sequence, discontinuities, ranges, ..Listing::default() };
    for segment in segments {
        // Each run had headers of its own.
        let (listed_run, alias) = (segment.listed_run(), segment.alias);
        if listing.periods.last().is_none_or(|last| last.listed_run != listed_run) {
            let (id, layout) = (listing.periods.len() as u64, layout.as_ref()?.of_run(listed_run)?);
            listing.periods.push(Period { id, listed_run, alias, frame: 0, layout }.into());
        }
        let period = listing.periods.last()?;
        let spans = vec![segment.frame..segment.end(); period.layout.tracks.len()];
        let segment = Segment { period: period.id, spans, ..segment };
        // In a pair, the files had the run's own id where the playlists have its alias.
        let names =
            period.files(&segment).flat_map(|(track, name)| track.header.clone().into_iter().chain([name]));
        for name in names.filter(|_| alias.is_some()) {
            let own = format!("{:x}-{}", segment.run, name.split_once('-')?.1);
            // A header has been renamed with the segment before.
            let _ = fs::rename(folder.join(own), folder.join(name));
        }
        listing.segments.push(segment.into());
    }
    listing.slide();
    Some(Stored { last_run, listing, closings, ..Stored::default() })
}

impl OldLayout {
    fn of_run(&self, run: u64) -> Option<Layout> {
        let track = |(number, variant): (usize, &Variant)| {
            let picture = Picture {
                width: variant.width,
                height: variant.height,
                pixel_aspect: (1, 1),
                rate: variant.rate.to_string().parse::<Rate>().ok()?,
                is_interlaced: false,
                range: variant.range.clone(),
            };
            Some(Track {
                codecs: variant.codecs.clone(),
                header: self.is_mp4.then(|| format!("{run:x}-init-{number}.mp4")),
                ..Track::new(
                    number.to_string(),
                    Kind::Picture(picture),
                    (variant.bitrate, variant.peak_bitrate),
                )
            })
        };
        let mut tracks = self.variants.iter().enumerate().map(track).collect::<Option<Vec<_>>>()?;
        let label =
            Label { language: self.subtitles.clone().unwrap_or("und".into()), name: "Subtitles".into() };
        // They follow the first picture, as in the pieces of a run.
        tracks.insert(tracks.len().min(1), Track::text(SOLE_SUBTITLES.into(), Kind::WebVtt(label)));
        Some(Layout {
            is_mp4: self.is_mp4,
            tracks,
            offers_subtitles: self.subtitles.is_some(),
            captions: self.captions,
            caption_language: self.subtitles.clone(),
            target_s: self.target_s,
            window: self.window,
            part_s: None,
            timeline: None,
        })
    }
}
