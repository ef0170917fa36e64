//! What RFC 8216bis requires of the tags that Lamina writes, by its sections.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Faults;
use super::playlist::{Playlist, Segment, Tag, seconds};

const ONCE: [&str; 5] = [
    "EXT-X-TARGETDURATION",
    "EXT-X-MEDIA-SEQUENCE",
    "EXT-X-DISCONTINUITY-SEQUENCE",
    "EXT-X-PART-INF",
    "EXT-X-SERVER-CONTROL",
];
/// Durations are written in decimals.
const ROUNDING_S: f64 = 0.001;

pub fn are_distinct<T: Ord>(all: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    all.into_iter().all(|each| seen.insert(each))
}

fn group<'a>(index: &'a Playlist, kind: &'a str, id: Option<&'a str>) -> impl Iterator<Item = &'a Tag> {
    index.all("EXT-X-MEDIA").filter(move |tag| tag.get("TYPE") == Some(kind) && tag.get("GROUP-ID") == id)
}

pub fn check_multivariant(index: &Playlist, faults: &mut Faults) {
    faults.require("4.4.1.2: one version", index.all("EXT-X-VERSION").count() == 1);
    faults
        .require("4.4.3: no media playlist's tags", !ONCE.iter().chain(&["EXTINF"]).any(|it| index.has(it)));
    for tag in index.all("EXT-X-MEDIA") {
        let kind = tag.get("TYPE").unwrap_or_default();
        faults.require("4.4.6.1: required attributes", tag.has_all("TYPE GROUP-ID NAME"));
        let suits_its_type = match kind {
            "AUDIO" => tag.has_all("CHANNELS") && !tag.has_all("INSTREAM-ID"),
            "SUBTITLES" => tag.has_all("URI") && !tag.has_all("INSTREAM-ID"),
            "CLOSED-CAPTIONS" => {
                !tag.has_all("URI") && matches!(tag.get("INSTREAM-ID"), Some("CC1" | "CC2" | "CC3" | "CC4"))
            }
            _ => false,
        };
        faults.require("4.4.6.1: the attributes of its type", suits_its_type);
        let is_refused = tag.get("AUTOSELECT") == Some("NO");
        faults.require("4.4.6.1: a default may be selected", !(tag.is("DEFAULT") && is_refused));
        let members = || group(index, kind, tag.get("GROUP-ID"));
        faults.require("4.4.6.1.1: names differ", are_distinct(members().map(|it| it.get("NAME"))));
        faults.require("4.4.6.1.1: one default", members().filter(|it| it.is("DEFAULT")).count() <= 1);
    }
    let variants = || index.all("EXT-X-STREAM-INF");
    let is_followed = |it: &Segment| it.tags.last().is_some_and(|tag| tag.name == "EXT-X-STREAM-INF");
    let have_uris = index.segments.iter().all(is_followed) && variants().count() == index.segments.len();
    faults.require("4.4.6.2: a URI follows each variant", have_uris);
    for tag in variants() {
        faults.require("4.4.6.2: BANDWIDTH", tag.number("BANDWIDTH").fract() == 0.0);
        for kind in ["AUDIO", "SUBTITLES", "CLOSED-CAPTIONS"] {
            let id = tag.get(kind).filter(|id| *id != "NONE");
            faults.require("4.4.6.2: its groups exist", id.is_none() || group(index, kind, id).count() > 0);
        }
        let codecs = tag.get("CODECS").unwrap_or_default().split(',').count();
        faults.require("4.4.6.2: CODECS has the sound's too", codecs > 1 || !tag.has_all("AUDIO"));
    }
    let without = variants().filter(|tag| tag.get("CLOSED-CAPTIONS") == Some("NONE")).count();
    faults.require("4.4.6.2: NONE is on all variants", without == 0 || without == variants().count());
}

pub fn check_media(playlist: &Playlist, faults: &mut Faults) {
    let least_version = if playlist.has("EXT-X-MAP") { 6.0 } else { 3.0 };
    faults.require("8: the version suits the tags", playlist.number("EXT-X-VERSION") >= least_version);
    faults.require("4.4.1.2: one version", playlist.all("EXT-X-VERSION").count() == 1);
    faults.require("4.4.3: no tag twice", ONCE.iter().all(|name| playlist.all(name).count() <= 1));
    faults.require(
        "4.4.6: no multivariant tags",
        !playlist.has("EXT-X-MEDIA") && !playlist.has("EXT-X-STREAM-INF"),
    );
    faults.require("6.2.2: a live playlist has no type", !playlist.has("EXT-X-PLAYLIST-TYPE"));
    let place = |name: &str| playlist.tags.iter().position(|tag| tag.name == name);
    let first = ["EXTINF", "EXT-X-DISCONTINUITY"].into_iter().filter_map(place).min();
    faults.require("4.4.3.2: the sequence comes first", place("EXT-X-MEDIA-SEQUENCE") < first);
    faults.require("4.4.3.3: that of discontinuities too", place("EXT-X-DISCONTINUITY-SEQUENCE") < first);
    for segment in &playlist.segments {
        faults.require("4.4.4.1: one EXTINF", segment.all("EXTINF").count() == 1);
        faults.require("4.4.3.1: none is over the target", segment.duration_s.round() <= playlist.target_s());
        faults.require("3.1.2: fMP4 has a map", segment.map.is_some() || !segment.uri.ends_with(".m4s"));
    }
    check_ranges(playlist.all("EXT-X-DATERANGE"), faults);
    if playlist.has("EXT-X-PART") || playlist.has("EXT-X-PART-INF") {
        check_parts(playlist, faults);
    }
}

