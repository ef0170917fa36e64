//! Letters, each with its style, as the text of a WebVTT cue.

use html_escape::encode_text_to_string;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    pub is_italic: bool,
    pub is_bold: bool,
    pub is_underlined: bool,
}

impl Style {
    fn tags(self) -> impl DoubleEndedIterator<Item = &'static str> {
        let all = [("i", self.is_italic), ("b", self.is_bold), ("u", self.is_underlined)];
        all.into_iter().filter_map(|(tag, is_on)| is_on.then_some(tag))
    }
}

/// A run of spaces becomes one, and empty lines go.
pub(super) fn webvtt<'a>(runs: impl Iterator<Item = (Style, &'a str)>) -> String {
    let (mut text, mut open, mut gap) = (String::new(), Style::default(), None);
    let close =
        |text: &mut String, style: Style| text.extend(style.tags().rev().flat_map(|tag| ["</", tag, ">"]));
    for (style, letter) in runs.flat_map(|(style, run)| run.chars().map(move |letter| (style, letter))) {
        if letter == ' ' || letter.is_control() {
            gap = Some(if letter == '\n' { '\n' } else { gap.unwrap_or(' ') });
            continue;
        }
        let gap = gap.take().filter(|_| !text.is_empty());
        if style == open {
            text.extend(gap);
        } else {
            close(&mut text, std::mem::replace(&mut open, style));
            text.extend(gap);
            text.extend(style.tags().flat_map(|tag| ["<", tag, ">"]));
        }
        encode_text_to_string(letter.encode_utf8(&mut [0; 4]), &mut text);
    }
    close(&mut text, open);
    text
}
