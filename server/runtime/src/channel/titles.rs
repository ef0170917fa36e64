//! Keeps the schedule's titles fresh for the texts that show them.

use super::driver::Driver;

#[derive(Default)]
pub(super) struct TitleWork {
    /// The frame from which they are to be worked out again.
    pub stale_from: u64,
    /// Disconnects once that is done.
    running: Option<flume::Receiver<()>>,
}

impl Driver {
    /// Says whether they are fresh.
    pub(super) fn refresh_titles(&mut self) -> bool {
        let Some(titles) = self.shared.sources.titles.if_wanted(&self.name) else { return true };
        if self.titles.running.as_ref().is_some_and(|running| !running.is_disconnected()) {
            return false;
        }
        let frame = self.next_frame();
        if frame < self.titles.stale_from && titles.get().is_some() {
            return true;
        }
        // Files' lengths become known without any news.
        self.titles.stale_from = frame + self.engine.raster().rate.per_second().ceil() as u64;
        let Some(look_up) = self.now_and_next() else {
            titles.set(Vec::new());
            return true;
        };
        self.titles.running = Some(self.shared.errand(move |shared| {
            let found = look_up(&shared.measures);
            titles.set([found.now, found.next, found.after_next].into_iter().flatten().collect());
        }));
        false
    }
}
