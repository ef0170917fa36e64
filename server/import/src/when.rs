//! Dates and times of day as they are written, before other rows and the options settle what they mean.

use jiff::SignedDuration;
use jiff::civil::{Date, Time};
use jiff::tz::Offset;

use crate::length::{clock, decimal, timecode, whole};
use crate::{Options, cite};

const FORMS: &str = "is not a date or a time; write it like 2027-03-04 18:30:00, 2027-03-04 or 18:30";
const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

#[derive(Default)]
pub struct When {
    pub date: Option<Day>,
    pub time: Option<Clock>,
}

/// The two readings are equal if the order does not matter. At least one exists.
pub struct Day {
    pub cited: String,
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
}

pub struct Clock {
    pub cited: String,
    /// Up to 48 hours, since a broadcast day may count on to 25:30.
    pub since_midnight: SignedDuration,
    pub offset: Option<Offset>,
    /// Whether the same cell gave its date, so that it cannot belong to the day after.
    pub is_dated: bool,
}

impl Clock {
    pub fn start_time(options: &Options) -> Option<Self> {
        options.start_time.map(|time| Self {
            cited: format!("`start_time` {time}"),
            since_midnight: time.duration_since(Time::midnight()),
            offset: None,
            is_dated: false,
        })
    }
}

impl When {
    pub fn parse(column: &str, text: &str, options: &Options) -> Result<Self, String> {
        let cited = cite(column, text);
        let text = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
        let (date, time) = split(&text);
        let mut when = Self::default();
        if !date.is_empty() {
            let [day_first, month_first] = readings(date).ok_or_else(|| match decimal(date) {
                // Spreadsheets keep both as a number of days, from an epoch that differs between them.
                Some(_) => {
                    format!("{cited} is a plain number; format the column as a date or a time, like 18:30")
                }
                None => format!("{cited} {FORMS}"),
            })?;
            when.date = Some(Day { cited: cited.clone(), day_first, month_first });
        }
        if !time.is_empty() {
            let is_dated = when.date.is_some();
            let (since_midnight, offset) =
                time_of_day(time, is_dated, options).map_err(|reason| format!("{cited} {reason}"))?;
            when.time = Some(Clock { cited, since_midnight, offset, is_dated });
        }
        Ok(when)
    }

    /// Joins what another cell of the row says.
    pub fn add(&mut self, other: Self) -> Result<(), String> {
        let differ = |one: &str, other: &str| Err(format!("{one} and {other} disagree; empty one of them"));
        if let (Some(one), Some(other)) = (&self.date, &other.date)
            && (one.day_first, one.month_first) != (other.day_first, other.month_first)
        {
            return differ(&one.cited, &other.cited);
        }
        if let (Some(one), Some(other)) = (&self.time, &other.time)
            && (one.since_midnight, one.offset) != (other.since_midnight, other.offset)
        {
            return differ(&one.cited, &other.cited);
        }
        *self = Self { date: self.date.take().or(other.date), time: self.time.take().or(other.time) };
        Ok(())
    }
}

/// The time begins with the digits before the first colon, or before the PM of `6 PM`.
fn split(text: &str) -> (&str, &str) {
    let to_hour =
        text.split_once(':').map(|(front, _)| front).or(text.strip_suffix("am")).or(text.strip_suffix("pm"));
    let Some(to_hour) = to_hour else { return (text, "") };
    let (date, time) = text.split_at(to_hour.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()).len());
    // After a point these are not the hour, as in 6.30 PM.
    if date.ends_with('.') { (text, "") } else { (date.trim_end(), time) }
}

