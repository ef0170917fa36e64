//! Answers players' requests. One that has to wait holds no thread and no lock.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::layout::content_type;
use super::listing::Listing;
use super::run::Run;
use super::view::{ManifestText, View};
use super::{mpd, playlist};

/// A segment's name is never used again.
pub const SEGMENT_CACHING: &str = "public, max-age=86400, immutable";
/// These are in target durations, as RFC 8216bis has them.
const LONGEST_WAIT: u64 = 3;
const AWAITED_PLAYLIST_LASTS: u64 = 6;

pub enum HlsFile {
    Manifest {
        text: Arc<ManifestText>,
        content_type: &'static str,
        max_age_s: u64,
    },
    /// The names of these two are never used again.
    Part {
        bytes: Arc<[u8]>,
        content_type: &'static str,
    },
    Media {
        path: PathBuf,
        content_type: &'static str,
    },
    /// What DASH players set their clocks by.
    Time,
}

pub enum HlsRefusal {
    NoSuchFile,
    /// Its segments are not fMP4.
    NoDash,
    /// There is no segment yet.
    NotYet,
    /// What it waited for has not come.
    Late,
    /// Of the query, with the remedy.
    BadDirective(&'static str),
}

/// A playlist is wanted once it has this segment, or this part of it.
#[derive(Clone, Copy)]
struct Awaited {
    sequence: u64,
    part: Option<u64>,
}

impl Awaited {
    fn parse(query: &str) -> Result<Option<Self>, HlsRefusal> {
        let number = |name: &str| {
            let value = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
            let wrong = HlsRefusal::BadDirective("_HLS_msn and _HLS_part must be whole numbers");
            value.map(str::parse::<u64>).transpose().or(Err(wrong))
        };
        match (number("_HLS_msn")?, number("_HLS_part")?) {
            (None, Some(_)) => Err(HlsRefusal::BadDirective("_HLS_part needs _HLS_msn; give both")),
            (sequence, part) => Ok(sequence.map(|sequence| Self { sequence, part })),
        }
    }

    /// By 6.2.5.2. A segment has up to `most_parts`.
    fn check(self, listing: &Listing, part_s: f64, most_parts: u64) -> Result<(), HlsRefusal> {
        let made = listing.open.as_ref().map_or(0, |open| open.parts.len() as u64);
        let made = if self.sequence == listing.next_sequence { made } else { 0 };
        // A player that takes whole segments asks for the last part of the next, however far off that is.
        let is_far =
            |part: u64| part >= most_parts && part.saturating_sub(made) as f64 * part_s.min(1.0) >= 3.0;
        if self.sequence > listing.next_sequence + 1 {
            Err(HlsRefusal::BadDirective("_HLS_msn is over two past the last segment; reload without it"))
        } else if self.sequence >= listing.next_sequence && self.part.is_some_and(is_far) {
            Err(HlsRefusal::BadDirective("_HLS_part is too far past the last part; reload without it"))
        } else {
            Ok(())
        }
    }

    /// A part past the end of its segment stands for the first of the next.
    fn is_in(self, listing: &Listing) -> bool {
        let Some(part) = self.part else { return self.sequence < listing.next_sequence };
        let last = listing.all().next_back();
        last.is_some_and(|last| (self.sequence, part) < (last.sequence, last.parts.len().max(1) as u64))
    }
}

impl Run {
    pub async fn file(&self, name: &str, query: &str) -> Result<HlsFile, HlsRefusal> {
        if matches!(name, mpd::INDEX | mpd::TIME) && !self.is_mp4() {
            return Err(HlsRefusal::NoDash);
        } else if name == mpd::TIME {
            return Ok(HlsFile::Time);
        }
        let is_plain = |stem: &str| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let kind = name.rsplit_once('.').filter(|(stem, _)| is_plain(stem)).zip(content_type(name));
        let ((_, extension), content_type) = kind.ok_or(HlsRefusal::NoSuchFile)?;
        if matches!(extension, "m3u8" | "mpd") {
            let (text, max_age_s) = self.manifest(name, query).await?;
            return Ok(HlsFile::Manifest { text, content_type, max_age_s });
        }
        let is_among = |names: &[String]| names.iter().any(|next| next == name);
        if name.contains("-part-") {
            let view = self.view_where(|view| !is_among(&view.next_parts)).await?;
            let bytes = view.parts.get(name).cloned().ok_or(HlsRefusal::NoSuchFile)?;
            return Ok(HlsFile::Part { bytes, content_type });
        }
        if is_among(&self.presentation.view().next_files) {
            // FFmpeg polls for the segment after the MPD's last, and plays it twice if it gets it before reading the MPD
            // again. So it is refused, once reading the MPD again is of use.
            let _ = self.view_where(|view| !is_among(&view.next_files)).await;
            return Err(HlsRefusal::NoSuchFile);
        }
        Ok(HlsFile::Media { path: self.presentation.folder.join(name), content_type })
    }

    /// With how many seconds it may be cached for.
    async fn manifest(&self, name: &str, query: &str) -> Result<(Arc<ManifestText>, u64), HlsRefusal> {
        let mut view = self.presentation.view();
        let part_frames = self.part_frames.filter(|_| !matches!(name, playlist::INDEX | mpd::INDEX));
        let awaited = if part_frames.is_some() { Awaited::parse(query)? } else { None };
        if let Some((awaited, frames)) = awaited.zip(part_frames) {
            self.rendered(&view, name)?;
            let most_parts = self.timeline.segment_frames.div_ceil(frames);
            awaited.check(&view.listing, self.timeline.seconds(frames), most_parts)?;
            view = self
                .view_where(|view| awaited.is_in(&view.listing) || view.listing.layout().is_none())
                .await?;
        }
        // Half the shortest target duration would be better, but caches count in seconds.
        let max_age_s = awaited.map_or(1, |_| AWAITED_PLAYLIST_LASTS * self.target_s());
        Ok((self.rendered(&view, name)?, max_age_s))
    }

    fn rendered(&self, view: &View, name: &str) -> Result<Arc<ManifestText>, HlsRefusal> {
        // The segments may still be those of the settings before.
        let layout = view.listing.layout().filter(|layout| layout.pictures().count() == self.encodings.len());
        let missing = if name == mpd::INDEX { HlsRefusal::NotYet } else { HlsRefusal::NoSuchFile };
        layout.ok_or(HlsRefusal::NotYet).and_then(|_| view.manifest(name).ok_or(missing))
    }

    async fn view_where(&self, holds: impl Fn(&View) -> bool) -> Result<Arc<View>, HlsRefusal> {
        let (mut views, limit) = (self.presentation.views.clone(), LONGEST_WAIT * self.target_s());
        let found = timeout(Duration::from_secs(limit), views.wait_for(|view| holds(view))).await;
        found.ok().and_then(|found| Some(found.ok()?.clone())).ok_or(HlsRefusal::Late)
    }
}
