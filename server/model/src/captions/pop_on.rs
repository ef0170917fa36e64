//! Makes CEA-608 pop-on captions of subtitles, on CC1.
//!
//! Line 21 carries 30 pairs of bytes a second, so a caption is loaded ahead where it is known ahead. Any other appears
//! once it has been loaded, and is erased as much later, so that it can be read for as long as its author meant.

use super::letters::Letter;
use super::rows::{COLUMNS, Row, rows};
use super::{CaptionPacer, Cue, PADDING};
use crate::subtitles::ShownSubtitles;
use crate::time::Span;

const PAIRS_PER_SECOND: i64 = 30;
const FIRST_FIELD: u8 = 0xfc;
const RESUME_LOADING: [u8; 2] = [0x14, 0x20];
const ERASE_SHOWN: [u8; 2] = [0x14, 0x2c];
const ERASE_LOADED: [u8; 2] = [0x14, 0x2e];
const SHOW: [u8; 2] = [0x14, 0x2f];
/// Each is shown as a space.
const UPRIGHT: [u8; 2] = [0x11, 0x20];
const ITALIC: [u8; 2] = [0x11, 0x2e];
/// The preamble address code of each row, to which a style or an indent is added.
const ROW_CODES: [u16; 15] = [
    0x1140, 0x1160, 0x1240, 0x1260, 0x1540, 0x1560, 0x1640, 0x1660, 0x1740, 0x1760, 0x1040, 0x1340, 0x1360,
    0x1440, 0x1460,
];

#[derive(Default)]
pub struct PopOn {
    origin: u64,
    /// `None` while the source has no such subtitles, and its own captions go out.
    wanted: Option<Vec<Cue>>,
    /// When that changed, until it has been sent.
    changed_at: Option<Span>,
    /// How late the last caption appeared.
    lateness: Span,
    /// What the receiver holds ready to show.
    loaded: Vec<Cue>,
}

impl PopOn {
    /// Gives the pacer a frame's triplets, but while there is a `track`, with its cues in place of the first field's.
    pub fn push(
        &mut self,
        pacer: &mut CaptionPacer,
        (triplets, track): (&[u8], Option<&ShownSubtitles>),
        origin: u64,
        now: Span,
    ) {
        // Players look for captions in the first pictures.
        pacer.push(&PADDING);
        if self.origin != origin {
            // The pacer erases what is up.
            *self = Self { origin, wanted: track.map(|_| Vec::new()), ..Self::default() };
        } else if self.wanted.is_some() != track.is_some() {
            *self = Self { origin, wanted: track.map(|_| Vec::new()), ..Self::default() };
            pacer.queues[0].clear();
            pacer.push(&Codes::default().control(ERASE_SHOWN).control(ERASE_LOADED).triplets());
        }
        let Some(ShownSubtitles { cues, coming, .. }) = track else { return pacer.push(triplets) };
        let others = triplets.as_chunks::<3>().0.iter().filter(|[kind, ..]| kind & 3 != 0);
        others.for_each(|triplet| pacer.push(triplet));
        if self.wanted.as_ref() != Some(cues) {
            (self.wanted, self.changed_at) = (Some(cues.clone()), Some(now));
        }
        if !pacer.queues[0].is_empty() {
            return;
        }
        let Some(changed_at) = self.changed_at else {
            if !coming.is_empty() && self.loaded != *coming {
                self.loaded.clone_from(coming);
                pacer.push(&Codes::loading(coming).triplets());
            }
            return;
        };
        if !cues.is_empty() {
            let is_loaded = std::mem::take(&mut self.loaded) == *cues;
            let mut codes = if is_loaded { Codes::default() } else { Codes::loading(cues) };
            let pairs = (pacer.erasures[0].len() + codes.0.len() / 2) as i64;
            self.lateness = now - changed_at + Span::ticks(pairs, 1, PAIRS_PER_SECOND);
            pacer.push(&codes.control(SHOW).triplets());
            self.changed_at = None;
        } else if now >= changed_at + self.lateness {
            pacer.push(&Codes::default().control(ERASE_SHOWN).triplets());
            self.changed_at = None;
        }
    }
}

/// Bytes without their parity.
#[derive(Default)]
struct Codes(Vec<u8>);

impl Codes {
    fn loading(cues: &[Cue]) -> Self {
        let mut codes = Self::default();
        codes.control(RESUME_LOADING).control(ERASE_LOADED);
        rows(cues).iter().for_each(|row| codes.row(row));
        codes.fill_pair();
        codes
    }

    fn fill_pair(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(2), 0);
    }

    /// It has a pair to itself, and is sent twice.
    fn control(&mut self, code: [u8; 2]) -> &mut Self {
        self.fill_pair();
        // A receiver would take a second ♪ for one more repeat of the first.
        if self.0.ends_with(&code) {
            self.0.extend(RESUME_LOADING.repeat(2));
        }
        self.0.extend(code.repeat(2));
        self
    }

    fn row(&mut self, Row { number, column, words }: &Row) {
        let [first, second] = ROW_CODES[*number].to_be_bytes();
        let mut is_italic = words.first().is_some_and(|word| word.is_italic);
        if is_italic && *column == 0 {
            self.control([first, second + 0x0e]);
        } else {
            let start = (column - usize::from(is_italic)) as u8;
            self.control([first, second + 0x10 + start / 4 * 2]);
            if !start.is_multiple_of(4) {
                self.control([0x17, 0x20 + start % 4]);
            }
            if is_italic {
                self.control(ITALIC);
            }
        }
        let mut column = *column;
        for (index, word) in words.iter().enumerate() {
            if std::mem::replace(&mut is_italic, word.is_italic) != word.is_italic {
                self.control(if is_italic { ITALIC } else { UPRIGHT });
            } else if index > 0 {
                self.0.push(b' ');
            }
            for &letter in &word.letters {
                column += 1;
                self.letter(letter, column == COLUMNS);
            }
            column += 1;
        }
    }

    fn letter(&mut self, letter: Letter, is_in_last_column: bool) {
        match letter {
            Letter::Basic(code) => self.0.push(code),
            // The cursor does not move on from there, so the wrong letter would be replaced.
            Letter::Extended(plain, _) if is_in_last_column => self.0.push(plain),
            Letter::Extended(plain, code) => {
                self.0.push(plain);
                self.control(code);
            }
            Letter::Special(code) => _ = self.control(code),
        }
    }

    fn triplets(&self) -> Vec<u8> {
        let odd = |code: u8| code | u8::from(code.count_ones().is_multiple_of(2)) << 7;
        self.0
            .as_chunks::<2>()
            .0
            .iter()
            .flat_map(|&[first, second]| [FIRST_FIELD, odd(first), odd(second)])
            .collect()
    }
}
