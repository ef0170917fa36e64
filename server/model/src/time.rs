//! Exact time. Everything is counted in flicks (1/705,600,000 s), which divide the 1001 rates,
//! 44.1 and 48 kHz and the 90 kHz of MPEG. Each timeline has its own type, so they cannot be mixed up.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const SAMPLE_RATE: u32 = 48_000;
const FLICKS_PER_SECOND: i64 = 705_600_000;
const FLICKS_PER_SAMPLE: i64 = FLICKS_PER_SECOND / SAMPLE_RATE as i64;
const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// A signed length of time. Arithmetic saturates, since timestamps come from untrusted files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(i64);

impl Span {
    pub const ZERO: Self = Self(0);

    pub const fn millis(millis: i64) -> Self {
        Self(millis.saturating_mul(FLICKS_PER_SECOND / 1000))
    }

    pub const fn micros(micros: i64) -> Self {
        Self(micros.saturating_mul(FLICKS_PER_SECOND / 1000) / 1000)
    }

    pub const fn samples(samples: i64) -> Self {
        Self(samples.saturating_mul(FLICKS_PER_SAMPLE))
    }

    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * FLICKS_PER_SECOND as f64).round() as i64)
    }

    /// `count` units of `num / den` seconds each.
    pub fn ticks(count: i64, num: i64, den: i64) -> Self {
        let flicks = (i128::from(count) * i128::from(num)).saturating_mul(FLICKS_PER_SECOND.into());
        let flicks = flicks.div_euclid(i128::from(den.max(1)));
        Self(flicks.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / FLICKS_PER_SECOND as f64
    }

    /// The nearest whole number of samples.
    pub fn to_samples(self) -> i64 {
        self.0.saturating_add(FLICKS_PER_SAMPLE / 2).div_euclid(FLICKS_PER_SAMPLE)
    }

    /// The nearest whole number of MPEG's 90 kHz ticks.
    pub fn to_mpeg_ticks(self) -> i64 {
        const FLICKS_PER_TICK: i64 = FLICKS_PER_SECOND / 90_000;
        self.0.saturating_add(FLICKS_PER_TICK / 2).div_euclid(FLICKS_PER_TICK)
    }

    /// The nearest whole number of ticks, of so many a second.
    pub fn to_ticks(self, per_second: i64) -> i64 {
        let flicks = i128::from(FLICKS_PER_SECOND);
        (i128::from(self.0) * i128::from(per_second) + flicks / 2).div_euclid(flicks) as i64
    }

    /// Like `01:30` or `1:02:03`. It is rounded up, so that it reaches zero as the time is over.
    pub fn as_countdown(self) -> String {
        match (self.seconds() - 1e-3).ceil() as u64 {
            left_s @ ..3600 => format!("{:02}:{:02}", left_s / 60, left_s % 60),
            left_s => format!("{}:{:02}:{:02}", left_s / 3600, left_s / 60 % 60, left_s % 60),
        }
    }

    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

impl From<Duration> for Span {
    fn from(duration: Duration) -> Self {
        Self::from_seconds(duration.as_secs_f64())
    }
}

impl Neg for Span {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<f64> for Span {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as i64)
    }
}

impl Div<i64> for Span {
    type Output = Self;
    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}

macro_rules! arithmetic {
    ($name:ident) => {
        impl Add<Span> for $name {
            type Output = Self;
            fn add(self, span: Span) -> Self {
                Self(self.0.saturating_add(span.0))
            }
        }

        impl AddAssign<Span> for $name {
            fn add_assign(&mut self, span: Span) {
                *self = *self + span;
            }
        }

        impl Sub for $name {
            type Output = Span;
            fn sub(self, earlier: Self) -> Span {
                Span(self.0.saturating_sub(earlier.0))
            }
        }
    };
}
arithmetic!(Span);

