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

/// The instant nearest to `now` at which the time of day has this label.
pub fn nearest_instant(text: &str, now: Timestamp, zone: &TimeZone, rate: Rate) -> Result<Timestamp, String> {
    let per_second = nominal(rate);
    let unreadable = || {
        format!(
            "{text:?} is not a timecode; give a time of day like 18:00:00:12, with fewer than {per_second} frames"
        )
    };
    let numbers: Option<Vec<u64>> = text.trim().split([':', ';']).map(|part| part.parse().ok()).collect();
    let Some(&[hours @ ..24, minutes @ ..60, seconds @ ..60, frames]) = numbers.as_deref() else {
        return Err(unreadable());
    };
    let minutes = hours * 60 + minutes;
    if frames >= per_second {
        return Err(unreadable());
    } else if minutes % 10 != 0 && seconds == 0 && frames < dropped(rate) {
        return Err(format!("drop-frame timecode skips {text}; use frame {} or later", dropped(rate)));
    }
    let frame = (minutes * 60 + seconds) * per_second + frames - dropped(rate) * (minutes - minutes / 10);
    let counted = Rate::new(per_second as u32, 1).filter(|_| dropped(rate) == 0).unwrap_or(rate);
    let (time, today) = (Time::midnight() + counted.due_after(frame), zone.to_datetime(now).date());
    let days = [today.yesterday().ok(), Some(today), today.tomorrow().ok()].into_iter().flatten();
    // An hour comes twice when the clocks go back.
    let readings = days.map(|day| zone.to_ambiguous_timestamp(day.to_datetime(time)));
    let instants = readings.flat_map(|reading| [reading.earlier(), reading.later()]).flatten();
    let on_the_clock = instants.filter(|&instant| zone.to_datetime(instant).time() == time);
    on_the_clock.min_by_key(|instant| instant.duration_since(now).abs()).ok_or_else(unreadable)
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
    fn a_label_leads_back_to_its_instant() {
        let (zone, mut random) = (TimeZone::get("Europe/Berlin").unwrap(), fastrand::Rng::with_seed(1));
        for rate in
            ["25", "50", "24000/1001", "30000/1001", "60000/1001"].map(|rate| rate.parse::<Rate>().unwrap())
        {
            for _ in 0..300 {
                // Across the night in which the clocks go back.
                let instant = "2026-10-24T20:00:00Z".parse::<Timestamp>().unwrap()
                    + Duration::from_millis(random.u64(..30_000_000));
                let label = time_of_day(instant, &zone, rate).unwrap();
                let found = nearest_instant(&label, instant - Duration::from_secs(600), &zone, rate).unwrap();
                assert!(
                    instant.duration_since(found).abs().as_secs_f64() < 1.1 / rate.per_second(),
                    "{label} at {rate}"
                );
                assert_eq!(time_of_day(found, &zone, rate).unwrap(), label);
            }
        }
        for bad in ["18:00:00", "24:00:00:00", "18:00:00:30", "18:01:00;01", "a:b:c:d"] {
            assert!(
                nearest_instant(bad, Timestamp::UNIX_EPOCH, &zone, "29.97".parse().unwrap()).is_err(),
                "{bad}"
            );
        }
    }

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
