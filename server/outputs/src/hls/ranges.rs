//! Keeps a playlist's `EXT-X-DATERANGE` tags whole. A break's range is opened by a tag on its first segment and closed by
//! one on the segment after its last, and either segment may be lost, as in a crash. The tags themselves are the record.

use jiff::{SignedDuration, Timestamp};
use lamina_model::scte35::{Section, hex};
use lamina_model::settings::SpliceKind;
use serde::{Deserialize, Serialize};

pub(super) const CUE_IN: &str = "#EXT-X-CUE-IN";
const KEPT_CLOSINGS: usize = 16;

/// The tags that closed the latest ranges, the oldest first. RFC 8216 allows one value for each attribute of an id, so
/// a range is closed by the tag that was first made for it, and in a pair by the active server's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Closings(Vec<String>);

impl Closings {
    fn of(&self, tag: &str) -> Option<&String> {
        self.0.iter().find(|known| attribute(known, "ID") == attribute(tag, "ID"))
    }

    pub(super) fn note(&mut self, tags: &[String]) {
        for tag in tags.iter().filter(|tag| closes(tag)) {
            if self.of(tag).is_none() {
                self.0.push(tag.clone());
            }
        }
        self.0.drain(..self.0.len().saturating_sub(KEPT_CLOSINGS));
    }

    /// Returns whether any was different.
    pub(super) fn correct(&self, tags: &mut [String]) -> bool {
        let mut has_changed = false;
        for tag in tags.iter_mut().filter(|tag| closes(tag)) {
            if let Some(known) = self.of(tag).filter(|known| *known != tag) {
                tag.clone_from(known);
                has_changed = true;
            }
        }
        has_changed
    }
}

fn closes(tag: &str) -> bool {
    attribute(tag, "DURATION").is_some()
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let mut attributes = tag.strip_prefix("#EXT-X-DATERANGE:")?.split(',');
    attributes.find_map(|attribute| Some(attribute.strip_prefix(name)?.strip_prefix('=')?.trim_matches('"')))
}

fn has_range<'a>(mut tags: impl Iterator<Item = &'a String>, of: &str) -> bool {
    tags.any(|tag| attribute(tag, "ID") == attribute(of, "ID"))
}

/// Those of the tags that open a range which no later one closes.
pub(super) fn still_open<'a>(tags: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut open = Vec::<String>::new();
    for tag in tags {
        open.retain(|out| attribute(out, "ID") != attribute(tag, "ID"));
        open.extend(attribute(tag, "SCTE35-OUT").map(|_| tag.clone()));
    }
    open
}

/// A segment's `tags`, after those that bring the ranges which are `listed` as open into line with the breaks that are
/// `on`. It starts at that time and timestamp.
pub(super) fn mend(
    listed: &[String],
    on: &[String],
    tags: Vec<String>,
    start: (Timestamp, i64),
) -> Vec<String> {
    let ended = Vec::from_iter(listed.iter().filter(|out| !has_range(on.iter().chain(&tags), out)));
    let mut mended = Vec::from_iter(ended.iter().filter_map(|out| closing(out, start)));
    let is_over =
        ended.first().is_some_and(|&out| *out == listed[0]) && !tags.iter().any(|tag| tag == CUE_IN);
    mended.extend(is_over.then(|| CUE_IN.into()));
    mended.extend(on.iter().filter(|out| !has_range(listed.iter().chain(&tags), out)).cloned());
    [mended, tags].concat()
}

fn closing(out: &str, (time, pts): (Timestamp, i64)) -> Option<String> {
    let (id, start) = (attribute(out, "ID")?, attribute(out, "START-DATE")?);
    let section = Section::from_hex(attribute(out, "SCTE35-OUT")?)?;
    let since_s = time.duration_since(start.parse().ok()?).as_secs_f64().max(0.0);
    let duration_s = section.returns_after_s().map_or(since_s, |planned_s| planned_s.min(since_s));
    let cue = match section.kind {
        SpliceKind::TimeSignal => String::new(),
        _ => format!(",SCTE35-IN={}", hex(&Section::splice_in(section.event_id).at(pts))),
    };
    Some(format!("#EXT-X-DATERANGE:ID=\"{id}\",START-DATE=\"{start}\",DURATION={duration_s:.3}{cue}"))
}

/// An SCTE-35 section, as a tag carries it.
pub(super) struct Cue {
    /// No other has it.
    pub id: String,
    pub time: Timestamp,
    /// Of the break that it starts, as planned.
    pub duration_s: Option<f64>,
    pub section: Vec<u8>,
}

pub(super) fn cue(tag: &str) -> Option<Cue> {
    let kinds = ["SCTE35-OUT", "SCTE35-IN", "SCTE35-CMD"];
    let (kind, section) = kinds.into_iter().find_map(|kind| Some((kind, attribute(tag, kind)?)))?;
    let seconds = |name| attribute(tag, name)?.parse::<f64>().ok();
    let start: Timestamp = attribute(tag, "START-DATE")?.parse().ok()?;
    let after = SignedDuration::try_from_secs_f64(seconds("DURATION").unwrap_or(0.0)).ok()?;
    Some(Cue {
        id: format!("{} {kind}", attribute(tag, "ID")?),
        time: start.checked_add(after).ok()?,
        duration_s: seconds("PLANNED-DURATION"),
        section: hex::decode(section.strip_prefix("0x")?).ok()?,
    })
}
