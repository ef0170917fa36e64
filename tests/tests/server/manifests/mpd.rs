//! What ISO/IEC 23009-1 requires of a live MPD. The part of its schema, DASH-MPD.xsd, that Lamina uses is
//! restated here, and anything beyond it counts as a fault.

use std::collections::BTreeMap;
use std::process::Command;

use jiff::SignedDuration;
use roxmltree::{Document, Node};

use super::Faults;
use super::playlist::seconds;
use super::rfc::are_distinct;

const NAMESPACE: &str = "urn:mpeg:dash:schema:mpd:2011";

/// An element's children in their order, and its attributes. A `!` marks what a live MPD must have.
fn content_of(element: &str) -> Option<(&'static str, &'static str)> {
    Some(match element {
        "MPD" => (
            "Period! UTCTiming",
            "profiles! type! availabilityStartTime! publishTime! minimumUpdatePeriod! minBufferTime! \
             timeShiftBufferDepth suggestedPresentationDelay maxSegmentDuration",
        ),
        "Period" => ("EventStream AdaptationSet!", "id! start!"),
        "EventStream" => ("Event", "schemeIdUri! value timescale presentationTimeOffset"),
        "Event" => ("", "id presentationTime duration"),
        "AdaptationSet" => (
            "AudioChannelConfiguration EssentialProperty SupplementalProperty Label Accessibility Role Representation!",
            "id contentType mimeType! lang segmentAlignment startWithSAP",
        ),
        "Representation" => (
            "SegmentTemplate!",
            "id! bandwidth! codecs! width height sar frameRate scanType audioSamplingRate",
        ),
        "SegmentTemplate" => ("SegmentTimeline!", "timescale! presentationTimeOffset initialization! media!"),
        "SegmentTimeline" => ("S!", ""),
        "S" => ("", "t d! r"),
        "Label" => ("", ""),
        "UTCTiming"
        | "AudioChannelConfiguration"
        | "EssentialProperty"
        | "SupplementalProperty"
        | "Accessibility"
        | "Role" => ("", "schemeIdUri! value"),
        _ => return None,
    })
}

fn duration_s(text: &str) -> Option<f64> {
    text.starts_with("PT").then(|| text.parse::<SignedDuration>().ok())?.map(|it| it.as_secs_f64())
}

fn has_type(element: &str, attribute: &str, value: &str) -> bool {
    let are_numbers = |mark, counts: [usize; 2]| {
        counts.contains(&value.split(mark).count()) && value.split(mark).all(|it| it.parse::<u32>().is_ok())
    };
    match attribute {
        "id" if matches!(element, "Period" | "Representation") => !value.contains(char::is_whitespace),
        "id" | "timescale" | "bandwidth" | "width" | "height" | "audioSamplingRate" | "r" => {
            value.parse::<u32>().is_ok()
        }
        "t" | "d" | "presentationTime" | "presentationTimeOffset" | "duration" => {
            value.parse::<u64>().is_ok()
        }
        "availabilityStartTime" | "publishTime" => value.contains('T') && seconds(value).is_some(),
        "start"
        | "minimumUpdatePeriod"
        | "minBufferTime"
        | "timeShiftBufferDepth"
        | "suggestedPresentationDelay"
        | "maxSegmentDuration" => duration_s(value).is_some(),
        "type" => value == "dynamic",
        "contentType" => matches!(value, "video" | "audio" | "text"),
        "scanType" => matches!(value, "progressive" | "interlaced"),
        "segmentAlignment" => matches!(value, "true" | "false"),
        "startWithSAP" => value.parse::<u8>().is_ok_and(|it| it <= 6),
        "sar" => are_numbers(':', [2, 2]),
        "frameRate" => are_numbers('/', [1, 2]),
        "lang" => {
            value.split('-').all(|it| (1..=8).contains(&it.len()) && it.chars().all(char::is_alphanumeric))
        }
        _ => !value.is_empty(),
    }
}

fn check_schema(node: Node, faults: &mut Faults) {
    let name = node.tag_name().name();
    let content = content_of(name).filter(|_| node.tag_name().namespace() == Some(NAMESPACE));
    faults.require("Schema: a known element", content.is_some());
    let (children, attributes) = content.unwrap_or_default();
    let place = |list: &str, name: &str| list.split(' ').position(|it| it.trim_end_matches('!') == name);
    let required = |list: &'static str| list.split(' ').filter_map(|it| it.strip_suffix('!'));
    for attribute in node.attributes() {
        faults.require("Schema: a known attribute", place(attributes, attribute.name()).is_some());
        faults.require("Schema: an attribute's type", has_type(name, attribute.name(), attribute.value()));
    }
    faults.require("Schema: required attributes", required(attributes).all(|it| node.has_attribute(it)));
    // An event holds elements of another namespace.
    let is_own = |child: &Node| {
        child.is_element() && (name != "Event" || child.tag_name().namespace() == Some(NAMESPACE))
    };
    let own = Vec::from_iter(node.children().filter(is_own));
    let places = Vec::from_iter(own.iter().map(|child| place(children, child.tag_name().name())));
    faults.require("Schema: children in their order", places.is_sorted() && !places.contains(&None));
    faults.require("Schema: required children", required(children).all(|it| below(node, it).count() > 0));
    own.into_iter().for_each(|child| check_schema(child, faults));
}

