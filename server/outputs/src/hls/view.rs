//! A listing as it stood at one instant. Each manifest is rendered and compressed once, for all who ask.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::listing::Listing;
use super::{mpd, playlist};

pub struct ManifestText {
    pub plain: Arc<[u8]>,
    gzipped: OnceLock<Arc<[u8]>>,
}

impl ManifestText {
    pub fn gzipped(&self) -> Arc<[u8]> {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            let bytes = encoder.write_all(&self.plain).and_then(|()| encoder.finish());
            bytes.expect("memory takes every write").into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

#[derive(Default)]
pub(super) struct View {
    pub listing: Listing,
    /// These are all by name.
    manifests: HashMap<String, OnceLock<Option<Arc<ManifestText>>>>,
    pub parts: HashMap<String, Arc<[u8]>>,
    pub next_parts: Vec<String>,
    /// Those that the next whole segment will have in DASH.
    pub next_files: Vec<String>,
}

impl View {
    pub fn new(listing: Listing) -> Self {
        let mut view = Self::default();
        for segment in listing.all().filter(|segment| !segment.parts.is_empty()) {
            let Some(period) = listing.period(segment) else { continue };
            for part in &segment.parts {
                let chunks = part.chunks.iter().filter(|chunk| chunk.track.playlist().is_some());
                view.parts.extend(
                    chunks.map(|it| (period.part_name(segment, &it.track, part.frame), it.bytes.clone())),
                );
            }
        }
        if let Some((last, period)) = listing.all().next_back().and_then(|it| Some((it, listing.period(it)?)))
        {
            let tracks = &period.layout.tracks;
            let playlists = tracks.iter().filter_map(|track| track.playlist());
            let names = playlists.chain([playlist::INDEX, mpd::INDEX].map(String::from));
            view.manifests = names.map(|name| (name, OnceLock::new())).collect();
            view.next_parts = tracks.iter().filter_map(|it| playlist::next_part(&listing, it)).collect();
            let spans = tracks.iter().zip(&last.spans).filter(|_| period.layout.timeline.is_some());
            let files = spans.map(|(track, span)| {
                period.file_name(last, track, if listing.open.is_some() { span.start } else { span.end })
            });
            view.next_files = files.collect();
        }
        Self { listing, ..view }
    }

    pub fn manifest(&self, name: &str) -> Option<Arc<ManifestText>> {
        let render = || {
            let plain = render(&self.listing, name, false)?.into_bytes().into();
            Some(Arc::new(ManifestText { plain, gzipped: OnceLock::new() }))
        };
        self.manifests.get(name)?.get_or_init(render).clone()
    }
}

/// One that `is_static` is for an origin that serves only files.
pub(super) fn render(listing: &Listing, name: &str, is_static: bool) -> Option<String> {
    let layout = listing.layout()?;
    match name {
        playlist::INDEX => Some(playlist::multivariant(layout)),
        mpd::INDEX => mpd::manifest(listing, is_static),
        _ => {
            let track = layout.tracks.iter().find(|track| track.playlist().as_deref() == Some(name))?;
            playlist::media(listing, track, is_static)
        }
    }
}
