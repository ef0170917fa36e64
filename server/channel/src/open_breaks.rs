//! Sees that a break ends under the id that it began with, whatever comes between: a restart, a switch to the other
//! server of a pair, or a change of format.

use std::sync::Arc;

use lamina_model::marks::{BreakMark, SplicedBy};
use lamina_model::scte35::{Section, hex};
use lamina_model::settings::{Splice, SpliceKind};
use lamina_outputs::TimedSplice;

use crate::schedule_breaks::ScheduleBreaks;
use crate::splices::Splices;
use crate::stage::{Changed, Stage};

/// Streams try to connect at least every 5 s.
const REPEAT_ENDS_S: f64 = 10.0;

impl Splices {
    /// The outermost first, and then those whose cues have gone out ahead.
    pub fn marks(&self) -> Vec<BreakMark> {
        let mark = |out: &Arc<TimedSplice>| BreakMark {
            frame: out.frame,
            section: hex(&out.section.at(0)),
            by: out.by,
        };
        self.told_starts().map(mark).collect()
    }

    fn told_starts(&self) -> impl Iterator<Item = &Arc<TimedSplice>> {
        let sent = self
            .pending
            .iter()
            .filter(|(out, send_at)| send_at.is_none() && out.section.is_out == Some(true));
        self.breaks.open().iter().chain(sent.map(|(out, _)| out))
    }

    fn is_due(&self, event_id: u32, is_out: bool, frame: u64) -> bool {
        self.pending.iter().any(|(splice, _)| {
            (splice.section.event_id, splice.section.is_out) == (event_id, Some(is_out))
                && splice.frame <= frame
        })
    }

    fn repeat_ends(&mut self, stage: &Stage) {
        let frames = REPEAT_ENDS_S * stage.engine.raster().rate.per_second();
        self.repeats_until = stage.frame + frames as u64;
    }

    /// Before all else is restored. Returns the splices whose frames have passed.
    pub(crate) fn restore(
        &mut self,
        stage: &mut Stage,
        of_schedule: &mut ScheduleBreaks,
        marks: &[BreakMark],
        mut asked: Vec<Splice>,
    ) -> Vec<Splice> {
        let (rate, mut scheduled) = (stage.engine.raster().rate, None);
        for (mark, section) in begun(marks, stage.frame) {
            scheduled = (mark.by == SplicedBy::Schedule).then_some(section.event_id).or(scheduled);
            let out = self.number(section, mark.frame, mark.by, false);
            self.land(&out, rate);
        }
        of_schedule.restore(scheduled);
        self.repeat_ends(stage);
        stage.changed.insert(Changed::Splices);
        asked.retain(|splice| self.ask(stage, splice.clone()).is_err());
        asked
    }

    /// Once the outputs are back, it sends the ends that fell due while the server was down.
    pub(crate) fn end_missed(
        &mut self,
        stage: &mut Stage,
        of_schedule: &mut ScheduleBreaks,
        missed: Vec<Splice>,
    ) {
        let (rate, next, open) = (stage.engine.raster().rate, stage.frame, self.breaks.clone());
        self.repeat_ends(stage);
        for splice in missed {
            let is_end = Section::new(&splice, 0).is_out == Some(false);
            if is_end && open.open().iter().any(|out| Some(out.frame) < splice.at_frame) {
                // It is refused only while too many are pending.
                let _ = self.ask(stage, Splice { at_frame: Some(next), ..splice });
            }
        }
        let is_over = |out: &Arc<TimedSplice>| {
            let since_s = rate.span(next as i64 - out.frame as i64).seconds();
            out.by == SplicedBy::Schedule
                && out.section.duration_s.is_some_and(|duration_s| duration_s < since_s)
        };
        of_schedule.resume(stage, self, open.open().iter().any(is_over));
    }

    /// On a standby, with the active server's as of `frame`. Those from feeds come to each server by themselves.
    pub(crate) fn follow(
        &mut self,
        stage: &Stage,
        of_schedule: &mut ScheduleBreaks,
        frame: u64,
        marks: &[BreakMark],
    ) {
        let theirs = Vec::from_iter(begun(marks, frame).filter(|(mark, _)| mark.by != SplicedBy::Feed));
        let scheduled = theirs.iter().find(|(mark, _)| mark.by == SplicedBy::Schedule);
        of_schedule.adopt(stage, self, scheduled.map(|(_, section)| section.event_id));
        let (next, own) = (stage.frame, self.breaks.clone());
        for out in own.open().iter().filter(|out| out.by != SplicedBy::Feed && out.frame < frame) {
            let event_id = out.section.event_id;
            let is_on = theirs.iter().any(|(_, section)| section.event_id == event_id);
            match out.section.kind {
                _ if is_on || self.is_due(event_id, false, next) => {}
                SpliceKind::TimeSignal => self.imply_end(out, next),
                _ => drop(self.add(Section::splice_in(event_id), next, out.by, Some(0))),
            }
        }
        for (mark, section) in theirs {
            let is_on = own.open().iter().any(|out| out.section.event_id == section.event_id);
            if !is_on && !self.is_due(section.event_id, true, next) {
                self.add(section, mark.frame, mark.by, Some(0));
            }
        }
    }

    /// Their frames mean nothing on another grid, which it has just joined. HLS closes its ranges by itself.
    pub(crate) fn drop_all(&mut self, stage: &mut Stage) {
        let inserts = self.told_starts().filter(|out| out.section.kind == SpliceKind::SpliceOut);
        let (inserts, next) = (Vec::from_iter(inserts.cloned()), stage.frame);
        let end = |out: Arc<TimedSplice>| {
            self.number(Section::splice_in(out.section.event_id), next, out.by, false)
        };
        let ends = inserts.into_iter().map(end).collect();
        (self.pending, self.breaks, self.repeated) = (Vec::new(), Default::default(), ends);
        self.repeat_ends(stage);

        stage.changed.insert(Changed::Splices);
    }
}

/// Of the breaks that had begun before this frame.
fn begun(marks: &[BreakMark], frame: u64) -> impl Iterator<Item = (&BreakMark, Section)> {
    let marks = marks.iter().filter(move |mark| mark.frame < frame);
    marks.filter_map(|mark| Some((mark, Section::from_hex(&mark.section)?)))
}
