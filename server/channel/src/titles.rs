//! Keeps the schedule's titles fresh for the texts that show them.

use std::ops::Range;
use std::sync::Arc;

use lamina_sources::Sources;

use crate::schedule::ScheduleSnapshot;
use crate::stage::Stage;

pub(crate) struct TitleWork {
    sources: Arc<Sources>,
    /// The frames for which they hold, and the schedule's count of changes then.
    fresh: (Range<u64>, u64),
    /// Disconnects once they have been worked out.
    running: Option<flume::Receiver<()>>,
}

impl TitleWork {
    pub fn new(sources: Arc<Sources>) -> Self {
        Self { sources, fresh: (0..0, 0), running: None }
    }

    pub fn invalidate(&mut self) {
        self.fresh.0 = 0..0;
    }

    /// Says whether they are fresh. `None` if no text shows them.
    pub fn refresh(&mut self, stage: &Stage) -> Option<bool> {
        let titles = self.sources.titles.if_wanted(&stage.name)?;
        if self.running.as_ref().is_some_and(|running| !running.is_disconnected()) {
            return Some(false);
        } else if self.fresh.0.contains(&stage.frame)
            && self.fresh.1 == stage.schedule_changes
            && titles.get().is_some()
        {
            return Some(true);
        }
        // Files' lengths become known without any event.
        let time = stage.time();
        self.fresh = (time.frame..time.frame + time.rate.per_second().ceil() as u64, stage.schedule_changes);
        let Some(schedule) = stage.engine.scheduler().map(ScheduleSnapshot::of) else {
            titles.set(Vec::new());
            return Some(true);
        };
        let measures = self.sources.measures.clone();
        self.running = Some(stage.workers.run(move || {
            let found = schedule.now_and_next(&measures, time);
            titles.set([found.now, found.next, found.after_next].into_iter().flatten().collect());
        }));
        Some(false)
    }
}