fn check_ranges<'a>(tags: impl Iterator<Item = &'a Tag>, faults: &mut Faults) {
    let mut known = BTreeMap::new();
    for tag in tags {
        let has_start = tag.get("START-DATE").and_then(seconds).is_some();
        faults.require("4.4.5.1: an id and a start", tag.has_all("ID") && has_start);
        for (name, value) in &tag.attributes {
            let is_same = *known.entry((tag.get("ID"), name)).or_insert(value) == value;
            faults.require("4.4.5.1: one value for each attribute of an id", is_same);
            if name.ends_with("DURATION") {
                faults.require("4.4.5.1: no negative duration", tag.number(name) >= 0.0);
            } else if name.starts_with("SCTE35") {
                let section = value.strip_prefix("0x").and_then(|digits| hex::decode(digits).ok());
                faults.require(
                    "4.4.5.1.1: a splice_info_section",
                    section.is_some_and(|it| it.starts_with(&[0xfc])),
                );
            }
        }
    }
}

fn check_parts(playlist: &Playlist, faults: &mut Faults) {
    let [information, control] = ["EXT-X-PART-INF", "EXT-X-SERVER-CONTROL"]
        .map(|name| playlist.one(name).cloned().unwrap_or_default());
    let target_s = information.number("PART-TARGET");
    faults.require("4.4.3.7: PART-TARGET", target_s > 0.0);
    faults.require("4.4.3.8: two parts are held back", control.number("PART-HOLD-BACK") >= 2.0 * target_s);
    faults.require("B.1: reloads can block", control.is("CAN-BLOCK-RELOAD"));
    faults
        .require("B.1: a hint", playlist.one("EXT-X-PRELOAD-HINT").is_some_and(|it| it.has_all("TYPE URI")));
    for segment in playlist.with_open() {
        let (parts, is_whole) = (Vec::from_iter(segment.all("EXT-X-PART")), !segment.uri.is_empty());
        for (number, part) in parts.iter().enumerate() {
            let (duration_s, next) = (part.number("DURATION"), parts.get(number + 1));
            faults.require(
                "4.4.4.9: no part is over its target",
                part.has_all("URI") && duration_s <= target_s,
            );
            let may_be_short =
                part.is("INDEPENDENT") || part.is("GAP") || next.map_or(is_whole, |it| it.is("GAP"));
            faults.require(
                "4.4.4.9: a part has 85 % of its target",
                may_be_short || duration_s >= 0.85 * target_s,
            );
        }
        let mut later = segment.tags.iter().skip_while(|tag| tag.name != "EXT-X-PART");
        let is_early =
            |name: &str| matches!(name, "EXT-X-DISCONTINUITY" | "EXT-X-MAP" | "EXT-X-PROGRAM-DATE-TIME");
        faults.require("4.4.4.9: a segment's tags precede its parts", !later.any(|tag| is_early(&tag.name)));
        let sum_s: f64 = parts.iter().map(|part| part.number("DURATION")).sum();
        let add_up = parts.is_empty() || !is_whole || (sum_s - segment.duration_s).abs() < ROUNDING_S;
        faults.require("3.2: parts add up to their segment", add_up);
    }
}

