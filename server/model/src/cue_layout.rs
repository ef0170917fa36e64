//! Reads a cue's WebVTT markup and settings, for outputs that lay it out themselves.

use crate::captions::Cue;
use crate::settings::Align;

/// Plain text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextRun {
    pub text: String,
    pub is_italic: bool,
    pub is_bold: bool,
}

/// Lengths are shares of the picture, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CuePlace {
    pub line: Line,
    /// Of the edge or the middle that it is aligned by.
    pub across: Option<f64>,
    pub width: f64,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// With so many lines free above it.
    FromTop(u32),
    FromBottom(u32),
    /// How far down, and how much of the cue is above that.
    At(f64, f64),
}

impl Cue {
    pub fn runs(&self) -> Vec<TextRun> {
        let (mut runs, mut style) = (Vec::new(), TextRun::default());
        for (index, part) in self.text.split('<').enumerate() {
            let (tag, text) = part.split_once('>').filter(|_| index > 0).unwrap_or(("", part));
            match tag.split(['.', ' ']).next().unwrap_or_default() {
                name @ ("i" | "/i") => style.is_italic = name == "i",
                name @ ("b" | "/b") => style.is_bold = name == "b",
                _ => {}
            }
            let text = html_escape::decode_html_entities(text).into_owned();
            runs.extend((!text.is_empty()).then_some(TextRun { text, ..style }));
        }
        runs
    }

    pub fn place(&self) -> CuePlace {
        let mut place =
            CuePlace { line: Line::FromBottom(0), across: None, width: 1.0, align: Align::Center };
        for (name, value) in self.settings.split_whitespace().filter_map(|setting| setting.split_once(':')) {
            let (value, anchor) = value.split_once(',').unwrap_or((value, ""));
            let percent = value.strip_suffix('%').and_then(|number| number.parse::<f64>().ok());
            let share =
                percent.filter(|percent| (0.0..=100.0).contains(percent)).map(|percent| percent / 100.0);
            match (name, share, value.parse::<i16>()) {
                ("line", Some(down), _) => {
                    let above = match anchor {
                        "center" => 0.5,
                        "end" => 1.0,
                        _ => 0.0,
                    };
                    place.line = Line::At(down, above);
                }
                ("line", _, Ok(line @ 0..)) => place.line = Line::FromTop(line as u32),
                ("line", _, Ok(line)) => place.line = Line::FromBottom(u32::from(line.unsigned_abs()) - 1),
                ("position", Some(_), _) => place.across = share,
                ("size", Some(width), _) => place.width = width,
                ("align", ..) => {
                    place.align = match value {
                        "left" => Align::Left,
                        "right" => Align::Right,
                        "start" => Align::Start,
                        "end" => Align::End,
                        _ => Align::Center,
                    }
                }
                _ => {}
            }
        }
        place
    }
}