/// With the day first, and with the month first.
fn readings(text: &str) -> Option<[Option<Date>; 2]> {
    let place =
        |names: &str, word: &str| names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word));
    let (mut numbers, mut month) = (Vec::new(), None);
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "at"].contains(word)) {
        if let Some(index) = place(MONTHS, word).filter(|_| month.is_none()) {
            month = Some(index as i8 + 1);
        } else if place(WEEKDAYS, word).is_none() {
            let endings = ["st", "nd", "rd", "th", "t"];
            let digits = endings.iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
            numbers.push(whole(digits).map(|_| digits)?);
        }
    }
    let date = |year: &str, month: Option<i8>, day: &str| {
        let century = match year.len() {
            2 => 2000,
            4 => 0,
            _ => return None,
        };
        Date::new(century + year.parse::<i16>().ok()?, month?, day.parse().ok()?).ok()
    };
    let readings = match (&numbers[..], month) {
        (&[year, day], Some(_)) if year.len() == 4 => [date(year, month, day); 2],
        (&[day, year], Some(_)) => [date(year, month, day); 2],
        (&[all], None) if all.len() == 8 => [date(&all[..4], all[4..6].parse().ok(), &all[6..]); 2],
        (&[year, month, day], None) if year.len() == 4 => [date(year, month.parse().ok(), day); 2],
        // In 27-03-04 the year could as well be first.
        (&[first, second, year], None) if year.len() == 4 || !text.contains('-') => {
            [date(year, second.parse().ok(), first), date(year, first.parse().ok(), second)]
        }
        _ => return None,
    };
    (readings != [None; 2]).then_some(readings)
}

fn time_of_day(
    text: &str,
    is_dated: bool,
    options: &Options,
) -> Result<(SignedDuration, Option<Offset>), String> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !":;.,".contains(c)).unwrap_or(text.len());
    let (digits, rest) = (&text[..end], text[end..].trim());
    let half = ["am", "pm"].into_iter().find(|half| rest.starts_with(half));
    let zone = rest[half.map_or(0, str::len)..].trim();
    let fields: Vec<_> = digits.split([':', ';']).collect();
    let seconds = match fields[..] {
        [_, _] if zone.starts_with('-') && !is_dated => {
            return Err(
                "may be a range or have an offset; give the start alone, or like 06:00:00-07:00".into()
            );
        }
        [hours] => clock(hours, "0", "0"),
        [hours, minutes] => clock(hours, minutes, "0"),
        [hours, minutes, seconds] => clock(hours, minutes, seconds),
        // A time of day keeps to the clock, so only its frames go by the rate.
        [hours, minutes, seconds, frames] => {
            let frames_s = timecode(0.0, whole(frames).ok_or(FORMS)?, false, options.rate)?;
            clock(hours, minutes, seconds).map(|seconds| seconds + frames_s)
        }
        _ => None,
    };
    const NOON: f64 = 12.0 * 3600.0;
    let seconds = match (seconds.ok_or(FORMS)?, half) {
        (seconds, None) if seconds < 4.0 * NOON => seconds,
        (seconds, Some(half)) if seconds < NOON + 3600.0 => {
            seconds % NOON + if half == "pm" { NOON } else { 0.0 }
        }
        _ => return Err(FORMS.into()),
    };
    let unknown =
        "has an ending that is not an offset; write one like +01:00, or leave it out and give `time_zone`";
    let offset = if zone.is_empty() { None } else { Some(offset(zone).ok_or(unknown)?) };
    Ok((SignedDuration::from_micros((seconds * 1e6).round() as i64), offset))
}

fn offset(text: &str) -> Option<Offset> {
    let text = ["z", "utc", "gmt"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let (sign, digits) = match text.split_at_checked(1) {
        Some(("+", digits)) => (1, digits),
        Some(("-", digits)) => (-1, digits),
        _ => return text.is_empty().then_some(Offset::UTC),
    };
    let packed = digits.split_at_checked(2).filter(|_| digits.len() == 4);
    let (hours, minutes) = digits.split_once(':').or(packed).unwrap_or((digits, "0"));
    let seconds = clock(hours, minutes, "0").filter(|&seconds| seconds <= 14.0 * 3600.0)?;
    Offset::from_seconds(sign * seconds as i32).ok()
}
