//! The SCTE-35 cues of a schedule's breaks. They go out ahead by the scheduler's outlook, and are put right when an
//! operator or a hard start upsets that.

use lamina_engine::{PlannedSplice, Scheduler};
use lamina_model::settings::{Splice, SpliceKind};

use super::driver::Driver;

/// An outlook may move this much as a file's real end comes into sight, which is not worth a second cue.
const NEAR_FRAMES: u64 = 2;

struct Sent {
    id: u64,
    frame: u64,
    is_out: bool,
    event_id: u32,
}

#[derive(Default)]
pub(super) struct BreakSplices {
    /// In order, until shortly after their frames.
    sent: Vec<Sent>,
    /// The event of the break that receivers believe to be on.
    open: Option<u32>,
}

impl Driver {
    /// Before each frame.
    pub(super) fn send_break_splices(&mut self) {
        let (frame, outlook) =
            (self.next_frame(), self.engine.scheduler().map(Scheduler::outlook).unwrap_or_default());
        let is_it = |sent: &Sent, planned: &PlannedSplice| {
            sent.is_out == planned.is_out && sent.frame.abs_diff(frame + planned.frames_ahead) <= NEAR_FRAMES
        };
        let BreakSplices { sent, open } = &mut self.playout.breaks;
        for landed in sent.iter().filter(|sent| sent.frame <= frame) {
            *open = landed.is_out.then_some(landed.event_id);
        }
        sent.retain(|sent| sent.frame + NEAR_FRAMES >= frame);
        let is_off = |sent: &mut Sent| {
            sent.frame > frame + NEAR_FRAMES && !outlook.splices.iter().any(|planned| is_it(sent, planned))
        };
        sent.extract_if(.., is_off).for_each(|sent| self.splices.call_off(sent.id));

        let is_quiet = sent.iter().all(|sent| sent.frame > frame + NEAR_FRAMES);
        if is_quiet && open.is_some() != outlook.in_break.is_some() {
            let (is_out, duration) = (outlook.in_break.is_some(), outlook.in_break.flatten());
            self.send_break_splice(PlannedSplice { frames_ahead: 0, is_out, duration });
        }
        for planned in outlook.splices {
            if !self.playout.breaks.sent.iter().any(|sent| is_it(sent, &planned)) {
                self.send_break_splice(planned);
            }
        }
    }

    fn send_break_splice(&mut self, PlannedSplice { frames_ahead, is_out, duration }: PlannedSplice) {
        let (frame, breaks) = (self.next_frame() + frames_ahead, &self.playout.breaks);
        let its_out =
            breaks.sent.iter().rfind(|sent| sent.is_out && sent.frame <= frame).map(|sent| sent.event_id);
        let splice = Splice {
            kind: if is_out { SpliceKind::SpliceOut } else { SpliceKind::SpliceIn },
            at_frame: Some(frame),
            at: None,
            preroll_s: 60.0,
            duration_s: duration
                .map(|duration| duration.seconds().min(86_400.0))
                .filter(|&seconds| seconds > 0.0),
            auto_return: None,
            event_id: its_out.or(breaks.open).filter(|_| !is_out),
            segmentation: Vec::new(),
        };
        // It is refused only while too many are pending, and is then tried again.
        if let Ok(report) = self.add_splice(&splice) {
            let sent = &mut self.playout.breaks.sent;
            sent.push(Sent { id: report.id, frame, is_out, event_id: report.event_id });
            sent.sort_by_key(|sent| sent.frame);
        }
    }
}
