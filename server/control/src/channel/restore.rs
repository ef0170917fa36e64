//! Brings a channel back as it was stored. What cannot be opened keeps its settings and shows as failed, so that one
//! missing file keeps nothing else off air, and loses nothing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_channel::{Changes, Command};
use lamina_edits::{Edit, GalleryEdit, OutputEdit, Request};
use lamina_engine::Timetable;
use lamina_library::LastMeasured;
use lamina_model::Error;
use lamina_model::marks::ScheduleMark;
use lamina_model::settings::{Clock, Gallery, Output, Schedule, Switcher};
use lamina_outputs::LiveOutput;
use lamina_schedule::Playhead;
use lamina_store::StoredChannel;

use super::Channel;
use super::reopen::Faults;

/// The outputs wait no longer for the schedule to find its place.
const JOIN_WITHIN: Duration = Duration::from_millis(700);
/// Nor for the layers to open.
const LAYERS_WITHIN: Duration = Duration::from_secs(3);
/// For each of the two, at a restart in place.
const RESTART_WITHIN: Duration = Duration::from_millis(300);

impl Channel {
    /// Before anything else is restored.
    pub(crate) fn resume_count(&self, frame: u64) -> Result<(), Error> {
        self.thread.send(Command::ResumeCount(frame)).map(drop)
    }

    /// All but its batches, which may span channels. At a restart in place its streams have just broken off, so they wait less.
    pub(crate) fn restore(
        self: &Arc<Self>,
        stored: StoredChannel,
        is_restart: bool,
    ) -> Result<Faults, Error> {
        let StoredChannel {
            layers,
            marks,
            cues,
            outputs,
            schedule,
            schedule_mark,
            marked_schedule,
            splices,
            breaks,
            gallery,
            mut switcher,
            ..
        } = stored;
        let missed = self.thread.ask(|reply| Command::RestoreSplices(breaks, splices, reply))?;
        let playhead = &self.snapshot()?.playhead();
        let within = match (playhead.settings.clock, is_restart) {
            (Clock::Realtime, false) => LAYERS_WITHIN,
            (Clock::Realtime, true) => RESTART_WITHIN,
            // It has no air to get back to, and a page takes seconds to load.
            (Clock::Manual, false) => 10 * LAYERS_WITHIN,
            (Clock::Manual, true) => LAYERS_WITHIN,
        };
        let mut faults = self.restore_layers(layers, (marks, cues), within)?;
        // The configuration file may have removed them.
        for name in [&mut switcher.program, &mut switcher.preview] {
            name.take_if(|name| !gallery.scenes.contains_key(name));
        }
        if (&gallery, &switcher) != (&Gallery::default(), &Switcher::default()) {
            self.restore_gallery(gallery.into(), switcher)?;
        }
        if let Some(schedule) = schedule {
            faults.extend(
                self.restore_schedule(playhead, schedule, schedule_mark, marked_schedule)
                    .and_then(|()| self.await_schedule(JOIN_WITHIN.min(within)))
                    .err()
                    .map(|error| ("schedule".into(), error)),
            );
        }
        // Last, so that the first frame that goes out is whole.
        faults.extend(self.restore_outputs(outputs));
        self.thread.send(Command::EndMissedBreaks(missed))?;
        Ok(faults)
    }

    /// If the configuration file has changed it since the mark was made, that is an edit like any other.
    fn restore_schedule(
        &self,
        playhead: &Playhead,
        schedule: Schedule,
        mark: Option<ScheduleMark>,
        marked: Option<Schedule>,
    ) -> Result<(), Error> {
        let prepare = |playhead: &Playhead| playhead.prepare_stored(&self.name, self.measures(), schedule);
        let Some(mark) = mark else { return self.land_schedule(Some(prepare(playhead)?), None) };
        let restored = |timetable: Timetable| Arc::new(timetable.with_fixed_starts(&mark.fixed_starts));
        let marked =
            marked.map(|schedule| Timetable::new(schedule).with_facts(&LastMeasured(self.measures())));
        let (timetable, before) = match marked.map(restored) {
            Some(before) => {
                let mut then = playhead.clone();
                (then.timetable, then.event) = (Some(before.clone()), mark.event.clone());
                (prepare(&then)?, before)
            }
            None => {
                let timetable =
                    restored(Arc::into_inner(prepare(playhead)?).expect("the channel has none yet"));
                (timetable.clone(), timetable)
            }
        };
        self.land_schedule(Some(timetable), Some((mark, before)))
    }

    /// What is in preview is opened afterwards, by the channel itself.
    pub(super) fn restore_gallery(&self, saved: Arc<Gallery>, switcher: Switcher) -> Result<(), Error> {
        let step = self
            .preparer
            .prepare(&mut self.snapshot()?.draft(), Edit::Gallery(GalleryEdit::Restore(saved, switcher)))?;
        self.apply(Changes { steps: vec![step], ..Changes::default() })?.0.outcome.map(drop)
    }

    fn restore_outputs(&self, outputs: BTreeMap<String, Output>) -> Faults {
        let restore = |(name, output): (String, Output)| {
            let edit = Edit::Output(name.clone(), OutputEdit::Put(output.clone().into()));
            let error = self.edit(Request::from(edit).unattended()).err()?;
            let failed =
                LiveOutput::failed(output, format!("it could not be restored: {error}. It is tried again"));
            let _ = self.thread.send(Command::ReplaceOutput(name.clone(), None, failed.into()));
            Some((format!("outputs.{name}"), error))
        };
        outputs.into_iter().filter_map(restore).collect()
    }
}
