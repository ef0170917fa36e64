//! Breaks cues into CEA-608's rows, and places them on its screen.

use unicode_normalization::UnicodeNormalization;

use super::Cue;
use super::letters::{Letter, letters_for};
use crate::cue_layout::Line;
use crate::settings::Align;

pub(super) const COLUMNS: usize = 32;
const ROWS: usize = 15;
/// A receiver need not show more at once.
const MOST_ROWS: usize = 4;

/// A change of style takes a column, so it can only stand in for a space.
#[derive(Clone, Default)]
pub(super) struct Word {
    pub letters: Vec<Letter>,
    pub is_italic: bool,
}

/// Both numbers are from 0.
pub(super) struct Row {
    pub number: usize,
    pub column: usize,
    pub words: Vec<Word>,
}

/// What does not fit is left out.
pub(super) fn rows(cues: &[Cue]) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for cue in cues {
        let (lines, place, room) = (lines(cue), cue.place(), MOST_ROWS - rows.len());
        let mut wrapped = Vec::from_iter(lines.iter().flat_map(|line| wrap(line)));
        if wrapped.len() > room {
            wrapped = wrap(&lines.concat());
            wrapped.truncate(room);
        }
        let (count, lowest) = (wrapped.len(), ROWS - wrapped.len());
        let wanted = match place.line {
            Line::FromTop(free) => free as usize,
            Line::FromBottom(free) => lowest.saturating_sub(free as usize),
            Line::At(down, above) => (down * ROWS as f64 - above * count as f64) as usize,
        };
        let is_free = |top: &usize| rows.iter().all(|row| !(*top..top + count).contains(&row.number));
        let top = (0..=lowest).filter(is_free).min_by_key(|top| top.abs_diff(wanted)).unwrap_or(lowest);
        rows.extend(wrapped.into_iter().zip(top..).map(|(words, number)| {
            let spare = COLUMNS - width(&words);
            let column = match place.align {
                Align::Left | Align::Start => 0,
                Align::Center => spare / 2,
                Align::Right | Align::End => spare,
            };
            Row { number, column, words }
        }));
    }
    rows
}

fn lines(cue: &Cue) -> Vec<Vec<Word>> {
    let (mut lines, mut line, mut word) = (Vec::new(), Vec::new(), Word::default());
    let runs = cue.runs();
    let characters = runs.iter().flat_map(|run| run.text.nfc().map(|character| (character, run.is_italic)));
    for (character, is_italic) in characters.chain([('\n', false)]) {
        if character.is_whitespace() {
            let Word { letters, is_italic } = std::mem::take(&mut word);
            line.extend(letters.chunks(COLUMNS).map(|letters| Word { letters: letters.into(), is_italic }));
        } else {
            word.letters.extend(letters_for(character));
            word.is_italic |= is_italic;
        }
        if character == '\n' {
            lines.push(std::mem::take(&mut line));
        }
    }
    lines
}

fn wrap(words: &[Word]) -> Vec<Vec<Word>> {
    let mut rows = Vec::<Vec<Word>>::new();
    for word in words {
        match rows.last_mut().filter(|row| width(row) + word.letters.len() < COLUMNS) {
            Some(row) => row.push(word.clone()),
            None => rows.push(vec![word.clone()]),
        }
    }
    rows
}

fn width(words: &[Word]) -> usize {
    words.iter().map(|word| word.letters.len() + 1).sum::<usize>().saturating_sub(1)
}
