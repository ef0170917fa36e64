//! The tags for splices that go with a segment.

use std::sync::Arc;

use lamina_model::encoding::KeyFrames;
use lamina_model::scte35::hex;

use super::layout::Timeline;
use super::ranges::CUE_IN;
use crate::breaks::{Breaks, TimedSplice};
use crate::ts::stream_pts;

/// Of one segment.
#[derive(Clone, Default)]
pub(super) struct Tags {
    pub own: Vec<String>,
    /// The one that opened each break that is on.
    pub on: Vec<String>,
}

/// It learns from the channel which breaks were on before it began.
#[derive(Default)]
pub(super) struct SpliceTags(Option<Breaks>);

impl SpliceTags {
    pub fn begin(&mut self, breaks: &Breaks) {
        self.0.get_or_insert_with(|| breaks.clone());
    }

    /// For a segment that starts on `frame` with these splices. Each event has a date range; the `CUE` tags know
    /// only one break, the outermost.
    pub fn next(
        &mut self,
        frame: u64,
        splices: &[Arc<TimedSplice>],
        timeline: Timeline,
        key_frames: KeyFrames,
    ) -> Tags {
        let (Some(breaks), mut tags) = (&mut self.0, Vec::new()) else { return Tags::default() };
        // A rendition at a lower rate may lack a splice's own frame.
        let (rate, cut) = (timeline.rate, |splice: &TimedSplice| key_frames.next_possible(splice.frame));
        let range = |splice: &TimedSplice| {
            let (event, date) = (splice.section.event_id, timeline.time_of(cut(splice)));
            format!("#EXT-X-DATERANGE:ID=\"{event}-{}\",START-DATE=\"{date:.3}\"", splice.frame)
        };
        let since = |splice: &TimedSplice| rate.span(frame as i64 - cut(splice) as i64).seconds();
        let lasting = |splice: &TimedSplice, name: &str| {
            splice.section.duration_s.map(|seconds| format!("{name}={seconds:.3}")).unwrap_or_default()
        };
        let bytes_of = |splice: &TimedSplice| hex(&splice.section.at(stream_pts(rate, cut(splice))));
        let opening = |out: &Arc<TimedSplice>| {
            format!("{}{},SCTE35-OUT={}", range(out), lasting(out, ",PLANNED-DURATION"), bytes_of(out))
        };
        for splice in splices {
            let (bytes, was_open) = (bytes_of(splice), breaks.open().len());
            let is_end = splice.section.is_out == Some(false) && !splice.is_implied;
            let (ended, mut own) = (breaks.land(splice), is_end.then(|| format!(",SCTE35-IN={bytes}")));
            for out in &ended {
                // Its end comes late if the server was down.
                let most_s =
                    out.section.returns_after_s().map(|seconds| seconds + timeline.seconds(key_frames.step));
                let duration_s =
                    out.section.duration_s.filter(|_| most_s.is_some_and(|most_s| since(out) > most_s));
                let (duration_s, cue) = (duration_s.unwrap_or(since(out)), own.take().unwrap_or_default());
                tags.push(format!("{},DURATION={duration_s:.3}{cue}", range(out)));
            }
            // Its start is unknown, as when a feed is joined in a break.
            tags.extend(own.map(|own| range(splice) + &own));
            let is_outermost = ended.len() == was_open;
            tags.extend((is_outermost && (is_end || was_open > 0)).then(|| CUE_IN.into()));
            if splice.section.is_out == Some(true) {
                tags.push(opening(splice));
                tags.extend(is_outermost.then(|| format!("#EXT-X-CUE-OUT{}", lasting(splice, ":DURATION"))));
            } else if splice.section.is_out.is_none() {
                tags.push(format!("{},SCTE35-CMD={bytes}", range(splice)));
            }
        }
        if let Some(out) = breaks.open().first().filter(|out| cut(out) < frame) {
            tags.push(format!(
                "#EXT-X-CUE-OUT-CONT:ElapsedTime={:.3}{}",
                since(out),
                lasting(out, ",Duration")
            ));
        }
        Tags { own: tags, on: breaks.open().iter().map(opening).collect() }
    }
}
