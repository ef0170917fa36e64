//! What the rules should air, in frames. A file is known by its number.

use std::iter::{Cycle, Peekable};
use std::ops::Range;

use super::bucket::Picture;

/// At ten seconds a frame.
pub const HOUR: usize = 360;
pub const DAY: usize = 24 * HOUR;

pub const FILM: usize = 0;
pub const FILLER: usize = 1;
pub const SLATE: usize = 2;
pub const SPOTS: Range<usize> = 3..8;
pub const DRAMAS: Range<usize> = 8..13;
pub const CARTOONS: Range<usize> = 13..20;
pub const FILM_TRIMS: Range<usize> = 6..126;

pub fn length(file: usize) -> usize {
    match file {
        FILM => 140,
        FILLER | SLATE => 25,
        _ if SPOTS.contains(&file) => file,
        _ if DRAMAS.contains(&file) => 70 + file * 29 % 53,
        _ => 40 + file * 17 % 31,
    }
}

/// The frame of the file that each comes before, and its length.
pub fn breaks(file: usize) -> &'static [(usize, usize)] {
    match file {
        FILM => &[(45, 12), (90, 9)],
        _ if DRAMAS.contains(&file) => &[(55, 11)],
        _ if file % 3 == 1 => &[(20, 6)],
        _ => &[],
    }
}

#[derive(Default)]
pub struct Plan {
    /// One for each frame, or `None` in a break.
    pub pictures: Vec<Option<Picture>>,
    pub programs: Vec<(usize, Range<usize>)>,
    /// As long as they would be if no hard start cut them.
    pub breaks: Vec<Range<usize>>,
}

type Series = Peekable<Cycle<Range<usize>>>;

impl Plan {
    /// The film is at midnight. Cartoons are on each other hour, as many as fit whole. Dramas are on each half hour, and are
    /// cut on the hour.
    pub fn until(last: usize) -> Self {
        let (mut plan, [mut dramas, mut cartoons]): (Self, [Series; 2]) =
            (Self::default(), [DRAMAS, CARTOONS].map(|files| files.cycle().peekable()));
        let with_breaks = |file| length(file) + breaks(file).iter().map(|(_, frames)| frames).sum::<usize>();
        for start in (0..last).step_by(HOUR / 2) {
            let end = start + HOUR / 2;
            if start % DAY == 0 {
                plan.add(FILM, FILM_TRIMS, end);
            } else if start % HOUR == 0 {
                while let Some(file) =
                    cartoons.next_if(|&file| plan.pictures.len() + with_breaks(file) <= end)
                {
                    plan.add(file, 0..length(file), end);
                }
            } else {
                while let Some(file) = dramas.next_if(|_| plan.pictures.len() < end) {
                    plan.add(file, 0..length(file), end);
                }
            }
            let filler = (0..end - plan.pictures.len()).map(|number| Some((FILLER, number % length(FILLER))));
            plan.pictures.extend(filler);
        }
        plan
    }

    fn add(&mut self, file: usize, numbers: Range<usize>, cut: usize) {
        let start = self.pictures.len();
        for number in numbers {
            let now = self.pictures.len();
            if let Some(&(_, frames)) = breaks(file).iter().find(|&&(at, _)| at == number && now < cut) {
                self.breaks.push(now..now + frames);
                self.pictures.resize(now + frames, None);
            }
            self.pictures.push(Some((file, number)));
        }
        self.pictures.truncate(cut);
        self.programs.push((file, start..self.pictures.len()));
    }
}
