//! CasparCG's names for formats, and how it counts time.

use lamina_model::format::{CustomFormat, Format};
use lamina_model::settings::Channel;
use lamina_model::time::Rate;

/// What AMCP calls frames. On an interlaced channel they are fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ticks {
    rate: Rate,
    to_a_frame: u32,
}

impl Ticks {
    pub fn of(format: &Format) -> Self {
        Self { rate: format.size().rate, to_a_frame: if format.first_field().is_some() { 2 } else { 1 } }
    }

    /// A second's worth, as a fraction.
    pub fn fraction(self) -> [u32; 2] {
        [self.rate.num() * self.to_a_frame, self.rate.den()]
    }

    fn per_second(self) -> f64 {
        self.rate.per_second() * f64::from(self.to_a_frame)
    }

    pub fn seconds(self, ticks: f64) -> f64 {
        ticks / self.per_second()
    }

    pub fn in_seconds(self, seconds: f64) -> i64 {
        (seconds * self.per_second()).round() as i64
    }

    pub fn frames(self, ticks: u32) -> u32 {
        ticks.div_ceil(self.to_a_frame)
    }

    pub fn in_frames(self, frames: u32) -> u32 {
        frames.saturating_mul(self.to_a_frame)
    }
}

/// Like `1080i5000`. A custom format is named the same way, since clients pass over any other kind of name.
pub fn name(channel: &Channel) -> String {
    let (height, scan) =
        (channel.format.size().height, if channel.format.first_field().is_some() { 'i' } else { 'p' });
    match (height, scan) {
        (576, 'i') => "PAL".into(),
        (480, 'i') => "NTSC".into(),
        _ => format!("{height}{scan}{:.0}", Ticks::of(&channel.format).per_second() * 100.0),
    }
}

pub fn named(name: &str) -> Option<Format> {
    let name = match name.to_ascii_lowercase().as_str() {
        "pal" => "576i5000".into(),
        "ntsc" => "480i5994".into(),
        other => other.to_owned(),
    };
    let (lines, hundredths) =
        name.split_at(name.find(['p', 'i']).filter(|_| !name.starts_with("dci")).or(name.find('p'))? + 1);
    let per_second = f64::from(hundredths.parse::<u32>().ok()?) / 100.0;
    let (width, height) = match lines {
        "dci1080p" => (2048, 1080),
        "dci2160p" => (4096, 2160),
        "1556p" => (2048, 1556),
        _ => return Format::named(&format!("{lines}{per_second}")),
    };
    Some(Format::Custom(CustomFormat { width, height, rate: Rate::nearest_standard(per_second)? }))
}
