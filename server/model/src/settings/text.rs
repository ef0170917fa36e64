//! Text, and what is made of it: crawls, rolls, clocks and titles.

use educe::Educe;
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::parse::{Variant, by_type, parse};
use super::{Check, Invalid, Rgba, Shadow, time_zone, within};

const MOST_TEXT_BYTES: usize = 200_000;

/// Text on nothing, laid out in the layer's `rect`. Sizes are in the channel's pixels.
#[derive(Clone, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct TextSource {
    /// Up to 200,000 bytes, in any script and direction. It is never read as markup, and `\n` starts a new line.
    pub text: String,
    /// A clock, a countdown or a title, which is shown after `text`.
    pub value: Option<TextValue>,
    /// A family from the system or the media folder, or the path of a font file there. By default it is DejaVu Sans,
    /// which is built in.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub font: Option<String>,
    /// In the channel's pixels. By default it is a fifteenth of the channel's height.
    #[schema(minimum = 4, maximum = 2000)]
    pub size_px: Option<f64>,
    /// 400 is regular, and 700 bold.
    #[schema(minimum = 1, maximum = 1000)]
    #[educe(Default = 400)]
    pub weight: u16,
    /// Slants the letters.
    pub italic: bool,
    /// The letters' color.
    #[educe(Default = Rgba([255; 4]))]
    pub color: Rgba,
    /// A line around each letter.
    pub outline: TextOutline,
    /// The letters' shadow. The layer's own would include the background.
    pub shadow: Shadow,
    /// A box behind the text. It is as large as the text, or with `fill` as large as the `rect`.
    pub background: TextBackground,
    #[educe(Default = Align::Center)]
    pub align: Align,
    /// Where it stands in the `rect`.
    #[educe(Default = VerticalAlign::Middle)]
    pub vertical_align: VerticalAlign,
    /// As a multiple of the size.
    #[schema(minimum = 0.5, maximum = 10)]
    #[educe(Default = 1.2)]
    pub line_height: f64,
    /// Breaks lines that are too long for the `rect`.
    #[educe(Default = true)]
    pub wrap: bool,
    /// Makes it smaller if it would not fit. Otherwise it is cut off.
    #[educe(Default = true)]
    pub shrink: bool,
    /// Makes it a crawl or a roll.
    pub scroll: Option<Scroll>,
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
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct TextOutline {
    #[schema(minimum = 0, maximum = 100)]
    pub width_px: f64,
    #[educe(Default = Rgba([0, 0, 0, 255]))]
    pub color: Rgba,
}

/// A box behind the text.
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct TextBackground {
    #[educe(Default = Rgba([0; 4]))]
    pub color: Rgba,
    #[schema(minimum = 0, maximum = 2000)]
    pub padding_px: f64,
    #[schema(minimum = 0, maximum = 2000)]
    pub corner_radius_px: f64,
    /// Fills the layer's `rect`, as that of scrolling text always does. Otherwise it is as large as the text.
    pub fill: bool,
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
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct Scroll {
    #[educe(Default = ScrollKind::Crawl)]
    pub r#type: ScrollKind,
    /// In the channel's pixels a second.
    #[schema(minimum = 0, maximum = 5000)]
    #[educe(Default = 150.0)]
    pub speed_px_s: f64,
    /// The space between one pass and the next.
    #[schema(minimum = 0, maximum = 100_000)]
    #[educe(Default = 100.0)]
    pub gap_px: f64,
    /// Repeats it.
    #[serde(rename = "loop")]
    #[educe(Default = true)]
    pub looped: bool,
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
    TimeLeft(TimeLeftValue),
}

impl<'de> Deserialize<'de> for TextValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let variants: [Variant<Self>; _] = [
            ("clock", |fields| parse(fields).map(Self::Clock)),
            ("countdown", |fields| parse(fields).map(Self::Countdown)),
            ("timecode", |fields| parse(fields).map(Self::Timecode)),
            ("now", |fields| parse(fields).map(|NoFields {}| Self::Now)),
            ("next", |fields| parse(fields).map(|NoFields {}| Self::Next)),
            ("time_left", |fields| parse(fields).map(Self::TimeLeft)),
        ];
        by_type(deserializer, &variants)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

impl Check for NoFields {}

/// How long a layer's clip, item or event has left, like `01:30`. While that has no end, the text is empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TimeLeftValue {
    /// A layer of this channel. If it is a route, this is the time left of what that shows.
    pub layer: u32,
}

impl Check for TimeLeftValue {}

#[derive(Clone, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct ClockValue {
    /// An IANA name.
    #[educe(Default = "UTC")]
    pub time_zone: String,
    /// As for `strftime`, with English names.
    #[educe(Default = "%H:%M:%S")]
    pub format: String,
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

impl Check for CountdownValue {}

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
