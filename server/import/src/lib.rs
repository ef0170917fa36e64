//! Reads a schedule that was exported as CSV, M3U or an ffplayout playlist, and gives it as JSON events.

mod columns;
mod event;
mod ffplayout;
mod length;
mod m3u;
mod sheet;
mod source;
mod starts;
mod when;

use std::str::FromStr;

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;

/// What a file may leave unsaid.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Of times without an offset.
    pub time_zone: Option<TimeZone>,
    /// Of times without a date.
    pub date: Option<Date>,
    /// When the first event starts, if the file does not say.
    pub start_time: Option<Time>,
    pub date_order: Option<DateOrder>,
    /// Frames a second as a fraction, for timecode.
    pub rate: Option<(u32, u32)>,
    /// That of the media files' first frames, like `10:00:00:00`.
    pub first_timecode: Option<String>,
    /// Taken off the front of paths, like `/var/lib/ffplayout/tv-media` or `D:\Media`.
    pub strip_prefix: Option<String>,
}

/// How to read a date such as 03/04/2027.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "day_first" | "day-first" => Ok(Self::DayFirst),
            "month_first" | "month-first" => Ok(Self::MonthFirst),
            _ => Err("must be day_first or month_first".into()),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Imported {
    pub events: Vec<serde_json::Value>,
    /// Each event's row in the spreadsheet, line in the M3U or place in `program`, from 1.
    pub rows: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Fault {
    /// Counted as [`Imported::rows`] are. `None` if it is about the whole file.
    pub row: Option<usize>,
    /// Names the column, the value and the remedy.
    pub reason: String,
}

/// A file, as far as it can be read.
pub struct Reading {
    /// With a stand-in for what a row with a fault lacks, so that the rest of it can be checked too.
    pub imported: Imported,
    /// In the order of the rows.
    pub faults: Vec<Fault>,
    /// Those of a spreadsheet that hold something, and whose names are not known.
    pub ignored_columns: Vec<String>,
}

/// Tells the format from the content, whose lines end in `\n` alone. It fails only if nothing can be read.
pub fn read_past_faults(text: &str, options: &Options) -> Result<Reading, String> {
    if text.trim().is_empty() {
        return Err("the file is empty; export it again".into());
    }
    let (mut faults, mut ignored_columns) = (Faults::default(), Vec::new());
    let events = if ffplayout::is_playlist(text) {
        ffplayout::read(text, options, &mut faults)
    } else if m3u::is_playlist(text) {
        m3u::read(text, options, &mut faults)
    } else {
        sheet::read(text, options, &mut faults, &mut ignored_columns)
    }?;
    let starts = starts::settle(&events, options, &mut faults);
    let Faults(mut faults) = faults;
    faults.sort_by_key(|fault| fault.row);
    let has_fault = |row| faults.binary_search_by_key(&Some(row), |fault| fault.row).is_ok();
    let (rows, events): (Vec<_>, Vec<_>) = events
        .into_iter()
        .zip(starts)
        .filter(|(event, _)| event.source.is_some() || has_fault(event.row))
        .map(|(event, start)| (event.row, event.into_json(start)))
        .unzip();
    if events.is_empty() && faults.is_empty() {
        return Err("the file has no events; list at least one file or stream".into());
    }
    Ok(Reading { imported: Imported { events, rows }, faults, ignored_columns })
}

#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    fn add(&mut self, row: usize, reason: String) {
        self.0.push(Fault { row: Some(row), reason });
    }

    /// Notes a failure, so that reading can go on to find the others.
    fn keep<T>(&mut self, row: usize, result: Result<T, String>) -> Option<T> {
        result.map_err(|reason| self.add(row, reason)).ok()
    }
}

/// A column and its value, as a fault opens. A URL may hold a key, and can land in any column.
fn cite(column: &str, value: &str) -> String {
    let has_scheme = value.match_indices(":/").any(|(at, _)| at > 1);
    if has_scheme || value.contains('=') || value.contains('@') {
        return format!("{column} (not shown, as it may be a URL)");
    }
    let shown: String = value.chars().take(120).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("{column} \"{shown}{}\"", if value.chars().nth(120).is_some() { "…" } else { "" })
}
