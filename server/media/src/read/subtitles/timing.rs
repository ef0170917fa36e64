//! Spells each cue's times in the one way that FFmpeg's demuxers know. They pass over any other without a word, and
//! WebVTT's then reads no further, nor past a style sheet.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Hours, minutes, seconds, and a fraction. After a colon, two digits would be frames, of no known rate.
const TIME: &str = r"(?:([0-9]{1,6}):)?([0-9]{1,2}):([0-9]{1,2})(?:[,.]([0-9]+)|:([0-9]{3}))?";

static TIMES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"^{TIME}\s*-+>\s*{TIME}(\s.*)?$")).expect("a pattern"));
static MEANT_AS_TIMES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-?[0-9]+:\S+\s*-->|^[0-9]+:[0-9]+:[0-9]+[,.][0-9]+\s.*:[0-9]+[,.][0-9]+$")
        .expect("a pattern")
});

/// Of WebVTT, only the cues are kept.
pub(super) fn regular(text: &str, is_webvtt: bool) -> Result<String, String> {
    let (mut regular, mut is_in_cue, mut is_after_gap) = (String::new(), false, false);
    for (number, line) in (1..).zip(text.lines()) {
        let fault = |what| Err(format!("line {number} {what}; write it like 00:00:01,000 --> 00:00:02,500"));
        let words = line.trim();
        if let Some(times) = TIMES.captures(words) {
            let (start, end) = (milliseconds(&times, 1), milliseconds(&times, 6));
            if end < start {
                return fault("ends before it starts");
            }
            let settings = times.get(11).map_or("", |rest| rest.as_str());
            if !is_webvtt
                && is_after_gap
                && regular.lines().next_back().is_some_and(|last| last.parse::<u32>().is_err())
            {
                // This cue has no number, and a last line like "2 pints" would be taken for it.
                regular += "0\n";
            }
            regular += &format!("\n{} --> {}{settings}\n", spelled(start), spelled(end));
            is_in_cue = true;
        } else if MEANT_AS_TIMES.is_match(words) {
            return fault("has times that cannot be read");
        } else if line.is_empty() {
            is_in_cue &= !is_webvtt;
        } else if is_in_cue && !words.is_empty() {
            regular.extend([words, "\n"]);
        }
        is_after_gap = words.is_empty();
    }
    Ok(regular)
}

fn milliseconds(times: &Captures, first: usize) -> u64 {
    let part = |index| times.get(first + index).map_or("", |digits| digits.as_str());
    let number = |digits: &str| digits.parse::<u64>().unwrap_or(0);
    let fraction = format!("{}{}000", part(3), part(4));
    ((number(part(0)) * 60 + number(part(1))) * 60 + number(part(2))) * 1000 + number(&fraction[..3])
}

fn spelled(ms: u64) -> String {
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}
