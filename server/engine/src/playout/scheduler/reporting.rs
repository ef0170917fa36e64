//! A schedule's status and its alarms.

use lamina_model::playout::{AsRunKind, Departure, Outlook, ScheduleStatus};
use lamina_model::status::{Alarm, SourceStatus};
use lamina_model::time::{Span, WallTime};

use super::Scheduler;
use super::showing::{Cause, GRACE, Showing};

const DAY: Span = Span::millis(86_400_000);

impl<P: Clone + PartialEq> Scheduler<P> {
    pub fn status(&self) -> ScheduleStatus {
        let of_break = self.break_on_air().map(|live| live.end() - self.now).or(self.listed_break_left());
        ScheduleStatus {
            layer: self.timetable.schedule.layer,
            mode: self.mode(),
            on_air: self.log.on_air().filter(|entry| entry.kind != AsRunKind::Gap).cloned(),
            remaining_s: of_break.or_else(|| self.left()).map(|left| left.seconds().max(0.0)),
            last_error: self.log.last_error.clone(),
            in_break: self.is_in_break(),
            outlook: self.outlook.clone(),
        }
    }

    pub(crate) fn source_status(&self) -> SourceStatus {
        let item = self.shown().on_air.label.as_ref().map(|label| label.id.clone());
        let starved_frames = Some(self.starved_frames);
        SourceStatus { item, next_item: None, starved_frames, ..self.shown().player().status() }
    }

    /// It needs the disk, so another thread works it out.
    pub fn set_outlook(&mut self, outlook: Outlook) {
        if std::mem::replace(&mut self.outlook, outlook) != self.outlook {
            self.log.tell_change();
        }
    }

    pub fn alarms(&self) -> Vec<Alarm> {
        let stands_in = matches!(self.gap.0, Cause::StandIn(_))
            && self.showing != Showing::Running
            && self.running.is_some()
            && self.waited >= GRACE;
        let shows_fallback = self.showing == Showing::Running
            && self.log.on_air().is_some_and(|entry| entry.reason == Some(Departure::StandIn));
        let runs_out = self.outlook.runs_out_at.is_some_and(|end| WallTime::from(end) - self.now < DAY);
        let all = [
            (Alarm::MissingMedia, !self.outlook.missing_files.is_empty()),
            (Alarm::StandIn, stands_in || shows_fallback),
            (Alarm::ScheduleEnding, runs_out),
        ];
        all.into_iter().filter_map(|(alarm, stands)| stands.then_some(alarm)).collect()
    }
}
