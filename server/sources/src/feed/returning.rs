//! When a feed goes back from `backup_url` to `url`. The backup plays on while `url` is only read, until that has come
//! without a break for long enough. It is then decoded from a key frame, and takes over once that picture is due, so
//! nothing is missed at the change.

use lamina_model::time::{SourceTime, Span};

/// Beyond the latency. Muxers hold sound back for up to a second.
const BREAK: Span = Span::millis(1200);
/// Only the end of a trial shows how late data comes, since its start was held up by probing.
const MEASURE_OVER: Span = Span::millis(3000);
/// A player's latency starts at the end of its frame.
const FRAME: Span = Span::millis(40);
/// With this much in hand beyond the latency, any feed can start.
const PLENTY: Span = Span::millis(1000);
const LONGEST_WAIT: Span = Span::millis(300_000);
/// A feed that has been on air for this long has stopped coming and going.
const SETTLED_AFTER: Span = Span::millis(600_000);

/// How long the next trial lasts, after a return that followed one of `last` has ended.
pub(super) fn next_wait(usual: Span, last: Span, on_air_for: Span) -> Span {
    if on_air_for > SETTLED_AFTER { usual } else { (last * 2.0).min(LONGEST_WAIT).max(usual) }
}

/// Watches a connection that is not on air. Each `now` counts from the trial's start.
pub(super) struct Trial {
    length: Span,
    latency: Span,
    /// Its pauses are not breaks.
    is_segmented: bool,
    steady_since: Span,
    /// How far it had come, and when.
    last: Option<(SourceTime, Span)>,
    /// The least that has ever been received, less the time by then.
    low_water: Option<SourceTime>,
}

impl Trial {
    pub fn new(length: Span, latency: Span, is_segmented: bool) -> Self {
        Self { length, latency, is_segmented, steady_since: Span::ZERO, last: None, low_water: None }
    }

    /// Takes note that it can be played up `to` there.
    pub fn has_passed(&mut self, to: SourceTime, now: Span) -> bool {
        let (before, then) = *self.last.get_or_insert((to, now));
        if to == before {
            return false;
        }
        self.last = Some((to, now));
        if !self.is_segmented && now - then > self.latency + BREAK {
            (self.steady_since, self.low_water) = (now, None);
        }
        let left = self.length - (now - self.steady_since);
        if !self.is_segmented && left < MEASURE_OVER.min(self.length / 2) {
            self.low_water = self.low_water.into_iter().chain([before - now]).min();
        }
        left <= Span::ZERO
    }

    /// Whether a player that starts at `first` now will always have the latency in hand.
    pub fn is_due(&self, first: SourceTime, to: SourceTime, now: Span) -> bool {
        let at_worst = self.low_water.map_or(to, |low_water| to.min(low_water + now));
        at_worst - first >= self.latency + FRAME || to - first >= self.latency + PLENTY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATENCY: Span = Span::millis(200);

    fn at(millis: i64) -> SourceTime {
        SourceTime::at(Span::millis(millis))
    }

    /// With data that comes at each of these times, and reaches up to it.
    fn passes_at(trial: &mut Trial, mut times: impl Iterator<Item = i64>) -> Option<i64> {
        times.find(|&millis| trial.has_passed(at(millis), Span::millis(millis)))
    }

    #[test]
    fn a_break_starts_the_trial_again_unless_it_is_between_segments() {
        let trial = |is_segmented| Trial::new(Span::millis(10_000), LATENCY, is_segmented);
        let frames = || (0..60_000).step_by(40);
        assert_eq!(passes_at(&mut trial(false), frames()), Some(10_000));
        assert_eq!(
            passes_at(&mut trial(false), frames().filter(|ms| !(7000..9000).contains(ms))),
            Some(19_000)
        );
        assert_eq!(passes_at(&mut trial(false), frames().filter(|ms| ms % 8000 < 6000)), None);
        assert_eq!(passes_at(&mut trial(true), (0..60_000).step_by(6000)), Some(12_000));
    }

    #[test]
    fn a_feed_that_comes_in_bursts_starts_with_its_latency_left_at_the_worst_moment() {
        let mut trial = Trial::new(Span::millis(10_000), LATENCY, false);
        assert_eq!(passes_at(&mut trial, (0..).step_by(400)), Some(10_000));
        let is_due = |now: i64| trial.is_due(at(10_000), at(now / 400 * 400), Span::millis(now));
        assert_eq!((10_000..).step_by(40).find(|&now| is_due(now)), Some(10_640));
    }

    #[test]
    fn a_feed_that_comes_and_goes_waits_longer_each_time() {
        let (usual, briefly) = (Span::millis(10_000), Span::millis(30_000));
        let waits = std::iter::successors(Some(usual), |&last| Some(next_wait(usual, last, briefly)));
        assert_eq!(
            Vec::from_iter(waits.take(7).map(Span::seconds)),
            [10.0, 20.0, 40.0, 80.0, 160.0, 300.0, 300.0]
        );
        assert_eq!(next_wait(usual, LONGEST_WAIT, Span::millis(3_600_000)), usual);
    }
}
