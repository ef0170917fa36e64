//! Timecodes, which count from the start of a tape and not from the clip's first frame.

use lamina_model::subtitles::Subtitle;
use lamina_model::time::{SourceTime, Span};

/// A caption may be sent this long before the program starts.
const LEAD_IN: Span = Span::millis(60_000);
/// A cue that is over by now only names the program, and is not meant for air.
const TITLE_ENDS: SourceTime = SourceTime::at(Span::millis(1000));

#[derive(Clone, Copy)]
pub(super) struct Counting {
    /// Frame numbers in a second.
    pub numbers: i64,
    /// What one frame lasts.
    pub frame: Span,
    pub drops_frames: bool,
}

impl Counting {
    /// At 29.97 frames a second.
    pub fn ntsc(drops_frames: bool) -> Self {
        Self { numbers: 30, frame: Span::ticks(1, 1001, 30_000), drops_frames }
    }

    /// `None` if it is no timecode. Some writers round a frame up to the next second's, which passes.
    pub fn time(self, [hours, minutes, seconds, frames]: [i64; 4]) -> Option<Span> {
        let is_valid = (0..100).contains(&hours)
            && [minutes, seconds].iter().all(|part| (0..60).contains(part))
            && (0..=self.numbers).contains(&frames);
        is_valid.then(|| {
            let minutes = hours * 60 + minutes;
            let dropped = i64::from(self.drops_frames) * (self.numbers / 15) * (minutes - minutes / 10);
            self.frame * ((minutes * 60 + seconds) * self.numbers + frames - dropped) as f64
        })
    }

    pub fn hour(self) -> Span {
        self.time([1, 0, 0, 0]).expect("a timecode")
    }
}

/// The `declared` start, if the subtitles reach it. Otherwise the whole hour in which they begin.
pub(super) fn program_start(subtitles: &[Subtitle], declared: Option<Span>, hour: Span) -> Span {
    let is_reached =
        |&start: &Span| start > Span::ZERO && subtitles.iter().any(|it| it.end.since_zero() > start);
    declared.filter(is_reached).unwrap_or_else(|| {
        let first = subtitles.iter().filter(|it| it.end > TITLE_ENDS).map(|it| it.start).min();
        hour * ((first.unwrap_or_default() + LEAD_IN).seconds() / hour.seconds()).floor()
    })
}

pub(super) fn count_from(start: Span, subtitles: &mut Vec<Subtitle>) {
    subtitles.iter_mut().for_each(|it| (it.start, it.end) = (it.start - start, it.end - start));
    subtitles.retain(|it| it.end > SourceTime::ZERO);
}
