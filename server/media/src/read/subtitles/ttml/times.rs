//! TTML's times: by a clock, by timecode, or as a count of seconds, frames or ticks.

use std::sync::LazyLock;

use lamina_model::subtitles::Subtitle;
use lamina_model::time::{SourceTime, Span};
use regex::Regex;
use roxmltree::Node;

use super::{attribute, fault, name};
use crate::read::subtitles::timecode::{Counting, program_start};

const HOUR: Span = Span::millis(3_600_000);

/// Hours, minutes and seconds, and then a fraction, or frames and subframes.
static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]+):([0-9]{2}):([0-9]{2})(?:[.,]([0-9]+)|[:;]([0-9]+)(?:\.([0-9]+))?)?$")
        .expect("a pattern")
});
static COUNT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+(?:\.[0-9]+)?)(h|m|s|ms|f|t)$").expect("a pattern"));

pub(super) struct Times {
    counting: Counting,
    subframes: f64,
    ticks_per_second: f64,
    is_timecode: bool,
    /// Timecodes are then labels, and do not count from their parent's.
    are_labels: bool,
    /// EBU-TT's.
    declared_start: Option<Span>,
}

impl Times {
    pub fn new(root: Node) -> Result<Self, String> {
        let numbers = |name| {
            let parse = |word: &str| word.parse::<u32>().ok().filter(|&number| number > 0).map(f64::from);
            let words = attribute(root, name).unwrap_or_default().split_whitespace();
            let unreadable = || fault(root, &format!("has a ttp:{name} that is no whole number above 0"));
            words.map(parse).collect::<Option<Vec<_>>>().ok_or_else(unreadable)
        };
        let (rate, multiplier) = (numbers("frameRate")?.pop(), numbers("frameRateMultiplier")?);
        let per_second = rate.unwrap_or(30.0) * if let [num, den] = multiplier[..] { num / den } else { 1.0 };
        let subframes = numbers("subFrameRate")?.pop().unwrap_or(1.0);
        let base = attribute(root, "timeBase");
        if base == Some("clock") {
            return Err("its ttp:timeBase is the time of day; save it with media times or timecodes".into());
        }
        let mut times = Self {
            counting: Counting {
                numbers: rate.unwrap_or(30.0) as i64,
                frame: Span::from_seconds(per_second.recip().clamp(1e-6, 1e3)),
                drops_frames: attribute(root, "dropMode") == Some("dropNTSC"),
            },
            subframes,
            ticks_per_second: numbers("tickRate")?
                .pop()
                .or(rate.map(|_| per_second * subframes))
                .unwrap_or(1.0),
            is_timecode: base == Some("smpte"),
            are_labels: base == Some("smpte") && attribute(root, "markerMode") != Some("continuous"),
            declared_start: None,
        };
        let declared = root.descendants().find(|&node| name(node) == "documentStartOfProgramme");
        times.declared_start = declared.and_then(|node| times.parse(node.text()?.trim()));
        Ok(times)
    }

    /// When an element begins, and when it ends if it says, given when it could begin at the earliest.
    pub fn of(&self, node: Node, earliest: SourceTime) -> Result<(SourceTime, Option<SourceTime>), String> {
        let [begin, end, length] = ["begin", "end", "dur"].map(|name| {
            let unreadable = |text: &str| {
                let rate = self.counting.numbers;
                let remedy = format!("write it like 00:00:01.500 or 1.5s, or with a frame below {rate}");
                fault(node, &format!("has {name}=\"{text:.30}\"; {remedy}"))
            };
            attribute(node, name).map(|text| self.parse(text).ok_or_else(|| unreadable(text))).transpose()
        });
        let (begin, end, length) = (begin?, end?, length?);
        if begin.zip(end).is_some_and(|(begin, end)| end < begin) {
            return Err(fault(node, "ends before it starts"));
        }
        let zero = if self.are_labels { SourceTime::ZERO } else { earliest };
        let start = begin.map_or(earliest, |begin| earliest.max(zero + begin));
        Ok((start, end.map(|end| zero + end).into_iter().chain(length.map(|length| start + length)).min()))
    }

    pub fn program_start(&self, subtitles: &[Subtitle]) -> Span {
        if self.is_timecode {
            return program_start(subtitles, self.declared_start, self.counting.hour());
        }
        // Media times count from the clip's start, but some files keep those of a tape that began at 10:00:00.
        Some(program_start(subtitles, None, HOUR)).filter(|&start| start >= HOUR * 10.0).unwrap_or_default()
    }

    fn parse(&self, text: &str) -> Option<Span> {
        if let Some(count) = COUNT.captures(text) {
            let unit = match &count[2] {
                "h" => 3600.0,
                "m" => 60.0,
                "s" => 1.0,
                "ms" => 1e-3,
                "f" => self.counting.frame.seconds(),
                _ => self.ticks_per_second.recip(),
            };
            return Some(Span::from_seconds(count[1].parse::<f64>().ok()? * unit));
        }
        let clock = CLOCK.captures(text)?;
        let digits = |index| clock.get(index).map_or("0", |digits| digits.as_str());
        let parts @ [hours, minutes, seconds, frames] =
            [1, 2, 3, 5].map(|index| digits(index).parse().unwrap_or(-1));
        let timecode = self.counting.time(parts)?;
        let by_clock = Span::millis(((hours * 60 + minutes) * 60 + seconds) * 1000)
            + self.counting.frame * frames as f64;
        let fraction = Span::from_seconds(format!("0.{}", digits(4)).parse().ok()?);
        let subframes = self.counting.frame * (digits(6).parse::<f64>().ok()? / self.subframes);
        Some(if self.is_timecode { timecode } else { by_clock } + fraction + subframes)
    }
}