/// The schema's own file is not part of the project, so this runs only if `DASH_SCHEMA` names a copy.
fn check_with_xmllint(text: &str, faults: &mut Faults) {
    let Some(schema) = std::env::var_os("DASH_SCHEMA") else { return };
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(file.path(), text).expect("a written manifest");
    let mut xmllint = Command::new("xmllint");
    xmllint.args(["--noout", "--nonet", "--schema"]).arg(schema).arg(file.path());
    let output = xmllint.output().expect("xmllint, from libxml2-utils");
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
    }
    faults.require("Schema: xmllint accepts it", output.status.success());
}

fn below<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |it| it.tag_name().name() == name)
}

fn number(node: Node, name: &str) -> Option<u64> {
    node.attribute(name)?.parse().ok()
}

/// Each file by its name. A segment has its start and its duration, in seconds of the presentation.
fn files(mpd: Node, faults: &mut Faults) -> BTreeMap<String, Option<(f64, f64)>> {
    let mut files = BTreeMap::new();
    for period in below(mpd, "Period") {
        let start_s = period.attribute("start").and_then(duration_s).unwrap_or_default();
        for template in below(period, "SegmentTemplate") {
            let [header, media] =
                ["initialization", "media"].map(|it| template.attribute(it).unwrap_or_default());
            let [scale, offset] =
                ["timescale", "presentationTimeOffset"].map(|it| number(template, it).unwrap_or(0) as f64);
            faults.require(
                "5.3.9.4.4: only $Time$ is left open",
                media.matches('$').count() == 2 && media.contains("$Time$"),
            );
            files.insert(header.into(), None);
            let mut time = 0;
            for entry in below(template, "S") {
                let (start, duration) = (number(entry, "t").unwrap_or(time), number(entry, "d").unwrap_or(0));
                faults.require("5.3.9.6: segments do not overlap", start >= time && duration > 0);
                time = start;
                for _ in 0..=number(entry, "r").unwrap_or(0) {
                    let span = (start_s + (time as f64 - offset) / scale, duration as f64 / scale);
                    files.insert(media.replace("$Time$", &time.to_string()), Some(span));
                    time += duration;
                }
            }
        }
    }
    files
}

/// Gives the names of its files.
pub fn check(text: &str, before: Option<&str>, faults: &mut Faults) -> Vec<String> {
    let document = Document::parse(text).expect("XML");
    let mpd = document.root_element();
    check_schema(mpd, faults);
    check_with_xmllint(text, faults);
    let ids = |node, name| below(node, name).map(|it| it.attribute("id"));
    faults.require("5.3.2.2: periods' ids differ", are_distinct(ids(mpd, "Period")));
    let starts = below(mpd, "Period").map(|it| it.attribute("start").and_then(duration_s));
    faults.require("5.3.2.1: periods are in order", starts.is_sorted_by(|one, next| one < next));
    for period in below(mpd, "Period") {
        faults.require("5.3.3.2: adaptation sets' ids differ", are_distinct(ids(period, "AdaptationSet")));
        faults.require("5.3.5.2: representations' ids differ", are_distinct(ids(period, "Representation")));
        faults.require("5.10.2: events' ids differ", are_distinct(ids(period, "Event")));
        let times = below(period, "Event").map(|it| number(it, "presentationTime"));
        faults.require("5.10.2: events are in order", times.is_sorted());
    }
    let (listed, longest_s) = (files(mpd, faults), mpd.attribute("maxSegmentDuration").and_then(duration_s));
    let are_short = listed.values().flatten().all(|span| Some(span.1) <= longest_s);
    faults.require("5.3.1.2: no segment is over maxSegmentDuration", are_short);

    if let Some(before) = before.filter(|before| *before != text).map(|it| Document::parse(it).expect("XML"))
    {
        let old = before.root_element();
        let are_same = |name| old.attribute(name) == mpd.attribute(name);
        faults.require("5.4: the presentation keeps its start", are_same("availabilityStartTime"));
        let [then, now] = [old, mpd].map(|it| it.attribute("publishTime").and_then(seconds));
        faults.require("5.3.1.2: a new version has a later publishTime", then < now);
        for (one, other) in
            below(old, "Period").flat_map(|one| below(mpd, "Period").map(move |other| (one, other)))
        {
            let [has_id, has_start] = ["id", "start"].map(|it| one.attribute(it) == other.attribute(it));
            faults.require("5.4: a period keeps its id and its start", has_id == has_start);
        }
        let keep_times =
            files(old, faults).iter().all(|(name, span)| listed.get(name).is_none_or(|it| it == span));
        faults.require("5.3.9.6: a segment keeps its time", keep_times);
    }
    listed.into_keys().collect()
}
