//! A schedule in a file or a request: Lamina's own JSON, or one of the formats that are imported.

use std::collections::HashSet;
use std::str::FromStr;

use clap::Args;
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use lamina_import::DateOrder;
use lamina_model::playout::{Finding, FindingKind};
use lamina_model::settings::{self, Check, Fields, Invalid, Schedule, time_zone};
use lamina_model::time::Rate;
use lamina_runtime::{Channel, Error};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use utoipa::IntoParams;

/// What an imported file may leave unsaid.
#[derive(Args, Clone, Default, Deserialize, IntoParams)]
#[command(next_help_heading = "For CSV, M3U and ffplayout files", about = None, long_about = None)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// Of times without an offset, like Europe/Berlin
    #[arg(long, value_name = "ZONE")]
    pub time_zone: Option<String>,
    /// Of times without a date, like 2027-03-04
    #[arg(long)]
    #[param(value_type = Option<String>, format = Date)]
    date: Option<Date>,
    /// When the first event starts if the file does not say, like 06:00
    #[arg(long, value_name = "TIME")]
    #[param(value_type = Option<String>)]
    start_time: Option<Time>,
    /// How to read 03/04/2027: day_first or month_first
    #[arg(long, value_name = "ORDER")]
    #[param(value_type = Option<String>)]
    date_order: Option<DateOrder>,
    /// Frames a second for timecode, like 25 or 30000/1001; by default the channel's
    #[arg(long, value_parser = Rate::from_str)]
    #[param(value_type = Option<String>)]
    pub rate: Option<Rate>,
    /// Taken off the front of paths
    #[arg(long, value_name = "PATH")]
    strip_prefix: Option<String>,
}

impl Check for ImportOptions {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

impl ImportOptions {
    /// UTC is a schedule's default, so it does not count as a choice: a wrong guess would air at the wrong hour.
    pub fn or(self, rate: Rate, zone: Option<&str>) -> Self {
        let zone = zone.filter(|&zone| zone != "UTC").map(String::from);
        Self { rate: self.rate.or(Some(rate)), time_zone: self.time_zone.or(zone), ..self }
    }

    pub fn or_those_of(self, channel: &Channel) -> Result<Self, Error> {
        let schedule = channel.schedule().ok();
        Ok(self.or(
            channel.report()?.settings.format.size().rate,
            schedule.as_ref().map(|own| &*own.settings.time_zone),
        ))
    }
}

/// Counting needs no memory, so that a schedule which is far too long is refused before it is built.
pub fn check_event_count(json: &[u8]) -> Result<(), Invalid> {
    #[derive(Deserialize)]
    struct Counted {
        events: Vec<IgnoredAny>,
    }
    serde_json::from_slice(json)
        .map_or(Ok(()), |Counted { events }| settings::check_event_count(events.len()))
}

pub struct ScheduleFile {
    /// As the body of a `PUT`.
    pub fields: Fields,
    pub rows: Rows,
}

impl ScheduleFile {
    pub fn read(bytes: &[u8], options: &ImportOptions) -> Result<Self, Invalid> {
        let text = lamina_import::decode(bytes).map_err(|reason| Invalid::new("", reason))?;
        // Something may have been put before it, such as a comment.
        if text.trim_start().starts_with('{') || text.contains("\"events\": [") {
            check_event_count(text.as_bytes())?;
            let fields: Map<_, _> = serde_json::from_str(&text)
                .map_err(|error| Invalid::new("", format!("this is not valid JSON: {error}")))?;
            if !fields.contains_key("program") {
                return Ok(Self { fields: Fields(fields), rows: Rows::default() });
            }
        }
        let ImportOptions { time_zone: zone, date, start_time, date_order, rate, strip_prefix } =
            options.clone();
        let (time_zone, rate) =
            (zone.as_deref().map(time_zone).transpose()?, rate.map(|rate| (rate.num(), rate.den())));
        let options = lamina_import::Options { time_zone, date, start_time, date_order, rate, strip_prefix };
        let imported = lamina_import::read(bytes, &options).map_err(|faults| {
            let field = |row: Option<usize>| row.map(|row| format!("row {row}")).unwrap_or_default();
            together(faults.into_iter().map(|fault| Invalid::new(&field(fault.row), fault.reason)))
        })?;
        let zone = zone.map(|zone| ("time_zone".into(), zone.into()));
        let fields = zone.into_iter().chain([("events".into(), imported.events.into())]).collect();
        Ok(Self { fields: Fields(fields), rows: Rows { rows: imported.rows, ..Rows::default() } })
    }

    fn events(&self) -> impl Iterator<Item = &Value> {
        self.fields.0.get("events").and_then(Value::as_array).into_iter().flatten()
    }

