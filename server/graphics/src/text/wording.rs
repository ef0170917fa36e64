//! What a text says on a frame.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lamina_model::playout::Program;
use lamina_model::settings::{TextSource, TextValue, time_zone};
use lamina_model::time::{Rate, Span, WallTime};
use lamina_model::timecode;

pub struct Wording {
    text: String,
    value: Option<TextValue>,
    zone: Option<TimeZone>,
}

impl Wording {
    pub fn new(source: &TextSource) -> Self {
        let zone = match &source.value {
            Some(TextValue::Clock(clock)) => Some(&clock.time_zone),
            Some(TextValue::Timecode(timecode)) => timecode.time_zone.as_ref(),
            _ => None,
        };
        Self {
            text: source.text.clone(),
            value: source.value.clone(),
            zone: zone.and_then(|name| time_zone(name).ok()),
        }
    }

    pub fn changes(&self) -> bool {
        self.value.is_some()
    }

    pub fn needs_programs(&self) -> bool {
        matches!(self.value, Some(TextValue::Now | TextValue::Next))
    }

    /// The one whose time left it shows.
    pub fn timed_layer(&self) -> Option<u32> {
        if let Some(TextValue::TimeLeft(value)) = self.value { Some(value.layer) } else { None }
    }

    /// `programs` are in order. With no title to show, it says nothing at all.
    pub fn at(
        &self,
        frame: u64,
        (origin, rate): (WallTime, Rate),
        programs: &[Program],
        left: Option<Span>,
    ) -> String {
        // Times are rounded on their way here, and a frame on the second belongs to that second.
        let time = Timestamp::from(origin + rate.span(frame as i64) + Span::micros(10));
        let zoned = self.zone.clone().map(|zone| time.to_zoned_datetime(zone));
        let title = |program: Option<&Program>| program.map(|program| program.title.clone());
        let value = match (&self.value, zoned) {
            (Some(TextValue::Clock(clock)), Some(zoned)) => {
                jiff::fmt::strtime::format(&clock.format, &zoned).ok()
            }
            (Some(TextValue::Countdown(countdown)), _) => {
                Some((WallTime::from(countdown.at) - WallTime::from(time)).as_countdown())
            }
            (Some(TextValue::TimeLeft(_)), _) => left.map(Span::as_countdown),
            (Some(TextValue::Timecode(_)), zoned) => {
                let since_midnight = zoned
                    .map(|zoned| zoned.time().duration_since(jiff::civil::Time::midnight()).unsigned_abs());
                Some(timecode::label(since_midnight.map_or(frame, |time| rate.frame_at(time)), rate))
            }
            (Some(TextValue::Now), _) => title(
                programs
                    .iter()
                    .find(|program| program.start <= time && program.end.is_none_or(|end| end > time)),
            ),
            (Some(TextValue::Next), _) => {
                // In a hold, what is next may be overdue.
                let on_air = programs.iter().position(|program| program.end.is_none_or(|end| end > time));
                title(
                    on_air.and_then(|index| programs.get(index + usize::from(programs[index].start <= time))),
                )
            }
            _ => Some(String::new()),
        };
        value.map_or_else(String::new, |value| self.text.clone() + &value)
    }
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::parse;
    use serde_json::json;

    use super::*;

    #[test]
    fn values_change_on_their_frame() {
        let origin = "2027-03-28T00:59:59Z".parse::<Timestamp>().unwrap().into();
        for (value, expected) in [
            (json!({"type": "clock", "time_zone": "Europe/Berlin"}), ["at 01:59:59", "at 03:00:00"]),
            (json!({"type": "countdown", "at": "2027-03-28T01:59:59Z"}), ["at 1:00:00", "at 59:59"]),
            (json!({"type": "countdown", "at": "2027-03-28T01:00:00Z"}), ["at 00:01", "at 00:00"]),
            (json!({"type": "timecode"}), ["at 00:00:00:24", "at 00:00:01:00"]),
            (json!({"type": "timecode", "time_zone": "UTC"}), ["at 00:59:59:24", "at 01:00:00:00"]),
            (json!({"type": "now"}), ["", ""]),
        ] {
            let wording = Wording::new(&parse(json!({"text": "at ", "value": value})).unwrap());
            assert_eq!(
                [24, 25].map(|frame| wording.at(frame, (origin, "25".parse().unwrap()), &[], None)),
                expected
            );
        }
    }
}