macro_rules! timeline {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(i64);

        impl $name {
            pub const ZERO: Self = Self(0);

            pub const fn at(since_zero: Span) -> Self {
                Self(since_zero.0)
            }

            pub const fn since_zero(self) -> Span {
                Span(self.0)
            }

            pub fn seconds(self) -> f64 {
                self.since_zero().seconds()
            }

            /// The index of the nearest sample.
            pub fn sample(self) -> i64 {
                self.since_zero().to_samples()
            }
        }

        impl Sub<Span> for $name {
            type Output = Self;
            fn sub(self, span: Span) -> Self {
                self + -span
            }
        }

        arithmetic!($name);
    };
}

timeline! {
    /// A position in a file or a feed, with wraps and jumps taken out. A file starts at zero.
    SourceTime
}
timeline! {
    /// Continuous time: what one player has been given to play, end to end. It runs on across loops.
    TimelineTime
}
timeline! {
    /// Time since a channel's frame 0.
    ChannelTime
}

timeline! {
    /// Time since 1970, by the system's clock.
    WallTime
}

impl From<jiff::Timestamp> for WallTime {
    fn from(instant: jiff::Timestamp) -> Self {
        let nanos = Span::ticks(instant.subsec_nanosecond().into(), 1, NANOS_PER_SECOND as i64);
        Self::at(Span::ticks(instant.as_second(), 1, 1) + nanos)
    }
}

impl From<WallTime> for jiff::Timestamp {
    /// To the nearest microsecond.
    fn from(WallTime(flicks): WallTime) -> Self {
        let per_second = i128::from(FLICKS_PER_SECOND);
        let micros = (i128::from(flicks) * 1_000_000 + per_second / 2).div_euclid(per_second);
        Self::from_microsecond(micros as i64).expect("flicks span only centuries")
    }
}

/// Frames a second, as a whole number or a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "RateText", into = "String")]
#[schema(value_type = String, example = "30000/1001")]
pub struct Rate(Fraction);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fraction {
    num: u32,
    den: u32,
}

impl Rate {
    /// `None` outside 0.1 to 1000 frames a second, or if the terms are too large for a codec's time base.
    pub fn new(num: u32, den: u32) -> Option<Self> {
        let (mut a, mut b) = (num, den);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        let (num, den) = (num.checked_div(a)?, den / a);
        let sane = num <= 1_000_000 && den <= 1_000_000 && num * 10 >= den && num <= den * 1000;
        sane.then_some(Self(Fraction { num, den }))
    }

    /// The rate that people mean by a decimal: 29.97 is 30000/1001.
    pub fn nearest_standard(per_second: f64) -> Option<Self> {
        let whole = per_second.round() as u32;
        let near = |exact: f64| (per_second / exact - 1.0).abs() < 2e-4;
        if near(whole.into()) {
            Self::new(whole, 1)
        } else if near(f64::from(whole) / 1.001) {
            Self::new(whole.checked_mul(1000)?, 1001)
        } else {
            None
        }
    }

    pub fn num(self) -> u32 {
        self.0.num
    }

    pub fn den(self) -> u32 {
        self.0.den
    }

    pub fn per_second(self) -> f64 {
        f64::from(self.num()) / f64::from(self.den())
    }

    /// The length of `frames` frames.
    pub fn span(self, frames: i64) -> Span {
        Span::ticks(frames, self.den().into(), self.num().into())
    }

    pub fn time_of(self, frame: u64) -> ChannelTime {
        ChannelTime::at(self.span(frame as i64))
    }

    /// Frame n holds `samples_before(n + 1) - samples_before(n)` samples, so no cadence table is needed.
    pub fn samples_before(self, frame: u64) -> u64 {
        self.scale(frame, SAMPLE_RATE.into()) as u64
    }

