//! A presentation as plain files, for an origin that it is pushed to.

use std::collections::HashSet;
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};

use super::layout::{Track, content_type};
use super::run::Run;
use super::view::render;
use super::{mpd, playlist};

#[derive(Default)]
pub(crate) struct Publication {
    /// Every header and whole segment that is kept, the oldest first.
    pub media: Vec<MediaFile>,
    /// Each names only media, and manifests that come before it.
    pub manifests: Vec<Manifest>,
}

pub(crate) struct MediaFile {
    pub name: String,
    pub path: PathBuf,
    pub content_type: &'static str,
    /// Of its segment, or for a header of the first that needs it.
    pub end: Timestamp,
    /// A manifest names it.
    pub is_listed: bool,
}

pub(crate) struct Manifest {
    pub name: String,
    pub text: String,
    pub content_type: &'static str,
}

impl Run {
    /// It has a message whenever the publication has changed.
    pub(crate) fn changes(&self) -> flume::Receiver<()> {
        let (sender, changes) = flume::bounded(1);
        self.presentation.index.lock().listeners.push(sender);
        changes
    }

    pub(crate) fn publication(&self) -> Publication {
        let (view, mut publication) = (self.presentation.view(), Publication::default());
        let listing = &view.listing;
        let Some(layout) = listing.layout() else { return publication };
        let first_listed = listing.segments.len() - listing.listed().len().max(mpd::listed_count(listing));
        let listed_periods = listing.segments[first_listed..].iter().filter_map(|it| listing.period(it));
        let listed_headers = listed_periods.flat_map(|it| &it.layout.tracks).flat_map(|it| &it.header);
        let (listed_headers, mut headers) = (HashSet::<&String>::from_iter(listed_headers), HashSet::new());
        for (index, segment) in listing.segments.iter().enumerate() {
            let end = segment.start + SignedDuration::from_secs_f64(segment.duration_s);
            let files = listing.period(segment).into_iter().flat_map(|period| period.files(segment));
            for (track, name) in files.filter(|(track, _)| layout.offers(track)) {
                let header = track.header.clone().filter(|header| headers.insert(header.clone()));
                publication.media.extend(header.into_iter().chain([name]).filter_map(|name| {
                    let path = self.presentation.folder.join(&name);
                    let is_listed = index >= first_listed || listed_headers.contains(&name);
                    Some(MediaFile { content_type: content_type(&name)?, name, path, end, is_listed })
                }));
            }
        }
        let playlists = layout.hls_tracks().filter_map(Track::playlist);
        let names = playlists.chain([mpd::INDEX, playlist::INDEX].map(String::from));
        publication.manifests.extend(names.filter_map(|name| {
            Some(Manifest { text: render(listing, &name, true)?, content_type: content_type(&name)?, name })
        }));
        publication
    }
}