pub fn check_change(before: &Playlist, now: &Playlist, faults: &mut Faults) {
    faults.require("6.2.1: the target duration stays", before.target_s() == now.target_s());
    let [first_before, first] = [before, now].map(|it| it.segments[0].sequence);
    let is_onward = first_before <= first && before.next_sequence() <= now.next_sequence();
    faults.require("6.2.2: the sequence never goes back", is_onward);
    let is_long_enough = now.duration_s() >= 3.0 * now.target_s() - ROUNDING_S;
    faults.require("6.2.2: three target durations stay listed", first == first_before || is_long_enough);
    let parts = |segment: &Segment| Vec::from_iter(segment.all("EXT-X-PART").cloned());
    for old in before.with_open().filter(|it| !it.uri.is_empty() || it.start().is_some()) {
        let named = now.segments.iter().find(|it| it.uri == old.uri);
        faults
            .require("6.2.2: a segment keeps its number", named.is_none_or(|it| it.sequence == old.sequence));
        let Some(new) = now.with_open().find(|it| it.sequence == old.sequence) else { continue };
        faults.require("6.2.2: a segment keeps its discontinuity", old.discontinuity == new.discontinuity);
        let is_same = old.uri.is_empty() || (&old.uri, old.duration_s) == (&new.uri, new.duration_s);
        faults.require(
            "6.2.1: a segment stays as it is",
            is_same && (old.start(), &old.map) == (new.start(), &new.map),
        );
        faults
            .require("6.2.1: so do its parts", parts(new).is_empty() || parts(new).starts_with(&parts(old)));
    }
    let ranges = |playlist| Playlist::all(playlist, "EXT-X-DATERANGE");
    check_ranges(ranges(before).chain(ranges(now)), faults);
    for out in ranges(before).filter(|tag| tag.has_all("SCTE35-OUT")) {
        let own = || ranges(before).chain(ranges(now)).filter(|tag| tag.get("ID") == out.get("ID"));
        let duration_s = own().map(|tag| tag.number("DURATION")).fold(f64::INFINITY, f64::min);
        let end = out.get("START-DATE").and_then(seconds).map(|start| start + duration_s - 2.0 * ROUNDING_S);
        let is_kept = end <= now.segments[0].start() || ranges(now).any(|tag| tag == out);
        faults.require("6.2.1: a range stays while it has a segment", is_kept);
    }
}

/// Of any run of segments that lasts from a half to one and a half target durations, as 4.1 has it.
fn peak_bitrate(playlist: &Playlist, sizes: &HashMap<String, usize>) -> f64 {
    let runs = (1..=playlist.segments.len()).flat_map(|count| playlist.segments.windows(count));
    let bitrates = runs.filter_map(|run| {
        let seconds: f64 = run.iter().map(|it| it.duration_s).sum();
        let bytes: usize = run.iter().map(|it| sizes[&it.uri]).sum();
        (0.5..=1.5).contains(&(seconds / playlist.target_s())).then(|| 8.0 * bytes as f64 / seconds)
    });
    bitrates.fold(0.0, f64::max)
}

pub fn check_renditions(
    index: &Playlist,
    all: &BTreeMap<&str, Playlist>,
    sizes: &HashMap<String, usize>,
    faults: &mut Faults,
) {
    for (tag, variant) in index.all("EXT-X-STREAM-INF").zip(&index.segments) {
        let peak_of = |kind| {
            let names = group(index, kind, tag.get(kind)).filter_map(|it| it.get("URI"));
            names.map(|name| peak_bitrate(&all[name], sizes)).fold(0.0, f64::max)
        };
        let peak = peak_bitrate(&all[&*variant.uri], sizes) + peak_of("AUDIO") + peak_of("SUBTITLES");
        faults.require("4.4.6.2: BANDWIDTH covers the peak", tag.number("BANDWIDTH") >= peak);
    }
    let first = &all[&*index.segments[0].uri];
    let times = |it: &Playlist| Vec::from_iter(it.segments.iter().map(|it| (it.start(), it.discontinuity)));
    let ranges = |it: &Playlist| Vec::from_iter(it.all("EXT-X-DATERANGE").cloned());
    for (name, playlist) in all {
        faults.require("6.2.4: the same target duration", playlist.target_s() == first.target_s());
        faults.require("6.2.4: the same dates and discontinuities", times(playlist) == times(first));
        let have_same_ranges = ranges(playlist).is_empty() || ranges(playlist) == ranges(first);
        faults.require("6.2.4: the same date ranges", have_same_ranges);
        let [own, others] = [playlist, first].map(|it| it.one("EXT-X-SERVER-CONTROL"));
        faults.require("6.2.4: the same server control", own == others);
        for (other_name, other) in
            all.iter().filter(|(other, _)| *other != name && playlist.has("EXT-X-PART"))
        {
            let report =
                playlist.all("EXT-X-RENDITION-REPORT").find(|tag| tag.get("URI") == Some(other_name));
            faults.require("B.1: a report of each other rendition", report.is_some());
            let last =
                other.with_open().map(|it| (it.sequence, it.all("EXT-X-PART").count())).rfind(|it| it.1 > 0);
            let told = report.map(|it| (it.number("LAST-MSN") as u64, it.number("LAST-PART") as usize + 1));
            faults.require("4.4.5.4: a report names the last part", told == last);
        }
    }
}