    /// How long after frame 0 this frame is due.
    pub fn due_after(self, frame: u64) -> Duration {
        let nanos =
            (u128::from(frame) * u128::from(self.den()) * NANOS_PER_SECOND).div_ceil(self.num().into());
        Duration::new((nanos / NANOS_PER_SECOND) as u64, (nanos % NANOS_PER_SECOND) as u32)
    }

    /// The last frame that is due `elapsed` after frame 0.
    pub fn frame_at(self, elapsed: Duration) -> u64 {
        (elapsed.as_nanos() * u128::from(self.num()) / (u128::from(self.den()) * NANOS_PER_SECOND)) as u64
    }

    /// The first frame that is due no sooner than `elapsed` after frame 0.
    pub fn first_frame_from(self, elapsed: Duration) -> u64 {
        // Instants are given to the nanosecond at best, and an epoch is rounded to one.
        elapsed.checked_sub(Duration::from_micros(1)).map_or(0, |before| self.frame_at(before) + 1)
    }

    fn scale(self, frame: u64, units_per_second: u128) -> u128 {
        u128::from(frame) * units_per_second * u128::from(self.den()) / u128::from(self.num())
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fraction { num, den: 1 } => write!(f, "{num}"),
            Fraction { num, den } => write!(f, "{num}/{den}"),
        }
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || match text.split_once('/') {
            Some((num, den)) => Self::new(num.trim().parse().ok()?, den.trim().parse().ok()?),
            None => {
                let decimal: f64 = text.trim().parse().ok()?;
                Self::nearest_standard(decimal).or_else(|| Self::new((decimal * 1000.0).round() as u32, 1000))
            }
        };
        parse().ok_or_else(|| {
            format!("{text:?} is not a rate; give 0.1 to 1000 frames a second, like \"25\" or \"30000/1001\"")
        })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a rate like \"25\" or \"30000/1001\"")]
enum RateText {
    Text(String),
    Number(f64),
}

impl TryFrom<RateText> for Rate {
    type Error = String;

    fn try_from(rate: RateText) -> Result<Self, String> {
        match rate {
            RateText::Text(text) => text.parse(),
            RateText::Number(number) => number.to_string().parse(),
        }
    }
}

impl From<Rate> for String {
    fn from(rate: Rate) -> Self {
        rate.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(text: &str) -> Rate {
        text.parse().unwrap()
    }

    #[test]
    fn five_frames_at_29_97_hold_8008_samples() {
        let rate = rate("30000/1001");
        let counts = (0..5).map(|n| rate.samples_before(n + 1) - rate.samples_before(n));
        assert_eq!(counts.collect::<Vec<_>>(), [1601, 1602, 1601, 1602, 1602]);
        assert_eq!(rate.samples_before(5_000_000_000), 8_008_000_000_000);
    }

    #[test]
    fn decimals_mean_the_standard_rates() {
        assert_eq!(rate("29.97"), rate("30000/1001"));
        assert_eq!(rate("23.98"), rate("24000/1001"));
        assert_eq!(rate("12.5").to_string(), "25/2");
        assert_eq!(rate("50/2").to_string(), "25");
        for bad in ["25/0", "0/0", "0", "-25", "fast", "1e9", "NaN", "inf", ""] {
            assert!(bad.parse::<Rate>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_frame_is_current_from_the_nanosecond_it_is_due() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let Some(rate) = Rate::new(random.u32(1..200_000), random.u32(1..2000)) else {
                continue;
            };
            let frame = random.u64(1..1 << 32);
            let due = rate.due_after(frame);
            assert_eq!(rate.frame_at(due), frame);
            assert_eq!(rate.frame_at(due - Duration::from_nanos(1)), frame - 1);
        }
    }

    #[test]
    fn absurd_timestamps_saturate() {
        let far = SourceTime::at(Span::ticks(i64::MAX, i64::MAX, 1));
        assert_eq!(far + Span::millis(1), far);
        assert!(SourceTime::at(Span::ticks(i64::MIN, 1, 1)) - far < Span::ZERO);
    }
}