    /// An imported file is merged into `before`, whose events that were over by `stale` go. JSON is a whole schedule.
    pub fn into_schedule(
        self,
        parse: impl FnOnce(Fields) -> Result<Schedule, Error>,
        before: Option<Schedule>,
        stale: Timestamp,
    ) -> Result<(Schedule, Rows), Error> {
        let has_id: Vec<_> = self.events().map(|event| event["id"].is_string()).collect();
        let mut rows = self.rows;
        let mut new = parse(self.fields).map_err(|error| rows.blame_error("events", error))?;
        let starts = || new.events.iter().filter_map(|event| event.start);
        rows.stretch = starts().min().zip(starts().max());
        let Some(mut schedule) = before.filter(|_| rows.are_imported()) else { return Ok((new, rows)) };
        // They are made up again among the events that stay, so that a list can be added twice.
        new.events
            .iter_mut()
            .zip(has_id)
            .filter(|(_, has_id)| !has_id)
            .for_each(|(event, _)| event.id.clear());
        schedule.merge(new.events, stale);
        rows.first = schedule.events.len() - rows.rows.len();
        let loaded: HashSet<_> = schedule.events[..rows.first].iter().map(|event| &event.id).collect();
        let taken = schedule.events[rows.first..]
            .iter()
            .zip(&rows.rows)
            .filter(|(event, _)| loaded.contains(&event.id));
        let remedy =
            "is that of an event that is already loaded; use ids that differ from day to day, or none";
        Invalid::all(
            taken
                .map(|(event, row)| {
                    Invalid::new(&format!("row {row}: id"), format!("{:?} {remedy}", event.id))
                })
                .collect(),
        )?;
        schedule.settle().map_err(|invalid| rows.blame("events", invalid))?;
        Ok((schedule, rows))
    }

    /// For a playlist.
    pub fn into_items(self) -> Result<Vec<Value>, Invalid> {
        if !self.rows.are_imported() {
            return Err(Invalid::new(
                "",
                "this is not a CSV, M3U or ffplayout file; send JSON with PUT or PATCH",
            ));
        }
        let item = |(index, event): (usize, &Value)| {
            if !event["start"].is_null() {
                let reason =
                    "has a start, but a playlist has no times; import the file into the schedule instead";
                return Err(self.rows.blame("events", Invalid::new(&format!("events[{index}]"), reason)));
            }
            let own = ["id", "title", "duration_s"]
                .into_iter()
                .filter_map(|field| Some((field.into(), event.get(field)?.clone())));
            Ok(event["source"].as_object().cloned().into_iter().flatten().chain(own).collect())
        };
        self.events().enumerate().map(item).collect()
    }
}

fn together(faults: impl Iterator<Item = Invalid>) -> Invalid {
    Invalid::all(faults.collect()).expect_err("there is at least one")
}

/// Where each event was in an imported file, so that what is said of it later names the row that its author sees.
#[derive(Clone, Default)]
pub struct Rows {
    rows: Vec<usize>,
    /// How many other events come before them in the list.
    pub first: usize,
    /// The file's first and last start.
    pub stretch: Option<(Timestamp, Timestamp)>,
}

impl Rows {
    fn are_imported(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Turns `list[3].source` into `row 5: source`, and `list[3]` in a reason into `row 5`.
    pub fn blame(&self, list: &str, invalid: Invalid) -> Invalid {
        let renamed = |text: &str| {
            let (before, rest) = text.split_once(&format!("{list}["))?;
            let (index, after) = rest.split_once(']')?;
            let row = self.rows.get(index.parse::<usize>().ok()?.checked_sub(self.first)?)?;
            Some(format!(
                "{before}row {row}{}",
                after.strip_prefix('.').map_or(after.into(), |field| format!(": {field}"))
            ))
        };
        together(invalid.each().map(|Invalid { field, reason, .. }| {
            Invalid::new(&renamed(&field).unwrap_or(field), renamed(&reason).unwrap_or(reason))
        }))
    }

    pub fn blame_error(&self, list: &str, error: Error) -> Error {
        match error {
            Error::Invalid(invalid) => self.blame(list, invalid).into(),
            other => other,
        }
    }

    /// Of the other events, only those that the file cuts are told, without a row.
    pub fn place(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain_mut(|finding| {
            let Some(row) = finding.row.filter(|_| self.are_imported()) else { return true };
            finding.row = (row - 1).checked_sub(self.first).map(|index| self.rows[index]);
            let is_within =
                self.stretch.zip(finding.at).is_some_and(|((from, to), at)| (from..=to).contains(&at));
            finding.row.is_some() || (finding.kind == FindingKind::Overlap && is_within)
        });
        findings
    }
}
