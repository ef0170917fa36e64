//! Text, and what is made of it: crawls, rolls, clocks and titles.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::parse::{nested, split_type};
use super::{Check, Invalid, Rgba, Shadow, time_zone, within};

const MOST_TEXT_BYTES: usize = 200_000;

/// Text on nothing, laid out in the layer's `rect`. Sizes are in the channel's pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TextSource {
    /// Never markup.
    pub text: String,
    /// Something that changes, shown after `text`.
    pub value: Option<TextValue>,
    /// A family of the system's or of the media folder's, or a font file's path there. By default DejaVu Sans.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub font: Option<String>,
    /// By default a fifteenth of the channel's height.
    #[schema(minimum = 4, maximum = 2000)]
    pub size_px: Option<f64>,
    /// 400 is regular, and 700 bold.
    #[schema(minimum = 1, maximum = 1000)]
    pub weight: u16,
    pub italic: bool,
    pub color: Rgba,
    pub outline: TextOutline,
    /// Of the letters. The layer's own would include the background.
    pub shadow: Shadow,
    pub background: TextBackground,
    pub align: Align,
    pub vertical_align: VerticalAlign,
    /// Times the size.
    #[schema(minimum = 0.5, maximum = 10)]
    pub line_height: f64,
    pub wrap: bool,
    /// Makes it smaller if it would not fit. Otherwise it is cut off.
    pub shrink: bool,
    pub scroll: Option<Scroll>,
}

impl Default for TextSource {
    fn default() -> Self {
        Self {
            text: String::new(),
            value: None,
            font: None,
            size_px: None,
            weight: 400,
            italic: false,
            color: Rgba([255; 4]),
            outline: TextOutline::default(),
            shadow: Shadow::default(),
            background: TextBackground::default(),
            align: Align::Center,
            vertical_align: VerticalAlign::Middle,
            line_height: 1.2,
            wrap: true,
            shrink: true,
            scroll: None,
        }
    }
}

impl TextSource {
    /// Whether it scrolls on from `before` with no jump.
    pub fn scrolls_on_from(&self, before: &Self) -> bool {
        let rest = |text: &Self| Self {
            text: String::new(),
            scroll: text.scroll.map(|scroll| Scroll { speed_px_s: 0.0, ..scroll }),
            ..text.clone()
        };
        self.scroll.is_some() && rest(self) == rest(before)
    }
}

impl Check for TextSource {
    fn check(&self) -> Result<(), Invalid> {
        if self.text.len() > MOST_TEXT_BYTES {
            return Err(Invalid::new("text", format!("is too long; use at most {MOST_TEXT_BYTES} bytes")));
        }
        if self.value.is_some() && self.scroll.is_some() {
            return Err(Invalid::new("value", "cannot scroll; give it a layer of its own"));
        }
        within("weight", self.weight, 1..=1000)?;
        let scroll = self.scroll.unwrap_or_default();
        [
            ("size_px", self.size_px.unwrap_or(4.0), 4.0..=2000.0),
            ("line_height", self.line_height, 0.5..=10.0),
            ("outline.width_px", self.outline.width_px, 0.0..=100.0),
            ("shadow.x_px", self.shadow.x_px, -200.0..=200.0),
            ("shadow.y_px", self.shadow.y_px, -200.0..=200.0),
            ("shadow.blur_px", self.shadow.blur_px, 0.0..=100.0),
            ("background.padding_px", self.background.padding_px, 0.0..=2000.0),
            ("background.corner_radius_px", self.background.corner_radius_px, 0.0..=2000.0),
            ("scroll.speed_px_s", scroll.speed_px_s, 0.0..=5000.0),
            ("scroll.gap_px", scroll.gap_px, 0.0..=100_000.0),
        ]
        .into_iter()
        .try_for_each(|(field, value, range)| within(field, value, range))
    }
}

/// Around each letter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TextOutline {
    #[schema(minimum = 0, maximum = 100)]
    pub width_px: f64,
    pub color: Rgba,
}

impl Default for TextOutline {
    fn default() -> Self {
        Self { width_px: 0.0, color: Rgba([0, 0, 0, 255]) }
    }
}

/// A box behind the text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TextBackground {
    pub color: Rgba,
    #[schema(minimum = 0, maximum = 2000)]
    pub padding_px: f64,
    #[schema(minimum = 0, maximum = 2000)]
    pub corner_radius_px: f64,
    /// Fills the layer's `rect`, as that of scrolling text always does. Otherwise it is as large as the text.
    pub fill: bool,
}

impl Default for TextBackground {
    fn default() -> Self {
        Self { color: Rgba([0; 4]), padding_px: 0.0, corner_radius_px: 0.0, fill: false }
    }
}

/// `start` and `end` follow the text's direction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    Left,
    Center,
    Right,
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
}

/// A new text follows the one that is passing, and a new speed takes over at once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scroll {
    pub r#type: ScrollKind,
    #[schema(minimum = 0, maximum = 5000)]
    pub speed_px_s: f64,
    /// Between one pass and the next.
    #[schema(minimum = 0, maximum = 100_000)]
    pub gap_px: f64,
    #[serde(rename = "loop")]
    pub looped: bool,
}

impl Default for Scroll {
    fn default() -> Self {
        Self { r#type: ScrollKind::Crawl, speed_px_s: 150.0, gap_px: 100.0, looped: true }
    }
}

/// A crawl is one line, which moves the way that it is read. A roll moves up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScrollKind {
    Crawl,
    Roll,
}

/// All are on channel time.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TextValue {
    Clock(ClockValue),
    Countdown(CountdownValue),
    Timecode(TimecodeValue),
    /// The title of the schedule's event that is on air.
    Now,
    /// The title of the one that follows.
    Next,
}

impl<'de> Deserialize<'de> for TextValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (kind, fields) = split_type(deserializer, &["clock", "countdown", "timecode", "now", "next"])?;
        match kind.as_str() {
            "clock" => nested(fields).map(Self::Clock),
            "countdown" => nested(fields).map(Self::Countdown),
            "timecode" => nested(fields).map(Self::Timecode),
            _ => nested(fields).map(|NoFields {}| if kind == "now" { Self::Now } else { Self::Next }),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

impl Check for NoFields {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ClockValue {
    /// An IANA name.
    pub time_zone: String,
    /// As for `strftime`, with English names.
    pub format: String,
}

impl Default for ClockValue {
    fn default() -> Self {
        Self { time_zone: "UTC".into(), format: "%H:%M:%S".into() }
    }
}

impl Check for ClockValue {
    fn check(&self) -> Result<(), Invalid> {
        let sample = jiff::fmt::strtime::format(
            &self.format,
            &Timestamp::UNIX_EPOCH.to_zoned_datetime(time_zone(&self.time_zone)?),
        );
        match sample {
            Ok(sample) if sample.len() <= 200 => Ok(()),
            Ok(_) => Err(Invalid::new("format", "is too long; put fixed words in text")),
            Err(error) => Err(Invalid::new("format", format!("{error}; use one like %H:%M"))),
        }
    }
}

/// Like `1:02:03` or `02:03`. It stays at zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountdownValue {
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
}

impl Check for CountdownValue {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

/// The channel's frame number, with dropped numbers at 29.97 and 59.94.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TimecodeValue {
    /// Counts from midnight there instead.
    pub time_zone: Option<String>,
}

impl Check for TimecodeValue {
    fn check(&self) -> Result<(), Invalid> {
        self.time_zone.iter().try_for_each(|name| time_zone(name).map(drop))
    }
}
