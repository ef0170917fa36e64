//! SMPTE timecode, which is drop-frame at 29.97 and 59.94.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;

use crate::time::Rate;

/// That of the frame which comes so many after 00:00:00:00.
pub fn label(frame: u64, rate: Rate) -> String {
    let (per_second, dropped) = (nominal(rate), dropped(rate));
    let (minute, ten_minutes) = (60 * per_second - dropped, 600 * per_second - 9 * dropped);
    let label =
        frame + dropped * (frame / ten_minutes * 9 + (frame % ten_minutes).saturating_sub(dropped) / minute);
    let (seconds, mark) = (label / per_second, if dropped > 0 { ';' } else { ':' });
    format!(
        "{:02}:{:02}:{:02}{mark}{:02}",
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60,
        label % per_second
    )
}

/// For a recording that starts at `instant`. `None` at a rate that timecode cannot count.
pub fn time_of_day(instant: Timestamp, zone: &TimeZone, rate: Rate) -> Option<String> {
    let whole = Rate::new(nominal(rate) as u32, 1)?;
    // Instants are rounded on their way here, and a frame on the second belongs to that second.
    let time = zone.to_datetime(instant + Duration::from_micros(10)).time();
    let since_midnight = time.duration_since(Time::midnight()).unsigned_abs();
    // A count at 23.976 drops no numbers, so it would be 86 s behind the clock by the end of a day.
    let counted = if dropped(rate) > 0 { rate } else { whole };
    (matches!(rate.den(), 1 | 1001) && nominal(rate) <= 120)
        .then(|| label(counted.frame_at(since_midnight), counted))
}

fn nominal(rate: Rate) -> u64 {
    (rate.per_second().round() as u64).max(1)
}

/// At the start of each minute but every tenth.
fn dropped(rate: Rate) -> u64 {
    if rate.den() == 1001 && nominal(rate).is_multiple_of(30) { nominal(rate) / 15 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drop_frame_timecode_skips_numbers_but_not_in_the_tenth_minute() {
        assert_eq!(
            [1799, 1800, 17_981, 17_982, 107_892].map(|frame| label(frame, "30000/1001".parse().unwrap())),
            ["00:00:59;29", "00:01:00;02", "00:09:59;29", "00:10:00;00", "01:00:00;00"]
        );
    }

    #[test]
    fn the_time_of_day_follows_the_clock_at_every_rate() {
        let late = "2027-01-01T23:00:00.5Z".parse().unwrap();
        let found = ["25", "23.976", "29.97", "12.5"]
            .map(|rate| time_of_day(late, &TimeZone::UTC, rate.parse().unwrap()).unwrap_or_default());
        assert_eq!(found, ["23:00:00:12", "23:00:00:12", "23:00:00;17", ""]);
    }
}
